//! Turns a wish into a velocity that keeps clear of others and of walls.
//!
//! There are two layers. Looking ahead uses ORCA, and may fail in a throng. Contact limits let
//! each of two bodies close only half of the gap between them in a step; standing still always
//! satisfies those, so bodies do not overlap however the first layer fares.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec3Swizzles};

use super::bodies::{Body, Kind};
use super::right_of_way::{Duty, duty, insistent_claim};
use super::walker::{ROUNDING, Walker};

use crate::navmesh::{NONE, RayEnd};
use crate::steering::Movement;
use crate::steering::half_planes::HalfPlane;
use crate::steering::neighbours::Nearest;
use crate::steering::orca::{Encounters, LANES, tie_break};

/// Seconds ahead that an agent keeps from walking into a wall while it dodges.
const WALL_HORIZON: f32 = 0.2;
/// Seconds between an agent's searches for neighbours; in between it keeps the same ones.
const SEARCH_INTERVAL: f32 = 0.1001;
/// The most seconds between two looks ahead.
const LOOK_AHEAD_INTERVAL: f32 = 0.0667;
/// The share of the crowd's horizon that idlers look ahead, and that a stalled agent still does.
const IDLE_HORIZON: f32 = 0.5;
const STALLED_HORIZON: f32 = 0.3;
/// The tangent of the angle by which a stalled agent turns aside from an oncoming stream.
const SIDESTEP: f32 = 1.5;
/// The share of their radii that stalled agents give up to edge past a stream.
const SQUEEZE: f32 = 0.15;
/// Seconds in which bodies that overlap move apart.
const SEPARATION_TIME: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub index: u32,
    /// Metres from the agent; never zero.
    pub offset: Vec2,
    pub distance: f32,
    /// Metres between the two bodies; negative if they overlap.
    pub gap: f32,
}

impl Neighbour {
    /// Whether a straight walk by `leg` would bump into it.
    pub fn is_in_the_way(&self, leg: Vec2) -> bool {
        let along = (self.offset.dot(leg) / leg.length_squared()).min(1.0);
        along > 0.0 && (self.offset - leg * along).length() < self.distance - self.gap
    }
}

