//! Checked access to the caller's memory. Each `unsafe fn` has the contract of the `ffi` module.

use std::ffi::c_char;
use std::fmt::Display;
use std::ops::RangeInclusive;

use safer_ffi::layout::{ReprC, from_raw};

use super::guard::{Outcome, fail};

/// Bytes in one array. A negative number that became a count is always above it.
const LARGEST_ARRAY: u64 = i32::MAX as u64;
/// Bytes in a file name. No system takes more.
const LONGEST_PATH: usize = 1 << 17;

/// The name and offset of a field that is an enum, and the test of its value.
pub(super) type EnumField = (&'static str, usize, fn(u32) -> bool);

/// A type that C may pass in.
pub(super) trait Input: ReprC + Copy {
    /// They only word a refusal.
    const ENUMS: &[EnumField] = &[];
}

impl Input for u8 {}
impl Input for u32 {}
impl Input for f32 {}

/// A struct that may gain fields at its end.
pub(super) trait Growing: Copy {
    const NAME: &str;
    /// Its size in the release that brought it, which never changes.
    const FIRST_SIZE: usize;
}

/// A [`Growing`] struct that leads with its size, and whose default has that filled in.
pub(super) trait Definition: Input + Growing + Default {}

/// Implements [`Input`], given the fields that are enums.
macro_rules! input_type {
    ($type:ident $(, $($field:ident).+ : $enum:ty)*) => {
        impl $crate::ffi::memory::Input for $type {
            const ENUMS: &[$crate::ffi::memory::EnumField] = &[$((
                stringify!($($field).+),
                std::mem::offset_of!($type, $($field).+),
                |value| <$enum as safer_ffi::layout::ReprC>::is_valid(&value.into()),
            )),*];
        }
    };
}

/// Implements [`Growing`], given the first size.
macro_rules! growing_type {
    ($type:ident, $first_size:literal) => {
        impl $crate::ffi::memory::Growing for $type {
            const NAME: &str = stringify!($type);
            const FIRST_SIZE: usize = $first_size;
        }
        const _: () = assert!(size_of::<$type>() >= $first_size);
    };
}

/// Implements [`Definition`], given the first size and the fields that are enums.
macro_rules! definition_type {
    ($type:ident, $first_size:literal $($enums:tt)*) => {
        $crate::ffi::memory::input_type!($type $($enums)*);
        $crate::ffi::memory::growing_type!($type, $first_size);
        impl $crate::ffi::memory::Definition for $type {}
        const _: () = assert!(std::mem::offset_of!($type, size) == 0);
    };
}
pub(super) use {definition_type, growing_type, input_type};

/// A C type whose arrays can be read in place as arrays of a Rust type.
///
/// # Safety
/// Both must have one layout, and every value of `Self` must be a value of `Rust`.
pub(super) unsafe trait Twin: Input {
    type Rust;
}

/// The `size` field of a definition as this release has it.
pub(super) const fn size_field<T>() -> u32 {
    size_of::<T>() as u32
}

fn check_pointer<T>(name: impl Display, pointer: *const T) -> Outcome {
    if pointer.is_null() {
        fail!(InvalidArgument, "{name} is null");
    }
    if !pointer.is_aligned() {
        fail!(InvalidArgument, "{name} is {pointer:p}; it must be aligned to {}", align_of::<T>());
    }
    Ok(())
}

fn check_array<T>(name: &str, pointer: *const T, count: u32) -> Outcome {
    let most = LARGEST_ARRAY / size_of::<T>() as u64;
    if u64::from(count) > most {
        fail!(LimitExceeded, "{name} is said to have {count} items; the limit is {most}");
    }
    if count > 0 && pointer.is_null() {
        fail!(InvalidArgument, "{name} is null, but is said to have {count} items");
    }
    if count == 0 { Ok(()) } else { check_pointer(name, pointer) }
}

fn check_size<T: Growing>(name: impl Display, size: u32) -> Outcome<usize> {
    let known: RangeInclusive<usize> = T::FIRST_SIZE..=size_of::<T>();
    if !known.contains(&(size as usize)) || !(size as usize).is_multiple_of(align_of::<T>()) {
        let advice = match size as usize > size_of::<T>() {
            true => "was it filled in, and is the library as new as the header?",
            false => "was it filled in?",
        };
        fail!(
            InvalidArgument,
            "{name} is {size}, but sizeof({}) is {}; {advice}",
            T::NAME,
            known.end()
        );
    }
    Ok(size as usize)
}

/// The one way in which bytes from C become a value.
#[inline]
unsafe fn checked<T: Input>(name: impl Display, pointer: *const T) -> Outcome<T> {
    if let Some(value) = from_raw::<T>(pointer.cast::<T::CLayout>().read()) {
        return Ok(value);
    }
    for (field, offset, is_valid) in T::ENUMS {
        let value = pointer.byte_add(*offset).cast::<u32>().read();
        if !is_valid(value) {
            fail!(InvalidArgument, "{name}.{field} is {value}, which is not a value of its enum");
        }
    }
    fail!(InvalidArgument, "{name} holds a value that its type does not have")
}

/// Reads one struct that never grows.
pub(super) unsafe fn value<T: Input>(name: &str, pointer: *const T) -> Outcome<T> {
    check_pointer(name, pointer)?;
    checked(name, pointer)
}

/// Reads a definition. Fields that an older caller does not have take their defaults.
pub(super) unsafe fn definition<T: Definition>(
    name: impl Display,
    pointer: *const T,
) -> Outcome<T> {
    check_pointer(&name, pointer)?;
    let size = check_size::<T>(format_args!("{name}.size"), pointer.cast::<u32>().read())?;
    let mut whole = std::mem::MaybeUninit::new(T::default());
    pointer.cast::<u8>().copy_to_nonoverlapping(whole.as_mut_ptr().cast(), size);
    checked(name, whole.as_ptr())
}

/// Reads an array of definitions, whose size is also their stride.
pub(super) unsafe fn definitions<T: Definition, U>(
    name: &str,
    pointer: *const T,
    count: u32,
    convert: impl Fn(T) -> U,
) -> Outcome<Vec<U>> {
    let mut items = Vec::new();
    definitions_into(&mut items, name, pointer, count, convert).map(|()| items)
}

/// As [`definitions`], into storage that is kept between calls.
pub(super) unsafe fn definitions_into<T: Definition, U>(
    items: &mut Vec<U>,
    name: &str,
    pointer: *const T,
    count: u32,
    convert: impl Fn(T) -> U,
) -> Outcome {
    check_array(name, pointer, count)?;
    make_room(items, name, count as usize)?;
    for index in 0..count as usize {
        let stride = pointer.cast::<u32>().read();
        let item = pointer.byte_add(index * stride as usize);
        let size = item.cast::<u32>().read();
        if size != stride {
            fail!(InvalidArgument, "{name}[{index}].size is {size}, but the first is {stride}");
        }
        items.push(convert(definition(format_args!("{name}[{index}]"), item)?));
    }
    Ok(())
}

/// Writes over the array of definitions that [`definitions_into`] read `items` from.
pub(super) unsafe fn write_back<T: Definition>(
    pointer: *mut T,
    items: impl Iterator<Item = T>,
) -> Outcome {
    items.enumerate().try_for_each(|(index, item)| {
        let size = pointer.cast::<u32>().read() as usize;
        SizedOut { pointer: pointer.byte_add(index * size), size }.define(item)
    })
}

/// Empties `items`, and makes room for `count` or fails.
pub(super) fn make_room<T>(items: &mut Vec<T>, name: &str, count: usize) -> Outcome {
    items.clear();
    if items.capacity() < count {
        *items = crate::error::reserve(name, count.max(2 * items.capacity()))?;
    }
    Ok(())
}

/// Borrows an array for the length of the call.
pub(super) unsafe fn array<'a, T: Input>(
    name: &str,
    pointer: *const T,
    count: u32,
) -> Outcome<&'a [T]> {
    check_array(name, pointer, count)?;
    for index in 0..count as usize {
        checked(format_args!("{name}[{index}]"), pointer.add(index))?;
    }
    Ok(if count == 0 { &[] } else { std::slice::from_raw_parts(pointer, count as usize) })
}

