//! What is inside a closed shape, and meshes of cluttered levels.

use glam::{vec2, vec3};
use wayfold::bake::{Role, Source};
use wayfold::debug::{Drawing, Topic};
use wayfold::geometry::Pose;
use wayfold::path::{PathOptions, PathStatus, Pathfinder};
use wayfold::{Vec3, Workers};
use wayfold_levels::Mesh;

use crate::support::*;

#[test]
fn there_is_no_mesh_inside_a_box_across_a_tile_border() {
    for (offset, sunk) in OFFSETS.into_iter().zip([0.0, 0.0, 0.5, -0.05]) {
        let centre = vec3(32.0, 0.0, 32.0) + offset.with_y(0.0) % 2.0;
        let (min, max) = (centre - vec3(3.0, sunk, 3.0), centre + vec3(3.0, 4.0, 3.0));
        let closed = closed_box(min, max);
        // Exporters give each face its own vertices.
        let split = Mesh {
            vertices: closed
                .triangles
                .concat()
                .iter()
                .map(|&id| closed.vertices[id as usize])
                .collect(),
            triangles: (0..12).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect(),
            ..Mesh::default()
        };
        let hull = Source::convex_hull(&closed.vertices).unwrap();
        for solid in [block(min, max), hull, source(&closed), source(&split)] {
            let mesh = bake(&[source(&floor(40.0, 40.0)), solid]);
            for (x, z) in [(-1.9, -1.9), (1.9, -1.9), (0.0, 0.0), (-1.9, 1.9), (1.9, 1.9)] {
                assert_eq!(ground(&mesh, centre + vec3(x, 0.0, z)), None);
                assert_eq!(ground(&mesh, centre + vec3(x, 4.0, z)), Some(4.0));
            }
            assert_eq!(island_count(&mesh), 2);
        }
    }
}

#[test]
fn a_room_with_a_door_keeps_its_floor() {
    let mut level = floor(20.0, 20.0);
    for (min, max) in [
        (vec3(5.0, 0.0, 5.0), vec3(5.3, 3.0, 15.0)),
        (vec3(14.7, 0.0, 5.0), vec3(15.0, 3.0, 15.0)),
        (vec3(5.0, 0.0, 14.7), vec3(15.0, 3.0, 15.0)),
        (vec3(5.0, 0.0, 5.0), vec3(9.0, 3.0, 5.3)),
        (vec3(11.0, 0.0, 5.0), vec3(15.0, 3.0, 5.3)),
        (vec3(5.0, 2.2, 5.0), vec3(15.0, 3.3, 15.0)),
    ] {
        level.add_box(min, max);
    }
    for offset in OFFSETS {
        let mesh = bake_tiled(&[at(source(&level), offset)], 40);
        let path = walk(mesh, vec3(10.0, 0.0, 2.0) + offset, vec3(10.0, 0.0, 12.0) + offset);
        assert!((path.unwrap().length - 10.0).abs() < 1e-3);
    }
}

#[test]
fn a_shell_that_faces_inward_keeps_its_floor_alone_or_as_a_cavity() {
    let mut shell = closed_box(Vec3::ZERO, vec3(12.0, 4.0, 12.0));
    shell.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    let mut thick = shell.clone();
    thick.add_box(Vec3::splat(-1.0), vec3(13.0, 5.0, 13.0));
    for offset in OFFSETS {
        for (level, islands) in [(&shell, 1), (&thick, 2)] {
            let mesh = bake_tiled(&[at(source(level), offset)], 32);
            assert!(ground(&mesh, vec3(6.0, 0.0, 6.0) + offset).is_some());
            assert_eq!(island_count(&mesh), islands);
        }
    }
}

#[test]
fn a_hollow_source_is_not_filled() {
    let sky = block(vec3(-1.0, -1.0, -1.0), vec3(11.0, 9.0, 11.0)).with_role(Role::Hollow).unwrap();
    assert_eq!(ground(&bake(&[source(&floor(10.0, 10.0)), sky]), vec3(5.0, 0.0, 5.0)), Some(0.0));
}

