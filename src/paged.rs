//! Arrays by id that versions of a navmesh share, tile by tile.
//!
//! Each tile has a run of items with consecutive ids, which starts on a page. A look-up reads the
//! page and then the item. Pages hold plain pointers, so a copy of them counts no references: that
//! keeps an edit as cheap on a large surface as on a small one, and is the reason for `unsafe`.

#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::Arc;

use crate::chunked::Chunked;

const PAGE_SHIFT: u32 = 7;
pub(crate) const PAGE_SIZE: u32 = 1 << PAGE_SHIFT;

#[inline]
pub(crate) fn page_of(id: u32) -> u32 {
    id >> PAGE_SHIFT
}

/// The pages that a run of ids lies on.
pub(crate) fn pages_of(ids: &Range<u32>) -> Range<u32> {
    page_of(ids.start)..ids.end.div_ceil(PAGE_SIZE)
}

struct Page<T> {
    /// Its first item. There are `rest` items from there to the end of its run; none if it is free.
    items: *const T,
    rest: u32,
    first_page: u32,
}

impl<T> Page<T> {
    const FREE: Self = Self { items: std::ptr::dangling(), rest: 0, first_page: 0 };
}

impl<T> Clone for Page<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Page<T> {}

/// Every page that is not free points into a run that `runs` holds.
#[derive(Clone)]
pub(crate) struct Paged<T> {
    pages: Vec<Page<T>>,
    /// By first page.
    runs: Chunked<Option<Arc<[T]>>>,
    /// No page before this one is free.
    search_from: usize,
}

// SAFETY: the pointers only stand for the `Arc`s beside them, which are `Send` on these terms.
unsafe impl<T: Send + Sync> Send for Paged<T> {}
// SAFETY: likewise.
unsafe impl<T: Send + Sync> Sync for Paged<T> {}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), runs: Chunked::default(), search_from: 0 }
    }
}

impl<T> Paged<T> {
    /// The items from `id` to the end of its run; none if there is no such id.
    #[inline(always)]
    pub fn from(&self, id: u32) -> &[T] {
        let Some(page) = self.pages.get(page_of(id) as usize) else { return &[] };
        // SAFETY: the page's items are in a run that `self` keeps alive and unchanged while it is
        // borrowed. A free page has an aligned pointer and no items.
        let items = unsafe { std::slice::from_raw_parts(page.items, page.rest as usize) };
        items.get((id % PAGE_SIZE) as usize..).unwrap_or(&[])
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Option<&T> {
        let (page, place) = (self.pages.get(page_of(id) as usize)?, id % PAGE_SIZE);
        // SAFETY: as in `from`, and the place is among the page's items.
        (place < page.rest).then(|| unsafe { &*page.items.add(place as usize) })
    }

    /// Every id is below this.
    pub fn id_limit(&self) -> u32 {
        self.pages.len() as u32 * PAGE_SIZE
    }

    pub fn is_free(&self, ids: &Range<u32>) -> bool {
        pages_of(ids).all(|page| self.pages.get(page as usize).is_none_or(|page| page.rest == 0))
    }

    /// The lowest ids that a run of `count` items could have.
    pub fn free_ids(&mut self, count: usize) -> Range<u32> {
        let taken = self.pages[self.search_from..].iter().take_while(|page| page.rest > 0);
        self.search_from += taken.count();
        let mut ids = (self.search_from as u32..).map(|page| {
            let first = page * PAGE_SIZE;
            first..first + count as u32
        });
        ids.find(|ids| self.is_free(ids)).unwrap_or_default()
    }

    /// Removes the run with these ids, if there is one.
    pub fn remove(&mut self, ids: &Range<u32>) {
        let first = page_of(ids.start);
        if !ids.is_empty()
            && self.runs.find(first).is_some()
            && let Some(run) = self.runs.get_mut(first).take()
        {
            let count = run.len().div_ceil(PAGE_SIZE as usize);
            self.pages[first as usize..][..count].fill(Page::FREE);
            self.search_from = self.search_from.min(first as usize);
        }
    }

    /// Panics unless `first` starts a page and the ids are free.
    pub fn insert(&mut self, first: u32, run: Arc<[T]>) {
        let ids = first..first + run.len() as u32;
        assert!(first.is_multiple_of(PAGE_SIZE) && self.is_free(&ids), "runs must not overlap");
        if !run.is_empty() {
            let end = pages_of(&ids).end as usize;
            self.pages.resize(self.pages.len().max(end), Page::FREE);
            point_to(&mut self.pages, page_of(first), &run);
            *self.runs.get_mut(page_of(first)) = Some(run);
        }
    }
}

impl<T: Clone> Paged<T> {
    /// As [`Paged::from`], for an id that exists. It copies the run if that is shared.
    pub fn change_from(&mut self, id: u32) -> &mut [T] {
        let Page { first_page, rest, .. } = self.pages[page_of(id) as usize];
        let run = self.runs.get_mut(first_page).as_mut().filter(|_| rest > 0);
        let run = run.expect("only a run that exists is changed");
        if Arc::strong_count(run) > 1 {
            *run = Arc::from(&run[..]);
            point_to(&mut self.pages, first_page, run);
        }
        let items = Arc::get_mut(run).expect("nothing else holds the run");
        &mut items[(id - first_page * PAGE_SIZE) as usize..]
    }
}

fn point_to<T>(pages: &mut [Page<T>], first_page: u32, run: &Arc<[T]>) {
    let starts = (0..run.len()).step_by(PAGE_SIZE as usize);
    for (page, start) in pages[first_page as usize..].iter_mut().zip(starts) {
        let items = Arc::as_ptr(run).cast::<T>().wrapping_add(start);
        *page = Page { items, rest: (run.len() - start) as u32, first_page };
    }
}

impl<T> std::ops::Index<u32> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: u32) -> &T {
        self.get(id).expect("the id is of this version")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_its_items_and_freed_pages_are_used_again() {
        let mut paged = Paged::default();
        let [first, second, third] = [200, 1, 128].map(|count| {
            let ids = paged.free_ids(count);
            paged.insert(ids.start, ids.clone().collect());
            ids
        });
        assert_eq!([&first, &second, &third], [&(0..200), &(256..257), &(384..512)]);
        let copy = paged.clone();
        paged.change_from(130)[1] = 7;
        paged.remove(&second);
        assert_eq!((&paged.from(130)[..3], paged.from(130).len()), (&[130, 7, 132][..], 70));
        assert_eq!([199, 200, 256, 512].map(|id| paged.get(id)), [Some(&199), None, None, None]);
        assert_eq!([128, 129].map(|count| paged.free_ids(count).start), [256, 512]);
        drop(paged);
        assert_eq!((copy[131], copy[256]), (131, 256));
    }
}
