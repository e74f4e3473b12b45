//! Avoidance as a batch.

use wayfold::steering::BehaviourKind::*;
use wayfold::steering::*;
use wayfold::{Random, Vec3};

use crate::support::*;

fn circle(count: usize, radius: f32, turn: f32) -> Vec<Body> {
    let place = |index| bearing(turn + 360.0 * index as f32 / count as f32) * radius;
    (0..count).map(|index| bound_for(place(index), -place(index))).collect()
}

/// The seconds taken and the least distance between centres.
fn meet(run: &mut Run, limit: f32) -> (Option<f32>, f32) {
    let mut least = f32::MAX;
    (run.finish(limit, |run| least = least.min(closest_pair(&run.positions()))), least)
}

fn avoiding(bodies: &[Body]) -> Run {
    let mut run = Run::new(bodies, &[Arrive]);
    run.avoids = true;
    run
}

#[test]
fn a_pair_swaps_quickly_without_overlap() {
    for turn in [90.0, 0.0, 45.0, 17.0] {
        let (time, least) = meet(&mut avoiding(&circle(2, 5.0, turn)), 4.5);
        assert!(time.is_some() && least > 0.99, "{turn}: {time:?} {least}");
    }
}

#[test]
fn circles_cross_over() {
    let mut failures = Vec::new();
    for (count, radius, limit) in
        [(3, 5.0, 8.0), (4, 5.0, 8.0), (8, 5.0, 10.0), (16, 5.0, 10.0), (64, 20.0, 22.0)]
    {
        for (neighbours, rate) in [(10, 60.0), (16, 30.0), (6, 60.0), (10, 10.0)] {
            for acceleration in [20.0, 1e6] {
                let mut run = avoiding(&circle(count, radius, 0.0));
                run.bodies
                    .iter_mut()
                    .for_each(|body| body.locomotion.max_acceleration = acceleration);
                run.configure(|settings| settings.max_neighbours = neighbours);
                run.time_step = 1.0 / rate;
                let (time, least) = meet(&mut run, limit);
                // A body that takes its safe velocity at once never overlaps.
                if time.is_none() || least < if acceleration > 20.0 { 0.99 } else { 0.95 } {
                    failures.push((count, neighbours, rate, acceleration, time, least));
                }
            }
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn bodies_on_one_point_separate() {
    for count in [2, 3, 10, 50] {
        for avoids in [true, false] {
            let mut run = Run::new(&vec![Body::at(at(3.0, -7.0)); count], &[Separation]);
            (run.avoids, run.behaviours[0].weight) = (avoids, if avoids { 0.0 } else { 1.0 });
            (0..300).for_each(|_| _ = run.step());
            assert!(closest_pair(&run.positions()) > 0.98, "{count} {avoids}");
        }
    }
}

#[test]
fn mixed_radii_keep_apart_and_another_storey_has_no_effect() {
    let mut bodies = circle(2, 8.0, 90.0);
    (bodies[0].radius, bodies[1].radius) = (0.3, 2.0);
    let mut pair = avoiding(&bodies);
    let (time, least) = meet(&mut pair, 8.0);
    assert!(time.is_some() && least > 2.29, "{time:?} {least}");
    bodies.push(Body::at(Vec3::Y * 3.0));
    let mut three = avoiding(&bodies);
    assert_eq!(meet(&mut three, 8.0).0, time);
    assert_eq!(three.bodies[..2], pair.bodies);
}

#[test]
fn a_body_that_cannot_move_is_gone_round() {
    let mut post = Body::default();
    post.locomotion.max_speed = 0.0;
    let mut run = avoiding(&[post, bound_for(at(-5.0, 0.0), at(5.0, 0.0))]);
    let (time, least) = meet(&mut run, 4.0);
    assert!(time.is_some() && least > 0.99, "{time:?} {least}");
    assert_eq!(run.bodies[0].position, Vec3::ZERO);
}

#[test]
fn streams_pass_in_a_corridor_without_entering_its_walls() {
    let walls = [-2.0, 2.0].map(|z| Shape::Wall { start: at(-40.0, z), end: at(40.0, z) });
    for seed in 0..10 {
        let random = &mut Random::new(seed);
        let walker = |index: i32| {
            let (side, rank) = ((index % 2 * 2 - 1) as f32, (index / 2) as f32 * 2.5);
            let z = between(random, -1.4, 1.4);
            bound_for(at(side * (4.0 + rank), z), at(side * (rank - 25.0), z))
        };
        let mut run = avoiding(&(0..12).map(walker).collect::<Vec<_>>());
        run.steering.set_shapes(&walls).unwrap();
        let time = run.finish(16.0, |run| {
            assert!(run.bodies.iter().all(|body| body.position.z.abs() < 1.52))
        });
        assert!(time.is_some(), "{seed}");
    }
}

#[test]
fn bodies_avoid_neighbours_first_and_else_follow_their_paths() {
    for blend in [Blend::Priority, Blend::WeightedSum] {
        let mut run = Run::new(&circle(2, 5.0, 0.0), &[AvoidNeighbours, FollowPath]);
        let ends = [0, 1].map(|index| [run.bodies[index].position, run.bodies[index].target]);
        run.steering.set_paths(&ends.each_ref().map(|ends| Polyline::new(ends, false))).unwrap();
        run.bodies[1].path = 1;
        run.configure(|settings| settings.blend = blend);
        let (time, least) = meet(&mut run, 4.5);
        assert!(time.is_some() && least > 0.99, "{blend:?}: {time:?} {least}");
    }
}

#[test]
fn a_throng_that_walks_every_way_gains_ground_without_overlap() {
    let (row, random) = (40, &mut Random::new(1));
    let mut point = || at(random.next_fraction() as f32, random.next_fraction() as f32);
    let body = |index: usize| {
        let cell = at((index % row) as f32, (index / row) as f32);
        bound_for((cell + 0.4 * point()) * 2.0, point() * row as f32 * 2.0)
    };
    let mut bodies: Vec<Body> = (0..row * row).map(body).collect();
    let way_left = |bodies: &[Body]| {
        bodies.iter().map(|body| body.position.distance(body.target)).sum::<f32>()
    };
    let (mut steering, mut safe, before) =
        (Steering::new(), vec![Vec3::ZERO; bodies.len()], way_left(&bodies));
    for _ in 0..300 {
        let preferred: Vec<Vec3> =
            bodies.iter().map(|body| (body.target - body.position).clamp_length_max(3.5)).collect();
        steering
            .avoid(&bodies, &preferred, 1.0 / 30.0, &wayfold::Workers::none(), &mut safe)
            .unwrap();
        for (body, &safe) in bodies.iter_mut().zip(&safe) {
            (body.position, body.velocity) = (body.position + safe / 30.0, safe);
        }
    }
    let gained = (before - way_left(&bodies)) / bodies.len() as f32;
    let positions: Vec<Vec3> = bodies.iter().map(|body| body.position).collect();
    assert!(gained > 20.0 && closest_pair(&positions) > 0.99, "{gained}");
}
