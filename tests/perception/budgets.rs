//! Many sensors: turns, the engine's rays, determinism and allocation.

use std::collections::BTreeMap;

use wayfold::perception::{Appearance, Noise, Propagation, Verdict};
use wayfold::world::SenseEventKind::{self, Forgotten, Heard, Lost, Seen};
use wayfold::world::{
    OccluderHandle, SenseSettings, SensorHandle, SensorSettings, TargetHandle, World, WorldSettings,
};
use wayfold::{Affine3A, Random, Vec3};

use crate::support::*;

const SIZE: f32 = 30.0;

/// People who circle in a village with swinging doors, and make noises.
struct Village {
    world: World,
    sensors: Vec<SensorHandle>,
    targets: Vec<TargetHandle>,
    doors: Vec<OccluderHandle>,
    homes: Vec<Vec3>,
    positions: Vec<Vec3>,
    forwards: Vec<Vec3>,
    steps: usize,
}

impl Village {
    fn new(count: usize, worker_threads: usize, settings: SensorSettings) -> Self {
        let mut world =
            World::new(with(|own: &mut WorldSettings| own.worker_threads = worker_threads))
                .unwrap();
        let mut random = Random::new(1);
        add_level(&mut world, &[source_of(&village(&mut random, SIZE))]);
        let homes: Vec<_> = (0..count).map(|_| random.point(SIZE).with_y(0.0)).collect();
        let person = |&home| {
            let mut settings = settings;
            let target = world.add_target(home, Appearance::default()).unwrap();
            settings.own_target = Some(target);
            (world.add_sensor(home, Vec3::Z, settings).unwrap(), target)
        };
        let (sensors, targets) = homes.iter().map(person).unzip();
        let leaf = cuboid(Vec3::new(1.0, 2.0, 0.05));
        let doors = (0..20)
            .map(|_| {
                world.add_occluder(None, &leaf, Affine3A::IDENTITY, Default::default()).unwrap()
            })
            .collect();
        let (positions, forwards) = (homes.clone(), homes.clone());
        Self { world, sensors, targets, doors, homes, positions, forwards, steps: 0 }
    }

    fn set_budget(&mut self, budget: u32) {
        self.world.set_sense_settings(with(|own: &mut SenseSettings| own.budget = budget)).unwrap();
    }

    fn step(&mut self) {
        self.steps += 1;
        for (index, home) in self.homes.iter().enumerate() {
            self.forwards[index] = bearing((self.steps + 50 * index) as f32, 1.0);
            self.positions[index] = home + 3.0 * self.forwards[index].cross(Vec3::Y);
        }
        self.world.place_sensors(&self.sensors, &self.positions, &self.forwards).unwrap();
        self.world.place_targets(&self.targets, &self.positions, None).unwrap();
        for (&door, &home) in self.doors.iter().zip(&self.homes) {
            let swing = Affine3A::from_translation(home)
                * Affine3A::from_rotation_y(0.05 * self.steps as f32);
            self.world.move_occluder(door, swing).unwrap();
        }
        let maker = self.steps % self.targets.len();
        let mut noise = Noise::new(self.positions[maker]);
        noise.propagation = [Propagation::ThroughWalls, Propagation::AlongNavmesh][self.steps % 2];
        self.world.make_noise(noise, Some(self.targets[maker])).unwrap();
        self.world.step(STEP).unwrap();
    }
}

/// Sensors in a row, each with a target of its own in view.
fn pairs(count: usize, settings: SensorSettings) -> (World, Vec<SensorHandle>) {
    let mut world = new_world();
    let sensor = |index| {
        world.add_target(at(100.0 * index as f32, 5.0), Appearance::default()).unwrap();
        world.add_sensor(at(100.0 * index as f32, 0.0), Vec3::Z, settings).unwrap()
    };
    let sensors = (0..count).map(sensor).collect();
    (world, sensors)
}

