//! The tables of the tiles, each made when a search first needs it. A table follows from its tile
//! and its costs alone, so it makes no difference to a result whether it was there.

use std::sync::Arc;

use parking_lot::Mutex;

use super::sites::Rates;
use super::table::Table;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::tile_map::TileMap;
use crate::navmesh::{AREA_COUNT, Filter, MeshTile, NavMesh};
use crate::path::links::Links;

/// Sets of costs for which one tile keeps a table.
const MAX_TABLES: usize = 6;

pub(super) struct Priced {
    pub rates: Rates,
    /// `None` if the tile is too intricate.
    pub table: Option<Table>,
}

/// Versions of a mesh share the tables of the tiles that they share.
#[derive(Clone, Default)]
pub(in crate::path) struct CostTables {
    /// The one last used comes first.
    tiles: TileMap<Arc<Mutex<Vec<Arc<Priced>>>>>,
}

impl CostTables {
    /// For tiles that have changed, or whose link ends have.
    pub fn forget(&mut self, mesh: &NavMesh, tiles: impl Iterator<Item = TileCoordinate>) {
        for coordinate in tiles {
            match mesh.tile(coordinate) {
                Some(_) => self.tiles.insert(coordinate, Arc::default()),
                None => self.tiles.remove(coordinate),
            };
        }
    }

    /// Also returns the cost that its rates are multiples of.
    pub(super) fn get(
        &self,
        mesh: &NavMesh,
        links: &Links,
        tile: &MeshTile,
        filter: &Filter,
    ) -> Option<(Arc<Priced>, f32)> {
        let open = || {
            tile.regions
                .iter()
                .map(|region| region.area)
                .filter(|area| filter.mask() >> area & 1 != 0)
        };
        let least = open().map(|area| filter.cost(area)).reduce(f32::min).unwrap_or(1.0);
        let mut rates = [f32::INFINITY; AREA_COUNT];
        open().for_each(|area| rates[usize::from(area)] = filter.cost(area) / least);

        let shared = self.tiles.get(tile.stored.coordinate)?;
        let find = |known: &mut Vec<Arc<Priced>>| {
            let place = known.iter().position(|priced| priced.rates == rates)?;
            known[..=place].rotate_right(1);
            Some(known[0].clone())
        };
        if let Some(known) = find(&mut shared.lock()) {
            return Some((known, least));
        }
        // The lock is not held meanwhile, so that no thread waits for another.
        let priced = Arc::new(Priced { rates, table: Table::new(mesh, links, tile, &rates) });
        let mut known = shared.lock();
        if find(&mut known).is_none() {
            known.truncate(MAX_TABLES - 1);
            known.insert(0, priced.clone());
        }
        Some((priced, least))
    }
}
