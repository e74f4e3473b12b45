//! Sight among outlines and grids.

use wayfold::bake::{Role, Source};
use wayfold::geometry::Pose;
use wayfold::perception::{Appearance, OccluderSettings, OccluderShape, Verdict};
use wayfold::world::SensorSettings;
use wayfold::{Affine3A, Quat, Random, Vec2, Vec3};
use wayfold_levels::Mesh;

use crate::support::*;

#[test]
fn a_grid_blocks_as_a_box_on_each_blocked_cell_would() {
    const SIDE: usize = 24;
    for (seed, cell, origin) in [(1, 1.0, 0.0), (2, 16.0, -500.0), (3, 0.3, 40.0)] {
        let mut random = Random::new(seed);
        let cells =
            [(); SIDE * SIDE].map(|()| [0, 0, 0, 1, 2, 2, Source::BLOCKED][random.below(7)]);
        let place = Affine3A::from_translation(at(origin, origin));
        let grid = Source::grid(SIDE as u32, SIDE as u32, cell, &cells).unwrap();
        let occluders = occluders_of(&[grid.with_transform(place).unwrap()]);
        let corner = |index: usize| at((index % SIDE) as f32, (index / SIDE) as f32);
        let (blocked, open): (Vec<_>, Vec<_>) =
            (0..SIDE * SIDE).partition(|&index| cells[index] == Source::BLOCKED);
        let mut boxes = Mesh::default();
        blocked.iter().for_each(|&index| {
            boxes.add_box(corner(index) - 99.0 * Vec3::Y, corner(index) + Vec3::new(1.0, 99.0, 1.0))
        });
        let (triangles, mut counts) = (corners_of(&boxes), [0; 2]);
        for _ in 0..3000 {
            let line = [(); 2].map(|()| {
                corner(open[random.below(open.len())])
                    + 0.5
                    + random.point(0.49) * Vec3::new(1.0, 90.0, 1.0)
            });
            let Some(expected) = brute_force(&triangles, line) else { continue };
            let [from, to] = line.map(|end| place.transform_point3(cell * end));
            assert_eq!(occluders.is_occluded(from, to, ALL), Ok(expected), "{from} to {to}");
            counts[usize::from(expected)] += 1;
        }
        assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
    }
}

#[test]
fn no_line_passes_between_cells_that_touch_at_a_corner() {
    const SIDE: u32 = 40;
    let cells: Vec<u8> = (0..SIDE * SIDE)
        .map(|index| if index % SIDE == index / SIDE { Source::BLOCKED } else { 0 })
        .collect();
    for cell in [1.0, 0.1, 32.0] {
        let occluders = occluders_of(&[Source::grid(SIDE, SIDE, cell, &cells).unwrap()]);
        for corner in (1..SIDE).map(|index| index as f32) {
            let [from, to] = [0.5, -0.5].map(|half| cell * at(corner + half, corner - half));
            assert_eq!(occluders.is_occluded(from, to, ALL), Ok(true), "{from} to {to}");
        }
    }
}

#[test]
fn rooms_that_abut_or_overlap_have_no_wall_between_them() {
    let rooms = [(0.0, 10.0), (10.0, 20.0), (18.0, 30.0), (31.0, 40.0)]
        .map(|(left, right)| rectangle(Vec2::new(left, 0.0), Vec2::new(right, 10.0)));
    let pillar = rectangle(Vec2::new(14.0, 7.0), Vec2::new(16.0, 9.0));
    let marks = [(Role::RemovalVolume, 0.0), (Role::AreaVolume, -6.0)].map(|(role, z)| {
        pillar
            .clone()
            .with_role(role)
            .unwrap()
            .with_transform(Affine3A::from_translation(at(0.0, z)))
            .unwrap()
    });
    let occluders = occluders_of(&[&rooms[..], &marks].concat());
    let blocked = |x, z| occluders.is_occluded(at(1.0, z), at(x, z), ALL).unwrap();
    assert_eq!([blocked(29.0, 2.0), blocked(29.0, 8.0), blocked(35.0, 2.0)], [false, true, true]);
}

#[test]
fn a_game_in_the_upright_plane_and_in_pixels_sees_round_a_flat_door() {
    let mut world = new_world();
    let (surface, _) = add_level(&mut world, &[rectangle(Vec2::ZERO, Vec2::splat(640.0))]);
    let agent = world.add_agent(surface, at(320.0, 100.0), Default::default()).unwrap();
    let leaf =
        rectangle(Vec2::new(-32.0, -4.0), Vec2::new(32.0, 4.0)).with_role(Role::RemovalVolume);
    let (leaf, place) = (
        OccluderShape::new(&[leaf.unwrap()]).unwrap(),
        Affine3A::from_translation(at(320.0, 200.0)),
    );
    for _ in 0..3 {
        world.add_occluder(Some(surface), &leaf, place, OccluderSettings::default()).unwrap();
    }
    // The surface's z becomes the world's y.
    let upright = Pose::new(Vec3::ZERO, Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
    world.set_surface_pose(surface, upright.unwrap()).unwrap();
    let settings =
        with(|own: &mut SensorSettings| (own.sight.range, own.sight.vertical_view) = (400.0, 10.0));
    let sensor = world.add_agent_sensor(agent, settings).unwrap();
    let targets = [(320.0, 300.0), (450.0, 300.0), (600.0, 150.0), (320.0, 600.0)].map(|(x, y)| {
        world
            .add_target(Vec3::new(x, y, 0.0), with(|own: &mut Appearance| own.up = Vec3::NEG_Z))
            .unwrap()
    });
    run(&mut world, 1.0);
    assert_eq!(
        targets.map(|target| world.explain_sight(sensor, target).unwrap().verdict),
        [Verdict::Occluded, Verdict::Seen, Verdict::OutsideHorizontalView, Verdict::OutOfRange]
    );
}