#[test]
fn under_any_budget_every_sensor_gets_its_turn() {
    for budget in [1_u32, 7, 50, 400] {
        let (mut world, sensors) = pairs(100, with(|own: &mut SensorSettings| own.interval = 0.0));
        world.set_sense_settings(with(|own: &mut SenseSettings| own.budget = budget)).unwrap();
        // A look with three rays costs five.
        let (looks, mut oldest) = (budget.div_ceil(5), 0.0_f32);
        let round = 100_u32.div_ceil(looks);
        for step in 0..3 * round {
            world.step(STEP).unwrap();
            let work = world.sense_statistics();
            assert_eq!(
                (work.looks, work.rays, work.waiting_sensors),
                (looks, 3 * looks, 100 - looks)
            );
            for &sensor in sensors.iter().filter(|_| step + 1 >= round) {
                oldest = oldest.max(world.memories(sensor).unwrap().next().unwrap().age);
            }
        }
        assert!(oldest < round as f32 * STEP, "{oldest} s with a budget of {budget}");
    }
}

#[test]
fn sensors_that_are_made_together_spread_their_looks_over_the_interval() {
    let (mut world, _) = pairs(600, SensorSettings::default());
    world.step(STEP).unwrap();
    assert_eq!(world.sense_statistics().looks, 600);
    for _ in 0..60 {
        world.step(STEP).unwrap();
        assert!(
            (90..=110).contains(&world.sense_statistics().looks),
            "{:?}",
            world.sense_statistics()
        );
    }
}

#[test]
fn under_any_budget_every_noise_reaches_every_listener_once() {
    for budget in [1, 10, 10_000] {
        let mut world = new_world();
        world.set_sense_settings(with(|own: &mut SenseSettings| own.budget = budget)).unwrap();
        for index in 0..20 {
            world
                .add_sensor(bearing(18.0 * index as f32, 5.0), Vec3::Z, SensorSettings::default())
                .unwrap();
        }
        for tag in 0..5 {
            let mut noise = Noise::new(at(1000.0 * (tag % 2) as f32, 0.0));
            noise.tag = tag;
            world.make_noise(noise, None).unwrap();
        }
        let mut heard: Vec<_> =
            run(&mut world, STEP).iter().map(|event| (event.tag, event.sensor)).collect();
        assert_eq!(world.sense_statistics().waiting_noises == 0, budget == 10_000);
        heard.extend(run(&mut world, 2.0).iter().map(|event| (event.tag, event.sensor)));
        let expected = [0, 2, 4].map(|tag| world.sensors().map(move |sensor| (tag, sensor)));
        assert!(heard.into_iter().eq(expected.into_iter().flatten()), "budget {budget}");
    }
}

