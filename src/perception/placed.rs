//! One occluder: a shape at its place.

use std::ops::ControlFlow;

use glam::{DAffine3, Vec3};

use super::tree::{Extent, Line, SLACK};
use super::{OccluderId, OccluderSettings, OccluderShape};
use crate::error::{Result, refuse};
use crate::stored::stored;

/// Faces of one occluder that a sound is followed through.
const MOST_FACES: usize = 32;
/// Faces nearer together than this share of a line are one face.
const SAME_FACE: f32 = 1e-5;

/// A checked transform with its inverse.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(super) to_world: DAffine3,
    /// `None` for the identity.
    to_local: Option<DAffine3>,
}

impl Placement {
    pub fn new(to_world: DAffine3) -> Result<Self> {
        let to_local = (to_world.matrix3.determinant() != 0.0).then(|| to_world.inverse());
        let stretch = |matrix: &DAffine3| matrix.matrix3.abs().to_cols_array().into_iter();
        if !to_local.is_some_and(|inverse| stretch(&inverse).all(|factor| factor <= 1e6)) {
            refuse!(
                InvalidArgument,
                "the occluder's transform flattens it; every axis needs a scale of at least 0.000001"
            );
        }
        Ok(Self { to_world, to_local: to_local.filter(|_| to_world != DAffine3::IDENTITY) })
    }

    pub(super) fn corner(&self, extent: &Extent, index: usize) -> Vec3 {
        self.to_world.transform_point3(extent.corner(index).as_dvec3()).as_vec3()
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub id: OccluderId,
    pub shape: OccluderShape,
    pub placement: Placement,
    pub settings: OccluderSettings,
    pub extent: Extent,
}

impl Entry {
    pub fn measure(&mut self) {
        let around = |wall_height: Option<f32>| {
            let own = self.shape.extent(wall_height)?;
            Some(Extent::around((0..8).map(|index| self.placement.corner(&own, index))))
        };
        let origin = self.placement.to_world.translation.as_vec3().abs().max_element();
        // A point, for a shape that blocks nothing.
        self.extent = Extent::around([Vec3::ZERO]);
        if let Some((whole, flat)) = around(None).zip(around(Some(0.0))) {
            let slack = 4.0 * SLACK * flat.magnitude().max(origin);
            self.extent = Extent { min: whole.min - slack, max: whole.max + slack };
        }
    }

    #[inline(always)]
    pub fn cross(
        &self,
        line: &Line,
        mut visit: impl FnMut(f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let local = match &self.placement.to_local {
            Some(to_local) => {
                let place = |end: Vec3| to_local.transform_point3(end.as_dvec3()).as_vec3();
                &Line::new(line.ends().map(place))
            }
            None => line,
        };
        self.shape.cross(local, &mut visit)
    }

    /// A wall has two faces, or one if it has no thickness.
    pub fn count_walls(&self, line: &Line) -> usize {
        let (mut faces, mut count) = ([0.0_f32; MOST_FACES], 0);
        let overflow = self.cross(line, |fraction| {
            let Some(face) = faces.get_mut(count) else { return ControlFlow::Break(()) };
            (*face, count) = (fraction, count + 1);
            ControlFlow::Continue(())
        });
        if overflow.is_break() {
            return MOST_FACES / 2;
        }
        faces[..count].sort_unstable_by(f32::total_cmp);
        faces[..count].chunk_by(|near, far| far - near < SAME_FACE).count().div_ceil(2)
    }
}

stored! { struct Placement { 1 to_world } derived { to_local } built by Self::new }
stored! {
    struct Entry { 1 id, 2 shape, 3 placement, 4 settings }
    derived { extent }
    built by Self::from_stored
}

impl Entry {
    fn from_stored(
        id: OccluderId,
        shape: OccluderShape,
        placement: Placement,
        settings: OccluderSettings,
    ) -> Result<Self> {
        let mut entry = Self { id, shape, placement, settings, extent: Extent::EMPTY };
        entry.measure();
        Ok(entry)
    }
}
