//! Worlds

use safer_ffi::derive_ReprC;

use super::guard::guard;
use super::handles::wf_world;
use super::memory::{
    Out, SizedOut, definition, definition_type, growing_type, size_field, write_default,
};
use super::status::wf_status;
use crate::world::{World, WorldSettings};

/// How a world uses threads, and how much work it gives to a step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_world_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Threads besides the caller's, up to 256. With none, the default, a job runs when it is
    /// started. Results do not depend on the number, but see `lockstep` for when jobs take effect.
    pub worker_threads: u32,
    /// Flag for lockstep games: a job takes effect in a fixed step, which waits for it if it must.
    /// By default it takes effect as soon as it is seen to be finished.
    pub lockstep: u32,
    /// In lockstep, the steps from the start of a job to its effect. Default 1.
    pub lockstep_delay: u32,
    /// The work that a step gives to automatic rebuilds and repairs, with no workers or in
    /// lockstep. What needs more is spread over steps. A unit is about a microsecond on a desktop
    /// processor, but it is counted and not timed. At least 1; default 2,000.
    pub work_budget: u32,
    /// Flag: the jobs that the game starts come under the budget too.
    pub spread_jobs: u32,
}
definition_type!(wf_world_settings, 16);

impl Default for wf_world_settings {
    fn default() -> Self {
        let WorldSettings { worker_threads, lockstep_delay, work_budget, spread_jobs } =
            WorldSettings::default();
        Self {
            size: size_field::<Self>(),
            worker_threads: worker_threads as u32,
            lockstep: lockstep_delay.is_some().into(),
            lockstep_delay: lockstep_delay.unwrap_or(1),
            work_budget,
            spread_jobs: spread_jobs.into(),
        }
    }
}

/// The work of the last step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_statistics {
    /// The expansions of its searches.
    pub expansions: u64,
    /// Paths searched for.
    pub searches: u32,
    /// Agents still waiting for a search.
    pub waiting: u32,
}
growing_type!(wf_statistics, 16);

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_world_settings(
    settings: *mut wf_world_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Makes an empty world, and starts its threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_create(
    settings: *const wf_world_settings,
    world: *mut wf_world,
) -> wf_status {
    guard(|| {
        let (settings, world) = (definition("settings", settings)?, Out::one("world", world)?);
        world.put(wf_world::register(World::new(WorldSettings {
            worker_threads: settings.worker_threads as usize,
            lockstep_delay: (settings.lockstep != 0).then_some(settings.lockstep_delay),
            work_budget: settings.work_budget,
            spread_jobs: settings.spread_jobs != 0,
        })?))
    })
}

/// Frees a world and all in it, cancels its jobs and joins its threads. A call that another thread
/// is making either finishes first or gets WF_STATUS_INVALID_HANDLE.
#[unsafe(no_mangle)]
pub extern "C" fn wf_world_destroy(world: wf_world) -> wf_status {
    guard(|| world.destroy())
}

/// Lets finished jobs take effect, starts rebuilds for pending edits, and moves every agent on by
/// `time_step` seconds. A step over 0.1 s is taken in parts, and time beyond 1 s is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn wf_world_step(world: wf_world, time_step: f32) -> wf_status {
    guard(|| world.change(|world| world.step(time_step)))
}

/// Reads how many steps it has taken. A restore sets that back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_tick(world: wf_world, tick: *mut u64) -> wf_status {
    guard(|| world.read(|world| Out::one("tick", tick)?.put(world.tick())))
}

/// Reads the work of the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_statistics(
    world: wf_world,
    statistics: *mut wf_statistics,
    size: u32,
) -> wf_status {
    guard(|| {
        let own = world.read(|world| Ok(world.statistics()))?;
        SizedOut::new("statistics", statistics, size)?.put(wf_statistics {
            expansions: own.expansions,
            searches: own.searches,
            waiting: own.waiting,
        })
    })
}

/// A hash of the state of every layer, equal in two worlds that were given the same calls, on any
/// platform. A later release may give another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_state_hash(world: wf_world, hash: *mut u64) -> wf_status {
    guard(|| world.read(|world| Out::one("hash", hash)?.put(world.state_hash())))
}
