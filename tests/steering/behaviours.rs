//! One call of each behaviour, against values worked out from its definition.

use wayfold::steering::BehaviourKind::*;
use wayfold::steering::*;
use wayfold::{Random, Vec3};

use crate::support::*;

fn runner(target: Vec3) -> Body {
    let mut body = bound_for(Vec3::ZERO, target);
    (body.locomotion.max_speed, body.velocity) = (5.0, at(1.0, 0.0));
    body
}

#[test]
fn seek_wants_top_speed_at_the_target_in_plan_view() {
    let result = Run::new(&[runner(Vec3::new(6.0, 50.0, 8.0))], &[Seek]).steer();
    assert_near(result.velocity, at(3.0, 4.0));
    assert_near(result.force, at(2.0, 4.0));
    assert!(!result.arrived);
}

#[test]
fn flee_runs_only_from_a_threat_in_range() {
    let mut run = Run::new(&[runner(Vec3::ZERO)], &[Flee]);
    run.behaviours[0].range = 11.0;
    run.bodies[0].threat = at(6.0, 8.0);
    assert_near(run.steer().velocity, at(-3.0, -4.0));
    run.bodies[0].threat = at(9.0, 12.0);
    assert_eq!(run.steer().force, Vec3::ZERO);
    run.bodies[0].threat = Vec3::ZERO;
    assert_near(run.steer().velocity, at(5.0, 0.0));
}

#[test]
fn arrive_slows_evenly_within_its_range() {
    for (distance, speed) in [(20.0, 5.0), (10.0, 5.0), (4.0, 2.0), (1.0, 0.5), (0.05, 0.0)] {
        let mut run = Run::new(&[runner(at(distance, 0.0))], &[Arrive]);
        run.behaviours[0].range = 10.0;
        assert_near(run.steer().velocity, at(speed, 0.0));
        assert_eq!(run.results[0].arrived, speed == 0.0);
    }
}

#[test]
fn pursue_heads_for_the_meeting_point() {
    // After 2 s the target is at (6, 8), which is 10 away.
    let mut run = Run::new(&[runner(at(0.0, 8.0))], &[Pursue]);
    run.bodies[0].target_velocity = at(3.0, 0.0);
    assert_near(run.steer().velocity, at(3.0, 4.0));
    run.bodies[0].target_velocity = at(100.0, 0.0);
    run.behaviours[0].range = 6.0;
    assert_near(run.steer().velocity, at(3.0, 4.0));
}

#[test]
fn evade_runs_from_where_the_threat_will_be_and_never_at_it() {
    let mut run = Run::new(&[runner(Vec3::ZERO)], &[Evade]);
    (run.bodies[0].threat, run.bodies[0].threat_velocity) = (at(4.0, 8.0), at(2.0, 0.0));
    assert_near(run.steer().velocity, at(-3.0, -4.0));
    (run.bodies[0].threat, run.bodies[0].threat_velocity) = (at(2.0, 0.0), at(-50.0, 0.0));
    assert_near(run.steer().velocity, at(-5.0, 0.0));
}

#[test]
fn flocking_matches_a_search_of_all_pairs() {
    for seed in 0..6 {
        let random = &mut Random::new(seed);
        let bodies: Vec<Body> = (0..300)
            .map(|index| {
                let mut body = Body::at(scatter(random, 25.0).with_y((index % 2 * 3) as f32));
                body.radius = if index < 3 { 4.0 } else { between(random, 0.1, 0.6) };
                body.velocity = scatter(random, 2.0);
                body
            })
            .collect();
        let mut run = Run::new(&bodies, &[Alignment, Cohesion]);
        run.steer();
        for (own, forces) in bodies.iter().zip(run.steering.forces().chunks(2)) {
            let near = bodies.iter().filter(|&other| {
                let gap = other.position.distance(own.position) - own.radius - other.radius;
                other != own && other.position.y == own.position.y && gap <= 3.0
            });
            let count = near.clone().count().max(1) as f32;
            let drift: Vec3 = near.clone().map(|other| other.velocity - own.velocity).sum();
            let offset: Vec3 = near.map(|other| other.position - own.position).sum();
            assert_near(forces[0], drift / count);
            assert_near(forces[1], offset / count * 3.5 / 3.0);
        }
    }
}

