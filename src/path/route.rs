//! Chooses the search that a query needs, and holds its result on the lattice.

use glam::Vec3;

use super::cheapest::CheapestSearch;
use super::graph::GraphScratch;
use super::legs::leg_cost;
use super::reach::Reach;
use super::refract::{Legs, refract};
use super::shortest::ShortestSearch;
use super::sliced::{NO_PAUSE, PausePoint};
use super::tiled::{Straightener, TiledSearch};
use super::{PathStatus, Pathfinder, Posts};
use crate::navmesh::{Filter, Location, NavMesh};
use crate::resumable::finish;

/// Tile sides between the ends of a path from which the tiles' tables serve. Their samples are too
/// coarse for a shorter one.
const FEWEST_TILES_APART: f32 = 1.0;
/// Tiles that a few edits may leave without visibility lists, however small the mesh is.
const CHURNING_TILES: usize = 36;

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub pathfinder: &'a Pathfinder,
    pub start: Location,
    pub goal: Location,
    pub filter: &'a Filter,
    pub posts: &'a Posts,
    pub pause: &'a PausePoint,
}

impl Query<'_> {
    /// The cost of a metre in the polygon.
    #[inline]
    pub fn rate(&self, polygon: u32) -> f32 {
        self.filter.cost(self.pathfinder.mesh.polygon(polygon).area)
    }

    /// Whether the ends are far enough apart for the tiles' tables. While much of the mesh changes
    /// from step to step, tables would not last long enough to pay.
    fn suits_tiles(&self) -> bool {
        let (mesh, graph) = (&*self.pathfinder.mesh, &self.pathfinder.tables.graph);
        let [start, goal] = [self.start, self.goal].map(|end| mesh.tile_of(end.polygon).coordinate);
        start != goal
            && self.start.point.distance(self.goal.point)
                >= FEWEST_TILES_APART * mesh.layout.tile_steps as f32
            && graph.unlisted().nth(CHURNING_TILES.max(mesh.tile_count() / 2)).is_none()
    }
}

/// How a waypoint is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrival {
    /// In a straight line.
    Walk,
    /// By stepping over this edge between two costs, on which both waypoints lie.
    Border(u32),
    /// By the link that is entered at this end.
    Link(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub at: Location,
    pub arrival: Arrival,
}

impl Waypoint {
    pub fn walk(at: Location) -> Self {
        Self { at, arrival: Arrival::Walk }
    }
}

/// The storage of one query at a time, and its last result.
#[derive(Default)]
pub(crate) struct Router {
    shortest: ShortestSearch,
    cheapest: CheapestSearch,
    tiled: TiledSearch,
    straightener: Straightener,
    reach: Reach,
    pub(super) graph_scratch: GraphScratch,
    crossed: Vec<u32>,
    alternative: Vec<Waypoint>,
    /// From the start to as far as the path got.
    pub waypoints: Vec<Waypoint>,
    pub expansions: u32,
    /// Whether the budget ended the last search, even one for a goal that cannot be reached.
    pub is_cut_short: bool,
    /// The cost of a metre, if it is the same all along the path.
    even_cost: Option<f32>,
    /// That of the path, if the search has worked it out.
    known_cost: Option<f32>,
}

impl Router {
    /// Where `goal` cannot be reached, the path leads to the reachable point nearest to it.
    pub fn run(
        &mut self,
        pathfinder: &Pathfinder,
        start: Location,
        goal: Location,
        filter: &Filter,
        budget: u32,
    ) -> PathStatus {
        finish(self.run_with_pauses(pathfinder, [start, goal], filter, budget, &NO_PAUSE))
    }

    pub(super) async fn run_with_pauses(
        &mut self,
        pathfinder: &Pathfinder,
        [start, mut goal]: [Location; 2],
        filter: &Filter,
        budget: u32,
        pause: &PausePoint,
    ) -> PathStatus {
        let mesh = &*pathfinder.mesh;
        let mut status = PathStatus::Complete;
        if !self.can_reach(pathfinder, start, goal, filter.mask()) {
            status = PathStatus::Unreachable;
            goal = self
                .nearest_reachable(pathfinder, start, mesh.position(goal), filter.mask())
                .unwrap_or(start);
        }
        let mut remaining = budget;
        let query = Query { pathfinder, start, goal, filter, posts: Posts::NONE, pause };
        let complete = self.search(&query, &mut remaining).await;
        self.expansions = budget - remaining;
        self.is_cut_short = !complete && remaining == 0;
        match (status, complete) {
            (PathStatus::Complete, false) if self.is_cut_short => PathStatus::BudgetExhausted,
            (_, false) => PathStatus::Unreachable,
            _ => status,
        }
    }

