//! Finds the targets or listeners near a point.

use std::hint::black_box;

use glam::{UVec3, Vec2, Vec3};

use super::Target;
use super::view::View;
use crate::steering::neighbours::{Disc, NeighbourGrid};

/// Balls that are weighed together.
const PASS: usize = 64;

/// Pairs of balls that are compared to choose the plane of the grid.
const PAIRS: usize = 64;

/// About the geometric mean of the ranges that are not zero. One sensor that sees the whole level,
/// or many that are blind, must not size the grid for all.
#[derive(Default)]
pub(crate) struct UsualRange {
    /// The bits of a float grow as its logarithm does.
    bits: u64,
    count: u64,
}

impl UsualRange {
    pub fn of(ranges: impl Iterator<Item = f32>) -> f32 {
        let mut usual = Self::default();
        ranges.for_each(|range| usual.add(range));
        usual.metres()
    }

    #[inline]
    pub fn add(&mut self, range: f32) {
        self.bits += u64::from(range.abs().to_bits());
        self.count += u64::from(range > 0.0);
    }

    pub fn metres(&self) -> f32 {
        self.bits.checked_div(self.count).map_or(1.0, |bits| f32::from_bits(bits as u32))
    }
}

/// Balls, by index, in a grid in the plane of two axes.
#[derive(Default)]
pub(crate) struct Vicinity {
    balls: Vec<(Vec3, f32)>,
    grid: NeighbourGrid,
    plane: [usize; 2],
}

/// The two axes that part most balls by over `range`: x and z, unless the game stands upright.
fn widest_plane(balls: &[(Vec3, f32)], range: f32) -> [usize; 2] {
    // Multiples of the golden ratio, so that the order in which they were made does not matter.
    let pick = |draw: usize| {
        let share = u64::from((draw as u32).wrapping_mul(0x9e37_79b9));
        balls[((share * balls.len() as u64) >> 32) as usize].0
    };
    let parts = |pair: usize| (pick(pair) - pick(3 * pair + 1)).abs().cmpgt(Vec3::splat(range));
    let UVec3 { x, y, z } = (0..PAIRS.min(balls.len())).map(|pair| UVec3::from(parts(pair))).sum();
    match y > x.min(z) {
        false => [0, 2],
        true if x < z => [1, 2],
        true => [0, 1],
    }
}

impl Vicinity {
    /// A ball that holds a target's samples, with room for rounding.
    pub fn ball_round(target: &Target) -> (Vec3, f32) {
        let samples = target.appearance.used_samples();
        let height = samples.iter().map(|sample| sample.y).sum::<f32>() / samples.len() as f32;
        let lengths = samples.iter().map(|sample| sample.distance_squared(Vec2::new(0.0, height)));
        let rounding = 4.0 * f32::EPSILON * (target.position.abs().max_element() + height.abs());
        let centre = target.position + height * target.appearance.up.normalize();
        (centre, 1.001 * lengths.fold(0.0, f32::max).sqrt() + rounding)
    }

    /// A number that puts near points together, in strips as wide as `range`. Looks that are taken
    /// in this order find their targets and their part of the level in the cache.
    pub fn rank(point: Vec3, range: f32) -> u32 {
        let cell = |metres: f32| (metres / range) as i32 as u32 & 0xffff;
        cell(point.y + point.z) << 16 | cell(point.x)
    }

    /// `range` is that of a usual search.
    pub fn refill(&mut self, balls: impl Iterator<Item = (Vec3, f32)>, range: f32) {
        self.balls.clear();
        self.balls.extend(balls);
        self.plane = widest_plane(&self.balls, range);
        let flat = |point: Vec3| Vec2::from(self.plane.map(|axis| point[axis]));
        let disc = |index: u32| {
            let (centre, radius) = self.balls[index as usize];
            Disc { centre: flat(centre), radius }
        };
        // Any smaller, and the number of a far cell would not fit.
        let farthest =
            self.balls.iter().map(|ball| flat(ball.0).abs().max_element()).fold(1.0, f32::max);
        let discs = (0..self.balls.len() as u32).map(|index| (index, disc(index)));
        self.grid.rebuild(discs, disc, (0.5 * range).max(1e-8 * farthest));
    }

    /// Visits at least the balls within `range` of `point`.
    #[inline]
    pub fn near(&self, point: Vec3, range: f32, mut visit: impl FnMut(u32)) {
        let flat = Vec2::from(self.plane.map(|axis| point[axis]));
        self.grid.visit(flat, 1.0001 * range, |index, _| visit(index));
    }

    /// Visits at least the balls that reach into a view, each with its item. It goes in short
    /// passes with no branches, so that the waits for memory overlap.
    #[inline]
    pub fn in_view<T>(
        &self,
        view: &View,
        items: &[T],
        target: impl Fn(&T) -> &Target,
        mut visit: impl FnMut(u32, &T),
    ) {
        let mut flush = |found: &mut [u32]| {
            let mut kept = 0;
            for place in 0..found.len() {
                let (centre, reach) = self.balls[found[place] as usize];
                found[kept] = found[place];
                kept += usize::from(view.may_hold(centre, reach));
            }
            for &index in &found[..kept] {
                let Target { position, appearance } = target(&items[index as usize]);
                black_box((position.x, appearance.team, appearance.samples[0].y));
            }
            found[..kept].iter().for_each(|&index| visit(index, &items[index as usize]));
        };
        let (mut found, mut count) = ([0; PASS], 0);
        self.near(view.eye, view.sight.range, |index| {
            found[count] = index;
            count = (count + 1) % PASS;
            if count == 0 {
                flush(&mut found);
            }
        });
        flush(&mut found[..count]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_weighs_only_near_balls_in_any_plane_and_beside_one_that_is_parked_far_off() {
        for [across, along] in [[Vec3::X, Vec3::Z], [Vec3::X, Vec3::Y], [Vec3::Z, Vec3::Y]] {
            let place = |index: u32| (index % 100) as f32 * across + (index / 100) as f32 * along;
            let places = (0..10_000).map(place).chain([1e6 * across.cross(along)]);
            let (mut vicinity, mut weighed) = (Vicinity::default(), 0);
            vicinity.refill(places.map(|place| (place, 0.0)), 2.0);
            vicinity.near(place(5050), 2.0, |_| weighed += 1);
            assert_eq!(weighed, 13, "{across} and {along}");
        }
    }

    #[test]
    fn the_blind_and_one_who_sees_all_leave_the_usual_range_as_it_is() {
        let ranges = [20.0; 999].into_iter().chain([1e9]).chain([0.0; 5000]);
        assert!((20.0..21.0).contains(&UsualRange::of(ranges)));
    }
}
