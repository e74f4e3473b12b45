//! Measures the velocity of something that the game moves, from its positions.
//!
//! Physics often runs at another rate than the steps do, so the position changes in some steps and
//! not in others. Distance and time are therefore summed from one change to the next.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::stored::{require, stored};

/// Seconds over which motion is averaged.
const WINDOW: f32 = 0.2;
/// Seconds between two changes beyond which the second is a start from rest.
const LONGEST_INTERVAL: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tracker {
    position: Vec3,
    /// Seconds since the position changed, and between its last two changes.
    still: f32,
    interval: f32,
    /// Metres and seconds in the window.
    moved: Vec2,
    time: f32,
}

impl Tracker {
    /// At rest.
    pub fn at(position: Vec3) -> Self {
        Self { position, still: LONGEST_INTERVAL, interval: 0.0, moved: Vec2::ZERO, time: 0.0 }
    }

    /// Notes where it is after `time_step` more seconds. A move at over `fastest` metres per second
    /// is a teleport.
    pub fn update(&mut self, position: Vec3, time_step: f32, fastest: f32) {
        let (moved, interval) = ((position - self.position).xz(), self.still + time_step);
        if moved == Vec2::ZERO {
            self.still = interval.min(LONGEST_INTERVAL);
        } else if interval >= LONGEST_INTERVAL || moved.length() > fastest * interval {
            *self = Self { still: 0.0, ..Self::at(position) };
        } else {
            let kept = (1.0 - interval / WINDOW).max(0.0);
            let (moved, time) = (self.moved * kept + moved, self.time * kept + interval);
            *self = Self { position, still: 0.0, interval, moved, time };
        }
    }

    /// Where it was last.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Metres per second.
    pub fn velocity(&self) -> Vec2 {
        let has_stopped = self.still > 2.0 * self.interval + 0.02;
        if has_stopped || self.time <= 0.0 { Vec2::ZERO } else { self.moved / self.time }
    }
}

stored! {
    struct Tracker { 1 position, 2 still, 3 interval, 4 moved, 5 time }
    check |own| {
        let times = [own.still, own.interval, own.time];
        let is_possible = times.iter().all(|time| (0.0..=1.0).contains(time))
            && own.velocity().length() < 1e12;
        require(is_possible, "no run could have led to a measured velocity")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_speed_is_true_whatever_the_two_rates() {
        for (physics, steps) in
            [(50.0, 144.0), (50.0, 60.0), (60.0, 60.0), (120.0, 30.0), (5.0, 60.0)]
        {
            let mut tracker = Tracker::at(Vec3::ZERO);
            for step in 1..=3 * steps as u32 {
                let time = step as f32 / steps;
                let moved_until = (time.min(2.0) * physics + 1e-3).floor() / physics;
                tracker.update(Vec3::X * 4.0 * moved_until, 1.0 / steps, 100.0);
                let speed = tracker.velocity().x;
                assert!(!(0.5..2.0).contains(&time) || (speed - 4.0).abs() < 0.35, "{speed}");
                assert!(time < 2.5 || speed == 0.0);
            }
        }
    }

    #[test]
    fn a_teleport_is_no_speed() {
        let mut tracker = Tracker::at(Vec3::ZERO);
        (1..10).for_each(|step| tracker.update(Vec3::X * 0.1 * step as f32, 0.02, 50.0));
        tracker.update(Vec3::Z * 30.0, 0.02, 50.0);
        assert_eq!(tracker.velocity(), Vec2::ZERO);
    }
}
