//! A brain's state is one array of 32-bit words. These read and write what it holds.

use glam::Vec3;

/// The place of a value among the words.
pub(super) type Slot = usize;

pub(super) trait Words {
    fn number(&self, slot: Slot) -> f32;
    fn point(&self, slot: Slot) -> Vec3;
    /// Two words.
    fn wide(&self, slot: Slot) -> u64;
    fn set_wide(&mut self, slot: Slot, value: u64);
    /// Bit `index` of the set that starts at `slot`.
    fn bit(&self, slot: Slot, index: usize) -> bool;
    fn set_bit(&mut self, slot: Slot, index: usize, value: bool);
    /// The lowest index from `from` up to `end` whose bit is set.
    fn first_bit(&self, slot: Slot, from: usize, end: usize) -> Option<usize>;
}

impl Words for [u32] {
    #[inline]
    fn number(&self, slot: Slot) -> f32 {
        f32::from_bits(self[slot])
    }

    #[inline]
    fn point(&self, slot: Slot) -> Vec3 {
        Vec3::new(self.number(slot), self.number(slot + 1), self.number(slot + 2))
    }

    #[inline]
    fn wide(&self, slot: Slot) -> u64 {
        u64::from(self[slot]) | u64::from(self[slot + 1]) << 32
    }

    #[inline]
    fn set_wide(&mut self, slot: Slot, value: u64) {
        (self[slot], self[slot + 1]) = (value as u32, (value >> 32) as u32);
    }

    #[inline]
    fn bit(&self, slot: Slot, index: usize) -> bool {
        self[slot + index / 32] >> (index % 32) & 1 != 0
    }

    #[inline]
    fn set_bit(&mut self, slot: Slot, index: usize, value: bool) {
        let word = &mut self[slot + index / 32];
        *word = *word & !(1 << (index % 32)) | u32::from(value) << (index % 32);
    }

    #[inline]
    fn first_bit(&self, slot: Slot, mut from: usize, end: usize) -> Option<usize> {
        while from < end {
            match self[slot + from / 32] >> (from % 32) {
                0 => from = (from | 31) + 1,
                rest => return Some(from + rest.trailing_zeros() as usize).filter(|&at| at < end),
            }
        }
        None
    }
}
