//! Chooses a direction by sampling: for each, how far the body gets before the horizon. This is the
//! heuristic of Moussaïd, Helbing and Theraulaz, with reciprocal velocity obstacles as its test.

// A sample indexes several arrays at once.
#![allow(clippy::needless_range_loop)]

use glam::Vec2;

use super::tuning::TUNING;
use super::{Encounter, Solver, Wall};
use crate::steering::lanes::{greater, lesser};

const SAMPLES: usize = 16;
/// Turns of 0, 6, 13, 22, 33, 46, 62 and 80 degrees to the right and the left, and 100 to the right.
const COSINES: [f32; SAMPLES] = [
    1.0, 0.994_522, 0.994_522, 0.974_37, 0.974_37, 0.927_184, 0.927_184, 0.838_671, 0.838_671,
    0.694_658, 0.694_658, 0.469_472, 0.469_472, 0.173_648, 0.173_648, -0.173_648,
];
const SINES: [f32; SAMPLES] = [
    0.0, -0.104_528, 0.104_528, -0.224_951, 0.224_951, -0.374_607, 0.374_607, -0.544_639,
    0.544_639, -0.719_34, 0.719_34, -0.882_948, 0.882_948, -0.984_808, 0.984_808, -0.984_808,
];

/// Where a body would go if it were alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    /// With unit length.
    pub direction: Vec2,
    pub speed: f32,
    /// Its present velocity.
    pub velocity: Vec2,
    /// Seconds.
    pub horizon: f32,
    /// The share of its speed that it counts on after it has only grazed another. That falls to
    /// nothing for a blow in the middle.
    pub glance: f32,
    /// The sine of the angle by which it favours its right when it is stopped dead.
    pub keep_right: f32,
    /// The sines of the furthest turns to the right and the left that still lead through its gap.
    pub opening: [f32; 2],
    /// How much it minds turning beyond those: at 0 not at all, and at 1 it waits its turn.
    pub patience: f32,
}

impl Outlook {
    /// On open ground.
    #[inline(always)]
    pub fn new(direction: Vec2, speed: f32, velocity: Vec2, horizon: f32) -> Self {
        let opening = [0.0; 2];
        Self {
            direction,
            speed,
            velocity,
            horizon,
            glance: 1.0,
            keep_right: 0.0,
            opening,
            patience: 0.0,
        }
    }

    /// With x along its direction and y to the left.
    #[inline(always)]
    fn local(&self, vector: Vec2) -> Vec2 {
        Vec2::new(self.direction.dot(vector), self.direction.perp_dot(vector))
    }
}

/// An encounter in the frame of an outlook.
struct Obstacle {
    offset: Vec2,
    velocity: Vec2,
    /// A sampled direction times `scale`, plus `base`, is the velocity at which the two close.
    scale: f32,
    base: Vec2,
    /// The squared length of a tangent to it.
    clearance: f32,
    least_speed: f32,
    reach_squared: f32,
}

impl Obstacle {
    #[inline(always)]
    fn new(encounter: &Encounter, outlook: &Outlook) -> Self {
        let velocity = outlook.local(encounter.velocity);
        // The other changes its velocity as much as this body does, or not at all.
        let gain = if encounter.responsibility < 1.0 { 2.0 } else { 1.0 };
        let reach = encounter.passing * (1.0 + TUNING.margin);
        Self {
            offset: outlook.local(encounter.offset),
            velocity,
            scale: outlook.speed * gain,
            base: outlook.local(outlook.velocity) * (1.0 - gain) - velocity,
            clearance: greater(encounter.distance * encounter.distance - reach * reach, 0.0),
            reach_squared: reach * reach,
            least_speed: encounter.give * outlook.speed,
        }
    }

    /// The half of the quadratic's linear term, and its discriminant. Both are positive on a hit.
    #[inline(always)]
    fn approach(&self, direction: Vec2) -> (f32, f32) {
        let closing = direction * self.scale + self.base;
        let along = closing.dot(self.offset);
        (along, along * along - closing.length_squared() * self.clearance)
    }
}

