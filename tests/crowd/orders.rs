//! Orders, moving targets, and bodies that the engine moves.

use wayfold::crowd::{AgentSettings, AgentStatus, CrowdSettings, EventKind};
use wayfold::debug::{Drawing, Topic};
use wayfold::{Vec2, Vec3};

use crate::stage::{Stage, at, settings, solid};

fn with_wall() -> Stage {
    Stage::flat(&[[-40.0, -40.0, 40.0, 40.0]], &[[-1.0, -20.0, 1.0, 20.0]])
}

#[test]
fn a_chaser_sprints_to_catch_a_target_of_its_own_speed() {
    for (rate, by_point) in [(60.0, false), (30.0, false), (60.0, true)] {
        let mut stage = Stage::flat(&[[-10.0, -10.0, 200.0, 10.0]], &[]);
        stage.time_step = 1.0 / rate;
        let target = stage.send(at(5.0, 0.0), at(190.0, 0.0));
        let chaser = stage.add(
            at(0.0, 0.0),
            settings(|settings| settings.arrival_radius = if by_point { 1.3 } else { 0.1 }),
        );
        stage.world.chase_agent(chaser, target).unwrap();
        stage.run_until(12.0, |stage| {
            let state = stage.state(target);
            if by_point {
                stage.world.chase_point(chaser, state.position, state.velocity).unwrap();
            }
            stage.count(chaser, EventKind::Arrived) > 0
        });
        assert!(stage.position(chaser).distance(stage.position(target)) < 1.35);
        assert!(
            stage.trail(chaser)[rate as usize..].iter().all(|state| state.velocity.length() > 3.49),
            "it braked"
        );
        stage.run(if by_point { 0.0 } else { 5.0 });
        assert_eq!(stage.count(chaser, EventKind::Arrived), 1);
        assert!(stage.searches <= 4, "{} searches", stage.searches);
    }
}

#[test]
fn a_chaser_whose_target_is_removed_says_so_and_stops() {
    let mut stage = Stage::open();
    let (target, chaser) = (
        stage.add(at(20.0, 0.0), AgentSettings::default()),
        stage.add(at(0.0, 0.0), AgentSettings::default()),
    );
    stage.world.chase_agent(chaser, target).unwrap();
    stage.run(1.0);
    stage.world.remove_agent(target).unwrap();
    stage.add(at(-20.0, 0.0), AgentSettings::default());
    stage.run(2.0);
    assert_eq!(
        (stage.status(chaser), stage.count(chaser, EventKind::PathFailed)),
        (AgentStatus::Idle, 1)
    );
    assert_eq!(stage.state(chaser).velocity, Vec3::ZERO);
}

#[test]
fn a_goal_that_drifts_needs_no_search_until_it_leaves_the_corridor() {
    let mut stage = with_wall();
    let agent = stage.send(at(-20.0, 0.0), at(20.0, 5.0));
    for step in 0..240 {
        let wobble = Vec2::from_angle(step as f32 / 10.0) * 0.45;
        stage.world.go_to(agent, at(20.0 + wobble.x, 5.0 + wobble.y)).unwrap();
        stage.step();
    }
    assert_eq!(stage.searches, 1);
    let path = stage.world.agent_path(agent).unwrap();
    stage.world.go_to(agent, path[path.len() - 2].midpoint(path[path.len() - 1])).unwrap();
    stage.step();
    assert_eq!(stage.searches, 1, "the goal moved far, but along the corridor");
    stage.world.go_to(agent, at(3.0, -19.0)).unwrap();
    stage.all_arrive_within(20.0);
    assert_eq!(stage.searches, 2);
    assert!(stage.position(agent).distance(at(3.0, -19.0)) <= 0.1);
}

#[test]
fn searches_are_staggered_and_agents_keep_moving_meanwhile() {
    let mut stage = with_wall();
    let agents: Vec<_> = (0..30)
        .map(|index| stage.send(at(-30.0, 2.0 * index as f32 - 30.0), at(30.0, 0.0)))
        .collect();
    stage.run(1.0);
    let mut surface = stage.world.surface_settings(stage.surface).unwrap();
    surface.crowd = CrowdSettings::default();
    surface.crowd.path_budget = Some(1);
    stage.world.set_surface_settings(stage.surface, surface).unwrap();
    agents.iter().for_each(|&agent| stage.world.go_to(agent, at(-30.0, 38.0)).unwrap());
    stage.step();
    assert_eq!((stage.world.statistics().searches, stage.world.statistics().waiting), (1, 29));
    stage.run(0.2);
    assert!(
        stage.world.statistics().waiting > 0 && stage.state(agents[29]).velocity.length() > 3.0
    );
}

