//! Cost grids, and footprints in world space.

use std::sync::Arc;

use glam::{UVec2, Vec3};

use super::buildings::{Carving, ObstacleStamp};
use super::fields::Ground;
use crate::error::Result;
use crate::flow::{CostGrid, Footprint, FootprintId, Spawn, SpawnOptions};
use crate::geometry::Pose;
use crate::navmesh::NavMesh;
use crate::stored::{check_counter, stored};
use crate::world::{FootprintHandle, GridHandle, SurfaceHandle, World};

#[derive(Clone)]
pub(super) struct GridRecord {
    pub surface: Option<SurfaceHandle>,
    /// Snapshots share it until it changes.
    pub grid: Arc<CostGrid>,
    /// One more with each change.
    pub version: u64,
    /// That of the navmesh that it follows, if it was sampled from one of its surface.
    pub agent_type: Option<u32>,
    /// The uncarved navmesh on which its footprints and obstacles were last placed.
    pub ground: Option<Arc<NavMesh>>,
    /// The surface's obstacles in order of handle, unless it follows a navmesh.
    pub obstacles: Arc<[ObstacleStamp]>,
}

#[derive(Clone)]
pub(super) struct FootprintRecord {
    pub grid: GridHandle,
    pub id: FootprintId,
    pub carving: Carving,
}

impl World {
    /// Adds a cost grid. On a surface, its layout is in that surface's local space, it moves and
    /// is removed with it, and the surface's agents can follow its fields. If it was sampled from
    /// a navmesh of that surface, it follows that navmesh. Otherwise the surface's obstacles
    /// block its cells.
    pub fn add_grid(
        &mut self,
        surface: Option<SurfaceHandle>,
        grid: CostGrid,
    ) -> Result<GridHandle> {
        let agent_type = surface.and_then(|surface| self.sampled_type(surface, &grid));
        self.add_grid_following(surface, agent_type, grid)
    }

    /// As [`World::add_grid`], where the navmesh may have been replaced since it was sampled.
    pub(crate) fn add_grid_following(
        &mut self,
        surface: Option<SurfaceHandle>,
        agent_type: Option<u32>,
        grid: CostGrid,
    ) -> Result<GridHandle> {
        surface.map(|surface| self.surfaces.get(surface)).transpose()?;
        let handle = self.flows.grids.insert(GridRecord {
            surface,
            grid: grid.into(),
            version: 0,
            agent_type,
            ground: self.ground_of(surface).cloned(),
            obstacles: Arc::default(),
        })?;
        self.update_grid(handle, &[]).map(|()| handle)
    }

    /// Gives a grid the ground of another with the same layout, as if it had been added with that.
    /// Its footprints, fields and influence maps stay.
    pub fn set_grid_ground(&mut self, grid: GridHandle, ground: CostGrid) -> Result<()> {
        let record = self.flows.grids.get(grid)?;
        let agent_type = record.surface.and_then(|surface| self.sampled_type(surface, &ground));
        self.change_grid(grid, |grid| grid.set_ground(ground))?;
        let record = self.flows.grids.get_mut(grid)?;
        record.agent_type = agent_type;
        for id in std::mem::take(&mut record.obstacles).iter().filter_map(|known| known.stamp) {
            Arc::make_mut(&mut record.grid).unstamp(id)?;
        }
        self.update_grid(grid, &[])
    }

    /// Removes a cost grid with its footprints and fields.
    pub fn remove_grid(&mut self, grid: GridHandle) -> Result<()> {
        self.flows.grids.remove(grid)?;
        for footprint in self.flows.footprints.select(|footprint| footprint.grid == grid) {
            let carving = self.flows.footprints.remove(footprint)?.carving;
            self.remove_carving(&carving);
        }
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

    /// A grid as it is now, which later changes leave alone.
    pub(in crate::world) fn shared_grid(&self, grid: GridHandle) -> Result<Arc<CostGrid>> {
        self.flows.grids.get(grid).map(|record| record.grid.clone())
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
        change: impl FnOnce(&mut CostGrid) -> Result<T>,
    ) -> Result<T> {
        let record = self.flows.grids.get_mut(grid)?;
        change(Arc::make_mut(&mut record.grid)).inspect(|_| record.version += 1)
    }

    /// As [`CostGrid::set_costs`].
    pub fn set_grid_costs(
        &mut self,
        grid: GridHandle,
        corner: UVec2,
        size: UVec2,
        costs: &[u8],
    ) -> Result<()> {
        self.change_grid(grid, |grid| grid.set_costs(corner, size, costs))
    }

    /// Puts a footprint, given in world space, on a grid. One that blocks is also carved out of
    /// the navmeshes of the grid's surface, by its next build.
    pub fn stamp(&mut self, grid: GridHandle, footprint: &Footprint) -> Result<FootprintHandle> {
        self.flows.footprints.check_room(1)?;
        let pose = self.grid_pose(grid)?;
        let local = footprint.moved(|point| pose.to_local(point));
        let obstacles = self.obstacles_for(grid, &local)?;
        let id = self.change_grid(grid, |grid| grid.stamp(local))?;
        let record = FootprintRecord { grid, id, carving: Carving::default() };
        let handle = self.flows.footprints.insert(record)?;
        self.carve_footprint(handle, obstacles).map(|()| handle)
    }

    /// Takes a footprint away.
    pub fn unstamp(&mut self, footprint: FootprintHandle) -> Result<()> {
        let FootprintRecord { grid, id, carving } = self.flows.footprints.remove(footprint)?;
        self.remove_carving(&carving);
        self.change_grid(grid, |grid| grid.unstamp(id))
    }

    /// Moves or changes a footprint.
    pub fn set_footprint(&mut self, handle: FootprintHandle, footprint: &Footprint) -> Result<()> {
        let &FootprintRecord { grid, id, .. } = self.flows.footprints.get(handle)?;
        let pose = self.grid_pose(grid)?;
        let local = footprint.moved(|point| pose.to_local(point));
        let obstacles = self.obstacles_for(grid, &local)?;
        self.change_grid(grid, |grid| grid.set_footprint(id, local))?;
        self.carve_footprint(handle, obstacles)
    }

    /// [`CostGrid::spawn`] in world space. The positions are clear of the agents on the grid's surface.
    pub fn spawn_positions(
        &self,
        producer: FootprintHandle,
        march: Vec3,
        count: u32,
        options: &SpawnOptions,
    ) -> Result<Spawn> {
        let &FootprintRecord { grid, id, .. } = self.flows.footprints.get(producer)?;
        let (record, pose) = (self.flows.grids.get(grid)?, self.grid_pose(grid)?);
        let crowd =
            record.surface.and_then(|surface| self.surfaces.get(surface).ok()?.crowd.as_ref());
        let taken: Vec<_> = crowd
            .iter()
            .flat_map(|crowd| crowd.debug_views())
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
        let &FootprintRecord { grid, id, .. } = self.flows.footprints.get(handle)?;
        let pose = self.grid_pose(grid)?;
        Ok(self.cost_grid(grid)?.footprint(id)?.moved(|point| pose.to_world(point)))
    }
}

stored! {
    struct GridRecord {
        1 surface, 2 grid, 3 version, 4 agent_type = None, 5 ground = None,
        6 obstacles = Arc::default(),
    }
    check |own| check_counter(own.version)
}
stored! { struct FootprintRecord { 1 grid, 2 id, 3 carving = Carving::default() } }
