//! Chases whose target the world measures, and chases from surface to surface.

use wayfold::crowd::{AgentSettings, AgentStatus, EventKind};
use wayfold::geometry::Pose;
use wayfold::navmesh::Link;
use wayfold::world::{AgentHandle, BakeOptions, Order, Snapshot, SurfaceHandle, SurfaceSettings};
use wayfold::{Quat, Vec3, Workers};

use crate::stage::{Stage, at, rectangle, settings};

fn target_velocity(stage: &Stage, chaser: AgentHandle) -> Vec3 {
    match stage.world.agent_order(chaser).unwrap() {
        Order::ChasePoint { velocity, .. } => velocity,
        other => panic!("it has the order {other:?}"),
    }
}

fn add_island(stage: &mut Stage, floor: [f32; 4]) -> SurfaceHandle {
    let surface = stage.world.add_surface(SurfaceSettings::default()).unwrap();
    stage.world.add_source(surface, rectangle(floor)).unwrap();
    stage.world.bake(surface, BakeOptions::default()).unwrap();
    surface
}

/// A quay, and an island with a plank to it.
fn two_shores() -> (Stage, SurfaceHandle) {
    let mut stage = Stage::flat(&[[0.0, 0.0, 20.0, 10.0]], &[]);
    let island = add_island(&mut stage, [23.0, 0.0, 60.0, 10.0]);
    stage.world.add_link(stage.surface, island, Link::new(at(19.0, 2.0), at(24.0, 2.0))).unwrap();
    (stage, island)
}

#[test]
fn a_target_that_moves_at_another_rate_than_the_steps_has_its_true_speed_and_is_caught() {
    for (physics, steps) in [(50.0, 144.0), (50.0, 60.0), (30.0, 240.0), (120.0, 30.0)] {
        for tells_every_step in [true, false] {
            let mut stage = Stage::open();
            stage.time_step = 1.0 / steps;
            let chaser = stage.add(at(-48.0, 0.0), AgentSettings::default());
            let mut last = Vec3::NAN;
            stage.run_until(14.0, |stage| {
                let target = at(-44.0 + 4.0 * (stage.time * physics + 1e-2).floor() / physics, 0.0);
                if std::mem::replace(&mut last, target) != target || tells_every_step {
                    stage.world.chase_position(chaser, target).unwrap();
                }
                let speed = target_velocity(stage, chaser).x;
                assert!(stage.time < 0.5 || (speed - 4.0).abs() < 0.35, "{speed} at {steps} Hz");
                stage.count(chaser, EventKind::Arrived) > 0
            });
            assert!(stage.position(chaser).distance(last) < 0.3);
        }
    }
}

#[test]
fn a_passenger_is_at_rest_and_a_walker_has_its_own_speed_however_the_ship_moves() {
    for pace in [0.0, 2.0] {
        let mut stage = Stage::open();
        add_island(&mut stage, [0.0, 500.0, 10.0, 510.0]);
        let chaser = stage.add(at(-30.0, 0.0), AgentSettings::default());
        let mut pose = Pose::IDENTITY;
        for _ in 0..180 {
            let time = stage.time;
            pose = Pose::new(at(9.0 * time, 0.0), Quat::from_rotation_y(0.3 * time)).unwrap();
            stage.world.set_surface_pose(stage.surface, pose).unwrap();
            stage.world.chase_position(chaser, pose.to_world(at(10.0, pace * time))).unwrap();
            stage.step();
            assert!(stage.state(chaser).velocity.length() < 3.51, "it sprints");
        }
        let measured = pose.rotation().conjugate() * target_velocity(&stage, chaser);
        assert!(measured.distance(at(0.0, pace)) < 0.01, "{measured}");
    }
}

#[test]
fn a_target_that_is_teleported_or_replaced_makes_nobody_sprint() {
    let mut stage = Stage::open();
    let chaser = stage.add(at(-40.0, 0.0), AgentSettings::default());
    for step in 0..120 {
        let target = at(if step < 60 { 0.0 } else { 30.0 }, stage.time);
        stage.world.chase_position(chaser, target).unwrap();
        stage.step();
        assert!(target_velocity(&stage, chaser).length() < 1.01);
    }
}

#[test]
fn chasers_follow_an_agent_to_another_surface_and_back_with_no_failure() {
    let (mut stage, island) = two_shores();
    let quarry = stage.add(at(15.0, 5.0), settings(|own| own.locomotion.max_speed = 5.0));
    // More than one step chooses the way for.
    let chasers: Vec<_> = (0..12)
        .map(|index| at(1.0 + (index / 4) as f32, 2.0 + (index % 4) as f32))
        .map(|start| stage.add(start, settings(|own| own.avoided_layers = 0)))
        .collect();
    chasers.iter().for_each(|&chaser| stage.world.chase_agent(chaser, quarry).unwrap());
    for (goal, surface) in [(at(50.0, 5.0), island), (at(3.0, 5.0), stage.surface)] {
        stage.world.warp(quarry, stage.position(quarry) + at(0.0, 3.0)).unwrap();
        stage.world.go_to(quarry, goal).unwrap();
        stage.run_until(60.0, |stage| {
            chasers.iter().all(|&chaser| {
                stage.world.agent_surface(chaser) == Ok(surface)
                    && stage.position(chaser).distance(goal) < 4.0
            })
        });
    }
    assert!(stage.events.iter().all(|event| event.1 != EventKind::PathFailed));
}

