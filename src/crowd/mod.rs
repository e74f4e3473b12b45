//! Agents that follow paths, avoid each other and stay on the mesh, in a surface's local space.

mod agent;
mod ahead;
mod avoid;
mod bodies;
mod changes;
mod clearance;
mod detour;
mod escape;
mod fields;
mod follow;
mod formation;
mod goal;
mod jump;
mod march;
mod orders;
mod pace;
mod plan;
mod planning;
mod portrait;
mod report;
mod review;
mod right_of_way;
mod rota;
mod settings;
mod shortcuts;
mod stored;
mod walker;

use std::sync::Arc;

use glam::Vec3;

use agent::{Agent, Footing, Order};
pub use bodies::Blocker;
use bodies::Bodies;
use clearance::Pathfinders;
pub use fields::FieldId;
use fields::Followed;
use planning::{Planner, Terms};
pub use report::{
    AgentPlan, AgentState, AgentStatus, Event, EventKind, LinkProgress, StepStatistics,
};
use rota::Rota;
pub use settings::{AgentSettings, CrowdSettings};
use walker::Surroundings;

use crate::error::{LARGEST_VALUE, Result, check_not_negative, check_point, refuse};
use crate::hash::{digest, float_bits};
use crate::navmesh::NavMesh;
use crate::path::{Pathfinder, WiderPathfinders};
use crate::slots::{Key, Slots};
pub use crate::steering::{Formation, FormationShape};
use crate::workers::Workers;

/// Seconds. A longer step is taken in parts.
const LONGEST_PART: f32 = 0.1001;
/// Seconds. Time beyond this in one step is dropped, as after a pause in a debugger.
const LONGEST_STEP: f32 = 1.0;
/// Seconds. A shorter step moves nothing.
const SHORTEST_STEP: f32 = 1e-6;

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
    agents: Slots<Agent>,
    blockers: Slots<Blocker>,
    fields: Slots<Followed>,
    /// One more each time the pathfinders are replaced.
    ground_version: u64,
    tick: u32,
    clock: f32,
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
    bodies: Bodies,
    rota: Rota,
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
            agents: Slots::new("agent"),
            blockers: Slots::new("blocker"),
            fields: Slots::new("field"),
            ground_version: 0,
            tick: 0,
            clock: 0.0,
            events: Vec::new(),
            statistics: StepStatistics::default(),
            has_removals: false,
            has_dense_ids: false,
            is_edited: false,
            last_chore: changes::Chore::Review,
            planner: Planner::default(),
            bodies: Bodies::default(),
            rota: Rota::default(),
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

    /// Advances by `time_step` seconds. A step over 0.1 s is taken in parts, and time beyond
    /// 1 s is dropped.
    pub fn step(&mut self, time_step: f32, workers: &Workers) -> Result<()> {
        check_not_negative("time_step", time_step)?;
        self.events.clear();
        self.statistics = StepStatistics::default();
        self.drop_lost_targets();
        let chore = self.start_chore();
        let time_step = time_step.min(LONGEST_STEP);
        let parts =
            if time_step < SHORTEST_STEP { 0 } else { (time_step / LONGEST_PART) as u32 + 1 };
        for _ in 0..parts {
            self.advance(time_step / parts as f32, chore, workers);
        }
        for (key, agent) in self.agents.iter_mut().filter(|(_, agent)| agent.events != 0) {
            let raised = std::mem::take(&mut agent.events);
            let kinds = EventKind::ALL.into_iter().filter(|&kind| raised >> kind as u8 & 1 != 0);
            self.events.extend(kinds.map(|kind| Event { agent: AgentId(key), kind }));
        }
        Ok(())
    }

    fn drop_lost_targets(&mut self) {
        if !std::mem::take(&mut self.has_removals) {
            return;
        }
        for slot in 0..self.agents.slots_mut().len() as u32 {
            let key = self.agents.key(slot);
            if let Some(&Agent { order: Order::ChaseAgent(target), .. }) = self.agents.find(key)
                && self.agents.find(target).is_none()
                && let Ok(chaser) = self.agents.get_mut(key)
            {
                chaser.lose_target();
            }
        }
    }

    fn advance(&mut self, time_step: f32, chore: changes::Chore, workers: &Workers) {
        self.bodies.gather(
            &mut self.agents,
            &self.blockers,
            self.pathfinders[0].mesh().layout.lattice,
        );
        self.measure_settled_followers();
        let fields = &self.fields;
        let pathfinders = Pathfinders { by_type: &self.pathfinders, wider: &self.wider };
        let (bodies, settings) = (&self.bodies, &self.settings);
        self.planner.run(
            &mut self.agents,
            &Terms { pathfinders, bodies, fields, settings, time_step },
            chore,
            workers,
            &mut self.statistics,
        );

        let around = Surroundings {
            pathfinders,
            bodies,
            fields,
            settings,
            tick: self.tick,
            clock: self.clock,
            time_step,
        };
        self.rota.step(self.agents.slots_mut(), &around, workers);
        for (_, blocker) in self.blockers.iter_mut() {
            blocker.position = (blocker.position + blocker.velocity * time_step)
                .clamp(Vec3::splat(-LARGEST_VALUE), Vec3::splat(LARGEST_VALUE));
        }
        self.tick = self.tick.wrapping_add(1);
        self.clock = (self.clock + time_step) % right_of_way::WITHDRAWAL_ROUND;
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
