//! Shortest and cheapest paths on a navmesh, in its local space.

mod cheapest;
mod corners;
mod corridor;
mod dead_ends;
mod edit;
mod funnel;
mod goal_map;
mod landmarks;
mod legs;
mod links;
mod lookout;
mod pockets;
mod posts;
mod queue;
mod refract;
mod regions;
mod route;
mod shortest;
mod sight;
mod stored;

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use parking_lot::Mutex;
use wide::f32x8;

use corners::{Corners, Sightings};
pub(crate) use corridor::Corridor;
use dead_ends::DeadEnds;
pub(crate) use funnel::Bend;
pub(crate) use goal_map::{GoalMap, GoalSearch, Lookout};
use links::Links;
use pockets::Pockets;
pub(crate) use posts::{Post, Posts};
use regions::RegionCache;
pub(crate) use route::{Arrival, Router, Waypoint};

use crate::error::{Result, check_point, refuse, reserve};
use crate::geometry::plan::Point;
use crate::navmesh::{Filter, Link, LinkAttachment, Location, NavMesh, check_reach};
use crate::workers::Workers;

/// Links that one navmesh may have.
pub(crate) const MOST_LINKS: usize = 1 << 20;
/// Queries in one piece of parallel work.
const BATCH: usize = 16;

/// How a path is searched for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathOptions {
    /// The areas that may be entered, and their costs.
    pub filter: Filter,
    /// How far the start and the goal may be from the mesh, in metres. Default 4.
    pub snap_distance: f32,
    /// The most expansions that a search may make. An expansion is one corner visited or one
    /// polygon looked through. No limit by default.
    pub expansion_budget: Option<u32>,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self { filter: Filter::ALL, snap_distance: 4.0, expansion_budget: None }
    }
}

impl PathOptions {
    pub(crate) fn check(&self) -> Result<()> {
        check_reach("snap_distance", self.snap_distance)
    }
}

/// How far a path got, and why no further.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// It ends at the goal.
    Complete,
    /// No way leads to the goal. The path heads for the reachable point nearest to it.
    Unreachable,
    /// The goal can be reached, but the budget ran out. The path ends at the most promising
    /// corner found.
    BudgetExhausted,
    /// No open ground lies near the start. There are no points.
    #[default]
    StartOffMesh,
    /// No open ground lies near the goal. There are no points.
    GoalOffMesh,
}

/// A place where a path leaves the mesh by a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkCrossing<Id = usize> {
    /// The link leads from this point of the path to the next.
    pub point: usize,
    /// Which link it is.
    pub link: Id,
}

/// The answer to a path query. `Id` is how links are named: here, by their index.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<Id = usize> {
    /// How far it got.
    pub status: PathStatus,
    /// The start, each point where the path turns in plan view, and the end; all on the mesh.
    pub points: Vec<Vec3>,
    /// The links that it crosses, in order.
    pub links: Vec<LinkCrossing<Id>>,
    /// Metres in plan view, links included.
    pub length: f32,
    /// Each metre times the cost of its area, plus the costs of links.
    pub cost: f32,
    /// The work that the search did, in the units of [`PathOptions::expansion_budget`].
    pub expansions: u32,
}

impl<Id> Default for Path<Id> {
    fn default() -> Self {
        Self {
            status: PathStatus::default(),
            points: Vec::new(),
            links: Vec::new(),
            length: 0.0,
            cost: 0.0,
            expansions: 0,
        }
    }
}

/// A navmesh with its links and search tables. Clones share all of it, and any number of
/// threads may query one.
#[derive(Clone)]
pub struct Pathfinder {
    mesh: Arc<NavMesh>,
    corners: Arc<Corners>,
    tables: Arc<LinkedTables>,
    /// Whether each link is open.
    enabled: Arc<Vec<bool>>,
    /// Storage left by finished queries.
    routers: Arc<Mutex<Vec<Router>>>,
}

/// The tables that depend on the links.
struct LinkedTables {
    links: Links,
    landmarks: Vec<f32x8>,
    dead_ends: DeadEnds,
    pockets: Pockets,
    regions: RegionCache,
}

impl Pathfinder {
    /// Builds the search tables of a navmesh.
    pub fn new(mesh: impl Into<Arc<NavMesh>>, workers: &Workers) -> Self {
        Self::build(mesh.into(), None, Vec::new(), workers)
    }

