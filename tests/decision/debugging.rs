//! Reports for debuggers, reloading, and what games do besides actions.

use serde_json::{Value, json};
use wayfold::decision::{Definition, Verb};
use wayfold::perception::Appearance;
use wayfold::world::{BrainHandle, BrainSettings, SensorSettings, World, WorldSettings};

use crate::support::{Yard, at, definition, example};

fn world_with(definition: &Definition) -> (World, BrainHandle) {
    let mut world = World::new(WorldSettings::default()).unwrap();
    let brain = world.add_brain(definition, BrainSettings::default()).unwrap();
    (world, brain)
}

fn report(world: &World, brain: BrainHandle, since: u32) -> Value {
    world.brain_report(brain, since).unwrap().parse().unwrap()
}

/// Steps, and returns the names in the action events.
fn step(world: &mut World, seconds: f32) -> Vec<String> {
    world.step(seconds).unwrap();
    world.action_events().map(|event| event.action.name.to_owned()).collect()
}

#[test]
fn a_timeline_says_why_a_guard_gave_chase_and_watching_changes_nothing() {
    let play = |is_watched: bool| {
        let mut yard = Yard::new();
        let (agent, brain) = yard.add(&example("guard"), at(-15.0, 10.0));
        let mut settings = yard.world.brain_settings(brain).unwrap();
        settings.sensor =
            Some(yard.world.add_agent_sensor(agent, SensorSettings::default()).unwrap());
        yard.world.set_brain_settings(brain, settings).unwrap();
        yard.world.set_brain_route(brain, "route", &[at(15.0, 10.0)]).unwrap();
        yard.world.watch_brain(brain, is_watched).unwrap();
        yard.run(1.0);
        yard.world.add_target(at(0.0, 10.0), Appearance::default()).unwrap();
        yard.run(1.0);
        (yard.world.state_hash(), report(&yard.world, brain, 0), report(&yard.world, brain, 1))
    };
    let ((hash, all, later), (unwatched_hash, unwatched, _)) = (play(true), play(false));
    assert_eq!((hash, &unwatched["moments"]), (unwatched_hash, &json!([])));
    assert_eq!(later["moments"], json!([all["moments"][1]]));
    let [patrol, chase] = [0, 1].map(|index| &all["moments"][index]);
    assert_eq!([&patrol["path"], &chase["path"]], ["guard > patrol", "guard > attack > chase"]);
    assert_eq!(
        chase["why"],
        json!(["attack started, as target.visible holds", "patrol was interrupted"])
    );
    assert_eq!(
        all["now"]["states"],
        json!(["running", "running", "running", "", "skipped", "", "", "interrupted"])
    );
    assert_eq!([&patrol["values"][7], &chase["values"][7]], ["false", "true"]);
    assert_eq!((&patrol["memories"], &chase["memories"][0]["state"]), (&json!([]), &json!("seen")));
}

#[test]
fn transitions_scores_plans_and_time_limits_are_explained() {
    let (mut world, brain) = world_with(&definition(
        r#""fear": 0, "done": false"#,
        r#"{"machine": [{"wait": 9, "go": [{"to": "utility", "if": "fear > 1"}]},
            {"utility": [{"score": "fear / 4", "time_limit": 1, "goal": "done", "goap": [
                {"action": "pray", "effects": {"done": true}}]}]}]}"#,
    ));
    world.watch_brain(brain, true).unwrap();
    step(&mut world, 0.1);
    world.set_brain_value(brain, "fear", 2.0).unwrap();
    step(&mut world, 0.1);
    step(&mut world, 2.0);
    let moments = &report(&world, brain, 0)["moments"];
    assert_eq!(
        moments[1]["why"],
        json!([
            "wait went to utility if fear > 1 (fear = 2)",
            "wait was interrupted",
            "goap was chosen with a score of 0.50",
            "goap made a plan: pray"
        ])
    );
    assert_eq!(
        (&moments[1]["plan"], &moments[1]["scores"]),
        (&json!([4]), &json!([{ "node": 3, "score": 0.5 }]))
    );
    assert_eq!(moments[2]["why"][0], "goap ran out of time");
}

#[test]
fn a_reload_keeps_changed_keys_takes_tuned_ones_and_keeps_its_place_if_it_can() {
    let keys =
        |speed: u32| format!(r#""ammo": 6, "speed": {speed}, "way": "route", "mood": "text""#);
    let root = r#"{"sequence": [{"wait": 1}, {"action": "go", "number": "speed"}]}"#;
    let (mut world, brain) = world_with(&definition(&keys(1), root));
    world.set_brain_value(brain, "ammo", 2.0).unwrap();
    world.set_brain_text(brain, "mood", "grim").unwrap();
    world.set_brain_route(brain, "way", &[at(1.0, 2.0)]).unwrap();
    step(&mut world, 0.0);
    step(&mut world, 0.75);
    world.reload_brain(brain, &definition(&keys(5), root)).unwrap();
    assert_eq!(step(&mut world, 0.25), ["go"]);
    assert_eq!(world.action_events().next().unwrap().action.arguments.number, 5.0);

    let other = definition(&format!(r#""added": true, {}"#, keys(7)), r#"{"action": "rest"}"#);
    world.reload_brain(brain, &other).unwrap();
    assert_eq!(step(&mut world, 0.1), ["go", "rest"]);
    let own = world.brain(brain).unwrap();
    assert_eq!(
        ["ammo", "speed", "added"].map(|key| own.get(key).unwrap()),
        [2.0.into(), 7.0.into(), true.into()]
    );
    assert_eq!(
        (own.text("mood").unwrap(), own.route("way").unwrap()),
        ("grim".into(), &[at(1.0, 2.0)][..])
    );
}

#[test]
fn a_service_runs_on_its_cadence_needs_no_answer_and_interrupts_nothing() {
    let own = definition(
        r#""found": "condition""#,
        r#"{"reactive": true, "selector": [
            {"sequence": [{"service": "look"}, {"check": "found"}]},
            {"action": "idle", "services": [{"service": "hum", "every": 1}]}]}"#,
    );
    assert_eq!((own.service_names(), own.action_names()), (vec!["hum", "look"], vec!["idle"]));
    assert!(own.keys().filter(|key| key.is_condition).map(|key| key.name).eq(["found"]));
    let (mut world, _) = world_with(&own);
    assert_eq!(step(&mut world, 0.0), ["look", "hum", "idle"]);
    let look = world.action_events().next().unwrap().handle;
    assert_eq!(world.action(look).unwrap().verb, Verb::Service);
    assert_eq!([step(&mut world, 0.5), step(&mut world, 0.5)], [vec!["look"], vec!["look", "hum"]]);
    assert!(world.action(look).is_err());
}
