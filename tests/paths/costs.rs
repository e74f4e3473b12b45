//! On ground of uneven cost, paths are within 2% of the cheapest.

use wayfold::Workers;
use wayfold::path::PathStatus;

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::{Graph, Ground};

fn is_near_the_sampled_optimum(salt: u64, costs: &[[f32; 3]], with_links: bool) {
    let mut faults = Vec::new();
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| seeds(4).map(move |seed| (kind, seed))) {
        let dice = &mut Dice::new(salt << 32 | seed);
        let finder = pathfinder(level(kind, dice));
        let links = if with_links { random_links(finder.mesh(), dice) } else { Vec::new() };
        let finder = finder.with_links(&links, &Workers::none()).unwrap();
        let costs = dice.pick(costs);
        let options = options(priced(&costs).with_mask(dice.pick(&[!0, !0, !0b100])));
        let ground = Ground::new(finder.mesh(), &options.filter);
        let forgiving = Ground::forgiving(finder.mesh(), &options.filter);
        let graph = Graph::of_samples(&ground, &links, 16);
        let point = |dice: &mut Dice| loop {
            let point = awkward_point(&ground, dice);
            if ground.places(point).len() == 1 {
                break (point, ground.places(point).remove(0));
            }
        };
        // Rounding a crossing onto the lattice moves it a little way into dear ground.
        let rounding = 2e-3 * f64::from(costs.into_iter().fold(0.0, f32::max));
        for _ in 0..4 {
            let (start, place) = point(dice);
            let best = graph.costs_from(place);
            for _ in 0..16 {
                let (goal, place) = point(dice);
                let path = finder.find_path(start, goal, &options).unwrap();
                let (best, cost) = (best(&place), f64::from(path.cost));
                let followed = forgiving.follow(&path, &links);
                let fault = if (path.status == PathStatus::Complete) != best.is_finite() {
                    "status"
                } else if !followed
                    .as_ref()
                    .is_ok_and(|followed| (followed - cost).abs() <= cost * 2e-3 + rounding)
                {
                    "points"
                } else if cost > best * 1.02 + 1e-3 {
                    "cost"
                } else {
                    continue;
                };
                faults.push(format!("{fault}: {kind:?} {seed} {costs:?} {start} to {goal}: best {best}, followed {followed:?}, {path:?}"));
            }
        }
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(8)].join("\n")
    );
}

#[test]
fn mild_costs_give_nearly_the_cheapest_path() {
    is_near_the_sampled_optimum(5, &[[1.0, 1.5, 3.0], [1.0, 0.25, 2.0], [1.0, 0.9, 1.1]], false);
}

#[test]
fn steep_costs_give_nearly_the_cheapest_path() {
    is_near_the_sampled_optimum(
        6,
        &[[1.0, 10.0, 100.0], [1.0, 0.01, 0.1], [10.0, 1.0, 100.0]],
        false,
    );
}

#[test]
fn costs_and_links_together_give_nearly_the_cheapest_path() {
    is_near_the_sampled_optimum(7, &[[1.0, 1.5, 3.0], [1.0, 0.25, 2.0], [2.0, 50.0, 0.5]], true);
}

#[test]
fn a_road_is_joined_and_left_at_the_critical_angle() {
    for (length, offset, cost) in [30.0, 100.0, 1000.0].into_iter().flat_map(|length| {
        [0.05, 1.0, 10.0]
            .into_iter()
            .flat_map(move |offset| [0.01, 0.25, 0.8].map(|cost| (length, offset, cost)))
    }) {
        let mut soup = Soup::default();
        soup.rectangle(-500.0..1500.0, -20.0..offset, 0.0, 0);
        soup.rectangle(-500.0..1500.0, offset..offset + 2.0, 0.0, 1);
        let path = pathfinder(soup.import())
            .find_path(at(0.0, 0.0), at(length, 0.0), &options(priced(&[1.0, cost])))
            .unwrap();
        let best = f32::min(length, length * cost + 2.0 * offset * (1.0 - cost * cost).sqrt());
        assert!(
            (0.998..1.02).contains(&(path.cost / best)),
            "{length} {offset} {cost}: {best} {path:?}"
        );
    }
}
