//! The exactly shortest path over ground of one cost: A* over corners and link ends.
//!
//! Only the start and the goal look round; every other line comes from the tables. The search
//! spreads from both, in one queue: from the goal only back up the dead ends that lead to it.

use std::ops::Range;

use wide::f32x8;

use super::corners::{Hand, Passage, Tangent};
use super::dead_ends::Side;
use super::landmarks::Estimate;
use super::lookout::{Outlook, View};
use super::queue::Queue;
use super::route::{Query, Waypoint};
use super::sight::Sight;
use crate::geometry::plan::Point;
use crate::navmesh::NONE;

/// Polygons that an end may look through before the ground counts as wide open. From then on it
/// looks only where a path within a growing limit could run.
const OPEN_GROUND: u32 = 6000;

/// Corners by which a path that has run out of budget may be made longer.
const MOST_PRESSED_CORNERS: usize = 16;

const SIDES: [Side; 2] = [Side::Start, Side::Goal];

/// The arrays are by [`Side`].
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Node {
    /// The search in which the other fields were last set.
    search: u32,
    costs: [f32; 2],
    parents: [u32; 2],
    hands: [Hand; 2],
    settled: [bool; 2],
    by_link: bool,
}

impl Node {
    const UNSEEN: Self = Self {
        search: 0,
        costs: [f32::INFINITY; 2],
        parents: [NONE; 2],
        hands: [Hand::Right; 2],
        settled: [false; 2],
        by_link: false,
    };
}

/// Costs here are in lattice steps of walking.
#[derive(Default)]
pub(super) struct ShortestSearch {
    sight: Sight,
    /// By [`Side`].
    views: [View; 2],
    graph: Graph,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    search: u32,
    /// Of nodes, each doubled and with its side added.
    queue: Queue,
    /// The cheapest complete path so far and where its sides meet; [`NONE`] for the straight line.
    best: (f32, u32),
    /// The node with the least estimate, for a path that runs out of budget.
    nearest: (f32, u32),
}

/// What the search from one side needs to know.
struct Front<'a> {
    query: &'a Query<'a>,
    side: Side,
    origin: Point,
    target: Point,
    estimate: Estimate,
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
        let straight_line = (if in_sight { straight } else { f32::INFINITY }, NONE);
        (self.graph.best, self.graph.nearest) = (straight_line, (f32::INFINITY, NONE));

        let mut limit = f32::INFINITY;
        let mut complete = in_sight && rates.0 >= 1.0;
        while !complete {
            self.graph.best = straight_line;
            match self.attempt(query, ground_cost, rates, limit, budget) {
                Attempt::Finished | Attempt::OutOfBudget if self.graph.best.0.is_finite() => {
                    complete = true
                }
                Attempt::Finished | Attempt::OutOfBudget => break,
                Attempt::Limited if limit.is_infinite() => limit = straight * 1.02 + 4096.0,
                Attempt::Limited => {
                    limit = (limit + 3.0 * (limit - straight)).min(self.graph.best.0 * 1.0001)
                }
            }
        }

        let Graph { nodes, best, nearest, .. } = &self.graph;
        let chain = |from: u32, side: Side| {
            std::iter::successors(Some(from), move |&node| {
                nodes.get(node as usize).map(|state| state.parents[side as usize])
            })
            .take_while(|&node| node != NONE)
        };
        waypoints.clear();
        waypoints.extend(
            chain(if complete { best.1 } else { nearest.1 }, Side::Start)
                .map(|node| pathfinder.waypoint(node, nodes[node as usize].by_link)),
        );
        waypoints.push(Waypoint::walk(start));
        waypoints.reverse();
        if complete {
            let onward = chain(best.1, Side::Goal).skip(1);
            waypoints.extend(onward.map(|node| pathfinder.waypoint(node, false)));
            waypoints.push(Waypoint::walk(goal));
        }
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
        let (Self { sight, views, graph }, ends) = (self, [start, goal]);
        graph.begin(pathfinder.tables.links.node_count());
        let mut stopped = None;
        for (view, [from, towards]) in views.iter_mut().zip([ends, [goal, start]]) {
            let granted = if limit.is_infinite() { OPEN_GROUND.min(*budget) } else { *budget };
            let mut allowance = granted;
            let outlook = Outlook { pathfinder, from, towards, rate: rates.0, limit };
            let is_finished = view.look(outlook, sight, &mut allowance);
            *budget -= granted - allowance;
            // A straight walk can miss the goal by taking the wrong side of a wall of no thickness.
            if view.sees_other_end {
                graph.best = (start.point.distance(goal.point), NONE);
            }
            if !is_finished {
                stopped = Some(if *budget == 0 { Attempt::OutOfBudget } else { Attempt::Limited });
                break;
            }
        }

        let fronts = SIDES.map(|side| {
            // Every path ends in one of the far end's legs, so these distances serve as its own.
            let far_legs = if stopped.is_none() { &views[side as usize ^ 1].legs[..] } else { &[] };
            let distances = far_legs.iter().fold(f32x8::splat(f32::INFINITY), |least, leg| {
                least.fast_min(pathfinder.tables.landmarks[leg.to.node() as usize] + leg.length)
            });
            let (distances, rates) = match distances.is_finite().all() {
                true => (distances, rates),
                false => (f32x8::ZERO, (rates.0, 0.0)),
            };
            Front {
                query,
                side,
                origin: ends[side as usize].point,
                target: ends[side as usize ^ 1].point,
                estimate: Estimate { lowest: distances, highest: distances, rates },
            }
        });
        let is_informed = stopped.is_none() && !views[Side::Goal as usize].legs.is_empty();
        let from_start = start.point.distance(goal.point) * rates.0;
        graph.nearest = (if is_informed { f32::INFINITY } else { from_start }, NONE);
        for (front, view) in fronts.iter().zip(&*views) {
            view.legs.iter().for_each(|leg| graph.offer(front, leg.to, leg.length, NONE, false));
            if let Some(stopped) = stopped {
                if matches!(stopped, Attempt::OutOfBudget) {
                    graph.press_on(front);
                }
                return stopped;
            }
        }

        while let Some((priority, entry)) =
            graph.queue.pop().filter(|&(priority, _)| priority < graph.best.0)
        {
            if priority > limit {
                return Attempt::Limited;
            }
            let (node, side) = (entry / 2, entry as usize % 2);
            if std::mem::replace(&mut graph.nodes[node as usize].settled[side], true) {
                continue;
            }
            let Some(rest) = budget.checked_sub(1) else {
                graph.press_on(&fronts[Side::Start as usize]);
                return Attempt::OutOfBudget;
            };
            *budget = rest;
            match node.checked_sub(pathfinder.tables.links.first_node) {
                Some(end) => graph.expand_link_end(&fronts[side], end, ground_cost),
                None => graph.expand_corner(&fronts[side], node, |span| {
                    pathfinder.tables.dead_ends.taken(SIDES[side], span)
                }),
            }
        }
        let is_limited = views.iter().any(|view| view.is_limited);
        if is_limited && graph.best.0 > limit { Attempt::Limited } else { Attempt::Finished }
    }
}

