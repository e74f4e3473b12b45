//! Planners: what they can do, the plan that they keep, and the two searches that make it.

mod goap;
mod htn;

pub(super) use goap::Goal;
pub(super) use htn::{Method, Task};

use super::formula::{Assignments, Formula};
use super::words::{Slot, Words};
use crate::hash::combine;

/// Entries in a plan.
pub(super) const LONGEST_PLAN: usize = 64;
/// Operators of one planner. An entry of a plan is a byte.
pub(super) const MOST_OPERATORS: usize = 255;

/// A step that a plan may take, or without a node, the `needs` of a method.
#[derive(Debug, Default)]
pub(super) struct Operator {
    pub node: Option<usize>,
    pub needs: Option<Formula>,
    /// Written to the blackboard when the step succeeds.
    pub effects: Assignments,
    /// Those, and the changes that it expects the game to make.
    pub outcome: Assignments,
    pub cost: Option<Formula>,
}

impl Operator {
    fn is_possible(&self, blackboard: &[u32]) -> bool {
        self.needs.as_ref().is_none_or(|needs| needs.truth(blackboard))
    }
}

#[derive(Debug)]
pub(super) enum Strategy {
    Goap(Goal),
    /// The first task is the one to do.
    Htn(Vec<Task>),
}

#[derive(Debug)]
pub(super) struct Planner {
    pub strategy: Strategy,
    pub operators: Vec<Operator>,
    /// States that a search may expand, or tasks that it may try.
    budget: u32,
    /// The words of the blackboard that a search looks at, and those that it changes.
    reads: Vec<Slot>,
    writes: Vec<Slot>,
    /// The plan's length, the entries done, then four entries to a word.
    plan: Slot,
    /// A hash of what the last search that found nothing saw.
    hopeless: Slot,
    /// A bit for each operator that has failed since the planner was entered.
    pub failed: Slot,
}

/// A step of the plan.
#[derive(Clone, Copy)]
pub(super) struct PlanStep {
    /// Its place in the plan.
    pub place: usize,
    /// Its operator.
    pub index: usize,
    pub node: usize,
}

/// Working space for searches.
#[derive(Debug, Default)]
pub(super) struct Search {
    /// The blackboard as a plan would leave it.
    blackboard: Vec<u32>,
    staged: Vec<u32>,
    /// The words that operators change, for one state after another.
    states: Vec<u32>,
    plan: Vec<u8>,
    goap: goap::Frontier,
    htn: htn::Agenda,
}

impl Search {
    fn imagine(&mut self, blackboard: &[u32]) {
        self.blackboard.clear();
        self.blackboard.extend_from_slice(blackboard);
    }

    fn apply(&mut self, operator: &Operator) {
        operator.outcome.apply(&mut self.blackboard, &mut self.staged);
    }

    fn push_state(&mut self, writes: &[Slot]) {
        self.states.extend(writes.iter().map(|&slot| self.blackboard[slot]));
    }

    fn load_state(&mut self, writes: &[Slot], index: usize) {
        let state = &self.states[index * writes.len()..];
        writes.iter().zip(state).for_each(|(&slot, &word)| self.blackboard[slot] = word);
    }
}

impl Planner {
    /// `reserve` gives the slot of that many new words of state.
    pub fn new(
        strategy: Strategy,
        operators: Vec<Operator>,
        budget: u32,
        mut reserve: impl FnMut(usize) -> Slot,
    ) -> Self {
        let (mut reads, mut writes) = (Vec::new(), Vec::new());
        for operator in &operators {
            let values = operator.outcome.0.iter().map(|(_, formula)| formula);
            let formulas = values.chain(&operator.needs).chain(&operator.cost);
            formulas.for_each(|formula| formula.list_reads(&mut reads));
            writes.extend(operator.outcome.writes());
        }
        if let Strategy::Goap(goal) = &strategy {
            goal.condition.list_reads(&mut reads);
        }
        // What is only written still tells states apart, and so uses up the budget.
        reads.extend(&writes);
        for slots in [&mut reads, &mut writes] {
            slots.sort_unstable();
            slots.dedup();
        }
        let (plan, hopeless) = (reserve(2 + LONGEST_PLAN / 4), reserve(2));
        let failed = reserve(operators.len().div_ceil(32));
        Self { strategy, operators, budget, reads, writes, plan, hopeless, failed }
    }

