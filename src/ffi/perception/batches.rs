//! Sight batches
//!
//! Who sees whom, among arrays of observers and targets, with no sensors and no memory. A batch
//! keeps only its last result and its storage, so it allocates only when it grows. It takes up to
//! 16,777,216 observers, targets, sightings or rays.

use safer_ffi::derive_ReprC;

use super::faculties::{wf_appearance, wf_sight};
use super::memories::wf_sight_report;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::{Guarded, Outcome, guard};
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{
    Buffer, Out, SizedOut, array, definition, definition_type, definitions_into, make_room,
    size_field, write_default,
};
use crate::ffi::navmeshes::WF_NONE;
use crate::ffi::registry::Registry;
use crate::ffi::status::wf_status;
use crate::perception::{Appearance, Observer, Sight, SightBatch, Target};
use crate::world::SceneView;

/// Finds who sees whom, outside any world.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_sight_batch {
    pub id: u64,
}

/// Something that looks.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_observer {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Its feet.
    pub position: wf_vec3,
    /// The middle of its view, of any length but zero. Default +z.
    pub forward: wf_vec3,
    /// The index of the target that is its own body, which it does not see. Default WF_NONE.
    pub own_target: u32,
    pub sight: wf_sight,
}
definition_type!(wf_observer, 76);

impl Default for wf_observer {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            position: wf_vec3::default(),
            forward: glam::Vec3::Z.into(),
            own_target: WF_NONE,
            sight: Sight::default().into(),
        }
    }
}

impl From<wf_observer> for Observer {
    fn from(own: wf_observer) -> Self {
        Self {
            position: own.position.into(),
            forward: own.forward.into(),
            sight: own.sight.into(),
            own_target: Some(own.own_target).filter(|&index| index != WF_NONE),
        }
    }
}

/// Something that the observers of a batch can see.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sight_target {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Its feet.
    pub position: wf_vec3,
    pub appearance: wf_appearance,
}
definition_type!(wf_sight_target, 108);

impl Default for wf_sight_target {
    fn default() -> Self {
        let appearance = Appearance::default().into();
        Self { size: size_field::<Self>(), position: wf_vec3::default(), appearance }
    }
}

impl From<wf_sight_target> for Target {
    fn from(own: wf_sight_target) -> Self {
        Self { position: own.position.into(), appearance: own.appearance.into() }
    }
}

/// An observer sees a target.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sighting {
    /// The observer's index.
    pub observer: u32,
    /// The target's index.
    pub target: u32,
    /// Metres from the eye to the nearest sample.
    pub distance: f32,
    /// The share of the target's samples that are in plain view, above 0.
    pub exposure: f32,
    pub reserved: [u32; 2],
}

/// A line of sight for the engine to test. The bodies at its two ends must not count as blocking.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_sight_ray {
    /// The observer's index.
    pub observer: u32,
    /// The target's index.
    pub target: u32,
    /// The eye.
    pub from: wf_vec3,
    /// A sample of the target.
    pub to: wf_vec3,
    /// The observer's `occluder_layers`.
    pub layers: u32,
    pub reserved: u32,
}

/// A batch, and storage for the Rust forms of its arguments.
#[derive(Default)]
struct Kit {
    batch: SightBatch,
    observers: Vec<Observer>,
    targets: Vec<Target>,
    blocked: Vec<bool>,
}

static KITS: Registry<Guarded<Kit>> = Registry::new(6, "sight batch");