    /// A pathfinder for the same mesh with these links in place of its own.
    pub fn with_links(&self, links: &[Link], workers: &Workers) -> Result<Self> {
        if links.len() > MOST_LINKS {
            refuse!(LimitExceeded, "there are {} links; the limit is {MOST_LINKS}", links.len());
        }
        for (index, link) in links.iter().enumerate() {
            if let Err(error) = link.check() {
                refuse!(InvalidArgument, "link {index}: {error}");
            }
        }
        Ok(Self::build(self.mesh.clone(), Some(self), links.to_vec(), workers))
    }

    /// The links must have been checked. Corners are taken from `earlier` if it has this mesh.
    pub(crate) fn build(
        mesh: Arc<NavMesh>,
        earlier: Option<&Self>,
        links: Vec<Link>,
        workers: &Workers,
    ) -> Self {
        let (corners, sightings) = match earlier.filter(|earlier| Arc::ptr_eq(&earlier.mesh, &mesh))
        {
            Some(earlier) => (earlier.corners.clone(), earlier.corners.sightings(&mesh, workers)),
            None => {
                let (corners, sightings) = Corners::new(&mesh, workers);
                (Arc::new(corners), sightings)
            }
        };
        let routers = earlier.map_or_else(Arc::default, |earlier| earlier.routers.clone());
        Self { routers, ..Self::with_corners(mesh, corners, &sightings, links, workers) }
    }

    fn with_corners(
        mesh: Arc<NavMesh>,
        corners: Arc<Corners>,
        sightings: &Sightings,
        links: Vec<Link>,
        workers: &Workers,
    ) -> Self {
        let enabled = Arc::new(links.iter().map(|link| link.enabled).collect());
        let links = Links::new(&mesh, &corners, links, workers);
        let tables = LinkedTables {
            landmarks: landmarks::measure_landmarks(&mesh, &corners, sightings, &links),
            dead_ends: DeadEnds::new(&corners, &links),
            pockets: Pockets::new(&mesh, &links),
            regions: RegionCache::new(&mesh, &links),
            links,
        };
        Self { mesh, corners, tables: Arc::new(tables), enabled, routers: Arc::default() }
    }

    /// The navmesh that it searches.
    pub fn mesh(&self) -> &Arc<NavMesh> {
        &self.mesh
    }

    /// Opens or closes a link at once. Clones are not affected.
    pub fn set_link_enabled(&mut self, link: usize, enabled: bool) -> Result<()> {
        self.link_attachment(link)?;
        Arc::make_mut(&mut self.enabled)[link] = enabled;
        Ok(())
    }

    /// Which ends of a link lie on the mesh.
    pub fn link_attachment(&self, link: usize) -> Result<LinkAttachment> {
        match self.tables.links.ends.as_chunks().0.get(link) {
            Some([start, end]) => Ok(LinkAttachment { start: start.is_some(), end: end.is_some() }),
            None => refuse!(
                InvalidArgument,
                "there is no link {link}; there are {}",
                self.enabled.len()
            ),
        }
    }

    /// The cheapest path from `start` to `goal`. Where all open ground costs the same it is
    /// exactly the shortest in plan view.
    pub fn find_path(&self, start: Vec3, goal: Vec3, options: &PathOptions) -> Result<Path> {
        check_point("start", start)?;
        check_point("goal", goal)?;
        options.check()?;
        Ok(self.with_router(|router| self.answer(router, start, goal, options)))
    }

    /// A path for each `[start, goal]`, found in parallel.
    pub fn find_paths(
        &self,
        pairs: &[[Vec3; 2]],
        options: &PathOptions,
        workers: &Workers,
    ) -> Result<Vec<Path>> {
        check_pairs(pairs)?;
        options.check()?;
        let mut paths = reserve("paths", pairs.len())?;
        paths.resize_with(pairs.len(), Path::default);
        workers.for_each(
            paths.chunks_mut(BATCH).zip(pairs.chunks(BATCH)),
            &mut Vec::new(),
            |(): &mut (), (paths, pairs)| {
                self.with_router(|router| {
                    for (path, &[start, goal]) in paths.iter_mut().zip(pairs) {
                        *path = self.answer(router, start, goal, options);
                    }
                });
            },
        );
        Ok(paths)
    }

    /// Whether a complete path exists. It takes no search.
    pub fn is_reachable(&self, start: Vec3, goal: Vec3, options: &PathOptions) -> Result<bool> {
        check_point("start", start)?;
        check_point("goal", goal)?;
        options.check()?;
        let ends = self.locate(start, options).zip(self.locate(goal, options));
        Ok(ends.is_some_and(|(start, goal)| {
            self.with_router(|router| router.can_reach(self, start, goal, options.filter.mask()))
        }))
    }

