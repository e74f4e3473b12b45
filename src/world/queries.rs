//! Path, point and ray queries in world space.

use glam::Vec3;

use super::graph::{Routing, Scope};
use super::surfaces::Surface;
use super::task::Task;
use super::{JobHandle, LinkHandle, SurfaceHandle, World};
use crate::bake::ProgressHandler;
use crate::error::{Result, check_point, refuse, reserve};
use crate::geometry::Pose;
use crate::navmesh::{NavMesh, RayHit, WallHit};
use crate::path::{Path, PathOptions, check_pairs};
use crate::{Random, Workers};

/// Queries in one piece of parallel work.
const BATCH: usize = 16;

/// Which ground a query uses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct QueryOptions {
    /// Only this surface. By default a point belongs to whichever surface is nearest, and paths
    /// may cross the links between surfaces.
    pub surface: Option<SurfaceHandle>,
    /// Which navmesh of each surface. Default 0.
    pub agent_type: u32,
    /// The filter, how far a point may be from the mesh, and the budget of a search.
    pub path: PathOptions,
}

impl World {
    /// The surfaces that a query may use; never none.
    pub(super) fn surfaces_for(
        &self,
        query: &QueryOptions,
    ) -> Result<impl Iterator<Item = (SurfaceHandle, &Surface)>> {
        let QueryOptions { surface: only, agent_type, .. } = *query;
        only.map(|surface| self.pathfinder(surface, agent_type)).transpose()?;
        let has_type = move |surface: &Surface| {
            surface
                .crowd
                .as_ref()
                .is_some_and(|crowd| (agent_type as usize) < crowd.pathfinders().len())
        };
        let mut usable = self
            .surfaces
            .iter()
            .filter(move |(handle, surface)| {
                only.is_none_or(|only| only == *handle) && has_type(surface)
            })
            .peekable();
        if usable.peek().is_none() {
            refuse!(NotBaked, "no surface has a navmesh for agent_type {agent_type}");
        }
        Ok(usable)
    }

    /// The nearest open point within the snap distance, and its surface.
    pub fn nearest_point(
        &self,
        position: Vec3,
        query: &QueryOptions,
    ) -> Result<Option<(Vec3, SurfaceHandle)>> {
        check_point("position", position)?;
        query.path.check()?;
        let mut nearest: Option<(Vec3, SurfaceHandle)> = None;
        for (handle, surface) in self.surfaces_for(query)? {
            let (pose, pathfinder) = (surface.pose(), surface.pathfinder(query.agent_type)?);
            let found = pathfinder
                .locate(pose.to_local(position), &query.path)
                .map(|at| pose.to_world(pathfinder.mesh().position(at)));
            if let Some(point) = found.filter(|point| {
                nearest.is_none_or(|(best, _)| point.distance(position) < best.distance(position))
            }) {
                nearest = Some((point, handle));
            }
        }
        Ok(nearest)
    }

    /// Runs a query of the mesh that is nearest to `position`, which it gets in local space.
    fn on_nearest<T>(
        &self,
        position: Vec3,
        query: &QueryOptions,
        ask: impl FnOnce(&NavMesh, &Pose, Vec3) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some((_, surface)) = self.nearest_point(position, query)? else { return Ok(None) };
        let surface = self.surfaces.get(surface)?;
        ask(
            surface.pathfinder(query.agent_type)?.mesh(),
            surface.pose(),
            surface.pose().to_local(position),
        )
    }

    /// [`NavMesh::raycast`] on the surface at `from`.
    pub fn raycast(&self, from: Vec3, to: Vec3, query: &QueryOptions) -> Result<Option<RayHit>> {
        check_point("to", to)?;
        self.on_nearest(from, query, |mesh, pose, from| {
            let hit = mesh.raycast(
                from,
                pose.to_local(to),
                query.path.snap_distance,
                &query.path.filter,
            )?;
            Ok(hit.map(|hit| RayHit {
                position: pose.to_world(hit.position),
                normal: pose.rotation() * hit.normal,
                ..hit
            }))
        })
    }

    /// [`NavMesh::move_along`] on the surface at `from`.
    pub fn move_along(&self, from: Vec3, to: Vec3, query: &QueryOptions) -> Result<Option<Vec3>> {
        check_point("to", to)?;
        self.on_nearest(from, query, |mesh, pose, from| {
            Ok(mesh
                .move_along(from, pose.to_local(to), query.path.snap_distance, &query.path.filter)?
                .map(|end| pose.to_world(end)))
        })
    }

    /// [`NavMesh::nearest_wall`] on the surface at `position`.
    pub fn nearest_wall(
        &self,
        position: Vec3,
        max_distance: f32,
        query: &QueryOptions,
    ) -> Result<Option<WallHit>> {
        crate::navmesh::check_reach("max_distance", max_distance)?;
        self.on_nearest(position, query, |mesh, pose, position| {
            let hit = mesh.nearest_wall(position, max_distance, &query.path.filter)?;
            Ok(hit.map(|hit| WallHit {
                position: pose.to_world(hit.position),
                normal: pose.rotation() * hit.normal,
                ..hit
            }))
        })
    }

