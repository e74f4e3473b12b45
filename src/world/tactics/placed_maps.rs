//! A world's influence maps at one moment, each with its grid and its pose.

use std::sync::Arc;

use glam::Vec3;

use super::influence::InfluenceRecord;
use crate::error::{Error, ErrorKind, Result, check_point};
use crate::flow::CostGrid;
use crate::geometry::Pose;
use crate::tactics::{Extreme, InfluenceCell, InfluenceMap};
use crate::world::handles::Table;
use crate::world::{InfluenceHandle, World};

/// Its queries are in world space.
pub(in crate::world) struct PlacedMap {
    map: Arc<InfluenceMap>,
    grid: Arc<CostGrid>,
    pose: Pose,
}

/// A map whose grid has just been removed is `None`.
#[derive(Clone)]
pub(in crate::world) struct PlacedMaps(Arc<Table<14, Option<PlacedMap>>>);

impl PlacedMap {
    pub fn sample(&self, position: Vec3) -> Result<f32> {
        check_point("position", position)?;
        self.map.sample(&self.grid, self.pose.to_local(position))
    }

    pub fn best_cell(&self, extreme: Extreme) -> Result<Option<InfluenceCell>> {
        Ok(self.map.best_cell(&self.grid, extreme)?.map(|cell| self.in_world(cell)))
    }

    pub fn best_cell_near(
        &self,
        centre: Vec3,
        radius: f32,
        extreme: Extreme,
    ) -> Result<Option<InfluenceCell>> {
        check_point("centre", centre)?;
        let best =
            self.map.best_cell_near(&self.grid, self.pose.to_local(centre), radius, extreme)?;
        Ok(best.map(|cell| self.in_world(cell)))
    }

    fn in_world(&self, cell: InfluenceCell) -> InfluenceCell {
        InfluenceCell { position: self.pose.to_world(cell.position), ..cell }
    }
}

impl PlacedMaps {
    pub fn get(&self, map: InfluenceHandle) -> Result<&PlacedMap> {
        self.0.get(map)?.as_ref().ok_or_else(removed_with_grid)
    }

    /// Lets go of the maps unless a clone is in use, and leaves storage for [`World::placed_maps`].
    pub fn release(&mut self) {
        let maps = Arc::get_mut(&mut self.0).into_iter().flat_map(Table::iter_mut);
        maps.for_each(|(_, map)| *map = None);
    }
}

impl World {
    /// `None` if its grid is gone.
    pub(super) fn place_map(&self, record: &InfluenceRecord) -> Option<PlacedMap> {
        let (grid, pose) = (self.shared_grid(record.grid).ok()?, self.grid_pose(record.grid).ok()?);
        Some(PlacedMap { map: record.map.share(), grid, pose })
    }

    /// It allocates nothing if `storage` has the same maps, and no clone of it is in use.
    pub(in crate::world) fn placed_maps(&self, storage: Option<PlacedMaps>) -> PlacedMaps {
        let own = &self.tactics.maps;
        if let Some(mut maps) = storage
            && let Some(table) = Arc::get_mut(&mut maps.0)
            && table.iter().map(|known| known.0).eq(own.iter().map(|own| own.0))
        {
            for ((_, map), (_, record)) in table.iter_mut().zip(own.iter()) {
                *map = self.place_map(record);
            }
            return maps;
        }
        PlacedMaps(own.map(|record| self.place_map(record)).into())
    }
}

pub(super) fn removed_with_grid() -> Error {
    Error::new(ErrorKind::InvalidHandle, "the influence map is stale: it was removed with its grid")
}
