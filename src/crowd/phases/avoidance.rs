//! Turns an agent's preferred velocity into one that keeps clear of others, with the solver that
//! the steering batches use too.

use glam::Vec2;

use super::integration::ROUNDING;
use super::{Neighbour, Yielding};
use crate::crowd::agent::{Agent, Arrival};
use crate::crowd::bodies::Kind;
use crate::crowd::preferred::Preference;
use crate::crowd::step::{Scratch, Situation};
use crate::crowd::tuning::TUNING;
use crate::navmesh::RayEnd;
use crate::steering::Movement;
use crate::steering::avoidance::{Outlook, Wall};
use crate::steering::half_planes::HalfPlane;
use crate::steering::lanes::{greater, lesser};
use crate::stored::stored;

/// Seconds ahead that an agent keeps from walking into a wall while others deflect it.
const WALL_HORIZON: f32 = 0.15;
/// Bodies that make a pile.
const PILE: usize = 8;

/// What an agent chose when it last looked ahead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avoidance {
    /// The turn from its preferred direction, as a cosine and a sine.
    turn: Vec2,
    manoeuvre: Manoeuvre,
    /// The velocity that it would take if those in its way made room.
    pub intent: Vec2,
    /// What they leave of that, before the limits on acceleration and turning.
    pub chosen: Vec2,
    /// Whether it has left its line since it last looked for its next bend.
    pub is_deflected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Manoeuvre {
    None,
    /// It steps aside at this velocity, and does not go back to its spot yet.
    MakingWay(Vec2),
    /// It walks out of a pile at this velocity.
    Dispersing(Vec2),
}

impl Default for Avoidance {
    fn default() -> Self {
        Self {
            turn: Vec2::X,
            manoeuvre: Manoeuvre::None,
            intent: Vec2::ZERO,
            chosen: Vec2::ZERO,
            is_deflected: false,
        }
    }
}

impl Avoidance {
    pub fn is_making_way(&self) -> bool {
        matches!(self.manoeuvre, Manoeuvre::MakingWay(_))
    }
}

pub(crate) struct Avoided {
    /// The velocity to move at, shove included.
    pub velocity: Vec2,
    /// From 0 to 1: how much of its preferred speed others deny it.
    pub delay: f32,
}

impl Agent {
    /// Also updates its motion.
    #[inline(always)]
    pub(in crate::crowd) fn avoid(
        &mut self,
        preference: &Preference,
        yielding: Yielding,
        here: &Situation,
        scratch: &mut Scratch,
    ) -> Avoided {
        let (locomotion, time_step) = (self.settings.locomotion, here.time_step);
        let (preferred, top_speed) =
            (preference.velocity(), greater(locomotion.max_speed, preference.speed));
        scratch.solver.walls.clear();
        if std::mem::take(&mut self.control.is_forced) {
            (self.avoidance.intent, self.avoidance.is_deflected) = (preferred, true);
            self.avoidance.chosen = preferred;
            scratch.solver.limits().clear();
            return Avoided { velocity: self.motion.velocity, delay: 0.0 };
        }
        if here.looks {
            self.avoidance.turn = self.look_ahead(preference, yielding, here, scratch);
            self.avoidance.manoeuvre = self.choose_manoeuvre(yielding, &scratch.neighbours, here);
        }
        let steered = self.avoidance.turn.rotate(preferred);
        let intent = match self.avoidance.manoeuvre {
            Manoeuvre::None => steered,
            Manoeuvre::MakingWay(aside) => (steered + aside).clamp_length_max(top_speed),
            Manoeuvre::Dispersing(velocity) => {
                scratch.solver.encounters.retain(|encounter| encounter.is_heedless);
                velocity
            }
        };

        let (mut wanted, mut separation) = (intent, Vec2::ZERO);
        if !scratch.solver.encounters.is_empty() {
            let is_limited =
                scratch.solver.keep_distance(&mut wanted, locomotion.max_acceleration, time_step);
            if is_limited || preference.border.is_some_and(|border| border.excludes(wanted)) {
                let horizon = greater(WALL_HORIZON, time_step);
                self.find_walls(top_speed * horizon, here, scratch);
                scratch.solver.keep_off_walls(horizon);
                preference
                    .border
                    .into_iter()
                    .for_each(|border| scratch.solver.limits().push(border));
                wanted = scratch.solver.limits().nearest(wanted, top_speed);
            }
            separation = scratch.solver.separation(
                intent == Vec2::ZERO,
                locomotion.max_acceleration,
                time_step,
            );
        }
        let delay = match preference.speed > 0.0 {
            true => 1.0 - wanted.dot(preference.direction) / preference.speed,
            false => 0.0,
        };
        self.avoidance.intent = intent;
        self.avoidance.is_deflected |= wanted != preferred || separation != Vec2::ZERO;
        if locomotion.movement == Movement::HeadingFirst {
            self.drift = separation.clamp_length_max(top_speed);
        } else if separation != Vec2::ZERO {
            wanted = (wanted + separation.clamp_length_max(top_speed)).clamp_length_max(top_speed);
        }
        self.motion = locomotion.follow(self.motion, wanted, time_step);
        let (free, velocity) = (self.velocity(), self.keep_apart(here, scratch));
        let is_in_contact = velocity != free && locomotion.movement == Movement::Free;
        self.avoidance.chosen = if is_in_contact { velocity } else { wanted };
        Avoided { velocity, delay: lesser(greater(delay, 0.0), 1.0) }
    }

