//! Queries about the shape of the ground: its normal, where a segment meets it, and where its slope
//! changes along a walk.

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::heights::{CELL_SHIFT, Heights};
use super::index::PlanBox;
use super::{Filter, Location, NavMesh, check_reach};
use crate::error::{Result, check_point, check_positive};
use crate::geometry::plan::Point;

/// Lattice steps between two looks at a grid of heights: two cells.
const SAMPLE_SPACING: f64 = (2 << CELL_SHIFT) as f64;
const MAX_SAMPLES_PER_POLYGON: f64 = 1024.0;

/// The point of the ground that is nearest to a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SegmentHit {
    /// On the mesh. Where the segment passes through the ground, it is the first such place.
    pub position: Vec3,
    /// Metres from there to the segment; 0 where it passes through the ground.
    pub distance: f32,
    /// The share of the segment that lies before its nearest point.
    pub share: f32,
}

impl SegmentHit {
    pub(crate) fn better(best: Option<Self>, other: Self) -> Option<Self> {
        let is_kept = |best: &Self| (best.distance, best.share) <= (other.distance, other.share);
        best.filter(is_kept).or(Some(other))
    }
}

impl NavMesh {
    /// The upward unit normal of the ground at the point that [`NavMesh::nearest_point`] gives.
    pub fn normal_at(
        &self,
        position: Vec3,
        max_distance: f32,
        filter: &Filter,
    ) -> Result<Option<Vec3>> {
        check_point("position", position)?;
        check_reach("max_distance", max_distance)?;
        Ok(self.locate(position, max_distance, filter.mask()).map(|at| {
            // A small triangle that lies inside the polygon, wherever in it the point is.
            let edges = self.edges_of(at.polygon).iter();
            let widest =
                edges.max_by_key(|edge| (edge.start - at.point).cross(edge.end - at.point));
            let towards = |corner: Point| {
                let offset = (corner - at.point).as_dvec2().clamp_length_max(SAMPLE_SPACING);
                self.ground(at.polygon, at.point.as_dvec2() + offset) - self.position(at)
            };
            widest.map_or(Vec3::Y, |edge| {
                towards(edge.end).cross(towards(edge.start)).normalize_or(Vec3::Y)
            })
        }))
    }

    /// The open point that is nearest to a segment. `None` if no ground is open.
    pub fn nearest_to_segment(
        &self,
        start: Vec3,
        end: Vec3,
        filter: &Filter,
    ) -> Result<Option<SegmentHit>> {
        check_point("start", start)?;
        check_point("end", end)?;
        let towards = |position: Vec3| {
            let share = share_nearest(start, end, position);
            SegmentHit { position, distance: position.distance(start.lerp(end, share)), share }
        };
        let nearest = |point| self.locate(point, f32::INFINITY, filter.mask());
        let at_ends = [start, end].into_iter().filter_map(nearest);
        let mut best = at_ends.map(|at| towards(self.position(at))).fold(None, SegmentHit::better);
        let Some(bound) = best.map(|hit| f64::from(hit.distance)) else { return Ok(None) };

        let lattice = self.layout.lattice;
        let near = PlanBox::around([start, end].map(|point| lattice.snap(point)));
        let ends = [start, end].map(|point| point.xz().as_dvec2() / lattice.step);
        self.visit_polygons(near.grown(bound / lattice.step), |polygon| {
            if !self.is_open(polygon, filter.mask()) {
                return;
            }
            for edge in self.edges_of(polygon) {
                let share = share_nearest_segment(self.edge_ends(edge), [start, end]);
                let place = edge.start.as_dvec2().lerp(edge.end.as_dvec2(), share.into());
                best = SegmentHit::better(best, towards(self.ground(polygon, place)));
            }
            let Some(shares) = self.clip(polygon, ends) else { return };
            let mut last = None;
            for share in self.samples(polygon, ends, shares) {
                let ground = self.ground(polygon, ends[0].lerp(ends[1], share));
                let above = start.lerp(end, share as f32).y - ground.y;
                best = SegmentHit::better(best, towards(ground));
                if let Some((earlier, was_above)) = last.replace((share, above))
                    && was_above * above <= 0.0
                    && was_above != above
                {
                    let part = f64::from(was_above / (was_above - above));
                    let share = earlier + (share - earlier) * part;
                    let position = self.ground(polygon, ends[0].lerp(ends[1], share));
                    let hit = SegmentHit { position, distance: 0.0, share: share as f32 };
                    best = SegmentHit::better(best, hit);
                }
            }
        });
        Ok(best)
    }

