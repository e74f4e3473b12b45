//! Grids that follow their navmeshes, and buildings that stop everyone.

use wayfold::bake::Obstacle;
use wayfold::crowd::{AgentSettings, AgentState};
use wayfold::flow::{CostGrid, Footprint, GridLayout, SpawnOptions};
use wayfold::navmesh::{Filter, TileRange};
use wayfold::world::{BakeOptions, GridHandle, QueryOptions, Snapshot, SurfaceSettings, World};
use wayfold::{Affine3A, Random, UVec2, Vec2, Vec3, Workers};

use crate::fields::square;
use crate::scale::allocations_of;
use crate::stage::*;

fn building(centre: Vec3, half: Vec2, yaw: f32) -> Obstacle {
    let place = Affine3A::from_translation(centre + Vec3::Y) * Affine3A::from_rotation_y(yaw);
    Obstacle::cuboid(Vec3::new(half.x, 1.0, half.y)).unwrap().with_transform(place).unwrap()
}

fn costs(grid: &CostGrid) -> Vec<u8> {
    let GridLayout { width, height, .. } = grid.layout();
    (0..width * height).map(|index| grid.cost(UVec2::new(index % width, index / width))).collect()
}

impl Stage {
    fn sample(&self, cell_size: f32) -> CostGrid {
        let mesh = self.world.pathfinder(self.surface, 0).unwrap().mesh();
        CostGrid::from_navmesh(mesh, cell_size, 0.0, &Filter::ALL).unwrap()
    }

    fn cost_at(&self, grid: GridHandle, point: Vec3) -> u8 {
        let grid = self.world.cost_grid(grid).unwrap();
        grid.cost(grid.layout().cell_at(point).unwrap())
    }

    fn has_ground(&self, point: Vec3) -> bool {
        let mut query = QueryOptions::default();
        query.path.snap_distance = 0.5;
        self.world.ground_at(point, &query).unwrap().is_some()
    }

    fn rebuild(&mut self) {
        self.world.rebuild(self.surface).unwrap();
    }
}

#[test]
fn one_building_stops_everyone_however_it_is_given() {
    for (is_sampled, is_footprint) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut stage = Stage::open();
        let (grid, field) =
            if is_sampled { stage.field_on(stage.sample(1.0)) } else { stage.open_grid() };
        stage.lead_to(field, at(15.0, 1.0));
        let follower = stage.add(at(-15.0, 1.0), AgentSettings::default());
        stage.world.follow_field(follower, field).unwrap();
        stage.send(at(-15.0, -2.0), at(15.0, -2.0));
        stage.run(0.5);
        if is_footprint {
            stage.world.stamp(grid, &square(Vec3::ZERO, 4.0)).unwrap();
        } else {
            let building = building(Vec3::ZERO, Vec2::splat(4.0), 0.0);
            stage.world.add_obstacle(stage.surface, building).unwrap();
        }
        stage.all_arrive_within(14.0);
        assert!(stage.clearance_of(Vec3::ZERO, 4.0, 0) > 0.49, "{is_sampled} {is_footprint}");

        // A unit that the game moves by the field's samples.
        let (mut unit, mut sample) = (at(-15.0, 1.0), [Default::default()]);
        for _ in 0..200 {
            stage.world.sample_field(field, &[unit], &mut sample).unwrap();
            unit = unit.move_towards(sample[0].target, 0.25);
            assert!(unit.abs().max_element() >= 4.0, "{is_sampled} {is_footprint}");
        }
        assert!(unit.distance(at(15.0, 1.0)) < 0.1);
    }
}

#[test]
fn after_any_edits_a_sampled_grid_equals_a_fresh_sample_and_survives_a_snapshot() {
    for (seed, cell_size) in [(1, 0.7), (2, 1.0), (3, 2.5)] {
        let mut stage = Stage::new(vec![cuboid(Vec3::new(-50.0, -1.0, -50.0), at(50.0, 50.0))]);
        let mut random = Random::new(seed);
        let mut within = |low: f32, high: f32| low + (high - low) * random.next_fraction() as f32;
        let whole = stage.world.pathfinder(stage.surface, 0).unwrap().mesh().clone();
        let grid = stage.world.add_grid(Some(stage.surface), stage.sample(cell_size)).unwrap();
        let mut obstacles = Vec::new();
        for round in 0..40 {
            let (world, surface) = (&mut stage.world, stage.surface);
            let place = at(within(-45.0, 45.0), within(-45.0, 45.0));
            let tile = [place.x, place.z].map(|metres| (metres / 32.0).floor() as i32);
            let tile = TileRange::new(tile, tile).unwrap();
            match round % 8 {
                2 => world.remove_obstacle(obstacles.remove(0)).unwrap(),
                3 => world.unload_tiles(surface, tile).unwrap(),
                4 => drop(world.add_source(surface, cuboid(place, place + 3.0)).unwrap()),
                5 => world.load_tiles(surface, 0, whole.only_tiles(tile)).unwrap(),
                6 => {
                    let bytes = world.snapshot().to_bytes();
                    world.restore(&Snapshot::from_bytes(&bytes, &Workers::none()).unwrap());
                }
                _ => {
                    let half = Vec2::new(within(0.0, 1.0), within(0.1, 25.0));
                    let wall = building(place, half, within(0.0, 3.0));
                    obstacles.push(world.add_obstacle(surface, wall).unwrap());
                }
            }
            stage.rebuild();
            let followed = stage.world.cost_grid(grid).unwrap();
            let mesh = stage.world.pathfinder(stage.surface, 0).unwrap().mesh();
            let fresh = CostGrid::from_navmesh_with_layout(mesh, followed.layout(), &Filter::ALL);
            assert!(costs(followed) == costs(&fresh.unwrap()), "seed {seed}, round {round}");
        }
    }
}

