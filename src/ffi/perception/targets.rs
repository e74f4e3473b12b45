//! Targets
//!
//! What sensors can see, and who can make a noise. A target follows an agent and is removed with
//! it, or is placed by the game.

use safer_ffi::derive_ReprC;

use super::faculties::wf_appearance;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::guard;
use crate::ffi::handles::{wf_agent, wf_world};
use crate::ffi::memory::{
    Input, Out, SizedOut, Twin, definition, definition_type, size_field, twins, write_default,
};
use crate::ffi::status::wf_status;
use crate::perception::Appearance;
use crate::world::TargetHandle;

/// Something that can be seen.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_target {
    pub id: u64,
}
convert!(wf_target: TargetHandle);

impl Input for wf_target {}

// SAFETY: a handle is a transparent `u64`, and any number is a safe one.
unsafe impl Twin for wf_target {
    type Rust = TargetHandle;
}

/// What a target is like.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_target_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    pub appearance: wf_appearance,
}
definition_type!(wf_target_settings, 96);

impl From<Appearance> for wf_target_settings {
    fn from(appearance: Appearance) -> Self {
        Self { size: size_field::<Self>(), appearance: appearance.into() }
    }
}

impl Default for wf_target_settings {
    fn default() -> Self {
        Appearance::default().into()
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_target_settings(
    settings: *mut wf_target_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a target that the game places, such as the player. `position` is its feet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_target_add(
    world: wf_world,
    position: wf_vec3,
    settings: *const wf_target_settings,
    target: *mut wf_target,
) -> wf_status {
    guard(|| {
        let appearance = definition("settings", settings)?.appearance.into();
        Out::one("target", target)?
            .put(world.change(|world| world.add_target(position.into(), appearance))?)
    })
}

/// Adds a target that follows an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_add_target(
    world: wf_world,
    agent: wf_agent,
    settings: *const wf_target_settings,
    target: *mut wf_target,
) -> wf_status {
    guard(|| {
        let appearance = definition("settings", settings)?.appearance.into();
        Out::one("target", target)?
            .put(world.change(|world| world.add_agent_target(agent.into(), appearance))?)
    })
}

/// Reads a target's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_target_get_settings(
    world: wf_world,
    target: wf_target,
    settings: *mut wf_target_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("settings", settings, size)?
            .define(world.ask(|world| world.target(target.into()))?.appearance)
    })
}

/// Changes how a target looks, as when it crouches or steps into shadow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_target_set_settings(
    world: wf_world,
    target: wf_target,
    settings: *const wf_target_settings,
) -> wf_status {
    guard(|| {
        let appearance = definition("settings", settings)?.appearance.into();
        world.change(|world| world.set_appearance(target.into(), appearance))
    })
}

/// Moves targets that are on no agent. `velocities` may be null: each is then worked out from
/// where and when the target was last placed, and is zero once it is placed no more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_targets_place(
    world: wf_world,
    targets: *const wf_target,
    positions: *const wf_vec3,
    velocities: *const wf_vec3,
    count: u32,
) -> wf_status {
    guard(|| {
        let (targets, positions) =
            (twins("targets", targets, count)?, twins("positions", positions, count)?);
        let given = (!velocities.is_null()).then(|| twins("velocities", velocities, count));
        let velocities = given.transpose()?;
        world.change(|world| world.place_targets(targets, positions, velocities))
    })
}

/// Removes a target. No memory of it can be read from now on, and in the next step the sensors
/// that knew it lose and forget it.
#[unsafe(no_mangle)]
pub extern "C" fn wf_target_remove(world: wf_world, target: wf_target) -> wf_status {
    guard(|| world.change(|world| world.remove_target(target.into())))
}
