//! What C cannot bring about: panics, calls within calls, and structs from an earlier release.

use std::ffi::CStr;
use std::sync::mpsc::channel;

use safer_ffi::derive_ReprC;

use super::guard::{Outcome, guard};
use super::handles::wf_world;
use super::memory::{definition, definition_type, definitions, size_field, write_default};
use super::status::{WF_MESSAGE_CAPACITY, wf_last_error, wf_status};
use super::worlds::{wf_world_destroy, wf_world_step};
use crate::bake::Source;
use crate::flow::{CostGrid, GridLayout};
use crate::geometry::Pose;
use crate::perception::OccluderShape;
use crate::world::{
    BakeOptions, GroundView, InfluenceSettings, QueryOptions, SceneView, SurfaceSettings, World,
    WorldSettings,
};
use crate::{Affine3A, Quat, Vec3};

fn new_world() -> wf_world {
    let settings = WorldSettings { worker_threads: 2, ..WorldSettings::default() };
    wf_world::register(World::new(settings).unwrap())
}

fn last_error() -> String {
    let mut text = [0; WF_MESSAGE_CAPACITY as usize];
    // SAFETY: the buffer has that capacity, and the call ends the text with a zero.
    unsafe {
        let status = wf_last_error(text.as_mut_ptr(), WF_MESSAGE_CAPACITY, std::ptr::null_mut());
        assert_eq!(status, wf_status::Ok);
        CStr::from_ptr(text.as_ptr()).to_str().unwrap().to_owned()
    }
}

#[test]
fn a_panic_is_a_status_and_fails_only_its_world() {
    fn wf_faulty_write(world: wf_world) -> wf_status {
        guard(|| world.write(|_| panic!("on purpose")))
    }
    fn wf_faulty_read(world: wf_world) -> wf_status {
        guard(|| {
            world.read(|world| {
                world.workers().map(64, |(): &mut (), index| assert!(index != 40, "on purpose"));
                Ok(())
            })
        })
    }
    let faults = [wf_faulty_write, wf_faulty_read];
    for (fault, name) in faults.into_iter().zip(["wf_faulty_write", "wf_faulty_read"]) {
        let (world, other) = (new_world(), new_world());
        assert_eq!(fault(world), wf_status::Internal);
        assert_eq!(last_error(), format!("{name}: internal panic: on purpose"));

        assert_eq!(wf_world_step(world, 0.1), wf_status::FailedEarlier);
        assert!(last_error().starts_with("wf_world_step: ") && last_error().contains("on purpose"));
        assert_eq!(wf_world_step(other, 0.1), wf_status::Ok);
        assert_eq!([world, other].map(|world| wf_world_destroy(world)), [wf_status::Ok; 2]);
        assert_eq!(wf_world_step(world, 0.1), wf_status::InvalidHandle);
    }
}

#[test]
fn a_panic_outside_any_world_is_a_status_whose_long_message_is_cut_between_characters() {
    for lead in ["", "x"] {
        assert_eq!(guard(|| panic!("{lead}{}", "é".repeat(5000))), wf_status::Internal);
        assert!(last_error().len() + 2 >= WF_MESSAGE_CAPACITY as usize);
    }
}

#[test]
fn readers_share_a_world_and_destroying_it_waits_for_them() {
    let world = new_world();
    let ((entered, has_entered), (leave, may_leave)) = (channel(), channel());
    std::thread::scope(|scope| {
        let reader = scope.spawn(move || {
            world.read(|world| {
                entered.send(()).unwrap();
                may_leave.recv().unwrap();
                Ok(world.workers().count())
            })
        });
        has_entered.recv().unwrap();
        assert_eq!(world.read(|world| Ok(world.workers().count())).unwrap(), 2);
        let destroyer = scope.spawn(move || wf_world_destroy(world));
        std::thread::sleep(std::time::Duration::from_millis(20));
        assert!(!destroyer.is_finished());
        leave.send(()).unwrap();
        assert_eq!(reader.join().unwrap().unwrap(), 2);
        assert_eq!(destroyer.join().unwrap(), wf_status::Ok);
    });
}

