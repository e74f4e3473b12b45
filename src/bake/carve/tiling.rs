//! Cuts imported polygons into tiles, so that an edit of them is local.

use std::sync::Arc;

use glam::Vec3;

use super::cut::Cutter;
use super::frame::{cut_to_frame, open_frame};
use crate::bake::polygons::Polygoniser;
use crate::error::Result;
use crate::geometry::plan::COORDINATE_LIMIT;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::{SEAM, Tile, TileCoordinate, TileEdge, TilePolygon};
use crate::navmesh::{ImportSettings, Layout, NONE, NavMesh, join_polygons};

/// Polygons that a tile should have at most, on average over the level's box.
const MAX_POLYGONS_PER_TILE: f64 = 512.0;
/// Parts that cutting may make beyond two for each polygon.
const SPARE_PARTS: u64 = 256;

impl NavMesh {
    /// Makes a navmesh from polygons given as indices into `vertices`. `areas` is empty, or has
    /// the area type of each polygon.
    ///
    /// Polygons may have either winding and may be concave. They need not share vertices, and a
    /// vertex may lie in the middle of another polygon's edge. Those with no area in plan view
    /// are dropped, and so are repeats. Those that cross the border of a tile are cut there.
    pub fn from_polygons(
        vertices: &[Vec3],
        polygons: &[impl AsRef<[u32]>],
        areas: &[u8],
        settings: &ImportSettings,
    ) -> Result<Self> {
        let polygons: Vec<&[u32]> = polygons.iter().map(AsRef::as_ref).collect();
        let (layout, tile) = join_polygons(vertices, &polygons, areas, settings)?;
        cut_into_tiles(layout, &tile)
    }

    /// Itself, unless it is an import of version 1, which is cut into tiles as a new one is.
    pub(crate) fn in_tiles(self: &Arc<Self>) -> Result<Arc<Self>> {
        match self.tiles().next() {
            Some(tile) if self.layout.is_untiled() => {
                cut_into_tiles(self.layout, tile).map(Arc::new)
            }
            _ => Ok(self.clone()),
        }
    }
}

impl Layout {
    /// Itself if it has tiles. Or else with tiles for polygons with these boxes: a power of two
    /// near 64 radii, as in a default bake; less if they are dense, and more if they are large.
    pub(in crate::bake) fn tiled(self, boxes: &[PlanBox]) -> Self {
        if !self.is_untiled() {
            return self;
        }
        let mut wanted =
            f64::from((64.0 * self.agent_radius).max(16.0 * self.agent_height)) / self.lattice.step;
        if boxes.len() as f64 > MAX_POLYGONS_PER_TILE {
            let whole = PlanBox::around(boxes.iter().flat_map(|own| [own.min, own.max]));
            let size = (whole.max - whole.min).as_dvec2().max_element();
            wanted = wanted.min(size * libm::sqrt(MAX_POLYGONS_PER_TILE / boxes.len() as f64));
        }
        let fits = |layout: &Self| {
            let parts = boxes.iter().map(|&own| layout.tiles_under(own).tile_count());
            f64::from(layout.tile_steps) >= wanted
                && parts.sum::<u64>() <= 2 * boxes.len() as u64 + SPARE_PARTS
        };
        let largest = Self { tile_steps: COORDINATE_LIMIT / 2, ..self };
        (14..28).map(|shift| Self { tile_steps: 1 << shift, ..self }).find(fits).unwrap_or(largest)
    }
}

fn cut_into_tiles(layout: Layout, whole: &Tile) -> Result<NavMesh> {
    let outlines: Vec<_> = whole.outlines().collect();
    let boxes: Vec<PlanBox> = outlines
        .iter()
        .map(|(_, edges)| PlanBox::around(edges.iter().map(|edge| edge.start)))
        .collect();
    // The two sides of a seam find its height each by itself, which rounds.
    let heights = outlines
        .iter()
        .zip(&boxes)
        .flat_map(|((polygon, _), &own)| whole.layers[polygon.layer as usize].range(own));
    let highest = heights.fold(0.0, |most, height| height.abs().max(most));
    let step_height = layout.step_height.max(highest * 1e-6);
    let layout = Layout { step_height, ..layout.tiled(&boxes) };

    let (mut members, mut first_edge): (Vec<(TileCoordinate, usize, usize)>, _) = (Vec::new(), 0);
    for (id, own_box) in boxes.iter().enumerate() {
        members
            .extend(layout.tiles_under(*own_box).coordinates().map(|tile| (tile, id, first_edge)));
        first_edge += outlines[id].1.len();
    }
    members.sort_unstable();
    let (mut tiles, mut polygoniser) = (Vec::new(), Polygoniser::default());
    // Where each edge of the whole is in the tile in hand.
    let mut placed = vec![NONE; whole.edges.len()];
    for members in members.chunk_by(|first, second| first.0 == second.0) {
        let mut uncut = Tile { coordinate: members[0].0, ..Tile::default() };
        let edges_of = |&(_, id, first): &(_, usize, usize)| first..first + outlines[id].1.len();
        (0..).zip(members.iter().flat_map(edges_of)).for_each(|(new, old)| placed[old] = new);
        for &(_, id, _) in members {
            let (polygon, edges) = outlines[id];
            let layer = uncut.add_layer(whole.layers[polygon.layer as usize].clone());
            uncut.polygons.push(TilePolygon { layer, ..*polygon });
            uncut.edges.extend(edges.iter().map(|&edge| match placed.get(edge.across as usize) {
                // It lies along the frame, or is about to be cut away.
                Some(&NONE) => TileEdge { across: SEAM, ..edge },
                Some(&across) => TileEdge { across, ..edge },
                None => edge,
            }));
        }
        members.iter().flat_map(edges_of).for_each(|old| placed[old] = NONE);
        let (frame, mut cutter) = (layout.tile_box(uncut.coordinate), Cutter::new(&uncut));
        cut_to_frame(&mut cutter, &uncut, frame);
        let mut tile = cutter.finish(&mut polygoniser)?;
        open_frame(&mut tile, &uncut, frame, |_| true);
        tiles.push(Arc::new(tile));
    }
    Ok(NavMesh::assemble(layout, tiles))
}
