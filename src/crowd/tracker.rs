//! Measures the velocity of something that the game moves, from its positions.
//!
//! Physics often runs at another rate than the steps do, so the position changes in some steps and
//! not in others. Distance and time are therefore summed from one change to the next.

use glam::Vec3;

use crate::stored::{require, stored};

/// Seconds over which motion is averaged.
const WINDOW: f32 = 0.2;
/// Seconds between two changes beyond which the second is a start from rest.
const LONGEST_INTERVAL: f32 = 0.5;

/// Measures the velocity of something that the game moves, such as a blocker or the target of a
/// steering body. It is true even if that moves at another rate than the steps come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracker {
    position: Vec3,
    /// Seconds since the position changed, and between its last two changes.
    still: f32,
    interval: f32,
    /// Metres and seconds in the window.
    moved: Vec3,
    time: f32,
}

impl Default for Tracker {
    /// At rest, wherever it is first seen.
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Tracker {
    pub(crate) fn at(position: Vec3) -> Self {
        Self { position, still: LONGEST_INTERVAL, interval: 0.0, moved: Vec3::ZERO, time: 0.0 }
    }

    /// Notes where it is after `time_step` more seconds; call it once a step. A move at over
    /// `teleport_speed` metres per second leaves it at rest. A step of no time changes nothing.
    pub fn update(&mut self, position: Vec3, time_step: f32, teleport_speed: f32) {
        if time_step <= 0.0 || time_step.is_nan() {
            return;
        }
        let (moved, interval) = (position - self.position, self.still + time_step);
        if moved == Vec3::ZERO {
            self.still = interval.min(LONGEST_INTERVAL);
        } else if interval < LONGEST_INTERVAL && moved.length() <= teleport_speed * interval {
            let kept = (1.0 - interval / WINDOW).max(0.0);
            let (moved, time) = (self.moved * kept + moved, self.time * kept + interval);
            *self = Self { position, still: 0.0, interval, moved, time };
        } else {
            *self = Self { still: 0.0, ..Self::at(position) };
        }
    }

    /// Where it was last.
    pub(crate) fn position(&self) -> Vec3 {
        self.position
    }

    /// Metres per second, as a mean over about a fifth of a second.
    pub fn velocity(&self) -> Vec3 {
        let has_stopped = self.still > 2.0 * self.interval + 0.02;
        if has_stopped || self.time <= 0.0 { Vec3::ZERO } else { self.moved / self.time }
    }

    /// For a caller in C to hold. All zeros are the default.
    pub(crate) fn to_words(self) -> [u32; 10] {
        let Self { position, still, interval, moved, time } = self;
        let ([x, y, z], [dx, dy, dz]) = (position.to_array(), moved.to_array());
        [1.0, x, y, z, still, interval, dx, dy, dz, time].map(f32::to_bits)
    }

    /// `None` unless an update could have left these.
    pub(crate) fn from_words(words: [u32; 10]) -> Option<Self> {
        if words == [0; 10] {
            return Some(Self::default());
        }
        let [mark, x, y, z, still, interval, dx, dy, dz, time] = words.map(f32::from_bits);
        let (position, moved) = (Vec3::new(x, y, z), Vec3::new(dx, dy, dz));
        Some(Self { position, still, interval, moved, time })
            .filter(|own| mark == 1.0 && own.is_possible())
    }

    fn is_possible(&self) -> bool {
        [self.still, self.interval, self.time].iter().all(|time| (0.0..=1.0).contains(time))
            && self.moved.is_finite()
            && self.velocity().length() < 1e12
    }
}

stored! {
    struct Tracker { 1 position, 2 still, 3 interval, 4 moved, 5 time }
    check |own| require(own.is_possible(), "no run could have led to a measured velocity")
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
        assert_eq!(tracker.velocity(), Vec3::ZERO);
    }

    #[test]
    fn it_recovers_from_a_position_that_is_no_number() {
        let mut tracker = Tracker::default();
        tracker.update(Vec3::NAN, 0.02, 50.0);
        (0..5).for_each(|step| tracker.update(Vec3::Y * 0.1 * step as f32, 0.02, 50.0));
        assert!(tracker.velocity().abs_diff_eq(Vec3::Y * 5.0, 1e-3));
    }
}
