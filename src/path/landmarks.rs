//! True distances from eight landmarks to every node, which bound any path from below.
//!
//! By the triangle inequality, no path between two points is shorter than the difference of
//! their distances to a landmark. Links count as open both ways, so switching one is safe.

use wide::f32x8;

use super::corners::{Corners, Hand, Passage, Tangent, Vertices};
use super::links::{Links, Targets};
use super::queue::Queue;
use super::sight::{Sight, Wedge};
use crate::geometry::sets::DisjointSets;
use crate::groups::Groups;
use crate::navmesh::{Edge, Filter, Location, NavMesh};

const LANDMARK_COUNT: usize = 8;
/// Corners and link ends below which ground is searched faster than landmarks would help.
const FEWEST_NODES: usize = 24;

/// Lattice steps, by node. Each stretch of connected ground has landmarks of its own, or zeros.
pub(super) fn measure_landmarks(mesh: &NavMesh, corners: &Corners, links: &Links) -> Vec<f32x8> {
    let mut survey = Survey {
        mesh,
        corners,
        links,
        sight: Sight::default(),
        queue: Queue::default(),
        distances: vec![f32::INFINITY; links.node_count()],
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

struct Survey<'a> {
    mesh: &'a NavMesh,
    corners: &'a Corners,
    links: &'a Links,
    sight: Sight,
    queue: Queue,
    distances: Vec<f32>,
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
        let mut nearest: Vec<f32> =
            turning_points.iter().map(|&node| self.distances[node as usize]).collect();
        for lane in 0..LANDMARK_COUNT {
            let reached = (0..nearest.len()).filter(|&index| nearest[index].is_finite());
            let furthest = reached
                .max_by(|&first, &second| nearest[first].total_cmp(&nearest[second]))
                .unwrap_or(0);
            self.spread(turning_points[furthest], nodes);
            for &node in nodes {
                self.table[node as usize].as_mut_array()[lane] = self.distances[node as usize];
            }
            for (nearest, &node) in nearest.iter_mut().zip(&turning_points) {
                let distance = self.distances[node as usize];
                *nearest = if lane == 0 { distance } else { nearest.min(distance) };
            }
        }
        turning_points.iter().for_each(|&node| self.add_last_legs(node));
        debug_assert!(nodes.iter().all(|&node| self.table[node as usize].is_finite().all()));
    }

    /// Dijkstra's search over tangents from one landmark.
    fn spread(&mut self, landmark: u32, nodes: &[u32]) {
        let Some(at) = self.location(landmark) else { return };
        let Self { mesh, corners, links, sight, queue, distances, .. } = self;
        nodes.iter().for_each(|&node| distances[node as usize] = f32::INFINITY);
        sight.stand_at(mesh, at, u32::MAX);
        let mut in_sight = vec![(landmark, 0.0)];
        let mut ends = Targets {
            corners,
            links,
            eye: at.point,
            found: |tangent: Tangent| in_sight.push((tangent.to.node(), tangent.length)),
        };
        sight.look(mesh, at.point, &Wedge::ALL, &mut { u32::MAX }, &mut ends);
        let mut vertices = Vertices(|spoke: &Edge| {
            in_sight.push((spoke.vertex, at.point.distance(spoke.start)));
            false
        });
        sight.look(mesh, at.point, &Wedge::ALL, &mut { u32::MAX }, &mut vertices);
        // A link's end may lie exactly on a vertex, which sight skips.
        in_sight.extend(
            mesh.edges_of(at.polygon)
                .iter()
                .map(|edge| (edge.vertex, at.point.distance(edge.start))),
        );

        let offer = |distances: &mut [f32], queue: &mut Queue, node: u32, distance: f32| {
            if distance < distances[node as usize] {
                distances[node as usize] = distance;
                queue.push(distance, node);
            }
        };
        in_sight.into_iter().for_each(|(node, distance)| offer(distances, queue, node, distance));
        while let Some((distance, node)) = queue.pop() {
            if distance > distances[node as usize] {
                continue;
            }
            let [first, last] = Hand::BOTH.map(|hand| Passage::new(node, hand).0);
            for table in [&corners.tangents, &links.tangents] {
                for tangent in &table.items()[table.span(first, last)] {
                    offer(distances, queue, tangent.to.node(), distance + tangent.length);
                }
            }
            if let Some(end) = node.checked_sub(links.first_node) {
                let cost = links.cost(mesh, end, &Filter::ALL) / mesh.step();
                offer(distances, queue, links.first_node + (end ^ 1), distance + cost);
            }
        }
    }

    /// A shortest path's last leg need not be tangent where it ends, so tangents alone give
    /// distances that are too long. This offers the node's distances to all that it sees.
    fn add_last_legs(&mut self, node: u32) {
        let Some(at) = self.location(node) else { return };
        let Self { mesh, corners, sight, table, .. } = self;
        let own = table[node as usize];
        let mut offer = Vertices(|spoke: &Edge| {
            let known = &mut table[spoke.vertex as usize];
            *known = known.fast_min(own + at.point.distance(spoke.start));
            corners.corners[spoke.vertex as usize].is_some()
        });
        sight.stand_at(mesh, at, u32::MAX);
        match corners.corners.get(node as usize) {
            Some(Some(corner)) => {
                for hand in Hand::BOTH {
                    sight.look(
                        mesh,
                        at.point,
                        &corner.tangents(hand),
                        &mut { u32::MAX },
                        &mut offer,
                    );
                }
            }
            _ => {
                sight.look(mesh, at.point, &Wedge::ALL, &mut { u32::MAX }, &mut offer);
                mesh.edges_of(at.polygon).iter().for_each(|edge| _ = offer.0(edge));
            }
        }
    }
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
