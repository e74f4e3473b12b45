//! Comparisons for loops that the compiler should turn into vector code.
//!
//! Such loops choose with `if` between values that are already worked out, join conditions with
//! `&`, and avoid glam's lengths, whose square root the compiler cannot see into.

/// Unlike `f32::min`, one instruction, and the same zero on every processor.
#[inline(always)]
pub(crate) fn lesser(first: f32, second: f32) -> f32 {
    if first < second { first } else { second }
}

#[inline(always)]
pub(crate) fn greater(first: f32, second: f32) -> f32 {
    if first > second { first } else { second }
}
