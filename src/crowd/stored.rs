//! Crowds in snapshots.

use super::agent::{Agent, Footing, Order, Progress};
use super::changes::{Chore, check_pathfinders};
use super::clearance::Pathfinders;
use super::march::Leg;
use super::right_of_way::{HIGHEST_CLAIM, WITHDRAWAL_ROUND};
use super::{
    AgentId, AgentSettings, Blocker, BlockerId, Crowd, CrowdSettings, Event, EventKind,
    StepStatistics,
};
use crate::error::{LARGEST_VALUE, Result};
use crate::navmesh::{DenseIds, NavMesh};
use crate::path::WiderPathfinders;
use crate::stored::{check_counter, require, stored};

stored! {
    struct Crowd: Clone {
        1 pathfinders, 2 settings, 3 agents, 4 blockers, 5 fields, 6 ground_version, 7 tick,
        8 clock, 9 events, 10 statistics, 11 has_removals, 12 planner,
        13 has_dense_ids = true, 14 is_edited = false, 15 last_chore = Chore::Review,
        16 wider = WiderPathfinders::default(), 17 pinned = Vec::new(), 18 kept = Vec::new(),
    }
    scratch { bodies, rota, crossed }
    check Self::check_stored
}
stored! {
    struct Agent: Clone {
        1 location, 2 position, 3 footing, 4 motion, 5 course, 6 intent, 7 is_dodging, 8 shove,
        9 drift, 10 braking, 11 easing, 12 thrown, 13 returning, 14 returns, 15 borrowed_claim,
        16 slowness, 17 caution, 18 berth, 19 precedence, 20 lingering, 21 stall, 22 counterflow,
        23 neighbours, 24 sight_range, 25 deflected, 26 stopped, 27 drive, 28 is_forced,
        29 wants_path, 30 queued, 31 goal_strayed, 32 partial_searches, 33 in_reach,
        34 known_blockers, 35 detour_delay, 36 reported_blocked, 37 events, 38 progress, 39 order,
        40 leg, 41 goal, 42 planned_goal, 43 plan, 44 settings,
        45 failed_roundings = 0, 46 settled_cost = None, 47 doubts_path = false,
        48 is_path_outdated = false, 49 goal_gap = 0.0,
    }
    check Self::check_stored
}
stored! { enum Footing { 0 Mesh, 1 Off, 2 Returning, 3 Link { 1 index, 2 start, 3 arc_height = 0.0 } } }
stored! {
    enum Order {
        0 None, 1 GoTo, 2 GoToBridge, 3 GoTowards, 4 ChasePoint { 1 speed }, 5 ChaseAgent(1 target),
        6 Field(1 field), 7 Route { 1 points, 2 next, 3 looped },
    }
}
stored! {
    enum Progress {
        0 Unplanned, 1 Complete, 2 Partial, 3 Unreachable, 4 DeadEnd, 5 Obstructed, 6 Arrived,
    }
}
stored! { enum Chore { 0 Edit, 1 KeepUp, 2 Refill, 3 Review } }
stored! { enum Leg { 0 Direct, 1 Rounding, 2 Last } }
stored! { struct CrowdSettings { 1 avoidance_horizon, 2 path_budget } check |own| own.check() }
stored! {
    struct AgentSettings {
        1 agent_type, 2 radius, 3 height, 4 locomotion, 5 path, 6 arrival_radius, 7 waypoint_radius,
        8 replan_distance, 9 sprint_ratio, 10 sprint_limit, 11 priority, 12 layers,
        13 avoided_layers, 14 brakes, 15 locked, 16 manual_links, 17 external_body,
        18 keeps_radius = false,
    }
}
stored! {
    struct Blocker { 1 position, 2 velocity, 3 radius, 4 height, 5 keep_out, 6 layers }
    check |own| own.check()
}
stored! { struct AgentId(_) }
stored! { struct BlockerId(_) }
stored! { struct Event { 1 agent, 2 kind } }
stored! {
    enum EventKind { 0 Arrived, 1 Blocked, 2 PathFailed, 3 LinkReached, 4 LinkCrossed, 5 OffMesh }
}
stored! { struct StepStatistics { 1 searches, 2 expansions, 3 waiting } }

impl Crowd {
    fn check_stored(&mut self) -> Result<()> {
        check_pathfinders(&self.pathfinders)?;
        check_counter(self.ground_version)?;
        require((0.0..=WITHDRAWAL_ROUND).contains(&self.clock), "a crowd's clock is out of range")?;
        self.agents.set_noun("agent");
        self.blockers.set_noun("blocker");
        self.fields.set_noun("field");
        for (_, agent) in self.agents.iter() {
            self.check_settings(&agent.settings)?;
            if let Order::ChaseAgent(target) = agent.order {
                let is_known = self.has_removals || self.agents.find(target).is_some();
                require(is_known, "an agent chases one that does not exist")?;
            }
        }
        self.check_stored_clearances()?;
        if std::mem::take(&mut self.has_dense_ids) {
            let ids: Vec<_> =
                self.pathfinders.iter().map(|own| DenseIds::new(own.mesh())).collect();
            for (_, agent) in self.agents.iter_mut() {
                let ids = &ids[agent.settings.agent_type as usize];
                agent.location = ids.location(agent.location);
                agent.plan.take_ids(ids);
            }
        }
        let pathfinders = Pathfinders { by_type: &self.pathfinders, wider: &self.wider };
        for (_, agent) in self.agents.iter_mut() {
            agent.fit_to(pathfinders.of(&agent.settings).mesh());
        }
        Ok(())
    }
}

impl Agent {
    fn check_stored(&mut self) -> Result<()> {
        // Rounding may take a share a hair beyond its range.
        let shares = [self.slowness, self.caution, self.berth.abs(), self.counterflow];
        let times = [self.braking, self.easing, self.precedence, self.lingering, self.stall];
        let has_order = match &self.order {
            Order::Route { points, next, .. } => *next < points.len(),
            Order::ChasePoint { speed } => (0.0..f32::INFINITY).contains(speed),
            _ => true,
        };
        let is_possible = has_order
            && shares.iter().all(|share| (-0.01..=1.01).contains(share))
            && times.iter().all(|time| time.is_finite())
            && !matches!(self.footing, Footing::Link { arc_height, .. } if !(0.0..=LARGEST_VALUE).contains(&arc_height))
            && self.sight_range >= 0.0
            && self.borrowed_claim <= HIGHEST_CLAIM;
        require(is_possible, "no run could have led to an agent's state")
    }

    /// If the mesh has not kept its ids, the agent finds its feet and plans again.
    fn fit_to(&mut self, mesh: &NavMesh) {
        let fits = || mesh.has_location(self.location) && self.plan.fits(mesh);
        if self.footing != Footing::Off && !fits() {
            self.place(mesh, self.position);
        }
    }
}