#[test]
fn separation_and_repulsion_grow_as_the_inverse_of_the_gap() {
    for (gap, strength) in
        [(1.5, 0.0), (1.0, 0.0), (0.5, 1.0), (0.25, 3.0), (0.0, 9.0), (-0.2, 9.0)]
    {
        let expected = at(-3.5 * strength, 0.0);
        let pair = [Body::default(), Body::at(at(1.0 + gap, 0.0))];
        assert_near(Run::new(&pair, &[Separation]).steer().force, expected);
        let x = 0.5 + gap;
        for shape in [
            Shape::Circle { centre: at(x + 2.0, 0.0), radius: 2.0 },
            Shape::Box { centre: at(x + 1.0, 2.0), half_extents: at(5.0, 1.0), yaw: 90.0 },
            Shape::Wall { start: at(x, -9.0), end: at(x, 1.0) },
        ] {
            let mut run = Run::new(&pair[..1], &[Repulsion]);
            run.steering.set_shapes(&[shape]).unwrap();
            assert_near(run.steer().force, expected);
        }
        let mut run = Run::new(&pair[..1], &[Repulsion]);
        run.bodies[0].heading = Vec3::X;
        let aslant = FeelerHit::new(x * 2.0_f32.sqrt(), -Vec3::X);
        run.hits = Some(vec![aslant, FeelerHit::new(x, -Vec3::X), aslant]);
        assert_near(run.steer().force, expected);
    }
}

#[test]
fn a_weighted_sum_adds_up_and_is_clamped() {
    let mut run = Run::new(&[runner(at(0.0, 9.0)), Body::at(at(1.5, 0.0))], &[Seek, Separation]);
    (run.behaviours[0].weight, run.behaviours[1].weight) = (0.8, 0.44);
    assert_near(run.steer().force, at(-3.0, 4.0));
    assert_near(run.steering.forces()[0], at(-0.8, 4.0));
    assert_near(run.steering.forces()[1], at(-2.2, 0.0));
    run.bodies[0].max_force = 2.5;
    assert_near(run.steer().force, at(-1.5, 2.0));
    assert_near(run.steer().velocity, at(-0.5, 2.0));
    (run.bodies[0].max_force, run.behaviours[1].weight) = (100.0, 10.0);
    assert!((run.steer().velocity.length() - 5.0).abs() < 1e-4);
}

#[test]
fn goals_of_great_weight_are_averaged() {
    let mut run = Run::new(&[runner(at(0.0, 9.0))], &[Seek, Flee]);
    (run.bodies[0].threat, run.behaviours[0].weight) = (at(1.0, 0.0), 4.0);
    assert_near(run.steer().velocity, at(-1.0, 4.0));
}

#[test]
fn priority_takes_the_first_with_anything_to_do() {
    let mut run = Run::new(&[runner(at(0.0, 9.0)), Body::at(at(1.5, 0.0))], &[Separation, Seek]);
    run.configure(|settings| settings.blend = Blend::Priority);
    assert_near(run.steer().force, at(-5.0, 0.0));
    assert_eq!(run.steering.forces()[1], Vec3::ZERO);
    run.bodies[1].position.x = 5.0;
    assert_near(run.steer().force, at(-1.0, 5.0));
}

#[test]
fn wandering_is_seeded_smooth_and_covers_ground_at_any_rate() {
    for rate in [15, 60, 240] {
        let roam = |seed: u64| {
            let mut body = Body::default();
            body.seed = seed;
            let mut run = Run::new(&[body; 40], &[Wander]);
            run.time_step = 1.0 / rate as f32;
            // Until it is up to speed, its velocity lags behind its wish.
            (0..rate / 2).for_each(|_| _ = run.step());
            let mut turned = 0.0;
            for _ in 0..20 * rate {
                let before = run.bodies[0].heading.normalize_or(Vec3::Z);
                run.step();
                let turn = before.cross(run.bodies[0].heading).length();
                assert!(turn <= 1.01 * 3.5 / 2.0 * run.time_step, "{turn}");
                turned += turn;
            }
            assert!(turned > 5.0, "{turned} radians at {rate} Hz");
            run.positions()
        };
        let ends = roam(1);
        assert_eq!(ends, roam(1));
        assert_ne!(ends, roam(2));
        assert!(closest_pair(&ends) > 0.0);
        let mean = ends.iter().map(|end| end.length()).sum::<f32>() / 40.0;
        assert!((12.0..45.0).contains(&mean), "{mean} m at {rate} Hz");
    }
}
