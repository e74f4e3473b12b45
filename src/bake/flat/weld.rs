//! Closes the cracks that rounding opens between outlines that were meant to touch.
//!
//! A crack would be a wall, and agents would keep their whole radius from it.

use super::overlay::Segment;
use super::snap::{Spots, check_piece_count};
use crate::error::Result;
use crate::geometry::plan::{Point, side};

/// Merges vertices within `tolerance` steps, and leads segments through vertices that near.
pub(super) fn weld(segments: Vec<Segment>, tolerance: i32) -> Result<Vec<Segment>> {
    let margin = Point::new(tolerance, tolerance);
    let vertices = Spots::new(segments.iter().flat_map(|piece| [piece.start, piece.end]).collect());
    let mut targets: Vec<Option<Point>> = vec![None; vertices.0.len()];
    let mut kept = Vec::with_capacity(targets.len());
    for (index, &vertex) in vertices.0.iter().enumerate() {
        if targets[index].is_none() {
            kept.push(vertex);
            for (near, _) in vertices.within(vertex - Point::new(0, tolerance), vertex + margin) {
                targets[near].get_or_insert(vertex);
            }
        }
    }
    let (any_merged, kept) = (kept.len() < targets.len(), Spots(kept));
    let merged = |point: Point| match any_merged {
        true => vertices.0.binary_search(&point).ok().and_then(|id| targets[id]).unwrap_or(point),
        false => point,
    };

    let mut welded = Vec::with_capacity(segments.len());
    let (mut near, mut pending) = (Vec::new(), Vec::new());
    for segment in segments {
        let (start, end) = (merged(segment.start), merged(segment.end));
        // The same order from either end, so that two sources split a shared side alike.
        let (start, end, weight) =
            if start < end { (start, end, segment.weight) } else { (end, start, -segment.weight) };
        near.clear();
        let candidates = kept.within(start.min_each(end) - margin, start.max_each(end) + margin);
        near.extend(
            candidates
                .map(|(_, point)| point)
                .filter(|&point| gap(start, end, point, 2 * tolerance).is_some()),
        );
        near.sort_unstable_by_key(|&point| ((end - start).dot(point - start), point));
        // Nearest first, so that a long side comes to match the shorter ones that abut it.
        pending.push((start, end, 0..near.len()));
        while let Some((start, end, range)) = pending.pop() {
            let gaps = range.clone().filter_map(|id| {
                let off_centre = id.abs_diff(range.start.midpoint(range.end));
                Some((gap(start, end, near[id], tolerance)?, off_centre, id))
            });
            match gaps.min() {
                Some((.., id)) => pending.extend([
                    (start, near[id], range.start..id),
                    (near[id], end, id + 1..range.end),
                ]),
                None => welded.push(Segment { start, end, weight, ..segment }),
            }
        }
        check_piece_count(welded.len())?;
    }
    Ok(welded)
}

/// A measure of how far the point is from the segment, if it is beside it and within `tolerance`.
fn gap(start: Point, end: Point, point: Point, tolerance: i32) -> Option<i64> {
    let (along, offset) = (end - start, side(start, end, point).abs());
    let beside = along.dot(point - start) > 0 && along.dot(point - end) < 0;
    let reach = i128::from(tolerance).pow(2) * i128::from(along.length_squared());
    (beside && i128::from(offset).pow(2) <= reach).then_some(offset)
}
