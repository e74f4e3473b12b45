//! Brings sources into the bake's grid, checks their size, and sorts triangles into tiles.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3, Vec3};

use super::settings::{BakeSettings, HEIGHT_LIMIT};
use super::source::{Role, Source, TriangleMesh};
use crate::error::{Result, refuse};
use crate::geometry::LocalBounds;
use crate::geometry::plan::{COORDINATE_LIMIT, Point, floor_to_integer};
use crate::navmesh::TileRange;
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::TileCoordinate;

/// Cells from the origin, each way, with room for the tile that holds the last one.
pub(super) const CELL_LIMIT: i32 = (COORDINATE_LIMIT >> CELL_SHIFT) - 2048;
/// Cells that one bake may cover: 8 km square at the default size.
const MOST_CELLS: f64 = (1_u64 << 30) as f64;
pub(super) const MOST_TILES: usize = 1 << 18;
/// Pairs of a triangle and a tile that it touches.
const MOST_ENTRIES: u64 = 1 << 27;

/// A source whose transform leads to grid space: x and z in cells, y in height units.
pub(super) struct GridSource<'a> {
    pub mesh: &'a TriangleMesh,
    pub area: u8,
    pub role: Role,
    to_grid: DAffine3,
    mirrored: bool,
}

impl GridSource<'_> {
    /// The corners in grid space, in standard winding.
    #[inline]
    pub fn triangle(&self, index: u32) -> [DVec3; 3] {
        let [a, b, c] = self.mesh.triangles[index as usize]
            .map(|vertex| self.vertex(self.mesh.vertices[vertex as usize]));
        if self.mirrored { [a, c, b] } else { [a, b, c] }
    }

    #[inline]
    fn vertex(&self, vertex: Vec3) -> DVec3 {
        self.to_grid.transform_point3(vertex.as_dvec3())
    }
}

/// The build volume in grid space, with both ends included.
#[derive(Clone, Copy)]
pub(super) struct GridVolume {
    pub cells: PlanBox,
    pub lowest: i32,
    pub highest: i32,
}

/// A source and one of its triangles.
pub(super) type TriangleId = (u32, u32);

pub(super) struct Scene<'a> {
    pub sources: Vec<GridSource<'a>>,
    pub volume: GridVolume,
    /// In order of coordinate.
    pub tiles: Vec<(TileCoordinate, Vec<TriangleId>)>,
}

impl<'a> Scene<'a> {
    /// `sources` are in local space. Tiles take the triangles within `padding` cells of them.
    /// Only tiles in `selection` are listed.
    pub fn new(
        sources: &'a [Source],
        volume: LocalBounds,
        settings: &BakeSettings,
        padding: i32,
        selection: &[TileRange],
    ) -> Result<Self> {
        let cell_size = f64::from(settings.cell_size);
        let scale = DVec3::new(cell_size, settings.height_unit(), cell_size).recip();
        let sources = sources.iter().filter_map(|source| {
            Some(GridSource {
                mesh: source.triangle_mesh()?,
                area: source.area,
                role: source.role,
                to_grid: DAffine3::from_scale(scale) * source.transform,
                mirrored: source.transform.matrix3.determinant() < 0.0,
            })
        });
        let (min, max) = (volume.min().as_dvec3() * scale, volume.max().as_dvec3() * scale);
        let limits =
            DVec3::new(f64::from(CELL_LIMIT), f64::from(HEIGHT_LIMIT), f64::from(CELL_LIMIT));
        if !min.abs().max(max.abs()).cmple(limits).all() {
            let reach = limits / scale;
            refuse!(
                LimitExceeded,
                "the level is too large for cell size {cell_size:.4}: it spans {volume} in the surface's space, and the limit is ±{:.0} in plan and ±{:.0} in height. Check its scale, or use larger cells, a build volume or a nearer surface origin",
                reach.x,
                reach.y
            );
        }
        // A cell is in the volume if its centre is.
        let cell = |corner: DVec3, offset: f64| {
            Point::new(floor_to_integer(corner.x + offset), floor_to_integer(corner.z + offset))
        };
        let cells = PlanBox { min: cell(min, 0.5), max: cell(max, -0.5) };
        let grid_volume = GridVolume {
            cells,
            lowest: floor_to_integer(min.y) - 1,
            highest: floor_to_integer(max.y) + 2,
        };
        let tile_size = settings.tile_size as i32;
        let selected = selection.iter().map(|range| range.cells(tile_size));
        let selected = PlanBox::around(selected.flat_map(|cells| [cells.min, cells.max]));
        let wanted = PlanBox {
            min: cells.min.max_each(selected.min),
            max: cells.max.min_each(selected.max),
        };
        let [min, max] = [wanted.min, wanted.max]
            .map(|cell| DVec3::new(f64::from(cell.x), 0.0, f64::from(cell.z)));
        let mut scene = Self { sources: sources.collect(), volume: grid_volume, tiles: Vec::new() };
        if !(scene.covers_few_enough_cells(min, max)
            && scene.sort_into_tiles(tile_size, padding, wanted, selection))
        {
            let size = max - min;
            refuse!(
                LimitExceeded,
                "the level is too large for cell size {cell_size:.4}: it spans {volume}, which is {:.0} by {:.0} cells, and one bake may cover {MOST_CELLS} cells in {MOST_TILES} tiles. Check its scale, or use larger cells or a build volume",
                size.x,
                size.z
            );
        }
        Ok(scene)
    }

