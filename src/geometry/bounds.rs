//! Axis-aligned boxes that know which space they are in.

use std::marker::PhantomData;

use glam::{BVec3, DAffine3, Vec3};

use super::Pose;
use crate::error::{Result, check_point, refuse};
use crate::stored::{Reader, Stored, Writer, require};

/// Marks [`Bounds`] as being in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum World {}

/// Marks [`Bounds`] as being in a surface's local space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Local {}

/// A box along the world's axes.
pub type WorldBounds = Bounds<World>;

/// A box along a surface's own axes, relative to its origin.
pub type LocalBounds = Bounds<Local>;

/// An axis-aligned box. The space is part of the type, so the two cannot be mixed up:
///
/// ```compile_fail
/// use wayfold::{Vec3, geometry::{LocalBounds, WorldBounds}};
/// let bounds: LocalBounds = WorldBounds::new(Vec3::ZERO, Vec3::ONE).unwrap();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds<Space> {
    min: Vec3,
    max: Vec3,
    space: PhantomData<Space>,
}

impl<Space> Bounds<Space> {
    /// A checked box from its lowest and highest corners.
    pub fn new(min: Vec3, max: Vec3) -> Result<Self> {
        check_point("the bounds' min", min)?;
        check_point("the bounds' max", max)?;
        if min.cmpgt(max).any() {
            refuse!(InvalidArgument, "the bounds' min {min} is above their max {max}");
        }
        Ok(Self { min, max, space: PhantomData })
    }

    /// The lowest corner.
    pub fn min(&self) -> Vec3 {
        self.min
    }

    /// The highest corner.
    pub fn max(&self) -> Vec3 {
        self.max
    }

    /// The smallest box round the points. With none, it overlaps nothing.
    pub(crate) fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let (min, max) =
            points.into_iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), point| {
                (min.min(point), max.max(point))
            });
        Self { min, max, space: PhantomData }
    }

    pub(crate) fn grown(&self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin, space: PhantomData }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(crate) fn overlaps_in_xz(&self, other: &Self) -> bool {
        let overlaps = self.min.cmple(other.max) & other.min.cmple(self.max);
        overlaps.x && overlaps.z
    }

    pub(crate) fn intersection(&self, other: &Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmple(max).all().then_some(Self { min, max, space: PhantomData })
    }

    /// The box round this one after a change of space.
    pub(crate) fn transformed<To>(&self, matrix: DAffine3) -> Bounds<To> {
        Bounds::around((0..8).map(|corner| {
            let high = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            matrix.transform_point3(Vec3::select(high, self.max, self.min).as_dvec3()).as_vec3()
        }))
    }
}

impl LocalBounds {
    /// The world box round this one, for a surface at `pose`.
    pub fn to_world(&self, pose: &Pose) -> WorldBounds {
        self.transformed(pose.matrix())
    }
}

impl WorldBounds {
    /// The local box round this one, for a surface at `pose`.
    pub fn to_local(&self, pose: &Pose) -> LocalBounds {
        self.transformed(pose.matrix().inverse())
    }
}

impl<Space> std::fmt::Display for Bounds<Space> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} to {}", self.min, self.max)
    }
}

/// The box round a source may be far larger than a stored vector.
impl<Space> Stored for Bounds<Space> {
    fn write(&self, writer: &mut Writer) {
        let Self { min, max, space: _ } = self;
        [min.to_array(), max.to_array()].write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let [min, max] = <[[f32; 3]; 2]>::read(reader)?.map(Vec3::from_array);
        require(min.cmple(max).all(), "a box is inside out")?;
        Ok(Self { min, max, space: PhantomData })
    }
}
