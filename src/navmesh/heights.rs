//! How high the ground is under a polygon.

use super::NONE;
use crate::geometry::plan::{Point, side};

/// A cell is `1 << CELL_SHIFT` lattice steps wide.
pub(crate) const CELL_SHIFT: u32 = 11;
/// Cells along a block's side.
const BLOCK_CELLS: usize = 8;
/// Samples along a block's side. Blocks share their rims, so a look-up reads one block.
const BLOCK_SIDE: usize = BLOCK_CELLS + 1;
pub(crate) const BLOCK_SAMPLES: usize = BLOCK_SIDE * BLOCK_SIDE;
/// A sample where there is no ground.
pub(crate) const NO_HEIGHT: i32 = i32::MIN;

/// The heights of one layer: ground that does not overlap itself in plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Heights {
    /// Metres.
    Flat(f32),
    Grid(HeightGrid),
    /// The corners of one convex polygon with their heights, as a fan from the first.
    Fan(Vec<(Point, f32)>),
}

/// Samples at cell centres, in blocks of one byte a sample or none where the block is flat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HeightGrid {
    /// The position of the first sample.
    pub origin: Point,
    /// Metres per height unit.
    pub unit: f32,
    /// Blocks in a row.
    pub columns: u32,
    pub blocks: Vec<HeightBlock>,
    pub samples: Vec<u8>,
}

/// A sample's height is `base + (sample << shift)` height units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HeightBlock {
    pub base: i32,
    pub shift: u8,
    /// Index of its first sample, or [`NONE`] if it is flat.
    pub first_sample: u32,
}

impl Heights {
    /// Compresses `size[0]` by `size[1]` samples, given in rows `stride` apart.
    pub fn from_samples(
        origin: Point,
        unit: f32,
        size: [usize; 2],
        stride: usize,
        heights: &[i32],
    ) -> Self {
        let [columns, rows] = size.map(|samples| (samples - 1).div_ceil(BLOCK_CELLS).max(1));
        let mut grid = HeightGrid {
            origin,
            unit,
            columns: columns as u32,
            blocks: Vec::new(),
            samples: Vec::new(),
        };
        let (mut lowest, mut highest) = (i32::MAX, NO_HEIGHT);
        for block in 0..columns * rows {
            let (x, z) = (block % columns * BLOCK_CELLS, block / columns * BLOCK_CELLS);
            let width = BLOCK_SIDE.min(size[0] - x);
            let mut values = [NO_HEIGHT; BLOCK_SAMPLES];
            for (row, values) in (z..size[1]).zip(values.chunks_mut(BLOCK_SIDE)) {
                values[..width].copy_from_slice(&heights[row * stride + x..][..width]);
            }
            let (low, high) = grid.push_block(&values);
            (lowest, highest) = (lowest.min(low), highest.max(high));
        }
        if lowest == highest {
            return Self::Flat(lowest as f32 * unit);
        }
        grid.blocks.shrink_to_fit();
        grid.samples.shrink_to_fit();
        Self::Grid(grid)
    }

    /// Metres, at a point of a polygon of this layer.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        match self {
            Self::Flat(height) => *height,
            Self::Grid(grid) => grid.at(point),
            Self::Fan(corners) => fan_height(corners, point),
        }
    }
}

impl HeightGrid {
    /// Returns the block's lowest and highest sample.
    fn push_block(&mut self, values: &[i32; BLOCK_SAMPLES]) -> (i32, i32) {
        let high = values.iter().fold(NO_HEIGHT, |high, &value| high.max(value));
        let low = values.iter().fold(i32::MAX, |low, &value| {
            low.min(if value == NO_HEIGHT { i32::MAX } else { value })
        });
        let mut block = HeightBlock {
            base: if high == NO_HEIGHT { 0 } else { low },
            shift: 0,
            first_sample: NONE,
        };
        if low < high {
            while (high - low) >> block.shift > 254 {
                block.shift += 1;
            }
            block.first_sample = self.samples.len() as u32;
            let half = (1 << block.shift) / 2;
            self.samples
                .extend(values.map(|value| ((value.max(low) - low + half) >> block.shift) as u8));
        }
        self.blocks.push(block);
        (low, high)
    }

    #[inline]
    fn at(&self, point: Point) -> f32 {
        const BLOCK_STEPS: usize = BLOCK_CELLS << CELL_SHIFT;
        let offset = (point - self.origin).max_each(Point::new(0, 0));
        let x = (offset.x as usize).min(self.columns as usize * BLOCK_STEPS - 1);
        let z = offset.z as usize;
        let index = z / BLOCK_STEPS * self.columns as usize + x / BLOCK_STEPS;
        let block = self.blocks[index.min(self.blocks.len() - 1)];
        if block.first_sample == NONE {
            return block.base as f32 * self.unit;
        }
        let cell = |steps: usize| (steps >> CELL_SHIFT) % BLOCK_CELLS;
        let fraction = |steps: usize| (steps % (1 << CELL_SHIFT)) as f32 / (1 << CELL_SHIFT) as f32;
        let samples = &self.samples[block.first_sample as usize + cell(z) * BLOCK_SIDE + cell(x)..]
            [..BLOCK_SIDE + 2];
        let along_row = |first: usize| {
            let (near, far) = (f32::from(samples[first]), f32::from(samples[first + 1]));
            near + (far - near) * fraction(x)
        };
        let (near, far) = (along_row(0), along_row(BLOCK_SIDE));
        let sample = near + (far - near) * fraction(z);
        (block.base as f32 + sample * (1_u32 << block.shift) as f32) * self.unit
    }
}

fn fan_height(corners: &[(Point, f32)], point: Point) -> f32 {
    let (hub, hub_height) = corners[0];
    let mut height = hub_height;
    for pair in corners[1..].windows(2) {
        let [(first, first_height), (second, second_height)] = [pair[0], pair[1]];
        let whole = side(hub, first, second);
        if whole <= 0 {
            continue;
        }
        let (first_weight, second_weight) = (side(second, hub, point), side(hub, first, point));
        let rise = first_weight as f64 * f64::from(first_height - hub_height)
            + second_weight as f64 * f64::from(second_height - hub_height);
        // A carved vertex may lie a step outside a thin triangle, whose plane is no guide there.
        height = (hub_height + (rise / whole as f64) as f32)
            .max(hub_height.min(first_height).min(second_height))
            .min(hub_height.max(first_height).max(second_height));
        if first_weight >= 0 {
            break;
        }
    }
    height
}
