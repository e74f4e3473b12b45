//! The work of a job while it is being done: on a worker, or piece by piece on the caller's thread.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::task::Poll;

use parking_lot::Mutex;

use super::task::{Output, Task};
use crate::error::{Error, ErrorKind, Result};
use crate::resumable::{JobContext, Meter, resume};
use crate::workers::Workers;

/// The work that a waiting thread does before it lets another have a turn.
const SLICE: u64 = 1000;

type Work = Pin<Box<dyn Future<Output = Result<Output>> + Send>>;

/// Snapshots share it with their world. How far it has come never changes a result.
#[derive(Default)]
pub(crate) struct Signal {
    gauges: Arc<Gauges>,
    /// `None` until the work has ended.
    outcome: Mutex<Option<Result<Output>>>,
    /// Work that no worker has taken, and that has not ended.
    paused: Mutex<Option<Work>>,
}

#[derive(Default)]
struct Gauges {
    meter: Meter,
    /// The bits of an `f32`, which for these values sort as it does.
    progress: AtomicU32,
    cancelled: AtomicBool,
}

pub(super) fn cancelled() -> Error {
    Error::new(ErrorKind::Cancelled, "the job was cancelled")
}

impl Signal {
    /// Nothing is done until it is advanced or waited for.
    pub(super) fn paused(task: Arc<Task>, workers: &Workers) -> Arc<Self> {
        let signal = Arc::<Self>::default();
        *signal.paused.lock() = Some(signal.work(task, workers.clone()));
        signal
    }

    /// On a worker, or if there are none, paused.
    pub(super) fn start(task: Arc<Task>, workers: &Workers) -> Arc<Self> {
        if workers.count() == 0 {
            return Self::paused(task, workers);
        }
        let signal = Arc::<Self>::default();
        let own = signal.clone();
        workers.start(move |workers| own.resume(&mut Some(own.work(task, workers.clone()))));
        signal
    }

    fn work(&self, task: Arc<Task>, workers: Workers) -> Work {
        let gauges = self.gauges.clone();
        Box::pin(async move {
            let report = |done: f32| {
                gauges.progress.fetch_max(done.to_bits(), Ordering::Relaxed);
                match gauges.cancelled.load(Ordering::Relaxed) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            task.run(JobContext::new(&workers, Some(&report)).metered(&gauges.meter)).await
        })
    }

    fn resume(&self, work: &mut Option<Work>) {
        let Some(own) = work else { return };
        // A panic on a worker would abort the process. The work only reads its own copy of things,
        // so the world is none the worse for it.
        let outcome = match catch_unwind(AssertUnwindSafe(|| resume(own.as_mut()))) {
            Ok(Poll::Pending) => return,
            Ok(Poll::Ready(outcome)) => outcome,
            Err(panic) => Err(Error::from_panic(&*panic)),
        };
        *work = None;
        self.end(outcome);
    }

    fn end(&self, outcome: Result<Output>) {
        *self.outcome.lock() = Some(outcome);
        self.gauges.meter.end();
    }

    /// Unless a worker has it, goes on until it has ended or spent more than `work` in all.
    /// Returns whether there is more for the caller's thread to do.
    pub(super) fn advance(&self, work: u64) -> bool {
        let mut paused = self.paused.lock();
        if paused.is_some() && self.spent() <= work {
            self.gauges.meter.set_limit(work);
            self.resume(&mut paused);
        }
        paused.is_some()
    }

    /// What it takes in all, if that is at most `work`. It does or awaits what is needed to tell.
    pub(super) fn total_within(&self, work: u64) -> Option<u64> {
        self.advance(work);
        self.gauges.meter.wait_for(work)
    }

    /// Blocks until the work ends. It needs no access to the world.
    pub(crate) fn wait(&self) {
        while self.advance(self.spent().saturating_add(SLICE)) {}
        self.gauges.meter.wait_for(u64::MAX);
    }

    pub(super) fn cancel(&self) {
        self.gauges.cancelled.store(true, Ordering::Relaxed);
        if self.paused.lock().take().is_some() {
            self.end(Err(cancelled()));
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused.lock().is_some()
    }

    pub(super) fn spent(&self) -> u64 {
        self.gauges.meter.spent()
    }

    pub(super) fn progress(&self) -> f32 {
        f32::from_bits(self.gauges.progress.load(Ordering::Relaxed))
    }

    pub(super) fn outcome(&self) -> Option<Result<Output>> {
        self.outcome.lock().clone()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.outcome.lock().is_some()
    }

    /// Whether it has ended, and not because it was cancelled.
    pub(super) fn is_finished(&self) -> bool {
        let is_cancelled = |error: &Error| error.kind() == ErrorKind::Cancelled;
        self.outcome
            .lock()
            .as_ref()
            .is_some_and(|outcome| !outcome.as_ref().is_err_and(is_cancelled))
    }

    /// Whether it has finished, or will.
    pub(super) fn is_of_use(&self) -> bool {
        self.is_finished() || !self.gauges.cancelled.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_job_fails_only_that_job() {
        for threads in [0, 3] {
            let (signal, workers) = (Signal::default(), Workers::new(threads).unwrap());
            let own = workers.clone();
            *signal.paused.lock() = Some(Box::pin(async move {
                own.map(64, |(): &mut (), index| assert!(index != 40, "on purpose"));
                Err(cancelled())
            }));
            signal.wait();
            let error = signal.outcome().unwrap().err().unwrap();
            assert_eq!(
                (error.kind(), error.to_string().as_str()),
                (ErrorKind::Internal, "internal panic: on purpose")
            );
            let next = Signal::start(Task::Paths(Default::default(), Vec::new()).into(), &workers);
            next.wait();
            assert!(next.outcome().unwrap().is_ok());
        }
    }
}
