//! The jobs that build and repair fields.

use std::sync::Arc;

use super::fields::{FieldRecord, Ground};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::flow::{Cells, Field, Goal, GridField, GridFieldOptions, MeshField, Work};
use crate::path::{PathOptions, Pathfinder};
use crate::resumable::JobContext;
use crate::stored::stored;
use crate::world::task::Task;
use crate::world::{FieldHandle, JobHandle, World};

/// What a field's job makes.
#[derive(Clone)]
pub(in crate::world) struct Built {
    field: Arc<Field>,
    goal: Arc<Goal>,
    /// The state of the ground that it shows.
    shown: u64,
}

/// What a field's job works from.
pub(in crate::world) struct FieldTask {
    basis: Basis,
    goal: Arc<Goal>,
    shown: u64,
}

enum Basis {
    /// With the field to repair, if there is one.
    Grid(Cells, GridFieldOptions, Option<Arc<Field>>),
    Mesh(Pathfinder, PathOptions),
}

impl FieldTask {
    /// Whether the result of one will do for the other.
    pub fn is_same(&self, other: &Self) -> bool {
        let has_same_basis = match (&self.basis, &other.basis) {
            (
                Basis::Grid(cells, options, earlier),
                Basis::Grid(other, other_options, other_earlier),
            ) => {
                earlier.as_ref().map(Arc::as_ptr) == other_earlier.as_ref().map(Arc::as_ptr)
                    && options == other_options
                    && cells.is_same(other)
            }
            (Basis::Mesh(pathfinder, options), Basis::Mesh(other, other_options)) => {
                options == other_options && pathfinder.is_same(other)
            }
            _ => false,
        };
        self.shown == other.shown && has_same_basis && self.goal == other.goal
    }

    pub async fn run(&self, context: JobContext<'_>) -> Result<Built> {
        let goal = self.goal.clone();
        let field = match &self.basis {
            Basis::Grid(cells, options, earlier) => {
                let work = &mut Work::new(options.expansion_budget, context);
                Field::Grid(match earlier.as_deref() {
                    Some(Field::Grid(earlier)) => earlier.repair(cells.clone(), work).await?,
                    _ => GridField::build(cells.clone(), goal.clone(), *options, work).await?,
                })
            }
            Basis::Mesh(pathfinder, options) => {
                let work = &mut Work::new(options.expansion_budget, context);
                Field::Mesh(MeshField::build(pathfinder.clone(), &goal, *options, work).await?)
            }
        };
        Ok(Built { field: field.into(), goal, shown: self.shown })
    }
}

/// A job that has not ended.
#[derive(Clone)]
pub(super) struct Running {
    pub handle: JobHandle,
    /// `None` for a repair.
    new_goal: Option<Arc<Goal>>,
    shown: u64,
}

impl World {
    /// Starts to build a field for a goal in world space, on a snapshot of its ground. The field
    /// before it serves until it takes effect. Of the builds already running, the oldest goes on
    /// and the rest are cancelled, so a goal that moves every frame still gets its fields.
    pub fn start_field(&mut self, field: FieldHandle, goal: &Goal) -> Result<JobHandle> {
        let record = self.flows.fields.get(field)?;
        let pose = self.pose_of(record.surface)?;
        let goal = goal.moved(|point| pose.to_local(point));
        match record.ground {
            Ground::Grid(grid, _) => goal.check_on(&self.cost_grid(grid)?.layout())?,
            Ground::Mesh(..) => goal.check_on_mesh()?,
        }
        self.start_field_job(field, Arc::new(goal), None, false)
    }

    /// Starts to bring a field up to date with its ground. A step does this by itself.
    pub fn start_repair(&mut self, field: FieldHandle) -> Result<JobHandle> {
        let record = self.flows.fields.get(field)?;
        match record.jobs.last().and_then(|job| job.new_goal.clone()) {
            Some(goal) => self.start_field_job(field, goal, None, false),
            None => self.repair_published(field, false),
        }
    }

