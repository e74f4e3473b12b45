//! Looks round from the corners of a tile, to make their visibility lists.

use std::ops::Range;

use super::dead_ends::{Gate, Ways};
use super::lists::{
    FarCone, HORIZON, Head, TO_LINK, TileLists, TileSet, VertexSet, tile_bit, vertex_bit,
};
use crate::geometry::plan::Point;
use crate::navmesh::{Edge, MeshTile, NavMesh, Vertex};
use crate::paged::page_of;
use crate::path::corners::{Corner, Hand, Passage, Tangent};
use crate::path::links::Links;
use crate::path::sight::{Observer, Sight, Wedge};

/// A corner that would pass one of these keeps no list, and looks round when a search reaches it.
/// So time and memory are linear in corners, on open ground and among many links too. They count
/// polygons looked through and tangents, for each hand.
const MAX_POLYGONS: u32 = 4000;
const MAX_NEAR_TANGENTS: usize = 1000;
const MAX_OTHER_TANGENTS: usize = 40;
/// More sight than this leaves the horizon only on open ground. Lists are long there, and save nothing.
const MAX_CONES: usize = 4;

/// Storage that one thread reuses from tile to tile.
#[derive(Default)]
pub(in crate::path) struct Scratch {
    sight: Sight,
    others: Vec<Tangent>,
    /// A tile's next arrays.
    pub(super) heads: Vec<Head>,
    pub(super) tangents: Vec<Tangent>,
    pub(super) cones: Vec<FarCone>,
    pub(super) gates: Vec<Gate>,
    pub(super) ways: Vec<Ways>,
}

struct Lister<'a> {
    mesh: &'a NavMesh,
    links: &'a Links,
    tile: &'a MeshTile,
    scratch: &'a mut Scratch,
    /// The lowest and highest x, and z.
    horizon: [[i64; 2]; 2],
    /// Polygons looked through.
    work: u32,
    /// The rest is about the corner that is looking.
    eye: Point,
    head: Head,
    /// The ids of the tile that was last noted as in sight.
    noted: [Range<u32>; 2],
    /// Tiles that have been looked up, by page of polygons.
    known: [Option<&'a MeshTile>; 16],
}

/// Leaves a tile's lists in `scratch`. Those of `earlier` that saw none of its stale tiles still
/// hold. Returns the vertices that have looked round, and the work in polygons looked through.
pub(super) fn list_tile(
    mesh: &NavMesh,
    links: &Links,
    tile: &MeshTile,
    earlier: Option<(&TileLists, TileSet)>,
    scratch: &mut Scratch,
) -> (VertexSet, u32) {
    let (mut lister, mut renewed) = (Lister::new(mesh, links, tile, scratch), 0);
    for (id, vertex) in tile.vertices.clone().zip(mesh.vertices_of(tile)) {
        let first = lister.scratch.heads.len();
        let heads = match earlier.filter(|(lists, stale)| lists.heads[first].tiles & stale == 0) {
            Some((lists, _)) => [0, 1].map(|hand| lister.copy(lists, &lists.heads[first + hand])),
            None => {
                renewed |= vertex_bit(id);
                lister.list(vertex)
            }
        };
        lister.scratch.heads.extend(heads);
    }
    (renewed, lister.work.saturating_add(tile.vertices.len() as u32))
}

impl<'a> Lister<'a> {
    fn new(
        mesh: &'a NavMesh,
        links: &'a Links,
        tile: &'a MeshTile,
        scratch: &'a mut Scratch,
    ) -> Self {
        let (side, at) = (i64::from(mesh.layout.tile_steps), tile.stored.coordinate);
        let border = |index: i32, tiles: i32| (i64::from(index) + i64::from(tiles)) * side;
        let horizon =
            [at.x, at.z].map(|index| [border(index, -HORIZON), border(index, HORIZON + 1)]);
        scratch.heads.clear();
        scratch.tangents.clear();
        scratch.cones.clear();
        let (eye, head, noted, known) = Default::default();
        Self { mesh, links, tile, scratch, horizon, work: 0, eye, head, noted, known }
    }

    /// Takes over a list that still holds.
    fn copy(&mut self, lists: &TileLists, head: &Head) -> Head {
        let Scratch { tangents, cones, .. } = self.scratch;
        let copy =
            Head { first_tangent: tangents.len() as u32, first_cone: cones.len() as u32, ..*head };
        tangents.extend_from_slice(lists.near_tangents(head));
        tangents.extend_from_slice(lists.other_tangents(head));
        cones.extend_from_slice(lists.far_cones(head));
        copy
    }

    /// For each hand.
    fn list(&mut self, vertex: &Vertex) -> [Head; 2] {
        let corner = Corner::of(vertex);
        // The tip of a wall of no thickness may be left on the other hand, which lists cannot say.
        if !vertex.is_corner() || corner.is_edge_on(vertex.walls[0]) {
            return [Head::default(); 2];
        }
        let mut sight = std::mem::take(&mut self.scratch.sight);
        sight.stand_at(self.mesh, self.mesh.edge(vertex.spoke).start_location(), u32::MAX);
        (self.eye, self.head) = (vertex.point, Head { is_listed: true, ..Head::default() });
        self.note(self.tile);
        let lengths = (self.scratch.tangents.len(), self.scratch.cones.len());
        let heads = Hand::BOTH.map(|hand| {
            self.head.areas = vertex.areas;
            if self.head.is_listed {
                self.look(&mut sight, &corner.tangents(hand), hand);
            }
            self.head
        });
        self.scratch.sight = sight;
        let Head { tiles, is_listed, .. } = self.head;
        if !is_listed {
            self.scratch.tangents.truncate(lengths.0);
            self.scratch.cones.truncate(lengths.1);
            return [Head { tiles, ..Head::default() }; 2];
        }
        heads.map(|head| Head { tiles, ..head })
    }

