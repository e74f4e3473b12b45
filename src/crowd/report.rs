//! What a crowd tells the game.

use glam::Vec3;

/// What an agent is doing, and so why it stands still if it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentStatus {
    /// It has no order.
    #[default]
    Idle,
    /// Its first path is not found yet.
    WaitingForPath,
    /// It is on its way.
    Moving,
    /// It is at its goal, or as near as the others there allow.
    Arrived,
    /// It was stopped, and keeps its order until it is resumed.
    Stopped,
    /// Others have held it up for seconds, or close every way. It keeps trying.
    Blocked,
    /// It has gone as far as it can towards a goal that it cannot reach. It tries again when the
    /// mesh or a link changes.
    NoPath,
    /// It is not on the mesh. It takes up its order again when it is.
    OffMesh,
    /// It is crossing a link, or waits for the game to carry it across.
    OnLink,
    /// Its settings lock it in place.
    Locked,
    /// It stands at a link to or from a lift or a ferry, and waits for that to dock.
    WaitingForLink,
}

/// An agent as of the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AgentState {
    /// Its feet.
    pub position: Vec3,
    /// Metres per second, level with the surface.
    pub velocity: Vec3,
    /// The way it faces, with unit length.
    pub heading: Vec3,
    /// What it is doing.
    pub status: AgentStatus,
}

/// Where an agent is heading.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AgentPlan {
    /// The goal of its order, or its own position if it has none.
    pub goal: Vec3,
    /// The point that it walks towards, or else its own position.
    pub next_corner: Vec3,
    /// The velocity that avoidance chose, before the limits on acceleration and turning.
    pub desired_velocity: Vec3,
    /// Whether it waits for a path to this goal. It may still walk an earlier one.
    pub is_pending: bool,
    /// Whether its path ends short of the goal.
    pub is_partial: bool,
}

/// Something that happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// It reached its goal, the end of its route, or the target that it chases.
    Arrived,
    /// Its status became [`AgentStatus::Blocked`].
    Blocked,
    /// Its goal is off the mesh, cannot be reached, or was an agent that is gone.
    PathFailed,
    /// It is at the start of a link.
    LinkReached,
    /// It is at the end of a link.
    LinkCrossed,
    /// It left the mesh.
    OffMesh,
}

impl EventKind {
    /// In the order in which they can follow each other within a step.
    pub(super) const ALL: [Self; 6] = [
        Self::LinkCrossed,
        Self::OffMesh,
        Self::PathFailed,
        Self::Blocked,
        Self::LinkReached,
        Self::Arrived,
    ];
}

/// An event of the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<Id = super::AgentId> {
    /// To whom it happened.
    pub agent: Id,
    /// What happened.
    pub kind: EventKind,
}

/// The link that an agent is on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkProgress<Id = usize> {
    /// Which link it is, unless it has been removed since.
    pub link: Option<Id>,
    /// Where the agent entered it.
    pub start: Vec3,
    /// Where it leaves it.
    pub end: Vec3,
    /// The link's [`arc_height`](crate::navmesh::Link::arc_height); 0 if it has been removed since.
    pub arc_height: f32,
}

/// Work done in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepStatistics {
    /// Paths searched for.
    pub searches: u32,
    /// Their expansions.
    pub expansions: u64,
    /// Agents still waiting for a search.
    pub waiting: u32,
}
