//! Think time as a distribution.

use crate::Random;
use crate::error::{LARGEST_VALUE, Result, check_not_negative, check_range, refuse};

/// How far a pool's mean tempo may be from 1 and still count as centred.
const CENTRED_WITHIN: f64 = 0.01;
const LARGEST_TEMPO: f32 = 1000.0;
/// 2³² over the golden ratio. Its multiples spread evenly however few are taken.
const GOLDEN_STEP: u32 = 0x9e37_79b9;

/// How long actors take to respond.
///
/// A draw is `seconds` × the actor's tempo × jitter, held between the floor and the ceiling, and
/// last of all cut to `rail` × what is left of a running timeout. An actor keeps only its
/// archetype: the tempo is derived at each draw, so a change here reaches saved games too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ThinkTime {
    /// The authored mean. Default 1.
    pub seconds: f32,
    /// Each draw is scaled evenly by 1 ± this, which is from 0 to 1. Default 0.
    pub jitter: f32,
    /// The tempo of each archetype, by its number. Above 1 is slower. Default none.
    pub tempos: Vec<f32>,
    /// Without `tempos`, archetypes get fixed tempos that spread evenly over 1 ± this, which is
    /// from 0 to 1. Archetype 0 gets 1. Default 0.
    pub tempo_spread: f32,
    /// The least, in seconds. Default 0.
    pub floor: f32,
    /// The most, in seconds. Default infinity.
    pub ceiling: f32,
    /// The share of a running timeout's remainder that a draw may use, from 0 to 1. It overrules
    /// the floor. Default 0.8.
    pub rail: f32,
}

/// What a [`ThinkTime`] comes to over a pool of actors, with no timeout running.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PacingReport {
    /// The average of the pool's tempos.
    pub mean_tempo: f32,
    /// Whether that is within 1% of 1. If not, the pool is slower or quicker than authored.
    pub centred: bool,
    /// Seconds that the floor adds to the mean.
    pub floor_shift: f32,
    /// Seconds that the ceiling adds to the mean; never above 0.
    pub ceiling_shift: f32,
    /// The mean of the draws: `seconds` × `mean_tempo`, plus both shifts.
    pub mean_seconds: f32,
}

impl Default for ThinkTime {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl ThinkTime {
    /// Always `seconds`, until other fields are set.
    pub fn new(seconds: f32) -> Self {
        Self {
            seconds,
            jitter: 0.0,
            tempos: Vec::new(),
            tempo_spread: 0.0,
            floor: 0.0,
            ceiling: f32::INFINITY,
            rail: 0.8,
        }
    }

    /// Fails if a field is out of range.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_numbers()?;
        (0..self.tempos.len() as u32).try_for_each(|archetype| self.tempo(archetype).map(drop))
    }

    fn check_numbers(&self) -> Result<()> {
        check_not_negative("seconds", self.seconds)?;
        check_range("jitter", self.jitter, 0.0, 1.0)?;
        check_not_negative("floor", self.floor)?;
        check_range("ceiling", self.ceiling, self.floor, f32::INFINITY)?;
        check_range("rail", self.rail, 0.0, 1.0)
    }

    /// The multiplier of every actor of an archetype.
    pub fn tempo(&self, archetype: u32) -> Result<f32> {
        check_range("tempo_spread", self.tempo_spread, 0.0, 1.0)?;
        let count = self.tempos.len();
        if count == 0 {
            let offset = archetype.wrapping_mul(GOLDEN_STEP) as i32 as f32 / -(i32::MIN as f32);
            return Ok(1.0 + self.tempo_spread * offset);
        }
        match self.tempos.get(archetype as usize) {
            Some(tempo) if (0.0..=LARGEST_TEMPO).contains(tempo) => Ok(*tempo),
            Some(tempo) => refuse!(
                InvalidArgument,
                "tempos[{archetype}] is {tempo}; it must be from 0 to {LARGEST_TEMPO}"
            ),
            None => refuse!(InvalidArgument, "archetype is {archetype}, but tempos has {count}"),
        }
    }

    /// Seconds for an actor to think. `remaining` is what is left now of a running timeout; one
    /// that has run out gives 0. Both wait for and show this value: there is no other.
    pub fn draw(&self, archetype: u32, remaining: Option<f32>, random: &mut Random) -> Result<f32> {
        self.check_numbers()?;
        let tempo = self.tempo(archetype)?;
        let remaining = remaining.unwrap_or(f32::INFINITY);
        if remaining.is_nan() {
            refuse!(InvalidArgument, "remaining is NaN; it must be a number of seconds");
        }
        let jitter = 1.0 + self.jitter * (2.0 * random.next_fraction() - 1.0) as f32;
        let held = (self.seconds * tempo * jitter).clamp(self.floor, self.ceiling);
        let rail = if remaining < f32::INFINITY { self.rail * remaining.max(0.0) } else { held };
        Ok(held.min(rail).min(LARGEST_VALUE))
    }

    /// Works out, without drawing, what a pool of actors with these archetypes will average.
    pub fn report(&self, archetypes: &[u32]) -> Result<PacingReport> {
        self.check()?;
        if archetypes.is_empty() {
            refuse!(InvalidArgument, "archetypes is empty; a pool needs at least one actor");
        }
        let [seconds, jitter, floor, ceiling] =
            [self.seconds, self.jitter, self.floor, self.ceiling].map(f64::from);
        let mut sums = [0.0; 3];
        for &archetype in archetypes {
            let tempo = f64::from(self.tempo(archetype)?);
            let (middle, reach) = (seconds * tempo, seconds * tempo * jitter);
            sums[0] += tempo;
            sums[1] += mean_above_zero(floor - middle, reach);
            sums[2] -= mean_above_zero(middle - ceiling, reach);
        }
        let [tempo, raised, lowered] = sums.map(|sum| sum / archetypes.len() as f64);
        Ok(PacingReport {
            mean_tempo: tempo as f32,
            centred: (tempo - 1.0).abs() <= CENTRED_WITHIN,
            floor_shift: raised as f32,
            ceiling_shift: lowered as f32,
            mean_seconds: (seconds * tempo + raised + lowered) as f32,
        })
    }
}

/// The mean of max(x, 0) for x even over `middle` ± `reach`.
fn mean_above_zero(middle: f64, reach: f64) -> f64 {
    if middle.abs() >= reach {
        return middle.max(0.0);
    }
    (middle + reach) * (middle + reach) / (4.0 * reach)
}
