//! Shares a step's budget of work among the jobs that are spread over steps.
//!
//! A job takes effect once it has been granted all the work that it takes. That total depends only
//! on its input, so the step is the same whether the work is done now, was done before a rollback,
//! or is being done by a worker.

use super::{JobHandle, World};
use crate::stored::stored;

/// What a job has been given.
#[derive(Clone, Copy, Default)]
pub(super) struct Grant {
    pub work: u64,
    /// Its place in the queue, from the step of its last turn. Zero while it is new.
    pub turn: u64,
    pub is_enough: bool,
}

impl World {
    /// Whether a job that starts now is spread over steps. In lockstep that cannot depend on threads.
    pub(super) fn is_budgeted(&self, is_automatic: bool) -> bool {
        (is_automatic || self.settings.spread_jobs)
            && (self.workers.count() == 0 || self.settings.lockstep_delay.is_some())
    }

    pub(super) fn share_budget(&mut self) {
        let budget = u64::from(self.settings.work_budget);
        // A job is first looked at when its delay is over, so it may have the budgets of those steps.
        let steps = u64::from(self.settings.lockstep_delay.unwrap_or(0)) + 1;
        self.work_credit = self.work_credit.saturating_add(budget).min(steps * budget);

        let (mut queue, mut early) = (Vec::new(), Vec::new());
        for (handle, job) in self.jobs.iter() {
            match job.grant.filter(|grant| !grant.is_enough) {
                Some(_) if job.due.is_some_and(|due| due > self.tick) => {
                    early.push(job.signal.clone())
                }
                Some(grant) => {
                    queue.push((grant.turn, !job.is_automatic, job.field.is_some(), handle))
                }
                None => {}
            }
        }
        // New jobs go first, so that a door need not wait for a bake; but half is kept for the rest,
        // who take turns.
        queue.sort_unstable();
        let (new, old) = queue.split_at(queue.partition_point(|job| job.0 == 0));
        let mut done = 0;
        for (jobs, kept) in
            [(new, if old.is_empty() { 0 } else { self.work_credit.div_ceil(2) }), (old, 0)]
        {
            for &(.., handle) in jobs {
                done += self.grant(handle, self.work_credit - kept);
            }
        }
        // With no workers, jobs get ahead during their delay.
        for signal in early {
            let before = signal.spent();
            if done < budget && signal.is_paused() {
                signal.advance(before + (budget - done));
                done += signal.spent() - before;
            }
        }
    }

    /// Gives a job a turn, and takes from the credit what it uses. Returns the work really done.
    fn grant(&mut self, handle: JobHandle, offer: u64) -> u64 {
        let Ok(job) = self.jobs.get_mut(handle) else { return 0 };
        let Some(grant) = &mut job.grant else { return 0 };
        if offer == 0 {
            // It is new no longer, and takes its place behind those that have waited.
            grant.turn = if grant.turn == 0 { 2 * self.tick } else { grant.turn };
            return 0;
        }
        let (before, limit) = (job.signal.spent(), grant.work.saturating_add(offer));
        let total = job.signal.total_within(limit);
        let used = total.unwrap_or(limit).saturating_sub(grant.work);
        *grant =
            Grant { work: grant.work + used, turn: 2 * self.tick + 1, is_enough: total.is_some() };
        self.work_credit -= used;
        job.signal.spent() - before
    }
}

stored! { struct Grant { 1 work, 2 turn, 3 is_enough } }