#[test]
fn events_and_memories_tell_one_story_within_the_capacity() {
    let settings = with(|own: &mut SensorSettings| {
        (own.attention.capacity, own.attention.forget_time) = (3, 2.0)
    });
    let (mut village, mut random) = (Village::new(100, 0, settings), Random::new(2));
    let (mut detected, mut counts) = (BTreeMap::new(), [0; 4]);
    for step in 0..600 {
        if step % 7 == 0 {
            let index = random.below(100);
            village.world.remove_target(village.targets[index]).unwrap();
            village.targets[index] =
                village.world.add_target(Vec3::ZERO, Appearance::default()).unwrap();
            village.world.forget(village.sensors[random.below(100)], None).unwrap();
        }
        village.step();
        for event in village.world.sense_events() {
            let pair = (event.sensor, event.target);
            match event.kind {
                Seen => assert_eq!(detected.insert(pair, ()), None),
                Lost => assert_eq!(detected.remove(&pair), Some(())),
                Forgotten => assert!(!detected.contains_key(&pair)),
                kind => assert_eq!(kind, Heard),
            }
            counts[event.kind as usize] += 1;
        }
        let mut remembered = Vec::new();
        for &sensor in &village.sensors {
            let memories = village.world.memories(sensor).unwrap();
            assert!(memories.clone().count() <= 3);
            remembered
                .extend(memories.filter(|own| own.is_detected).map(|own| (sensor, own.target)));
        }
        remembered.sort();
        assert!(remembered.iter().eq(detected.keys()), "step {step}");
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let story = |threads, nudge: f32| {
        let mut village = Village::new(300, threads, SensorSettings::default());
        village.set_budget(3000);
        village.homes[7].x += nudge;
        let step = |_| {
            village.step();
            let told = village
                .world
                .sense_events()
                .iter()
                .map(|event| (event.kind, event.position, event.loudness));
            (village.world.state_hash(), told.collect::<Vec<(SenseEventKind, Vec3, f32)>>())
        };
        (0..90).map(step).collect::<Vec<_>>()
    };
    let alone = story(0, 0.0);
    assert!(alone == story(1, 0.0) && alone == story(3, 0.0));
    assert_ne!(alone[89].0, story(0, 0.001)[89].0);
}

#[test]
fn a_steady_step_allocates_nothing() {
    // With 180 people it all repeats in 360 steps, so the first round meets every peak.
    let mut village = Village::new(180, 0, SensorSettings::default());
    let surface = village.world.nearest_point(Vec3::ZERO, &Default::default()).unwrap().unwrap().1;
    for &home in &village.homes[..20] {
        let agent = village.world.add_agent(surface, home, Default::default()).unwrap();
        village.world.add_agent_sensor(agent, SensorSettings::default()).unwrap();
        village.world.add_agent_target(agent, Appearance::default()).unwrap();
    }
    (0..400).for_each(|_| village.step());
    let mut events = 0;
    let counted = allocation_counter::measure(|| {
        for _ in 0..400 {
            village.step();
            events += village.world.sense_events().len();
            village.world.focus(village.sensors[0]).unwrap();
        }
    });
    assert_eq!((counted.count_total, events > 1000), (0, true));
}

#[test]
fn the_engine_gets_the_rays_that_no_occluder_blocks_and_has_the_last_word() {
    let mut watch = Watch::of(at(0.0, 6.0));
    watch.add_wall(5.0, 1.3);
    watch.world.set_sense_settings(with(|own: &mut SenseSettings| own.engine_rays = true)).unwrap();
    assert_eq!(watch.run(1.0), []);
    let rays: Vec<_> =
        watch.world.sight_rays().map(|ray| (ray.observer, ray.target, ray.from, ray.to)).collect();
    assert_eq!(rays, [(watch.guard, watch.thief, 1.6 * Vec3::Y, Vec3::new(0.0, 1.6, 6.0))]);
    let answer = |watch: &mut Watch, blocked: bool| {
        let step = |_| {
            let answers = vec![blocked; watch.world.sight_rays().len()];
            watch.world.answer_sight_rays(&answers).unwrap();
            watch.run(STEP)
        };
        ((0..120).flat_map(step).collect::<Vec<_>>(), watch.verdict())
    };
    assert_eq!(answer(&mut watch, true), (vec![], Verdict::Occluded));
    assert_eq!(answer(&mut watch, false), (vec![Seen], Verdict::Seen));
    assert_eq!(answer(&mut watch, true), (vec![Lost], Verdict::Occluded));

    // A target that is removed while its ray is out must not come back.
    watch.run(0.5);
    watch.world.remove_target(watch.thief).unwrap();
    watch.world.answer_sight_rays(&[false]).unwrap();
    assert_eq!(watch.run(1.0), [Forgotten]);
}

#[test]
fn sensors_that_come_and_go_do_not_pile_up_while_the_engine_is_silent() {
    let mut watch = Watch::of(at(0.0, 6.0));
    watch.world.set_sense_settings(with(|own: &mut SenseSettings| own.engine_rays = true)).unwrap();
    for _ in 0..100 {
        let sensor = watch.world.add_sensor(Vec3::X, Vec3::Z, SensorSettings::default()).unwrap();
        watch.run(STEP);
        watch.world.remove_sensor(sensor).unwrap();
    }
    assert!(watch.world.sight_rays().len() > 0);
    assert!(watch.world.sense_statistics().waiting_sensors <= 4);
}
