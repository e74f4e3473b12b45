//! Lowers the distances from one landmark until no walk can beat them.
//!
//! This is Dijkstra's search in which each corner looks into its own shadow. Sight stops at an edge
//! where the edge's ends do better, as in Xin and Wang's filter for geodesics, so the work is about
//! linear on open ground too.

use std::sync::Arc;

use super::{Distances, LINK_END, Landmarks, Linked};
use crate::geometry::plan::Point;
use crate::navmesh::{Edge, Filter, NavMesh};
use crate::path::corners::Corner;
use crate::path::queue::Queue;
use crate::path::sight::{Observer, Sight, Wedge};

/// A distance is lowered only below this share of itself. Less than that is rounding.
const GAIN: f32 = 0.999_999_6;

/// How a node came by its distance.
#[derive(Clone, Copy)]
enum Arrival {
    Unknown,
    Walk(Point),
    Link,
}

struct Spread<'a> {
    landmarks: &'a mut Landmarks,
    ground: &'a Linked,
    lane: usize,
    /// Of indices in `visits`.
    queue: Queue,
    visits: Vec<(u32, f32, Arrival)>,
    /// The node that is looking.
    eye: Point,
    distance: f32,
}

impl Landmarks {
    #[inline]
    pub(super) fn set_distance(&mut self, base: &NavMesh, node: u32, lane: usize, distance: f32) {
        if node & LINK_END != 0 {
            return self.at_ends.get_mut(node & !LINK_END).0.as_mut_array()[lane] = distance;
        }
        if self.at_vertices.get(node).is_none() {
            let ids = base.tile_with(base.edge(base.vertex(node).spoke).polygon).vertices.clone();
            self.at_vertices.insert(ids.start, ids.map(|_| Distances::UNKNOWN).collect());
        }
        self.at_vertices.change_from(node)[0].0.as_mut_array()[lane] = distance;
    }

    /// Spreads from the nodes that are pending in a lane, and leaves those that the budget does
    /// not reach pending. Returns the polygons that it looked through.
    pub(super) fn spread(&mut self, ground: &Linked, lane: usize, budget: u32) -> u32 {
        let (bit, mut seeds) = (1 << lane, Vec::new());
        Arc::make_mut(&mut self.pending).retain_mut(|(node, lanes)| {
            seeds.extend((*lanes & bit != 0).then_some(*node));
            *lanes &= !bit;
            *lanes != 0
        });
        let (queue, visits, eye) = Default::default();
        let mut spread =
            Spread { landmarks: self, ground, lane, queue, visits, eye, distance: 0.0 };
        for &node in &seeds {
            spread.visit(node, spread.known(node), Arrival::Unknown);
        }
        let (mut sight, mut spent) = (Sight::default(), 0_u32);
        while spent < budget
            && let Some((_, visit)) = spread.queue.pop()
        {
            let (node, distance, arrival) = spread.visits[visit as usize];
            // A node that has been lowered since is looked from later, or has nothing to add.
            if distance <= spread.known(node) {
                spent = spent.saturating_add(spread.expand(node, arrival, &mut sight));
            }
        }
        let left = spread.pause(&mut sight);
        self.add_pending(left.into_iter().map(|node| (node, bit)));
        spent.saturating_add(1 + seeds.len() as u32)
    }
}

impl Spread<'_> {
    #[inline]
    fn known(&self, node: u32) -> f32 {
        self.landmarks.of_node(node)[self.lane]
    }

    /// The nodes that have yet to look. They will look all round, which the end of a link that was
    /// walked to must not: among many links, that takes time with the square of their number.
    fn pause(mut self, sight: &mut Sight) -> Vec<u32> {
        let mut left = Vec::new();
        while let Some((_, visit)) = self.queue.pop() {
            match self.visits[visit as usize] {
                (node, distance, _) if distance > self.known(node) => {}
                (node, _, arrival @ Arrival::Walk(_)) if node & LINK_END != 0 => {
                    self.expand(node, arrival, sight);
                }
                (node, ..) => left.push(node),
            }
        }
        left
    }

    #[inline]
    fn visit(&mut self, node: u32, distance: f32, arrival: Arrival) {
        if distance.is_finite() {
            self.queue.push(distance, self.visits.len() as u32);
            self.visits.push((node, distance, arrival));
        }
    }

    #[inline]
    fn lowers(&mut self, node: u32, distance: f32) -> bool {
        let is_lower = distance < self.known(node) * GAIN;
        if is_lower {
            self.landmarks.set_distance(&self.ground.base, node, self.lane, distance);
        }
        is_lower
    }

    fn expand(&mut self, node: u32, arrival: Arrival, sight: &mut Sight) -> u32 {
        let Linked { mesh, base, links, .. } = self.ground;
        self.distance = self.known(node);
        let (at, wedge) = if node & LINK_END != 0 {
            let end = node & !LINK_END;
            let Some(at) = links.on_base.end(end) else { return 1 };
            let beyond = self.distance + links.cost(mesh, end, &Filter::ALL) / mesh.step();
            if self.lowers(node ^ 1, beyond) {
                self.visit(node ^ 1, beyond, Arrival::Link);
            }
            // Nobody walks to it only to walk on.
            (at, (!matches!(arrival, Arrival::Walk(_))).then_some(Wedge::ALL))
        } else {
            let vertex = base.vertex(node);
            let wedge = match arrival {
                Arrival::Walk(incoming) => Corner::of(vertex).shadow(incoming),
                _ => Wedge::ALL,
            };
            (base.edge(vertex.spoke).start_location(), Some(wedge))
        };
        self.landmarks.offer_landmark(node, self.lane, || base.position(at));
        let Some(wedge) = wedge else { return 4 };
        self.eye = at.point;
        sight.stand_at(base, at, u32::MAX);
        // Sight skips a vertex at the eye, where a link's end may lie.
        if let Some(spoke) = base.edges_of(at.polygon).iter().find(|edge| edge.start == at.point) {
            self.lowers(spoke.vertex(), self.distance);
        }
        let mut allowance = u32::MAX;
        sight.look(base, at.point, &wedge, &mut allowance, self);
        // With its filter, a polygon takes twice as long as one of a visibility list.
        (u32::MAX - allowance).saturating_mul(2).saturating_add(12)
    }
}

impl Observer for Spread<'_> {
    #[inline]
    fn vertex(&mut self, spoke: &Edge) -> bool {
        let (node, incoming) = (spoke.vertex(), spoke.start - self.eye);
        let distance = self.distance + self.eye.distance(spoke.start);
        if self.lowers(node, distance)
            && spoke.starts_at_corner()
            && Corner::of(self.ground.base.vertex(node)).hand(incoming).is_some()
        {
            self.visit(node, distance, Arrival::Walk(incoming));
        }
        false
    }

    #[inline]
    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        let links = &self.ground.links;
        if !links.is_empty() {
            for (end, point) in links.on_base.in_sight(polygon, self.eye, wedge) {
                let distance = self.distance + self.eye.distance(point);
                if self.lowers(end | LINK_END, distance) {
                    self.visit(end | LINK_END, distance, Arrival::Walk(point - self.eye));
                }
            }
        }
    }

    #[inline]
    fn passes(&mut self, _: u32, edge: &Edge, wedge: &Wedge) -> bool {
        let ends = [edge, self.ground.base.edge(edge.twin)].map(|spoke| self.known(spoke.vertex()));
        !wedge.is_overtaken(self.eye, edge, [self.distance, ends[0], ends[1]], 1.0)
    }
}
