//! The velocities that a body wants for the sake of a point, a path or a whim.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::polyline::Waypoint;
use super::{Body, Movement, TINY, direction_of, level};
use crate::error::LARGEST_VALUE;
use crate::hash::combine;
use crate::random::Random;

/// Seconds. An evader looks no further ahead, since a threat may turn.
const EVASION_HORIZON: f32 = 1.0;
/// Seconds in which a wanderer that is turned aside adopts its new heading.
const WANDER_PATIENCE: f32 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub velocity: Vec2,
    /// Metres that the body means to go that way; obstacles beyond do not matter.
    pub distance: f32,
    pub arrived: bool,
}

impl Goal {
    pub fn endless(velocity: Vec2) -> Self {
        Self { velocity, distance: f32::INFINITY, arrived: false }
    }

    fn towards(offset: Vec2, speed: f32) -> Self {
        let velocity = direction_of(offset).unwrap_or_default() * speed;
        Self { velocity, distance: offset.length(), arrived: false }
    }
}

impl Body {
    fn offset_to(&self, point: Vec3) -> Vec2 {
        point.xz() - self.position.xz()
    }

    /// How near counts as there. A point within the turning radius could be orbited for ever;
    /// the margin is for steps, which trace a slightly wider circle.
    fn reach(&self) -> f32 {
        let resolution = 1e-3 + 4.0 * f32::EPSILON * self.position.xz().abs().max_element();
        let turning_radius = 1.01 * self.locomotion.turning_radius(self.speed());
        self.arrival_radius.max(turning_radius).max(resolution)
    }

    pub(super) fn seek(&self) -> Goal {
        self.pursue(0.0)
    }

    pub(super) fn pursue(&self, longest_lead: f32) -> Goal {
        let (offset, speed) = (self.offset_to(self.target), self.locomotion.max_speed);
        let velocity = self.target_velocity.xz();
        let lead = velocity * meeting_time(offset, velocity, speed);
        let goal = Goal::towards(offset + lead.clamp_length_max(longest_lead), speed);
        Goal { arrived: offset.length() <= self.reach(), ..goal }
    }

    pub(super) fn flee(&self, range: f32, threat_velocity: Vec2) -> Option<Goal> {
        let (away, speed) = (-self.offset_to(self.threat), self.locomotion.max_speed);
        if away.length() > range {
            return None;
        }
        // So short that the threat is never expected beyond the body, which would run at it.
        let time = away.length() / (speed + threat_velocity.length()).max(TINY);
        let expected = away - threat_velocity * time.min(EVASION_HORIZON);
        Some(Goal::endless(direction_of(expected).unwrap_or(self.facing()) * speed))
    }

    pub(super) fn arrive(&mut self, goal: Vec3, slowing_distance: f32, time_step: f32) -> Goal {
        let offset = self.offset_to(goal);
        let (distance, reach) = (offset.length(), self.reach());
        // The turning radius shrinks as it brakes, so an arrival has to be remembered.
        let stays = distance <= self.memory.reached_within
            && goal.xz().distance(self.memory.reached_goal.xz()) <= self.arrival_radius;
        if !stays {
            let within = if distance <= reach { reach + self.braking_distance() } else { 0.0 };
            self.memory.reached_goal = goal;
            self.memory.reached_within = within.min(LARGEST_VALUE);
        }
        if stays || distance <= reach {
            return Goal { velocity: Vec2::ZERO, distance: 0.0, arrived: true };
        }
        let eased = self.locomotion.max_speed * (distance / slowing_distance).min(1.0);
        let speed = eased.min(self.stopping_speed(distance, time_step));
        Goal::towards(offset, speed.min(self.cornering_speed(offset)))
    }

    /// It aims a little inside the arrival radius, so as to cross it rather than creep up to it.
    fn stopping_speed(&self, distance: f32, time_step: f32) -> f32 {
        self.locomotion.stopping_speed((distance - 0.9 * self.arrival_radius).max(0.0), time_step)
    }

