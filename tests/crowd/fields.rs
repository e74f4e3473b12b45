//! Agents that follow flow fields.

use glam::Vec3Swizzles;
use wayfold::crowd::{AgentSettings, AgentStatus, EventKind};
use wayfold::flow::{CostGrid, Footprint, Goal, GridFieldOptions, GridLayout, Lane};
use wayfold::navmesh::{Filter, Link};
use wayfold::path::PathOptions;
use wayfold::steering::Movement;
use wayfold::world::{FieldHandle, GridHandle};
use wayfold::{Vec2, Vec3};

use crate::stage::*;

pub fn square(centre: Vec3, half: f32) -> Footprint {
    Footprint::rectangle(centre, Vec2::splat(half), 0.0).unwrap()
}

impl Stage {
    /// A grid that is open over the whole of [`Stage::open`], and a field on it.
    pub fn open_grid(&mut self) -> (GridHandle, FieldHandle) {
        let layout =
            GridLayout { origin: at(-50.0, -50.0), cell_size: 1.0, width: 100, height: 100 };
        self.field_on(CostGrid::new(layout, &[1; 10_000]).unwrap())
    }

    pub fn field_on(&mut self, grid: CostGrid) -> (GridHandle, FieldHandle) {
        let grid = self.world.add_grid(Some(self.surface), grid).unwrap();
        (grid, self.world.add_grid_field(grid, GridFieldOptions::default()).unwrap())
    }

    fn mesh_field(&mut self, options: PathOptions) -> FieldHandle {
        self.world.add_mesh_field(self.surface, 0, options).unwrap()
    }

    fn lead(&mut self, field: FieldHandle, goal: &Goal) {
        let job = self.world.start_field(field, goal).unwrap();
        self.world.wait_for_job(job).unwrap();
    }

    pub fn lead_to(&mut self, field: FieldHandle, goal: Vec3) {
        self.lead(field, &Goal::point(goal).unwrap());
    }

    /// A square of `side` by `side` followers.
    fn muster(&mut self, field: FieldHandle, corner: Vec3, side: u32) {
        for index in 0..side * side {
            let agent = self.add(
                corner + at((index % side) as f32, (index / side) as f32) * 1.2,
                AgentSettings::default(),
            );
            self.world.follow_field(agent, field).unwrap();
        }
    }

    /// The least distance from any trail, from step `first` on, to a square.
    pub fn clearance_of(&self, centre: Vec3, half: f32, first: usize) -> f32 {
        let states = self.trails.iter().flat_map(|trail| &trail[first..]);
        states
            .map(|state| ((state.position - centre).xz().abs() - half).max(Vec2::ZERO).length())
            .fold(f32::INFINITY, f32::min)
    }

    fn furthest_from(&self, point: Vec3) -> f32 {
        self.agents.iter().map(|&agent| self.position(agent).distance(point)).fold(0.0, f32::max)
    }

    #[track_caller]
    fn assert_settled(&mut self) {
        self.run(1.0);
        let spots: Vec<Vec3> = self.agents.iter().map(|&agent| self.position(agent)).collect();
        self.run(3.0);
        for (&agent, spot) in self.agents.iter().zip(spots) {
            assert!(
                self.position(agent).distance(spot) < 0.01
                    && self.status(agent) == AgentStatus::Arrived,
                "from {spot} to {:?}",
                self.state(agent)
            );
        }
    }
}

#[test]
fn a_lone_follower_goes_straight_and_stops_on_the_goal_at_any_rate_and_with_a_turning_circle() {
    for (time_step, movement) in
        [(1.0 / 60.0, Movement::Free), (0.1, Movement::Free), (1.0 / 60.0, Movement::HeadingFirst)]
    {
        let (mut stage, goal) = (Stage::open(), at(21.3, 7.9));
        stage.time_step = time_step;
        let (_, field) = stage.open_grid();
        let agent = stage.add(
            at(-20.0, -9.0),
            settings(|settings| {
                (settings.locomotion.movement, settings.locomotion.minimum_turn_radius) =
                    (movement, 2.0)
            }),
        );
        stage.world.follow_field(agent, field).unwrap();
        stage.run(0.5);
        assert_eq!((stage.status(agent), stage.walked(agent)), (AgentStatus::WaitingForPath, 0.0));
        stage.lead_to(field, goal);
        stage.all_arrive_within(16.0);
        stage.assert_settled();
        let is_free = movement == Movement::Free;
        assert!(
            stage.position(agent).distance(goal) < if is_free { 0.11 } else { 2.0 },
            "{}",
            stage.position(agent)
        );
        assert!(
            stage.walked(agent) < 44.63 + if is_free { 0.0 } else { 2.0 }
                && stage.count(agent, EventKind::Arrived) == 1
        );
        assert_eq!(stage.searches, 0);
    }
}

