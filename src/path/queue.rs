//! The open list of a search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Pops the lowest priority first, and among equals the lowest node.
#[derive(Default)]
pub(super) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    /// `priority` must not be negative: only then do its bits sort as it does.
    #[inline]
    pub fn push(&mut self, priority: f32, node: u32) {
        self.0.push(Reverse(u64::from(priority.to_bits()) << 32 | u64::from(node)));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(f32, u32)> {
        self.0.pop().map(|Reverse(key)| (f32::from_bits((key >> 32) as u32), key as u32))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
