//! Long work in the background, and the moment at which its result takes effect.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use parking_lot::{Condvar, Mutex};

use super::build::{BuildOutput, Edits, Foundation};
use super::task::{Output, Task};
use super::{FieldHandle, JobHandle, LinkHandle, SurfaceHandle, World};
use crate::bake::ProgressHandler;
use crate::crowd::Crowd;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::path::{LinkCrossing, Path};
use crate::stored::{require, stored};
use crate::workers::Workers;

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

/// What a job shares with the thread that runs it.
#[derive(Default)]
pub(crate) struct Signal {
    /// The bits of an `f32`, which for these values sort as it does.
    progress: AtomicU32,
    cancelled: AtomicBool,
    /// `None` until the work has ended.
    outcome: Mutex<Option<Result<Output>>>,
    ended: Condvar,
}

impl Signal {
    fn start(
        workers: &Workers,
        work: impl FnOnce(&ProgressHandler<'_>, &Workers) -> Result<Output> + Send + 'static,
    ) -> Arc<Self> {
        let signal = Arc::<Self>::default();
        let own = signal.clone();
        workers.start(move |workers| {
            // A panic here would abort the process. The work only reads its own copy of things, so
            // the world is none the worse for it.
            let outcome =
                catch_unwind(AssertUnwindSafe(|| work(&|done| own.report(done), workers)));
            *own.outcome.lock() =
                Some(outcome.unwrap_or_else(|panic| Err(Error::from_panic(&*panic))));
            own.ended.notify_all();
        });
        signal
    }

    fn start_task(workers: &Workers, task: Arc<Task>) -> Arc<Self> {
        Self::start(workers, move |progress, workers| task.run(progress, workers))
    }

    /// Blocks until the work ends. It needs no access to the world.
    pub(crate) fn wait(&self) {
        self.ended.wait_while(&mut self.outcome.lock(), |outcome| outcome.is_none());
    }

    fn report(&self, done: f32) -> ControlFlow<()> {
        self.progress.fetch_max(done.to_bits(), Ordering::Relaxed);
        if self.cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

type Paths = Arc<[Path<LinkHandle>]>;

#[derive(Clone)]
pub(super) struct Job {
    /// `None` once it is over.
    task: Option<Arc<Task>>,
    signal: Arc<Signal>,
    /// `None` while it is running.
    result: Option<Result<Paths>>,
    /// The surface that it builds, and the edits to hand back if it does not take effect.
    build: Option<(SurfaceHandle, Option<Edits>)>,
    /// What the build starts from, which a rebuild that takes its place inherits.
    foundation: Option<Foundation>,
    /// The field that it builds or repairs.
    field: Option<FieldHandle>,
    /// In lockstep, the step in which it takes effect.
    due: Option<u64>,
    /// Nobody holds its handle, so it goes when it ends.
    released: bool,
}

impl Job {
    pub fn signal_cancel(&self) {
        self.signal.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn serve_field(&mut self, field: FieldHandle, released: bool) {
        (self.field, self.released) = (Some(field), released);
    }

    /// In lockstep, when it takes effect. Otherwise nothing about it is the same on every machine.
    pub fn state_hash(&self) -> u64 {
        self.due.filter(|_| self.result.is_none()).map_or(0, |due| !due)
    }

    fn has_ended(&self) -> bool {
        self.signal.outcome.lock().is_some()
    }
}

impl World {
    pub(super) fn start_job(&mut self, task: Task) -> Result<JobHandle> {
        self.jobs.check_room(1)?;
        let task = Arc::new(task);
        self.jobs.insert(Job {
            signal: Signal::start_task(&self.workers, task.clone()),
            task: Some(task),
            result: None,
            build: None,
            foundation: None,
            field: None,
            due: self.settings.lockstep_delay.map(|delay| self.tick + u64::from(delay)),
            released: false,
        })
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
            let is_done = job.signal.outcome.lock().as_ref().is_some_and(|outcome| {
                !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled)
            });
            if is_done {
                continue;
            }
            match before.remove(&Arc::as_ptr(&task)) {
                Some(same) => job.signal = same.signal,
                None => unstarted.push((job, task)),
            }
        }
        before.values().for_each(Job::signal_cancel);
        for (job, task) in unstarted {
            job.signal = Signal::start_task(&self.workers, task);
        }
    }

    pub(super) fn start_build(
        &mut self,
        surface: SurfaceHandle,
        foundation: Option<Foundation>,
        released: bool,
    ) -> Result<JobHandle> {
        self.jobs.check_room(1)?;
        let foundation = foundation.or_else(|| self.running_build(surface)?.foundation.clone());
        self.cancel_build(surface)?;
        let input = self.build_input(surface, foundation.clone())?;
        let handle = self.start_job(Task::Build(input))?;
        let (target, job) = (self.surfaces.get_mut(surface)?, self.jobs.get_mut(handle)?);
        (job.build, job.released) = (Some((surface, target.edits.take())), released);
        (job.foundation, target.job) = (foundation, Some(handle));
        Ok(handle)
    }

    pub(super) fn build_now(
        &mut self,
        surface: SurfaceHandle,
        foundation: Option<Foundation>,
    ) -> Result<()> {
        // A running build is superseded only if this one succeeds, so its edits are borrowed.
        let running = self.running_build(surface);
        let foundation = foundation.or_else(|| running?.foundation.clone());
        let running = running.and_then(|job| job.build.clone()?.1);
        let pending = self.surfaces.get(surface)?.edits.clone();
        self.surfaces.get_mut(surface)?.edits = joined(running, pending.clone());
        let input = self.build_input(surface, foundation);
        self.surfaces.get_mut(surface)?.edits = pending;

        self.publish(surface, &input?.run(&|_| ControlFlow::Continue(()), &self.workers)?)?;
        self.cancel_build(surface)?;
        self.surfaces.get_mut(surface)?.edits = None;
        Ok(())
    }

    fn running_build(&self, surface: SurfaceHandle) -> Option<&Job> {
        self.jobs.get(self.surfaces.get(surface).ok()?.job?).ok()
    }

    pub(super) fn cancel_build(&mut self, surface: SurfaceHandle) -> Result<()> {
        self.surfaces.get(surface)?.job.map_or(Ok(()), |job| self.abandon(job))
    }

    fn publish(
        &mut self,
        handle: SurfaceHandle,
        BuildOutput { built, pathfinders, renamings }: &BuildOutput,
    ) -> Result<()> {
        let mut pathfinders = pathfinders.clone();
        // Links may have been switched or removed while the build ran.
        for (index, &link) in built.links.iter().enumerate() {
            let enabled = self.links.get(link).is_ok_and(|record| record.link.enabled);
            pathfinders
                .iter_mut()
                .try_for_each(|pathfinder| pathfinder.set_link_enabled(index, enabled))?;
        }
        let surface = self.surfaces.get_mut(handle)?;
        match &mut surface.crowd {
            Some(crowd) => crowd.change_pathfinders(pathfinders, renamings)?,
            None => surface.crowd = Some(Crowd::new(pathfinders, surface.settings.crowd)?),
        }
        (surface.built, surface.failure) = (Some(built.clone()), None);
        surface.version += 1;
        self.journeys_stale = true;
        self.update_grids(handle)
    }

    pub(super) fn start_automatic_rebuilds(&mut self) {
        let needs_one = |surface: &super::Surface| {
            let is_free =
                surface.built.is_some() && surface.job.is_none() && surface.failure.is_none();
            surface.settings.automatic_rebuild && surface.edits.is_some() && is_free
        };
        for handle in self.surfaces.select(needs_one) {
            if let (Err(error), Ok(surface)) =
                (self.start_build(handle, None, true), self.surfaces.get_mut(handle))
            {
                surface.failure = Some(error);
            }
        }
    }

    pub(super) fn publish_due_jobs(&mut self) {
        let is_due = |job: &Job| {
            job.result.is_none() && job.due.map_or_else(|| job.has_ended(), |due| due <= self.tick)
        };
        self.jobs.select(is_due).into_iter().for_each(|job| self.collect(job));
    }

    /// Waits for a running job and lets its outcome take effect.
    fn collect(&mut self, handle: JobHandle) {
        let Some(job) = self.jobs.get(handle).ok().filter(|job| job.result.is_none()) else {
            return;
        };
        job.signal.wait();
        let (outcome, surface) =
            (job.signal.outcome.lock().clone(), job.build.as_ref().map(|build| build.0));
        let field = job.field;
        let result = match (outcome, surface) {
            (Some(Ok(Output::Field(built))), _) if let Some(field) = field => {
                self.publish_field(field, handle, built).map(|()| Paths::from([]))
            }
            (Some(Ok(Output::Build(output))), Some(surface)) => {
                self.publish(surface, &output).map(|()| Paths::from([]))
            }
            (Some(Ok(Output::Paths(paths))), _) => Ok(paths),
            (Some(Err(error)), _) => Err(error),
            _ => Err(Error::new(ErrorKind::Internal, "the job ended without a result")),
        };
        self.end_job(handle, result);
    }

    fn end_job(&mut self, handle: JobHandle, result: Result<Paths>) {
        if let Some(field) = self.jobs.get_mut(handle).ok().and_then(|job| job.field.take()) {
            self.end_field_job(field, handle, result.as_ref().err());
        }
        let Ok(job) = self.jobs.get_mut(handle) else { return };
        if let Some((surface, edits)) = job.build.take()
            && let Ok(surface) = self.surfaces.get_mut(surface)
        {
            surface.job = None;
            if let Err(error) = &result {
                // An edit made since may have mended the fault, so only a failure of the latest
                // state pauses automatic rebuilds.
                surface.failure = Some(error.clone()).filter(|error| {
                    error.kind() != ErrorKind::Cancelled && surface.edits.is_none()
                });
                surface.edits = joined(edits, surface.edits.take());
            }
        }
        (job.result, job.foundation) = (Some(result), None);
        (job.task, job.signal) = (None, Arc::default());
        if job.released {
            drop(self.jobs.remove(handle));
        }
    }

    /// How a job stands. Outside lockstep, a job that has finished takes effect now.
    pub fn poll_job(&mut self, handle: JobHandle) -> Result<JobStatus> {
        let job = self.own_job(handle)?;
        if job.due.is_none() && job.has_ended() {
            self.collect(handle);
        }
        let job = self.jobs.get(handle)?;
        Ok(match &job.result {
            None => JobStatus::Running(f32::from_bits(job.signal.progress.load(Ordering::Relaxed))),
            Some(Ok(_)) => JobStatus::Done,
            Some(Err(error)) if error.kind() == ErrorKind::Cancelled => JobStatus::Cancelled,
            Some(Err(error)) => JobStatus::Failed(error.clone()),
        })
    }

    /// Waits for a job and lets it take effect now. Its error, if any, is this call's.
    pub fn wait_for_job(&mut self, job: JobHandle) -> Result<()> {
        self.own_job(job)?;
        self.collect(job);
        self.job_paths(job).map(drop)
    }

    /// Lets the C ABI wait without holding the world's lock. `None` if the job is over.
    pub(crate) fn job_signal(&self, job: JobHandle) -> Result<Option<Arc<Signal>>> {
        self.own_job(job).map(|job| job.result.is_none().then(|| job.signal.clone()))
    }

    /// Makes sure that a job never takes effect, unless it already has. It does not wait.
    pub fn cancel_job(&mut self, job: JobHandle) -> Result<()> {
        self.own_job(job)?;
        self.abandon(job)
    }

    pub(super) fn abandon(&mut self, handle: JobHandle) -> Result<()> {
        let job = self.jobs.get(handle)?;
        if job.result.is_none() {
            job.signal_cancel();
            self.end_job(handle, Err(Error::new(ErrorKind::Cancelled, "the job was cancelled")));
        }
        Ok(())
    }

    /// Gives up a job's handle and frees its result. A running build still takes effect.
    pub fn release_job(&mut self, handle: JobHandle) -> Result<()> {
        let job = self.own_job(handle)?;
        if job.build.is_some() || job.field.is_some() {
            return self.jobs.get_mut(handle).map(|job| job.released = true);
        }
        self.jobs.remove(handle).map(|job| job.signal_cancel())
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

fn joined(earlier: Option<Edits>, later: Option<Edits>) -> Option<Edits> {
    [earlier, later].into_iter().flatten().reduce(|mut all, later| {
        all.tiles.extend(later.tiles);
        all.changed.extend(later.changed);
        all
    })
}

stored! {
    struct Job { 1 task, 2 result, 3 build, 4 foundation, 5 field, 6 due, 7 released }
    derived { signal }
}
stored! { struct Path<LinkHandle> { 1 status, 2 points, 3 links, 4 length, 5 cost, 6 expansions } }
stored! { struct LinkCrossing<LinkHandle> { 1 point, 2 link } }

impl World {
    /// Refuses jobs, read from a snapshot, that do not match what they work for.
    pub(super) fn check_jobs(&self) -> Result<()> {
        let is_sound = |(handle, job): (JobHandle, &Job)| match (job.task.as_deref(), &job.build) {
            (Some(Task::Build(input)), Some((surface, _))) => {
                job.result.is_none()
                    && self.surfaces.get(*surface).is_ok_and(|surface| {
                        let present = surface.crowd.as_ref().map_or(&[][..], Crowd::pathfinders);
                        surface.job == Some(handle) && input.follows(present)
                    })
            }
            (task, build) => build.is_none() && task.is_some() == job.result.is_none(),
        };
        require(self.jobs.iter().all(is_sound), "a job does not match what it works for")?;
        let mut foundations = self.jobs.iter().filter_map(|(_, job)| job.foundation.as_ref());
        foundations.try_for_each(Foundation::check)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::world::WorldSettings;
    use crate::world::atlas::Atlas;

    #[test]
    fn a_panic_in_a_job_fails_only_that_job() {
        for worker_threads in [0, 3] {
            let mut world =
                World::new(WorldSettings { worker_threads, ..WorldSettings::default() }).unwrap();
            let task = || Task::Paths(Atlas::default(), Vec::new());
            let job = world.start_job(task()).unwrap();
            world.jobs.get_mut(job).unwrap().signal =
                Signal::start(&world.workers, |_, workers| {
                    workers.map(64, |(): &mut (), index| assert!(index != 40, "on purpose"));
                    Ok(Output::Paths(Paths::default()))
                });
            let error = world.wait_for_job(job).unwrap_err();
            assert_eq!(
                (error.kind(), error.to_string().as_str()),
                (ErrorKind::Internal, "internal panic: on purpose")
            );
            let next = world.start_job(task()).unwrap();
            assert_eq!(world.wait_for_job(next), Ok(()));
        }
    }
}
