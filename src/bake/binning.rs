//! Sorts triangles into the tiles that they can affect, a whole patch at a time where it can.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::scene::{GridSource, MOST_TILES};
use crate::geometry::LocalBounds;
use crate::geometry::plan::{COORDINATE_LIMIT, Point, floor_to_integer};
use crate::navmesh::TileRange;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::TileCoordinate;

/// Pairs of a triangle and a tile that it touches.
const MOST_ENTRIES: u64 = 1 << 27;

/// A source and some of its triangles in a row.
pub(super) type TriangleRun = (u32, Range<u32>);

/// Each tile in `selection` with the triangles within `padding` cells of its `wanted` ones, both
/// in order. `None` if there would be too many tiles or entries.
pub(super) fn sort_into_tiles(
    sources: &[GridSource],
    tile_size: i32,
    padding: i32,
    wanted: PlanBox,
    selection: &[TileRange],
) -> Option<Vec<(TileCoordinate, Vec<TriangleRun>)>> {
    let mut bins =
        Bins { tile_size, padding, wanted, selection, tiles: BTreeMap::new(), entries: 0 };
    let margin = Point::new(padding + 1, padding + 1);
    let in_reach = corners(PlanBox { min: wanted.min - margin, max: wanted.max + margin });
    for (source_id, source) in (0..).zip(sources) {
        let is_near = |group: &LocalBounds| bins.tiles_under(cells_round(source, group)).is_some();
        let patches: Vec<_> = source.mesh.patches.select(is_near).collect();
        for (patch, Range { start: first, end }) in patches {
            let cells = cells_round(source, patch);
            let Some(tiles) = bins.tiles_under(cells) else { continue };
            let triangles = &source.mesh.triangles[first as usize..end as usize];
            if tiles.min == tiles.max && wanted.contains(&cells) {
                bins.add(Some(tiles), (source_id, first..end))?;
                continue;
            }
            let (mut start, mut shared, mut alike) = (first, None, corners(PlanBox::EMPTY));
            for (index, triangle) in (first..).zip(triangles) {
                let corner = |place: usize| {
                    source.vertex(source.mesh.vertices[triangle[place] as usize]).xz()
                };
                let (a, b, c) = (corner(0), corner(1), corner(2));
                let (min, max) = (a.min(b).min(c), a.max(b).max(c));
                // Most go where the one before did, and need no rounding to tell.
                let is_alike = match shared {
                    Some(_) => (min.cmpge(alike[0]) & max.cmplt(alike[1])).all(),
                    None => (max.cmplt(in_reach[0]) | min.cmpge(in_reach[1])).any(),
                };
                if is_alike {
                    continue;
                }
                let tiles = bins.tiles_under(PlanBox { min: cell(min), max: cell(max) });
                alike = corners(tiles.map_or(PlanBox::EMPTY, |tiles| bins.cells_only_in(tiles)));
                if tiles != shared {
                    bins.add(shared, (source_id, start..index))?;
                    (start, shared) = (index, tiles);
                }
            }
            bins.add(shared, (source_id, start..end))?;
        }
    }
    Some(bins.tiles.into_iter().collect())
}

/// The lowest and the highest corner of some cells.
#[inline]
fn corners(cells: PlanBox) -> [DVec2; 2] {
    [cells.min.as_dvec2(), cells.max.as_dvec2() + 1.0]
}

#[inline]
fn cell(point: DVec2) -> Point {
    let cell = |value: f64| floor_to_integer(value).clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
    Point::new(cell(point.x), cell(point.y))
}

/// Rounding keeps order, so a vertex in the box never lands beyond the corner that is extreme.
fn cells_round(source: &GridSource, patch: &LocalBounds) -> PlanBox {
    let rows = source.to_grid.matrix3.transpose();
    let extremes = |row: DVec3| {
        let rises = row.cmpge(DVec3::ZERO);
        let corner = |first, second| cell(source.vertex(Vec3::select(rises, first, second)).xz());
        (corner(patch.min(), patch.max()), corner(patch.max(), patch.min()))
    };
    let (along_x, along_z) = (extremes(rows.x_axis), extremes(rows.z_axis));
    PlanBox { min: Point::new(along_x.0.x, along_z.0.z), max: Point::new(along_x.1.x, along_z.1.z) }
}

struct Bins<'a> {
    tile_size: i32,
    padding: i32,
    wanted: PlanBox,
    selection: &'a [TileRange],
    tiles: BTreeMap<TileCoordinate, Vec<TriangleRun>>,
    entries: u64,
}

impl Bins<'_> {
    #[inline]
    fn tiles_under(&self, cells: PlanBox) -> Option<PlanBox> {
        // One more cell, for a vertex on a cell's border.
        let margin = Point::new(self.padding + 1, self.padding + 1);
        let min = (cells.min - margin).max_each(self.wanted.min);
        let max = (cells.max + margin).min_each(self.wanted.max);
        let tile = |cell: Point| {
            Point::new(cell.x.div_euclid(self.tile_size), cell.z.div_euclid(self.tile_size))
        };
        (min.x <= max.x && min.z <= max.z).then(|| PlanBox { min: tile(min), max: tile(max) })
    }

    /// The wanted cells that affect only this tile, if it is one.
    fn cells_only_in(&self, tiles: PlanBox) -> PlanBox {
        if tiles.min != tiles.max {
            return PlanBox::EMPTY;
        }
        let corner = |offset: i32| {
            Point::new(tiles.min.x * self.tile_size + offset, tiles.min.z * self.tile_size + offset)
        };
        PlanBox {
            min: corner(self.padding + 1).max_each(self.wanted.min),
            max: corner(self.tile_size - self.padding - 2).min_each(self.wanted.max),
        }
    }

    /// `None` past a limit.
    fn add(&mut self, tiles: Option<PlanBox>, (source, triangles): TriangleRun) -> Option<()> {
        let Some(PlanBox { min, max }) = tiles else { return Some(()) };
        let count = (max.x - min.x + 1) as u64 * (max.z - min.z + 1) as u64;
        self.entries = self.entries.saturating_add(count.saturating_mul(triangles.len() as u64));
        if self.entries > MOST_ENTRIES || count.max(self.tiles.len() as u64) > MOST_TILES as u64 {
            return None;
        }
        for z in min.z..=max.z {
            for x in (min.x..=max.x).filter(|&x| TileCoordinate { x, z }.is_in(self.selection)) {
                let runs = self.tiles.entry(TileCoordinate { x, z }).or_default();
                match runs.last_mut() {
                    Some((id, run)) if (*id, run.end) == (source, triangles.start) => {
                        run.end = triangles.end
                    }
                    _ => runs.push((source, triangles.clone())),
                }
            }
        }
        Some(())
    }
}
