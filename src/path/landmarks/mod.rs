//! ALT landmarks: distances from eight places to every vertex, which bound any path from below.
//!
//! All that a search needs is that no walk between two vertices is shorter than the difference of
//! their distances. They are measured on the mesh without its obstacles, with every area and link
//! open both ways, so obstacles, masks and switches keep that true. An edit of the ground or the
//! links may break it. The distances are then not used until a repair has lowered those that are
//! too high, which spreads from the edit.

mod measure;
mod repair;
mod spread;
mod stored;
mod watchers;

use std::collections::BTreeSet;
use std::sync::Arc;

use measure::Measuring;
pub(super) use stored::StoredLandmarks;
use wide::f32x8;

use super::Linked;
use super::links::Change;
use crate::chunked::Chunked;
use crate::navmesh::index::PlanBox;
use crate::navmesh::{MeshTile, NONE, NavMesh, Vertex};
use crate::paged::Paged;

const LANDMARK_COUNT: usize = 8;
/// Marks a node as the end of a link, and not a vertex of the base.
const LINK_END: u32 = 1 << 31;
const ALL_LANES: u8 = u8::MAX;

/// Lattice steps from each landmark; infinite where that is not known.
#[derive(Clone, Copy)]
pub(super) struct Distances(pub f32x8);

impl Distances {
    const UNKNOWN: Self = Self(f32x8::from_array([f32::INFINITY; LANDMARK_COUNT]));
}

impl Default for Distances {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

#[derive(Clone)]
pub(super) struct Landmarks {
    /// What they are measured on. Work is finished there before it moves on to a later version.
    ground: Arc<Linked>,
    /// If there is a later one that matters: the link ends that have changed since, in order.
    behind_by: Option<Vec<u32>>,
    /// By vertex of the base. A tile that no landmark reaches has none.
    at_vertices: Paged<Distances>,
    at_ends: Chunked<Distances, 9>,
    /// For the vertices of the latest mesh, in tiles that differ from those of its base: the same
    /// vertex there, or [`NONE`].
    in_base: Paged<u32>,
    /// Where walls have gone. Whatever looks in there may now see further.
    openings: Vec<PlanBox>,
    /// New nodes, which have yet to take their distances from those in sight.
    newcomers: Vec<u32>,
    /// The nodes to spread from, each with a bit for every landmark that it owes that; in order.
    pending: Arc<Vec<(u32, u8)>>,
    measuring: Option<Measuring>,
    /// Tiles edited since the landmarks were chosen.
    age: u32,
}

impl Landmarks {
    /// With all of its work still to do.
    pub fn new(ground: Arc<Linked>) -> Self {
        let mut landmarks = Self {
            ground: ground.clone(),
            behind_by: None,
            at_vertices: Paged::default(),
            at_ends: Chunked::default(),
            in_base: Paged::default(),
            openings: Vec::new(),
            newcomers: Vec::new(),
            pending: Arc::default(),
            measuring: Some(Measuring::Due),
            age: 0,
        };
        let Linked { mesh, base, .. } = &*ground;
        mesh.mesh_tiles().for_each(|tile| landmarks.match_with_base(mesh, base, tile));
        landmarks
    }

    /// Only then may a search use them.
    #[inline]
    pub fn are_filled(&self) -> bool {
        self.behind_by.is_none()
            && self.measuring.is_none()
            && self.openings.is_empty()
            && self.newcomers.is_empty()
            && self.pending.is_empty()
    }

    /// For a vertex of the mesh.
    #[inline(always)]
    pub fn at_vertex(&self, vertex: u32) -> f32x8 {
        let in_base = self.in_base.get(vertex).map_or(vertex, |&in_base| in_base);
        self.at_vertices.get(in_base).unwrap_or(&Distances::UNKNOWN).0
    }

    #[inline]
    pub fn prefetch(&self, vertex: u32) {
        self.at_vertices.get(vertex).inspect(|distances| crate::simd::prefetch(*distances));
    }

    #[inline]
    pub fn at_end(&self, end: u32) -> f32x8 {
        self.at_ends.get(end).unwrap_or(&Distances::UNKNOWN).0
    }

    #[inline]
    fn of_node(&self, node: u32) -> &[f32; LANDMARK_COUNT] {
        let known = match node & LINK_END {
            0 => self.at_vertices.get(node),
            _ => self.at_ends.get(node & !LINK_END),
        };
        known.unwrap_or(&Distances::UNKNOWN).0.as_array()
    }

    /// Notes an edit that leads to `latest`, and the link ends that it has changed.
    pub fn forget(&mut self, [mesh, base]: [Change; 2], latest: &Arc<Linked>, moved_ends: &[u32]) {
        let stale: BTreeSet<_> = mesh.tiles.iter().chain(base.tiles).collect();
        for tile in stale.iter().filter_map(|&&coordinate| mesh.old.mesh_tile(coordinate)) {
            self.in_base.remove(&tile.vertices);
        }
        for tile in stale.iter().filter_map(|&&coordinate| mesh.new.mesh_tile(coordinate)) {
            self.match_with_base(mesh.new, base.new, tile);
        }
        let matters = self.behind_by.is_some() || !(base.tiles.is_empty() && moved_ends.is_empty());
        if matters && !matches!(self.measuring, Some(Measuring::Due)) {
            let ends = self.behind_by.get_or_insert_default();
            ends.extend(moved_ends);
            ends.sort();
            ends.dedup();
        } else {
            self.ground = latest.clone();
        }
    }

