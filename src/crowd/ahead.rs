//! What the game can read of the way that an agent has left.

use glam::Vec3;

use super::agent::{Footing, Order, Progress};
use super::{AgentId, AgentPlan, Crowd};
use crate::error::Result;

impl Crowd {
    /// An agent's position, then each point at which its path turns, then its end. For a follower
    /// of a field on a grid, the points are a cell apart, and all at its own height.
    pub fn agent_path(&self, agent: AgentId) -> Result<impl Iterator<Item = Vec3>> {
        let agent = self.agents.get(agent.0)?;
        let grid = agent.grid_ahead(&self.fields);
        let planned =
            agent.path(self.mesh_of(agent)).take(if grid.is_some() { 1 } else { usize::MAX });
        Ok(planned.chain(grid.into_iter().flat_map(|grid| grid.way_from(agent.position))))
    }

    /// Fills `points` with the next turns of the path that an agent has, as far as the start of
    /// the next link; on a link, with its far end. Returns how many there are.
    pub fn path_ahead(&self, agent: AgentId, points: &mut [Vec3]) -> Result<usize> {
        let agent = self.agents.get(agent.0)?;
        let (mesh, grid) = (self.mesh_of(agent), agent.grid_ahead(&self.fields));
        let is_walking =
            agent.footing == Footing::Mesh && agent.progress != Progress::Arrived && grid.is_none();
        let landing = matches!(agent.footing, Footing::Link { .. } | Footing::Returning)
            .then_some(agent.location);
        let walked = is_walking.then(|| agent.plan.points_before_link(mesh, agent.location));
        let planned =
            landing.into_iter().chain(walked.into_iter().flatten()).map(|at| mesh.position(at));
        let ahead = planned.chain(grid.map(|grid| grid.guide(agent.position).target));
        Ok(points.iter_mut().zip(ahead).fold(0, |count, (point, next)| {
            *point = next;
            count + 1
        }))
    }

    /// Where an agent is heading, and how far its search has got.
    pub fn agent_plan(&self, id: AgentId) -> Result<AgentPlan> {
        let agent = self.agents.get(id.0)?;
        let mut next = [agent.position];
        self.path_ahead(id, &mut next)?;
        Ok(AgentPlan {
            goal: if agent.order == Order::None { agent.position } else { agent.goal },
            next_corner: next[0],
            desired_velocity: Vec3::new(agent.avoidance.chosen.x, 0.0, agent.avoidance.chosen.y),
            is_pending: agent.progress == Progress::Unplanned,
            is_partial: matches!(
                agent.progress,
                Progress::Partial
                    | Progress::Unreachable
                    | Progress::DeadEnd
                    | Progress::Obstructed
            ),
        })
    }

    /// Metres in plan view that an agent still has to go. It is always finite: where no path is
    /// known yet, or the goal is off the mesh, it counts the straight line. On a grid it is the
    /// field's cost.
    pub fn remaining_distance(&self, agent: AgentId) -> Result<f32> {
        let agent = self.agents.get(agent.0)?;
        let grid = agent
            .followed(&self.fields)
            .and_then(|followed| followed.grid())
            .filter(|_| agent.progress != Progress::Arrived);
        let cost = grid.map(|grid| grid.guide(agent.position).cost).filter(|cost| cost.is_finite());
        let pathfinder = self.pathfinder_of(&agent.settings);
        Ok(cost.unwrap_or_else(|| agent.remaining_distance(pathfinder)))
    }
}