#[test]
fn one_call_takes_a_chaser_over_a_link_and_it_then_chases_again() {
    let (mut stage, _) = two_shores();
    let chaser = stage.add(at(15.0, 5.0), AgentSettings::default());
    stage.world.chase_point(chaser, at(55.0, 2.0), at(4.0, 0.0)).unwrap();
    stage.run_until(8.0, |stage| stage.state(chaser).velocity.x > 4.5);
    assert_eq!(stage.count(chaser, EventKind::LinkCrossed), 1);
    assert_eq!(stage.count(chaser, EventKind::Arrived), 0);
}

#[test]
fn a_chaser_goes_round_by_another_surface_when_its_own_is_cut() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 10.0, 10.0], [20.0, 0.0, 30.0, 10.0]], &[]);
    let bridge = add_island(&mut stage, [0.0, 12.0, 30.0, 16.0]);
    for x in [5.0, 25.0] {
        stage.world.add_link(stage.surface, bridge, Link::new(at(x, 9.0), at(x, 13.0))).unwrap();
    }
    let [chaser, quarry] = [5.0, 25.0].map(|x| stage.add(at(x, 2.0), AgentSettings::default()));
    stage.world.chase_agent(chaser, quarry).unwrap();
    stage.run_until(20.0, |stage| stage.count(chaser, EventKind::Arrived) == 1);
    assert!(stage.position(chaser).distance(stage.position(quarry)) < 1.3);
}

#[test]
fn a_chase_fails_once_when_its_target_goes_and_ends_with_any_other_order() {
    for ending in 0..5 {
        let (mut stage, island) = two_shores();
        let chaser = stage.add(at(2.0, 5.0), AgentSettings::default());
        let quarry = stage.world.add_agent(island, at(50.0, 5.0), Default::default()).unwrap();
        stage.world.chase_agent(chaser, quarry).unwrap();
        stage.run(0.5);
        let world = &mut stage.world;
        match ending {
            0 => world.remove_agent(quarry),
            1 => world.chase_position(chaser, at(50.0, 5.0)).and(world.remove_surface(island)),
            2 => world.go_to(chaser, at(2.0, 8.0)),
            3 => world.follow_route(chaser, &[at(2.0, 8.0)], false),
            _ => world.cancel_order(chaser),
        }
        .unwrap();
        stage.run(3.0);
        assert_eq!(stage.count(chaser, EventKind::PathFailed), usize::from(ending < 2));
        assert_eq!(stage.world.agent_order(chaser).unwrap(), Order::None);
        assert!(matches!(stage.status(chaser), AgentStatus::Idle | AgentStatus::Arrived));
    }
}

#[test]
fn a_refused_chase_leaves_the_order() {
    let (mut stage, _) = two_shores();
    let agent = stage.send(at(2.0, 5.0), at(50.0, 5.0));
    let world = &mut stage.world;
    assert!(world.chase_agent(agent, agent).is_err());
    assert!(world.chase_position(agent, Vec3::NAN).is_err());
    assert!(world.chase_point(agent, at(30.0, 5.0), Vec3::INFINITY).is_err());
    assert_eq!(world.agent_order(agent).unwrap(), Order::GoTo(at(50.0, 5.0)));
}

#[test]
fn chases_replay_exactly_from_stored_bytes() {
    let (mut stage, island) = two_shores();
    let quarry = stage.world.add_agent(island, at(50.0, 5.0), Default::default()).unwrap();
    let [hound, follower] = [2.0, 8.0].map(|z| stage.add(at(2.0, z), AgentSettings::default()));
    stage.world.chase_agent(follower, quarry).unwrap();
    let play = |stage: &mut Stage, steps: u32| {
        for _ in 0..steps {
            let target = at(5.0 + 0.2 * (stage.world.tick() / 3) as f32, 2.0);
            stage.world.chase_position(hound, target).unwrap();
            stage.step();
        }
        stage.world.state_hash()
    };
    play(&mut stage, 40);
    let bytes = stage.world.snapshot().to_bytes();
    let hashes = [10, 500].map(|steps| play(&mut stage, steps));
    stage.world.restore(&Snapshot::from_bytes(&bytes, &Workers::none()).unwrap());
    assert_eq!([10, 500].map(|steps| play(&mut stage, steps)), hashes);
    assert_eq!(stage.world.agent_surface(hound), Ok(island));
}
