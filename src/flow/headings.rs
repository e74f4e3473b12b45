//! The steps from each cell that keep to a cheapest way. They follow from the costs alone, so a
//! repaired field has the same ones as a new one.

use std::sync::Arc;

use glam::IVec2;

use super::steps::{BLOCKED, DIAGONAL, STEPS, STRAIGHT, UNREACHED};
use super::tiles::{SIDE, Tile, Tiles};

/// A bit for each such step, for each cell of one tile.
pub(super) fn headings(costs: &Tiles<i32>, weights: &Tiles<u8>, tile: usize) -> Arc<Tile<u8>> {
    let (corner, mut window) = (costs.corner(tile), [[0; SIDE + 2]; SIDE + 2]);
    for (row, values) in window.iter_mut().enumerate() {
        let start = corner + IVec2::new(0, row as i32 - 1);
        match costs.tiles[tile].get(row.wrapping_sub(1)) {
            Some(own) => {
                values[1..=SIDE].copy_from_slice(own);
                values[0] = costs.get(start - IVec2::X);
                values[SIDE + 1] = costs.get(start + IVec2::X * SIDE as i32);
            }
            None => costs.read_row(start - IVec2::X, values),
        }
    }
    let mut headings = [[0; SIDE]; SIDE];
    for ((headings, rows), weights) in
        headings.iter_mut().zip(window.array_windows::<3>()).zip(weights.tiles[tile].iter())
    {
        // Free of branches, so that it is vectorised.
        for column in 0..SIDE {
            let around =
                STEPS.map(|step| rows[(1 + step.y) as usize][column + (1 + step.x) as usize]);
            let (own, weight) = (rows[1][column + 1], u16::from(weights[column]));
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
