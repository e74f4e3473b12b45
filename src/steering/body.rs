//! What is steered.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Locomotion, direction_of};
use crate::error::{LARGEST_VALUE, Result, check_not_negative, check_point, check_range};

/// A disc that moves. The caller owns it, and may change any field between calls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Its centre.
    pub position: Vec3,
    /// Metres per second.
    pub velocity: Vec3,
    /// The way it faces, at any length. Zero means along its velocity, or else +z. Default zero.
    pub heading: Vec3,
    /// Metres. Default 0.5.
    pub radius: f32,
    /// Bodies further apart in height than the taller one ignore each other. Default 2.
    pub height: f32,
    /// Speed, acceleration and turning. Others go round a body whose top speed is zero.
    pub locomotion: Locomotion,
    /// The largest blended force, in metres per second. By default there is no limit.
    pub max_force: f32,
    /// What it seeks, arrives at or pursues.
    pub target: Vec3,
    /// Metres per second, for pursuit.
    pub target_velocity: Vec3,
    /// What it flees or evades.
    pub threat: Vec3,
    /// Metres per second, for evasion.
    pub threat_velocity: Vec3,
    /// Metres from its target, or the end of its path, that count as there. Default 0.1.
    pub arrival_radius: f32,
    /// The index of the path that it follows. Default 0.
    pub path: u32,
    /// With the body's index, this decides how it wanders. Default 0.
    pub seed: u64,
    /// Reset this to its default when the body gets another path.
    pub memory: Memory,
}

/// What behaviours carry from one call to the next. All zeros is a fresh start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// The point of its path that it is heading for. On a loop, one past the last is the first.
    pub waypoint: u32,
    /// Random numbers drawn so far.
    pub draws: u32,
    /// The way it is wandering.
    pub wander_direction: Vec3,
    /// From -1 to 1: how sharply that is bending.
    pub wander_bend: f32,
    /// The goal at which it has arrived.
    pub reached_goal: Vec3,
    /// Metres from that goal within which it stays arrived; zero if it has not arrived.
    pub reached_within: f32,
    /// Radians by which a wall has turned it from its course; zero if it follows none.
    pub detour: f32,
    /// The furthest point that it has felt of that wall.
    pub wall_point: Vec3,
    /// The wall's normal there.
    pub wall_normal: Vec3,
    /// The sign of its last detour; zero before the first.
    pub side: f32,
    /// Where it chose that side.
    pub side_chosen_at: Vec3,
    /// The nearest point that it has lately felt.
    pub felt_point: Vec3,
    /// Seconds for which that still counts.
    pub felt_time: f32,
    /// Seconds for which it keeps a smaller gap, because it was shut in.
    pub squeeze_time: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Body {
    /// A body at rest, with its target where it stands.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            heading: Vec3::ZERO,
            radius: 0.5,
            height: 2.0,
            locomotion: Locomotion::default(),
            max_force: LARGEST_VALUE,
            target: position,
            target_velocity: Vec3::ZERO,
            threat: Vec3::ZERO,
            threat_velocity: Vec3::ZERO,
            arrival_radius: 0.1,
            path: 0,
            seed: 0,
            memory: Memory::default(),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_point("position", self.position)?;
        check_point("velocity", self.velocity)?;
        check_point("heading", self.heading)?;
        check_not_negative("radius", self.radius)?;
        check_not_negative("height", self.height)?;
        self.locomotion.check()?;
        check_not_negative("max_force", self.max_force)?;
        check_point("target", self.target)?;
        check_point("target_velocity", self.target_velocity)?;
        check_point("threat", self.threat)?;
        check_point("threat_velocity", self.threat_velocity)?;
        check_not_negative("arrival_radius", self.arrival_radius)?;
        self.memory.check()
    }

    /// The unit heading in plan view.
    pub(super) fn facing(&self) -> Vec2 {
        direction_of(self.heading.xz())
            .or_else(|| direction_of(self.velocity.xz()))
            .unwrap_or(Vec2::Y)
    }

    pub(super) fn speed(&self) -> f32 {
        self.velocity.xz().length()
    }

    /// Metres that it needs to stop.
    pub(super) fn braking_distance(&self) -> f32 {
        let distance =
            self.velocity.xz().length_squared() / (2.0 * self.locomotion.max_acceleration);
        distance.min(LARGEST_VALUE)
    }
}

impl Memory {
    fn check(&self) -> Result<()> {
        check_point("memory.wander_direction", self.wander_direction)?;
        check_range("memory.wander_bend", self.wander_bend, -1.0, 1.0)?;
        check_point("memory.reached_goal", self.reached_goal)?;
        check_not_negative("memory.reached_within", self.reached_within)?;
        check_range("memory.detour", self.detour, -10.0, 10.0)?;
        check_range("memory.side", self.side, -1.0, 1.0)?;
        check_point("memory.side_chosen_at", self.side_chosen_at)?;
        check_point("memory.felt_point", self.felt_point)?;
        check_not_negative("memory.felt_time", self.felt_time)?;
        check_not_negative("memory.squeeze_time", self.squeeze_time)?;
        check_point("memory.wall_point", self.wall_point)?;
        check_point("memory.wall_normal", self.wall_normal)
    }
}

/// Keeps a computed vector within what the next call accepts.
pub(super) fn within_limits(vector: Vec3) -> Vec3 {
    vector.clamp(Vec3::splat(-LARGEST_VALUE), Vec3::splat(LARGEST_VALUE))
}
