//! A crowd under way, with the time of each step and the trails to draw.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Serialize;
use wayfold::crowd::{AgentSettings, AgentStatus, Crowd, CrowdSettings};
use wayfold::path::Pathfinder;
use wayfold::{Vec3, Workers};

use crate::picture::Trails;
use crate::report::{counted, milliseconds};

/// Seconds.
pub const DEFAULT_TIME_STEP: f32 = 1.0 / 60.0;

pub struct Walk {
    crowd: Crowd,
    time_step: f32,
    /// What giving the orders took. It counts towards the first step.
    ordering_time: Duration,
    step_times: Vec<Duration>,
    trails: Option<Trails>,
}

#[derive(Serialize)]
pub struct WalkReport {
    agents: usize,
    steps: usize,
    simulated_seconds: f32,
    arrived: usize,
    off_mesh: usize,
    step_ms_median: f64,
    step_ms_p99: f64,
    step_ms_max: f64,
    /// In hexadecimal, since many JSON readers round a number of 64 bits.
    state_hash: String,
}

impl Walk {
    /// An agent at each start, of the size that the navmesh was baked for, sent to its goal.
    pub fn new(
        pathfinder: &Pathfinder,
        pairs: &[[Vec3; 2]],
        speed: Option<f32>,
        time_step: f32,
        keeps_trails: bool,
    ) -> Result<Self> {
        let mesh = pathfinder.mesh();
        let mut settings = AgentSettings::default();
        // Points would walk through each other.
        if mesh.agent_radius() > 0.0 {
            settings.radius = mesh.agent_radius();
        }
        // On a navmesh for points, they still take every gap.
        settings.keeps_radius = false;
        settings.height = mesh.agent_height();
        settings.locomotion.max_speed = speed.unwrap_or(settings.locomotion.max_speed);

        let mut crowd = Crowd::new(vec![pathfinder.clone()], CrowdSettings::default())?;
        let agents = pairs.iter().map(|&[start, _]| crowd.add_agent(start, settings));
        let agents = agents.collect::<Result<Vec<_>, _>>()?;
        let began = Instant::now();
        for (&agent, &[_, goal]) in agents.iter().zip(pairs) {
            crowd.go_to(agent, goal)?;
        }
        let ordering_time = began.elapsed();
        let trails = keeps_trails.then(|| Trails::new(mesh, positions(&crowd)));
        Ok(Self { crowd, time_step, ordering_time, step_times: Vec::new(), trails })
    }

    pub fn step(&mut self, workers: &Workers) -> Result<()> {
        let began = Instant::now();
        self.crowd.step(self.time_step, workers)?;
        self.step_times.push(began.elapsed() + std::mem::take(&mut self.ordering_time));
        if let Some(trails) = &mut self.trails {
            trails.extend(positions(&self.crowd));
        }
        Ok(())
    }

    /// In the order of the pairs.
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        positions(&self.crowd)
    }

    /// A line for each agent. There are none unless they were asked for.
    pub fn trails(&self) -> impl Iterator<Item = &[Vec3]> {
        self.trails.iter().flat_map(Trails::lines)
    }

    pub fn count(&self, status: AgentStatus) -> usize {
        self.crowd.agents().filter(|(_, state)| state.status == status).count()
    }

    pub fn report(&self) -> WalkReport {
        let statuses = self.crowd.agents().map(|(_, state)| state.status);
        WalkReport::new(statuses, &self.step_times, self.time_step, self.crowd.state_hash())
    }
}

impl WalkReport {
    /// `statuses` has each agent's after the last step.
    pub fn new(
        statuses: impl Iterator<Item = AgentStatus>,
        step_times: &[Duration],
        time_step: f32,
        state_hash: u64,
    ) -> Self {
        let (statuses, mut times) = (statuses.collect::<Vec<_>>(), step_times.to_vec());
        let count = |status| statuses.iter().filter(|&&own| own == status).count();
        times.sort_unstable();
        let percentile = |percent: usize| {
            let rank = (times.len() * percent).div_ceil(100);
            rank.checked_sub(1).map_or(0.0, |index| milliseconds(times[index]))
        };
        Self {
            agents: statuses.len(),
            steps: times.len(),
            simulated_seconds: times.len() as f32 * time_step,
            arrived: count(AgentStatus::Arrived),
            off_mesh: count(AgentStatus::OffMesh),
            step_ms_median: percentile(50),
            step_ms_p99: percentile(99),
            step_ms_max: percentile(100),
            state_hash: format!("{state_hash:016x}"),
        }
    }
}

fn positions(crowd: &Crowd) -> impl Iterator<Item = Vec3> {
    crowd.agents().map(|(_, state)| state.position)
}

impl std::fmt::Display for WalkReport {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { arrived, off_mesh, simulated_seconds, state_hash, .. } = self;
        let (agents, steps) = (counted(self.agents, "agent"), counted(self.steps, "step"));
        write!(formatter, "{arrived} of {agents} arrived in {steps} ({simulated_seconds:.1} s)")?;
        if *off_mesh > 0 {
            write!(formatter, "; {off_mesh} off the mesh")?;
        }
        write!(
            formatter,
            "\nA step took {:.3} ms (median), {:.3} ms (99th percentile), {:.3} ms (worst)\n\
             State hash {state_hash}",
            self.step_ms_median, self.step_ms_p99, self.step_ms_max
        )
    }
}
