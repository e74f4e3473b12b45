//! Pulls a string taut through a series of edges.

use crate::geometry::plan::{Point, on_segment};
use crate::navmesh::{Location, NavMesh};

/// Where a taut string first turns, or its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend {
    pub at: Location,
    /// The edges that remain from the polygon of `at` on.
    pub edges_after: usize,
    pub is_end: bool,
    /// Whether the string turns left there, so that the wall is on the left.
    pub turns_left: bool,
}

/// `edges` are in reverse order. Each has its start on the right of one who crosses it.
#[inline]
pub(super) fn first_bend(mesh: &NavMesh, apex: Point, edges: &[u32], end: Location) -> Bend {
    // An edge under the apex constrains nothing, and has no direction from it.
    let under_apex = |&&id: &&u32| on_segment(mesh.edge(id).start, mesh.edge(id).end, apex);
    let count = edges.len() - edges.iter().rev().take_while(under_apex).count();
    let at_end = Bend { at: end, edges_after: 0, is_end: true, turns_left: false };
    let Some(&first) = edges[..count].last() else { return at_end };

    let bend = |(offset, index): (Point, usize)| Bend {
        turns_left: mesh.edge(edges[index]).end == apex + offset,
        at: Location { polygon: mesh.edge(edges[index]).across, point: apex + offset },
        edges_after: index,
        is_end: false,
    };
    let mut right = (mesh.edge(first).start - apex, count - 1);
    let mut left = (mesh.edge(first).end - apex, count - 1);
    if right.0.cross(left.0) == 0 {
        // The apex is in line with the edge, so the string goes to its nearer end.
        return bend(if right.0.length_squared() < left.0.length_squared() { right } else { left });
    }
    for index in (0..count - 1).rev() {
        let edge = mesh.edge(edges[index]);
        let (next_right, next_left) = (edge.start - apex, edge.end - apex);
        if right.0.cross(next_right) >= 0 {
            if next_right.cross(left.0) <= 0 {
                return bend(left);
            }
            right = (next_right, index);
        }
        if next_left.cross(left.0) >= 0 {
            if right.0.cross(next_left) <= 0 {
                return bend(right);
            }
            left = (next_left, index);
        }
    }
    let to_end = end.point - apex;
    match (right.0.cross(to_end) < 0, to_end.cross(left.0) < 0) {
        (true, _) => bend(right),
        (_, true) => bend(left),
        _ => at_end,
    }
}
