//! Snap rounding: bends segments through lattice points so that none cross.
//!
//! Every end and every crossing makes the unit square round its nearest lattice point hot, and a
//! segment is led through the centre of each hot square that it meets. Nothing moves by as much
//! as a step, no vertex passes over a segment, and lines along an axis stay straight.

use crate::error::{Result, refuse};
use crate::geometry::plan::{Point, segments_cross};
use crate::navmesh::index::PlanBox;

/// Crossings, and pieces, that the outlines in one tile may have.
const MOST_PIECES: usize = 1 << 23;

/// Distinct points, in order.
pub(in crate::bake) struct Spots(pub(super) Vec<Point>);

impl Spots {
    pub fn new(mut points: Vec<Point>) -> Self {
        points.sort_unstable();
        points.dedup();
        Self(points)
    }

    /// The hot squares of some segments. Of `passive` ones only the ends count.
    pub fn hot(mut segments: Vec<[Point; 2]>, passive: &[[Point; 2]]) -> Result<Self> {
        segments.iter_mut().for_each(|ends| ends.sort_unstable());
        segments.sort_unstable();
        segments.dedup();
        let boxes: Vec<PlanBox> = segments.iter().map(|&ends| PlanBox::around(ends)).collect();
        let mut points = [segments.as_flattened(), passive.as_flattened()].concat();
        for (index, own) in boxes.iter().enumerate() {
            let later = boxes.iter().zip(&segments).skip(index + 1);
            for (other, &ends) in later.take_while(|(other, _)| other.min.x < own.max.x) {
                if other.min.z < own.max.z
                    && own.min.z < other.max.z
                    && segments_cross(segments[index], ends)
                {
                    points.push(rounded_crossing(segments[index], ends));
                }
            }
            check_piece_count(points.len())?;
        }
        Ok(Self::new(points))
    }

    /// The points in a box, with their indices.
    pub fn within(&self, min: Point, max: Point) -> impl Iterator<Item = (usize, Point)> {
        let first = self.0.partition_point(|&point| point < min);
        (first..)
            .zip(self.0[first..].iter().copied())
            .take_while(move |&(_, point)| point <= max)
            .filter(move |(_, point)| (min.z..=max.z).contains(&point.z))
    }

    /// Fills `route` with the centres of the hot squares that a segment meets, from its start.
    pub fn route(&self, [start, end]: [Point; 2], route: &mut Vec<Point>) {
        let along = end - start;
        let (x, z) = (i64::from(along.x), i64::from(along.z));
        let meets = |&centre: &Point| {
            // Of its four corners, a square owns the lowest.
            let offset = 2 * along.cross(centre - start);
            offset.abs() < x.abs() + z.abs() || offset == x - z
        };
        route.clear();
        let near = self.within(start.min_each(end), start.max_each(end));
        route.extend(near.map(|(_, centre)| centre).filter(meets));
        route.sort_unstable_by_key(|&centre| along.dot(centre - start));
    }
}

pub(in crate::bake) fn check_piece_count(count: usize) -> Result<()> {
    if count > MOST_PIECES {
        refuse!(
            LimitExceeded,
            "the outlines in one tile cut each other into more than {MOST_PIECES} pieces; use smaller tiles, simpler shapes or a smaller radius"
        );
    }
    Ok(())
}

fn rounded_crossing([start, end]: [Point; 2], [from, to]: [Point; 2]) -> Point {
    let (along, other) = (end - start, to - from);
    let whole = i128::from(along.cross(other));
    let part = i128::from((from - start).cross(other)) * whole.signum();
    let scaled = |length: i32| {
        (2 * part * i128::from(length) + whole.abs()).div_euclid(2 * whole.abs()) as i32
    };
    start + Point::new(scaled(along.x), scaled(along.z))
}
