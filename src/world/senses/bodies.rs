//! Where the agents are that sensors and targets are attached to.

use glam::Vec3;

use crate::crowd::AgentState;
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
        let AgentState { position, velocity, heading, .. } =
            surface.crowd.as_ref()?.agent(record.id).ok()?;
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
