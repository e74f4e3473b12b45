//! How much room there is at a corner.

use super::{Flood, Location, NavMesh, RayEnd};
use crate::geometry::plan::Point;

/// The sine of the angle by which the way across a gap may lean towards a corner's own wall.
const LEAN: f32 = 0.02;

impl NavMesh {
    /// Where a vertex is.
    pub(crate) fn location_of(&self, vertex: u32) -> Location {
        let own = self.vertex(vertex);
        Location { polygon: self.edge(own.spoke).polygon, point: own.point }
    }

    /// The far end of the shortest line across the ground from a corner, of those that lead away
    /// from both of its walls, and whether a wall ends it. It is at most `reach` lattice steps long.
    pub(crate) fn gap_at(
        &self,
        vertex: u32,
        reach: f32,
        mask: u32,
        flood: &mut Flood,
    ) -> (Point, bool) {
        let corner = self.vertex(vertex);
        let at = self.location_of(vertex);
        let walls = [corner.walls[0], -corner.walls[1]].map(|wall| wall.as_vec2().normalize());
        let outward = (-(walls[0] + walls[1])).normalize_or(walls[0].perp());
        let furthest = Point::nearest(at.point.as_dvec2() + (outward * reach).as_dvec2());
        let mut gap = match self.walk_ray(at, furthest, mask, |_| {}) {
            RayEnd::Reached(_) => (furthest, false),
            RayEnd::Blocked(exit) => (self.touch(at.point, furthest, exit, mask).0.point, true),
        };
        let mut width = at.point.distance(gap.0);
        self.visit_walls(at, f64::from(width), mask, flood, |_, offset| {
            let (direction, distance) = offset.as_vec2().normalize_and_length();
            if distance > 0.0
                && distance < width
                && walls.iter().all(|wall| wall.dot(direction) <= LEAN)
            {
                (gap, width) = ((Point::nearest(at.point.as_dvec2() + offset), true), distance);
            }
        });
        gap
    }
}
