//! The cheapest path when a filter closes some ground or prices it unevenly.
//!
//! Within ground of one cost a path is straight between corners, so this is A* over the corners
//! that the filter leaves, each looking round when it is reached. Borders between costs are
//! crossed at sample points, which [`super::refract`] then slides to their best places.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use glam::DVec2;
use wide::f32x8;

use super::corners::{Corner, Hand};
use super::landmarks::Estimate;
use super::queue::Queue;
use super::route::{Arrival, Query, Waypoint};
use super::sight::{Observer, Sight, Wedge};
use crate::geometry::plan::{Point, offset_to_segment};
use crate::navmesh::{Edge, Location, NONE};

/// Samples along a length of border equal to the distance from start to goal.
const SAMPLES_PER_SPAN: f32 = 20.0;
/// The fewest and the most pieces that the samples cut one edge into.
const PIECES: (u32, u32) = (4, 64);
/// A place on an edge is a fraction with this denominator.
const PLACES: u32 = 1 << 16;

#[derive(Clone, Copy)]
enum Kind {
    /// A vertex that no path bends at.
    Plain,
    Corner(Corner),
    /// A vertex between costs, or the start: a path may leave it in any direction.
    Free,
    LinkEnd(u32),
    /// A sample on this edge, arrived at from the edge's own polygon.
    Border(u32),
}

#[derive(Clone, Copy)]
struct Node {
    kind: Kind,
    at: Location,
    estimate: f32,
    cost: f32,
    parent: u32,
    hand: Hand,
    by_link: bool,
}

#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = crate::hash::combine(self.0, bytes.iter().map(|&byte| u32::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = crate::hash::mix(key);
    }
}

/// Costs here are lattice steps times the filter's cost.
#[derive(Default)]
pub(super) struct CheapestSearch {
    sight: Sight,
    graph: Graph,
    fan: Vec<u32>,
}

#[derive(Default)]
struct Graph {
    /// The start is node 0.
    nodes: Vec<Node>,
    /// The node of each spoke and then of each link end, or [`NONE`].
    fixed: Vec<u32>,
    /// The entries of `fixed` that are set.
    fixed_keys: Vec<u32>,
    /// By edge and place.
    samples: HashMap<u64, u32, BuildHasherDefault<KeyHasher>>,
    queue: Queue,
    goal_polygons: Vec<u32>,
    /// The cheapest complete path so far, and its last node.
    best: (f32, u32),
    /// Lattice steps between samples.
    spacing: f32,
}

impl CheapestSearch {
    /// Looks for a path that costs less than `ceiling`; `least_cost` is that of the cheapest open
    /// ground. Returns whether the waypoints reach the goal.
    pub fn run(
        &mut self,
        query: &Query,
        least_cost: f32,
        ceiling: f32,
        budget: &mut u32,
        waypoints: &mut Vec<Waypoint>,
    ) -> bool {
        let Query { pathfinder, start, goal, filter } = *query;
        let (mesh, links) = (&*pathfinder.mesh, &pathfinder.tables.links);
        let mut estimate = Estimate {
            lowest: f32x8::ZERO,
            highest: f32x8::splat(f32::INFINITY),
            rates: links.cheapest_rates(filter, least_cost),
        };
        for edge in mesh.edges_of(goal.polygon) {
            let (distances, away) = (
                pathfinder.tables.landmarks[edge.vertex as usize],
                edge.start.distance(goal.point),
            );
            estimate.lowest = estimate.lowest.fast_max(distances - away);
            estimate.highest = estimate.highest.fast_min(distances + away);
        }

        self.sight.stand_at(mesh, goal, filter.mask());
        let graph = &mut self.graph;
        graph.goal_polygons.clone_from(&self.sight.roots);
        graph.fixed.resize((mesh.edges.len() + links.ends.len()).max(graph.fixed.len()), NONE);
        graph.fixed_keys.drain(..).for_each(|key| graph.fixed[key as usize] = NONE);
        graph.samples.clear();
        graph.queue.clear();
        graph.nodes.clear();
        graph.best = (ceiling, NONE);
        graph.spacing = (start.point.distance(goal.point) / SAMPLES_PER_SPAN).max(64.0);
        let start_estimate = start.point.distance(goal.point) * estimate.rates.0;
        graph.nodes.push(Node {
            kind: Kind::Free,
            at: start,
            estimate: start_estimate,
            cost: 0.0,
            parent: NONE,
            hand: Hand::Right,
            by_link: false,
        });
        graph.queue.push(start_estimate, 0);

        let mut finished = true;
        while let Some((priority, id)) =
            self.graph.queue.pop().filter(|&(priority, _)| finished && priority < self.graph.best.0)
        {
            let node = &self.graph.nodes[id as usize];
            if priority <= node.cost + node.estimate {
                finished = budget.checked_sub(1).map(|rest| *budget = rest).is_some()
                    && self.expand(query, &estimate, id, budget);
            }
        }
        let complete = finished && self.graph.best.1 != NONE;
        self.graph.write_waypoints(query, complete, waypoints);
        complete
    }

