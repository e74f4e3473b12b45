//! Feelers and repulsion, with no navmesh.

use wayfold::steering::BehaviourKind::*;
use wayfold::steering::*;
use wayfold::{Random, Vec3, Workers};

use crate::support::*;

/// The library's own shapes in a sum or by priority, or an engine's hits from three or seven rays.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Sum,
    Priority,
    Engine,
    EngineWide,
}

const WAYS: [Way; 4] = [Way::Sum, Way::Priority, Way::Engine, Way::EngineWide];

/// Finds a hit by creeping along the ray as far as is free.
fn march(feeler: &Feeler, shapes: &[Shape]) -> FeelerHit {
    let mut distance = 0.0;
    while distance <= feeler.length {
        let point = feeler.origin + feeler.direction * distance;
        let free = clearance(point, shapes);
        if free < 1e-4 {
            let before = point - feeler.direction * 0.01;
            let slope = |axis: Vec3| {
                clearance(before + axis * 5e-4, shapes) - clearance(before - axis * 5e-4, shapes)
            };
            return FeelerHit::new(distance, at(slope(Vec3::X), slope(Vec3::Z)));
        }
        distance += free;
    }
    FeelerHit::default()
}

fn feelers_of(run: &Run) -> Vec<Feeler> {
    let count = run.bodies.len() * run.steering.settings().feeler_count as usize;
    let mut feelers = vec![Feeler::default(); count];
    run.steering.feelers(&run.bodies, &Workers::none(), &mut feelers).unwrap();
    feelers
}

/// The seconds taken and the least gap.
fn chase(body: Body, shapes: &[Shape], way: Way, limit: f32) -> (Option<f32>, f32) {
    let mut run = Run::new(&[body], &[Feelers, Repulsion, Seek]);
    if way == Way::Priority {
        run.behaviours.remove(1);
        run.configure(|settings| settings.blend = Blend::Priority);
    }
    if way == Way::EngineWide {
        run.configure(|settings| (settings.feeler_count, settings.feeler_angle) = (7, 90.0));
    }
    let is_supplied = matches!(way, Way::Engine | Way::EngineWide);
    if !is_supplied {
        run.steering.set_shapes(shapes).unwrap();
    }
    let mut gap = f32::MAX;
    let time = run.finish(limit, |run| {
        let position = run.bodies[0].position;
        gap = gap.min(clearance(position, shapes) - body.radius);
        if is_supplied {
            let near: Vec<Shape> = shapes
                .iter()
                .copied()
                .filter(|shape| distance_to_shape(position, shape) < 3.0)
                .collect();
            run.hits = Some(feelers_of(run).iter().map(|feeler| march(feeler, &near)).collect());
        }
    });
    (time, gap)
}

fn boxes(random: &mut Random, count: usize) -> Vec<Shape> {
    let draw = |_| Shape::Box {
        centre: scatter(random, 14.0),
        half_extents: at(between(random, 0.3, 2.5), between(random, 0.3, 2.5)),
        yaw: between(random, 0.0, 360.0),
    };
    (0..count).map(draw).collect()
}

#[test]
fn feelers_fan_out_and_find_the_first_of_many_shapes() {
    let random = &mut Random::new(3);
    let mut shapes = boxes(random, 10);
    for _ in 0..25 {
        let start = scatter(random, 20.0);
        shapes.push(Shape::Wall { start, end: start + scatter(random, 9.0) });
        shapes.push(Shape::Circle {
            centre: scatter(random, 20.0),
            radius: between(random, 0.1, 1.0),
        });
    }
    let mut bodies: Vec<Body> = (0..400).map(|_| Body::at(scatter(random, 20.0))).collect();
    (0..).zip(&mut bodies).for_each(|(degrees, body)| body.heading = bearing(degrees as f32));
    let mut run = Run::new(&bodies, &[Feelers]);
    run.steering.set_shapes(&shapes).unwrap();
    let (mut hits, mut wrong_normals) = (0, 0);
    for (index, feeler) in feelers_of(&run).iter().enumerate() {
        assert_near(feeler.direction, bearing((index / 3) as f32 + [45.0, 0.0, -45.0][index % 3]));
        assert_eq!((feeler.origin, feeler.length), (bodies[index / 3].position, 2.5));
        let expected = march(feeler, &shapes);
        assert_eq!(feeler.hit.hit, expected.hit, "{feeler:?}");
        assert!((feeler.hit.distance - expected.distance).abs() < 0.01, "{feeler:?}");
        if expected.distance > 0.05 && feeler.hit.normal.dot(feeler.direction) < -0.3 {
            hits += 1;
            wrong_normals += usize::from(feeler.hit.normal.dot(expected.normal.normalize()) < 0.98);
        }
    }
    // The marched normal is rounded off next to a corner.
    assert!(hits > 100 && wrong_normals * 30 < hits, "{wrong_normals} of {hits}");
}

