//! The actions that brains ask of the game.

use crate::decision::{Action, Arguments, Definition, Status, Verb};
use crate::error::{Result, refuse};
use crate::hash::combine;
use crate::stored::{require, stored};
use crate::world::handles::Table;
use crate::world::{ActionHandle, BrainHandle, World};

/// What a brain wants of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActionEventKind {
    /// Start the action, and call [`World::finish_action`] when it ends. A service needs no
    /// answer, and its handle lasts until the next step.
    Requested,
    /// Stop the action: the brain has moved on. Its handle lasts until the next step.
    Cancelled,
}

/// A request or a cancellation of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionEvent<'a> {
    /// Which it is.
    pub kind: ActionEventKind,
    /// Who asks. In a cancellation it may have been removed.
    pub brain: BrainHandle,
    /// Names this run of the action.
    pub handle: ActionHandle,
    /// What is asked for.
    pub action: Action<'a>,
}

#[derive(Clone)]
struct Record {
    brain: BrainHandle,
    definition: Definition,
    node: u32,
    verb: Verb,
    arguments: Arguments,
    /// As the game has reported it.
    status: Status,
}

impl Record {
    fn action(&self) -> Action<'_> {
        self.definition.action(self.node, self.verb, self.arguments)
    }
}

pub(super) struct Actions {
    records: Table<16, Record>,
    /// Those of the last step, then those that calls have caused since.
    events: Vec<(ActionHandle, ActionEventKind)>,
    published: usize,
    /// Services, and finished actions that were interrupted before their result was taken.
    dropped: Vec<ActionHandle>,
}

impl Actions {
    pub fn new(tag: u32) -> Self {
        Self { records: Table::new(tag), events: Vec::new(), published: 0, dropped: Vec::new() }
    }

    pub fn state_hash(&self) -> u64 {
        combine(0, self.records.iter().flat_map(|(_, own)| [own.node, own.status as u32]))
    }

    pub fn begin_step(&mut self) {
        let old = self.events.drain(..std::mem::take(&mut self.published));
        let cancelled = old.filter(|(_, kind)| *kind == ActionEventKind::Cancelled);
        for handle in cancelled.map(|(handle, _)| handle).chain(self.dropped.drain(..)) {
            drop(self.records.remove(handle));
        }
    }

    pub fn end_step(&mut self) {
        // Only a forged snapshot can have left an event with no action.
        self.events.retain(|&(handle, _)| self.records.get(handle).is_ok());
        self.published = self.events.len();
    }

    pub fn has_room(&self) -> bool {
        self.records.check_room(1).is_ok()
    }

    pub fn request(&mut self, brain: BrainHandle, action: &Action) -> u64 {
        let Action { definition, node, verb, arguments, .. } = *action;
        let (definition, status) = (definition.clone(), Status::Running);
        let record = Record { brain, definition, node, verb, arguments, status };
        // `has_room` was asked first.
        let handle = self.records.insert(record).unwrap_or_default();
        self.events.push((handle, ActionEventKind::Requested));
        handle.to_bits()
    }

    pub fn status(&self, ticket: u64) -> Status {
        self.records.get(ActionHandle::from_bits(ticket)).map_or(Status::Running, |own| own.status)
    }

    pub fn poll(&mut self, ticket: u64, action: &Action) -> Status {
        self.records.get_mut(ActionHandle::from_bits(ticket)).map_or(Status::Failure, |record| {
            record.arguments = action.arguments;
            record.status
        })
    }

    pub fn stop(&mut self, ticket: u64, cancelled: bool) {
        let handle = ActionHandle::from_bits(ticket);
        if self.records.get(handle).is_ok_and(|record| record.verb == Verb::Service) {
            // The game has yet to read its event.
            self.dropped.push(handle);
        } else if !cancelled {
            drop(self.records.remove(handle));
        } else if self.status(ticket) == Status::Running {
            self.events.push((handle, ActionEventKind::Cancelled));
        } else {
            self.dropped.push(handle);
        }
    }
}

impl World {
    /// The requests and cancellations of the last step, in order: a branch that loses its turn is
    /// cancelled before the one that takes over is requested.
    pub fn action_events(&self) -> impl ExactSizeIterator<Item = ActionEvent<'_>> + Clone {
        let actions = &self.minds.actions;
        actions.events[..actions.published].iter().map(|&(handle, kind)| {
            let record = actions.records.get(handle).expect("an action outlasts its events");
            ActionEvent { kind, brain: record.brain, handle, action: record.action() }
        })
    }

    /// An action, with its arguments as of its brain's last tick.
    pub fn action(&self, action: ActionHandle) -> Result<Action<'_>> {
        self.minds.actions.records.get(action).map(Record::action)
    }

    /// The brain that asked for an action.
    pub fn action_brain(&self, action: ActionHandle) -> Result<BrainHandle> {
        self.minds.actions.records.get(action).map(|record| record.brain)
    }

    /// Ends an action. Its brain goes on when it next thinks, and then the handle is stale. It does
    /// no harm to finish one whose cancellation the game has yet to handle.
    pub fn finish_action(&mut self, action: ActionHandle, succeeded: bool) -> Result<()> {
        let record = self.minds.actions.records.get_mut(action)?;
        if record.status != Status::Running {
            refuse!(
                InvalidArgument,
                "the action \"{}\" has been finished already",
                record.action().name
            );
        }
        record.status = succeeded.into();
        Ok(())
    }
}

stored! { enum ActionEventKind { 0 Requested, 1 Cancelled } }
stored! {
    struct Record { 1 brain, 2 definition, 3 node, 4 verb, 5 arguments, 6 status }
    check |own| require(own.definition.is_leaf(own.node), "an action is of no leaf")
}
stored! {
    struct Actions: Clone { 1 records, 2 events, 3 published, 4 dropped }
    check Self::check_stored
}

impl Actions {
    fn check_stored(&mut self) -> Result<()> {
        let is_sound = self.published <= self.events.len()
            && self.events.iter().all(|&(handle, _)| self.records.get(handle).is_ok());
        require(is_sound, "an event is of no action")
    }
}
