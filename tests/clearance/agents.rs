//! Agents that keep their own radius from walls.

use wayfold::bake::{Obstacle, Source};
use wayfold::crowd::AgentStatus;
use wayfold::flow::Goal;
use wayfold::world::BakeOptions;
use wayfold::{Random, Vec3};

use crate::oracle::Yard;
use crate::support::*;

fn least_room(yard: &Yard, trail: &[Vec3]) -> f32 {
    trail.iter().map(|&own| yard.room_at(plan(own))).fold(f64::MAX, f64::min) as f32
}

/// Where a trail first comes to the wall of [`Yard::two_doors`].
fn door_taken(trail: &[Vec3]) -> Option<f32> {
    trail.iter().find(|own| own.z > 10.0).map(|own| (own.x / 5.0).round() * 5.0)
}

#[test]
fn each_size_takes_the_nearest_door_that_it_fits() {
    let yard = Yard::two_doors();
    let flat = || bake(&yard.outline(), 0.5);
    for (mesh, slack) in
        [(flat(), 0.002), (imported(&flat()), 0.002), (bake(&yard.solids(), 0.25), 0.2)]
    {
        let (mut world, surface) = world_of(mesh);
        for (radius, door) in [(0.5, Some(5.0)), (1.0, Some(25.0)), (1.6, None), (2.0, None)] {
            let agent = world.add_agent(surface, at(5.0, 3.0), of_radius(radius)).unwrap();
            world.go_to(agent, at(5.0, 17.0)).unwrap();
            let (status, trail) = walk(&mut world, agent);
            assert_eq!(door_taken(&trail), door, "radius {radius}");
            assert_eq!(status, door.map_or(AgentStatus::NoPath, |_| AgentStatus::Arrived));
            assert!(least_room(&yard, &trail) > radius - slack, "radius {radius}");
            world.remove_agent(agent).unwrap();
        }
    }
}

#[test]
fn the_clearance_can_be_set_apart_from_the_radius() {
    let (mut world, surface) = world_of(bake(&Yard::two_doors().outline(), 0.5));
    for (radius, clearance, door) in [(2.0, 0.0, 5.0), (2.0, 1.0, 25.0), (0.3, 1.0, 25.0)] {
        let mut settings = of_radius(radius);
        (settings.keeps_radius, settings.path.clearance) = (false, clearance);
        let agent = world.add_agent(surface, at(5.0, 3.0), settings).unwrap();
        world.go_to(agent, at(5.0, 17.0)).unwrap();
        assert_eq!(door_taken(&walk(&mut world, agent).1), Some(door));
        world.remove_agent(agent).unwrap();
    }
}

#[test]
fn agents_of_many_sizes_keep_clear_of_walls_and_of_each_other() {
    for seed in seeds(12) {
        let random = &mut Random::new(seed);
        let yard = Yard::random(random);
        let (mut world, surface) = world_of(bake(&yard.outline(), 0.25));
        let (mut agents, mut taken) = (Vec::new(), Vec::<Vec3>::new());
        for radius in [2.0, 1.0, 1.0, 0.77, 0.5, 0.5, 0.3, 0.25] {
            let [start, goal] = [0; 2].map(|_| {
                loop {
                    let point = lifted(yard.roomy_point(1.2 * f64::from(radius) + 0.6, random));
                    if taken.iter().all(|other| other.distance(point) > 3.2) {
                        taken.push(point);
                        break point;
                    }
                }
            });
            let agent = world.add_agent(surface, start, of_radius(radius)).unwrap();
            world.go_to(agent, goal).unwrap();
            agents.push((agent, radius, world.is_reachable(start, goal, &query(radius)).unwrap()));
        }
        for _ in 0..1200 {
            world.step(TIME_STEP).unwrap();
            let place = |agent| world.agent(agent).unwrap().position;
            for (index, &(agent, radius, _)) in agents.iter().enumerate() {
                assert!(
                    least_room(&yard, &[place(agent)]) > radius - 0.002,
                    "seed {seed}, {radius}"
                );
                for &(other, other_radius, _) in &agents[..index] {
                    let gap = place(agent).distance(place(other)) / (radius + other_radius);
                    assert!(
                        gap > 0.84,
                        "seed {seed}: {radius} and {other_radius} overlap, at {gap}"
                    );
                }
            }
        }
        for &(agent, ..) in agents.iter().filter(|own| own.2) {
            assert_eq!(world.agent(agent).unwrap().status, AgentStatus::Arrived, "seed {seed}");
        }
    }
}

#[test]
fn an_obstacle_that_narrows_a_door_shuts_out_only_those_who_no_longer_fit() {
    let (mut world, surface) = world_of(bake(&Yard::two_doors().outline(), 0.25));
    let agent = world.add_agent(surface, at(25.0, 3.0), of_radius(1.0)).unwrap();
    world.go_to(agent, at(25.0, 17.0)).unwrap();
    world.step(TIME_STEP).unwrap();
    let post =
        Obstacle::cuboid(Vec3::splat(0.6)).unwrap().with_transform(placement(at(24.1, 10.0), 0.0));
    let post = world.add_obstacle(surface, post.unwrap()).unwrap();
    assert_eq!(walk(&mut world, agent).0, AgentStatus::NoPath);
    let path = world.find_path(at(25.6, 3.0), at(25.6, 17.0), &query(0.85)).unwrap();
    assert!((path.length - 14.0).abs() < 0.01);
    world.remove_obstacle(post).unwrap();
    (0..30).for_each(|_| world.step(TIME_STEP).unwrap());
    assert_eq!(walk(&mut world, agent).0, AgentStatus::Arrived);
}

