//! Spreads work that each agent does now and then evenly over the steps.

/// Microseconds since the crowd was made.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock(u64);

/// One step's part of an interval that repeats. All in microseconds.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    interval: u32,
    /// Where the step ends in the interval, and its length.
    end: u32,
    length: u32,
}

fn microseconds(seconds: f32) -> u32 {
    (seconds * 1e6).ceil() as u32
}

impl Clock {
    pub fn advance(&mut self, time_step: f32) {
        self.0 = self.0.wrapping_add(microseconds(time_step).into());
    }

    /// For the step that has just been added. Both are in seconds.
    pub fn beat(self, interval: f32, time_step: f32) -> Beat {
        let interval = microseconds(interval);
        Beat {
            interval,
            end: (self.0 % u64::from(interval)) as u32,
            length: microseconds(time_step),
        }
    }
}

impl Beat {
    /// True once in each interval, at a moment of the slot's own. It is the start for slot 0.
    #[inline(always)]
    pub fn is_due(self, slot: u32) -> bool {
        // Multiples of the golden ratio lie evenly, however many there are.
        let share = u64::from(slot.wrapping_mul(0x9e37_79b9));
        let moment = self.end + ((share * u64::from(self.interval)) >> 32) as u32;
        moment.checked_sub(self.interval).unwrap_or(moment) < self.length
    }

    /// Seconds from one turn to the next, at most.
    pub fn longest_wait(self) -> f32 {
        self.interval.max(self.length) as f32 * 1e-6
    }
}

crate::stored::stored! { struct Clock(_) }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_slot_has_one_turn_in_each_interval_whatever_the_steps() {
        let (mut clock, mut turns, mut time) = (Clock::default(), [0; 300], 0.0);
        for time_step in [0.002, 0.0167, 0.09, 0.033].into_iter().cycle().take(400) {
            clock.advance(time_step);
            let beat = clock.beat(0.5, time_step);
            let due = (0..300).filter(|&slot| beat.is_due(slot));
            let count = due.map(|slot| turns[slot as usize] += 1).count();
            assert!((count as f32 - 600.0 * time_step).abs() < 3.0);
            time += time_step;
        }
        assert!(turns.iter().all(|&count| (count as f32 - time / 0.5).abs() < 1.0));
    }
}
