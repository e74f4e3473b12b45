//! The game takes over an agent's velocity, or its braking.

use wayfold::Vec3;
use wayfold::crowd::{AgentSettings, AgentStatus, EventKind};

use crate::stage::*;

#[test]
fn a_driven_agent_avoids_others_keeps_to_the_mesh_and_stays_where_it_is_let_go() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 30.0, 20.0]], &[]);
    let player = stage.add(at(2.0, 10.0), AgentSettings::default());
    stage.send(at(20.0, 10.0), at(2.0, 10.0));
    stage.world.drive(player, Some(at(50.0, 0.0))).unwrap();
    stage.run(12.0);
    assert!(stage.closest_approach() > 0.99 && stage.position(player).x > 29.4);
    assert!(stage.trail(player).iter().all(|state| state.velocity.length() < 3.51));
    stage.world.drive(player, None).unwrap();
    stage.run(3.0);
    assert!(stage.position(player).x > 29.4 && stage.status(player) == AgentStatus::Idle);
}

#[test]
fn a_velocity_that_the_game_sets_holds_for_exactly_one_step() {
    let mut stage = Stage::open();
    let agent = stage.send(at(0.0, 0.0), at(20.0, 0.0));
    stage.run(1.0);
    for velocity in [Vec3::ZERO, at(0.0, 9.0)] {
        let before = stage.position(agent);
        stage.world.set_velocity(agent, velocity).unwrap();
        stage.step();
        assert!(stage.position(agent).distance(before + velocity * stage.time_step) < 1e-3);
        stage.step();
        assert!(stage.state(agent).velocity.x > 0.0);
    }
    stage.all_arrive_within(10.0);
}

#[test]
fn an_agent_that_does_not_brake_arrives_once_at_full_speed() {
    for time_step in [1.0 / 240.0, 1.0 / 60.0, 0.1] {
        let mut stage = Stage::open();
        stage.time_step = time_step;
        let agent = stage.send_with(
            at(0.0, 0.0),
            at(10.0, 3.0),
            settings(|settings| settings.brakes = false),
        );
        stage.all_arrive_within(4.0);
        assert!(stage.trail(agent).iter().rev().nth(1).unwrap().velocity.length() > 3.49);
        stage.run(2.0);
        assert!(
            stage.count(agent, EventKind::Arrived) == 1
                && stage.position(agent).distance(at(10.0, 3.0)) < 0.5
        );
    }
}
