//! What a body does about those who are close.

use glam::Vec2;

use super::tuning::TUNING;
use super::{Encounter, Solver};
use crate::steering::half_planes::{HalfPlane, HalfPlanes};
use crate::steering::lanes::{greater, lesser};

/// The share of their core within which bodies are inside each other. They were put there, and
/// limits would pin them from all sides.
const INSIDE: f32 = 0.9;

impl Encounter {
    /// The velocity at which the body gets out of the way of this one, if this one will pass
    /// through it within `horizon` seconds at the relative velocity `closing`.
    #[inline]
    pub fn sidestep(&self, closing: Vec2, horizon: f32) -> Vec2 {
        let Some(direction) = closing.try_normalize() else { return Vec2::ZERO };
        let (ahead, aside) = (-self.offset.dot(direction), -direction.perp_dot(self.offset));
        let missing = self.reach * (1.0 + 0.5 * TUNING.margin) - aside.abs();
        let time = greater(ahead - 0.5 * self.reach, 0.0) / closing.length();
        if ahead <= 0.0 || missing <= 0.0 || time > horizon {
            return Vec2::ZERO;
        }
        let side = if aside < -TUNING.side_bias * self.reach { -1.0 } else { 1.0 };
        direction.perp() * (side * missing / greater(time, TUNING.sidestep_time))
    }
}

impl Solver {
    /// Sets limits that leave time to brake, at `brakes` metres per second squared, for those who
    /// are in the way of `velocity`, and slows that for its leaders. Returns whether the limits
    /// still exclude it.
    #[inline(always)]
    pub fn keep_distance(&mut self, wish: &mut Vec2, brakes: f32, time_step: f32) -> bool {
        self.planes.clear();
        let urgency = greater(TUNING.closing_time, 2.0 * time_step).recip();
        let (velocity, mut share) = (*wish, 1.0);
        let in_line = TUNING.in_line * velocity.length_squared().sqrt();
        for encounter in &self.encounters {
            let Encounter { offset, distance, kept, .. } = *encounter;
            let (towards, gap) = (offset * distance.recip(), greater(distance - kept, 0.0));
            let closing = velocity - encounter.velocity;
            let miss = closing.perp_dot(offset);
            let is_in_the_way =
                (miss * miss < kept * kept * closing.length_squared()) | (gap < TUNING.near * kept);
            let receding = TUNING.trust * encounter.velocity.dot(towards);
            let allowed = greater(receding + lesser(gap * urgency, (brakes * gap).sqrt()), 0.0);
            let applies = is_in_the_way & (distance > INSIDE * encounter.core);
            self.planes.push_if(applies, HalfPlane { normal: -towards, least: -allowed });
            let rate = velocity.dot(towards);
            let waits = applies & encounter.is_leader & (rate > in_line);
            share = lesser(if waits { allowed / rate } else { 1.0 }, share);
        }
        *wish *= share;
        self.planes.exclude(*wish)
    }

    /// The metres by which the body would have to move to end its overlaps. For one that stands it
    /// is zero where they nearly cancel, or a packed throng would never come to rest.
    #[inline(always)]
    pub fn overlap(&self, is_standing: bool) -> Vec2 {
        let (mut sum, mut reach) = (Vec2::ZERO, f32::INFINITY);
        for encounter in &self.encounters {
            let depth = encounter.reach - encounter.distance;
            if depth > 0.0 {
                sum -= encounter.offset * (depth * encounter.mobility / encounter.distance);
                reach = lesser(encounter.reach, reach);
            }
        }
        let slack = if is_standing { TUNING.slack * reach } else { 0.0 };
        if sum.length_squared() > slack * slack { sum } else { Vec2::ZERO }
    }

    /// The velocity at which the body moves out of overlaps, and can still brake.
    #[inline(always)]
    pub fn separation(&self, is_standing: bool, brakes: f32, time_step: f32) -> Vec2 {
        let (urgency, sum) =
            (greater(TUNING.separation_time, 3.0 * time_step).recip(), self.overlap(is_standing));
        match sum == Vec2::ZERO {
            true => sum,
            false => sum * lesser(urgency, (2.0 * brakes / sum.length()).sqrt()),
        }
    }

    /// Sets the limits that keep the cores apart in this step, for speeds up to `top_speed`.
    /// Returns whether they exclude `velocity`.
    #[inline(always)]
    pub fn keep_apart(&mut self, velocity: Vec2, top_speed: f32, time_step: f32) -> bool {
        self.planes.clear();
        let rate = time_step.recip();
        for encounter in &self.encounters {
            let share = if encounter.is_heedless { 1.0 } else { 0.5 };
            let allowed = greater(encounter.distance - encounter.core, 0.0) * share * rate;
            let is_outside = encounter.distance > INSIDE * encounter.core;
            if (allowed < top_speed) & (is_outside | encounter.is_heedless) {
                let normal = encounter.offset * -encounter.distance.recip();
                self.planes.push(HalfPlane { normal, least: -allowed });
            }
        }
        self.planes.exclude(velocity)
    }

    /// Adds limits for the walls that the body stands in front of, which it may reach in `time`
    /// seconds. A wall's ends are left out, since paths graze them.
    #[inline]
    pub fn keep_off_walls(&mut self, time: f32) {
        for wall in &self.walls {
            if (0.0..=wall.along.length_squared()).contains(&-wall.start.dot(wall.along)) {
                let normal = wall.along.perp().normalize_or_zero();
                let least = lesser(wall.start.dot(normal), 0.0) / time;
                self.planes.push(HalfPlane { normal, least });
            }
        }
    }

    /// The limits that were set last.
    #[inline(always)]
    pub fn limits(&mut self) -> &mut HalfPlanes {
        &mut self.planes
    }
}
