//! Brings sources into the bake's grid, and checks their size.

use glam::{DAffine3, DVec3, Vec3};

use super::binning::{TriangleRun, sort_into_tiles};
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

/// A source whose transform leads to grid space: x and z in cells, y in height units.
pub(super) struct GridSource<'a> {
    pub mesh: &'a TriangleMesh,
    pub area: u8,
    pub role: Role,
    pub to_grid: DAffine3,
    mirrored: bool,
}

impl GridSource<'_> {
    /// Ties between walls go to the first, so the order of sources must be their own and not the
    /// game's. Area volumes keep theirs, since the later one wins.
    fn rank(&self) -> Option<([u64; 9], usize)> {
        let corners = (!matches!(self.role, Role::AreaVolume)).then(|| self.triangle(0))?;
        let bits = std::array::from_fn(|index| corners[index / 3][index % 3].to_bits());
        Some((bits, self.mesh.triangles.len()))
    }

    /// The corners in grid space, in standard winding.
    #[inline(always)]
    pub fn triangle(&self, index: u32) -> [DVec3; 3] {
        let ([a, b, c], vertices) = (self.mesh.triangles[index as usize], &self.mesh.vertices);
        let (a, b, c) = (vertices[a as usize], vertices[b as usize], vertices[c as usize]);
        let (a, b, c) = (self.vertex(a), self.vertex(b), self.vertex(c));
        if self.mirrored { [a, c, b] } else { [a, b, c] }
    }

    #[inline(always)]
    pub fn vertex(&self, vertex: Vec3) -> DVec3 {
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

pub(super) struct Scene<'a> {
    pub sources: Vec<GridSource<'a>>,
    pub volume: GridVolume,
    /// In order of coordinate.
    pub tiles: Vec<(TileCoordinate, Vec<TriangleRun>)>,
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
        let mut sources: Vec<GridSource> = sources.collect();
        sources.sort_by_cached_key(GridSource::rank);
        let scene = Self { sources, volume: grid_volume, tiles: Vec::new() };
        let tiles = scene
            .covers_few_enough_cells(min, max)
            .then(|| sort_into_tiles(&scene.sources, tile_size, padding, wanted, selection));
        let Some(Some(tiles)) = tiles else {
            let size = max - min;
            refuse!(
                LimitExceeded,
                "the level is too large for cell size {cell_size:.4}: it spans {volume}, which is {:.0} by {:.0} cells, and one bake may cover {MOST_CELLS} cells in {MOST_TILES} tiles. Check its scale, or use larger cells or a build volume",
                size.x,
                size.z
            );
        };
        Ok(Self { tiles, ..scene })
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
}
