//! A definition in the form that runs: nodes in depth-first order, and where their state lies.

use std::sync::Arc;

use glam::Vec3;

use super::Definition;
use super::blackboard::ValueType;
use super::collections::ListType;
use super::formula::{Assignments, Formula};
use super::host::{Action, Arguments, Status, Verb};
use super::planning::Planner;
use super::words::Slot;
use crate::error::{Result, refuse};

/// Nodes in one definition, counting each `use` in full.
pub(super) const MOST_NODES: usize = 4096;
/// Nodes inside each other. It bounds every recursion over them.
pub(super) const DEEPEST_NESTING: usize = 64;
pub(super) const MOST_KEYS: usize = 1024;
/// Words of a blackboard: 256 KB. Only long lists of texts come near it.
pub(super) const MAX_BLACKBOARD_SIZE: usize = 1 << 16;
/// Bytes in a name, and in an action's text. With a zero they fit the C structs.
pub(super) const LONGEST_NAME: usize = 63;
pub(super) const MOST_ROUTE_POINTS: usize = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Program {
    pub nodes: Vec<Step>,
    /// One for each node.
    pub labels: Vec<Label>,
    pub keys: Vec<KeySlot>,
    /// A new brain's words: the blackboard, the nodes' state, then three sets of a bit a node.
    pub words: Vec<u32>,
    pub blackboard_size: usize,
    /// The nodes that are running.
    pub running: Slot,
    /// The leaves whose action the host has started.
    pub acting: Slot,
    /// The running nodes that are between two repeats.
    pub resting: Slot,
    /// A new brain's routes.
    pub routes: Vec<Arc<[Vec3]>>,
    /// The route and `avoid_last` of each random patrol.
    pub random_patrols: Vec<(usize, u32)>,
    /// Equal for definitions whose saved brains can be exchanged.
    pub fingerprint: u64,
    /// What it was compiled from, for snapshots.
    pub source: Box<[u8]>,
    pub has_places: bool,
}

#[derive(Debug)]
pub(super) struct KeySlot {
    pub name: String,
    pub value_type: ValueType,
    /// For a route, its index among the routes.
    pub slot: Slot,
    pub list: Option<ListType>,
    pub is_condition: bool,
}

impl KeySlot {
    #[inline]
    pub fn check_type(&self, wanted: ValueType) -> Result<()> {
        if self.value_type != wanted {
            let [own, wanted] = [self.value_type, wanted].map(ValueType::with_article);
            refuse!(InvalidArgument, "\"{}\" is {own}, not {wanted}", self.name);
        }
        Ok(())
    }
}

/// What only people need of a node.
#[derive(Debug)]
pub(super) struct Label {
    pub name: String,
    pub kind: &'static str,
    pub parent: Option<u32>,
    pub line: u32,
    pub column: u32,
    pub detail: String,
    pub options: String,
    pub only_if: Option<String>,
    pub only_while: Option<String>,
    /// Whether it is a service, or is in one.
    pub is_in_service: bool,
    pub transitions: Vec<TransitionLabel>,
}

#[derive(Debug)]
pub(super) struct TransitionLabel {
    /// The node of the state that it leads to.
    pub to: u32,
    pub text: String,
}

/// A node. Its children follow it, and then its services.
#[derive(Debug)]
pub(super) struct Step {
    pub kind: Kind,
    /// Where its children end.
    pub services: usize,
    /// Where its services end: the index of its next sibling.
    pub end: usize,
    pub modifiers: Option<Box<Modifiers>>,
}

#[derive(Debug)]
pub(super) enum Kind {
    /// Children in turn, for as long as they end with `goes_on`: a sequence or a selector.
    Series {
        goes_on: Status,
        reactive: bool,
    },
    Parallel(Until),
    Machine(Box<Machine>),
    Utility(Box<Utility>),
    Planner(Box<Planner>),
    Check(Formula),
    Set(Assignments),
    Wait(Box<Delay>),
    Act(Box<Request>),
    Service(Box<Request>),
    Patrol(Box<Request>, Box<Patrol>),
    Investigate(Box<Request>, Box<Investigation>),
}

