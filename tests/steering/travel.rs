//! Turning, arriving and following paths.

use wayfold::steering::BehaviourKind::*;
use wayfold::steering::*;
use wayfold::{Vec3, Workers};

use crate::support::*;

fn rider(speed: f32) -> Body {
    let mut body = Body::default();
    body.locomotion.movement = Movement::HeadingFirst;
    (body.locomotion.minimum_turn_radius, body.locomotion.pivot_rate) = (3.2, 30.0);
    (body.locomotion.max_speed, body.velocity, body.arrival_radius) = (speed, Vec3::Z * speed, 1.5);
    body
}

#[test]
fn the_heading_turns_at_the_yaw_limit_and_the_body_never_slips() {
    // The pivot rate, the arc (speed / 3.2 radians a second) and the ceiling each rule in turn.
    for (speed, degrees) in [(0.0, 30.0), (1.0, 30.0), (3.2, 57.296), (6.4, 114.592), (20.0, 180.0)]
    {
        for side in [-1.0, 1.0] {
            let mut bodies = [rider(speed)];
            (bodies[0].locomotion.max_speed, bodies[0].locomotion.max_yaw_rate) = (20.0, 180.0);
            move_bodies(&mut bodies, &[at(20.0 * side, 0.0)], 0.1, &Workers::none()).unwrap();
            let Body { heading, velocity, position, .. } = bodies[0];
            assert_near(heading, bearing(side * degrees * 0.1));
            assert_near(velocity.normalize(), heading);
            assert_near(position, velocity * 0.1);
        }
    }
}

#[test]
fn a_free_body_accelerates_at_its_limit_up_to_its_top_speed() {
    let mut bodies = [Body::at(Vec3::Y)];
    for speed in [1.0, 2.0, 3.0, 3.5, 3.5] {
        move_bodies(&mut bodies, &[Vec3::new(50.0, 9.0, 0.0)], 0.05, &Workers::none()).unwrap();
        assert_near(bodies[0].velocity, at(speed, 0.0));
    }
    assert_near(bodies[0].position, Vec3::new(0.65, 1.0, 0.0));
    assert_near(bodies[0].heading, Vec3::X);
}

#[test]
fn a_wide_turner_arrives_at_every_bearing_without_orbiting() {
    for (speed, rate) in [(3.5, 60.0), (8.0, 60.0), (8.0, 10.0)] {
        for distance in [2.0, 3.2, 3.3, 4.0, 5.0, 6.4, 12.0] {
            for degrees in (0..360).step_by(10) {
                let mut run = Run::new(&[rider(speed)], &[Arrive]);
                let goal = bearing(degrees as f32) * distance;
                (run.bodies[0].target, run.time_step) = (goal, 1.0 / rate);
                let (mut turned, mut heading, mut miss) = (0.0, Vec3::Z, 0.0);
                let time = run.finish(20.0, |run| {
                    let now = run.bodies[0].heading.normalize_or(heading);
                    turned += std::mem::replace(&mut heading, now).cross(now).length();
                    miss = run.bodies[0].position.distance(goal);
                });
                assert!(time.is_some() && miss <= 3.24, "{goal} at {speed}: {miss}");
                assert!(turned.to_degrees() < 300.0, "{goal} at {speed}: {turned}");
                assert!((0..60).all(|_| run.step().arrived), "{goal} at {speed}");
                assert_eq!(run.bodies[0].velocity, Vec3::ZERO);
            }
        }
    }
}

#[test]
fn a_wide_turner_passes_waypoints_at_every_bearing() {
    for degrees in (0..360).step_by(10) {
        for leg in [2.0, 3.5, 5.0, 9.0] {
            let first = bearing(degrees as f32) * leg;
            let points = [first, first + bearing(3.0 * degrees as f32) * leg, at(0.0, 30.0)];
            let mut run = Run::new(&[rider(6.0)], &[FollowPath]);
            run.steering.set_paths(&[Polyline::new(&points, false)]).unwrap();
            assert!(run.finish(20.0, |_| {}).is_some(), "{degrees}, {leg}");
            assert!(run.bodies[0].position.distance(points[2]) <= 3.24);
        }
    }
}

