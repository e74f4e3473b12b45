//! What to bake for, and how finely.

use crate::error::{Result, check_not_negative, check_positive, check_range, refuse};
use crate::geometry::plan::Lattice;
use crate::navmesh::Layout;
use crate::navmesh::heights::CELL_SHIFT;

/// Heights are kept this many times finer than the cell height.
pub(super) const UNITS_PER_CELL_HEIGHT: i32 = 32;
/// Heights stay within ± this many units, so that sums of a few fit `i32`.
pub(super) const HEIGHT_LIMIT: i32 = 1 << 28;
/// A tile is padded by the radius, so the radius bounds its memory.
const WIDEST_RADIUS_CELLS: usize = 256;
/// The landing at the top of a ramp takes over any cell that it overlaps, which can then be up to
/// √2.5 cells' worth of rise above the cell before.
const LANDING_CELLS: f32 = 1.59;
/// Degrees. Rounding must not make a 45° ramp too steep for a 45° limit.
const SLOPE_TOLERANCE: f64 = 0.05;

/// How finely a level is baked. Lengths are in the level's unit, called metres here.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeSettings {
    /// The side of a cell in plan view. Half the agent radius suits most levels. Default 0.25.
    pub cell_size: f32,
    /// Surfaces closer than this in height merge. Heights are kept to 1/32 of it. Default 0.1.
    pub cell_height: f32,
    /// Cells along the side of a tile, from 8 to 1024. Default 128.
    pub tile_size: u32,
    /// Cells by which an outline may be pulled away from a wall to save vertices. Default 0.5.
    pub edge_error: f32,
    /// Islands with fewer square metres than this are dropped. Default
    /// [`BakeSettings::AUTOMATIC_ISLAND_AREA`].
    pub minimum_island_area: f32,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self {
            cell_size: 0.25,
            cell_height: 0.1,
            tile_size: 128,
            edge_error: 0.5,
            minimum_island_area: Self::AUTOMATIC_ISLAND_AREA,
        }
    }
}

/// The body that a navmesh is made for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSize {
    /// Metres kept from walls and ledges. Default 0.5.
    pub radius: f32,
    /// Metres of headroom needed. Default 2.
    pub height: f32,
    /// The highest step, in metres. Default 0.4.
    pub climb: f32,
    /// The steepest slope, in degrees, up to 85. Default 45.
    pub slope: f32,
}

impl Default for AgentSize {
    fn default() -> Self {
        Self { radius: 0.5, height: 2.0, climb: 0.4, slope: 45.0 }
    }
}

/// An [`AgentSize`] in cells and height units.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub radius: f64,
    pub height: i32,
    pub climb: i32,
    /// The steepest rise over run.
    pub gradient: f32,
    /// Up to this gradient, the climb alone decides what is a step.
    pub level_gradient: f32,
    /// Height units that a gradient of 1 rises over one cell.
    pub cell_rise: f32,
}

impl Body {
    /// The radius, rounded up.
    pub fn whole_radius(&self) -> usize {
        // The allowance keeps 0.3 / 0.1 from rounding up to 4.
        (self.radius - 1e-3).ceil().max(0.0) as usize
    }

    /// Cells round a tile that decide what is open in it and just across its border.
    pub fn padding(&self) -> usize {
        self.whole_radius() + 2
    }

    /// How far anything may stand above the centre of a cell of this gradient.
    #[inline]
    pub fn step_on(&self, gradient: f32) -> i32 {
        self.climb.max((gradient * self.cell_rise * 1.05) as i32 + 2)
    }

    /// The largest height difference from a cell of this gradient to the next. A slope that can
    /// be walked is never a step, however low the climb.
    #[inline]
    pub fn step_from(&self, gradient: f32) -> i32 {
        self.climb.max((gradient * self.cell_rise * LANDING_CELLS) as i32 + 2)
    }
}

impl BakeSettings {
    /// In place of a `minimum_island_area`: 1, or less for a small agent. It is then a square of
    /// four radii, or of four cells if those are larger.
    pub const AUTOMATIC_ISLAND_AREA: f32 = -1.0;

    /// Square metres.
    pub(super) fn island_area(&self, size: &AgentSize) -> f32 {
        let side = (4.0 * size.radius.max(self.cell_size)).min(1.0);
        match self.minimum_island_area {
            Self::AUTOMATIC_ISLAND_AREA => side * side,
            area => area,
        }
    }

    /// Metres.
    pub(crate) fn tile_side(&self) -> f64 {
        f64::from(self.cell_size) * f64::from(self.tile_size)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("cell_size", self.cell_size, 1e-4, 1e4)?;
        check_range("cell_height", self.cell_height, self.cell_size / 1000.0, 1e4)?;
        check_range("tile_size", self.tile_size as f32, 8.0, 1024.0)?;
        check_range("edge_error", self.edge_error, 0.0, 16.0)?;
        match self.minimum_island_area {
            Self::AUTOMATIC_ISLAND_AREA => Ok(()),
            area => check_not_negative("minimum_island_area", area),
        }
    }

    /// Metres per height unit.
    pub(super) fn height_unit(&self) -> f64 {
        f64::from(self.cell_height) / f64::from(UNITS_PER_CELL_HEIGHT)
    }

    pub(super) fn body(&self, size: &AgentSize) -> Result<Body> {
        size.check()?;
        if size.climb >= size.height {
            refuse!(
                InvalidArgument,
                "climb is {}; it must be below the height, {}",
                size.climb,
                size.height
            );
        }
        let radius = f64::from(size.radius) / f64::from(self.cell_size);
        if radius > WIDEST_RADIUS_CELLS as f64 + 1e-3 {
            refuse!(
                LimitExceeded,
                "radius {} is {} cells of {}; the limit is {WIDEST_RADIUS_CELLS}, so use larger cells",
                size.radius,
                (radius - 1e-3).ceil(),
                self.cell_size
            );
        }
        let units = |metres: f32| {
            ((f64::from(metres) / self.height_unit()).round() as i32).min(HEIGHT_LIMIT)
        };
        let cell_rise = (f64::from(self.cell_size) / self.height_unit()) as f32;
        // One unit of slack each, because both of the heights compared are rounded.
        Ok(Body {
            radius,
            height: (units(size.height) - 1).max(1),
            climb: units(size.climb) + 1,
            gradient: libm::tan((f64::from(size.slope) + SLOPE_TOLERANCE).to_radians()) as f32,
            level_gradient: (units(size.climb) - 2) as f32 / (cell_rise * LANDING_CELLS),
            cell_rise,
        })
    }

    pub(super) fn layout(&self, size: &AgentSize, body: &Body) -> Layout {
        Layout {
            lattice: Lattice { step: f64::from(self.cell_size) / f64::from(1 << CELL_SHIFT) },
            tile_steps: (self.tile_size as i32) << CELL_SHIFT,
            step_height: (f64::from(body.step_from(body.gradient)) * self.height_unit()) as f32,
            minimum_island_area: self.island_area(size),
            agent_radius: size.radius,
            agent_height: size.height,
            agent_climb: size.climb,
        }
    }
}

impl AgentSize {
    pub(crate) fn least_height(sizes: &[Self]) -> f32 {
        sizes.iter().map(|size| size.height).fold(f32::INFINITY, f32::min)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_not_negative("radius", self.radius)?;
        check_positive("height", self.height)?;
        check_not_negative("climb", self.climb)?;
        check_range("slope", self.slope, 0.0, 85.0)
    }
}