#[test]
fn fifty_come_down_from_a_balcony_to_a_moving_target_without_waiting() {
    let mut level = wayfold_levels::Mesh::default();
    level.add_floor(Vec2::new(-20.0, -10.0), Vec2::new(50.0, 30.0), 0.0);
    level.add_box(Vec3::new(-10.0, 3.7, 0.0), Vec3::new(30.0, 4.0, 8.0));
    level.add_stairs(Vec3::new(40.0, 0.0, 4.0), Vec3::new(30.0, 4.0, 4.0), 5.0, 16);
    let mut stage = Stage::new(vec![solid(&level)]);
    let agents: Vec<_> = (0..50)
        .map(|index| {
            stage.add(
                Vec3::new(1.3 * (index / 5) as f32 - 8.0, 4.0, 1.3 * (index % 5) as f32 + 1.4),
                AgentSettings::default(),
            )
        })
        .collect();
    let target = |time: f32| at(4.0 * libm::sinf(time.min(25.0) / 2.0), 4.0);
    stage.run_until(70.0, |stage| {
        stage.world.set_goals(&agents, &[target(stage.time); 50]).unwrap();
        stage.time > 25.0 && agents.iter().all(|&agent| stage.status(agent) == AgentStatus::Arrived)
    });
    for &agent in &agents {
        assert!(
            stage.position(agent).y < 0.1 && stage.position(agent).distance(target(25.0)) < 7.0
        );
        assert!(
            stage.trail(agent)[10..]
                .iter()
                .all(|state| state.status != AgentStatus::WaitingForPath)
        );
    }
}

#[test]
fn a_stopped_agent_keeps_its_order_and_a_cancelled_one_drops_it() {
    let mut stage = with_wall();
    let [stopped, cancelled] = [5.0, -5.0].map(|z| stage.send(at(-20.0, z), at(20.0, z)));
    stage.run(1.0);
    stage.world.stop(stopped).unwrap();
    stage.world.cancel_order(cancelled).unwrap();
    let places = [stopped, cancelled].map(|agent| stage.position(agent));
    stage.run(2.0);
    for (agent, place, status) in
        [(stopped, places[0], AgentStatus::Stopped), (cancelled, places[1], AgentStatus::Idle)]
    {
        assert_eq!((stage.status(agent), stage.state(agent).velocity), (status, Vec3::ZERO));
        assert!(
            (stage.position(agent).distance(place) - 3.5 * 3.5 / 40.0).abs() < 0.05,
            "it brakes, and stays there"
        );
    }
    stage.world.resume(stopped).unwrap();
    stage.all_arrive_within(20.0);
    assert_eq!((stage.searches, stage.status(stopped)), (2, AgentStatus::Arrived));
}

#[test]
fn a_looped_route_is_walked_again_and_again() {
    let mut stage = with_wall();
    let agent = stage.add(at(-5.0, 15.0), AgentSettings::default());
    stage.world.follow_route(agent, &[at(-5.0, 15.0), at(5.0, 15.0), at(0.0, 26.0)], true).unwrap();
    stage.run(40.0);
    let visits = stage
        .trail(agent)
        .chunk_by(|one, other| (one.position.z > 25.0) == (other.position.z > 25.0))
        .count()
        / 2;
    assert_eq!((visits, stage.count(agent, EventKind::Arrived)), (3, 0));
}

#[test]
fn an_agent_that_is_thrown_replans_from_where_it_lands() {
    let mut stage = with_wall();
    let agent = stage.send(at(-20.0, 5.0), at(20.0, 0.0));
    stage.run(1.0);
    stage.world.push(agent, at(0.0, -35.0)).unwrap();
    stage.run(2.0);
    assert!(stage.position(agent).z < -15.0);
    stage.all_arrive_within(15.0);
    assert!(
        stage.trail(agent).iter().all(|state| state.position.z < 10.0),
        "it went back the long way"
    );
    assert!(
        stage.trail(agent).windows(2).all(|pair| pair[0].position.distance(pair[1].position) < 0.7)
    );
}

