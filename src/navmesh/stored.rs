//! Navmeshes in snapshots. A tile that several meshes share is stored once.

use glam::Vec3;

use super::file::{read_tile, write_tile};
use super::tile::Tile;
use super::{Layout, Link, Location, NavMesh};
use crate::bytes;
use crate::error::Result;
use crate::stored::{Reader, Stored, Writer, stored};

stored! {
    struct NavMesh { 1 layout, 2 tiles }
    derived { polygons, edges, vertex_count, areas_present, index }
    built by Self::from_stored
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
        9 agent_types = u32::MAX, 10 max_length = None,
    }
    check |own| Link { start: Vec3::ZERO, end: Vec3::ZERO, ..*own }.check()
}

/// As in a navmesh file.
impl Stored for Tile {
    fn write(&self, writer: &mut Writer) {
        let mut own = bytes::Writer::bare();
        write_tile(&mut own, self);
        writer.counted_bytes(&own.into_bytes());
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let mut own = bytes::Reader::bare(reader.counted_bytes()?, "navmesh");
        read_tile(&mut own).and_then(|tile| own.finish().map(|()| tile))
    }
}

impl NavMesh {
    /// Whether a location that was read is one of this mesh.
    pub(crate) fn has_location(&self, Location { polygon, point }: Location) -> bool {
        (polygon as usize) < self.polygons.len() && self.contains(polygon, point)
    }
}
