//! True distances from eight landmarks to every node, which bound any path from below.
//!
//! By the triangle inequality, no path between two points is shorter than the difference of
//! their distances to a landmark. Links count as open both ways, so switching one is safe.

use wide::f32x8;

use super::corners::{Corners, Hand, Passage, Sightings, Tangent, Vertices};
use super::links::{Links, Targets};
use super::queue::Queue;
use super::sight::{Sight, Wedge};
use crate::geometry::plan::Point;
use crate::geometry::sets::DisjointSets;
use crate::groups::Groups;
use crate::navmesh::{Edge, Filter, Location, NavMesh};

const LANDMARK_COUNT: usize = 8;
/// Corners and link ends below which ground is searched faster than landmarks would help.
const FEWEST_NODES: usize = 24;

/// Lattice steps, by node. Each stretch of connected ground has landmarks of its own, or zeros.
pub(super) fn measure_landmarks(
    mesh: &NavMesh,
    corners: &Corners,
    sightings: &Sightings,
    links: &Links,
) -> Vec<f32x8> {
    let mut survey = Survey {
        mesh,
        corners,
        sightings,
        links,
        sight: Sight::default(),
        queue: Queue::default(),
        visits: vec![Visit::NONE; links.node_count()],
        nearest: vec![f32::INFINITY; links.node_count()],
        table: vec![f32x8::ZERO; links.node_count()],
    };
    if !corners.spirals.is_empty() {
        return survey.table;
    }
    let territories = survey.territories();
    for territory in 0..mesh.polygons.len() as u32 {
        let nodes = territories.get(territory);
        if nodes.iter().filter(|&&node| survey.is_turning_point(node)).count() >= FEWEST_NODES {
            survey.measure(nodes);
        }
    }
    survey.table
}

/// The shortest taut way from a landmark that passes a node.
#[derive(Clone, Copy)]
struct Visit {
    distance: f32,
    hand: Hand,
    /// Where its last leg starts.
    from: Point,
}

impl Visit {
    const NONE: Self = Self { distance: f32::INFINITY, hand: Hand::Right, from: Point::new(0, 0) };
}

struct Survey<'a> {
    mesh: &'a NavMesh,
    corners: &'a Corners,
    sightings: &'a Sightings,
    links: &'a Links,
    sight: Sight,
    queue: Queue,
    visits: Vec<Visit>,
    /// No node is further than this from the nearest landmark.
    nearest: Vec<f32>,
    table: Vec<f32x8>,
}

