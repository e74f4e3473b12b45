//! Measures how an agent gets on, which decides when it presses and when it says that it is blocked.

use crate::crowd::agent::{Agent, Progress};
use crate::crowd::gaps::Stage;
use crate::crowd::preferred::Preference;
use crate::crowd::report::EventKind;
use crate::crowd::step::Situation;
use crate::crowd::tuning::TUNING;
use crate::steering::lanes::{greater, lesser};
use crate::stored::{require, stored};

/// Seconds at which the count of a wait stops.
const LONGEST_WAIT: f32 = 3600.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Headway {
    /// From 0 to 1: how much of its preferred speed others have lately denied it.
    pub delay: f32,
    /// Seconds since it last made headway, and the seconds of walking that it has gained since.
    pub waited: f32,
    gained: f32,
    pub is_blocked: bool,
}

impl Headway {
    /// `pace` is the share of its preferred velocity at which it really moves.
    #[inline(always)]
    fn update(&mut self, pace: f32, delay: f32, time_step: f32) {
        self.delay += (delay - self.delay) * lesser(time_step / TUNING.delay_memory, 1.0);
        // Going to and fro is no headway, but a long way back is not held against it for long.
        self.gained = greater(self.gained + pace * time_step, -2.0 * TUNING.headway);
        self.waited = lesser(self.waited + time_step, LONGEST_WAIT);
        if self.gained >= TUNING.headway {
            (self.gained, self.waited) = (0.0, 0.0);
        }
    }
}

impl Agent {
    /// Whether it has made no headway for `seconds`. One that is still going round has longer.
    #[inline(always)]
    pub(in crate::crowd) fn is_stuck_for(&self, seconds: f32) -> bool {
        self.headway.waited > seconds && {
            let is_slow = self.real_velocity().length()
                < TUNING.creeping * self.settings.locomotion.max_speed;
            is_slow
                || self.headway.is_blocked
                || self.headway.waited > TUNING.circling_patience * seconds
        }
    }

    #[inline(always)]
    pub(in crate::crowd) fn measure_headway(
        &mut self,
        preference: &Preference,
        delay: f32,
        here: &Situation,
    ) {
        let awaits_turn = self.turn.stage == Stage::Waiting;
        let pace = match preference.speed > 0.0 {
            true => self.real_velocity().dot(preference.direction) / preference.speed,
            false => f32::from(!awaits_turn && self.progress != Progress::Obstructed),
        };
        self.headway.update(lesser(pace, 1.0), delay, here.time_step);
        let limit = if awaits_turn { TUNING.turn_blocked_after } else { TUNING.blocked_after };
        let is_blocked = !self.is_idle()
            && (self.is_stuck_for(limit)
                || self.progress == Progress::Obstructed
                || (here.grid.is_some() && self.field_march.has_failed()));
        if is_blocked && !self.headway.is_blocked {
            self.raise(EventKind::Blocked);
        }
        self.headway.is_blocked = is_blocked;
    }
}

stored! {
    struct Headway { 1 delay, 2 waited, 3 gained, 4 is_blocked }
    check |own| {
        // Rounding may take a share a hair beyond its range.
        let is_possible =
            (-0.01..=1.01).contains(&own.delay) && own.waited.is_finite() && own.gained.is_finite();
        require(is_possible, "no run could have led to an agent's headway")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn longest_wait(paces: impl Iterator<Item = f32>) -> f32 {
        let mut headway = Headway::default();
        let waits = paces.take(600).map(|pace| {
            headway.update(pace, 1.0 - pace.max(0.0), 1.0 / 60.0);
            headway.waited
        });
        waits.fold(0.0, f32::max)
    }

    #[test]
    fn a_slow_queue_is_headway_and_jostling_on_the_spot_is_none() {
        assert!(longest_wait(std::iter::repeat(0.06)) < TUNING.blocked_after);
        let jostled = (0..).map(|step| if step % 20 < 10 { 0.5 } else { -0.5 });
        assert!(longest_wait(jostled) > 9.9);
    }
}
