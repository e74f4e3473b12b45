//! Fields by handle: what they lie on, their samples and their followers.

use std::sync::Arc;

use glam::Vec3;

use super::builds::Running;
use super::linked::LinkedField;
use crate::crowd::FieldId;
use crate::error::{Error, Result, check_point, refuse};
use crate::flow::{Field, FlowSample, FlowStatus, Goal, GridFieldOptions};
use crate::geometry::Pose;
use crate::path::{PathOptions, Pathfinder};
use crate::stored::{check_counter, stored};
use crate::world::{FieldHandle, GridHandle, QueryOptions, SurfaceHandle, World};

/// Positions in one piece of parallel work.
const BATCH: usize = 512;

#[derive(Clone, Copy)]
pub(super) enum Ground {
    Grid(GridHandle, GridFieldOptions),
    Mesh(SurfaceHandle, u32, PathOptions),
}

#[derive(Clone)]
pub(super) struct FieldRecord {
    pub ground: Ground,
    pub surface: Option<SurfaceHandle>,
    pub published: Option<Arc<Field>>,
    /// Its parts on the surfaces that are linked to its own.
    pub linked: Arc<LinkedField>,
    /// That of the published field, in its space.
    pub goal: Option<Arc<Goal>>,
    pub version: u64,
    /// The state of the ground that the published field shows, and that it was last repaired for.
    pub shown: u64,
    pub tried: u64,
    /// At most two, oldest first.
    pub jobs: Vec<Running>,
    pub failure: Option<Error>,
    /// Its name in its surface's crowd, once it has had a follower.
    pub in_crowd: Option<FieldId>,
}

/// The state of a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Zero before the first build, and one more each time a build or repair takes effect.
    pub version: u64,
    /// Whether a new goal or a change of the ground has not taken effect yet.
    pub is_outdated: bool,
    /// False if there is no field yet, or the budget ran out.
    pub is_complete: bool,
    /// The work of the last build or repair.
    pub expansions: u32,
    /// Why the last build or repair failed, if it did. The field before it still serves.
    pub failure: Option<Error>,
}

impl World {
    /// Adds a field on a grid. It is not ready until [`World::start_field`] has given it a goal.
    pub fn add_grid_field(
        &mut self,
        grid: GridHandle,
        options: GridFieldOptions,
    ) -> Result<FieldHandle> {
        let record = self.flows.grids.get(grid)?;
        options.check(&record.grid.layout())?;
        self.add_field(Ground::Grid(grid, options), record.surface)
    }

    /// Adds a field on one of a surface's navmeshes. It also covers the surfaces that links join to
    /// that one, and its goal may lie on those. It is not ready until it has a goal.
    pub fn add_mesh_field(
        &mut self,
        surface: SurfaceHandle,
        agent_type: u32,
        options: PathOptions,
    ) -> Result<FieldHandle> {
        options.check()?;
        self.pathfinder(surface, agent_type)?;
        self.add_field(Ground::Mesh(surface, agent_type, options), Some(surface))
    }

    fn add_field(&mut self, ground: Ground, surface: Option<SurfaceHandle>) -> Result<FieldHandle> {
        self.flows.fields.insert(FieldRecord {
            ground,
            surface,
            published: None,
            linked: Arc::default(),
            goal: None,
            version: 0,
            shown: 0,
            tried: 0,
            jobs: Vec::new(),
            failure: None,
            in_crowd: None,
        })
    }

    /// Removes a field and cancels its jobs. Its followers stop.
    pub fn remove_field(&mut self, field: FieldHandle) -> Result<()> {
        let record = self.flows.fields.remove(field)?;
        self.pin_clearances(record.ground);
        record.jobs.into_iter().try_for_each(|job| self.abandon(job.handle))?;
        self.drop_followers(field)?;
        match record
            .surface
            .and_then(|surface| self.surfaces.get_mut(surface).ok())
            .zip(record.in_crowd)
        {
            Some((surface, id)) => surface.crowd_mut()?.remove_field(id),
            None => Ok(()),
        }
    }

    /// Has the crowds keep the wider meshes that fields are on, if this ground may be one.
    pub(super) fn pin_clearances(&mut self, ground: Ground) {
        let clearance = |ground: Ground| match ground {
            Ground::Mesh(_, agent_type, path) if path.clearance > 0.0 => {
                Some((agent_type, path.clearance))
            }
            _ => None,
        };
        if clearance(ground).is_some() {
            for crowd in self.surfaces.iter_mut().filter_map(|(_, own)| own.crowd.as_mut()) {
                crowd.pin(self.flows.fields.iter().filter_map(|(_, own)| clearance(own.ground)));
            }
        }
    }

