//! The wish of an agent that follows a field on a grid.
//!
//! It goes the way that the field points, with no path. The grid is coarser than the navmesh, so
//! where a wall of the mesh is in that way, it takes a short path to a point further along.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::Progress;
use super::avoid::Neighbour;
use super::fields::Followed;
use super::follow::REFRESH_PERIOD;
use super::report::EventKind;
use super::walker::Walker;
use crate::flow::{FlowSample, FlowStatus, GridField};
use crate::geometry::plan::Point;

/// The share of the ground round a goal that settled bodies must cover for it to be full.
const PACKING: f32 = 0.4;
/// Seconds of being held up behind those who have settled, after which there is no room further in.
const SETTLE_AFTER: f32 = 1.5;
/// Cells along the field to the point that a path round a wall leads to: at least, and at most.
const ROUNDING_REACH: [usize; 2] = [3, 64];
/// Cells by which each path that has failed moves that point on.
const FURTHER: usize = 8;
/// Radii within which it looks for blocked cells to each side.
const BERTH_REACH: f32 = 14.0;
/// Sines of the turn away from blocked cells, away from each body at its side, and in all.
const TURN_FROM_CELLS: f32 = 0.8;
const TURN_FROM_BODIES: f32 = 0.35;
const WIDEST_TURN: f32 = 0.9;

/// Which part of its march a follower is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leg {
    /// Straight by the field.
    Direct,
    /// On a path round a wall of the navmesh.
    Rounding,
    /// On such a path, which ends at the goal.
    Last,
}

