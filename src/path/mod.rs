//! Shortest and cheapest paths on a navmesh, in its local space.

mod cheapest;
mod corners;
mod corridor;
mod edit;
mod funnel;
mod goal_map;
mod graph;
mod landmarks;
mod legs;
mod links;
mod openings;
mod pool;
mod posts;
mod queue;
mod reach;
mod refract;
mod route;
mod shortest;
mod sight;
mod sliced;
mod stored;
mod tiled;
mod wider;

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

pub(crate) use corridor::Corridor;
pub(crate) use funnel::Bend;
pub(crate) use goal_map::{Changes, GoalMap, GoalSearch, MAX_ROUNDS};
use graph::VisibilityGraph;
use landmarks::Landmarks;
use links::Links;
pub(crate) use openings::{MAX_OPENINGS, Opening, Openings};
pub(crate) use pool::PooledRouter;
use pool::RouterPool;
pub(crate) use posts::{Post, Posts};
pub(crate) use route::{Arrival, Router, Waypoint};
pub(crate) use sliced::SlicedSearch;
use tiled::CostTables;
use wider::WiderCache;
pub(crate) use wider::WiderPathfinders;

use crate::chunked::Chunked;
use crate::error::{Result, check_not_negative, check_point, refuse, reserve};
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
    /// Metres to keep from walls and ledges, if that is more than the navmesh was made for. It is
    /// rounded up by at most 5%. Default 0.
    pub clearance: f32,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self { filter: Filter::ALL, snap_distance: 4.0, expansion_budget: None, clearance: 0.0 }
    }
}

impl PathOptions {
    pub(crate) fn check(&self) -> Result<()> {
        check_reach("snap_distance", self.snap_distance)?;
        check_not_negative("clearance", self.clearance)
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
    /// That of `linked`, one step nearer.
    mesh: Arc<NavMesh>,
    linked: Arc<Linked>,
    tables: Arc<Tables>,
    /// For links that [`Pathfinder::with_links`] was given, each one's first slot, if any is wide and
    /// so has several. A world deals out its own slots.
    first_lanes: Option<Arc<[u32]>>,
    enabled: Arc<Switches>,
    routers: RouterPool,
    wider_cache: WiderCache,
}

/// Whether each slot of a link is open.
type Switches = Chunked<bool, 10>;

/// What follows from one version of a mesh and its links.
struct Linked {
    mesh: Arc<NavMesh>,
    /// The mesh without its obstacles.
    base: Arc<NavMesh>,
    links: Links,
    cost_tables: CostTables,
}

/// What speeds a search up. An edit leaves gaps in it, which steps fill.
#[derive(Clone)]
struct Tables {
    graph: VisibilityGraph,
    landmarks: Landmarks,
}

impl Pathfinder {
    /// Builds the search tables of a navmesh.
    pub fn new(mesh: impl Into<Arc<NavMesh>>, workers: &Workers) -> Self {
        let mesh = mesh.into();
        Self::unfilled(mesh.clone(), mesh).filled(workers)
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
        let (base, mesh) = (&self.linked.base, &self.mesh);
        let (mut slots, mut first_lanes) = (Vec::with_capacity(links.len()), vec![0]);
        for link in links {
            slots.extend((slots.len() as u32..).zip(link.lanes(mesh.agent_radius()).map(Some)));
            first_lanes.push(slots.len() as u32);
            if slots.len() > MOST_LINKS {
                refuse!(
                    LimitExceeded,
                    "the links have over {MOST_LINKS} lanes, which is the limit"
                );
            }
        }
        let bare = Self::unfilled(base.clone(), mesh.clone());
        let first_lanes = (slots.len() > links.len()).then(|| first_lanes.into());
        Ok(Self { first_lanes, ..bare.edited(base.clone(), mesh.clone(), &slots).filled(workers) })
    }

    /// The slots of a link's lanes.
    fn slots_of(&self, link: usize) -> Result<Range<u32>> {
        let slots = self.links().slot_count as usize;
        let count = self.first_lanes.as_ref().map_or(slots, |firsts| firsts.len() - 1);
        if link >= count {
            refuse!(InvalidArgument, "there is no link {link}; there are {count}");
        }
        let own = link as u32..link as u32 + 1;
        Ok(self.first_lanes.as_ref().map_or(own, |firsts| firsts[link]..firsts[link + 1]))
    }

    /// The index of the link that has this slot.
    pub(crate) fn link_in(&self, slot: u32) -> usize {
        let firsts = self.first_lanes.as_ref();
        firsts.map_or(slot as usize, |firsts| firsts.partition_point(|&first| first <= slot) - 1)
    }

    /// The navmesh that it searches.
    pub fn mesh(&self) -> &Arc<NavMesh> {
        &self.mesh
    }

    /// Opens or closes a link at once. Clones are not affected.
    pub fn set_link_enabled(&mut self, link: usize, enabled: bool) -> Result<()> {
        for slot in self.slots_of(link)? {
            self.switch(slot, enabled);
        }
        Ok(())
    }

