//! Path, point and ray queries in world space, on the ground as it was at one moment.

use std::sync::Arc;

use glam::Vec3;

use super::graph::{Routing, Scope, SurfaceGraph};
use super::{LinkHandle, QueryOptions, SurfaceHandle, World};
use crate::bake::ProgressHandler;
use crate::error::{Result, check_point, refuse, reserve};
use crate::geometry::Pose;
use crate::navmesh::{NavMesh, RayHit, SegmentHit, WallHit};
use crate::path::{Path, PathOptions, check_pairs};
use crate::{Random, Workers};

/// Queries in one piece of parallel work.
const BATCH: usize = 16;

/// The navmeshes, poses and links of a world at one moment. It never changes and shares all that
/// it holds, so any number of threads may query it while the world steps, bakes or is dropped.
///
/// ```
/// # use wayfold::{Vec3, bake::Source, path::PathStatus, world::*};
/// # let mut world = World::new(WorldSettings::default())?;
/// # let surface = world.add_surface(SurfaceSettings::default())?;
/// # world.add_source(surface, Source::grid(20, 20, 1.0, &[0; 400])?)?;
/// # world.bake(surface, BakeOptions::default())?;
/// let view = world.ground_view();
/// let (start, goal) = (Vec3::new(2.0, 0.0, 2.0), Vec3::new(18.0, 0.0, 18.0));
/// let search = std::thread::spawn(move || view.find_path(start, goal, &QueryOptions::default()));
/// world.step(1.0 / 60.0)?;
/// assert_eq!(search.join().unwrap()?.status, PathStatus::Complete);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone)]
pub struct GroundView {
    pub(super) graph: Arc<SurfaceGraph>,
    pub(super) workers: Workers,
}

impl World {
    /// Its ground as it is now, for queries from other threads. It copies no navmesh, so take a
    /// new one after each step.
    pub fn ground_view(&self) -> GroundView {
        GroundView { graph: self.surface_graph(), workers: self.workers.clone() }
    }
}

impl GroundView {
    /// The nearest open point within the snap distance, and its surface.
    pub fn nearest_point(
        &self,
        position: Vec3,
        query: &QueryOptions,
    ) -> Result<Option<(Vec3, SurfaceHandle)>> {
        check_point("position", position)?;
        let ground = self.graph.ground(query)?;
        Ok(ground.locate(position).map(|at| (ground.position(at), ground.handle(at.surface))))
    }

