//! One tick: entering and leaving nodes, and the modifiers that any node may have.

mod choosers;
mod leaves;
mod plans;

use super::brain::Memory;
use super::formula::Formula;
use super::planning::Search;
use super::program::{Count, Delay, Kind, Modifiers, Program, Step, Until};
use super::words::{Slot, Words};
use super::{Definition, Host, Reason, Status, Verb};
use crate::chance::ThinkTime;
use crate::error::LARGEST_VALUE;

/// Steps that all of a brain's planners may take in one tick. The rest wait for the next.
const PLAN_STEPS_A_TICK: u32 = 256;

/// Working space for ticks. Keep one for each thread: once it has grown, no tick allocates.
#[derive(Debug, Default)]
pub struct Scratch {
    /// Running branches that lose their turn as soon as another starts an action.
    outranked: Vec<usize>,
    staged: Vec<u32>,
    search: Search,
}

/// The moment `seconds` after `now`. It is a hair early, so that time steps which should add up
/// to it do so although each was rounded.
pub(super) fn deadline(now: f64, seconds: f32) -> f64 {
    now + f64::from(seconds) * (1.0 - 2.5e-7)
}

pub(super) struct Run<'a, H: ?Sized> {
    definition: &'a Definition,
    program: &'a Program,
    memory: &'a mut Memory,
    host: &'a mut H,
    scratch: &'a mut Scratch,
    /// While set, what runs may end, and nothing new is entered or started.
    winding_up: bool,
    plan_steps_left: u32,
    /// Actions started in this tick.
    starts: u32,
}

impl<'a, H: Host + ?Sized> Run<'a, H> {
    pub fn new(
        definition: &'a Definition,
        memory: &'a mut Memory,
        host: &'a mut H,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.outranked.clear();
        let (program, plan_steps_left) = (definition.program(), PLAN_STEPS_A_TICK);
        Self {
            definition,
            program,
            memory,
            host,
            scratch,
            winding_up: false,
            plan_steps_left,
            starts: 0,
        }
    }

    #[inline]
    fn is_running(&self, node: usize) -> bool {
        self.memory.words.bit(self.program.running, node)
    }

    /// The first running node in a range. Parents come first, so it is the outermost.
    #[inline]
    fn first_running(&self, from: usize, end: usize) -> Option<usize> {
        self.memory.words.first_bit(self.program.running, from, end)
    }

    #[inline]
    fn holds(&self, condition: &Option<Formula>) -> bool {
        condition.as_ref().is_none_or(|condition| condition.truth(&self.memory.words))
    }

    #[inline]
    fn is_over(&self, slot: Slot) -> bool {
        self.memory.clock >= f64::from_bits(self.memory.words.wide(slot))
    }

    fn set_timer(&mut self, slot: Slot, seconds: f32) {
        self.memory.words.set_wide(slot, deadline(self.memory.clock, seconds).to_bits());
    }

    /// Returns its length.
    fn begin(&mut self, delay: &Delay) -> f32 {
        let mut seconds = delay.seconds.number(&self.memory.words).max(0.0);
        if delay.jitter > 0.0 {
            let time = ThinkTime { jitter: delay.jitter, ..ThinkTime::new(seconds) };
            seconds = time.draw(0, None, &mut self.memory.random).unwrap_or(seconds);
        }
        self.set_timer(delay.slot, seconds);
        seconds
    }

    /// It is inlined so that a node which is refused, as most of a reactive branch's are, costs no call.
    #[inline(always)]
    pub fn tick(&mut self, node: usize) -> Status {
        let step = &self.program.nodes[node];
        let entering = !self.is_running(node);
        if entering {
            if self.winding_up {
                return Status::Running;
            }
            if let Some(modifiers) = step.modifiers.as_deref()
                && let Some(reason) = self.refusal(modifiers)
            {
                self.host.decided(node as u32, reason);
                return modifiers.outcome(Status::Failure);
            }
            // Reactive branches repeat these at every tick, and they leave nothing to clear up.
            if let (None, Kind::Check(condition)) = (&step.modifiers, &step.kind) {
                self.host.entered(node as u32);
                let status = condition.truth(&self.memory.words).into();
                self.host.exited(node as u32, status);
                return status;
            }
        }
        self.tick_admitted(node, step, entering)
    }

