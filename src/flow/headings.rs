//! The steps from each cell that keep to a cheapest way. They follow from the costs alone, so a
//! repaired field has the same ones as a new one.

use std::sync::Arc;

use glam::IVec2;

use super::steps::{BLOCKED, DIAGONAL, STEPS, STRAIGHT, UNREACHED};
use super::tiles::{SIDE, Tile};
use super::window::{FIRST, Window};

/// A bit for each such step, for each cell of one tile.
#[inline(always)]
pub(super) fn headings(window: &Window, weights: &Tile<u8>) -> Arc<Tile<u8>> {
    let mut wide = [[0_i32; SIDE]; SIDE];
    for ((headings, rows), weights) in
        wide.iter_mut().zip(window.0.array_windows::<3>()).zip(weights)
    {
        if *weights == [0; SIDE] {
            continue;
        }
        // Free of branches, so that it is vectorised.
        for column in 0..SIDE {
            let (own, weight) = (rows[1][FIRST + column], i32::from(weights[column]));
            let (mut around, mut bits) = ([0; 8], 0);
            // `map` is a call in a build of several units, and a call ends the vectorising.
            for step in 0..8 {
                let IVec2 { x, y } = STEPS[step];
                around[step] = rows[(1 + y) as usize][column + (FIRST as i32 + x) as usize];
            }
            let after = [own.wrapping_sub(weight * STRAIGHT), own.wrapping_sub(weight * DIAGONAL)];
            for quarter in 0..4 {
                let step = 2 * quarter;
                let is_clear = (around[step] != BLOCKED) & (around[(step + 2) % 8] != BLOCKED);
                bits |= if around[step] == after[0] { 1 << step } else { 0 };
                bits |= if is_clear & (around[step + 1] == after[1]) { 2 << step } else { 0 };
            }
            headings[column] = if own < UNREACHED { bits } else { 0 };
        }
    }
    // Apart, or the compiler narrows the result of every comparison, at three times the cost.
    let mut headings = [[0; SIDE]; SIDE];
    for (narrow, &wide) in headings.as_flattened_mut().iter_mut().zip(wide.as_flattened()) {
        *narrow = wide as u8;
    }
    Arc::new(headings)
}
