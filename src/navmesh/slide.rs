//! Short moves that stay on the mesh.

use glam::DVec2;

use super::ray::Exit;
use super::{Edge, Location, NavMesh, RayEnd};
use crate::geometry::plan::{Point, offset_to_segment, side};

/// Walls that one move may slide along before it stops.
const MOST_SLIDES: usize = 4;

/// Reusable storage for a flood over the few polygons round a point.
#[derive(Debug, Default)]
pub(crate) struct Flood {
    polygons: Vec<u32>,
}

impl NavMesh {
    /// Moves towards `target`, sliding along the walls in the way, and reports each edge crossed.
    #[inline]
    pub(crate) fn slide(
        &self,
        from: Location,
        target: Point,
        mask: u32,
        crossed: impl FnMut(u32),
    ) -> Location {
        match self.contains(from.polygon, target) {
            true => Location { polygon: from.polygon, point: target },
            false => self.slide_far(from, target, mask, crossed),
        }
    }

    fn slide_far(
        &self,
        mut at: Location,
        mut target: Point,
        mask: u32,
        mut crossed: impl FnMut(u32),
    ) -> Location {
        let wish = (target - at.point).as_dvec2();
        for _ in 0..MOST_SLIDES {
            let obstruction = match self.walk_ray(at, target, mask, &mut crossed) {
                RayEnd::Reached(polygon) => return Location { polygon, point: target },
                RayEnd::Blocked(obstruction) => obstruction,
            };
            let (contact, wall) = self.touch(at.point, target, obstruction, mask);
            at = contact;
            let along = (wall.end - wall.start).as_dvec2();
            let rest = (target - at.point).as_dvec2().project_onto(along);
            if rest.dot(wish) <= 0.0 || rest.length_squared() < 1.0 {
                break;
            }
            target = Point::nearest(at.point.as_dvec2() + rest);
            if side(wall.start, wall.end, target) < 0 {
                // Rounding put it in the wall.
                target = Point::nearest(target.as_dvec2() + along.perp().normalize() * 1.5);
            }
        }
        at
    }

    /// Where a walk from `origin` towards `target` stopped, and the wall there. At a vertex that
    /// is the wall along which more ground can be gained.
    pub(crate) fn touch(
        &self,
        origin: Point,
        target: Point,
        obstruction: Exit,
        mask: u32,
    ) -> (Location, &Edge) {
        match obstruction {
            Exit::Edge(id) => {
                let edge = self.edge(id);
                (self.settle(edge.polygon, edge.crossing(origin, target)), edge)
            }
            Exit::Vertex(spoke) => {
                let [leaving, arriving] =
                    [true, false].map(|clockwise| self.edge(self.fan_end(spoke, clockwise, mask)));
                let gain =
                    |away: Point| away.as_dvec2().normalize().dot((target - origin).as_dvec2());
                let take_leaving =
                    gain(leaving.end - leaving.start) >= gain(arriving.start - arriving.end);
                (self.edge(spoke).start_location(), if take_leaving { leaving } else { arriving })
            }
        }
    }

    /// Visits the walls that face `at` within `reach` lattice steps, with the offset to each.
    #[inline]
    pub(crate) fn visit_walls(
        &self,
        at: Location,
        reach: f64,
        mask: u32,
        flood: &mut Flood,
        mut visitor: impl FnMut(&Edge, DVec2),
    ) {
        flood.polygons.clear();
        flood.polygons.push(at.polygon);
        let mut next = 0;
        while let Some(&polygon) = flood.polygons.get(next) {
            next += 1;
            for edge in self.edges_of(polygon) {
                let inside = side(edge.start, edge.end, at.point) as f64;
                if inside < 0.0
                    || inside * inside
                        > reach * reach * (edge.end - edge.start).length_squared() as f64
                {
                    continue;
                }
                let offset = offset_to_segment(edge.start, edge.end, at.point);
                if offset.length_squared() > reach * reach {
                    continue;
                }
                if !self.is_open(edge.across, mask) {
                    visitor(edge, offset);
                } else if !flood.polygons.contains(&edge.across) {
                    flood.polygons.push(edge.across);
                }
            }
        }
    }
}