impl Kit {
    unsafe fn read(
        &mut self,
        (observers, observer_count): (*const wf_observer, u32),
        (targets, target_count): (*const wf_sight_target, u32),
    ) -> Outcome {
        definitions_into(
            &mut self.observers,
            "observers",
            observers,
            observer_count,
            Observer::from,
        )?;
        definitions_into(&mut self.targets, "targets", targets, target_count, Target::from)
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_observer(observer: *mut wf_observer, size: u32) -> wf_status {
    guard(|| write_default("observer", observer, size))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_sight_target(
    target: *mut wf_sight_target,
    size: u32,
) -> wf_status {
    guard(|| write_default("target", target, size))
}

/// Makes an empty batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sight_batch_create(batch: *mut wf_sight_batch) -> wf_status {
    guard(|| Out::one("batch", batch)?.put(wf_sight_batch { id: KITS.create(Kit::default()) }))
}

/// Frees a batch.
#[unsafe(no_mangle)]
pub extern "C" fn wf_sight_batch_destroy(batch: wf_sight_batch) -> wf_status {
    guard(|| KITS.destroy(batch.id))
}

/// Finds every target that each observer sees, with the occluders and the threads of a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sight_batch_run(
    batch: wf_sight_batch,
    world: wf_world,
    observers: *const wf_observer,
    observer_count: u32,
    targets: *const wf_sight_target,
    target_count: u32,
) -> wf_status {
    guard(|| {
        KITS.write(batch.id, |kit| {
            kit.read((observers, observer_count), (targets, target_count))?;
            let Kit { batch, observers, targets, .. } = kit;
            world.query_scene(|view| {
                Ok(batch.run(observers, targets, view.occluders(), view.workers()).map(drop)?)
            })
        })
    })
}

/// The first half of a run, for an engine that tests lines of sight itself: makes a ray to each
/// sample that is in an observer's field of view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sight_batch_plan(
    batch: wf_sight_batch,
    observers: *const wf_observer,
    observer_count: u32,
    targets: *const wf_sight_target,
    target_count: u32,
) -> wf_status {
    guard(|| {
        KITS.write(batch.id, |kit| {
            kit.read((observers, observer_count), (targets, target_count))?;
            Ok(kit.batch.plan(&kit.observers, &kit.targets).map(drop)?)
        })
    })
}

/// Reads the rays of the last plan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sight_batch_get_rays(
    batch: wf_sight_batch,
    rays: *mut wf_sight_ray,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let rays = Buffer::new("rays", rays, capacity, count)?;
        KITS.read(batch.id, |kit| {
            rays.fill(kit.batch.rays().iter().map(|ray| wf_sight_ray {
                observer: ray.observer,
                target: ray.target,
                from: ray.from.into(),
                to: ray.to.into(),
                layers: ray.layers,
                reserved: 0,
            }))
        })
    })
}

/// The second half: takes a byte for each of those rays, which is 0 if it is clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sight_batch_answer(
    batch: wf_sight_batch,
    blocked: *const u8,
    count: u32,
) -> wf_status {
    guard(|| {
        let flags = array("blocked", blocked, count)?;
        KITS.write(batch.id, |kit| {
            make_room(&mut kit.blocked, "answers", flags.len())?;
            kit.blocked.extend(flags.iter().map(|&flag| flag != 0));
            Ok(kit.batch.answer(&kit.blocked).map(drop)?)
        })
    })
}

/// Reads the result of the last run or answer, in order of observer and then of target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_sight_batch_get_sightings(
    batch: wf_sight_batch,
    sightings: *mut wf_sighting,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let sightings = Buffer::new("sightings", sightings, capacity, count)?;
        KITS.read(batch.id, |kit| {
            sightings.fill(kit.batch.sightings().iter().map(|own| wf_sighting {
                observer: own.observer,
                target: own.target,
                distance: own.distance,
                exposure: own.exposure,
                reserved: [0; 2],
            }))
        })
    })
}

/// Says whether one observer sees one target past a world's occluders, and why not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_sight(
    world: wf_world,
    observer: *const wf_observer,
    target: *const wf_sight_target,
    report: *mut wf_sight_report,
    size: u32,
) -> wf_status {
    guard(|| {
        let (observer, target) = (definition("observer", observer)?, definition("target", target)?);
        let explain = |view: &SceneView| Ok(view.explain_view(&observer.into(), &target.into())?);
        SizedOut::new("report", report, size)?.put(world.query_scene(explain)?.into())
    })
}
