//! Lists of path queries and of their known lengths.

use std::path::Path;

use glam::Vec3;

use crate::error::{Fault, ReadError};
use crate::text::{content_lines, finite, parse_text_file, quoted};

/// Reads a start and a goal a line: `x y z x y z`, separated by spaces, tabs, commas or semicolons,
/// and perhaps in quotes. Blank lines and `#` comments are skipped.
pub fn read_pairs(path: impl AsRef<Path>) -> Result<Vec<[Vec3; 2]>, ReadError> {
    read_lines(path.as_ref(), pair)
}

/// Reads a `.shortest` file: one path length a line.
pub fn read_lengths(path: impl AsRef<Path>) -> Result<Vec<f64>, ReadError> {
    read_lines(path.as_ref(), finite)
}

fn read_lines<T>(path: &Path, parse: fn(&str) -> Result<T, String>) -> Result<Vec<T>, ReadError> {
    parse_text_file(path, |text| {
        if let Some((line, cell)) =
            (1..).zip(text.lines()).find_map(|(line, own)| Some((line, error_cell(own)?)))
        {
            return Err(Fault::on_line(line, format!("{} is not a number", quoted(cell))));
        }
        let values: Vec<T> = content_lines(text)
            // Spreadsheets save an empty row as commas alone.
            .filter(|(_, content)| !content.chars().all(is_separator))
            .map(|(line, content)| parse(content).map_err(|cause| Fault::on_line(line, cause)))
            .collect::<Result<_, _>>()?;
        if values.is_empty() {
            return Err(Fault::whole("has no lines of numbers"));
        }
        Ok(values)
    })
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';') || character.is_whitespace()
}

/// A spreadsheet's error, such as `#N/A` or `#REF!`, at the start of a row. It is no comment.
fn error_cell(line: &str) -> Option<&str> {
    let cell = line.trim_start().split(is_separator).next()?;
    let is_shouted =
        cell.strip_prefix('#')?.starts_with(char::is_uppercase) && cell == cell.to_uppercase();
    let has_number = line.split(is_separator).any(|word| word.parse::<f32>().is_ok());
    (is_shouted && has_number && cell.contains(['!', '?', '/'])).then_some(cell)
}

fn pair(line: &str) -> Result<[Vec3; 2], String> {
    // Where semicolons part all cells, a comma is a decimal one.
    let line = match line.matches(';').count() >= 5 {
        true => line.replace(',', ".").replace(';', ","),
        false => line.to_owned(),
    };
    // Skipping an empty cell would move the later values to other axes.
    if line.trim_end_matches(is_separator).split(',').any(|cell| cell.trim().is_empty()) {
        return Err("a value between commas is missing".into());
    }
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    let unquoted = |word| str::strip_prefix(word, '"').and_then(|own| own.strip_suffix('"'));
    let words = words.map(|word| unquoted(word).unwrap_or(word));
    let numbers: Vec<f32> = words.map(finite).collect::<Result<_, _>>()?;
    if numbers.len() == 6 {
        return Ok([Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..])]);
    }
    let hint = if numbers.len() > 6 && line.contains(',') {
        "; a decimal comma splits a number in two, so write a point"
    } else {
        ""
    };
    Err(format!("expected 6 numbers (x y z x y z), but found {}{hint}", numbers.len()))
}
