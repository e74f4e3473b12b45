//! Navmeshes in snapshots. A tile that several meshes share is stored once.

use std::sync::Arc;

use glam::Vec3;

use super::assemble::{FirstPages, Numbering};
use super::file::{read_tile, write_tile};
use super::rim::Rim;
use super::tile::Tile;
use super::{Layout, Link, Location, NONE, NavMesh};
use crate::bytes;
use crate::error::Result;
use crate::paged::{PAGE_SIZE, page_of};
use crate::stored::{Reader, Stored, Writer, stored};

/// Pages that ids may reach beyond what the tiles could fill. Ids that edits have left higher than
/// that are given anew, and the agents find their places again.
const SPARE_PAGES: usize = 1 << 14;

struct StoredMesh {
    layout: Layout,
    tiles: Vec<Arc<Tile>>,
    /// By tile. Ties between equal paths go by id, so an exact replay needs the same ones.
    first_pages: Vec<FirstPages>,
}
stored! { struct StoredMesh { 1 layout, 2 tiles, 3 first_pages = Vec::new() } }

impl Stored for NavMesh {
    fn write(&self, writer: &mut Writer) {
        let first_pages = self.mesh_tiles().map(|tile| {
            [&tile.polygons, &tile.edges, &tile.vertices].map(|ids| page_of(ids.start))
        });
        let (tiles, first_pages) = (self.tiles().cloned().collect(), first_pages.collect());
        StoredMesh { layout: self.layout, tiles, first_pages }.write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let StoredMesh { layout, tiles, first_pages } = StoredMesh::read(reader)?;
        Self::check_stored(&layout, &tiles)?;
        let filled: usize =
            tiles.iter().map(|tile| 1 + tile.edges.len() / PAGE_SIZE as usize).sum();
        let is_near = |&page: &u32| (page as usize) < SPARE_PAGES + 8 * filled;
        let fits = first_pages.len() == tiles.len() && first_pages.iter().flatten().all(is_near);
        let given = tiles.iter().map(|tile| tile.coordinate).zip(first_pages).collect();
        let as_stored = || Self::empty(layout).edited_with(tiles.clone(), Numbering::Given(&given));
        Ok(fits.then(as_stored).flatten().unwrap_or_else(|| Self::assemble(layout, tiles)))
    }
}

/// Version 1 of snapshots numbered polygons and edges from zero, in order of tile.
pub(crate) struct DenseIds {
    polygons: Vec<u32>,
    edges: Vec<u32>,
}

impl DenseIds {
    pub fn new(mesh: &NavMesh) -> Self {
        let polygons: Vec<u32> = mesh.polygon_ids().collect();
        let edges = polygons.iter().flat_map(|&polygon| mesh.polygon(polygon).edges()).collect();
        Self { polygons, edges }
    }

    pub fn edge(&self, dense: u32) -> u32 {
        self.edges.get(dense as usize).copied().unwrap_or(NONE)
    }

    pub fn location(&self, dense: Location) -> Location {
        Location {
            polygon: self.polygons.get(dense.polygon as usize).copied().unwrap_or(NONE),
            ..dense
        }
    }
}

stored! {
    struct Layout {
        1 lattice, 2 tile_steps, 3 step_height, 4 minimum_island_area, 5 agent_radius,
        6 agent_height, 7 agent_climb,
    }
}
stored! { struct Location { 1 polygon, 2 point } }
// In a surface's space the ends may be further out than a call could give them.
stored! {
    struct Link {
        1 start, 2 end, 3 two_way, 4 cost, 5 area, 6 snap_distance, 7 enabled, 8 width = 0.0,
        9 agent_types = u32::MAX, 10 max_length = None, 11 arc_height = 0.0,
    }
    check |own| Link { start: Vec3::ZERO, end: Vec3::ZERO, ..*own }.check()
}

/// As in a navmesh file.
impl Stored for Tile {
    fn write(&self, writer: &mut Writer) {
        let mut own = bytes::Writer::bare();
        write_tile(&mut own, self);
        self.rim.write(&mut own);
        writer.counted_bytes(&own.into_bytes());
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let mut own = bytes::Reader::bare(reader.counted_bytes()?, "navmesh");
        let tile = read_tile(&mut own)?;
        // Version 1 has no rim.
        let rim = if own.is_finished() { Rim::default() } else { Rim::read(&mut own)? };
        own.finish().map(|()| Self { rim, ..tile })
    }
}

impl NavMesh {
    /// Whether a location that was read is one of this mesh.
    pub(crate) fn has_location(&self, Location { polygon, point }: Location) -> bool {
        self.polygons.get(polygon).is_some() && self.contains(polygon, point)
    }
}
