//! What sensors know

use safer_ffi::derive_ReprC;

use super::faculties::wf_verdict;
use super::occluders::wf_obstruction;
use super::sensors::wf_sensor;
use super::targets::wf_target;
use super::unless_null;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::guard;
use crate::ffi::handles::{wf_agent, wf_world};
use crate::ffi::memory::{Buffer, Out, SizedOut, array, growing_type, twins};
use crate::ffi::status::wf_status;
use crate::perception::SightReport;
use crate::world::{Memory, OccluderHandle, Sense, SenseEventKind};

/// How something was learnt.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum wf_sense {
    /// The target was in sight.
    #[default]
    Sight = 0,
    /// A noise was heard.
    Hearing = 1,
    /// The game said so, with `wf_sensor_inform`.
    Report = 2,
}
mirror!(wf_sense, Sense: Sight, Hearing, Report);

/// What a sensor knows of one target.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_memory {
    /// Null for the latest noise that had no maker.
    pub target: wf_target,
    /// The agent that the target is on, or null.
    pub agent: wf_agent,
    /// When it was last seen or heard, in seconds of steps since the world was made.
    pub time: f64,
    /// Seconds since then.
    pub age: f32,
    /// Where it was then. That place moves with the surface of the target's agent, or else with
    /// that of the sensor's agent if it is on that ground.
    pub position: wf_vec3,
    /// Its velocity then, if it was seen; otherwise zero.
    pub velocity: wf_vec3,
    /// How it was learnt.
    pub sense: wf_sense,
    /// The tag of the noise, if it was heard; otherwise 0.
    pub tag: u32,
    /// From 0 to 1. It builds while the target is in sight, and fades while it is not.
    pub awareness: f32,
    /// The share of its samples that were in plain view at the last look.
    pub exposure: f32,
    /// Flag: there is such a memory. If not, every field is zero.
    pub exists: u32,
    /// Flag: some sample was in plain view at the last look.
    pub is_visible: u32,
    /// Flag: set from its "seen" event to its "lost" event. This is the one to act on: it does not
    /// flicker.
    pub is_detected: u32,
    pub reserved: [u32; 4],
}

impl From<Option<Memory>> for wf_memory {
    fn from(memory: Option<Memory>) -> Self {
        memory.map_or_else(Self::default, |own| Self {
            target: own.target.unwrap_or_default().into(),
            agent: own.agent.unwrap_or_default().into(),
            time: own.time,
            age: own.age,
            position: own.position.into(),
            velocity: own.velocity.into(),
            sense: own.sense.into(),
            tag: own.tag,
            awareness: own.awareness,
            exposure: own.exposure,
            exists: 1,
            is_visible: own.is_visible.into(),
            is_detected: own.is_detected.into(),
            reserved: [0; 4],
        })
    }
}

/// What a sensor noticed. Skip kinds that you do not know: a later release may add some.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_sense_event_kind {
    /// It detected a target.
    Seen = 0,
    /// A detected target has been out of sight for too long, or was removed.
    Lost = 1,
    /// A noise reached it.
    Heard = 2,
    /// It dropped its memory of something that it had detected, heard or been told of.
    Forgotten = 3,
}
mirror!(wf_sense_event_kind, SenseEventKind: Seen, Lost, Heard, Forgotten);

/// An event of the last step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sense_event {
    /// To whom it happened.
    pub sensor: wf_sensor,
    /// The agent that the sensor is on, or null.
    pub sensor_agent: wf_agent,
    /// Null for a noise with no maker. It is stale if the target was removed.
    pub target: wf_target,
    /// The agent that the target is on, or null.
    pub target_agent: wf_agent,
    pub kind: wf_sense_event_kind,
    /// Where the noise was, or where the target was last known to be.
    pub position: wf_vec3,
    /// For "heard", the level at which the noise arrived; otherwise 0.
    pub loudness: f32,
    /// The tag of the noise, if the target was last heard; otherwise 0.
    pub tag: u32,
    pub reserved: [u32; 2],
}

/// Why a target is seen or is not.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sight_report {
    /// For an occluded target, what hides the first sample that is in the field of view.
    pub obstruction: wf_obstruction,
    pub verdict: wf_verdict,
    /// Metres from the eye to the nearest sample.
    pub distance: f32,
    /// The share of the samples that are in plain view.
    pub exposure: f32,
    pub reserved: u32,
}
growing_type!(wf_sight_report, 40);

impl From<SightReport<OccluderHandle>> for wf_sight_report {
    fn from(own: SightReport<OccluderHandle>) -> Self {
        let (obstruction, verdict) = (own.obstruction.into(), own.verdict.into());
        Self { obstruction, verdict, distance: own.distance, exposure: own.exposure, reserved: 0 }
    }
}

