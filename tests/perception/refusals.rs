//! Bad input is refused by name, and changes nothing.

use std::fmt::Debug;

use wayfold::ErrorKind::{self, InvalidArgument, InvalidHandle, LimitExceeded};
use wayfold::perception::{Appearance, Noise, Observer, OccluderSettings, SightBatch, Target};
use wayfold::world::{SenseSettings, SensorSettings};
use wayfold::{Affine3A, Result, Vec2, Vec3, Workers};

use crate::support::*;

#[track_caller]
fn refused<T: Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn bad_places_and_directions_are_refused_and_a_batch_is_all_or_nothing() {
    let Watch { mut world, guard, thief } = Watch::of(at(0.0, 5.0));
    let hash = world.state_hash();
    for bad in
        [Vec3::NAN, Vec3::INFINITY, Vec3::new(0.0, -2e9, 0.0), Vec3::ZERO, Vec3::splat(1e-30)]
    {
        refused(
            world.add_sensor(Vec3::ZERO, bad, SensorSettings::default()),
            InvalidArgument,
            "forward is",
        );
        refused(world.aim_sensor(guard, Some(bad)), InvalidArgument, "forward is");
        refused(
            world.place_sensors(&[guard; 2], &[Vec3::ONE; 2], &[Vec3::X, bad]),
            InvalidArgument,
            "forwards[1]",
        );
        if bad.length() < 1.0 {
            continue;
        }
        refused(
            world.place_sensors(&[guard; 2], &[Vec3::ONE, bad], &[Vec3::X; 2]),
            InvalidArgument,
            "positions[1]",
        );
        refused(
            world.place_targets(&[thief; 2], &[Vec3::ONE, bad], None),
            InvalidArgument,
            "positions[1]",
        );
        refused(
            world.place_targets(&[thief], &[Vec3::ONE], Some(&[bad])),
            InvalidArgument,
            "velocities[0]",
        );
        refused(world.add_target(bad, Appearance::default()), InvalidArgument, "position is");
        refused(world.make_noise(Noise::new(bad), None), InvalidArgument, "position is");
        refused(world.inform(guard, thief, bad), InvalidArgument, "position is");
        refused(world.is_occluded(Vec3::ZERO, bad, ALL), InvalidArgument, "to is");
    }
    refused(world.place_targets(&[thief], &[], None), InvalidArgument, "0 positions for 1 targets");
    refused(
        world.place_targets(&[thief, Default::default()], &[Vec3::ONE; 2], None),
        InvalidHandle,
        "targets[1]",
    );
    refused(world.aim_sensor(guard, None), InvalidArgument, "on no agent");
    refused(world.answer_sight_rays(&[true]), InvalidArgument, "1 answers for 0 rays");
    refused(
        world.set_sense_settings(with(|own: &mut SenseSettings| own.budget = 0)),
        InvalidArgument,
        "budget",
    );
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn each_bad_setting_is_named() {
    let Watch { mut world, guard, thief } = Watch::of(at(0.0, 5.0));
    type Spoil = fn(&mut SensorSettings, &mut Appearance, &mut Noise);
    let cases: [(Spoil, &str); 19] = [
        (|own, _, _| own.sight.range = f32::NAN, "sight.range"),
        (|own, _, _| own.sight.horizontal_view = 361.0, "horizontal_view"),
        (|own, _, _| own.sight.vertical_view = -1.0, "vertical_view"),
        (|own, _, _| own.sight.eye_height = f32::INFINITY, "eye_height"),
        (|own, _, _| own.sight.up = Vec3::ZERO, "sight.up"),
        (|own, _, _| own.hearing.threshold = -1.0, "hearing.threshold"),
        (|own, _, _| own.attention.lose_threshold = 0.75, "below detect_threshold"),
        (|own, _, _| own.attention.lose_range_scale = 0.9, "lose_range_scale"),
        (|own, _, _| own.attention.capacity = 0, "capacity"),
        (|own, _, _| own.attention.capacity = u32::MAX, "capacity"),
        (|own, _, _| own.interval = f32::NAN, "interval"),
        (|_, own, _| own.team = 32, "team"),
        (|_, own, _| own.sample_count = 0, "sample_count"),
        (|_, own, _| own.sample_count = 9, "sample_count"),
        (|_, own, _| own.samples[2] = Vec2::NAN, "sample 2"),
        (|_, own, _| own.visibility = -1.0, "visibility"),
        (|_, _, own| own.range = 0.0, "range"),
        (|_, _, own| own.loudness = f32::NAN, "loudness"),
        (|_, _, own| own.height = f32::NAN, "height"),
    ];
    for (spoil, words) in cases {
        let (mut settings, mut appearance, mut noise) =
            (Default::default(), Default::default(), Noise::new(Vec3::ZERO));
        spoil(&mut settings, &mut appearance, &mut noise);
        let results = [
            world.set_sensor_settings(guard, settings),
            world.set_appearance(thief, appearance),
            world.make_noise(noise, None),
        ];
        refused(results.into_iter().collect::<Result<()>>(), InvalidArgument, words);
    }
    assert_eq!(world.sensor_settings(guard), Ok(SensorSettings::default()));
}

#[test]
fn a_flattened_occluder_and_the_moving_of_what_is_carried_are_refused() {
    let mut world = new_world();
    let (surface, level) = add_level(&mut world, &[rectangle(Vec2::ZERO, Vec2::splat(10.0))]);
    let (shape, settings) = (cuboid(Vec3::ONE), OccluderSettings::default());
    let door = world.add_occluder(None, &shape, Affine3A::IDENTITY, settings).unwrap();
    let flat = Affine3A::from_scale(Vec3::new(1.0, 0.0, 1.0));
    refused(world.add_occluder(Some(surface), &shape, flat, settings), InvalidArgument, "flattens");
    refused(world.move_occluder(door, flat), InvalidArgument, "flattens");
    refused(world.move_occluder(door, Affine3A::NAN), InvalidArgument, "transform");
    refused(world.move_occluder(level, Affine3A::IDENTITY), InvalidArgument, "move the surface");
    let leaky = with(|own: &mut OccluderSettings| own.transmission = 1.5);
    refused(world.set_occluder_settings(door, leaky), InvalidArgument, "transmission");

    let agent = world.add_agent(surface, at(5.0, 5.0), Default::default()).unwrap();
    let sensor = world.add_agent_sensor(agent, SensorSettings::default()).unwrap();
    refused(
        world.place_sensors(&[sensor], &[Vec3::ZERO], &[Vec3::X]),
        InvalidArgument,
        "move the agent",
    );
}

#[test]
fn noises_cannot_pile_up_without_limit() {
    let mut world = new_world();
    (0..65_536).for_each(|_| world.make_noise(Noise::new(Vec3::ZERO), None).unwrap());
    refused(world.make_noise(Noise::new(Vec3::ZERO), None), LimitExceeded, "65536");
    world.step(STEP).unwrap();
    world.make_noise(Noise::new(Vec3::ZERO), None).unwrap();
}

#[test]
fn a_batch_names_its_bad_item() {
    let (mut batch, occluders) = (SightBatch::default(), occluders_of(&[]));
    let (good, mut stranger) =
        (Observer::new(Vec3::ZERO, Vec3::Z), Observer::new(Vec3::ZERO, Vec3::Z));
    stranger.own_target = Some(1);
    for (observer, position, words) in [
        (Observer::new(Vec3::ZERO, Vec3::ZERO), Vec3::Z, "observers[1]: forward is [0, 0, 0]"),
        (stranger, Vec3::Z, "observers[1]: own_target is 1"),
        (good, Vec3::NAN, "targets[0]: position is [NaN"),
    ] {
        let (observers, targets) = ([good, observer], [Target::new(position)]);
        refused(
            batch.run(&observers, &targets, &occluders, &Workers::none()),
            InvalidArgument,
            words,
        );
        refused(batch.plan(&observers, &targets), InvalidArgument, words);
    }
}

#[test]
fn a_surface_with_a_loaded_navmesh_and_no_sources_cannot_occlude() {
    let mut world = new_world();
    let (baked, _) = add_level(&mut world, &[rectangle(Vec2::ZERO, Vec2::splat(10.0))]);
    let navmesh = world.uncarved_navmesh(baked, 0).unwrap().clone();
    let loaded = world.add_surface(Default::default()).unwrap();
    world.set_navmeshes(loaded, vec![navmesh], None).unwrap();
    refused(
        world.add_surface_occluder(loaded, OccluderSettings::default()),
        InvalidArgument,
        "no sources",
    );
}
