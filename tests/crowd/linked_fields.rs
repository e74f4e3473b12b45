//! Navmesh fields that lead over links between surfaces.

use wayfold::crowd::{AgentSettings, AgentStatus, EventKind};
use wayfold::flow::{FlowSample, FlowStatus, Goal};
use wayfold::navmesh::Link;
use wayfold::path::{PathOptions, PathStatus};
use wayfold::world::{FieldHandle, QueryOptions, Snapshot, SurfaceHandle, World};
use wayfold::{Random, Vec3, Workers};

use crate::lifts::{ACROSS, Fitting, Lift, UP, add_deck, slab};
use crate::routing::{link_rooms, rooms, spot};
use crate::stage::{Stage, at};

fn sample(world: &World, field: FieldHandle, position: Vec3) -> FlowSample {
    let mut samples = [FlowSample::default()];
    world.sample_field(field, &[position], &mut samples).unwrap();
    samples[0]
}

fn field_on(world: &mut World, surface: SurfaceHandle) -> FieldHandle {
    world.add_mesh_field(surface, 0, PathOptions::default()).unwrap()
}

#[test]
fn a_field_over_random_rooms_costs_what_the_cheapest_path_does() {
    let mut crossed = 0;
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let (mut stage, surfaces) = rooms(random, 2 + seed as usize % 5);
        let world = &mut stage.world;
        link_rooms(world, &surfaces, 4 + seed as usize % 13, random);
        let goals: Vec<_> = (0..=seed % 2).map(|_| spot(world, &surfaces, random)).collect();
        let field = field_on(world, goals[0].0);
        let goals: Vec<Vec3> = goals.iter().map(|goal| goal.1).collect();
        let job = world.start_field(field, &Goal::points(&goals).unwrap()).unwrap();
        if seed % 4 < 2 {
            world.wait_for_job(job).unwrap();
        }
        world.restore(
            &Snapshot::from_bytes(&world.snapshot().to_bytes(), &Workers::none()).unwrap(),
        );
        world.wait_for_job(job).unwrap();
        for _ in 0..30 {
            let start = spot(world, &surfaces, random).1;
            let paths = goals
                .iter()
                .map(|&goal| world.find_path(start, goal, &QueryOptions::default()).unwrap());
            let best = paths
                .filter(|path| path.status == PathStatus::Complete)
                .min_by(|a, b| a.cost.total_cmp(&b.cost));
            let cost = sample(world, field, start).cost;
            match best {
                Some(path) => {
                    assert!((cost - path.cost).abs() < 0.1, "seed {seed}: {cost} {path:?}");
                    crossed += path.links.len();
                }
                None => assert!(cost.is_infinite(), "seed {seed}: {cost}"),
            }
        }
    }
    assert!(crossed > 500, "{crossed}");
}

/// Four rooms of 10 m in a row, with a link in each doorway.
fn corridor() -> (Stage, Vec<SurfaceHandle>) {
    let mut stage = Stage::new(vec![slab(Vec3::ZERO, 10.0)]);
    let mut rooms = vec![stage.surface];
    for index in 1..4 {
        let x = 10.0 * index as f32;
        rooms.push(add_deck(&mut stage, at(x, 0.0), 10.0));
        let door = Link::new(at(x - 6.0, 3.0), at(x - 4.0, 3.0));
        stage.world.add_link(rooms[index - 1], rooms[index], door).unwrap();
    }
    (stage, rooms)
}

#[test]
fn samples_lead_from_room_to_room() {
    for home in [0, 1, 3] {
        let (mut stage, rooms) = corridor();
        let field = field_on(&mut stage.world, rooms[home]);
        stage.lead_to(field, at(32.0, 0.0));
        assert!(stage.world.field_goals(field).unwrap()[0].distance(at(32.0, 0.0)) < 0.01);
        let (mut position, mut links) = (Vec3::ZERO, 0);
        for _ in 0..400 {
            let way = sample(&stage.world, field, position);
            links += usize::from(way.status == FlowStatus::AtLink);
            position = if way.status == FlowStatus::AtLink {
                way.target
            } else {
                position + way.direction * 0.1
            };
        }
        assert!(links == 3 && position.distance(at(32.0, 0.0)) < 0.11, "{links} {position}");
    }
}

#[test]
fn followers_keep_up_with_a_goal_that_goes_from_room_to_room() {
    let (mut stage, rooms) = corridor();
    let field = field_on(&mut stage.world, rooms[1]);
    for (index, &room) in rooms.iter().enumerate() {
        let agent =
            stage.world.add_agent(room, at(10.0 * index as f32, -3.0), AgentSettings::default());
        stage.agents.push(agent.unwrap());
        stage.trails.push(Vec::new());
    }
    stage.world.set_fields(&stage.agents, field).unwrap();
    stage.run(0.5);
    assert!(stage.agents.iter().all(|&agent| stage.status(agent) == AgentStatus::WaitingForPath));
    for goal in [at(32.0, 0.0), at(10.0, 0.0), at(0.0, 0.0), at(2.0, -4.0)] {
        stage.lead_to(field, goal);
        stage.step();
        stage.all_arrive_within(25.0);
        assert!(
            stage.agents.iter().all(|&agent| stage.position(agent).distance(goal) < 2.5),
            "{goal}"
        );
    }
    assert!(stage.events.iter().all(|event| event.1 != EventKind::PathFailed));

    stage.lead_to(field, at(32.0, 0.0));
    stage.run(1.0);
    stage.world.remove_field(field).unwrap();
    stage.step();
    for &agent in &stage.agents {
        assert_eq!(
            (stage.status(agent), stage.count(agent, EventKind::PathFailed)),
            (AgentStatus::Idle, 1)
        );
    }
}

#[test]
fn followers_take_a_lift() {
    for (fitting, travel) in [(Fitting::Named, UP), (Fitting::OnCar, UP), (Fitting::Named, ACROSS)]
    {
        let mut lift = Lift::new(fitting, travel, 12.0, 0.0, false);
        let (field, goal) = (field_on(&mut lift.stage.world, lift.stage.surface), lift.goal());
        lift.stage.lead_to(field, goal);
        for z in [-3.0, 0.0, 3.0] {
            let agent = lift.stage.add(at(-9.0, z), AgentSettings::default());
            lift.stage.world.follow_field(agent, field).unwrap();
        }
        let exit = sample(&lift.stage.world, field, at(1.0, 0.0) + Vec3::X * 0.3);
        assert!(exit.cost.is_finite() && exit.status != FlowStatus::AtLink, "{exit:?}");
        lift.run_until_all_arrive(3.0);
        assert!(
            lift.stage.agents.iter().all(|&agent| lift.stage.position(agent).distance(goal) < 2.0)
        );
        assert!(lift.stage.events.iter().all(|event| event.1 != EventKind::PathFailed));
    }
}
