//! Arrays by id that versions of a navmesh share, tile by tile.
//!
//! Each tile has a run of items with consecutive ids, which starts on a page. A look-up reads the
//! page and then the item. Pages hold plain pointers, so a copy of them counts no references: that
//! keeps an edit as cheap on a large surface as on a small one, and is the reason for `unsafe`.

#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::shared_array::SharedArray;

const PAGE_SHIFT: u32 = 7;
pub(crate) const PAGE_SIZE: u32 = 1 << PAGE_SHIFT;

/// Pages below which a copy of them is too quick to be worth avoiding.
const FEW_PAGES: usize = 256;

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

/// The pages of the version before. Once that is gone, the next version brings them up to date in
/// place of a copy. Until then none of their pointers is followed.
struct Spare<T> {
    pages: Arc<[Page<T>]>,
    /// All that have been changed since.
    outdated: Vec<Range<usize>>,
}

#[derive(Clone)]
struct PageTable<T> {
    pages: Arc<[Page<T>]>,
    /// Those who share this also share `pages`.
    spare: Option<Arc<Mutex<Option<Spare<T>>>>>,
}

impl<T> PageTable<T> {
    fn point_to(&mut self, first_page: u32, run: &Arc<[T]>, size: u32) {
        let (first, size) = (first_page as usize, size as usize);
        let pages = self.change(first..first + run.len().div_ceil(size));
        for (page, start) in pages.iter_mut().zip((0..).step_by(size)) {
            let items = Arc::as_ptr(run).cast::<T>().wrapping_add(start);
            *page = Page { items, rest: (run.len() - start) as u32, first_page };
        }
    }

    /// Every change of a page goes through here, so that the spare knows of it.
    fn change(&mut self, changed: Range<usize>) -> &mut [Page<T>] {
        if self.pages.len() >= FEW_PAGES && Arc::get_mut(&mut self.pages).is_none() {
            let own = self.renew_spare().unwrap_or_else(|| Arc::from(&self.pages[..]));
            let spare =
                Spare { pages: std::mem::replace(&mut self.pages, own), outdated: Vec::new() };
            self.spare = Some(Arc::new(Mutex::new(Some(spare))));
        }
        if let Some(spare) = &self.spare {
            spare.lock().take_if(|spare| {
                spare.outdated.push(changed.clone());
                spare.outdated.len() > spare.pages.len() / 4
            });
        }
        &mut Arc::make_mut(&mut self.pages)[changed]
    }

    /// The spare pages, made equal to its own. `None` if another version still has them.
    fn renew_spare(&self) -> Option<Arc<[Page<T>]>> {
        let Spare { mut pages, outdated } = self.spare.as_ref()?.lock().take()?;
        let own = Arc::get_mut(&mut pages)?;
        outdated
            .into_iter()
            .for_each(|range| own[range.clone()].copy_from_slice(&self.pages[range]));
        Some(pages)
    }
}

/// A page has `1 << SHIFT` items. A clone costs a few counts.
#[derive(Clone)]
pub(crate) struct Paged<T, const SHIFT: u32 = PAGE_SHIFT> {
    /// Every page that is not free points into a run that `runs` holds.
    table: PageTable<T>,
    /// By first page.
    runs: SharedArray<Arc<[T]>>,
    /// No page before the first of these is free, and none from the second on has been used.
    search_from: u32,
    page_limit: u32,
}

// SAFETY: the pointers only stand for the `Arc`s beside them, which are `Send` on these terms.
unsafe impl<T: Send + Sync, const SHIFT: u32> Send for Paged<T, SHIFT> {}
// SAFETY: likewise.
unsafe impl<T: Send + Sync, const SHIFT: u32> Sync for Paged<T, SHIFT> {}

impl<T, const SHIFT: u32> Default for Paged<T, SHIFT> {
    fn default() -> Self {
        let (pages, runs) = Default::default();
        Self { table: PageTable { pages, spare: None }, runs, search_from: 0, page_limit: 0 }
    }
}

impl<T, const SHIFT: u32> Paged<T, SHIFT> {
    const SIZE: u32 = 1 << SHIFT;

