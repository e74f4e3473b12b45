//! Many short lists in two flat arrays.

/// Lists numbered from zero, stored end to end.
#[derive(Clone, Debug)]
pub(crate) struct Groups<T> {
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Groups<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Groups<T> {
    /// Sorts `(list, item)` pairs into `count` lists, keeping their order within each.
    pub fn new(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut groups = Self::default();
        groups.refill(count, pairs);
        groups
    }

    /// As [`Groups::new`], in the storage of this one.
    pub fn refill(&mut self, count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) {
        self.items.clear();
        self.starts.clear();
        self.starts.resize(count + 2, 0);
        pairs.clone().for_each(|(list, _)| self.starts[list as usize + 2] += 1);
        for list in 2..count + 2 {
            self.starts[list] += self.starts[list - 1];
        }
        if let Some((_, filler)) = pairs.clone().next() {
            self.items.resize(self.starts[count + 1] as usize, filler);
        }
        pairs.for_each(|(list, item)| {
            let next = &mut self.starts[list as usize + 1];
            self.items[*next as usize] = item;
            *next += 1;
        });
        self.starts.pop();
    }

    /// One list; empty if there is no such list.
    #[inline]
    pub fn get(&self, list: u32) -> &[T] {
        &self.items[self.span(list, list)]
    }

    /// Where the lists `first..=last` lie in [`Groups::items`].
    #[inline]
    pub fn span(&self, first: u32, last: u32) -> std::ops::Range<usize> {
        match self.starts.get(last as usize + 1) {
            Some(&end) => self.starts[first as usize] as usize..end as usize,
            None => 0..0,
        }
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }
}
