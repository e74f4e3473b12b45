//! How fast an agent goes along its path, and when it has arrived.

use glam::{Vec2, Vec3Swizzles};

use super::agent::{Order, Progress};
use super::bodies::{Body, Kind};
use super::follow::{Aim, REFRESH_PERIOD};
use super::report::EventKind;
use super::walker::Walker;
use crate::steering::Movement;

/// Times that an agent pushes back to its goal. With no limit, an overfull spot would never rest.
const MOST_RETURNS: u8 = 3;
/// The share of a disc round a goal that bodies must cover for it to count as full.
const FULL_COVERAGE: f32 = 0.5;
/// Seconds without headway after which an agent takes the spot that it has.
const GIVE_UP_AFTER: f32 = 2.5;

/// Seconds that an agent waits before it reports a crowded arrival, so that its shoving has died
/// down by then.
const EASING_TIME: f32 = 0.6;

impl Walker<'_> {
    /// The length of the path if it ends within `horizon` metres.
    fn distance_to_end(&self, next: Aim, horizon: f32) -> Option<f32> {
        if next.distance > horizon {
            return None;
        }
        let mut last = self.agent.location.point;
        let mut length = 0.0;
        for bend in self.agent.plan.bends_from(self.mesh, next.bend) {
            length +=
                std::mem::replace(&mut last, bend.point).distance(bend.point) * self.mesh.step();
            (length <= horizon).then_some(())?;
        }
        Some(length)
    }

    #[inline(always)]
    pub fn travel_speed(&mut self, next: Aim) -> f32 {
        let (settings, time_step) = (&self.agent.settings, self.around.time_step);
        let locomotion = settings.locomotion;
        let speed = self.agent.motion.velocity.length();
        let cruise = locomotion.max_speed.min(self.cornering_speed(next));
        let waits_at_link = settings.manual_links && self.agent.plan.link_ahead().is_some();
        let runs_through = self.has_further_point()
            && matches!(self.agent.progress, Progress::Complete | Progress::Unplanned);
        if !waits_at_link && (!self.agent.plan.is_last_stretch() || runs_through) {
            return if next.bend.is_end && self.agent.progress == Progress::Unplanned {
                cruise.min(speed)
            } else {
                cruise
            };
        }

        let at_bridge =
            self.agent.order == Order::GoToBridge && self.agent.progress == Progress::Complete;
        if at_bridge && !settings.manual_links {
            return if next.bend.is_end && next.distance <= self.link_radius() {
                self.arrive()
            } else {
                cruise
            };
        }
        let can_arrive = self.agent.plan.is_last_stretch()
            && matches!(self.agent.progress, Progress::Complete | Progress::Unreachable);
        let arrival_radius =
            if can_arrive && !at_bridge { settings.arrival_radius } else { 0.1 * settings.radius };
        if can_arrive && (self.agent.easing > 0.0 || self.has_no_room_left(next)) {
            self.ease_in();
            return 0.0;
        }
        if can_arrive && !settings.brakes {
            let reach = arrival_radius
                .max(locomotion.turning_radius(speed))
                .max(speed * time_step)
                .max(4.0 * self.mesh.step());
            return if self.distance_to_end(next, reach).is_some() {
                self.arrive()
            } else {
                cruise
            };
        }
        let braking_distance =
            cruise * (cruise / (2.0 * locomotion.max_acceleration) + 2.0 * time_step);
        let turning_radius = locomotion.turning_radius(speed);
        let Some(distance) =
            self.distance_to_end(next, (arrival_radius + braking_distance).max(turning_radius))
        else {
            return cruise;
        };
        // A point straight ahead can be driven up to; one off to the side would be orbited.
        let out_of_arc =
            2.0 * turning_radius * self.agent.motion.heading.perp_dot(next.offset).abs()
                > distance * distance
                || self.agent.motion.heading.dot(next.offset) < 0.0;
        let is_there = distance <= arrival_radius.max(4.0 * self.mesh.step())
            || (distance <= turning_radius && out_of_arc);
        // It finishes braking before it reports, if there is room to.
        let is_slow = speed <= 1.5 * locomotion.max_acceleration * time_step;
        if is_there
            && (is_slow || (out_of_arc && turning_radius > 0.0) || self.agent.slowness > 0.1)
        {
            if is_slow {
                self.agent.motion.velocity = Vec2::ZERO;
            }
            return if can_arrive { self.arrive() } else { 0.0 };
        }
        // It aims a little inside the radius, so as to cross it rather than creep up to it.
        let room = distance - 0.9 * arrival_radius - self.skid(next).min(0.5 * distance);
        cruise.min(locomotion.stopping_speed(room.max(0.0), time_step))
    }

    /// Metres of braking that a free body loses while it turns its velocity towards its goal.
    fn skid(&self, next: Aim) -> f32 {
        let (locomotion, velocity) = (&self.agent.settings.locomotion, self.agent.motion.velocity);
        if locomotion.movement != Movement::Free || !next.bend.is_end || next.distance == 0.0 {
            return 0.0;
        }
        let sideways = velocity.perp_dot(next.offset).abs() / next.distance;
        0.5 * velocity.length() * sideways / locomotion.max_acceleration
    }

    /// The speed at which a free body can still turn onto its next point rather than circle it.
    fn cornering_speed(&self, next: Aim) -> f32 {
        let (locomotion, velocity) = (&self.agent.settings.locomotion, self.agent.motion.velocity);
        let sideways = velocity.perp_dot(next.offset).abs();
        if locomotion.movement != Movement::Free || !next.bend.is_end || sideways == 0.0 {
            return f32::INFINITY;
        }
        next.distance * (locomotion.max_acceleration * velocity.length() / (2.0 * sideways)).sqrt()
    }

    /// Whether the goal is taken: by those who got there first, or by someone who will not move.
    fn has_no_room_left(&self, next: Aim) -> bool {
        let (agent, bodies) = (&*self.agent, self.around.bodies);
        if agent.slowness < 0.1 {
            return false;
        }
        let radius = agent.settings.radius;
        let shares_goal = |body: &Body| body.has_reached(agent.goal, radius);
        let is_shared = self.scratch.neighbours.iter().any(|neighbour| {
            shares_goal(&bodies.all[neighbour.index as usize]) && neighbour.gap < radius
        });
        let is_given_up = agent.time_wasted() > 2.0 * GIVE_UP_AFTER;
        let is_near =
            next.bend.is_end && next.distance < agent.settings.arrival_radius + 3.0 * radius;
        if (is_near
            && (agent.time_wasted() > GIVE_UP_AFTER || agent.lingering > 2.0 * GIVE_UP_AFTER))
            || (is_shared && is_given_up)
        {
            return true;
        }
        if !(is_shared || (is_given_up && next.bend.is_end)) || !self.is_due(REFRESH_PERIOD) {
            return false;
        }
        // Otherwise a queue would settle as a long tail: go round until the inside is full.
        // Goals that are merely close together can fill it too. Against a wall it never fills.
        let goal = self.mesh.position(agent.plan.end).xz();
        let inside =
            (goal.distance(agent.position.xz()) - agent.settings.arrival_radius - radius).max(0.0);
        let (mut covered, mut is_taken) = (0.0, false);
        bodies.grid.visit(goal, inside, |index, distance| {
            let body = &bodies.all[index as usize];
            let counts = shares_goal(body) || (is_given_up && body.reached_goal.is_some());
            is_taken |= counts && distance < radius;
            covered += if counts { body.radius * body.radius } else { 0.0 };
        });
        covered >= FULL_COVERAGE * inside * inside || (is_taken && is_given_up)
    }

    /// Waits where there is no room left, and then reports its arrival.
    pub fn ease_in(&mut self) {
        self.agent.easing += self.around.time_step;
        if self.agent.easing > EASING_TIME {
            self.arrive();
        }
    }

    pub fn arrive(&mut self) -> f32 {
        let agent = &mut *self.agent;
        if agent.progress == Progress::Complete {
            if !agent.returning {
                agent.raise(EventKind::Arrived);
            }
            agent.settle(Progress::Arrived);
        } else {
            agent.settle(Progress::DeadEnd);
        }
        0.0
    }

    /// A chaser does not brake, or it would stay a step short of a target that flees.
    pub fn chase_speed(&mut self, next: Aim, reach: f32, target_speed: f32) -> f32 {
        let (settings, time_step) = (self.agent.settings, self.around.time_step);
        let top = settings.locomotion.max_speed;
        let sprint = (target_speed * settings.sprint_ratio).clamp(top, top * settings.sprint_limit);
        // Once in reach it stays so a little further out, so that the event does not flicker.
        let slack = if self.agent.in_reach { 0.5 * settings.radius } else { 0.0 };
        let reach = reach
            .max(settings.locomotion.turning_radius(self.agent.motion.velocity.length()))
            .max(4.0 * self.mesh.step());
        let distance = self
            .distance_to_end(next, reach + slack + sprint * time_step)
            .filter(|_| self.agent.plan.is_last_stretch());
        let in_reach = distance.is_some_and(|distance| distance <= reach + slack);
        if in_reach && !self.agent.in_reach {
            self.agent.raise(EventKind::Arrived);
        }
        self.agent.in_reach = in_reach;
        let Some(distance) = distance else { return sprint };
        let closing = (distance - (reach - 0.5 * settings.arrival_radius)) / time_step;
        let speed = (target_speed + closing).clamp(0.0, sprint);
        self.agent.motion.velocity = self.agent.motion.velocity.clamp_length_max(speed);
        speed
    }

    /// Whether it has arrived at a goal that it shares with those beside it.
    pub fn is_in_a_heap(&self) -> bool {
        let radius = self.body.radius;
        let mut beside =
            self.scratch.neighbours.iter().filter(|neighbour| neighbour.gap < 2.0 * radius);
        self.body.reached_goal.is_some()
            && beside.any(|neighbour| {
                self.around.bodies.all[neighbour.index as usize]
                    .has_reached(self.agent.goal, radius)
            })
    }

    /// An idler that has made room strolls back to its spot, or takes a new one if it cannot.
    pub fn speed_home(&mut self, next: Aim) -> f32 {
        let is_in_a_heap = self.is_in_a_heap();
        let (agent, radius) = (&mut *self.agent, self.body.radius);
        let mut neighbours = self
            .scratch
            .neighbours
            .iter()
            .map(|neighbour| &self.around.bodies.all[neighbour.index as usize]);
        if neighbours.any(|other| other.kind != Kind::Idle && other.velocity != Vec2::ZERO) {
            agent.stall = 0.0;
        }
        // Round a shared goal one spot is as good as the next.
        if is_in_a_heap || agent.braking > 0.0 {
            agent.plan.reset(agent.location);
            return 0.0;
        }
        let locomotion = agent.settings.locomotion;
        let tolerance = (0.2 * agent.settings.radius)
            .max(agent.settings.arrival_radius)
            .max(locomotion.turning_radius(agent.motion.velocity.length()));
        if agent.time_wasted() > GIVE_UP_AFTER {
            let is_far = !next.bend.is_end || next.distance > 2.0 * radius;
            if is_far
                && agent.progress == Progress::Arrived
                && agent.order == Order::GoTo
                && agent.returns < MOST_RETURNS
            {
                (agent.progress, agent.returning, agent.stall) = (Progress::Complete, true, 0.0);
                agent.returns += 1;
            } else {
                agent.settle(agent.progress);
            }
            return 0.0;
        }
        if next.bend.is_end && next.distance <= tolerance {
            return 0.0;
        }
        let distance =
            if next.bend.is_end { next.distance - 0.5 * tolerance } else { f32::MAX.sqrt() };
        (0.6 * locomotion.max_speed).min(locomotion.stopping_speed(distance, self.around.time_step))
    }
}
