//! Links as the searches see them: each end is a node that can be passed in any direction.

mod nearby;
mod placement;

use std::collections::{BTreeMap, BTreeSet};

use nearby::Nearby;
pub(super) use placement::{Change, Placement};

use crate::chunked::Chunked;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{AREA_COUNT, Filter, Link, Location, NavMesh};

const CHUNK_SHIFT: u32 = 8;

/// The link in slot `n` has ends `2n` and `2n + 1`. Copies share most of their storage.
#[derive(Clone, Default)]
pub(super) struct Links {
    slots: Chunked<Option<Link>, CHUNK_SHIFT>,
    pub slot_count: u32,
    /// Slots that hold a link.
    count: u32,
    nearby: Nearby,
    pub on_mesh: Placement,
    /// The same places on the mesh without its obstacles, where landmarks are measured.
    pub on_base: Placement,
    /// For each area, the links without a cost of their own; and one bit for each that has any.
    priced_counts: [u32; AREA_COUNT],
    priced_by_area: u32,
    /// The least cost per metre in XZ among links with a cost of their own: by chunk, and of all.
    chunk_rates: Vec<f32>,
    cheapest_rate: Option<f32>,
}

impl Links {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn get(&self, slot: u32) -> Option<&Link> {
        self.slots.find(slot)
    }

    /// Follows a change of the mesh and of its base, and sets or empties slots. Returns the ends
    /// that have come, gone or moved, and the tiles of the mesh where they did.
    pub fn update(
        &mut self,
        [mesh, base]: [Change; 2],
        changes: &[(u32, Option<Link>)],
    ) -> (Vec<u32>, BTreeSet<TileCoordinate>) {
        if self.is_empty() && changes.is_empty() {
            return Default::default();
        }
        let latest: BTreeMap<u32, Option<Link>> = changes.iter().copied().collect();
        let changes: Vec<_> =
            latest.into_iter().map(|(slot, link)| (slot, [self.set(slot, link), link])).collect();
        self.nearby.update(mesh.new, &changes);

        let tiles = mesh.tiles.iter().chain(base.tiles);
        let mut ends: Vec<u32> = tiles.flat_map(|&tile| self.nearby.ends_near(tile)).collect();
        ends.extend(changes.iter().flat_map(|&(slot, _)| [2 * slot, 2 * slot + 1]));
        ends.sort_unstable();
        ends.dedup();
        let is_new = |end: u32| changes.binary_search_by_key(&(end / 2), |change| change.0).is_ok();
        let locate = |end: u32| {
            let link = self.slots.find(end / 2)?;
            mesh.new.locate([link.start, link.end][end as usize % 2], link.snap_distance, u32::MAX)
        };
        let places = ends.iter().map(|&end| (end, locate(end), is_new(end)));
        let (mut moved, stirred) = self.on_mesh.update(mesh, places, &self.nearby);
        let beneath = |at: Location| {
            let nearest = || base.new.locate(mesh.new.position(at), f32::INFINITY, u32::MAX);
            base.new.same_place(mesh.new, at, u32::MAX).or_else(nearest)
        };
        let places =
            ends.iter().map(|&end| (end, self.on_mesh.end(end).and_then(beneath), is_new(end)));
        moved.extend(self.on_base.update(base, places, &self.nearby).0);
        self.measure_rates(mesh.new, &ends);
        (moved, stirred)
    }

    /// Returns the link that was there.
    fn set(&mut self, slot: u32, link: Option<Link>) -> Option<Link> {
        self.slot_count = self.slot_count.max(slot + 1);
        let old = std::mem::replace(self.slots.get_mut(slot), link);
        for (link, change) in old.map(|old| (old, -1)).into_iter().chain(link.map(|new| (new, 1))) {
            self.count = self.count.wrapping_add_signed(change);
            if link.cost.is_none() {
                let count = &mut self.priced_counts[link.area as usize];
                *count = count.wrapping_add_signed(change);
                self.priced_by_area &= !(1 << link.area);
                self.priced_by_area |= u32::from(*count > 0) << link.area;
            }
        }
        old
    }