    fn look(&mut self, sight: &mut Sight, wedge: &Wedge, hand: Hand) {
        let (first_tangent, first_cone) = (self.scratch.tangents.len(), self.scratch.cones.len());
        (self.head.first_tangent, self.head.first_cone) = (first_tangent as u32, first_cone as u32);
        self.scratch.others.clear();
        let mut allowance = MAX_POLYGONS;
        let is_whole = sight.look(self.mesh, self.eye, wedge, &mut allowance, self);
        self.work = self.work.saturating_add(MAX_POLYGONS - allowance + 6);
        let Scratch { tangents, cones, others, .. } = self.scratch;
        self.head.is_listed &= is_whole && tangents.len() - first_tangent <= MAX_NEAR_TANGENTS;
        if !self.head.is_listed {
            return;
        }
        // The sharpest turn first. Some have been seen twice.
        let sign = if hand == Hand::Right { 1 } else { -1 };
        tangents[first_tangent..].sort_unstable_by(|one, other| {
            (sign * other.offset.cross(one.offset)).cmp(&0).then(one.to.cmp(&other.to))
        });
        let mut count = 0;
        for place in first_tangent..tangents.len() {
            if count == 0 || tangents[place].to != tangents[first_tangent + count - 1].to {
                tangents[first_tangent + count] = tangents[place];
                count += 1;
            }
        }
        tangents.truncate(first_tangent + count);
        others.sort_unstable_by_key(|tangent| tangent.to);
        others.dedup_by_key(|tangent| tangent.to);
        tangents.extend_from_slice(others);
        (self.head.tangent_count, self.head.other_count) = (count as u16, others.len() as u16);
        self.head.cone_count = (cones.len() - first_cone) as u8;
    }

    fn note(&mut self, tile: &MeshTile) {
        let bit: TileSet = tile_bit(self.tile.stored.coordinate, tile.stored.coordinate);
        (self.head.tiles, self.head.is_listed) =
            (self.head.tiles | bit, self.head.is_listed && bit != 0);
        self.noted = [tile.polygons.clone(), tile.vertices.clone()];
    }

    fn add_other(&mut self, tangent: Tangent) {
        self.scratch.others.push(tangent);
        self.head.is_listed &= self.scratch.others.len() <= MAX_OTHER_TANGENTS;
    }
}

impl Observer for Lister<'_> {
    #[inline(always)]
    fn vertex(&mut self, spoke: &Edge) -> bool {
        let (mesh, offset) = (self.mesh, spoke.start - self.eye);
        let vertex = mesh.vertex(spoke.vertex());
        // What a vertex is like depends on the tile that owns it, though sight may not enter that.
        let mut is_near = true;
        if !self.noted[1].contains(&spoke.vertex()) {
            let (own, owner) = (
                self.tile.stored.coordinate,
                mesh.tile_of(mesh.edge(vertex.spoke).polygon).coordinate,
            );
            self.head.tiles |= tile_bit(own, owner);
            is_near = own.x.abs_diff(owner.x).max(own.z.abs_diff(owner.z)) <= HORIZON as u32;
        }
        self.head.areas |= vertex.areas;
        if let Some(hand) = Corner::of(vertex).hand(offset).filter(|_| spoke.starts_at_corner()) {
            let tangent = Tangent { to: Passage::new(spoke.vertex(), hand), offset };
            // Only a near corner is sure to list this one in turn, as a dead end needs.
            if is_near { self.scratch.tangents.push(tangent) } else { self.add_other(tangent) }
        }
        spoke.starts_at_corner()
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        if !self.noted[0].contains(&polygon) {
            let known = &mut self.known[page_of(polygon) as usize % 16];
            let tile = known.filter(|tile| tile.polygons.contains(&polygon));
            let tile = *known.insert(tile.unwrap_or_else(|| self.mesh.tile_with(polygon)));
            self.note(tile);
        }
        self.head.areas |= 1 << self.mesh.polygon(polygon).area;
        let (links, eye) = (self.links, self.eye);
        if !links.is_empty() {
            for (end, point) in
                links.on_mesh.in_sight(polygon, eye, wedge).filter(|own| links.is_entrance(own.0))
            {
                self.add_other(Tangent {
                    to: Passage(Passage::new(end, Hand::Right).0 | TO_LINK),
                    offset: point - eye,
                });
            }
        }
    }

    #[inline(always)]
    fn passes(&mut self, id: u32, edge: &Edge, wedge: &Wedge) -> bool {
        let lies_on = |[low, high]: [i64; 2], start: i32, end: i32| {
            (start == end) & ((i64::from(start) == low) | (i64::from(start) == high))
        };
        let leaves = lies_on(self.horizon[0], edge.start.x, edge.end.x)
            | lies_on(self.horizon[1], edge.start.z, edge.end.z);
        if leaves {
            self.scratch.cones.push(FarCone { exit: id, wedge: *wedge });
            self.head.is_listed &=
                self.scratch.cones.len() <= self.head.first_cone as usize + MAX_CONES;
        }
        !leaves && self.head.is_listed
    }
}
