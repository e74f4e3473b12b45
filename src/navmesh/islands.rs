//! Ground that hangs together on foot, found on the small graph of the tiles' regions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::mesh_tile::Region;
use super::tile::TileCoordinate;
use super::{NONE, NavMesh};

/// By region, a number that exactly the regions of its island have. They count from zero.
pub(super) type IslandNumbers = Arc<[u32]>;

impl NavMesh {
    /// A region, and the regions that it leads to; some of them more than once.
    #[inline]
    pub(crate) fn region(&self, id: u32) -> (&Region, impl Iterator<Item = u32>) {
        let tile = self.tile_with(id);
        let index = id - tile.polygons.start;
        let exits = tile.exits.get(index).iter();
        (
            &tile.regions[index as usize],
            exits.map(|&exit| self.polygon(self.edge(exit).across).region),
        )
    }

    /// The island of a polygon, with every area open. The first call goes over the whole mesh.
    pub(crate) fn island(&self, polygon: u32) -> u32 {
        let numbers = self.island_numbers.get_or_init(|| self.number_islands(u32::MAX));
        numbers[self.polygon(polygon).region as usize]
    }

    pub(super) fn number_islands(&self, mask: u32) -> IslandNumbers {
        let mut labels = vec![NONE; self.polygon_id_limit() as usize];
        let (mut count, mut pending) = (0, Vec::new());
        for (_, tile) in self.tiles.iter() {
            for (first, region) in (tile.polygons.start..).zip(&tile.regions) {
                if labels[first as usize] != NONE || region.is_dropped {
                    continue;
                }
                labels[first as usize] = count;
                pending.extend((mask >> region.area & 1 != 0).then_some(first));
                while let Some(id) = pending.pop() {
                    for next in self.region(id).1 {
                        if labels[next as usize] == NONE
                            && mask >> self.region(next).0.area & 1 != 0
                        {
                            labels[next as usize] = count;
                            pending.push(next);
                        }
                    }
                }
                count += 1;
            }
        }
        labels.into()
    }

    /// Judges anew the islands that touch these tiles. One that may go on in an absent tile stays.
    pub(super) fn drop_small_islands(&mut self, tiles: &BTreeSet<TileCoordinate>) {
        let step = self.layout.lattice.step;
        let least = 2.0 * f64::from(self.layout.minimum_island_area) / (step * step);
        if least <= 0.0 {
            return;
        }
        // For each region that has been met, the first of the flood that met it.
        let mut floods: BTreeMap<u32, u32> = BTreeMap::new();
        let (mut members, mut changes) = (Vec::new(), Vec::new());
        for tile in tiles.iter().filter_map(|&coordinate| self.tiles.get(coordinate)) {
            for first in (tile.polygons.start..).take(tile.regions.len()) {
                if *floods.entry(first).or_insert(first) != first {
                    continue;
                }
                members.clear();
                members.push(first);
                let (mut size, mut next) = (0_i64, 0);
                while let Some(&id) = members.get(next) {
                    next += 1;
                    let (region, neighbours) = self.region(id);
                    size = size.saturating_add(region.doubled_size);
                    size = if region.is_unfinished { i64::MAX } else { size };
                    // Once it is large enough, it only has to bring back what had been dropped.
                    for other in neighbours {
                        if (size as f64) < least || self.region(other).0.is_dropped {
                            match floods.insert(other, first) {
                                None => members.push(other),
                                // A flood that is too small leaves no neighbour unmet.
                                Some(earlier) if earlier != first => size = i64::MAX,
                                Some(_) => {}
                            }
                        }
                    }
                }
                let is_dropped = (size as f64) < least;
                let changed =
                    members.iter().filter(|&&id| self.region(id).0.is_dropped != is_dropped);
                changes.extend(changed.map(|&id| (id, is_dropped)));
            }
        }
        for (id, is_dropped) in changes {
            if let Some(tile) = self.tiles.get_mut(self.tile_of(id).coordinate).map(Arc::make_mut) {
                tile.regions[(id - tile.polygons.start) as usize].is_dropped = is_dropped;
                tile.by_area.take();
            }
        }
    }
}
