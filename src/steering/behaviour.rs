//! What can be asked of a steering batch, and what comes back.

use glam::Vec3;

use super::avoidance::MAX_NEIGHBOURS;
use super::feelers::MOST_FEELERS;
use crate::error::{LARGEST_VALUE, Result, check_not_negative, check_range, refuse};

/// Behaviours in one call.
pub(super) const MOST_BEHAVIOURS: usize = 16;

/// A way to steer. Each says what [`Behaviour::range`] means to it, and its default.
///
/// Those up to `Alignment` are goals: they want a velocity, and their force is that less the
/// present one. The next three push. The last two correct the course that the others set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BehaviourKind {
    /// Heads for the target at top speed. The range is unused.
    Seek,
    /// Runs from the threat while that is within range. Default unlimited.
    Flee,
    /// Stops at the target, slowing evenly from the range inward. At the default, 0, it brakes
    /// as late as it can.
    Arrive,
    /// Heads for where it can meet the target, at most the range ahead of it. Default 10.
    Pursue,
    /// Runs from where the threat will be, while that is within range now. Default unlimited.
    Evade,
    /// Roams at top speed in bends whose radius is at least the range. Default 2.
    Wander,
    /// Passes within range of each point of its path in turn, and stops at the last unless the
    /// path is looped. Default 0.5.
    FollowPath,
    /// Matches the mean velocity of the bodies whose rims are within range of its own. Default 3.
    Alignment,
    /// Is drawn to the mean position of the bodies within range, by its top speed times the
    /// distance over the range. Default 3.
    Cohesion,
    /// Is pushed from each body within range, by its top speed times `range / gap - 1`. Default 1.
    Separation,
    /// Is pushed likewise from each shape, and from the nearest supplied hit. Default 1.
    Repulsion,
    /// Follows a wall that its feelers find in its way, with the range as the gap, until it can
    /// take up its course again. Default 0.5.
    Feelers,
    /// Swerves from bodies that it would hit, as [`Steering::avoid`](super::Steering::avoid)
    /// does. The range is unused.
    AvoidNeighbours,
}

/// One entry in the list that steers a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Behaviour {
    /// What it does.
    pub kind: BehaviourKind,
    /// Multiplies its force; from 0, which turns it off, to 1,000. Default 1.
    pub weight: f32,
    /// Metres; see [`BehaviourKind`].
    pub range: f32,
}

impl Behaviour {
    /// With weight 1 and the kind's default range.
    pub fn new(kind: BehaviourKind) -> Self {
        use BehaviourKind::*;
        let range = match kind {
            Seek | Arrive | AvoidNeighbours => 0.0,
            Flee | Evade => LARGEST_VALUE,
            Pursue => 10.0,
            Wander => 2.0,
            FollowPath | Feelers => 0.5,
            Alignment | Cohesion => 3.0,
            Separation | Repulsion => 1.0,
        };
        Self { kind, weight: 1.0, range }
    }

    /// Changes the weight.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Changes the range.
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_range("weight", self.weight, 0.0, 1000.0)?;
        check_not_negative("range", self.range)
    }
}

/// How the forces of several behaviours become one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// The weighted sum. Where the weights of the goals that apply add up to more than 1, they
    /// are scaled to 1, since the body would otherwise overshoot and shake.
    #[default]
    WeightedSum,
    /// The first in the list that has anything to do, times its weight.
    Priority,
}

/// Settings for all bodies of a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SteeringSettings {
    /// Default [`Blend::WeightedSum`].
    pub blend: Blend,
    /// Feelers for each body, from 1 to 9, spread evenly. Up to 5 sweep while it moves. Default 3.
    pub feeler_count: u32,
    /// Degrees from the heading to the outermost feelers, up to 180. Default 45.
    pub feeler_angle: f32,
    /// Metres that feelers reach beyond the body's rim. Default 2.
    pub feeler_length: f32,
    /// Seconds ahead that bodies avoid each other. Default 1.
    pub avoidance_horizon: f32,
    /// The nearest bodies that each avoids, from 1 to 16. Default 10.
    pub max_neighbours: u32,
}

impl Default for SteeringSettings {
    fn default() -> Self {
        Self {
            blend: Blend::WeightedSum,
            feeler_count: 3,
            feeler_angle: 45.0,
            feeler_length: 2.0,
            avoidance_horizon: 1.0,
            max_neighbours: 10,
        }
    }
}

impl SteeringSettings {
    pub(super) fn check(&self) -> Result<()> {
        for (name, count, most) in [
            ("feeler_count", self.feeler_count, MOST_FEELERS),
            ("max_neighbours", self.max_neighbours, MAX_NEIGHBOURS),
        ] {
            if !(1..=most).contains(&(count as usize)) {
                refuse!(InvalidArgument, "{name} is {count}; it must be from 1 to {most}");
            }
        }
        check_range("feeler_angle", self.feeler_angle, 0.0, 180.0)?;
        check_not_negative("feeler_length", self.feeler_length)?;
        check_range("avoidance_horizon", self.avoidance_horizon, 0.05, 60.0)
    }
}

/// How one body should move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Steered {
    /// The change of velocity that the behaviours ask for, in metres per second, at most
    /// [`Body::max_force`](super::Body::max_force).
    pub force: Vec3,
    /// The body's velocity plus the force, at most its top speed.
    pub velocity: Vec3,
    /// Whether it is at its target or the end of its path: within its arrival radius, or within
    /// its turning radius if that is larger.
    pub arrived: bool,
}
