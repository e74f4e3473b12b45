//! Turns an agent's order and plan into the velocity that it wishes for.

use glam::{Vec2, Vec3};

use super::agent::{Footing, Order, Progress};
use super::avoid::Neighbour;
use super::march::Leg;
use super::report::EventKind;
use super::walker::Walker;
use crate::geometry::plan::Point;
use crate::navmesh::{Location, RayEnd};
use crate::path::Bend;

/// Steps between looks for a better bend while an agent is being pushed about.
pub(super) const REFRESH_PERIOD: u32 = 8;
/// Seconds between an agent's requests for a way round blockers.
const DETOUR_INTERVAL: f32 = 1.0;
/// The most that an agent aims wide of a corner, in its own radii.
const WIDEST_BERTH: f32 = 24.0;

/// The next point of the path.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub bend: Bend,
    pub offset: Vec2,
    pub distance: f32,
    /// Whether it differs from the last step's.
    is_fresh: bool,
}

impl Walker<'_> {
    #[inline(always)]
    pub fn follow_order(&mut self) -> Vec2 {
        let chased = self.track_target();
        self.clear_goal();
        if self.agent.stopped
            || (self.agent.is_idle() && self.agent.plan.end == self.agent.location)
        {
            return Vec2::ZERO;
        }
        let Some(next) = self.pass_waypoints() else { return Vec2::ZERO };
        // The end of a path round a wall is no goal to brake for, or to arrive at.
        if self.grid.is_some() && self.agent.leg == Leg::Direct && !self.agent.is_idle() {
            return self.agent.course * self.agent.settings.locomotion.max_speed;
        }
        let has_landed = self.agent.thrown && self.agent.shove == Vec2::ZERO;
        self.agent.thrown &= !has_landed;
        self.agent.wants_path |= has_landed && !self.agent.is_idle();
        self.agent.doubts_path |= self.agent.plan.has_strayed_far() && !self.agent.is_idle();
        self.watch_blockers(next);
        let stops_there =
            next.bend.is_end && self.agent.plan.is_last_stretch() && !self.has_further_point();
        self.last_leg = stops_there.then_some(next.offset);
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
    #[inline(always)]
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
        if next.is_fresh || self.is_due(REFRESH_PERIOD) {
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
    #[inline(always)]
    fn watch_blockers(&mut self, next: Aim) {
        let (agent, bodies) = (&mut *self.agent, self.around.bodies);
        agent.detour_delay = (agent.detour_delay - self.around.time_step).max(0.0);
        let has_news = agent.known_blockers != bodies.still_blockers;
        if agent.detour_delay > 0.0 || agent.is_idle() || !(has_news || agent.stall > 1.0) {
            return;
        }
        let is_in_the_way = |neighbour: &Neighbour| {
            bodies.all[neighbour.index as usize].is_still_blocker()
                && neighbour.is_in_the_way(next.offset)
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
    #[inline(always)]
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
    #[inline(always)]
    fn clear_goal(&mut self) {
        let has_blockers = self.around.bodies.still_blockers != 0;
        if !has_blockers || !self.agent.plan.is_last_stretch() || self.agent.is_chasing() {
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
    pub fn link_radius(&self) -> f32 {
        let (settings, speed) = (&self.agent.settings, self.agent.motion.velocity.length());
        let near = (speed * self.around.time_step).max(settings.locomotion.turning_radius(speed));
        near.max(4.0 * self.mesh.step()) + settings.radius * (0.2 + 3.0 * self.agent.slowness)
    }

    /// Moves on from every stretch and route point that is done. `None` if it took a link.
    #[inline(always)]
    fn pass_waypoints(&mut self) -> Option<Aim> {
        let refresh = self.agent.deflected && self.is_due(REFRESH_PERIOD);
        self.agent.deflected &= !refresh;
        let mut next = self.next_point(refresh);
        // Carried wide of a corner by its own speed, it may have the next one in sight already.
        let (velocity, top_speed) =
            (self.agent.motion.velocity, self.agent.settings.locomotion.max_speed);
        if !refresh
            && !next.bend.is_end
            && velocity.dot(next.offset) < 0.0
            && velocity.length() > 0.5 * top_speed
            && self.agent.caution < 0.05
        {
            next = self.next_point(true);
        }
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
                (agent.location, agent.footing) = (
                    landing,
                    Footing::Link { index: Some(end / 2), start: agent.position, arc_height: 0.0 },
                );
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
            } else if self.is_rounding_wall() && self.agent.progress == Progress::Complete {
                (self.agent.leg, self.agent.failed_roundings) = (Leg::Direct, 0);
                break;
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

    fn is_rounding_wall(&self) -> bool {
        self.grid.is_some() && self.agent.leg == Leg::Rounding
    }

    pub fn has_further_point(&self) -> bool {
        self.is_rounding_wall()
            || matches!(&self.agent.order, Order::Route { points, next, looped } if next + 1 < points.len() || (*looped && points.len() > 1))
    }

    fn advance_route(&mut self) -> Option<Vec3> {
        let goes_on = self.agent.progress == Progress::Complete && self.has_further_point();
        let Order::Route { points, next, .. } = &mut self.agent.order else { return None };
        goes_on.then(|| {
            *next = (*next + 1) % points.len();
            points[*next]
        })
    }
}