    /// The points between the ends of a straight walk at which the slope changes, so that lines
    /// through them keep within `tolerance` metres of the ground. A path has no such points. There
    /// are none if the ends are off the mesh or no straight walk joins them.
    pub fn slope_changes(&self, from: Vec3, to: Vec3, tolerance: f32) -> Result<Vec<Vec3>> {
        check_point("from", from)?;
        check_point("to", to)?;
        check_positive("tolerance", tolerance)?;
        let [start, end] = [from, to].map(|point| self.locate(point, tolerance, u32::MAX));
        let mut crossed = Vec::new();
        let is_walk = |ends: &(Location, Location)| {
            ends.0.point != ends.1.point && self.walk_leg(ends.0, ends.1, u32::MAX, &mut crossed)
        };
        let Some((start, end)) = start.zip(end).filter(is_walk) else { return Ok(Vec::new()) };

        let ends = [start, end].map(|at| at.point.as_dvec2());
        let later = crossed.iter().map(|&edge| self.edge(edge).across);
        let mut profile = vec![(0.0, from)];
        for polygon in std::iter::once(start.polygon).chain(later) {
            let Some(shares) = self.clip(polygon, ends) else { continue };
            let point = |share| (share as f32, self.ground(polygon, ends[0].lerp(ends[1], share)));
            profile.extend(self.samples(polygon, ends, shares).map(point));
        }
        profile.push((1.0, to));
        Ok(simplified(&profile, tolerance))
    }

    fn ground(&self, polygon: u32, place: DVec2) -> Vec3 {
        self.position(Location { polygon, point: Point::nearest(place) })
    }

    /// The shares of a segment between which it is over a polygon.
    fn clip(&self, polygon: u32, ends: [DVec2; 2]) -> Option<[f64; 2]> {
        let [mut first, mut last] = [0.0_f64, 1.0];
        for edge in self.edges_of(polygon) {
            let along = (edge.end - edge.start).as_dvec2();
            let [from, to] = ends.map(|end| along.perp_dot(end - edge.start.as_dvec2()));
            match (from < 0.0, to < 0.0) {
                (true, true) => return None,
                (true, false) => first = first.max(from / (from - to)),
                (false, true) => last = last.min(from / (from - to)),
                (false, false) => {}
            }
        }
        (first <= last).then_some([first, last])
    }

    /// Enough shares from the first to the last to show the ground of a polygon.
    fn samples(
        &self,
        polygon: u32,
        ends: [DVec2; 2],
        [first, last]: [f64; 2],
    ) -> impl Iterator<Item = f64> {
        let count = match self.heights_of(polygon) {
            Heights::Flat(_) => 1.0,
            Heights::Fan(corners) if corners.len() == 3 => 1.0,
            _ => libm::ceil(ends[0].distance(ends[1]) * (last - first) / SAMPLE_SPACING),
        };
        let count = count.clamp(1.0, MAX_SAMPLES_PER_POLYGON);
        (0..=count as u32).map(move |index| first + (last - first) * f64::from(index) / count)
    }
}

/// The inner points of a profile that the Douglas-Peucker method keeps, judged by their heights.
fn simplified(profile: &[(f32, Vec3)], tolerance: f32) -> Vec<Vec3> {
    let (mut kept, mut open) = (Vec::new(), vec![(0, profile.len() - 1)]);
    while let Some((first, last)) = open.pop() {
        let [(from, start), (to, end)] = [profile[first], profile[last]];
        let error = |index: usize| {
            let (share, point) = profile[index];
            (point.y - start.lerp(end, (share - from) / (to - from)).y).abs()
        };
        let worst = (first + 1..last).filter(|_| to > from).max_by_key(|&at| error(at).to_bits());
        match worst.filter(|&index| error(index) > tolerance) {
            Some(index) => open.extend([(index, last), (first, index)]),
            None => kept.push(end),
        }
    }
    kept.pop();
    kept
}

/// The share of a segment that lies before its nearest point to `point`.
fn share_nearest(start: Vec3, end: Vec3, point: Vec3) -> f32 {
    let along = end - start;
    ((point - start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// The same for the nearest point to another segment.
fn share_nearest_segment([start, end]: [Vec3; 2], [from, to]: [Vec3; 2]) -> f32 {
    let (along, other) = ((end - start).as_dvec3(), (to - from).as_dvec3());
    let normal = along.cross(other);
    let on_line = (from - start).as_dvec3().cross(other).dot(normal) / normal.length_squared();
    let guess = if on_line.is_finite() { on_line.clamp(0.0, 1.0) as f32 } else { 0.0 };
    share_nearest(start, end, from.lerp(to, share_nearest(from, to, start.lerp(end, guess))))
}
