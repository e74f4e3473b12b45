//! Steering batches
//!
//! They need no world and no navmesh, and work in plan view. A step is `wf_steering_steer`, then
//! `wf_steering_avoid` if bodies must not collide, then `wf_steering_move` or the engine's own
//! physics. A `wf_steering` keeps nothing of a body, so one can serve many batches, one at a time.
//! It allocates only when a batch outgrows those before.

use safer_ffi::derive_ReprC;

use super::bodies::{wf_behaviour, wf_body, wf_steering_shape};
use super::debug::wf_debug_line;
use super::geometry::wf_vec3;
use super::guard::{Guarded, Outcome, guard};
use super::handles::wf_steering;
use super::memory::{
    Buffer, Input, Out, SizedOut, array, definition, definition_type, definitions_into, make_room,
    runs, size_field, twins, write_back, write_default,
};
use super::registry::Registry;
use super::status::wf_status;
use crate::debug::Drawing;
use crate::steering::{
    Behaviour, Blend, Body, Feeler, FeelerHit, Polyline, Shape, Steered, Steering,
    SteeringSettings, move_bodies,
};
use crate::{Vec3, Workers};

/// How the forces of several behaviours become one.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_blend {
    /// The weighted sum. Where the weights of those that want a velocity add up to more than 1,
    /// they are scaled to 1.
    WeightedSum = 0,
    /// The first in the list that has anything to do, times its weight.
    Priority = 1,
}
mirror!(wf_blend, Blend: WeightedSum, Priority);

/// Settings for all bodies of a batch.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_steering_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Default weighted sum.
    pub blend: wf_blend,
    /// Feelers for each body, from 1 to 9, spread evenly. Up to 5 sweep while it moves. Default 3.
    pub feeler_count: u32,
    /// Degrees from the heading to the outermost feelers, up to 180. Default 45.
    pub feeler_angle: f32,
    /// Metres that feelers reach beyond the body's rim. Default 2.
    pub feeler_length: f32,
    /// Seconds ahead that bodies avoid each other. Default 1.
    pub avoidance_horizon: f32,
    /// The nearest bodies that each avoids, from 1 to 16. Default 10.
    pub max_neighbours: u32,
}
definition_type!(wf_steering_settings, 28, blend: wf_blend);

impl From<SteeringSettings> for wf_steering_settings {
    fn from(own: SteeringSettings) -> Self {
        Self {
            size: size_field::<Self>(),
            blend: own.blend.into(),
            feeler_count: own.feeler_count,
            feeler_angle: own.feeler_angle,
            feeler_length: own.feeler_length,
            avoidance_horizon: own.avoidance_horizon,
            max_neighbours: own.max_neighbours,
        }
    }
}

impl From<wf_steering_settings> for SteeringSettings {
    fn from(own: wf_steering_settings) -> Self {
        Self {
            blend: own.blend.into(),
            feeler_count: own.feeler_count,
            feeler_angle: own.feeler_angle,
            feeler_length: own.feeler_length,
            avoidance_horizon: own.avoidance_horizon,
            max_neighbours: own.max_neighbours,
        }
    }
}

impl Default for wf_steering_settings {
    fn default() -> Self {
        SteeringSettings::default().into()
    }
}

/// What a feeler met. All zeros is a miss.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_feeler_hit {
    /// Flag: it met something.
    pub hit: u32,
    /// Metres from its origin.
    pub distance: f32,
    /// The surface's normal, at any length. If zero or vertical, the surface faces the ray.
    pub normal: wf_vec3,
}

impl Input for wf_feeler_hit {}

/// A level ray from the centre of a body.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_feeler {
    pub origin: wf_vec3,
    /// With unit length.
    pub direction: wf_vec3,
    /// Metres.
    pub length: f32,
    /// The first of the steering's own shapes that it meets.
    pub hit: wf_feeler_hit,
}

impl From<&Feeler> for wf_feeler {
    fn from(&Feeler { origin, direction, length, hit }: &Feeler) -> Self {
        let hit = wf_feeler_hit {
            hit: hit.hit.into(),
            distance: hit.distance,
            normal: hit.normal.into(),
        };
        Self { origin: origin.into(), direction: direction.into(), length, hit }
    }
}

/// How one body should move.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_steered {
    /// The change of velocity that the behaviours ask for, at most the body's `max_force`.
    pub force: wf_vec3,
    /// The body's velocity plus the force, at most its top speed.
    pub velocity: wf_vec3,
    /// Flag: it is at its target or the end of its path.
    pub arrived: u32,
    pub reserved: u32,
}

