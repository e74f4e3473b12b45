//! Keeps a chaser after its quarry.

use glam::Vec2;

use super::Follower;
use super::follow::Aim;
use crate::crowd::agent::{Agent, Arrival, Order};
use crate::crowd::report::EventKind;

#[derive(Clone, Copy)]
pub(super) struct Quarry {
    /// The distance between centres that counts as caught.
    reach: f32,
    velocity: Vec2,
}

impl Agent {
    /// The body that it chases, if any.
    #[inline(always)]
    pub(in crate::crowd) fn chased(&self) -> Option<u32> {
        if let Order::ChaseAgent(key) = self.order { Some(key.slot) } else { None }
    }
}

impl Follower<'_> {
    /// Moves the goal to the agent that it chases.
    #[inline(always)]
    pub fn track_quarry(&mut self) -> Option<Quarry> {
        let (settings, mesh) = (&self.agent.settings, self.here.mesh);
        if let Order::ChasePoint { velocity } = self.agent.order {
            return Some(Quarry { reach: settings.arrival_radius, velocity });
        }
        let target = &self.here.around.bodies.all[self.agent.chased()? as usize];
        let reach = settings.arrival_radius + settings.radius + target.radius;
        let position = mesh.layout.lattice.place(target.point, target.elevation);
        if position != self.agent.goal {
            self.agent.retarget(mesh, position, self.crossed);
        }
        Some(Quarry { reach, velocity: target.velocity })
    }

    /// A chaser brakes only for what it gains on its quarry. If it braked for the quarry's place,
    /// it would stay a step short of one that flees.
    pub fn chase_speed(&mut self, next: Aim, quarry: Quarry) -> f32 {
        let (settings, time_step) = (&self.agent.settings, self.here.time_step);
        let (locomotion, top_speed) = (settings.locomotion, settings.locomotion.max_speed);
        let sprint = (quarry.velocity.length() * settings.sprint_ratio)
            .clamp(top_speed, top_speed * settings.sprint_limit);
        let sprint = self.cornering_speed(next, sprint);
        // Once in reach it stays so a little further out, so that the event does not flicker.
        let was_in_reach = self.agent.arrival == Arrival::InReach;
        let slack = if was_in_reach { 0.5 * settings.radius } else { 0.0 };
        let reach = (quarry.reach)
            .max(locomotion.turning_radius(self.agent.motion.velocity.length()))
            .max(4.0 * self.here.mesh.step());
        let braking_distance = sprint * (sprint / locomotion.max_acceleration + time_step);
        let distance = self
            .distance_to_end(next, reach + slack + braking_distance)
            .filter(|_| self.agent.plan.is_last_stretch());
        let room = distance.map(|distance| distance - reach + 0.5 * settings.arrival_radius);

        let is_in_reach = distance.is_some_and(|distance| distance <= reach + slack);
        if is_in_reach && !was_in_reach {
            self.agent.raise(EventKind::Arrived);
        }
        self.agent.arrival = if is_in_reach { Arrival::InReach } else { Arrival::UnderWay };
        let Some(room) = room else { return sprint };
        let receding = quarry.velocity.dot(next.offset.normalize_or_zero()).max(0.0);
        let closing =
            if room > 0.0 { locomotion.stopping_speed(room, time_step) } else { room / time_step };
        (receding + closing).clamp(0.0, sprint)
    }
}
