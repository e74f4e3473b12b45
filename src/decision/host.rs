//! What a brain asks of whatever runs it.

use glam::Vec3;

use super::Definition;

/// How a node or an action stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has ended well.
    Success,
    /// It has ended badly, or could not start.
    Failure,
    /// It goes on.
    Running,
}

impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// What kind of thing an [`Action`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verb {
    /// One of the game's own, told apart by its name.
    #[default]
    Custom,
    /// Go to within `number` metres of `point`. Patrols and investigations ask for this too.
    MoveTo,
    /// Catch up to within `number` metres of the agent `id`, or if that is zero, of `point`,
    /// which moves at `velocity`.
    Chase,
    /// Get `number` metres away from `point`.
    Flee,
    /// Go to a spot within `number` metres that is hidden from `point`.
    TakeCover,
    /// Follow the flow field `id` to its goal.
    FollowField,
    /// Stand and look about. The brain cancels it after `number` seconds.
    LookAround,
    /// Run one of the game's own services, told apart by its name. The brain does not wait for
    /// it: it is stopped as soon as it is started, and never cancelled.
    Service,
}

/// Why a node was passed over, ended or changed its course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It was not entered, as its `if` or its `while` does not hold.
    Refused,
    /// It was not entered, as its `cooldown` is not over.
    CoolingDown,
    /// Its `while` has stopped holding.
    Stopped,
    /// Its `time_limit` is over.
    TimedOut,
    /// The one with this index among its [`Definition::transitions`] was taken.
    Transition(u32),
    /// A planner has made a plan.
    Planned,
    /// A planner has found none.
    NoPlan,
}

impl Verb {
    /// The name of its actions.
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Custom => "action",
            Self::MoveTo => "move_to",
            Self::Chase => "chase",
            Self::Flee => "flee",
            Self::TakeCover => "take_cover",
            Self::FollowField => "follow_field",
            Self::LookAround => "look_around",
            Self::Service => "service",
        }
    }

    /// Whether it is built in, and so has no name of the game's own.
    #[inline]
    pub(crate) const fn is_movement(self) -> bool {
        !matches!(self, Self::Custom | Self::Service)
    }
}

/// The values of an [`Action`]. They are worked out at every tick; those not given are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Arguments {
    /// A place.
    pub point: Vec3,
    /// How that place moves.
    pub velocity: Vec3,
    /// An amount, a distance or a time.
    pub number: f32,
    /// Metres per second to move at; zero for the body's own speed.
    pub speed: f32,
    /// A handle, or a number of the game's own.
    pub id: u64,
}

/// Something that a leaf wants done.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action<'a> {
    /// Its kind.
    pub verb: Verb,
    /// As the definition has it, or for a built-in verb, its name in `snake_case`.
    pub name: &'a str,
    /// The leaf's `text`, if it has one.
    pub text: &'a str,
    /// The definition that the leaf is in.
    pub definition: &'a Definition,
    /// The index of the leaf.
    pub node: u32,
    /// Its values.
    pub arguments: Arguments,
}

/// Carries out a brain's actions.
///
/// Each `start` is followed by exactly one `stop`. A branch that loses its turn is stopped before
/// the branch that takes over is started.
pub trait Host {
    /// Asked before each start. An answer other than `Running` is the action's result: nothing is
    /// started, and nothing is interrupted for it.
    fn consider(&mut self, _action: &Action) -> Status {
        Status::Running
    }

    /// Begins an action, and returns any number by which the host will know it.
    fn start(&mut self, action: &Action) -> u64;

    /// How an action stands. It is called at once after `start`, and then at every tick.
    fn poll(&mut self, ticket: u64, action: &Action) -> Status;

    /// The brain is done with an action: `poll` gave its result, or it is `cancelled`.
    fn stop(&mut self, ticket: u64, cancelled: bool);

    /// For tracing: a node has been entered.
    fn entered(&mut self, _node: u32) {}

    /// For tracing: a node has ended, or with `Running`, has been interrupted.
    fn exited(&mut self, _node: u32, _status: Status) {}

    /// For tracing: why a node does what it does.
    fn decided(&mut self, _node: u32, _reason: Reason) {}
}
