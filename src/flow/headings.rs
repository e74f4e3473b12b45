//! The steps from each cell that keep to a cheapest way. They follow from the costs alone, so a
//! repaired field has the same ones as a new one.

use std::sync::Arc;

use super::steps::{BLOCKED, DIAGONAL, STEPS, STRAIGHT, UNREACHED};
use super::tiles::{SIDE, Tile};
use super::window::{FIRST, Window};

/// A bit for each such step, for each cell of one tile.
#[inline(always)]
pub(super) fn headings(window: &Window, weights: &Tile<u8>) -> Arc<Tile<u8>> {
    let mut headings = [[0; SIDE]; SIDE];
    for ((headings, rows), weights) in
        headings.iter_mut().zip(window.0.array_windows::<3>()).zip(weights)
    {
        // Free of branches, so that it is vectorised.
        for column in 0..SIDE {
            let around = STEPS
                .map(|step| rows[(1 + step.y) as usize][column + (FIRST as i32 + step.x) as usize]);
            let (own, weight) = (rows[1][FIRST + column], u16::from(weights[column]));
            let after = [STRAIGHT, DIAGONAL]
                .map(|length| own.wrapping_sub(i32::from(weight * length as u16)));
            let mut bits = 0;
            for step in [0, 2, 4, 6] {
                let is_clear = (around[step] != BLOCKED) & (around[(step + 2) % 8] != BLOCKED);
                bits |= if around[step] == after[0] { 1 << step } else { 0 };
                bits |= if is_clear & (around[step + 1] == after[1]) { 2 << step } else { 0 };
            }
            headings[column] = if own < UNREACHED { bits } else { 0_i32 } as u8;
        }
    }
    Arc::new(headings)
}
