//! A surface's queue of builds. One runs, and all that are asked for meanwhile become the next.

use super::build::{BuildInput, BuildOutput, Edits, Foundation};
use super::jobs::Job;
use super::signal::{Signal, cancelled};
use super::surfaces::{Surface, not_baked};
use super::task::{Output, Task};
use super::{JobHandle, SurfaceHandle, World};
use crate::crowd::Crowd;
use crate::error::{Error, ErrorKind, Result};

impl World {
    pub(super) fn start_build(
        &mut self,
        surface: SurfaceHandle,
        foundation: Option<Foundation>,
        is_automatic: bool,
    ) -> Result<JobHandle> {
        self.jobs.check_room(1)?;
        if let Some(running) = self.surfaces.get(surface)?.job {
            let job = self.jobs.get(running)?;
            if job.is_automatic {
                // This request does all that it would have, and nothing takes this one's place.
                self.abandon(running)?;
            } else if job.due.is_none() && job.grant.is_none() && self.workers.count() == 0 {
                // Its work is done, and this one's is to be done in this call.
                self.collect(running);
            }
        }
        let target = self.surfaces.get_mut(surface)?;
        let job = Job::request(surface, target.edits.take(), foundation, is_automatic);
        let handle = self.jobs.insert(job)?;
        target.requests.push(handle);
        self.start_requests(surface);
        Ok(handle)
    }

    /// Unless a build is running, starts one that serves all of a surface's requests.
    fn start_requests(&mut self, surface: SurfaceHandle) {
        let Ok(target) = self.surfaces.get_mut(surface) else { return };
        let (None, Some(&newest)) = (target.job, target.requests.last()) else { return };
        let Ok(job) = self.jobs.get_mut(newest) else { return };
        // New navmeshes undo the edits of their request, so those made since are kept apart.
        if let (Some((_, edits)), None) = (&mut job.build, &job.foundation) {
            *edits = joined(edits.take(), target.edits.take());
        }
        target.job = Some(newest);
        target.switched_links.clear();
        let is_automatic = job.is_automatic;
        match self.build_input(surface, None, self.is_budgeted(is_automatic)) {
            Ok(input) => self.run_job(newest, Task::Build(input), is_automatic),
            Err(error) => self.end_job(newest, Err(error)),
        }
    }

    /// What a build needs to serve all of a surface's requests and edits, and then `newest`.
    fn build_input(
        &self,
        handle: SurfaceHandle,
        newest: Option<Foundation>,
        is_budgeted: bool,
    ) -> Result<BuildInput> {
        let surface = self.surfaces.get(handle)?;
        let jobs = surface.requests.iter().filter_map(|&job| self.jobs.get(job).ok());
        let requests =
            jobs.map(|job| (job.build.as_ref().and_then(|own| own.1.as_ref()), &job.foundation));
        let (mut edits, mut foundation) = (Edits::default(), None);
        for (own_edits, own_foundation) in requests.chain([(surface.edits.as_ref(), &newest)]) {
            own_edits.inspect(|own| edits.append(own));
            if own_foundation.is_some() {
                edits.forget_ground();
                foundation = own_foundation.as_ref();
            }
        }
        let for_pieces;
        match foundation {
            None if surface.built.is_none() => {
                for_pieces = self.foundation_for_pieces(handle).ok_or_else(not_baked)?;
                foundation = Some(&for_pieces);
            }
            // It bakes the sources as they are now.
            Some(Foundation::Bake(_)) => edits.changed.clear(),
            _ => {}
        }
        Ok(BuildInput {
            foundation: foundation.cloned(),
            changes: self.changes(handle, edits),
            previous: surface.built.clone(),
            previous_pathfinders: surface
                .crowd
                .as_ref()
                .map_or(&[][..], Crowd::pathfinders)
                .to_vec(),
            previous_wider: surface.crowd.as_ref().map(Crowd::wider).cloned().unwrap_or_default(),
            is_budgeted,
            known_ground: None,
        })
    }

    /// Does the work of all of a surface's requests too, and takes their place only if it succeeds.
    pub(super) fn build_now(
        &mut self,
        surface: SurfaceHandle,
        foundation: Option<Foundation>,
    ) -> Result<()> {
        let is_rebuild = foundation.is_none();
        let task = Task::Build(self.build_input(surface, foundation, false)?);
        let start = |task| Signal::paused(task, &self.workers);
        let (task, signal) = self.recent_work.find_or_start(task, self.tick, start);
        signal.wait();
        if let (Task::Build(input), Some(Output::Build(output))) =
            (&*task, signal.outcome().transpose()?)
        {
            if let (true, Some(refusal)) = (is_rebuild, &output.ground.built.refusal) {
                return Err(refusal.clone());
            }
            self.publish(surface, input, &output)?;
        }
        self.cancel_builds(surface)?;
        self.surfaces.get_mut(surface)?.edits = None;
        Ok(())
    }