/// A steering with its threads, and storage for the Rust forms of arguments and results.
#[derive(Default)]
struct Kit {
    steering: Steering,
    workers: Workers,
    /// The number of bodies that `steering.forces()` is about.
    last_steered: usize,
    bodies: Vec<Body>,
    behaviours: Vec<Behaviour>,
    shapes: Vec<Shape>,
    hits: Vec<FeelerHit>,
    feelers: Vec<Feeler>,
    results: Vec<Steered>,
    velocities: Vec<Vec3>,
}

static KITS: Registry<Guarded<Kit>> = Registry::new(3, "steering");

fn blank<T: Clone + Default>(items: &mut Vec<T>, name: &str, count: usize) -> Outcome {
    make_room(items, name, count).map(|()| items.resize(count, T::default()))
}

impl Kit {
    unsafe fn read_bodies(&mut self, bodies: *const wf_body, count: u32) -> Outcome {
        definitions_into(&mut self.bodies, "bodies", bodies, count, Body::from)
    }

    unsafe fn write_bodies(&self, bodies: *mut wf_body) -> Outcome {
        write_back(bodies, self.bodies.iter().map(|&body| body.into()))
    }

    fn cast_feelers(&mut self) -> Outcome {
        let count = self.bodies.len() * self.steering.settings().feeler_count as usize;
        blank(&mut self.feelers, "feelers", count)?;
        Ok(self.steering.feelers(&self.bodies, &self.workers, &mut self.feelers)?)
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_steering_settings(
    settings: *mut wf_steering_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Makes a steering with no shapes or paths, and starts `worker_threads` threads, up to 256, to
/// share its work with the caller's. Results never depend on their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_create(
    settings: *const wf_steering_settings,
    worker_threads: u32,
    steering: *mut wf_steering,
) -> wf_status {
    guard(|| {
        let (steering, mut kit) = (Out::one("steering", steering)?, Kit::default());
        kit.steering.set_settings(definition("settings", settings)?.into())?;
        kit.workers = Workers::new(worker_threads as usize)?;
        steering.put(wf_steering { id: KITS.create(kit) })
    })
}

/// Frees a steering and joins its threads.
#[unsafe(no_mangle)]
pub extern "C" fn wf_steering_destroy(steering: wf_steering) -> wf_status {
    guard(|| KITS.destroy(steering.id))
}

/// Reads a steering's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_get_settings(
    steering: wf_steering,
    settings: *mut wf_steering_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        let settings = SizedOut::new("settings", settings, size)?;
        KITS.read(steering.id, |kit| settings.define(kit.steering.settings()))
    })
}

/// Changes a steering's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_set_settings(
    steering: wf_steering,
    settings: *const wf_steering_settings,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.into();
        KITS.write(steering.id, |kit| Ok(kit.steering.set_settings(settings)?))
    })
}

/// Replaces the shapes that bodies steer round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_set_shapes(
    steering: wf_steering,
    shapes: *const wf_steering_shape,
    count: u32,
) -> wf_status {
    guard(|| {
        KITS.write(steering.id, |kit| {
            definitions_into(&mut kit.shapes, "shapes", shapes, count, Shape::from)?;
            Ok(kit.steering.set_shapes(&kit.shapes)?)
        })
    })
}

/// Replaces the paths that `wf_body.path` chooses from. `points` holds one path after another, and
/// `path_sizes` the number of points of each. `looped` is null, or has a flag for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_set_paths(
    steering: wf_steering,
    points: *const wf_vec3,
    point_count: u32,
    path_sizes: *const u32,
    looped: *const u32,
    path_count: u32,
) -> wf_status {
    guard(|| {
        let sizes = array("path_sizes", path_sizes, path_count)?;
        let runs = runs("path_sizes", twins("points", points, point_count)?, sizes)?;
        let looped = array("looped", looped, if looped.is_null() { 0 } else { path_count })?;
        let flags = looped.iter().map(|&flag| flag != 0).chain(std::iter::repeat(false));
        let mut paths = crate::error::reserve("paths", runs.len())?;
        paths.extend(runs.into_iter().zip(flags).map(|(run, flag)| Polyline::new(run, flag)));
        KITS.write(steering.id, |kit| Ok(kit.steering.set_paths(&paths)?))
    })
}

/// Writes the feelers of each body in turn, for the engine's physics to cast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_get_feelers(
    steering: wf_steering,
    bodies: *const wf_body,
    body_count: u32,
    feelers: *mut wf_feeler,
    feeler_capacity: u32,
    feeler_count: *mut u32,
) -> wf_status {
    guard(|| {
        let feelers = Buffer::new("feelers", feelers, feeler_capacity, feeler_count)?;
        KITS.write(steering.id, |kit| {
            kit.read_bodies(bodies, body_count)?;
            kit.cast_feelers()?;
            feelers.fill(kit.feelers.iter())
        })
    })
}

