//! Noises

use glam::Vec3;
use safer_ffi::derive_ReprC;

use super::sensors::wf_sensor;
use super::targets::wf_target;
use super::unless_null;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::guard;
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{
    Out, array, definition, definition_type, size_field, twins, write_default,
};
use crate::ffi::status::wf_status;
use crate::perception::{Falloff, Noise, Propagation};

/// How a noise fades on the way to its range.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_falloff {
    /// Evenly: half is left at half the range.
    Linear = 0,
    /// Fast at first: a quarter is left at half the range.
    Quadratic = 1,
    /// Not at all, until it ends at the range.
    Constant = 2,
}
mirror!(wf_falloff, Falloff: Linear, Quadratic, Constant);

/// The way that a noise takes.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_propagation {
    /// A straight line, on which each wall muffles it.
    ThroughWalls = 0,
    /// The shortest path on the first navmesh of a surface. With no path it is not heard. Where
    /// the two ends are not near one navmesh, it goes through walls.
    AlongNavmesh = 1,
}
mirror!(wf_propagation, Propagation: ThroughWalls, AlongNavmesh);

/// A kind of noise.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_noise {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Its level at the source. Default 1.
    pub loudness: f32,
    /// Metres at which nothing is left of it. Default 15.
    pub range: f32,
    /// Metres above its position from which it spreads, so that the floor does not muffle it.
    /// Default 0.5.
    pub height: f32,
    /// Default linear.
    pub falloff: wf_falloff,
    /// Default through walls.
    pub propagation: wf_propagation,
    /// Matched with the `noise_layers` of a hearing. Default 1.
    pub layers: u32,
    /// The occluders that muffle it. Default all.
    pub occluder_layers: u32,
    /// Any number, which listeners get back. Default 0.
    pub tag: u32,
}
definition_type!(wf_noise, 36, falloff: wf_falloff, propagation: wf_propagation);

impl Default for wf_noise {
    fn default() -> Self {
        let Noise {
            loudness,
            range,
            height,
            falloff,
            propagation,
            layers,
            occluder_layers,
            tag,
            ..
        } = Noise::new(Vec3::ZERO);
        let (size, falloff, propagation) =
            (size_field::<Self>(), falloff.into(), propagation.into());
        Self { size, loudness, range, height, falloff, propagation, layers, occluder_layers, tag }
    }
}

impl wf_noise {
    fn at(self, position: Vec3) -> Noise {
        let Self { loudness, range, height, layers, occluder_layers, tag, .. } = self;
        let (falloff, propagation) = (self.falloff.into(), self.propagation.into());
        Noise {
            position,
            height,
            loudness,
            range,
            falloff,
            propagation,
            layers,
            occluder_layers,
            tag,
        }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_noise(noise: *mut wf_noise, size: u32) -> wf_status {
    guard(|| write_default("noise", noise, size))
}

/// Makes a noise, which sensors hear in the next step if the budget allows. They learn who the
/// `maker` is, unless that is null, but only where the noise was. Up to 65,536 noises may wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_make_noise(
    world: wf_world,
    position: wf_vec3,
    maker: wf_target,
    noise: *const wf_noise,
) -> wf_status {
    guard(|| {
        let noise = definition("noise", noise)?.at(position.into());
        world.change(|world| world.make_noise(noise, unless_null(maker)))
    })
}

/// Makes one kind of noise at each position, each with its maker or a null handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_world_make_noises(
    world: wf_world,
    positions: *const wf_vec3,
    makers: *const wf_target,
    count: u32,
    noise: *const wf_noise,
) -> wf_status {
    guard(|| {
        let noise = definition("noise", noise)?;
        let each =
            twins("positions", positions, count)?.iter().zip(array("makers", makers, count)?);
        let noises = each.map(|(&position, &maker)| (noise.at(position), unless_null(maker)));
        world.change(|world| world.make_noises(noises))
    })
}

/// The level at which a sensor would hear a noise with no maker, or 0 if it would not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sensor_get_noise_level(
    world: wf_world,
    sensor: wf_sensor,
    position: wf_vec3,
    noise: *const wf_noise,
    level: *mut f32,
) -> wf_status {
    guard(|| {
        let noise = definition("noise", noise)?.at(position.into());
        Out::one("level", level)?.put(world.ask(|world| world.noise_level(sensor.into(), &noise))?)
    })
}
