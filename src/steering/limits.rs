//! What [`HalfPlanes`](super::half_planes::HalfPlanes) does for one body, for a body in each lane.
//!
//! Which limits bind cannot be predicted, so trying them all in vectors beats branching.

use glam::Vec2;

use super::half_planes::{HalfPlane, TOLERANCE};
use super::lanes::{Vectors, choose, greater, lesser, no_longer_than};

/// One limit for each body. The default half-plane stands for none.
#[derive(Clone, Copy)]
pub(super) struct Limit<const LANES: usize> {
    normal: Vectors<LANES>,
    least: [f32; LANES],
}

impl<const LANES: usize> Limit<LANES> {
    pub const NONE: Self = Self { normal: Vectors::ZERO, least: [0.0; LANES] };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> HalfPlane {
        HalfPlane { normal: self.normal.get(lane), least: self.least[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, plane: HalfPlane, applies: bool) {
        self.normal.set(lane, choose(applies, plane.normal, Vec2::ZERO));
        self.least[lane] = if applies { plane.least } else { 0.0 };
    }
}

/// The limits are in order of importance. One that contradicts those before it is dropped.
#[inline(always)]
#[allow(clippy::needless_range_loop)]
pub(super) fn nearest_allowed<const LANES: usize>(
    limits: &mut [Limit<LANES>],
    wishes: &Vectors<LANES>,
    top_speeds: &[f32; LANES],
) -> Vectors<LANES> {
    let mut velocities = Vectors::ZERO;
    for lane in 0..LANES {
        velocities.set(lane, no_longer_than(wishes.get(lane), top_speeds[lane]));
    }
    for index in 0..limits.len() {
        let mut limit = limits[index];
        let mut binding = 0;
        for lane in 0..LANES {
            binding += u32::from(limit.get(lane).excludes(velocities.get(lane)));
        }
        if binding == 0 {
            continue;
        }
        // The stretch of the boundary that is allowed; not a number if it is all too fast.
        let (mut low, mut high) = ([0.0; LANES], [0.0; LANES]);
        for lane in 0..LANES {
            let (speed, least) = (top_speeds[lane], limit.least[lane]);
            high[lane] = (speed * speed - least * least).sqrt();
            low[lane] = -high[lane];
        }
        for earlier in &limits[..index] {
            for lane in 0..LANES {
                let (plane, other) = (limit.get(lane), earlier.get(lane));
                let rate = other.normal.dot(plane.normal.perp());
                let missing =
                    other.least - TOLERANCE - other.normal.dot(plane.normal * plane.least);
                let (bound, rises, falls) = (missing / rate, rate > 1e-6, rate < -1e-6);
                let if_parallel =
                    if !falls & (missing > 0.0) { f32::INFINITY } else { f32::NEG_INFINITY };
                low[lane] = greater(if rises { bound } else { if_parallel }, low[lane]);
                high[lane] = lesser(if falls { bound } else { f32::INFINITY }, high[lane]);
            }
        }
        for lane in 0..LANES {
            let (plane, velocity) = (limit.get(lane), velocities.get(lane));
            let (binds, is_met) = (plane.excludes(velocity), low[lane] <= high[lane]);
            let along = plane.normal.perp();
            let distance = lesser(greater(wishes.get(lane).dot(along), low[lane]), high[lane]);
            let allowed = plane.normal * plane.least + along * distance;
            velocities.set(lane, choose(binds & is_met, allowed, velocity));
            limit.set(lane, plane, !binds | is_met);
        }
        limits[index] = limit;
    }
    velocities
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use crate::steering::half_planes::HalfPlanes;

    #[test]
    fn every_lane_gets_what_one_body_would() {
        let mut random = Random::new(1);
        let mut signed = || 2.0 * random.next_fraction() as f32 - 1.0;
        for count in (0..12).cycle().take(600) {
            let (mut limits, mut wishes) = (vec![Limit::<4>::NONE; count], Vectors::ZERO);
            let expected = [0, 1, 2, 3].map(|lane| {
                let mut planes = HalfPlanes::default();
                for limit in &mut limits {
                    // Few directions, so that some limits are parallel.
                    let normal =
                        Vec2::from_angle((8.0 * signed()).round() * std::f32::consts::FRAC_PI_8);
                    let plane = HalfPlane { normal, least: 3.0 * signed() - 0.5 };
                    limit.set(lane, plane, true);
                    planes.push(plane);
                }
                wishes.set(lane, 3.0 * Vec2::new(signed(), signed()));
                planes.nearest(wishes.get(lane), 2.0)
            });
            let found = nearest_allowed(&mut limits, &wishes, &[2.0; 4]);
            assert_eq!([0, 1, 2, 3].map(|lane| found.get(lane)), expected);
        }
    }
}
