//! The watertight test of a line against triangles, after Woop, Benthin and Wald (2013).
//!
//! Corners are projected along the line, so that it becomes the origin of a plane. A corner gets
//! the same place in every triangle that has it, and the side of an edge on which the origin lies
//! is then found exactly. So no line slips between two triangles that share an edge.

use std::ops::ControlFlow;

use glam::Vec3;
use wide::f32x4;

use super::quads::Quad;

/// The share of a line at each end in which nothing blocks it, so that it may end on a surface.
const END_MARGIN: f64 = 1e-4;

/// Up to four quads, by axis and then by corner. Spare lanes are NaN, which nothing hits.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Pack([[f32x4; 4]; 3]);

impl Pack {
    pub fn new(quads: impl Iterator<Item = Quad>) -> Self {
        let mut pack = [[f32x4::splat(f32::NAN); 4]; 3];
        for (lane, quad) in quads.enumerate() {
            for (axis, corners) in pack.iter_mut().enumerate() {
                for (lanes, corner) in corners.iter_mut().zip(quad) {
                    lanes.as_mut_array()[lane] = corner[axis];
                }
            }
        }
        Self(pack)
    }
}

/// The view along a line.
pub(super) struct Projection {
    /// The last is the axis along which the line runs most.
    axes: [usize; 3],
    /// Its start, in the order of `axes`.
    start: [f32x4; 3],
    slopes: [f32x4; 2],
    depth: f32,
}

impl Projection {
    /// A line with no length hits nothing, as its slopes are NaN.
    #[inline(always)]
    pub fn new([from, to]: [Vec3; 2]) -> Self {
        let offset = to - from;
        let size = offset.abs();
        let level = if size.x > size.z { 0 } else { 2 };
        let main = if size.y > size.x.max(size.z) { 1 } else { level };
        let [x, y, z] = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][main];
        let (from, offset) = (from.to_array(), offset.to_array());
        Self {
            axes: [x, y, z],
            start: [f32x4::splat(from[x]), f32x4::splat(from[y]), f32x4::splat(from[z])],
            slopes: [f32x4::splat(offset[x] / offset[z]), f32x4::splat(offset[y] / offset[z])],
            depth: offset[z],
        }
    }

    #[inline(always)]
    fn corner(&self, pack: &Pack, corner: usize) -> [f32x4; 3] {
        let along = |axis: usize| pack.0[self.axes[axis]][corner] - self.start[axis];
        let depth = along(2);
        [along(0) - self.slopes[0] * depth, along(1) - self.slopes[1] * depth, depth]
    }

    /// Visits the fraction of the line at which it meets each triangle that it does meet.
    #[inline(always)]
    pub fn cross(
        &self,
        pack: &Pack,
        visit: &mut impl FnMut(f32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let corners = [
            self.corner(pack, 0),
            self.corner(pack, 1),
            self.corner(pack, 2),
            self.corner(pack, 3),
        ];
        let [a, b, c, d] = &corners;
        // Rounding can make one of these zero, but cannot give it the wrong sign.
        let side = |from: &[f32x4; 3], to: &[f32x4; 3]| from[0] * to[1] - from[1] * to[0];
        let (shared, zero) = (side(c, a), f32x4::ZERO);
        // A corner that is NaN makes both `u` and `v` so, which every processor then passes on.
        let may_hit = |u: f32x4, v: f32x4| {
            let front = u.fast_min(v).simd_ge(zero) & shared.simd_ge(zero);
            (front | (u.fast_max(v).simd_le(zero) & shared.simd_le(zero))).to_bitmask()
        };
        let mut likely = may_hit(side(a, b), side(b, c)) | may_hit(side(a, d), side(d, c)) << 4;
        while likely != 0 {
            let triangle = likely.trailing_zeros() as usize;
            likely &= likely - 1;
            let exact = |[x, y, z]: &[f32x4; 3]| {
                let value = |lanes: &f32x4| f64::from(lanes.as_array()[triangle % 4]);
                [value(x), value(y), value(z)]
            };
            let third = &corners[1 | (triangle & 4) >> 1];
            if let Some(fraction) = self.fraction([exact(a), exact(third), exact(c)]) {
                visit(fraction)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// In double precision the products are exact, and so are the signs.
    #[inline(always)]
    fn fraction(&self, [a, b, c]: [[f64; 3]; 3]) -> Option<f32> {
        let side = |from: [f64; 3], to: [f64; 3]| from[0] * to[1] - from[1] * to[0];
        let (u, v, w) = (side(b, c), side(c, a), side(a, b));
        let is_outside = ((u < 0.0) | (v < 0.0) | (w < 0.0)) & ((u > 0.0) | (v > 0.0) | (w > 0.0));
        // It is NaN for a triangle that is seen edge on.
        let fraction = (u * a[2] + v * b[2] + w * c[2]) / ((u + v + w) * f64::from(self.depth));
        (!is_outside & (END_MARGIN..=1.0 - END_MARGIN).contains(&fraction))
            .then_some(fraction as f32)
    }
}