    /// The pathfinder of a navmesh field. A repair compares it with the last, so it is held by the
    /// crowd and never comes from a cache.
    pub(super) fn hold_for_field(
        &mut self,
        surface: SurfaceHandle,
        agent_type: u32,
        options: &PathOptions,
    ) -> Result<Pathfinder> {
        self.pathfinder(surface, agent_type)?;
        let crowd = self.surfaces.get_mut(surface)?.crowd_mut()?;
        Ok(crowd.hold(agent_type, options.clearance, &self.workers).clone())
    }

    /// The state of a field.
    pub fn field_info(&self, field: FieldHandle) -> Result<FieldInfo> {
        let record = self.flows.fields.get(field)?;
        let (is_complete, expansions) =
            record.published.as_deref().map_or((false, 0), Field::effort);
        let is_stale =
            record.published.is_some() && record.shown != self.ground_version(record.ground)?;
        Ok(FieldInfo {
            version: record.version,
            is_outdated: is_stale || !record.jobs.is_empty(),
            is_complete,
            expansions,
            failure: record.failure.clone(),
        })
    }

    /// The published field, in the space of its surface. A clone stays valid on any thread.
    pub fn field(&self, field: FieldHandle) -> Result<Option<&Field>> {
        self.flows.fields.get(field).map(|record| record.published.as_deref())
    }

    /// Where a field's followers stop: each goal, or the open ground used in its place.
    pub fn field_goals(&self, field: FieldHandle) -> Result<Vec<Vec3>> {
        let record = self.flows.fields.get(field)?;
        if !record.linked.is_empty() {
            let in_world =
                |&(surface, goal)| Some(self.surfaces.get(surface).ok()?.pose().to_world(goal));
            return Ok(record.linked.goals.iter().filter_map(in_world).collect());
        }
        let pose = self.pose_of(record.surface)?;
        Ok(record
            .published
            .iter()
            .flat_map(|field| field.goals())
            .map(|goal| pose.to_world(goal))
            .collect())
    }

    /// Fills `samples` with the way on from each position.
    pub fn sample_field(
        &self,
        field: FieldHandle,
        positions: &[Vec3],
        samples: &mut [FlowSample],
    ) -> Result<()> {
        if positions.len() != samples.len() {
            refuse!(
                InvalidArgument,
                "there is room for {} samples of {} positions",
                samples.len(),
                positions.len()
            );
        }
        self.sample_field_into(field, positions, samples, |sample| sample)
    }

    pub(crate) fn sample_field_into<T: Send>(
        &self,
        field: FieldHandle,
        positions: &[Vec3],
        samples: &mut [T],
        convert: fn(FlowSample) -> T,
    ) -> Result<()> {
        let record = self.flows.fields.get(field)?;
        for (index, &position) in positions.iter().enumerate() {
            check_point(format_args!("position {index}"), position)?;
        }
        let pose = self.pose_of(record.surface)?;
        let routing = match record.ground {
            Ground::Mesh(_, agent_type, path) if !record.linked.is_empty() => {
                Some(self.routing(&QueryOptions { surface: None, agent_type, path })?)
            }
            _ => None,
        };
        let guide = |position: Vec3| {
            let beyond = routing
                .as_ref()
                .and_then(|routing| self.guide_over_links(&record.linked, routing, position));
            beyond.unwrap_or_else(|| match &record.published {
                None => FlowSample::waiting(FlowStatus::NotReady, position),
                Some(field) if pose == Pose::IDENTITY => field.guide(position),
                Some(field) => field.guide(pose.to_local(position)).in_world(&pose),
            })
        };
        self.workers.for_each(
            samples.chunks_mut(BATCH).zip(positions.chunks(BATCH)),
            &mut Vec::new(),
            |(): &mut (), (samples, positions)| {
                samples
                    .iter_mut()
                    .zip(positions)
                    .for_each(|(sample, &position)| *sample = convert(guide(position)));
            },
        );
        Ok(())
    }
}

stored! { enum Ground { 0 Grid(1 grid, 2 options), 1 Mesh(1 surface, 2 agent_type, 3 options) } }
stored! {
    struct FieldRecord {
        1 ground, 2 surface, 3 published, 4 goal, 5 version, 6 shown, 7 tried, 8 jobs, 9 failure,
        10 in_crowd, 11 linked = Arc::default(),
    }
    check |own| check_counter(own.version)
}
