//! Noises.

use wayfold::bake::{Role, Source};
use wayfold::perception::{Appearance, Falloff, Noise, OccluderSettings, Propagation};
use wayfold::world::SenseEventKind::{Forgotten, Heard, Lost, Seen};
use wayfold::world::{Sense, SensorSettings};
use wayfold::{Vec2, Vec3};
use wayfold_levels::Mesh;

use crate::support::*;

/// It spreads from the height of an ear, so that its distance is the level one.
fn noise(position: Vec3, range: f32) -> Noise {
    let mut noise = Noise::new(position);
    (noise.height, noise.range) = (1.6, range);
    noise
}

/// The level in the event, or 0 with none. The query must agree.
fn heard(watch: &mut Watch, noise: Noise) -> f32 {
    watch.world.make_noise(noise, None).unwrap();
    let level = run(&mut watch.world, STEP).iter().map(|event| event.loudness).sum();
    assert_eq!(watch.world.noise_level(watch.guard, &noise), Ok(level));
    level
}

const FAR: Vec3 = Vec3::splat(500.0);

#[test]
fn a_noise_fades_with_distance_from_any_side() {
    let mut watch = Watch::of(FAR);
    for (falloff, levels) in [
        (Falloff::Linear, [2.0, 1.5, 1.0, 0.2, 0.0, 0.0]),
        (Falloff::Quadratic, [2.0, 1.125, 0.5, 0.0, 0.0, 0.0]),
        (Falloff::Constant, [2.0, 2.0, 2.0, 2.0, 2.0, 0.0]),
    ] {
        for (distance, level) in [0.0, 5.0, 10.0, 18.0, 19.5, 20.5].into_iter().zip(levels) {
            let mut noise = noise(bearing(37.0 * distance, distance), 20.0);
            (noise.loudness, noise.falloff) = (2.0, falloff);
            assert_near(heard(&mut watch, noise), level, 1e-5);
        }
    }
    assert_eq!(
        [49.0, 51.0].map(|z| heard(&mut watch, noise(at(0.0, z), 1000.0)) > 0.0),
        [true, false]
    );
}

#[test]
fn each_wall_muffles_a_noise_by_its_own_share() {
    let (mut watch, bang) = (Watch::of(FAR), noise(at(0.0, 10.0), 100.0));
    let first = watch.add_wall(3.0, 3.0);
    assert_near(heard(&mut watch, bang), 0.45, 1e-5);
    watch.add_wall(6.0, 3.0);
    assert_near(heard(&mut watch, bang), 0.225, 1e-5);
    for (transmission, layers, level) in
        [(0.8, 1, 0.36), (1.0, 1, 0.45), (0.0, 1, 0.0), (0.0, 0, 0.45)]
    {
        let settings = with(|own: &mut OccluderSettings| {
            (own.transmission, own.layers) = (transmission, layers)
        });
        watch.world.set_occluder_settings(first, settings).unwrap();
        assert_near(heard(&mut watch, bang), level, 1e-4);
    }
}

#[test]
fn the_walls_of_one_mesh_count_once_each_even_on_a_seam_and_its_floor_not_at_all() {
    let mut mesh = Mesh::default();
    mesh.add_floor(Vec2::splat(-50.0), Vec2::splat(50.0), 0.05);
    (1..=3).for_each(|wall| {
        mesh.add_box(at(-2.0, 4.0 * wall as f32), Vec3::new(2.0, 3.2, 4.0 * wall as f32 + 0.5))
    });
    let occluders = occluders_of(&[source_of(&mesh)]);
    for (z, share) in [(2.0, 1.0), (6.0, 0.5), (10.0, 0.25), (14.0, 0.125)] {
        // The first line meets the diagonal of every face.
        assert_eq!(occluders.transmission(1.6 * Vec3::Y, Vec3::new(0.0, 1.6, z), ALL), Ok(share));
        let mut step = Noise::new(at(0.3, z));
        step.falloff = Falloff::Constant;
        assert_eq!(step.level_at(1.6 * Vec3::Y, &occluders), Ok(share));
    }
}

#[test]
fn a_listener_learns_where_a_noise_came_from_and_not_where_its_maker_is_now() {
    let mut watch = Watch::of(at(3.0, -4.0));
    let mut step = noise(at(3.0, -4.0), 15.0);
    step.tag = 9;
    watch.world.make_noise(step, Some(watch.thief)).unwrap();
    watch.put(at(-8.0, -8.0));
    let events = run(&mut watch.world, 5.0);
    assert_eq!(kinds(&events), [Heard]);
    assert_eq!(
        (events[0].target, events[0].position, events[0].tag),
        (Some(watch.thief), step.position, 9)
    );
    let memory = watch.memory().unwrap();
    assert_eq!(
        (memory.position, memory.velocity, memory.sense),
        (step.position, Vec3::ZERO, Sense::Hearing)
    );
    assert!(!memory.is_detected && !memory.is_visible);
    assert_near(watch.time_to(Forgotten), 5.0, 2.0 * STEP);
}

#[test]
fn footsteps_neither_move_a_target_in_sight_nor_keep_a_hidden_one_detected() {
    let mut watch = Watch::of(at(0.0, 5.0));
    let walk = |watch: &mut Watch| {
        let mut events = Vec::new();
        for _ in 0..90 {
            watch.world.make_noise(noise(at(1.0, 1.0), 15.0), Some(watch.thief)).unwrap();
            events.extend(watch.run(STEP).into_iter().filter(|&kind| kind != Heard));
        }
        (events, watch.memory().unwrap().position)
    };
    assert_eq!(walk(&mut watch), (vec![Seen], at(0.0, 5.0)));
    watch.put(at(0.0, -5.0));
    assert_eq!(walk(&mut watch), (vec![Lost], at(1.0, 1.0)));
}

