//! Long work in the background, and the moment at which its result takes effect.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::budget::Grant;
use super::build::{Edits, Foundation};
use super::signal::{Signal, cancelled};
use super::task::{Output, Task};
use super::{FieldHandle, JobHandle, LinkHandle, SurfaceHandle, World};
use crate::crowd::Crowd;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::path::{LinkCrossing, Path};
use crate::stored::{require, stored};

/// How a job stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum JobStatus {
    /// It has not taken effect yet. Holds the share of the work that is done, from 0 to 1.
    Running(f32),
    /// Its result is published.
    Done,
    /// It was cancelled, and changed nothing.
    Cancelled,
    /// It failed, and changed nothing.
    Failed(Error),
}

type Paths = Arc<[Path<LinkHandle>]>;

#[derive(Clone, Default)]
pub(super) struct Job {
    /// `None` once it is over, and while it waits for another build.
    task: Option<Arc<Task>>,
    pub signal: Arc<Signal>,
    /// `None` until it is over.
    result: Option<Result<Paths>>,
    /// The surface that it builds, and the edits to hand back if it does not take effect.
    pub build: Option<(SurfaceHandle, Option<Edits>)>,
    /// The new navmeshes that it asks for.
    pub foundation: Option<Foundation>,
    /// The field that it builds or repairs.
    pub field: Option<FieldHandle>,
    /// In lockstep, the step in which it takes effect; under a budget, the first in which it may.
    pub due: Option<u64>,
    /// Nobody holds its handle, so it goes when it ends.
    released: bool,
    /// A step started it.
    pub is_automatic: bool,
    /// Set while it runs under the budget of the steps.
    pub grant: Option<Grant>,
}

impl Job {
    pub fn request(
        surface: SurfaceHandle,
        edits: Option<Edits>,
        foundation: Option<Foundation>,
        is_automatic: bool,
    ) -> Self {
        let build = Some((surface, edits));
        Self { build, foundation, is_automatic, released: is_automatic, ..Self::default() }
    }

    /// Lets go of its work.
    pub fn stop(&mut self) {
        (self.task, self.signal, self.due, self.grant) = Default::default();
    }

    /// In lockstep, when it takes effect. Otherwise nothing about it is the same on every machine.
    pub fn state_hash(&self) -> u64 {
        let granted = self.grant.map_or(0, |grant| grant.work);
        self.due.filter(|_| self.result.is_none()).map_or(0, |due| !due ^ granted.rotate_left(32))
    }

    /// Whether it takes effect as soon as it is seen to be finished, and is.
    fn is_ready(&self) -> bool {
        self.due.is_none() && self.grant.is_none() && self.signal.has_ended()
    }
}

impl World {
    pub(super) fn start_job(&mut self, task: Task) -> Result<JobHandle> {
        let handle = self.jobs.insert(Job::default())?;
        self.run_job(handle, task, false);
        Ok(handle)
    }

    pub(super) fn start_job_for_field(
        &mut self,
        task: Task,
        field: FieldHandle,
        is_automatic: bool,
    ) -> Result<JobHandle> {
        let job =
            Job { field: Some(field), is_automatic, released: is_automatic, ..Job::default() };
        let handle = self.jobs.insert(job)?;
        self.run_job(handle, task, is_automatic);
        Ok(handle)
    }

    pub(super) fn run_job(&mut self, handle: JobHandle, task: Task, is_automatic: bool) {
        let is_budgeted = self.is_budgeted(is_automatic);
        let Ok(job) = self.jobs.get_mut(handle) else { return };
        let start = |task| Signal::start(task, &self.workers);
        let (task, signal) = self.recent_work.find_or_start(task, self.tick, start);
        if !is_budgeted {
            signal.advance(u64::MAX);
        }
        (job.task, job.signal, job.grant) = (Some(task), signal, is_budgeted.then(Grant::default));
        job.due = self.settings.lockstep_delay.map(|delay| self.tick + u64::from(delay));
    }

