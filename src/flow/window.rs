//! A copy of one tile's costs with the ring of cells round it, laid out for whole-row arithmetic.

use glam::IVec2;

use super::steps::BLOCKED;
use super::tiles::{SIDE, Tile, Tiles};

/// The place of a tile's first column in a line, which aligns it for vector loads.
pub(super) const FIRST: usize = 8;

pub(super) type Line = [i32; SIDE + 2 * FIRST];

/// Row `n` of the tile is line `n + 1`.
#[repr(align(32))]
pub(super) struct Window(pub [Line; SIDE + 2]);

static OUTSIDE: Tile<i32> = [[BLOCKED; SIDE]; SIDE];

impl Window {
    pub fn new() -> Self {
        Self([[BLOCKED; _]; _])
    }

    #[inline(always)]
    pub fn load(&mut self, costs: &Tiles<i32>, tile: usize) {
        let corner = costs.corner(tile);
        let band = |down: i32| {
            [-1, 0, 1].map(|across| {
                let beside = costs.tile_of(corner + IVec2::new(across, down) * SIDE as i32);
                beside.map_or(&OUTSIDE, |beside| &*costs.tiles[beside])
            })
        };
        let copy = |line: &mut Line, [left, middle, right]: [&Tile<i32>; 3], row: usize| {
            line[FIRST - 1] = left[row][SIDE - 1];
            line[FIRST..FIRST + SIDE].copy_from_slice(&middle[row]);
            line[FIRST + SIDE] = right[row][0];
        };
        copy(&mut self.0[0], band(-1), SIDE - 1);
        copy(&mut self.0[SIDE + 1], band(1), 0);
        let own = band(0);
        for row in 0..SIDE {
            copy(&mut self.0[row + 1], own, row);
        }
    }
}
