//! The link ends that an edit of a tile could attach, move or loosen.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::tile_map::TileMap;
use crate::navmesh::{Link, NavMesh};

/// Tiles that an end's snap distance may cover before it counts as near to all.
const MAX_TILES: u64 = 16;

/// Each list is in order.
#[derive(Clone, Default)]
pub(super) struct Nearby {
    by_tile: TileMap<Arc<[u32]>>,
    everywhere: Arc<[u32]>,
}

impl Nearby {
    pub fn ends_near(&self, tile: TileCoordinate) -> impl Iterator<Item = u32> {
        let own = self.by_tile.get(tile).map_or(&[][..], |ends| ends);
        own.iter().chain(&*self.everywhere).copied()
    }

    /// Each change is a slot with its old link and its new one, in order of slot.
    pub fn update(&mut self, mesh: &NavMesh, changes: &[(u32, [Option<Link>; 2])]) {
        // The ends that leave each list, and those that join it.
        let mut lists: BTreeMap<Option<TileCoordinate>, [Vec<u32>; 2]> = BTreeMap::new();
        for (slot, links) in changes {
            for (age, link) in
                links.iter().enumerate().filter_map(|(age, link)| Some((age, (*link)?)))
            {
                for (end, position) in (2 * slot..).zip([link.start, link.end]) {
                    // The slack is what snapping allows for rounding, and more.
                    let metres = link.snap_distance + position.abs().max_element() * f32::EPSILON;
                    let reach = f64::from(metres) / mesh.layout.lattice.step + 8.0;
                    let range = mesh
                        .tiles_touching(PlanBox::near(mesh.layout.lattice.snap(position), reach));
                    let mut note = |list| lists.entry(list).or_default()[age].push(end);
                    match range.tile_count() > MAX_TILES {
                        true => note(None),
                        false => range.coordinates().map(Some).for_each(note),
                    }
                }
            }
        }
        for (tile, [gone, mut ends]) in lists {
            let known = tile.map_or(Some(&self.everywhere), |tile| self.by_tile.get(tile));
            let known = known.into_iter().flat_map(|ends| ends.iter());
            ends.extend(known.filter(|end| gone.binary_search(end).is_err()));
            ends.sort();
            match tile {
                None => self.everywhere = ends.into(),
                Some(tile) if ends.is_empty() => drop(self.by_tile.remove(tile)),
                Some(tile) => drop(self.by_tile.insert(tile, ends.into())),
            }
        }
    }
}