    /// Lets `replace` put other jobs in place of the world's. Work that they share goes on, and
    /// work that has been done is not done again. The rest is cancelled, or started.
    pub(super) fn replace_jobs(&mut self, replace: impl FnOnce(&mut Self)) {
        let work = |job: &Job| job.task.as_ref().map(|task| (Arc::as_ptr(task), job.clone()));
        let mut before: BTreeMap<_, _> =
            self.jobs.iter().filter_map(|(_, job)| work(job)).collect();
        replace(self);
        let mut unstarted = Vec::new();
        for (_, job) in self.jobs.iter_mut() {
            let Some(task) = job.task.clone() else { continue };
            if job.signal.is_finished() {
                continue;
            }
            match before.remove(&Arc::as_ptr(&task)) {
                Some(same) => job.signal = same.signal,
                None => unstarted.push((job, task)),
            }
        }
        before.values().for_each(|job| self.recent_work.adopt(&job.signal));
        for (job, task) in unstarted {
            if !self.recent_work.reclaim(&job.signal) {
                job.signal = Signal::start(task, &self.workers);
            }
        }
        // With no workers, each does now what it had done by then.
        for (_, job) in self.jobs.iter() {
            job.signal.advance(job.grant.map_or(u64::MAX, |grant| grant.work));
        }
    }

    pub(super) fn publish_due_jobs(&mut self) {
        let is_due = |job: &Job| match (job.grant, job.due) {
            (Some(grant), _) => grant.is_enough,
            (None, Some(due)) => due <= self.tick,
            (None, None) => job.is_ready(),
        };
        self.jobs.select(is_due).into_iter().for_each(|job| self.collect(job));
    }

    /// Waits for a running job and lets its outcome take effect.
    pub(super) fn collect(&mut self, handle: JobHandle) {
        let Ok(job) = self.jobs.get(handle) else { return };
        let Some(task) = job.task.clone() else { return };
        job.signal.wait();
        let (surface, field) = (job.build.as_ref().map(|build| build.0), job.field);
        let result = match (job.signal.outcome(), &*task) {
            (Some(Ok(Output::Field(built))), _) if let Some(field) = field => {
                self.publish_field(field, handle, built).map(|()| Paths::from([]))
            }
            (Some(Ok(Output::Build(output))), Task::Build(input))
                if let Some(surface) = surface =>
            {
                self.publish(surface, input, &output).map(|()| Paths::from([]))
            }
            (Some(Ok(Output::Paths(paths))), _) => Ok(paths),
            (Some(Err(error)), _) => Err(error),
            _ => Err(Error::new(ErrorKind::Internal, "the job ended without a result")),
        };
        self.end_job(handle, result);
    }

    pub(super) fn end_job(&mut self, handle: JobHandle, result: Result<Paths>) {
        let Ok(job) = self.jobs.get_mut(handle) else { return };
        let surface = job.build.as_ref().map(|build| build.0);
        if let Some(field) = job.field.take() {
            self.end_field_job(field, handle, result.as_ref().err());
        }
        if let Some(surface) = surface {
            self.end_request(handle, surface, result.as_ref().err());
        }
        self.close_job(handle, result);
    }

    pub(super) fn close_job(&mut self, handle: JobHandle, result: Result<Paths>) {
        let Ok(job) = self.jobs.get_mut(handle) else { return };
        job.stop();
        (job.result, job.foundation) = (Some(result), None);
        if job.released {
            drop(self.jobs.remove(handle));
        }
    }

    /// The job whose work is the next that this one needs: itself, or its surface's build.
    fn awaited(&self, handle: JobHandle) -> Option<(JobHandle, &Job)> {
        let job = self.jobs.get(handle).ok().filter(|job| job.result.is_none())?;
        let Some((surface, _)) = job.build else { return Some((handle, job)) };
        let running = self.surfaces.get(surface).ok()?.job?;
        Some((running, self.jobs.get(running).ok()?))
    }

    /// How a job stands. Outside lockstep, a job that has finished takes effect now.
    pub fn poll_job(&mut self, handle: JobHandle) -> Result<JobStatus> {
        self.own_job(handle)?;
        while let Some((ready, _)) = self.awaited(handle).filter(|(_, job)| job.is_ready()) {
            self.collect(ready);
        }
        Ok(match &self.jobs.get(handle)?.result {
            None => JobStatus::Running(self.progress(handle)),
            Some(Ok(_)) => JobStatus::Done,
            Some(Err(error)) if error.kind() == ErrorKind::Cancelled => JobStatus::Cancelled,
            Some(Err(error)) => JobStatus::Failed(error.clone()),
        })
    }

    /// A request has made none until its own build has started.
    fn progress(&self, handle: JobHandle) -> f32 {
        let Some((running, job)) = self.awaited(handle) else { return 0.0 };
        let surface = job.build.as_ref().and_then(|build| self.surfaces.get(build.0).ok());
        let place = |job| surface?.requests.iter().position(|&own| own == job);
        if place(handle) <= place(running) { job.signal.progress() } else { 0.0 }
    }