    #[inline(always)]
    fn refusal(&self, modifiers: &Modifiers) -> Option<Reason> {
        if !self.holds(&modifiers.only_if) || !self.holds(&modifiers.only_while) {
            return Some(Reason::Refused);
        }
        let is_cooling = modifiers.cooldown.as_ref().is_some_and(|own| !self.is_over(own.slot));
        is_cooling.then_some(Reason::CoolingDown)
    }

    #[inline(never)]
    fn tick_admitted(&mut self, node: usize, step: &'a Step, entering: bool) -> Status {
        if entering {
            self.memory.words.set_bit(self.program.running, node, true);
            self.host.entered(node as u32);
        }
        let starts = self.starts;
        let status = match &step.modifiers {
            None => self.tick_body(node, step, entering),
            Some(modifiers) => self.tick_modified(node, step, modifiers, entering),
        };
        if status == Status::Running {
            return status;
        }
        // A node that could not even start has nothing to cool down from.
        let has_run = !entering || status == Status::Success || self.starts != starts;
        let status = step.modifiers.as_ref().map_or(status, |own| own.outcome(status));
        self.leave(node, status, has_run);
        status
    }

    fn tick_modified(
        &mut self,
        node: usize,
        step: &'a Step,
        modifiers: &'a Modifiers,
        entering: bool,
    ) -> Status {
        let limit = modifiers.time_limit.as_ref();
        if entering {
            limit.map(|limit| self.begin(limit));
            for count in [&modifiers.repeat, &modifiers.retry].into_iter().flatten() {
                self.memory.words[count.slot] = 0;
            }
        } else if !self.holds(&modifiers.only_while) {
            self.host.decided(node as u32, Reason::Stopped);
            return Status::Failure;
        }
        if modifiers.repeat.as_ref().is_some_and(|repeat| !self.has_more(repeat)) {
            return Status::Success;
        }
        // What ended within its time keeps its result.
        let is_late = !entering && limit.is_some_and(|limit| self.is_over(limit.slot));
        if is_late {
            let status = self.winding_up(|run| run.tick_repeated(node, step, modifiers, false));
            if status != Status::Running {
                return status;
            }
            self.host.decided(node as u32, Reason::TimedOut);
            return Status::Failure;
        }
        let mut service = step.services;
        for cadence in &modifiers.services {
            let is_running = self.is_running(service);
            if is_running || entering || self.is_over(cadence.slot) {
                if !is_running {
                    self.begin(cadence);
                }
                self.tick(service);
            }
            service = self.program.nodes[service].end;
        }
        self.tick_repeated(node, step, modifiers, entering)
    }

    fn has_more(&self, count: &Count) -> bool {
        let times = count.times.number(&self.memory.words);
        times >= LARGEST_VALUE || f64::from(self.memory.words[count.slot]) < f64::from(times)
    }

    /// A body ends at most once in a tick, so no repeat can hang the game.
    fn tick_repeated(
        &mut self,
        node: usize,
        step: &'a Step,
        modifiers: &'a Modifiers,
        entering: bool,
    ) -> Status {
        let is_resting = self.memory.words.bit(self.program.resting, node);
        if is_resting && self.winding_up {
            return Status::Running;
        }
        self.memory.words.set_bit(self.program.resting, node, false);
        let status = self.tick_body(node, step, entering || is_resting);
        let add_one = |word: &mut u32| *word = word.saturating_add(1);
        let again = match (status, &modifiers.repeat, &modifiers.retry) {
            (Status::Success, Some(repeat), retry) => {
                add_one(&mut self.memory.words[repeat.slot]);
                retry.iter().for_each(|retry| self.memory.words[retry.slot] = 0);
                self.has_more(repeat)
            }
            (Status::Failure, _, Some(retry)) => {
                let again = self.has_more(retry);
                add_one(&mut self.memory.words[retry.slot]);
                again
            }
            _ => false,
        };
        if !again {
            return status;
        }
        self.abort_range(node + 1, step.services);
        self.memory.words.set_bit(self.program.resting, node, true);
        Status::Running
    }