impl Graph {
    fn begin(&mut self, node_count: usize) {
        self.queue.clear();
        if self.search == u32::MAX {
            self.nodes.clear();
            self.search = 0;
        }
        self.search += 1;
        if self.nodes.len() < node_count {
            self.nodes.resize(node_count, Node::UNSEEN);
        }
    }

    fn expand_link_end(&mut self, front: &Front, end: u32, ground_cost: f32) {
        let Query { pathfinder, filter, .. } = *front.query;
        let (mesh, links) = (&*pathfinder.mesh, &pathfinder.tables.links);
        let at = links.passage(end);
        let Node { costs: [cost, _], by_link, .. } = self.nodes[at.node() as usize];
        if pathfinder.can_enter(end, filter.mask()) {
            let crossing = links.cost(mesh, end, filter) / (ground_cost * mesh.step());
            self.offer(front, links.passage(end ^ 1), cost + crossing, at.node(), true);
        }
        // A walk never bends at a link's end without crossing.
        for tangent in links.tangents.get(at.0).iter().filter(|_| by_link) {
            self.offer(front, tangent.to, cost + tangent.length, at.node(), false);
        }
    }

    /// The search from the start leaves dead ends to the goal's, so when it is cut short it may have
    /// got nowhere. This follows any tangents from its best corner for as long as they lead nearer.
    fn press_on(&mut self, front: &Front) {
        for _ in 0..MOST_PRESSED_CORNERS {
            let node = self.nearest.1;
            if node < front.query.pathfinder.tables.links.first_node {
                self.expand_corner(front, node, |span| span);
            }
            if self.nearest.1 == node {
                return;
            }
        }
    }

    /// `choose` picks from a range of tangents those to follow.
    #[inline]
    fn expand_corner<Chosen: Iterator<Item = usize>>(
        &mut self,
        front: &Front,
        node: u32,
        choose: impl Fn(Range<usize>) -> Chosen,
    ) {
        let (pathfinder, side) = (front.query.pathfinder, front.side as usize);
        let (corners, tables) = (&*pathfinder.corners, &*pathfinder.tables);
        let (state, point) = (self.nodes[node as usize], corners.points[node as usize]);
        let (cost, parent) = (state.costs[side], state.parents[side]);
        let incoming = point - if parent == NONE { front.origin } else { pathfinder.point(parent) };
        for hand in corners.hands(Passage::new(node, state.hands[side]), incoming) {
            let passage = Passage::new(node, hand).0;
            for index in choose(corners.tangents.span(passage, passage)) {
                let Tangent { to, length } = corners.tangents.items()[index];
                if !hand.is_taut(incoming, corners.points[to.node() as usize] - point) {
                    break;
                }
                self.offer(front, to, cost + length, node, false);
            }
            for &Tangent { to, length } in tables.links.tangents.get(passage) {
                let outgoing = pathfinder.point(to.node()) - point;
                if front.side == Side::Start && hand.is_taut(incoming, outgoing) {
                    self.offer(front, to, cost + length, node, false);
                }
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, front: &Front, to: Passage, cost: f32, parent: u32, by_link: bool) {
        let (pathfinder, node, side) = (front.query.pathfinder, to.node(), front.side as usize);
        let state = &mut self.nodes[node as usize];
        if state.search != self.search {
            *state = Node { search: self.search, ..Node::UNSEEN };
        } else if state.settled[side] || cost >= state.costs[side] {
            return;
        }
        (state.costs[side], state.parents[side], state.hands[side]) = (cost, parent, to.hand());
        if cost + state.costs[side ^ 1] < self.best.0 {
            self.best = (cost + state.costs[side ^ 1], node);
        }
        let straight = pathfinder.point(node).distance(front.target);
        let estimate = front.estimate.at(pathfinder.tables.landmarks[node as usize], straight);
        if front.side == Side::Start {
            state.by_link = by_link;
            if estimate < self.nearest.0 {
                self.nearest = (estimate, node);
            }
        }
        if cost + estimate < self.best.0 && pathfinder.tables.dead_ends.goes_on(front.side, to) {
            self.queue.push(cost + estimate, node * 2 + side as u32);
        }
    }
}