    /// The newest first, so that none is started.
    pub(super) fn cancel_builds(&mut self, surface: SurfaceHandle) -> Result<()> {
        while let Some(&newest) = self.surfaces.get(surface)?.requests.last() {
            if self.surfaces.get(surface)?.job == Some(newest) {
                self.jobs.get(newest)?.signal.cancel();
            }
            self.leave_queue(newest, surface, Some(&cancelled()));
            self.close_job(newest, Err(cancelled()));
        }
        Ok(())
    }

    /// Follows up the end of a request: those merged into it end too, and those behind it start.
    pub(super) fn end_request(
        &mut self,
        handle: JobHandle,
        surface: SurfaceHandle,
        error: Option<&Error>,
    ) {
        let Ok(target) = self.surfaces.get(surface) else { return };
        let place = |job| target.requests.iter().position(|&own| Some(own) == job);
        let (own, running) = (place(Some(handle)), place(target.job));
        let is_cancelled = error.is_some_and(|error| error.kind() == ErrorKind::Cancelled);
        let mut merged = Vec::new();
        if own == running && !is_cancelled {
            merged.extend(&target.requests[..own.unwrap_or(0)]);
        } else if own < running
            && self.jobs.get(handle).is_ok_and(|job| job.foundation.is_some())
            && let Some(job) = target.job.and_then(|job| self.jobs.get_mut(job).ok())
        {
            // The running build may be making the navmeshes that are no longer wanted.
            job.signal.cancel();
            job.stop();
            drop(self.surfaces.get_mut(surface).map(|target| target.job = None));
        }
        self.leave_queue(handle, surface, error);
        for job in merged.into_iter().rev() {
            self.leave_queue(job, surface, error);
            self.close_job(job, error.cloned().map_or(Ok([].into()), Err));
        }
        self.start_requests(surface);
    }

    /// After an error, its edits go to the next request, or are pending again.
    fn leave_queue(&mut self, handle: JobHandle, surface: SurfaceHandle, error: Option<&Error>) {
        let edits = self.jobs.get_mut(handle).ok().and_then(|job| job.build.take()?.1);
        let Ok(target) = self.surfaces.get_mut(surface) else { return };
        let Some(place) = target.requests.iter().position(|&own| own == handle) else { return };
        target.requests.remove(place);
        let next = target.requests.get(place).and_then(|&next| self.jobs.get_mut(next).ok());
        let was_running = target.job.take_if(|job| *job == handle).is_some();
        let Some(error) = error else { return };
        if was_running {
            // An edit made since may have mended the fault, so only a failure of the latest state
            // pauses automatic rebuilds.
            let is_latest = target.edits.is_none() && next.is_none();
            target.failure =
                (is_latest && error.kind() != ErrorKind::Cancelled).then(|| error.clone());
        }
        let later =
            next.and_then(|job| job.build.as_mut()).map_or(&mut target.edits, |own| &mut own.1);
        *later = joined(edits, later.take());
    }

    pub(super) fn publish(
        &mut self,
        handle: SurfaceHandle,
        input: &BuildInput,
        BuildOutput { ground, pathfinders, wider }: &BuildOutput,
    ) -> Result<()> {
        let (mut pathfinders, surface) = (pathfinders.clone(), self.surfaces.get_mut(handle)?);
        // Links may have been switched or removed since the build, or an earlier one, was given them.
        for (pathfinder, layer) in pathfinders.iter_mut().zip(&ground.built.layers) {
            let given = input.changes.links.iter().map(|link| link.0);
            let handle_slots: Vec<u32> = match ground.revisions {
                Some(_) => given.chain(surface.switched_links.iter().copied()).collect(),
                None => layer.links.handle_slots().collect(),
            };
            for (slot, link) in handle_slots.into_iter().flat_map(|own| layer.links.slots_of(own)) {
                let is_enabled = self.links.get(link).is_ok_and(|record| record.link.enabled);
                pathfinder.set_link_enabled(slot as usize, is_enabled)?;
            }
        }
        match &mut surface.crowd {
            Some(crowd) => crowd.set_ground(pathfinders, wider, &self.workers)?,
            None => surface.crowd = Some(Crowd::new(pathfinders, surface.settings.crowd)?),
        }
        (surface.built, surface.failure) = (Some(ground.built.clone()), None);
        surface.switched_links.clear();
        surface.version += 1;
        self.journeys_stale = true;
        self.update_landings();
        self.update_grids(handle)
    }

    pub(super) fn start_automatic_rebuilds(&mut self) {
        let needs_one = |surface: &Surface| {
            let has_pieces = surface.edits.as_ref().is_some_and(|edits| !edits.pieces.is_empty());
            let is_free = (surface.built.is_some() || has_pieces)
                && surface.job.is_none()
                && surface.failure.is_none();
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
}

fn joined(earlier: Option<Edits>, later: Option<Edits>) -> Option<Edits> {
    [earlier, later].into_iter().flatten().reduce(|mut all, later| {
        all.append(&later);
        all
    })
}
