//! Owns surfaces, agents, jobs and threads, names them by handle, and works in world space.
//!
//! ```
//! use wayfold::bake::Source;
//! use wayfold::crowd::{AgentSettings, AgentStatus};
//! use wayfold::world::{BakeOptions, SurfaceSettings, World, WorldSettings};
//! use wayfold::Vec3;
//!
//! let mut world = World::new(WorldSettings::default())?;
//! let surface = world.add_surface(SurfaceSettings::default())?;
//! world.add_source(surface, Source::grid(20, 20, 1.0, &[0; 400])?)?;
//! world.bake(surface, BakeOptions::default())?;
//! let agent = world.add_agent(surface, Vec3::new(2.0, 0.0, 2.0), AgentSettings::default())?;
//! world.go_to(agent, Vec3::new(18.0, 0.0, 18.0))?;
//! while world.agent(agent)?.status != AgentStatus::Arrived {
//!     world.step(1.0 / 60.0)?;
//! }
//! # Ok::<(), wayfold::Error>(())
//! ```

mod agents;
mod budget;
mod build;
mod chases;
mod docking;
mod edits;
mod flows;
mod graph;
mod groups;
mod handles;
mod hash;
mod jobs;
mod journeys;
mod landings;
mod links;
mod minds;
mod orders;
mod pieces;
mod published;
mod queries;
mod recent;
mod requests;
mod scene_view;
mod senses;
mod signal;
mod snapshot;
mod surfaces;
mod tactics;
mod task;
mod view;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering};

use agents::{AgentRecord, BlockerRecord};
pub use build::BakeOptions;
use edits::Placed;
pub use flows::FieldInfo;
pub use handles::{
    ActionHandle, AgentHandle, BlockerHandle, BrainHandle, FieldHandle, FootprintHandle,
    GridHandle, Handle, InfluenceHandle, JobHandle, LinkHandle, ObstacleHandle, OccluderHandle,
    PieceHandle, SensorHandle, SourceHandle, SurfaceHandle, TargetHandle,
};
use handles::{TAG_BITS, Table};
use jobs::Job;
pub use jobs::JobStatus;
use links::LinkRecord;
pub use minds::public::*;
pub use orders::Order;
pub(crate) use published::PublishedViews;
pub use queries::QueryOptions;
pub use scene_view::SceneView;
pub use senses::public::*;
pub use snapshot::Snapshot;
use surfaces::Surface;
pub use surfaces::{SurfaceInfo, SurfaceSettings};
pub use tactics::public::*;
pub use view::GroundView;

use crate::bake::{Obstacle, Piece, Source};
use crate::crowd::{Event, StepStatistics};
use crate::debug::Drawing;
use crate::error::{Result, check_not_negative, refuse};
use crate::float_mode::StandardFloatMode;
use crate::navmesh::Link;
use crate::workers::Workers;

/// How a world uses threads, and how much work it gives to a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldSettings {
    /// Threads besides the caller's. With none, the default, a job runs when it is started.
    pub worker_threads: usize,
    /// For lockstep games: a job takes effect in exactly this step after its start, which waits
    /// for it if it must. By default it takes effect as soon as it is seen to be finished, so
    /// which step that is depends on the machine.
    pub lockstep_delay: Option<u32>,
    /// The work that a step gives to automatic rebuilds and repairs, with no workers or in
    /// lockstep. What needs more is spread over steps. A unit is about a microsecond on a desktop
    /// processor, but it is counted and not timed. At least 1; default 2,000.
    pub work_budget: u32,
    /// Whether the jobs that the game starts come under the budget too. Default false.
    pub spread_jobs: bool,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { worker_threads: 0, lockstep_delay: None, work_budget: 2000, spread_jobs: false }
    }
}

impl WorldSettings {
    fn check(&self) -> Result<()> {
        if self.work_budget == 0 {
            refuse!(InvalidArgument, "work_budget is 0, so no rebuild would ever end");
        }
        Ok(())
    }
}

/// Everything that one game, or one match, navigates with.
pub struct World {
    settings: WorldSettings,
    surfaces: Table<1, Surface>,
    sources: Table<2, Placed<Source>>,
    obstacles: Table<3, Placed<Obstacle>>,
    pieces: Table<17, Placed<Piece>>,
    links: Table<4, LinkRecord>,
    /// Where links join two surfaces.
    landings: landings::Landings,
    docking: docking::Docking,
    graph: graph::GraphCache,
    agents: Table<5, AgentRecord>,
    blockers: Table<6, BlockerRecord>,
    jobs: Table<7, Job>,
    flows: flows::Flows,
    senses: senses::Senses,
    tactics: tactics::Tactics,
    minds: minds::Minds,
    /// Steps taken.
    tick: u64,
    events: Vec<Event<AgentHandle>>,
    statistics: StepStatistics,
    /// Whether a way between surfaces may have opened or closed since the last step.
    journeys_stale: bool,
    /// Agents whose way between surfaces is still to be chosen, oldest first.
    reviews: VecDeque<AgentHandle>,
    /// Every agent that has a quarry, and until the next step some that have had one.
    chasers: Vec<AgentHandle>,
    /// What is left of the budgets of the last steps.
    work_credit: u64,
    recent_work: recent::RecentWork,
    workers: Workers,
}

