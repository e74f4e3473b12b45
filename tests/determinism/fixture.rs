//! A snapshot of each version. Once a release has written one, it is never renewed.

use std::fmt::Write;

use wayfold::bake::Obstacle;
use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::navmesh::TileRange;
use wayfold::perception::Noise;
use wayfold::world::{BakeOptions, Order, QueryOptions, Snapshot, World};
use wayfold::{Affine3A, Result, Workers};

use crate::renew;
use crate::scene::{Cast, LENGTH, Scene, at, empty_world};

/// Tick 300, with as many kinds of record as can be had at once.
fn varied_scene() -> Result<Scene> {
    let mut scene = Scene::new(1, 7);
    (0..299).for_each(|_| scene.advance());
    let (town, raft) = (scene.the("town"), scene.the("raft"));
    scene.world.add_agent(town, at(-20.0, 0.0), AgentSettings::default())?;
    scene.advance();
    let (player, sensor) = (scene.the("player"), scene.all("sensors")[0]);
    let (world, pairs) = (&mut scene.world, [[at(3.0, 3.0), at(39.0, 14.0)]]);
    world.forget(sensor, None)?;
    world.make_noise(Noise::new(at(20.0, 5.0)), Some(player))?;
    let done = world.start_paths(&pairs, &QueryOptions::default())?;
    world.wait_for_job(done)?;
    let cancelled = world.start_paths(&pairs, &QueryOptions::default())?;
    world.cancel_job(cancelled)?;
    let barrel = Affine3A::from_translation(at(40.0, 15.0));
    world.add_obstacle(raft, Obstacle::cylinder(0.1, 1.0)?.with_transform(barrel)?)?;
    world.rebuild(raft)?;
    world.start_bake(raft, BakeOptions::default())?;
    world.unload_tiles(raft, TileRange::new([5, 5], [6, 6])?)?;
    Ok(scene)
}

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
    open_and_play_on(include_bytes!("version-1.snapshot"), include_str!("version-1.txt"));
}

#[test]
fn a_snapshot_of_version_2_opens_and_plays_on() {
    open_and_play_on(include_bytes!("version-2.snapshot"), include_str!("version-2.txt"));
}

#[test]
fn a_snapshot_of_version_3_opens_and_plays_on() {
    if std::env::var("WAYFOLD_RENEW").is_ok_and(|what| what == "fixture") {
        let scene = varied_scene().unwrap();
        let stored = scene.world.snapshot().to_bytes();
        let notes = serde_json::to_string(&scene.cast).unwrap() + "\n" + &describe(&scene.world);
        assert!(renew("fixture", "version-3.snapshot", &stored));
        assert!(renew("fixture", "version-3.txt", &notes));
        return open_and_play_on(&stored, &notes);
    }
    open_and_play_on(include_bytes!("version-3.snapshot"), include_str!("version-3.txt"));
}

fn open_and_play_on(stored: &[u8], notes: &str) {
    let notes = notes.replace('\r', "");
    let (cast, description) = notes.split_once('\n').unwrap();
    let cast: Cast = serde_json::from_str(cast).unwrap();
    let mut scene = Scene { world: empty_world(1), cast };
    let snapshot = Snapshot::from_bytes(stored, &Workers::none());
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

#[test]
fn the_agents_of_version_1_finish_their_orders() {
    let mut world = empty_world(1);
    world.restore(
        &Snapshot::from_bytes(include_bytes!("version-1.snapshot"), &Workers::none()).unwrap(),
    );
    // The others chase or patrol, which never ends.
    let has_end = |&agent: &_| {
        let order = world.agent_order(agent).unwrap();
        matches!(order, Order::GoTo(_) | Order::Route { looped: false, .. } | Order::Field(_))
            && !matches!(
                world.agent(agent).unwrap().status,
                AgentStatus::OffMesh | AgentStatus::Arrived
            )
    };
    let with_order = |agent| (agent, world.agent_order(agent).unwrap());
    let mut under_way: Vec<_> = world.agents().filter(has_end).map(with_order).collect();
    assert!(under_way.len() > 3, "{under_way:?}");
    for _ in 0..1800 {
        world.step(1.0 / 30.0).unwrap();
        under_way.retain(|(agent, order)| {
            let state = world.agent(*agent).unwrap();
            // A brain ends its own order, from half a metre off.
            let is_there =
                matches!(order, Order::GoTo(goal) if goal.distance(state.position) < 0.5);
            !is_there && state.status != AgentStatus::Arrived
        });
    }
    assert!(under_way.is_empty(), "{under_way:?}");
}
