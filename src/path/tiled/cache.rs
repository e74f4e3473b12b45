//! The tables of the tiles, each made when a search first needs it. A table follows from its tile
//! and its costs alone, so it makes no difference to a result whether it was there.

use std::sync::Arc;

use parking_lot::Mutex;

use super::sites::Rates;
use super::table::Table;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::tile_map::TileMap;
use crate::navmesh::{AREA_COUNT, Filter, NavMesh};
use crate::paged::page_of;
use crate::path::Pathfinder;

/// Sets of costs for which one tile keeps a table.
const MAX_TABLES: usize = 6;

pub(super) struct Priced {
    pub rates: Rates,
    /// The highest of them that is open.
    pub dearest: f32,
    /// `None` if the tile is too intricate.
    pub table: Option<Table>,
}

pub(super) struct TileTables {
    /// The first page of the tile's polygons.
    pub page: u32,
    /// A bit for each area that it has.
    areas: u32,
    /// The one last used comes first.
    known: Mutex<[Option<Arc<Priced>>; MAX_TABLES]>,
}

/// Versions of a mesh share the tables of the tiles that they share.
#[derive(Clone, Default)]
pub(in crate::path) struct CostTables {
    tiles: TileMap<Arc<TileTables>>,
}

impl CostTables {
    /// For tiles that have changed, or whose link ends have.
    pub fn forget(&mut self, mesh: &NavMesh, tiles: impl Iterator<Item = TileCoordinate>) {
        for coordinate in tiles {
            let Some(tile) = mesh.mesh_tile(coordinate) else {
                self.tiles.remove(coordinate);
                continue;
            };
            let tables = TileTables {
                page: page_of(tile.polygons.start),
                areas: tile.regions.iter().fold(0, |areas, region| areas | 1 << region.area),
                known: Mutex::default(),
            };
            self.tiles.insert(coordinate, Arc::new(tables));
        }
    }

    pub(super) fn of_tile(&self, coordinate: TileCoordinate) -> Option<&TileTables> {
        self.tiles.get(coordinate).map(|tables| &**tables)
    }
}

impl TileTables {
    /// Also returns the cost that its rates are multiples of.
    pub fn get(
        &self,
        pathfinder: &Pathfinder,
        coordinate: TileCoordinate,
        filter: &Filter,
    ) -> Option<(Arc<Priced>, f32)> {
        let (least, most) = filter.cost_range(self.areas);
        let least = if least.is_finite() { least } else { 1.0 };
        let rate = |area: usize| match filter.mask() >> area & 1 {
            0 => f32::INFINITY,
            _ => filter.cost(area as u8) / least,
        };
        let areas = || {
            let all = 0..AREA_COUNT - self.areas.leading_zeros() as usize;
            all.filter(|area| self.areas >> area & 1 != 0)
        };
        let find = |known: &mut [Option<Arc<Priced>>]| {
            let fits = |priced: &Arc<Priced>| areas().all(|area| priced.rates[area] == rate(area));
            let place = known.iter().flatten().position(fits)?;
            known[..=place].rotate_right(1);
            known[0].clone()
        };
        if let Some(known) = find(&mut *self.known.lock()) {
            return Some((known, least));
        }
        // The lock is not held meanwhile, so that no thread waits for another.
        let (mesh, mut rates) = (&*pathfinder.mesh, [f32::INFINITY; AREA_COUNT]);
        areas().for_each(|area| rates[area] = rate(area));
        let table = Table::new(mesh, pathfinder.links(), mesh.mesh_tile(coordinate)?, &rates);
        let priced = Arc::new(Priced { rates, dearest: most / least, table });
        let mut known = self.known.lock();
        if find(&mut *known).is_none() {
            known.rotate_right(1);
            known[0] = Some(priced.clone());
        }
        Some((priced, least))
    }
}
