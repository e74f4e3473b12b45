//! Stage 9: merges triangles into convex polygons and writes them to the tile.

use super::triangulate::{Beyond, Border, Triangulation};
use crate::error::Result;
use crate::geometry::plan::side;
use crate::navmesh::NONE;
use crate::navmesh::heights::Heights;
use crate::navmesh::tile::{SEAM, Tile, TileEdge, TilePolygon, WALL};

#[derive(Default)]
pub(super) struct Polygoniser {
    triangulation: Triangulation,
    previous: Vec<u32>,
    /// Inner edges with their squared lengths.
    diagonals: Vec<(i64, u32)>,
    /// Where each half-edge went in the tile.
    placed: Vec<u32>,
}

impl Polygoniser {
    /// Adds the ground that `borders` enclose to `tile`, as a new layer.
    pub fn add_layer(
        &mut self,
        tile: &mut Tile,
        borders: &[Border],
        heights: Heights,
    ) -> Result<()> {
        let layer = tile.add_layer(heights);
        self.add_polygons(tile, borders, layer)
    }

    /// Adds the ground that `borders` enclose to `tile`, with the heights of `layer`.
    pub fn add_polygons(&mut self, tile: &mut Tile, borders: &[Border], layer: u32) -> Result<()> {
        self.triangulation.build(borders)?;
        self.merge();
        self.write(tile, layer);
        Ok(())
    }

    /// Removes every diagonal that convexity can spare, longest first, which avoids slivers.
    fn merge(&mut self) {
        let mesh = &mut self.triangulation;
        self.previous.clear();
        self.previous.resize(mesh.edges.len(), NONE);
        self.diagonals.clear();
        self.diagonals.reserve(mesh.edges.len() / 2);
        for (id, edge) in (0..).zip(&mesh.edges).filter(|(_, edge)| edge.area.is_some()) {
            self.previous[edge.next as usize] = id;
            if id % 2 == 0 && edge.beyond.is_none() {
                self.diagonals
                    .push(((mesh.start_of(id) - mesh.start_of(id ^ 1)).length_squared(), id));
            }
        }
        self.diagonals.sort_unstable_by(|first, second| second.cmp(first));
        for &(_, diagonal) in &self.diagonals {
            let joints = [diagonal, diagonal ^ 1]
                .map(|half| (self.previous[half as usize], mesh.next(half ^ 1)));
            let stays_convex = |&(arriving, leaving): &(u32, u32)| {
                arriving != leaving ^ 1
                    && side(
                        mesh.start_of(arriving),
                        mesh.start_of(leaving),
                        mesh.start_of(leaving ^ 1),
                    ) >= 0
            };
            if joints.iter().all(stays_convex) {
                for (arriving, leaving) in joints {
                    mesh.edges[arriving as usize].next = leaving;
                    self.previous[leaving as usize] = arriving;
                }
                mesh.edges[diagonal as usize].area = None;
                mesh.edges[diagonal as usize ^ 1].area = None;
            }
        }
    }

    fn write(&mut self, tile: &mut Tile, layer: u32) {
        let mesh = &self.triangulation;
        self.placed.clear();
        self.placed.resize(mesh.edges.len(), NONE);
        for (first, edge) in (0..).zip(&mesh.edges) {
            let Some(area) = edge.area.filter(|_| self.placed[first as usize] == NONE) else {
                continue;
            };
            let first_placed = tile.edges.len();
            let mut id: u32 = first;
            while self.placed[id as usize] == NONE {
                self.placed[id as usize] = tile.edges.len() as u32;
                let across = match (mesh.edges[id as usize].beyond, self.placed[id as usize ^ 1]) {
                    (Some(Beyond::Seam), _) => SEAM,
                    // If there is a twin still to come, it ties the two together.
                    (Some(Beyond::Wall), _) | (_, NONE) => WALL,
                    (_, twin) => {
                        tile.edges[twin as usize].across = self.placed[id as usize];
                        twin
                    }
                };
                tile.edges.push(TileEdge { start: mesh.start_of(id), across });
                id = mesh.next(id);
            }
            let edge_count = (tile.edges.len() - first_placed) as u32;
            tile.polygons.push(TilePolygon { edge_count, layer, area });
        }
    }
}
