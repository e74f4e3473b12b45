//! The nearest point of the mesh.

use glam::{DVec2, Vec3};

use super::index::PlanBox;
use super::{Filter, Location, NavMesh};
use crate::error::{Result, check_point, refuse};
use crate::geometry::plan::{Point, offset_to_segment, side};

/// A search distance may be infinite, but not negative or NaN.
pub(crate) fn check_reach(name: &str, distance: f32) -> Result<()> {
    if distance.is_nan() || distance < 0.0 {
        refuse!(InvalidArgument, "{name} is {distance}; it must be zero or more");
    }
    Ok(())
}

impl NavMesh {
    /// The nearest open point within `max_distance` of `position`.
    ///
    /// Height differences up to one step are free, so a point near the ground moves straight
    /// up or down rather than along a slope.
    pub fn nearest_point(
        &self,
        position: Vec3,
        max_distance: f32,
        filter: &Filter,
    ) -> Result<Option<Vec3>> {
        check_point("position", position)?;
        check_reach("max_distance", max_distance)?;
        Ok(self
            .locate(position, max_distance, filter.mask())
            .map(|location| self.position(location)))
    }

    pub(crate) fn locate(&self, position: Vec3, max_distance: f32, mask: u32) -> Option<Location> {
        self.locate_where(position, max_distance, |polygon| self.is_open(polygon, mask))
    }

    /// The nearest point among the polygons that `accept` takes.
    pub(crate) fn locate_where(
        &self,
        position: Vec3,
        max_distance: f32,
        accept: impl Fn(u32) -> bool,
    ) -> Option<Location> {
        let step = self.layout.lattice.step;
        let point = self.layout.lattice.snap(position);
        // All in lattice steps; the slack covers rounding onto the lattice.
        let limit = f64::from(max_distance) / step + 2.0;
        let mut best = None;
        let mut best_score = (limit * limit, f32::INFINITY, u32::MAX);
        let mut reach = 0.0;
        loop {
            let searched = PlanBox::near(point, reach);
            self.index.visit(searched, |polygon| {
                let to_box = self.index.boxes[polygon as usize].distance_squared(point) as f64;
                if to_box > best_score.0 || !accept(polygon) {
                    return;
                }
                let location = match self.contains(polygon, point) {
                    true => Location { polygon, point },
                    // The first pass only looks straight up and down, which settles most calls.
                    false if reach == 0.0 => return,
                    false => self.nearest_on_rim(polygon, point),
                };
                let rise = (self.height(location) - position.y).abs();
                let climb = f64::from((rise - self.layout.step_height).max(0.0)) / step;
                let score = (
                    (location.point - point).length_squared() as f64 + climb * climb,
                    rise,
                    polygon,
                );
                if score < best_score {
                    (best, best_score) = (Some(location), score);
                }
            });
            if best_score.0 <= reach * reach
                || (reach > 0.0 && searched.contains(&self.index.extent))
            {
                break;
            }
            reach =
                (reach * 2.0).max(self.index.bucket_size() / 2.0).min(best_score.0.sqrt() + 1.0);
        }
        // The score forgives a step, and `point` may have been clamped to the lattice's range.
        let slack = 2.0 * self.step() + position.abs().max_element() * f32::EPSILON;
        best.filter(|&location| self.position(location).distance(position) <= max_distance + slack)
    }

    /// For a point outside the polygon.
    fn nearest_on_rim(&self, polygon: u32, point: Point) -> Location {
        let mut nearest = DVec2::INFINITY;
        for edge in
            self.edges_of(polygon).iter().filter(|edge| side(edge.start, edge.end, point) < 0)
        {
            let offset = offset_to_segment(edge.start, edge.end, point);
            if offset.length_squared() < nearest.length_squared() {
                nearest = offset;
            }
        }
        self.settle(polygon, point.as_dvec2() + nearest)
    }

    /// A lattice point of the polygon next to `place`, which is on its rim and so may round to
    /// either side.
    pub(crate) fn settle(&self, polygon: u32, place: DVec2) -> Location {
        let rounded = Point::nearest(place);
        let around = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let inside = |point: &Point| self.contains(polygon, *point);
        let point = around
            .into_iter()
            .map(|(x, z)| rounded + Point::new(x, z))
            .find(inside)
            .unwrap_or_else(|| {
                // In a sharp tip, the nearest lattice point may be the tip itself.
                let corners = self.edges_of(polygon).iter().map(|edge| edge.start);
                corners.min_by_key(|&corner| (corner - rounded).length_squared()).unwrap_or(rounded)
            });
        Location { polygon, point }
    }
}
