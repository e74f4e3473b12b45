//! Surfaces
//!
//! A surface has a navmesh for each agent type, stored in its local space. Everything on it is
//! given in world space, and from then on moves with it.

use std::ffi::c_char;

use safer_ffi::derive_ReprC;

use super::geometry::wf_pose;
use super::guard::guard;
use super::handles::{wf_surface, wf_world};
use super::memory::{
    Buffer, Out, SizedOut, definition, definition_type, growing_type, size_field, value,
    write_default,
};
use super::status::wf_status;
use crate::Result;
use crate::crowd::CrowdSettings;
use crate::world::SurfaceSettings;

/// How a surface behaves.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_surface_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Where it stands. By default at the origin.
    pub pose: wf_pose,
    /// Flag: a step starts a rebuild when there are edits and none is running. Default 1.
    pub automatic_rebuild: u32,
    /// Seconds ahead that its agents look for each other. Default 1.
    pub avoidance_horizon: f32,
    /// The expansions after which a step starts no more searches. With 0, the default, a step
    /// spends what it takes for every agent to have its path within a second.
    pub path_budget: u32,
}
definition_type!(wf_surface_settings, 44);

impl From<SurfaceSettings> for wf_surface_settings {
    fn from(SurfaceSettings { pose, automatic_rebuild, crowd }: SurfaceSettings) -> Self {
        Self {
            size: size_field::<Self>(),
            pose: pose.into(),
            automatic_rebuild: automatic_rebuild.into(),
            avoidance_horizon: crowd.avoidance_horizon,
            path_budget: crowd.path_budget.unwrap_or(0),
        }
    }
}

impl Default for wf_surface_settings {
    fn default() -> Self {
        SurfaceSettings::default().into()
    }
}

impl wf_surface_settings {
    fn checked(self) -> Result<SurfaceSettings> {
        Ok(SurfaceSettings {
            pose: self.pose.checked()?,
            automatic_rebuild: self.automatic_rebuild != 0,
            crowd: CrowdSettings {
                avoidance_horizon: self.avoidance_horizon,
                path_budget: (self.path_budget != 0).then_some(self.path_budget),
            },
        })
    }
}

/// The state of a surface's navmeshes.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_surface_info {
    /// Zero before the first bake, and one more each time a build takes effect.
    pub version: u64,
    /// The number of its navmeshes.
    pub agent_types: u32,
    /// Flag: some edit has not taken effect yet.
    pub is_outdated: u32,
    /// The tiles that the last build baked or carved anew, for its first agent type.
    pub tiles_rebuilt: u32,
    /// How the last build in the background failed, or WF_STATUS_OK. After a failure, automatic
    /// rebuilds pause until the next edit.
    pub failure: wf_status,
}
growing_type!(wf_surface_info, 24);

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_surface_settings(
    settings: *mut wf_surface_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a surface with nothing on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_add(
    world: wf_world,
    settings: *const wf_surface_settings,
    surface: *mut wf_surface,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.checked()?;
        Out::one("surface", surface)?.put(world.change(|world| world.add_surface(settings))?)
    })
}

/// Removes a surface with its sources, obstacles, links, agents and blockers, and cancels its
/// build.
#[unsafe(no_mangle)]
pub extern "C" fn wf_surface_remove(world: wf_world, surface: wf_surface) -> wf_status {
    guard(|| world.change(|world| world.remove_surface(surface.into())))
}

/// Reads a surface's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_get_settings(
    world: wf_world,
    surface: wf_surface,
    settings: *mut wf_surface_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("settings", settings, size)?
            .define(world.ask(|world| world.surface_settings(surface.into()))?)
    })
}

/// Changes a surface's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_set_settings(
    world: wf_world,
    surface: wf_surface,
    settings: *const wf_surface_settings,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.checked()?;
        world.change(|world| world.set_surface_settings(surface.into(), settings))
    })
}

/// Moves a surface and everything on it. It costs nothing, so it may be done every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_set_pose(
    world: wf_world,
    surface: wf_surface,
    pose: *const wf_pose,
) -> wf_status {
    guard(|| {
        let pose = value("pose", pose)?.checked()?;
        world.change_scene(|world| world.set_surface_pose(surface.into(), pose))
    })
}

/// Reads the state of a surface's navmeshes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_get_info(
    world: wf_world,
    surface: wf_surface,
    info: *mut wf_surface_info,
    size: u32,
) -> wf_status {
    guard(|| {
        let own = world.ask(|world| world.surface_info(surface.into()))?;
        SizedOut::new("info", info, size)?.put(wf_surface_info {
            version: own.version,
            agent_types: own.agent_types as u32,
            is_outdated: own.is_outdated.into(),
            tiles_rebuilt: own.tiles_rebuilt as u32,
            failure: own.failure.map_or(wf_status::Ok, |error| error.kind().into()),
        })
    })
}

/// Copies the message of `wf_surface_info.failure`, which is empty if there is none, as UTF-8 with
/// a final zero that `count` includes. A short buffer gets as much as fits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_get_failure(
    world: wf_world,
    surface: wf_surface,
    text: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let failure = world.ask(|world| world.surface_info(surface.into()))?.failure;
        let message = failure.map(|error| error.to_string()).unwrap_or_default();
        Buffer::new("text", text, capacity, count)?.fill_text(&message)
    })
}
