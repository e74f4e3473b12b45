//! Integer plan coordinates, on which every side test is exact.
//!
//! "Left" and "counter-clockwise" take x as the first axis and z as the second.

use std::ops::{Add, Neg, Sub};

use glam::{DVec2, Vec2, Vec3};

use crate::stored::{Reader, Stored, Writer, require, stored};

/// Coordinates stay within ± this, so differences fit `i32` and their products fit `i64`.
pub(crate) const COORDINATE_LIMIT: i32 = 1 << 29;

/// A lattice point, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub x: i32,
    pub z: i32,
}

impl Point {
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The nearest point within the coordinate limit.
    #[inline]
    pub fn nearest(position: DVec2) -> Self {
        let round = |value: f64| round_to_integer(value).clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        Self::new(round(position.x), round(position.y))
    }

    /// Positive if `other` points to the left of this offset.
    #[inline]
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.z) - i64::from(self.z) * i64::from(other.x)
    }

    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.z) * i64::from(other.z)
    }

    #[inline]
    pub fn length_squared(self) -> i64 {
        self.dot(self)
    }

    /// In lattice steps.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        ((other - self).length_squared() as f32).sqrt()
    }

    pub fn min_each(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.z.min(other.z))
    }

    pub fn max_each(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.z.max(other.z))
    }

    #[inline]
    pub fn as_vec2(self) -> Vec2 {
        Vec2::new(self.x as f32, self.z as f32)
    }

    #[inline]
    pub fn as_dvec2(self) -> DVec2 {
        DVec2::new(f64::from(self.x), f64::from(self.z))
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.z)
    }
}

/// Rounds and saturates. `f64::round` is a library call on baseline x86-64; this is not.
#[inline]
pub(crate) fn round_to_integer(value: f64) -> i32 {
    (value + 0.5_f64.copysign(value)) as i32
}

/// Rounds down and saturates, without a library call.
#[inline]
pub(crate) fn floor_to_integer(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > value))
}

/// Positive if `point` is left of the line from `start` to `end`, zero if on it.
#[inline]
pub(crate) fn side(start: Point, end: Point, point: Point) -> i64 {
    (end - start).cross(point - start)
}

/// Whether `point` lies on the segment, ends included.
#[inline]
pub(crate) fn on_segment(start: Point, end: Point, point: Point) -> bool {
    side(start, end, point) == 0 && (start - point).dot(end - point) <= 0
}

/// Whether the segments cross at a point that is an end of neither.
pub(crate) fn segments_cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    side(a, b, c).signum() * side(a, b, d).signum() < 0
        && side(c, d, a).signum() * side(c, d, b).signum() < 0
}

/// The offset from `point` to the nearest place on the segment, in lattice steps.
#[inline]
pub(crate) fn offset_to_segment(start: Point, end: Point, point: Point) -> DVec2 {
    let along = end - start;
    let fraction = (point - start).dot(along) as f64 / along.length_squared().max(1) as f64;
    (start - point).as_dvec2() + along.as_dvec2() * fraction.clamp(0.0, 1.0)
}

/// Converts between a surface's local space and lattice points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    /// Metres per lattice step.
    pub step: f64,
}

impl Lattice {
    #[inline]
    pub fn snap(self, position: Vec3) -> Point {
        Point::nearest(DVec2::new(f64::from(position.x), f64::from(position.z)) / self.step)
    }

    #[inline]
    pub fn place(self, point: Point, height: f32) -> Vec3 {
        let plan = point.as_dvec2() * self.step;
        Vec3::new(plan.x as f32, height, plan.y as f32)
    }
}

stored! { struct Lattice { 1 step } }

impl Stored for Point {
    fn write(&self, writer: &mut Writer) {
        let Self { x, z } = *self;
        [x, z].write(writer);
    }

    fn read(reader: &mut Reader) -> crate::Result<Self> {
        let [x, z]: [i32; 2] = Stored::read(reader)?;
        let is_near = x.unsigned_abs().max(z.unsigned_abs()) <= COORDINATE_LIMIT as u32;
        require(is_near, "a point is out of range").map(|()| Self { x, z })
    }
}