    fn failures(&self) -> std::ops::Range<Slot> {
        self.failed..self.failed + self.operators.len().div_ceil(32)
    }

    pub fn reset(&self, words: &mut [u32]) {
        self.drop_plan(words);
        words[self.failures()].fill(0);
    }

    pub fn drop_plan(&self, words: &mut [u32]) {
        words[self.plan..self.plan + 2].fill(0);
    }

    /// The place and the operator of each entry that is not done.
    fn entries_left(&self, words: &[u32]) -> impl Iterator<Item = (usize, usize)> {
        let (length, done) = (words[self.plan] as usize, words[self.plan + 1] as usize);
        let entry = |place: usize| words[self.plan + 2 + place / 4].to_le_bytes()[place % 4];
        (done..length.min(LONGEST_PLAN))
            .map(move |place| (place, usize::from(entry(place))))
            .filter(|&(_, index)| index < self.operators.len())
    }

    pub fn steps_left(&self, words: &[u32]) -> impl Iterator<Item = PlanStep> {
        self.entries_left(words).filter_map(|(place, index)| {
            Some(PlanStep { place, index, node: self.operators[index].node? })
        })
    }

    pub fn next_step(&self, words: &[u32]) -> Option<PlanStep> {
        self.steps_left(words).next()
    }

    /// Counts `step` as done, and returns whether that completes a task network. A goal is
    /// complete only when the blackboard says so.
    pub fn advance(&self, words: &mut [u32], step: PlanStep) -> bool {
        words[self.plan + 1] = step.place as u32 + 1;
        matches!(self.strategy, Strategy::Htn(_)) && self.next_step(words).is_none()
    }

    pub fn is_reached(&self, blackboard: &[u32]) -> bool {
        matches!(&self.strategy, Strategy::Goap(goal) if goal.condition.truth(blackboard))
    }

    /// Whether a plan is left that would work from the blackboard as it now is.
    pub fn is_sound(&self, words: &[u32], blackboard: &[u32], search: &mut Search) -> bool {
        if self.next_step(words).is_none() {
            return false;
        }
        search.imagine(blackboard);
        for (_, index) in self.entries_left(words) {
            if !self.operators[index].is_possible(&search.blackboard) {
                return false;
            }
            search.apply(&self.operators[index]);
        }
        matches!(self.strategy, Strategy::Htn(_)) || self.is_reached(&search.blackboard)
    }

    /// Makes a plan, or returns false. A search that found nothing is not made again until what
    /// it saw has changed.
    pub fn plan(&self, words: &mut [u32], blackboard_size: usize, search: &mut Search) -> bool {
        let seen = self.reads.iter().copied().chain(self.failures()).map(|slot| words[slot]);
        let situation = combine(1, seen) | 1;
        if words.wide(self.hopeless) == situation {
            return false;
        }
        search.imagine(&words[..blackboard_size]);
        search.states.clear();
        search.plan.clear();
        let has_failed = |index: usize| words.bit(self.failed, index);
        let is_found = match &self.strategy {
            Strategy::Goap(goal) => goap::search(self, goal, has_failed, search),
            Strategy::Htn(tasks) => htn::search(self, tasks, has_failed, search),
        };
        if !is_found {
            words.set_wide(self.hopeless, situation);
            return false;
        }
        (words[self.plan], words[self.plan + 1]) = (search.plan.len() as u32, 0);
        for (word, entries) in words[self.plan + 2..].iter_mut().zip(search.plan.chunks(4)) {
            *word = entries.iter().rfold(0, |word, &entry| word << 8 | u32::from(entry));
        }
        true
    }

    /// Forgets that a search found nothing.
    pub fn forget_searches(&self, words: &mut [u32]) {
        words.set_wide(self.hopeless, 0);
    }
}
