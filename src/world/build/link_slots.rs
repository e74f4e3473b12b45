//! Which link is in which slot of a pathfinder. A link keeps its slots while others come and go.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::error::{Result, refuse};
use crate::navmesh::Link;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::tile_map::TileMap;
use crate::path::MOST_LINKS;
use crate::shared_array::SharedArray;
use crate::stored::{require, stored};
use crate::world::LinkHandle;

/// Slots to fill or empty, for [`crate::path::Pathfinder::edited`].
pub(super) type SlotChanges = BTreeMap<u32, Option<Link>>;

/// For one agent type. Clones share all that neither has changed.
#[derive(Clone, Default)]
pub(in crate::world) struct LinkSlots {
    /// Whether a link is enabled is for the pathfinder to say, and may differ here.
    slots: SharedArray<(Option<LinkHandle>, Link)>,
    /// The slots of each link, by the slot of its handle.
    by_handle: SharedArray<Arc<[u32]>>,
    /// The slots of the generated links of each square.
    by_square: Arc<TileMap<Arc<[u32]>>>,
    /// The empty slots below `count`.
    free: SharedArray<()>,
    count: u32,
}

impl LinkSlots {
    pub fn handle_in(&self, slot: u32) -> Option<LinkHandle> {
        self.slots.get(slot)?.0
    }

    /// The slots of the link, if any, whose handle has this slot; each with that handle.
    pub fn slots_of(&self, handle_slot: u32) -> impl Iterator<Item = (u32, LinkHandle)> {
        let slots = self.by_handle.get(handle_slot).into_iter().flat_map(|slots| slots.iter());
        slots.filter_map(|&slot| Some((slot, self.handle_in(slot)?)))
    }

    /// The slots of the handles of its links.
    pub fn handle_slots(&self) -> impl Iterator<Item = u32> {
        self.by_handle.iter().map(|(handle_slot, _)| handle_slot)
    }

    pub fn generated(&self) -> impl Iterator<Item = &Link> {
        let slots = self.by_square.iter().flat_map(|(_, slots)| slots.iter());
        slots.filter_map(|&slot| Some(&self.slots.get(slot)?.1))
    }

    pub(super) fn squares(&self) -> Vec<TileCoordinate> {
        self.by_square.iter().map(|(square, _)| square).collect()
    }

    pub(super) fn count(&self) -> usize {
        self.count as usize
    }

    /// What a pathfinder with no links needs.
    pub(super) fn all(&self) -> Vec<(u32, Option<Link>)> {
        self.slots.iter().map(|(slot, &(_, link))| (slot, Some(link))).collect()
    }

    /// Gives these links to the handle in a slot, in place of what that slot had.
    pub(super) fn set_link(
        &mut self,
        handle_slot: u32,
        links: impl Iterator<Item = (LinkHandle, Link)>,
        changes: &mut SlotChanges,
    ) -> Result<()> {
        let old = self.by_handle.get(handle_slot).cloned();
        let new = self.replace(old, links.map(|(handle, link)| (Some(handle), link)), changes)?;
        self.by_handle.set(handle_slot, new);
        Ok(())
    }

    pub(super) fn set_generated(
        &mut self,
        square: TileCoordinate,
        links: impl Iterator<Item = Link>,
        changes: &mut SlotChanges,
    ) -> Result<()> {
        let old = self.by_square.get(square).cloned();
        match self.replace(old, links.map(|link| (None, link)), changes)? {
            Some(slots) => Arc::make_mut(&mut self.by_square).insert(square, slots),
            None => Arc::make_mut(&mut self.by_square).remove(square),
        };
        Ok(())
    }

    /// A link that is in one of the `old` slots stays there, and the others take the rest first.
    fn replace(
        &mut self,
        old: Option<Arc<[u32]>>,
        links: impl Iterator<Item = (Option<LinkHandle>, Link)>,
        changes: &mut SlotChanges,
    ) -> Result<Option<Arc<[u32]>>> {
        let mut spare = old.map_or(Vec::new(), |old| old.to_vec());
        let known_slot = |(handle, link): (Option<LinkHandle>, Link)| {
            let is_same = |own: &(_, Link)| {
                (own.0, Link { enabled: link.enabled, ..own.1 }) == (handle, link)
            };
            let place = spare.iter().position(|&slot| self.slots.get(slot).is_some_and(is_same));
            (place.map(|place| spare.remove(place)), (handle, link))
        };
        let links: Vec<_> = links.map(known_slot).collect();
        let (mut spare, mut slots) = (spare.into_iter(), Vec::new());
        for (known, entry) in links {
            let slot = known.or_else(|| spare.next()).map_or_else(|| self.take_free(), Ok)?;
            if known.is_none() {
                self.slots.set(slot, Some(entry));
                changes.insert(slot, Some(entry.1));
            }
            slots.push(slot);
        }
        for slot in spare {
            self.slots.set(slot, None);
            self.free.set(slot, Some(()));
            changes.insert(slot, None);
        }
        Ok((!slots.is_empty()).then(|| slots.into()))
    }

    fn take_free(&mut self) -> Result<u32> {
        let lowest = self.free.iter().next().map(|(slot, ())| slot);
        if let Some(slot) = lowest {
            self.free.set(slot, None);
            return Ok(slot);
        }
        if self.count() >= MOST_LINKS {
            refuse!(
                LimitExceeded,
                "a navmesh may have {MOST_LINKS} links, generated ones included"
            );
        }
        self.count += 1;
        Ok(self.count - 1)
    }

    fn from_stored(
        slots: SharedArray<(Option<LinkHandle>, Link)>,
        by_handle: SharedArray<Arc<[u32]>>,
        by_square: Arc<TileMap<Arc<[u32]>>>,
        count: u32,
    ) -> Result<Self> {
        let owned = by_handle.iter().map(|own| own.1).chain(by_square.iter().map(|own| own.1));
        let mut owned: Vec<u32> =
            owned.flat_map(|own| own.iter().copied()).take(MOST_LINKS + 1).collect();
        owned.sort_unstable();
        let is_sound = count as usize <= MOST_LINKS
            && owned.last().is_none_or(|&last| last < count)
            && slots.iter().map(|(slot, _)| slot).eq(owned);
        require(is_sound, "links do not match their slots")?;
        let free =
            (0..count).filter(|&slot| slots.get(slot).is_none()).map(|slot| (slot, ())).collect();
        Ok(Self { slots, by_handle, by_square, free, count })
    }
}

stored! {
    struct LinkSlots { 1 slots, 2 by_handle, 3 by_square, 4 count }
    derived { free }
    built by Self::from_stored
}