/// Reads what sensors noticed in the last step. It can be read any number of times until the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_sense_events(
    world: wf_world,
    events: *mut wf_sense_event,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let events = Buffer::new("events", events, capacity, count)?;
        world.read(|world| {
            events.fill(world.sense_events().iter().map(|event| wf_sense_event {
                sensor: event.sensor.into(),
                sensor_agent: event.sensor_agent.unwrap_or_default().into(),
                target: event.target.unwrap_or_default().into(),
                target_agent: event.target_agent.unwrap_or_default().into(),
                kind: event.kind.into(),
                position: event.position.into(),
                loudness: event.loudness,
                tag: event.tag,
                reserved: [0; 2],
            }))
        })
    })
}

/// Reads all that a sensor knows, in the order in which it first learnt of each. Glimpses that
/// have not led to a detection are among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_get_memories(
    world: wf_world,
    sensor: wf_sensor,
    memories: *mut wf_memory,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let memories = Buffer::new("memories", memories, capacity, count)?;
        world.read(|world| {
            let known = world.memories(sensor.into())?;
            memories.require(known.clone().count())?;
            memories.items.put_all(known.map(Some))
        })
    })
}

/// Reads what a sensor knows of one target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_get_memory(
    world: wf_world,
    sensor: wf_sensor,
    target: wf_target,
    memory: *mut wf_memory,
) -> wf_status {
    guard(|| {
        Out::one("memory", memory)?
            .put(world.ask(|world| world.memory(sensor.into(), target.into()))?)
    })
}

/// Reads the memory to act on. Of the detected targets it is the one known longest, so it does not
/// jump between them. With none, it is the latest of those lost, heard or reported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_get_focus(
    world: wf_world,
    sensor: wf_sensor,
    memory: *mut wf_memory,
) -> wf_status {
    guard(|| Out::one("memory", memory)?.put(world.ask(|world| world.focus(sensor.into()))?))
}

/// As `wf_sensor_get_focus`, for each sensor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensors_get_focus(
    world: wf_world,
    sensors: *const wf_sensor,
    count: u32,
    memories: *mut wf_memory,
) -> wf_status {
    guard(|| {
        let (sensors, memories) =
            (twins("sensors", sensors, count)?, Out::many("memories", memories, count)?);
        world.ask(|world| {
            for (index, &sensor) in sensors.iter().enumerate() {
                world.sensor_agent(sensor).map_err(crate::perception::about("sensors", index))?;
            }
            let mut each = sensors.iter().enumerate();
            each.try_for_each(|(index, &sensor)| {
                world.focus(sensor).map(|own| memories.set(index, own))
            })
        })
    })
}

/// Tells a sensor where a target is, as a blow or an ally's call would. It makes the sensor fully
/// aware, so that a look detects the target at once.
#[unsafe(no_mangle)]
pub extern "C" fn wf_sensor_inform(
    world: wf_world,
    sensor: wf_sensor,
    target: wf_target,
    position: wf_vec3,
) -> wf_status {
    guard(|| world.change(|world| world.inform(sensor.into(), target.into(), position.into())))
}

/// Makes a sensor forget a target, or with a null handle everything. The next step has the events.
#[unsafe(no_mangle)]
pub extern "C" fn wf_sensor_forget(
    world: wf_world,
    sensor: wf_sensor,
    target: wf_target,
) -> wf_status {
    guard(|| world.change(|world| world.forget(sensor.into(), unless_null(target))))
}

/// Says whether a sensor sees a target where both are now, and why not. With `engine_rays`, a
/// target that the last look did not find is occluded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_explain(
    world: wf_world,
    sensor: wf_sensor,
    target: wf_target,
    report: *mut wf_sight_report,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("report", report, size)?
            .put(world.ask(|world| world.explain_sight(sensor.into(), target.into()))?.into())
    })
}

/// Writes all that a sensor knows, for a saved game. A target is saved as its index in `targets`,
/// which must have every target that the sensor remembers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_save_memories(
    world: wf_world,
    sensor: wf_sensor,
    targets: *const wf_target,
    target_count: u32,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let targets = twins("targets", targets, target_count)?;
        Buffer::new("bytes", bytes, capacity, count)?
            .fill(world.ask(|world| world.save_memories(sensor.into(), targets))?.into_iter())
    })
}

/// Replaces what a sensor knows with saved memories. `targets` are this world's, in the order that
/// they were saved with; a null handle drops that memory. The next step has a "seen" event for each
/// detected target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_restore_memories(
    world: wf_world,
    sensor: wf_sensor,
    targets: *const wf_target,
    target_count: u32,
    bytes: *const u8,
    byte_count: u32,
) -> wf_status {
    guard(|| {
        let (targets, bytes) =
            (twins("targets", targets, target_count)?, array("bytes", bytes, byte_count)?);
        world.change(|world| world.restore_memories(sensor.into(), bytes, targets))
    })
}
