//! Brains
//!
//! A brain runs a definition in its world's step, after the sensors and before the agents move.
//! The world needs no surface for it.

use safer_ffi::derive_ReprC;

use super::definitions::wf_brain_definition;
use crate::ffi::guard::guard;
use crate::ffi::handles::{wf_agent, wf_world};
use crate::ffi::memory::{
    Buffer, Input, Out, SizedOut, array, definition as read_definition, definition_type,
    size_field, write_default,
};
use crate::ffi::perception::sensors::wf_sensor;
use crate::ffi::status::wf_status;
use crate::world::{BrainHandle, BrainSettings};

/// A running brain. It lasts until wf_brain_remove, or the step after its agent is removed.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_brain {
    pub id: u64,
}
convert!(wf_brain: BrainHandle);
impl Input for wf_brain {}

/// What a brain is joined to, and how often it thinks.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_brain_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Seconds between its turns to think; brains take theirs spread over that time. With 0, the
    /// default, it thinks in every step.
    pub interval: f32,
    /// The agent that it moves, and whose state is in its "self." keys. With null, the default, its
    /// movements are actions for the game.
    pub agent: wf_agent,
    /// The sensor that fills its "target." and "noise." keys. With null, the default, the game may.
    pub sensor: wf_sensor,
    /// Where its chance starts, when it is added. Brains with one seed still differ. Default 0.
    pub seed: u64,
    /// Flag: no time passes for it. What it has started goes on. Default 0.
    pub paused: u32,
    pub reserved: u32,
}
definition_type!(wf_brain_settings, 40);

impl Default for wf_brain_settings {
    fn default() -> Self {
        BrainSettings::default().into()
    }
}

impl From<BrainSettings> for wf_brain_settings {
    fn from(BrainSettings { agent, sensor, interval, seed, paused }: BrainSettings) -> Self {
        Self {
            size: size_field::<Self>(),
            interval,
            agent: agent.unwrap_or_default().into(),
            sensor: sensor.unwrap_or_default().into(),
            seed,
            paused: paused.into(),
            reserved: 0,
        }
    }
}

impl From<wf_brain_settings> for BrainSettings {
    fn from(own: wf_brain_settings) -> Self {
        Self {
            agent: (own.agent.id != 0).then(|| own.agent.into()),
            sensor: (own.sensor.id != 0).then(|| own.sensor.into()),
            interval: own.interval,
            seed: own.seed,
            paused: own.paused != 0,
        }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_brain_settings(
    settings: *mut wf_brain_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a brain, which first thinks in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_add(
    world: wf_world,
    definition: wf_brain_definition,
    settings: *const wf_brain_settings,
    brain: *mut wf_brain,
) -> wf_status {
    guard(|| {
        let (definition, settings) = (definition.get()?, read_definition("settings", settings)?);
        Out::one("brain", brain)?
            .put(world.change(|world| world.add_brain(&definition, settings.into()))?)
    })
}

/// Removes a brain. Its agent stops, and the next step has the cancellations of its actions.
#[unsafe(no_mangle)]
pub extern "C" fn wf_brain_remove(world: wf_world, brain: wf_brain) -> wf_status {
    guard(|| world.change(|world| world.remove_brain(brain.into())))
}

/// Interrupts all that a brain is doing, so that it starts from its root. It keeps its blackboard
/// and cooldowns.
#[unsafe(no_mangle)]
pub extern "C" fn wf_brain_interrupt(world: wf_world, brain: wf_brain) -> wf_status {
    guard(|| world.change(|world| world.interrupt_brain(brain.into())))
}

/// Reads a brain's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_get_settings(
    world: wf_world,
    brain: wf_brain,
    settings: *mut wf_brain_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("settings", settings, size)?
            .define(world.ask(|world| world.brain_settings(brain.into()))?)
    })
}

/// Changes a brain's settings. Another agent interrupts it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_set_settings(
    world: wf_world,
    brain: wf_brain,
    settings: *const wf_brain_settings,
) -> wf_status {
    guard(|| {
        let settings = read_definition("settings", settings)?.into();
        world.change(|world| world.set_brain_settings(brain.into(), settings))
    })
}

/// Writes a brain's blackboard, timers, chance and place in its definition.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_save(
    world: wf_world,
    brain: wf_brain,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        Buffer::new("bytes", bytes, capacity, count)?
            .fill(world.ask(|world| world.save_brain(brain.into()))?.into_iter())
    })
}

/// Interrupts a brain and puts it in a saved state. Its definition must have the nodes and keys
/// that the saved one had. Actions that were running are asked for again when it next thinks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_brain_restore(
    world: wf_world,
    brain: wf_brain,
    bytes: *const u8,
    byte_count: u32,
) -> wf_status {
    guard(|| {
        let bytes = array("bytes", bytes, byte_count)?;
        world.change(|world| world.restore_brain(brain.into(), bytes))
    })
}

/// Has a brain go on under another version of its file. It keeps the keys that it has changed, and
/// also its place if only numbers and formulas differ. Its actions are cancelled and asked for again.
#[unsafe(no_mangle)]
pub extern "C" fn wf_brain_reload(
    world: wf_world,
    brain: wf_brain,
    definition: wf_brain_definition,
) -> wf_status {
    guard(|| {
        let definition = definition.get()?;
        world.change(|world| world.reload_brain(brain.into(), &definition))
    })
}
