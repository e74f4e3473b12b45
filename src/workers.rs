//! Threads that share work with the caller.

use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::thread::JoinHandle;

use parking_lot::{Condvar, Mutex};

use crate::error::{Result, refuse};
use crate::float_mode::StandardFloatMode;

const MOST_THREADS: usize = 256;

/// Worker threads. The calling thread always takes part, so `Workers::new(1)` uses two cores.
///
/// Results never depend on the number of workers. Dropping the last clone joins the threads.
#[derive(Clone, Default)]
pub struct Workers {
    pool: Option<Arc<Pool>>,
}

struct Pool {
    rayon: rayon::ThreadPool,
    /// Workers with nothing to do; below zero while background jobs queue.
    idle: AtomicIsize,
    /// Background jobs that have not ended.
    running: Arc<(Mutex<usize>, Condvar)>,
    /// Declared after `rayon`, whose drop tells the threads to finish.
    _threads: Threads,
}

struct Threads(Vec<JoinHandle<()>>);

impl Drop for Threads {
    fn drop(&mut self) {
        // Asked on a host's thread, `current` would leave a block there for leak checkers to report.
        let current = rayon::current_thread_index().map(|_| std::thread::current().id());
        for thread in self.0.drain(..).filter(|thread| Some(thread.thread().id()) != current) {
            // Tasks catch their own panics, so there is nothing to report.
            let _ = thread.join();
        }
    }
}

/// Counts a worker as busy until dropped.
struct Busy<'a>(&'a AtomicIsize);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

impl Workers {
    /// No threads: everything runs on the caller's.
    pub const fn none() -> Self {
        Self { pool: None }
    }

    /// Starts `count` threads, at most 256.
    pub fn new(count: usize) -> Result<Self> {
        if count > MOST_THREADS {
            refuse!(LimitExceeded, "{count} worker threads; the limit is {MOST_THREADS}");
        }
        if count == 0 {
            return Ok(Self::none());
        }
        let mut threads = Threads(Vec::new());
        let built = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .spawn_handler(|worker| {
                let builder =
                    std::thread::Builder::new().name(format!("wayfold-{}", worker.index()));
                threads.0.push(builder.spawn(move || {
                    // A new thread inherits the mode of the host's.
                    let _mode = StandardFloatMode::enter();
                    worker.run();
                })?);
                Ok(())
            })
            .build();
        match built {
            Ok(rayon) => {
                let idle = AtomicIsize::new(count as isize);
                Ok(Self {
                    pool: Some(Arc::new(Pool {
                        rayon,
                        idle,
                        running: Arc::default(),
                        _threads: threads,
                    })),
                })
            }
            Err(cause) => refuse!(System, "cannot start {count} worker threads: {cause}"),
        }
    }

    /// The number of worker threads, not counting the caller.
    pub fn count(&self) -> usize {
        self.pool.as_ref().map_or(0, |pool| pool.rayon.current_num_threads())
    }

    /// Runs `body` on every item, in any order. Each thread gets one entry of `scratch`.
    pub(crate) fn for_each<I, S>(
        &self,
        items: I,
        scratch: &mut Vec<S>,
        body: impl Fn(&mut S, I::Item) + Sync,
    ) where
        I: ExactSizeIterator + Send,
        S: Default + Send,
    {
        let helpers = self.claim(items.len().saturating_sub(1));
        if scratch.len() <= helpers {
            scratch.resize_with(helpers + 1, S::default);
        }
        let (own, others) = scratch.split_at_mut(1);
        let Some(pool) = self.pool.as_ref().filter(|_| helpers > 0) else {
            return items.for_each(|item| body(&mut own[0], item));
        };
        let items = Mutex::new(items);
        let next = || items.lock().next();
        let drain = |scratch: &mut S| std::iter::from_fn(next).for_each(|item| body(scratch, item));
        pool.rayon.in_place_scope(|scope| {
            for scratch in &mut others[..helpers] {
                scope.spawn(|_| {
                    let _busy = Busy(&pool.idle);
                    drain(scratch);
                });
            }
            drain(&mut own[0]);
        });
    }

    /// The results of `body` for `0..count`, in order.
    pub(crate) fn map<S, T>(&self, count: usize, body: impl Fn(&mut S, usize) -> T + Sync) -> Vec<T>
    where
        S: Default + Send,
        T: Send,
    {
        let mut results: Vec<Option<T>> = (0..count).map(|_| None).collect();
        self.for_each(
            results.iter_mut().enumerate(),
            &mut Vec::new(),
            |scratch, (index, result)| {
                *result = Some(body(scratch, index));
            },
        );
        results.into_iter().flatten().collect()
    }

    /// Runs `job` on a worker, or at once if there are none. The job must catch its own panics.
    pub(crate) fn start(&self, job: impl FnOnce(&Workers) + Send + 'static) {
        let Some(pool) = &self.pool else {
            return job(self);
        };
        pool.idle.fetch_sub(1, Ordering::Relaxed);
        let (workers, running) = (self.clone(), pool.running.clone());
        *running.0.lock() += 1;
        pool.rayon.spawn_fifo(move || {
            let busy = workers.pool.as_ref().map(|pool| Busy(&pool.idle));
            job(&workers);
            drop(busy);
            // Let go of the pool first, so that whoever waits is the one to join its threads.
            drop(workers);
            *running.0.lock() -= 1;
            running.1.notify_all();
        });
    }

    /// Blocks until every job that was started has ended.
    pub(crate) fn wait_for_jobs(&self) {
        if let Some((count, changed)) = self.pool.as_ref().map(|pool| &*pool.running) {
            changed.wait_while(&mut count.lock(), |count| *count > 0);
        }
    }

    /// Takes up to `wanted` workers. The game's thread takes only idle ones, so that a step
    /// never waits behind a bake; a background job takes all, and waits for them if it must.
    fn claim(&self, wanted: usize) -> usize {
        let Some(pool) = &self.pool else { return 0 };
        let in_background = pool.rayon.current_thread_index().is_some();
        let share = |idle: isize| match in_background {
            true => wanted.min(self.count() - 1),
            false => wanted.min(idle.max(0) as usize),
        };
        let take = |idle| Some(idle - share(idle) as isize);
        pool.idle.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).map_or(0, share)
    }
}

impl std::fmt::Debug for Workers {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Workers({})", self.count())
    }
}
