//! The exactly shortest path over ground of one cost: A* over corners and link ends.
//!
//! Only the start and the goal look round; every other line comes from the tables.

use wide::f32x8;

use super::Pathfinder;
use super::corners::{Hand, Passage, Tangent};
use super::dead_ends::Approaches;
use super::landmarks::Estimate;
use super::links::Targets;
use super::queue::Queue;
use super::route::{Query, Waypoint};
use super::sight::{Observer, Sight, Wedge};
use crate::geometry::plan::{Point, offset_to_segment};
use crate::navmesh::{Edge, Location, NONE};

/// Polygons that an end may look through before the ground counts as wide open. From then on it
/// looks only where a path within a growing limit could run.
const OPEN_GROUND: u32 = 6000;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search in which the fields up to `settled` were last set.
    search: u32,
    cost: f32,
    estimate: f32,
    parent: u32,
    hand: Hand,
    by_link: bool,
    settled: bool,
    /// The last search whose goal saw this node, and how far away it was.
    seen_by_goal: u32,
    goal_distance: f32,
    /// The last search whose goal lay at the end of a dead end through this node.
    on_approach: u32,
}

/// Costs here are in lattice steps of walking.
#[derive(Default)]
pub(super) struct ShortestSearch {
    nodes: Vec<Node>,
    search: u32,
    queue: Queue,
    sight: Sight,
    first_legs: Vec<Tangent>,
    approaches: Approaches,
    /// The cheapest complete path so far and its last node; [`NONE`] for the straight line.
    best: (f32, u32),
    /// The node with the least estimate, for a path that runs out of budget.
    nearest: (f32, u32),
}

enum Attempt {
    Finished,
    /// The limit hid something, so there may be a better path.
    Limited,
    OutOfBudget,
}

impl ShortestSearch {
    /// Ignores the costs and the mask of the ground, and takes `ground_cost` for all of it.
    /// Returns whether the waypoints reach the goal.
    pub fn run(
        &mut self,
        query: &Query,
        ground_cost: f32,
        budget: &mut u32,
        waypoints: &mut Vec<Waypoint>,
    ) -> bool {
        let Query { pathfinder, start, goal, .. } = *query;
        let rates = pathfinder.tables.links.cheapest_rates(query.filter, ground_cost);
        let rates = (rates.0 / ground_cost, rates.1 / ground_cost);
        let straight = start.point.distance(goal.point);
        let in_sight = pathfinder.mesh.walk_between(start, goal, u32::MAX, |_| {});
        (self.best, self.nearest) =
            ((if in_sight { straight } else { f32::INFINITY }, NONE), (f32::INFINITY, NONE));

        let straight_line = self.best;
        let mut limit = f32::INFINITY;
        let mut complete = in_sight && rates.0 >= 1.0;
        while !complete {
            self.best = straight_line;
            match self.attempt(query, ground_cost, rates, limit, budget) {
                Attempt::Finished if self.best.0.is_finite() => complete = true,
                Attempt::Finished | Attempt::OutOfBudget => break,
                Attempt::Limited if limit.is_infinite() => limit = straight * 1.02 + 4096.0,
                Attempt::Limited => {
                    limit = (limit + 3.0 * (limit - straight)).min(self.best.0 * 1.0001)
                }
            }
        }

        waypoints.clear();
        waypoints.extend(complete.then_some(Waypoint::walk(goal)));
        let mut node = if complete { self.best.1 } else { self.nearest.1 };
        while let Some(state) = self.nodes.get(node as usize) {
            waypoints.push(pathfinder.waypoint(node, state.by_link));
            node = state.parent;
        }
        waypoints.push(Waypoint::walk(start));
        waypoints.reverse();
        complete
    }