    /// Runs a query of the mesh that is nearest to `position`, which it gets in local space.
    fn on_nearest<T>(
        &self,
        position: Vec3,
        query: &QueryOptions,
        ask: impl FnOnce(&NavMesh, &Pose, Vec3) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        check_point("position", position)?;
        let ground = self.graph.ground(query)?;
        let Some(nearest) = ground.locate(position) else { return Ok(None) };
        let pose = ground.pose(nearest.surface);
        ask(ground.pathfinder(nearest.surface).mesh(), pose, pose.to_local(position))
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

    /// [`NavMesh::normal_at`] on the surface at `position`.
    pub fn normal_at(&self, position: Vec3, query: &QueryOptions) -> Result<Option<Vec3>> {
        self.on_nearest(position, query, |mesh, pose, position| {
            let normal = mesh.normal_at(position, query.path.snap_distance, &query.path.filter)?;
            Ok(normal.map(|normal| pose.rotation() * normal))
        })
    }

    /// [`NavMesh::nearest_to_segment`] on all of the query's surfaces, however far they are.
    pub fn nearest_to_segment(
        &self,
        start: Vec3,
        end: Vec3,
        query: &QueryOptions,
    ) -> Result<Option<SegmentHit>> {
        let (ground, mut best) = (self.graph.ground(query)?, None);
        for surface in ground.surfaces() {
            let (mesh, pose) = (ground.pathfinder(surface).mesh(), ground.pose(surface));
            let [start, end] = [start, end].map(|point| pose.to_local(point));
            if let Some(hit) = mesh.nearest_to_segment(start, end, &query.path.filter)? {
                let position = pose.to_world(hit.position);
                best = SegmentHit::better(best, SegmentHit { position, ..hit });
            }
        }
        Ok(best)
    }

    /// Leads a path through [`NavMesh::portal_middles`] in place of its corners, for ground that
    /// reaches right up to the walls. Its ends, its links, its length and its cost stay. Pass the
    /// query that found it. With a clearance the path keeps from walls already, and is left as it is.
    pub fn center_on_portals(
        &self,
        path: &mut Path<LinkHandle>,
        query: &QueryOptions,
    ) -> Result<()> {
        if query.path.clearance > 0.0 {
            return Ok(());
        }
        let (ground, mut points) = (self.graph.ground(query)?, Vec::new());
        let (mut links, mut rest) = (path.links.clone(), path.points.as_slice());
        for index in 0..=links.len() {
            let passed = path.points.len() - rest.len();
            let end = links.get(index).map_or(path.points.len(), |crossing| crossing.point + 1);
            let Some((walk, later)) = rest.split_at_checked(end.saturating_sub(passed)) else {
                refuse!(InvalidArgument, "link {index} of the path starts at none of its points");
            };
            rest = later;
            let first = points.len();
            points.extend(walk);
            if walk.len() > 1
                && let Some(at) = ground.locate(walk[0])
            {
                let (mesh, pose) = (ground.pathfinder(at.surface).mesh(), ground.pose(at.surface));
                let corners: Vec<_> = walk.iter().map(|&point| pose.to_local(point)).collect();
                if let Some(middles) = mesh.portal_middles(&corners, &query.path.filter)? {
                    let inner = first + 1..points.len() - 1;
                    points.splice(inner, middles.into_iter().map(|at| pose.to_world(at)));
                }
            }
            if let Some(crossing) = links.get_mut(index) {
                crossing.point = points.len().saturating_sub(1);
            }
        }
        (path.points, path.links) = (points, links);
        Ok(())
    }

    /// Gives a path the points of [`NavMesh::slope_changes`] too, for a body that follows its lines
    /// with no gravity. Pass the query that found it.
    pub fn drape(
        &self,
        path: &mut Path<LinkHandle>,
        tolerance: f32,
        query: &QueryOptions,
    ) -> Result<()> {
        let (ground, mut points) = (self.graph.ground(query)?, Vec::new());
        let mut links = path.links.clone();
        let mut crossings = links.iter_mut().peekable();
        for (index, &point) in path.points.iter().enumerate() {
            points.push(point);
            if let Some(crossing) = crossings.next_if(|crossing| crossing.point == index) {
                crossing.point = points.len() - 1;
            } else if let Some(&next) = path.points.get(index + 1)
                && let Some(at) = ground.locate(point)
            {
                let (mesh, pose) = (ground.pathfinder(at.surface).mesh(), ground.pose(at.surface));
                let bends =
                    mesh.slope_changes(pose.to_local(point), pose.to_local(next), tolerance)?;
                points.extend(bends.into_iter().map(|bend| pose.to_world(bend)));
            }
        }
        (path.points, path.links) = (points, links);
        Ok(())
    }

    /// A point of the open ground of the query's surfaces, uniform by area.
    pub fn random_point(&self, random: &mut Random, query: &QueryOptions) -> Result<Option<Vec3>> {
        let (mut total, mut chosen) = (0.0, None);
        let routing = self.graph.ground(query)?;
        for surface in routing.surfaces() {
            let mesh = routing.pathfinder(surface).mesh();
            let area = mesh.open_area(&query.path.filter);
            total += area;
            if area > 0.0 && (chosen.is_none() || random.next_fraction() * total < area) {
                chosen = Some((mesh, routing.pose(surface)));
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
        Ok(self.graph.routing(query)?.find_path(start, goal))
    }

    /// Whether a complete path exists. It takes no search.
    pub fn is_reachable(&self, start: Vec3, goal: Vec3, query: &QueryOptions) -> Result<bool> {
        check_point("start", start)?;
        check_point("goal", goal)?;
        let routing = self.graph.routing(query)?;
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
            &self.graph.routing(query)?,
            pairs,
            &|_| std::ops::ControlFlow::Continue(()),
            &self.workers,
        )
    }
}

impl std::fmt::Debug for GroundView {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "GroundView({} surfaces)", self.graph.surfaces().len())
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
