//! Ground that climbs and overlaps is joined across tiles and layers, with no false walls.

use std::f32::consts::TAU;

use glam::{Vec3Swizzles, vec2, vec3};
use wayfold::navmesh::NavMesh;
use wayfold::path::{PathStatus, Pathfinder};
use wayfold::{Quat, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::support::*;

const TILE_SIZES: [u32; 5] = [8, 13, 32, 50, 128];

#[test]
fn stairs_in_any_direction_have_no_wall_across_them() {
    for (offset, degrees) in OFFSETS.into_iter().zip([0.0, 90.0, 45.0, 200.0_f32]) {
        for (rise, tread) in [(0.18, 0.3), (0.4, 0.5), (0.3, 1.0)] {
            let ahead = Quat::from_rotation_y(degrees.to_radians()) * Vec3::X;
            let top = ahead * tread * 24.0 + Vec3::Y * rise * 24.0;
            let mut level = Mesh::default();
            level.add_stairs(offset, offset + top, 4.0, 24);
            for tile_size in TILE_SIZES {
                let mesh = bake_tiled(&[source(&level)], tile_size);
                assert_eq!(island_count(&mesh), 1);
                for [start, end] in rim(&mesh) {
                    let middle = (start.midpoint(end) - offset).xz();
                    let (along, aside) = (middle.dot(ahead.xz()), middle.perp_dot(ahead.xz()));
                    let is_inner = aside.abs() < 1.0 && (1.0..tread * 24.0 - 1.0).contains(&along);
                    assert!(!is_inner, "{rise} by {tread}, tiles of {tile_size}: {start} {end}");
                }
            }
        }
    }
}

#[test]
fn a_spiral_ramp_is_one_island_with_walls_only_at_its_rim() {
    const SEGMENTS: u32 = 144;
    for (offset, pitch) in OFFSETS.into_iter().zip([2.3, 3.0, 6.0, 11.0]) {
        let place = |turns: f32, radius: f32| {
            offset + Quat::from_rotation_y(turns * TAU) * vec3(radius, turns * pitch, 0.0)
        };
        let mut level = Mesh::default();
        for step in 0..=SEGMENTS {
            level.vertices.extend([3.0, 8.0].map(|radius| place(step as f32 / 48.0, radius)));
        }
        for first in (0..SEGMENTS).map(|step| 2 * step) {
            level.triangles.extend([[first, first + 1, first + 3], [first, first + 3, first + 2]]);
        }
        for tile_size in TILE_SIZES {
            let mesh = bake_tiled(&[source(&level)], tile_size);
            assert_sound(&mesh);
            assert_eq!(island_count(&mesh), 1);
            for [start, end] in rim(&mesh) {
                let middle = start.midpoint(end) - offset;
                let is_inner = (4.0..7.0).contains(&middle.xz().length())
                    && (0.1..2.9).contains(&(middle.y / pitch));
                assert!(!is_inner, "pitch {pitch}, tiles of {tile_size}: {start} {end}");
            }
            for point in (5..295).map(|step| place(step as f32 / 100.0, 5.5)) {
                assert!((ground(&mesh, point).unwrap() - point.y).abs() < 0.05, "{point}");
            }
            let length = walk(mesh, place(0.1, 4.0), place(2.9, 4.0)).unwrap().length;
            assert!((3.3..4.0).contains(&(length / (2.8 * TAU))), "{length}");
        }
    }
}

#[test]
fn stacked_storeys_stay_whole_and_apart() {
    for (offset, storey) in OFFSETS.into_iter().zip([2.0, 2.1, 3.0, 50.0]) {
        let mut level = Mesh::default();
        for number in 0..5 {
            level.add_floor(vec2(0.0, 0.0), vec2(20.0, 14.0), number as f32 * storey);
        }
        for tile_size in TILE_SIZES {
            let mesh = bake_tiled(&[at(source(&level), offset)], tile_size);
            let single = bake_tiled(&[at(source(&floor(20.0, 14.0)), offset)], 128);
            let length = |mesh| rim(mesh).iter().map(|[a, b]| a.distance(*b)).sum::<f32>();
            assert_eq!(island_count(&mesh), 5);
            assert!((length(&mesh) / length(&single) - 5.0).abs() < 0.05);
        }
    }
}

#[test]
fn the_tile_size_does_not_change_what_is_joined() {
    for seed in 0..12 {
        let sources = [source(&clutter(100 + seed, 120))];
        let bake = |tile_size: u32, radius: f32| {
            let mut settings = tiles_of(tile_size);
            (settings.edge_error, settings.minimum_island_area) = (0.0, 0.0);
            let bake = wayfold::bake::Bake::new(&sources).settings(settings);
            bake.run(size(|size| size.radius = radius), &Workers::none()).unwrap()
        };
        let outline = |mesh: &NavMesh| {
            let walls: f32 = rim(mesh).iter().map(|[a, b]| a.xz().distance(b.xz())).sum();
            (walls, mesh.walkable_area())
        };
        // A gap within a cell of the limit may go either way, so two other radii are the judges.
        let [narrow, wide] = [0.4, 0.625].map(|radius| bake(256, radius));
        let middle = |corners: Vec<Vec3>| corners.iter().sum::<Vec3>() / corners.len() as f32;
        let places = wide.polygons().step_by(3).map(|own| middle(own.vertices().collect()));
        let places: Vec<Vec3> = places.collect();
        let joined = |mesh: NavMesh| -> Vec<bool> {
            let (finder, options) = (Pathfinder::new(mesh, &Workers::none()), Default::default());
            let status = |&[a, b]: &[Vec3; 2]| finder.find_path(a, b, &options).unwrap().status;
            places.array_windows().map(|ends| status(ends) == PathStatus::Complete).collect()
        };
        let (may, must, expected) = (joined(narrow), joined(wide), outline(&bake(256, 0.5)));
        assert!(may.contains(&false) && must.contains(&true));
        for tile_size in TILE_SIZES {
            let mesh = bake(tile_size, 0.5);
            // A sharp corner is blunted where a tile's border cuts it.
            let found @ (walls, area) = outline(&mesh);
            assert!(
                (walls / expected.0 - 1.0).abs() < 0.005
                    && (area / expected.1 - 1.0).abs() < 0.0005,
                "seed {seed}, tiles of {tile_size}: {found:?}, not {expected:?}"
            );
            for (index, is_joined) in joined(mesh).into_iter().enumerate() {
                let is_right = if is_joined { may[index] } else { !must[index] };
                assert!(is_right, "seed {seed}, tiles of {tile_size}: {}", places[index]);
            }
        }
    }
}
