//! The slots of a formation on open ground.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::body::within_limits;
use super::{direction_of, level};
use crate::error::{Result, check_not_negative, check_point, check_positive};

/// How a group stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormationShape {
    /// Side by side.
    Line,
    /// One behind another.
    Column,
    /// One in front, and one more in each rank behind.
    Wedge,
    /// Ranks of equal width.
    #[default]
    Box,
    /// Round the centre, which stays free.
    Ring,
}

/// A shape and its measures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Formation {
    /// Default [`FormationShape::Box`].
    pub shape: FormationShape,
    /// Metres between the centres of neighbours. Default 1.5.
    pub spacing: f32,
    /// The most slots in a rank. Zero, the default, leaves a line or a wedge unlimited, a column
    /// in single file and a box square.
    pub width: u32,
    /// Metres. Those who do not fit on a ring form further rings outside it. Zero, the default,
    /// makes one ring just large enough.
    pub ring_radius: f32,
}

impl Default for Formation {
    fn default() -> Self {
        Self::new(FormationShape::Box, 1.5)
    }
}

impl Formation {
    /// With the default width and ring radius.
    pub fn new(shape: FormationShape, spacing: f32) -> Self {
        Self { shape, spacing, width: 0, ring_radius: 0.0 }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_positive("spacing", self.spacing)?;
        check_not_negative("ring_radius", self.ring_radius)
    }

    /// Fills `slots` with places round `centre`, at its height, front rank or inner ring first.
    /// A `facing` of zero means +z.
    pub fn lay_out(&self, centre: Vec3, facing: Vec3, slots: &mut [Vec3]) -> Result<()> {
        self.check()?;
        check_point("centre", centre)?;
        check_point("facing", facing)?;
        // First in the formation's own space, with x forward.
        match self.shape {
            FormationShape::Ring => self.lay_rings(slots),
            _ => self.lay_ranks(slots),
        }
        let forward = direction_of(facing.xz()).unwrap_or(Vec2::Y);
        for slot in slots {
            *slot = within_limits(centre + level(forward.rotate(slot.xz())));
        }
        Ok(())
    }

    fn lay_ranks(&self, slots: &mut [Vec3]) {
        let count = slots.len();
        let widest = match (self.width, self.shape) {
            (0, FormationShape::Column) => 1,
            (0, FormationShape::Box) => count.saturating_sub(1).isqrt() + 1,
            (0, _) => count,
            (width, _) => width as usize,
        };
        let (mut rest, mut ranks) = (&mut *slots, 0);
        while !rest.is_empty() {
            let width =
                if self.shape == FormationShape::Wedge { widest.min(ranks + 1) } else { widest };
            let (rank, behind) = rest.split_at_mut(width.min(rest.len()));
            let middle = (rank.len() - 1) as f32 / 2.0;
            for (file, slot) in rank.iter_mut().enumerate() {
                *slot = Vec3::new(-(ranks as f32), 0.0, file as f32 - middle);
            }
            (rest, ranks) = (behind, ranks + 1);
        }
        let front = Vec3::X * (ranks as f32 - 1.0) / 2.0;
        slots.iter_mut().for_each(|slot| *slot = (*slot + front) * self.spacing);
    }

    fn lay_rings(&self, mut slots: &mut [Vec3]) {
        let radius_for = |count: usize| self.spacing / (2.0 * libm::sinf(PI / count.max(2) as f32));
        let mut radius = match self.ring_radius > 0.0 {
            true => self.ring_radius,
            false => radius_for(slots.len()).max(self.spacing),
        };
        while !slots.is_empty() {
            // The margin keeps rounding from costing a place on a ring that just fits.
            let room = PI / libm::asinf(self.spacing / (2.0 * radius)) * 1.000_01;
            let (ring, outer) = slots.split_at_mut((room as usize).clamp(1, slots.len()));
            let step = TAU / ring.len() as f32;
            for (place, slot) in ring.iter_mut().enumerate() {
                *slot = level(Vec2::from_angle(place as f32 * step) * radius);
            }
            (slots, radius) = (outer, radius + self.spacing);
        }
    }
}
