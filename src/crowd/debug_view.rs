//! What debug drawing may see of an agent.

use glam::Vec3;

use super::agent::{Agent, Footing, Order};
use super::{AgentState, Blocker, Crowd};
use crate::navmesh::NavMesh;

pub(crate) struct DebugView<'a> {
    agent: &'a Agent,
    mesh: &'a NavMesh,
}

impl Crowd {
    pub(crate) fn debug_views(&self) -> impl Iterator<Item = DebugView<'_>> {
        self.agents.iter().map(|(_, agent)| DebugView { agent, mesh: self.mesh_of(agent) })
    }

    pub(crate) fn blockers(&self) -> impl Iterator<Item = &Blocker> {
        self.blockers.iter().map(|(_, blocker)| blocker)
    }
}

impl DebugView<'_> {
    pub fn state(&self) -> AgentState {
        self.agent.state()
    }

    pub fn radius(&self) -> f32 {
        self.agent.settings.radius
    }

    /// The velocity that avoidance chose.
    pub fn intent(&self) -> Vec3 {
        Vec3::new(self.agent.avoidance.intent.x, 0.0, self.agent.avoidance.intent.y)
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
