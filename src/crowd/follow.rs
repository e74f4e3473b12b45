//! Turns an agent's order and plan into the velocity that it wishes for.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::{Footing, Order, Progress};
use super::avoid::Neighbour;
use super::bodies::{Body, Kind};
use super::report::EventKind;
use super::walker::Walker;
use crate::geometry::plan::Point;
use crate::navmesh::{Location, RayEnd};
use crate::path::Bend;
use crate::steering::Movement;

/// Steps between looks for a better bend while an agent is being pushed about.
const REFRESH_PERIOD: u32 = 4;
/// Seconds between an agent's requests for a way round blockers.
const DETOUR_INTERVAL: f32 = 1.0;
/// The most that an agent aims wide of a corner, in its own radii.
const WIDEST_BERTH: f32 = 24.0;
/// Times that an agent pushes back to its goal. With no limit, an overfull spot would never rest.
const MOST_RETURNS: u8 = 3;
/// The share of a disc round a goal that bodies must cover for it to count as full.
const FULL_COVERAGE: f32 = 0.5;
/// Seconds without headway after which an agent takes the spot that it has.
const GIVE_UP_AFTER: f32 = 2.5;

/// The next point of the path.
#[derive(Clone, Copy)]
struct Aim {
    bend: Bend,
    offset: Vec2,
    distance: f32,
    /// Whether it differs from the last step's.
    is_fresh: bool,
}

