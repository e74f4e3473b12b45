//! Who goes to which slot.
//!
//! The least sum of squared distances does not depend on how far away the slots are, and keeps a
//! group in its order: bodies that set out and arrive together never meet on the way.

use glam::{DMat2, DVec2, Vec3, Vec3Swizzles};

use super::{check_each, check_length};
use crate::error::{Result, check_point};
use crate::random::Random;

/// The largest group that is solved exactly, which takes cubic time.
const MOST_EXACT: usize = 128;
/// A larger group is improved in blocks of up to this many.
const BLOCK: usize = 24;
const ROUNDS: usize = 12;
/// The cosine and sine of the golden angle, so that no two rounds cut blocks alike.
const GOLDEN_TURN: DVec2 = DVec2::new(-0.737_368_878_078_319_7, 0.675_490_294_261_523_8);

/// A place relative to the mean of its kind, and its index.
#[derive(Clone, Copy)]
struct Place {
    at: DVec2,
    index: u32,
}

/// Writes, for each position, the index of its slot. There must be as many of each.
///
/// Up to 128 get the least possible sum of squared distances in plan view. More get close to it,
/// in time that grows as `n log n`.
pub fn assign_slots(positions: &[Vec3], slots: &[Vec3], assigned: &mut [u32]) -> Result<()> {
    check_each("body", positions, |&position| check_point("position", position))?;
    check_each("slot", slots, |&position| check_point("position", position))?;
    check_length("slots", slots.len(), positions.len())?;
    check_length("assigned", assigned.len(), positions.len())?;
    let (mut bodies, mut slots) = (centred(positions), centred(slots));
    if bodies.len() > MOST_EXACT {
        pair_by_halves(&mut bodies, &mut slots);
    }
    let mut pairs: Vec<[Place; 2]> = bodies.into_iter().zip(slots).map(Into::into).collect();
    if pairs.len() <= MOST_EXACT {
        solve(&mut pairs);
    } else {
        improve(&mut pairs);
    }
    for [body, slot] in pairs {
        assigned[body.index as usize] = slot.index;
    }
    Ok(())
}

fn centred(points: &[Vec3]) -> Vec<Place> {
    let plan = points.iter().map(|point| point.xz().as_dvec2());
    let mean = plan.clone().sum::<DVec2>() / points.len() as f64;
    (0..).zip(plan).map(|(index, at)| Place { at: at - mean, index }).collect()
}

/// The covariance of the places, widened a little so that a straight line has an inverse.
fn spread(places: &[Place]) -> DMat2 {
    let mean = places.iter().map(|place| place.at).sum::<DVec2>() / places.len() as f64;
    let offsets = places.iter().map(|place| place.at - mean);
    let sum: DMat2 = offsets.map(|at| DMat2::from_cols(at * at.x, at * at.y)).sum();
    sum + DMat2::IDENTITY * (1e-6 * (sum.x_axis.x + sum.y_axis.y) + 1e-20)
}

/// The directions in which to halve the bodies and the slots: the slots' longest axis, and what
/// the cheapest linear map from the one cloud to the other makes of it.
fn halving_axes(bodies: &[Place], slots: &[Place]) -> [DVec2; 2] {
    let (from, to) = (spread(bodies), spread(slots));
    let doubled = DVec2::new(to.x_axis.x - to.y_axis.y, 2.0 * to.x_axis.y);
    let axis = (doubled + DVec2::X * doubled.length()).normalize_or(DVec2::Y);
    let map = to + from.inverse() * (from.determinant() * to.determinant()).sqrt();
    [(map * axis).normalize_or(axis), axis]
}

fn order_along(axis: DVec2, a: Place, b: Place) -> std::cmp::Ordering {
    a.at.dot(axis).total_cmp(&b.at.dot(axis)).then(a.index.cmp(&b.index))
}

