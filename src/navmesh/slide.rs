//! Short moves that stay on the mesh.

use glam::DVec2;

use super::ray::Exit;
use super::{Edge, Location, NavMesh, RayEnd};
use crate::geometry::plan::{Point, offset_to_segment, side};

/// Walls that one move may slide along before it stops. Each gains ground, so this is a backstop.
const MOST_SLIDES: usize = 1 << 16;

/// Reusable storage for a flood over the few polygons round a point.
#[derive(Debug)]
pub(crate) struct Flood {
    polygons: Vec<u32>,
}

impl Default for Flood {
    fn default() -> Self {
        Self { polygons: Vec::with_capacity(128) }
    }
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

    /// The move is a velocity held for a unit of time. Against a wall only the part along the
    /// wall takes effect, and past the wall's end all of it does again.
    fn slide_far(
        &self,
        mut at: Location,
        target: Point,
        mask: u32,
        mut crossed: impl FnMut(u32),
    ) -> Location {
        let wish = (target - at.point).as_dvec2();
        let mut time = 1.0;
        for _ in 0..MOST_SLIDES {
            let origin = at.point.as_dvec2();
            let target = Point::nearest(origin + wish * time);
            let exit = match self.walk_ray(at, target, mask, &mut crossed) {
                RayEnd::Reached(polygon) => return Location { polygon, point: target },
                RayEnd::Blocked(exit) => exit,
            };
            let wall = self.wall_at(exit, wish, mask);
            let along = (wall.end - wall.start).as_dvec2();
            let velocity = wish.project_onto(along);
            let end = if wish.dot(along) > 0.0 { wall.end } else { wall.start };
            let contact = match exit {
                Exit::Edge(_) => wall.crossing(at.point, target),
                Exit::Vertex(spoke) => {
                    let vertex = self.edge(spoke).start_location();
                    if end == vertex.point {
                        return vertex;
                    }
                    if vertex.polygon != wall.polygon {
                        let has_wall = |spoke| self.edge(spoke).polygon == wall.polygon;
                        self.turn_at_vertex(spoke, mask, has_wall, &mut crossed);
                    }
                    vertex.point.as_dvec2()
                }
            };
            time = (time - (contact - origin).dot(wish) / wish.length_squared()).max(0.0);
            let (room, speed) = (contact.distance(end.as_dvec2()), velocity.length());
            if room >= speed * time {
                return self.settle_across(wall.polygon, contact + velocity * time, mask, crossed);
            }
            time -= room / speed;
            at = Location { polygon: wall.polygon, point: end };
        }
        at
    }

    /// The wall that stopped a walk. At a vertex it is the one along which more ground is gained.
    fn wall_at(&self, exit: Exit, direction: DVec2, mask: u32) -> &Edge {
        match exit {
            Exit::Edge(id) => self.edge(id),
            Exit::Vertex(spoke) => {
                let [leaving, arriving] =
                    [true, false].map(|clockwise| self.edge(self.fan_end(spoke, clockwise, mask)));
                let gain = |away: Point| away.as_dvec2().normalize().dot(direction);
                let take_leaving =
                    gain(leaving.end - leaving.start) >= gain(arriving.start - arriving.end);
                if take_leaving { leaving } else { arriving }
            }
        }
    }

    /// Where a walk from `origin` towards `target` stopped, and the wall there.
    pub(crate) fn touch(
        &self,
        origin: Point,
        target: Point,
        obstruction: Exit,
        mask: u32,
    ) -> (Location, &Edge) {
        let wall = self.wall_at(obstruction, (target - origin).as_dvec2(), mask);
        let contact = match obstruction {
            Exit::Edge(_) => {
                self.settle_across(wall.polygon, wall.crossing(origin, target), mask, |_| {})
            }
            Exit::Vertex(spoke) => self.edge(spoke).start_location(),
        };
        (contact, wall)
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
