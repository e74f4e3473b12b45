//! Brains with senses, and the game's actions.

use wayfold::decision::{Value, Verb};
use wayfold::perception::{Appearance, Noise};
use wayfold::world::{
    ActionEventKind, AgentHandle, BrainHandle, BrainSettings, SensorSettings, World, WorldSettings,
};
use wayfold::{ErrorKind, Vec3};

use crate::support::{TIME_STEP, Yard, at, definition, example};

/// `+name` for each request of a step, and `-name` for each cancellation.
fn step(world: &mut World) -> String {
    world.step(TIME_STEP).unwrap();
    let sign = |kind| if kind == ActionEventKind::Requested { '+' } else { '-' };
    let events =
        world.action_events().map(|event| format!("{}{}", sign(event.kind), event.action.name));
    events.collect::<Vec<_>>().join(" ")
}

fn give_senses(yard: &mut Yard, (agent, brain): (AgentHandle, BrainHandle), interval: f32) {
    let mut settings = yard.world.brain_settings(brain).unwrap();
    settings.sensor = Some(yard.world.add_agent_sensor(agent, SensorSettings::default()).unwrap());
    settings.interval = interval;
    yard.world.set_brain_settings(brain, settings).unwrap();
}

#[test]
fn a_guard_patrols_chases_investigates_forgets_and_resumes_without_flicker() {
    let textbook = definition(
        r#""route": "route""#,
        r#"{"name": "guard", "reactive": true, "selector": [
        {"name": "attack", "reactive": true, "sequence": [{"check": "target.visible"}, {"chase": "target.position"}]},
        {"name": "search", "reactive": true, "sequence": [{"check": "target.known"}, {"investigate": "target.position", "repeat": "forever"}]},
        {"patrol": "route", "speed": 1.6}]}"#,
    );
    for (guarding, interval, offset) in [textbook, example("guard")]
        .iter()
        .flat_map(|own| [(own, 0.0, 0.0), (own, 0.2, 0.0), (own, 0.0, 1.3), (own, 0.1, -2.1)])
    {
        let mut yard = Yard::new();
        let (guard, brain) = yard.add(guarding, at(-16.0, 6.0));
        give_senses(&mut yard, (guard, brain), interval);
        yard.world.set_brain_route(brain, "route", &[at(-4.0, 6.0), at(-16.0, 6.0)]).unwrap();
        let hidden = at(0.0, -60.0);
        let thief = yard.world.add_target(hidden, Appearance::default()).unwrap();

        let (mut story, mut nearest, last_seen) =
            (Vec::new(), f32::INFINITY, at(4.0 + offset, 3.0));
        for tick in 0..900 {
            let place = if (60..120).contains(&tick) { last_seen } else { hidden };
            yard.world.place_targets(&[thief], &[place], Some(&[Vec3::ZERO])).unwrap();
            yard.run(TIME_STEP);
            let path = yard.world.brain(brain).unwrap().active_path();
            story.extend(path.split(" > ").nth(1).map(str::to_owned));
            nearest = nearest.min(yard.position(guard).distance(last_seen));
        }
        story.dedup();
        assert_eq!(story, ["patrol", "attack", "search", "patrol"], "{interval} {offset}");
        assert!(nearest < 0.3 && yard.position(guard).x < -3.0, "{nearest}");
        assert_eq!(yard.world.brain(brain).unwrap().get("target.known"), Ok(false.into()));
    }
}

#[test]
fn a_noise_between_two_turns_is_heard_once() {
    let root = r#"{"if": "noise.heard", "sequence": [
        {"set": {"noise.heard": false}}, {"action": "startle", "point": "noise.position", "number": "noise.tag"}]}"#;
    let mut yard = Yard::new();
    let listener = yard.add(&definition("", root), at(0.0, 5.0));
    give_senses(&mut yard, listener, 0.5);
    yard.run(0.1);
    let mut noise = Noise::new(at(3.0, 6.0));
    noise.tag = 7;
    yard.world.make_noise(noise, None).unwrap();
    assert_eq!(yard.next_action(), "startle");
    let event = yard.world.action_events().next().unwrap();
    assert_eq!((event.action.arguments.point, event.action.arguments.number), (at(3.0, 6.0), 7.0));
    yard.world.finish_action(event.handle, true).unwrap();
    assert!((0..90).all(|_| step(&mut yard.world).is_empty()));
}

#[test]
fn giving_up_on_a_noise_forgets_nothing_else() {
    let root = r#"{"if": "noise.heard", "set": {"noise.heard": false, "target.known": false}}"#;
    let mut yard = Yard::new();
    let listener = yard.add(&definition("", root), at(0.0, 5.0));
    give_senses(&mut yard, listener, 0.0);
    let sensor = yard.world.brain_settings(listener.1).unwrap().sensor.unwrap();
    let thief = yard.world.add_target(at(0.0, -60.0), Appearance::default()).unwrap();
    yard.world.inform(sensor, thief, at(9.0, 9.0)).unwrap();
    yard.run(0.5);
    yard.world.make_noise(Noise::new(at(3.0, 6.0)), None).unwrap();
    yard.run(0.5);
    assert!(yard.world.memories(sensor).unwrap().map(|memory| memory.target).eq([Some(thief)]));
}