/// Orders both so that each half of the bodies gets the same half of the slots, and so on down.
fn pair_by_halves(bodies: &mut [Place], slots: &mut [Place]) {
    let mut pending = vec![(bodies, slots)];
    while let Some((bodies, slots)) = pending.pop() {
        if bodies.len() < 2 {
            continue;
        }
        let [body_axis, slot_axis] = halving_axes(bodies, slots);
        let middle = bodies.len() / 2;
        let [bodies, slots] = [(bodies, body_axis), (slots, slot_axis)].map(|(places, axis)| {
            places.sort_unstable_by(|&a, &b| order_along(axis, a, b));
            places.split_at_mut(middle)
        });
        pending.extend([(bodies.0, slots.0), (bodies.1, slots.1)]);
    }
}

/// Solves blocks exactly, so the sum only falls. Blocks of scattered pairs mend the large
/// pattern, and blocks of neighbours the detail.
fn improve(pairs: &mut [[Place; 2]]) {
    let (mut random, mut axis) = (Random::new(0), DVec2::X);
    for round in 0..ROUNDS {
        axis = GOLDEN_TURN.rotate(axis);
        // The regions from which blocks are drawn shrink from the whole group to one block.
        let halvings = (pairs.len() / BLOCK).ilog2() as usize * (round + 1) / (ROUNDS * 2 / 3);
        let region = (pairs.len() >> halvings).max(BLOCK);
        let mut pending = vec![(&mut *pairs, axis)];
        while let Some((pairs, axis)) = pending.pop() {
            let midpoint = |[body, slot]: &[Place; 2]| Place { at: body.at + slot.at, ..*body };
            if pairs.len() > region {
                pairs.sort_unstable_by(|a, b| order_along(axis, midpoint(a), midpoint(b)));
                let cut = pairs.len() as f64 * (0.4 + 0.2 * random.next_fraction());
                let (first, second) = pairs.split_at_mut(cut as usize);
                pending.extend([(first, axis.perp()), (second, axis.perp())]);
                continue;
            }
            for last in (1..pairs.len()).rev() {
                pairs.swap(last, (random.next_bits() % (last as u64 + 1)) as usize);
            }
            pairs.chunks_mut(BLOCK).for_each(solve);
        }
    }
}

/// The Hungarian method: bodies join one by one, each along the cheapest chain of exchanges.
fn solve(pairs: &mut [[Place; 2]]) {
    const FREE: usize = usize::MAX;
    let count = pairs.len();
    let cost = |body: usize, slot: usize| pairs[body][0].at.distance_squared(pairs[slot][1].at);
    let (mut prices, mut owners) = ([0.0; MOST_EXACT], [FREE; MOST_EXACT]);
    let (mut chain_costs, mut previous) = ([0.0; MOST_EXACT], [FREE; MOST_EXACT]);
    // The slots whose cheapest chains are known come first.
    let mut order: [usize; MOST_EXACT] = std::array::from_fn(|slot| slot);
    for newcomer in 0..count {
        chain_costs[..count].fill(f64::INFINITY);
        let (mut body, mut slot, mut base, mut known) = (newcomer, FREE, 0.0, 0);
        loop {
            let mut cheapest = (f64::INFINITY, known);
            for (place, &other) in order[..count].iter().enumerate().skip(known) {
                let through = base + cost(body, other) + prices[other];
                if through < chain_costs[other] {
                    (chain_costs[other], previous[other]) = (through, slot);
                }
                if chain_costs[other] < cheapest.0 {
                    cheapest = (chain_costs[other], place);
                }
            }
            order.swap(known, cheapest.1);
            (slot, known) = (order[known], known + 1);
            body = owners[slot];
            if body == FREE {
                break;
            }
            base = chain_costs[slot] - cost(body, slot) - prices[slot];
        }
        for &passed in &order[..known] {
            prices[passed] += chain_costs[slot] - chain_costs[passed];
        }
        while slot != FREE {
            owners[slot] = owners.get(previous[slot]).copied().unwrap_or(newcomer);
            slot = previous[slot];
        }
    }
    let bodies: Vec<Place> = owners[..count].iter().map(|&owner| pairs[owner][0]).collect();
    pairs.iter_mut().zip(bodies).for_each(|(pair, body)| pair[0] = body);
}
