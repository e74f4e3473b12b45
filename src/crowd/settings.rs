//! What can be set for a crowd and for each agent.

use crate::error::{Result, check_not_negative, check_positive, check_range};
use crate::path::PathOptions;
use crate::steering::Locomotion;

/// Settings for all agents of a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdSettings {
    /// Seconds ahead that agents look for each other. Default 1.
    pub avoidance_horizon: f32,
    /// The expansions after which a step starts no more searches. By default a step spends a
    /// little, and more while many agents wait, up to a ceiling that grows with the crowd.
    pub path_budget: Option<u32>,
}

impl Default for CrowdSettings {
    fn default() -> Self {
        Self { avoidance_horizon: 1.0, path_budget: None }
    }
}

impl CrowdSettings {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("avoidance_horizon", self.avoidance_horizon, 0.05, 60.0)
    }
}

/// How much work a step spends on an agent. Lower it for those that the player is far from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// All that agents do.
    #[default]
    Full,
    /// It looks ahead a third as often, so it swerves later.
    Reduced,
    /// It only follows its path, and avoids nobody. Others go round it.
    Minimal,
}

/// One agent's body and manners. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSettings {
    /// Which of the crowd's navmeshes it walks on: the index of its size in the bake. Default 0.
    pub agent_type: u32,
    /// What others keep clear of. Default 0.5.
    pub radius: f32,
    /// Whether it also keeps its radius from walls and ledges, and takes only gaps that it fits. If
    /// not, it keeps what its navmesh was made for, or the clearance in `path`. Default true.
    pub keeps_radius: bool,
    /// Agents further apart in height than this ignore each other. Default 2.
    pub height: f32,
    /// Speed, acceleration and turning.
    pub locomotion: Locomotion,
    /// Its filter, how far a goal may be from the mesh, and its search budget.
    pub path: PathOptions,
    /// It stops this far from its goal, or from the body of an agent that it chases. Default 0.1.
    pub arrival_radius: f32,
    /// It heads for the next point of a route from this far away. The radius in effect is
    /// always above the arrival radius and the turning radius. Default 0.5.
    pub waypoint_radius: f32,
    /// How far a goal may move out of the corridor before a new search. Default 1.
    pub replan_distance: f32,
    /// A chaser goes at least this many times as fast as its target. Default 1.15.
    pub sprint_ratio: f32,
    /// But no more than this many times its own top speed. Default 1.5.
    pub sprint_limit: f32,
    /// Agents give way to those with a higher priority. Default 50.
    pub priority: u8,
    /// The avoidance layers that it is on. Default 1.
    pub layers: u32,
    /// The layers that it avoids. Default all.
    pub avoided_layers: u32,
    /// Whether it slows down for its goal. If not, it arrives at full speed, as a patrol that
    /// gets its next goal at once should. Default true.
    pub brakes: bool,
    /// A locked agent never moves, and others plan round it.
    pub locked: bool,
    /// It waits at each link until the game has carried it across.
    pub manual_links: bool,
    /// The engine moves the body: a step only sets the velocity, and the game hands the real
    /// position back.
    pub external_body: bool,
    /// Whether it takes another way when that is quicker than a queue. Default true.
    pub reroutes: bool,
    /// Default [`Detail::Full`].
    pub detail: Detail,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            agent_type: 0,
            radius: 0.5,
            keeps_radius: true,
            height: 2.0,
            locomotion: Locomotion::default(),
            path: PathOptions::default(),
            arrival_radius: 0.1,
            waypoint_radius: 0.5,
            replan_distance: 1.0,
            sprint_ratio: 1.15,
            sprint_limit: 1.5,
            priority: 50,
            layers: 1,
            avoided_layers: u32::MAX,
            brakes: true,
            locked: false,
            manual_links: false,
            external_body: false,
            reroutes: true,
            detail: Detail::Full,
        }
    }
}

impl AgentSettings {
    pub(crate) fn check(&self) -> Result<()> {
        check_not_negative("radius", self.radius)?;
        check_positive("height", self.height)?;
        check_not_negative("arrival_radius", self.arrival_radius)?;
        check_not_negative("waypoint_radius", self.waypoint_radius)?;
        check_not_negative("replan_distance", self.replan_distance)?;
        check_range("sprint_ratio", self.sprint_ratio, 0.0, 100.0)?;
        check_range("sprint_limit", self.sprint_limit, 1.0, 100.0)?;
        self.locomotion.check()?;
        self.path.check()
    }

    /// Metres that it keeps from walls and ledges, unless its navmesh was made for more.
    #[inline]
    pub fn clearance(&self) -> f32 {
        if self.keeps_radius { self.radius.max(self.path.clearance) } else { self.path.clearance }
    }

    /// How far a position may be from the mesh and still count as standing on it. It allows
    /// for a body against a wall, and for an origin at the waist.
    pub(super) fn footing_reach(&self) -> f32 {
        (3.0 * self.radius.max(self.path.clearance)).max(0.75 * self.height)
    }

    pub(super) fn mask(&self) -> u32 {
        self.path.filter.mask()
    }
}
