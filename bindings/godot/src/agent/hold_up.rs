//! Leaves a script to the crowd's lead when its stored path has led it into something.
//!
//! Others may push a body behind a corner that it has passed, and a path knows no crate that is not
//! in the bake. The crowd's way starts where the body is, and goes round what it has bumped into.

use glam::Vec3Swizzles;
use wayfold::crowd::AgentStatus;

use super::walker::Walker;
use crate::realm::with_world;

/// The share of the velocity that it asks for below which a body is held up.
const HELD_SHARE: f32 = 0.3;
/// Seconds for which it must be. A body takes a fifth of a second to show that it has set off.
const PATIENCE: f32 = 0.5;
/// The cosine of the angle, about 25°, within which the crowd's way is the script's, as in a queue.
const SAME_WAY: f32 = 0.9;
/// Seconds after a hold-up for which the crowd also leads to new targets.
const MEMORY: f32 = 3.0;

#[derive(Clone, Copy, Default)]
pub struct HoldUp {
    /// Seconds that it has lasted, and for which it will be remembered.
    lasted: f32,
    remembered: f32,
}

impl HoldUp {
    pub fn is_recent(&self) -> bool {
        self.remembered > 0.0
    }
}

impl Walker {
    /// Only a script that uses avoidance says what it asks for.
    pub fn notice_hold_up(&mut self, time_step: f32) {
        let wish = self.submitted_velocity().xz().clamp_length_max(self.tuning.gait.max_speed);
        let is_held = self.tuning.gait.avoids
            && wish != glam::Vec2::ZERO
            && matches!(self.state.status, AgentStatus::Moving | AgentStatus::Blocked)
            && !self.follower.is_at_link()
            && self.real_velocity().xz().dot(wish) < HELD_SHARE * wish.length_squared();
        let (follows_path, hold_up) = (self.follows_path(), &mut self.follower.hold_up);
        hold_up.lasted = if is_held { hold_up.lasted + time_step } else { 0.0 };
        hold_up.remembered = (hold_up.remembered - time_step).max(0.0);
        let has_other_way = |agent| {
            with_world(self.space, |world| world.agent_plan(agent)).is_ok_and(|plan| {
                let way = (plan.next_corner - self.state.position).xz().normalize_or_zero();
                way.dot(wish.normalize_or_zero()) < SAME_WAY
            })
        };
        if hold_up.lasted > PATIENCE
            && (hold_up.is_recent() || (follows_path && self.handle.is_some_and(has_other_way)))
        {
            (hold_up.remembered, self.follower.is_led) = (MEMORY, true);
        }
    }
}