#[test]
fn what_the_game_painted_or_stamped_outlasts_changes_of_the_navmesh() {
    let mut stage = Stage::flat(&[[0.0, 0.0, 30.0, 30.0]], &[[20.0, 0.0, 21.0, 30.0]]);
    let grid = stage.world.add_grid(Some(stage.surface), stage.sample(1.0)).unwrap();
    stage.world.set_grid_costs(grid, UVec2::new(0, 10), UVec2::new(25, 1), &[7; 25]).unwrap();
    stage.world.stamp(grid, &square(at(10.0, 13.0), 1.0).with_cost(30)).unwrap();
    let places = [at(10.5, 10.5), at(10.5, 12.5), at(3.5, 10.5), at(20.5, 10.5), at(10.5, 8.5)];
    let house = building(at(10.0, 10.0), Vec2::splat(4.0), 0.0);
    let house = stage.world.add_obstacle(stage.surface, house).unwrap();
    stage.rebuild();
    assert_eq!(places.map(|place| stage.cost_at(grid, place)), [0, 0, 7, 7, 0]);
    stage.world.remove_obstacle(house).unwrap();
    stage.rebuild();
    assert_eq!(places.map(|place| stage.cost_at(grid, place)), [7, 30, 7, 7, 1]);
}

#[test]
fn resampling_costs_the_same_on_a_large_grid_as_on_a_small_one() {
    let work = [64.0, 512.0].map(|side| {
        let mut stage = Stage::flat(&[[0.0, 0.0, side, side]], &[]);
        let mut grid = stage.sample(1.0);
        let house = building(at(10.0, 10.0), Vec2::ONE, 0.0);
        stage.world.add_obstacle(stage.surface, house).unwrap();
        stage.rebuild();
        let mesh = stage.world.pathfinder(stage.surface, 0).unwrap().mesh();
        allocations_of(|| assert!(grid.resample(mesh)))
    });
    assert!(work[1] <= 2 * work[0], "{work:?}");
}

#[test]
fn a_footprint_carves_its_own_shape_from_its_own_storey_until_it_is_taken_away() {
    let storey = |y: f32| cuboid(Vec3::new(0.0, y - 0.2, 0.0), Vec3::new(30.0, y, 30.0));
    let ring = [(5, 5), (25, 5), (25, 25), (19, 25), (18, 11), (12, 11), (11, 25), (5, 25)];
    let ring = ring.map(|(x, z)| at(x as f32, z as f32));
    // The grid lies nearest to the middle storey, but not on it.
    let layout = GridLayout { origin: Vec3::Y * 4.0, cell_size: 1.0, width: 30, height: 30 };
    for is_baked_first in [true, false] {
        let mut stage = Stage::new(vec![storey(0.0)]);
        let mut world = World::new(threads(0)).unwrap();
        stage.surface = world.add_surface(SurfaceSettings::default()).unwrap();
        for y in [0.0, 2.5, 7.0] {
            world.add_source(stage.surface, storey(y)).unwrap();
        }
        let bake = |world: &mut World| world.bake(stage.surface, BakeOptions::default()).unwrap();
        if is_baked_first {
            bake(&mut world);
        }
        let grid = CostGrid::new(layout, &[1; 900]).unwrap();
        let grid = world.add_grid(Some(stage.surface), grid).unwrap();
        let horseshoe = world.stamp(grid, &Footprint::polygon(&ring).unwrap()).unwrap();
        if !is_baked_first {
            bake(&mut world);
        }
        stage.world = world;
        let ground = |stage: &mut Stage| {
            stage.run(0.2);
            let places = [(8.0, 2.5), (15.0, 2.5), (22.0, 2.5), (8.0, 0.0), (8.0, 7.0)];
            places.map(|(x, y)| stage.has_ground(Vec3::new(x, y, 20.0)))
        };
        assert_eq!(ground(&mut stage), [false, true, false, true, true]);
        let tower = Footprint::circle(at(15.0, 20.0), 2.0).unwrap();
        stage.world.set_footprint(horseshoe, &tower).unwrap();
        assert_eq!(ground(&mut stage), [true, false, true, true, true]);
        for harmless in [tower.clone().with_cost(200), tower.clone().with_carving(false)] {
            stage.world.set_footprint(horseshoe, &harmless).unwrap();
            assert_eq!(ground(&mut stage), [true; 5]);
        }
        stage.world.set_footprint(horseshoe, &tower).unwrap();
        stage.world.unstamp(horseshoe).unwrap();
        assert_eq!(ground(&mut stage), [true; 5]);

        // Nor does an obstacle on another storey block the grid.
        for (y, cost) in [(0.0, 1), (7.0, 1), (2.5, 0)] {
            let table = building(Vec3::new(5.0, y, 5.0), Vec2::ONE, 0.3);
            let table = stage.world.add_obstacle(stage.surface, table).unwrap();
            stage.rebuild();
            assert_eq!(stage.cost_at(grid, at(5.0, 5.0)), cost);
            stage.world.remove_obstacle(table).unwrap();
        }
        stage.rebuild();
        assert_eq!(costs(stage.world.cost_grid(grid).unwrap()), [1; 900]);
    }
}

