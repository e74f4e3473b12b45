//! A growable array whose copies share all that neither has changed.

use std::sync::Arc;

/// Chunks of `1 << SHIFT` items. A clone costs one count for each chunk, and a change copies one.
/// It is for what searches read: a look-up takes one step, where a `SharedArray` takes several.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chunked<T, const SHIFT: u32 = 6> {
    chunks: Vec<Arc<[T]>>,
}

impl<T, const SHIFT: u32> Default for Chunked<T, SHIFT> {
    fn default() -> Self {
        Self { chunks: Vec::new() }
    }
}

impl<T, const SHIFT: u32> Chunked<T, SHIFT> {
    /// `None` beyond the last chunk.
    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.chunks.get((index >> SHIFT) as usize)?.get(index as usize % (1 << SHIFT))
    }
}

impl<T: PartialEq, const SHIFT: u32> Chunked<Option<T>, SHIFT> {
    /// In order, where the two differ. Shared chunks are passed over.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = u32> {
        let chunk = |own: &Self, index: u32| own.chunks.get(index as usize).map(Arc::as_ptr);
        (0..self.chunks.len().max(other.chunks.len()) as u32)
            .filter(move |&index| chunk(self, index) != chunk(other, index))
            .flat_map(|index| index << SHIFT..(index + 1) << SHIFT)
            .filter(|&index| self.find(index) != other.find(index))
    }
}

impl<T, const SHIFT: u32> Chunked<Option<T>, SHIFT> {
    #[inline]
    pub fn find(&self, index: u32) -> Option<&T> {
        self.get(index)?.as_ref()
    }
}

impl<T: Clone + Default, const SHIFT: u32> Chunked<T, SHIFT> {
    /// It grows with default items as far as it must.
    pub fn get_mut(&mut self, index: u32) -> &mut T {
        let chunk = (index >> SHIFT) as usize;
        if chunk >= self.chunks.len() {
            self.chunks.resize(chunk + 1, (0..1 << SHIFT).map(|_| T::default()).collect());
        }
        &mut Arc::make_mut(&mut self.chunks[chunk])[index as usize % (1 << SHIFT)]
    }
}