#[test]
fn a_chaser_among_boxes_reaches_its_target_without_touching() {
    let mut failures = Vec::new();
    for way in WAYS {
        for seed in 0..200 {
            let random = &mut Random::new(seed);
            let shapes = boxes(random, 6 + seed as usize % 15);
            let start = bearing(between(random, 0.0, 360.0)) * 25.0;
            let (time, gap) = chase(bound_for(start, -start), &shapes, way, 45.0);
            if time.is_none() || gap <= 0.0 {
                failures.push((way, seed, time, gap));
            }
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn a_wall_dead_ahead_is_gone_round() {
    for way in WAYS {
        for half in [0.5, 2.0, 10.0] {
            for degrees in [0.0, 30.0, 45.0, 90.0, 180.0] {
                let (ahead, across) = (bearing(degrees), bearing(degrees + 90.0) * half);
                for shape in [
                    Shape::Wall { start: -across, end: across },
                    Shape::Box { centre: Vec3::ZERO, half_extents: at(half, 0.5), yaw: degrees },
                    Shape::Circle { centre: Vec3::ZERO, radius: half },
                ] {
                    let body = bound_for(ahead * -13.0, ahead * 13.0);
                    let (time, gap) = chase(body, &[shape], way, 15.0);
                    assert!(time.is_some() && gap > 0.0, "{way:?} {shape:?}: {time:?} {gap}");
                }
            }
        }
    }
}

#[test]
fn a_chaser_finds_its_way_out_of_a_pocket() {
    for way in WAYS {
        for (half, depth) in [(2.0, 3.0), (4.0, 6.0), (8.0, 4.0)] {
            let corners = [at(-half, -depth), at(-half, 0.0), at(half, 0.0), at(half, -depth)];
            let walls =
                [0, 1, 2].map(|side| Shape::Wall { start: corners[side], end: corners[side + 1] });
            let (time, gap) = chase(bound_for(at(0.0, -10.0), at(0.0, 8.0)), &walls, way, 20.0);
            assert!(time.is_some() && gap > 0.0, "{way:?} {half}: {time:?} {gap}");
        }
    }
}

#[test]
fn a_target_beside_a_wall_is_reached() {
    let wall = [Shape::Wall { start: at(-9.0, 0.0), end: at(9.0, 0.0) }];
    for way in WAYS {
        for start in [at(0.0, -8.0), at(8.0, -2.0), at(1.0, 8.0)] {
            let (time, gap) = chase(bound_for(start, at(0.0, -0.7)), &wall, way, 12.0);
            assert!(time.is_some() && gap > 0.0, "{way:?} {start}: {time:?} {gap}");
        }
    }
}

#[test]
fn zero_distance_gives_neither_a_stall_nor_nan() {
    for shape in [
        Shape::Wall { start: at(-3.0, 0.0), end: at(3.0, 0.0) },
        Shape::Wall { start: Vec3::ZERO, end: Vec3::ZERO },
        Shape::Circle { centre: Vec3::ZERO, radius: 1.0 },
        Shape::Box { centre: Vec3::ZERO, half_extents: Vec3::ONE, yaw: 0.0 },
        Shape::Box { centre: at(0.0, 1.5), half_extents: Vec3::ONE, yaw: 0.0 },
    ] {
        for way in WAYS {
            for degrees in [0.0, 90.0, 180.0, 270.0] {
                let body = bound_for(Vec3::ZERO, bearing(degrees) * 8.0);
                assert!(chase(body, &[shape], way, 8.0).0.is_some(), "{way:?} {shape:?} {degrees}");
            }
        }
    }
}

#[test]
fn repulsion_alone_passes_a_pillar_dead_ahead() {
    let mut run = Run::new(&[bound_for(at(0.0, -5.0), at(0.0, 5.0))], &[Seek, Repulsion]);
    run.steering.set_shapes(&[Shape::Circle { centre: Vec3::ZERO, radius: 1.0 }]).unwrap();
    assert!(run.finish(8.0, |run| assert!(run.bodies[0].position.length() > 1.5)).is_some());
}
