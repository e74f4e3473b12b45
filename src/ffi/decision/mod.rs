//! Brains.

// Header order: definitions brains blackboards actions inspection builders

mod actions;
mod blackboards;
mod brains;
mod builders;
mod definitions;
mod inspection;

use std::ffi::c_char;

/// A name as a C string. Definitions have no name that does not fit.
fn fixed_text<const SIZE: usize>(text: &str) -> [c_char; SIZE] {
    let mut bytes = text.bytes().take(SIZE - 1);
    std::array::from_fn(|_| bytes.next().unwrap_or(0) as c_char)
}
