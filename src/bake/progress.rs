//! Reports how far a bake has come, and lets it be cancelled.

use crate::error::Result;
pub use crate::resumable::ProgressHandler;
use crate::resumable::{JobContext, finish};
use crate::workers::Workers;

/// Runs `bake_tile` for `0..count` and returns the results in order.
pub(super) fn map_tiles<S: Default + Send, T: Send>(
    workers: &Workers,
    count: usize,
    handler: Option<&ProgressHandler<'_>>,
    bake_tile: impl Fn(&mut S, usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let context = JobContext::new(workers, handler);
    finish(context.map(count, |scratch, index| Ok((bake_tile(scratch, index)?, 0))))
}