impl World {
    /// An empty world. Its threads start now, and are joined when it is dropped.
    pub fn new(settings: WorldSettings) -> Result<Self> {
        static WORLDS_MADE: AtomicU32 = AtomicU32::new(0);
        settings.check()?;
        let tag = WORLDS_MADE.fetch_add(1, Ordering::Relaxed) % (1 << TAG_BITS);
        Ok(Self {
            settings,
            surfaces: Table::new(tag),
            sources: Table::new(tag),
            obstacles: Table::new(tag),
            pieces: Table::new(tag),
            links: Table::new(tag),
            landings: landings::Landings::default(),
            docking: docking::Docking::default(),
            graph: graph::GraphCache::default(),
            agents: Table::new(tag),
            blockers: Table::new(tag),
            jobs: Table::new(tag),
            flows: flows::Flows::new(tag),
            senses: senses::Senses::new(tag),
            tactics: tactics::Tactics::new(tag),
            minds: minds::Minds::new(tag),
            tick: 0,
            events: Vec::new(),
            statistics: StepStatistics::default(),
            journeys_stale: false,
            reviews: VecDeque::new(),
            chasers: Vec::new(),
            work_credit: 0,
            recent_work: recent::RecentWork::default(),
            workers: Workers::new(settings.worker_threads)?,
        })
    }

    /// Its threads, for work outside the world.
    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Publishes finished jobs, starts rebuilds for pending edits, and moves every agent on by
    /// `time_step` seconds, as [`crate::crowd::Crowd::step`] does.
    pub fn step(&mut self, time_step: f32) -> Result<()> {
        check_not_negative("time_step", time_step)?;
        let _mode = StandardFloatMode::enter();
        self.tick += 1;
        self.fit_buildings()?;
        self.recent_work.expire(self.tick);
        self.start_automatic_rebuilds();
        self.start_automatic_repairs();
        self.share_budget();
        self.publish_due_jobs();
        self.update_landings();
        self.step_senses(time_step)?;
        self.step_tactics(time_step)?;
        self.step_minds(time_step)?;
        self.step_chases(time_step)?;
        self.review_journeys(time_step)?;

        self.events.clear();
        self.statistics = StepStatistics::default();
        for (_, surface) in self.surfaces.iter_mut() {
            let Some(crowd) = &mut surface.crowd else { continue };
            crowd.step(time_step, &self.workers)?;
            let named = |event: &Event| Event {
                agent: surface.agent_handles[event.agent.0.slot as usize],
                kind: event.kind,
            };
            self.events.extend(crowd.events().iter().map(named));
            let own = crowd.statistics();
            self.statistics.searches += own.searches;
            self.statistics.expansions += own.expansions;
            self.statistics.waiting += own.waiting;
        }
        self.release_old_graph();
        self.continue_journeys()
    }

    /// The steps that it has taken. A restore sets it back.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event<AgentHandle>] {
        &self.events
    }

    /// The work of the last step.
    pub fn statistics(&self) -> StepStatistics {
        self.statistics
    }

    /// Adds every surface's agents, and its navmesh and links for `agent_type`, to a drawing.
    pub fn draw(&self, drawing: &mut Drawing, agent_type: u32) {
        for (_, surface) in self.surfaces.iter() {
            if let Ok(pathfinder) = surface.pathfinder(agent_type) {
                drawing.add_pathfinder(pathfinder, *surface.pose());
            }
            if let Some(crowd) = &surface.crowd {
                drawing.add_crowd(crowd, *surface.pose());
            }
        }
        self.draw_flows(drawing);
        self.draw_senses(drawing);
        self.draw_tactics(drawing);
        let Ok(routing) = self.routing(&QueryOptions { agent_type, ..QueryOptions::default() })
        else {
            return;
        };
        for crossing in routing.open_crossings() {
            let [from, to] = [crossing.from, crossing.to].map(|place| routing.position(place));
            let arc_height = self.links.get(crossing.link).map_or(0.0, |own| own.link.arc_height);
            drawing.add_link(&Link { arc_height, ..Link::new(from, to) });
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        self.jobs.iter().for_each(|(_, job)| job.signal.cancel());
        self.recent_work.clear();
        self.workers.wait_for_jobs();
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "World({} surfaces, {} agents)", self.surfaces.len(), self.agents.len())
    }
}