fn bodiless(keys: &str, root: &str) -> (World, BrainHandle) {
    let mut world = World::new(WorldSettings::default()).unwrap();
    let brain = world.add_brain(&definition(keys, root), BrainSettings::default()).unwrap();
    (world, brain)
}

#[test]
fn a_brain_with_no_agent_asks_the_game_to_move_it() {
    let root =
        r#"{"sequence": [{"chase": "foe", "speed": 2}, {"action": "say", "text": "got you"}]}"#;
    let (mut world, brain) = bodiless(r#""foe": [1, 0, 2]"#, root);
    assert_eq!(step(&mut world), "+chase");
    let event = world.action_events().next().unwrap();
    assert_eq!(
        (event.brain, event.action.verb, event.action.arguments.speed),
        (brain, Verb::Chase, 2.0)
    );
    let chase = event.handle;
    world.set_brain_value(brain, "foe", at(7.0, 7.0)).unwrap();
    assert_eq!(step(&mut world), "");
    assert_eq!(world.action(chase).unwrap().arguments.point, at(7.0, 7.0));
    world.finish_action(chase, true).unwrap();
    assert!(
        world.finish_action(chase, false).unwrap_err().to_string().contains("finished already")
    );
    assert_eq!(step(&mut world), "+say");
    assert_eq!(world.action_events().next().unwrap().action.text, "got you");
    assert_eq!(world.action(chase).unwrap_err().kind(), ErrorKind::InvalidHandle);
}

#[test]
fn every_way_of_dropping_an_action_cancels_it_once() {
    let root =
        r#"{"reactive": true, "selector": [{"action": "duck", "if": "fire"}, {"action": "eat"}]}"#;
    for (way, log) in ["-eat +duck", "-eat +eat", "-eat +eat", "-eat"].into_iter().enumerate() {
        for finishes_late in [false, true] {
            let (mut world, brain) = bodiless(r#""fire": false"#, root);
            assert_eq!(step(&mut world), "+eat");
            let eat = world.action_events().next().unwrap().handle;
            match way {
                0 => world.set_brain_value(brain, "fire", true),
                1 => world.interrupt_brain(brain),
                2 => world.restore_brain(brain, &world.save_brain(brain).unwrap()),
                _ => world.remove_brain(brain),
            }
            .unwrap();
            assert_eq!(world.action_events().len(), 1, "the last step's events stay");
            assert_eq!(step(&mut world), log);
            assert_eq!(world.action_events().next().unwrap().handle, eat);
            if finishes_late {
                world.finish_action(eat, true).unwrap();
            }
            assert_eq!(step(&mut world), "");
            assert!(world.action(eat).is_err());
        }
    }
}

#[test]
fn an_action_that_the_game_has_finished_is_not_cancelled() {
    let (mut world, brain) = bodiless("", r#"{"action": "eat"}"#);
    step(&mut world);
    let eat = world.action_events().next().unwrap().handle;
    world.finish_action(eat, true).unwrap();
    world.remove_brain(brain).unwrap();
    assert_eq!(world.action_events().next().unwrap().action.name, "eat");
    assert_eq!(step(&mut world), "");
    assert!(world.action(eat).is_err());
}

#[test]
fn a_brain_goes_with_its_agent_and_outlives_its_sensor() {
    let mut yard = Yard::new();
    let (agent, brain) = yard.add(
        &definition("", r#"{"parallel": [{"action": "hum"}, {"move_to": [9, 0, 9]}]}"#),
        at(0.0, 5.0),
    );
    give_senses(&mut yard, (agent, brain), 0.0);
    assert_eq!(step(&mut yard.world), "+hum");
    let settings = yard.world.brain_settings(brain).unwrap();
    yard.world.remove_sensor(settings.sensor.unwrap()).unwrap();
    yard.world.set_brain_settings(brain, settings).unwrap();
    assert_eq!(step(&mut yard.world), "");
    yard.world.remove_agent(agent).unwrap();
    assert_eq!((step(&mut yard.world), yard.world.brains().count()), ("-hum".into(), 0));
    assert_eq!(
        yard.world.add_brain(&example("guard"), settings).unwrap_err().kind(),
        ErrorKind::InvalidHandle
    );
}

#[test]
fn no_time_passes_for_a_paused_brain() {
    let (mut world, brain) = bodiless("", r#"{"sequence": [{"wait": 1}, {"action": "wake"}]}"#);
    step(&mut world);
    let mut settings = BrainSettings::default();
    for (paused, steps) in [(true, None), (false, Some(30))] {
        settings.paused = paused;
        world.set_brain_settings(brain, settings).unwrap();
        assert_eq!((1..99).find(|_| step(&mut world) == "+wake"), steps);
    }
}

#[test]
fn a_batch_of_values_is_set_whole_or_not_at_all() {
    let (mut world, first) = bodiless(r#""ammo": 1"#, r#"{"wait": 1}"#);
    let second = world.add_brain(&example("soldier"), BrainSettings::default()).unwrap();
    let refused = world.set_brain_values(&[first, second], "ammo", &[2.0.into(), true.into()]);
    assert!(refused.unwrap_err().to_string().starts_with("brains[1]: "));
    assert_eq!(world.brain(first).unwrap().get("ammo"), Ok(Value::Number(1.0)));
    world.set_brain_values(&[first, second], "ammo", &[2.0.into(), 3.0.into()]).unwrap();
    assert_eq!(world.brain(second).unwrap().get("ammo"), Ok(Value::Number(3.0)));
}
