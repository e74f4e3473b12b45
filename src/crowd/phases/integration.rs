//! Moves an agent along the mesh, and turns it.

use glam::Vec2;

use crate::crowd::agent::{Agent, Arrival};
use crate::crowd::step::Situation;
use crate::steering::Movement;

/// Lattice steps by which rounding may shift a move.
pub(super) const ROUNDING: f32 = 4.0;
/// The share of its top speed below which an agent does not turn to face its way.
const TURNING_SPEED: f32 = 0.05;

impl Agent {
    /// `velocity` includes the shove.
    #[inline(always)]
    pub(in crate::crowd) fn advance(&mut self, mut velocity: Vec2, here: &Situation) {
        let (mesh, time_step) = (here.mesh, here.time_step);
        if !self.settings.external_body {
            let (from, target) = (self.location, here.point_at(velocity * time_step));
            let reached =
                mesh.slide(from, target, self.settings.mask(), |edge| self.plan.cross(mesh, edge));
            // Grazing a corner can miss by rounding alone, which must not turn the agent.
            if reached.point != target && reached.point.distance(target) > ROUNDING {
                velocity =
                    (here.offset_to(reached.point) / time_step).clamp_length_max(velocity.length());
                self.avoidance.is_deflected = true;
            }
            (self.location, self.position) = (reached, mesh.position(reached));
        }
        let is_loose = self.arrival == Arrival::Settling || self.control.drive.is_some();
        if is_loose && self.is_idle() && !self.control.is_stopped {
            self.plan.reset(self.location);
        }

        let (locomotion, shove) = (&self.settings.locomotion, self.control.shove);
        if shove != Vec2::ZERO {
            // A shove is spent on whatever it hit, and fades at the rate that the body can brake.
            let direction = shove.normalize_or_zero();
            let left = shove.length().min((velocity - self.motion.velocity).dot(direction));
            self.control.shove =
                direction * (left - locomotion.max_acceleration * time_step).max(0.0);
            (self.avoidance.is_deflected, self.drift) = (true, Vec2::ZERO);
            return;
        }
        match self.drift == Vec2::ZERO {
            true => self.motion.velocity = velocity,
            false => self.drift = velocity - self.motion.velocity,
        }
        // A body that is only jostled keeps facing its way.
        let speed = velocity.length_squared().sqrt();
        if locomotion.movement == Movement::Free && speed > TURNING_SPEED * locomotion.max_speed {
            let withheld = (locomotion.max_speed - speed).max(0.0) * self.headway.delay;
            let facing = velocity + self.direction * withheld;
            self.motion.heading = locomotion.turn(self.motion.heading, facing, speed, time_step);
        }
    }
}
