//! Primitive shapes, against their formulas.

use glam::{Vec2, Vec3Swizzles, vec2, vec3};
use wayfold::ErrorKind::{InvalidArgument, LimitExceeded};
use wayfold::bake::{Role, Source};
use wayfold::{Affine3A, Quat, Vec3};

use crate::support::*;

/// Cuts the shape with floors at several heights. `depth` is positive inside it, and no more than
/// the distance to its surface.
fn assert_shape(shape: Source, depth: impl Fn(Vec3) -> f32) {
    let volume = shape.with_area(1).unwrap().with_role(Role::AreaVolume).unwrap();
    let (mut random, mut inside) = (Random(2), 0);
    for y in [-5.5, -3.7, -1.0, 0.0, 2.5, 4.6] {
        let mesh = bake(&[at(source(&floor(16.0, 16.0)), vec3(-8.0, y, -8.0)), volume.clone()]);
        for _ in 0..300 {
            let point = random.point(Vec3::splat(-7.0), Vec3::splat(7.0)).with_y(y);
            if depth(point).abs() > 0.45 {
                inside += u32::from(depth(point) > 0.0);
                assert_eq!(area_at(&mesh, point), Some(u32::from(depth(point) > 0.0)), "{point}");
            }
        }
    }
    assert!(inside > 20);
}

#[test]
fn each_primitive_fills_what_its_formula_says() {
    let half = vec3(5.0, 3.0, 2.0);
    assert_shape(Source::cuboid(half).unwrap(), |point| (half - point.abs()).min_element());
    for ball in [Source::sphere(5.0), Source::capsule(5.0, 10.0)] {
        assert_shape(ball.unwrap(), |point| 5.0 - point.length());
    }
    assert_shape(Source::capsule(3.0, 12.0).unwrap(), |point| {
        3.0 - point.distance(Vec3::Y * point.y.clamp(-3.0, 3.0))
    });
    assert_shape(Source::cylinder(4.0, 6.0).unwrap(), |point| {
        (4.0 - point.xz().length()).min(3.0 - point.y.abs())
    });
}

#[test]
fn a_hull_ignores_repeated_coplanar_and_inner_points() {
    for seed in 0..8 {
        let mut random = Random(seed);
        let turn = Quat::from_rotation_x(seed as f32) * Quat::from_rotation_y(seed as f32 * 0.7);
        let lattice =
            (0..250).map(|n| vec3((n % 5) as f32, (n / 5 % 5) as f32, (n / 25 % 5) as f32));
        let mut points: Vec<Vec3> = lattice.map(|point| turn * (point * 2.0 - 4.0)).collect();
        for index in 0..points.len() {
            points.swap(index, random.between(0.0, 249.0) as usize);
        }
        assert_shape(Source::convex_hull(&points).unwrap(), |point| {
            4.0 - (turn.inverse() * point).abs().max_element()
        });
    }
}

#[test]
fn a_hull_of_many_points_on_a_sphere_is_that_sphere() {
    let mut random = Random(9);
    let points: Vec<Vec3> =
        (0..3000).map(|_| random.point(-Vec3::ONE, Vec3::ONE).normalize() * 5.0).collect();
    assert_shape(Source::convex_hull(&points).unwrap(), |point| 5.0 - point.length());
}

#[test]
fn a_hull_with_no_area_says_what_its_points_have_in_common() {
    let (mut random, turn) = (Random(4), Quat::from_rotation_x(0.7) * Quat::from_rotation_y(0.3));
    for offset in OFFSETS {
        let transform = Affine3A::from_rotation_translation(turn, offset);
        for (extent, flaw) in [(Vec3::ZERO, "coincide"), (Vec3::X, "one line")] {
            let points =
                [(); 40].map(|()| transform.transform_point3(random.point(-extent, extent)));
            assert_refused(Source::convex_hull(&points), InvalidArgument, flaw);
        }
    }
    assert_refused(Source::convex_hull(&Vec3::AXES[..2]), InvalidArgument, "at least 3");
    let broken = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NAN];
    assert_refused(Source::convex_hull(&broken), InvalidArgument, "point 3");
    assert_refused(Source::convex_hull(&vec![Vec3::X; 65_537]), LimitExceeded, "65537");
}

#[test]
fn a_heightfield_is_read_in_rows_from_the_origin() {
    let height = |x: f32, z: f32| 0.3 * x - 0.01 * z * z;
    let heights: Vec<f32> =
        (0..9 * 31).map(|n| height((n % 9) as f32 * 2.0, (n / 9) as f32 * 0.5)).collect();
    let mesh = bake(&[Source::heightfield(9, 31, vec2(2.0, 0.5), &heights).unwrap()]);
    assert_eq!(mesh.walkable_area(), 15.0 * 14.0);
    let mut random = Random(1);
    for _ in 0..200 {
        let point = random.point(Vec3::splat(0.5), vec3(15.5, 1.0, 14.5));
        let point = point.with_y(height(point.x, point.z));
        assert!((ground(&mesh, point).unwrap() - point.y).abs() < 0.01);
    }
}

#[test]
fn shapes_with_impossible_sizes_are_refused() {
    for bad in [-1e-6, -1.0, f32::NAN, f32::INFINITY] {
        assert_refused(Source::cuboid(vec3(1.0, bad, 1.0)), InvalidArgument, "half_extents.y");
        assert_refused(Source::sphere(bad), InvalidArgument, "radius");
        assert_refused(Source::capsule(bad, 2.0), InvalidArgument, "radius");
        assert_refused(Source::cylinder(1.0, bad), InvalidArgument, "height");
        let field = Source::heightfield(2, 2, vec2(bad, 1.0), &[0.0; 4]);
        assert_refused(field, InvalidArgument, "spacing.x");
    }
    let field = Source::heightfield(2, 2, vec2(0.0, 1.0), &[0.0; 4]);
    assert_refused(field, InvalidArgument, "spacing.x");
    assert_refused(Source::capsule(1.0, 1.9), InvalidArgument, "twice the radius");
    let field =
        |columns, rows, heights: &[f32]| Source::heightfield(columns, rows, Vec2::ONE, heights);
    assert_refused(field(1, 4, &[0.0; 4]), InvalidArgument, "at least 2");
    assert_refused(field(2, 3, &[0.0; 4]), InvalidArgument, "4 heights");
    assert_refused(field(usize::MAX, 2, &[]), LimitExceeded, "limit");
    assert_refused(field(2, 2, &[0.0, 0.0, f32::NAN, 0.0]), InvalidArgument, "column 0 of row 1");
}
