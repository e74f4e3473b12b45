//! Drapes a navmesh over its own heights. A polygon is flat only in plan: it may span a floor and
//! a ramp, or a hill.

use glam::{DVec2, Vec3};

use super::{Drawing, Topic};
use crate::geometry::plan::{Point, side};
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::{Location, NONE, NavMesh};

/// Cells: the sides that are not split any further, and how far a shape may be from the ground.
const SHORTEST_SIDE: f64 = 3.0;
const TOLERANCE: f32 = 0.15;

/// One polygon's ground. Places are in lattice steps.
#[derive(Clone, Copy)]
struct Ground<'a> {
    mesh: &'a NavMesh,
    polygon: u32,
}

impl Ground<'_> {
    fn at(&self, place: DVec2) -> Vec3 {
        self.mesh.position(Location { polygon: self.polygon, point: Point::nearest(place) })
    }

    /// Whether the straight line between two places keeps to the ground.
    fn is_straight(&self, start: DVec2, end: DVec2) -> bool {
        let cell = f64::from(1 << CELL_SHIFT);
        let gaps = (start.distance(end) / (SHORTEST_SIDE * cell)) as u32 + 1;
        let [low, high] = [start, end].map(|place| self.at(place).y);
        (1..gaps).map(|gap| gap as f32 / gaps as f32).all(|share| {
            let miss = self.at(start.lerp(end, share.into())).y - (low + (high - low) * share);
            miss.abs() <= TOLERANCE * cell as f32 * self.mesh.step()
        })
    }
}

impl Drawing {
    pub(super) fn add_mesh(&mut self, mesh: &NavMesh) {
        let (mut lines, mut triangles) = (Vec::new(), Vec::new());
        for edge in &mesh.edges {
            let (ground, hub) =
                (Ground { mesh, polygon: edge.polygon }, mesh.edges_of(edge.polygon)[0].start);
            let topic = if edge.across == NONE { Topic::Walls } else { Topic::Edges };
            if edge.across > edge.polygon && self.wants(topic) {
                lines.push([edge.start, edge.end].map(Point::as_dvec2));
            }
            while let Some([start, end]) = lines.pop() {
                match ground.is_straight(start, end) {
                    true => self.line(topic, ground.at(start), ground.at(end)),
                    false => {
                        lines.extend([[start.midpoint(end), end], [start, start.midpoint(end)]])
                    }
                }
            }
            if self.wants(Topic::Ground) && side(edge.start, edge.end, hub) > 0 {
                triangles.push([hub, edge.end, edge.start].map(Point::as_dvec2));
            }
            while let Some(mut corners) = triangles.pop() {
                let length = |&first: &usize| {
                    corners[first].distance_squared(corners[(first + 1) % 3]).to_bits()
                };
                let longest = (0..3).max_by_key(length).unwrap_or(0);
                corners.rotate_left(longest);
                let ([start, end, apex], middle) = (corners, corners[0].midpoint(corners[1]));
                if [(start, end), (end, apex), (apex, start), (apex, middle)]
                    .into_iter()
                    .all(|(from, to)| ground.is_straight(from, to))
                {
                    self.triangle(
                        Topic::Ground,
                        corners.map(|corner| ground.at(corner)),
                        Topic::Ground.colour(),
                    );
                } else {
                    triangles.extend([[start, middle, apex], [middle, end, apex]]);
                }
            }
        }
    }
}
