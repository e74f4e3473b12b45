//! Slope, climb, headroom and radius, on both sides of each threshold.

use glam::{Vec3Swizzles, vec2, vec3};
use wayfold::bake::{AgentSize, Bake, Source};
use wayfold::{Affine3A, Quat, Vec3, Workers};
use wayfold_levels::Mesh;

use crate::support::*;

/// Whether the level can be walked between two points, which must not depend on where it stands
/// or which way it faces.
#[track_caller]
fn can_cross(level: &Mesh, size: AgentSize, ends: [Vec3; 2]) -> bool {
    let answers = OFFSETS.into_iter().zip([0.0, 90.0, 45.0, 200.0_f32]).map(|(offset, degrees)| {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let transform = Affine3A::from_rotation_translation(turn, offset);
        let [start, goal] = ends.map(|end| transform.transform_point3(end));
        let sources = [source(level).with_transform(transform).unwrap()];
        let mesh = Bake::new(&sources).settings(tiles_of(24)).run(size, &Workers::none()).unwrap();
        walk(mesh, start, goal).is_some()
    });
    let answers: Vec<bool> = answers.collect();
    assert!(answers.iter().all(|&answer| answer == answers[0]), "{answers:?} for {size:?}");
    answers[0]
}

#[test]
fn a_ramp_is_walked_up_to_the_slope_limit() {
    for (limit, climb) in [(20.0, 0.4), (45.0, 0.4), (45.0, 0.05), (60.0, 0.4), (70.0, 0.1)] {
        for (degrees, expected) in [(limit - 1.0, true), (limit, true), (limit + 1.0_f32, false)] {
            let rise = libm::tanf(degrees.to_radians());
            let mut level = Mesh::default();
            let height = |x: f32, _| (x - 4.0).clamp(0.0, 4.0) * rise;
            level.add_terrain(vec2(0.0, 0.0), vec2(12.0, 4.0), 4.0, height);
            let size = size(|size| (size.slope, size.climb) = (limit, climb));
            let ends = [vec3(2.0, 0.0, 2.0), vec3(10.0, 4.0 * rise, 2.0)];
            assert_eq!(can_cross(&level, size, ends), expected, "{degrees}° for {size:?}");
        }
    }
}

#[test]
fn a_step_is_climbed_up_to_the_limit() {
    for climb in [0.05, 0.2, 0.4, 0.75] {
        for (step, expected) in [(climb - 0.02, true), (climb, true), (climb + 0.02, false)] {
            let mut level = floor(10.0, 4.0);
            level.add_box(vec3(5.0, 0.0, 0.0), vec3(10.0, step, 4.0));
            let ends = [vec3(2.0, 0.0, 2.0), vec3(8.0, step, 2.0)];
            assert_eq!(
                can_cross(&level, size(|size| size.climb = climb), ends),
                expected,
                "{step}"
            );
        }
    }
}

#[test]
fn a_beam_is_passed_under_down_to_the_height() {
    for height in [1.0, 1.83, 2.0] {
        for (room, expected) in [(height + 0.02, true), (height, true), (height - 0.02, false)] {
            for width in [0.02, 2.0] {
                let mut level = floor(10.0, 4.0);
                level.add_box(vec3(4.0, room, -1.0), vec3(4.0 + width, room + 0.3, 5.0));
                let ends = [vec3(2.0, 0.0, 2.0), vec3(8.0, 0.0, 2.0)];
                let size = size(|size| size.height = height);
                assert_eq!(can_cross(&level, size, ends), expected, "{room}");
            }
        }
    }
}

#[test]
fn a_wall_of_no_thickness_stops_even_a_point() {
    let mut level = floor(10.0, 4.0);
    level.vertices.extend([vec3(5.0, 0.0, -9.0), vec3(5.0, 0.0, 13.0), vec3(5.0, 9.0, 2.0)]);
    level.triangles.push([4, 5, 6]);
    let ends = [vec3(2.0, 0.0, 2.0), vec3(8.0, 0.0, 2.0)];
    assert!(!can_cross(&level, size(|size| size.radius = 0.0), ends));
}