impl Survey<'_> {
    /// `None` for the end of a link that is not attached.
    fn location(&self, node: u32) -> Option<Location> {
        match node.checked_sub(self.links.first_node) {
            None => Some(self.corners.location(self.mesh, node)),
            Some(end) => self.links.crossing(end).map(|(at, _)| at),
        }
    }

    fn is_turning_point(&self, node: u32) -> bool {
        self.corners.corners.get(node as usize).is_none_or(Option::is_some)
    }

    /// The nodes of each set of islands that links join, listed under its lowest polygon.
    fn territories(&self) -> Groups<u32> {
        let island = |at: Location| self.mesh.polygon(at.polygon).island;
        let mut sets = DisjointSets::new(self.mesh.polygons.len());
        for (from, to) in
            (0..self.links.ends.len() as u32).filter_map(|end| self.links.crossing(end))
        {
            sets.join(island(from), island(to));
        }
        let nodes = 0..self.links.node_count() as u32;
        let members: Vec<(u32, u32)> = nodes
            .filter_map(|node| Some((sets.root(island(self.location(node)?)), node)))
            .collect();
        Groups::new(self.mesh.polygons.len(), members.into_iter())
    }

    /// Each landmark is the turning point furthest from those before it.
    fn measure(&mut self, nodes: &[u32]) {
        let turning_points: Vec<u32> =
            nodes.iter().copied().filter(|&node| self.is_turning_point(node)).collect();
        self.spread(turning_points[0], nodes);
        for lane in 0..LANDMARK_COUNT {
            for &node in nodes {
                let (distance, nearest) =
                    (self.visits[node as usize].distance, &mut self.nearest[node as usize]);
                // The first spread was from no landmark.
                *nearest = if lane <= 1 { distance } else { nearest.min(distance) };
            }
            let landmark = self.furthest(&turning_points);
            self.spread(landmark, nodes);
            for &node in nodes {
                self.table[node as usize].as_mut_array()[lane] =
                    self.visits[node as usize].distance;
            }
        }
        turning_points.iter().for_each(|&node| self.add_last_legs(node));
        debug_assert!(nodes.iter().all(|&node| self.table[node as usize].is_finite().all()));
    }

    /// Taut ways miss many corners, so one that seems the furthest is first measured by way of the
    /// ends of its lines.
    fn furthest(&mut self, turning_points: &[u32]) -> u32 {
        let Self { corners, links, nearest, .. } = self;
        let mut best = (0.0, turning_points[0]);
        for &node in turning_points {
            let mut distance = nearest[node as usize];
            let mut lines =
                both_hands(&corners.tangents, node).iter().chain(both_hands(&links.tangents, node));
            while distance > best.0
                && let Some(line) = lines.next()
            {
                distance = distance.min(nearest[line.to.node() as usize] + line.length);
            }
            nearest[node as usize] = distance;
            if distance > best.0 && distance.is_finite() {
                best = (distance, node);
            }
        }
        best.1
    }

    /// Dijkstra's search over taut paths from one landmark. It is exact for the nodes that shortest
    /// paths go on from, and for those in sight.
    fn spread(&mut self, landmark: u32, nodes: &[u32]) {
        let Some(at) = self.location(landmark) else { return };
        let Self { mesh, corners, links, sight, queue, visits, .. } = self;
        nodes.iter().for_each(|&node| visits[node as usize] = Visit::NONE);
        let offer = |visits: &mut [Visit], queue: &mut Queue, to: Passage, distance, from| {
            let visit = &mut visits[to.node() as usize];
            if distance < visit.distance {
                *visit = Visit { distance, hand: to.hand(), from };
                queue.push(distance, to.node());
            }
        };
        offer(visits, queue, Passage::new(landmark, Hand::Right), 0.0, at.point);
        sight.stand_at(mesh, at, u32::MAX);
        let found = |line: Tangent| offer(visits, queue, line.to, line.length, at.point);
        let mut ends = Targets { corners, links, eye: at.point, found };
        sight.look(mesh, at.point, &Wedge::ALL, &mut { u32::MAX }, &mut ends);

        while let Some((distance, node)) = queue.pop() {
            let visit = visits[node as usize];
            if distance > visit.distance {
                continue;
            }
            let point = match node.checked_sub(links.first_node) {
                Some(end) => {
                    let Some((near, _)) = links.crossing(end) else { continue };
                    let cost = links.cost(mesh, end, &Filter::ALL) / mesh.step();
                    offer(visits, queue, links.passage(end ^ 1), distance + cost, near.point);
                    near.point
                }
                None => {
                    let point = corners.points[node as usize];
                    let incoming = point - visit.from;
                    for hand in corners.hands(Passage::new(node, visit.hand), incoming) {
                        let is_taut = |line: &&Tangent| {
                            hand.is_taut(incoming, corners.points[line.to.node() as usize] - point)
                        };
                        let lines = corners.tangents.get(Passage::new(node, hand).0);
                        for line in lines.iter().take_while(is_taut) {
                            offer(visits, queue, line.to, distance + line.length, point);
                        }
                    }
                    point
                }
            };
            for line in both_hands(&links.tangents, node) {
                offer(visits, queue, line.to, distance + line.length, point);
            }
        }

        // Only now, since a corner that is met head on must not stop the ways that pass it.
        look_all_round(mesh, sight, at, |spoke| {
            let known = &mut visits[spoke.vertex as usize].distance;
            *known = known.min(at.point.distance(spoke.start));
        });
    }

    /// A shortest path's last leg need not be tangent where it ends, so tangents alone give
    /// distances that are too long. This offers the node's distances to all that it sees.
    fn add_last_legs(&mut self, node: u32) {
        let Some(at) = self.location(node) else { return };
        let Self { mesh, corners, sightings, links, sight, table, .. } = self;
        let own = table[node as usize];
        let mut offer = |vertex: u32| {
            let known = &mut table[vertex as usize];
            *known = known.fast_min(own + at.point.distance(corners.points[vertex as usize]));
        };
        if node < links.first_node {
            return sightings.from(node).iter().copied().for_each(offer);
        }
        sight.stand_at(mesh, at, u32::MAX);
        look_all_round(mesh, sight, at, |spoke| offer(spoke.vertex));
    }
}

#[inline]
fn both_hands(table: &Groups<Tangent>, node: u32) -> &[Tangent] {
    let [first, last] = Hand::BOTH.map(|hand| Passage::new(node, hand).0);
    &table.items()[table.span(first, last)]
}

/// Visits every vertex in sight of the place where `sight` stands.
fn look_all_round(mesh: &NavMesh, sight: &mut Sight, at: Location, mut visit: impl FnMut(&Edge)) {
    let mut observer = Vertices(|spoke: &Edge| {
        visit(spoke);
        false
    });
    sight.look(mesh, at.point, &Wedge::ALL, &mut { u32::MAX }, &mut observer);
    // A link's end may lie exactly on a vertex, which sight skips.
    mesh.edges_of(at.polygon).iter().for_each(visit);
}

/// Bounds the cost from a node to one goal from below.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// The goal's distances to the landmarks lie between these.
    pub lowest: f32x8,
    pub highest: f32x8,
    /// The least cost of a step as the crow flies, and of a step between landmark distances.
    pub rates: (f32, f32),
}

impl Estimate {
    #[inline]
    pub fn at(&self, distances: f32x8, straight_distance: f32) -> f32 {
        let by_landmarks =
            (self.lowest - distances).fast_max(distances - self.highest).fast_reduce_max();
        let (straight, by_landmarks) =
            (straight_distance * self.rates.0, by_landmarks * self.rates.1);
        if by_landmarks > straight { by_landmarks } else { straight }
    }
}
