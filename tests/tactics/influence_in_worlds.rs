use glam::{Quat, Vec2, Vec3};
use wayfold::debug::{Drawing, Topic};
use wayfold::flow::{CostGrid, Footprint};
use wayfold::geometry::Pose;
use wayfold::navmesh::Filter;
use wayfold::tactics::{Combination, Extreme, InfluenceMap, Stamp};
use wayfold::world::{
    GridHandle, InfluenceHandle, InfluenceSettings, SurfaceSettings, World, WorldSettings,
};

use crate::support::*;

fn open_world(change: impl Fn(&mut InfluenceSettings)) -> (World, GridHandle, InfluenceHandle) {
    let mut world = World::new(WorldSettings::default()).unwrap();
    let grid = world.add_grid(None, grid_of(30, 10, |_| false)).unwrap();
    let mut settings = InfluenceSettings::default();
    change(&mut settings);
    let map = world.add_influence_map(grid, settings).unwrap();
    (world, grid, map)
}

fn mark(point: Vec3, strength: f32) -> [Stamp; 1] {
    [Stamp::new(point, 0.0, strength)]
}

#[test]
fn influence_fades_and_spreads_alike_at_any_frame_rate() {
    for rate in [4, 10, 60, 240] {
        let (mut world, _, map) = open_world(|settings| {
            (settings.half_life, settings.spread_speed, settings.half_distance) = (1.0, 4.25, 4.0);
        });
        world.stamp_influence(map, &mark(at(0.5, 5.5), 16.0)).unwrap();
        (0..2 * rate).for_each(|_| world.step(1.0 / rate as f32).unwrap());
        for (x, expected) in [(0.5, 4.0), (4.5, 2.0), (8.5, 1.0), (9.5, 0.0)] {
            assert_near(world.sample_influence(map, at(x, 5.5)).unwrap(), expected, 1e-3);
        }
    }
}

#[test]
fn a_footprint_is_a_wall_from_when_it_is_stamped_until_it_is_removed() {
    let (mut world, grid, map) = open_world(|settings| settings.spread_speed = 60.0);
    let wall = Footprint::rectangle(at(15.0, 5.0), Vec2::new(1.0, 9.0), 0.0).unwrap();
    let footprint = world.stamp(grid, &wall).unwrap();
    world.stamp_influence(map, &[Stamp::new(at(12.0, 5.0), 10.0, 1.0)]).unwrap();
    (0..10).for_each(|_| world.step(0.1).unwrap());
    assert_eq!(world.sample_influence(map, at(17.5, 5.0)), Ok(0.0));
    world.unstamp(footprint).unwrap();
    world.step(0.1).unwrap();
    assert!(world.sample_influence(map, at(17.5, 5.0)).unwrap() > 0.3);
}

#[test]
fn a_map_rides_on_its_surface_and_goes_with_its_grid() {
    let (mut world, _, still) = open_world(|_| {});
    let surface = world.add_surface(SurfaceSettings::default()).unwrap();
    let grid = world.add_grid(Some(surface), grid_of(30, 10, |_| false)).unwrap();
    let map = world.add_influence_map(grid, InfluenceSettings::default()).unwrap();
    let poses = [1.0, 2.5]
        .map(|yaw| Pose::new(at(100.0, -40.0) * yaw, Quat::from_rotation_y(yaw)).unwrap());
    world.set_surface_pose(surface, poses[0]).unwrap();
    world.stamp_influence(map, &mark(poses[0].to_world(at(7.5, 3.5)), 2.0)).unwrap();
    world.set_surface_pose(surface, poses[1]).unwrap();
    let moved = poses[1].to_world(at(7.5, 3.5));
    assert_near(world.sample_influence(map, moved).unwrap(), 2.0, 1e-3);
    let best = world.best_influence(map, Extreme::Highest).unwrap();
    assert!(best.unwrap().position.distance(moved) < 1e-3);
    assert_eq!(world.best_influence_near(map, moved + Vec3::X, 3.0, Extreme::Highest), Ok(best));
    assert_refused(world.combine_influence(map, still, Combination::Add, 1.0), "different poses");

    world.remove_grid(grid).unwrap();
    for _ in 0..2 {
        assert_refused(world.sample_influence(map, moved), "stale");
        world.draw(&mut Drawing::new(u32::MAX), 0);
        world.step(0.1).unwrap();
    }
}

#[test]
fn a_map_combines_with_another_or_itself_and_is_in_the_state_hash() {
    let (mut world, grid, map) = open_world(|_| {});
    let other = world.add_influence_map(grid, InfluenceSettings::default()).unwrap();
    let empty = world.state_hash();
    world.fill_influence(other, 3.0).unwrap();
    assert_ne!(world.state_hash(), empty);
    world.combine_influence(map, other, Combination::Add, -1.0).unwrap();
    world.combine_influence(map, map, Combination::Multiply, 2.0).unwrap();
    assert_eq!(world.influence_map(map).unwrap().values(), [18.0; 300]);
}