/// As [`array`], seen as the Rust type.
pub(super) unsafe fn twins<'a, T: Twin>(
    name: &str,
    pointer: *const T,
    count: u32,
) -> Outcome<&'a [T::Rust]> {
    const {
        assert!(size_of::<T>() == size_of::<T::Rust>() && align_of::<T>() == align_of::<T::Rust>());
    }
    let items = array(name, pointer, count)?;
    Ok(std::slice::from_raw_parts(items.as_ptr().cast(), items.len()))
}

/// Cuts `items` into runs of the given sizes, which must use all of them.
pub(super) fn runs<'a, T>(name: &str, mut items: &'a [T], sizes: &[u32]) -> Outcome<Vec<&'a [T]>> {
    let total: u64 = sizes.iter().map(|&size| u64::from(size)).sum();
    if total != items.len() as u64 {
        fail!(InvalidArgument, "{name} add up to {total}, but there are {} items", items.len());
    }
    let mut runs = crate::error::reserve(name, sizes.len())?;
    runs.extend(sizes.iter().filter_map(|&size| items.split_off(..size as usize)));
    Ok(runs)
}

/// Borrows a file name: UTF-8 that ends with a zero.
pub(super) unsafe fn file_name<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a str> {
    check_pointer(name, pointer)?;
    let Some(length) = (0..LONGEST_PATH).find(|&index| pointer.add(index).read() == 0) else {
        fail!(LimitExceeded, "{name} is longer than {LONGEST_PATH} bytes");
    };
    let bytes = std::slice::from_raw_parts(pointer.cast::<u8>(), length);
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text),
        Err(_) => {
            fail!(InvalidArgument, "{name} is \"{}\", which is not UTF-8", bytes.escape_ascii())
        }
    }
}