#[test]
fn a_query_and_a_change_do_not_wait_for_each_other_but_destroying_waits_for_both() {
    let world = new_world();
    let bake = |world: &mut World| {
        let surface = world.add_surface(SurfaceSettings::default())?;
        world.add_source(surface, Source::grid(9, 9, 1.0, &[0; 81])?)?;
        world.bake(surface, BakeOptions::default()).map(|()| surface)
    };
    let surface = world.change(bake).unwrap();
    let height = |view: &GroundView| -> Outcome<f32> {
        Ok(view.ground_at(Vec3::new(4.0, 0.0, 4.0), &QueryOptions::default())?.unwrap().y)
    };
    let raise = |world: &mut World, y: f32| {
        world.set_surface_pose(surface, Pose::new(Vec3::Y * y, Quat::IDENTITY)?)
    };
    // Each would deadlock if it took the other's lock.
    let during_change = world.write(|own| {
        raise(own, 1.0)?;
        world.query(height)
    });
    assert_eq!([during_change.unwrap(), world.query(height).unwrap()], [0.0, 1.0]);
    std::thread::scope(|scope| {
        let query = world.query(|view| {
            world.change(|world| raise(world, 2.0))?;
            assert_eq!([height(view)?, world.query(height)?], [1.0, 2.0]);
            let destroyer = scope.spawn(move || wf_world_destroy(world));
            std::thread::sleep(std::time::Duration::from_millis(20));
            assert!(!destroyer.is_finished());
            Ok(destroyer)
        });
        assert_eq!(query.unwrap().join().unwrap(), wf_status::Ok);
    });
}

#[test]
fn queries_of_the_scene_and_changes_do_not_wait_for_each_other() {
    let world = new_world();
    let furnish = |world: &mut World| {
        let shape = OccluderShape::new(&[Source::cuboid(Vec3::ONE)?])?;
        let door = world.add_occluder(None, &shape, Affine3A::IDENTITY, Default::default())?;
        let layout = GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width: 4, height: 4 };
        let grid = world.add_grid(None, CostGrid::new(layout, &[1; 16])?)?;
        let fading = InfluenceSettings { half_life: 1.0, ..Default::default() };
        let map = world.add_influence_map(grid, fading)?;
        world.fill_influence(map, 8.0).map(|()| (door, map))
    };
    let (door, map) = world.change(furnish).unwrap();
    let look = |view: &SceneView| -> Outcome<(bool, f32)> {
        let found = view.first_obstruction(Vec3::X * -5.0, Vec3::X * 5.0, 1)?;
        Ok((found.is_some_and(|own| own.occluder == door), view.sample_influence(map, Vec3::ONE)?))
    };
    let lift =
        |world: &mut World, y| world.move_occluder(door, Affine3A::from_translation(Vec3::Y * y));
    // Each would deadlock if it took the other's lock.
    let during_change = world.write(|own| {
        own.step(1.0)?;
        lift(own, 9.0)?;
        world.query_scene(look)
    });
    assert_eq!(
        [during_change.unwrap(), world.query_scene(look).unwrap()],
        [(true, 8.0), (false, 4.0)]
    );
    let during_query = world.query_scene(|view| {
        world.change(|world| world.step(1.0))?;
        world.change_scene(|world| lift(world, 0.0))?;
        Ok([look(view)?, world.query_scene(look)?])
    });
    assert_eq!(during_query.unwrap(), [(false, 4.0), (true, 2.0)]);

    // With no query running, a short change copies nothing, and a step uses its storage again.
    let place = || world.read(|world| Ok(std::ptr::from_ref(world.occluders()))).unwrap();
    let before = place();
    (0..2).for_each(|_| assert_eq!(wf_world_step(world, 0.1), wf_status::Ok));
    let allocations = allocation_counter::measure(|| {
        world.change_scene(|world| lift(world, 1.0)).unwrap();
        assert_eq!(wf_world_step(world, 0.1), wf_status::Ok);
    });
    assert_eq!((place(), allocations.count_total), (before, 0));

    assert!(world.change_scene::<()>(|_| panic!("on purpose")).is_err());
    assert_eq!(guard(|| world.query_scene(look).map(drop)), wf_status::FailedEarlier);
    assert_eq!(wf_world_destroy(world), wf_status::Ok);
}

/// A definition whose first release ended after `old`.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Grown {
    size: u32,
    old: u32,
    new: u32,
}
definition_type!(Grown, 8);

impl Default for Grown {
    fn default() -> Self {
        Self { size: size_field::<Self>(), old: 1, new: 2 }
    }
}

#[test]
fn an_older_callers_struct_is_never_overrun_and_new_fields_take_their_defaults() {
    let mut words = [77_u32; 4];
    // SAFETY: four words hold two structs of the first release.
    unsafe {
        write_default::<Grown>("grown", words.as_mut_ptr().cast(), 8).unwrap();
        assert_eq!(words, [8, 1, 77, 77]);
        let read = definition::<Grown>("grown", words.as_ptr().cast()).unwrap();
        assert_eq!((read.old, read.new), (1, 2));

        words = [8, 5, 8, 6];
        let all = definitions("grown", words.as_ptr().cast(), 2, |one: Grown| (one.old, one.new));
        assert_eq!(all.unwrap(), [(5, 2), (6, 2)]);
        for size in [0, 4, 9, 16] {
            assert!(write_default::<Grown>("grown", words.as_mut_ptr().cast(), size).is_err());
        }
    }
}