    fn switch(&mut self, slot: u32, enabled: bool) {
        if self.is_enabled(slot) != enabled {
            *Arc::make_mut(&mut self.enabled).get_mut(slot) = enabled;
        }
    }

    #[inline]
    fn is_enabled(&self, slot: u32) -> bool {
        self.enabled.get(slot) == Some(&true)
    }

    /// Which ends of a link lie on the mesh; for a wide one, anywhere along its width.
    pub fn link_attachment(&self, link: usize) -> Result<LinkAttachment> {
        let slots = self.slots_of(link)?;
        let [start, end] = [0, 1].map(|side| {
            slots.clone().any(|slot| self.links().on_mesh.end(2 * slot + side).is_some())
        });
        Ok(LinkAttachment { start, end })
    }

    /// The cheapest path from `start` to `goal`. Where all open ground costs the same it is
    /// exactly the shortest in plan view.
    pub fn find_path(&self, start: Vec3, goal: Vec3, options: &PathOptions) -> Result<Path> {
        check_point("start", start)?;
        check_point("goal", goal)?;
        options.check()?;
        let own = self.for_clearance(options.clearance);
        Ok(own.with_router(|router| own.answer(router, start, goal, options)))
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
        let own = self.for_clearance(options.clearance);
        let mut paths = reserve("paths", pairs.len())?;
        paths.resize_with(pairs.len(), Path::default);
        workers.for_each(
            paths.chunks_mut(BATCH).zip(pairs.chunks(BATCH)),
            &mut Vec::new(),
            |(): &mut (), (paths, pairs)| {
                own.with_router(|router| {
                    for (path, &[start, goal]) in paths.iter_mut().zip(pairs) {
                        *path = own.answer(router, start, goal, options);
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
        let own = self.for_clearance(options.clearance);
        let ends = own.locate(start, options).zip(own.locate(goal, options));
        Ok(ends.is_some_and(|(start, goal)| {
            own.with_router(|router| router.can_reach(&own, start, goal, options.filter.mask()))
        }))
    }

    pub(crate) fn with_router<T>(&self, use_router: impl FnOnce(&mut Router) -> T) -> T {
        self.routers.with(use_router)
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
                link_end.map(|end| LinkCrossing {
                    point: path.points.len(),
                    link: self.link_in(end / 2),
                }),
            );
            path.points.push(point);
        }
        path
    }

    /// Where each link that is open can be entered, and where it leads.
    pub(crate) fn open_crossings(&self) -> impl Iterator<Item = Link> {
        let ends = (0..2 * self.links().slot_count).filter(|&end| self.can_enter(end, u32::MAX));
        ends.filter_map(|end| {
            let ((from, to), link) = (self.links().crossing(end)?, self.links().get(end / 2)?);
            Some(Link { start: self.mesh.position(from), end: self.mesh.position(to), ..*link })
        })
    }

    /// Whether link `index` leads between the same points here as in `other`.
    pub(crate) fn has_same_link(&self, other: &Self, index: u32) -> bool {
        let ends =
            |pathfinder: &Self| pathfinder.links().get(index).map(|link| (link.start, link.end));
        ends(self).is_some() && ends(self) == ends(other)
    }

    /// The cost of crossing a link from `end`; infinite if an end is loose.
    pub(crate) fn link_cost(&self, end: u32, filter: &Filter) -> f32 {
        self.links().cost(&self.mesh, end, filter)
    }

    /// No path costs less than this for each metre between its ends in plan view.
    pub(crate) fn least_cost_per_metre(&self, filter: &Filter) -> f32 {
        self.links().cheapest_rates(filter, filter.cost_range(self.mesh.areas_present).0).0
    }

    /// Whether both have the same mesh, and the same links open.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.linked, &other.linked)
            && self.enabled.differences(&other.enabled).next().is_none()
    }

    /// Whether both also take the same work to find a path.
    pub(crate) fn has_same_tables(&self, other: &Self) -> bool {
        self.is_same(other) && Arc::ptr_eq(&self.tables, &other.tables)
    }

    /// Whether a path may enter a link at `end`.
    pub(crate) fn can_enter(&self, end: u32, mask: u32) -> bool {
        self.is_enabled(end / 2) && self.links().allows(&self.mesh, end, mask)
    }

    /// The link in a slot, open or closed as it is now.
    pub(crate) fn link(&self, slot: u32) -> Option<Link> {
        self.links().get(slot).map(|link| Link { enabled: self.is_enabled(slot), ..*link })
    }

    #[inline]
    fn links(&self) -> &Links {
        &self.linked.links
    }

    fn cost_tables(&self) -> &CostTables {
        &self.linked.cost_tables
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
        write!(formatter, "Pathfinder({:?}, {} links)", self.mesh, self.links().slot_count)
    }
}
