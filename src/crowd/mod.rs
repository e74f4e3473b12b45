//! Agents that follow paths, avoid each other and stay on the mesh, in a surface's local space.

mod agent;
mod agents;
mod ahead;
mod bodies;
mod changes;
mod clearance;
mod clock;
mod debug_view;
mod engine_body;
mod escape;
mod fields;
mod gaps;
mod goal;
mod groups;
mod migration;
mod open_order;
mod orders;
mod phases;
mod plan;
mod preferred;
mod report;
mod search;
mod settings;
mod step;
mod stepping;
mod stored;
mod tracker;
mod tuning;
mod update_order;

use std::sync::Arc;

use glam::Vec3;

use agent::{Agent, Footing};
use agents::Agents;
pub use bodies::Blocker;
use clearance::Pathfinders;
use clock::Clock;
pub use fields::FieldId;
use fields::Followed;
use gaps::{Rerouter, Traffic};
use groups::Group;
pub use open_order::AgentOrder;
pub use report::{
    AgentPlan, AgentState, AgentStatus, Event, EventKind, LinkProgress, StepStatistics,
};
use search::Planner;
pub use settings::{AgentSettings, CrowdSettings, Detail};
use stepping::Workspace;
pub use tracker::Tracker;

use crate::error::{Result, check_point, refuse};
use crate::hash::{digest, float_bits};
use crate::navmesh::NavMesh;
use crate::path::{Pathfinder, WiderPathfinders};
use crate::slots::{Key, Slots};
pub use crate::steering::{Formation, FormationShape};
use crate::workers::Workers;

/// Names an agent of one [`Crowd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub(crate) Key);

/// Names a blocker of one [`Crowd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockerId(pub(crate) Key);

impl std::fmt::Display for AgentId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "agent {}", self.0.slot)
    }
}

/// The agents on one surface.
pub struct Crowd {
    pathfinders: Vec<Pathfinder>,
    /// For the agents that are wider than their navmeshes, and for `pinned` and `kept`.
    wider: WiderPathfinders,
    /// The agent types and clearances of the world's fields.
    pinned: Vec<(u32, f32)>,
    /// Those that the game has asked it to keep for queries.
    kept: Vec<(u32, f32)>,
    settings: CrowdSettings,
    agents: Agents,
    blockers: Slots<Blocker>,
    fields: Slots<Followed>,
    groups: Slots<Group>,
    traffic: Traffic,
    /// One more each time the pathfinders are replaced.
    ground_version: u64,
    tick: u32,
    clock: Clock,
    events: Vec<Event>,
    statistics: StepStatistics,
    /// Whether an agent has been removed since chasers were last checked.
    has_removals: bool,
    /// Only while it is being read from version 1, which numbered polygons otherwise.
    has_dense_ids: bool,
    /// Whether the pathfinders have been replaced since the last step.
    is_edited: bool,
    last_chore: changes::Chore,
    planner: Planner,
    rerouter: Rerouter,
    workspace: Workspace,
    crossed: Vec<u32>,
}

impl Crowd {
    /// An empty crowd with a pathfinder for each agent type.
    pub fn new(pathfinders: Vec<Pathfinder>, settings: CrowdSettings) -> Result<Self> {
        changes::check_pathfinders(&pathfinders)?;
        settings.check()?;
        Ok(Self {
            pathfinders,
            wider: WiderPathfinders::default(),
            pinned: Vec::new(),
            kept: Vec::new(),
            settings,
            agents: Agents::new(),
            blockers: Slots::new("blocker"),
            fields: Slots::new("field"),
            groups: Slots::new("group"),
            traffic: Traffic::default(),
            ground_version: 0,
            tick: 0,
            clock: Clock::default(),
            events: Vec::new(),
            statistics: StepStatistics::default(),
            has_removals: false,
            has_dense_ids: false,
            is_edited: false,
            last_chore: changes::Chore::Review,
            planner: Planner::default(),
            rerouter: Rerouter::default(),
            workspace: Workspace::default(),
            crossed: Vec::new(),
        })
    }

    /// The pathfinder of each agent type.
    pub fn pathfinders(&self) -> &[Pathfinder] {
        &self.pathfinders
    }

    /// Changes the settings.
    pub fn set_settings(&mut self, settings: CrowdSettings) -> Result<()> {
        settings.check().map(|()| self.settings = settings)
    }

    /// Adds an idle agent on the ground near `position`. With none near, it is off the mesh.
    /// The first that is wider than its navmesh has a mesh made for its size.
    pub fn add_agent(&mut self, position: Vec3, settings: AgentSettings) -> Result<AgentId> {
        check_point("the agent's position", position)?;
        self.check_settings(&settings)?;
        let mut agent = Agent::new(position, settings);
        let pathfinder = self.hold(settings.agent_type, settings.clearance(), &Workers::none());
        agent.place(pathfinder.mesh(), position);
        if agent.footing == Footing::Off {
            agent.raise(EventKind::OffMesh);
        }
        self.events.reserve((self.agents.len() + 1).saturating_sub(self.events.len()));
        self.agents.insert(agent).map(AgentId)
    }

