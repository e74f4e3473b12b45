//! Reads the agents of snapshots before version 3, which were one flat record.
//!
//! An agent keeps its body, order, path, settings and status. What it had noticed of others is
//! dropped, and it notices that again within a second.

use glam::{Vec2, Vec3};

use super::AgentSettings;
use super::agent::{Agent, Arrival, Control, Footing, Order, Progress, Search};
use super::plan::Plan;
use super::preferred::{FieldMarch, Leg};
use super::tuning::TUNING;
use crate::error::Result;
use crate::navmesh::Location;
use crate::slots::Slots;
use crate::steering::locomotion::Motion;
use crate::stored::{Reader, Stored, stored};

/// The fields that still mean something, under the names that they had. It must not change.
struct FlatAgent {
    location: Location,
    position: Vec3,
    footing: Footing,
    motion: Motion,
    course: Vec2,
    intent: Vec2,
    shove: Vec2,
    drift: Vec2,
    braking: f32,
    thrown: bool,
    returning: bool,
    stopped: bool,
    drive: Option<Vec2>,
    is_forced: bool,
    wants_path: bool,
    goal_strayed: bool,
    partial_searches: u8,
    in_reach: bool,
    reported_blocked: bool,
    events: u8,
    progress: Progress,
    order: Order,
    leg: Leg,
    goal: Vec3,
    planned_goal: Vec3,
    plan: Plan,
    settings: AgentSettings,
    doubts_path: bool,
    goal_gap: f32,
}

stored! {
    struct FlatAgent {
        1 location, 2 position, 3 footing, 4 motion, 5 course, 6 intent, 8 shove, 9 drift,
        10 braking, 12 thrown, 13 returning, 26 stopped, 27 drive, 28 is_forced, 29 wants_path,
        31 goal_strayed, 32 partial_searches, 33 in_reach, 36 reported_blocked, 37 events,
        38 progress, 39 order, 40 leg, 41 goal, 42 planned_goal, 43 plan, 44 settings,
        47 doubts_path = false, 49 goal_gap = 0.0,
    }
}

pub(super) fn read_agents(reader: &mut Reader) -> Result<Slots<Agent>> {
    if reader.version >= 3 {
        return Slots::read(reader);
    }
    let mut agents = Slots::<FlatAgent>::read(reader)?.map(FlatAgent::to_agent);
    agents.iter_mut().try_for_each(|(_, agent)| agent.check_stored())?;
    Ok(agents)
}

impl FlatAgent {
    fn to_agent(&self) -> Agent {
        let has_ended = matches!(self.progress, Progress::Arrived | Progress::DeadEnd);
        let mut agent = Agent {
            location: self.location,
            footing: self.footing,
            motion: Motion { velocity: self.motion.velocity + self.drift, ..self.motion },
            direction: self.course,
            events: self.events,
            control: Control {
                is_stopped: self.stopped,
                is_forced: self.is_forced,
                drive: self.drive,
                shove: self.shove,
            },
            order: self.order.clone(),
            goal: self.goal,
            progress: self.progress,
            arrival: match () {
                () if has_ended && self.braking > 0.0 => Arrival::Settling,
                () if has_ended => Arrival::AtSpot(0),
                () if self.in_reach => Arrival::InReach,
                () if self.returning => Arrival::Returning(0),
                () => Arrival::UnderWay,
            },
            search: Search {
                is_wanted: self.wants_path,
                doubts_path: self.doubts_path,
                goal_strayed: self.goal_strayed,
                is_thrown: self.thrown,
                partial_searches: self.partial_searches,
                planned_goal: self.planned_goal,
                goal_gap: self.goal_gap,
                ..Search::default()
            },
            field_march: FieldMarch { leg: self.leg, ..FieldMarch::default() },
            plan: self.plan.clone(),
            ..Agent::new(self.position, self.settings)
        };
        (agent.avoidance.intent, agent.avoidance.chosen) = (self.intent, self.intent);
        if self.reported_blocked {
            (agent.headway.is_blocked, agent.headway.waited) = (true, TUNING.blocked_after);
        }
        agent
    }
}
