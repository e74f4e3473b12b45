//! Many brains: memory, allocation, staggering and determinism.

use allocation_counter::measure;
use wayfold::Random;
use wayfold::decision::{Action, Brain, Host, Scratch, Status};
use wayfold::world::{
    ActionEventKind, ActionHandle, BrainHandle, BrainSettings, World, WorldSettings,
};

use crate::support::{TIME_STEP, Yard, at, below, definition, example};

/// Ends an action at random.
struct Dice(Random, usize);

impl Host for Dice {
    fn start(&mut self, _: &Action) -> u64 {
        self.1 += 1;
        0
    }

    fn poll(&mut self, _: u64, _: &Action) -> Status {
        [Status::Success, Status::Failure]
            .get(below(5, &mut self.0))
            .copied()
            .unwrap_or(Status::Running)
    }

    fn stop(&mut self, _: u64, _: bool) {}
}

#[test]
fn ticks_do_not_allocate() {
    for (name, key) in [("soldier", "enemies"), ("villager", "hunger")] {
        let mut brains: Vec<Brain> = (0..50).map(|seed| Brain::new(&example(name), seed)).collect();
        let (mut dice, mut scratch) = (Dice(Random::new(0), 0), Scratch::default());
        let mut run = || {
            for index in 0..20_000 {
                let brain = &mut brains[index % 50];
                brain.set(key, 30.0 * below(4, &mut dice.0) as f32).unwrap();
                brain.tick(0.2, &mut dice, &mut scratch).unwrap();
            }
        };
        run();
        assert_eq!(measure(run).count_total, 0, "{name}");
        assert!(dice.1 > 10_000);
    }
}

/// Puts a tenth of the soldiers in a fight, and finishes what they asked for.
fn play(world: &mut World, brains: &[BrainHandle], step: usize, asked: &mut Vec<ActionHandle>) {
    for (index, &brain) in brains.iter().enumerate() {
        world
            .set_brain_value(brain, "enemies", f32::from((index + step / 30).is_multiple_of(10)))
            .unwrap();
    }
    world.step(TIME_STEP).unwrap();
    let requests = world.action_events().filter(|event| event.kind == ActionEventKind::Requested);
    asked.extend(requests.filter(|event| event.action.name != "move_to").map(|event| event.handle));
    asked.drain(..).for_each(|action| world.finish_action(action, true).unwrap());
}

#[test]
fn a_tree_of_thirty_nodes_takes_at_most_512_bytes_an_agent() {
    const COUNT: usize = 10_000;
    let (soldier, mut yard) = (example("soldier"), Yard::new());
    assert_eq!(soldier.nodes().len(), 30);
    let agents: Vec<_> = (0..COUNT).map(|_| yard.add_agent(at(5.0, 5.0))).collect();
    let memory = measure(|| {
        for &agent in &agents {
            let mut settings = BrainSettings::default();
            settings.agent = Some(agent);
            yard.world.add_brain(&soldier, settings).unwrap();
        }
    });
    assert!(memory.bytes_current <= 512 * COUNT as i64, "{memory:?}");
}

#[test]
fn a_steady_step_of_a_world_of_brains_does_not_allocate() {
    let (soldier, mut world) = (example("soldier"), World::new(WorldSettings::default()).unwrap());
    let brains: Vec<_> =
        (0..200).map(|_| world.add_brain(&soldier, BrainSettings::default()).unwrap()).collect();
    let mut asked = Vec::with_capacity(200);
    (0..600).for_each(|step| play(&mut world, &brains, step, &mut asked));
    let steady =
        measure(|| (600..900).for_each(|step| play(&mut world, &brains, step, &mut asked)));
    assert_eq!(steady.count_total, 0);
}

#[test]
fn brains_add_no_allocation_to_agents_that_are_under_way() {
    let (soldier, mut yard) = (example("soldier"), Yard::new());
    let add = |index: usize| {
        let x = 2.0 * index as f32 - 19.0;
        let (_, brain) = yard.add(&soldier, at(x, 19.0));
        yard.world.set_brain_value(brain, "goal", at(x, -19.0)).unwrap();
        brain
    };
    let (brains, mut asked): (Vec<_>, _) = ((0..20).map(add).collect(), Vec::with_capacity(20));
    (0..60).for_each(|step| play(&mut yard.world, &brains, step, &mut asked));
    let steady =
        measure(|| (60..120).for_each(|step| play(&mut yard.world, &brains, step, &mut asked)));
    assert_eq!(steady.count_total, 0);
}

#[test]
fn staggered_brains_share_the_steps_evenly_even_after_a_long_frame() {
    let counter = definition(r#""ticks": 0"#, r#"{"set": {"ticks": "ticks + 1"}}"#);
    let mut brains = vec![Brain::new(&counter, 0); 600];
    (0..).zip(&mut brains).for_each(|(number, brain)| brain.stagger(0.1, number).unwrap());
    let (mut dice, mut scratch) = (Dice(Random::new(0), 0), Scratch::default());
    let mut step = |seconds: f32| {
        brains
            .iter_mut()
            .filter_map(|brain| brain.tick(seconds, &mut dice, &mut scratch).unwrap())
            .count()
    };
    for _ in 0..2 {
        assert!((0..60).all(|_| step(1.0 / 60.0).abs_diff(100) <= 3));
        assert_eq!(step(2.345), 600);
    }
    assert!(brains.iter().all(|brain| matches!(
        brain.get("ticks"),
        Ok(wayfold::decision::Value::Number(22.0..=23.0))
    )));
}

#[test]
fn two_worlds_agree_on_any_number_of_threads() {
    let root =
        r#"{"patrol": "way", "order": "random", "pause": 0.5, "jitter": 1, "if": "mate != none"}"#;
    let roamer =
        definition(r#""mate": "id", "way": [[9,0,9], [-9,0,9], [9,0,-9], [-9,0,-9]]"#, root);
    let hash = |threads: usize, seed: u64| {
        let mut yard = Yard::with_threads(threads);
        for index in 0..20 {
            let (agent, mut settings) =
                (yard.add_agent(at(index as f32 - 10.0, 5.0)), BrainSettings::default());
            (settings.agent, settings.seed, settings.interval) = (Some(agent), seed, 0.1);
            let brain = yard.world.add_brain(&roamer, settings).unwrap();
            yard.world.set_brain_value(brain, "mate", agent.to_bits()).unwrap();
        }
        yard.run(10.0);
        yard.world.state_hash()
    };
    assert_eq!(hash(0, 1), hash(2, 1));
    assert_ne!(hash(0, 1), hash(0, 2));
}
