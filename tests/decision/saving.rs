//! Saving and restoring.

use wayfold::decision::{Brain, Definition, Value};
use wayfold::world::{BrainSettings, World, WorldSettings};
use wayfold::{ErrorKind, Random};

use crate::support::{Play, below, definition, in_repository};

/// It has every kind of state. The stored save is of this definition, so it must not change.
fn sentry(seconds: u32) -> Definition {
    let root = format!(
        r#"{{"services": [{{"every": 1, "set": {{"beats": "beats + 1"}}}}], "parallel": [
        {{"sequence": [{{"wait": {seconds}}}, {{"action": "attack", "id": "foe"}}], "time_limit": 60}},
        {{"patrol": "way", "order": "random", "pause": 99, "cooldown": 1}},
        {{"machine": [{{"utility": [{{"investigate": "self.position", "score": 1, "repeat": 2}}]}}]}},
        {{"goal": "done", "goap": [{{"htn": [{{"action": "toil"}}], "effects": {{"done": true}}}}]}}]}}"#
    );
    definition(
        r#""foe": "id", "beats": 0, "done": false, "way": [[0,0,0], [1,0,0], [2,0,0]]"#,
        &root,
    )
}

fn two_seconds_in() -> Brain {
    let mut play = Play::of(Brain::new(&sentry(5), 3));
    play.set("foe", 77_u64).tick();
    (0..120).for_each(|_| drop(play.after(1.0 / 60.0)));
    play.brain
}

#[test]
fn a_stored_wait_ends_three_seconds_later_on_the_same_target() {
    let path = in_repository("tests/decision/data/version-1.brain");
    let stored = std::fs::read(path).unwrap();
    for bytes in [stored, two_seconds_in().save()] {
        // A patch has tuned the wait since, which changes only the waits that are yet to start.
        let mut play = Play::of(Brain::restore(&sentry(9), &bytes).unwrap());
        assert_eq!(play.number("beats"), 3.0);
        assert_eq!(play.tick(), "+move_to +move_to +toil");
        assert_eq!((1..).find(|_| play.after(1.0 / 60.0) == "+attack"), Some(180));
        play.finish("toil", true).finish("move_to", true).tick();
        play.tick();
        assert_eq!(
            [play.brain.get("foe"), play.brain.get("done")],
            [Ok(Value::Id(77)), Ok(true.into())]
        );
    }
}

#[test]
fn a_save_that_does_not_fit_is_refused() {
    let bytes = two_seconds_in().save();
    let refusal = |definition: &Definition, bytes: &[u8]| {
        let error = Brain::restore(definition, bytes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidData);
        error.to_string()
    };
    let (own, other) = (sentry(5), definition("", r#"{"wait": 5}"#));
    assert!(refusal(&other, &bytes).contains("other nodes or keys"));
    assert!(refusal(&own, b"{}").contains("not a Wayfold saved brain"));
    assert!(refusal(&own, &[&bytes[..8], &[2], &bytes[9..]].concat()).contains("newer Wayfold"));
    assert!((0..bytes.len()).all(|length| refusal(&own, &bytes[..length]).contains("truncated")));
}

#[test]
fn a_save_with_wrong_contents_and_a_right_checksum_is_refused_or_runs() {
    let (bytes, own, random, mut restored) =
        (two_seconds_in().save(), sentry(5), &mut Random::new(0), 0);
    for _ in 0..5000 {
        let mut damaged = bytes.clone();
        for _ in 0..3 {
            let place = 32 + below(bytes.len() - 36, random);
            damaged[place..place + 1 + below(4, random)].fill([255, 1, 127, 0][below(4, random)]);
        }
        let checksum = crc32fast::hash(&damaged[24..]);
        damaged[20..24].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(brain) = Brain::restore(&own, &damaged) {
            let mut play = Play::of(brain);
            for action in ["toil", "move_to", "attack"] {
                play.brain.describe();
                play.finish(action, true).after(3.0);
            }
            restored += 1;
        }
    }
    assert!((500..4900).contains(&restored), "{restored}");
}

#[test]
fn a_world_asks_again_for_a_running_action_but_not_for_a_finished_one() {
    let two = definition("", r#"{"sequence": [{"action": "first"}, {"action": "second"}]}"#);
    let start = || {
        let mut world = World::new(WorldSettings::default()).unwrap();
        let brain = world.add_brain(&two, BrainSettings::default()).unwrap();
        (world, brain)
    };
    let (mut world, brain) = start();
    world.step(0.1).unwrap();
    let running = world.save_brain(brain).unwrap();
    let action = world.action_events().next().unwrap().handle;
    world.finish_action(action, true).unwrap();
    for (bytes, expected) in [(running, "first"), (world.save_brain(brain).unwrap(), "second")] {
        let (mut world, brain) = start();
        world.restore_brain(brain, &bytes).unwrap();
        world.step(0.1).unwrap();
        assert!(world.action_events().map(|event| event.action.name).eq([expected]));
    }
}
