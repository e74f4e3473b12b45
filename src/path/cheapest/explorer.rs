//! What one node of the search sees: vertices, link ends, the goal, and samples on borders.

use glam::DVec2;

use super::{Graph, Kind, Node};
use crate::geometry::plan::{Point, offset_to_segment, side};
use crate::navmesh::{Edge, Location, NONE};
use crate::path::corners::{Corner, Hand};
use crate::path::landmarks::Estimate;
use crate::path::route::Query;
use crate::path::sight::{Observer, Wedge};

/// The fewest and the most pieces that the samples cut one edge into.
const PIECES: (u32, u32) = (4, 64);
/// Ground this many times dearer is also entered opposite its vertices, where it is narrowest.
const STEEP_RISE: f32 = 4.0;
/// In place of a sample: the ground is too thin there to stand on.
const NO_ROOM: u32 = NONE - 1;

/// Offers a way to everything that one node sees across ground of one cost.
pub(super) struct Explorer<'a> {
    pub graph: &'a mut Graph,
    pub query: &'a Query<'a>,
    pub estimate: &'a Estimate,
    pub from: u32,
    pub eye: Point,
    /// The cost of this ground.
    pub rate: f32,
    /// How the path came to the corner that is looking.
    pub taut: Option<(Hand, Point)>,
    /// The edge of this ground on which the eye stands, if it is a sample.
    pub own_border: u32,
}