    /// A path that also keeps clear of `posts`, to a goal that can be reached without them.
    pub fn run_round(
        &mut self,
        pathfinder: &Pathfinder,
        [start, goal]: [Location; 2],
        filter: &Filter,
        posts: &Posts,
        budget: u32,
    ) -> PathStatus {
        let query = Query { pathfinder, start, goal, filter, posts, pause: &NO_PAUSE };
        finish(self.run_round_with_pauses(&query, budget))
    }

    pub(super) async fn run_round_with_pauses(
        &mut self,
        query: &Query<'_>,
        budget: u32,
    ) -> PathStatus {
        let (least_cost, _) = query.filter.cost_range(query.pathfinder.mesh.areas_present);
        let mut remaining = budget;
        let complete = self
            .cheapest
            .run(query, least_cost, f32::INFINITY, &mut remaining, &mut self.waypoints)
            .await;
        self.is_cut_short = !complete && remaining == 0;
        (self.expansions, self.even_cost, self.known_cost) = (budget - remaining, None, None);
        match (complete, remaining) {
            (true, _) => PathStatus::Complete,
            (false, 0) => PathStatus::BudgetExhausted,
            (false, _) => PathStatus::Unreachable,
        }
    }

    /// Takes a path that was found elsewhere as its result, and returns its end.
    pub fn take(
        &mut self,
        pathfinder: &Pathfinder,
        filter: &Filter,
        start: Location,
        onward: impl Iterator<Item = Waypoint>,
    ) -> Location {
        let (least_cost, most_cost) = filter.cost_range(pathfinder.mesh.areas_present);
        (self.expansions, self.even_cost) = (0, (least_cost == most_cost).then_some(least_cost));
        (self.known_cost, self.is_cut_short) = (None, false);
        self.waypoints.clear();
        self.waypoints.push(Waypoint::walk(start));
        self.waypoints.extend(onward);
        self.waypoints.last().map_or(start, |waypoint| waypoint.at)
    }

    /// Makes the last result start at a place near its own start. False if that is out of sight.
    pub fn move_start(&mut self, mesh: &NavMesh, start: Location, mask: u32) -> bool {
        let is_in_sight = |waypoint: &Waypoint| {
            waypoint.arrival == Arrival::Walk && mesh.walk_between(start, waypoint.at, mask, |_| {})
        };
        if self.waypoints[0].at == start || self.waypoints.get(1).is_some_and(is_in_sight) {
            self.waypoints[0].at = start;
        } else if is_in_sight(&self.waypoints[0]) {
            self.waypoints.insert(0, Waypoint::walk(start));
        } else {
            return false;
        }
        self.known_cost = None;
        true
    }

    /// Whether `goal` can be reached, without a search.
    pub fn can_reach(
        &mut self,
        pathfinder: &Pathfinder,
        start: Location,
        goal: Location,
        mask: u32,
    ) -> bool {
        self.reach.joins(pathfinder, [start.polygon, goal.polygon], mask)
    }

    /// The point nearest to `position`, however far, that can be reached from `start`.
    pub fn nearest_reachable(
        &mut self,
        pathfinder: &Pathfinder,
        start: Location,
        position: Vec3,
        mask: u32,
    ) -> Option<Location> {
        self.reach.nearest(pathfinder, start.polygon, position, mask)
    }

    async fn search(&mut self, query: &Query<'_>, budget: &mut u32) -> bool {
        let mesh = &*query.pathfinder.mesh;
        let (least_cost, most_cost) = query.filter.cost_range(mesh.areas_present);
        self.even_cost = (least_cost == most_cost).then_some(least_cost);
        self.known_cost = None;
        self.waypoints.clear();
        self.waypoints.push(Waypoint::walk(query.start));
        if mesh.has_spirals() {
            return self.search_finely(query, least_cost, f32::INFINITY, budget).await;
        }
        if least_cost == most_cost {
            return self.shortest.run(query, least_cost, budget, &mut self.waypoints).await;
        }

        // The shortest path is also the cheapest if it keeps to the cheapest ground. Otherwise it
        // is a ceiling for the slower searches.
        let (is_long, mut ceiling) = (query.suits_tiles(), f32::INFINITY);
        if !is_long
            || [query.start, query.goal].iter().all(|end| query.rate(end.polygon) == least_cost)
        {
            if !self.shortest.run(query, least_cost, budget, &mut self.waypoints).await {
                return false;
            }
            let keeps_to_cheapest;
            (ceiling, keeps_to_cheapest) =
                measure(query, &self.waypoints, least_cost, &mut self.crossed);
            self.known_cost = ceiling.is_finite().then(|| ceiling * mesh.step());
            if keeps_to_cheapest {
                return true;
            }
        }
        if is_long
            && let Some(rough) =
                self.tiled.run(query, least_cost, budget, &mut self.alternative).await
        {
            for _ in 0..2 {
                self.straightener.run(query, &mut self.alternative);
                refract(query, &mut self.alternative, Legs::OnTheirGround, &mut self.crossed);
            }
            let cost = cost_by_rates(query, &self.alternative);
            if cost < ceiling && (rough.is_finite() || ceiling.is_infinite()) {
                std::mem::swap(&mut self.waypoints, &mut self.alternative);
                self.known_cost = Some(cost * mesh.step());
                ceiling = if rough.is_finite() { cost } else { ceiling };
            }
            if rough.is_infinite() || self.tiled.is_trusted(mesh, cost) {
                return ceiling.is_finite();
            }
        }
        self.search_finely(query, least_cost, ceiling, budget).await
    }

