//! A tree of boxes, eight to a node, and the walk of a line through it.

use std::ops::ControlFlow;

use glam::{Vec3, Vec4};
use wide::{f32x4, f32x8};

/// Set in a child that is a leaf. The other bits are the leaf's number.
pub(super) const LEAF: u32 = 1 << 31;
/// Children of a node.
pub(super) const WIDTH: usize = 8;
/// Levels of nodes in a tree. It has under 2^24 nodes, since each holds over four triangles.
pub(super) const MOST_LEVELS: usize = 16;
/// Boxes grow by this share of the largest coordinate. That covers the rounding of the box test
/// and of the triangle test, so no box is passed over whose triangle would be hit.
pub(super) const SLACK: f32 = 16.0 * f32::EPSILON;
/// Stands in for no movement along an axis, whose inverse would give NaN on a box's face.
const LEAST_MOVE: f32 = 1e-30;

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub min: Vec3,
    pub max: Vec3,
}

impl Extent {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.join(Self { min: point, max: point }))
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        0.5 * (self.min + self.max)
    }

    /// Half its surface, to which the chance that a line meets it is proportional.
    #[inline]
    pub fn area(&self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    /// The largest size of any of its coordinates.
    pub fn magnitude(&self) -> f32 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    /// Bit 0 of `index` picks the high x, bit 1 the high y and bit 2 the high z.
    pub fn corner(&self, index: usize) -> Vec3 {
        let high = glam::BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
        Vec3::select(high, self.max, self.min)
    }
}

/// Moves the `count` items that lie lowest, along the axis on which they spread most, to the front.
pub(super) fn split_at_rank<T>(items: &mut [T], count: usize, centre: impl Fn(&T) -> Vec3) {
    let spread = Extent::around(items.iter().map(&centre));
    let axis = (spread.max - spread.min).max_position();
    items.select_nth_unstable_by(count, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Node {
    /// The low and the high side of each child, along each axis.
    sides: [[f32x8; 2]; 3],
    pub children: [u32; WIDTH],
}

impl Node {
    pub const EMPTY: Self = Self {
        sides: [[
            f32x8::from_array([f32::INFINITY; WIDTH]),
            f32x8::from_array([f32::NEG_INFINITY; WIDTH]),
        ]; 3],
        children: [0; WIDTH],
    };

    pub fn set_extent(&mut self, lane: usize, extent: Extent) {
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            low.as_mut_array()[lane] = extent.min[axis];
            high.as_mut_array()[lane] = extent.max[axis];
        }
    }

    /// The box round all its children.
    pub fn extent(&self) -> Extent {
        let corner = |side: usize, lane: usize| {
            Vec3::from_array(self.sides.map(|sides| sides[side].as_array()[lane]))
        };
        (0..WIDTH)
            .map(|lane| Extent { min: corner(0, lane), max: corner(1, lane) })
            .fold(Extent::EMPTY, Extent::join)
    }
}

/// A line along one axis.
struct Slab {
    /// Whether it meets the high side of a box first.
    falls: bool,
    /// Its start, moved so that the near side seems nearer and the far side further.
    for_near: f32x8,
    for_far: f32x8,
    inverse: f32x8,
}

impl Slab {
    #[inline(always)]
    fn all([from, to]: [Vec3; 2], magnitude: f32) -> [Self; 3] {
        let lanes = |Vec3 { x, y, z }: Vec3, last: f32| f32x4::from_array([x, y, z, last]);
        let (from, to) = (lanes(from, magnitude), lanes(to, 0.0));
        let [a, b, c, d] = from.abs().fast_max(to.abs()).to_array();
        let slack = f32x4::splat(SLACK * Vec4::new(a, b, c, d).max_element());
        let offset = to - from;
        let inverse = f32x4::ONE / offset.abs().fast_max(f32x4::splat(LEAST_MOVE)).copysign(offset);
        let (shift, falling) = (slack.copysign(offset), offset.to_bitmask());
        let (for_near, for_far) = (from + shift, from - shift);
        let slab = |axis: usize| {
            let spread = |values: f32x4| f32x8::splat(values.as_array()[axis]);
            Self {
                falls: falling >> axis & 1 != 0,
                for_near: spread(for_near),
                for_far: spread(for_far),
                inverse: spread(inverse),
            }
        };
        [slab(0), slab(1), slab(2)]
    }

    /// The fractions of the line at which it enters and leaves each box.
    #[inline(always)]
    fn span(&self, sides: &[f32x8; 2]) -> (f32x8, f32x8) {
        (
            (sides[usize::from(self.falls)] - self.for_near) * self.inverse,
            (sides[usize::from(!self.falls)] - self.for_far) * self.inverse,
        )
    }
}

/// Visits the leaves whose boxes the line touches. `magnitude` is that of the coordinates in the
/// leaves, unless their boxes allow for rounding already.
#[inline(always)]
pub(super) fn walk(
    nodes: &[Node],
    line: [Vec3; 2],
    magnitude: f32,
    mut visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let [x, y, z] = Slab::all(line, magnitude);
    // The nodes that have children still to visit: the node's number, above a bit for each child.
    let (mut stack, mut height, mut next) = ([0_u32; MOST_LEVELS], 0, 0);
    loop {
        let mut pending = 0;
        // The number of a leaf is beyond every node.
        if let Some(node) = nodes.get(next as usize) {
            let (x, y, z) =
                (x.span(&node.sides[0]), y.span(&node.sides[1]), z.span(&node.sides[2]));
            let enter = x.0.fast_max(y.0).fast_max(z.0.fast_max(f32x8::ZERO));
            let leave = x.1.fast_min(y.1).fast_min(z.1.fast_min(f32x8::ONE));
            pending = enter.simd_le(leave).to_bitmask();
        } else if next & LEAF != 0 {
            visit((next & !LEAF) as usize)?;
        }
        if pending == 0 {
            if height == 0 {
                return ControlFlow::Continue(());
            }
            height -= 1;
            let top = stack[height % MOST_LEVELS];
            (next, pending) = (top >> WIDTH, top % (1 << WIDTH));
        }
        let lane = pending.trailing_zeros() as usize % WIDTH;
        pending &= pending - 1;
        // Without a branch, since the number of children that are touched cannot be predicted.
        stack[height % MOST_LEVELS] = next << WIDTH | pending;
        height += usize::from(pending != 0);
        next = nodes[next as usize].children[lane];
    }
}