#[test]
fn an_army_passes_a_gap_between_buildings_without_touching_them_and_settles_round_its_goal() {
    let mut stage = Stage::open();
    let (grid, field) = stage.open_grid();
    let towers = [at(0.0, -12.0), at(0.0, 12.0)];
    towers.iter().for_each(|&tower| _ = stage.world.stamp(grid, &square(tower, 10.0)).unwrap());
    stage.lead_to(field, at(30.0, 0.0));
    stage.muster(field, at(-35.0, -7.0), 12);
    stage.all_arrive_within(70.0);
    stage.assert_settled();
    assert!(towers.iter().all(|&tower| stage.clearance_of(tower, 10.0, 0) > 0.45));
    assert!(stage.furthest_from(at(30.0, 0.0)) < 10.5, "{}", stage.furthest_from(at(30.0, 0.0)));
    assert!(stage.closest_approach() > 0.8);
    assert!(stage.agents.iter().all(|&agent| stage.count(agent, EventKind::Arrived) == 1));
}

#[test]
fn an_army_marches_down_a_lane_and_gathers_at_a_castle_while_a_tower_goes_up_on_it() {
    let mut stage = Stage::open();
    let ((grid, field), castle) = (stage.open_grid(), square(at(-30.0, 25.0), 6.0));
    stage.world.stamp(grid, &castle).unwrap();
    let lane =
        Lane::new(&[at(-30.0, -15.0), at(25.0, -15.0), at(25.0, 25.0), at(-30.0, 25.0)]).unwrap();
    stage.lead(field, &Goal::footprint(castle).along(lane.with_width(8.0).unwrap()));
    stage.muster(field, at(-42.0, -20.0), 10);
    stage.run(9.0);
    // It lands on the head of the column.
    let tower = at(-3.0, -15.0);
    stage.world.stamp(grid, &square(tower, 3.0)).unwrap();
    stage.run(4.0);
    let first = stage.trails[0].len();
    stage.all_arrive_within(70.0);
    stage.assert_settled();
    assert!(
        stage.clearance_of(tower, 3.0, first) > 0.0
            && stage.clearance_of(at(-30.0, 25.0), 6.0, 0) > 0.45
    );
    assert!(
        stage
            .trails
            .iter()
            .all(|trail| trail.iter().any(|state| state.position.distance(at(25.0, 5.0)) < 7.0))
    );
    assert!(
        stage.furthest_from(at(-30.0, 25.0)) < 16.0,
        "{}",
        stage.furthest_from(at(-30.0, 25.0))
    );
}

#[test]
fn a_column_flows_round_a_tower_on_its_lane_without_a_jam() {
    for (aside, radius) in [(0.0, 3.5), (0.8, 3.5), (2.5, 5.0)] {
        let mut stage = Stage::open();
        stage.time_step = 1.0 / 30.0;
        let (grid, field) = stage.open_grid();
        stage.world.stamp(grid, &Footprint::circle(at(-10.0, aside), radius).unwrap()).unwrap();
        let lane = Lane::new(&[at(-48.0, 1.0), at(48.0, -1.5)]).unwrap();
        stage.lead(field, &Goal::lane(lane.with_width(9.0).unwrap()));
        stage.muster(field, at(-42.0, -5.0), 10);
        // The last of them would take 12 s with no tower.
        stage.run_until(32.0, |stage| {
            stage.agents.iter().all(|&agent| stage.position(agent).x > 0.0)
        });
        let blocked = stage.events.iter().filter(|event| event.1 == EventKind::Blocked).count();
        assert!(blocked <= 5, "{blocked} of 100 were blocked by a tower of radius {radius}");
    }
}

#[test]
fn a_follower_that_is_cut_off_waits_and_goes_on_when_the_way_opens() {
    let mut stage = Stage::open();
    let (grid, field) = stage.open_grid();
    stage.lead_to(field, at(20.0, 0.0));
    stage.muster(field, at(-10.0, 0.0), 1);
    stage.run(1.0);
    let wall = stage
        .world
        .stamp(grid, &Footprint::rectangle(Vec3::ZERO, Vec2::new(1.0, 50.0), 0.0).unwrap())
        .unwrap();
    stage.run(2.0);
    stage.world.stamp(grid, &square(at(30.0, 30.0), 1.0)).unwrap();
    stage.run(3.0);
    let agent = stage.agents[0];
    assert!(
        stage.status(agent) == AgentStatus::NoPath
            && stage.position(agent).x < -5.0
            && stage.count(agent, EventKind::PathFailed) == 1
    );
    stage.world.unstamp(wall).unwrap();
    stage.all_arrive_within(10.0);
}

