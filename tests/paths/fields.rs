//! A field on a navmesh agrees with a search from each point, and leads its followers there.

use std::f32::consts::{FRAC_PI_4, FRAC_PI_8};

use wayfold::flow::{FlowStatus, Goal, MeshField};
use wayfold::path::PathStatus;
use wayfold::{Vec3, Workers};

use crate::exact::seeds;
use crate::levels::*;
use crate::oracle::Ground;

/// Returns the last status of a follower that jumps from target to target.
fn follow(field: &MeshField, mut position: Vec3) -> FlowStatus {
    for _ in 0..2000 {
        let sample = field.sample(position).unwrap();
        if !matches!(sample.status, FlowStatus::Following | FlowStatus::AtLink) {
            return sample.status;
        }
        // On the very point where two stretches of ground touch, it could be on either.
        let short = if sample.status == FlowStatus::AtLink { 0.0 } else { 1e-3 };
        position = sample.target.move_towards(position, short);
    }
    FlowStatus::Following
}

fn agrees_with_the_search(salt: u64, costs: &[[f32; 3]], tolerance: f32) {
    let (mut faults, mut complete) = (Vec::new(), 0);
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| seeds(6).map(move |seed| (kind, seed))) {
        let dice = &mut Dice::new(salt << 32 | seed);
        let finder = pathfinder(level(kind, dice));
        let links = if seed % 2 == 0 { random_links(finder.mesh(), dice) } else { Vec::new() };
        let finder = finder.with_links(&links, &Workers::none()).unwrap();
        let options = options(priced(&dice.pick(costs)).with_mask(dice.pick(&[!0, !0, !0b100])));
        let ground = Ground::new(finder.mesh(), &options.filter);
        let point = |dice: &mut Dice| {
            std::iter::repeat_with(|| awkward_point(&ground, dice))
                .find(|&point| ground.places(point).len() == 1)
                .unwrap()
        };
        let goals: Vec<Vec3> = (0..1 + dice.below(3)).map(|_| point(dice)).collect();
        let field = MeshField::new(&finder, &Goal::points(&goals).unwrap(), &options).unwrap();
        for start in (0..60).map(|_| point(dice)) {
            let paths = goals.iter().map(|&goal| finder.find_path(start, goal, &options).unwrap());
            let best = paths
                .filter(|path| path.status == PathStatus::Complete)
                .map(|path| path.cost)
                .fold(f32::INFINITY, f32::min);
            let cost = field.sample(start).unwrap().cost;
            complete += usize::from(best.is_finite());
            if !(cost == best || (cost - best).abs() <= tolerance * (best + 10.0))
                || cost.is_finite() != best.is_finite()
            {
                faults.push(format!("{kind:?} {seed} from {start}: {cost} for {best}"));
            } else if best.is_finite() && follow(&field, start) != FlowStatus::AtGoal {
                faults.push(format!(
                    "{kind:?} {seed} from {start}: ends {:?}",
                    follow(&field, start)
                ));
            }
        }
    }
    assert!(
        faults.is_empty() && complete > 1000,
        "{} faults in {complete}: {:#?}",
        faults.len(),
        &faults[..faults.len().min(12)]
    );
}

#[test]
fn over_ground_of_one_cost_a_field_is_exactly_shortest() {
    agrees_with_the_search(41, &[[1.0; 3], [2.5; 3]], 1e-4);
}

#[test]
fn over_uneven_ground_a_field_is_within_three_percent() {
    agrees_with_the_search(42, &[[1.0, 3.0, 1.0], [1.0, 0.25, 2.0], [2.0, 1.0, 10.0]], 0.03);
}

#[test]
fn a_budget_holds_and_says_that_it_ran_out() {
    let dice = &mut Dice::new(43);
    let (finder, mut options) = (pathfinder(level(KINDS[0], dice)), options(priced(&[1.0; 3])));
    let ground = Ground::new(finder.mesh(), &options.filter);
    let goal = Goal::point(awkward_point(&ground, dice)).unwrap();
    let whole = MeshField::new(&finder, &goal, &options).unwrap();
    options.expansion_budget = Some(whole.expansions() / 8);
    let part = MeshField::new(&finder, &goal, &options).unwrap();
    assert!(
        whole.is_complete() && !part.is_complete() && part.expansions() <= whole.expansions() / 8
    );
    let statuses: Vec<_> =
        (0..200).map(|_| part.sample(awkward_point(&ground, dice)).unwrap().status).collect();
    assert!(
        statuses.contains(&FlowStatus::BudgetExhausted)
            && statuses.contains(&FlowStatus::Following)
            && !statuses.contains(&FlowStatus::CutOff)
    );
}

#[test]
fn a_field_winds_round_a_post_of_no_thickness() {
    let rim = |step: usize| [at(4.0, 0.0), at(0.0, 4.0), at(-4.0, 0.0), at(0.0, -4.0)][step % 4];
    // A stair, and a ring of two turns that has no wall at its post. The mask closes one tread.
    for (count, is_ring, mask) in
        [(24, false, !0), (24, false, !0b10), (8, true, !0), (8, true, !0b10)]
    {
        let corners = |step: usize| match is_ring {
            true => {
                let height =
                    |step: usize| 1.5 * libm::sinf((step % 8) as f32 * FRAC_PI_4 + FRAC_PI_8);
                [
                    at(0.0, 0.0),
                    rim(step).with_y(height(step)),
                    rim(step + 1).with_y(height(step + 1)),
                ]
            }
            false => {
                [at(0.0, 0.0), rim(step), rim(step + 1)].map(|own| own.with_y(step as f32 * 0.39))
            }
        };
        let mut soup = Soup::default();
        (0..count).for_each(|step| _ = soup.add(&corners(step), u8::from(step == 7)));
        let (finder, options) =
            (pathfinder(soup.import()), options(priced(&[1.0; 3]).with_mask(mask)));
        let tread = |step: usize| corners(step).into_iter().sum::<Vec3>() / 3.0;
        // Two treads of the ring pass through each other.
        let treads = || (0..count).filter(|&step| step != 7 && !(is_ring && step == 3));
        for goal in treads().map(tread) {
            let field = MeshField::new(&finder, &Goal::point(goal).unwrap(), &options).unwrap();
            for start in treads().map(tread) {
                let path = finder.find_path(start, goal, &options).unwrap();
                let cost = field.sample(start).unwrap().cost;
                let is_complete = path.status == PathStatus::Complete;
                assert!(
                    if is_complete { (cost - path.cost).abs() < 1e-3 } else { cost.is_infinite() },
                    "{cost} for {path:?}"
                );
            }
        }
    }
}
