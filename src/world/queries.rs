//! A world's path, point and ray queries, which its present view answers.

use glam::Vec3;

use super::task::Task;
use super::{JobHandle, LinkHandle, SurfaceHandle, World};
use crate::Random;
use crate::crowd::AgentSettings;
use crate::error::{Result, reserve};
use crate::navmesh::{RayHit, WallHit};
use crate::path::{Path, PathOptions, check_pairs};

/// Which ground a query uses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct QueryOptions {
    /// Only this surface. By default a point belongs to whichever surface is nearest, and paths
    /// may cross the links between surfaces.
    pub surface: Option<SurfaceHandle>,
    /// Which navmesh of each surface. Default 0.
    pub agent_type: u32,
    /// The filter, the clearance, how far a point may be from the mesh, and the budget of a search.
    pub path: PathOptions,
}

impl QueryOptions {
    /// Those for the ground that an agent with these settings may walk on, on any surface.
    pub fn for_agent(settings: &AgentSettings) -> Self {
        let path = PathOptions { clearance: settings.clearance(), ..settings.path };
        Self { surface: None, agent_type: settings.agent_type, path }
    }
}

impl World {
    /// The nearest open point within the snap distance, and its surface.
    pub fn nearest_point(
        &self,
        position: Vec3,
        query: &QueryOptions,
    ) -> Result<Option<(Vec3, SurfaceHandle)>> {
        self.ground_view().nearest_point(position, query)
    }

    /// [`crate::navmesh::NavMesh::raycast`] on the surface at `from`.
    pub fn raycast(&self, from: Vec3, to: Vec3, query: &QueryOptions) -> Result<Option<RayHit>> {
        self.ground_view().raycast(from, to, query)
    }

    /// [`crate::navmesh::NavMesh::move_along`] on the surface at `from`.
    pub fn move_along(&self, from: Vec3, to: Vec3, query: &QueryOptions) -> Result<Option<Vec3>> {
        self.ground_view().move_along(from, to, query)
    }

    /// [`crate::navmesh::NavMesh::nearest_wall`] on the surface at `position`.
    pub fn nearest_wall(
        &self,
        position: Vec3,
        max_distance: f32,
        query: &QueryOptions,
    ) -> Result<Option<WallHit>> {
        self.ground_view().nearest_wall(position, max_distance, query)
    }

    /// The ground straight above or below `position`, along its surface's up axis and within the
    /// snap distance.
    pub fn ground_at(&self, position: Vec3, query: &QueryOptions) -> Result<Option<Vec3>> {
        self.ground_view().ground_at(position, query)
    }

    /// The area type of the nearest open point.
    pub fn area_at(&self, position: Vec3, query: &QueryOptions) -> Result<Option<u32>> {
        self.ground_view().area_at(position, query)
    }

    /// A point of the open ground of the query's surfaces, uniform by area.
    pub fn random_point(&self, random: &mut Random, query: &QueryOptions) -> Result<Option<Vec3>> {
        self.ground_view().random_point(random, query)
    }

    /// [`crate::navmesh::NavMesh::random_point_near`] on the surface at `centre`.
    pub fn random_point_near(
        &self,
        centre: Vec3,
        radius: f32,
        random: &mut Random,
        query: &QueryOptions,
    ) -> Result<Option<Vec3>> {
        self.ground_view().random_point_near(centre, radius, random, query)
    }

    /// [`crate::navmesh::NavMesh::random_points_near`] on the surface at `centre`.
    pub fn random_points_near(
        &self,
        centre: Vec3,
        radius: f32,
        count: usize,
        random: &mut Random,
        query: &QueryOptions,
    ) -> Result<Vec<Vec3>> {
        self.ground_view().random_points_near(centre, radius, count, random, query)
    }

    /// The cheapest path. Links that a bake generated have null handles.
    pub fn find_path(
        &self,
        start: Vec3,
        goal: Vec3,
        query: &QueryOptions,
    ) -> Result<Path<LinkHandle>> {
        self.ground_view().find_path(start, goal, query)
    }

    /// Whether a complete path exists. It takes no search.
    pub fn is_reachable(&self, start: Vec3, goal: Vec3, query: &QueryOptions) -> Result<bool> {
        self.ground_view().is_reachable(start, goal, query)
    }

    /// A path for each `[start, goal]`, found in parallel.
    pub fn find_paths(
        &self,
        pairs: &[[Vec3; 2]],
        query: &QueryOptions,
    ) -> Result<Vec<Path<LinkHandle>>> {
        self.ground_view().find_paths(pairs, query)
    }

    /// As [`World::find_paths`], as a job on the world as it is now. [`World::job_paths`] gives
    /// the result.
    pub fn start_paths(&mut self, pairs: &[[Vec3; 2]], query: &QueryOptions) -> Result<JobHandle> {
        check_pairs(pairs)?;
        let (routing, mut own_pairs) = (self.routing(query)?, reserve("pairs", pairs.len())?);
        own_pairs.extend_from_slice(pairs);
        self.start_job(Task::Paths(routing, own_pairs))
    }
}
