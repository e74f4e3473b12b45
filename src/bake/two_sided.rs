//! Finds the solids among triangles that are there twice, once facing each way.
//!
//! Round each edge, a triangle is joined to the next one behind it. Each set of triangles then
//! bounds one cell of space with its backs, and has a positive volume if that cell is enclosed.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};

use super::solid::edge_sum;
use crate::geometry::sets::DisjointSets;

/// Radians. Faces this near to each other at an edge are the two sides of one, which rounding or
/// another choice of diagonals has parted.
const SAME_FACE: f64 = 2e-3;

/// One side of a triangle, filed under the edge that it lies on.
struct HalfEdge {
    /// The keys of the edge's ends, the lesser first.
    edge: [u64; 2],
    /// Its place in the list of triangles.
    member: u32,
    /// Whether it runs from the first end to the second.
    is_forward: bool,
    /// The triangle's corners: the edge's ends, and then the third.
    corners: [u32; 3],
    /// Radians about the edge.
    angle: f64,
}

/// For each of `members`, which are indices of triangles, the least member that bounds the same
/// cell, or `None` if the set does not close. Vertices at one place have the same key.
pub(super) fn find_cells(
    vertices: &[Vec3],
    keys: &[u64],
    triangles: &[[u32; 3]],
    members: &[u32],
) -> Vec<Option<u32>> {
    let point = |vertex: u32| vertices[vertex as usize].as_dvec3();
    let mut halves = Vec::with_capacity(3 * members.len());
    for (member, &index) in (0..).zip(members) {
        let [a, b, c] = triangles[index as usize];
        if [(a, b), (b, c), (c, a)].iter().any(|&(from, to)| point(from) == point(to)) {
            continue;
        }
        for [from, to, third] in [[a, b, c], [b, c, a], [c, a, b]] {
            let is_forward = keys[from as usize] < keys[to as usize];
            let corners = if is_forward { [from, to, third] } else { [to, from, third] };
            let edge = [0, 1].map(|end| keys[corners[end] as usize]);
            halves.push(HalfEdge { edge, member, is_forward, corners, angle: 0.0 });
        }
    }
    halves.sort_unstable_by_key(|half| (half.edge, half.member));
    let mut sets = DisjointSets::new(members.len());
    for fan in halves.chunk_by_mut(|first, second| first.edge == second.edge) {
        join_fan(fan, point, &mut sets);
    }
    let roots: Vec<u32> = (0..members.len() as u32).map(|member| sets.root(member)).collect();
    let mut cells = vec![(u32::MAX, 0_u64); members.len()];
    for (&index, &root) in members.iter().zip(&roots) {
        let (least, open_edges) = &mut cells[root as usize];
        *least = index.min(*least);
        *open_edges = open_edges.wrapping_add(edge_sum(keys, triangles[index as usize]));
    }
    let cell = |&root: &u32| Some(cells[root as usize]).filter(|own| own.1 == 0).map(|own| own.0);
    roots.iter().map(cell).collect()
}

/// Joins the triangles on one edge that have their backs to each other.
fn join_fan(fan: &mut [HalfEdge], point: impl Fn(u32) -> DVec3, sets: &mut DisjointSets) {
    if let [first, second] = fan {
        sets.join(first.member, second.member);
        return;
    }
    let [start, end, third] = fan[0].corners.map(&point);
    let axis = (end - start).normalize_or_zero();
    let zero = (third - start).reject_from_normalized(axis);
    for half in fan.iter_mut() {
        let offset = point(half.corners[2]) - start;
        let angle = libm::atan2(axis.cross(zero).dot(offset), zero.dot(offset));
        // Both sides of the first face must come first.
        half.angle = if angle < -SAME_FACE { angle + TAU } else { angle };
    }
    fan.sort_by(|first, second| first.angle.total_cmp(&second.angle));
    let is_same_face = |first: &HalfEdge, second: &HalfEdge| second.angle - first.angle < SAME_FACE;
    let faces: Vec<&[HalfEdge]> = fan.chunk_by(is_same_face).collect();
    let side = |face: &[HalfEdge], is_forward: bool| {
        let own = face.iter().filter(|half| half.is_forward == is_forward);
        let mut members: Vec<u32> = own.map(|half| half.member).collect();
        members.sort_unstable();
        members
    };
    // A forward triangle faces the way in which the angle grows.
    for (index, face) in faces.iter().enumerate() {
        let next = faces[(index + 1) % faces.len()];
        for (own, other) in side(face, false).into_iter().zip(side(next, true)) {
            sets.join(own, other);
        }
    }
}
