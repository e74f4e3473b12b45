//! Where the agents are that sensors and targets are attached to.

use glam::Vec3;

use crate::crowd::AgentState;
use crate::navmesh::NavMesh;
use crate::path::Pathfinder;
use crate::world::agents::AgentRecord;
use crate::world::handles::Table;
use crate::world::surfaces::Surface;
use crate::world::{AgentHandle, SurfaceHandle, World};

/// The part of a world that senses read while they change.
#[derive(Clone, Copy)]
pub(super) struct Bodies<'a> {
    agents: &'a Table<5, AgentRecord>,
    pub surfaces: &'a Table<1, Surface>,
}

/// A point, which moves with its surface if it has one.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// In the world, when it was noted.
    pub position: Vec3,
    pub on: Option<(SurfaceHandle, Vec3)>,
}

impl From<Vec3> for Spot {
    fn from(position: Vec3) -> Self {
        Self { position, on: None }
    }
}

/// How far from a navmesh one who stands on its ground may be: 2 metres, or more where its agents
/// are larger, as in a game that counts in pixels.
pub(super) fn body_reach(mesh: &NavMesh) -> f32 {
    mesh.agent_height().max(2.0 * mesh.agent_radius()).max(2.0)
}

/// An agent in world space.
pub(super) struct Stance {
    pub spot: Spot,
    pub velocity: Vec3,
    pub heading: Vec3,
    pub up: Vec3,
}

impl<'a> Bodies<'a> {
    pub fn new(agents: &'a Table<5, AgentRecord>, surfaces: &'a Table<1, Surface>) -> Self {
        Self { agents, surfaces }
    }

    #[inline]
    pub fn is_gone(self, agent: Option<AgentHandle>) -> bool {
        agent.is_some_and(|agent| self.agents.get(agent).is_err())
    }

    /// `None` for an agent that is gone.
    pub fn stance(self, agent: AgentHandle) -> Option<Stance> {
        let record = self.agents.get(agent).ok()?;
        let surface = self.surfaces.get(record.surface).ok()?;
        let crowd = surface.crowd.as_ref()?;
        let AgentState { position, heading, .. } = crowd.agent(record.id).ok()?;
        let velocity = crowd.real_velocity(record.id).ok()?;
        let (pose, on) = (surface.pose(), Some((record.surface, position)));
        let [velocity, heading, up] = [velocity, heading, Vec3::Y].map(|own| pose.rotation() * own);
        Some(Stance { spot: Spot { position: pose.to_world(position), on }, velocity, heading, up })
    }

    /// A point that moves with the surface that `agent` is on.
    pub fn spot_near(self, agent: Option<AgentHandle>, position: Vec3) -> Spot {
        let on = agent.and_then(|agent| {
            let surface = self.agents.get(agent).ok()?.surface;
            Some((surface, self.surfaces.get(surface).ok()?.pose().to_local(position)))
        });
        Spot { position, on }
    }

    /// A spot as `agent` remembers it. One that no surface carries, such as the player's, moves
    /// with the agent's own if it is on that ground.
    #[inline]
    pub fn known_to(self, agent: Option<AgentHandle>, spot: Spot) -> Spot {
        if spot.on.is_some() || agent.is_none() {
            return spot;
        }
        let is_aboard = |&(surface, local): &(SurfaceHandle, Vec3)| {
            let crowd = self.surfaces.get(surface).ok().and_then(|own| own.crowd.as_ref());
            let mesh = crowd.and_then(|crowd| crowd.pathfinders().first()).map(Pathfinder::mesh);
            mesh.is_some_and(|mesh| mesh.locate(local, body_reach(mesh), u32::MAX).is_some())
        };
        Spot { on: self.spot_near(agent, spot.position).on.filter(is_aboard), ..spot }
    }

    /// Where a spot is now.
    pub fn position(self, spot: Spot) -> Vec3 {
        let carried =
            |(surface, local)| Some(self.surfaces.get(surface).ok()?.pose().to_world(local));
        spot.on.and_then(carried).unwrap_or(spot.position)
    }
}

impl World {
    pub(super) fn bodies(&self) -> Bodies<'_> {
        Bodies::new(&self.agents, &self.surfaces)
    }
}
