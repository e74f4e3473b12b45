//! The nearest point of the mesh.

use glam::{DVec2, Vec3};

use super::index::PlanBox;
use super::{Edge, Filter, Location, MeshTile, NONE, NavMesh, RayEnd, TileRange};
use crate::error::{Result, check_point, refuse};
use crate::geometry::plan::{Point, offset_to_segment, side};

/// Lattice steps, or two cells: how far the search first looks to the side.
const FIRST_REACH: f64 = 4096.0;

/// A search distance may be infinite, but not negative or NaN.
pub(crate) fn check_reach(name: &str, distance: f32) -> Result<()> {
    if distance.is_nan() || distance < 0.0 {
        refuse!(InvalidArgument, "{name} is {distance}; it must be zero or more");
    }
    Ok(())
}

/// What a search for the nearest point asks about. It skips all of a tile that is refused.
enum Candidate<'a> {
    Tile(&'a MeshTile),
    Polygon(u32),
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

    /// The place of another mesh on this one, if there is open ground at that very point.
    pub(crate) fn same_place(&self, other: &Self, at: Location, mask: u32) -> Option<Location> {
        let (point, height) = (at.point, other.height(at));
        // A point on a wall of no thickness or at a pinch must keep to its own side.
        let own_edges = other.edges_of(at.polygon);
        let mut best = None;
        self.visit_polygons(PlanBox { min: point, max: point }, |polygon| {
            if self.is_open(polygon, mask) && self.contains(polygon, point) {
                let rise = (self.height(Location { polygon, point }) - height).abs();
                let is_apart = are_apart(own_edges, self.edges_of(polygon));
                let rank = (is_apart, rise.to_bits(), self.polygon_order(polygon));
                if rise <= self.layout.step_height && best.is_none_or(|best| rank < best) {
                    best = Some(rank);
                }
            }
        });
        best.map(|(.., (_, polygon))| Location { polygon, point })
    }

    /// The nearest place of this mesh to which a straight walk leads from one of `narrow`, the mesh
    /// that it was widened from. `None` if there is no room near there.
    pub(crate) fn drawn_back(&self, narrow: &Self, from: Location) -> Option<Location> {
        if std::ptr::eq(self, narrow) {
            return Some(from);
        }
        self.locate_where(narrow.position(from), self.drawing_reach(narrow), |polygon| {
            let to = match self.contains(polygon, from.point) {
                true => Location { polygon, point: from.point },
                false => self.nearest_on_rim(polygon, from.point),
            };
            let RayEnd::Reached(polygon) = narrow.walk_ray(from, to.point, u32::MAX, |_| {}) else {
                return false;
            };
            (narrow.height(Location { polygon, ..to }) - self.height(to)).abs()
                <= self.layout.step_height
        })
    }

    /// Metres within which [`NavMesh::drawn_back`] looks: enough to leave the corner of a room.
    pub(crate) fn drawing_reach(&self, narrow: &Self) -> f32 {
        1.5 * (self.agent_radius() - narrow.agent_radius()) + 8.0 * self.step()
    }

    /// The nearest point among the polygons that `accept` takes.
    pub(crate) fn locate_where(
        &self,
        position: Vec3,
        max_distance: f32,
        mut accept: impl FnMut(u32) -> bool,
    ) -> Option<Location> {
        self.locate_among(position, max_distance, None, |candidate| match candidate {
            Candidate::Tile(_) => true,
            Candidate::Polygon(polygon) => accept(polygon),
        })
    }

    /// The nearest point, however far, among the regions that `accept` takes. If `regions` is not
    /// empty, it holds all of those.
    pub(crate) fn locate_in_regions(
        &self,
        position: Vec3,
        regions: &[u32],
        mut accept: impl FnMut(u32) -> bool,
    ) -> Option<Location> {
        let tiles = regions.iter().map(|&region| self.tile_of(region).coordinate);
        let tiles = PlanBox::around(tiles.map(|tile| Point::new(tile.x, tile.z)));
        let corners = [tiles.min, tiles.max].map(|corner| [corner.x, corner.z]);
        let within = (!regions.is_empty()).then(|| TileRange::between(corners[0], corners[1]));
        self.locate_among(position, f32::INFINITY, within, |candidate| match candidate {
            Candidate::Tile(tile) => {
                let mut own = (tile.polygons.start..).zip(&tile.regions);
                own.any(|(id, region)| !region.is_dropped && accept(id))
            }
            Candidate::Polygon(polygon) => accept(self.polygon(polygon).region),
        })
    }

    #[inline]
    fn locate_among(
        &self,
        position: Vec3,
        max_distance: f32,
        within: Option<TileRange>,
        mut accept: impl FnMut(Candidate) -> bool,
    ) -> Option<Location> {
        let step = self.layout.lattice.step;
        let point = self.layout.lattice.snap(position);
        // All in lattice steps; the slack covers rounding onto the lattice.
        let limit = f64::from(max_distance) / step + 2.0;
        let mut best: Option<Location> = None;
        let mut best_score = (limit * limit, f32::INFINITY);
        let slack = 2.0 * self.step() + position.abs().max_element() * f32::EPSILON;
        let (mut reach, mut searched) = (0.0, PlanBox { min: point, max: point });
        loop {
            let tiles = within.unwrap_or_else(|| self.tiles_touching(searched));
            self.visit_tiles(tiles, |tile| {
                if !accept(Candidate::Tile(tile)) {
                    return;
                }
                self.visit_boxes_of(tile, searched, |polygon, own_box| {
                    if own_box.distance_squared(point) as f64 > best_score.0
                        || !accept(Candidate::Polygon(polygon))
                    {
                        return;
                    }
                    let location = match self.contains(polygon, point) {
                        true => Location { polygon, point },
                        // The first pass only looks straight up and down, which settles most calls.
                        false if reach == 0.0 => return,
                        false => self.nearest_on_rim(polygon, point),
                    };
                    let height = self.height(location);
                    let rise = (height - position.y).abs();
                    let climb = f64::from((rise - self.layout.step_height).max(0.0)) / step;
                    let score =
                        ((location.point - point).length_squared() as f64 + climb * climb, rise);
                    let comes_first = |best: Location| {
                        score == best_score
                            && self.polygon_order(polygon) < self.polygon_order(best.polygon)
                    };
                    // The score forgives a step, and `point` may have been clamped to the lattice's range.
                    let is_in_reach = || {
                        self.layout.lattice.place(location.point, height).distance(position)
                            <= max_distance + slack
                    };
                    if (score < best_score || best.is_some_and(comes_first)) && is_in_reach() {
                        (best, best_score) = (Some(location), score);
                    }
                });
            });
            if best_score.0 <= reach * reach
                || (reach > 0.0 && searched.contains(&self.totals.extent))
            {
                break;
            }
            reach = (reach * 2.0).max(FIRST_REACH).min(best_score.0.sqrt() + 1.0);
            searched = PlanBox::near(point, reach);
        }
        best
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
    /// either side. In a sharp tip, the nearest one may be the tip itself.
    pub(crate) fn settle(&self, polygon: u32, place: DVec2) -> Location {
        self.settle_closely(polygon, place).unwrap_or_else(|| {
            let rounded = Point::nearest(place);
            let corners = self.edges_of(polygon).iter().map(|edge| edge.start);
            let point = corners.min_by_key(|&corner| (corner - rounded).length_squared());
            Location { polygon, point: point.unwrap_or(rounded) }
        })
    }

    /// As [`NavMesh::settle`], but `None` where the polygon is too thin to have a point there.
    pub(crate) fn settle_closely(&self, polygon: u32, place: DVec2) -> Option<Location> {
        let rounded = Point::nearest(place);
        if self.contains(polygon, rounded) {
            return Some(Location { polygon, point: rounded });
        }
        let mut around = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
            .map(|(x, z)| rounded + Point::new(x, z));
        // Nearest first, so that settling again and again does not creep along a wall.
        around.sort_by_key(|point| point.as_dvec2().distance_squared(place).to_bits());
        let point = around.into_iter().find(|&point| self.contains(polygon, point))?;
        Some(Location { polygon, point })
    }

    /// As [`NavMesh::settle`], but it leaves a sliver sideways, and reports each edge crossed.
    pub(crate) fn settle_across(
        &self,
        mut polygon: u32,
        place: DVec2,
        mask: u32,
        mut crossed: impl FnMut(u32),
    ) -> Location {
        const MOST_SLIVERS: usize = 8;
        let (rounded, mut entry) = (Point::nearest(place), NONE);
        for _ in 0..MOST_SLIVERS {
            if let Some(location) = self.settle_closely(polygon, place) {
                return location;
            }
            let way_on = self.numbered_edges(polygon).find(|&(id, edge)| {
                id != entry
                    && self.is_open(edge.across, mask)
                    && offset_to_segment(edge.start, edge.end, rounded).length() < 3.0
            });
            let Some((id, edge)) = way_on else { break };
            crossed(id);
            (polygon, entry) = (edge.across, edge.twin);
        }
        self.settle(polygon, place)
    }
}

/// Whether two convex polygons share no more than a rim.
fn are_apart(first: &[Edge], second: &[Edge]) -> bool {
    let separates = |own: &[Edge], other: &[Edge]| {
        own.iter().any(|edge| other.iter().all(|far| side(edge.start, edge.end, far.start) <= 0))
    };
    separates(first, second) || separates(second, first)
}