#[test]
fn off_the_mesh_an_agent_says_so_stays_put_and_resumes_on_return() {
    let mut stage = with_wall();
    let (thrown, airborne) = (
        stage.send(at(-20.0, 5.0), at(20.0, 5.0)),
        stage.send(Vec3::new(-20.0, 9.0, -5.0), at(20.0, -5.0)),
    );
    stage.run(1.0);
    stage.world.set_positions(&[thrown], &[at(-60.0, 0.0)]).unwrap();
    stage.run(1.0);
    for (agent, place) in [(thrown, at(-60.0, 0.0)), (airborne, Vec3::new(-20.0, 9.0, -5.0))] {
        assert_eq!(
            (stage.status(agent), stage.position(agent), stage.count(agent, EventKind::OffMesh)),
            (AgentStatus::OffMesh, place, 1)
        );
    }
    stage
        .world
        .set_positions(&[thrown, airborne], &[at(5.0, 0.0), Vec3::new(-20.0, 0.2, -5.0)])
        .unwrap();
    stage.all_arrive_within(20.0);
    stage.world.warp(thrown, at(-10.0, 0.0)).unwrap();
    stage.run(1.0);
    assert!(
        stage.position(thrown).distance(at(-10.0, 0.0)) < 1e-3,
        "it keeps the spot that it was warped to"
    );
}

#[test]
fn an_engine_that_owns_the_body_walks_it_to_the_goal() {
    for (grip, lift) in [(1.0, 0.0), (0.7, 1.0)] {
        let mut stage = with_wall();
        let mut body = Vec3::new(-20.0, lift, 5.0);
        let agent = stage.send_with(
            body,
            at(20.0, 5.0),
            settings(|settings| settings.external_body = true),
        );
        stage.run(0.5);
        assert!(stage.position(agent).distance(at(-20.0, 5.0)) < 1e-3, "a step must not move it");
        stage.run_until(30.0, |stage| {
            body += stage.state(agent).velocity * grip / 60.0;
            stage.world.set_positions(&[agent], &[body]).unwrap();
            stage.status(agent) == AgentStatus::Arrived
        });
        assert!(body.with_y(0.0).distance(at(20.0, 5.0)) < 0.15);
        assert_eq!(stage.searches, 1);
    }
}

#[test]
fn unreachable_goals_are_reported_once_and_approached() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 20.0, 20.0], [25.0, 0.0, 40.0, 20.0]], &[]);
    let (cut_off, nowhere) =
        (stage.send(at(2.0, 5.0), at(30.0, 5.0)), stage.send(at(2.0, 15.0), at(500.0, 0.0)));
    stage.run(10.0);
    for agent in [cut_off, nowhere] {
        assert_eq!(
            (
                stage.status(agent),
                stage.count(agent, EventKind::PathFailed),
                stage.count(agent, EventKind::Arrived)
            ),
            (AgentStatus::NoPath, 1, 0)
        );
    }
    assert!(stage.position(cut_off).distance(at(19.5, 5.0)) < 0.11);
    assert!(stage.position(nowhere).distance(at(19.5, 0.5)) < 0.5);
}

/// Walls on alternate sides of a corridor 130 m long and 8 m wide.
fn slalom() -> Vec<[f32; 4]> {
    (0..30)
        .map(|index| (4.0 + 4.0 * index as f32, (index % 2) as f32 * 3.0))
        .map(|(x, z)| [x, z, x + 1.0, z + 5.0])
        .collect()
}

#[test]
fn an_expansion_budget_holds_for_agents_and_they_still_arrive() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 130.0, 8.0]], &slalom());
    stage.send_with(
        at(1.0, 1.0),
        at(128.0, 1.0),
        settings(|settings| settings.path.expansion_budget = Some(50)),
    );
    stage.run_until(90.0, |stage| {
        assert!(stage.world.statistics().expansions <= 50);
        stage.status(stage.agents[0]) == AgentStatus::Arrived
    });
    assert!(stage.searches > 2);
}

