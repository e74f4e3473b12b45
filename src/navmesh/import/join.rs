//! Pairs the edges that have the same ends in plan view and nearly the same heights.

use super::{Corner, Face};
use crate::navmesh::tile::WALL;

/// Edges above it, in a stack with the same ends, that one edge is compared with.
const MOST_RIVALS: usize = 8;

/// An edge of a face.
pub(super) struct Side {
    pub start: Corner,
    pub end: Corner,
    /// The opposite side, or [`WALL`].
    pub twin: u32,
}

/// The sides of every face in turn. Where several could pair, the closest in height do.
pub(super) fn join(faces: &[Face], step_height: f32) -> Vec<Side> {
    let mut sides = Vec::new();
    for Face { corners, .. } in faces {
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.extend(ends.map(|(&start, &end)| Side { start, end, twin: WALL }));
    }
    let mut order: Vec<_> = (sides.iter().zip(0_u32..))
        .map(|(Side { start, end, .. }, id)| {
            ((start.0.min(end.0), start.0.max(end.0)), start.1 + end.1, id)
        })
        .collect();
    order.sort_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));

    let mut pairs = Vec::new();
    for stack in order.chunk_by(|first, second| first.0 == second.0) {
        for (index, &(.., lower)) in stack.iter().enumerate() {
            for &(.., upper) in stack[index + 1..].iter().take(MOST_RIVALS) {
                let (first, second) = (&sides[lower as usize], &sides[upper as usize]);
                let step =
                    (first.start.1 - second.end.1).abs().max((first.end.1 - second.start.1).abs());
                if first.start.0 == second.end.0 && step <= step_height {
                    pairs.push((step.to_bits(), lower, upper));
                }
            }
        }
        pairs.sort_unstable();
        for (_, first, second) in pairs.drain(..) {
            if sides[first as usize].twin == WALL && sides[second as usize].twin == WALL {
                (sides[first as usize].twin, sides[second as usize].twin) = (second, first);
            }
        }
    }
    sides
}
