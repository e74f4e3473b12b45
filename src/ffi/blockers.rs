//! Blockers
//!
//! Upright cylinders that agents avoid, such as the player or a cart. Unlike obstacles they leave
//! the navmesh alone, so they may move every frame.

use safer_ffi::derive_ReprC;

use super::geometry::wf_vec3;
use super::guard::guard;
use super::handles::{wf_blocker, wf_surface, wf_world};
use super::memory::{Out, definition, definition_type, size_field, write_default};
use super::status::wf_status;
use crate::Vec3;
use crate::crowd::Blocker;

/// A blocker's body.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_blocker_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// The middle of its base.
    pub position: wf_vec3,
    /// Metres per second. Each step moves it on by this. Default zero.
    pub velocity: wf_vec3,
    /// Metres. Default 0.5.
    pub radius: f32,
    /// Metres. Default 2.
    pub height: f32,
    /// The width of the ring round it that bodies and goals are also kept out of. Default 0.
    pub keep_out: f32,
    /// A bit for each avoidance layer that it is on. Default 1.
    pub layers: u32,
}
definition_type!(wf_blocker_settings, 44);

impl Default for wf_blocker_settings {
    fn default() -> Self {
        let Blocker { position, velocity, radius, height, keep_out, layers } =
            Blocker::new(Vec3::ZERO, 0.5);
        let (position, velocity) = (position.into(), velocity.into());
        Self { size: size_field::<Self>(), position, velocity, radius, height, keep_out, layers }
    }
}

impl From<wf_blocker_settings> for Blocker {
    fn from(own: wf_blocker_settings) -> Self {
        let wf_blocker_settings { size: _, position, velocity, radius, height, keep_out, layers } =
            own;
        let (position, velocity) = (position.into(), velocity.into());
        Self { position, velocity, radius, height, keep_out, layers }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_blocker_settings(
    settings: *mut wf_blocker_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a blocker to a surface that has a navmesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_blocker_add(
    world: wf_world,
    surface: wf_surface,
    settings: *const wf_blocker_settings,
    blocker: *mut wf_blocker,
) -> wf_status {
    guard(|| {
        let (body, blocker) =
            (definition("settings", settings)?.into(), Out::one("blocker", blocker)?);
        blocker.put(world.change(|world| world.add_blocker(surface.into(), body))?)
    })
}

/// Moves or changes a blocker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_blocker_set_settings(
    world: wf_world,
    blocker: wf_blocker,
    settings: *const wf_blocker_settings,
) -> wf_status {
    guard(|| {
        let body = definition("settings", settings)?.into();
        world.change(|world| world.set_blocker(blocker.into(), body))
    })
}

/// Removes a blocker.
#[unsafe(no_mangle)]
pub extern "C" fn wf_blocker_remove(world: wf_world, blocker: wf_blocker) -> wf_status {
    guard(|| world.change(|world| world.remove_blocker(blocker.into())))
}
