//! The preferred velocity of an agent that follows a field on a grid.
//!
//! It goes the way that the field points, with no path. The grid is coarser than the navmesh, so
//! where a wall of the mesh is in that way, it takes a short path to a point further along.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Follower, Preference};
use crate::crowd::agent::{Agent, Arrival, Progress};
use crate::crowd::fields::Followed;
use crate::crowd::report::EventKind;
use crate::crowd::tuning::TUNING;
use crate::flow::{FlowSample, FlowStatus, GridField};
use crate::stored::stored;

/// The share of the ground round a goal that settled bodies must cover for it to be full.
const PACKING: f32 = 0.4;
/// Cells along the field to the point that a path round a wall leads to: at least, and at most.
const ROUNDING_REACH: [usize; 2] = [3, 64];
/// Cells by which each path that has failed moves that point on.
const FURTHER: usize = 8;
/// Paths round a wall that lead nowhere, in a row, after which a follower is blocked.
const MAX_FAILED_ROUNDINGS: u8 = 3;
/// Seconds without headway after which such a path has failed.
const ROUNDING_FAILS_AFTER: f32 = 1.0;

/// Which part of its march a follower is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Leg {
    /// Straight by the field.
    #[default]
    Direct,
    /// On a path round a wall of the navmesh.
    Rounding,
    /// On such a path, which ends at the goal.
    Last,
}

/// How far the follower of a field has got.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FieldMarch {
    pub leg: Leg,
    /// Its paths round a wall that have led nowhere, in a row.
    pub failed_roundings: u8,
    /// The cost of its field where it settled, once that field has been replaced.
    pub settled_cost: Option<f32>,
}

impl FieldMarch {
    pub fn end_rounding(&mut self) {
        (self.leg, self.failed_roundings) = (Leg::Direct, 0);
    }

    pub fn has_failed(&self) -> bool {
        self.failed_roundings >= MAX_FAILED_ROUNDINGS
    }
}

