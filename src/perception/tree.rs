//! A tree of boxes, eight to a node, and the walk of a line through it.

use std::ops::ControlFlow;

use glam::Vec3;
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

/// Lines of sight are mostly level, so a floor is met this much less often than a wall of its size.
pub(super) const LEVEL_FACES: f32 = 0.2;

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

    /// Half its surface as lines of sight see it, to which the chance of meeting it is proportional.
    #[inline]
    pub fn area(&self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + LEVEL_FACES * size.z * size.x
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

/// The ends of a line, each with its z twice. As whole vectors they pass through memory at no cost,
/// where a load that spans two stored floats stalls until the ray before has ended.
#[derive(Clone, Copy)]
pub(super) struct Line([f32x4; 2]);

impl Line {
    #[inline(always)]
    pub fn new([from, to]: [Vec3; 2]) -> Self {
        let lanes = |Vec3 { x, y, z }: Vec3| f32x4::from_array([x, y, z, z]);
        Self([lanes(from), lanes(to)])
    }

    #[inline(always)]
    pub fn ends(&self) -> [Vec3; 2] {
        let point = |lanes: &f32x4| Vec3::from_slice(lanes.as_array());
        [point(&self.0[0]), point(&self.0[1])]
    }
}

/// A line along each axis.
struct Slabs {
    /// The side of a box that it meets first: 0 for the low and 1 for the high.
    near_side: [usize; 3],
    /// Its start, moved so that the near side seems nearer and the far side further.
    for_near: [f32; 4],
    for_far: [f32; 4],
    inverse: [f32; 4],
}

impl Slabs {
    #[inline(always)]
    fn new(&Line([from, to]): &Line, magnitude: f32) -> Self {
        let [x, y, z, _] = from.abs().fast_max(to.abs()).to_array();
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let slack = f32x4::splat(SLACK * larger(larger(x, y), larger(z, magnitude)));
        let offset = to - from;
        let signs = offset & f32x4::splat(-0.0);
        let inverse = (f32x4::ONE / offset.abs().fast_max(f32x4::splat(LEAST_MOVE))) | signs;
        let falling = offset.to_bitmask() as usize;
        Self {
            near_side: [falling & 1, falling >> 1 & 1, falling >> 2 & 1],
            for_near: (from + (slack | signs)).to_array(),
            for_far: (from - (slack | signs)).to_array(),
            inverse: inverse.to_array(),
        }
    }

    /// A bit for each child whose box the line touches.
    #[inline(always)]
    fn touch(&self, node: &Node) -> u32 {
        let fractions = |axis: usize, side: usize, start: &[f32; 4]| {
            (node.sides[axis][side] - f32x8::splat(start[axis])) * f32x8::splat(self.inverse[axis])
        };
        let enter = |axis: usize| fractions(axis, self.near_side[axis], &self.for_near);
        let leave = |axis: usize| fractions(axis, self.near_side[axis] ^ 1, &self.for_far);
        let enter = enter(0).fast_max(enter(1)).fast_max(enter(2).fast_max(f32x8::ZERO));
        let leave = leave(0).fast_min(leave(1)).fast_min(leave(2).fast_min(f32x8::ONE));
        enter.simd_le(leave).to_bitmask()
    }

    /// [`Self::touch`], operation for operation. `wide` fixes its width when it is compiled, and
    /// the compiler makes slow code of a plain loop here.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn touch_with_avx2(&self, node: &Node) -> u32 {
        use std::arch::x86_64::{
            _CMP_LE_OQ, _mm256_cmp_ps, _mm256_max_ps as max, _mm256_min_ps as min,
            _mm256_movemask_ps, _mm256_mul_ps, _mm256_set1_ps as splat, _mm256_sub_ps,
        };
        let fractions = |axis: usize, side: usize, start: &[f32; 4]| {
            let sides = wide::bytemuck::cast(node.sides[axis][side]);
            _mm256_mul_ps(_mm256_sub_ps(sides, splat(start[axis])), splat(self.inverse[axis]))
        };
        let enter = |axis: usize| fractions(axis, self.near_side[axis], &self.for_near);
        let leave = |axis: usize| fractions(axis, self.near_side[axis] ^ 1, &self.for_far);
        let enter = max(max(enter(0), enter(1)), max(enter(2), splat(0.0)));
        let leave = min(min(leave(0), leave(1)), min(leave(2), splat(1.0)));
        _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LE_OQ>(enter, leave)) as u32
    }
}

/// Visits the leaves whose boxes the line touches. `magnitude` is that of the coordinates in the
/// leaves, unless their boxes allow for rounding already.
#[inline(always)]
pub(super) fn walk(
    nodes: &[Node],
    line: &Line,
    magnitude: f32,
    visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[allow(unsafe_code)]
        // SAFETY: the processor has just been found to have AVX2.
        return unsafe { walk_with_avx2(nodes, line, magnitude, visit) };
    }
    walk_with_baseline(nodes, line, magnitude, visit)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn walk_with_avx2(
    nodes: &[Node],
    line: &Line,
    magnitude: f32,
    visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let slabs = Slabs::new(line, magnitude);
    descend(nodes, |node| slabs.touch_with_avx2(node), visit)
}

#[cfg_attr(target_arch = "x86_64", inline(never))]
fn walk_with_baseline(
    nodes: &[Node],
    line: &Line,
    magnitude: f32,
    visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let slabs = Slabs::new(line, magnitude);
    descend(nodes, |node| slabs.touch(node), visit)
}

#[inline(always)]
fn descend(
    nodes: &[Node],
    touch: impl Fn(&Node) -> u32,
    mut visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    // The nodes that have children still to visit: the node's number, above a bit for each child.
    let (mut stack, mut height, mut next) = ([0_u32; MOST_LEVELS], 0, 0);
    loop {
        let mut pending = 0;
        // The number of a leaf is beyond every node.
        if let Some(node) = nodes.get(next as usize) {
            pending = touch(node);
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

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn has_avx2() -> bool {
    #[cfg(test)]
    if crate::simd::KEEPS_TO_BASELINE.get() {
        return false;
    }
    is_x86_feature_detected!("avx2")
}