#[test]
fn a_point_agent_gets_the_whole_floor() {
    let mut level = floor(40.0, 40.0);
    level.add_box(vec3(10.0, 0.0, 18.0), vec3(30.0, 3.0, 22.0));
    for tile_size in [8, 40, 128] {
        let sources = [source(&level)];
        let bake = Bake::new(&sources).settings(tiles_of(tile_size));
        let mesh = bake.run(size(|size| size.radius = 0.0), &Workers::none()).unwrap();
        assert_eq!(mesh.walkable_area(), 1600.0);
        let path = walk(mesh, vec3(19.0, 0.0, 5.0), vec3(19.0, 0.0, 35.0)).unwrap();
        assert!((path.length - 35.623).abs() < 1e-3, "{}", path.length);
    }
}

#[test]
fn the_mesh_keeps_its_radius_from_a_pillar_and_little_more() {
    for (offset, radius) in OFFSETS.into_iter().zip([0.5, 0.25, 1.0, 2.0]) {
        let centre = vec3(10.0, 0.0, 10.0) + offset;
        let sources = [
            at(source(&floor(20.0, 20.0)), offset),
            at(Source::cylinder(3.0, 6.0).unwrap(), centre),
        ];
        let mesh = bake_for(&sources, size(|size| size.radius = radius));
        let points = rim(&mesh).into_iter().filter(|[start, _]| start.y < offset.y + 1.0);
        let gaps: Vec<f32> = points
            .flat_map(|[start, end]| (0..8).map(move |step| start.lerp(end, step as f32 / 8.0)))
            .map(|point| point.xz().distance(centre.xz()) - 3.0 - radius)
            .filter(|&gap| gap < 2.0)
            .collect();
        assert!(gaps.len() > 32 && gaps.iter().all(|gap| (-0.2..0.65).contains(gap)), "{gaps:?}");
    }
}

#[test]
fn each_size_of_one_bake_takes_the_gap_that_it_fits() {
    let mut level = floor(30.0, 20.0);
    for (left, right) in [(0.0, 4.2), (5.8, 23.5), (26.5, 30.0)] {
        level.add_box(vec3(left, 0.0, 9.9), vec3(right, 3.0, 10.1));
    }
    let sizes = [0.5, 1.0, 1.6].map(|radius| size(|size| size.radius = radius));
    for offset in OFFSETS {
        let sources = [at(source(&level), offset)];
        let meshes = Bake::new(&sources).run_sizes(&sizes, &Workers::none()).unwrap();
        let ends = [vec3(5.0, 0.0, 3.0) + offset, vec3(5.0, 0.0, 17.0) + offset];
        let lengths: Vec<Option<f32>> =
            meshes.into_iter().map(|mesh| Some(walk(mesh, ends[0], ends[1])?.length)).collect();
        let [Some(narrow), Some(wide), None] = lengths[..] else { panic!("{lengths:?}") };
        assert!((13.99..14.1).contains(&narrow) && (40.0..46.0).contains(&wide), "{lengths:?}");
    }
}

#[test]
fn each_size_of_one_bake_equals_its_own_bake() {
    let sizes = [
        size(|size| size.radius = 1.6),
        size(|size| size.slope = 20.0),
        size(|size| (size.radius, size.height, size.climb) = (0.0, 0.8, 0.2)),
        size(|size| (size.slope, size.climb) = (60.0, 0.9)),
    ];
    for (seed, offset) in (0..).zip(OFFSETS) {
        let mut level = clutter(seed, 50);
        let hills = |x: f32, z: f32| 4.0 * libm::sinf(x / 3.0) * libm::cosf(z / 5.0);
        level.add_terrain(vec2(0.0, 0.0), vec2(48.0, 24.0), 1.5, hills);
        let sources = [at(source(&level), offset)];
        let together = Bake::new(&sources).run_sizes(&sizes, &Workers::none()).unwrap();
        for (mesh, size) in together.iter().zip(sizes) {
            assert!(mesh.to_bytes() == bake_for(&sources, size).to_bytes(), "{size:?}");
        }
    }
}
