//! Sensors
//!
//! They see, hear and remember in the world's step, taking turns under a budget. A sensor follows
//! an agent and is removed with it, or is placed by the game.

use safer_ffi::derive_ReprC;

use super::faculties::{wf_attention, wf_hearing, wf_sight};
use super::targets::wf_target;
use super::unless_null;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::guard;
use crate::ffi::handles::{wf_agent, wf_world};
use crate::ffi::memory::{
    Buffer, Input, Out, SizedOut, Twin, array, definition, definition_type, growing_type,
    size_field, twins, write_default,
};
use crate::ffi::status::wf_status;
use crate::world::{SenseSettings, SenseStatistics, SensorHandle, SensorSettings};

/// Something that sees and hears.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_sensor {
    pub id: u64,
}
convert!(wf_sensor: SensorHandle);

impl Input for wf_sensor {}

// SAFETY: a handle is a transparent `u64`, and any number is a safe one.
unsafe impl Twin for wf_sensor {
    type Rust = SensorHandle;
}

/// How a sensor sees, hears and remembers.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sensor_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Seconds from one look to the next, if the budget allows. Default 0.1.
    pub interval: f32,
    /// Its own body, which it neither sees nor hears, or null. A sensor on an agent needs none: it
    /// ignores the targets on that agent.
    pub own_target: wf_target,
    pub sight: wf_sight,
    /// Its ear is at its eye.
    pub hearing: wf_hearing,
    pub attention: wf_attention,
}
definition_type!(wf_sensor_settings, 112);

impl From<SensorSettings> for wf_sensor_settings {
    fn from(own: SensorSettings) -> Self {
        Self {
            size: size_field::<Self>(),
            interval: own.interval,
            own_target: own.own_target.unwrap_or_default().into(),
            sight: own.sight.into(),
            hearing: own.hearing.into(),
            attention: own.attention.into(),
        }
    }
}

impl From<wf_sensor_settings> for SensorSettings {
    fn from(own: wf_sensor_settings) -> Self {
        Self {
            interval: own.interval,
            own_target: unless_null(own.own_target),
            sight: own.sight.into(),
            hearing: own.hearing.into(),
            attention: own.attention.into(),
        }
    }
}

impl Default for wf_sensor_settings {
    fn default() -> Self {
        SensorSettings::default().into()
    }
}

/// How all of a world's sensors work.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sense_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// The work after which a step starts no further look, and as much again for noises. A unit
    /// is about the cost of one ray. What is left waits its turn. Default 10,000.
    pub budget: u32,
    /// Flag: the lines of sight that no occluder blocks go to the engine for a second test; see
    /// `wf_world_get_sensor_rays`. Default 0.
    pub engine_rays: u32,
}
definition_type!(wf_sense_settings, 12);

impl From<SenseSettings> for wf_sense_settings {
    fn from(SenseSettings { budget, engine_rays }: SenseSettings) -> Self {
        Self { size: size_field::<Self>(), budget, engine_rays: engine_rays.into() }
    }
}

impl Default for wf_sense_settings {
    fn default() -> Self {
        SenseSettings::default().into()
    }
}

/// The work of the sensors in the last step.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sense_statistics {
    /// Sensors that looked.
    pub looks: u32,
    /// Lines of sight that they tested.
    pub rays: u32,
    /// Sensors that were due to look, and still wait.
    pub waiting_sensors: u32,
    /// Noises that have not reached all their listeners yet.
    pub waiting_noises: u32,
}
growing_type!(wf_sense_statistics, 16);
same_fields!(wf_sense_statistics, SenseStatistics: looks, rays, waiting_sensors, waiting_noises);

/// A line of sight for the engine to test. The bodies at its two ends must not count as blocking.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sensor_ray {
    pub sensor: wf_sensor,
    pub target: wf_target,
    /// The eye.
    pub from: wf_vec3,
    /// A sample of the target.
    pub to: wf_vec3,
    /// The sensor's `occluder_layers`.
    pub layers: u32,
    pub reserved: u32,
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_sensor_settings(
    settings: *mut wf_sensor_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a sensor that the game places. `position` is its feet; `forward` must not be zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_add(
    world: wf_world,
    position: wf_vec3,
    forward: wf_vec3,
    settings: *const wf_sensor_settings,
    sensor: *mut wf_sensor,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.into();
        Out::one("sensor", sensor)?.put(
            world.change(|world| world.add_sensor(position.into(), forward.into(), settings))?,
        )
    })
}

