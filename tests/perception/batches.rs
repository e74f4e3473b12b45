//! The stateless batch, in one phase and in two.

use wayfold::perception::{Observer, SightBatch, Target, Verdict};
use wayfold::{Random, Vec2, Vec3, Workers};

use crate::support::*;

/// Each person has its own ranges, angles, masks and samples.
fn people(random: &mut Random, count: u32, size: f32) -> (Vec<Observer>, Vec<Target>) {
    let person = |index| {
        let position = random.point(size).with_y(random.below(2) as f32);
        let (mut observer, mut target) =
            (Observer::new(position, random.point(1.0)), Target::new(position));
        let (sight, appearance) = (&mut observer.sight, &mut target.appearance);
        observer.own_target = Some(index);
        sight.range = [3.0, 10.0, 25.0, 200.0][random.below(4)];
        (sight.close_range, sight.horizontal_view) =
            (random.spread(4.0).max(0.0), random.spread(360.0).abs());
        (sight.teams, appearance.team) = (!(1 << random.below(4)), random.below(4) as u32);
        let girth = if index % 20 == 0 { 15.0 } else { 0.4 };
        appearance.samples =
            [(); 8].map(|()| Vec2::new(random.spread(girth), 1.1 + random.spread(1.0)));
        appearance.sample_count = 1 + random.below(8) as u32;
        (observer, target)
    };
    (0..count).map(person).unzip()
}

#[test]
fn a_batch_finds_what_a_test_of_every_pair_finds_on_any_number_of_threads() {
    let (mut batch, mut total) = (SightBatch::default(), 0);
    for (seed, count, size) in
        [(1, 300, 40.0), (2, 0, 10.0), (3, 1, 10.0), (4, 65, 8.0), (5, 200, 150.0)]
    {
        let mut random = Random::new(seed);
        let occluders = occluders_of(&[source_of(&village(&mut random, size))]);
        let (observers, targets) = people(&mut random, count, size);
        let mut expected = Vec::new();
        for (from, observer) in (0..).zip(&observers) {
            for (to, target) in (0..).zip(&targets).filter(|&(to, _)| to != from) {
                let report = observer.explain(target, &occluders).unwrap();
                expected.extend((report.verdict == Verdict::Seen).then_some((
                    from,
                    to,
                    report.distance,
                    report.exposure,
                )));
            }
        }
        for threads in [0, 3] {
            let found = batch
                .run(&observers, &targets, &occluders, &Workers::new(threads).unwrap())
                .unwrap();
            let found =
                found.iter().map(|own| (own.observer, own.target, own.distance, own.exposure));
            assert!(found.eq(expected.iter().copied()), "seed {seed}");
        }
        total += expected.len();
    }
    assert!(total > 2000, "{total}");
}

#[test]
fn two_phases_with_an_engine_that_tests_every_triangle_give_the_sightings_of_one() {
    let mut random = Random::new(6);
    let mesh = village(&mut random, 25.0);
    let (occluders, triangles) = (occluders_of(&[source_of(&mesh)]), corners_of(&mesh));
    let ((observers, targets), mut batch) = (people(&mut random, 120, 25.0), SightBatch::default());
    let expected = batch.run(&observers, &targets, &occluders, &Workers::none()).unwrap().to_vec();
    let rays = batch.plan(&observers, &targets).unwrap();
    let answer = |from, to| {
        brute_force(&triangles, [from, to])
            .unwrap_or_else(|| occluders.is_occluded(from, to, ALL).unwrap())
    };
    let blocked: Vec<bool> = rays.iter().map(|ray| answer(ray.from, ray.to)).collect();
    assert!(expected.len() > 300 && blocked.iter().filter(|&&blocked| blocked).count() > 300);
    assert_eq!(batch.answer(&blocked).unwrap(), expected);
}

#[test]
fn a_batch_that_has_grown_allocates_nothing() {
    let mut random = Random::new(7);
    let occluders = occluders_of(&[source_of(&village(&mut random, 30.0))]);
    let ((observers, targets), mut batch) = (people(&mut random, 200, 30.0), SightBatch::default());
    let blocked = vec![false; batch.plan(&observers, &targets).unwrap().len()];
    let mut all = || {
        batch.run(&observers, &targets, &occluders, &Workers::none()).unwrap();
        batch.plan(&observers, &targets).unwrap();
        batch.answer(&blocked).unwrap();
    };
    all();
    assert_eq!(allocation_counter::measure(all).count_total, 0);
}

#[test]
fn sight_works_at_the_limits_of_space_and_range() {
    let (mut batch, occluders) = (SightBatch::default(), occluders_of(&[]));
    for (origin, range) in [(1e9, 1e9), (-1e9, 2e3), (1e6, 1.0), (0.0, 1e-3)] {
        let mut observer = Observer::new(at(origin, 0.0), Vec3::Z);
        observer.sight.range = range;
        let targets = [0.5, -0.5].map(|share| Target::new(at(origin, share * range)));
        let found = batch.run(&[observer], &targets, &occluders, &Workers::none()).unwrap();
        assert!(found.iter().map(|own| own.target).eq([0]), "{range} at {origin}");
    }
}
