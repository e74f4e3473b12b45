//! What a debugger shows of a brain: its nodes' last results, and a timeline of its transitions.
//! Only a brain that is watched pays for this.

mod explain;
mod report;

use std::collections::VecDeque;

pub(crate) use report::MemoryRow;
use report::Moment;

use super::{Action, Brain, Definition, Host, Reason, Scratch, Status};
use crate::error::Result;

/// Transitions that a timeline keeps.
const MAX_MOMENTS: usize = 128;

/// What happened to a node in a tick.
#[derive(Clone, Copy, PartialEq)]
enum Event {
    Entered,
    /// With `Running`, it was interrupted.
    Exited(Status),
    Decided(Reason),
}

/// Records the ticks of one brain.
#[derive(Default)]
pub(crate) struct Recorder {
    /// What the rest is about.
    definition: Option<Definition>,
    /// How each node last ended, as reports spell it.
    results: Vec<&'static str>,
    /// Those of the last tick.
    events: Vec<(u32, Event)>,
    /// The nodes that ran at the last moment, without services.
    running: Vec<u32>,
    moments: VecDeque<Moment>,
    /// The number of the next moment.
    count: u32,
}

impl Recorder {
    /// [`Brain::tick`]. Call [`Recorder::note`] after it.
    pub fn tick(
        &mut self,
        brain: &mut Brain,
        time_step: f32,
        host: &mut impl Host,
        scratch: &mut Scratch,
    ) -> Result<Option<Status>> {
        if self.definition.as_ref() != Some(&brain.definition) {
            let (definition, results) = (brain.definition.clone(), brain.definition.nodes().len());
            let (definition, results) = (Some(definition), vec![""; results]);
            *self = Self { definition, results, count: self.count, ..Self::default() };
        }
        // After a rollback, these have not happened.
        while self.moments.pop_back_if(|moment| moment.time > brain.memory.clock).is_some() {}
        self.events.clear();
        brain.tick(time_step, &mut Listener { host, events: &mut self.events }, scratch)
    }

    /// Takes in the last tick, and adds it to the timeline if other nodes run after it.
    pub fn note(&mut self, brain: &Brain, memories: impl FnOnce() -> Vec<MemoryRow>) {
        for &(node, event) in &self.events {
            self.results[node as usize] = match event {
                Event::Exited(Status::Success) => "success",
                Event::Exited(Status::Failure) => "failure",
                Event::Exited(Status::Running) => "interrupted",
                Event::Decided(Reason::Refused) => "skipped",
                Event::Decided(Reason::CoolingDown) => "cooling down",
                _ => continue,
            };
        }
        let labels = &brain.definition.program().labels;
        let running = brain.running_nodes().filter(|&node| !labels[node as usize].is_in_service);
        let running: Vec<u32> = running.collect();
        let has_restarted =
            running.iter().any(|&node| self.events.contains(&(node, Event::Entered)));
        if running != self.running || has_restarted {
            let why = explain::explain(brain, &self.events, &self.running, &running);
            let moment = Moment { why, ..self.moment(brain, memories()) };
            if self.moments.len() == MAX_MOMENTS {
                self.moments.pop_front();
            }
            self.moments.push_back(moment);
            (self.running, self.count) = (running, self.count.wrapping_add(1));
        }
    }
}

/// Passes all on to the real host, and lists what the nodes do.
struct Listener<'a, H> {
    host: &'a mut H,
    events: &'a mut Vec<(u32, Event)>,
}

impl<H: Host> Host for Listener<'_, H> {
    fn consider(&mut self, action: &Action) -> Status {
        self.host.consider(action)
    }

    fn start(&mut self, action: &Action) -> u64 {
        self.host.start(action)
    }

    fn poll(&mut self, ticket: u64, action: &Action) -> Status {
        self.host.poll(ticket, action)
    }

    fn stop(&mut self, ticket: u64, cancelled: bool) {
        self.host.stop(ticket, cancelled);
    }

    fn entered(&mut self, node: u32) {
        self.events.push((node, Event::Entered));
    }

    fn exited(&mut self, node: u32, status: Status) {
        self.events.push((node, Event::Exited(status)));
    }

    fn decided(&mut self, node: u32, reason: Reason) {
        self.events.push((node, Event::Decided(reason)));
    }
}
