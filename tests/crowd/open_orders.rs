//! Orders that are read from one agent and given to the next.

use wayfold::crowd::{AgentSettings, EventKind};
use wayfold::geometry::Pose;
use wayfold::world::{AgentHandle, Order};
use wayfold::{Quat, Vec3};

use crate::stage::{Stage, at, settings};

fn replace(stage: &mut Stage, agent: AgentHandle) -> AgentHandle {
    let (order, position) = (stage.world.agent_order(agent).unwrap(), stage.position(agent));
    stage.world.remove_agent(agent).unwrap();
    let next = stage.add(position, AgentSettings::default());
    stage.world.set_agent_order(next, &order).unwrap();
    assert_eq!(stage.world.agent_order(next).unwrap(), order);
    next
}

#[test]
fn a_route_goes_on_from_the_point_that_was_next() {
    let route = [at(10.0, 0.0), at(10.0, 10.0), at(0.0, 10.0), at(0.0, 0.0)];
    for looped in [false, true] {
        let mut stage = Stage::open();
        let first = stage.add(at(1.0, 0.0), AgentSettings::default());
        stage.world.follow_route(first, &route, looped).unwrap();
        stage.run_until(12.0, |stage| stage.position(first).distance(at(5.0, 10.0)) < 1.0);
        let next = replace(&mut stage, first);
        let points = route.iter().cycle().skip(2).take(if looped { 4 } else { 2 });
        let left = Order::Route { points: points.copied().collect(), looped };
        assert_eq!(stage.world.agent_order(next).unwrap(), left);
        stage.run_until(6.0, |stage| stage.position(next).length() < 0.7);
        stage.run(3.0);
        assert_eq!(stage.count(next, EventKind::Arrived), usize::from(!looped));
        assert_eq!(stage.world.agent_order(next).unwrap() == Order::None, !looped);
    }
}

#[test]
fn a_goal_is_where_its_surface_has_taken_it_until_it_is_reached() {
    let mut stage = Stage::open();
    let agent = stage.send(Vec3::ZERO, at(5.0, 0.0));
    let pose = Pose::new(at(0.0, 100.0), Quat::IDENTITY).unwrap();
    stage.world.set_surface_pose(stage.surface, pose).unwrap();
    stage.world.stop(agent).unwrap();
    stage.run(0.5);
    assert_eq!(stage.world.agent_order(agent).unwrap(), Order::GoTo(at(5.0, 100.0)));
    let next = replace(&mut stage, agent);
    stage.run_until(3.0, |stage| stage.count(next, EventKind::Arrived) == 1);
    assert_eq!(stage.world.agent_order(next).unwrap(), Order::None);
}

#[test]
fn a_chase_is_kept_also_after_catching_up() {
    let mut stage = Stage::open();
    let [chaser, quarry] = [0.0, 3.0].map(|x| stage.add(at(x, 0.0), AgentSettings::default()));
    stage.world.chase_agent(chaser, quarry).unwrap();
    stage.run_until(3.0, |stage| stage.count(chaser, EventKind::Arrived) == 1);
    let next = replace(&mut stage, chaser);
    assert_eq!(stage.world.agent_order(next).unwrap(), Order::ChaseAgent(quarry));
}

#[test]
fn the_real_velocity_of_an_engine_body_is_measured_on_its_surface() {
    let mut stage = Stage::open();
    let agent = stage.add(Vec3::ZERO, settings(|own| own.external_body = true));
    stage.world.go_to(agent, at(40.0, 0.0)).unwrap();
    let mut pose = Pose::IDENTITY;
    for _ in 0..60 {
        pose = Pose::new(at(0.0, 8.0 * stage.time), Quat::from_rotation_y(stage.time)).unwrap();
        stage.world.set_surface_pose(stage.surface, pose).unwrap();
        stage.world.set_positions(&[agent], &[pose.to_world(at(2.0 * stage.time, 0.0))]).unwrap();
        stage.step();
    }
    let real = stage.world.real_velocity(agent).unwrap();
    assert!(real.distance(pose.rotation() * at(2.0, 0.0)) < 0.01, "{real}");
    assert!(stage.state(agent).velocity.length() > 3.0);
}

#[test]
fn a_body_that_follows_its_desired_velocity_does_not_walk_into_a_queue() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 30.0, 1.6]], &[]);
    stage.send_with(at(5.0, 0.8), at(29.0, 0.8), settings(|own| own.locomotion.max_speed = 1.0));
    let animated =
        stage.send_with(at(1.0, 0.8), at(27.0, 0.8), settings(|own| own.external_body = true));
    for _ in 0..600 {
        let desired = stage.world.agent_plan(animated).unwrap().desired_velocity;
        let position = stage.position(animated) + desired * stage.time_step;
        stage.world.set_positions(&[animated], &[position]).unwrap();
        stage.step();
    }
    assert!(stage.closest_approach() > 0.85 && stage.position(animated).x > 10.0);
}
