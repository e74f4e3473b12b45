//! Adding, placing and changing targets.

use glam::Vec3;

use super::bodies::{Bodies, Spot};
use super::sensors::{check_count, check_free};
use crate::error::{LARGEST_VALUE, Result, check_point, refuse};
use crate::perception::{Appearance, Target, about};
use crate::world::{AgentHandle, TargetHandle, World};

pub(super) struct TargetRecord {
    pub appearance: Appearance,
    pub agent: Option<AgentHandle>,
    /// These three are not used on an agent.
    pub position: Vec3,
    pub velocity: Vec3,
    pub placed_at: f64,
}

/// A target as it is now.
#[derive(Clone, Copy)]
pub(super) struct Presence {
    pub handle: TargetHandle,
    pub agent: Option<AgentHandle>,
    pub spot: Spot,
    pub velocity: Vec3,
}

impl TargetRecord {
    /// `None` if its agent is gone.
    pub fn find(&self, handle: TargetHandle, bodies: Bodies) -> Option<(Target, Presence)> {
        let (spot, velocity, up) = match self.agent {
            Some(agent) => bodies.stance(agent).map(|own| (own.spot, own.velocity, own.up))?,
            None => (self.position.into(), self.velocity, self.appearance.up),
        };
        let appearance = Appearance { up, ..self.appearance };
        let presence = Presence { handle, agent: self.agent, spot, velocity };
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
        let (Target { position, appearance }, placed_at) = (target, self.senses.time);
        let record = TargetRecord { appearance, agent, position, velocity: Vec3::ZERO, placed_at };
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
        match self.senses.targets.get(target)?.find(target, self.bodies()) {
            Some((target, _)) => Ok(target),
            None => refuse!(InvalidHandle, "the target is stale: its agent was removed"),
        }
    }

    /// Changes how a target looks, as when it crouches or steps into shadow.
    pub fn set_appearance(&mut self, target: TargetHandle, appearance: Appearance) -> Result<()> {
        appearance.check()?;
        self.senses.targets.get_mut(target).map(|target| target.appearance = appearance)
    }

    /// Moves targets that are on no agent; none is changed if any is refused. With no
    /// `velocities`, each is worked out from where and when the target was last placed.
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
        let (now, fastest) = (self.senses.time, Vec3::splat(LARGEST_VALUE));
        for (index, &target) in targets.iter().enumerate() {
            let target = self.senses.targets.get_mut(target)?;
            let (moved, elapsed) =
                (positions[index] - target.position, (now - target.placed_at) as f32);
            let estimate = (elapsed > 0.0).then(|| (moved / elapsed).clamp(-fastest, fastest));
            target.velocity = given(index).or(estimate).unwrap_or(target.velocity);
            (target.position, target.placed_at) = (positions[index], now);
        }
        Ok(())
    }
}