    /// Returns false if the budget ran out.
    fn expand(&mut self, query: &Query, estimate: &Estimate, id: u32, budget: &mut u32) -> bool {
        let (mesh, links, mask) =
            (&*query.pathfinder.mesh, &query.pathfinder.tables.links, query.filter.mask());
        let node = self.graph.nodes[id as usize];
        let mut explorer = Explorer {
            graph: &mut self.graph,
            query,
            estimate,
            from: id,
            eye: node.at.point,
            rate: 0.0,
            taut: None,
            own_border: NONE,
        };
        let mut wedge = Wedge::ALL;
        match node.kind {
            Kind::Plain => return true,
            Kind::Free => {}
            Kind::Corner(corner) => {
                let incoming = node.at.point - explorer.graph.departure(query, node.parent).point;
                explorer.taut = Some((node.hand, incoming));
                wedge = corner.tangents(node.hand);
                let narrowed = if node.hand == Hand::Right {
                    Wedge { left: incoming, ..wedge }
                } else {
                    Wedge { right: incoming, ..wedge }
                };
                if narrowed.right.cross(narrowed.left) > 0 {
                    wedge = narrowed;
                }
            }
            Kind::LinkEnd(end) => {
                if query.pathfinder.can_enter(end, mask) {
                    let far = explorer.link_end(end ^ 1);
                    explorer.offer(
                        far,
                        links.cost(mesh, end, query.filter) / mesh.step(),
                        Hand::Right,
                        true,
                    );
                }
                if !node.by_link {
                    return true;
                }
            }
            Kind::Border(edge) => explorer.own_border = mesh.edge(edge).twin,
        }

        let from = explorer.graph.departure(query, id);
        explorer.eye = from.point;
        self.sight.stand_at(mesh, from, mask);
        std::mem::swap(&mut self.fan, &mut self.sight.roots);
        // Going back to the side that a border was reached from never pays.
        self.fan.retain(|&polygon| explorer.own_border == NONE || polygon != node.at.polygon);
        self.fan.iter().all(|&polygon| {
            self.sight.roots.clear();
            self.sight.roots.push(polygon);
            explorer.rate = query.rate(polygon);
            self.sight.look(mesh, from.point, &wedge, budget, &mut explorer)
        })
    }
}

impl Graph {
    fn register(&mut self, key: u32, node: u32) {
        self.fixed[key as usize] = node;
        self.fixed_keys.push(key);
    }

    /// Where a path goes on from a node: for a sample, just across its border.
    fn departure(&self, query: &Query, id: u32) -> Location {
        let (mesh, node) = (&query.pathfinder.mesh, &self.nodes[id as usize]);
        match node.kind {
            Kind::Border(edge) => mesh.settle(mesh.edge(edge).across, node.at.point.as_dvec2()),
            _ => node.at,
        }
    }

    fn write_waypoints(&self, query: &Query, complete: bool, waypoints: &mut Vec<Waypoint>) {
        let reached =
            (0..self.nodes.len() as u32).filter(|&id| self.nodes[id as usize].cost.is_finite());
        let straight =
            |id: &u32| (self.nodes[*id as usize].at.point - query.goal.point).length_squared();
        let mut id = if complete { self.best.1 } else { reached.min_by_key(straight).unwrap_or(0) };
        waypoints.clear();
        waypoints.extend(complete.then_some(Waypoint::walk(query.goal)));
        while let Some(node) = self.nodes.get(id as usize) {
            match node.kind {
                Kind::Border(edge) => {
                    waypoints.push(Waypoint {
                        at: self.departure(query, id),
                        arrival: Arrival::Border(edge),
                    });
                    waypoints.push(Waypoint::walk(node.at));
                }
                Kind::LinkEnd(end) if node.by_link => {
                    waypoints.push(Waypoint { at: node.at, arrival: Arrival::Link(end ^ 1) })
                }
                _ => waypoints.push(Waypoint::walk(node.at)),
            }
            id = node.parent;
        }
        waypoints.reverse();
    }
}