impl Walker<'_> {
    /// `None` if the agent follows a path instead, as it does once it has settled.
    pub fn march(&mut self, followed: &Followed) -> Option<Vec2> {
        let Some(field) = self.grid else { return followed.field.is_none().then_some(Vec2::ZERO) };
        let agent = &mut *self.agent;
        if agent.progress == Progress::Arrived {
            agent.goal = followed.rally;
        }
        // A path knows nothing of the grid's walls.
        if agent.leg != Leg::Direct && agent.stall > 1.0 && agent.slowness < 0.1 {
            agent.failed_roundings = agent.failed_roundings.saturating_add(1);
            (agent.leg, agent.stall) = (Leg::Direct, 0.0);
        }
        if agent.is_idle() {
            return None;
        }
        let sample = field.guide(agent.position);
        if agent.progress == Progress::Unplanned && agent.leg == Leg::Direct {
            agent.progress = Progress::Complete;
        }
        if self.is_among_settled(followed, field, &sample) {
            self.ease_in();
            return Some(Vec2::ZERO);
        }
        let agent = &mut *self.agent;
        if agent.leg != Leg::Direct {
            return None;
        }
        agent.plan.reset(agent.location);
        (agent.goal, agent.progress, agent.wants_path) =
            (followed.rally, Progress::Complete, false);
        if matches!(sample.status, FlowStatus::CutOff | FlowStatus::BudgetExhausted) {
            agent.settle(Progress::DeadEnd);
            agent.raise(EventKind::PathFailed);
            return Some(Vec2::ZERO);
        }
        let (offset, direction) = ((sample.target - agent.position).xz(), sample.direction.xz());
        let speed = match sample.status {
            FlowStatus::Following | FlowStatus::AtGoal if field.is_goal(sample.target) => {
                self.approach_speed(offset, &sample)
            }
            _ => agent.settings.locomotion.max_speed,
        };
        if speed > 0.0 && self.meets_wall(field, offset) {
            self.round_wall(field);
        } else if self.agent.motion.velocity.dot(direction) > 0.9 * speed {
            self.agent.failed_roundings = 0;
        }
        Some(self.aim_wide(field, direction) * speed)
    }

    /// The field leads everyone along the very rim of a building. So an agent that has been held
    /// up turns away from the side that has blocked cells, and from the side that has more bodies.
    fn aim_wide(&mut self, field: &GridField, direction: Vec2) -> Vec2 {
        let is_due = self.is_due(REFRESH_PERIOD);
        let agent = &mut *self.agent;
        if agent.caution < 0.05 || self.last_leg.is_some() {
            agent.berth = 0.0;
        } else if is_due {
            let reach = BERTH_REACH * agent.settings.radius;
            let has_room = |side: f32| {
                field.is_open_along(
                    agent.position,
                    Vec2::new(0.8, 0.6 * side).rotate(direction) * reach,
                )
            };
            let room = f32::from(i8::from(has_room(1.0)) - i8::from(has_room(-1.0)));
            let near = self
                .scratch
                .neighbours
                .iter()
                .filter(|neighbour| neighbour.gap < 2.0 * agent.settings.radius);
            let pressure: f32 = near
                .map(|neighbour| neighbour.offset.perp_dot(direction) / neighbour.distance)
                .sum();
            let turn = TURN_FROM_CELLS * room + TURN_FROM_BODIES * pressure;
            agent.berth = agent.caution * turn.clamp(-WIDEST_TURN, WIDEST_TURN);
        }
        Vec2::new((1.0 - agent.berth * agent.berth).sqrt(), agent.berth).rotate(direction)
    }

    /// The speed at which it can stop at a goal that is `offset` away.
    fn approach_speed(&mut self, offset: Vec2, sample: &FlowSample) -> f32 {
        let (agent, time_step) = (&mut *self.agent, self.around.time_step);
        let (locomotion, speed, distance) =
            (agent.settings.locomotion, agent.motion.velocity.length(), offset.length());
        let (radius, turning_radius) =
            (agent.settings.arrival_radius, locomotion.turning_radius(speed));
        let is_slow = speed <= 1.5 * locomotion.max_acceleration * time_step;
        let is_jostled =
            agent.slowness > 0.1 && (sample.status == FlowStatus::AtGoal || distance <= radius);
        if (distance <= radius.max(4.0 * self.mesh.step()) && is_slow)
            || distance < turning_radius
            || is_jostled
        {
            return self.arrive();
        }
        self.last_leg = Some(offset);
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
        let is_mate = |neighbour: &Neighbour| {
            neighbour.gap < radius
                && self.around.bodies.all[neighbour.index as usize]
                    .has_reached(followed.rally, radius)
        };
        if !matches!(sample.status, FlowStatus::Following | FlowStatus::AtGoal) {
            return false;
        }
        if agent.easing > 0.0 {
            return true;
        }
        if agent.slowness < 0.1 || !self.scratch.neighbours.iter().any(is_mate) {
            return false;
        }
        let depth = sample.cost / field.rate_at(agent.position) - radius;
        let ground = depth.max(0.0) * (std::f32::consts::PI * depth + field.frontage());
        followed.settled_area >= PACKING * ground || agent.time_wasted() > SETTLE_AFTER
    }

    /// Whether the navmesh stops it, or turns it far aside, just ahead. A wall that the grid
    /// shows too does not count, since it slides along that one anyway.
    fn meets_wall(&self, field: &GridField, offset: Vec2) -> bool {
        let (agent, step) = (&*self.agent, self.mesh.step());
        let reach = (0.5 * agent.settings.radius)
            .max(2.0 * agent.settings.locomotion.max_speed * self.around.time_step);
        let ahead = offset.clamp_length_max(reach);
        let mut free = ahead;
        field.visit_walls(agent.position, agent.settings.radius, reach, |normal, distance| {
            free += normal * (-free.dot(normal) - distance).max(0.0);
        });
        let target = Point::nearest(agent.location.point.as_dvec2() + (free / step).as_dvec2());
        let reached = self.mesh.slide(agent.location, target, agent.settings.mask(), |_| {});
        reached.point.distance(target) * step > 0.6 * ahead.length() + 8.0 * step
    }

    /// Asks for a path to the first point some way along the field that is on the mesh.
    fn round_wall(&mut self, field: &GridField) {
        let (agent, [least, most]) = (&mut *self.agent, ROUNDING_REACH);
        let (start, settings) = (agent.position, &agent.settings);
        let is_on_mesh = |point: Vec3| {
            let ground = self.mesh.locate(point, settings.footing_reach(), settings.mask());
            ground.is_some_and(|ground| {
                self.mesh.position(ground).xz().distance(point.xz()) <= 0.5 * settings.radius
            })
        };
        let mut goal = start;
        for (count, point) in (1..=most).zip(field.way_from(start)) {
            goal = point;
            if count >= least + FURTHER * usize::from(agent.failed_roundings % 8)
                && point.distance(start) >= 4.0 * settings.radius
                && is_on_mesh(point)
            {
                break;
            }
        }
        agent.leg = if field.is_goal(goal) { Leg::Last } else { Leg::Rounding };
        (agent.goal, agent.progress, agent.wants_path) = (goal, Progress::Unplanned, true);
    }

    /// What the grid's blocked cells leave of `velocity`. A throng would else push bodies into them.
    pub fn keep_off_blocked_cells(&mut self, field: &GridField, wanted: Vec2) -> Vec2 {
        let (agent, time_step, mut velocity) = (&*self.agent, self.around.time_step, wanted);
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
        let direction = velocity.normalize_or_zero();
        direction * self.scratch.planes.fastest_along(direction, velocity.length())
    }
}