    pub(crate) fn check_settings(&self, settings: &AgentSettings) -> Result<()> {
        if settings.agent_type as usize >= self.pathfinders.len() {
            refuse!(
                InvalidArgument,
                "agent_type is {}, but there are only {} navmeshes",
                settings.agent_type,
                self.pathfinders.len()
            );
        }
        settings.check()
    }

    /// Removes an agent. Those that chase it report [`EventKind::PathFailed`].
    pub fn remove_agent(&mut self, agent: AgentId) -> Result<()> {
        self.agents.remove(agent.0).map(|_| self.has_removals = true)
    }

    /// An agent's settings.
    pub fn agent_settings(&self, agent: AgentId) -> Result<AgentSettings> {
        self.agents.get(agent.0).map(|agent| agent.settings)
    }

    /// Changes an agent's settings. A new filter, agent type or clearance gives it a new path.
    pub fn set_agent_settings(&mut self, id: AgentId, settings: AgentSettings) -> Result<()> {
        if let Err(error) = self.check_settings(&settings) {
            refuse!(InvalidArgument, "{id}: {error}");
        }
        self.agents.get(id.0)?;
        self.hold(settings.agent_type, settings.clearance(), &Workers::none());
        let agent = self.agents.get_mut(id.0)?;
        let old = std::mem::replace(&mut agent.settings, settings);
        if !settings.external_body {
            agent.engine_body = None;
        }
        agent.search.must_close_in |= settings.arrival_radius < old.arrival_radius;
        let pathfinders = Pathfinders { by_type: &self.pathfinders, wider: &self.wider };
        let (old_mesh, pathfinder) = (pathfinders.of(&old).mesh(), pathfinders.of(&settings));
        let mesh = pathfinder.mesh();
        if (old.agent_type, old.path.filter) != (settings.agent_type, settings.path.filter) {
            let is_on_link = matches!(agent.footing, Footing::Link { .. });
            let landing = is_on_link.then(|| {
                mesh.locate(
                    old_mesh.position(agent.location),
                    settings.path.snap_distance,
                    settings.mask(),
                )
            });
            match landing.flatten() {
                Some(landing) => {
                    agent.location = landing;
                    agent.forget_plan();
                }
                None => agent.place(mesh, agent.position),
            }
        } else if !Arc::ptr_eq(old_mesh, mesh) {
            agent.change_clearance(old_mesh, pathfinder);
        }
        Ok(())
    }

    /// Adds a blocker.
    pub fn add_blocker(&mut self, blocker: Blocker) -> Result<BlockerId> {
        blocker.check()?;
        self.blockers.insert(blocker).map(BlockerId)
    }

    /// Moves or changes a blocker.
    pub fn set_blocker(&mut self, id: BlockerId, blocker: Blocker) -> Result<()> {
        blocker.check()?;
        self.blockers.get_mut(id.0).map(|stored| *stored = blocker)
    }

    /// Removes a blocker.
    pub fn remove_blocker(&mut self, id: BlockerId) -> Result<()> {
        self.blockers.remove(id.0).map(drop)
    }

    /// What happened in the last step, in order of agent.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The work of the last step.
    pub fn statistics(&self) -> StepStatistics {
        self.statistics
    }

    /// The number of agents.
    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    /// Where an agent is and what it is doing.
    pub fn agent(&self, agent: AgentId) -> Result<AgentState> {
        self.agents.get(agent.0).map(Agent::state)
    }

    /// Every agent. If none was ever removed, they come in the order in which they were added.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, AgentState)> {
        self.agents.iter().map(|(key, agent)| (AgentId(key), agent.state()))
    }

    /// A hash of every agent's position, motion, goal and status, to compare runs by.
    pub fn state_hash(&self) -> u64 {
        let hash = self.agents.iter().fold(u64::from(self.tick), |hash, (key, agent)| {
            let state = agent.state();
            let vectors = [state.position, state.velocity, state.heading, agent.goal];
            digest(
                hash,
                [key.slot, state.status as u32]
                    .into_iter()
                    .chain(vectors.into_iter().flat_map(float_bits)),
            )
        });
        self.blockers
            .iter()
            .fold(hash, |hash, (_, blocker)| digest(hash, float_bits(blocker.position)))
    }

    fn mesh_of(&self, agent: &Agent) -> &NavMesh {
        self.pathfinder_of(&agent.settings).mesh()
    }
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Crowd({} agents)", self.agents.len())
    }
}