#[test]
fn stamping_stepping_and_sampling_allocate_nothing_once_warm() {
    let (mut world, grid, map) =
        open_world(|settings| (settings.half_life, settings.spread_speed) = (2.0, 30.0));
    world.stamp(grid, &Footprint::circle(at(15.0, 5.0), 2.0).unwrap()).unwrap();
    let mut frame = || {
        world.stamp_influence(map, &[Stamp::new(at(12.0, 5.0), 10.0, 1.0)]).unwrap();
        world.step(0.1).unwrap();
        assert!(world.sample_influence(map, at(19.0, 5.0)).unwrap() > 0.0);
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (0..5).for_each(|_| frame())).count_total, 0);
}

#[test]
fn influence_is_drawn_red_or_blue_and_more_opaque_where_stronger() {
    let (mut world, _, map) = open_world(|_| {});
    world
        .stamp_influence(map, &[mark(at(1.5, 1.5), 4.0), mark(at(5.5, 1.5), -1.0)].concat())
        .unwrap();
    let drawn = |world: &World| {
        let mut drawing = Drawing::new(Topic::Influence.bit());
        world.draw(&mut drawing, 0);
        drawing.triangles().to_vec()
    };
    let [hot, _, cold, _] = drawn(&world)[..] else { panic!("two cells are four triangles") };
    assert!(hot.colour[0] > hot.colour[2] && cold.colour[2] > cold.colour[0]);
    assert_eq!(hot.colour[3], 4 * cold.colour[3]);
    let [a, b, c] = hot.corners;
    assert!(a == at(1.0, 1.0) && (b - a).cross(c - a) == Vec3::Y);
    let mut settings = world.influence_settings(map).unwrap();
    settings.drawn = false;
    world.set_influence_settings(map, settings).unwrap();
    assert!(drawn(&world).is_empty());
}

#[test]
fn a_source_leaves_the_same_values_at_any_frame_rate() {
    for (rate, strength) in [10, 60, 240].into_iter().flat_map(|rate| [(rate, 2.0), (rate, -2.0)]) {
        let (mut world, _, map) = open_world(|settings| settings.half_life = 1.0);
        for _ in 0..2 * rate {
            world.step(1.0 / rate as f32).unwrap();
            world.stamp_influence(map, &[Stamp::source(at(5.5, 5.5), 4.0, strength)]).unwrap();
        }
        for (x, share) in [(5.5, 1.0), (7.5, 0.5), (8.5, 0.25), (10.5, 0.0)] {
            assert_near(world.sample_influence(map, at(x, 5.5)).unwrap(), share * strength, 1e-5);
        }
    }
}

#[test]
fn the_rim_of_a_source_does_not_wipe_out_one_of_the_other_sign() {
    let (friend, enemy) =
        (Stamp::source(at(5.5, 5.5), 4.0, 1.0), Stamp::source(at(8.5, 5.5), 4.0, -1.0));
    for sources in [[friend, enemy], [enemy, friend]] {
        let (mut world, _, map) = open_world(|_| {});
        world.stamp_influence(map, &sources).unwrap();
        for (x, value) in [(5.5, 1.0), (6.5, 0.75), (7.5, -0.75), (8.5, -1.0)] {
            assert_near(world.sample_influence(map, at(x, 5.5)).unwrap(), value, 1e-5);
        }
    }
}

#[test]
fn one_at_the_foot_of_a_wall_neither_reads_nor_stamps_its_top() {
    let mut blocked = 0;
    for shift in 0..6 {
        let face = 8.0 + shift as f32 / 3.0;
        let scene = Scene::new(yard(Vec2::splat(24.0), &[[face, 4.0, face + 8.0, 20.0, 3.0]]));
        let mesh = scene.world.pathfinder(scene.surface, 0).unwrap().mesh();
        for cell_size in [1.0, 1.5, 2.0] {
            let grid = CostGrid::from_navmesh(mesh, cell_size, 0.0, &Filter::ALL).unwrap();
            let (top, mut map) =
                (at(face + 4.0, 12.0) + 3.0 * Vec3::Y, InfluenceMap::new(&grid).unwrap());
            for foot in [at(face - 0.55, 12.3), at(face + 8.55, 12.3)] {
                let cell = ((foot - grid.layout().origin) / cell_size).as_uvec3();
                if grid.cost(glam::uvec2(cell.x, cell.z)) != 0 {
                    continue;
                }
                blocked += 1;
                map.fill(0.0).unwrap();
                map.stamp(&grid, &[Stamp::new(top, 99.0, 1.0)]).unwrap();
                assert_eq!(map.sample(&grid, foot), Ok(0.0), "{foot} in cells of {cell_size}");
                map.fill(0.0).unwrap();
                map.stamp(&grid, &[Stamp::new(foot, 9.0, 1.0)]).unwrap();
                assert_eq!(map.sample(&grid, top), Ok(0.0), "{foot} in cells of {cell_size}");
                assert!(map.sample(&grid, foot).unwrap() > 0.5, "{foot} in cells of {cell_size}");
            }
        }
    }
    assert!(blocked > 5, "{blocked}");
}
