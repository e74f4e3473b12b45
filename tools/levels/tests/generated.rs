//! The shape builder and the demo's town.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use wayfold_levels::{Mesh, demo};

fn built(add: impl FnOnce(&mut Mesh)) -> Mesh {
    let mut mesh = Mesh::default();
    add(&mut mesh);
    mesh
}

fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.vertices[index as usize]))
}

/// The height of the uppermost surface that faces up.
fn top(mesh: &Mesh, point: Vec2) -> Option<f32> {
    let heights = corners(mesh).filter_map(|[a, b, c]| {
        let weights = Vec3::from(
            [(b, c), (c, a), (a, b)]
                .map(|(from, to)| (to.xz() - point).perp_dot(from.xz() - point)),
        );
        let total = weights.element_sum();
        (weights.min_element() >= -1e-5 && total > 1e-3)
            .then(|| weights.dot(vec3(a.y, b.y, c.y)) / total)
    });
    heights.reduce(f32::max)
}

#[track_caller]
fn assert_top(mesh: &Mesh, point: Vec2, expected: f32) {
    let height = top(mesh, point).unwrap();
    assert!((height - expected).abs() < 0.01, "{height} at {point}, not {expected}");
}

#[test]
fn solids_are_closed_and_face_outward() {
    let (low, high) = (vec3(1.0, 1.0, 1.0), vec3(4.0, 3.0, 5.0));
    for (mesh, expected) in [
        (built(|mesh| mesh.add_box(low, high)), 24.0),
        (built(|mesh| mesh.add_turned_box(high, vec3(1.0, 2.0, 3.0), 0.7)), 48.0),
        (built(|mesh| mesh.add_ramp(low, high, 2.0)), 10.0),
        (built(|mesh| mesh.add_ramp(high, low, 2.0)), 10.0),
        (built(|mesh| mesh.add_stairs(high, low, 2.0, 4)), 12.5),
    ] {
        let volume: f32 = corners(&mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((volume - expected).abs() < 1e-3, "{volume}, not {expected}");
        let edges: Vec<_> =
            mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
    }
}

#[test]
fn surfaces_face_up_at_the_heights_asked_for() {
    let (size, end) = (vec2(5.0, 3.0), vec3(4.0, 2.0, 0.0));
    assert_top(&built(|mesh| mesh.add_floor(Vec2::ZERO, size, 2.0)), Vec2::ONE, 2.0);
    assert_top(
        &built(|mesh| mesh.add_terrain(Vec2::ZERO, size, 2.0, |x, z| x + 2.0 * z)),
        size,
        11.0,
    );
    assert_top(&built(|mesh| mesh.add_ramp(Vec3::ZERO, end, 2.0)), vec2(1.0, 0.9), 0.5);
    assert_top(&built(|mesh| mesh.add_stairs(Vec3::ZERO, end, 2.0, 4)), vec2(1.1, 0.9), 1.0);
    assert_top(
        &built(|mesh| mesh.add_turned_box(Vec3::ZERO, vec3(1.0, 1.0, 5.0), FRAC_PI_2)),
        vec2(4.0, 0.0),
        1.0,
    );
}

#[test]
fn the_towns_starts_and_goals_stand_on_it_with_room_around_them() {
    let (mesh, pairs) = demo::town();
    assert_eq!(pairs.len(), 200);
    let points = pairs.as_flattened();
    for (index, point) in points.iter().enumerate() {
        assert_top(&mesh, point.xz(), point.y);
        for other in &points[..index] {
            assert!(point.xz().distance(other.xz()) >= 1.5, "{point} is near {other}");
        }
        for direction in 0..12 {
            let nearby = point.xz() + 1.5 * Vec2::from_angle(direction as f32 * FRAC_PI_2 / 3.0);
            let rise = top(&mesh, nearby).unwrap() - point.y;
            assert!(rise.abs() < 0.5, "{point} is near a wall or a drop");
        }
    }
}
