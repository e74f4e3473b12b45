//! A* forwards over blackboards, for the cheapest plan that makes a goal true.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{LONGEST_PLAN, Operator, Planner, Search};
use crate::decision::Value;
use crate::decision::formula::Formula;
use crate::hash::combine;

/// Words that the states of one search may take: 16 MB.
const MOST_STATE_WORDS: usize = 1 << 22;
/// States that one search may hold.
const MOST_STATES: usize = 1 << 18;
const VACANT: u32 = u32::MAX;

#[derive(Debug)]
pub(in crate::decision) struct Goal {
    pub condition: Formula,
    parts: Vec<Part>,
}

/// One of the conditions that a goal joins with `and`.
#[derive(Debug)]
struct Part {
    condition: Formula,
    /// The least that a step which can change it costs.
    cheapest: f64,
    /// The same, with each step's cost shared among all the parts that it can change.
    share: f64,
}

impl Goal {
    pub fn new(condition: Formula, operators: &[Operator]) -> Self {
        let mut conjuncts = Vec::new();
        condition.list_conjuncts(&mut conjuncts);
        let part = |&own: &&Formula| Part {
            condition: own.clone(),
            cheapest: f64::INFINITY,
            share: f64::INFINITY,
        };
        let mut parts: Vec<Part> = conjuncts.iter().map(part).collect();
        for operator in operators {
            let least_cost = match &operator.cost {
                None => 1.0,
                Some(Formula::Constant(Value::Number(cost))) => f64::from(cost.max(0.0)),
                Some(_) => 0.0,
            };
            let can_change = |part: &&mut Part| {
                let mut reads = Vec::new();
                part.condition.list_reads(&mut reads);
                operator.outcome.writes().any(|slot| reads.contains(&slot))
            };
            let changed: Vec<&mut Part> = parts.iter_mut().filter(can_change).collect();
            let share = least_cost / changed.len() as f64;
            for part in changed {
                (part.cheapest, part.share) =
                    (part.cheapest.min(least_cost), part.share.min(share));
            }
        }
        Self { condition, parts }
    }

    /// A cost that no plan from here is below. It is infinite if there can be none.
    fn bound(&self, blackboard: &[u32]) -> f64 {
        let unmet = self.parts.iter().filter(|part| !part.condition.truth(blackboard));
        let (dearest, shares) = unmet.fold((0.0_f64, 0.0), |(dearest, shares), part| {
            (dearest.max(part.cheapest), shares + part.share)
        });
        dearest.max(shares)
    }
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    cost: f64,
    parent: u32,
    operator: u8,
    depth: u8,
    is_expanded: bool,
}

#[derive(Debug, Default)]
pub(super) struct Frontier {
    /// One for each state.
    visits: Vec<Visit>,
    /// The bits of the estimate, which order as it does; the nearer the goal the sooner; the state.
    open: BinaryHeap<Reverse<(u64, u64, u32)>>,
    /// States by their hash, with linear probing. It is never more than half full.
    table: Vec<u32>,
}

impl Frontier {
    /// The place in the table that holds a state equal to `index`, or is vacant for it.
    fn probe(&self, states: &[u32], size: usize, index: usize) -> usize {
        let state = |index: usize| &states[index * size..][..size];
        let mask = self.table.len() - 1;
        let mut place = combine(0, state(index).iter().copied()) as usize & mask;
        while self.table[place] != VACANT && state(self.table[place] as usize) != state(index) {
            place = (place + 1) & mask;
        }
        place
    }

    fn rebuild_table(&mut self, states: &[u32], size: usize, places: usize) {
        self.table.clear();
        self.table.resize(places, VACANT);
        for index in 0..self.visits.len() {
            let place = self.probe(states, size, index);
            self.table[place] = index as u32;
        }
    }
}

/// Records a way to the imagined blackboard, unless a way as cheap is known.
fn reach(planner: &Planner, goal: &Goal, visit: Visit, search: &mut Search) {
    let bound = goal.bound(&search.blackboard);
    if bound == f64::INFINITY {
        return;
    }
    search.push_state(&planner.writes);
    let (frontier, size) = (&mut search.goap, planner.writes.len());
    let new = frontier.visits.len();
    if 2 * new >= frontier.table.len() {
        frontier.rebuild_table(&search.states, size, 4 * frontier.table.len());
    }
    let place = frontier.probe(&search.states, size, new);
    if frontier.table[place] == VACANT {
        frontier.table[place] = new as u32;
        frontier.visits.push(visit);
    } else {
        search.states.truncate(new * size);
        let known = &mut frontier.visits[frontier.table[place] as usize];
        if known.is_expanded || known.cost <= visit.cost {
            return;
        }
        *known = visit;
    }
    let estimate = (visit.cost + bound).to_bits();
    frontier.open.push(Reverse((estimate, bound.to_bits(), frontier.table[place])));
}

pub(super) fn search(
    planner: &Planner,
    goal: &Goal,
    has_failed: impl Fn(usize) -> bool,
    search: &mut Search,
) -> bool {
    search.goap.visits.clear();
    search.goap.open.clear();
    search.goap.rebuild_table(&[], 0, 64);
    let start = Visit { cost: 0.0, parent: 0, operator: 0, depth: 0, is_expanded: false };
    reach(planner, goal, start, search);
    let mut budget = planner.budget;
    while let Some(Reverse((_, _, parent))) = search.goap.open.pop() {
        let from = search.goap.visits[parent as usize];
        if from.is_expanded {
            continue;
        }
        search.goap.visits[parent as usize].is_expanded = true;
        search.load_state(&planner.writes, parent as usize);
        if goal.condition.truth(&search.blackboard) {
            let before = |visit: &Visit| Some(search.goap.visits[visit.parent as usize]);
            let way_back = std::iter::successors(Some(from), before).take(from.depth.into());
            search.plan.extend(way_back.map(|visit| visit.operator));
            search.plan.reverse();
            return true;
        }
        let is_full =
            search.states.len() > MOST_STATE_WORDS || search.goap.open.len() > MOST_STATES;
        if budget == 0 || is_full {
            return false;
        }
        budget -= 1;
        if usize::from(from.depth) == LONGEST_PLAN {
            continue;
        }
        for (index, operator) in planner.operators.iter().enumerate() {
            if has_failed(index) || !operator.is_possible(&search.blackboard) {
                continue;
            }
            let cost = operator.cost.as_ref().map_or(1.0, |cost| cost.number(&search.blackboard));
            let (cost, depth) = (from.cost + f64::from(cost.max(0.0)), from.depth + 1);
            search.apply(operator);
            reach(
                planner,
                goal,
                Visit { cost, parent, operator: index as u8, depth, ..start },
                search,
            );
            search.load_state(&planner.writes, parent as usize);
        }
    }
    false
}
