//! The work of recent jobs, kept so that a replay after a rollback need not do it again.

use std::collections::VecDeque;
use std::sync::Arc;

use super::signal::Signal;
use super::task::{Output, Task};

/// Steps for which work is kept, and how many builds and how many fields.
const MAX_AGE: u64 = 128;
const MAX_BUILDS: usize = 32;
const MAX_FIELDS: usize = 16;

/// It is no part of a world's state, and keeps nothing in a world that cannot roll back.
#[derive(Default)]
pub(super) struct RecentWork {
    /// Oldest first.
    entries: VecDeque<Entry>,
    /// Each snapshot of the world holds a count.
    snapshots: Arc<()>,
}

struct Entry {
    task: Arc<Task>,
    signal: Arc<Signal>,
    tick: u64,
    /// It is running, though a restore has taken its job away.
    is_orphan: bool,
}

impl RecentWork {
    pub fn snapshot_token(&self) -> Arc<()> {
        self.snapshots.clone()
    }

    /// A snapshot from elsewhere starts another history, to which none of this work belongs.
    pub fn join_history(&mut self, token: &Arc<()>) {
        if !Arc::ptr_eq(&self.snapshots, token) {
            self.clear();
            self.snapshots = token.clone();
        }
    }

    fn is_wanted(&self) -> bool {
        Arc::strong_count(&self.snapshots) > 1
    }

    /// The work that was started for the same task, or else what `start` makes. Two jobs never
    /// share work that is still running, since one of them may cancel it.
    pub fn find_or_start(
        &mut self,
        mut task: Task,
        tick: u64,
        start: impl FnOnce(Arc<Task>) -> Arc<Signal>,
    ) -> (Arc<Task>, Arc<Signal>) {
        let is_free = |entry: &Entry| {
            entry.signal.is_finished() || (entry.is_orphan && entry.signal.is_of_use())
        };
        if let Some(entry) =
            self.entries.iter_mut().rfind(|own| own.task.is_same(&task) && is_free(own))
        {
            (entry.tick, entry.is_orphan) = (tick, false);
            return (Arc::new(task), entry.signal.clone());
        }
        if let Task::Build(input) = &mut task {
            input.known_ground = self.entries.iter().rev().find_map(|entry| match &*entry.task {
                Task::Build(earlier) if earlier.has_same_ground(input) => {
                    match entry.signal.outcome() {
                        Some(Ok(Output::Build(output))) => Some(output.ground.clone()),
                        _ => None,
                    }
                }
                _ => None,
            });
        }
        // The replay has gone another way, and the workers are needed.
        self.forget(|entry| entry.is_orphan && entry.tick < tick && !entry.signal.has_ended());

        let task = Arc::new(task);
        let signal = start(task.clone());
        let limit = match *task {
            Task::Build(_) => MAX_BUILDS,
            Task::Field(_) => MAX_FIELDS,
            Task::Paths(..) => 0,
        };
        if limit > 0 && self.is_wanted() {
            let count = self.entries.iter().filter(|entry| entry.task.is_like(&task)).count();
            let mut is_full = count >= limit;
            self.forget(|entry| entry.task.is_like(&task) && std::mem::take(&mut is_full));
            self.entries.push_back(Entry {
                task: task.clone(),
                signal: signal.clone(),
                tick,
                is_orphan: false,
            });
        }
        (task, signal)
    }

    /// Lets work go on whose job a restore has taken away, if a replay is likely to want it.
    pub fn adopt(&mut self, signal: &Arc<Signal>) {
        let entry = self.entries.iter_mut().find(|entry| Arc::ptr_eq(&entry.signal, signal));
        match entry
            .filter(|own| !matches!(&*own.task, Task::Build(own) if own.foundation.is_some()))
        {
            Some(entry) => entry.is_orphan = true,
            None => signal.cancel(),
        }
    }

    /// Whether this work was an orphan. It is then the caller's.
    pub fn reclaim(&mut self, signal: &Arc<Signal>) -> bool {
        let entry = self.entries.iter_mut().find(|entry| Arc::ptr_eq(&entry.signal, signal));
        entry.is_some_and(|entry| std::mem::take(&mut entry.is_orphan) && signal.is_of_use())
    }

    pub fn expire(&mut self, tick: u64) {
        let is_wanted = self.is_wanted();
        self.forget(|entry| !is_wanted || entry.tick.abs_diff(tick) > MAX_AGE);
    }

    pub fn clear(&mut self) {
        self.forget(|_| true);
    }

    fn forget(&mut self, mut is_stale: impl FnMut(&Entry) -> bool) {
        self.entries.retain(|entry| {
            let is_stale = is_stale(entry);
            if is_stale && entry.is_orphan {
                entry.signal.cancel();
            }
            !is_stale
        });
    }
}