    #[inline]
    fn tick_body(&mut self, node: usize, step: &'a Step, entering: bool) -> Status {
        match &step.kind {
            Kind::Series { goes_on, reactive } => self.tick_series(node, *goes_on, *reactive),
            Kind::Parallel(until) => self.tick_parallel(node, *until, entering),
            Kind::Machine(machine) => self.tick_machine(node, machine, entering),
            Kind::Utility(utility) => self.tick_utility(node, utility),
            Kind::Planner(planner) => self.tick_planner(node, planner, entering),
            Kind::Check(condition) => condition.truth(&self.memory.words).into(),
            Kind::Set(assignments) => {
                assignments.apply(&mut self.memory.words, &mut self.scratch.staged).into()
            }
            Kind::Wait(delay) => {
                if entering {
                    self.begin(delay);
                }
                if self.is_over(delay.slot) { Status::Success } else { Status::Running }
            }
            Kind::Act(request) => {
                let arguments = request.arguments(&self.memory.words);
                // Nobody can be chased, and no field followed, by the id `none`.
                if request.verb != Verb::Custom && request.id.is_some() && arguments.id == 0 {
                    self.release(node, request, true);
                    return Status::Failure;
                }
                self.act(node, request, request.verb, arguments)
            }
            Kind::Service(request) => self.call_service(node, request),
            Kind::Patrol(request, patrol) => self.tick_patrol(node, request, patrol, entering),
            Kind::Investigate(request, own) => self.investigate(node, request, own, entering),
        }
    }

    fn tick_series(&mut self, node: usize, goes_on: Status, reactive: bool) -> Status {
        let end = self.program.nodes[node].services;
        let running = self.first_running(node + 1, end);
        let mut child = running.filter(|_| !reactive || self.winding_up).unwrap_or(node + 1);
        while child < end {
            let status = self.challenge(child, running.filter(|&running| child < running));
            if status != goes_on {
                return status;
            }
            child = self.program.nodes[child].end;
        }
        goes_on
    }

    /// Ticks `node` while its sibling `holder` has the turn, which it loses if `node` runs.
    #[inline]
    fn challenge(&mut self, node: usize, holder: Option<usize>) -> Status {
        let Some(holder) = holder else { return self.tick(node) };
        self.scratch.outranked.push(holder);
        let status = self.tick(node);
        self.scratch.outranked.pop();
        if status == Status::Running {
            self.abort(holder);
        }
        status
    }

    fn tick_parallel(&mut self, node: usize, until: Until, entering: bool) -> Status {
        let end = self.program.nodes[node].services;
        let mut child = node + 1;
        while child < end {
            if entering || self.is_running(child) {
                match (self.tick(child), until) {
                    (Status::Failure, Until::All) => return Status::Failure,
                    (Status::Success, Until::Any) => return Status::Success,
                    (Status::Running, _) => {}
                    (status, Until::First) if child == node + 1 => return status,
                    _ => {}
                }
            }
            child = self.program.nodes[child].end;
        }
        match self.first_running(node + 1, end) {
            Some(_) => Status::Running,
            None => (until == Until::All).into(),
        }
    }

    fn winding_up(&mut self, tick: impl FnOnce(&mut Self) -> Status) -> Status {
        let before = std::mem::replace(&mut self.winding_up, true);
        let status = tick(self);
        self.winding_up = before;
        status
    }

    pub fn abort(&mut self, node: usize) {
        if self.is_running(node) {
            self.leave(node, Status::Running, true);
        }
    }

    #[inline]
    fn abort_range(&mut self, from: usize, end: usize) {
        while let Some(node) = self.first_running(from, end) {
            self.abort(node);
        }
    }

    fn leave(&mut self, node: usize, status: Status, has_run: bool) {
        let step = &self.program.nodes[node];
        self.abort_range(node + 1, step.end);
        if let Some(request) = step.kind.request() {
            self.release(node, request, true);
        }
        if let Some(modifiers) = &step.modifiers {
            self.memory.words.set_bit(self.program.resting, node, false);
            modifiers.cooldown.as_ref().filter(|_| has_run).map(|cooldown| self.begin(cooldown));
        }
        self.memory.words.set_bit(self.program.running, node, false);
        self.host.exited(node as u32, status);
    }
}

impl Modifiers {
    /// What the parent sees of a node that has ended.
    #[inline]
    fn outcome(&self, status: Status) -> Status {
        (self.optional || (status == Status::Success) != self.invert).into()
    }
}
