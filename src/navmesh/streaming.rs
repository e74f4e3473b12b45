//! Cutting navmeshes into ranges of tiles, and joining them again.

use std::sync::Arc;

use super::index::PlanBox;
use super::tile::{Tile, TileCoordinate};
use super::{Layout, NavMesh};
use crate::error::{Result, refuse};
use crate::geometry::LocalBounds;
use crate::geometry::plan::{COORDINATE_LIMIT, Point, floor_to_integer};
use crate::stored::stored;

/// A rectangle of tiles, with both corners included. Tile `[x, z]` starts `x` and `z` tile
/// sides from the surface's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRange {
    min: [i32; 2],
    max: [i32; 2],
}

impl TileRange {
    /// Every tile.
    pub const ALL: Self = Self { min: [i32::MIN; 2], max: [i32::MAX; 2] };

    /// The tiles from `min` to `max`, each given as `[x, z]`.
    pub fn new(min: [i32; 2], max: [i32; 2]) -> Result<Self> {
        if min[0] > max[0] || min[1] > max[1] {
            refuse!(InvalidArgument, "the tile range's min {min:?} is above its max {max:?}");
        }
        Ok(Self { min, max })
    }

    /// The first tile, as `[x, z]`.
    pub fn min(&self) -> [i32; 2] {
        self.min
    }

    /// The last tile, as `[x, z]`.
    pub fn max(&self) -> [i32; 2] {
        self.max
    }

    /// As [`TileRange::new`]. With its corners the wrong way round it has no tiles.
    pub(crate) fn between(min: [i32; 2], max: [i32; 2]) -> Self {
        Self { min, max }
    }

    /// The tiles that a box touches; `tile_side` is in metres.
    pub(crate) fn under(bounds: &LocalBounds, tile_side: f64) -> Self {
        let [min, max] = [bounds.min(), bounds.max()].map(|corner| {
            [corner.x, corner.z].map(|metres| floor_to_integer(f64::from(metres) / tile_side))
        });
        Self { min, max }
    }

    /// The box round its tiles, with no height; `tile_side` is in metres.
    pub(crate) fn bounds(&self, tile_side: f64) -> LocalBounds {
        LocalBounds::around([(self.min, 0.0), (self.max, 1.0)].map(|(tile, offset)| {
            let [x, z] = tile.map(|index| ((f64::from(index) + offset) * tile_side) as f32);
            glam::Vec3::new(x, 0.0, z)
        }))
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        let min = [0, 1].map(|axis| self.min[axis].min(other.min[axis]));
        Self { min, max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])) }
    }

    pub(crate) fn intersection(&self, other: &Self) -> Option<Self> {
        let min = [0, 1].map(|axis| self.min[axis].max(other.min[axis]));
        let max = [0, 1].map(|axis| self.max[axis].min(other.max[axis]));
        (min[0] <= max[0] && min[1] <= max[1]).then_some(Self { min, max })
    }

    /// The cells of its tiles, which are `tile_size` cells wide.
    pub(crate) fn cells(&self, tile_size: i32) -> PlanBox {
        let cell = |tile: i32, offset: i32| {
            tile.saturating_mul(tile_size)
                .saturating_add(offset)
                .clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT)
        };
        let corner = |[x, z]: [i32; 2], offset: i32| Point::new(cell(x, offset), cell(z, offset));
        PlanBox { min: corner(self.min, 0), max: corner(self.max, tile_size - 1) }
    }
}

impl TileCoordinate {
    pub(crate) fn is_in(self, ranges: &[TileRange]) -> bool {
        ranges.iter().any(|range| {
            (range.min[0]..=range.max[0]).contains(&self.x)
                && (range.min[1]..=range.max[1]).contains(&self.z)
        })
    }
}

impl Layout {
    /// Tiles only join if they were baked alike.
    pub(crate) fn check_same(&self, other: &Self) -> Result<()> {
        let values = |layout: &Self| {
            [
                (
                    "cell size",
                    (layout.lattice.step * f64::from(1 << super::heights::CELL_SHIFT)) as f32,
                ),
                ("tile side", layout.tile_side() as f32),
                ("agent radius", layout.agent_radius),
                ("agent height", layout.agent_height),
                ("agent climb", layout.agent_climb),
                ("step height", layout.step_height),
                ("minimum island area", layout.minimum_island_area),
            ]
        };
        match values(self).into_iter().zip(values(other)).find(|(own, other)| own != other) {
            Some(((name, own), (_, other))) => refuse!(
                InvalidArgument,
                "the navmeshes were baked with different settings: the {name} is {own} in one and {other} in the other"
            ),
            None => Ok(()),
        }
    }

    /// Metres.
    pub(crate) fn tile_side(&self) -> f64 {
        f64::from(self.tile_steps) * self.lattice.step
    }
}

impl NavMesh {
    /// Joins parts that were baked with the same settings. Where two have a tile, the later wins.
    pub fn merge(parts: &[&Self]) -> Result<Self> {
        let Some(first) = parts.first() else {
            refuse!(InvalidArgument, "there are no navmeshes to merge")
        };
        parts.iter().try_for_each(|part| first.layout.check_same(&part.layout))?;
        Ok(first.edited(parts[1..].iter().flat_map(|part| part.tiles().cloned())))
    }

    /// The part of this mesh in `range`.
    #[must_use]
    pub fn only_tiles(&self, range: TileRange) -> Self {
        Self::assemble(self.layout, self.tiles_in(range).cloned().collect())
    }

    /// This mesh without the part in `range`.
    #[must_use]
    pub fn without_tiles(&self, range: TileRange) -> Self {
        self.with_tiles(&[range], Vec::new())
    }

    /// The smallest range that holds every tile, or `None` if there are none.
    pub fn tile_range(&self) -> Option<TileRange> {
        let PlanBox { min, max } = PlanBox::around(
            self.tiles().map(|tile| Point::new(tile.coordinate.x, tile.coordinate.z)),
        );
        TileRange::new([min.x, min.z], [max.x, max.z]).ok()
    }

    /// The side of a tile, in metres.
    pub fn tile_side(&self) -> f32 {
        self.layout.tile_side() as f32
    }

    /// This mesh with `tiles` in place of all that it has in `ranges`.
    pub(crate) fn with_tiles(&self, ranges: &[TileRange], tiles: Vec<Arc<Tile>>) -> Self {
        let cleared = ranges.iter().flat_map(|&range| self.tiles_in(range));
        let empty =
            |tile: &Arc<Tile>| Arc::new(Tile { coordinate: tile.coordinate, ..Tile::default() });
        self.edited(cleared.map(empty).chain(tiles))
    }
}

stored! { struct TileRange { 1 min, 2 max } check |own| Self::new(own.min, own.max).map(drop) }