    /// Allocates nothing. Small islands far apart pass, though their box is huge.
    fn covers_few_enough_cells(&self, min: DVec3, max: DVec3) -> bool {
        let plan_area = |size: DVec3| size.x.max(0.0) * size.z.max(0.0);
        let covered = |[a, b, c]: [DVec3; 3]| {
            let in_volume = a.max(b).max(c).min(max) - a.min(b).min(c).max(min);
            plan_area(in_volume).min((b - a).cross(c - a).y.abs() / 2.0)
        };
        let triangles = self.sources.iter().flat_map(|source| {
            (0..source.mesh.triangles.len() as u32).map(|index| source.triangle(index))
        });
        plan_area(max - min) <= MOST_CELLS || triangles.map(covered).sum::<f64>() <= MOST_CELLS
    }

    /// Returns false if there would be too many tiles or entries.
    fn sort_into_tiles(
        &mut self,
        tile_size: i32,
        padding: i32,
        wanted: PlanBox,
        selection: &[TileRange],
    ) -> bool {
        let mut tiles: BTreeMap<TileCoordinate, Vec<TriangleId>> = BTreeMap::new();
        let mut entries = 0;
        let mut vertex_cells = Vec::new();
        // One more cell, for a vertex on a cell's border.
        let margin = Point::new(padding + 1, padding + 1);
        let cell = |value: f64| floor_to_integer(value).clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        let tile =
            |cell: Point| Point::new(cell.x.div_euclid(tile_size), cell.z.div_euclid(tile_size));
        for (source_id, source) in (0..).zip(&self.sources) {
            vertex_cells.clear();
            vertex_cells.extend(
                source
                    .mesh
                    .vertices
                    .iter()
                    .map(|&vertex| source.vertex(vertex))
                    .map(|vertex| Point::new(cell(vertex.x), cell(vertex.z))),
            );
            for (triangle_id, triangle) in (0..).zip(&source.mesh.triangles) {
                let cells = PlanBox::around(triangle.map(|vertex| vertex_cells[vertex as usize]));
                let (min, max) = (
                    (cells.min - margin).max_each(wanted.min),
                    (cells.max + margin).min_each(wanted.max),
                );
                if min.x > max.x || min.z > max.z {
                    continue;
                }
                let (first, last) = (tile(min), tile(max));
                let count = (last.x - first.x + 1) as u64 * (last.z - first.z + 1) as u64;
                entries += count;
                if entries > MOST_ENTRIES || count.max(tiles.len() as u64) > MOST_TILES as u64 {
                    return false;
                }
                for z in first.z..=last.z {
                    for x in
                        (first.x..=last.x).filter(|&x| TileCoordinate { x, z }.is_in(selection))
                    {
                        tiles
                            .entry(TileCoordinate { x, z })
                            .or_default()
                            .push((source_id, triangle_id));
                    }
                }
            }
        }
        self.tiles = tiles.into_iter().collect();
        true
    }
}