impl Walker<'_> {
    /// Fills the scratch list with the nearest bodies that the agent avoids.
    #[inline(always)]
    pub fn find_neighbours(&mut self) {
        let (own, bodies) = (self.body, self.around.bodies);
        let period = ((SEARCH_INTERVAL / self.around.time_step) as u32).max(1);
        // At speed in a throng, someone beyond the nearest few can come into contact sooner.
        let closing = 2.0 * own.velocity.length() * SEARCH_INTERVAL;
        let is_hemmed_in = self.agent.neighbours[LANES - 1] != NONE
            && self.agent.sight_range < 2.5 * own.radius + closing;
        if self.is_due(period) || is_hemmed_in || self.agent.sight_range.is_infinite() {
            self.search_neighbours(period as f32 * self.around.time_step);
        }
        self.scratch.neighbours.clear();
        for index in self.agent.neighbours.into_iter().take_while(|&index| index != NONE) {
            let present = |other: &&Body| other.kind != Kind::Absent && own.avoids(other);
            let Some(other) = bodies.all.get(index as usize).filter(present) else { continue };
            let offset = match other.point == own.point {
                true => tie_break(self.slot, index) * self.mesh.step(),
                false => self.offset_to(other.point),
            };
            let distance = offset.length();
            self.scratch.neighbours.push(Neighbour {
                index,
                offset,
                distance,
                gap: distance - own.radius - other.radius,
            });
        }
    }

    /// The result must serve for `lifetime` seconds.
    #[inline(always)]
    fn search_neighbours(&mut self, lifetime: f32) {
        let (own, bodies) = (self.body, self.around.bodies);
        let speed = self.agent.settings.locomotion.max_speed.max(own.velocity.length());
        let contact_range = own.radius + speed * (2.0 * lifetime + self.around.time_step);
        // Others come closer too, so a mover looks further than it will go itself.
        let horizon = self.around.settings.avoidance_horizon
            * if own.kind == Kind::Idle { IDLE_HORIZON } else { 1.3 };
        let range = (own.radius + speed * horizon).min(self.agent.sight_range).max(contact_range);
        let is_avoided = |index: u32| own.avoids(&bodies.all[index as usize]);
        let nearest = match own.avoided_layers {
            0 => Nearest::<LANES>::EMPTY,
            _ => bodies.grid.nearest(own.position.xz(), range, self.slot, is_avoided),
        };
        // In a throng the nearest few are close by, so next time a small search will do.
        self.agent.sight_range = nearest.furthest().map_or(range * 1.5, |furthest| furthest * 1.15);
        let mut found = nearest.indices();
        self.agent.neighbours = std::array::from_fn(|_| found.next().unwrap_or(NONE));
    }

    /// Whether an agent at rest has any reason to move.
    pub fn is_disturbed(&self) -> bool {
        self.scratch.neighbours.iter().any(|neighbour| {
            let other = &self.around.bodies.all[neighbour.index as usize];
            neighbour.gap < -0.02 * self.body.radius
                || other.velocity != Vec2::ZERO
                || other.intent != Vec2::ZERO
        })
    }

    /// Updates the agent's motion, and returns the velocity to move at, shove included.
    #[inline(always)]
    pub fn avoid(&mut self, wish: Vec2) -> Vec2 {
        let locomotion = self.agent.settings.locomotion;
        let time_step = self.around.time_step;
        let top_speed = locomotion.max_speed.max(wish.length());
        self.scratch.walls.clear();
        let mut knows_walls = false;
        self.contend();
        let intent = match self.back_off(top_speed) {
            Some(retreat) => retreat,
            None if self.keeps_last_intent(wish) => {
                if self.agent.is_dodging {
                    self.agent.intent
                } else {
                    wish
                }
            }
            None => {
                let intent = self.look_ahead(wish, top_speed, &mut knows_walls);
                self.agent.is_dodging = intent != wish;
                intent
            }
        };
        self.agent.intent = intent;
        self.agent.motion = locomotion.follow(self.agent.motion, intent, time_step);

        let (separation, free) =
            (self.limit_contacts(top_speed), self.agent.motion.velocity + self.agent.shove);
        let wanted = free + separation;
        self.agent.drift = separation;
        let steers_by_heading = locomotion.movement == Movement::HeadingFirst
            && separation == Vec2::ZERO
            && self.agent.shove == Vec2::ZERO;
        if steers_by_heading {
            let heading = self.agent.motion.heading;
            self.agent.deflected = true;
            return heading
                * self.speed_before_wall(
                    self.scratch.planes.fastest_along(heading, wanted.length()),
                );
        }
        let fastest = top_speed.max(free.length());
        let mut velocity = wanted;
        self.agent.deflected |= intent != wish || separation != Vec2::ZERO;
        if self.scratch.planes.exclude(wanted) {
            self.agent.deflected = true;
            if !knows_walls {
                self.find_walls(wanted.length() * time_step);
            }
            for &(normal, distance) in &self.scratch.walls {
                self.scratch.planes.push(HalfPlane { normal, least: -distance / time_step });
            }
            velocity = self.scratch.planes.nearest(wanted, fastest);
        } else if separation != Vec2::ZERO {
            velocity = wanted.clamp_length_max(fastest);
        }
        if self.scratch.planes.all().is_empty() {
            return velocity;
        }
        // Sliding along a wall must not carry it into someone.
        let Some(slid) = self.deflection_by_walls(velocity) else { return velocity };
        let direction = slid.normalize_or_zero();
        direction * self.scratch.planes.fastest_along(direction, slid.length())
    }

    /// Looking ahead is most of a step's work, and its answer changes slowly. So at cruising
    /// speed an agent does it only now and then; contact limits still hold in every step.
    #[inline(always)]
    fn keeps_last_intent(&self, wish: Vec2) -> bool {
        let period = ((LOOK_AHEAD_INTERVAL / self.around.time_step) as u32).max(1);
        let cruise = 0.9 * self.agent.settings.locomotion.max_speed;
        let is_cruising = self.body.kind == Kind::Moving
            && wish.length_squared() > cruise * cruise
            && self.body.course.dot(self.agent.course) > 0.9;
        is_cruising && self.agent.borrowed_claim == 0 && !self.is_due(period)
    }

    /// What walls would make of `velocity` in this step, if they would change it.
    fn deflection_by_walls(&self, velocity: Vec2) -> Option<Vec2> {
        let target = self.target_of(velocity);
        let reached =
            self.mesh.slide(self.agent.location, target, self.agent.settings.mask(), |_| {}).point;
        (reached.distance(target) > ROUNDING)
            .then(|| self.offset_to(reached) / self.around.time_step)
    }

    /// A body that cannot slip sideways stops at a wall, rather than slide along it.
    fn speed_before_wall(&self, speed: f32) -> f32 {
        let (mesh, at, mask) = (self.mesh, self.agent.location, self.agent.settings.mask());
        let velocity = self.agent.motion.heading * speed;
        if self.deflection_by_walls(velocity).is_none() {
            return speed;
        }
        let target = self.target_of(velocity);
        let RayEnd::Blocked(obstruction) = mesh.walk_ray(at, target, mask, |_| {}) else {
            return speed;
        };
        let (contact, _) = mesh.touch(at.point, target, obstruction, mask);
        (at.point.distance(contact.point) * mesh.step() / self.around.time_step).min(speed)
    }

    #[inline(always)]
    fn look_ahead(&mut self, wish: Vec2, top_speed: f32, knows_walls: &mut bool) -> Vec2 {
        let (own, bodies, chased) = (self.body, &self.around.bodies.all, self.chased());
        let squeeze = self.squeeze();
        let mut encounters = Encounters::default();
        let mut claims = [0; LANES];
        let mut counterflow: f32 = 0.0;
        let mut meets_heap = false;
        for neighbour in
            self.scratch.neighbours.iter().filter(|neighbour| Some(neighbour.index) != chased)
        {
            let other = &bodies[neighbour.index as usize];
            // With no branch, since who is ahead and who comes the other way cannot be predicted.
            let is_ahead =
                (other.kind == Kind::Moving) & (neighbour.offset.dot(self.agent.course) > 0.0);
            let is_oncoming = other.course.dot(self.agent.course) < -0.2;
            let flow = select_unpredictable(is_oncoming, 1.0, other.counterflow * 0.9);
            counterflow = counterflow.max(select_unpredictable(is_ahead, flow, 0.0));
            if own.kind == Kind::Moving && other.kind == Kind::Idle && neighbour.gap < own.radius {
                let is_mate = other.has_reached(self.agent.goal, own.radius);
                meets_heap |= is_mate;
                // Idlers that are packed too tightly to step aside are edged past like a stream.
                if !is_mate && self.agent.stall > 1.0 {
                    counterflow = 1.0;
                }
            }
            // Someone who stands beside or beyond the spot where it will stop is not in the way.
            if other.intent == Vec2::ZERO
                && other.velocity == Vec2::ZERO
                && self.last_leg.is_some_and(|leg| !neighbour.is_in_the_way(leg))
            {
                continue;
            }
            let (velocity, share) = match duty(own, other) {
                Duty::None => continue,
                Duty::Half => (other.velocity, 0.5),
                Duty::Whole => (other.velocity, 1.0),
                Duty::Yield(claim) => {
                    claims[encounters.len()] = claim;
                    (other.intent, 1.0)
                }
            };
            let reach =
                (own.radius + other.radius) * if other.kind == Kind::Fixed { 1.0 } else { squeeze };
            encounters.push(neighbour.offset, velocity, reach, share);
        }
        (self.agent.counterflow, self.agent.borrowed_claim) = (counterflow, 0);
        if encounters.len() == 0 {
            return wish;
        }

        // Against a stream, everyone who is held up turns the same way, so lanes form. The same
        // turn takes latecomers round those at their goal, to where there is still room.
        let turn = if self.agent.precedence > 0.0 { 0.3 } else { 1.0 }
            * if meets_heap { 0.5 } else { counterflow }
            * self.agent.slowness
            * SIDESTEP;
        let wish = if turn > 0.0 {
            (wish - wish.perp() * turn) / (1.0 + turn * turn).sqrt()
        } else {
            wish
        };
        let horizon = self.around.settings.avoidance_horizon
            * if own.kind == Kind::Idle {
                IDLE_HORIZON
            } else {
                1.0 - (1.0 - STALLED_HORIZON) * self.agent.slowness
            };
        let mut limits = [HalfPlane::default(); LANES];
        let mut is_clear = true;
        for ((limit, plane), claim) in limits
            .iter_mut()
            .zip(encounters.half_planes(own.velocity, wish, horizon.max(self.around.time_step)))
            .zip(claims)
        {
            *limit = plane;
            let excludes = plane.excludes(wish);
            is_clear &= !excludes;
            self.agent.borrowed_claim = self.agent.borrowed_claim.max(claim * u16::from(excludes));
        }
        if is_clear || self.agent.precedence > 0.0 {
            return wish;
        }

        let wall_horizon = WALL_HORIZON.max(self.around.time_step);
        self.find_walls(top_speed * wall_horizon);
        *knows_walls = true;
        let planes = &mut self.scratch.planes;
        planes.clear();
        for &(normal, distance) in &self.scratch.walls {
            planes.push(HalfPlane { normal, least: -distance / wall_horizon });
        }
        limits[..encounters.len()].iter().for_each(|&limit| planes.push(limit));
        planes.nearest(wish, top_speed)
    }

    /// The share of their radii that agents keep. One that is held up edges through a little.
    fn squeeze(&self) -> f32 {
        1.0 - SQUEEZE * self.agent.counterflow * (2.0 * self.agent.slowness - 0.6).clamp(0.0, 1.0)
    }

    /// Sets the scratch planes to the contact limits. Returns the velocity that ends overlaps.
    #[inline(always)]
    fn limit_contacts(&mut self, top_speed: f32) -> Vec2 {
        let (own, time_step, chased) = (self.body, self.around.time_step, self.chased());
        let stride = (top_speed + self.agent.shove.length()) * time_step;
        let squeeze = self.squeeze();
        let mut separation = Vec2::ZERO;
        self.scratch.planes.clear();
        for neighbour in
            self.scratch.neighbours.iter().filter(|neighbour| neighbour.gap < 2.0 * stride)
        {
            let other = &self.around.bodies.all[neighbour.index as usize];
            let away = neighbour.offset / -neighbour.distance;
            let is_fixed = other.kind == Kind::Fixed;
            let radius = own.radius
                - if is_fixed { 0.0 } else { (1.0 - squeeze) * (own.radius + other.radius) };
            let gap = neighbour.distance - radius - other.radius;
            // Only a chaser trusts the other to keep going; it has to come close at full speed.
            let receding = if Some(neighbour.index) == chased {
                (-other.velocity.dot(away)).max(0.0)
            } else {
                0.0
            };
            let allowance =
                gap.max(0.0) / if is_fixed { time_step } else { 2.0 * time_step } + receding;
            // Bodies that were put on top of each other would pin each other from all sides.
            if is_fixed || gap > -0.25 * (own.radius + other.radius) {
                self.scratch.planes.push(HalfPlane { normal: away, least: -allowance });
            } else {
                self.agent.braking = self.agent.braking.max(time_step);
            }
            if gap < -0.02 * own.radius {
                separation += other.way_out(-neighbour.offset, radius, away)
                    / SEPARATION_TIME.max(2.0 * time_step);
            }
        }
        // Those round it must give it the room.
        if separation != Vec2::ZERO && (own.kind == Kind::Idle || self.agent.braking > 0.0) {
            self.agent.intent += separation.clamp_length_max(top_speed);
            self.agent.borrowed_claim = self.agent.borrowed_claim.max(insistent_claim(self.agent));
        }
        separation
    }

    /// Lists the walls within `reach` metres that the agent stands in front of. A wall's ends
    /// are left out, since paths graze them.
    fn find_walls(&mut self, reach: f32) {
        const MOST_WALLS: usize = 8;
        let (at, step, walls) = (self.agent.location, self.mesh.step(), &mut self.scratch.walls);
        if let Some(field) = self.grid {
            field.visit_walls(
                self.agent.position,
                self.agent.settings.radius,
                reach,
                |normal, distance| {
                    walls.extend((walls.len() < MOST_WALLS / 2).then_some((normal, distance)))
                },
            );
        }
        self.mesh.visit_walls(
            at,
            f64::from(reach / step),
            self.agent.settings.mask(),
            &mut self.scratch.flood,
            |wall, offset| {
                let along = wall.end - wall.start;
                if (0..=along.length_squared()).contains(&along.dot(at.point - wall.start))
                    && walls.len() < MOST_WALLS
                {
                    walls.push((along.as_vec2().perp().normalize(), offset.length() as f32 * step));
                }
            },
        );
    }
}
