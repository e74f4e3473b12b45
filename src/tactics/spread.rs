//! Passes values from cell to cell, eight cells at a time.

use glam::IVec2;
use wide::f32x8;

use super::influence::tidy;
use super::reach::Cells;
use crate::error::{Result, reserve};

const LANES: usize = 8;

/// Storage with a rim of walls round the grid, so that no pass tests for its border.
#[derive(Default)]
pub(super) struct Spreader {
    /// The cells that it is laid out for.
    size: IVec2,
    /// One for an open cell, and zero for a wall.
    open: Vec<f32>,
    before: Vec<f32>,
    after: Vec<f32>,
}

impl Spreader {
    pub fn run(
        &mut self,
        cells: &Cells,
        values: &mut [f32],
        half_distance: f32,
        passes: u32,
    ) -> Result<()> {
        if passes == 0 {
            return Ok(());
        }
        let width = cells.size.x as usize;
        let stride = width + 2;
        let slots = stride * (cells.size.y as usize + 2) + LANES;
        let is_laid_out = std::mem::replace(&mut self.size, cells.size) == cells.size;
        for storage in [&mut self.open, &mut self.before, &mut self.after] {
            if !is_laid_out || storage.len() != slots {
                *storage = reserve("cells", slots)?;
                storage.resize(slots, 0.0);
            }
        }
        let row_start = |z: usize| (z + 1) * stride + 1;
        for (z, row) in values.chunks(width).enumerate() {
            for (x, &value) in row.iter().enumerate() {
                let is_open = cells.is_open(IVec2::new(x as i32, z as i32));
                self.open[row_start(z) + x] = f32::from(u8::from(is_open));
                self.before[row_start(z) + x] = if is_open { value } else { 0.0 };
            }
        }
        let halvings = cells.layout.cell_size / half_distance;
        let fades = [1.0, std::f32::consts::SQRT_2].map(|step| libm::exp2f(-step * halvings));
        for _ in 0..passes {
            self.pass(stride, fades.map(f32x8::splat));
            std::mem::swap(&mut self.before, &mut self.after);
        }
        for (z, row) in values.chunks_mut(width).enumerate() {
            let spread = &self.before[row_start(z)..];
            row.iter_mut().zip(spread).for_each(|(value, &new)| *value = tidy(new));
        }
        Ok(())
    }

    fn pass(&mut self, stride: usize, [straight, diagonal]: [f32x8; 2]) {
        let first = stride + 1;
        let count = (self.open.len() - LANES - 2 * first).div_ceil(LANES);
        // The same run of cells, shifted by each offset from (-1, -1) to (1, 1).
        let shifted = |from| -> [&[[f32; LANES]]; 9] {
            let from: &[f32] = from;
            std::array::from_fn(|at| &from[at / 3 * stride + at % 3..].as_chunks().0[..count])
        };
        let (before, open) = (shifted(&self.before), shifted(&self.open));
        for (index, after) in self.after[first..].as_chunks_mut().0[..count].iter_mut().enumerate()
        {
            let load = |run: &[[f32; LANES]]| f32x8::from_array(run[index]);
            let mut value = load(before[4]);
            for side in [3, 5, 1, 7] {
                value = stronger(value, load(before[side]) * straight);
            }
            for (corner, across, along) in [(0, 3, 1), (6, 3, 7), (2, 5, 1), (8, 5, 7)] {
                let fade = diagonal * load(open[across]) * load(open[along]);
                value = stronger(value, load(before[corner]) * fade);
            }
            *after = (value * load(open[4])).to_array();
        }
    }
}

#[inline]
fn stronger(own: f32x8, other: f32x8) -> f32x8 {
    other.abs().simd_gt(own.abs()).select(other, own)
}
