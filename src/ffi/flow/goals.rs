//! Building fields
//!
//! Each call starts a job on a snapshot of the field's ground; release its handle. The field before
//! it serves until it takes effect. Of the builds already running, the oldest goes on and the rest
//! are cancelled. A goal that is blocked moves to the nearest open ground.

use safer_ffi::derive_ReprC;

use super::footprints::wf_footprint;
use super::wf_field;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::handles::{wf_job, wf_world};
use crate::ffi::memory::{Out, definition, definition_type, size_field, twins, write_default};
use crate::ffi::status::wf_status;
use crate::flow::{Goal, Lane};
use crate::world::World;

/// An authored route that followers join and keep to.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_lane_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Metres across it, within which no line is better than another. Default 4.
    pub width: f32,
    /// The footprint that it leads to. With null, the default, the goal is its last point.
    pub destination: wf_footprint,
    /// How many times dearer a metre is off the lane than on it, from 1 to 100. At 1 followers walk
    /// beside it; from about 2.5 they head straight for it. Default 2.
    pub firmness: f32,
    /// Ignored.
    pub reserved: u32,
}
definition_type!(wf_lane_settings, 24);

impl Default for wf_lane_settings {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            width: Lane::DEFAULT_WIDTH,
            destination: wf_footprint::default(),
            firmness: Lane::DEFAULT_FIRMNESS,
            reserved: 0,
        }
    }
}

unsafe fn start(
    world: wf_world,
    field: wf_field,
    job: *mut wf_job,
    goal: impl FnOnce(&World) -> crate::Result<Goal>,
) -> Outcome {
    Out::one("job", job)?.put(world.change(|world| world.start_field(field.into(), &goal(world)?))?)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_lane_settings(
    settings: *mut wf_lane_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Starts to build a field to whichever of 1 to 4,096 points is cheapest to reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_start_to_points(
    world: wf_world,
    field: wf_field,
    goals: *const wf_vec3,
    count: u32,
    job: *mut wf_job,
) -> wf_status {
    guard(|| {
        let goals = twins("goals", goals, count)?;
        start(world, field, job, |_| Goal::points(goals))
    })
}

/// Starts to build a field to the open ground in a footprint as it now stands, and if it blocks,
/// the ground right round it. On a navmesh the goal is its centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_start_to_footprint(
    world: wf_world,
    field: wf_field,
    footprint: wf_footprint,
    job: *mut wf_job,
) -> wf_status {
    guard(|| {
        start(world, field, job, |world| world.footprint(footprint.into()).map(Goal::footprint))
    })
}

/// Starts to build a field on a grid along a lane through 2 to 4,096 points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_start_along_lane(
    world: wf_world,
    field: wf_field,
    route: *const wf_vec3,
    count: u32,
    settings: *const wf_lane_settings,
    job: *mut wf_job,
) -> wf_status {
    guard(|| {
        let own = definition("settings", settings)?;
        let lane = Lane::new(twins("route", route, count)?)?
            .with_width(own.width)?
            .with_firmness(own.firmness)?;
        start(world, field, job, |world| match own.destination.id {
            0 => Ok(Goal::lane(lane)),
            _ => Ok(Goal::footprint(world.footprint(own.destination.into())?).along(lane)),
        })
    })
}

/// Starts to bring a field up to date with its ground, for a game that wants to wait for that or
/// does not step. On a grid, only the part that the changes affect is worked out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_start_repair(
    world: wf_world,
    field: wf_field,
    job: *mut wf_job,
) -> wf_status {
    guard(|| Out::one("job", job)?.put(world.change(|world| world.start_repair(field.into()))?))
}