impl Solver {
    /// Whether anyone is in the way of the body's own direction.
    #[inline(always)]
    pub fn is_obstructed(&self, outlook: &Outlook) -> bool {
        self.encounters.iter().fold(false, |any, encounter| {
            let obstacle = Obstacle::new(encounter, outlook);
            let (along, discriminant) = obstacle.approach(Vec2::X);
            let hits = (along > 0.0) & (discriminant > 0.0) & is_heeded(encounter, outlook);
            let reached = outlook.horizon * (along + greater(discriminant, 0.0).sqrt());
            any | (hits & (obstacle.clearance < reached))
        })
    }

    /// The best turn from the body's own direction, as a cosine and a sine. Walls only limit
    /// turns, since paths graze them.
    #[inline(always)]
    pub fn look_ahead(&self, outlook: &Outlook) -> Vec2 {
        let whole = outlook.speed * outlook.horizon;
        let mut runs = [whole; SAMPLES];
        for wall in &self.walls {
            shorten_by_wall(&mut runs, wall, outlook);
        }
        runs[0] = whole;
        for encounter in self.encounters.iter().filter(|own| is_heeded(own, outlook)) {
            shorten_by_body(&mut runs, &Obstacle::new(encounter, outlook), outlook);
        }

        let bias = TUNING.side_bias + outlook.keep_right * (1.0 - runs[0] / whole);
        let present = outlook.local(outlook.velocity) * (TUNING.persistence * outlook.horizon);
        let [right, left] = outlook.opening;
        let mut scores = [0.0; SAMPLES];
        for sample in 0..SAMPLES {
            let (cosine, sine) = (COSINES[sample], SINES[sample]);
            let beyond = greater(greater(sine - left, right - sine), 0.0);
            let worth = cosine - bias * sine - outlook.patience * beyond;
            scores[sample] = runs[sample] * worth + present.dot(Vec2::new(cosine, sine));
        }
        let mut best = (scores[0], 0);
        for sample in 1..SAMPLES {
            best = if scores[sample] > best.0 { (scores[sample], sample) } else { best };
        }
        Vec2::new(COSINES[best.1], SINES[best.1])
    }
}

/// Those behind look out for themselves.
#[inline(always)]
fn is_heeded(encounter: &Encounter, outlook: &Outlook) -> bool {
    (encounter.responsibility > 0.0)
        & (encounter.offset.dot(outlook.direction) > -0.3 * encounter.reach)
}

/// After it meets the other, the body goes on at that one's speed.
#[inline(always)]
fn shorten_by_body(runs: &mut [f32; SAMPLES], obstacle: &Obstacle, outlook: &Outlook) {
    for sample in 0..SAMPLES {
        let direction = Vec2::new(COSINES[sample], SINES[sample]);
        let (along, discriminant) = obstacle.approach(direction);
        let hits = (along > 0.0) & (discriminant > 0.0);
        let time = obstacle.clearance / (along + greater(discriminant, 0.0).sqrt());
        let onward = greater(obstacle.velocity.dot(direction), obstacle.least_speed);
        // A glancing blow costs less than one in the middle.
        let closing = direction * obstacle.scale + obstacle.base;
        let depth = discriminant / (closing.length_squared() * obstacle.reach_squared);
        let onward = onward
            + greater(outlook.speed - onward, 0.0) * outlook.glance * greater(1.0 - depth, 0.0);
        let run = outlook.speed * time + (outlook.horizon - time) * onward;
        let counts = hits & (time < outlook.horizon);
        runs[sample] = lesser(if counts { run } else { f32::MAX }, runs[sample]);
    }
}

#[inline(always)]
fn shorten_by_wall(runs: &mut [f32; SAMPLES], wall: &Wall, outlook: &Outlook) {
    let (start, along) = (outlook.local(wall.start), outlook.local(wall.along));
    let (whole, depth) = (outlook.speed * outlook.horizon, greater(start.perp_dot(along), 0.0));
    for sample in 0..SAMPLES {
        let direction = Vec2::new(COSINES[sample], SINES[sample]);
        let (rate, place) = (direction.perp_dot(along), start.perp_dot(direction));
        let hits = (rate > 0.0) & (place >= 0.0) & (place <= rate);
        let distance = depth / rate;
        let onward = lesser(4.0 * distance, whole - distance) * TUNING.wall_sliding;
        let counts = hits & (distance < whole);
        runs[sample] = lesser(if counts { distance + onward } else { f32::MAX }, runs[sample]);
    }
}