    fn start_again(&mut self, latest: &Arc<Linked>) {
        (self.at_vertices, self.at_ends, self.pending) = Default::default();
        (self.openings, self.newcomers, self.behind_by, self.age) = Default::default();
        (self.ground, self.measuring) = (latest.clone(), Some(Measuring::Due));
    }

    fn match_with_base(&mut self, mesh: &NavMesh, base: &NavMesh, tile: &MeshTile) {
        let in_base = match base.mesh_tile(tile.stored.coordinate) {
            Some(theirs) if mesh.is_same_tile(tile, base, theirs) => return,
            Some(theirs) => match_vertices(mesh, tile, base, theirs).collect(),
            None => tile.vertices.clone().map(|_| NONE).collect(),
        };
        self.in_base.insert(tile.vertices.start, in_base);
    }

    fn add_pending(&mut self, nodes: impl Iterator<Item = (u32, u8)>) {
        let pending = Arc::make_mut(&mut self.pending);
        pending.extend(nodes);
        pending.sort();
        pending.dedup_by(|later, kept| {
            kept.1 |= if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
    }

    /// Does work of about `budget` polygons looked through, or less, and returns how much.
    pub fn work(&mut self, latest: &Arc<Linked>, budget: u32) -> u32 {
        let ground = self.ground.clone();
        let lanes = self.pending.iter().fold(0, |lanes, entry| lanes | entry.1);
        let work = match self.openings.pop() {
            Some(opening) => self.wake_watchers(&ground, opening),
            None if !self.newcomers.is_empty() => self.measure_newcomers(&ground, budget),
            None if lanes != 0 => {
                let work = self.spread(&ground, lanes.trailing_zeros() as usize, budget);
                if self.has_cost_too_much(&ground, work) {
                    // Every distance stays unknown, so searches go by the straight line.
                    self.start_again(latest);
                    self.measuring = None;
                }
                Some(work)
            }
            None if self.measuring.is_some() => Some(self.choose_landmark(&ground)),
            None => Some(self.catch_up(&ground, latest)),
        };
        // On ground so open that all of it may see an edit, a repair would save nothing.
        work.unwrap_or_else(|| {
            self.start_again(latest);
            budget
        })
    }
}

/// For each vertex of a tile, the same one in that tile of another mesh, or [`NONE`].
fn match_vertices(
    mesh: &NavMesh,
    tile: &MeshTile,
    other: &NavMesh,
    theirs: &MeshTile,
) -> impl Iterator<Item = u32> {
    let known = other.vertices_of(theirs).iter().zip(theirs.vertices.clone());
    let mut by_point: Vec<_> = known.map(|(vertex, id)| (vertex.point, id)).collect();
    by_point.sort_unstable();
    // Ground on one storey that lies to the left of one direction from a point is one fan.
    let is_same = move |vertex: &Vertex, id: u32| {
        let (own, found) = (mesh.edge(vertex.spoke), other.edge(other.vertex(id).spoke));
        let [along, theirs] = [own, found].map(|edge| edge.end - edge.start);
        let rise = || mesh.height(own.start_location()) - other.height(found.start_location());
        along.cross(theirs) == 0
            && along.dot(theirs) > 0
            && rise().abs() <= mesh.layout.step_height / 2.0
    };
    mesh.vertices_of(tile).iter().map(move |vertex| {
        let there = &by_point[by_point.partition_point(|entry| entry.0 < vertex.point)..];
        let mut there = there.iter().take_while(|entry| entry.0 == vertex.point);
        there.find(|entry| is_same(vertex, entry.1)).map_or(NONE, |entry| entry.1)
    })
}

/// Bounds the cost from a node to one goal from below.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// A node is at least as far from the goal as its distances are outside these.
    lowest: f32x8,
    highest: f32x8,
    /// The least cost of a step as the crow flies, and of a step between landmark distances.
    pub rates: (f32, f32),
}

impl Estimate {
    /// By the straight line alone.
    pub fn straight(rates: (f32, f32)) -> Self {
        Self { lowest: f32x8::ZERO, highest: f32x8::splat(f32::MAX), rates }
    }

    /// From nodes that see the goal, each with its distance from it. The bound is tighter if every
    /// path ends at one of them.
    #[inline]
    pub fn new(
        nodes: impl Iterator<Item = (f32x8, f32)>,
        are_all: bool,
        rates: (f32, f32),
    ) -> Self {
        let (mut least, mut most) = (f32x8::splat(f32::MAX), f32x8::splat(f32::MIN));
        let (mut are_known, mut has_any) = (true, false);
        for (distances, away) in nodes {
            let is_known = distances.simd_lt(f32x8::splat(f32::MAX)).all();
            if is_known {
                (least, most) = (least.fast_min(distances + away), most.fast_max(distances - away));
            }
            (are_known, has_any) = (are_known & is_known, has_any | is_known);
        }
        match (has_any, are_all && are_known) {
            (false, _) => Self::straight(rates),
            (true, true) => Self { lowest: least, highest: most, rates },
            (true, false) => Self { lowest: most, highest: least, rates },
        }
    }

    #[inline]
    pub fn at(&self, distances: f32x8, straight_distance: f32) -> f32 {
        let by_landmarks =
            (self.lowest - distances).fast_max(distances - self.highest).fast_reduce_max();
        // It is infinite for a node that an obstacle has made.
        let by_landmarks =
            if by_landmarks < f32::INFINITY { by_landmarks * self.rates.1 } else { 0.0 };
        let straight = straight_distance * self.rates.0;
        if by_landmarks > straight { by_landmarks } else { straight }
    }
}