#[test]
fn an_arrived_body_sets_out_for_a_new_target_nearby() {
    let mut run = Run::new(&[rider(6.0)], &[Arrive]);
    run.bodies[0].target = at(3.0, 0.0);
    assert!((0..60).all(|_| run.step().arrived));
    run.bodies[0].target = run.bodies[0].position + at(0.0, 2.5);
    assert!(!run.step().arrived);
}

#[test]
fn a_fast_body_on_a_zigzag_arrives_once_without_overshoot_at_any_rate() {
    let points = [at(5.0, 5.0), at(10.0, -5.0), at(15.0, 5.0), at(20.0, 0.0), at(30.0, 0.0)];
    for rate in [10.0, 15.0, 60.0, 240.0] {
        let mut run = Run::new(&[Body::default()], &[FollowPath]);
        (run.bodies[0].locomotion.max_speed, run.time_step) = (10.0, 1.0 / rate);
        run.steering.set_paths(&[Polyline::new(&points, false)]).unwrap();
        assert!(run.finish(9.0, |_| {}).is_some(), "{rate}");
        for _ in 0..100 {
            assert!(run.step().arrived && run.bodies[0].position.x <= 30.0, "{rate}");
        }
        assert_eq!(run.bodies[0].velocity, Vec3::ZERO);
        assert!(run.bodies[0].position.distance(points[4]) <= 0.1);
    }
}

#[test]
fn paths_that_come_near_themselves_are_followed_in_full_without_a_stall() {
    let hairpins =
        vec![at(0., 0.), at(10., 0.), at(10., 0.2), at(0., 0.2), at(0., 0.4), at(10., 0.4)];
    let there_and_back = vec![at(0., 0.), at(8., 0.), at(8., 0.), at(0., 0.)];
    let crossed = vec![at(0., 0.), at(8., 8.), at(8., 0.), at(0., 8.), at(0., 0.)];
    let spiral =
        (0..400).map(|step| bearing(step as f32 * 3.0) * (3.0 + step as f32 * 0.002)).collect();
    for points in [hairpins, there_and_back, crossed, spiral] {
        for (range, rate) in [(0.5, 60.0), (0.5, 10.0), (0.0, 60.0)] {
            let mut run = Run::new(&[Body::at(points[0])], &[FollowPath]);
            (run.behaviours[0].range, run.time_step) = (range, 1.0 / rate);
            run.steering.set_paths(&[Polyline::new(&points, false)]).unwrap();
            let mut passed = 0;
            let time = run.finish(60.0, |run| {
                let position = run.bodies[0].position;
                passed += points[passed..]
                    .iter()
                    .take_while(|point| point.distance(position) < 0.55)
                    .count();
                let strays =
                    points.windows(2).map(|leg| distance_to_segment(position, leg[0], leg[1]));
                assert!(strays.fold(f32::MAX, f32::min) < 0.5);
            });
            let ideal = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() / 3.5;
            assert_eq!(passed, points.len());
            assert!((0.85 * ideal..1.25 * ideal).contains(&time.unwrap()), "{time:?} for {ideal}");
        }
    }
}

#[test]
fn a_loop_is_lapped_without_slowing_and_a_pushed_body_rejoins_it() {
    let square = [at(0.0, 0.0), at(20.0, 0.0), at(20.0, 20.0), at(0.0, 20.0)];
    let mut run = Run::new(&[Body::default()], &[FollowPath]);
    run.bodies[0].path = 1;
    run.steering
        .set_paths(&[Polyline::new(&square[..1], true), Polyline::new(&square, true)])
        .unwrap();
    let mut order = Vec::new();
    for step in 0..3000 {
        assert!(!run.step().arrived);
        let body = &mut run.bodies[0];
        assert!(step < 20 || body.velocity.length() > 2.0, "{step}: {}", body.velocity);
        body.position.z += if step == 30 { 3.0 } else { 0.0 };
        assert!(step != 200 || body.position.z.abs() < 0.05);
        order.extend(square.iter().position(|corner| corner.distance(body.position) < 0.55));
    }
    order.dedup();
    assert_eq!(order, [0, 1, 2, 3, 0, 1, 2, 3, 0]);
}
