//! A seeded generator that gives the same numbers on every platform and in every release.

use crate::hash::mix;
use crate::stored::stored;

/// The increment of SplitMix64. It is odd, so the state visits every value.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A small generator of random numbers, for games and not for secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random {
    state: u64,
}

impl Random {
    /// Any seed will do, zero too.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// All that it remembers: `Random::new(state)` goes on from here.
    pub fn state(&self) -> u64 {
        self.state
    }

    /// The next 64 bits.
    pub fn next_bits(&mut self) -> u64 {
        let bits = mix(self.state);
        self.state = self.state.wrapping_add(STRIDE);
        bits
    }

    /// A number from 0 up to, but not including, 1.
    pub fn next_fraction(&mut self) -> f64 {
        (self.next_bits() >> 11) as f64 / (1_u64 << 53) as f64
    }
}

stored! { struct Random { 1 state } }
