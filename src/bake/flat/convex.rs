//! Convex hulls, and the rounding of convex corners.

use std::f64::consts::FRAC_PI_4;

use glam::DVec2;

use crate::geometry::plan::{Point, side};

/// No vertex of a rounded corner is further from it than this many radii.
pub(super) const CORNER_REACH: f64 = 1.1;

/// Each corner of a polygon with the next.
pub(in crate::bake) fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&start, &end)| [start, end])
}

/// Counter-clockwise, without collinear corners. Points in a line give one corner or two.
pub(in crate::bake) fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    wrap(points, |a, b, c| side(a, b, c) > 0)
}

/// As [`hull`], off the lattice.
pub(in crate::bake) fn real_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    // Adding zero makes the two zeros equal.
    let order = |a: f64, b: f64| (a + 0.0).total_cmp(&(b + 0.0));
    points.sort_unstable_by(|a, b| order(a.x, b.x).then(order(a.y, b.y)));
    wrap(points, |a, b, c| (b - a).perp_dot(c - a) > 0.0)
}

fn wrap<T: Copy + PartialEq>(mut sorted: Vec<T>, turns_left: impl Fn(T, T, T) -> bool) -> Vec<T> {
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let mut corners: Vec<T> = Vec::with_capacity(sorted.len() + 1);
    for _ in 0..2 {
        let first = corners.len();
        for &point in &sorted {
            while matches!(corners[first..], [.., a, b] if !turns_left(a, b, point)) {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        sorted.reverse();
    }
    corners
}

/// Offsets from a corner to the vertices of a line that goes round it at `radius` or more, one
/// for each 45°. The unit normal `from` turns counter-clockwise to `to`, by up to half a turn.
/// The first and last vertex lie on the offset lines of the two sides.
pub(in crate::bake) fn round_corner(
    from: DVec2,
    to: DVec2,
    radius: f64,
) -> impl Iterator<Item = DVec2> {
    let turn = libm::atan2(from.perp_dot(to).abs(), from.dot(to));
    // The allowance keeps a right angle with rounded sides at two vertices.
    let count = libm::ceil(turn / FRAC_PI_4 - 0.05).max(1.0);
    let reach = radius / libm::cos(turn / count / 2.0);
    (0..count as u32).map(move |index| {
        let (sine, cosine) = libm::sincos(turn * (f64::from(index) + 0.5) / count);
        away_from_zero(from.rotate(DVec2::new(cosine, sine)) * reach)
    })
}

/// Rounds an offset outward to whole steps, unless it is whole but for arithmetic error.
pub(in crate::bake) fn away_from_zero(offset: DVec2) -> DVec2 {
    offset.map(|steps| libm::ceil(steps.abs() - 1e-3).copysign(steps))
}
