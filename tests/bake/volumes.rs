//! Area types, and volumes that set or remove them.

use glam::{vec2, vec3};
use wayfold::bake::{Role, Source};
use wayfold::{Affine3A, ErrorKind, Quat, Vec3};
use wayfold_levels::Mesh;

use crate::support::*;

fn painted(shape: Source, area: u32) -> Source {
    shape.with_area(area).unwrap().with_role(Role::AreaVolume).unwrap()
}

fn removal(shape: Source) -> Source {
    shape.with_role(Role::RemovalVolume).unwrap()
}

#[test]
fn ground_takes_the_area_of_its_source_and_the_higher_where_two_coincide() {
    for offset in OFFSETS {
        let lawn = at(source(&floor(20.0, 20.0)), offset).with_area(2).unwrap();
        let road = at(source(&floor(4.0, 20.0)), offset + Vec3::X * 8.0).with_area(31).unwrap();
        for sources in [[lawn.clone(), road.clone()], [road, lawn]] {
            let mesh = bake_tiled(&sources, 36);
            let areas = [7.7, 8.1, 11.9, 12.3].map(|x| area_at(&mesh, offset + vec3(x, 0.0, 9.0)));
            assert_eq!(areas, [2, 31, 31, 2].map(Some));
            assert_eq!(island_count(&mesh), 1);
        }
    }
}

#[test]
fn an_area_volume_paints_its_own_storey_and_the_later_wins() {
    for offset in OFFSETS {
        let mut level = floor(20.0, 20.0);
        level.add_floor(vec2(0.0, 0.0), vec2(20.0, 20.0), 3.0);
        let level = at(source(&level), offset);
        let standing = block(offset + vec3(4.0, 0.0, 4.0), offset + vec3(12.0, 1.0, 12.0));
        let ball = at(Source::sphere(2.0).unwrap(), offset + vec3(12.0, 0.0, 8.0));
        let floating = block(offset + vec3(2.0, 0.3, 14.0), offset + vec3(8.0, 2.7, 18.0));
        let sources = [painted(standing, 7), level.clone(), painted(ball, 3), painted(floating, 9)];
        let mesh = bake_tiled(&sources, 32);
        for (point, area) in [
            (vec3(4.4, 0.0, 4.4), 7),
            (vec3(3.6, 0.0, 6.0), 0),
            (vec3(11.0, 0.0, 8.0), 3),
            (vec3(13.5, 0.0, 8.0), 3),
            (vec3(13.9, 0.0, 9.9), 0),
            (vec3(6.0, 3.0, 6.0), 0),
            (vec3(5.0, 0.0, 16.0), 0),
            (vec3(5.0, 3.0, 16.0), 0),
        ] {
            assert_eq!(area_at(&mesh, offset + point), Some(area), "{point}");
        }
        assert_sound(&mesh);
        assert_eq!(mesh.walkable_area(), bake_tiled(&[level], 32).walkable_area());
    }
}

#[test]
fn a_removal_volume_cuts_the_same_hole_as_a_solid_and_has_no_roof() {
    for offset in OFFSETS {
        let level = at(source(&floor(20.0, 20.0)), offset);
        let shape = block(offset + vec3(6.0, 0.0, 7.1), offset + vec3(12.3, 3.0, 12.0));
        let over = painted(block(offset - 1.0, offset + 21.0), 4);
        let removed = bake_tiled(&[level.clone(), removal(shape.clone()), over], 32);
        let mut walls = rim(&bake_tiled(&[level, shape], 32));
        walls.retain(|[start, _]| start.y < offset.y + 1.0);
        assert_eq!(rim(&removed), walls);
    }
}

#[test]
fn a_removal_volume_thinner_than_a_cell_still_blocks() {
    let point_agent = size(|size| size.radius = 0.0);
    let mut ramp = Mesh::default();
    ramp.add_terrain(vec2(0.0, 0.0), vec2(10.0, 10.0), 10.0, |x, _| x);
    for step in 0..24 {
        let centre = Vec3::splat(5.0 + step as f32 / 48.0);
        let turn = Quat::from_rotation_y((step as f32 * 7.5).to_radians());
        let transform = Affine3A::from_rotation_translation(turn, centre.with_y(0.0));
        let fence = Source::cuboid(vec3(0.001, 1.0, 9.0)).unwrap().with_transform(transform);
        let mesh = bake_for(&[source(&floor(10.0, 10.0)), removal(fence.unwrap())], point_agent);
        assert_eq!(island_count(&mesh), 2, "upright, step {step}");
        let sheet = at(Source::cuboid(vec3(9.0, 0.001, 9.0)).unwrap(), centre);
        let mesh = bake_for(&[source(&ramp), removal(sheet)], point_agent);
        assert_eq!(island_count(&mesh), 2, "level, step {step}");
    }
}

#[test]
fn a_volume_far_larger_than_the_level_costs_nothing() {
    let sea = painted(block(vec3(-1e6, -1e6, -1e6), vec3(1e6, 1.0, 1e6)), 5);
    let mesh = bake(&[source(&floor(9.0, 9.0)), sea]);
    assert_eq!((area_at(&mesh, vec3(4.0, 0.0, 4.0)), mesh.walkable_area()), (Some(5), 64.0));
}

#[test]
fn an_open_mesh_cannot_be_a_volume() {
    let made = source(&floor(9.0, 9.0)).with_role(Role::AreaVolume);
    assert_refused(made, ErrorKind::InvalidArgument, "closed");
}

#[test]
fn nobody_walks_on_an_unwalkable_source_or_in_the_shallows_under_it() {
    for (offset, depth) in
        OFFSETS.into_iter().flat_map(|offset| [0.0, 0.05, 0.3, 1.0].map(|depth| (offset, depth)))
    {
        let pond = at(source(&floor(6.0, 6.0)), offset + vec3(7.0, depth, 7.0))
            .with_role(Role::Unwalkable)
            .unwrap();
        let mesh = bake_tiled(&[at(source(&floor(20.0, 20.0)), offset), pond], 32);
        let is_ground = |x: f32| area_at(&mesh, offset + vec3(x, 0.0, 10.0)).is_some();
        assert_eq!([6.0, 6.9, 10.0].map(is_ground), [true, false, false], "depth {depth}");
        assert_eq!(island_count(&mesh), 1);
    }
}
