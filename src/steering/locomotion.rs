//! How a body's velocity and heading follow a wish.

use glam::Vec2;

use crate::error::{Result, check_not_negative, check_positive};
use crate::stored::stored;

/// How heading and travel relate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// The body travels in any direction, and its heading follows.
    #[default]
    Free,
    /// The heading turns first, and the body travels along it with no sideways slip.
    HeadingFirst,
}

/// What a body can do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Locomotion {
    /// Default [`Movement::Free`].
    pub movement: Movement,
    /// Metres per second. Default 3.5.
    pub max_speed: f32,
    /// Metres per second squared, for speeding up, braking and free turns. Default 20.
    pub max_acceleration: f32,
    /// The ceiling on turning, in degrees per second. Default 720.
    pub max_yaw_rate: f32,
    /// Degrees per second that a heading-first body can turn however slow it is. Default 90.
    pub pivot_rate: f32,
    /// Metres. The arc that a heading-first body holds at speed; zero for none. Default 0.
    pub minimum_turn_radius: f32,
}

impl Default for Locomotion {
    fn default() -> Self {
        Self {
            movement: Movement::Free,
            max_speed: 3.5,
            max_acceleration: 20.0,
            max_yaw_rate: 720.0,
            pivot_rate: 90.0,
            minimum_turn_radius: 0.0,
        }
    }
}

/// In plan view. The heading has unit length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub velocity: Vec2,
    pub heading: Vec2,
}

impl Locomotion {
    pub(crate) fn check(&self) -> Result<()> {
        check_not_negative("max_speed", self.max_speed)?;
        check_positive("max_acceleration", self.max_acceleration)?;
        check_positive("max_yaw_rate", self.max_yaw_rate)?;
        check_positive("pivot_rate", self.pivot_rate)?;
        check_not_negative("minimum_turn_radius", self.minimum_turn_radius)
    }

    /// The fastest turn at `speed`, in degrees per second:
    /// `min(max_yaw_rate, max(pivot_rate, speed / minimum_turn_radius))`.
    pub fn yaw_limit(&self, speed: f32) -> f32 {
        match self.movement == Movement::HeadingFirst && self.minimum_turn_radius > 0.0 {
            true => self
                .max_yaw_rate
                .min(self.pivot_rate.max((speed / self.minimum_turn_radius).to_degrees())),
            false => self.max_yaw_rate,
        }
    }

    /// The radius of the circle that a heading-first body is held to at `speed`; else zero.
    /// A point inside it can be orbited for ever, so it must count as reached.
    pub fn turning_radius(&self, speed: f32) -> f32 {
        match self.movement {
            Movement::Free => 0.0,
            Movement::HeadingFirst => speed / self.yaw_limit(speed).to_radians(),
        }
    }

    /// The speed from which the body can stop within `distance`, in steps of `time_step`.
    #[inline]
    pub(crate) fn stopping_speed(&self, distance: f32, time_step: f32) -> f32 {
        let half_step = self.max_acceleration * time_step / 2.0;
        ((half_step * half_step + 2.0 * self.max_acceleration * distance).sqrt() - half_step)
            .min(distance / time_step)
    }

    /// The motion after one step towards the velocity `wish`.
    #[inline]
    pub(crate) fn follow(&self, motion: Motion, wish: Vec2, time_step: f32) -> Motion {
        let change = self.max_acceleration * time_step;
        if self.movement == Movement::Free {
            return Motion { velocity: accelerate(motion.velocity, wish, change), ..motion };
        }
        let (speed, wished_speed) = (motion.velocity.length(), wish.length());
        let heading = self.turn(motion.heading, wish, speed, time_step);
        // It keeps rolling through a turn, but slower the further it is from its course.
        let target = 0.3 * wished_speed + 0.7 * heading.dot(wish).max(0.0);
        Motion { velocity: heading * target.clamp(speed - change, speed + change), heading }
    }

    /// The heading after one step towards `direction`, which may have any length.
    #[inline]
    pub(crate) fn turn(&self, heading: Vec2, direction: Vec2, speed: f32, time_step: f32) -> Vec2 {
        let Some(direction) = direction.try_normalize() else { return heading };
        let angle = (self.yaw_limit(speed).to_radians() * time_step).min(std::f32::consts::PI);
        // The cosine is below this, so most steps need no trigonometry.
        let squared = angle * angle;
        if heading.dot(direction) >= 1.0 - squared / 2.0 + squared * squared / 24.0 {
            return direction;
        }
        let rotation =
            Vec2::from_angle(if heading.perp_dot(direction) > 0.0 { angle } else { -angle });
        if heading.dot(direction) >= rotation.x {
            direction
        } else {
            rotation.rotate(heading).normalize()
        }
    }
}

/// Changes `velocity` by about `change`. Moving it straight towards the wish would lose up to
/// a third of the speed in a corner, so unless it must turn back, it swings round instead.
#[inline]
fn accelerate(velocity: Vec2, wish: Vec2, change: f32) -> Vec2 {
    let difference = wish - velocity;
    if difference.length_squared() <= change * change {
        return wish;
    }
    let straight = velocity + difference.normalize() * change;
    let (speed, wished_speed) = (velocity.length(), wish.length());
    if wished_speed < speed * 0.9
        || velocity.dot(wish) < -0.35 * speed * wished_speed
        || straight.length_squared() >= speed * speed
    {
        return straight;
    }
    let swung = straight.normalize_or_zero() * speed.min(wished_speed);
    velocity + (swung - velocity).clamp_length_max(change)
}

stored! { enum Movement { 0 Free, 1 HeadingFirst } }
stored! {
    struct Locomotion {
        1 movement, 2 max_speed, 3 max_acceleration, 4 max_yaw_rate, 5 pivot_rate,
        6 minimum_turn_radius,
    }
}
stored! { struct Motion { 1 velocity, 2 heading } }
