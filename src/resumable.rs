//! Long work that counts what it does, and can pause between two pieces of it.
//!
//! Such work is an `async fn`, which keeps its place while it is paused. There is no runtime: the
//! owner of a [`Meter`] sets its limit and polls.

use std::ops::ControlFlow;
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::task::{Context, Poll, Waker};

use parking_lot::{Condvar, Mutex};

use crate::error::{Result, refuse};
use crate::workers::Workers;

/// Called with the fraction done, from any of the bake's threads. `Break` cancels the bake.
pub type ProgressHandler<'a> = dyn Fn(f32) -> ControlFlow<()> + Sync + 'a;

/// The work that a job has done, in units of about a microsecond on a desktop processor. The total
/// depends only on the job's input, and never on threads or on where it paused.
#[derive(Default)]
pub(crate) struct Meter {
    reading: Mutex<Reading>,
    changed: Condvar,
}

#[derive(Default)]
struct Reading {
    spent: u64,
    /// The job pauses once it has spent more.
    limit: Option<u64>,
    has_ended: bool,
}

impl Meter {
    pub fn spent(&self) -> u64 {
        self.reading.lock().spent
    }

    pub fn set_limit(&self, limit: u64) {
        self.reading.lock().limit = Some(limit);
    }

    pub fn end(&self) {
        self.reading.lock().has_ended = true;
        self.changed.notify_all();
    }

    /// Blocks until the job has ended or spent more than `work`. Returns its total, if that is no
    /// more than `work`.
    pub fn wait_for(&self, work: u64) -> Option<u64> {
        let mut reading = self.reading.lock();
        self.changed.wait_while(&mut reading, |now| !now.has_ended && now.spent <= work);
        Some(reading.spent).filter(|&spent| spent <= work)
    }

    fn charge(&self, work: u64) {
        let mut reading = self.reading.lock();
        reading.spent = reading.spent.saturating_add(work);
        self.changed.notify_all();
    }

    fn is_over_limit(&self) -> bool {
        let reading = self.reading.lock();
        reading.limit.is_some_and(|limit| reading.spent > limit)
    }
}

/// What resumable work runs with: threads, a meter, and its share of the progress.
#[derive(Clone, Copy)]
pub(crate) struct JobContext<'a> {
    pub workers: &'a Workers,
    meter: Option<&'a Meter>,
    progress: Option<&'a ProgressHandler<'a>>,
    /// The progress of the whole at the start and at the end of this part.
    share: [f32; 2],
}

impl<'a> JobContext<'a> {
    /// For work that never pauses.
    pub fn new(workers: &'a Workers, progress: Option<&'a ProgressHandler<'a>>) -> Self {
        Self { workers, meter: None, progress, share: [0.0, 1.0] }
    }

    /// On the caller's thread, with nobody watching.
    pub fn alone() -> Self {
        static NO_WORKERS: Workers = Workers::none();
        Self::new(&NO_WORKERS, None)
    }

    pub fn metered(self, meter: &'a Meter) -> Self {
        Self { meter: Some(meter), ..self }
    }

    /// For the part of this work between two fractions of it.
    pub fn part(self, start: f32, end: f32) -> Self {
        Self { share: [start, end].map(|done| self.of_whole(done)), ..self }
    }

    /// For one of `count` equal parts.
    pub fn nth_part(self, index: usize, count: usize) -> Self {
        self.part(index as f32 / count as f32, (index + 1) as f32 / count as f32)
    }

    fn of_whole(&self, done: f32) -> f32 {
        self.share[0] + (self.share[1] - self.share[0]) * done
    }

    /// Tells how much of this part is done, and whether to go on.
    pub fn progress(&self, done: f32) -> ControlFlow<()> {
        self.progress.map_or(ControlFlow::Continue(()), |handler| handler(self.of_whole(done)))
    }

    /// As [`Self::progress`], and fails if the work has been cancelled.
    pub fn report(&self, done: f32) -> Result<()> {
        check_cancelled(self.progress(done).is_break())
    }

    pub fn spent(&self) -> u64 {
        self.meter.map_or(0, Meter::spent)
    }

    /// Counts work that has been done, and pauses while that is beyond the limit.
    pub async fn spend(&self, work: u64) {
        let Some(meter) = self.meter else { return };
        meter.charge(work);
        let pause = |_: &mut Context| match meter.is_over_limit() {
            true => Poll::Pending,
            false => Poll::Ready(()),
        };
        std::future::poll_fn(pause).await;
    }

    /// The results of `body` for `0..count`, in order. It also returns the work that it did.
    pub async fn map<S: Default + Send, T: Send>(
        &self,
        count: usize,
        body: impl Fn(&mut S, usize) -> Result<(T, u64)> + Sync,
    ) -> Result<Vec<T>> {
        self.report(0.0)?;
        let (done, cancelled) = (AtomicUsize::new(0), AtomicBool::new(false));
        // An error does not stop the rest, or the total would depend on the threads.
        let run = |scratch: &mut S, index| {
            check_cancelled(cancelled.load(Ordering::Relaxed))?;
            let result = body(scratch, index);
            if let (Some(meter), Ok((_, work))) = (self.meter, &result) {
                meter.charge(*work);
            }
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            if self.progress(done as f32 / count as f32).is_break() {
                cancelled.store(true, Ordering::Relaxed);
            }
            result.map(|(item, _)| item)
        };
        let mut results = Vec::new();
        if self.workers.count() > 0 {
            results = self.workers.map(count, run);
        } else {
            let mut scratch = S::default();
            for index in 0..count {
                results.push(run(&mut scratch, index));
                self.spend(0).await;
            }
        }
        check_cancelled(cancelled.load(Ordering::Relaxed))?;
        results.into_iter().collect()
    }
}

fn check_cancelled(is_cancelled: bool) -> Result<()> {
    if is_cancelled {
        refuse!(Cancelled, "the work was cancelled");
    }
    Ok(())
}

/// Lets work go on until it pauses or ends.
pub(crate) fn resume<F: Future + ?Sized>(work: Pin<&mut F>) -> Poll<F::Output> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Does all of some work that has no limit.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    match resume(pin!(work)) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only a limit pauses work"),
    }
}