#[test]
fn a_follower_walks_out_of_a_building_that_lands_on_it_or_that_it_is_spawned_in() {
    for (half, is_there_first) in [(3.0, false), (15.0, false), (3.0, true), (15.0, true)] {
        let mut stage = Stage::open();
        let (grid, field) = stage.open_grid();
        stage.lead_to(field, at(25.0, 0.0));
        let early = is_there_first.then(|| stage.add(Vec3::X, AgentSettings::default()));
        stage.world.stamp(grid, &square(Vec3::ZERO, half)).unwrap();
        stage.run(0.2);
        let agent = early.unwrap_or_else(|| stage.add(Vec3::ZERO, AgentSettings::default()));
        stage.world.follow_field(agent, field).unwrap();
        stage.all_arrive_within(20.0);
        let is_stride = |pair: &[AgentState]| pair[0].position.distance(pair[1].position) < 0.06;
        assert!(stage.trail(agent).windows(2).all(is_stride));
        assert!(stage.position(agent).distance(at(25.0, 0.0)) < 0.2);
    }
}

#[test]
fn the_follower_of_a_navmesh_field_walks_out_of_a_wide_building_too() {
    let mut stage = Stage::open();
    let field = stage.world.add_mesh_field(stage.surface, 0, Default::default()).unwrap();
    stage.lead_to(field, at(25.0, 0.0));
    let agent = stage.add(Vec3::X, AgentSettings::default());
    stage.world.follow_field(agent, field).unwrap();
    stage.world.add_obstacle(stage.surface, building(Vec3::ZERO, Vec2::splat(15.0), 0.0)).unwrap();
    stage.all_arrive_within(20.0);
    assert!(stage.position(agent).distance(at(25.0, 0.0)) < 0.2);
}

#[test]
fn a_carved_producer_still_spawns_units_on_a_fine_grid() {
    for cell_size in [0.1, 0.25, 0.5, 1.0] {
        let mut stage = Stage::flat(&[[0.0, 0.0, 30.0, 30.0]], &[]);
        let grid = stage.world.add_grid(Some(stage.surface), stage.sample(cell_size)).unwrap();
        let barracks = stage.world.stamp(grid, &square(at(10.0, 15.0), 3.0)).unwrap();
        stage.rebuild();
        let spawn = stage.world.spawn_positions(barracks, Vec3::X, 12, &SpawnOptions::default());
        assert!(spawn.unwrap().positions.iter().all(|&at| at.x > 13.7 && stage.has_ground(at)));
    }
}

#[test]
fn a_grid_from_another_navmesh_keeps_its_cells() {
    let mut stage = Stage::open();
    let foreign = Stage::flat(&[[0.0, 0.0, 30.0, 30.0]], &[[10.0, 0.0, 20.0, 25.0]]).sample(1.0);
    let grid = stage.world.add_grid(Some(stage.surface), foreign.clone()).unwrap();
    stage.rebuild();
    assert_eq!(costs(stage.world.cost_grid(grid).unwrap()), costs(&foreign));
}

#[test]
fn an_area_patch_blocks_no_cell_of_a_grid() {
    let mut stage = Stage::open();
    let (grid, _) = stage.open_grid();
    let open = stage.cost_at(grid, Vec3::ZERO);
    let patch = building(Vec3::ZERO, Vec2::splat(4.0), 0.0);
    let patch = stage.world.add_obstacle(stage.surface, patch).unwrap();
    for (area, is_open) in [(Some(3), true), (None, false), (Some(4), true)] {
        stage.world.set_obstacle_area(patch, area).unwrap();
        stage.rebuild();
        assert_eq!(stage.cost_at(grid, Vec3::ZERO) == open, is_open, "{area:?}");
    }
}
