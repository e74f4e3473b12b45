//! The walkable triangles near the gaps, for exact questions about the ground.

use glam::{DVec2, DVec3, Vec3Swizzles};
use wide::f32x8;

use super::gaps::Gap;
use super::keep_positive;
use crate::bake::floors::Floors;
use crate::geometry::plan::{Point, floor_to_integer};
use crate::groups::Groups;

/// A block is `1 << BLOCK_SHIFT` cells wide.
const BLOCK_SHIFT: u32 = 3;
/// Cells round a gap within which questions are asked. At most half a block.
const REACH: i32 = 4;

/// A walkable triangle.
pub(super) struct Plate {
    /// With the ground on the left of each edge.
    pub corners: [DVec3; 3],
    /// Height units for each cell along x and z.
    pub rise: DVec2,
}

impl Plate {
    #[inline]
    pub fn height_at(&self, point: DVec2) -> f64 {
        self.corners[0].y + self.rise.dot(point - self.corners[0].xz())
    }

    #[inline]
    pub fn edges(&self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// The part of a range of multiples of `along` for which the line from `origin` is over it.
    #[inline(always)]
    pub fn under(&self, origin: DVec2, along: DVec2, mut range: [f64; 2]) -> Option<[f64; 2]> {
        let sides = self.corners.map(|corner| along.perp_dot(corner.xz() - origin));
        if sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0) {
            return None;
        }
        for [start, end] in self.edges() {
            let side = end.xz() - start.xz();
            range = keep_positive(range, side.perp_dot(origin - start.xz()), side.perp_dot(along));
        }
        (range[0] < range[1]).then_some(range)
    }
}

#[derive(Default)]
pub(super) struct Cover {
    pub plates: Vec<Plate>,
    /// For each plate, its lowest corner and the negative of its highest.
    boxes: Vec<f32x8>,
    /// The cells that the blocks cover on each axis: the first and the last.
    limits: [i32; 2],
    /// Blocks along each side.
    side: usize,
    is_near_gap: Vec<bool>,
    /// A block, and a plate whose box touches it.
    pairs: Vec<(u32, u32)>,
    by_block: Groups<u32>,
}

#[inline]
fn lanes(first: DVec3, second: DVec3) -> f32x8 {
    let ([a, b, c], [d, e, f]) = (first.as_vec3().to_array(), second.as_vec3().to_array());
    f32x8::from_array([a, b, c, d, e, f, 0.0, 0.0])
}

impl Cover {
    pub fn build(&mut self, floors: &Floors, gaps: &[Gap], grounds: &[[DVec3; 3]]) {
        self.limits = [floors.window.start, floors.window.end - 1];
        self.side = self.block(self.limits[1]) + 1;
        self.is_near_gap.clear();
        self.is_near_gap.resize(self.side * self.side, false);
        for &Gap { cell: Point { x, z }, .. } in gaps {
            let [columns, rows] =
                [x, z].map(|cell| [cell - REACH, cell + REACH].map(|cell| self.block(cell)));
            for row in rows {
                columns.into_iter().for_each(|x| self.is_near_gap[row * self.side + x] = true);
            }
        }
        self.plates.clear();
        self.boxes.clear();
        self.pairs.clear();
        let window = [f64::from(self.limits[0]), f64::from(self.limits[1] + 1)];
        for &[a, b, c] in grounds {
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            // Another body may have padded the tile further.
            if max.x.min(max.z) < window[0] || min.x.max(min.z) > window[1] {
                continue;
            }
            let ([first, last], count) = (self.blocks_under(min.xz(), max.xz()), self.pairs.len());
            for row in first[1]..=last[1] {
                for block in row * self.side + first[0]..=row * self.side + last[0] {
                    if self.is_near_gap[block] {
                        self.pairs.push((block as u32, self.plates.len() as u32));
                    }
                }
            }
            if self.pairs.len() == count {
                continue;
            }
            let normal = (b - a).cross(c - a);
            if normal.y == 0.0 {
                self.pairs.truncate(count);
                continue;
            }
            let corners = if normal.y < 0.0 { [a, b, c] } else { [a, c, b] };
            self.plates.push(Plate { corners, rise: -normal.xz() / normal.y });
            self.boxes.push(lanes(min, -max));
        }
        self.by_block.refill(self.side * self.side, self.pairs.iter().copied());
    }

    #[inline]
    fn block(&self, cell: i32) -> usize {
        (cell.max(self.limits[0]).min(self.limits[1]) - self.limits[0]) as usize >> BLOCK_SHIFT
    }

    /// The column and the row of the first block, and of the last.
    #[inline]
    fn blocks_under(&self, min: DVec2, max: DVec2) -> [[usize; 2]; 2] {
        let block = |coordinate: f64| self.block(floor_to_integer(coordinate));
        [[block(min.x), block(min.y)], [block(max.x), block(max.y)]]
    }

    /// Lists, each once, the plates whose boxes touch this one.
    #[inline]
    pub fn find(&self, min: DVec3, max: DVec3, found: &mut Vec<u32>) {
        found.clear();
        let wanted = lanes(max, -min);
        let [first, last] = self.blocks_under(min.xz(), max.xz());
        for row in first[1]..=last[1] {
            let [first, last] = [first[0], last[0]].map(|x| (row * self.side + x) as u32);
            for &id in &self.by_block.items()[self.by_block.span(first, last)] {
                if self.boxes[id as usize].simd_le(wanted).all() {
                    found.push(id);
                }
            }
        }
        if first != last && found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
    }
}
