//! Finds the parts of a triangle mesh that are the skin of a solid.

use glam::Vec3;

use crate::geometry::sets::DisjointSets;
use crate::geometry::{Bounds, LocalBounds};
use crate::hash::mix;
use crate::navmesh::NONE;

/// Beyond this many inward-facing shells in one mesh, the rest are taken to be cavities unseen,
/// which keeps the search for their hosts linear and never removes ground.
const MOST_SHELLS_EXAMINED: usize = 256;

/// Triangles that hang together and leave no edge open.
struct Part {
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
        .map(|&vertex| {
            let [x, y, z] =
                [vertex.x, vertex.y, vertex.z].map(|value| u64::from((value + 0.0).to_bits()));
            mix(mix(x << 32 | y) ^ z)
        })
        .collect();
    // A sum over directed edges in which each cancels its reverse: zero if a part is closed.
    let mut open_edges = vec![0_u64; vertices.len()];
    let mut sets = DisjointSets::new(vertices.len());
    for &[a, b, c] in triangles {
        sets.join(a, b);
        sets.join(a, c);
        let sum = &mut open_edges[a as usize];
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let (from, to) = (keys[from as usize], keys[to as usize]);
            let forward = from.wrapping_mul(to.rotate_left(29));
            *sum = sum.wrapping_add(forward).wrapping_sub(to.wrapping_mul(from.rotate_left(29)));
        }
    }
    // First by index alone, so that a box is found even if it touches a floor's vertices. Then
    // the open parts are welded by position, since exporters split vertices at hard edges.
    let mut roots = sum_at_roots(&mut open_edges, &mut sets);
    if open_edges.iter().filter(|&&sum| sum != 0).nth(1).is_some() {
        let is_open = |vertex: &u32| open_edges[roots[*vertex as usize] as usize] != 0;
        weld(&keys, (0..vertices.len() as u32).filter(is_open), &mut sets);
        roots = sum_at_roots(&mut open_edges, &mut sets);
    }
    let mut part_of_root = vec![NONE; vertices.len()];
    let mut parts: Vec<Part> = Vec::new();
    let root_of = |triangle: &[u32; 3]| roots[triangle[0] as usize] as usize;
    for triangle in triangles.iter().filter(|triangle| open_edges[root_of(triangle)] == 0) {
        let corners @ [anchor, ..] = triangle.map(|index| vertices[index as usize]);
        let id = &mut part_of_root[root_of(triangle)];
        if *id == NONE {
            *id = parts.len() as u32;
            parts.push(Part { volume: 0.0, anchor, min: anchor, max: anchor });
        }
        parts[*id as usize].add(corners);
    }

    let bounds = |part: &Part| -> LocalBounds { Bounds::around([part.min, part.max]) };
    let solids: Vec<LocalBounds> =
        parts.iter().filter(|part| part.volume > 0.0).map(bounds).collect();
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
        .map(|part| part.volume > 0.0 || (part.volume < 0.0 && is_cavity(part)))
        .collect();
    let part_of = |triangle| part_of_root[root_of(triangle)] as usize;
    triangles.iter().map(|triangle| encloses.get(part_of(triangle)) == Some(&true)).collect()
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

/// Moves each vertex's sum to the root of its set, and returns the root of each vertex.
fn sum_at_roots(sums: &mut [u64], sets: &mut DisjointSets) -> Vec<u32> {
    let roots: Vec<u32> = (0..sums.len() as u32).map(|vertex| sets.root(vertex)).collect();
    for (vertex, &root) in roots.iter().enumerate() {
        let own = std::mem::take(&mut sums[vertex]);
        sums[root as usize] = sums[root as usize].wrapping_add(own);
    }
    roots
}

impl Part {
    fn add(&mut self, corners @ [a, b, c]: [Vec3; 3]) {
        (self.min, self.max) = (self.min.min(a).min(b).min(c), self.max.max(a).max(b).max(c));
        let [a, b, c] = corners.map(|corner| corner.as_dvec3() - self.anchor.as_dvec3());
        self.volume += a.dot(b.cross(c));
    }
}
