//! Finds the parts of a triangle mesh that are the skin of a solid.

use std::collections::BTreeMap;

use glam::Vec3;

use super::two_sided::find_cells;
use crate::geometry::LocalBounds;
use crate::geometry::sets::DisjointSets;
use crate::hash::mix;
use crate::navmesh::NONE;

/// Beyond this many inward-facing shells in one mesh, the rest are taken to be cavities unseen,
/// which keeps the search for their hosts linear and never removes ground.
const MAX_CAVITIES_EXAMINED: usize = 256;
/// How many closed parts may stand round a level, one in another.
pub(super) const MAX_SHELLS: usize = 4;
/// A volume below this share of the terms that it is summed from is only their rounding.
const NO_VOLUME: f64 = 1e-4;

/// What the closed parts of a mesh enclose.
#[derive(Debug, Default)]
pub(super) struct Solids {
    /// For each triangle, whether it belongs to a closed part that faces outward, or to a cavity
    /// in one. A closed part that faces inward and lies in no solid is a room, and is left alone.
    pub encloses: Vec<bool>,
    /// In order, the triangles that only repeat the skin of a solid, facing into it.
    pub linings: Vec<u32>,
    /// Whether all of it is solids and sheets, with no open edge and no room.
    pub is_closed: bool,
    /// The largest closed parts, the largest first, as far as they span much of the mesh.
    pub shells: Vec<Shell>,
}

/// A closed part that may stand round the level.
#[derive(Debug)]
pub(super) struct Shell {
    pub facing: Facing,
    /// In the mesh's own space.
    pub bounds: LocalBounds,
    /// In order.
    pub triangles: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Facing {
    Outward,
    Inward,
    Both,
}

impl Shell {
    pub fn has(&self, triangle: u32) -> bool {
        self.triangles.binary_search(&triangle).is_ok()
    }
}

/// Triangles that hang together and leave no edge open.
#[derive(Clone, Copy)]
struct Part {
    /// Six times the volume enclosed; negative if the part faces inward.
    volume: f64,
    /// The sum of the sizes of that volume's terms.
    terms: f64,
    anchor: Vec3,
    min: Vec3,
    max: Vec3,
    /// The part with the same faces the other way round, or [`NONE`].
    twin: u32,
    /// Its first triangle and its last.
    run: [u32; 2],
}

/// The closed parts of a mesh, in the order of their first triangles.
#[derive(Default)]
struct Parts {
    all: Vec<Part>,
    /// For each triangle; [`NONE`] if it is in an open part.
    of_triangle: Vec<u32>,
}

/// `bounds` is the box round all triangles.
pub(super) fn find_solids(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    bounds: &LocalBounds,
) -> Solids {
    // Adding zero makes -0 and 0 the same position.
    let keys: Vec<u64> = vertices
        .iter()
        .map(|&vertex| {
            let [x, y, z] =
                [vertex.x, vertex.y, vertex.z].map(|value| u64::from((value + 0.0).to_bits()));
            mix(mix(x << 32 | y) ^ z)
        })
        .collect();
    let mut parts = find_parts(vertices, &keys, triangles);
    let has_open_parts = parts.of_triangle.contains(&NONE);
    parts.find_twins(0);
    parts.split_two_sided(vertices, &keys, triangles);
    let Parts { all, of_triangle } = &parts;

    let span = bounds.min().distance(bounds.max());
    let hosts: Vec<&Part> = all.iter().filter(|part| part.sign() > 0).collect();
    let mut examined = 0;
    let mut is_cavity = |part: &Part| {
        examined += 1;
        examined > MAX_CAVITIES_EXAMINED
            || hosts
                .iter()
                .any(|host| host.min.cmple(part.min).all() && host.max.cmpge(part.max).all())
    };
    // Two-sided copies list the true faces first, so this is a level that was modelled as a room.
    let is_room = |id: u32, part: &Part| part.twin < id && part.diagonal() > 0.5 * span;
    let encloses: Vec<bool> = (0..)
        .zip(all)
        .map(|(id, part)| match part.sign() {
            1 => !is_room(id, part),
            -1 => part.twin == NONE && is_cavity(part),
            _ => false,
        })
        .collect();
    let is_lining =
        |part: &Part| part.sign() < 0 && encloses.get(part.twin as usize) == Some(&true);
    let mut linings = Vec::new();
    if all.iter().any(is_lining) {
        linings = parts.triangles_in(|id| all.get(id as usize).is_some_and(is_lining));
    }
    let is_sound = |(part, &encloses): (&Part, _)| encloses || part.sign() == 0 || is_lining(part);
    Solids {
        is_closed: !has_open_parts && all.iter().zip(&encloses).all(is_sound),
        shells: parts.shells(span),
        linings,
        encloses: of_triangle.iter().map(|&id| encloses.get(id as usize) == Some(&true)).collect(),
    }
}

/// A sum over directed edges in which each cancels its reverse: zero over a closed part.
#[inline]
pub(super) fn edge_sum(keys: &[u64], [a, b, c]: [u32; 3]) -> u64 {
    [(a, b), (b, c), (c, a)].into_iter().fold(0, |sum: u64, (from, to)| {
        let (from, to) = (keys[from as usize], keys[to as usize]);
        let forward = from.wrapping_mul(to.rotate_left(29));
        sum.wrapping_add(forward).wrapping_sub(to.wrapping_mul(from.rotate_left(29)))
    })
}

fn find_parts(vertices: &[Vec3], keys: &[u64], triangles: &[[u32; 3]]) -> Parts {
    let mut open_edges = vec![0_u64; vertices.len()];
    let mut sets = DisjointSets::new(vertices.len());
    for &[a, b, c] in triangles {
        sets.join(a, b);
        sets.join(a, c);
        open_edges[a as usize] = open_edges[a as usize].wrapping_add(edge_sum(keys, [a, b, c]));
    }
    // First by index alone, so that a box is found even if it touches a floor's vertices. Then
    // the open parts are welded by position, since exporters split vertices at hard edges.
    let mut roots = sum_at_roots(&mut open_edges, &mut sets);
    if open_edges.iter().filter(|&&sum| sum != 0).nth(1).is_some() {
        let is_open = |vertex: &u32| open_edges[roots[*vertex as usize] as usize] != 0;
        weld(keys, (0..vertices.len() as u32).filter(is_open), &mut sets);
        roots = sum_at_roots(&mut open_edges, &mut sets);
    }
    let mut part_of_root = vec![NONE; vertices.len()];
    let mut parts = Parts { all: Vec::new(), of_triangle: vec![NONE; triangles.len()] };
    for (index, triangle) in triangles.iter().enumerate() {
        let root = roots[triangle[0] as usize] as usize;
        if open_edges[root] == 0 {
            let corners = triangle.map(|index| vertices[index as usize]);
            parts.add(index, corners, &mut part_of_root[root]);
        }
    }
    parts
}

impl Parts {
    /// Adds a triangle to a part, which is made if `id` is [`NONE`].
    #[inline]
    fn add(&mut self, triangle: usize, corners @ [anchor, ..]: [Vec3; 3], id: &mut u32) {
        if *id == NONE {
            *id = self.all.len() as u32;
            let (min, max) = (anchor, anchor);
            self.all.push(Part {
                volume: 0.0,
                terms: 0.0,
                anchor,
                min,
                max,
                twin: NONE,
                run: [triangle as u32; 2],
            });
        }
        self.all[*id as usize].add(corners);
        (self.all[*id as usize].run[1], self.of_triangle[triangle]) = (triangle as u32, *id);
    }

