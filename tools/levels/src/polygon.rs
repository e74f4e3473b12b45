//! Splits faces into triangles.

use glam::{DVec2, DVec3, Vec3};

/// Appends triangles that cover a face of three or more corners, wound as the face is.
pub(crate) fn triangulate(vertices: &[Vec3], corners: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if let [a, b, c] = *corners {
        triangles.push([a, b, c]);
        return;
    }
    let outline = project(vertices, corners);
    let turn = |[a, b, c]: [usize; 3]| (outline[b] - outline[a]).perp_dot(outline[c] - outline[a]);
    let count = corners.len();
    // A fan splits a bent quad along the diagonal that most tools choose.
    if (0..count).all(|index| turn([index, (index + 1) % count, (index + 2) % count]) > 0.0) {
        triangles.extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
        return;
    }
    let mut ears: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().map(DVec2::to_array), &[], &mut ears);
    triangles.extend(ears.as_chunks().0.iter().map(|&[a, b, c]| {
        if turn([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] }.map(|index| corners[index])
    }));
}

/// Drops the axis nearest to the face's normal, so that the outline runs counter-clockwise.
fn project(vertices: &[Vec3], corners: &[u32]) -> Vec<DVec2> {
    let origin = vertices[corners[0] as usize].as_dvec3();
    let points: Vec<DVec3> =
        corners.iter().map(|&index| vertices[index as usize].as_dvec3() - origin).collect();
    let normal: DVec3 = points.windows(2).map(|edge| edge[0].cross(edge[1])).sum();
    let axis = normal.abs().max_position();
    let side = normal[axis].signum();
    points
        .iter()
        .map(|point| DVec2::new(point[(axis + 1) % 3], side * point[(axis + 2) % 3]))
        .collect()
}
