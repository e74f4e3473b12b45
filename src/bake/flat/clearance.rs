//! The band along the walls that an agent's centre may not enter.

use glam::DVec2;

use super::convex::{away_from_zero, hull, round_corner};
use super::overlay::Segment;
use crate::geometry::plan::Point;

/// Steps by which a strip runs past a concave corner, so that rounding leaves no crack there.
const OVERLAP: f64 = 2.0;

/// Adds outlines that cover all ground within `radius` steps of the walls: a strip for each wall
/// and a fan for each convex corner. The walls form closed loops with the ground on their left.
pub(in crate::bake) fn add_band(
    mut walls: Vec<[Point; 2]>,
    radius: f64,
    label: u32,
    segments: &mut Vec<Segment>,
) {
    walls.sort_unstable();
    let direction = |[start, end]: [Point; 2]| (end - start).as_dvec2().normalize();
    let shifted = |point: Point, offset: DVec2| point + Point::nearest(offset);
    // The outer corners of each wall's strip.
    let mut outer: Vec<[Point; 2]> = walls
        .iter()
        .map(|&wall| {
            let (along, out) = (direction(wall) * OVERLAP, direction(wall).perp() * radius);
            [
                shifted(wall[0], away_from_zero(out - along)),
                shifted(wall[1], away_from_zero(out + along)),
            ]
        })
        .collect();
    // A hull winds once, where the rounded corners of a tiny piece might wind backwards.
    let mut cover = |points: Vec<Point>| segments.extend(Segment::ring(&hull(points), label));
    for (index, &wall) in walls.iter().enumerate() {
        let Some(next) = following(&walls, wall) else { continue };
        let corner = wall[1];
        if (corner - wall[0]).cross(walls[next][1] - corner) <= 0 {
            let (from, to) = (direction(walls[next]).perp(), direction(wall).perp());
            let mut fan: Vec<Point> =
                round_corner(from, to, radius).map(|offset| shifted(corner, offset)).collect();
            (outer[next][0], outer[index][1]) = (fan[0], fan[fan.len() - 1]);
            fan.push(corner);
            cover(fan);
        }
    }
    for (wall, outer) in walls.into_iter().zip(outer) {
        cover([wall, outer].concat());
    }
}

/// The wall after this one. Where loops touch, the sharpest left turn keeps to the same ground.
fn following(walls: &[[Point; 2]], [start, end]: [Point; 2]) -> Option<usize> {
    let first = walls.partition_point(|wall| wall[0] < end);
    let heading = |id: usize| walls[id][1] - end;
    let turn = |id: usize| (end - start).cross(heading(id)).signum();
    (first..walls.len())
        .take_while(|&id| walls[id][0] == end)
        .max_by(|&a, &b| turn(a).cmp(&turn(b)).then(0.cmp(&heading(a).cross(heading(b)))))
}
