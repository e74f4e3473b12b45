//! Clocks and averages. Times are in seconds.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use cpu_time::ThreadTime;

static USES_CPU_TIME: AtomicBool = AtomicBool::new(false);

/// From now on, counts only the time for which the calling thread runs.
pub fn use_cpu_time() {
    USES_CPU_TIME.store(true, Ordering::Relaxed);
}

/// What `work` makes, and how long it took. Dropping the result is not timed.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let thread_began = USES_CPU_TIME.load(Ordering::Relaxed).then(ThreadTime::now);
    let began = Instant::now();
    let made = black_box(work()?);
    let elapsed = thread_began.map_or_else(|| began.elapsed(), |began| began.elapsed());
    Ok((made, elapsed.as_secs_f64()))
}

/// The median of each time that `round` gives. A round runs every side once, so that a drift in
/// the machine's speed falls on all alike.
pub fn medians<const COUNT: usize>(
    rounds: u32,
    mut round: impl FnMut() -> Result<[f64; COUNT]>,
) -> Result<[f64; COUNT]> {
    let rounds = (0..rounds).map(|_| round()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|side| percentile(rounds.iter().map(|round| round[side]), 50)))
}

/// The least value that `percent` of them do not exceed. There must be at least one.
pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    mean(values.iter().map(|value| value.ln())).exp()
}
