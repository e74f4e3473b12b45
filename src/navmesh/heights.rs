//! How high the ground is under a polygon.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::NONE;
use super::index::PlanBox;
use crate::geometry::plan::{Point, side};

/// A cell is `1 << CELL_SHIFT` lattice steps wide.
pub(crate) const CELL_SHIFT: u32 = 11;
/// Cells along a block's side.
const BLOCK_CELLS: usize = 8;
const BLOCK_STEPS: usize = BLOCK_CELLS << CELL_SHIFT;
/// Samples along a block's side. Blocks share their rims, so a look-up reads one block.
const BLOCK_SIDE: usize = BLOCK_CELLS + 1;
const BLOCK_SAMPLES: usize = BLOCK_SIDE * BLOCK_SIDE;
/// The highest [`HeightBlock::thinning`].
pub(crate) const MOST_THINNING: u8 = 2;
/// Height units by which leaving samples out may move the ground.
const THINNING_ERROR: i64 = 2;
/// A sample where there is no ground.
pub(crate) const NO_HEIGHT: i32 = i32::MIN;

/// The heights of one layer: ground that does not overlap itself in plan.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Heights {
    /// Metres.
    Flat(f32),
    Grid(Arc<HeightGrid>),
    /// The corners of one convex polygon with their heights, as a fan from the first.
    Fan(Vec<(Point, f32)>),
    Placed(Box<PlacedGrid>),
}

/// The grid of a piece, which stays on that piece's own lattice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedGrid {
    pub grid: Arc<HeightGrid>,
    pub to_grid: DAffine2,
    /// Metres added to its heights.
    pub rise: f32,
}

impl PlacedGrid {
    fn on_grid(&self, point: Point) -> Point {
        Point::nearest(self.to_grid.transform_point2(point.as_dvec2()))
    }

    #[inline(never)]
    fn at(&self, point: Point) -> f32 {
        self.grid.at(self.on_grid(point)) + self.rise
    }
}

/// Samples at cell centres, in blocks of one byte a sample. A smooth block keeps fewer, and a
/// flat one none.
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
    /// Its samples are `1 << thinning` cells apart.
    pub thinning: u8,
    /// Index of its first sample, or [`NONE`] if it is flat.
    pub first_sample: u32,
}

impl HeightBlock {
    /// Samples along its side, if it is not flat.
    #[inline]
    pub fn side(&self) -> usize {
        (BLOCK_CELLS >> self.thinning) + 1
    }
}

