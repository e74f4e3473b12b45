//! Adding, placing and changing targets.

use glam::Vec3;

use super::bodies::{Bodies, Spot};
use super::sensors::{check_count, check_free};
use crate::error::{LARGEST_VALUE, Result, check_point, refuse};
use crate::perception::{Appearance, Target, about};
use crate::world::{AgentHandle, TargetHandle, World};

/// A target whose velocity is worked out has stopped when it has not been placed for this many
/// seconds, nor for twice as long as the time before.
const STOP_TIME: f32 = 0.25;
/// A move is a teleport if it is this many times as fast as the move before. No speed in metres
/// could tell them apart, as a game may count in pixels. So a start from rest is believed from
/// its second move on.
const TELEPORT_RATIO: f32 = 4.0;
/// Seconds without a move after which the next is a start from rest, unless moves came less often.
/// It bridges the steps between two updates of a game whose physics runs slower than they do.
const PACE_TIME: f32 = 0.06;

#[derive(Clone)]
pub(super) struct TargetRecord {
    pub appearance: Appearance,
    pub agent: Option<AgentHandle>,
    /// These are not used on an agent.
    pub position: Vec3,
    pub velocity: Vec3,
    pub placed_at: f64,
    /// The seconds that its velocity was worked out over. Zero if the game gave it.
    pub placed_over: f32,
    /// The speed of the move before the last, and the time until which that counts.
    pub pace: f32,
    pub pace_ends: f64,
}

/// A target as it is now.
#[derive(Clone, Copy)]
pub(super) struct Presence {
    pub handle: TargetHandle,
    pub agent: Option<AgentHandle>,
    pub spot: Spot,
    pub velocity: Vec3,
    pub team: u32,
}

impl TargetRecord {
    fn place(&mut self, position: Vec3, velocity: Option<Vec3>, now: f64) {
        let (moved, elapsed) = (position - self.position, (now - self.placed_at) as f32);
        if elapsed > 0.0 && self.velocity != Vec3::ZERO {
            // A velocity that the game gave holds until it places the target again.
            let last = if self.placed_over > 0.0 { self.placed_at } else { now };
            self.pace = self.velocity.length();
            self.pace_ends = last + f64::from(PACE_TIME.max(2.0 * self.placed_over));
        }
        if elapsed > 0.0 && now > self.pace_ends {
            self.pace = 0.0;
        }
        let (velocity, over) = match (velocity, self.placed_over) {
            (Some(velocity), _) => (velocity, 0.0),
            (None, _) if elapsed > 0.0 => (moved / elapsed, elapsed),
            (None, 0.0) => (self.velocity, 0.0),
            // A game may draw several frames for one step. They add up to one move.
            (None, over) => (self.velocity + moved / over, over),
        };
        self.velocity = velocity.clamp(Vec3::splat(-LARGEST_VALUE), Vec3::splat(LARGEST_VALUE));
        (self.position, self.placed_at, self.placed_over) = (position, now, over);
    }

    fn velocity_at(&self, now: f64) -> Vec3 {
        let patience = f64::from(STOP_TIME.max(2.0 * self.placed_over));
        let has_jumped = self.velocity.length() > TELEPORT_RATIO * self.pace;
        let is_at_rest = self.placed_over > 0.0 && (has_jumped || now - self.placed_at > patience);
        if is_at_rest { Vec3::ZERO } else { self.velocity }
    }

    /// `None` if its agent is gone.
    pub fn find(
        &self,
        handle: TargetHandle,
        bodies: Bodies,
        now: f64,
    ) -> Option<(Target, Presence)> {
        let (spot, velocity, up) = match self.agent {
            Some(agent) => bodies.stance(agent).map(|own| (own.spot, own.velocity, own.up))?,
            None => (self.position.into(), self.velocity_at(now), self.appearance.up),
        };
        let appearance = Appearance { up, ..self.appearance };
        let presence =
            Presence { handle, agent: self.agent, spot, velocity, team: appearance.team };
        Some((Target { position: spot.position, appearance }, presence))
    }
}

impl World {
    fn insert_target(
        &mut self,
        agent: Option<AgentHandle>,
        target: Target,
    ) -> Result<TargetHandle> {
        target.check()?;
        let (position, appearance) = (target.position, target.appearance.tidied());
        let placed_at = self.senses.time;
        let (velocity, placed_over) = (Vec3::ZERO, 0.0);
        let record = TargetRecord {
            appearance,
            agent,
            position,
            velocity,
            placed_at,
            placed_over,
            pace: 0.0,
            pace_ends: 0.0,
        };
        self.senses.targets.insert(record)
    }

    /// Adds a target that the game places, such as the player.
    pub fn add_target(&mut self, position: Vec3, appearance: Appearance) -> Result<TargetHandle> {
        self.insert_target(None, Target { position, appearance })
    }

    /// Adds a target that follows an agent, and is removed with it.
    pub fn add_agent_target(
        &mut self,
        agent: AgentHandle,
        appearance: Appearance,
    ) -> Result<TargetHandle> {
        self.agents.get(agent)?;
        self.insert_target(Some(agent), Target { position: Vec3::ZERO, appearance })
    }

    /// Removes a target. No memory of it can be read from now on, and in the next step the sensors
    /// that knew it lose and forget it.
    pub fn remove_target(&mut self, target: TargetHandle) -> Result<()> {
        self.senses.targets.remove(target)?;
        self.senses.has_departures = true;
        Ok(())
    }

    /// Every target.
    pub fn targets(&self) -> impl Iterator<Item = TargetHandle> {
        self.senses.targets.iter().map(|(handle, _)| handle)
    }

    /// The agent that a target is on.
    pub fn target_agent(&self, target: TargetHandle) -> Result<Option<AgentHandle>> {
        self.senses.targets.get(target).map(|target| target.agent)
    }

    /// Where a target really is, and how it looks.
    pub fn target(&self, target: TargetHandle) -> Result<Target> {
        match self.senses.targets.get(target)?.find(target, self.bodies(), self.senses.time) {
            Some((target, _)) => Ok(target),
            None => refuse!(InvalidHandle, "the target is stale: its agent was removed"),
        }
    }

    /// Changes how a target looks, as when it crouches or steps into shadow.
    pub fn set_appearance(&mut self, target: TargetHandle, appearance: Appearance) -> Result<()> {
        appearance.check()?;
        self.senses.targets.get_mut(target).map(|target| target.appearance = appearance.tidied())
    }

    /// Moves targets that are on no agent; none is changed if any is refused. With no
    /// `velocities`, each is worked out from where and when the target was last placed, and is
    /// zero after a teleport and once it is placed no more.
    pub fn place_targets(
        &mut self,
        targets: &[TargetHandle],
        positions: &[Vec3],
        velocities: Option<&[Vec3]>,
    ) -> Result<()> {
        check_count("positions", positions.len(), "targets", targets.len())?;
        if let Some(velocities) = velocities {
            check_count("velocities", velocities.len(), "targets", targets.len())?;
        }
        let given = |index: usize| velocities.map(|velocities| velocities[index]);
        for (index, &target) in targets.iter().enumerate() {
            check_free(self.target_agent(target)).map_err(about("targets", index))?;
            check_point(format_args!("positions[{index}]"), positions[index])?;
            check_point(format_args!("velocities[{index}]"), given(index).unwrap_or_default())?;
        }
        let now = self.senses.time;
        for (index, &target) in targets.iter().enumerate() {
            self.senses.targets.get_mut(target)?.place(positions[index], given(index), now);
        }
        Ok(())
    }
}
