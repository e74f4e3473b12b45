//! One agent's step, as a list of phases. It writes only that agent, so agents can be stepped in
//! any order.

use glam::{DVec2, Vec2};

use super::agent::{Agent, Arrival, Footing};
use super::bodies::{Bodies, Body};
use super::clearance::Pathfinders;
use super::clock::Beat;
use super::fields::Followed;
use super::gaps::{Survey, Traffic};
use super::groups::Group;
use super::phases::{self, Neighbour, Yielding};
use super::preferred::{self, Preference};
use super::settings::{CrowdSettings, Detail};
use crate::flow::GridField;
use crate::geometry::plan::Point;
use crate::navmesh::{Flood, NavMesh};
use crate::slots::Slots;
use crate::steering::avoidance::{MAX_NEIGHBOURS, Solver};
use crate::steering::neighbours::Candidates;

/// What all agents read during a step.
pub(super) struct Surroundings<'a> {
    pub pathfinders: Pathfinders<'a>,
    pub bodies: &'a Bodies,
    pub fields: &'a Slots<Followed>,
    pub groups: &'a Slots<Group>,
    pub traffic: &'a Traffic,
    pub settings: &'a CrowdSettings,
    /// When agents look ahead at full detail and at less, and when they survey the gaps.
    pub looks: [Beat; 2],
    pub surveys: Beat,
    pub time_step: f32,
}

/// What one agent reads during its step.
pub(super) struct Situation<'a> {
    pub slot: u32,
    /// The agent as the others see it.
    pub body: &'a Body,
    pub mesh: &'a NavMesh,
    /// The field that it follows, if that is on a grid.
    pub grid: Option<&'a GridField>,
    pub around: &'a Surroundings<'a>,
    /// Whether it looks ahead in this step, and the seconds until it next does.
    pub looks: bool,
    /// Whether it looks along its path and into the distance, which it does less often.
    pub looks_far: bool,
    pub look_interval: f32,
    pub time_step: f32,
}

/// Storage that one thread reuses from agent to agent, and what its agents leave for the crowd.
pub(super) struct Scratch {
    pub crossed: Vec<u32>,
    pub flood: Flood,
    pub candidates: Candidates,
    pub neighbours: Vec<Neighbour>,
    pub solver: Solver,
    pub survey: Survey,
    /// The slots of those that someone has appeared beside, or has come near while they slept.
    pub alerted: Vec<u32>,
}

impl Default for Scratch {
    /// With room for all but freak cases, so that steps do not allocate.
    fn default() -> Self {
        Self {
            crossed: Vec::with_capacity(1024),
            flood: Flood::default(),
            candidates: Candidates::default(),
            neighbours: Vec::with_capacity(MAX_NEIGHBOURS),
            solver: Solver::default(),
            survey: Survey::default(),
            alerted: Vec::with_capacity(1024),
        }
    }
}

impl<'a> Situation<'a> {
    #[inline(always)]
    pub fn new(agent: &Agent, slot: u32, around: &'a Surroundings<'a>) -> Self {
        let beat = around.looks[usize::from(agent.settings.detail != Detail::Full)];
        Self {
            slot,
            body: &around.bodies.all[slot as usize],
            mesh: around.pathfinders.of(&agent.settings).mesh(),
            grid: agent.followed(around.fields).and_then(Followed::grid),
            around,
            looks: beat.is_due(slot) || agent.neighbours.are_unknown(),
            looks_far: around.looks[1].is_due(slot),
            look_interval: beat.longest_wait(),
            time_step: around.time_step,
        }
    }

    #[inline(always)]
    pub fn body_of(&self, neighbour: &Neighbour) -> &'a Body {
        &self.around.bodies.all[neighbour.index as usize]
    }

    /// Metres from where the agent began the step.
    #[inline(always)]
    pub fn offset_to(&self, point: Point) -> Vec2 {
        (point - self.body.point).as_vec2() * self.mesh.step()
    }

    /// The reverse of [`Situation::offset_to`].
    #[inline(always)]
    pub fn point_at(&self, offset: Vec2) -> Point {
        let steps = DVec2::from(offset) / self.mesh.layout.lattice.step;
        Point::nearest(self.body.point.as_dvec2() + steps)
    }
}

impl Agent {
    #[inline(always)]
    pub(super) fn step(&mut self, here: &Situation, scratch: &mut Scratch) {
        self.neighbours.update(here, &self.settings.locomotion, scratch);
        if self.engine_body.is_some() {
            self.watch_engine_body(&scratch.neighbours, here.time_step);
        }
        match self.footing {
            _ if self.settings.locked => {
                self.halt();
                self.is_asleep = here.looks;
            }
            Footing::Off => self.leave_building(here),
            Footing::Link { .. } | Footing::Returning => self.cross(here, scratch),
            Footing::Mesh => self.walk(here, scratch),
        }
    }

    #[inline(always)]
    fn walk(&mut self, here: &Situation, scratch: &mut Scratch) {
        // Preferred velocity: from the order, and then from the traffic at the gaps ahead.
        let Some(mut preference) = preferred::of(self, here, scratch) else { return };
        if !self.stands_by() {
            self.heed_gaps(&mut preference, here, scratch);
        }
        self.direction = if self.stands_by() { Vec2::ZERO } else { preference.direction };

        // Right of way, then avoidance.
        let yielding: Yielding = phases::meet(self, here, scratch);
        if self.is_at_rest(&preference)
            && !phases::is_in_traffic(here, &scratch.neighbours)
            && scratch.solver.overlap(true) == Vec2::ZERO
        {
            return self.rest(here, scratch);
        }
        let step = self.avoid(&preference, yielding, here, scratch);

        // Integration, then status.
        self.advance(step.velocity, here);
        self.measure_headway(&preference, step.delay, here);
    }

    #[inline(always)]
    fn is_at_rest(&self, preference: &Preference) -> bool {
        preference.speed == 0.0 && self.velocity() == Vec2::ZERO && !self.control.is_forced
    }

    fn rest(&mut self, here: &Situation, scratch: &mut Scratch) {
        // One who has made way has yet to go back to its spot.
        let has_made_way = self.avoidance.is_making_way();
        (self.avoidance, self.headway.delay) = (phases::Avoidance::default(), 0.0);
        if here.looks && !has_made_way && self.real_velocity() == Vec2::ZERO {
            if self.arrival == Arrival::Settling {
                self.take_spot(here, scratch);
            }
            // A chaser watches its target, and a blocker may cover the goal of one that is stopped.
            self.is_asleep = self.stands_by() && !self.is_chasing();
        }
    }
}
