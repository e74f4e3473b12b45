//! The encoding of snapshots, which outlasts changes to the structs in them.
//! `docs/snapshots.md` describes it, and says how to change a type that is stored.

mod declare;
mod reader;
mod values;
mod writer;

pub(crate) use declare::stored;
pub(crate) use reader::Reader;
pub(crate) use writer::Writer;

use crate::error::{Error, ErrorKind, Result, refuse};

/// In place of a field's number: the record has no more.
const END: u8 = 0;

/// A value that a snapshot can hold. [`stored!`] implements it for structs and enums.
pub(crate) trait Stored: Sized {
    fn write(&self, writer: &mut Writer);

    /// It refuses whatever could later make the library panic or hang.
    fn read(reader: &mut Reader) -> Result<Self>;
}

/// Refuses a snapshot, and names its fault, unless `holds`.
pub(crate) fn require(holds: bool, fault: &str) -> Result<()> {
    if !holds {
        refuse!(InvalidData, "{fault}");
    }
    Ok(())
}

/// Refuses a count of steps or changes that could overflow as it goes on.
pub(crate) fn check_counter(count: u64) -> Result<()> {
    require(count < 1 << 62, "a counter is out of range")
}

#[cold]
pub(crate) fn unknown_variant(number: u8, name: &str) -> Error {
    Error::new(ErrorKind::InvalidData, format!("{name} has no variant {number}"))
}

/// Whether field numbers rise from 1, as the reader needs them to.
pub(crate) const fn are_rising(mut numbers: &[u8]) -> bool {
    let mut last = END;
    while let [number, rest @ ..] = numbers {
        if *number <= last {
            return false;
        }
        (last, numbers) = (*number, rest);
    }
    true
}

#[cfg(test)]
mod tests;
