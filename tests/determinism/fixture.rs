//! A snapshot that an earlier release wrote. Once that release is out, it is never renewed.

use std::fmt::Write;

use wayfold::Workers;
use wayfold::world::{Snapshot, World};

use crate::renew;
use crate::scene::{Cast, LENGTH, Scene, empty_world};

/// What any release must find in it.
fn describe(world: &World) -> String {
    let mut text = format!("tick {}\n", world.tick());
    for agent in world.agents() {
        let (state, plan) = (world.agent(agent).unwrap(), world.agent_plan(agent).unwrap());
        let (position, status, goal) = (state.position, state.status, plan.goal);
        let waits = if plan.is_pending { ", waits for a path" } else { "" };
        writeln!(text, "agent at {position:.2} is {status:?}, for {goal:.2}{waits}").unwrap();
    }
    for sensor in world.sensors() {
        for memory in world.memories(sensor).unwrap() {
            writeln!(text, "memory by {:?} at {:.2}", memory.sense, memory.position).unwrap();
        }
    }
    for brain in world.brains() {
        writeln!(text, "brain in {}", world.brain(brain).unwrap().active_path()).unwrap();
    }
    text
}

#[test]
fn a_snapshot_of_version_1_opens_and_plays_on() {
    let mut stored = include_bytes!("version-1.snapshot").to_vec();
    let mut notes = include_str!("version-1.txt").replace('\r', "");
    if std::env::var("WAYFOLD_RENEW").is_ok_and(|what| what == "fixture") {
        let mut scene = Scene::new(1, 7);
        (0..300).for_each(|_| scene.advance());
        stored = scene.world.snapshot().to_bytes();
        notes = serde_json::to_string(&scene.cast).unwrap() + "\n" + &describe(&scene.world);
        assert!(renew("fixture", "version-1.snapshot", &stored));
        assert!(renew("fixture", "version-1.txt", &notes));
    }
    let (cast, description) = notes.split_once('\n').unwrap();
    let cast: Cast = serde_json::from_str(cast).unwrap();
    let mut scene = Scene { world: empty_world(1), cast };
    let snapshot = Snapshot::from_bytes(&stored, &Workers::none());
    scene.world.restore(&snapshot.expect("see \"Changing a stored type\" in docs/snapshots.md"));
    assert_eq!(describe(&scene.world), description);

    // The script uses its handles of every kind, and the results of its jobs.
    let version = |scene: &Scene| scene.world.surface_info(scene.the("town")).unwrap().version;
    let before = version(&scene);
    (300..310).for_each(|_| scene.advance());
    assert_eq!(version(&scene), before + 2, "a build was running, and an edit waited for it");
    (310..LENGTH).for_each(|_| scene.advance());
    assert_eq!(scene.world.agent_surface(scene.the("sailor")), Ok(scene.the("town")));
}
