//! Reports how far a bake has come, and lets it be cancelled.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::error::{Result, refuse};
use crate::workers::Workers;

/// Called with the fraction done, from any of the bake's threads. `Break` cancels the bake.
pub type ProgressHandler<'a> = dyn Fn(f32) -> ControlFlow<()> + Sync + 'a;

/// Runs `bake_tile` for `0..count` and returns the results in order.
pub(super) fn map_tiles<S: Default + Send, T: Send>(
    workers: &Workers,
    count: usize,
    handler: Option<&ProgressHandler<'_>>,
    bake_tile: impl Fn(&mut S, usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (done, cancelled) = (AtomicUsize::new(0), AtomicBool::new(false));
    let report = |done: usize| {
        if handler.is_some_and(|handler| handler(done as f32 / count.max(1) as f32).is_break()) {
            cancelled.store(true, Ordering::Relaxed);
        }
    };
    let check = || match cancelled.load(Ordering::Relaxed) {
        true => refuse!(Cancelled, "the bake was cancelled"),
        false => Ok(()),
    };
    report(0);
    let tiles = workers.map(count, |scratch, index| {
        check()?;
        let tile = bake_tile(scratch, index);
        report(done.fetch_add(1, Ordering::Relaxed) + 1);
        tile
    });
    check()?;
    tiles.into_iter().collect()
}