    #[inline(always)]
    fn look_ahead(
        &self,
        preference: &Preference,
        yielding: Yielding,
        here: &Situation,
        scratch: &mut Scratch,
    ) -> Vec2 {
        if preference.speed == 0.0 || scratch.solver.encounters.is_empty() {
            return Vec2::X;
        }
        // Someone who stands beyond the spot where it will stop is not in the way.
        let horizon =
            lesser(here.around.settings.avoidance_horizon, preference.room / preference.speed);
        let keep_right = match yielding {
            Yielding { meets_stream: true, .. } => TUNING.keep_right,
            Yielding { meets_cluster: true, .. } => {
                TUNING.circling.copysign(self.motion.velocity.perp_dot(preference.direction))
            }
            _ => 0.0,
        };
        let mut outlook =
            Outlook::new(preference.direction, preference.speed, here.body.velocity, horizon);
        outlook.keep_right = keep_right;
        outlook.glance = TUNING.glance * greater(1.0 - self.headway.waited / TUNING.give_time, 0.0);
        if let Some(opening) = preference.opening {
            outlook.opening = opening;
            outlook.patience = if keep_right == 0.0 { TUNING.patience } else { 0.0 };
        }
        if !scratch.solver.is_obstructed(&outlook) {
            return Vec2::X;
        }
        self.find_walls(preference.speed * horizon, here, scratch);
        if let Some(HalfPlane { normal, least }) = preference.border {
            let distance = -least * TUNING.border_time;
            scratch.solver.add_wall(Wall::facing(normal, distance, preference.speed * horizon));
        }
        scratch.solver.look_ahead(&outlook)
    }

    #[inline(always)]
    fn choose_manoeuvre(
        &mut self,
        yielding: Yielding,
        neighbours: &[Neighbour],
        here: &Situation,
    ) -> Manoeuvre {
        if here.body.kind == Kind::Idle && neighbours.len() >= PILE {
            let count_within = |diameters: f32| {
                let is_near =
                    |own: &&Neighbour| own.distance < diameters * (own.distance - own.gap);
                neighbours.iter().filter(is_near).count()
            };
            match self.avoidance.manoeuvre {
                Manoeuvre::Dispersing(velocity) if count_within(TUNING.dispersed) >= PILE => {
                    return Manoeuvre::Dispersing(self.rebound(velocity, here));
                }
                _ if count_within(TUNING.piled) >= PILE => {
                    if !self.control.is_stopped {
                        self.arrival = Arrival::Settling;
                    }
                    return Manoeuvre::Dispersing(
                        dispersal(here.slot) * self.settings.locomotion.max_speed,
                    );
                }
                _ => {}
            }
        }
        match yielding.is_passed || yielding.sidestep != Vec2::ZERO {
            true => Manoeuvre::MakingWay(yielding.sidestep),
            false => Manoeuvre::None,
        }
    }

    /// What is left of the velocity of one who disperses, if a wall is just ahead.
    fn rebound(&self, velocity: Vec2, here: &Situation) -> Vec2 {
        let (target, mask) = (here.point_at(velocity * here.look_interval), self.settings.mask());
        let RayEnd::Blocked(exit) = here.mesh.walk_ray(self.location, target, mask, |_| {}) else {
            return velocity;
        };
        let (_, wall) = here.mesh.touch(self.location.point, target, exit, mask);
        velocity.reflect((wall.end - wall.start).as_vec2().perp().normalize())
    }

