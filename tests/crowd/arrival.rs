//! One agent: how it follows a path, turns and stops.

use glam::Vec3Swizzles;
use wayfold::crowd::{AgentSettings, AgentStatus, EventKind};
use wayfold::navmesh::Filter;
use wayfold::steering::Movement;
use wayfold::world::QueryOptions;
use wayfold::{Random, Vec2, Vec3};

use crate::stage::{Stage, at, cuboid, rectangle, settings};

fn zigzag() -> Stage {
    let walls: Vec<[f32; 4]> = (0..5)
        .map(|index| (8.0 + 8.0 * index as f32, (index % 2) as f32 * 4.0))
        .map(|(x, z)| [x, z, x + 1.0, z + 8.0])
        .collect();
    Stage::flat(&[[0.0, 0.0, 50.0, 12.0]], &walls)
}

fn vehicle(turn_radius: f32, arrival_radius: f32) -> AgentSettings {
    settings(|settings| {
        settings.locomotion.movement = Movement::HeadingFirst;
        settings.locomotion.minimum_turn_radius = turn_radius;
        settings.locomotion.pivot_rate = 20.0;
        settings.arrival_radius = arrival_radius;
    })
}

#[test]
fn a_fast_agent_on_a_zigzag_arrives_once_and_cleanly_at_any_rate() {
    for (rate, speed) in [10.0, 15.0, 60.0, 240.0]
        .into_iter()
        .flat_map(|rate| [3.5, 8.0, 14.0].map(|speed| (rate, speed)))
    {
        let mut stage = zigzag();
        stage.time_step = 1.0 / rate;
        let goal = at(47.0, 2.0);
        let agent = stage.send_with(
            at(2.0, 2.0),
            goal,
            settings(|settings| settings.locomotion.max_speed = speed),
        );
        stage.run_until(30.0, |stage| {
            assert!(stage.world.remaining_distance(agent).unwrap().is_finite());
            stage.status(agent) == AgentStatus::Arrived
        });
        let rest = stage.position(agent);
        stage.run(2.0);
        let context = format!("{rate} Hz, {speed} m/s");
        assert_eq!(stage.count(agent, EventKind::Arrived), 1, "{context}");
        assert_eq!(
            (stage.state(agent).velocity, stage.position(agent)),
            (Vec3::ZERO, rest),
            "{context}"
        );
        assert!(rest.distance(goal) <= 0.1, "{context}");
        let near: Vec<f32> = stage
            .trail(agent)
            .iter()
            .map(|state| state.position.distance(goal))
            .skip_while(|&distance| distance > 3.0)
            .collect();
        assert!(near.windows(2).all(|pair| pair[1] <= pair[0]), "overshoot at {context}");
    }
}

#[test]
fn a_route_through_long_and_short_polygons_is_straight_between_corners() {
    let mut random = Random::new(5);
    let mut number = |range: f32| random.next_fraction() as f32 * range;
    for _ in 0..10 {
        let walls: Vec<[f32; 4]> = (0..25)
            .map(|_| (8.0 + number(80.0), number(60.0), 0.3 + number(4.0)))
            .map(|(x, z, size)| [x, z, x + size, z + size])
            .collect();
        let mut stage = Stage::flat(&[[0.0, 0.0, 100.0, 60.0]], &walls);
        let (start, goal) = (at(2.0, 2.0 + number(56.0)), at(98.0, 2.0 + number(56.0)));
        let path = stage.world.find_path(start, goal, &QueryOptions::default()).unwrap();
        let agent = stage.send(start, goal);
        stage.all_arrive_within(path.length / 3.5 + 1.0);
        assert!(stage.walked(agent) < path.length * 1.002);
        let off_line = |place: Vec3, leg: &[Vec3]| {
            let along = leg[1] - leg[0];
            place.distance(
                leg[0]
                    + along
                        * ((place - leg[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0),
            )
        };
        for state in stage.trail(agent) {
            assert!(
                path.points.windows(2).any(|leg| off_line(state.position, leg) < 0.2),
                "{state:?} drifted"
            );
        }
        let turn = |first: Vec3, second: Vec3| {
            libm::atan2f(first.xz().perp_dot(second.xz()), first.dot(second)).abs()
        };
        let needed: f32 = path
            .points
            .windows(3)
            .map(|points| turn(points[1] - points[0], points[2] - points[1]))
            .sum();
        let moving = stage
            .trail(agent)
            .windows(2)
            .filter(|pair| pair.iter().all(|state| state.velocity.length() > 1.0));
        assert!(
            moving.map(|pair| turn(pair[0].velocity, pair[1].velocity)).sum::<f32>()
                < 1.3 * needed + 0.1,
            "it wiggled"
        );
    }
}

#[test]
fn alone_an_agent_keeps_its_speed_round_a_corner() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 20.0, 3.0], [17.0, 0.0, 20.0, 20.0]], &[]);
    let agent = stage.send(at(1.0, 1.5), at(18.5, 19.0));
    stage.all_arrive_within(12.0);
    let round_corner =
        stage.trail(agent).windows(2).filter(|pair| pair[0].position.distance(at(17.0, 3.0)) < 6.0);
    let slowest = round_corner
        .map(|pair| pair[0].position.distance(pair[1].position) * 60.0)
        .fold(f32::MAX, f32::min);
    assert!((0.9 * 3.5..=3.51).contains(&slowest), "{slowest}");
}

