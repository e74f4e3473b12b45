//! Leads an agent from each point of its path to the next.

use glam::{Vec2, Vec3};

use super::{Follower, Leg, Preference};
use crate::crowd::agent::{Arrival, Footing, Order, Progress};
use crate::crowd::bodies::Kind;
use crate::crowd::gaps::Stage;
use crate::crowd::phases::{Neighbour, Precedence};
use crate::crowd::report::EventKind;
use crate::crowd::tuning::TUNING;
use crate::path::Bend;

/// Points of a route that one step may pass, since a looped route may lie wholly within reach.
const MAX_POINTS_PASSED: usize = 8;

/// The next point of the path.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub bend: Bend,
    pub offset: Vec2,
    pub distance: f32,
}

impl Follower<'_> {
    #[inline(always)]
    pub fn follow_order(&mut self) -> Preference {
        let quarry = self.track_quarry();
        self.clear_goal();
        if self.agent.control.is_stopped
            || (self.agent.is_idle() && self.agent.plan.end == self.agent.location)
        {
            if let Arrival::Strolling(failures) = self.agent.arrival {
                self.agent.arrival = Arrival::AtSpot(failures);
            }
            return Preference::STILL;
        }
        let Some(next) = self.pass_waypoints() else { return Preference::STILL };
        let agent = &mut *self.agent;
        // The end of a path round a wall is no goal to brake for, or to arrive at.
        if self.here.grid.is_some() && agent.field_march.leg == Leg::Direct && !agent.is_idle() {
            return Preference::new(agent.direction, agent.settings.locomotion.max_speed);
        }
        let has_landed = agent.search.is_thrown && agent.control.shove == Vec2::ZERO;
        agent.search.is_thrown &= !has_landed;
        agent.search.is_wanted |= has_landed && !agent.is_idle();
        agent.search.doubts_path |= agent.plan.has_strayed_far() && !agent.is_idle();
        self.watch_blockers(next);
        let speed = match quarry {
            _ if self.agent.is_idle() => self.speed_home(next),
            Some(quarry) if self.agent.progress == Progress::Complete => {
                self.chase_speed(next, quarry)
            }
            _ => self.travel_speed(next),
        };
        let stops_there =
            next.bend.is_end && self.agent.plan.is_last_stretch() && !self.has_further_point();
        let room = if stops_there { next.distance } else { f32::INFINITY };
        Preference {
            room,
            ..Preference::new(
                self.direction_to(next),
                if next.distance > 0.0 { speed } else { 0.0 },
            )
        }
    }

    #[inline(always)]
    fn direction_to(&self, next: Aim) -> Vec2 {
        // Within a stride of a corner, the direction to it is mostly rounding.
        let (stride, last) =
            (self.agent.motion.velocity * self.here.time_step, self.agent.direction);
        let is_at_corner =
            !next.bend.is_end && next.distance * next.distance < stride.length_squared();
        match is_at_corner && last.dot(next.offset) > 0.0 {
            true => last,
            false if next.distance > 0.0 => next.offset * next.distance.recip(),
            false => Vec2::ZERO,
        }
    }

    /// Asks for a search if blockers have come into its way, or have changed since they closed it.
    #[inline(always)]
    fn watch_blockers(&mut self, next: Aim) {
        let (agent, here) = (&mut *self.agent, self.here);
        agent.search.detour_delay = (agent.search.detour_delay - here.time_step).max(0.0);
        let has_news = agent.search.known_blockers != here.around.bodies.still_blockers;
        let is_stuck = agent.headway.waited > TUNING.detour_interval;
        if agent.search.detour_delay > 0.0 || agent.is_idle() || !(has_news || is_stuck) {
            return;
        }
        let is_in_the_way = |neighbour: &Neighbour| {
            here.body_of(neighbour).is_still_blocker() && neighbour.is_in_the_way(next.offset)
        };
        let is_obstructed = agent.progress == Progress::Obstructed;
        if (is_obstructed && has_news)
            || (!is_obstructed && self.neighbours.iter().any(is_in_the_way))
        {
            (agent.search.is_wanted, agent.search.detour_delay) = (true, TUNING.detour_interval);
        }
    }

    /// Moves a goal that lies in a blocker's ring out of it.
    #[inline(always)]
    fn clear_goal(&mut self) {
        let (agent, here) = (&mut *self.agent, self.here);
        if here.around.bodies.still_blockers == 0
            || !agent.plan.is_last_stretch()
            || agent.is_chasing()
        {
            return;
        }
        let mask = agent.settings.mask();
        let bodies = self.neighbours.iter().map(|neighbour| here.body_of(neighbour));
        for blocker in bodies.filter(|body| body.is_still_blocker()) {
            if let Some(goal) = blocker.clear_location(here.mesh, agent.plan.end, here.body, mask) {
                agent.plan.move_goal(here.mesh, agent.location, goal, mask, self.crossed);
            }
        }
    }

    #[inline(always)]
    fn next_point(&mut self, refresh: bool) -> Aim {
        let (mask, agent) = (self.agent.settings.mask(), &mut *self.agent);
        let bend = agent.plan.bend(self.here.mesh, agent.location, refresh, mask, self.crossed);
        let offset = self.here.offset_to(bend.at.point);
        Aim { bend, offset, distance: offset.length_squared().sqrt() }
    }

    /// How near a point must be to count as passed. It stays above the distance at which the
    /// agent would stop, and above what its turning circle lets it reach.
    fn passing_radius(&self) -> f32 {
        let (settings, speed) = (&self.agent.settings, self.agent.motion.velocity.length());
        let least = (1.25 * settings.arrival_radius)
            .max(settings.locomotion.turning_radius(speed))
            .max(speed * self.here.time_step);
        // In a throng, not everyone can pass over the very point.
        settings.waypoint_radius.max(least).max(4.0 * self.here.mesh.step())
            + 6.0 * settings.radius * self.agent.headway.delay
    }

    /// Whether it is near enough to the start of a link to take it, and has its turn.
    pub fn can_enter_link(&self, next: Aim) -> bool {
        let (settings, speed) = (&self.agent.settings, self.agent.motion.velocity.length());
        let near = (speed * self.here.time_step).max(settings.locomotion.turning_radius(speed));
        // Others may keep it from the very start, so of those round that the nearest goes first.
        let is_first = || {
            let is_nearer = |own: &Neighbour| {
                let other = self.here.body_of(own);
                let is_rival =
                    other.kind == Kind::Moving && other.precedence == Precedence::Passing;
                is_rival && own.offset.distance(next.offset) < next.distance
            };
            !self.neighbours.iter().any(is_nearer)
        };
        let headway = &self.agent.headway;
        let is_shut_out = headway.waited > TUNING.give_up_after;
        let radii = 0.2 + headway.delay * if is_shut_out || is_first() { 3.0 } else { 0.0 };
        next.distance <= near.max(4.0 * self.here.mesh.step()) + settings.radius * radii
            && self.agent.turn.stage != Stage::Waiting
    }

    /// Moves on from every stretch and route point that is done. `None` if it took a link.
    #[inline(always)]
    fn pass_waypoints(&mut self) -> Option<Aim> {
        let refresh = self.agent.avoidance.is_deflected && self.here.looks_far;
        self.agent.avoidance.is_deflected &= !refresh;
        let mut next = self.next_point(refresh);
        // Carried wide of a corner by its own speed, it may have the next one in sight already.
        let (velocity, top_speed) =
            (self.agent.motion.velocity, self.agent.settings.locomotion.max_speed);
        if !refresh
            && !next.bend.is_end
            && velocity.dot(next.offset) < 0.0
            && velocity.length() > 0.25 * top_speed
        {
            next = self.next_point(true);
        }
        if next.bend.is_end && !self.agent.is_idle() && next.distance <= self.passing_radius() {
            return self.pass_ends(next);
        }
        Some(next)
    }

    fn pass_ends(&mut self, mut next: Aim) -> Option<Aim> {
        let (mesh, mask) = (self.here.mesh, self.agent.settings.mask());
        for _ in 0..MAX_POINTS_PASSED {
            if !next.bend.is_end || next.distance > self.passing_radius() || self.agent.is_idle() {
                break;
            }
            if let Some((end, landing)) = self.agent.plan.link_ahead() {
                if !self.can_enter_link(next) {
                    break;
                }
                let agent = &mut *self.agent;
                agent.plan.take_link();
                agent.turn.enter_link();
                agent.location = landing;
                agent.footing =
                    Footing::Link { index: Some(end / 2), start: agent.position, arc_height: 0.0 };
                agent.raise(EventKind::LinkReached);
                return None;
            } else if !self.agent.plan.is_last_stretch() {
                if !self.agent.plan.next_stretch(mesh, mask, self.crossed) {
                    self.agent.ask_for_path();
                }
            } else if self.is_rounding_wall() && self.agent.progress == Progress::Complete {
                self.agent.field_march.end_rounding();
                break;
            } else if let Some(point) = self.advance_route() {
                self.agent.search.goal_strayed = true;
                self.agent.retarget(mesh, point, self.crossed);
            } else {
                self.agent.search.is_wanted |=
                    matches!(self.agent.progress, Progress::Unplanned | Progress::Partial);
                break;
            }
            next = self.next_point(false);
        }
        Some(next)
    }

    #[inline(always)]
    fn is_rounding_wall(&self) -> bool {
        self.here.grid.is_some() && self.agent.field_march.leg == Leg::Rounding
    }

    #[inline(always)]
    pub fn has_further_point(&self) -> bool {
        self.is_rounding_wall() || self.agent.order.next_point().is_some()
    }

    fn advance_route(&mut self) -> Option<Vec3> {
        let point =
            self.agent.order.next_point().filter(|_| self.agent.progress == Progress::Complete)?;
        if let Order::Route { points, next, .. } = &mut self.agent.order {
            *next = (*next + 1) % points.len();
        }
        Some(point)
    }
}

impl Order {
    /// The point of a route that comes after the present goal.
    #[inline(always)]
    pub(super) fn next_point(&self) -> Option<Vec3> {
        let Self::Route { points, next, looped } = self else { return None };
        points.get(next + 1).or(points.first().filter(|_| *looped && points.len() > 1)).copied()
    }
}
