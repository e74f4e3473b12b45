//! The footprints of a surface's obstacles, found by tile.

use std::cmp::Ordering;
use std::sync::Arc;

use super::footprint::Footprint;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::tile_map::TileMap;
use crate::navmesh::{Layout, TileRange};

/// A footprint over more tiles than this is not listed in each, so that memory stays bounded.
const MAX_LISTED_TILES: u64 = 256;

/// In order, so that the order in which they came makes no difference. Equal ones are all kept.
type List = Arc<Vec<Arc<Footprint>>>;

#[derive(Clone, Default)]
pub(super) struct Stamps {
    /// Also for tiles that have no ground, which may be loaded later.
    by_tile: TileMap<List>,
    wide: List,
}

fn order(first: &Footprint, second: &Footprint) -> Ordering {
    first.partial_cmp(second).unwrap_or(Ordering::Equal)
}

fn insert(list: &mut List, footprint: &Arc<Footprint>) {
    let place = list.partition_point(|other| order(other, footprint).is_lt());
    Arc::make_mut(list).insert(place, footprint.clone());
}

fn remove(list: &mut List, footprint: &Footprint) {
    if let Ok(place) = list.binary_search_by(|other| order(other, footprint)) {
        Arc::make_mut(list).remove(place);
    }
}

/// The tiles of a footprint, unless it is wide.
pub(super) fn listed_tiles(range: TileRange) -> Option<impl Iterator<Item = TileCoordinate>> {
    (range.tile_count() <= MAX_LISTED_TILES).then(|| range.coordinates())
}

impl Stamps {
    pub fn insert(&mut self, footprint: Arc<Footprint>, layout: &Layout) {
        let Some(tiles) = listed_tiles(layout.tiles_under(footprint.plan_box())) else {
            return insert(&mut self.wide, &footprint);
        };
        for tile in tiles {
            match self.by_tile.get_mut(tile) {
                Some(list) => insert(list, &footprint),
                None => drop(self.by_tile.insert(tile, Arc::new(vec![footprint.clone()]))),
            }
        }
    }

    pub fn remove(&mut self, footprint: &Footprint, layout: &Layout) {
        let Some(tiles) = listed_tiles(layout.tiles_under(footprint.plan_box())) else {
            return remove(&mut self.wide, footprint);
        };
        for tile in tiles {
            let Some(list) = self.by_tile.get_mut(tile) else { continue };
            remove(list, footprint);
            if list.is_empty() {
                self.by_tile.remove(tile);
            }
        }
    }

    /// The distinct footprints whose boxes overlap a tile, in order.
    pub fn over(&self, tile: TileCoordinate, layout: &Layout) -> Vec<&Footprint> {
        let is_over = |plan_box: PlanBox| tile.is_in(&[layout.tiles_under(plan_box)]);
        let wide = self.wide.iter().filter(|footprint| is_over(footprint.plan_box()));
        let listed = self.by_tile.get(tile).into_iter().flat_map(|list| list.iter());
        let mut footprints: Vec<&Footprint> = wide.chain(listed).map(Arc::as_ref).collect();
        footprints.dedup();
        footprints
    }

    /// Each as often as it was inserted.
    pub fn all(&self, layout: &Layout) -> Vec<Arc<Footprint>> {
        let listed = self.by_tile.iter().flat_map(|(tile, list)| {
            list.iter()
                .filter(move |own| layout.tiles_under(own.plan_box()).min() == [tile.x, tile.z])
        });
        self.wide.iter().chain(listed).cloned().collect()
    }
}