    /// Replaces the waypoints if it beats `ceiling`, which is their cost if they are complete.
    async fn search_finely(
        &mut self,
        query: &Query<'_>,
        least_cost: f32,
        ceiling: f32,
        budget: &mut u32,
    ) -> bool {
        let found =
            self.cheapest.run(query, least_cost, ceiling, budget, &mut self.alternative).await;
        if found || ceiling.is_infinite() {
            std::mem::swap(&mut self.waypoints, &mut self.alternative);
            refract(query, &mut self.waypoints, Legs::Anywhere, &mut self.crossed);
            self.known_cost = None;
        }
        found || ceiling.is_finite()
    }

    /// Whether the last result bends only for walls and links, not for costs.
    pub fn has_even_cost(&self) -> bool {
        self.even_cost.is_some()
    }

    /// The cost of the last result, in the filter's units.
    pub fn cost(&mut self, pathfinder: &Pathfinder, filter: &Filter) -> f32 {
        if let Some(cost) = self.known_cost {
            return cost;
        }
        let mut total = 0.0;
        for leg in self.waypoints.windows(2) {
            let (from, to) = (leg[0].at, leg[1]);
            total += match self.even_cost.filter(|_| to.arrival == Arrival::Walk) {
                Some(rate) => from.point.distance(to.at.point) * pathfinder.mesh.step() * rate,
                None => {
                    let (posts, pause) = (Posts::NONE, &NO_PAUSE);
                    let query =
                        Query { pathfinder, start: from, goal: to.at, filter, posts, pause };
                    leg_cost(&query, from, to, &mut self.crossed).unwrap_or(0.0)
                }
            };
        }
        total
    }

    /// The last result without the waypoints that it runs straight through. Each point comes
    /// with the end of the link that is entered there, if any.
    pub fn points<'a>(
        &'a self,
        mesh: &'a NavMesh,
    ) -> impl Iterator<Item = (Vec3, Option<u32>)> + 'a {
        let mut previous = None;
        (0..self.waypoints.len()).filter_map(move |index| {
            let Waypoint { at, arrival } = self.waypoints[index];
            let next = self.waypoints.get(index + 1);
            if let (Some(previous), Some(next), false) =
                (previous, next, matches!(arrival, Arrival::Link(_)))
            {
                let (incoming, outgoing) = (at.point - previous, next.at.point - at.point);
                let straight = next.arrival == Arrival::Walk
                    && incoming.cross(outgoing) == 0
                    && incoming.dot(outgoing) >= 0;
                if straight || matches!(next.arrival, Arrival::Border(_)) {
                    return None;
                }
            }
            previous = Some(at.point);
            let link =
                next.and_then(
                    |next| if let Arrival::Link(end) = next.arrival { Some(end) } else { None },
                );
            Some((mesh.position(at), link))
        })
    }
}

/// The cost of some waypoints in lattice steps, and whether they keep to ground of `least_cost`.
fn measure(
    query: &Query,
    waypoints: &[Waypoint],
    least_cost: f32,
    crossed: &mut Vec<u32>,
) -> (f32, bool) {
    let (mesh, mut total, mut keeps_to_cheapest) = (&*query.pathfinder.mesh, 0.0, true);
    for leg in waypoints.windows(2) {
        let Some(cost) = leg_cost(query, leg[0].at, leg[1], crossed) else {
            return (f32::INFINITY, false);
        };
        let polygons = crossed.iter().map(|&edge| mesh.edge(edge).across);
        keeps_to_cheapest &=
            polygons.chain([leg[0].at.polygon]).all(|polygon| query.rate(polygon) == least_cost);
        total += cost / mesh.step();
    }
    (total, keeps_to_cheapest)
}

/// The cost in lattice steps of waypoints whose every leg keeps to the cost at its end.
fn cost_by_rates(query: &Query, waypoints: &[Waypoint]) -> f32 {
    let (mesh, links) = (&*query.pathfinder.mesh, query.pathfinder.links());
    let cost = |leg: &[Waypoint]| match leg[1].arrival {
        Arrival::Walk => leg[0].at.point.distance(leg[1].at.point) * query.rate(leg[1].at.polygon),
        Arrival::Border(_) => 0.0,
        Arrival::Link(end) => links.cost(mesh, end, query.filter) / mesh.step(),
    };
    waypoints.windows(2).map(cost).sum()
}
