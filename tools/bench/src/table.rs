//! Results as a Markdown table that also lines up on a terminal.

use std::fmt;

pub struct Table {
    caption: String,
    /// The first is the heading. A row may be short.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(caption: impl Into<String>, heading: &[&str]) -> Self {
        Self {
            caption: caption.into(),
            rows: vec![heading.iter().map(|&cell| cell.into()).collect()],
        }
    }

    pub fn add(&mut self, row: impl Into<Vec<String>>) {
        self.rows.push(row.into());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.rows[0].len()).map(width).collect();
        let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
        writeln!(formatter, "{}\n", self.caption)?;
        for row in [&self.rows[0], &rule].into_iter().chain(&self.rows[1..]) {
            for (column, &width) in widths.iter().enumerate() {
                let cell = row.get(column).map_or("", String::as_str);
                match column {
                    0 => write!(formatter, "| {cell:<width$} |")?,
                    _ => write!(formatter, " {cell:>width$} |")?,
                }
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

/// To three significant figures, or as a whole number if it has more.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&power| value < power).count();
    format!("{value:.decimals$}")
}

pub fn ratio(value: f64) -> String {
    format!("{}×", figure(value))
}

/// One cell for Wayfold's value and the peer's.
pub fn both<T>(values: [T; 2], show: impl Fn(T) -> String) -> String {
    values.map(show).join(" / ")
}

pub fn percentage(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