    fn attempt(
        &mut self,
        query: &Query,
        ground_cost: f32,
        rates: (f32, f32),
        limit: f32,
        budget: &mut u32,
    ) -> Attempt {
        let Query { pathfinder, start, goal, .. } = *query;
        let (mesh, corners, links, landmarks) = (
            &*pathfinder.mesh,
            &*pathfinder.corners,
            &pathfinder.tables.links,
            &pathfinder.tables.landmarks,
        );
        self.begin(links.node_count());
        let mut limited = false;
        let mut stopped = None;
        let mut in_sight = false;

        let mut first_legs = std::mem::take(&mut self.first_legs);
        first_legs.clear();
        let mut goal_distances = f32x8::splat(f32::INFINITY);
        let mut look = |sight: &mut Sight,
                        from: Location,
                        towards: Location,
                        found: &mut dyn FnMut(u32, f32, Option<Hand>)| {
            let mut lookout = Lookout {
                pathfinder,
                eye: from.point,
                towards,
                rate: rates.0,
                limit,
                limited: &mut limited,
                in_sight: &mut in_sight,
                found,
            };
            let granted = if limit.is_infinite() { OPEN_GROUND.min(*budget) } else { *budget };
            let mut allowance = granted;
            sight.stand_at(mesh, from, u32::MAX);
            let finished = stopped.is_none()
                && sight.look(mesh, from.point, &Wedge::ALL, &mut allowance, &mut lookout);
            *budget -= granted - allowance;
            if !finished {
                stopped = Some(if *budget == 0 { Attempt::OutOfBudget } else { Attempt::Limited });
            }
        };
        look(&mut self.sight, start, goal, &mut |node, length, hand| {
            first_legs.extend(hand.map(|hand| Tangent { to: Passage::new(node, hand), length }));
        });
        // A link can lead on from any dead end.
        let prunes = !corners.dead_ends.is_empty() && links.ends.is_empty();
        self.approaches.clear();
        look(&mut self.sight, goal, start, &mut |node, length, hand| {
            goal_distances = goal_distances.fast_min(landmarks[node as usize] + length);
            if let Some(hand) = hand {
                if prunes {
                    self.approaches
                        .add(Passage::new(node, hand), corners.points[node as usize] - goal.point);
                }
                let state = &mut self.nodes[node as usize];
                (state.seen_by_goal, state.goal_distance) = (self.search, length);
            }
        });
        // A straight walk can miss the goal by taking the wrong side of a wall of no thickness.
        if in_sight {
            self.best = (start.point.distance(goal.point), NONE);
        }
        // Sight skips a vertex under the eye, which may be a landmark.
        for edge in mesh.edges_of(goal.polygon).iter().filter(|edge| edge.start == goal.point) {
            goal_distances = goal_distances.fast_min(landmarks[edge.vertex as usize]);
        }
        let informed = stopped.is_none() && goal_distances.is_finite().all();
        let estimate = match informed {
            true => Estimate { lowest: goal_distances, highest: goal_distances, rates },
            false => Estimate { lowest: f32x8::ZERO, highest: f32x8::ZERO, rates: (rates.0, 0.0) },
        };
        self.nearest = (
            if informed { f32::INFINITY } else { start.point.distance(goal.point) * rates.0 },
            NONE,
        );
        for leg in &first_legs {
            self.offer(query, &estimate, leg.to, leg.length, NONE, false);
        }
        self.first_legs = first_legs;
        if let Some(stopped) = stopped {
            return stopped;
        }
        self.approaches.mark(corners, |node| self.nodes[node as usize].on_approach = self.search);

        while let Some((priority, node)) =
            self.queue.pop().filter(|&(priority, _)| priority < self.best.0)
        {
            if priority > limit {
                return Attempt::Limited;
            }
            let state = self.nodes[node as usize];
            if state.settled {
                continue;
            }
            let Some(rest) = budget.checked_sub(1) else { return Attempt::OutOfBudget };
            *budget = rest;
            self.nodes[node as usize].settled = true;
            if state.seen_by_goal == self.search && state.cost + state.goal_distance < self.best.0 {
                self.best = (state.cost + state.goal_distance, node);
            }
            let passage = Passage::new(node, state.hand).0;
            if let Some(end) = node.checked_sub(links.first_node) {
                if pathfinder.can_enter(end, query.filter.mask()) {
                    let cost = links.cost(mesh, end, query.filter) / (ground_cost * mesh.step());
                    self.offer(
                        query,
                        &estimate,
                        links.passage(end ^ 1),
                        state.cost + cost,
                        node,
                        true,
                    );
                }
                // A walk never bends at a link's end without crossing.
                for tangent in links.tangents.get(passage).iter().filter(|_| state.by_link) {
                    self.offer(
                        query,
                        &estimate,
                        tangent.to,
                        state.cost + tangent.length,
                        node,
                        false,
                    );
                }
                continue;
            }
            let point = corners.points[node as usize];
            let incoming = point
                - if state.parent == NONE { start.point } else { pathfinder.point(state.parent) };
            for hand in corners.hands(Passage(passage), incoming) {
                let passage = Passage::new(node, hand).0;
                for index in corners.tangents.span(passage, passage) {
                    let Tangent { to, length } = corners.tangents.items()[index];
                    let is_useless = prunes
                        && corners.dead_ends.contains(index)
                        && self.nodes[to.node() as usize].on_approach != self.search;
                    if !is_useless && hand.is_taut(incoming, corners.direction(node, to.node())) {
                        self.offer(query, &estimate, to, state.cost + length, node, false);
                    }
                }
                for &Tangent { to, length } in links.tangents.get(passage) {
                    if hand.is_taut(incoming, pathfinder.point(to.node()) - point) {
                        self.offer(query, &estimate, to, state.cost + length, node, false);
                    }
                }
            }
        }
        if limited && self.best.0 > limit { Attempt::Limited } else { Attempt::Finished }
    }