#[test]
fn overlapping_boxes_give_sound_polygons_and_transitive_reachability() {
    for seed in 0..24 {
        let tile_size = [16, 37, 128][seed as usize % 3];
        let mesh = bake_tiled(&[source(&clutter(seed, 200))], tile_size);
        assert_sound(&mesh);
        let places: Vec<(Vec3, u32)> = (mesh.polygons().step_by(mesh.polygon_count() / 12))
            .map(|polygon| {
                let middle = polygon.vertices().sum::<Vec3>() / polygon.vertices().len() as f32;
                (middle, polygon.island())
            })
            .filter(|&(middle, _)| ground(&mesh, middle).is_some())
            .collect();
        let pathfinder = Pathfinder::new(mesh, &Workers::none());
        // Being on the same island is an equivalence, so matching it is being transitive.
        for (start, goal) in places.iter().flat_map(|a| places.iter().map(move |b| (a, b))) {
            let path = pathfinder.find_path(start.0, goal.0, &PathOptions::default()).unwrap();
            assert_eq!(path.status == PathStatus::Complete, start.1 == goal.1, "seed {seed}");
        }
    }
}

#[test]
fn agents_stand_within_five_centimetres_of_terrain() {
    let height = |x: f32, z: f32| libm::sinf(x / 4.0) * libm::cosf(z / 4.0);
    for (offset, spacing) in OFFSETS.into_iter().zip([1.0, 0.5, 0.3, 1.0]) {
        let mut level = Mesh::default();
        level.add_terrain(vec2(0.0, 0.0), vec2(64.0, 64.0), spacing, height);
        let (mesh, mut random) = (bake(&[at(source(&level), offset)]), Random(5));
        for _ in 0..2000 {
            let point = random.point(Vec3::splat(0.6), Vec3::splat(63.4));
            let point = point.with_y(height(point.x, point.z)) + offset;
            assert!((ground(&mesh, point).unwrap() - point.y).abs() < 0.05, "{point}");
        }
    }
}

#[test]
fn the_drawing_lies_on_hills_and_ramps_and_covers_the_ground_once() {
    let hills = |x: f32, z: f32| libm::sinf(x / 4.0) * libm::cosf(z / 4.0);
    let ramp = |x: f32, _: f32| (x - 12.0).clamp(0.0, 8.0) / 2.0;
    for height in [hills as fn(f32, f32) -> f32, ramp] {
        let mut level = Mesh::default();
        level.add_terrain(vec2(0.0, 0.0), vec2(32.0, 32.0), 0.5, height);
        let finder = Pathfinder::new(bake(&[source(&level)]), &Workers::none());
        let mut drawing = Drawing::new(Topic::Ground.bit() | Topic::Walls.bit());
        drawing.add_pathfinder(&finder, Pose::IDENTITY);
        let triangles = drawing.triangles().iter().map(|shape| shape.corners);
        let middles = triangles.clone().map(|[a, b, c]| (a + b + c) / 3.0);
        let walls = drawing.lines().iter().map(|line| line.corners[0].midpoint(line.corners[1]));
        for point in middles.chain(walls) {
            assert!((point.y - height(point.x, point.z)).abs() < 0.1, "{point}");
        }
        let area: f32 = triangles.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
        assert!((f64::from(area) - finder.mesh().walkable_area()).abs() < 0.1);
        assert!(drawing.triangles().len() < 3000, "{}", drawing.triangles().len());
    }
}

#[test]
fn smooth_terrain_takes_under_half_a_byte_a_cell() {
    let mut level = Mesh::default();
    let height = |x: f32, z: f32| 5.0 * libm::sinf(x / 20.0) * libm::cosf(z / 15.0);
    level.add_terrain(vec2(0.0, 0.0), vec2(128.0, 128.0), 1.0, height);
    assert!(bake(&[source(&level)]).to_bytes().len() < 512 * 512 / 2);
}

#[test]
fn a_flat_floor_reports_its_own_height() {
    assert_eq!(ground(&bake(&[source(&floor(9.0, 9.0))]), vec3(4.0, 0.2, 4.0)), Some(0.0));
    for offset in OFFSETS {
        let mesh = bake(&[at(source(&floor(9.0, 9.0)), offset)]);
        assert!((ground(&mesh, offset + vec3(4.0, 0.2, 4.0)).unwrap() - offset.y).abs() < 0.002);
    }
}
