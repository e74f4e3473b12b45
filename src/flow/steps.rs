//! The eight steps between cells, and the whole numbers in which their costs are counted.

use glam::IVec2;

use crate::error::{Result, refuse};

/// A straight and a diagonal step over ground of cost 1. Their ratio is within 0.006% of √2.
pub(super) const STRAIGHT: i32 = 70;
pub(super) const DIAGONAL: i32 = 99;

/// In place of a cell's cost: it cannot be entered, or no way from it is known.
pub(super) const BLOCKED: i32 = i32::MAX;
pub(super) const UNREACHED: i32 = i32::MAX - 1;
/// No step costs more, so one step beyond the highest cost does not overflow.
pub(super) const DEAREST_STEP: i32 = 1 << 27;
pub(super) const HIGHEST_COST: i32 = UNREACHED - 1 - DEAREST_STEP;

/// Each is an eighth of a turn from the one before, so odd steps are diagonal.
pub(super) const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

#[inline]
pub(super) const fn step_length(step: usize) -> i32 {
    if step.is_multiple_of(2) { STRAIGHT } else { DIAGONAL }
}

/// Of the steps that lead to open cells, those that cut no corner. Both have a bit for each step.
#[inline]
pub(super) fn allowed(open: u8) -> u8 {
    open & (0x55 | (open.rotate_left(1) & open.rotate_right(1)))
}

/// The steps whose bits are set.
#[inline]
pub(super) fn each_step(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let step = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(step)
    })
}

/// The cost of the 8-way path over open ground of cost 1.
#[inline]
pub(super) fn open_cost(offset: IVec2) -> i64 {
    let (long, short) = (offset.abs().max_element(), offset.abs().min_element());
    i64::from(STRAIGHT * long + (DIAGONAL - STRAIGHT) * short)
}

pub(super) fn check_cost(cost: i32) -> Result<()> {
    if cost > HIGHEST_COST {
        refuse!(
            LimitExceeded,
            "a way to the goal costs more than {} cells of cost 1; lower the costs",
            HIGHEST_COST / STRAIGHT
        );
    }
    Ok(())
}