impl Walker<'_> {
    pub fn follow_order(&mut self) -> Vec2 {
        let chased = self.track_target();
        self.clear_goal();
        if self.agent.stopped
            || (self.agent.is_idle() && self.agent.plan.end == self.agent.location)
        {
            return Vec2::ZERO;
        }
        let Some(next) = self.pass_waypoints() else { return Vec2::ZERO };
        let has_landed = self.agent.thrown && self.agent.shove == Vec2::ZERO;
        self.agent.thrown &= !has_landed;
        self.agent.wants_path |=
            (has_landed || self.agent.plan.has_strayed_far()) && !self.agent.is_idle();
        self.watch_blockers(next);
        let speed = match chased {
            _ if self.agent.is_idle() => self.speed_home(next),
            Some((reach, target_speed)) if self.agent.progress == Progress::Complete => {
                self.chase_speed(next, reach, target_speed)
            }
            _ => self.travel_speed(next),
        };
        if next.distance > 0.0 {
            self.give_berth(next) * (speed / next.distance)
        } else {
            Vec2::ZERO
        }
    }

    /// Shortest paths all touch the same corner, which would make a bottleneck of open ground.
    /// So an agent that has been held up aims wide of it, as far as there is room.
    fn give_berth(&mut self, next: Aim) -> Vec2 {
        let outward = if next.bend.turns_left { -next.offset.perp() } else { next.offset.perp() };
        let turned = |sine: f32| next.offset * (1.0 - sine * sine).sqrt() + outward * sine;
        // Within a stride of a corner, the direction to it is mostly rounding.
        let stride = self.agent.motion.velocity.length() * self.around.time_step;
        if !next.bend.is_end && next.distance < stride && self.agent.course.dot(next.offset) > 0.0 {
            return self.agent.course * next.distance;
        }
        if next.bend.is_end || self.agent.caution < 0.05 {
            self.agent.berth = 0.0;
            return next.offset;
        }
        if next.is_fresh || self.is_due(2 * REFRESH_PERIOD) {
            let (at, mask) = (self.agent.location, self.agent.settings.mask());
            let widest = WIDEST_BERTH * self.agent.settings.radius / next.distance;
            let keeps_right =
                if next.bend.turns_left { 1.0 } else { 1.0 - 0.5 * self.agent.counterflow };
            let has_room = |sine: &f32| {
                // Abreast of the corner, and with ground to spare beyond.
                let abreast = turned(*sine) * (1.0 - sine * sine).sqrt();
                let place = |offset: Vec2| {
                    Point::nearest(at.point.as_dvec2() + (offset / self.mesh.step()).as_dvec2())
                };
                let is_clear = |from: Location, to: Vec2| {
                    matches!(self.mesh.walk_ray(from, place(to), mask, |_| {}), RayEnd::Reached(_))
                };
                is_clear(next.bend.at, next.offset.lerp(abreast, 1.3)) && is_clear(at, abreast)
            };
            let wanted = self.agent.caution * keeps_right * widest.min(0.9);
            self.agent.berth =
                [wanted, 0.5 * wanted, 0.2 * wanted].into_iter().find(has_room).unwrap_or(0.0);
        }
        turned(self.agent.berth)
    }

    /// Asks for a search if blockers have come into its way, or have changed since they closed it.
    fn watch_blockers(&mut self, next: Aim) {
        let (agent, bodies) = (&mut *self.agent, self.around.bodies);
        agent.detour_delay = (agent.detour_delay - self.around.time_step).max(0.0);
        let has_news = agent.known_blockers != bodies.still_blockers;
        if agent.detour_delay > 0.0 || agent.is_idle() || !(has_news || agent.stall > 1.0) {
            return;
        }
        let is_in_the_way = |neighbour: &Neighbour| {
            let along =
                (neighbour.offset.dot(next.offset) / (next.distance * next.distance)).min(1.0);
            let clearance = (neighbour.offset - next.offset * along).length()
                - (neighbour.distance - neighbour.gap);
            bodies.all[neighbour.index as usize].is_still_blocker()
                && along > 0.0
                && clearance < 0.0
        };
        let is_obstructed = agent.progress == Progress::Obstructed;
        if (is_obstructed && has_news)
            || (!is_obstructed && self.scratch.neighbours.iter().any(is_in_the_way))
        {
            (agent.wants_path, agent.detour_delay) = (true, DETOUR_INTERVAL);
        }
    }

    /// The body that the agent chases, if any.
    pub fn chased(&self) -> Option<u32> {
        if let Order::ChaseAgent(key) = self.agent.order { Some(key.slot) } else { None }
    }

    /// For a chase, the distance between centres that counts as caught, and the target's speed.
    fn track_target(&mut self) -> Option<(f32, f32)> {
        let settings = &self.agent.settings;
        if let Order::ChasePoint { speed } = self.agent.order {
            return Some((settings.arrival_radius, speed));
        }
        let target = &self.around.bodies.all[self.chased()? as usize];
        let reach = settings.arrival_radius + settings.radius + target.radius;
        if target.position != self.agent.goal {
            self.agent.retarget(self.mesh, target.position, &mut self.scratch.crossed);
        }
        Some((reach, target.velocity.length()))
    }

    /// Moves a goal that lies in a blocker's ring out of it.
    fn clear_goal(&mut self) {
        if !self.agent.plan.is_last_stretch() || self.agent.is_chasing() {
            return;
        }
        for index in 0..self.scratch.neighbours.len() {
            let blocker = &self.around.bodies.all[self.scratch.neighbours[index].index as usize];
            if !blocker.is_still_blocker() {
                continue;
            }
            let agent = &mut *self.agent;
            if let Some(goal) =
                blocker.clear_location(self.mesh, agent.plan.end, self.body, agent.settings.mask())
            {
                agent.plan.move_goal(
                    self.mesh,
                    agent.location,
                    goal,
                    agent.settings.mask(),
                    &mut self.scratch.crossed,
                );
            }
        }
    }

    fn next_point(&mut self, refresh: bool) -> Aim {
        let agent = &mut *self.agent;
        let known = agent.plan.last_bend();
        let bend = agent.plan.bend(
            self.mesh,
            agent.location,
            refresh,
            agent.settings.mask(),
            &mut self.scratch.crossed,
        );
        let (offset, is_fresh) = (self.offset_to(bend.at.point), known != Some(bend.at.point));
        Aim { bend, offset, distance: offset.length(), is_fresh }
    }

    /// How near a point must be to count as passed. It stays above the distance at which the
    /// agent would stop, and above what its turning circle lets it reach.
    fn passing_radius(&self) -> f32 {
        let (settings, speed) = (&self.agent.settings, self.agent.motion.velocity.length());
        let least = (1.25 * settings.arrival_radius)
            .max(settings.locomotion.turning_radius(speed))
            .max(speed * self.around.time_step);
        // In a throng, not everyone can pass over the very point.
        settings.waypoint_radius.max(least).max(4.0 * self.mesh.step())
            + 6.0 * settings.radius * self.agent.slowness
    }

    /// How near the start of a link an agent must be to take it.
    fn link_radius(&self) -> f32 {
        let (settings, speed) = (&self.agent.settings, self.agent.motion.velocity.length());
        let near = (speed * self.around.time_step).max(settings.locomotion.turning_radius(speed));
        near.max(4.0 * self.mesh.step()) + settings.radius * (0.2 + 3.0 * self.agent.slowness)
    }

    /// Moves on from every stretch and route point that is done. `None` if it took a link.
    fn pass_waypoints(&mut self) -> Option<Aim> {
        let refresh = self.agent.deflected && self.is_due(REFRESH_PERIOD);
        self.agent.deflected &= !refresh;
        let mut next = self.next_point(refresh);
        // Bounded, since a looped route may lie wholly within the radius.
        for _ in 0..8 {
            if !next.bend.is_end || next.distance > self.passing_radius() || self.agent.is_idle() {
                break;
            }
            if let Some((end, landing)) = self.agent.plan.link_ahead() {
                if next.distance > self.link_radius() {
                    break;
                }
                let agent = &mut *self.agent;
                agent.plan.take_link();
                (agent.location, agent.footing) =
                    (landing, Footing::Link { index: Some(end / 2), start: agent.position });
                agent.raise(EventKind::LinkReached);
                return None;
            } else if !self.agent.plan.is_last_stretch() {
                if !self.agent.plan.next_stretch(
                    self.mesh,
                    self.agent.settings.mask(),
                    &mut self.scratch.crossed,
                ) {
                    (self.agent.progress, self.agent.wants_path) = (Progress::Unplanned, true);
                }
            } else if let Some(point) = self.advance_route() {
                self.agent.goal_strayed = true;
                self.agent.retarget(self.mesh, point, &mut self.scratch.crossed);
            } else {
                self.agent.wants_path |=
                    matches!(self.agent.progress, Progress::Unplanned | Progress::Partial);
                break;
            }
            next = self.next_point(false);
        }
        Some(next)
    }

    fn has_further_point(&self) -> bool {
        matches!(&self.agent.order, Order::Route { points, next, looped } if next + 1 < points.len() || (*looped && points.len() > 1))
    }

    fn advance_route(&mut self) -> Option<Vec3> {
        let goes_on = self.agent.progress == Progress::Complete && self.has_further_point();
        let Order::Route { points, next, .. } = &mut self.agent.order else { return None };
        goes_on.then(|| {
            *next = (*next + 1) % points.len();
            points[*next]
        })
    }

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

    fn travel_speed(&mut self, next: Aim) -> f32 {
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
        if can_arrive && self.has_no_room_left(next) {
            return self.arrive();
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
        cruise.min(locomotion.stopping_speed((distance - 0.9 * arrival_radius).max(0.0), time_step))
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
        let mut touching = self
            .scratch
            .neighbours
            .iter()
            .filter(|neighbour| neighbour.gap < radius)
            .map(|neighbour| &bodies.all[neighbour.index as usize]);
        if !touching.any(shares_goal) {
            return agent.stall > GIVE_UP_AFTER
                && next.bend.is_end
                && next.distance < agent.settings.arrival_radius + 4.0 * radius;
        }
        if agent.stall > 2.0 * GIVE_UP_AFTER {
            return true;
        }
        if !self.is_due(REFRESH_PERIOD) {
            return false;
        }
        // Otherwise a queue would settle as a long tail: go round until the inside is full.
        let goal = self.mesh.position(agent.plan.end).xz();
        let inside =
            (goal.distance(agent.position.xz()) - agent.settings.arrival_radius - radius).max(0.0);
        let mut covered = 0.0;
        bodies.grid.visit(goal, inside, |index, _| {
            let body = &bodies.all[index as usize];
            covered += if shares_goal(body) { body.radius * body.radius } else { 0.0 };
        });
        covered >= FULL_COVERAGE * inside * inside
    }

    fn arrive(&mut self) -> f32 {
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
    fn chase_speed(&mut self, next: Aim, reach: f32, target_speed: f32) -> f32 {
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

    /// An idler that has made room strolls back to its spot, or takes a new one if it cannot.
    fn speed_home(&mut self, next: Aim) -> f32 {
        let (agent, radius) = (&mut *self.agent, self.body.radius);
        let mut is_in_a_heap = false;
        for neighbour in &self.scratch.neighbours {
            let other = &self.around.bodies.all[neighbour.index as usize];
            is_in_a_heap |= self.body.reached_goal.is_some()
                && neighbour.gap < 2.0 * radius
                && other.has_reached(agent.goal, radius);
            if other.kind != Kind::Idle
                && other.velocity != Vec2::ZERO
                && other.reached_goal.is_none()
            {
                agent.stall = 0.0;
            }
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
        if agent.stall > GIVE_UP_AFTER {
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
