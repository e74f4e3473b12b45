//! Orders for groups of agents, in world space.

use glam::Vec3;

use super::{AgentHandle, World};
use crate::error::{Result, check_point, refuse, reserve};
use crate::steering::Formation;

impl World {
    /// [`crate::crowd::Crowd::move_group`] for agents that are all on one surface, which they
    /// keep to. It returns the slot of each.
    pub fn move_group(
        &mut self,
        agents: &[AgentHandle],
        goal: Vec3,
        facing: Vec3,
        formation: &Formation,
    ) -> Result<Vec<Vec3>> {
        check_point("the group's goal", goal)?;
        check_point("the group's facing", facing)?;
        let Some(&first) = agents.first() else { return formation.check().map(|()| Vec::new()) };
        let surface = self.agent_surface(first)?;
        let mut ids = reserve("agents", agents.len())?;
        for (index, &agent) in agents.iter().enumerate() {
            let record = self.agents.get(agent)?;
            if record.surface != surface {
                refuse!(
                    InvalidArgument,
                    "member {index} of the group is on another surface than the first"
                );
            }
            ids.push(record.id);
        }
        let surface = self.surfaces.get_mut(surface)?;
        let pose = *surface.pose();
        let (goal, facing) = (pose.to_local(goal), pose.rotation().conjugate() * facing);
        let slots = surface.crowd_mut()?.move_group(&ids, goal, facing, formation)?;
        for &agent in agents {
            self.agents.get_mut(agent)?.keep_to_surface();
        }
        Ok(slots.into_iter().map(|slot| pose.to_world(slot)).collect())
    }
}