#[test]
fn settled_followers_stay_through_a_far_stamp_leave_a_new_building_and_follow_a_new_goal() {
    let mut stage = Stage::open();
    let (grid, field) = stage.open_grid();
    stage.lead_to(field, Vec3::ZERO);
    stage.muster(field, at(-15.0, -3.0), 5);
    stage.all_arrive_within(15.0);
    stage.world.stamp(grid, &square(at(30.0, 30.0), 2.0)).unwrap();
    stage.assert_settled();
    stage.world.stamp(grid, &square(Vec3::ZERO, 2.0)).unwrap();
    stage.run(10.0);
    assert!(stage.clearance_of(Vec3::ZERO, 2.0, stage.trails[0].len() - 1) > 0.0);
    stage.lead_to(field, at(-20.0, 20.0));
    stage.step();
    stage.all_arrive_within(20.0);
    assert!(stage.furthest_from(at(-20.0, 20.0)) < 5.0);
}

#[test]
fn followers_get_round_walls_of_the_navmesh_that_the_grid_shows_coarsely_or_not_at_all() {
    let walls = [[-20.0, -50.0, -19.0, 10.3], [-0.3, -10.7, 0.4, 50.0], [15.0, -6.0, 17.0, 6.0]];
    for cell_size in [0.0, 0.5, 1.0, 3.0] {
        let mut stage = Stage::flat(
            &[[-50.0, -50.0, 50.0, 50.0]],
            &walls[if cell_size == 0.0 { 2 } else { 0 }..],
        );
        stage.time_step = 1.0 / 30.0;
        let mesh = stage.world.pathfinder(stage.surface, 0).unwrap().mesh().clone();
        let (_, field) = if cell_size == 0.0 {
            stage.open_grid()
        } else {
            stage.field_on(CostGrid::from_navmesh(&mesh, cell_size, 0.0, &Filter::ALL).unwrap())
        };
        stage.lead_to(field, at(30.0, 0.0));
        stage.muster(field, at(-35.0, -3.0), 5);
        stage.all_arrive_within(45.0);
        assert!(stage.furthest_from(at(30.0, 0.0)) < 5.0, "cells of {cell_size}");
    }
}

#[test]
fn a_field_on_the_navmesh_leads_over_links_to_another_storey_with_no_search() {
    let mut stage = Stage::new(vec![
        cuboid(Vec3::new(0.0, -1.0, 0.0), at(40.0, 30.0)),
        cuboid(Vec3::new(0.0, 4.0, 0.0), Vec3::new(30.0, 4.5, 30.0)),
    ]);
    let links = [5.0, 25.0].map(|z| {
        stage
            .world
            .add_link(stage.surface, stage.surface, Link::new(at(33.0, z), Vec3::new(28.0, 4.5, z)))
            .unwrap()
    });
    stage.world.rebuild(stage.surface).unwrap();
    let (field, goal) = (stage.mesh_field(PathOptions::default()), Vec3::new(6.0, 4.5, 6.0));
    stage.lead_to(field, goal);
    stage.muster(field, at(4.0, 4.0), 4);
    stage.run(2.0);
    assert!(stage.searches == 16 && stage.world.statistics().expansions == 0);
    stage.world.set_link_enabled(links[0], false).unwrap();
    stage.all_arrive_within(45.0);
    stage.assert_settled();
    assert!(
        stage.furthest_from(goal) < 4.0
            && stage.trails.iter().all(|trail| trail.iter().any(|state| state.position.z > 23.0))
    );
}

#[test]
fn followers_of_a_navmesh_field_take_its_road_and_reach_a_building_with_a_sealed_yard() {
    let walls = [
        [60.0, -10.0, 80.0, -3.0],
        [60.0, 3.0, 80.0, 10.0],
        [60.0, -3.0, 70.0, 3.0],
        [76.0, -3.0, 80.0, 3.0],
    ];
    let mut stage = Stage::flat(&[[-5.0, -20.0, 100.0, 20.0]], &walls);
    stage
        .world
        .add_source(stage.surface, rectangle([0.0, 10.0, 58.0, 13.0]).with_area(1).unwrap())
        .unwrap();
    stage.world.rebuild(stage.surface).unwrap();
    let mut options = PathOptions::default();
    options.filter = Filter::ALL.with_cost(1, 0.25).unwrap();
    let field = stage.mesh_field(options);
    stage.lead_to(field, at(68.0, 0.0));
    stage.muster(field, Vec3::ZERO, 2);
    stage.all_arrive_within(30.0);
    assert!(stage.furthest_from(at(59.5, 0.0)) < 2.5, "{:?}", stage.world.field_goals(field));
    assert!(stage.trails.iter().all(|trail| trail.iter().any(|state| state.position.z > 9.5)));
}