    /// The items from `id` to the end of its run; none if there is no such id.
    #[inline(always)]
    pub fn from(&self, id: u32) -> &[T] {
        let Some(page) = self.table.pages.get((id >> SHIFT) as usize) else { return &[] };
        // SAFETY: the page's items are in a run that `self` keeps alive and unchanged while it is
        // borrowed. A free page has an aligned pointer and no items.
        let items = unsafe { std::slice::from_raw_parts(page.items, page.rest as usize) };
        items.get((id % Self::SIZE) as usize..).unwrap_or(&[])
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Option<&T> {
        let (page, place) = (self.table.pages.get((id >> SHIFT) as usize)?, id % Self::SIZE);
        // SAFETY: as in `from`, and the place is among the page's items.
        (place < page.rest).then(|| unsafe { &*page.items.add(place as usize) })
    }

    /// Every id is below this.
    pub fn id_limit(&self) -> u32 {
        self.page_limit << SHIFT
    }

    pub fn is_free(&self, ids: &Range<u32>) -> bool {
        let mut pages = ids.start >> SHIFT..ids.end.div_ceil(Self::SIZE);
        pages.all(|page| self.table.pages.get(page as usize).is_none_or(|page| page.rest == 0))
    }

    /// The lowest ids that a run of `count` items could have.
    pub fn free_ids(&mut self, count: usize) -> Range<u32> {
        let taken =
            self.table.pages[self.search_from as usize..].iter().take_while(|page| page.rest > 0);
        self.search_from += taken.count() as u32;
        let mut ids =
            (self.search_from..).map(|page| page << SHIFT..(page << SHIFT) + count as u32);
        ids.find(|ids| self.is_free(ids)).unwrap_or_default()
    }

    /// Removes the run with these ids, if there is one.
    pub fn remove(&mut self, ids: &Range<u32>) {
        let first = ids.start >> SHIFT;
        if !ids.is_empty()
            && let Some(run) = self.runs.set(first, None)
        {
            let count = run.len().div_ceil(Self::SIZE as usize);
            self.table.change(first as usize..first as usize + count).fill(Page::FREE);
            self.search_from = self.search_from.min(first);
        }
    }

    /// Panics unless `first` starts a page and the ids are free.
    pub fn insert(&mut self, first: u32, run: Arc<[T]>) {
        let ids = first..first + run.len() as u32;
        assert!(first.is_multiple_of(Self::SIZE) && self.is_free(&ids), "runs must not overlap");
        if run.is_empty() {
            return;
        }
        self.page_limit = self.page_limit.max(ids.end.div_ceil(Self::SIZE));
        if self.page_limit as usize > self.table.pages.len() {
            // With room to spare, so that growing takes linear time.
            let room = 0..self.page_limit as usize + self.table.pages.len() / 8;
            self.table.pages =
                room.map(|page| *self.table.pages.get(page).unwrap_or(&Page::FREE)).collect();
            self.table.spare = None;
        }
        self.table.point_to(first >> SHIFT, &run, Self::SIZE);
        self.runs.set(first >> SHIFT, Some(run));
    }
}

impl<T: Clone, const SHIFT: u32> Paged<T, SHIFT> {
    /// As [`Paged::from`], for an id that exists. It copies the run if that is shared.
    #[inline]
    pub fn change_from(&mut self, id: u32) -> &mut [T] {
        let Page { first_page, rest, .. } = self.table.pages[(id >> SHIFT) as usize];
        let run = self.runs.get_mut(first_page).filter(|_| rest > 0);
        let run = run.expect("only a run that exists is changed");
        if Arc::strong_count(run) > 1 {
            *run = Arc::from(&run[..]);
            self.table.point_to(first_page, run, Self::SIZE);
        }
        let items = Arc::get_mut(run).expect("nothing else holds the run");
        &mut items[(id - (first_page << SHIFT)) as usize..]
    }
}

impl<T, const SHIFT: u32> std::ops::Index<u32> for Paged<T, SHIFT> {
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
        let mut paged = Paged::<u32>::default();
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

    #[test]
    fn versions_that_use_each_others_pages_keep_their_own_items() {
        let random = &mut crate::Random::new(1);
        let mut below = |count: usize| (random.next_fraction() * count as f64) as usize;
        let mut first = (Paged::<usize, 1>::default(), vec![None; 2 * FEW_PAGES]);
        first.0.insert(4 * FEW_PAGES as u32, [0].into());
        let mut versions = vec![first];
        for round in 0..600 {
            // Mostly the newest goes on, and the others are gone.
            let parent = if below(4) == 0 { below(versions.len()) } else { versions.len() - 1 };
            let (mut paged, mut oracle) = versions[parent].clone();
            for _ in 0..[1, 3, 200][below(21) / 10] {
                let page = below(oracle.len());
                let id = 2 * page as u32;
                match (oracle[page], below(2)) {
                    (None, _) => paged.insert(id, [round].into()),
                    (Some(_), 0) => paged.change_from(id)[0] = round,
                    (Some(_), _) => paged.remove(&(id..id + 1)),
                }
                oracle[page] = paged.get(id).map(|_| round);
            }
            versions.retain(|_| below(5) == 0);
            versions.push((paged, oracle));
            for (paged, oracle) in &versions {
                let items = (0..oracle.len() as u32).map(|page| paged.get(2 * page).copied());
                assert!(items.eq(oracle.iter().copied()), "round {round}");
            }
        }
    }
}
