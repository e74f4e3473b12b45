//! Lines against triangles: the answers of brute force, and no leaks.

use wayfold::bake::{Source, Winding};
use wayfold::perception::{OccluderSettings, OccluderShape, Occluders};
use wayfold::{Affine3A, Quat, Random, Vec2, Vec3};
use wayfold_levels::reference::{LEVELS, require};
use wayfold_levels::{Level, Mesh, flatten};

use crate::support::*;

/// Returns how many lines were clear and how many blocked.
fn compare(mesh: &Mesh, lines: impl Iterator<Item = [Vec3; 2]>) -> [usize; 2] {
    let (occluders, triangles) = (occluders_of(&[source_of(mesh)]), corners_of(mesh));
    let (mut counts, mut doubtful) = ([0; 2], 0);
    for [from, to] in lines {
        let Some(expected) = brute_force(&triangles, [from, to]) else {
            doubtful += 1;
            continue;
        };
        assert_eq!(occluders.is_occluded(from, to, ALL), Ok(expected), "{from} to {to}");
        let first = occluders.first_obstruction(from, to, ALL).unwrap();
        assert_eq!(first.is_some(), expected);
        if let Some(first) = first {
            // The very start of the line does not count, and the position is rounded.
            let short_of =
                from.distance(first.position) - 1e-3 - 2.0 * f32::EPSILON * from.length();
            let shares = [1e-4, 0.99 * f64::from(short_of / from.distance(to))];
            let before = shares.map(|share| from.as_dvec3().lerp(to.as_dvec3(), share));
            assert!(
                shares[1] <= shares[0] || brute_force_exactly(&triangles, before) != Some(true),
                "{from} to {to}"
            );
        }
        counts[usize::from(expected)] += 1;
    }
    assert!(50 * doubtful <= counts[0] + counts[1], "the oracle doubts {doubtful} lines");
    counts
}

#[test]
fn lines_on_real_levels_agree_with_a_test_of_every_triangle() {
    let Some(data) = require("lines_on_real_levels_agree_with_a_test_of_every_triangle") else {
        return;
    };
    for level in LEVELS {
        let Level::Meshes(meshes) = Level::read(&data.join(level.file)).unwrap() else { panic!() };
        let (mesh, mut random) = (flatten(&meshes, level.scale), Random::new(1));
        let lines = (0..1500).map(|index| {
            let near = mesh.vertices[random.below(mesh.vertices.len())] + random.point(2.0);
            [near, near + random.point([2.0, 8.0, 40.0][index % 3])]
        });
        let counts = compare(&mesh, lines);
        assert!(counts.iter().all(|&count| count > 150), "{}: {counts:?}", level.name);
    }
}

#[test]
fn lines_through_triangle_soups_agree_with_a_test_of_every_triangle() {
    for (seed, count) in (0..).zip([1, 2, 4, 5, 16, 17, 65, 300, 2000]) {
        let (mut random, mut mesh) = (Random::new(seed), Mesh::default());
        for index in 0..count {
            let centre = random.point(4.0);
            mesh.vertices.extend([(); 3].map(|()| centre + random.point(3.0)));
            mesh.triangles.push([0, 1, 2].map(|corner| 3 * index + corner));
        }
        let lines = (0..1500).map(|index| {
            // A third run along an axis, and a third in a plane of two.
            let (from, mut offset) = (random.point(6.0), random.point(10.0));
            (0..index % 3).for_each(|_| offset[random.below(3)] = 0.0);
            [from, from + offset]
        });
        assert!(compare(&mesh, lines).iter().all(|&count| count > 0), "{count} triangles");
    }
}

#[test]
fn triangles_that_defeat_the_heuristic_are_all_found() {
    // Each is so much larger than the last that the best split peels off only a few.
    let (mut mesh, mut size) = (Mesh::default(), 1e-9_f32);
    let mut lines = Vec::new();
    for index in 0..4000 {
        size *= if index % 4 == 0 { 1.04 } else { 1.0 };
        mesh.vertices.extend([at(size, 0.0), at(size, size), Vec3::new(size, size, 0.0)]);
        mesh.triangles.push([0, 1, 2].map(|corner| 3 * index + corner));
        lines.push([0.99, 1.01].map(|x| size * Vec3::new(x, 0.25, 0.25)));
    }
    mesh.triangles.extend([[0, 1, 2], [0, 0, 0], [0, 1, 1]].repeat(500));
    let occluders = occluders_of(&[source_of(&mesh)]);
    assert!(lines.iter().all(|&[from, to]| occluders.is_occluded(from, to, ALL).unwrap()));
}

/// A closed, lumpy ball round the origin, of about this radius.
fn lumpy_ball(random: &mut Random, radius: f32) -> Mesh {
    const SIDES: u32 = 12;
    let mut mesh = Mesh::default();
    for ring in 1..SIDES {
        let tilt = bearing(180.0 * ring as f32 / SIDES as f32, radius);
        let around = |step| bearing(360.0 * step as f32 / SIDES as f32, tilt.x).with_y(tilt.z);
        mesh.vertices.extend((0..SIDES).map(|step| around(step) * (1.0 + random.spread(0.1))));
    }
    let (top, bottom) = (SIDES * (SIDES - 1), SIDES * (SIDES - 1) + 1);
    mesh.vertices.extend([radius * Vec3::Y, -radius * Vec3::Y]);
    for index in 0..top {
        let next = index - index % SIDES + (index + 1) % SIDES;
        mesh.triangles.extend((index < SIDES).then_some([top, index, next]));
        match index + SIDES < top {
            true => mesh
                .triangles
                .extend([[index, index + SIDES, next], [next, index + SIDES, next + SIDES]]),
            false => mesh.triangles.push([bottom, next, index]),
        }
    }
    mesh
}

