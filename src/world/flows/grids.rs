//! Cost grids, and footprints in world space.

use std::sync::Arc;

use glam::{UVec2, Vec3};

use super::fields::Ground;
use crate::error::Result;
use crate::flow::{CostGrid, Footprint, FootprintId, Spawn, SpawnOptions};
use crate::geometry::Pose;
use crate::stored::{check_counter, stored};
use crate::world::{FootprintHandle, GridHandle, SurfaceHandle, World};

#[derive(Clone)]
pub(super) struct GridRecord {
    pub surface: Option<SurfaceHandle>,
    /// Snapshots share it until it changes.
    pub grid: Arc<CostGrid>,
    /// One more with each change.
    pub version: u64,
}

#[derive(Clone)]
pub(super) struct FootprintRecord {
    pub grid: GridHandle,
    id: FootprintId,
}

impl World {
    /// Adds a cost grid. On a surface, its layout is in that surface's local space, it moves and
    /// is removed with it, and the surface's agents can follow its fields.
    pub fn add_grid(
        &mut self,
        surface: Option<SurfaceHandle>,
        grid: CostGrid,
    ) -> Result<GridHandle> {
        surface.map(|surface| self.surfaces.get(surface)).transpose()?;
        self.flows.grids.insert(GridRecord { surface, grid: grid.into(), version: 0 })
    }

    /// Removes a cost grid with its footprints and fields.
    pub fn remove_grid(&mut self, grid: GridHandle) -> Result<()> {
        self.flows.grids.remove(grid)?;
        self.flows.footprints.remove_where(|footprint| footprint.grid == grid);
        let fields = self
            .flows
            .fields
            .select(|field| matches!(field.ground, Ground::Grid(own, _) if own == grid));
        fields.into_iter().try_for_each(|field| self.remove_field(field))
    }

    /// A cost grid, in the space that [`World::grid_pose`] places.
    pub fn cost_grid(&self, grid: GridHandle) -> Result<&CostGrid> {
        self.flows.grids.get(grid).map(|record| &*record.grid)
    }

    /// The pose of a grid's surface, or the identity if it has none.
    pub fn grid_pose(&self, grid: GridHandle) -> Result<Pose> {
        self.pose_of(self.flows.grids.get(grid)?.surface)
    }

    pub(super) fn pose_of(&self, surface: Option<SurfaceHandle>) -> Result<Pose> {
        surface.map_or(Ok(Pose::IDENTITY), |surface| {
            self.surfaces.get(surface).map(|surface| *surface.pose())
        })
    }

    /// Changes whenever a cost of the grid may have.
    pub(in crate::world) fn grid_version(&self, grid: GridHandle) -> Result<u64> {
        self.flows.grids.get(grid).map(|record| record.version)
    }

    fn change_grid<T>(
        &mut self,
        grid: GridHandle,
        change: impl FnOnce(&mut CostGrid, Pose) -> Result<T>,
    ) -> Result<T> {
        let (pose, record) = (self.grid_pose(grid)?, self.flows.grids.get_mut(grid)?);
        change(Arc::make_mut(&mut record.grid), pose).inspect(|_| record.version += 1)
    }

    /// As [`CostGrid::set_costs`].
    pub fn set_grid_costs(
        &mut self,
        grid: GridHandle,
        corner: UVec2,
        size: UVec2,
        costs: &[u8],
    ) -> Result<()> {
        self.change_grid(grid, |grid, _| grid.set_costs(corner, size, costs))
    }

    /// Puts a footprint, given in world space, on a grid.
    pub fn stamp(&mut self, grid: GridHandle, footprint: &Footprint) -> Result<FootprintHandle> {
        self.flows.footprints.check_room(1)?;
        let id = self.change_grid(grid, |grid, pose| {
            grid.stamp(footprint.moved(|point| pose.to_local(point)))
        })?;
        self.flows.footprints.insert(FootprintRecord { grid, id })
    }

    /// Takes a footprint away.
    pub fn unstamp(&mut self, footprint: FootprintHandle) -> Result<()> {
        let FootprintRecord { grid, id } = self.flows.footprints.remove(footprint)?;
        self.change_grid(grid, |grid, _| grid.unstamp(id))
    }

    /// Moves or changes a footprint.
    pub fn set_footprint(&mut self, handle: FootprintHandle, footprint: &Footprint) -> Result<()> {
        let &FootprintRecord { grid, id } = self.flows.footprints.get(handle)?;
        self.change_grid(grid, |grid, pose| {
            grid.set_footprint(id, footprint.moved(|point| pose.to_local(point)))
        })
    }

    /// [`CostGrid::spawn`] in world space. The positions are clear of the agents on the grid's surface.
    pub fn spawn_positions(
        &self,
        producer: FootprintHandle,
        march: Vec3,
        count: u32,
        options: &SpawnOptions,
    ) -> Result<Spawn> {
        let &FootprintRecord { grid, id } = self.flows.footprints.get(producer)?;
        let (record, pose) = (self.flows.grids.get(grid)?, self.grid_pose(grid)?);
        let crowd =
            record.surface.and_then(|surface| self.surfaces.get(surface).ok()?.crowd.as_ref());
        let taken: Vec<_> = crowd
            .iter()
            .flat_map(|crowd| crowd.portraits())
            .map(|agent| (agent.state().position, agent.radius()))
            .collect();
        let mut spawn = record.grid.spawn(
            record.grid.footprint(id)?,
            pose.rotation().conjugate() * march,
            count,
            options,
            &taken,
        )?;
        spawn.positions.iter_mut().for_each(|position| *position = pose.to_world(*position));
        spawn.facing = pose.rotation() * spawn.facing;
        Ok(spawn)
    }

    /// A footprint as it now stands in the world.
    pub fn footprint(&self, handle: FootprintHandle) -> Result<Footprint> {
        let &FootprintRecord { grid, id } = self.flows.footprints.get(handle)?;
        let pose = self.grid_pose(grid)?;
        Ok(self.cost_grid(grid)?.footprint(id)?.moved(|point| pose.to_world(point)))
    }
}

stored! {
    struct GridRecord { 1 surface, 2 grid, 3 version }
    check |own| check_counter(own.version)
}
stored! { struct FootprintRecord { 1 grid, 2 id } }
