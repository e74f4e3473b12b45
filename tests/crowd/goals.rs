//! Goals that are far from the mesh, or on tiles that are not loaded.

use wayfold::bake::Obstacle;
use wayfold::crowd::{AgentStatus, EventKind};
use wayfold::navmesh::{Link, TileRange};
use wayfold::path::PathStatus;
use wayfold::world::{AgentHandle, QueryOptions, SurfaceSettings};
use wayfold::{Affine3A, Vec3};

use crate::stage::{Stage, at};

impl Stage {
    /// Runs until the agent has gone as far as it can, and checks all that it says on the way.
    fn stop_short(&mut self, agent: AgentHandle, least_gap: f32) {
        self.step();
        self.run_until(40.0, |stage| {
            assert!(stage.world.agent_plan(agent).unwrap().is_partial);
            assert!(stage.world.remaining_distance(agent).unwrap() >= least_gap);
            stage.status(agent) == AgentStatus::NoPath
        });
        let counts =
            [EventKind::PathFailed, EventKind::Arrived].map(|kind| self.count(agent, kind));
        assert_eq!(counts, [1, 0]);
    }
}

#[test]
fn an_agent_sent_into_a_building_walks_to_its_wall_and_goes_in_when_it_is_torn_down() {
    for half in [4.0, 7.0, 20.0] {
        let mut stage = Stage::open();
        let place = Affine3A::from_translation(at(0.1, 0.0));
        let building = Obstacle::cuboid(Vec3::new(half, 2.0, half + 1.0)).unwrap();
        let building = building.with_transform(place).unwrap();
        let building = stage.world.add_obstacle(stage.surface, building).unwrap();
        stage.world.rebuild(stage.surface).unwrap();
        let query = stage.world.find_path(at(-30.0, 9.0), Vec3::ZERO, &QueryOptions::default());
        assert_eq!(query.unwrap().status, PathStatus::GoalOffMesh);

        let agent = stage.send(at(-30.0, 9.0), Vec3::ZERO);
        stage.stop_short(agent, half);
        assert!(stage.position(agent).distance(at(-half - 0.4, 0.0)) < 0.15);
        stage.world.remove_obstacle(building).unwrap();
        stage.all_arrive_within(8.0);
        assert!(stage.position(agent).length() < 0.15);
    }
}

#[test]
fn the_nearest_point_is_one_that_can_be_reached() {
    // The island is nearest to the goal, and nearest to the wrong arm of the agent's own ground.
    let own = [[0.0, 0.0, 40.0, 4.0], [0.0, 0.0, 4.0, 30.0], [36.0, 0.0, 40.0, 40.0]];
    let mut stage = Stage::flat(&[own[0], own[1], own[2], [0.0, 34.0, 10.0, 56.0]], &[]);
    let (near_left, above) = (stage.send(at(20.0, 2.0), at(16.0, 52.0)), Vec3::new(2.0, 9.0, 2.0));
    stage.stop_short(near_left, 20.0);
    assert!(stage.position(near_left).distance(at(36.5, 39.5)) < 0.5);
    let below = stage.send(at(10.0, 2.0), above);
    stage.stop_short(below, 9.0 - 0.01);
    assert!(stage.position(below).distance(above.with_y(0.0)) < 0.15);
}

#[test]
fn an_agent_waits_at_the_edge_of_the_loaded_tiles_and_goes_on_as_they_arrive() {
    for goal in [at(33.0, 10.0), at(35.5, 31.0), at(33.0, 33.0), at(100.0, 20.0), at(90.0, 60.0)] {
        let mut stage = Stage::flat(&[[0.0, 0.0, 128.0, 64.0]], &[]);
        let whole = stage.world.pathfinder(stage.surface, 0).unwrap().mesh().clone();
        let first = whole.only_tiles(TileRange::new([0, 0], [0, 0]).unwrap());
        stage.world.set_navmeshes(stage.surface, vec![first.into()], None).unwrap();
        let agent = stage.send(at(20.0, 20.0), goal);
        stage.stop_short(agent, 0.9);
        assert!(stage.position(agent).distance(goal.min(at(32.0, 32.0))) < 0.15, "{goal}");
        for column in 0..4 {
            let part = whole.only_tiles(TileRange::new([column, 0], [column, 1]).unwrap());
            stage.world.load_tiles(stage.surface, 0, part).unwrap();
            stage.run(13.0);
            let is_loaded = goal.x < 32.0 * (column + 1) as f32;
            assert_eq!(stage.status(agent) == AgentStatus::Arrived, is_loaded, "{goal} {column}");
        }
        assert!(stage.position(agent).distance(goal) < 0.15);
        assert_eq!(stage.count(agent, EventKind::Arrived), 1);
    }
}

#[test]
fn a_goal_just_off_a_real_edge_is_reached_even_where_that_is_the_border_of_a_tile() {
    for far_side in [31.0, 32.0, 32.5] {
        let mut stage = Stage::flat(&[[0.0, 0.0, far_side, 20.0]], &[]);
        let agent = stage.send(at(25.0, 10.0), at(33.5, 10.0));
        stage.all_arrive_within(4.0);
        assert_eq!(stage.world.remaining_distance(agent), Ok(0.0));
    }
}

#[test]
fn edits_that_bring_a_partial_path_no_nearer_cost_no_search() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 128.0, 96.0], [135.0, 0.0, 140.0, 20.0]], &[]);
    stage.send(at(2.0, 5.0), at(300.0, 5.0));
    stage.send(at(2.0, 15.0), at(138.0, 15.0));
    stage.run(0.5);
    for x in [10.0, 50.0, 120.0] {
        let place = Affine3A::from_translation(at(x, 80.0));
        let barrel = Obstacle::cuboid(Vec3::ONE).unwrap().with_transform(place).unwrap();
        stage.world.add_obstacle(stage.surface, barrel).unwrap();
        stage.run(0.5);
    }
    assert_eq!(stage.searches, 2);
}

#[test]
fn an_agent_crosses_to_the_surface_that_is_nearest_to_its_goal_and_arrives_when_that_loads() {
    let mut stage = Stage::flat(&[[-20.0, 0.0, -1.0, 20.0]], &[]);
    let island = Stage::flat(&[[0.0, 0.0, 64.0, 20.0]], &[]);
    let whole = island.world.pathfinder(island.surface, 0).unwrap().mesh().clone();
    let first = whole.only_tiles(TileRange::new([0, 0], [0, 0]).unwrap());
    let other = stage.world.add_surface(SurfaceSettings::default()).unwrap();
    stage.world.set_navmeshes(other, vec![first.into()], None).unwrap();
    stage.world.add_link(stage.surface, other, Link::new(at(-2.0, 5.0), at(1.0, 5.0))).unwrap();
    let agent = stage.send(at(-10.0, 10.0), at(50.0, 10.0));
    stage.run_until(20.0, |stage| stage.status(agent) == AgentStatus::NoPath);
    assert!(stage.position(agent).distance(at(32.0, 10.0)) < 0.15);
    assert_eq!(stage.count(agent, EventKind::Arrived), 0);
    stage.world.load_tiles(other, 0, whole).unwrap();
    stage.all_arrive_within(8.0);
    assert!(stage.position(agent).distance(at(50.0, 10.0)) < 0.15);
}
