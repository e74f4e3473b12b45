//! What debug drawing may see of an agent.

use glam::Vec3;

use super::agent::{Agent, Footing, Order};
use super::{AgentState, Blocker, Crowd};
use crate::navmesh::NavMesh;

pub(crate) struct Portrait<'a> {
    agent: &'a Agent,
    mesh: &'a NavMesh,
}

impl Crowd {
    pub(crate) fn portraits(&self) -> impl Iterator<Item = Portrait<'_>> {
        self.agents.iter().map(|(_, agent)| Portrait { agent, mesh: self.mesh_of(agent) })
    }

    pub(crate) fn blockers(&self) -> impl Iterator<Item = &Blocker> {
        self.blockers.iter().map(|(_, blocker)| blocker)
    }
}

impl Portrait<'_> {
    pub fn state(&self) -> AgentState {
        self.agent.state()
    }

    pub fn radius(&self) -> f32 {
        self.agent.settings.radius
    }

    /// The velocity that avoidance chose.
    pub fn intent(&self) -> Vec3 {
        Vec3::new(self.agent.intent.x, 0.0, self.agent.intent.y)
    }

    /// Its goal and arrival radius.
    pub fn target(&self) -> Option<(Vec3, f32)> {
        (self.agent.order != Order::None)
            .then_some((self.agent.goal, self.agent.settings.arrival_radius))
    }

    pub fn path(&self) -> impl Iterator<Item = Vec3> {
        self.agent.path(self.mesh)
    }

    pub fn corridor(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let edges = self.agent.plan.edges().filter(|_| self.agent.footing != Footing::Off);
        edges.map(|edge| self.mesh.edge_ends(self.mesh.edge(edge)))
    }
}