/// Runs 1 to 16 behaviours for every body, and writes a result for each. Of a body it changes only
/// the waypoint and the memory. `hits` is empty, or has what the engine's physics found along each
/// feeler; these count as well as the steering's own shapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_steer(
    steering: wf_steering,
    bodies: *mut wf_body,
    body_count: u32,
    behaviours: *const wf_behaviour,
    behaviour_count: u32,
    hits: *const wf_feeler_hit,
    hit_count: u32,
    time_step: f32,
    results: *mut wf_steered,
) -> wf_status {
    guard(|| {
        let results = Out::many("results", results, body_count)?;
        let hits = array("hits", hits, hit_count)?;
        KITS.write(steering.id, |kit| {
            kit.read_bodies(bodies, body_count)?;
            definitions_into(
                &mut kit.behaviours,
                "behaviours",
                behaviours,
                behaviour_count,
                Behaviour::from,
            )?;
            make_room(&mut kit.hits, "hits", hits.len())?;
            kit.hits.extend(hits.iter().map(|own| FeelerHit {
                hit: own.hit != 0,
                distance: own.distance,
                normal: own.normal.into(),
            }));
            blank(&mut kit.results, "results", kit.bodies.len())?;
            let hits = (hit_count > 0).then_some(&kit.hits[..]);
            kit.steering.steer(
                &mut kit.bodies,
                &kit.behaviours,
                hits,
                time_step,
                &kit.workers,
                &mut kit.results,
            )?;
            kit.last_steered = kit.bodies.len();
            kit.write_bodies(bodies)?;
            results.put_all(kit.results.iter().map(|own| wf_steered {
                force: own.force.into(),
                velocity: own.velocity.into(),
                arrived: own.arrived.into(),
                reserved: 0,
            }))
        })
    })
}

/// Reads, from the last `wf_steering_steer`, for each body in turn, each behaviour's part of its
/// force. A body's parts add up to its force before that is limited.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_get_forces(
    steering: wf_steering,
    forces: *mut wf_vec3,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let forces = Buffer::new("forces", forces, capacity, count)?;
        KITS.read(steering.id, |kit| forces.fill(kit.steering.forces().iter().copied()))
    })
}

/// For each body, writes the velocity nearest to its preferred one that keeps it clear of the other
/// bodies and the shapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_avoid(
    steering: wf_steering,
    bodies: *const wf_body,
    count: u32,
    preferred: *const wf_vec3,
    time_step: f32,
    safe: *mut wf_vec3,
) -> wf_status {
    guard(|| {
        let (preferred, safe) =
            (twins("preferred", preferred, count)?, Out::many("safe", safe, count)?);
        KITS.write(steering.id, |kit| {
            kit.read_bodies(bodies, count)?;
            blank(&mut kit.velocities, "velocities", kit.bodies.len())?;
            kit.steering.avoid(
                &kit.bodies,
                preferred,
                time_step,
                &kit.workers,
                &mut kit.velocities,
            )?;
            safe.put_all(kit.velocities.iter().copied())
        })
    })
}

/// Turns, accelerates and moves each body towards its wished velocity, as its locomotion allows.
/// Heights stay as they are, and nothing collides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_move(
    steering: wf_steering,
    bodies: *mut wf_body,
    count: u32,
    wishes: *const wf_vec3,
    time_step: f32,
) -> wf_status {
    guard(|| {
        let wishes = twins("wishes", wishes, count)?;
        KITS.write(steering.id, |kit| {
            kit.read_bodies(bodies, count)?;
            move_bodies(&mut kit.bodies, wishes, time_step, &kit.workers)?;
            kit.write_bodies(bodies)
        })
    })
}

/// Reads lines for the radii, velocities and feelers of bodies. If there are as many as in the last
/// `wf_steering_steer`, it adds the force of each behaviour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_steering_draw(
    steering: wf_steering,
    bodies: *const wf_body,
    body_count: u32,
    topics: u32,
    lines: *mut wf_debug_line,
    line_capacity: u32,
    line_count: *mut u32,
) -> wf_status {
    guard(|| {
        let lines = Buffer::new("lines", lines, line_capacity, line_count)?;
        let mut drawing = Drawing::new(topics);
        KITS.write(steering.id, |kit| {
            kit.read_bodies(bodies, body_count)?;
            kit.cast_feelers()?;
            let has_forces = kit.bodies.len() == kit.last_steered;
            drawing.add_bodies(&kit.bodies, if has_forces { kit.steering.forces() } else { &[] });
            drawing.add_feelers(&kit.feelers);
            Ok(())
        })?;
        lines.fill(drawing.lines().iter())
    })
}