    fn repair_published(&mut self, field: FieldHandle, is_automatic: bool) -> Result<JobHandle> {
        let record = self.flows.fields.get(field)?;
        let Some(goal) = record.goal.clone() else {
            refuse!(InvalidArgument, "the field has no goal yet, so there is nothing to repair");
        };
        self.start_field_job(field, goal, record.published.clone(), is_automatic)
    }

    pub(in crate::world) fn start_automatic_repairs(&mut self) {
        let needs_one = |record: &FieldRecord| {
            record.published.is_some()
                && record.jobs.is_empty()
                && self.ground_version(record.ground).is_ok_and(|version| version != record.tried)
        };
        for field in self.flows.fields.select(needs_one) {
            if let (Err(error), Ok(record)) =
                (self.repair_published(field, true), self.flows.fields.get_mut(field))
            {
                record.failure = Some(error);
            }
        }
    }

    /// Changes whenever a field on this ground may have to.
    pub(super) fn ground_version(&self, ground: Ground) -> Result<u64> {
        match ground {
            Ground::Grid(grid, _) => self.grid_version(grid),
            Ground::Mesh(surface, ..) => {
                self.surfaces.get(surface)?.crowd().map(|crowd| crowd.ground_version())
            }
        }
    }

    fn start_field_job(
        &mut self,
        field: FieldHandle,
        goal: Arc<Goal>,
        earlier: Option<Arc<Field>>,
        is_automatic: bool,
    ) -> Result<JobHandle> {
        let ground = self.flows.fields.get(field)?.ground;
        let (shown, new_goal) =
            (self.ground_version(ground)?, earlier.is_none().then(|| goal.clone()));
        let basis = match ground {
            Ground::Grid(grid, options) => {
                Basis::Grid(self.cost_grid(grid)?.cells().clone(), options, earlier)
            }
            Ground::Mesh(surface, agent_type, options) => {
                Basis::Mesh(self.pathfinder(surface, agent_type)?.clone(), options)
            }
        };
        let job = self.start_job_for_field(
            Task::Field(FieldTask { basis, goal, shown }),
            field,
            is_automatic,
        )?;
        let jobs = &mut self.flows.fields.get_mut(field)?.jobs;
        jobs.push(Running { handle: job, new_goal, shown });
        if let [_, Running { handle: superseded, .. }, _] = jobs[..] {
            self.abandon(superseded)?;
        }
        Ok(job)
    }

    pub(in crate::world) fn publish_field(
        &mut self,
        field: FieldHandle,
        job: JobHandle,
        built: Built,
    ) -> Result<()> {
        // An older job must not undo this one.
        if let Some(older) = self
            .flows
            .fields
            .get(field)?
            .jobs
            .first()
            .map(|first| first.handle)
            .filter(|&first| first != job)
        {
            self.abandon(older)?;
        }
        let record = self.flows.fields.get_mut(field)?;
        if let Some((surface, id)) = record.surface.zip(record.in_crowd) {
            self.surfaces.get_mut(surface)?.crowd_mut()?.set_field(id, built.field.clone())?;
        }
        (record.published, record.goal, record.failure) =
            (Some(built.field), Some(built.goal), None);
        (record.shown, record.tried, record.version) =
            (built.shown, built.shown, record.version + 1);
        Ok(())
    }

    pub(in crate::world) fn end_field_job(
        &mut self,
        field: FieldHandle,
        job: JobHandle,
        error: Option<&Error>,
    ) {
        let Ok(record) = self.flows.fields.get_mut(field) else { return };
        let Some(index) = record.jobs.iter().position(|running| running.handle == job) else {
            return;
        };
        let ended = record.jobs.remove(index);
        if let Some(error) = error.filter(|error| error.kind() != ErrorKind::Cancelled) {
            record.failure = Some(error.clone());
            // The same repair would fail again.
            record.tried = if ended.new_goal.is_none() { ended.shown } else { record.tried };
        }
    }
}

stored! { struct FieldTask { 1 basis, 2 goal, 3 shown } }
stored! { enum Basis { 0 Grid(1 cells, 2 options, 3 earlier), 1 Mesh(1 pathfinder, 2 options) } }
stored! { struct Running { 1 handle, 2 new_goal, 3 shown } }
