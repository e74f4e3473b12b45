//! Passes values from cell to cell, eight cells at a time.

use glam::IVec2;
use wide::f32x8;

use super::influence::tidy;
use super::reach::Cells;
use crate::error::{Result, reserve};

const LANES: usize = 8;

/// Storage with a rim of walls round the grid, so that no pass tests for its border.
#[derive(Clone, Default)]
pub(super) struct Spreader {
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
        for storage in [&mut self.open, &mut self.before, &mut self.after] {
            if storage.len() != slots {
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
        let load = |from: &[f32], slot: usize| {
            f32x8::from_array(*from[slot..].first_chunk().expect("the storage is padded"))
        };
        let stronger = |own: f32x8, other: f32x8| other.abs().simd_gt(own.abs()).select(other, own);
        for slot in (stride + 1..self.open.len() - LANES - stride - 1).step_by(LANES) {
            let mut value = load(&self.before, slot);
            let (across, along) = ([slot - 1, slot + 1], [slot - stride, slot + stride]);
            for neighbour in across.into_iter().chain(along) {
                value = stronger(value, load(&self.before, neighbour) * straight);
            }
            for (beside, ahead) in
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, z)| (across[x], along[z]))
            {
                let fade = diagonal * load(&self.open, beside) * load(&self.open, ahead);
                value = stronger(value, load(&self.before, beside + ahead - slot) * fade);
            }
            let kept = value * load(&self.open, slot);
            self.after[slot..][..LANES].copy_from_slice(&kept.to_array());
        }
    }
}
