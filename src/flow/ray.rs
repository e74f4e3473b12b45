//! Straight lines across a grid.

use glam::{IVec2, Vec2};

use super::layout::cell_of;
use super::tiles::SIDE;

/// Cells. A line that passes a corner this closely touches all the cells there.
const GRAZE: f32 = 1e-3;

/// Whether every cell that the line between two places touches `passes`. Where `tile_passes` for
/// a cell, the rest of its tile is skipped.
#[inline]
pub(super) fn is_clear(
    from: Vec2,
    to: Vec2,
    passes: impl Fn(IVec2) -> bool,
    tile_passes: impl Fn(IVec2) -> bool,
) -> bool {
    let (mut cell, last, offset) = (cell_of(from), cell_of(to), to - from);
    let (sign, pace) = ((last - cell).signum(), offset.abs().recip());
    // The share of the line at which it leaves a cell along each axis; never, once level with the end.
    let exits = |cell: IVec2| {
        Vec2::select(
            cell.cmpeq(last),
            Vec2::INFINITY,
            ((cell + sign.max(IVec2::ZERO)).as_vec2() - from).abs() * pace,
        )
    };
    let tolerance = GRAZE * pace.min_element();
    loop {
        if tile_passes(cell) {
            let corner = cell & !(SIDE as i32 - 1);
            let far = (corner + sign.max(IVec2::ZERO) * (SIDE as i32 - 1))
                .clamp(cell.min(last), cell.max(last));
            let share = exits(far).min_element().min(1.0);
            // Rounding must not take it past a cell at the tile's edge.
            let reached = cell_of(from + offset * share - offset.normalize_or_zero() * 0.5);
            cell = reached.clamp(cell.min(far), cell.max(far));
        } else if !passes(cell) {
            return false;
        }
        if cell == last {
            return true;
        }
        let (exit, across, down) = (exits(cell), IVec2::new(sign.x, 0), IVec2::new(0, sign.y));
        let (taken, other) =
            if exit.x < exit.y || cell.y == last.y { (across, down) } else { (down, across) };
        if (exit.x - exit.y).abs() < tolerance && !passes(cell + other) {
            return false;
        }
        cell += taken;
    }
}
