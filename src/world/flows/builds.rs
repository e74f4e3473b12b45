//! The jobs that build and repair fields.

use std::sync::Arc;

use super::fields::{FieldRecord, Ground};
use super::linked::{LinkedField, Spread};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::flow::{Cells, Field, Goal, GridField, GridFieldOptions, MeshField, Work};
use crate::hash::mix;
use crate::path::{PathOptions, Pathfinder};
use crate::resumable::JobContext;
use crate::stored::stored;
use crate::world::task::Task;
use crate::world::{FieldHandle, JobHandle, QueryOptions, World};

/// What a field's job makes.
#[derive(Clone)]
pub(in crate::world) struct Built {
    field: Arc<Field>,
    linked: Arc<LinkedField>,
    goal: Arc<Goal>,
    /// The state of the ground that it shows.
    shown: u64,
}

/// What a field's job works from.
pub(in crate::world) struct FieldTask {
    basis: Basis,
    goal: Arc<Goal>,
    shown: u64,
    /// For a navmesh field in a world that has links between surfaces.
    spread: Option<Spread>,
}

/// With the field to repair, if there is one.
enum Basis {
    Grid(Cells, GridFieldOptions, Option<Arc<Field>>),
    Mesh { pathfinder: Pathfinder, options: PathOptions, earlier: Option<Arc<Field>> },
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
            (
                Basis::Mesh { pathfinder, options, earlier },
                Basis::Mesh { pathfinder: other, options: other_options, earlier: other_earlier },
            ) => {
                earlier.as_ref().map(Arc::as_ptr) == other_earlier.as_ref().map(Arc::as_ptr)
                    && options == other_options
                    && pathfinder.is_same(other)
            }
            _ => false,
        };
        let has_same_links = match (&self.spread, &other.spread) {
            (Some(own), Some(other)) => own.is_same(other),
            (own, other) => own.is_none() && other.is_none(),
        };
        self.shown == other.shown && has_same_basis && has_same_links && self.goal == other.goal
    }

    pub async fn run(&self, context: JobContext<'_>) -> Result<Built> {
        let (goal, mut linked) = (self.goal.clone(), LinkedField::default());
        let field = match &self.basis {
            Basis::Grid(cells, options, earlier) => {
                let work = &mut Work::new(options.expansion_budget, context);
                Field::Grid(match earlier.as_deref() {
                    Some(Field::Grid(earlier)) => earlier.repair(cells.clone(), work).await?,
                    _ => GridField::build(cells.clone(), goal.clone(), *options, work).await?,
                })
            }
            Basis::Mesh { pathfinder, options, earlier } => Field::Mesh(match &self.spread {
                Some(spread) => {
                    let field;
                    (field, linked) = spread.build(&goal, context).await?;
                    field
                }
                None => {
                    let work = &mut Work::new(options.expansion_budget, context);
                    let earlier = earlier.as_deref().and_then(Field::on_mesh);
                    MeshField::build(pathfinder, &goal, *options, earlier, work).await?
                }
            }),
        };
        Ok(Built { field: field.into(), linked: linked.into(), goal, shown: self.shown })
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
        let goal = match record.ground {
            Ground::Grid(grid, _) => {
                goal.check_on(&self.cost_grid(grid)?.layout()).map(|()| goal)?
            }
            Ground::Mesh(surface, agent_type, path) => {
                goal.check_on_mesh()?;
                self.place_goal(goal, surface, &QueryOptions { surface: None, agent_type, path })?
            }
        };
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
            if self.carry_field(field) == Ok(true) {
                continue;
            }
            if let (Err(error), Ok(record)) =
                (self.repair_published(field, true), self.flows.fields.get_mut(field))
            {
                record.failure = Some(error);
            }
        }
    }

    /// Brings a navmesh field up to date with no build, if the edits cannot have affected it.
    fn carry_field(&mut self, field: FieldHandle) -> Result<bool> {
        let record = self.flows.fields.get(field)?;
        let published = record.published.clone();
        let (ground @ Ground::Mesh(surface, agent_type, options), Some(Field::Mesh(old))) =
            (record.ground, published.as_deref())
        else {
            return Ok(false);
        };
        let is_on_one_surface = self.landings.all().is_empty()
            && record.linked.is_empty()
            && record
                .goal
                .as_ref()
                .is_some_and(|goal| goal.surfaces.is_empty() && old.has_goal(goal));
        let pathfinder = &self.hold_for_field(surface, agent_type, &options)?;
        let Some(new) = is_on_one_surface.then(|| old.carried_to(pathfinder)).flatten() else {
            return Ok(false);
        };
        let (version, is_known) = (self.ground_version(ground)?, old.is_same(&new));
        let record = self.flows.fields.get_mut(field)?;
        (record.shown, record.tried, record.failure) = (version, version, None);
        if !is_known {
            let new = record.published.insert(Arc::new(Field::Mesh(new))).clone();
            if let Some(id) = record.in_crowd {
                self.surfaces.get_mut(surface)?.crowd_mut()?.set_field(id, new)?;
            }
        }
        Ok(true)
    }

    /// Changes whenever a field on this ground may have to.
    pub(super) fn ground_version(&self, ground: Ground) -> Result<u64> {
        match ground {
            Ground::Grid(grid, _) => self.grid_version(grid),
            Ground::Mesh(surface, ..) => {
                let own = self.surfaces.get(surface)?.crowd()?.ground_version();
                if self.landings.all().is_empty() {
                    return Ok(own);
                }
                let crowds = self.surfaces.iter().filter_map(|(_, other)| other.crowd.as_ref());
                let links = mix(!self.landings.revision());
                Ok(crowds.fold(links, |version, crowd| mix(version ^ crowd.ground_version())))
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
        self.pin_clearances(ground);
        let spread = match ground {
            Ground::Mesh(surface, agent_type, path)
                if !self.landings.all().is_empty() || !goal.surfaces.is_empty() =>
            {
                if path.clearance > 0.0 {
                    // A surface without this agent type has no part in the field.
                    for other in self.surfaces.select(|_| true) {
                        drop(self.hold_for_field(other, agent_type, &path));
                    }
                }
                Some(Spread {
                    surface,
                    routing: self.routing(&QueryOptions { surface: None, agent_type, path })?,
                    earlier: earlier.clone(),
                    linked: self.flows.fields.get(field)?.linked.clone(),
                })
            }
            _ => None,
        };
        let basis = match ground {
            Ground::Grid(grid, options) => {
                Basis::Grid(self.cost_grid(grid)?.cells().clone(), options, earlier)
            }
            Ground::Mesh(surface, agent_type, options) => Basis::Mesh {
                pathfinder: self.hold_for_field(surface, agent_type, &options)?,
                options,
                earlier,
            },
        };
        let job = self.start_job_for_field(
            Task::Field(FieldTask { basis, goal, shown, spread }),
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
        // A lift that docks must not make every follower look for its way again.
        let is_known = match (record.published.as_deref(), &*built.field) {
            (Some(Field::Mesh(old)), Field::Mesh(new)) => old.is_same(new),
            _ => false,
        };
        let published = record.published.clone().filter(|_| is_known).unwrap_or(built.field);
        if let Some((surface, id)) = record.surface.zip(record.in_crowd).filter(|_| !is_known) {
            self.surfaces.get_mut(surface)?.crowd_mut()?.set_field(id, published.clone())?;
        }
        (record.published, record.goal, record.failure) = (Some(published), Some(built.goal), None);
        (record.shown, record.tried, record.version) =
            (built.shown, built.shown, record.version + 1);
        let old = std::mem::replace(&mut record.linked, built.linked);
        if old.is_empty() && record.linked.is_empty() {
            Ok(())
        } else {
            self.guide_followers(field)
        }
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

stored! { struct FieldTask { 1 basis, 2 goal, 3 shown, 4 spread = None } }
stored! {
    enum Basis {
        0 Grid(1 cells, 2 options, 3 earlier),
        1 Mesh { 1 pathfinder, 2 options, 3 earlier = None },
    }
}
stored! { struct Running { 1 handle, 2 new_goal, 3 shown } }
