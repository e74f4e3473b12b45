//! The exactly shortest path over open ground of one cost: A* on the visibility graph.
//!
//! The search spreads from both ends, in one queue: from the goal only back up the dead ends that
//! lead to it. Sight that goes far is queued as cones, each under the least that a path through it
//! can cost, so open ground is only looked at along the way.

mod front;
mod look;

use front::{Frontier, LOOK, SIDES, Search, Side};
use look::{Outlook, View};

use super::corners::Corner;
use super::landmarks::Estimate;
use super::route::{Arrival, Query, Waypoint};
use super::sight::{Sight, Wedge};
use crate::geometry::plan::side;
use crate::navmesh::NONE;

/// The landmarks give a better bound if the goal sees all round before the search begins. That pays
/// only for a long path. It may look through as many polygons as the cube of the path's span, in units
/// of this many lattice steps: up to the most, and only if that comes to the least.
const NEAR: f32 = 160_000.0;
const MIN_FIRST_LOOK: u32 = 256;
const MAX_FIRST_LOOK: u32 = 6000;

/// Costs here are in lattice steps of walking.
#[derive(Default)]
pub(super) struct ShortestSearch {
    /// By [`Side`].
    sights: [Sight; 2],
    views: [View; 2],
    goal_polygons: Vec<u32>,
    frontier: Frontier,
}

impl ShortestSearch {
    /// Keeps to the filter's mask, and takes `ground_cost` for all ground. Returns whether the
    /// waypoints reach the goal.
    pub async fn run(
        &mut self,
        query: &Query<'_>,
        ground_cost: f32,
        budget: &mut u32,
        waypoints: &mut Vec<Waypoint>,
    ) -> bool {
        let Query { pathfinder, start, goal, filter, .. } = *query;
        let (mesh, links, mask) = (&*pathfinder.mesh, pathfinder.links(), filter.mask());
        let rates = links.cheapest_rates(filter, ground_cost);
        let rates = (rates.0 / ground_cost, rates.1 / ground_cost);
        let is_in_line = |point| side(start.point, goal.point, point) == 0;
        let mut meets_vertex = false;
        let in_sight = mesh.walk_between(start, goal, mask, |edge| {
            meets_vertex |= is_in_line(mesh.edge(edge).start) | is_in_line(mesh.edge(edge).end);
        });
        let straight_line = if in_sight { start.point.distance(goal.point) } else { f32::INFINITY };
        let first_link = mesh.vertex_id_limit();
        self.frontier.begin(first_link + 2 * links.slot_count, straight_line);
        if !in_sight || rates.0 < 1.0 {
            let pockets = [start, goal].map(|end| mesh.polygon(end.polygon).pocket.number);
            // From a vertex, the walk may have taken the wrong side of a wall of no thickness.
            meets_vertex |= mesh.edges_of(start.polygon).iter().any(|edge| is_in_line(edge.start));
            let mut sought = std::mem::take(&mut self.goal_polygons);
            sought.clear();
            if meets_vertex {
                self.sights[0].stand_at(mesh, goal, mask);
                sought.extend(&self.sights[0].roots);
            }
            let (closed, goal) = (mesh.areas_present & !mask, (goal.point, &sought[..]));
            let outlook = Outlook { mesh, links, closed, first_link, pockets, goal };
            self.search(query, outlook, ground_cost, rates, budget).await;
            self.goal_polygons = sought;
        }

        let Frontier { best, nearest, .. } = self.frontier;
        let complete = best.0.is_finite();
        let waypoint = |(node, by_link): (u32, bool)| match node.checked_sub(first_link) {
            None => {
                let vertex = mesh.vertex(node);
                let spoke =
                    Corner::under_mask(mesh, vertex, mask).map_or(vertex.spoke, |own| own.0);
                Waypoint::walk(mesh.edge(spoke).start_location())
            }
            Some(end) => Waypoint {
                at: links.on_mesh.end(end).expect("searches only see ends that are attached"),
                arrival: if by_link { Arrival::Link(end ^ 1) } else { Arrival::Walk },
            },
        };
        waypoints.clear();
        let last = if complete { best.1 } else { nearest.1 };
        waypoints.extend(self.frontier.chain(last, Side::Start).map(waypoint));
        waypoints.push(Waypoint::walk(start));
        waypoints.reverse();
        if complete {
            waypoints.extend(self.frontier.chain(best.1, Side::Goal).skip(1).map(waypoint));
            waypoints.push(Waypoint::walk(goal));
        }
        complete
    }

    async fn search(
        &mut self,
        query: &Query<'_>,
        outlook: Outlook<'_>,
        ground_cost: f32,
        rates: (f32, f32),
        budget: &mut u32,
    ) {
        let Query { pathfinder, start, goal, filter, .. } = *query;
        let (Self { sights, views, frontier, .. }, ends) = (self, [start, goal]);
        for (sight, end) in sights.iter_mut().zip(ends) {
            sight.stand_at(outlook.mesh, end, filter.mask());
        }
        let span = start.point.distance(goal.point) / NEAR;
        let all_round = ((span * span * span) as u32).min(MAX_FIRST_LOOK);
        let first_looks = [LOOK, if all_round < MIN_FIRST_LOOK { LOOK } else { all_round }];
        let mut sees_all = [false; 2];
        for side in 0..2 {
            let granted = first_looks[side].min(*budget);
            let (mut allowance, all_round) = (granted, (ends[side].point, Some(&Wedge::ALL)));
            sees_all[side] =
                outlook.look(&mut sights[side], all_round, &mut allowance, &mut views[side]);
            *budget -= granted - allowance;
        }

        let tables = &*pathfinder.tables;
        let is_cut_short = *budget == 0 && sees_all != [true; 2];
        let is_informed = tables.landmarks.are_filled() && !is_cut_short;
        let mut search = Search {
            query,
            outlook,
            tables,
            ground_cost,
            skips_dead_ends: tables.graph.is_filled(),
            may_run_out: *budget < u32::MAX / 2,
            estimates: [Estimate::straight(rates); 2],
            frontier,
            priority: 0.0,
        };
        for side in (0..2).filter(|_| is_informed) {
            let legs = views[side ^ 1].legs.iter();
            let nodes = legs.map(|leg| (search.landmarks_at(leg.to.node()), leg.length()));
            search.estimates[side] = Estimate::new(nodes, sees_all[side ^ 1], rates);
        }
        if is_cut_short {
            // With only the straight line to go by, a corner must be nearer than the start.
            search.frontier.nearest.0 = start.point.distance(goal.point) * rates.0;
        }
        for side in SIDES {
            let (index, eye) = (side as usize, ends[side as usize].point);
            search.take_view(side, NONE, eye, &views[index], &mut sights[index]);
        }
        while search.run(&mut sights[0], &mut views[0], budget).is_pending() {
            query.pause.wait(*budget).await;
        }
    }
}
