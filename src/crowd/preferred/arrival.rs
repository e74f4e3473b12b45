//! When an agent has arrived, and how it keeps its spot afterwards.
//!
//! It has arrived at its goal, or in the cluster round a goal that others have taken.

use glam::{Vec2, Vec3Swizzles};

use super::Follower;
use super::follow::Aim;
use crate::crowd::agent::{Agent, Arrival, Order, Progress};
use crate::crowd::bodies::{Flag, Kind};
use crate::crowd::phases::Neighbour;
use crate::crowd::report::EventKind;
use crate::crowd::step::{Scratch, Situation};
use crate::crowd::tuning::TUNING;
use crate::steering::Movement;

/// The delay from which an agent takes others to be in its way.
const JOSTLED: f32 = 0.1;

impl Follower<'_> {
    #[inline(always)]
    pub fn is_jostled(&self) -> bool {
        self.agent.headway.delay >= JOSTLED
    }

    /// Whether it touches someone who has arrived, as it must to stop short of its goal.
    #[inline(always)]
    pub fn may_have_no_room(&self) -> bool {
        let is_settled =
            |own: &Neighbour| self.touches(own) && self.here.body_of(own).has(Flag::AtGoal);
        self.here.looks && self.is_jostled() && self.neighbours.iter().any(is_settled)
    }

    #[inline(always)]
    fn touches(&self, neighbour: &Neighbour) -> bool {
        neighbour.gap < self.here.body.radius
    }

    /// Whether it touches one who has arrived at the same goal.
    pub fn is_in_cluster(&self) -> bool {
        let is_mate = |own: &Neighbour| self.here.body_of(own).has_taken_goal_of(self.here.body);
        self.neighbours.iter().any(|own| self.touches(own) && is_mate(own))
    }

    /// Whether the goal is taken: by those who got there first, or by someone who will not move.
    pub fn has_no_room_left(&self, next: Aim) -> bool {
        let (agent, here) = (&*self.agent, self.here);
        let (radius, waited) = (agent.settings.radius, agent.headway.waited);
        let holds_goal = |own: &Neighbour| {
            let other = here.body_of(own);
            // One that should make room may be wedged, or be a body that the game does not move.
            let stays = other.kind == Kind::Fixed || other.priority > here.body.priority;
            let patience = TUNING.give_up_after * if stays { 1.0 } else { 3.0 };
            waited > patience
                && other.kind != Kind::Moving
                && self.touches(own)
                && own.offset.distance(next.offset) < own.distance - own.gap
        };
        if next.bend.is_end && self.neighbours.iter().any(holds_goal) {
            return true;
        }
        if !self.may_have_no_room() {
            return false;
        }
        // Against a wall the ground round a goal never fills.
        if agent.is_stuck_for(TUNING.give_up_after) && self.is_in_cluster() {
            return true;
        }
        // Otherwise a queue would settle as a long tail: it goes round until the inside is full.
        // Goals that are merely close together can fill it too.
        if !next.bend.is_end && !self.is_in_cluster() {
            return false;
        }
        let (bodies, step) = (here.around.bodies, here.mesh.step());
        let goal = agent.plan.end.point.as_vec2() * step;
        let mut is_taken = false;
        bodies.grid.visit(goal, radius, |index, _| {
            let body = &bodies.all[index as usize];
            is_taken |= body.has_taken_goal_of(here.body) && here.body.avoids(body);
        });
        if !is_taken && !self.is_in_cluster() {
            return false;
        }
        let inside =
            (goal.distance(agent.position.xz()) - agent.settings.arrival_radius - radius).max(0.0);
        let mut covered = 0.0;
        bodies.grid.visit(goal, (inside - radius).max(0.0), |index, _| {
            let body = &bodies.all[index as usize];
            let counts = body.has(Flag::AtGoal) && here.body.avoids(body);
            covered += if counts { body.radius * body.radius } else { 0.0 };
        });
        covered >= TUNING.full_coverage * inside * inside
    }

    /// Waits where there is no room left, and then reports its arrival.
    pub fn ease_in(&mut self) {
        let rate = if self.agent.velocity() == Vec2::ZERO { 1.0 } else { TUNING.restless_easing };
        let waited = match self.agent.arrival {
            Arrival::Easing(waited) => waited + rate * self.here.time_step,
            // It has reported already.
            Arrival::Returning(_) => f32::INFINITY,
            _ => 0.0,
        };
        match waited > TUNING.easing {
            true => _ = self.arrive(),
            false => self.agent.arrival = Arrival::Easing(waited),
        }
    }

    /// Returns the speed, which is zero.
    pub fn arrive(&mut self) -> f32 {
        let agent = &mut *self.agent;
        let is_complete = agent.progress == Progress::Complete;
        if is_complete && !matches!(agent.arrival, Arrival::Returning(_)) {
            agent.raise(EventKind::Arrived);
        }
        agent.settle(if is_complete { Progress::Arrived } else { Progress::DeadEnd });
        0.0
    }

    /// An idler that has made room strolls back to its spot. If it cannot, it pushes back there or
    /// takes a new one.
    pub fn speed_home(&mut self, next: Aim) -> f32 {
        let is_in_cluster = self.here.body.has(Flag::AtGoal) && self.is_in_cluster();
        let agent = &mut *self.agent;
        let was_sent_off = agent.avoidance.is_making_way()
            || agent.plan.end != agent.location && self.here.body.intent != Vec2::ZERO;
        // Where it is sent to make way is no spot of its own.
        if agent.arrival == Arrival::Settling && agent.avoidance.is_making_way() {
            agent.arrival = Arrival::AtSpot(0);
        } else if is_in_cluster && !was_sent_off && agent.motion.velocity != Vec2::ZERO {
            agent.arrival = Arrival::Settling;
        }
        let (Arrival::AtSpot(returns) | Arrival::Strolling(returns)) = agent.arrival else {
            return 0.0;
        };
        agent.arrival = Arrival::AtSpot(returns);
        let (radius, locomotion) = (agent.settings.radius, agent.settings.locomotion);
        // Round a shared goal one spot is about as good as the next.
        let tolerance = (radius * if is_in_cluster { 2.0 } else { 0.2 })
            .max(agent.settings.arrival_radius.min(2.0 * radius))
            .max(locomotion.turning_radius(agent.motion.velocity.length()));
        let is_within = |distance: f32| next.bend.is_end && next.distance <= distance;
        if is_within(tolerance) {
            return 0.0;
        }
        let has_goal = agent.progress == Progress::Arrived && agent.order != Order::None;
        let is_displaced = next.distance > TUNING.displaced * radius || !next.bend.is_end;
        let is_stuck = agent.headway.waited > TUNING.give_up_after;
        let reach = agent.settings.arrival_radius + radius + agent.search.goal_gap;
        let is_at_goal = is_in_cluster || agent.position.xz().distance(agent.goal.xz()) <= reach;
        let is_far_off = is_displaced
            && self.here.offset_to(agent.plan.end.point).length() > TUNING.displaced * radius;
        if has_goal && (is_far_off || (is_stuck && !is_at_goal && returns < TUNING.returns)) {
            agent.return_to_goal(
                returns.saturating_add(is_stuck.into()),
                self.here.mesh,
                self.crossed,
            );
            return 0.0;
        }
        if is_stuck {
            agent.settle(agent.progress);
            return 0.0;
        }
        if agent.avoidance.is_making_way() {
            return 0.0;
        }
        if !is_within(tolerance + radius) {
            agent.arrival = Arrival::Strolling(returns);
        }
        let distance =
            if next.bend.is_end { next.distance - 0.5 * tolerance } else { f32::MAX.sqrt() };
        (TUNING.stroll * locomotion.max_speed)
            .min(locomotion.stopping_speed(distance, self.here.time_step))
    }
}

impl Agent {
    /// For one that has come to rest. If it was carried far from its goal, it goes back.
    pub(in crate::crowd) fn take_spot(&mut self, here: &Situation, scratch: &mut Scratch) {
        self.arrival = Arrival::AtSpot(0);
        let settings = &self.settings;
        let stops_at_goal = settings.brakes && settings.locomotion.movement == Movement::Free;
        let reach =
            settings.arrival_radius + TUNING.displaced * settings.radius + self.search.goal_gap;
        let is_mate = |own: &Neighbour| here.body_of(own).has_taken_goal_of(here.body);
        if stops_at_goal
            && (self.order == Order::GoTo && self.progress == Progress::Arrived)
            && self.control.drive.is_none()
            && self.position.xz().distance(self.goal.xz()) > reach
            && !scratch.neighbours.iter().any(is_mate)
        {
            self.return_to_goal(0, here.mesh, &mut scratch.crossed);
        }
    }
}
