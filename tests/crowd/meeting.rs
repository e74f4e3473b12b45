//! Agents that meet.

use wayfold::crowd::{AgentSettings, AgentStatus};
use wayfold::world::{BakeOptions, WorldSettings};
use wayfold::{Vec2, Vec3};

use crate::stage::{Stage, at, cuboid, rectangle, settings};

#[test]
fn a_pair_swaps_quickly_without_touching() {
    for rate in [15.0, 30.0, 60.0, 144.0] {
        let mut stage = Stage::open();
        stage.time_step = 1.0 / rate;
        stage.send(at(-5.0, 0.0), at(5.0, 0.0));
        stage.send(at(5.0, 0.0), at(-5.0, 0.0));
        stage.all_arrive_within(4.5);
        assert!(stage.closest_approach() > 0.99);
    }
}

#[test]
fn circles_of_agents_cross_to_the_far_side() {
    for (count, radius) in [(3, 5.0), (4, 5.0), (8, 5.0), (16, 8.0), (64, 15.0)] {
        let mut stage = Stage::open();
        for index in 0..count {
            let place =
                Vec2::from_angle(std::f32::consts::TAU * index as f32 / count as f32) * radius;
            stage.send(at(place.x, place.y), -at(place.x, place.y));
        }
        stage.all_arrive_within(4.0 * 2.0 * radius / 3.5);
        assert!(stage.closest_approach() > 0.8);
    }
}

#[test]
fn two_thousand_on_one_spot_are_apart_about_as_soon_as_they_can_walk_there() {
    let mut stage = Stage::open();
    let agents = stage
        .world
        .add_agents(stage.surface, &[Vec3::ZERO; 2000], AgentSettings::default())
        .unwrap();
    // Packed, they fill a disc of 24 m, whose rim is 7 s away.
    stage.time_step = 1.0 / 30.0;
    stage.run(12.0);
    let mut places: Vec<Vec3> = agents.iter().map(|&agent| stage.position(agent)).collect();
    assert_eq!(crate::scale::overlapping(&mut places), 0);
}

#[test]
fn a_walker_brakes_at_once_for_a_body_that_appears_ahead() {
    for steps in 60..66 {
        let mut stage = Stage::open();
        let walker = stage.send(at(0.0, 0.0), at(20.0, 0.0));
        (0..steps).for_each(|_| stage.step());
        stage.add(
            stage.position(walker) + at(1.3, 0.0),
            settings(|settings| settings.locked = true),
        );
        (0..3).for_each(|_| stage.step());
        assert!(
            stage.state(walker).velocity.distance(at(3.5, 0.0)) > 0.3,
            "{:?}",
            stage.state(walker)
        );
    }
}

#[test]
fn agents_that_spawn_on_one_point_move_apart_and_rest() {
    for count in [2, 3, 10, 50] {
        let mut stage = Stage::open();
        for _ in 0..count {
            stage.add(at(3.0, 3.0), AgentSettings::default());
        }
        stage.run(15.0);
        stage.trails.iter_mut().for_each(Vec::clear);
        stage.run(1.0);
        assert!(stage.closest_approach() > 0.95, "{count}: {}", stage.closest_approach());
        assert!(stage.agents.iter().all(|&agent| stage.walked(agent) < 0.01), "{count} still move");
    }
}

#[test]
fn twenty_against_twenty_cross_a_narrow_bent_bridge() {
    for shift in [0.0, 0.3, 0.7] {
        let mut stage = Stage::flat(
            &[
                [-16.0, -8.0, 0.0, 11.0],
                [0.0, 0.0, 15.0, 3.0],
                [12.0, 0.0, 15.0, 15.0],
                [4.0, 15.0, 23.0, 31.0],
            ],
            &[],
        );
        for index in 0..20 {
            let (row, column) = (1.5 * (index / 5) as f32, 1.5 * (index % 5) as f32 + shift);
            stage.send(at(-2.0 - row, column - 2.0), at(10.0 + column, 29.0 - row));
            stage.send(at(10.0 + column, 17.0 + row), at(row - 14.0, column - 2.0));
        }
        stage.all_arrive_within(90.0);
        assert!(stage.closest_approach() > 0.8);
    }
}

#[test]
fn streams_never_lock_in_a_gap_even_one_agent_wide() {
    for (width, count, seconds) in
        [(1.2, 1, 40.0), (1.2, 6, 90.0), (2.0, 10, 90.0), (6.0, 120, 120.0)]
    {
        let mut stage = Stage::flat(
            &[[-40.0, -20.0, -4.0, 20.0], [4.0, -20.0, 40.0, 20.0], [-5.0, 0.0, 5.0, width]],
            &[],
        );
        stage.time_step = 1.0 / 30.0;
        for (index, side) in (0..count).flat_map(|index| [(index, -1.0), (index, 1.0)]) {
            let (depth, across) = (2.0 * (index / 15) as f32, 2.0 * (index % 15) as f32 - 14.0);
            stage.send(at(side * (8.0 + depth), across), at(side * (depth - 38.0), across));
        }
        stage.all_arrive_within(seconds);
        assert!(stage.closest_approach() > 0.8, "{width}: {}", stage.closest_approach());
    }
}