    /// The ground straight above or below `position`, along its surface's up axis and within the
    /// snap distance.
    pub fn ground_at(&self, position: Vec3, query: &QueryOptions) -> Result<Option<Vec3>> {
        self.on_nearest(position, query, |mesh, pose, position| {
            let height = mesh.height_at(position, query.path.snap_distance, &query.path.filter)?;
            Ok(height.map(|height| pose.to_world(position.with_y(height))))
        })
    }

    /// The area type of the nearest open point.
    pub fn area_at(&self, position: Vec3, query: &QueryOptions) -> Result<Option<u32>> {
        self.on_nearest(position, query, |mesh, _, position| {
            mesh.area_at(position, query.path.snap_distance, &query.path.filter)
        })
    }

    /// A point of the open ground of the query's surfaces, uniform by area.
    pub fn random_point(&self, random: &mut Random, query: &QueryOptions) -> Result<Option<Vec3>> {
        let (mut total, mut chosen) = (0.0, None);
        for (_, surface) in self.surfaces_for(query)? {
            let mesh = surface.pathfinder(query.agent_type)?.mesh();
            let area = mesh.open_area(&query.path.filter);
            total += area;
            if area > 0.0 && (chosen.is_none() || random.next_fraction() * total < area) {
                chosen = Some((mesh, surface.pose()));
            }
        }
        Ok(chosen.and_then(|(mesh, pose)| {
            Some(pose.to_world(mesh.random_point(random, &query.path.filter)?))
        }))
    }

    /// [`NavMesh::random_point_near`] on the surface at `centre`.
    pub fn random_point_near(
        &self,
        centre: Vec3,
        radius: f32,
        random: &mut Random,
        query: &QueryOptions,
    ) -> Result<Option<Vec3>> {
        Ok(self.random_points_near(centre, radius, 1, random, query)?.pop())
    }

    /// [`NavMesh::random_points_near`] on the surface at `centre`.
    pub fn random_points_near(
        &self,
        centre: Vec3,
        radius: f32,
        count: usize,
        random: &mut Random,
        query: &QueryOptions,
    ) -> Result<Vec<Vec3>> {
        crate::error::check_not_negative("radius", radius)?;
        let PathOptions { filter, snap_distance, .. } = &query.path;
        let points = self.on_nearest(centre, query, |mesh, pose, centre| {
            let mut points =
                mesh.random_points_near(centre, radius, *snap_distance, count, random, filter)?;
            points.iter_mut().for_each(|point| *point = pose.to_world(*point));
            Ok(Some(points))
        })?;
        Ok(points.unwrap_or_default())
    }

    /// The cheapest path. Links that a bake generated have null handles.
    pub fn find_path(
        &self,
        start: Vec3,
        goal: Vec3,
        query: &QueryOptions,
    ) -> Result<Path<LinkHandle>> {
        check_point("start", start)?;
        check_point("goal", goal)?;
        Ok(self.routing(query)?.find_path(start, goal))
    }

    /// Whether a complete path exists. It takes no search.
    pub fn is_reachable(&self, start: Vec3, goal: Vec3, query: &QueryOptions) -> Result<bool> {
        check_point("start", start)?;
        check_point("goal", goal)?;
        let routing = self.routing(query)?;
        Ok(routing
            .locate(start)
            .zip(routing.locate(goal))
            .is_some_and(|(start, goal)| routing.connects(start, goal, Scope::Open)))
    }

    /// A path for each `[start, goal]`, found in parallel.
    pub fn find_paths(
        &self,
        pairs: &[[Vec3; 2]],
        query: &QueryOptions,
    ) -> Result<Vec<Path<LinkHandle>>> {
        check_pairs(pairs)?;
        find_all(
            &self.routing(query)?,
            pairs,
            &|_| std::ops::ControlFlow::Continue(()),
            &self.workers,
        )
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

pub(super) fn find_all(
    routing: &Routing,
    pairs: &[[Vec3; 2]],
    progress: &ProgressHandler<'_>,
    workers: &Workers,
) -> Result<Vec<Path<LinkHandle>>> {
    let mut paths = reserve("paths", pairs.len())?;
    paths.resize_with(pairs.len(), Path::default);
    let batches = paths.chunks_mut(BATCH).zip(pairs.chunks(BATCH)).enumerate();
    workers.for_each(batches, &mut Vec::new(), |(): &mut (), (batch, (paths, own_pairs))| {
        if progress((batch * BATCH) as f32 / pairs.len() as f32).is_continue() {
            paths
                .iter_mut()
                .zip(own_pairs)
                .for_each(|(path, &[start, goal])| *path = routing.find_path(start, goal));
        }
    });
    if progress(1.0).is_break() {
        refuse!(Cancelled, "the job was cancelled");
    }
    Ok(paths)
}
