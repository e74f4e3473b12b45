//! How sure a sensor is of a target, and when that counts as seeing or losing it.

use crate::error::{Result, check_not_negative, check_range, refuse};

/// Memories that one sensor may have.
const MOST_MEMORIES: u32 = 256;

/// How a sensor notices, loses and forgets. Awareness of a target runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attention {
    /// Seconds in which awareness goes from 0 to 1, for a target close by and in full view. It
    /// takes longer for one that is partly hidden or has a low visibility. Default 0.25.
    pub rise_time: f32,
    /// The share of that speed that is left at the end of the range. Default 0.5.
    pub far_rise: f32,
    /// Seconds in which awareness of a target out of sight goes from 1 to 0. Default 1.
    pub fade_time: f32,
    /// A target in sight is detected when awareness reaches this. Default 0.75.
    pub detect_threshold: f32,
    /// A target out of sight is lost when awareness falls to this, which must be less. Default 0.25.
    pub lose_threshold: f32,
    /// Ranges are this many times as long for a target that is in sight or detected, from 1 to 100.
    /// Default 1.1.
    pub lose_range_scale: f32,
    /// Degrees that are added to each edge of the view for such a target. Default 5.
    pub lose_angle: f32,
    /// Seconds after which a target that is neither seen nor heard is forgotten. Default 10.
    pub forget_time: f32,
    /// The most targets that it remembers, from 1 to 256. Teams share them fairly. Default 32.
    pub capacity: u32,
}

impl Default for Attention {
    fn default() -> Self {
        Self {
            rise_time: 0.25,
            far_rise: 0.5,
            fade_time: 1.0,
            detect_threshold: 0.75,
            lose_threshold: 0.25,
            lose_range_scale: 1.1,
            lose_angle: 5.0,
            forget_time: 10.0,
            capacity: 32,
        }
    }
}

impl Attention {
    pub(crate) fn check(&self) -> Result<()> {
        check_not_negative("attention.rise_time", self.rise_time)?;
        check_range("attention.far_rise", self.far_rise, 0.0, 1.0)?;
        check_not_negative("attention.fade_time", self.fade_time)?;
        check_range("attention.detect_threshold", self.detect_threshold, 0.0, 1.0)?;
        check_range("attention.lose_threshold", self.lose_threshold, 0.0, 1.0)?;
        check_range("attention.lose_range_scale", self.lose_range_scale, 1.0, 100.0)?;
        check_range("attention.lose_angle", self.lose_angle, 0.0, 180.0)?;
        check_not_negative("attention.forget_time", self.forget_time)?;
        let Self { lose_threshold: lose, detect_threshold: detect, capacity, .. } = *self;
        if lose >= detect {
            refuse!(
                InvalidArgument,
                "attention.lose_threshold is {lose}; it must be below detect_threshold, {detect}"
            );
        }
        if !(1..=MOST_MEMORIES).contains(&capacity) {
            refuse!(
                InvalidArgument,
                "attention.capacity is {capacity}; it must be from 1 to {MOST_MEMORIES}"
            );
        }
        Ok(())
    }

    /// How strongly a target in sight draws it. `remoteness` is its distance as a share of the range.
    pub(crate) fn salience(&self, exposure: f32, visibility: f32, remoteness: f32) -> f32 {
        exposure * visibility * (1.0 - (1.0 - self.far_rise) * remoteness.min(1.0))
    }

    /// Awareness after `time_step` seconds of a target with this salience, or out of sight.
    pub(crate) fn advance(&self, awareness: f32, salience: Option<f32>, time_step: f32) -> f32 {
        let share = |seconds: f32, span: f32| if span > 0.0 { seconds / span } else { 1.0 };
        match salience {
            Some(salience) => (awareness + share(salience * time_step, self.rise_time)).min(1.0),
            None => (awareness - share(time_step, self.fade_time)).max(0.0),
        }
    }
}
