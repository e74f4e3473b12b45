//! Crowds in snapshots.

use super::agent::{Agent, Arrival, Control, Footing, Order, Progress, Search};
use super::changes::{Chore, check_pathfinders};
use super::clearance::Pathfinders;
use super::clock::Clock;
use super::gaps::{Rerouter, Traffic};
use super::search::Planner;
use super::{
    AgentId, AgentSettings, Blocker, BlockerId, Crowd, CrowdSettings, Detail, Event, EventKind,
    StepStatistics,
};
use crate::error::{LARGEST_VALUE, Result};
use crate::navmesh::{DenseIds, NavMesh};
use crate::path::WiderPathfinders;
use crate::slots::Slots;
use crate::stored::{check_counter, require, stored};

stored! {
    struct Crowd: Clone {
        1 pathfinders, 2 settings, 3 agents, 4 blockers, 5 fields, 6 ground_version, 7 tick,
        9 events, 10 statistics, 11 has_removals, 13 has_dense_ids = true, 14 is_edited = false,
        15 last_chore = Chore::Review, 16 wider = WiderPathfinders::default(),
        17 pinned = Vec::new(), 18 kept = Vec::new(), 19 clock = Clock::default(),
        20 planner = Planner::default(), 21 traffic = Traffic::default(),
        22 rerouter = Rerouter::default(), 23 groups = Slots::new("group"),
    }
    scratch { workspace, crossed }
    check Self::check_stored
}
stored! {
    struct Agent: Clone {
        1 location, 2 position, 3 footing, 4 motion, 5 drift, 6 direction, 7 neighbours, 8 lane,
        9 turn, 10 avoidance, 11 headway, 12 is_asleep, 13 events, 14 control, 15 engine_body,
        16 order, 17 goal, 18 progress, 19 arrival, 20 search, 21 field_march, 22 member, 23 plan,
        24 settings,
    }
    check Self::check_stored
}
stored! { struct Control { 1 is_stopped, 2 is_forced, 3 drive, 4 shove } }
stored! {
    struct Search {
        1 is_wanted, 2 is_queued, 3 doubts_path, 4 is_path_outdated, 5 goal_strayed, 6 is_thrown,
        7 partial_searches, 8 detour_delay, 9 known_blockers, 10 planned_goal, 11 goal_gap,
        12 must_close_in,
    }
}
stored! {
    enum Arrival {
        0 UnderWay, 1 InReach, 2 Easing(1 waited), 3 Settling, 4 AtSpot(1 count), 5 Strolling(1 count),
 6 Returning(1 count),
    }
}
stored! { enum Footing { 0 Mesh, 1 Off, 2 Returning, 3 Link { 1 index, 2 start, 3 arc_height = 0.0 } } }
stored! {
    enum Order {
        0 None, 1 GoTo, 2 GoToBridge, 3 GoTowards, 4 ChasePoint { 2 velocity = glam::Vec2::ZERO }, 5 ChaseAgent(1 target),
        6 Field(1 field), 7 Route { 1 points, 2 next, 3 looped },
    }
}
stored! {
    enum Progress {
        0 Unplanned, 1 Complete, 2 Partial, 3 Unreachable, 4 DeadEnd, 5 Obstructed, 6 Arrived,
    }
}
stored! { enum Chore { 0 Edit, 1 KeepUp, 2 Refill, 3 Review } }
stored! { enum Detail { 0 Full, 1 Reduced, 2 Minimal } }
stored! { struct CrowdSettings { 1 avoidance_horizon, 2 path_budget } check |own| own.check() }
stored! {
    struct AgentSettings {
        1 agent_type, 2 radius, 3 height, 4 locomotion, 5 path, 6 arrival_radius, 7 waypoint_radius,
        8 replan_distance, 9 sprint_ratio, 10 sprint_limit, 11 priority, 12 layers,
        13 avoided_layers, 14 brakes, 15 locked, 16 manual_links, 17 external_body,
        18 keeps_radius = false, 19 reroutes = true, 20 detail = Detail::Full,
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
        self.groups.set_noun("group");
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
            for agent in self.agents.slots_mut().iter_mut().flatten() {
                let ids = &ids[agent.settings.agent_type as usize];
                agent.location = ids.location(agent.location);
                agent.plan.take_ids(ids);
            }
        }
        let pathfinders = Pathfinders { by_type: &self.pathfinders, wider: &self.wider };
        for agent in self.agents.slots_mut().iter_mut().flatten() {
            agent.fit_to(pathfinders.of(&agent.settings).mesh());
        }
        Ok(())
    }
}

impl Agent {
    pub(super) fn check_stored(&mut self) -> Result<()> {
        let has_order = match &self.order {
            Order::Route { points, next, .. } => *next < points.len(),
            _ => true,
        };
        let is_possible = has_order
            && !matches!(self.footing, Footing::Link { arc_height, .. } if !(0.0..=LARGEST_VALUE).contains(&arc_height));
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