impl Follower<'_> {
    /// `None` if the agent follows a path instead, as it does once it has settled.
    pub fn march(&mut self, followed: &Followed) -> Option<Preference> {
        let Some(field) = self.here.grid else {
            return followed.field.is_none().then_some(Preference::STILL);
        };
        let agent = &mut *self.agent;
        if agent.progress == Progress::Arrived {
            agent.goal = followed.rally;
        }
        // A path knows nothing of the grid's walls.
        if agent.field_march.leg != Leg::Direct
            && agent.headway.waited > ROUNDING_FAILS_AFTER
            && agent.headway.delay < 0.1
        {
            agent.field_march.failed_roundings =
                agent.field_march.failed_roundings.saturating_add(1);
            (agent.field_march.leg, agent.headway.waited) = (Leg::Direct, 0.0);
        }
        if agent.is_idle() {
            return None;
        }
        let sample = field.guide(agent.position);
        if agent.progress == Progress::Unplanned && agent.field_march.leg == Leg::Direct {
            agent.progress = Progress::Complete;
        }
        if self.is_among_settled(followed, field, &sample) {
            self.ease_in();
            return Some(Preference::STILL);
        }
        let agent = &mut *self.agent;
        if agent.field_march.leg != Leg::Direct {
            return None;
        }
        agent.plan.reset(agent.location);
        (agent.goal, agent.progress, agent.search.is_wanted) =
            (followed.rally, Progress::Complete, false);
        if matches!(sample.status, FlowStatus::CutOff | FlowStatus::BudgetExhausted) {
            agent.settle(Progress::DeadEnd);
            agent.raise(EventKind::PathFailed);
            return Some(Preference::STILL);
        }
        let (offset, direction) = ((sample.target - agent.position).xz(), sample.direction.xz());
        let stops_there = matches!(sample.status, FlowStatus::Following | FlowStatus::AtGoal)
            && field.is_goal(sample.target);
        let (speed, room) = match stops_there {
            true => (self.approach_speed(offset, &sample), offset.length()),
            false => (agent.settings.locomotion.max_speed, f32::INFINITY),
        };
        if speed > 0.0 && self.meets_wall(field, offset) {
            self.round_wall(field);
        } else if self.agent.motion.velocity.dot(direction) > 0.9 * speed {
            self.agent.field_march.failed_roundings = 0;
        }
        Some(Preference { room, ..Preference::new(direction, speed) })
    }

    /// The speed at which it can stop at a goal that is `offset` away.
    fn approach_speed(&mut self, offset: Vec2, sample: &FlowSample) -> f32 {
        let (agent, time_step) = (&*self.agent, self.here.time_step);
        let (locomotion, speed, distance) =
            (agent.settings.locomotion, agent.motion.velocity.length(), offset.length());
        let (radius, turning_radius) =
            (agent.settings.arrival_radius, locomotion.turning_radius(speed));
        let is_slow = speed <= 1.5 * locomotion.max_acceleration * time_step;
        let is_jostled =
            self.is_jostled() && (sample.status == FlowStatus::AtGoal || distance <= radius);
        if (distance <= radius.max(4.0 * self.here.mesh.step()) && is_slow)
            || distance < turning_radius
            || is_jostled
        {
            return self.arrive();
        }
        locomotion
            .max_speed
            .min(locomotion.stopping_speed((distance - 0.9 * radius).max(0.0), time_step))
    }

    /// Whether it has come up behind those who have settled, and there is no room further in.
    fn is_among_settled(
        &self,
        followed: &Followed,
        field: &GridField,
        sample: &FlowSample,
    ) -> bool {
        let agent = &*self.agent;
        let radius = agent.settings.radius;
        if !matches!(sample.status, FlowStatus::Following | FlowStatus::AtGoal) {
            return false;
        }
        if matches!(agent.arrival, Arrival::Easing(_)) {
            return true;
        }
        if !self.is_jostled() || !self.is_in_cluster() {
            return false;
        }
        let depth = sample.cost / field.rate_at(agent.position) - radius;
        let ground = depth.max(0.0) * (std::f32::consts::PI * depth + field.frontage());
        followed.settled_area >= PACKING * ground || agent.is_stuck_for(TUNING.give_up_after)
    }

    /// Whether the navmesh stops it, or turns it far aside, just ahead. A wall that the grid
    /// shows too does not count, since it slides along that one anyway.
    fn meets_wall(&self, field: &GridField, offset: Vec2) -> bool {
        let (agent, step) = (&*self.agent, self.here.mesh.step());
        let reach = (0.5 * agent.settings.radius)
            .max(2.0 * agent.settings.locomotion.max_speed * self.here.time_step);
        let ahead = offset.clamp_length_max(reach);
        let mut free = ahead;
        // The grid's corners are round and those of the mesh are not, so it can be caught on one.
        if agent.headway.waited < TUNING.wedged {
            field.visit_walls(agent.position, agent.settings.radius, reach, |normal, distance| {
                free += normal * (-free.dot(normal) - distance).max(0.0);
            });
        }
        let target = self.here.point_at(free);
        let reached = self.here.mesh.slide(agent.location, target, agent.settings.mask(), |_| {});
        reached.point.distance(target) * step > 0.6 * ahead.length() + 8.0 * step
    }

    /// Asks for a path to the first point some way along the field that is on the mesh.
    fn round_wall(&mut self, field: &GridField) {
        let (agent, [least, most]) = (&mut *self.agent, ROUNDING_REACH);
        let (start, settings) = (agent.position, &agent.settings);
        let is_on_mesh = |point: Vec3| {
            let ground = self.here.mesh.locate(point, settings.footing_reach(), settings.mask());
            ground.is_some_and(|ground| {
                self.here.mesh.position(ground).xz().distance(point.xz()) <= 0.5 * settings.radius
            })
        };
        let mut goal = start;
        for (count, point) in (1..=most).zip(field.way_from(start)) {
            goal = point;
            if count >= least + FURTHER * usize::from(agent.field_march.failed_roundings % 8)
                && point.distance(start) >= 4.0 * settings.radius
                && is_on_mesh(point)
            {
                break;
            }
        }
        agent.field_march.leg = if field.is_goal(goal) { Leg::Last } else { Leg::Rounding };
        (agent.goal, agent.progress, agent.search.is_wanted) = (goal, Progress::Unplanned, true);
    }
}

impl Agent {
    /// What the grid's blocked cells leave of `velocity`. A throng would else push bodies into them.
    pub(in crate::crowd) fn keep_off_blocked_cells(
        &self,
        field: &GridField,
        wanted: Vec2,
        time_step: f32,
    ) -> Vec2 {
        let (agent, mut velocity) = (self, wanted);
        // Sliding off one wall can lead into another.
        for is_last_pass in [false, true] {
            field.visit_walls(
                agent.position,
                agent.settings.radius,
                wanted.length() * time_step,
                |normal, distance| {
                    let (closing, allowed) = (-velocity.dot(normal), distance / time_step);
                    if closing > allowed + 1e-3 * wanted.length() {
                        velocity = if is_last_pass {
                            velocity * (allowed / closing)
                        } else {
                            velocity + normal * (closing - allowed)
                        };
                    }
                },
            );
            if velocity == wanted {
                return wanted;
            }
        }
        velocity
    }
}

stored! { struct FieldMarch { 1 leg, 2 failed_roundings, 3 settled_cost } }
stored! { enum Leg { 0 Direct, 1 Rounding, 2 Last } }
