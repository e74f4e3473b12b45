//! The visibility lists of one tile's corners.
//!
//! A list reaches two tiles beyond its own, and knows which tiles it has looked into, so an edit
//! spoils only the few that saw it. Sight that goes further is kept as cones, which a search
//! follows if they lead its way.

use std::sync::Arc;

use super::dead_ends::{Gate, Ways};
use super::lister::{Lister, Scratch};
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{MeshTile, NavMesh};
use crate::path::corners::{Passage, Tangent};
use crate::path::links::Links;
use crate::path::sight::Wedge;

/// Tiles between a corner's own and its horizon.
pub(super) const HORIZON: i32 = 2;
/// A vertex on the horizon may be of the tile beyond.
const REACH: i32 = HORIZON + 1;
/// Marks the passage of a tangent as that of a link's end, and not of a vertex.
pub(in crate::path) const TO_LINK: u32 = 1 << 31;

/// Tiles round one tile, a bit for each.
pub(super) type TileSet = u64;

/// None if `other` is too far from `own`.
#[inline]
pub(super) fn tile_bit(own: TileCoordinate, other: TileCoordinate) -> TileSet {
    let [x, z] = [other.x.wrapping_sub(own.x), other.z.wrapping_sub(own.z)];
    let is_near = x.unsigned_abs().max(z.unsigned_abs()) <= REACH as u32;
    if is_near { 1 << ((z + REACH) * (2 * REACH + 1) + x + REACH) } else { 0 }
}

/// The tiles whose lists may depend on this one.
pub(super) fn tiles_in_reach(tile: TileCoordinate) -> crate::navmesh::TileRange {
    let corner = |offset: i32| [tile.x, tile.z].map(|index| index.saturating_add(offset));
    crate::navmesh::TileRange::between(corner(-REACH), corner(REACH))
}

/// Sight that leaves the horizon through an edge.
#[derive(Clone, Copy)]
pub(in crate::path) struct FarCone {
    pub exit: u32,
    pub wedge: Wedge,
}

/// The list of one [`Passage`].
#[derive(Clone, Copy, Default)]
pub(in crate::path) struct Head {
    /// The tangents to corners of tiles within the horizon come first, the sharpest turn leading. The others,
    /// to link ends and to corners of tiles beyond, are never dead ends.
    pub(super) first_tangent: u32,
    pub(super) first_cone: u32,
    pub(super) tangent_count: u16,
    pub(super) other_count: u16,
    pub(super) cone_count: u8,
    pub(super) is_listed: bool,
    /// What is in sight on this hand.
    pub(super) areas: u32,
    /// What is in sight on either.
    pub(super) tiles: TileSet,
}

/// The arrays are by passage, or hold the lists end to end.
#[derive(Clone, Default)]
pub(in crate::path) struct TileLists {
    pub(super) first_passage: u32,
    pub(super) heads: Arc<[Head]>,
    tangents: Arc<[Tangent]>,
    cones: Arc<[FarCone]>,
    /// The tiles that any of its corners has in sight, and those that have changed since.
    pub(super) in_sight: TileSet,
    pub(super) stale: TileSet,
    pub(super) gates: Arc<[Gate]>,
    /// These two follow from the gates, and hold only while the graph has no work left.
    pub(super) ways: Arc<[Ways]>,
    pub(super) live: Arc<[Tangent]>,
}

impl TileLists {
    #[inline]
    pub(super) fn place(&self, passage: Passage) -> usize {
        (passage.0 - self.first_passage) as usize
    }

    /// `None` if the passage has no list that holds now, with these areas closed.
    #[inline]
    pub fn head(&self, passage: Passage, closed: u32) -> Option<&Head> {
        let head = &self.heads[self.place(passage)];
        (head.is_listed && head.areas & closed == 0 && head.tiles & self.stale == 0).then_some(head)
    }

    #[inline]
    pub fn near_tangents(&self, head: &Head) -> &[Tangent] {
        &self.tangents[head.first_tangent as usize..][..head.tangent_count.into()]
    }

    #[inline]
    pub fn other_tangents(&self, head: &Head) -> &[Tangent] {
        let first = head.first_tangent as usize + usize::from(head.tangent_count);
        &self.tangents[first..][..head.other_count.into()]
    }

    #[inline]
    pub fn far_cones(&self, head: &Head) -> &[FarCone] {
        &self.cones[head.first_cone as usize..][..head.cone_count.into()]
    }

    pub(super) fn with_ways(self, ways: Arc<[Ways]>, live: Arc<[Tangent]>) -> Self {
        Self { ways, live, ..self }
    }

    /// Takes its gates, and the lists that still hold, from `earlier`. Also returns the polygons
    /// that it looked through.
    pub(super) fn new(
        mesh: &NavMesh,
        links: &Links,
        tile: &MeshTile,
        earlier: Option<&Self>,
        scratch: &mut Scratch,
    ) -> (Self, u32) {
        let mut lister = Lister::new(mesh, links, tile, scratch);
        let mut heads = Vec::with_capacity(2 * tile.vertices.len());
        for vertex in mesh.vertices_of(tile) {
            let known = earlier.map(|earlier| (earlier, &earlier.heads[heads.len()..][..2]));
            match known.filter(|(earlier, own)| own[0].tiles & earlier.stale == 0) {
                Some((earlier, own)) => {
                    heads.extend(own.iter().map(|head| lister.copy(earlier, head)))
                }
                None => heads.extend(lister.list(vertex)),
            }
        }
        let work = lister.work.saturating_add(heads.len() as u32 / 4);
        let open = || heads.iter().map(|_| Gate::OPEN).collect();
        let lists = Self {
            first_passage: 2 * tile.vertices.start,
            tangents: scratch.tangents[..].into(),
            cones: scratch.cones[..].into(),
            in_sight: heads.iter().fold(0, |tiles, head| tiles | head.tiles),
            gates: earlier.map_or_else(open, |earlier| earlier.gates.clone()),
            heads: heads.into(),
            ..Self::default()
        };
        (lists, work)
    }
}
