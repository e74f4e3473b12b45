//! Little-endian values in a versioned, checksummed envelope, for everything that is stored.

use crate::error::{LARGEST_VALUE, Result, refuse};

/// The magic, the version, the payload's length and its CRC-32.
const HEADER_SIZE: usize = 24;

pub(crate) struct Writer(Vec<u8>);

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// What is being read, for messages.
    what: &'static str,
    version: u32,
}

macro_rules! numbers {
    ($($type:ident),+) => {
        impl Writer {
            $(pub fn $type(&mut self, value: $type) {
                self.bytes(&value.to_le_bytes());
            })+
        }

        impl Reader<'_> {
            $(pub fn $type(&mut self) -> Result<$type> {
                let mut bytes = [0; size_of::<$type>()];
                bytes.copy_from_slice(self.bytes(size_of::<$type>())?);
                Ok($type::from_le_bytes(bytes))
            })+
        }
    };
}
numbers!(u8, u32, i32, u64, f64);

impl Writer {
    /// With no envelope, for a part of something that has one.
    pub fn bare() -> Self {
        Self(Vec::new())
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    pub fn new(magic: [u8; 8], version: u32) -> Self {
        let mut writer = Self(magic.to_vec());
        writer.u32(version);
        writer.u64(0);
        writer.u32(0);
        writer
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub fn f32(&mut self, value: f32) {
        self.u32(value.to_bits());
    }

    /// A count, then the items.
    pub fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.u32(items.len() as u32);
        items.iter().for_each(|item| write(self, item));
    }

    pub fn finish(mut self) -> Vec<u8> {
        let (header, payload) = self.0.split_at_mut(HEADER_SIZE);
        header[12..20].copy_from_slice(&(payload.len() as u64).to_le_bytes());
        header[20..].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
        self.0
    }
}

/// Checks the header and returns a reader for the payload.
pub(crate) fn open_envelope<'a>(
    bytes: &'a [u8],
    what: &'static str,
    magic: [u8; 8],
    version: u32,
) -> Result<Reader<'a>> {
    if !bytes.iter().zip(magic).all(|(&found, expected)| found == expected) {
        refuse!(InvalidData, "this is not a Wayfold {what}");
    }
    if bytes.len() < HEADER_SIZE {
        refuse!(InvalidData, "the {what} is truncated: it has only {} bytes", bytes.len());
    }
    let mut reader = Reader { rest: &bytes[magic.len()..], what, version };
    let (found_version, length, checksum) = (reader.u32()?, reader.u64()?, reader.u32()?);
    let found_length = reader.rest.len() as u64;
    if found_version > version {
        refuse!(
            InvalidData,
            "the {what} has format version {found_version}, and this release reads up to {version}; use a newer Wayfold"
        );
    }
    if found_length < length {
        refuse!(
            InvalidData,
            "the {what} is truncated: {} bytes are missing",
            length - found_length
        );
    }
    if found_version == 0 || found_length > length || crc32fast::hash(reader.rest) != checksum {
        refuse!(
            InvalidData,
            "the {what} is corrupt: its contents do not match its header and checksum"
        );
    }
    Ok(Reader { version: found_version, ..reader })
}

impl<'a> Reader<'a> {
    /// For what [`Writer::bare`] wrote.
    pub fn bare(rest: &'a [u8], what: &'static str) -> Self {
        Self { rest, what, version: 0 }
    }

    /// That of the format, for a reader from [`open_envelope`].
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn into_rest(self) -> &'a [u8] {
        self.rest
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        match self.rest.split_off(..count) {
            Some(bytes) => Ok(bytes),
            None => refuse!(
                InvalidData,
                "the {} is corrupt: it ends in the middle of a value",
                self.what
            ),
        }
    }

    /// A finite value of a size that input checks would have let through.
    pub fn f32(&mut self) -> Result<f32> {
        let value = f32::from_bits(self.u32()?);
        if !(-LARGEST_VALUE..=LARGEST_VALUE).contains(&value) {
            refuse!(InvalidData, "the {} is corrupt: it holds the number {value}", self.what);
        }
        Ok(value)
    }

    /// Memory grows with the items really read, so a false count costs nothing.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = (0..self.u32()?).map(|_| read(self)).collect::<Result<Vec<T>>>()?;
        items.shrink_to_fit();
        Ok(items)
    }

    pub fn is_finished(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn finish(self) -> Result<()> {
        if !self.is_finished() {
            refuse!(
                InvalidData,
                "the {} is corrupt: {} bytes are left over",
                self.what,
                self.rest.len()
            );
        }
        Ok(())
    }
}
