//! Moving AI `.map` grids.

use crate::error::Fault;
use crate::text::quoted;

/// Square cells. The one in column x and row y covers x..x+1 and z = y..y+1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// Cells in a row.
    pub width: u32,
    /// Number of rows.
    pub height: u32,
    /// Whether each cell can be walked on, row after row.
    pub open: Vec<bool>,
}

pub(crate) fn parse(text: &str) -> Result<Grid, Fault> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (width, height) = header(&mut lines)?;
    let mut open = Vec::new();
    for row in 0..height {
        let (line, cells) = lines.next().ok_or_else(|| {
            Fault::whole(format!("ends after {row} rows, but the header gives height {height}"))
        })?;
        let length = cells.chars().count();
        if length != width as usize {
            let cause = format!("the row has {length} cells, but the header gives width {width}");
            return Err(Fault::on_line(line, cause));
        }
        open.extend(cells.chars().map(|cell| matches!(cell, '.' | 'G' | 'S')));
    }
    match lines.next() {
        Some((line, _)) => {
            Err(Fault::on_line(line, format!("more rows than the header's height {height}")))
        }
        None => Ok(Grid { width, height, open }),
    }
}

/// Reads up to the `map` line, and returns the width and height.
fn header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<(u32, u32), Fault> {
    let (mut width, mut height) = (None, None);
    for (line, content) in lines {
        let size = |word: &str| {
            word.parse().ok().filter(|&size: &u32| size > 0).ok_or_else(|| {
                Fault::on_line(line, format!("{} is not a positive whole number", quoted(word)))
            })
        };
        match content.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["type", ..] => {}
            ["width", word] => width = Some(size(word)?),
            ["height", word] => height = Some(size(word)?),
            ["map"] => {
                return width.zip(height).ok_or_else(|| {
                    Fault::on_line(line, "`width` and `height` must both come before `map`")
                });
            }
            _ => {
                let cause = format!(
                    "expected `type`, `height`, `width` or `map` of a Moving AI header, but found {}",
                    quoted(content)
                );
                return Err(Fault::on_line(line, cause));
            }
        }
    }
    Err(Fault::whole("has no `map` line, which ends a Moving AI header"))
}
