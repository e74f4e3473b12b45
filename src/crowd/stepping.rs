//! A step of a whole crowd. `step.rs` has that of one agent.

use glam::Vec3;

use super::agent::{Agent, Order};
use super::bodies::{Bodies, Flag, Kind};
use super::changes::Chore;
use super::clearance::Pathfinders;
use super::gaps::Turnstile;
use super::report::{Event, EventKind, StepStatistics};
use super::search::Terms;
use super::step::Surroundings;
use super::tuning::TUNING;
use super::update_order::UpdateOrder;
use super::{AgentId, Crowd};
use crate::error::{LARGEST_VALUE, Result, check_not_negative};
use crate::geometry::plan::Lattice;
use crate::workers::Workers;

/// Seconds. A longer step is taken in parts.
const LONGEST_PART: f32 = 0.1001;
/// Seconds. Time beyond this in one step is dropped, as after a pause in a debugger.
const LONGEST_STEP: f32 = 1.0;
/// Seconds. A shorter step moves nothing.
const SHORTEST_STEP: f32 = 1e-6;

/// What steps work out from the agents, and the storage for that.
#[derive(Default)]
pub(super) struct Workspace {
    bodies: Bodies,
    order: UpdateOrder,
    turnstile: Turnstile,
}

impl Crowd {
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
        self.collect_events();
        Ok(())
    }

    fn advance(&mut self, time_step: f32, chore: Chore, workers: &Workers) {
        self.tick = self.tick.wrapping_add(1);
        self.clock.advance(time_step);

        // What all agents read: each other's bodies, and how far fields and groups have got.
        self.publish_bodies();
        self.workspace.bodies.index(&self.blockers, self.lattice());
        self.measure_settled_followers();
        self.pace_groups();

        // Paths, and turns at one-lane gaps.
        let Workspace { bodies, order, turnstile } = &mut self.workspace;
        let pathfinders = Pathfinders { by_type: &self.pathfinders, wider: &self.wider };
        let (fields, settings) = (&self.fields, &self.settings);
        let terms = Terms { pathfinders, bodies, fields, settings, time_step };
        self.planner.run(&mut self.agents, &terms, chore, workers, &mut self.statistics);
        turnstile.run(&mut self.agents, bodies, time_step);

        // Each agent that is awake, in parallel.
        let beat = |interval| self.clock.beat(interval, time_step);
        let around = Surroundings {
            pathfinders,
            bodies,
            fields,
            groups: &self.groups,
            traffic: &self.traffic,
            settings,
            looks: [1.0, TUNING.reduced_interval].map(|times| beat(times * TUNING.look_interval)),
            surveys: beat(TUNING.survey_interval),
            time_step,
        };
        let ends_round = around.surveys.is_due(0);
        order.step(self.agents.slots_mut(), &around, workers);

        // What they leave for the crowd.
        let notes = order.scratch.iter_mut().flat_map(|own| own.survey.notes.drain(..));
        self.traffic.count(notes, self.agents.len());
        if ends_round {
            self.traffic.end_round();
        }
        let requests = order.scratch.iter_mut().flat_map(|own| own.survey.reroutes.drain(..));
        let ground = (pathfinders, &self.traffic);
        self.rerouter.run(requests, &mut self.agents, ground, &mut self.statistics);
        for slot in order.scratch.iter_mut().flat_map(|own| own.alerted.drain(..)) {
            if let Some(agent) = self.agents.in_slot_mut(slot) {
                agent.neighbours.is_alerted = true;
            }
        }
        self.move_blockers(time_step);
        let Workspace { bodies, order, .. } = &mut self.workspace;
        std::mem::swap(&mut bodies.all, &mut order.next_bodies);
    }

    fn lattice(&self) -> Lattice {
        self.pathfinders[0].mesh().layout.lattice
    }

    fn publish_bodies(&mut self) {
        let lattice = self.lattice();
        self.agents.publish(&mut self.workspace.bodies.all, lattice);
    }

    /// Also wakes the agents that a blocker is on, or will soon be near.
    fn move_blockers(&mut self, time_step: f32) {
        let (bodies, step) = (&self.workspace.bodies, self.lattice().step as f32);
        let blockers = &bodies.all[self.agents.slot_count() as usize..];
        for blocker in blockers.iter().filter(|_| bodies.has_sleepers) {
            let way = blocker.velocity * self.settings.avoidance_horizon;
            let range = 0.99 * blocker.radius + way.length();
            bodies.grid.visit(blocker.centre(step) + 0.5 * way, range, |index, _| {
                let body = &bodies.all[index as usize];
                if body.kind == Kind::Idle && !body.has(Flag::Awake) && body.avoids(blocker) {
                    self.agents.in_slot_mut(index);
                }
            });
        }
        for (_, blocker) in self.blockers.iter_mut() {
            blocker.position = (blocker.position + blocker.velocity * time_step)
                .clamp(Vec3::splat(-LARGEST_VALUE), Vec3::splat(LARGEST_VALUE));
        }
    }

    fn collect_events(&mut self) {
        self.publish_bodies();
        let bodies = (0..).zip(&self.workspace.bodies.all);
        for (slot, _) in bodies.filter(|(_, body)| body.has(Flag::HasEvents)) {
            let agent = AgentId(self.agents.key(slot));
            let raised =
                self.agents.in_slot_mut(slot).map_or(0, |own| std::mem::take(&mut own.events));
            let kinds = EventKind::ALL.into_iter().filter(|&kind| raised >> kind as u8 & 1 != 0);
            self.events.extend(kinds.map(|kind| Event { agent, kind }));
        }
    }

    fn drop_lost_targets(&mut self) {
        if !std::mem::take(&mut self.has_removals) {
            return;
        }
        for slot in 0..self.agents.slot_count() {
            if let Some((_, &Agent { order: Order::ChaseAgent(target), .. })) =
                self.agents.in_slot(slot)
                && self.agents.find(target).is_none()
                && let Some(chaser) = self.agents.in_slot_mut(slot)
            {
                chaser.lose_target();
            }
        }
    }
}