/// Offers a way to everything that one node sees across ground of one cost.
struct Explorer<'a> {
    graph: &'a mut Graph,
    query: &'a Query<'a>,
    estimate: &'a Estimate,
    from: u32,
    eye: Point,
    /// The cost of this ground.
    rate: f32,
    /// How the path came to the corner that is looking.
    taut: Option<(Hand, Point)>,
    /// The edge of this ground on which the eye stands, if it is a sample.
    own_border: u32,
}

impl Explorer<'_> {
    fn add(&mut self, kind: Kind, at: Location, estimate: f32) -> u32 {
        self.graph.nodes.push(Node {
            kind,
            at,
            estimate,
            cost: f32::INFINITY,
            parent: NONE,
            hand: Hand::Right,
            by_link: false,
        });
        self.graph.nodes.len() as u32 - 1
    }

    fn estimate_at(&self, node: u32, point: Point) -> f32 {
        self.estimate.at(
            self.query.pathfinder.tables.landmarks[node as usize],
            point.distance(self.query.goal.point),
        )
    }

    /// Closed ground can cut a vertex's fan in two, so vertex nodes are found by spoke.
    fn vertex_node(&mut self, spoke: &Edge) -> u32 {
        let (mesh, mask) = (&*self.query.pathfinder.mesh, self.query.filter.mask());
        let spoke_id = mesh.edges.element_offset(spoke).unwrap_or_default() as u32;
        if self.graph.fixed[spoke_id as usize] != NONE {
            return self.graph.fixed[spoke_id as usize];
        }
        let id = self.add(
            Kind::Plain,
            spoke.start_location(),
            self.estimate_at(spoke.vertex, spoke.start),
        );
        let mut one_cost = true;
        self.graph.register(spoke_id, id);
        for clockwise in [true, false] {
            let mut current = spoke_id;
            while let Some(next) =
                mesh.next_spoke(current, clockwise, mask).1.filter(|&next| next != spoke_id)
            {
                one_cost &= self.query.rate(mesh.edge(next).polygon) == self.rate;
                self.graph.register(next, id);
                current = next;
            }
        }
        let is_spiral = self.query.pathfinder.corners.spirals.binary_search(&spoke.vertex).is_ok();
        self.graph.nodes[id as usize].kind = match one_cost && !is_spiral {
            true => Corner::at(mesh, spoke_id, mask).map_or(Kind::Plain, Kind::Corner),
            false => Kind::Free,
        };
        id
    }

    fn link_end(&mut self, end: u32) -> u32 {
        let pathfinder = self.query.pathfinder;
        let key = pathfinder.mesh.edges.len() as u32 + end;
        if self.graph.fixed[key as usize] == NONE {
            let node = pathfinder.tables.links.first_node + end;
            let at = pathfinder.waypoint(node, false).at;
            let id = self.add(Kind::LinkEnd(end), at, self.estimate_at(node, at.point));
            self.graph.register(key, id);
        }
        self.graph.fixed[key as usize]
    }

    fn offer(&mut self, id: u32, added_cost: f32, hand: Hand, by_link: bool) {
        let cost = self.graph.nodes[self.from as usize].cost + added_cost;
        let node = &mut self.graph.nodes[id as usize];
        // Estimates at samples are not consistent, so a node may be reopened; not for noise.
        if cost < node.cost * 0.999_999 && cost + node.estimate < self.graph.best.0 {
            (node.cost, node.parent, node.hand, node.by_link) = (cost, self.from, hand, by_link);
            self.graph.queue.push(cost + node.estimate, id);
        }
    }

    fn walk_to(&mut self, id: u32, point: Point, hand: Hand) {
        if self.taut.is_none_or(|(own_hand, incoming)| own_hand.is_taut(incoming, point - self.eye))
        {
            self.offer(id, self.eye.distance(point) * self.rate, hand, false);
        }
    }

    /// Offers the samples of a border that lie within `wedge`.
    fn border(&mut self, id: u32, edge: &Edge, wedge: &Wedge) {
        let length = edge.start.distance(edge.end);
        let pieces =
            ((length / self.graph.spacing) as u32).clamp(PIECES.0, PIECES.1).next_power_of_two();
        let along = (edge.end - edge.start).as_dvec2();
        let near = f64::from(2.0 * length / pieces as f32);
        // Samples are too coarse for a point close to the border. Dear ground is best left, and
        // a goal in it best approached, by nearly the shortest way.
        let foot = |point: Point| {
            let offset = offset_to_segment(edge.start, edge.end, point);
            let fraction =
                ((point - edge.start).as_dvec2() + offset).dot(along) / along.length_squared();
            (offset.length() < near).then_some((fraction * f64::from(PLACES)) as u32)
        };
        let leaving_dear_ground = self.query.rate(edge.across) < self.rate;
        let extra = if leaving_dear_ground {
            foot(self.eye).filter(|_| id != self.own_border)
        } else {
            foot(self.query.goal.point)
        };
        for place in (1..pieces)
            .map(|piece| piece * (PLACES / pieces))
            .chain(extra.filter(|place| (1..PLACES).contains(place)))
        {
            let exact = edge.start.as_dvec2() + along * (f64::from(place) / f64::from(PLACES));
            if id != self.own_border && !roughly_contains(wedge, exact - self.eye.as_dvec2()) {
                continue;
            }
            let sample = self.sample(id, edge, place, exact);
            let point = self.graph.nodes[sample as usize].at.point;
            if id == self.own_border || wedge.contains(point - self.eye) {
                self.walk_to(sample, point, Hand::Right);
            }
        }
    }

    fn sample(&mut self, id: u32, edge: &Edge, place: u32, exact: DVec2) -> u32 {
        let key = u64::from(id) << 32 | u64::from(place);
        if let Some(&known) = self.graph.samples.get(&key) {
            return known;
        }
        let mesh = &self.query.pathfinder.mesh;
        let at = mesh.settle(edge.polygon, exact);
        let through_end = |spoke: &Edge| {
            self.estimate_at(spoke.vertex, spoke.start)
                - spoke.start.distance(at.point) * self.estimate.rates.1
        };
        let straight = at.point.distance(self.query.goal.point) * self.estimate.rates.0;
        let sample = self.add(
            Kind::Border(id),
            at,
            straight.max(through_end(edge)).max(through_end(mesh.edge(edge.twin))),
        );
        self.graph.samples.insert(key, sample);
        sample
    }
}