#[test]
fn followers_stop_when_their_field_goes_and_cannot_follow_one_off_their_surface() {
    let mut stage = Stage::open();
    let (grid, field) = stage.open_grid();
    stage.lead_to(field, at(20.0, 0.0));
    stage.muster(field, Vec3::ZERO, 1);
    stage.run(1.0);
    let agent = stage.agents[0];
    assert!((stage.world.remaining_distance(agent).unwrap() - 17.0).abs() < 1.0);
    assert!(stage.world.agent_path(agent).unwrap().last().unwrap().distance(at(20.0, 0.0)) < 0.1);
    stage.world.remove_grid(grid).unwrap();
    stage.run(1.0);
    assert!(
        stage.status(agent) == AgentStatus::Idle && stage.count(agent, EventKind::PathFailed) == 1
    );

    let layout = GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width: 1, height: 1 };
    let loose = stage.world.add_grid(None, CostGrid::new(layout, &[1]).unwrap()).unwrap();
    let field = stage.world.add_grid_field(loose, GridFieldOptions::default()).unwrap();
    assert!(
        stage.world.follow_field(agent, field).unwrap_err().to_string().contains("on no surface")
    );
}

#[test]
fn followers_round_walls_settle_and_set_off_again_while_their_field_changes_in_every_step() {
    for is_on_grid in [true, false] {
        let mut stage = Stage::flat(&[[-50.0, -50.0, 50.0, 50.0]], &[[-10.0, -5.0, -9.0, 5.0]]);
        stage.time_step = 1.0 / 30.0;
        let field =
            if is_on_grid { stage.open_grid().1 } else { stage.mesh_field(PathOptions::default()) };
        stage.muster(field, at(-20.0, -2.0), 4);
        let march = |stage: &mut Stage, goal: &dyn Fn(f32) -> Vec3, seconds: f32| {
            let began = stage.time;
            while stage.time < began + seconds {
                stage.lead_to(field, goal(stage.time - began));
                stage.step();
            }
        };
        march(&mut stage, &|_| Vec3::ZERO, 20.0);
        assert!(
            stage.agents.iter().all(|&agent| stage.count(agent, EventKind::Arrived) == 1),
            "{is_on_grid}"
        );
        march(&mut stage, &|time| at(time.min(15.0) * 2.0, 0.0), 22.0);
        assert!(stage.furthest_from(at(30.0, 0.0)) < 8.0, "{is_on_grid}");
    }
}

#[test]
fn a_settled_follower_whose_new_goal_is_walled_off_has_no_path() {
    let mut stage = Stage::open();
    let (grid, field) = stage.open_grid();
    stage
        .world
        .stamp(grid, &Footprint::rectangle(at(10.0, 0.0), Vec2::new(1.0, 50.0), 0.0).unwrap())
        .unwrap();
    stage.lead_to(field, Vec3::ZERO);
    stage.muster(field, at(-2.0, 0.0), 1);
    stage.all_arrive_within(3.0);
    stage.lead_to(field, at(20.0, 0.0));
    stage.run(0.5);
    assert_eq!(
        (stage.status(stage.agents[0]), stage.count(stage.agents[0], EventKind::PathFailed)),
        (AgentStatus::NoPath, 1)
    );
}

#[test]
fn a_follower_caught_between_a_fence_of_the_navmesh_and_a_tower_of_the_grid_says_so() {
    let mut stage = Stage::flat(&[[-50.0, -50.0, 50.0, 50.0]], &[[0.0, -50.0, 1.0, 3.0]]);
    let (grid, field) = stage.open_grid();
    stage.world.stamp(grid, &square(at(0.0, 9.0), 7.0).with_carving(false)).unwrap();
    stage.lead_to(field, at(20.0, -3.0));
    stage.muster(field, at(-5.0, -3.0), 1);
    stage.run(20.0);
    assert_eq!(
        (stage.status(stage.agents[0]), stage.count(stage.agents[0], EventKind::Blocked)),
        (AgentStatus::Blocked, 1)
    );
}
