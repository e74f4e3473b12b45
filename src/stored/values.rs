//! How numbers, vectors and containers are stored.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use glam::{DAffine3, IVec2, Quat, Vec2, Vec3};

use super::{Reader, Stored, Writer, require};
use crate::error::{Result, refuse};

/// The largest coordinate of a vector or a transform. It is far above what checked input can lead
/// to, and its square is still a finite `f32`.
const LARGEST_COORDINATE: f32 = 1e15;

/// Stores a type as another, which is checked on the way back.
macro_rules! stored_as {
    ($($type:ty: $write:expr, $read:expr;)+) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, writer: &mut Writer) {
                $write(*self).write(writer);
            }

            #[inline]
            fn read(reader: &mut Reader) -> Result<Self> {
                $read(Stored::read(reader)?)
            }
        }
    )+};
}

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl Stored for $type {
            #[inline]
            fn write(&self, writer: &mut Writer) {
                writer.bytes(&self.to_le_bytes());
            }

            #[inline]
            fn read(reader: &mut Reader) -> Result<Self> {
                reader.array().map(Self::from_le_bytes)
            }
        }
    )+};
}
integers!(u8, u16, u32, i32, u64);

#[inline]
fn unless_nan<T: Copy + Into<f64>>(number: T) -> Result<T> {
    require(!number.into().is_nan(), "a value is not a number").map(|()| number)
}

#[inline]
fn in_range<T: Copy + Into<f64>, const SIZE: usize>(numbers: [T; SIZE]) -> Result<[T; SIZE]> {
    let fits = |&number: &T| number.into().abs() <= LARGEST_COORDINATE.into();
    require(numbers.iter().all(fits), "a coordinate is out of range").map(|()| numbers)
}

stored_as! {
    bool: u8::from, |byte: u8| require(byte < 2, "a flag is out of range").map(|()| byte == 1);
    f32: f32::to_bits, |bits| unless_nan(f32::from_bits(bits));
    f64: f64::to_bits, |bits| unless_nan(f64::from_bits(bits));
    IVec2: <[i32; 2]>::from, |pair| Ok(IVec2::from_array(pair));
    Vec2: <[f32; 2]>::from, |numbers| in_range(numbers).map(Vec2::from_array);
    Vec3: <[f32; 3]>::from, |numbers| in_range(numbers).map(Vec3::from_array);
    Quat: <[f32; 4]>::from, |numbers| in_range(numbers).map(Quat::from_array);
    DAffine3: |own: DAffine3| own.to_cols_array(),
        |numbers| in_range(numbers).map(|numbers| DAffine3::from_cols_array(&numbers));
}

impl Stored for usize {
    fn write(&self, writer: &mut Writer) {
        writer.count(*self);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.count()
    }
}

impl Stored for String {
    fn write(&self, writer: &mut Writer) {
        writer.counted_bytes(self.as_bytes());
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        match str::from_utf8(reader.counted_bytes()?) {
            Ok(text) => Ok(text.to_owned()),
            Err(_) => refuse!(InvalidData, "a text is not UTF-8"),
        }
    }
}

impl<T: Stored, const SIZE: usize> Stored for [T; SIZE] {
    fn write(&self, writer: &mut Writer) {
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let mut items = [const { None }; SIZE];
        for item in &mut items {
            *item = Some(T::read(reader)?);
        }
        Ok(items.map(|item| item.expect("each has been read")))
    }
}

impl<First: Stored, Second: Stored> Stored for (First, Second) {
    fn write(&self, writer: &mut Writer) {
        self.0.write(writer);
        self.1.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        Ok((First::read(reader)?, Second::read(reader)?))
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, writer: &mut Writer) {
        self.is_some().write(writer);
        self.iter().for_each(|value| value.write(writer));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        bool::read(reader)?.then(|| T::read(reader)).transpose()
    }
}

impl<T: Stored> Stored for Result<T> {
    fn write(&self, writer: &mut Writer) {
        self.is_ok().write(writer);
        match self {
            Ok(value) => value.write(writer),
            Err(error) => error.write(writer),
        }
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        Ok(if bool::read(reader)? { Ok(T::read(reader)?) } else { Err(Stored::read(reader)?) })
    }
}

impl<T: Stored> Stored for Box<T> {
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        T::read(reader).map(Self::new)
    }
}

macro_rules! lists {
    ($($type:ty),+) => {$(
        impl<T: Stored> Stored for $type {
            fn write(&self, writer: &mut Writer) {
                writer.list(self.iter());
            }

            fn read(reader: &mut Reader) -> Result<Self> {
                reader.list().map(Self::from)
            }
        }
    )+};
}
lists!(Vec<T>, VecDeque<T>, Box<[T]>);

impl<T: Stored + Ord> Stored for BTreeSet<T> {
    fn write(&self, writer: &mut Writer) {
        writer.list(self.iter());
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.list().map(Self::from_iter)
    }
}

/// What was one allocation is one again when it has been read. Builds rely on that to tell what
/// has changed.
impl<T: Stored + 'static> Stored for Arc<T> {
    fn write(&self, writer: &mut Writer) {
        writer.shared(self, |writer| T::write(self, writer));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.shared(|reader| T::read(reader).map(Self::new))
    }
}

impl<T: Stored + 'static> Stored for Arc<[T]> {
    fn write(&self, writer: &mut Writer) {
        writer.shared(self, |writer| writer.list(self.iter()));
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.shared(|reader| reader.list().map(Self::from))
    }
}
