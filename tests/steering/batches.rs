//! What holds for every call: checks, determinism and steady memory.

use wayfold::steering::BehaviourKind::*;
use wayfold::steering::*;
use wayfold::{Random, Vec3, Workers};

use crate::support::*;

const ALL: [BehaviourKind; 13] = [
    Seek,
    Flee,
    Arrive,
    Pursue,
    Evade,
    Wander,
    FollowPath,
    Alignment,
    Cohesion,
    Separation,
    Repulsion,
    Feelers,
    AvoidNeighbours,
];

fn everything(count: usize) -> Run {
    let random = &mut Random::new(1);
    let bodies: Vec<Body> =
        (0..count).map(|_| bound_for(scatter(random, 40.0), scatter(random, 40.0))).collect();
    let shapes: Vec<Shape> =
        (0..40).map(|_| Shape::Circle { centre: scatter(random, 40.0), radius: 1.0 }).collect();
    let mut run = Run::new(&bodies, &ALL);
    run.steering.set_shapes(&shapes).unwrap();
    run.steering.set_paths(&[Polyline::new(&[at(-9.0, 0.0), at(9.0, 0.0)], true)]).unwrap();
    run.avoids = true;
    run
}

#[test]
fn the_thread_count_changes_no_bit() {
    let [alone, two, eight] = [0, 1, 7].map(|threads| {
        let mut run = everything(1100);
        run.workers = Workers::new(threads).unwrap();
        (0..15).for_each(|_| _ = run.step());
        format!("{:?} {:?}", run.bodies, run.steering.forces())
    });
    assert!(alone == two && alone == eight);
}

#[test]
fn a_steady_step_allocates_nothing() {
    let mut run = everything(400);
    let mut feelers = vec![Feeler::default(); 1200];
    run.step();
    let counted = allocation_counter::measure(|| {
        for _ in 0..20 {
            run.steering
                .set_shapes(&[Shape::Circle { centre: Vec3::ZERO, radius: 3.0 }; 9])
                .unwrap();
            run.steering.feelers(&run.bodies, &run.workers, &mut feelers).unwrap();
            run.step();
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    type Spoil = fn(&mut Run);
    let cases: [(Spoil, &str); 12] = [
        (|run| run.bodies[7].position.z = f32::NAN, "body 7: position is ["),
        (|run| run.bodies[8].radius = -1.0, "body 8: radius is -1"),
        (|run| run.bodies[2].locomotion.max_speed = f32::INFINITY, "body 2: max_speed is inf"),
        (|run| run.bodies[3].memory.detour = f32::NAN, "body 3: memory.detour is NaN"),
        (|run| run.bodies[4].path = 1, "body 4: path is 1"),
        (|run| run.bodies[5].memory.waypoint = 3, "body 5: memory.waypoint is 3"),
        (|run| run.behaviours[6].weight = -2.0, "behaviour 6: weight is -2"),
        (|run| run.behaviours.extend_from_within(..), "26 behaviours"),
        (|run| run.time_step = -0.5, "time_step is -0.5"),
        (|run| run.results.truncate(8), "results has 8 entries; it must have 9"),
        (|run| run.hits = Some(Vec::new()), "hits has 0 entries; it must have 27"),
        (
            |run| run.hits = Some(vec![FeelerHit::new(-3.0, Vec3::X); 27]),
            "body 0: hit 0: distance is -3",
        ),
    ];
    for (spoil, text) in cases {
        let mut run = everything(9);
        run.step();
        spoil(&mut run);
        let state = |run: &Run| format!("{:?}", (&run.bodies, &run.results, run.steering.forces()));
        let before = state(&run);
        let message = run.try_steer().unwrap_err().to_string();
        assert!(message.contains(text), "{message}");
        assert_eq!(state(&run), before);
    }

    let Run { mut steering, mut bodies, workers, .. } = everything(2);
    let (before, wishes, mut safe) = (bodies.clone(), [Vec3::X, Vec3::NAN], [Vec3::ONE; 2]);
    let mut settings = SteeringSettings::default();
    settings.max_neighbours = 17;
    for (result, text) in [
        (
            steering.avoid(&bodies, &wishes, STEP, &workers, &mut safe),
            "body 1: its entry in preferred",
        ),
        (move_bodies(&mut bodies, &wishes, STEP, &workers), "body 1: its entry in wishes"),
        (steering.feelers(&bodies, &workers, &mut []), "feelers has 0 entries"),
        (steering.set_settings(settings), "max_neighbours is 17"),
        (steering.set_paths(&[Polyline::new(&wishes, false)]), "path 0: point 1"),
        (steering.set_paths(&[Polyline::new(&[], false)]), "path 0: it has no points"),
        (steering.set_shapes(&[Shape::Wall { start: Vec3::X, end: Vec3::NAN }]), "shape 0: end"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(text), "{message}");
    }
    assert_eq!((bodies, safe), (before, [Vec3::ONE; 2]));
}

#[test]
fn an_empty_batch_is_fine() {
    let mut run = everything(0);
    run.try_steer().unwrap();
    run.steering.avoid(&[], &[], STEP, &run.workers, &mut []).unwrap();
    assert!(run.steering.forces().is_empty());
}

#[test]
fn extreme_values_give_results_that_the_next_call_accepts() {
    for seed in 0..3000 {
        let random = &mut Random::new(seed);
        let mut size =
            || [0.0_f32, 1e-30, 1e-6, 0.5, 1.0, 1e4, 1e9][random.next_bits() as usize % 7];
        let mut run = everything(4);
        for body in &mut run.bodies {
            let Body {
                position,
                velocity,
                heading,
                target,
                target_velocity,
                threat,
                threat_velocity,
                ..
            } = body;
            for vector in
                [position, velocity, heading, target, target_velocity, threat, threat_velocity]
            {
                *vector = at(size() - size(), size() - size());
            }
            (body.radius, body.arrival_radius, body.max_force) = (size(), size(), size());
            let locomotion = &mut body.locomotion;
            (locomotion.max_speed, locomotion.minimum_turn_radius) = (size(), size());
            (locomotion.max_acceleration, locomotion.pivot_rate) =
                (size().max(1e-6), size().max(1e-6));
            locomotion.movement =
                if size() < 0.5 { Movement::Free } else { Movement::HeadingFirst };
        }
        for behaviour in &mut run.behaviours {
            (behaviour.weight, behaviour.range) = (size().min(1000.0), size());
        }
        let shapes = [
            Shape::Circle { centre: at(size(), size()), radius: size() },
            Shape::Box {
                centre: at(size(), size()),
                half_extents: at(size(), size()),
                yaw: size(),
            },
            Shape::Wall { start: at(size(), size()), end: at(-size(), size()) },
        ];
        run.steering.set_shapes(&shapes).unwrap();
        run.configure(|settings| {
            settings.blend = if size() < 0.5 { Blend::Priority } else { Blend::WeightedSum };
            settings.feeler_length = size();
        });
        for _ in 0..4 {
            run.time_step = size();
            run.step();
            assert!(run.steering.forces().iter().all(|force| force.is_finite()), "{seed}");
            assert!(run.results.iter().all(|result| result.force.is_finite()), "{seed}");
        }
    }
}