#[test]
fn a_tiny_waypoint_radius_never_stops_an_agent_at_a_corner() {
    for arrival_radius in [0.0, 0.5, 2.0] {
        let mut stage = Stage::open();
        let agent = stage.add(
            at(0.0, 0.0),
            settings(|settings| {
                (settings.waypoint_radius, settings.arrival_radius) = (0.01, arrival_radius)
            }),
        );
        let route = [at(10.0, 0.0), at(10.0, 10.0), at(20.0, 12.0), at(20.0, 25.0)];
        stage.world.follow_route(agent, &route, false).unwrap();
        stage.all_arrive_within(15.0);
        let trail = stage.trail(agent);
        assert!(trail[30..trail.len() - 30].iter().all(|state| state.velocity.length() > 3.0));
        assert!(route.iter().all(|point| {
            trail.iter().any(|state| state.position.distance(*point) < 1.25 * arrival_radius + 0.1)
        }));
        assert_eq!(stage.count(agent, EventKind::Arrived), 1);
    }
}

#[test]
fn a_heading_first_agent_obeys_its_yaw_limit_and_never_slips() {
    let mut stage = zigzag();
    let settings = vehicle(2.0, 0.5);
    let agent = stage.send_with(at(2.0, 2.0), at(47.0, 2.0), settings);
    stage.all_arrive_within(60.0);
    for pair in stage.trail(agent).windows(2) {
        let speed = pair[0].velocity.length();
        let limit = (speed / 2.0).max(20_f32.to_radians()).min(720_f32.to_radians());
        assert!(pair[0].heading.xz().perp_dot(pair[1].heading.xz()).abs() <= limit / 60.0 + 1e-4);
        assert!(
            (pair[1].position - pair[0].position).xz().perp_dot(pair[1].heading.xz()).abs() < 1e-3,
            "slip: {pair:?}"
        );
    }
}

#[test]
fn a_wide_turning_circle_never_orbits_a_goal_or_a_waypoint() {
    for (bearing, distance) in
        (0..24).flat_map(|bearing| [1.6, 2.5, 4.0, 7.0].map(|distance| (bearing, distance)))
    {
        for is_waypoint in [false, true] {
            let mut stage = Stage::open();
            let agent = stage.send_with(at(0.0, -8.0), at(0.0, 40.0), vehicle(3.2, 1.5));
            stage.run(2.0);
            let offset = Vec2::from_angle((bearing as f32 * 15.0).to_radians()) * distance;
            let goal = stage.position(agent) + at(offset.x, offset.y);
            let route = if is_waypoint { vec![goal, at(25.0, 0.0)] } else { vec![goal] };
            stage.world.follow_route(agent, &route, false).unwrap();
            stage.all_arrive_within(25.0);
            let turned: f32 = stage
                .trail(agent)
                .windows(2)
                .map(|pair| pair[0].heading.xz().perp_dot(pair[1].heading.xz()))
                .sum();
            assert!(
                turned.abs() < std::f32::consts::TAU * route.len() as f32,
                "orbit at {bearing}, {distance}"
            );
            assert!(stage.trail(agent).iter().any(|state| state.position.distance(goal) <= 3.21));
        }
    }
}