    /// `ends` are in order.
    fn measure_rates(&mut self, mesh: &NavMesh, ends: &[u32]) {
        let mut chunks: Vec<u32> = ends.iter().map(|end| (end / 2) >> CHUNK_SHIFT).collect();
        chunks.dedup();
        self.chunk_rates.resize((self.slot_count as usize >> CHUNK_SHIFT) + 1, f32::INFINITY);
        for chunk in chunks {
            let rate = |slot: u32| {
                let (cost, (from, to)) = (self.get(slot)?.cost?, self.crossing(2 * slot)?);
                Some(cost / (from.point.distance(to.point).max(1.0) * mesh.step()))
            };
            let rates = (chunk << CHUNK_SHIFT..(chunk + 1) << CHUNK_SHIFT).filter_map(rate);
            self.chunk_rates[chunk as usize] = rates.fold(f32::INFINITY, f32::min);
        }
        let least = self.chunk_rates.iter().copied().fold(f32::INFINITY, f32::min);
        self.cheapest_rate = Some(least).filter(|least| least.is_finite());
    }

    /// The ends that may lie in a tile.
    pub fn ends_near(&self, tile: TileCoordinate) -> impl Iterator<Item = u32> {
        self.nearby.ends_near(tile)
    }

    /// An end of each link that is another, or lies elsewhere on the mesh, in `other`.
    pub fn changed_ends(&self, other: &Self) -> Vec<u32> {
        let replaced = self.slots.differences(&other.slots).map(|slot| 2 * slot);
        replaced.chain(self.on_mesh.differences(&other.on_mesh)).collect()
    }

    /// This end and the other one, if both are on the mesh.
    #[inline]
    pub fn crossing(&self, end: u32) -> Option<(Location, Location)> {
        self.on_mesh.end(end).zip(self.on_mesh.end(end ^ 1))
    }

    /// Whether the link's direction lets it be entered at `end`.
    #[inline]
    pub fn is_entrance(&self, end: u32) -> bool {
        self.get(end / 2).is_some_and(|link| link.two_way || end.is_multiple_of(2))
    }

    /// Whether the link's direction and area let it be entered at `end`.
    pub fn allows(&self, mesh: &NavMesh, end: u32, mask: u32) -> bool {
        let on_open_ground = self.crossing(end).is_some_and(|(from, to)| {
            mesh.is_open(from.polygon, mask) && mesh.is_open(to.polygon, mask)
        });
        let is_open = self.get(end / 2).is_some_and(|link| mask >> link.area & 1 != 0);
        self.is_entrance(end) && is_open && on_open_ground
    }

    /// The cost of crossing from `end`, in the filter's units; infinite if an end is loose.
    pub fn cost(&self, mesh: &NavMesh, end: u32, filter: &Filter) -> f32 {
        let Some((link, (from, to))) = self.get(end / 2).zip(self.crossing(end)) else {
            return f32::INFINITY;
        };
        link.cost.unwrap_or_else(|| {
            mesh.position(from).distance(mesh.position(to)) * filter.cost(link.area as u8)
        })
    }

    /// What a metre can cost at the least, with ground at `ground_cost` or more: as the crow
    /// flies, and as a share of a distance measured with the default filter.
    pub fn cheapest_rates(&self, filter: &Filter, ground_cost: f32) -> (f32, f32) {
        let open_areas = (0..AREA_COUNT as u8)
            .filter(|area| (self.priced_by_area & filter.mask()) >> area & 1 != 0);
        let by_area = if self.priced_by_area == 0 {
            ground_cost
        } else {
            open_areas.fold(ground_cost, |least, area| least.min(filter.cost(area)))
        };
        self.cheapest_rate.map_or((by_area, by_area), |rate| (by_area.min(rate), by_area.min(1.0)))
    }
}
