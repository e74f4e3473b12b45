//! Standard output and standard error. `println!` is avoided, since it panics on a closed pipe.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

/// An error in the arguments, as opposed to a file or the system. It gives exit code 2.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl Display for WrongCall {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

/// Prints a command's result, as JSON or as a summary.
pub fn print(report: &(impl Serialize + Display), as_json: bool) -> Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    let written = match as_json {
        true => serde_json::to_writer(&mut output, report).map_err(io::Error::from),
        false => write!(output, "{report}"),
    };
    match written.and_then(|()| writeln!(output)).and_then(|()| output.flush()) {
        // The reader has all that it wants, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes a line to standard error.
pub fn note(line: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// Such as "1 tile" or "2 tiles".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