    fn begin(&mut self, node_count: usize) {
        self.queue.clear();
        if self.search == u32::MAX {
            self.nodes.clear();
            self.search = 0;
        }
        self.search += 1;
        if self.nodes.len() < node_count {
            self.nodes.resize(node_count, Node::default());
        }
    }

    #[inline]
    fn offer(
        &mut self,
        query: &Query,
        estimate: &Estimate,
        to: Passage,
        cost: f32,
        parent: u32,
        by_link: bool,
    ) {
        let node = to.node();
        let state = &mut self.nodes[node as usize];
        if state.search != self.search {
            let straight = query.pathfinder.point(node).distance(query.goal.point);
            state.estimate =
                estimate.at(query.pathfinder.tables.landmarks[node as usize], straight);
            (state.search, state.settled) = (self.search, false);
            if state.estimate < self.nearest.0 {
                self.nearest = (state.estimate, node);
            }
        } else if state.settled || cost >= state.cost {
            return;
        }
        (state.cost, state.parent, state.hand, state.by_link) = (cost, parent, to.hand(), by_link);
        self.queue.push(cost + state.estimate, node);
    }
}

/// Reports each corner and link end in sight, its distance, and the hand if it can be passed.
struct Lookout<'a> {
    pathfinder: &'a Pathfinder,
    eye: Point,
    /// The other end of the path.
    towards: Location,
    /// The least cost of a step towards it.
    rate: f32,
    limit: f32,
    limited: &'a mut bool,
    /// Set if the other end is seen.
    in_sight: &'a mut bool,
    found: &'a mut dyn FnMut(u32, f32, Option<Hand>),
}

impl Observer for Lookout<'_> {
    #[inline]
    fn vertex(&mut self, spoke: &Edge) -> bool {
        if spoke.start == self.towards.point {
            let edges = self.pathfinder.mesh.edges_of(self.towards.polygon);
            *self.in_sight |= edges.iter().any(|edge| edge.vertex == spoke.vertex);
        }
        let Some(corner) = &self.pathfinder.corners.corners[spoke.vertex as usize] else {
            return false;
        };
        (self.found)(
            spoke.vertex,
            self.eye.distance(spoke.start),
            corner.hand(spoke.start - self.eye),
        );
        true
    }

    #[inline]
    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        if polygon == self.towards.polygon {
            *self.in_sight |= wedge.contains(self.towards.point - self.eye);
        }
        let found =
            |tangent: Tangent| (self.found)(tangent.to.node(), tangent.length, Some(Hand::Right));
        Targets {
            corners: &self.pathfinder.corners,
            links: &self.pathfinder.tables.links,
            eye: self.eye,
            found,
        }
        .polygon(polygon, wedge);
    }

    #[inline]
    fn passes(&mut self, _: u32, edge: &Edge, _: &Wedge) -> bool {
        let distance =
            |point: Point| offset_to_segment(edge.start, edge.end, point).length() as f32;
        let passes = self.limit.is_infinite()
            || distance(self.eye) + self.rate * distance(self.towards.point) <= self.limit;
        *self.limited |= !passes;
        passes
    }
}