impl Heights {
    /// Compresses `size[0]` by `size[1]` samples, given in rows `stride` apart.
    #[inline(always)]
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
            blocks: Vec::with_capacity(columns * rows),
            samples: Vec::new(),
        };
        let (mut lowest, mut highest) = (i32::MAX, NO_HEIGHT);
        for block in 0..columns * rows {
            let (x, z) = (block % columns * BLOCK_CELLS, block / columns * BLOCK_CELLS);
            let width = BLOCK_SIDE.min(size[0] - x);
            let mut values = [NO_HEIGHT; BLOCK_SAMPLES];
            for (row, values) in (z..size[1]).zip(values.as_chunks_mut::<BLOCK_SIDE>().0) {
                let samples = &heights[row * stride + x..][..width];
                match samples.first_chunk() {
                    Some(whole) => *values = *whole,
                    None => values[..width].copy_from_slice(samples),
                }
            }
            let (low, high) = grid.push_block(&values);
            (lowest, highest) = (lowest.min(low), highest.max(high));
        }
        if lowest == highest {
            return Self::Flat(lowest as f32 * unit);
        }
        grid.blocks.shrink_to_fit();
        grid.samples.shrink_to_fit();
        Self::Grid(grid.into())
    }

    /// Metres, at a point of a polygon of this layer.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        match self {
            Self::Flat(height) => *height,
            Self::Grid(grid) => grid.at(point),
            Self::Fan(corners) => fan_height(corners, point),
            Self::Placed(placed) => placed.at(point),
        }
    }

    /// The same ground on the lattice that `change` leads to, `rise` metres higher.
    pub fn placed(&self, change: DAffine2, rise: f32) -> Self {
        let on = |grid: &Arc<HeightGrid>, to_grid: DAffine2, rise: f32| {
            Self::Placed(
                PlacedGrid { grid: grid.clone(), to_grid: to_grid * change.inverse(), rise }.into(),
            )
        };
        let place = |point: DVec2| Point::nearest(change.transform_point2(point));
        match self {
            Self::Flat(height) => Self::Flat(height + rise),
            Self::Grid(grid) => on(grid, DAffine2::IDENTITY, rise),
            Self::Fan(corners) => Self::Fan(
                corners.iter().map(|&(at, height)| (place(at.as_dvec2()), height + rise)).collect(),
            ),
            Self::Placed(placed) => on(&placed.grid, placed.to_grid, placed.rise + rise),
        }
    }

    /// Heights between which all of its ground in a box lies. They may be further apart than
    /// they need be.
    pub fn range(&self, plan_box: PlanBox) -> [f32; 2] {
        match self {
            Self::Flat(height) => [*height; 2],
            Self::Grid(grid) => grid.range(plan_box),
            Self::Fan(corners) => span(corners.iter().map(|corner| corner.1)),
            Self::Placed(placed) => {
                let on_grid = PlanBox::around(plan_box.corners().map(|at| placed.on_grid(at)));
                placed.grid.range(on_grid).map(|height| height + placed.rise)
            }
        }
    }
}

impl HeightGrid {
    /// Returns the block's lowest and highest sample.
    #[inline(always)]
    fn push_block(&mut self, values: &[i32; BLOCK_SAMPLES]) -> (i32, i32) {
        let high = values.iter().fold(NO_HEIGHT, |high, &value| high.max(value));
        let low = values.iter().fold(i32::MAX, |low, &value| {
            low.min(if value == NO_HEIGHT { i32::MAX } else { value })
        });
        let mut block = HeightBlock {
            base: if high == NO_HEIGHT { 0 } else { low },
            shift: 0,
            thinning: 0,
            first_sample: NONE,
        };
        if low < high {
            while (high - low) >> block.shift > 254 {
                block.shift += 1;
            }
            block.first_sample = self.samples.len() as u32;
            let (samples, shift) = (&mut self.samples, block.shift);
            block.thinning = if can_thin::<MOST_THINNING>(values, low) {
                add_samples::<MOST_THINNING>(samples, values, low, shift)
            } else if can_thin::<1>(values, low) {
                add_samples::<1>(samples, values, low, shift)
            } else {
                add_samples::<0>(samples, values, low, shift)
            };
        }
        self.blocks.push(block);
        (low, high)
    }

    fn range(&self, PlanBox { min, max }: PlanBox) -> [f32; 2] {
        let (columns, last) = (self.columns as usize, self.blocks.len() - 1);
        let [first, end] = [min, max].map(|corner| {
            let offset = (corner - self.origin).max_each(Point::new(0, 0));
            let [x, z] = [offset.x, offset.z].map(|steps| steps as usize / BLOCK_STEPS);
            (x.min(columns - 1), z.min(last / columns + 1))
        });
        let rows = (first.1..=end.1).flat_map(|z| (first.0..=end.0).map(move |x| z * columns + x));
        span(rows.flat_map(|index| {
            let block = self.blocks[index.min(last)];
            let samples = match block.first_sample {
                NONE => &[][..],
                first => &self.samples[first as usize..][..block.side().pow(2)],
            };
            let highest = samples.iter().fold(0, |highest, &sample| sample.max(highest));
            [0.0, f32::from(highest)].map(|sample| {
                (block.base as f32 + sample * (1_u32 << block.shift) as f32) * self.unit
            })
        }))
    }

