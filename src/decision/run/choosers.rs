//! State machines and utility selection.

use super::Run;
use crate::decision::formula::Formula;
use crate::decision::program::{Machine, Utility, Way, status_word, word_status};
use crate::decision::words::{Slot, Words};
use crate::decision::{Host, Reason, Status};

impl<'a, H: Host + ?Sized> Run<'a, H> {
    fn begin_dwell(&mut self, slot: Slot, dwell: &Option<Formula>) {
        self.set_timer(slot, dwell.as_ref().map_or(0.0, |dwell| dwell.number(&self.memory.words)));
    }

    /// It takes at most one transition in a tick, so none can hang the game.
    pub(super) fn tick_machine(
        &mut self,
        node: usize,
        machine: &'a Machine,
        entering: bool,
    ) -> Status {
        if entering {
            // The first state is passed over, dwell and all, if it would be left at once.
            let first = self.way_out(node, machine, 0, Status::Running).unwrap_or(0);
            self.switch(machine, first);
        }
        let mut has_switched = entering;
        let mut has_ticked = None;
        loop {
            let present = self.memory.words[machine.slot] as usize % machine.states.len();
            let status = word_status(self.memory.words[machine.slot + 1]);
            let state = &machine.states[present];
            let may_leave = self.is_over(machine.dwell);
            if may_leave
                && !has_switched
                && !self.winding_up
                && let Some(next) = self.way_out(node, machine, present, status)
            {
                self.abort(state.node);
                self.switch(machine, next);
                has_switched = true;
            } else if status != Status::Running {
                return if may_leave && state.ways.is_empty() { status } else { Status::Running };
            } else if has_ticked.replace(present) == Some(present) {
                return Status::Running;
            } else {
                match self.tick(state.node) {
                    Status::Running => return Status::Running,
                    ended => self.memory.words[machine.slot + 1] = status_word(ended),
                }
            }
        }
    }

    fn switch(&mut self, machine: &Machine, state: usize) {
        self.memory.words[machine.slot] = state as u32;
        self.memory.words[machine.slot + 1] = status_word(Status::Running);
        self.begin_dwell(machine.dwell, &machine.states[state].dwell);
    }

    /// The state to go to, if a transition is open.
    fn way_out(
        &mut self,
        node: usize,
        machine: &Machine,
        present: usize,
        status: Status,
    ) -> Option<usize> {
        let first_open = |owner: usize, ways: &[Way]| {
            let is_open = |way: &Way| way.on.contains(&status) && self.holds(&way.condition);
            ways.iter().position(is_open).map(|index| (ways[index].to, owner, index))
        };
        let state = &machine.states[present];
        // An open way from any state to this one hides those below it, or the two would flicker.
        let (to, owner, index) = first_open(node, &machine.from_any)
            .filter(|&(to, ..)| to != present)
            .or_else(|| first_open(state.node, &state.ways))?;
        self.host.decided(owner as u32, Reason::Transition(index as u32));
        Some(to)
    }

    /// Tries the choices from the best down, until one does not fail.
    pub(super) fn tick_utility(&mut self, node: usize, utility: &'a Utility) -> Status {
        let running = self.first_running(node + 1, self.program.nodes[node].services);
        let is_held = self.winding_up || !self.is_over(utility.dwell);
        for (index, choice) in utility.choices.iter().enumerate() {
            let score = choice.score.number(&self.memory.words);
            self.memory.words[utility.scores + index] = score.to_bits();
        }
        // The running choice wins ties, and then the earlier does.
        let rank = |words: &[u32], index: usize| {
            let score = words.number(utility.scores + index);
            let is_running = running == Some(utility.choices[index].node);
            let score = match is_running {
                true if is_held => f32::INFINITY,
                true if score > 0.0 => score + utility.inertia,
                _ => score,
            };
            (score, is_running, std::cmp::Reverse(index))
        };
        let mut tried = None;
        loop {
            let ranks = (0..utility.choices.len()).map(|index| rank(&self.memory.words, index));
            let left = ranks.filter(|&rank| rank.0 > 0.0 && tried.is_none_or(|tried| rank < tried));
            tried = left.reduce(|best, rank| if rank > best { rank } else { best });
            let Some((_, _, std::cmp::Reverse(index))) = tried else { return Status::Failure };
            let choice = &utility.choices[index];
            let is_new = !self.is_running(choice.node);
            match self.challenge(choice.node, running.filter(|&holder| holder != choice.node)) {
                Status::Failure => {}
                status => {
                    if is_new {
                        self.begin_dwell(utility.dwell, &choice.dwell);
                    }
                    return status;
                }
            }
        }
    }
}
