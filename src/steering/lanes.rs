//! Values for several bodies side by side, so that a loop over the bodies becomes vector code.
//!
//! Such loops choose with `if` between values that are already worked out, join conditions with
//! `&`, and avoid glam's lengths, whose square root the compiler cannot see into.

use glam::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Vectors<const LANES: usize> {
    x: [f32; LANES],
    z: [f32; LANES],
}

impl<const LANES: usize> Vectors<LANES> {
    pub const ZERO: Self = Self { x: [0.0; LANES], z: [0.0; LANES] };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, vector: Vec2) {
        (self.x[lane], self.z[lane]) = (vector.x, vector.y);
    }
}

#[inline(always)]
pub(super) fn choose(condition: bool, if_so: Vec2, if_not: Vec2) -> Vec2 {
    Vec2::new(
        if condition { if_so.x } else { if_not.x },
        if condition { if_so.y } else { if_not.y },
    )
}

/// Unlike `f32::min`, one instruction, and the same zero on every processor.
#[inline(always)]
pub(super) fn lesser<T: PartialOrd>(first: T, second: T) -> T {
    if first < second { first } else { second }
}

#[inline(always)]
pub(super) fn greater<T: PartialOrd>(first: T, second: T) -> T {
    if first > second { first } else { second }
}

#[inline(always)]
pub(super) fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

#[inline(always)]
pub(super) fn no_longer_than(vector: Vec2, most: f32) -> Vec2 {
    choose(vector.length_squared() > most * most, most * (vector / length(vector)), vector)
}