/// Checked room for a known number of results. It may be uninitialised, so it is never read.
pub(super) struct Out<T> {
    pointer: *mut T,
    count: usize,
}

impl<T: Copy> Out<T> {
    pub unsafe fn one(name: &str, pointer: *mut T) -> Outcome<Self> {
        check_pointer(name, pointer).map(|()| Self { pointer, count: 1 })
    }

    pub unsafe fn many(name: &str, pointer: *mut T, count: u32) -> Outcome<Self> {
        check_array(name, pointer, count).map(|()| Self { pointer, count: count as usize })
    }

    /// With a null pointer, results are dropped.
    pub unsafe fn optional(name: &str, pointer: *mut T, count: u32) -> Outcome<Self> {
        Self::many(name, pointer, if pointer.is_null() { 0 } else { count })
    }

    #[inline]
    pub fn set(&self, index: usize, value: impl Into<T>) {
        if index < self.count {
            // SAFETY: the constructor's caller vouched for `count` items.
            unsafe { self.pointer.add(index).write(value.into()) };
        }
    }

    /// The room itself, for threads to share out.
    pub fn room(&mut self) -> &mut [std::mem::MaybeUninit<T>] {
        if self.count == 0 {
            return &mut [];
        }
        // SAFETY: the constructor's caller vouched for `count` items that nothing else overlaps.
        unsafe { std::slice::from_raw_parts_mut(self.pointer.cast(), self.count) }
    }

    /// Sets the only result, as the last act of a call.
    pub fn put(&self, value: impl Into<T>) -> Outcome {
        self.set(0, value);
        Ok(())
    }

    /// Sets the results from the first on.
    pub fn put_all(&self, values: impl IntoIterator<Item: Into<T>>) -> Outcome {
        values.into_iter().enumerate().for_each(|(index, value)| self.set(index, value));
        Ok(())
    }
}

/// Checked room for a struct that the caller may know in an older, shorter form.
pub(super) struct SizedOut<T> {
    pointer: *mut T,
    size: usize,
}

impl<T: Growing> SizedOut<T> {
    pub unsafe fn new(name: &str, pointer: *mut T, size: u32) -> Outcome<Self> {
        check_pointer(name, pointer)?;
        Ok(Self { pointer, size: check_size::<T>("size", size)? })
    }

    pub fn put(&self, value: T) -> Outcome {
        let bytes = (&raw const value).cast::<u8>();
        // SAFETY: the constructor's caller vouched for `size` bytes, and `value` has as many.
        unsafe { bytes.copy_to_nonoverlapping(self.pointer.cast(), self.size) };
        Ok(())
    }

    /// As `put`, with the caller's own size in the size field.
    pub fn define(&self, value: impl Into<T>) -> Outcome
    where
        T: Definition,
    {
        self.put(value.into())?;
        // SAFETY: a definition leads with its size.
        unsafe { self.pointer.cast::<u32>().write(self.size as u32) };
        Ok(())
    }
}

/// The body of each `wf_default_…` function.
pub(super) unsafe fn write_default<T: Definition>(
    name: &str,
    pointer: *mut T,
    size: u32,
) -> Outcome {
    SizedOut::new(name, pointer, size)?.define(T::default())
}

/// Checked room for a number of results that the caller cannot know.
pub(super) struct Buffer<T> {
    name: &'static str,
    pub items: Out<T>,
    count: Out<u32>,
}

impl<T: Copy> Buffer<T> {
    pub unsafe fn new(
        name: &'static str,
        pointer: *mut T,
        capacity: u32,
        count: *mut u32,
    ) -> Outcome<Self> {
        let items = Out::many(name, pointer, capacity)?;
        check_pointer(format_args!("the pointer for the count of {name}"), count)?;
        Ok(Self { name, items, count: Out { pointer: count, count: 1 } })
    }

    /// Reports the number of results, and fails if they do not fit.
    pub fn require(&self, needed: usize) -> Outcome {
        let (name, capacity) = (self.name, self.items.count);
        if needed as u64 > LARGEST_ARRAY / size_of::<T>() as u64 {
            fail!(LimitExceeded, "{name} would need {needed} items, which is over 2 GB");
        }
        self.count.put(needed as u32)?;
        if needed > capacity {
            fail!(BufferTooSmall, "{name} has room for {capacity} items, and needs {needed}");
        }
        Ok(())
    }

    /// Writes all the results, or only their number.
    pub fn fill(&self, values: impl ExactSizeIterator<Item: Into<T>>) -> Outcome {
        self.require(values.len())?;
        self.items.put_all(values)
    }
}

impl Buffer<c_char> {
    /// Writes as much as fits of a text, in whole characters, and a zero.
    pub fn fill_text(&self, text: &str) -> Outcome {
        let kept = &text[..text.floor_char_boundary(self.items.count.saturating_sub(1))];
        self.items.put_all(kept.bytes().chain([0]).map(|byte| byte as c_char))?;
        self.require(text.len() + 1)
    }
}