#[test]
fn one_that_grows_beside_a_wall_walks_clear_of_it_and_then_takes_another_door() {
    let (mut world, surface) = world_of(bake(&Yard::two_doors().outline(), 0.25));
    let agent = world.add_agent(surface, at(5.0, 0.3), of_radius(0.25)).unwrap();
    world.go_to(agent, at(5.0, 17.0)).unwrap();
    world.step(TIME_STEP).unwrap();
    let before = world.agent(agent).unwrap().position;
    world.set_agent_settings(agent, of_radius(1.2)).unwrap();
    let (status, trail) = walk(&mut world, agent);
    assert_eq!((status, door_taken(&trail)), (AgentStatus::Arrived, Some(25.0)));
    let strides = [&[before], &trail[..]].concat();
    assert!(strides.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.13));
}

#[test]
fn an_agent_keeps_its_radius_over_bakes_for_other_sizes() {
    let yard = Yard::two_doors();
    let (mut world, surface) = world_of(bake(&yard.outline(), 1.0));
    world.add_source(surface, yard.outline().remove(0)).unwrap();
    let agent = world.add_agent(surface, at(5.0, 3.0), of_radius(1.0)).unwrap();
    for (round, baked) in [0.25, 0.5, 1.0, 0.0].into_iter().enumerate() {
        world.go_to(agent, at(5.0, [17.0, 3.0][round % 2])).unwrap();
        (0..20).for_each(|_| world.step(TIME_STEP).unwrap());
        let mut options = BakeOptions::default();
        options.sizes[0].radius = baked;
        world.bake(surface, options).unwrap();
        let (status, trail) = walk(&mut world, agent);
        assert!(
            status == AgentStatus::Arrived && least_room(&yard, &trail) > 0.998,
            "baked for {baked}"
        );
    }
}

#[test]
fn followers_of_a_field_keep_their_radius_whether_or_not_the_field_does() {
    for clearance in [0.0, 1.0] {
        let yard = Yard::two_doors();
        let (mut world, surface) = world_of(bake(&yard.outline(), 0.25));
        let field = world.add_mesh_field(surface, 0, keeping(clearance)).unwrap();
        let job = world.start_field(field, &Goal::point(at(5.0, 17.0)).unwrap()).unwrap();
        world.wait_for_job(job).unwrap();
        let cost = |world: &wayfold::world::World| {
            let mut samples = [Default::default()];
            world.sample_field(field, &[at(5.0, 3.0)], &mut samples).unwrap();
            let path = world.find_path(at(5.0, 3.0), at(5.0, 17.0), &query(clearance)).unwrap();
            assert!((samples[0].cost - path.cost).abs() < 0.01);
            path.cost
        };
        assert_eq!(cost(&world) > 40.0, clearance > 0.0);
        let agent = world.add_agent(surface, at(5.0, 3.0), of_radius(1.0)).unwrap();
        world.follow_field(agent, field).unwrap();
        let shape =
            Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(placement(at(15.0, 7.0), 0.3));
        world.add_obstacle(surface, shape.unwrap()).unwrap();
        let (status, trail) = walk(&mut world, agent);
        assert_eq!((status, door_taken(&trail)), (AgentStatus::Arrived, Some(25.0)));
        assert!(least_room(&yard, &trail) > 0.998);
        cost(&world);
    }
}

#[test]
fn area_costs_hold_on_a_wider_mesh() {
    let cells: Vec<u8> = (0..400)
        .map(|index| if index % 20 < 14 && (8..12).contains(&(index / 20)) { 2 } else { 0 })
        .collect();
    let (world, _) = world_of(bake(&[Source::grid(20, 20, 1.0, &cells).unwrap()], 0.25));
    let mut options = query(2.0);
    options.path.filter = options.path.filter.with_cost(2, 100.0).unwrap();
    let path = world.find_path(at(3.0, 3.0), at(3.0, 17.0), &options).unwrap();
    assert!((path.cost - (4.0 + 2.0 * 146_f32.sqrt())).abs() < 0.05, "{path:?}");
}

#[test]
fn small_agents_get_past_a_giant_that_stands_at_a_door_which_it_does_not_fit() {
    for (radius, x, sides) in [1.6, 2.0, 3.0].into_iter().flat_map(|radius| {
        [2.0, 5.0, 8.0]
            .into_iter()
            .flat_map(move |x| [[1.0, 17.0], [17.0, 1.0]].map(|own| (radius, x, own)))
    }) {
        let (mut world, surface) = world_of(bake(&Yard::two_doors().outline(), 0.25));
        let giant = world.add_agent(surface, at(12.0, 4.0), of_radius(radius)).unwrap();
        world.go_to(giant, at(5.0, 17.0)).unwrap();
        assert_eq!(walk(&mut world, giant).0, AgentStatus::NoPath);
        let small = world.add_agent(surface, at(x, sides[0]), of_radius(0.5)).unwrap();
        world.go_to(small, at(x, sides[1])).unwrap();
        assert_eq!(walk(&mut world, small).0, AgentStatus::Arrived, "{radius}, {x}, {sides:?}");
    }
}
