//! Slots on open ground, and who takes which.

use wayfold::steering::FormationShape::{self, Column, Line, Ring, Wedge};
use wayfold::steering::{Formation, assign_slots};
use wayfold::{Random, Vec3};

use crate::support::*;

pub const SHAPES: [FormationShape; 5] = [Line, Column, Wedge, FormationShape::Box, Ring];

pub fn slots(formation: Formation, centre: Vec3, facing: Vec3, count: usize) -> Vec<Vec3> {
    let mut slots = vec![Vec3::ZERO; count];
    formation.lay_out(centre, facing, &mut slots).unwrap();
    slots
}

fn assigned(positions: &[Vec3], slots: &[Vec3]) -> Vec<Vec3> {
    let mut choices = vec![0; slots.len()];
    assign_slots(positions, slots, &mut choices).unwrap();
    let ends = choices.iter().map(|&slot| slots[slot as usize]).collect();
    choices.sort_unstable();
    assert!(choices.into_iter().eq(0..slots.len() as u32));
    ends
}

fn cost(starts: &[Vec3], ends: &[Vec3]) -> f64 {
    starts.iter().zip(ends).map(|(start, end)| f64::from(start.distance_squared(*end))).sum()
}

/// Pairs that would be better off with each other's slots.
pub fn crossings(starts: &[Vec3], ends: &[Vec3]) -> usize {
    let crosses = |a: usize, b: usize| (starts[a] - starts[b]).dot(ends[a] - ends[b]) < -1e-3;
    (0..starts.len()).map(|a| (0..a).filter(|&b| crosses(a, b)).count()).sum()
}

#[test]
fn each_shape_has_its_slots() {
    let cases: [(FormationShape, &[(f32, f32)]); 5] = [
        (Line, &[(0.0, -2.0), (0.0, 0.0), (0.0, 2.0)]),
        (Column, &[(2.0, 0.0), (0.0, 0.0), (-2.0, 0.0)]),
        (Wedge, &[(2.0, 0.0), (0.0, -1.0), (0.0, 1.0), (-2.0, -2.0), (-2.0, 0.0), (-2.0, 2.0)]),
        (FormationShape::Box, &[(1.0, -2.0), (1.0, 0.0), (1.0, 2.0), (-1.0, -1.0), (-1.0, 1.0)]),
        (Ring, &[(2.0, 0.0), (0.0, 2.0), (-2.0, 0.0), (0.0, -2.0)]),
    ];
    let centre = Vec3::new(10.0, 3.0, -4.0);
    for (shape, expected) in cases {
        let found = slots(Formation::new(shape, 2.0), centre, Vec3::X * 7.0, expected.len());
        found
            .iter()
            .zip(expected)
            .for_each(|(&slot, &(x, z))| assert_near(slot, centre + at(x, z)));
    }
}

#[test]
fn slots_keep_their_spacing_at_any_count() {
    for shape in SHAPES {
        for count in 2..70 {
            for (width, ring_radius) in [(0, 0.0), (3, 3.0), (1, 0.1)] {
                let mut formation = Formation::new(shape, 1.5);
                (formation.width, formation.ring_radius) = (width, ring_radius);
                let slots = slots(formation, Vec3::ZERO, bearing(count as f32), count);
                assert!(closest_pair(&slots) > 1.499, "{formation:?} {count}");
                if (shape, ring_radius) == (Ring, 0.0) {
                    assert!((slots[0].length() - slots[count - 1].length()).abs() < 1e-3);
                }
            }
        }
    }
}

#[test]
fn a_small_group_gets_the_least_sum_of_squares() {
    for seed in 0..120 {
        let (random, count) = (&mut Random::new(seed), seed as usize % 12);
        let [starts, slots] = [0.0, 9.0].map(|x| {
            (0..count).map(|_| scatter(random, 5.0).round() + at(x, 0.0)).collect::<Vec<_>>()
        });
        // The best cost for the first few bodies over each set of slots.
        let mut best = vec![0.0; 1 << count];
        for set in 1..best.len() {
            let start = starts[set.count_ones() as usize - 1];
            let last = (0..count).filter(|slot| set >> slot & 1 != 0);
            best[set] = last
                .map(|slot| best[set ^ 1 << slot] + cost(&[start], &[slots[slot]]))
                .fold(f64::MAX, f64::min);
        }
        assert_eq!(cost(&starts, &assigned(&starts, &slots)), best[best.len() - 1]);
    }
}

#[test]
fn a_large_group_comes_close_to_the_best() {
    for count in [128, 129, 500, 2000] {
        for (shape, degrees) in SHAPES.into_iter().flat_map(|shape| [(shape, 0.0), (shape, 35.0)]) {
            let random = &mut Random::new(count as u64);
            let side = (count as f32).sqrt();
            let starts: Vec<Vec3> =
                (0..count).map(|_| scatter(random, side) * at(1.5, 0.6)).collect();
            let slots = slots(Formation::new(shape, 1.5), at(30.0, 0.0), bearing(degrees), count);
            let crossed = crossings(&starts, &assigned(&starts, &slots));
            assert!(
                crossed <= if count <= 128 { 0 } else { count / 10 },
                "{count} {shape:?}: {crossed}"
            );
        }
    }
}

#[test]
fn a_large_group_that_only_stretches_keeps_its_order() {
    // A stretch along two square axes is the gradient of a convex function, so it is the best map.
    for seed in 0..4 {
        let random = &mut Random::new(seed);
        let axis = bearing(25.0 * seed as f32);
        let starts: Vec<Vec3> = (0..3000).map(|_| scatter(random, 40.0)).collect();
        let best: Vec<Vec3> =
            starts.iter().map(|&start| start * 0.6 + axis * start.dot(axis)).collect();
        let mut slots = best.clone();
        slots.sort_by(|a, b| a.x.total_cmp(&b.x));
        let ratio = cost(&starts, &assigned(&starts, &slots)) / cost(&starts, &best);
        assert!(ratio < 1.01, "{ratio}");
    }
}