    #[inline]
    fn at(&self, point: Point) -> f32 {
        let offset = (point - self.origin).max_each(Point::new(0, 0));
        let x = (offset.x as usize).min(self.columns as usize * BLOCK_STEPS - 1);
        let z = offset.z as usize;
        let index = z / BLOCK_STEPS * self.columns as usize + x / BLOCK_STEPS;
        let block = self.blocks[index.min(self.blocks.len() - 1)];
        if block.first_sample == NONE {
            return block.base as f32 * self.unit;
        }
        let (side, shift) = (block.side(), CELL_SHIFT + u32::from(block.thinning));
        let cell = |steps: usize| (steps % BLOCK_STEPS) >> shift;
        // Scaled up to the coarsest spacing, so that the divisor is a constant.
        let fraction = |steps: usize| {
            const WHOLE: usize = 1 << (CELL_SHIFT + MOST_THINNING as u32);
            ((steps << (MOST_THINNING - block.thinning)) % WHOLE) as f32 / WHOLE as f32
        };
        let samples =
            &self.samples[block.first_sample as usize + cell(z) * side + cell(x)..][..side + 2];
        let along_row = |first: usize| {
            let (near, far) = (f32::from(samples[first]), f32::from(samples[first + 1]));
            near + (far - near) * fraction(x)
        };
        let (near, far) = (along_row(0), along_row(side));
        let sample = near + (far - near) * fraction(z);
        (block.base as f32 + sample * (1_u32 << block.shift) as f32) * self.unit
    }
}

/// Returns the thinning.
#[inline(always)]
fn add_samples<const THINNING: u8>(
    samples: &mut Vec<u8>,
    values: &[i32; BLOCK_SAMPLES],
    low: i32,
    shift: u8,
) -> u8 {
    let (side, half) = ((BLOCK_CELLS >> THINNING) + 1, (1 << shift) / 2);
    let mut kept = [0; BLOCK_SAMPLES];
    for z in 0..side {
        for x in 0..side {
            let value = values[(z * BLOCK_SIDE + x) << THINNING];
            kept[z * side + x] = ((value.max(low) - low + half) >> shift) as u8;
        }
    }
    samples.extend_from_slice(&kept[..side * side]);
    THINNING
}

/// Whether every sample is close to the blend of those that would be kept. A missing sample is
/// stored as `low`.
#[inline(always)]
fn can_thin<const THINNING: u8>(values: &[i32; BLOCK_SAMPLES], low: i32) -> bool {
    let spacing = 1 << THINNING;
    // The kept sample before, and the weights of it and of the one after.
    let between = |index: usize| {
        let before = index.min(BLOCK_CELLS - 1) >> THINNING << THINNING;
        (before, (before + spacing - index) as i64, (index - before) as i64)
    };
    let kept = |index: usize| i64::from(values[index].max(low));
    for z in 0..BLOCK_SIDE {
        let (row, near, far) = between(z);
        let blend_rows = |x: usize| {
            kept(row * BLOCK_SIDE + x) * near + kept((row + spacing) * BLOCK_SIDE + x) * far
        };
        let mut is_close = true;
        for x in 0..BLOCK_SIDE {
            let (value, (column, left, right)) = (values[z * BLOCK_SIDE + x], between(x));
            let blend = blend_rows(column) * left + blend_rows(column + spacing) * right;
            let error = blend - (i64::from(value) << (2 * THINNING));
            is_close &= (value == NO_HEIGHT) | (error.abs() <= THINNING_ERROR << (2 * THINNING));
        }
        if !is_close {
            return false;
        }
    }
    true
}

/// The lowest and the highest.
fn span(heights: impl Iterator<Item = f32>) -> [f32; 2] {
    heights.fold([f32::MAX, f32::MIN], |[low, high], height| [low.min(height), high.max(height)])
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
