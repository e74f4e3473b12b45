//! Navmeshes whose ids rise in order of tile, whatever edits they have had.
//!
//! Searches break ties by id. So such a mesh gives the very paths that a fresh one would, and may
//! be kept in a cache.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::assemble::{FirstPages, Numbering};
use super::tile::{Tile, TileCoordinate};
use super::{Layout, NavMesh, TileRange};
use crate::paged::PAGE_SIZE;

/// A tile may grow to this many times its size before all ids are dealt out again.
const GROWTH: usize = 2;

/// Where the ids of each tile begin.
#[derive(Default)]
pub(crate) struct IdPlan(BTreeMap<TileCoordinate, FirstPages>);

impl IdPlan {
    /// A mesh of these tiles, with room for those that `model` has or may soon have.
    pub fn assemble(&mut self, layout: Layout, tiles: Vec<Arc<Tile>>, model: &NavMesh) -> NavMesh {
        let mut sizes: BTreeMap<TileCoordinate, [usize; 2]> = BTreeMap::new();
        for tile in model.tiles().chain(&tiles) {
            let [polygons, edges] = sizes.entry(tile.coordinate).or_default();
            (*polygons, *edges) =
                (tile.polygons.len().max(*polygons), tile.edges.len().max(*edges));
        }
        leave_room_to_stream(&mut sizes, model);
        let mut next: FirstPages = [0; 3];
        self.0.clear();
        for (coordinate, [polygons, edges]) in sizes {
            self.0.insert(coordinate, next);
            // About two edges start at each vertex.
            for (first, count) in next.iter_mut().zip([polygons, edges, edges / 2]) {
                *first += (GROWTH * count) as u32 / PAGE_SIZE + 1;
            }
        }
        let planned = NavMesh::empty(layout).edited_with(tiles.clone(), Numbering::Given(&self.0));
        planned.unwrap_or_else(|| {
            self.0.clear();
            NavMesh::assemble(layout, tiles)
        })
    }

    /// As [`NavMesh::edited`], for the mesh that it has assembled. `None` if there is no room.
    pub fn edited(&self, mesh: &NavMesh, tiles: &[Arc<Tile>]) -> Option<NavMesh> {
        mesh.edited_with(tiles.iter().cloned(), Numbering::Given(&self.0))
    }
}

/// Adds tiles of the mean size among and round those of a mesh that is not mostly gaps. A window of
/// loaded tiles can then move by a quarter of its side.
fn leave_room_to_stream(sizes: &mut BTreeMap<TileCoordinate, [usize; 2]>, model: &NavMesh) {
    let Some(range) = model.tile_range() else { return };
    let margin = (sizes.len().isqrt() / 4).max(1) as i32;
    let range = TileRange::between(
        range.min().map(|own| own.saturating_sub(margin)),
        range.max().map(|own| own.saturating_add(margin)),
    );
    if range.tile_count() <= 4 * sizes.len() as u64 + 8 {
        let mean =
            [0, 1].map(|kind| sizes.values().map(|own| own[kind]).sum::<usize>() / sizes.len());
        range.coordinates().for_each(|coordinate| _ = sizes.entry(coordinate).or_insert(mean));
    }
}