/// A quick test that spares making samples which are out of sight.
fn roughly_contains(wedge: &Wedge, direction: DVec2) -> bool {
    wedge.right.as_dvec2().perp_dot(direction) >= 0.0
        && direction.perp_dot(wedge.left.as_dvec2()) >= 0.0
}

impl Observer for Explorer<'_> {
    fn vertex(&mut self, spoke: &Edge) -> bool {
        let id = self.vertex_node(spoke);
        let hand = match self.graph.nodes[id as usize].kind {
            Kind::Corner(corner) => corner.hand(spoke.start - self.eye, spoke),
            Kind::Free => Some(Hand::Right),
            _ => return false,
        };
        hand.inspect(|&hand| self.walk_to(id, spoke.start, hand));
        true
    }

    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        let goal = self.query.goal.point;
        if self.graph.goal_polygons.contains(&polygon) && wedge.contains(goal - self.eye) {
            let cost =
                self.graph.nodes[self.from as usize].cost + self.eye.distance(goal) * self.rate;
            if cost < self.graph.best.0 {
                self.graph.best = (cost, self.from);
            }
        }
        for (end, point) in self.query.pathfinder.tables.links.in_sight(polygon, self.eye, wedge) {
            let id = self.link_end(end);
            self.walk_to(id, point, Hand::Right);
        }
    }

    fn passes(&mut self, id: u32, edge: &Edge, wedge: &Wedge) -> bool {
        if !self.query.pathfinder.mesh.is_open(edge.across, self.query.filter.mask()) {
            return false;
        }
        let distance =
            |point: Point| offset_to_segment(edge.start, edge.end, point).length() as f32;
        let least_cost = || {
            self.graph.nodes[self.from as usize].cost
                + distance(self.eye) * self.rate
                + distance(self.query.goal.point) * self.estimate.rates.0
        };
        if self.graph.best.0.is_finite() && least_cost() >= self.graph.best.0 {
            return false;
        }
        let same_cost = self.query.rate(edge.across) == self.rate;
        if !same_cost {
            self.border(id, edge, wedge);
        }
        same_cost
    }

    fn edge_on(&mut self, id: u32, edge: &Edge) {
        self.passes(id, edge, &Wedge::ALL);
    }
}