#[test]
fn an_agent_with_a_budget_walks_all_the_way_towards_a_goal_that_it_cannot_reach() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 130.0, 8.0], [135.0, 0.0, 140.0, 8.0]], &slalom());
    let limited = settings(|settings| settings.path.expansion_budget = Some(50));
    let agent = stage.send_with(at(1.0, 1.0), at(138.0, 4.0), limited);
    stage.run(90.0);
    assert!(stage.position(agent).distance(at(129.5, 4.0)) < 0.2, "{}", stage.position(agent));
    assert_eq!(stage.status(agent), AgentStatus::NoPath);
    assert_eq!(stage.count(agent, EventKind::PathFailed), 1);
}

#[test]
fn debug_shapes_show_only_what_is_asked_for() {
    let mut stage = with_wall();
    let agent = stage.send(at(-20.0, 5.0), at(20.0, 5.0));
    stage.run(1.0);
    let length = |topic: Topic| {
        let mut drawing = Drawing::new(topic.bit());
        stage.world.draw(&mut drawing, 0);
        assert!(
            drawing.triangles().is_empty()
                && drawing.lines().iter().all(|line| line.topic == topic)
        );
        drawing.lines().iter().map(|line| line.corners[0].distance(line.corners[1])).sum::<f32>()
    };
    assert!((length(Topic::Paths) - stage.world.remaining_distance(agent).unwrap()).abs() < 1e-3);
    assert!((length(Topic::Walls) - (4.0 * 79.0 + 2.0 * 44.0)).abs() < 2.0);
    assert!((length(Topic::Radii) - 3.62).abs() < 0.05);
    assert!(
        [Topic::Corridors, Topic::Targets, Topic::Velocities, Topic::Forces]
            .into_iter()
            .all(|topic| length(topic) > 0.5)
    );
    let mut drawing = Drawing::new(Topic::Ground.bit());
    stage.world.draw(&mut drawing, 0);
    let area: f32 = drawing
        .triangles()
        .iter()
        .map(|shape| shape.corners)
        .map(|[a, b, c]| (b - a).cross(c - a).y / 2.0)
        .sum();
    assert!(
        (f64::from(area)
            - stage.world.pathfinder(stage.surface, 0).unwrap().mesh().walkable_area())
        .abs()
            < 0.1
    );
}

#[test]
fn after_a_respawn_the_same_goal_is_a_new_order() {
    let mut stage = Stage::open();
    let agent = stage.send(at(0.0, 0.0), at(8.0, 0.0));
    for by_warp in [true, false] {
        stage.all_arrive_within(4.0);
        match by_warp {
            true => stage.world.warp(agent, Vec3::ZERO).unwrap(),
            false => stage.world.set_positions(&[agent], &[Vec3::ZERO]).unwrap(),
        }
        stage.world.go_to(agent, at(8.0, 0.0)).unwrap();
    }
    stage.all_arrive_within(4.0);
    assert_eq!(stage.count(agent, EventKind::Arrived), 3);
}

#[test]
fn the_same_goal_brings_an_agent_closer_once_its_arrival_radius_has_shrunk() {
    let (mut stage, goal) = (Stage::open(), at(20.0, 0.0));
    let agent =
        stage.send_with(Vec3::ZERO, goal, settings(|settings| settings.arrival_radius = 10.0));
    stage.all_arrive_within(5.0);
    stage
        .world
        .set_agent_settings(agent, settings(|settings| settings.arrival_radius = 1.0))
        .unwrap();
    stage.world.go_to(agent, goal).unwrap();
    stage.all_arrive_within(5.0);
    assert!(stage.position(agent).distance(goal) <= 1.0);
    assert_eq!(stage.count(agent, EventKind::Arrived), 2);
}

#[test]
fn a_chaser_whose_target_escapes_is_no_longer_arrived() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 20.0, 20.0], [25.0, 0.0, 40.0, 20.0]], &[]);
    let [chaser, target] = [2.0, 5.0].map(|x| stage.add(at(x, 5.0), AgentSettings::default()));
    stage.world.chase_agent(chaser, target).unwrap();
    stage.all_arrive_within(2.0);
    stage.world.warp(target, at(30.0, 5.0)).unwrap();
    stage.run(1.0);
    assert_eq!(stage.status(chaser), AgentStatus::Moving);
}