#[test]
fn an_agent_takes_a_cheap_road_and_keeps_off_closed_ground() {
    let road = rectangle([-5.0, 10.0, 105.0, 12.0]).with_area(1).unwrap();
    let mut stage = Stage::new(vec![rectangle([-5.0, -5.0, 105.0, 20.0]), road]);
    let filters = [Filter::ALL.with_cost(1, 0.25).unwrap(), Filter::ALL, Filter::ALL.with_mask(1)];
    let ends = [(0.0, 0.0), (-2.0, -2.0), (5.0, 15.0)];
    let agents = [0, 1, 2].map(|index| {
        stage.send_with(
            at(0.0, ends[index].0),
            at(100.0, ends[index].1),
            settings(|settings| settings.path.filter = filters[index]),
        )
    });
    stage.run(40.0);
    let depths = |index: usize| {
        stage
            .trail(agents[index])
            .iter()
            .filter(|state| (10.0..90.0).contains(&state.position.x))
            .map(|state| state.position.z)
            .collect::<Vec<f32>>()
    };
    assert!(depths(0).iter().all(|z| (9.9..=12.0).contains(z)), "it left the road");
    assert!(depths(1).iter().all(|&z| z < 0.0));
    assert_eq!(
        agents.map(|agent| stage.status(agent)),
        [AgentStatus::Arrived, AgentStatus::Arrived, AgentStatus::NoPath]
    );
    assert!(stage.trail(agents[2]).iter().all(|state| state.position.z <= 10.001));
}

#[test]
fn an_agent_stands_on_rolling_ground() {
    let height = |x: f32, z: f32| libm::sinf(x / 4.0) * libm::cosf(z / 4.0);
    let mut terrain = wayfold_levels::Mesh::default();
    terrain.add_terrain(Vec2::ZERO, Vec2::splat(64.0), 0.5, height);
    let mut stage = Stage::new(vec![crate::stage::solid(&terrain)]);
    let agents = [(1.0, 63.0), (30.0, 2.0), (62.0, 20.0)]
        .map(|(from, to)| stage.send(at(1.0, from), at(63.0, to)));
    stage.all_arrive_within(30.0);
    for state in agents.iter().flat_map(|&agent| stage.trail(agent)) {
        assert!((state.position.y - height(state.position.x, state.position.z)).abs() < 0.05);
    }
}

#[test]
fn a_fast_agent_that_swings_wide_of_a_corner_does_not_turn_back_to_it() {
    let boxes = [
        [25.0, 25.0, 39.0, 33.0],
        [45.0, 20.0, 48.0, 34.0],
        [52.0, 22.0, 60.0, 24.0],
        [45.0, 34.0, 48.0, 50.0],
    ];
    for (speed, rate) in
        [5.0, 7.0, 10.0].into_iter().flat_map(|speed| [(speed, 30.0), (speed, 60.0)])
    {
        for start in [at(21.0, 27.0), at(30.0, 22.0), at(42.0, 40.0)] {
            let walls = boxes
                .map(|[left, near, right, far]| cuboid(at(left, near), Vec3::new(right, 3.0, far)));
            let mut stage = Stage::new(
                [cuboid(Vec3::new(0.0, -1.0, 0.0), at(64.0, 50.0))]
                    .into_iter()
                    .chain(walls)
                    .collect(),
            );
            stage.time_step = 1.0 / rate;
            let agent = stage.send_with(
                start,
                at(53.0, 28.0),
                settings(|settings| settings.locomotion.max_speed = speed),
            );
            stage.all_arrive_within(12.0);
            let beyond = stage.trail(agent).iter().skip_while(|state| state.position.x < 48.5);
            let slowest = beyond
                .take_while(|state| state.position.z < 21.0)
                .map(|state| state.velocity.x)
                .fold(f32::INFINITY, f32::min);
            let turned_back = stage.trail(agent).iter().any(|state| {
                state.position.x > 48.5
                    && state.position.z < 21.0
                    && state.velocity.x < 0.0
                    && state.velocity.z < 0.0
            });
            assert!(!turned_back, "at {speed} m/s and {rate} Hz from {start}, down to {slowest}");
        }
    }
}
