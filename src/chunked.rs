//! An array with any indices, whose copies share all that neither has changed.

use crate::paged::Paged;

/// Chunks of `1 << SHIFT` items, of which a change copies one. It is for what searches read: a
/// look-up takes one step, where a `SharedArray` takes several.
#[derive(Clone)]
pub(crate) struct Chunked<T, const SHIFT: u32 = 4> {
    chunks: Paged<T, SHIFT>,
}

impl<T, const SHIFT: u32> Default for Chunked<T, SHIFT> {
    fn default() -> Self {
        Self { chunks: Paged::default() }
    }
}

impl<T, const SHIFT: u32> Chunked<T, SHIFT> {
    /// `None` in a chunk that has never been changed.
    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.chunks.get(index)
    }
}

impl<T: PartialEq + Default, const SHIFT: u32> Chunked<T, SHIFT> {
    /// In order, where the two differ. Shared chunks are passed over.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = u32> {
        let chunk = |own: &Self, index: u32| own.get(index << SHIFT).map(std::ptr::from_ref);
        (0..self.chunks.id_limit().max(other.chunks.id_limit()) >> SHIFT)
            .filter(move |&index| chunk(self, index) != chunk(other, index))
            .flat_map(|index| index << SHIFT..(index + 1) << SHIFT)
            .filter(|&index| {
                let default = &T::default();
                self.get(index).unwrap_or(default) != other.get(index).unwrap_or(default)
            })
    }
}

impl<T, const SHIFT: u32> Chunked<Option<T>, SHIFT> {
    #[inline]
    pub fn find(&self, index: u32) -> Option<&T> {
        self.get(index)?.as_ref()
    }
}

impl<T: Clone + Default, const SHIFT: u32> Chunked<T, SHIFT> {
    /// A new chunk has default items.
    #[inline]
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        if self.get(index).is_none() {
            let items = (0..1 << SHIFT).map(|_| T::default());
            self.chunks.insert(index >> SHIFT << SHIFT, items.collect());
        }
        &mut self.chunks.change_from(index)[0]
    }
}
