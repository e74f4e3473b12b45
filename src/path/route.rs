//! Chooses the search that a query needs, and holds its result on the lattice.

use glam::Vec3;

use super::cheapest::CheapestSearch;
use super::legs::leg_cost;
use super::refract::refract;
use super::regions::Reach;
use super::shortest::ShortestSearch;
use super::{PathStatus, Pathfinder, Posts};
use crate::navmesh::{AREA_COUNT, Filter, Location, NavMesh};

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub pathfinder: &'a Pathfinder,
    pub start: Location,
    pub goal: Location,
    pub filter: &'a Filter,
    pub posts: &'a Posts,
}

impl Query<'_> {
    /// The cost of a metre in the polygon.
    #[inline]
    pub fn rate(&self, polygon: u32) -> f32 {
        self.filter.cost(self.pathfinder.mesh.polygon(polygon).area)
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
    reach: Reach,
    crossed: Vec<u32>,
    alternative: Vec<Waypoint>,
    /// From the start to as far as the path got.
    pub waypoints: Vec<Waypoint>,
    pub expansions: u32,
    /// Whether the budget ended the last search, even one for a goal that cannot be reached.
    pub is_cut_short: bool,
    /// The cost of a metre, if it is the same all along the path.
    even_cost: Option<f32>,
}

impl Router {
    /// Where `goal` cannot be reached, the path leads to the reachable point nearest to it.
    pub fn run(
        &mut self,
        pathfinder: &Pathfinder,
        start: Location,
        mut goal: Location,
        filter: &Filter,
        budget: u32,
    ) -> PathStatus {
        let mesh = &*pathfinder.mesh;
        let mut status = PathStatus::Complete;
        let all_open = mesh.areas_present & !filter.mask() == 0;
        if !all_open || mesh.polygon(start.polygon).island != mesh.polygon(goal.polygon).island {
            let reachable = self.reach.from(pathfinder, start.polygon, filter.mask());
            if !reachable(goal.polygon) {
                status = PathStatus::Unreachable;
                goal = mesh
                    .locate_where(mesh.position(goal), f32::INFINITY, reachable)
                    .unwrap_or(start);
            }
        }
        let mut remaining = budget;
        let complete = self.search(
            &Query { pathfinder, start, goal, filter, posts: Posts::NONE },
            all_open,
            &mut remaining,
        );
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
        let (query, mut remaining) = (Query { pathfinder, start, goal, filter, posts }, budget);
        let (least_cost, _) = cost_range(&pathfinder.mesh, filter);
        let complete = self.cheapest.run(
            &query,
            least_cost,
            f32::INFINITY,
            &mut remaining,
            &mut self.waypoints,
        );
        (self.expansions, self.even_cost) = (budget - remaining, None);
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
        let (least_cost, most_cost) = cost_range(&pathfinder.mesh, filter);
        (self.expansions, self.even_cost) = (0, (least_cost == most_cost).then_some(least_cost));
        self.waypoints.clear();
        self.waypoints.push(Waypoint::walk(start));
        self.waypoints.extend(onward);
        self.waypoints.last().map_or(start, |waypoint| waypoint.at)
    }

    /// Whether `goal` can be reached, without a search.
    pub fn can_reach(
        &mut self,
        pathfinder: &Pathfinder,
        start: Location,
        goal: Location,
        mask: u32,
    ) -> bool {
        self.reach.from(pathfinder, start.polygon, mask)(goal.polygon)
    }

    /// The point nearest to `position`, however far, that can be reached from `start`.
    pub fn nearest_reachable(
        &mut self,
        pathfinder: &Pathfinder,
        start: Location,
        position: Vec3,
        mask: u32,
    ) -> Option<Location> {
        let reachable = self.reach.from(pathfinder, start.polygon, mask);
        pathfinder.mesh.locate_where(position, f32::INFINITY, reachable)
    }

    fn search(&mut self, query: &Query, all_open: bool, budget: &mut u32) -> bool {
        let mesh = &*query.pathfinder.mesh;
        let (least_cost, most_cost) = cost_range(mesh, query.filter);
        self.even_cost = (least_cost == most_cost).then_some(least_cost);
        let mut complete = false;
        if query.pathfinder.corners.spirals.is_empty() {
            complete = self.shortest.run(query, least_cost, budget, &mut self.waypoints);
            if all_open && least_cost == most_cost {
                return complete;
            }
        } else {
            self.waypoints.clear();
            self.waypoints.push(Waypoint::walk(query.start));
        }

        // The shortest path is also the cheapest if it keeps to the cheapest ground. Otherwise
        // it is a ceiling for the slower search, unless it crosses closed ground.
        let (mut ceiling, mut keeps_to_cheapest) = (0.0, true);
        let mut open_waypoints = 1;
        for leg in self.waypoints.windows(2) {
            let Some(cost) = leg_cost(query, leg[0].at, leg[1], &mut self.crossed) else { break };
            let polygons =
                self.crossed.iter().map(|&edge| mesh.edge(edge).across).chain([leg[0].at.polygon]);
            keeps_to_cheapest &=
                polygons.into_iter().all(|polygon| query.rate(polygon) == least_cost);
            ceiling += cost / mesh.step();
            open_waypoints += 1;
        }
        let usable = complete && open_waypoints == self.waypoints.len();
        self.waypoints.truncate(open_waypoints);
        if (usable && keeps_to_cheapest) || (!complete && *budget == 0) {
            return usable;
        }
        let found = self.cheapest.run(
            query,
            least_cost,
            if usable { ceiling } else { f32::INFINITY },
            budget,
            &mut self.alternative,
        );
        if found || !usable {
            std::mem::swap(&mut self.waypoints, &mut self.alternative);
            refract(query, &mut self.waypoints, &mut self.crossed);
        }
        found || usable
    }

    /// Whether the last result bends only for walls and links, not for costs.
    pub fn has_even_cost(&self) -> bool {
        self.even_cost.is_some()
    }

    /// The cost of the last result, in the filter's units.
    pub fn cost(&mut self, pathfinder: &Pathfinder, filter: &Filter) -> f32 {
        let mut total = 0.0;
        for leg in self.waypoints.windows(2) {
            let (from, to) = (leg[0].at, leg[1]);
            total += match self.even_cost.filter(|_| to.arrival == Arrival::Walk) {
                Some(rate) => from.point.distance(to.at.point) * pathfinder.mesh.step() * rate,
                None => leg_cost(
                    &Query { pathfinder, start: from, goal: to.at, filter, posts: Posts::NONE },
                    from,
                    to,
                    &mut self.crossed,
                )
                .unwrap_or(0.0),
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

/// The least and greatest cost among the open areas that the mesh has.
pub(super) fn cost_range(mesh: &NavMesh, filter: &Filter) -> (f32, f32) {
    let open = mesh.areas_present & filter.mask();
    let areas = open.trailing_zeros()..AREA_COUNT as u32 - open.leading_zeros();
    let costs = areas.filter(|area| open >> area & 1 != 0).map(|area| filter.cost(area as u8));
    costs.fold((f32::INFINITY, 0.0), |(least, most), cost| (least.min(cost), most.max(cost)))
}