    fn triangles_in(&self, is_wanted: impl Fn(u32) -> bool) -> Vec<u32> {
        (0..).zip(&self.of_triangle).filter(|own| is_wanted(*own.1)).map(|own| own.0).collect()
    }

    /// Pairs the parts from `first` on that have the same box and opposite volumes.
    fn find_twins(&mut self, first: usize) {
        if self.all[first..].iter().all(|part| part.sign() >= 0) {
            return;
        }
        let mut single: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for id in first..self.all.len() {
            let part = self.all[id];
            let corners = [part.min, part.max].map(|own| (own + 0.0).to_array().map(f32::to_bits));
            let cancels = |other: &mut usize| {
                (self.all[*other].volume + part.volume).abs() <= NO_VOLUME * part.terms
            };
            match single.entry((corners, -part.sign())).or_default().pop_if(cancels) {
                Some(other) => {
                    (self.all[id].twin, self.all[other].twin) = (other as u32, id as u32)
                }
                None => single.entry((corners, part.sign())).or_default().push(id),
            }
        }
    }

    /// Replaces the parts that have no volume, since each face cancels its own reverse, with the
    /// skins of the cells that they enclose.
    fn split_two_sided(&mut self, vertices: &[Vec3], keys: &[u64], triangles: &[[u32; 3]]) {
        if self.all.iter().all(|part| part.sign() != 0) {
            return;
        }
        let members =
            self.triangles_in(|id| self.all.get(id as usize).is_some_and(|own| own.sign() == 0));
        let (first, mut part_of_cell) = (self.all.len(), BTreeMap::new());
        for (&index, cell) in members.iter().zip(find_cells(vertices, keys, triangles, &members)) {
            let Some(cell) = cell else { continue };
            let corners = triangles[index as usize].map(|vertex| vertices[vertex as usize]);
            self.add(index as usize, corners, part_of_cell.entry(cell).or_insert(NONE));
        }
        self.find_twins(first);
    }

    /// `span` is the diagonal of the mesh's box.
    fn shells(&self, span: f32) -> Vec<Shell> {
        let is_shell = |part: &Part| part.sign() > 0 || (part.sign() < 0 && part.twin == NONE);
        let mut parts: Vec<(u32, &Part)> =
            (0..).zip(&self.all).filter(|own| is_shell(own.1)).collect();
        if parts.iter().all(|own| own.1.diagonal() <= 0.5 * span) {
            return Vec::new();
        }
        parts.sort_by(|first, second| second.1.diagonal().total_cmp(&first.1.diagonal()));
        let triangles = |id: u32, part: &Part| {
            let other = self.all.get(part.twin as usize).unwrap_or(part);
            let is_own = |own: u32| own != NONE && (own == id || own == part.twin);
            let run = part.run[0].min(other.run[0])..=part.run[1].max(other.run[1]);
            run.filter(|&index| is_own(self.of_triangle[index as usize])).collect()
        };
        let shell = |&(id, part): &(u32, &Part)| Shell {
            facing: match (part.twin, part.sign()) {
                (NONE, 1) => Facing::Outward,
                (NONE, _) => Facing::Inward,
                _ => Facing::Both,
            },
            bounds: LocalBounds::around([part.min, part.max]),
            triangles: triangles(id, part),
        };
        parts.iter().take(MAX_SHELLS).map(shell).collect()
    }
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
        let term = a.dot(b.cross(c));
        (self.volume, self.terms) = (self.volume + term, self.terms + term.abs());
    }

    fn diagonal(&self) -> f32 {
        self.min.distance(self.max)
    }

    /// 1 if it faces outward, -1 if inward, and 0 if it has no volume.
    fn sign(&self) -> i8 {
        i8::from(self.volume > NO_VOLUME * self.terms)
            - i8::from(self.volume < -NO_VOLUME * self.terms)
    }
}