/// Lines from near `centre` through each corner, and through a point of each edge.
fn assert_sealed(
    mesh: &Mesh,
    centre: Vec3,
    random: &mut Random,
    is_occluded: impl Fn(Vec3, Vec3) -> bool,
) {
    for corners in corners_of(mesh) {
        for edge in 0..3 {
            for share in [0.0, 0.5, random.next_fraction()] {
                let seam = corners[edge].lerp(corners[(edge + 1) % 3], share).as_vec3();
                let inside =
                    centre + random.point(0.1 * centre.distance(seam)) * random.below(2) as f32;
                let outside = inside + (seam - inside) * [2.0, 3.7, 100.0][random.below(3)];
                assert!(is_occluded(inside, outside), "a leak from {inside} to {outside}");
                assert!(is_occluded(outside, inside), "a leak from {outside} to {inside}");
            }
        }
    }
}

#[test]
fn no_line_leaks_through_the_edges_or_corners_of_a_closed_shape() {
    let mut random = Random::new(2);
    for (radius, offset) in [(0.01, 0.0), (1.0, 0.0), (1.0, 100.0), (3.0, 10_000.0), (5000.0, 0.0)]
    {
        for round in 0..8 {
            let (mut mesh, centre) = (lumpy_ball(&mut random, radius), random.point(offset));
            if round == 0 {
                mesh = Mesh::default();
                mesh.add_box(Vec3::splat(-radius), Vec3::splat(radius));
            }
            let turn = Quat::from_scaled_axis(random.point(3.0) * (round / 2) as f32);
            let scale = Vec3::new(if round == 7 { -1.5 } else { 1.0 }, 1.0, 1.0);
            mesh.transform = Affine3A::from_scale_rotation_translation(scale, turn, centre);

            let fixed = occluders_of(&[source_of(&mesh).with_transform(mesh.transform).unwrap()]);
            let (mut movable, shape) =
                (Occluders::default(), OccluderShape::new(&[source_of(&mesh)]).unwrap());
            for transform in [1e5, 2e5, 3e5]
                .map(|x| Affine3A::from_translation(at(x, 1e7)))
                .into_iter()
                .chain([mesh.transform])
            {
                movable.add(&shape, transform, OccluderSettings::default()).unwrap();
            }
            assert_sealed(&mesh, centre, &mut random, |from, to| {
                [&fixed, &movable]
                    .iter()
                    .all(|occluders| occluders.is_occluded(from, to, ALL).unwrap())
            });
        }
    }
}

#[test]
fn no_line_leaks_between_sources_that_share_an_edge() {
    let mut random = Random::new(3);
    let (mut mesh, mut world) = (lumpy_ball(&mut random, 4.0), new_world());
    let surface = world
        .add_surface(with(|settings: &mut wayfold::world::SurfaceSettings| {
            settings.automatic_rebuild = false
        }))
        .unwrap();
    for &triangle in &mesh.triangles {
        world
            .add_source(
                surface,
                Source::mesh(&mesh.vertices, &[triangle], Winding::Standard).unwrap(),
            )
            .unwrap();
    }
    world.add_surface_occluder(surface, OccluderSettings::default()).unwrap();
    for offset in [0.0, 10.0, 3000.0] {
        let (turn, centre) = (Quat::from_scaled_axis(random.point(offset)), random.point(offset));
        world
            .set_surface_pose(surface, wayfold::geometry::Pose::new(centre, turn).unwrap())
            .unwrap();
        mesh.transform = Affine3A::from_rotation_translation(turn, centre);
        assert_sealed(&mesh, centre, &mut random, |from, to| {
            world.is_occluded(from, to, ALL).unwrap()
        });
    }
}

#[test]
fn a_line_may_end_on_a_surface_run_along_it_or_have_no_length() {
    let terrain = Source::heightfield(9, 9, Vec2::ONE, &[0.0; 81]).unwrap();
    let occluders = occluders_of(&[terrain]);
    let blocked = |from, to| occluders.is_occluded(from, to, ALL).unwrap();
    for foot in [at(4.0, 4.0), at(2.5, 2.5), at(3.3, 0.7)] {
        let eye = Vec3::new(7.0, 1.6, 1.0);
        assert!(!blocked(eye, foot) && !blocked(foot, eye) && !blocked(foot, eye.with_y(0.0)));
        assert!(!blocked(foot, foot) && blocked(foot + Vec3::Y, foot - Vec3::Y));
    }
}

#[test]
fn lines_through_crumpled_strips_agree_with_a_test_of_every_triangle() {
    // Neighbours share an edge, but fold over each other, face either way, or come twice.
    let (mut random, mut mesh) = (Random::new(5), Mesh::default());
    mesh.vertices.extend((0..300).map(|index| random.point(3.0) + at(0.1 * index as f32, 0.0)));
    for index in 0..298 {
        let mut corners = [index, index + 1, index + 2];
        corners.swap(random.below(3), random.below(3));
        mesh.triangles.extend(std::iter::repeat_n(corners, 1 + random.below(5) / 4));
    }
    let lines = (0..3000).map(|index| {
        let from = random.point(3.0) + at(0.01 * index as f32, 0.0);
        [from, from + random.point(1.0)]
    });
    assert!(compare(&mesh, lines).iter().all(|&count| count > 500));
}