impl Kind {
    pub fn request(&self) -> Option<&Request> {
        match self {
            Self::Act(request)
            | Self::Service(request)
            | Self::Patrol(request, _)
            | Self::Investigate(request, _) => Some(request),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Until {
    All,
    Any,
    First,
}

/// A length of time. Its two words hold the moment at which it is over.
#[derive(Debug)]
pub(super) struct Delay {
    pub seconds: Formula,
    pub jitter: f32,
    pub slot: Slot,
}

/// A number of runs. Its word holds how many there have been.
#[derive(Debug)]
pub(super) struct Count {
    pub times: Formula,
    pub slot: Slot,
}

/// What any node may have round it.
#[derive(Debug)]
pub(super) struct Modifiers {
    pub optional: bool,
    pub invert: bool,
    pub only_if: Option<Formula>,
    pub only_while: Option<Formula>,
    pub cooldown: Option<Delay>,
    pub time_limit: Option<Delay>,
    /// The cadence of each service.
    pub services: Vec<Delay>,
    pub repeat: Option<Count>,
    pub retry: Option<Count>,
}

#[derive(Debug)]
pub(super) struct Machine {
    pub states: Vec<State>,
    pub from_any: Vec<Way>,
    /// The index of the present state, then how it ended.
    pub slot: Slot,
    /// When it may be left.
    pub dwell: Slot,
}

#[derive(Debug)]
pub(super) struct State {
    pub node: usize,
    pub dwell: Option<Formula>,
    pub ways: Vec<Way>,
}

/// A transition.
#[derive(Debug)]
pub(super) struct Way {
    pub to: usize,
    /// How the state must stand.
    pub on: &'static [Status],
    pub condition: Option<Formula>,
}

#[derive(Debug)]
pub(super) struct Utility {
    pub choices: Vec<Choice>,
    pub inertia: f32,
    /// The latest score of each choice.
    pub scores: Slot,
    /// When the running choice may be dropped.
    pub dwell: Slot,
}

#[derive(Debug)]
pub(super) struct Choice {
    pub node: usize,
    pub score: Formula,
    pub dwell: Option<Formula>,
}

/// What a leaf asks of the host.
#[derive(Debug, Default)]
pub(super) struct Request {
    pub verb: Verb,
    pub name: String,
    pub text: String,
    pub point: Option<Formula>,
    pub velocity: Option<Formula>,
    pub number: Option<Formula>,
    pub speed: Option<Formula>,
    pub id: Option<Formula>,
    /// Two words: the host's ticket, or in a restored brain, a result that is yet to be taken.
    pub ticket: Slot,
}

impl Request {
    #[inline]
    pub fn arguments(&self, words: &[u32]) -> Arguments {
        let point = |own: &Option<Formula>| own.as_ref().map_or(Vec3::ZERO, |own| own.point(words));
        let number = |own: &Option<Formula>| own.as_ref().map_or(0.0, |own| own.number(words));
        Arguments {
            point: point(&self.point),
            velocity: point(&self.velocity),
            number: number(&self.number),
            speed: number(&self.speed).max(0.0),
            id: self.id.as_ref().map_or(0, |id| id.id(words)),
        }
    }

    #[inline]
    pub fn action<'a>(
        &'a self,
        definition: &'a Definition,
        node: usize,
        verb: Verb,
        arguments: Arguments,
    ) -> Action<'a> {
        let name = if verb.is_movement() { verb.name() } else { &self.name };
        Action { verb, name, text: &self.text, definition, node: node as u32, arguments }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    Loop,
    Bounce,
    /// With its index among the random patrols.
    Random(usize),
}

#[derive(Debug)]
pub(super) struct Patrol {
    pub route: usize,
    pub order: Order,
    pub pause: Option<Delay>,
    /// Its place on the round, whether it is pausing, and the points missed in a row.
    pub slot: Slot,
}

#[derive(Debug)]
pub(super) struct Investigation {
    pub linger: Delay,
    /// Whether it is looking around, then the point that it went to.
    pub slot: Slot,
}

/// A status as a word of state. Zero, which new state holds, is `Running`.
pub(super) fn status_word(status: Status) -> u32 {
    match status {
        Status::Running => 0,
        Status::Success => 1,
        Status::Failure => 2,
    }
}

pub(super) fn word_status(word: u32) -> Status {
    if word == 0 { Status::Running } else { (word == 1).into() }
}