    /// Waits for a job and lets it take effect now. Its error, if any, is this call's.
    pub fn wait_for_job(&mut self, job: JobHandle) -> Result<()> {
        self.own_job(job)?;
        while let Some((running, _)) = self.awaited(job) {
            self.collect(running);
        }
        self.job_paths(job).map(drop)
    }

    /// Lets the C ABI wait without holding the world's lock. Builds before this job that have ended
    /// take effect. `None` once there is nothing more to wait for.
    pub(crate) fn job_signal(&mut self, handle: JobHandle) -> Result<Option<Arc<Signal>>> {
        self.own_job(handle)?;
        while let Some((running, job)) = self.awaited(handle) {
            if !job.signal.has_ended() {
                return Ok(Some(job.signal.clone()));
            }
            self.collect(running);
        }
        Ok(None)
    }

    /// Makes sure that a job never takes effect, unless it already has. It does not wait.
    pub fn cancel_job(&mut self, job: JobHandle) -> Result<()> {
        self.own_job(job)?;
        self.abandon(job)
    }

    pub(super) fn abandon(&mut self, handle: JobHandle) -> Result<()> {
        let job = self.jobs.get(handle)?;
        if job.result.is_none() {
            job.signal.cancel();
            self.end_job(handle, Err(cancelled()));
        }
        Ok(())
    }

    /// Gives up a job's handle and frees its result. A running build still takes effect.
    pub fn release_job(&mut self, handle: JobHandle) -> Result<()> {
        let job = self.own_job(handle)?;
        if job.build.is_some() || job.field.is_some() {
            return self.jobs.get_mut(handle).map(|job| job.released = true);
        }
        self.jobs.remove(handle).map(|job| job.signal.cancel())
    }

    /// The result of a job from [`World::start_paths`] that is done.
    pub fn job_paths(&self, job: JobHandle) -> Result<&[Path<LinkHandle>]> {
        match &self.own_job(job)?.result {
            Some(result) => result.as_deref().map_err(Error::clone),
            None => refuse!(InvalidArgument, "the job is not done; poll or wait for it first"),
        }
    }

    fn own_job(&self, handle: JobHandle) -> Result<&Job> {
        match self.jobs.get(handle)? {
            job if job.released => refuse!(InvalidHandle, "the job is stale: it was released"),
            job => Ok(job),
        }
    }
}

stored! {
    struct Job { 1 task, 2 result, 3 build, 4 foundation, 5 field, 6 due, 7 released, 8 is_automatic = false, 9 grant = None }
    derived { signal }
}
stored! { struct Path<LinkHandle> { 1 status, 2 points, 3 links, 4 length, 5 cost, 6 expansions } }
stored! { struct LinkCrossing<LinkHandle> { 1 point, 2 link } }

impl World {
    /// Refuses jobs, read from a snapshot, that do not match what they work for.
    pub(super) fn check_jobs(&mut self) -> Result<()> {
        // Version 1 had no queues.
        for (_, surface) in self.surfaces.iter_mut().filter(|own| own.1.requests.is_empty()) {
            surface.requests.extend(surface.job);
        }
        let mut queued = BTreeSet::new();
        for (handle, surface) in self.surfaces.iter() {
            let builds_it = |job: &Job| job.build.as_ref().is_some_and(|build| build.0 == handle);
            let is_own =
                |&job: &JobHandle| self.jobs.get(job).is_ok_and(builds_it) && queued.insert(job);
            let is_sound = surface.requests.iter().all(is_own)
                && surface
                    .job
                    .map_or(surface.requests.is_empty(), |job| surface.requests.contains(&job));
            require(is_sound, "a surface does not match its builds")?;
        }
        let is_sound = |(handle, job): (JobHandle, &Job)| match (job.task.as_deref(), &job.build) {
            (task, Some((surface, _))) => {
                let Ok(surface) = self.surfaces.get(*surface) else { return false };
                let present = surface.crowd.as_ref().map_or(&[][..], Crowd::pathfinders);
                let is_in_step = match task {
                    Some(Task::Build(input)) => {
                        surface.job == Some(handle) && input.follows(present)
                    }
                    task => task.is_none() && surface.job != Some(handle) && job.grant.is_none(),
                };
                job.result.is_none() && queued.contains(&handle) && is_in_step
            }
            (task, None) => {
                task.is_some() == job.result.is_none() && (task.is_some() || job.grant.is_none())
            }
        };
        require(self.jobs.iter().all(is_sound), "a job does not match what it works for")?;
        let mut foundations = self.jobs.iter().filter_map(|(_, job)| job.foundation.as_ref());
        foundations.try_for_each(Foundation::check)
    }
}