    /// The speed at which a free body can still turn onto a point rather than circle it.
    fn cornering_speed(&self, offset: Vec2) -> f32 {
        let sideways = self.velocity.xz().perp_dot(offset).abs();
        if self.locomotion.movement != Movement::Free || sideways < TINY {
            return f32::INFINITY;
        }
        let acceleration = self.locomotion.max_acceleration;
        offset.length() * (acceleration * self.speed() / (2.0 * sideways)).sqrt()
    }

    /// Points are taken strictly in order, so a path may cross or run beside itself.
    pub(super) fn follow_path(
        &mut self,
        (points, looped): (&[Waypoint], bool),
        range: f32,
        time_step: f32,
    ) -> Goal {
        let radius =
            range.max(self.reach()).max(1.25 * self.arrival_radius).max(self.speed() * time_step);
        let (position, last) = (self.position.xz(), points.len() - 1);
        let point = |index: usize| points[index].position.xz();
        let mut next = self.memory.waypoint as usize;
        // Bounded, since a loop may lie wholly within the radius.
        for _ in 0..last {
            if next == last && !looped {
                break;
            }
            let (after, beyond) = (next % last + 1, position - point(next));
            // One that has been pushed past a point does not go back for it.
            let is_past = next > 0
                && beyond.dot(point(next) - point(next - 1)) > 0.0
                && beyond.dot(point(after) - point(next)) > 0.0;
            if beyond.length() > radius && !is_past {
                break;
            }
            next = after;
        }
        self.memory.waypoint = next as u32;

        let offset = point(next) - position;
        let line = point(next) - point(next.saturating_sub(1));
        let along = direction_of(line).unwrap_or_default();
        // It rejoins the line a little ahead of itself.
        let lead = (2.0 * radius).max(self.braking_distance());
        let short_by = (offset.dot(along) - lead).clamp(0.0, line.length());
        let aim = offset - along * short_by;
        let mut speed = self.locomotion.max_speed.min(self.cornering_speed(offset));
        if !looped {
            let remaining = offset.length() + points[next].remaining;
            if next == last {
                let goal = self.arrive(points[last].position, 0.0, time_step);
                speed = goal.velocity.length();
                return Goal { velocity: Goal::towards(aim, speed).velocity, ..goal };
            }
            speed = speed.min(self.stopping_speed(remaining, time_step));
        }
        Goal { distance: offset.length() + radius, ..Goal::towards(aim, speed) }
    }

    /// The bend takes a random walk, so the course is smooth, and alike at any step rate.
    pub(super) fn wander(&mut self, index: u32, tightest_radius: f32, time_step: f32) -> Goal {
        let (facing, speed) = (self.facing(), self.locomotion.max_speed);
        let memory = &mut self.memory;
        let mut random = Random::new(combine(self.seed, [0, index, memory.draws]));
        memory.draws = memory.draws.wrapping_add(1);
        let jolt = (4.0 * random.next_fraction() as f32 - 2.0) * time_step.sqrt();
        memory.wander_bend = (memory.wander_bend * (1.0 - time_step) + jolt).clamp(-1.0, 1.0);
        let turn = memory.wander_bend * (speed * time_step / tightest_radius.max(TINY)).min(1.0);
        let kept = memory.wander_direction.xz().lerp(facing, time_step / WANDER_PATIENCE);
        let direction = Vec2::from_angle(turn).rotate(direction_of(kept).unwrap_or(facing));
        memory.wander_direction = level(direction);
        Goal::endless(direction * speed)
    }
}

/// Seconds until a pursuer at `speed` can meet a target that keeps its velocity. If it never
/// can, the time that it needs to reach where the target is now.
fn meeting_time(offset: Vec2, velocity: Vec2, speed: f32) -> f32 {
    let (offset, velocity, speed) = (offset.as_dvec2(), velocity.as_dvec2(), f64::from(speed));
    let (squared, receding) = (offset.length_squared(), offset.dot(velocity));
    let root = (receding * receding + (speed * speed - velocity.length_squared()) * squared).sqrt();
    let time = match root > receding {
        true => squared / (root - receding),
        false => squared.sqrt() / speed.max(f64::from(TINY)),
    };
    time.min(f64::from(LARGEST_VALUE)) as f32
}
