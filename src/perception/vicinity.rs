//! Finds the targets or listeners near a point.

use std::hint::black_box;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Target;
use super::view::View;
use crate::steering::neighbours::{Disc, NeighbourGrid};

/// Balls that are weighed together.
const PASS: usize = 64;

/// Balls, by index, in a grid in plan view.
#[derive(Default)]
pub(crate) struct Vicinity {
    balls: Vec<(Vec3, f32)>,
    grid: NeighbourGrid,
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
        cell(point.z) << 16 | cell(point.x)
    }

    /// `range` is that of a usual search.
    pub fn refill(&mut self, balls: impl Iterator<Item = (Vec3, f32)>, range: f32) {
        self.balls.clear();
        self.balls.extend(balls);
        let disc = |index: u32| {
            let (centre, radius) = self.balls[index as usize];
            Disc { centre: centre.xz(), radius }
        };
        // Any smaller, and the number of a far cell would not fit.
        let farthest =
            self.balls.iter().map(|ball| ball.0.xz().abs().max_element()).fold(1.0, f32::max);
        let discs = (0..self.balls.len() as u32).map(|index| (index, disc(index)));
        self.grid.rebuild(discs, disc, (0.5 * range).max(1e-8 * farthest));
    }

    /// Visits at least the balls within `range` of `point`.
    #[inline]
    pub fn near(&self, point: Vec3, range: f32, mut visit: impl FnMut(u32)) {
        self.grid.visit(point.xz(), 1.0001 * range, |index, _| visit(index));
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
