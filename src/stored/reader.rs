//! Bytes to values. No stored type contains itself, so input cannot deepen the recursion.

use std::any::Any;

use super::{END, Stored, require};
use crate::error::{Result, refuse};
use crate::workers::Workers;

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    shared: Vec<Shared<'a>>,
    /// That of the format.
    pub version: u32,
    /// For the tables that are worked out again.
    pub workers: &'a Workers,
}

/// A value that others refer to. It is read when the first does, since only that knows its type.
enum Shared<'a> {
    Unread(&'a [u8]),
    Read(Box<dyn Any>),
}

impl<'a> Reader<'a> {
    /// The reverse of [`super::Writer::write_all`].
    pub fn read_all<T: Stored>(payload: &'a [u8], version: u32, workers: &'a Workers) -> Result<T> {
        let mut reader = Self { rest: payload, shared: Vec::new(), version, workers };
        for _ in 0..reader.count()? {
            let value = reader.counted_bytes()?;
            reader.shared.push(Shared::Unread(value));
        }
        reader.within(reader.rest, T::read)
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(cut_short)
    }

    #[inline]
    pub fn array<const SIZE: usize>(&mut self) -> Result<[u8; SIZE]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(cut_short)?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub fn counted_bytes(&mut self) -> Result<&'a [u8]> {
        let count = self.count()?;
        self.bytes(count)
    }

    pub fn count(&mut self) -> Result<usize> {
        let mut count = 0_u64;
        for shift in (0..63).step_by(7) {
            let [byte] = self.array()?;
            count |= u64::from(byte & 0x7f) << shift;
            if let (0..0x80, Ok(count)) = (byte, usize::try_from(count)) {
                return Ok(count);
            }
        }
        refuse!(InvalidData, "a count is out of range")
    }

    /// A false count sets aside no more memory than there are bytes left.
    pub fn list<T: Stored>(&mut self) -> Result<Vec<T>> {
        let count = self.count()?;
        let mut items = Vec::with_capacity(count.min(self.rest.len() / size_of::<T>().max(1)));
        for _ in 0..count {
            items.push(T::read(self)?);
        }
        Ok(items)
    }

    /// Reads a value that takes up all of `part`.
    fn within<T>(&mut self, part: &'a [u8], read: fn(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.rest, part);
        let value = read(self)?;
        let left = std::mem::replace(&mut self.rest, outer);
        require(left.is_empty(), "a value has bytes left over").map(|()| value)
    }

    /// Passes over the fields of a record up to `number`, which this release no longer has.
    fn seek(&mut self, number: u16) -> Result<Option<&'a [u8]>> {
        loop {
            let next = *self.rest.first().ok_or_else(cut_short)?;
            if next == END || u16::from(next) > number {
                return Ok(None);
            }
            self.bytes(1)?;
            let value = self.counted_bytes()?;
            if u16::from(next) == number {
                return Ok(Some(value));
            }
        }
    }

    /// `None` if an earlier release wrote the record without it.
    pub fn newer_field<T: Stored>(&mut self, number: u8) -> Result<Option<T>> {
        self.seek(number.into())?.map(|value| self.within(value, T::read)).transpose()
    }

    #[inline(never)]
    pub fn field<T: Stored>(&mut self, number: u8, record: &str) -> Result<T> {
        self.newer_field(number)?.ok_or_else(|| missing(number, record))
    }

    pub fn end_record(&mut self) -> Result<()> {
        self.seek(u16::MAX)?;
        self.bytes(1).map(drop)
    }

    /// The reverse of [`super::Writer::shared`].
    pub fn shared<T: Clone + 'static>(&mut self, read: fn(&mut Self) -> Result<T>) -> Result<T> {
        let index = self.count()?;
        if let Some(Shared::Unread(bytes)) = self.shared.get_mut(index) {
            let bytes = std::mem::take(bytes);
            self.shared[index] = Shared::Read(Box::new(self.within(bytes, read)?));
        }
        match self.shared.get(index) {
            Some(Shared::Read(value)) if let Some(value) = value.downcast_ref::<T>() => {
                Ok(value.clone())
            }
            _ => refuse!(InvalidData, "a reference leads to nothing of its kind"),
        }
    }
}

#[cold]
fn cut_short() -> crate::Error {
    crate::Error::new(crate::ErrorKind::InvalidData, "it ends in the middle of a value")
}

#[cold]
fn missing(number: u8, record: &str) -> crate::Error {
    let message = format!("a record of {record} lacks field {number}");
    crate::Error::new(crate::ErrorKind::InvalidData, message)
}
