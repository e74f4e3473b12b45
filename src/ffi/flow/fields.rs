//! Flow fields
//!
//! One field leads any number of followers to its goal. It lies on a cost grid or on a navmesh.
//! Each step starts to repair the fields whose ground has changed.

use std::mem::MaybeUninit;

use safer_ffi::derive_ReprC;

use super::wf_grid;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::guard;
use crate::ffi::handles::{wf_agent, wf_world};
use crate::ffi::memory::{
    Buffer, Out, SizedOut, definition, definition_type, growing_type, size_field, twins,
    write_default,
};
use crate::ffi::queries::{WF_NO_LIMIT, query_options, wf_query_settings};
use crate::ffi::status::wf_status;
use crate::flow::{FlowSample, FlowStatus, GridFieldOptions};
use crate::world::FieldHandle;

/// The way to a goal from everywhere.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_field {
    pub id: u64,
}
convert!(wf_field: FieldHandle);

/// How a field on a grid is built.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_grid_field_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Metres that a cell's middle must be from every blocked cell: the followers' radius, unless
    /// the grid already allows for it. At most 64 cells. Default 0.
    pub clearance: f32,
    /// The most expansions, each of one cell, that a build or repair may make. The field then
    /// covers the cells nearest to the goal. Default WF_NO_LIMIT.
    pub expansion_budget: u32,
}
definition_type!(wf_grid_field_settings, 12);

impl Default for wf_grid_field_settings {
    fn default() -> Self {
        let GridFieldOptions { clearance, expansion_budget } = GridFieldOptions::default();
        Self {
            size: size_field::<Self>(),
            clearance,
            expansion_budget: expansion_budget.unwrap_or(WF_NO_LIMIT),
        }
    }
}

/// The state of a field.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_field_info {
    /// Zero before the first build, and one more each time a build or repair takes effect.
    pub version: u64,
    /// Flag: a new goal or a change of the ground has not taken effect yet.
    pub is_outdated: u32,
    /// Flag: there is a field, and the budget did not run out.
    pub is_complete: u32,
    /// The work of the last build or repair.
    pub expansions: u32,
    /// Why the last build or repair failed, or WF_STATUS_OK. The field before it still serves.
    pub failure: wf_status,
}
growing_type!(wf_field_info, 24);

/// How a follower stands, and so why it has no direction if it has none.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_flow_status {
    /// The field has not been built yet. It should wait.
    NotReady = 0,
    /// It is on its way.
    Following = 1,
    /// It is in a goal's cell or, on a navmesh, within the mesh's agent radius of a goal.
    AtGoal = 2,
    /// It stands on closed ground, and its direction leads off that.
    Escaping = 3,
    /// No way leads from it to a goal. It should wait.
    CutOff = 4,
    /// The budget ran out before the field reached it. It should wait.
    BudgetExhausted = 5,
    /// It is outside the grid, and its direction leads back; or no navmesh is near it.
    Outside = 6,
    /// It is at the start of a link, and its target is the far end.
    AtLink = 7,
}
mirror!(wf_flow_status, FlowStatus: NotReady, Following, AtGoal, Escaping, CutOff, BudgetExhausted, Outside, AtLink);

/// A field's answer for one position.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_flow_sample {
    pub status: wf_flow_status,
    /// The way to go in plan view, with unit length; or zero. On a grid, a stride of up to one cell
    /// along it, and not beyond the target, never enters a closed cell.
    pub direction: wf_vec3,
    /// The point that it heads for, or else its own position. On a grid, it has its height.
    pub target: wf_vec3,
    /// The cost that is left, in metres of ground that costs 1; infinite if no way is known.
    pub cost: f32,
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_grid_field_settings(
    settings: *mut wf_grid_field_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a field on a grid. It is not ready until it has been given a goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_add_on_grid(
    world: wf_world,
    grid: wf_grid,
    settings: *const wf_grid_field_settings,
    field: *mut wf_field,
) -> wf_status {
    guard(|| {
        let wf_grid_field_settings { clearance, expansion_budget, .. } =
            definition("settings", settings)?;
        let options = GridFieldOptions {
            clearance,
            expansion_budget: Some(expansion_budget).filter(|&budget| budget != WF_NO_LIMIT),
        };
        Out::one("field", field)?
            .put(world.change(|world| world.add_grid_field(grid.into(), options))?)
    })
}

/// Adds a field on a navmesh of `settings.surface`. It works across storeys and links, and on the
/// surfaces that links join to that one. It is not ready until it has been given a goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_add_on_navmesh(
    world: wf_world,
    settings: *const wf_query_settings,
    field: *mut wf_field,
) -> wf_status {
    guard(|| {
        let (options, field) = (query_options(settings)?, Out::one("field", field)?);
        field.put(world.change(|world| {
            world.add_mesh_field(
                options.surface.unwrap_or_default(),
                options.agent_type,
                options.path,
            )
        })?)
    })
}

/// Removes a field and cancels its jobs. Its followers stop.
#[unsafe(no_mangle)]
pub extern "C" fn wf_field_remove(world: wf_world, field: wf_field) -> wf_status {
    guard(|| world.change(|world| world.remove_field(field.into())))
}

/// Reads the state of a field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_get_info(
    world: wf_world,
    field: wf_field,
    info: *mut wf_field_info,
    size: u32,
) -> wf_status {
    guard(|| {
        let info = SizedOut::new("info", info, size)?;
        let own = world.ask(|world| world.field_info(field.into()))?;
        info.put(wf_field_info {
            version: own.version,
            is_outdated: own.is_outdated.into(),
            is_complete: own.is_complete.into(),
            expansions: own.expansions,
            failure: own.failure.map_or(wf_status::Ok, |error| error.kind().into()),
        })
    })
}

/// Reads where a field's followers stop: each goal, or the open ground used in its place. The one
/// for the first goal comes first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_get_goals(
    world: wf_world,
    field: wf_field,
    goals: *mut wf_vec3,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        Buffer::new("goals", goals, capacity, count)?
            .fill(world.ask(|world| world.field_goals(field.into()))?.into_iter())
    })
}

/// Writes the way on from each position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_field_sample(
    world: wf_world,
    field: wf_field,
    positions: *const wf_vec3,
    count: u32,
    samples: *mut wf_flow_sample,
) -> wf_status {
    guard(|| {
        let (positions, mut samples) =
            (twins("positions", positions, count)?, Out::many("samples", samples, count)?);
        let convert = |FlowSample { status, direction, target, cost }| {
            MaybeUninit::new(wf_flow_sample {
                status: status.into(),
                direction: direction.into(),
                target: target.into(),
                cost,
            })
        };
        world.ask(|world| world.sample_field_into(field.into(), positions, samples.room(), convert))
    })
}

/// Makes agents follow a field, and settle round its goal. They follow a navmesh field from any
/// surface, and a grid's only on the grid's own. An agent waits for a path while the field is not
/// ready, and has no path if it is cut off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_follow_field(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    field: wf_field,
) -> wf_status {
    guard(|| {
        let agents = twins("agents", agents, count)?;
        world.change(|world| world.set_fields(agents, field.into()))
    })
}
