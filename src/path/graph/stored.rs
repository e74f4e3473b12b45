//! What a snapshot keeps of the visibility graph: the state that edits have left it in. The lists
//! follow from the mesh, and are made again.

use super::lister::{Scratch, list_tile};
use super::lists::{TileSet, VertexSet};
use super::{Entry, Gate, LIST, MARK, TileLists, VisibilityGraph};
use crate::error::Result;
use crate::geometry::plan::Point;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{MeshTile, NavMesh};
use crate::path::links::Links;
use crate::stored::{Reader, Stored, Writer, require, stored};
use crate::workers::Workers;

pub(in crate::path) struct StoredGraph {
    /// A stage, and a tile's z and x.
    backlog: Vec<(u8, [i32; 2])>,
    /// For each of those, the vertices that need the work; all, where this is too short.
    vertices: Vec<VertexSet>,
    /// For each tile that has lists: the tiles that have changed in their sight, and the gates of
    /// its corners.
    tiles: Vec<Option<(TileSet, Vec<Gate>)>>,
}
stored! { struct StoredGraph { 1 backlog, 2 tiles, 3 vertices = Vec::new() } }

impl Stored for Gate {
    fn write(&self, writer: &mut Writer) {
        (*self != Self::SHUT).then_some([self.0.x, self.0.z]).write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let Some([x, z]) = Option::<[i32; 2]>::read(reader)? else { return Ok(Self::SHUT) };
        let is_offset = x.unsigned_abs().max(z.unsigned_abs()) <= 1 << 30;
        require(is_offset, "a direction is out of range").map(|()| Self(Point::new(x, z)))
    }
}

/// The places in a tile's heads of the passages of its corners.
fn corner_passages(mesh: &NavMesh, tile: &MeshTile) -> impl Iterator<Item = usize> {
    let corners = mesh.vertices_of(tile).iter().enumerate().filter(|(_, own)| own.is_corner());
    corners.flat_map(|(index, _)| [2 * index, 2 * index + 1])
}

impl VisibilityGraph {
    pub fn to_stored(&self, mesh: &NavMesh) -> StoredGraph {
        let of_tile = |tile: &MeshTile| {
            let Entry { lists, stale, .. } = self.entry(tile)?;
            Some((*stale, corner_passages(mesh, tile).map(|place| lists.gates[place]).collect()))
        };
        StoredGraph {
            backlog: self.backlog.keys().map(|&(stage, at)| (stage, [at.z, at.x])).collect(),
            vertices: self.backlog.values().copied().collect(),
            tiles: mesh.mesh_tiles().map(of_tile).collect(),
        }
    }

    /// Gates that were forged may cost a search its best path, but are safe to use.
    pub fn from_stored(
        stored: StoredGraph,
        mesh: &NavMesh,
        links: &Links,
        workers: &Workers,
    ) -> Result<Self> {
        let mut graph = Self::default();
        let backlog =
            stored.backlog.iter().map(|&(stage, [z, x])| (stage, TileCoordinate { z, x }));
        let vertices = stored.vertices.iter().copied().chain(std::iter::repeat(VertexSet::MAX));
        graph.backlog = backlog.zip(vertices).collect();
        let tiles: Vec<&MeshTile> = mesh.mesh_tiles().collect();
        let is_accounted_for = |(tile, own): (&&MeshTile, &Option<(TileSet, _)>)| {
            let is_whole = own.as_ref().map_or(tile.vertices.is_empty(), |own| own.0 == 0);
            is_whole || graph.backlog.contains_key(&(LIST, tile.stored.coordinate))
        };
        let fits = stored.tiles.len() == tiles.len()
            && tiles.iter().zip(&stored.tiles).all(is_accounted_for)
            && graph.backlog.keys().all(|&(stage, _)| stage <= MARK);
        require(fits, "a visibility graph does not match its navmesh")?;
        // A list that is made now looks into a changed tile exactly if the stale one did.
        let entries = workers.map(tiles.len(), |scratch, index| {
            let (tile, (stale, known)) = (tiles[index], stored.tiles[index].as_ref()?);
            let mut lists = TileLists::new(tile);
            list_tile(mesh, links, tile, None, scratch);
            lists.set_lists(scratch);
            for (place, &gate) in corner_passages(mesh, tile).zip(known) {
                lists.gates[place] = gate;
            }
            Some(Entry { stale: *stale, ..Entry::new(lists.into()) })
        });
        for (tile, entry) in tiles.iter().zip(entries) {
            entry.inspect(|entry| graph.set_entry(tile, entry));
        }
        let scratch = &mut Scratch::default();
        tiles.into_iter().for_each(|tile| graph.mark(tile, VertexSet::MAX, scratch));
        Ok(graph)
    }
}
