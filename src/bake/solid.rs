//! Finds the parts of a triangle mesh that are the skin of a solid.

use glam::Vec3;

use crate::geometry::sets::DisjointSets;
use crate::geometry::{Bounds, LocalBounds};
use crate::hash::combine;

/// Beyond this many inward-facing shells in one mesh, the rest are taken to be cavities unseen,
/// which keeps the search for their hosts linear and never removes ground.
const MOST_SHELLS_EXAMINED: usize = 256;

/// Triangles that hang together.
struct Part {
    /// A sum over directed edges in which each cancels its reverse: zero if the part is closed.
    open_edges: u64,
    /// Six times the volume enclosed; negative if the part faces inward.
    volume: f64,
    anchor: Vec3,
    min: Vec3,
    max: Vec3,
}

/// For each triangle, whether it belongs to a closed part that faces outward, or to a cavity in
/// one. A closed part that faces inward and lies in no solid is a room, and is left alone.
pub(super) fn find_solids(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Vec<bool> {
    // Adding zero makes -0 and 0 the same position.
    let keys: Vec<u64> = vertices
        .iter()
        .map(|&vertex| combine(0, (vertex + 0.0).to_array().map(f32::to_bits)))
        .collect();
    let mut sets = DisjointSets::new(vertices.len());
    for &[a, b, c] in triangles {
        sets.join(a, b);
        sets.join(a, c);
    }
    // First by index alone, so that a box is found even if it touches a floor's vertices. Then
    // the open parts are welded by position, since exporters split vertices at hard edges.
    let (part_of, parts) = measure_parts(vertices, triangles, &keys, &mut sets);
    let mut open = parts.iter().filter(|part| part.open_edges != 0);
    let (part_of, parts) = if open.nth(1).is_some() {
        let is_open = |vertex: &u32| {
            parts.get(part_of[*vertex as usize] as usize).is_some_and(|part| part.open_edges != 0)
        };
        weld(&keys, (0..vertices.len() as u32).filter(is_open), &mut sets);
        measure_parts(vertices, triangles, &keys, &mut sets)
    } else {
        (part_of, parts)
    };

    let bounds = |part: &Part| -> LocalBounds { Bounds::around([part.min, part.max]) };
    let solids: Vec<LocalBounds> =
        parts.iter().filter(|part| part.open_edges == 0 && part.volume > 0.0).map(bounds).collect();
    let mut shells = 0;
    let mut is_cavity = |part: &Part| {
        shells += 1;
        shells > MOST_SHELLS_EXAMINED
            || solids
                .iter()
                .any(|solid| solid.min().cmple(part.min).all() && solid.max().cmpge(part.max).all())
    };
    let encloses: Vec<bool> = parts
        .iter()
        .map(|part| {
            part.open_edges == 0 && (part.volume > 0.0 || (part.volume < 0.0 && is_cavity(part)))
        })
        .collect();
    triangles.iter().map(|triangle| encloses[part_of[triangle[0] as usize] as usize]).collect()
}

/// Joins the vertices that have equal keys, through an open-addressed table.
fn weld(keys: &[u64], vertices: impl Iterator<Item = u32>, sets: &mut DisjointSets) {
    let mut table = vec![u32::MAX; (2 * keys.len()).next_power_of_two()];
    let mask = table.len() - 1;
    for vertex in vertices {
        let key = keys[vertex as usize];
        let mut slot = key as usize & mask;
        while keys.get(table[slot] as usize).is_some_and(|&other| other != key) {
            slot = (slot + 1) & mask;
        }
        table[slot] = table[slot].min(vertex);
        sets.join(table[slot], vertex);
    }
}

/// The part of each vertex that is in use, and the parts.
fn measure_parts(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    keys: &[u64],
    sets: &mut DisjointSets,
) -> (Vec<u32>, Vec<Part>) {
    let mut part_of = vec![u32::MAX; vertices.len()];
    let mut parts = Vec::new();
    for triangle in triangles {
        let corners = triangle.map(|index| vertices[index as usize]);
        let root = sets.root(triangle[0]) as usize;
        if part_of[root] == u32::MAX {
            part_of[root] = parts.len() as u32;
            parts.push(Part {
                open_edges: 0,
                volume: 0.0,
                anchor: corners[0],
                min: corners[0],
                max: corners[0],
            });
        }
        let id = part_of[root];
        let part = &mut parts[id as usize];
        for (corner, next) in [(0, 1), (1, 2), (2, 0)] {
            let (from, to) = (keys[triangle[corner] as usize], keys[triangle[next] as usize]);
            let edge = from
                .wrapping_mul(to.rotate_left(29))
                .wrapping_sub(to.wrapping_mul(from.rotate_left(29)));
            part.open_edges = part.open_edges.wrapping_add(edge);
            part.min = part.min.min(corners[corner]);
            part.max = part.max.max(corners[corner]);
            part_of[triangle[corner] as usize] = id;
        }
        let [a, b, c] = corners.map(|corner| corner.as_dvec3() - part.anchor.as_dvec3());
        part.volume += a.dot(b.cross(c));
    }
    (part_of, parts)
}