#[test]
fn a_hundred_round_a_corner_use_its_width_and_settle_round_one_point() {
    let mut stage = Stage::flat(
        &[[-30.0, 0.0, 30.0, 8.0], [22.0, 0.0, 30.0, 30.0], [6.0, 30.0, 46.0, 60.0]],
        &[],
    );
    let goal = at(26.0, 45.0);
    for index in 0..100 {
        stage.send(at(8.0 - 1.4 * (index / 5) as f32, 1.2 + 1.4 * (index % 5) as f32), goal);
    }
    stage.all_arrive_within(60.0);
    let berths = stage.trails.iter().map(|trail| {
        trail.iter().map(|state| state.position.distance(at(22.0, 8.0))).fold(f32::MAX, f32::min)
    });
    let wide = berths.filter(|&berth| berth > 2.5).count();
    assert!(wide >= 20, "only {wide} took the corner wide");
    let furthest =
        stage.agents.iter().map(|&agent| stage.position(agent).distance(goal)).fold(0.0, f32::max);
    assert!(furthest < 8.0, "{furthest}");
    stage.trails.iter_mut().for_each(|trail| drop(trail.drain(..trail.len() - 1)));
    stage.run(5.0);
    let restless = stage.agents.iter().map(|&agent| stage.walked(agent)).fold(0.0, f32::max);
    assert!(restless < 0.01, "{restless}");
}

#[test]
fn idlers_make_way_for_a_priority_agent_and_return() {
    for (offset, priority) in [(0.0, 90), (0.25, 90), (0.6, 90), (0.3, 50)] {
        let mut stage = Stage::open();
        let spots: Vec<Vec3> = (0..100)
            .map(|index| at((index % 10) as f32 - 4.5, (index / 10) as f32 - 4.5) * 1.2)
            .collect();
        let is_locked = |index: usize| [12, 77].contains(&index);
        for (index, &spot) in spots.iter().enumerate() {
            stage.add(spot, settings(|settings| settings.locked = is_locked(index)));
        }
        stage.send_with(
            at(-10.0, offset),
            at(10.0, offset),
            settings(|settings| settings.priority = priority),
        );
        // One of their own rank first tries to go round, and has to ask.
        stage.all_arrive_within(if priority > 50 { 2.0 } else { 3.0 } * 20.0 / 3.5);
        stage.run(6.0);
        for (index, &spot) in spots.iter().enumerate() {
            let agent = stage.agents[index];
            assert!(
                stage.position(agent).distance(spot) < 0.3,
                "idler {index} is at {} for {spot}",
                stage.position(agent)
            );
            assert!(!is_locked(index) || stage.walked(agent) == 0.0);
        }
    }
}

#[test]
fn mixed_radii_keep_their_distance_and_a_storey_above_has_no_effect() {
    let trails = [false, true].map(|with_agent_above| {
        let bridge = cuboid(Vec3::new(-2.0, 2.8, -15.0), Vec3::new(2.0, 3.0, 15.0));
        let mut stage =
            Stage::new(vec![cuboid(Vec3::new(-20.0, -1.0, -20.0), at(20.0, 20.0)), bridge]);
        stage.send_with(at(-10.0, 0.0), at(10.0, 0.0), settings(|settings| settings.radius = 0.3));
        stage.send_with(at(10.0, 0.0), at(-10.0, 0.0), settings(|settings| settings.radius = 2.0));
        if with_agent_above {
            let above = stage.send(Vec3::new(0.0, 3.0, -10.0), Vec3::new(0.0, 3.0, 10.0));
            stage.run(10.0);
            assert!(stage.trail(above).iter().all(|state| state.position.x.abs() < 1e-3));
        } else {
            stage.run(10.0);
        }
        stage.all_arrive_within(0.0);
        assert!(stage.closest_approach() > 2.295);
        stage.trails[..2].to_vec()
    });
    assert!(trails[0] == trails[1]);
}

#[test]
fn avoidance_layers_decide_who_minds_whom() {
    let mut stage = Stage::open();
    let ghost = stage.send_with(
        at(-5.0, 0.0),
        at(5.0, 0.0),
        settings(|settings| settings.avoided_layers = 0),
    );
    let polite = stage.send(at(5.0, 0.0), at(-5.0, 0.0));
    stage.all_arrive_within(5.0);
    assert!(stage.trail(ghost).iter().all(|state| state.position.z == 0.0));
    assert!(stage.trail(polite).iter().any(|state| state.position.z.abs() > 0.95));
    assert!(stage.closest_approach() > 0.95);
}

#[test]
fn each_agent_type_takes_the_gap_that_fits_it() {
    let mut options = BakeOptions::default();
    options.sizes.push(options.sizes[0]);
    options.sizes[1].radius = 1.0;
    let floors = [
        [0.0, 0.0, 30.0, 9.9],
        [0.0, 10.1, 30.0, 20.0],
        [4.2, 9.0, 5.8, 11.0],
        [23.5, 9.0, 26.5, 11.0],
    ];
    let mut stage = Stage::with(floors.map(rectangle).to_vec(), WorldSettings::default(), options);
    let small = stage.send(at(4.0, 3.0), at(4.0, 17.0));
    let large = stage.send_with(
        at(7.0, 3.0),
        at(7.0, 17.0),
        settings(|settings| (settings.agent_type, settings.radius) = (1, 1.0)),
    );
    stage.all_arrive_within(20.0);
    assert!(stage.walked(small) < 15.0 && stage.walked(large) > 35.0);
    assert_eq!(stage.status(large), AgentStatus::Arrived);
}