#[test]
fn a_sensor_ignores_its_own_noises_and_those_of_other_teams_and_layers() {
    let mut watch = Watch::of(FAR);
    let [friend, foe] = [1, 2].map(|team| {
        watch.world.add_target(FAR, with(|own: &mut Appearance| own.team = team)).unwrap()
    });
    let mut settings = SensorSettings::default();
    (settings.hearing.teams, settings.hearing.noise_layers) = (!0b10, 0b01);
    settings.own_target = Some(watch.thief);
    watch.world.set_sensor_settings(watch.guard, settings).unwrap();
    for (maker, layers, count) in [(watch.thief, 1, 0), (friend, 1, 0), (foe, 2, 0), (foe, 3, 1)] {
        let mut noise = noise(at(1.0, 1.0), 15.0);
        noise.layers = layers;
        watch.world.make_noise(noise, Some(maker)).unwrap();
        assert_eq!(watch.run(STEP).len(), count);
    }
}

#[test]
fn a_grenade_is_heard_after_it_is_gone() {
    let mut watch = Watch::of(at(0.0, -5.0));
    watch.world.make_noise(noise(at(0.0, -5.0), 15.0), Some(watch.thief)).unwrap();
    watch.world.remove_target(watch.thief).unwrap();
    assert_eq!(watch.run(1.0), [Heard]);
    let memory = watch.world.focus(watch.guard).unwrap().unwrap();
    assert_eq!((memory.target, memory.position), (None, at(0.0, -5.0)));
}

#[test]
fn of_the_noises_of_one_step_the_loudest_draws_the_listener() {
    for distances in [[2.0, 6.0, 9.0], [9.0, 2.0, 6.0], [6.0, 9.0, 2.0]] {
        for has_makers in [false, true] {
            let mut watch = Watch::of(FAR);
            for z in distances {
                let maker =
                    has_makers.then(|| watch.world.add_target(FAR, Appearance::default()).unwrap());
                watch.world.make_noise(noise(at(0.0, z), 15.0), maker).unwrap();
            }
            assert_eq!(watch.run(3.0), [Heard; 3]);
            assert_eq!(watch.world.focus(watch.guard).unwrap().unwrap().position, at(0.0, 2.0));
        }
    }
}

#[test]
fn along_the_navmesh_a_noise_goes_round_a_wall_and_not_into_a_sealed_room() {
    let mut watch = Watch::of(FAR);
    let wall =
        rectangle(Vec2::new(-10.0, 2.0), Vec2::new(10.0, 3.0)).with_role(Role::RemovalVolume);
    let rooms: [Source; 3] = [
        rectangle(Vec2::new(-20.0, -5.0), Vec2::new(20.0, 10.0)),
        rectangle(Vec2::new(-20.0, -15.0), Vec2::new(20.0, -6.0)),
        wall.unwrap(),
    ];
    add_level(&mut watch.world, &rooms);
    let mut level = |position, range| {
        let mut noise = noise(position, range);
        noise.propagation = Propagation::AlongNavmesh;
        heard(&mut watch, noise)
    };
    // Round the wall's end, half a metre clear of it.
    let way_round = 2.0 * Vec2::new(10.5, 1.5).length() + 2.0;
    assert_near(level(at(0.0, 5.0), 40.0), 1.0 - way_round / 40.0, 0.015);
    assert_near(level(at(5.0, 0.0), 40.0), 1.0 - 5.0 / 40.0, 1e-4);
    assert_eq!([level(at(0.0, 5.0), 20.0), level(at(0.0, -8.0), 40.0)], [0.0; 2]);
    assert_near(level(10.0 * Vec3::Y, 40.0), 0.75, 1e-4);
}

#[test]
fn a_noise_raises_awareness_to_its_level_and_that_fades_whether_or_not_the_sensor_looks() {
    for interval in [0.0, 0.1, 100.0] {
        let settings = with(|own: &mut SensorSettings| {
            (own.interval, own.attention.fade_time) = (interval, 4.0)
        });
        let mut watch = Watch::new(settings, FAR);
        watch.run(1.0);
        watch.world.make_noise(noise(at(0.0, 3.0), 15.0), Some(watch.thief)).unwrap();
        for step in 0..240 {
            watch.run(STEP);
            assert_near(
                watch.memory().unwrap().awareness,
                (0.8 - step as f32 * STEP / 4.0).max(0.0),
                1e-4,
            );
        }
    }
}

#[test]
fn in_pixels_a_noise_right_beside_a_wall_still_goes_round_it() {
    let mut watch = Watch::new(with(|own: &mut SensorSettings| own.hearing.range = 1e3), FAR);
    let surface = watch.world.add_surface(Default::default()).unwrap();
    let wall = rectangle(Vec2::new(-160.0, 32.0), Vec2::new(160.0, 48.0));
    let floor = rectangle(Vec2::splat(-320.0), Vec2::splat(320.0));
    for source in [floor, wall.with_role(Role::RemovalVolume).unwrap()] {
        watch.world.add_source(surface, source).unwrap();
    }
    let mut options = wayfold::world::BakeOptions::default();
    (options.sizes[0].radius, options.settings.cell_size) = (8.0, 4.0);
    watch.world.bake(surface, options).unwrap();
    let mut noise = noise(at(0.0, 49.0), 800.0);
    noise.propagation = Propagation::AlongNavmesh;
    let way_round = Vec2::new(168.0, 24.0).length() + 32.0 + 168.0;
    assert_near(heard(&mut watch, noise), 1.0 - way_round / 800.0, 0.025);
}