    pub(crate) fn with_router<T>(&self, use_router: impl FnOnce(&mut Router) -> T) -> T {
        let mut router = self.routers.lock().pop().unwrap_or_default();
        let result = use_router(&mut router);
        self.routers.lock().push(router);
        result
    }

    pub(crate) fn locate(&self, position: Vec3, options: &PathOptions) -> Option<Location> {
        self.mesh.locate(position, options.snap_distance, options.filter.mask())
    }

    fn answer(&self, router: &mut Router, start: Vec3, goal: Vec3, options: &PathOptions) -> Path {
        let (start, goal) = match (self.locate(start, options), self.locate(goal, options)) {
            (Some(start), Some(goal)) => (start, goal),
            (None, _) => return Path { status: PathStatus::StartOffMesh, ..Path::default() },
            (_, None) => return Path { status: PathStatus::GoalOffMesh, ..Path::default() },
        };
        self.path_between(
            router,
            start,
            goal,
            &options.filter,
            options.expansion_budget.unwrap_or(u32::MAX),
        )
    }

    pub(crate) fn path_between(
        &self,
        router: &mut Router,
        start: Location,
        goal: Location,
        filter: &Filter,
        budget: u32,
    ) -> Path {
        let status = router.run(self, start, goal, filter, budget);
        let points = Vec::with_capacity(router.waypoints.len());
        let mut path = Path {
            status,
            points,
            cost: router.cost(self, filter),
            expansions: router.expansions,
            ..Path::default()
        };
        for (point, link_end) in router.points(&self.mesh) {
            path.length += path.points.last().map_or(0.0, |last| last.xz().distance(point.xz()));
            path.links.extend(
                link_end
                    .map(|end| LinkCrossing { point: path.points.len(), link: end as usize / 2 }),
            );
            path.points.push(point);
        }
        path
    }

    /// Where each link that is open can be entered, and where it leads.
    pub(crate) fn open_crossings(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let ends =
            (0..self.tables.links.ends.len() as u32).filter(|&end| self.can_enter(end, u32::MAX));
        ends.filter_map(|end| self.tables.links.crossing(end))
            .map(|(from, to)| (self.mesh.position(from), self.mesh.position(to)))
    }

    /// Whether link `index` leads between the same points here as in `other`.
    pub(crate) fn has_same_link(&self, other: &Self, index: u32) -> bool {
        let ends = |pathfinder: &Self| {
            pathfinder.tables.links.links.get(index as usize).map(|link| (link.start, link.end))
        };
        ends(self).is_some() && ends(self) == ends(other)
    }

    /// No path costs less than this for each metre between its ends in plan view.
    pub(crate) fn least_cost_per_metre(&self, filter: &Filter) -> f32 {
        self.tables.links.cheapest_rates(filter, route::cost_range(&self.mesh, filter).0).0
    }

    /// Whether both have the same mesh, and the same links open.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tables, &other.tables)
            && (Arc::ptr_eq(&self.enabled, &other.enabled) || self.enabled == other.enabled)
    }

    /// Whether a path may enter a link at `end`.
    pub(crate) fn can_enter(&self, end: u32, mask: u32) -> bool {
        self.enabled[end as usize / 2] && self.tables.links.allows(&self.mesh, end, mask)
    }

    /// Where a vertex or an attached link end lies.
    #[inline]
    fn point(&self, node: u32) -> Point {
        match self.corners.points.get(node as usize) {
            Some(&point) => point,
            None => self.waypoint(node, false).at.point,
        }
    }

    fn waypoint(&self, node: u32, by_link: bool) -> Waypoint {
        let links = &self.tables.links;
        let Some(end) = node.checked_sub(links.first_node) else {
            return Waypoint::walk(self.corners.location(&self.mesh, node));
        };
        let at = links.ends[end as usize].expect("searches only reach attached links");
        Waypoint { at, arrival: if by_link { Arrival::Link(end ^ 1) } else { Arrival::Walk } }
    }
}

pub(crate) fn check_pairs(pairs: &[[Vec3; 2]]) -> Result<()> {
    pairs.iter().enumerate().try_for_each(|(index, &[start, goal])| {
        check_point(format_args!("the start of pair {index}"), start)?;
        check_point(format_args!("the goal of pair {index}"), goal)
    })
}

impl std::fmt::Debug for Pathfinder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Pathfinder({:?}, {} links)", self.mesh, self.enabled.len())
    }
}
