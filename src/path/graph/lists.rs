//! The visibility lists of one tile's corners.
//!
//! A list reaches two tiles beyond its own, and knows which tiles it has looked into, so an edit
//! spoils only the few that saw it. Sight that goes further is kept as cones, which a search
//! follows if they lead its way.

use super::dead_ends::{Gate, Ways};
use super::lister::Scratch;
use crate::navmesh::MeshTile;
use crate::navmesh::tile::TileCoordinate;
use crate::path::corners::{Passage, Tangent};
use crate::path::sight::Wedge;

/// Tiles between a corner's own and its horizon.
pub(super) const HORIZON: i32 = 2;
/// A vertex on the horizon may be of the tile beyond.
const REACH: i32 = HORIZON + 1;
/// Marks the passage of a tangent as that of a link's end, and not of a vertex.
pub(in crate::path) const TO_LINK: u32 = 1 << 31;

/// Tiles round one tile, a bit for each.
pub(super) type TileSet = u64;

/// Some of the vertices of one tile, and any others that share their bits.
pub(super) type VertexSet = u64;

#[inline]
pub(super) fn vertex_bit(vertex: u32) -> VertexSet {
    1 << (vertex % VertexSet::BITS)
}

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
#[derive(Clone)]
pub(in crate::path) struct TileLists {
    pub(super) coordinate: TileCoordinate,
    pub(super) first_passage: u32,
    pub(super) heads: Vec<Head>,
    tangents: Vec<Tangent>,
    cones: Vec<FarCone>,
    pub(super) gates: Vec<Gate>,
    /// These two follow from the gates, and hold only while the graph has no work left.
    pub(super) ways: Vec<Ways>,
    pub(super) live: Vec<Tangent>,
}

impl TileLists {
    #[inline]
    pub(super) fn place(&self, passage: Passage) -> usize {
        (passage.0 - self.first_passage) as usize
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

    /// With no lists yet.
    pub(super) fn new(tile: &MeshTile) -> Self {
        let (heads, tangents, cones, live) = Default::default();
        let (first_passage, count) = (2 * tile.vertices.start, 2 * tile.vertices.len());
        let (gates, ways) = (vec![Gate::OPEN; count], vec![Ways::NONE; count]);
        let coordinate = tile.stored.coordinate;
        Self { coordinate, first_passage, heads, tangents, cones, gates, ways, live }
    }

    /// The passages of some of its vertices, each with its place.
    pub(super) fn passages(&self, vertices: VertexSet) -> impl Iterator<Item = (Passage, usize)> {
        let all = (self.first_passage..).map(Passage).zip(0..self.heads.len());
        all.filter(move |(passage, _)| vertices & vertex_bit(passage.node()) != 0)
    }

    /// Takes what [`super::lister::list_tile`] has made.
    pub(super) fn set_lists(&mut self, scratch: &Scratch) {
        overwrite(&mut self.heads, &scratch.heads);
        overwrite(&mut self.tangents, &scratch.tangents);
        overwrite(&mut self.cones, &scratch.cones);
    }
}

/// In place, and with no room to spare. An edit changes many arrays a little, and in the heap of
/// a large level each new block is slow to get.
pub(super) fn overwrite<T: Copy>(array: &mut Vec<T>, items: &[T]) {
    array.clear();
    array.reserve_exact(items.len());
    array.extend_from_slice(items);
}
