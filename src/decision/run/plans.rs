//! Carrying out plans, and making new ones when the blackboard no longer suits them.

use super::Run;
use crate::decision::planning::Planner;
use crate::decision::words::Words;
use crate::decision::{Host, Reason, Status};

impl<'a, H: Host + ?Sized> Run<'a, H> {
    /// It searches again in a tick only after a step has failed, which leaves that step out. If it
    /// waited for the next tick, it would interrupt other branches although it has nothing to do.
    pub(super) fn tick_planner(
        &mut self,
        node: usize,
        planner: &'a Planner,
        entering: bool,
    ) -> Status {
        if entering {
            planner.reset(&mut self.memory.words);
        }
        let mut has_searched = false;
        loop {
            let running = self.first_running(node + 1, self.program.nodes[node].services);
            let blackboard = &self.memory.words[..self.program.blackboard_size];
            let is_reached = planner.is_reached(blackboard);
            let is_sound = !is_reached
                && planner.is_sound(&self.memory.words, blackboard, &mut self.scratch.search);
            if !is_sound {
                if let Some(running) = running {
                    // What changed may be the step's own doing, so it may still give its result.
                    match self.winding_up(|run| run.tick(running)) {
                        Status::Running => self.abort(running),
                        ended if self.end_step(planner, ended) => return Status::Success,
                        _ => continue,
                    }
                }
                if is_reached {
                    return Status::Success;
                }
                planner.drop_plan(&mut self.memory.words);
                if self.winding_up || std::mem::replace(&mut has_searched, true) {
                    return Status::Running;
                }
                let (words, size) = (&mut self.memory.words, self.program.blackboard_size);
                if !planner.plan(words, size, &mut self.scratch.search) {
                    self.host.decided(node as u32, Reason::NoPlan);
                    return Status::Failure;
                }
                self.host.decided(node as u32, Reason::Planned);
            }
            let Some(step) = planner.next_step(&self.memory.words) else { return Status::Success };
            if !self.is_running(step.node) {
                let Some(left) = self.plan_steps_left.checked_sub(1) else {
                    return Status::Running;
                };
                self.plan_steps_left = left;
            }
            match self.tick(step.node) {
                Status::Running => return Status::Running,
                ended if self.end_step(planner, ended) => return Status::Success,
                ended => has_searched &= ended != Status::Failure,
            }
        }
    }

    /// Returns whether that was the successful end of the planner's work.
    fn end_step(&mut self, planner: &Planner, status: Status) -> bool {
        let words = &mut self.memory.words;
        let Some(step) = planner.next_step(words) else { return false };
        let effects = &planner.operators[step.index].effects;
        if status == Status::Failure || !effects.apply(words, &mut self.scratch.staged) {
            words.set_bit(planner.failed, step.index, true);
            planner.drop_plan(words);
            return false;
        }
        planner.advance(words, step)
    }
}