    /// What the bodies that it touches, and the cells of its field, leave of its velocity.
    #[inline(always)]
    fn keep_apart(&mut self, here: &Situation, scratch: &mut Scratch) -> Vec2 {
        let (wanted, time_step) = (self.velocity(), here.time_step);
        let speed = wanted.length_squared().sqrt();
        let is_limited = scratch.solver.keep_apart(wanted, speed, time_step);
        let cannot_slip = self.settings.locomotion.movement == Movement::HeadingFirst
            && wanted == self.motion.velocity;
        let mut velocity = wanted;
        if cannot_slip {
            let heading = self.motion.heading;
            let speed = scratch.solver.limits().fastest_along(heading, speed);
            (velocity, self.avoidance.is_deflected) =
                (heading * self.speed_before_wall(speed, here), true);
        } else if self.is_led_by_velocity() || !scratch.solver.limits().all().is_empty() {
            if is_limited {
                velocity = scratch.solver.limits().nearest(wanted, speed);
            }
            // Sliding along a wall must not carry it into someone.
            if let Some(slid) = self.deflection_by_walls(velocity, here) {
                let direction = slid.normalize_or_zero();
                velocity =
                    direction * scratch.solver.limits().fastest_along(direction, slid.length());
            }
        }
        let Some(field) = here.grid else { return velocity };
        let allowed = self.keep_off_blocked_cells(field, velocity, time_step);
        if allowed == velocity {
            return velocity;
        }
        let direction = allowed.normalize_or_zero();
        direction * scratch.solver.limits().fastest_along(direction, allowed.length())
    }

    /// Whether only its velocity keeps it on the mesh, as the engine moves it where its order leads.
    #[inline(always)]
    fn is_led_by_velocity(&self) -> bool {
        self.settings.external_body && self.control.drive.is_none()
    }

    /// What walls would make of `velocity` in this step, if they would change it.
    #[inline]
    fn deflection_by_walls(&self, velocity: Vec2, here: &Situation) -> Option<Vec2> {
        let target = here.point_at(velocity * here.time_step);
        let reached = here.mesh.slide(self.location, target, self.settings.mask(), |_| {}).point;
        (reached.distance(target) > ROUNDING).then(|| here.offset_to(reached) / here.time_step)
    }

    /// A body that cannot slip sideways stops at a wall, rather than slide along it.
    fn speed_before_wall(&self, speed: f32, here: &Situation) -> f32 {
        let (mesh, at, mask) = (here.mesh, self.location, self.settings.mask());
        let velocity = self.motion.heading * speed;
        if self.deflection_by_walls(velocity, here).is_none() {
            return speed;
        }
        let target = here.point_at(velocity * here.time_step);
        let RayEnd::Blocked(obstruction) = mesh.walk_ray(at, target, mask, |_| {}) else {
            return speed;
        };
        let (contact, _) = mesh.touch(at.point, target, obstruction, mask);
        (at.point.distance(contact.point) * mesh.step() / here.time_step).min(speed)
    }

    /// Gives the solver the walls within `reach` metres.
    #[inline]
    fn find_walls(&self, reach: f32, here: &Situation, scratch: &mut Scratch) {
        let (solver, step, radius) = (&mut scratch.solver, here.mesh.step(), self.settings.radius);
        solver.walls.clear();
        if let Some(field) = here.grid {
            field.visit_walls(
                self.position,
                radius,
                reach.min(4.0 * radius),
                |normal, distance| {
                    solver.add_wall(Wall::facing(normal, distance, radius + distance));
                },
            );
        }
        let (reach, mask) = (f64::from(reach / step), self.settings.mask());
        here.mesh.visit_walls(self.location, reach, mask, &mut scratch.flood, |wall, _| {
            let along = (wall.end - wall.start).as_vec2() * step;
            solver.add_wall(Wall { start: here.offset_to(wall.start), along });
        });
    }
}

/// A velocity, in top speeds, for a slot. Those of many slots cover a disc evenly, so a pile that
/// keeps to them spreads out as fast as its rim can walk. They are Roberts's sequence R2.
fn dispersal(slot: u32) -> Vec2 {
    let fraction = |factor: u32| slot.wrapping_mul(factor) as f32 / u32::MAX as f32;
    let speed = (0.01 + 0.99 * fraction(0xc13f_a9a9)).sqrt();
    Vec2::from_angle(std::f32::consts::TAU * fraction(0x91e1_0da5)) * speed
}

stored! { struct Avoidance { 1 turn, 2 manoeuvre, 3 intent, 4 is_deflected, 5 chosen = Vec2::ZERO } }
stored! { enum Manoeuvre { 0 None, 1 MakingWay(1 velocity), 2 Dispersing(1 velocity) } }