impl Explorer<'_> {
    fn add(&mut self, kind: Kind, at: Location, estimate: f32) -> u32 {
        self.graph.nodes.push(Node {
            kind,
            at,
            estimate,
            cost: f32::INFINITY,
            seen_at: f32::INFINITY,
            parent: NONE,
            hand: Hand::Right,
            by_link: false,
        });
        self.graph.nodes.len() as u32 - 1
    }

    /// The cost of the path to the eye.
    fn cost(&self) -> f32 {
        self.graph.nodes[self.from as usize].cost
    }

    fn estimate_at(&self, spoke: &Edge) -> f32 {
        let distances = self.query.pathfinder.tables.landmarks.at_vertex(spoke.vertex());
        self.estimate.at(distances, spoke.start.distance(self.query.goal.point))
    }

    /// Closed ground can cut a vertex's fan in two, so vertex nodes are found by spoke.
    fn vertex_node(&mut self, spoke: &Edge) -> u32 {
        let (mesh, mask) = (&*self.query.pathfinder.mesh, self.query.filter.mask());
        let spoke_id = mesh.id_of(spoke);
        if self.graph.fixed[spoke_id as usize] != NONE {
            return self.graph.fixed[spoke_id as usize];
        }
        let id = self.add(Kind::Plain, spoke.start_location(), self.estimate_at(spoke));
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
        self.graph.nodes[id as usize].kind = match one_cost && !spoke.starts_at_spiral() {
            true => Corner::at(mesh, spoke_id, mask).map_or(Kind::Plain, Kind::Corner),
            false => Kind::Free,
        };
        id
    }

    pub fn link_end(&mut self, end: u32) -> u32 {
        let pathfinder = self.query.pathfinder;
        let key = 2 * pathfinder.mesh.edge_id_limit() + end;
        if self.graph.fixed[key as usize] == NONE {
            let at = pathfinder.links().on_mesh.end(end).expect("only attached ends are seen");
            let straight = at.point.distance(self.query.goal.point);
            let estimate = self.estimate.at(pathfinder.tables.landmarks.at_end(end), straight);
            let id = self.add(Kind::LinkEnd(end), at, estimate);
            self.graph.register(key, id);
        }
        self.graph.fixed[key as usize]
    }

    pub fn offer(&mut self, id: u32, added_cost: f32, hand: Hand, by_link: bool) {
        let cost = self.cost() + added_cost;
        let node = &mut self.graph.nodes[id as usize];
        // Estimates at samples are not consistent, so a node may be reopened; not for noise.
        if cost < node.cost * 0.999_999 && cost + node.estimate < self.graph.best.0 {
            (node.cost, node.parent, node.hand, node.by_link) = (cost, self.from, hand, by_link);
            self.graph.queue.push(cost + node.estimate, id);
        }
    }

    fn walk_to(&mut self, id: u32, point: Point, hand: Hand) {
        let is_taut = self
            .taut
            .is_none_or(|(own_hand, incoming)| own_hand.is_taut(incoming, point - self.eye));
        if is_taut && !self.meets_post(self.graph.nodes[id as usize].at) {
            self.offer(id, self.eye.distance(point) * self.rate, hand, false);
        }
    }

    #[inline]
    fn meets_post(&self, to: Location) -> bool {
        let Query { pathfinder, posts, .. } = *self.query;
        !posts.is_empty()
            && posts.block(&pathfinder.mesh, self.graph.departure(self.query, self.from), to)
    }

    fn pieces(&self, edge: &Edge) -> u32 {
        let pieces = edge.start.distance(edge.end) / self.graph.spacing;
        (pieces as u32).clamp(PIECES.0, PIECES.1).next_power_of_two()
    }

    /// Where the edge's samples lie in [`Graph::samples`]: those for the feet of the start and
    /// the goal on it, then the evenly spaced ones, then the feet of the link ends and vertices
    /// beyond it.
    fn slots(&mut self, id: u32, edge: &Edge) -> std::ops::Range<usize> {
        let key = self.query.pathfinder.mesh.edge_id_limit() + id;
        let pathfinder = self.query.pathfinder;
        let link_ends = pathfinder.links().on_mesh.in_polygon(edge.across).len();
        let vertices = pathfinder.mesh.edges_of(edge.across).len();
        let count = self.pieces(edge) as usize + 1 + link_ends + vertices;
        if self.graph.fixed[key as usize] == NONE {
            let first = self.graph.samples.len();
            self.graph.register(key, first as u32);
            self.graph.samples.resize(first + count, NONE);
        }
        let first = self.graph.fixed[key as usize] as usize;
        first..first + count
    }

    /// Whether the sample that is looking costs more than crossing its border somewhere else and
    /// walking to it on the far side. All that it could offer is then offered for less.
    pub fn is_outdone(&mut self, id: u32) -> bool {
        let edge = self.query.pathfinder.mesh.edge(id);
        let (slots, rate) = (self.slots(id, edge), self.query.rate(edge.across));
        let Graph { nodes, samples, fixed, .. } = &*self.graph;
        let own = &nodes[self.from as usize];
        let ends = [fixed[id as usize], fixed[edge.twin as usize]];
        let mut rivals =
            samples[slots].iter().chain(&ends).filter_map(|&id| nodes.get(id as usize));
        rivals.any(|rival| {
            rival.cost < own.cost
                && rival.cost + rival.at.point.distance(own.at.point) * rate < own.cost
        })
    }

    /// Whether all of the edge within `wedge` is reached for less by way of one of its ends.
    #[inline]
    fn is_overtaken(&self, id: u32, edge: &Edge, wedge: &Wedge) -> bool {
        let next = self.query.pathfinder.mesh.polygon(edge.polygon).next(id);
        let [start, end] = [id, next].map(|spoke| {
            let node = self.graph.nodes.get(self.graph.fixed[spoke as usize] as usize);
            node.map_or(f32::INFINITY, |node| node.seen_at)
        });
        wedge.is_overtaken(self.eye, edge, [self.cost(), start, end], self.rate)
    }

    /// Offers the samples of a border that lie within `wedge`.
    fn border(&mut self, id: u32, edge: &Edge, wedge: &Wedge) {
        let (first_slot, pieces) = (self.slots(id, edge).start, self.pieces(edge));
        let stride = (edge.end - edge.start).as_dvec2() / f64::from(pieces);
        for piece in 1..pieces {
            let place = edge.start.as_dvec2() + stride * f64::from(piece);
            self.walk_to_sample(id, place, Some(first_slot + 1 + piece as usize), wedge);
        }
        // Samples are too coarse for a point close to the border. Dear ground is best left, and
        // a goal or a link in it best approached, by nearly the shortest way.
        let (eye, query) = (self.eye, self.query);
        let start_slot = (self.from == 0).then_some(first_slot);
        let leaves_dear_ground = query.rate(edge.across) < self.rate;
        let is_steep = query.rate(edge.across) >= STEEP_RISE * self.rate;
        let is_own = id == self.own_border;
        let mut walk_to_foot = |point: Point, slot: Option<usize>| {
            let offset = offset_to_segment(edge.start, edge.end, point);
            let between_ends = [(edge.start, edge.end), (edge.end, edge.start)]
                .iter()
                .all(|&(near, far)| (point - near).dot(far - near) > 0);
            if between_ends && offset.length_squared() < 4.0 * stride.length_squared() {
                self.walk_to_sample(id, point.as_dvec2() + offset, slot, wedge);
            }
        };
        if !leaves_dear_ground {
            walk_to_foot(query.goal.point, Some(first_slot + 1));
            let ends = query.pathfinder.links().on_mesh.in_sight(edge.across, eye, &Wedge::ALL);
            let vertices = query.pathfinder.mesh.edges_of(edge.across).iter();
            let vertices = vertices.map(|other| other.start).take_while(|_| is_steep);
            let is_aside = |&point: &Point| side(edge.start, edge.end, point) != 0;
            let points = ends.map(|(_, point)| point).chain(vertices).filter(is_aside);
            for (slot, point) in (first_slot + 1 + pieces as usize..).zip(points) {
                walk_to_foot(point, Some(slot));
            }
        } else if !is_own {
            walk_to_foot(eye, start_slot);
        }
    }

    #[inline]
    fn walk_to_sample(&mut self, id: u32, place: DVec2, slot: Option<usize>, wedge: &Wedge) {
        let mut sample = slot.map_or(NONE, |slot| self.graph.samples[slot]);
        if sample == NONE {
            if id != self.own_border && !roughly_contains(wedge, place - self.eye.as_dvec2()) {
                return;
            }
            sample = self.add_sample(id, place).unwrap_or(NO_ROOM);
            slot.inspect(|&slot| self.graph.samples[slot] = sample);
        }
        let Some(node) = self.graph.nodes.get(sample as usize) else { return };
        if id == self.own_border || wedge.contains(node.at.point - self.eye) {
            self.walk_to(sample, node.at.point, Hand::Right);
        }
    }

    fn add_sample(&mut self, id: u32, place: DVec2) -> Option<u32> {
        let mesh = &self.query.pathfinder.mesh;
        let edge = mesh.edge(id);
        let at = mesh.settle_closely(edge.polygon, place)?;
        mesh.settle_closely(edge.across, at.point.as_dvec2())?;
        let through_end = |spoke: &Edge| {
            self.estimate_at(spoke) - spoke.start.distance(at.point) * self.estimate.rates.1
        };
        let straight = at.point.distance(self.query.goal.point) * self.estimate.rates.0;
        let estimate = straight.max(through_end(edge)).max(through_end(mesh.edge(edge.twin)));
        Some(self.add(Kind::Border(id), at, estimate))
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
        let cost = self.cost() + self.eye.distance(spoke.start) * self.rate;
        let node = &mut self.graph.nodes[id as usize];
        node.seen_at = node.seen_at.min(cost);
        let hand = match node.kind {
            Kind::Corner(corner) => corner.hand(spoke.start - self.eye),
            Kind::Free => Some(Hand::Right),
            _ => return false,
        };
        hand.inspect(|&hand| self.walk_to(id, spoke.start, hand));
        true
    }

    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        let goal = self.query.goal.point;
        if self.graph.goal_polygons.contains(&polygon) && wedge.contains(goal - self.eye) {
            let cost = self.cost() + self.eye.distance(goal) * self.rate;
            if cost < self.graph.best.0 && !self.meets_post(self.query.goal) {
                self.graph.best = (cost, self.from);
            }
        }
        for (end, point) in self.query.pathfinder.links().on_mesh.in_sight(polygon, self.eye, wedge)
        {
            let id = self.link_end(end);
            self.walk_to(id, point, Hand::Right);
        }
        let (eye, Query { pathfinder, posts, .. }) = (self.eye, *self.query);
        for (index, at) in posts.spots_in(polygon).filter(|(_, at)| wedge.contains(at.point - eye))
        {
            let key = 2 * (pathfinder.mesh.edge_id_limit() + pathfinder.links().slot_count) + index;
            if self.graph.fixed[key as usize] == NONE {
                let id = self.add(Kind::Free, at, at.point.distance(goal) * self.estimate.rates.0);
                self.graph.register(key, id);
            }
            self.walk_to(self.graph.fixed[key as usize], at.point, Hand::Right);
        }
    }

    fn passes(&mut self, id: u32, edge: &Edge, wedge: &Wedge) -> bool {
        if !self.query.pathfinder.mesh.is_open(edge.across, self.query.filter.mask()) {
            return false;
        }
        // With posts about, what is in sight may not be in reach.
        if self.query.posts.is_empty() && self.is_overtaken(id, edge, wedge) {
            return false;
        }
        let distance =
            |point: Point| offset_to_segment(edge.start, edge.end, point).length() as f32;
        let least_cost = || {
            self.cost()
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