/// Adds a sensor that follows an agent's position and heading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agent_add_sensor(
    world: wf_world,
    agent: wf_agent,
    settings: *const wf_sensor_settings,
    sensor: *mut wf_sensor,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.into();
        Out::one("sensor", sensor)?
            .put(world.change(|world| world.add_agent_sensor(agent.into(), settings))?)
    })
}

/// Reads a sensor's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_get_settings(
    world: wf_world,
    sensor: wf_sensor,
    settings: *mut wf_sensor_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("settings", settings, size)?
            .define(world.ask(|world| world.sensor_settings(sensor.into()))?)
    })
}

/// Changes a sensor's settings. It keeps its memories, as far as they fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_set_settings(
    world: wf_world,
    sensor: wf_sensor,
    settings: *const wf_sensor_settings,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.into();
        world.change(|world| world.set_sensor_settings(sensor.into(), settings))
    })
}

/// Moves and turns sensors that are on no agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensors_place(
    world: wf_world,
    sensors: *const wf_sensor,
    positions: *const wf_vec3,
    forwards: *const wf_vec3,
    count: u32,
) -> wf_status {
    guard(|| {
        let (sensors, positions) =
            (twins("sensors", sensors, count)?, twins("positions", positions, count)?);
        let forwards = twins("forwards", forwards, count)?;
        world.change(|world| world.place_sensors(sensors, positions, forwards))
    })
}

/// Makes a sensor look along a direction in world space, as when a head turns.
#[unsafe(no_mangle)]
pub extern "C" fn wf_sensor_aim(world: wf_world, sensor: wf_sensor, forward: wf_vec3) -> wf_status {
    guard(|| world.change(|world| world.aim_sensor(sensor.into(), Some(forward.into()))))
}

/// Makes a sensor on an agent look along the agent's heading again.
#[unsafe(no_mangle)]
pub extern "C" fn wf_sensor_follow_heading(world: wf_world, sensor: wf_sensor) -> wf_status {
    guard(|| world.change(|world| world.aim_sensor(sensor.into(), None)))
}

/// Removes a sensor, with no events.
#[unsafe(no_mangle)]
pub extern "C" fn wf_sensor_remove(world: wf_world, sensor: wf_sensor) -> wf_status {
    guard(|| world.change(|world| world.remove_sensor(sensor.into())))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_sense_settings(
    settings: *mut wf_sense_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Reads how all sensors work.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_sense_settings(
    world: wf_world,
    settings: *mut wf_sense_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        world
            .read(|world| SizedOut::new("settings", settings, size)?.define(world.sense_settings()))
    })
}

/// Changes how all sensors work.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_set_sense_settings(
    world: wf_world,
    settings: *const wf_sense_settings,
) -> wf_status {
    guard(|| {
        let wf_sense_settings { budget, engine_rays, .. } = definition("settings", settings)?;
        let settings = SenseSettings { budget, engine_rays: engine_rays != 0 };
        world.change(|world| world.set_sense_settings(settings))
    })
}

/// Reads the work of the sensors in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_sense_statistics(
    world: wf_world,
    statistics: *mut wf_sense_statistics,
    size: u32,
) -> wf_status {
    guard(|| {
        let statistics = SizedOut::new("statistics", statistics, size)?;
        world.read(|world| statistics.put(world.sense_statistics().into()))
    })
}

/// With `engine_rays`, reads the lines of sight that await an answer. No sensor looks again until
/// they have one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_get_sensor_rays(
    world: wf_world,
    rays: *mut wf_sensor_ray,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let rays = Buffer::new("rays", rays, capacity, count)?;
        world.read(|world| {
            rays.fill(world.sight_rays().map(|ray| wf_sensor_ray {
                sensor: ray.observer.into(),
                target: ray.target.into(),
                from: ray.from.into(),
                to: ray.to.into(),
                layers: ray.layers,
                reserved: 0,
            }))
        })
    })
}

/// Takes a byte for each of those rays, which is 0 if it is clear. Sensors learn the answers in
/// the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_answer_sensor_rays(
    world: wf_world,
    blocked: *const u8,
    count: u32,
) -> wf_status {
    guard(|| {
        let blocked = array("blocked", blocked, count)?.iter().map(|&flag| flag != 0);
        world.change(|world| world.answer_rays(blocked))
    })
}
