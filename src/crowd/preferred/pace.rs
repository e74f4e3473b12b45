//! How fast an agent goes along its path: it brakes for corners and for its end.

use glam::{Vec2, Vec3Swizzles};

use super::Follower;
use super::follow::Aim;
use crate::crowd::agent::{Arrival, Order, Progress};
use crate::crowd::tuning::TUNING;
use crate::steering::{Locomotion, Movement};

/// Bends that an agent looks at when it brakes for corners.
const MAX_BENDS: usize = 12;

impl Follower<'_> {
    /// The length of the path if it ends within `horizon` metres.
    #[inline(always)]
    pub fn distance_to_end(&self, next: Aim, horizon: f32) -> Option<f32> {
        if next.distance > horizon {
            return None;
        }
        let (mesh, mut last, mut length) = (self.here.mesh, self.agent.location.point, 0.0);
        for bend in self.agent.plan.bends_from(mesh, next.bend) {
            length += std::mem::replace(&mut last, bend.point).distance(bend.point) * mesh.step();
            (length <= horizon).then_some(())?;
        }
        Some(length)
    }

    #[inline(always)]
    pub fn travel_speed(&mut self, next: Aim) -> f32 {
        let (settings, time_step) = (&self.agent.settings, self.here.time_step);
        let (locomotion, is_last_stretch) =
            (settings.locomotion, self.agent.plan.is_last_stretch());
        let cruise = self.cornering_speed(next, locomotion.max_speed);
        let braking_distance =
            cruise * (cruise / (2.0 * locomotion.max_acceleration) + 2.0 * time_step);
        let is_far =
            next.distance > settings.arrival_radius + braking_distance + 4.0 * settings.radius;
        let is_plain = locomotion.movement == Movement::Free
            && self.agent.progress == Progress::Complete
            && self.agent.arrival == Arrival::UnderWay;
        if is_far && is_plain && !self.may_have_no_room() {
            return cruise;
        }

        let speed = self.agent.motion.velocity.length();
        let waits_at_link = settings.manual_links && self.agent.plan.link_ahead().is_some();
        let runs_through = self.has_further_point()
            && matches!(self.agent.progress, Progress::Complete | Progress::Unplanned);
        if !waits_at_link && (!is_last_stretch || runs_through) {
            let is_unsure = next.bend.is_end && self.agent.progress == Progress::Unplanned;
            return if is_unsure { cruise.min(speed) } else { cruise };
        }

        let at_bridge =
            self.agent.order == Order::GoToBridge && self.agent.progress == Progress::Complete;
        if at_bridge && !settings.manual_links {
            return if next.bend.is_end && self.can_enter_link(next) {
                self.arrive()
            } else {
                cruise
            };
        }
        let can_arrive = is_last_stretch
            && matches!(self.agent.progress, Progress::Complete | Progress::Unreachable);
        let arrival_radius =
            if can_arrive && !at_bridge { settings.arrival_radius } else { 0.1 * settings.radius };
        if can_arrive
            && (matches!(self.agent.arrival, Arrival::Easing(_)) || self.has_no_room_left(next))
        {
            self.ease_in();
            return 0.0;
        }
        let (turning_radius, rounding) =
            (locomotion.turning_radius(speed), 4.0 * self.here.mesh.step());
        if can_arrive && !settings.brakes {
            let reach = arrival_radius.max(turning_radius).max(speed * time_step).max(rounding);
            return if self.distance_to_end(next, reach).is_some() {
                self.arrive()
            } else {
                cruise
            };
        }
        let horizon = (arrival_radius + braking_distance).max(turning_radius);
        let Some(distance) = self.distance_to_end(next, horizon) else { return cruise };
        // A point straight ahead can be driven up to; one off to the side would be orbited.
        let heading = self.agent.motion.heading;
        let out_of_arc = 2.0 * turning_radius * heading.perp_dot(next.offset).abs()
            > distance * distance
            || heading.dot(next.offset) < 0.0;
        let is_there =
            distance <= arrival_radius.max(rounding) || (distance <= turning_radius && out_of_arc);
        // It finishes braking before it reports, if there is room to.
        let is_slow = speed <= 1.5 * locomotion.max_acceleration * time_step;
        if is_there && (is_slow || (out_of_arc && turning_radius > 0.0) || self.is_jostled()) {
            if is_slow {
                self.agent.motion.velocity = Vec2::ZERO;
            }
            if can_arrive {
                self.arrive();
                if self.agent.arrival == Arrival::Settling && turning_radius == 0.0 {
                    self.agent.arrival = Arrival::AtSpot(0);
                }
            }
            return 0.0;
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

    /// The speed, up to `top_speed`, from which a free body can make the corners ahead, and turn
    /// onto its next point rather than circle it.
    #[inline(always)]
    pub fn cornering_speed(&self, next: Aim, top_speed: f32) -> f32 {
        let (settings, velocity) = (&self.agent.settings, self.agent.motion.velocity);
        let locomotion = &settings.locomotion;
        if locomotion.movement != Movement::Free {
            return top_speed;
        }
        let swing = TUNING.corner_swing * settings.radius.max(0.25 * settings.height);
        let is_nimble = top_speed * top_speed <= 2.0 * locomotion.max_acceleration * swing;
        let mut speed =
            if is_nimble { top_speed } else { self.speed_for_corners(next, top_speed, swing) };
        let sideways = velocity.perp_dot(next.offset).abs();
        if sideways > 0.0 && (next.bend.is_end || !is_nimble) {
            // A corner may be missed by its swing, and the end must be hit.
            let distance = next.distance + if next.bend.is_end { 0.0 } else { 2.0 * swing };
            let rate = locomotion.max_acceleration * velocity.length() / (2.0 * sideways);
            speed = speed.min(distance * rate.sqrt());
        }
        speed
    }

    fn speed_for_corners(&self, next: Aim, top_speed: f32, swing: f32) -> f32 {
        let (agent, here) = (&*self.agent, self.here);
        let corners =
            agent.plan.points_from(here.mesh, next.bend).map(|at| here.offset_to(at.point));
        let onward = agent.order.next_point().filter(|_| !agent.plan.has_links());
        let corners = corners.chain(onward.map(|point| (point - agent.position).xz()));
        speed_for_corners(corners, &agent.settings.locomotion, top_speed, swing, here.time_step)
    }
}

/// The speed, up to `top_speed`, from which a body can brake so as to swing at most `swing` metres
/// wide at each of `corners`. They are offsets from the body, and the last is the path's end.
fn speed_for_corners(
    corners: impl Iterator<Item = Vec2>,
    locomotion: &Locomotion,
    top_speed: f32,
    swing: f32,
    time_step: f32,
) -> f32 {
    let twice_brakes = 2.0 * locomotion.max_acceleration;
    let horizon = top_speed * (top_speed / twice_brakes + time_step) + 2.0 * swing;
    let (mut speed, mut from, mut walked) = (top_speed, Vec2::ZERO, 0.0);
    // The direction in which it comes into the turn that it is in, and where that began. Corners
    // that are close together make one turn.
    let mut turn: Option<(Vec2, f32)> = None;
    for corner in corners.take(MAX_BENDS) {
        let (direction, length) = (corner - from).normalize_and_length();
        if length == 0.0 {
            continue;
        }
        if let Some((before, start)) = turn {
            let sine = if before.dot(direction) > 0.0 { before.perp_dot(direction) } else { 1.0 };
            let room = (start - speed * time_step).max(0.0);
            speed = speed.min((twice_brakes * (swing / (sine * sine) + 0.8 * room)).sqrt());
        }
        (from, walked) = (corner, walked + length);
        if turn.is_none_or(|(_, start)| walked - start > 4.0 * swing) {
            turn = Some((direction, walked));
        }
        if walked > horizon {
            break;
        }
    }
    speed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_brakes_more_for_a_sharper_or_nearer_corner_and_not_for_a_far_one() {
        let speed = |distance: f32, degrees: f32| {
            let corner = Vec2::X * distance;
            let corners = [corner, corner + Vec2::from_angle(degrees.to_radians()) * 50.0];
            speed_for_corners(corners.into_iter(), &Locomotion::default(), 20.0, 0.5, 0.0)
        };
        // At 20 m/s², a body that turns at right angles at 4.47 m/s swings 0.5 m wide.
        assert!((speed(1e-3, 90.0) - 4.47).abs() < 0.01);
        assert!(speed(1.0, 90.0) < speed(1.0, 30.0) && speed(1.0, 90.0) < speed(5.0, 90.0));
        assert_eq!((speed(1.0, 5.0), speed(15.0, 170.0)), (20.0, 20.0));
    }
}
