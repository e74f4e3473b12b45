//! Finds the cells that a triangle covers, and its heights in each.
//!
//! A triangle fills the cells that it overlaps with positive area. A wall that lies exactly on a
//! cell border fills the cell behind its face.

use std::ops::Range;

use glam::DVec3;

use super::settings::HEIGHT_LIMIT;
use super::skins::Skins;
use crate::geometry::plan::{Point, floor_to_integer};

/// Cells. Overlaps thinner than this are rounding noise.
const SLIVER: f64 = 1e-6;
/// Vertices snap to 1/256 of a cell, so that a transform's rounding cannot move a wall off a
/// cell border. Adding this constant leaves exactly that precision in an `f64`.
const SNAP: f64 = (3_u64 << 43) as f64;

/// A triangle in grid space, measured from the first cell of the tile proper. The padding then
/// has no effect on rounding, so an agent size gets the same mesh alone as among others.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    /// In order of z.
    pub corners: [DVec3; 3],
    pub normal: DVec3,
    /// The lowest and the highest.
    pub heights: (f64, f64),
    /// A point of its plane before snapping.
    anchor: DVec3,
}

/// Its scans report a column of the padded tile, and heights in height units.
#[derive(Default)]
pub(super) struct Scanner {
    origin: DVec3,
    padding: i32,
    /// Columns along each side.
    side: i32,
    /// The cells just outside the padded tile on each axis, to which coordinates are clamped.
    limits: (f64, f64),
    skins: Skins,
}

impl Scanner {
    pub fn reset(&mut self, first_cell: Point, size: usize, padding: usize) {
        let side = size + 2 * padding;
        self.origin = DVec3::new(f64::from(first_cell.x), 0.0, f64::from(first_cell.z));
        (self.padding, self.side) = (padding as i32, side as i32);
        self.limits = (-1.0 - padding as f64, (size + padding) as f64);
        self.skins.reset(side);
    }

    /// `None` for a triangle with no area.
    #[inline(always)]
    pub fn facet(&self, exact: [DVec3; 3]) -> Option<Facet> {
        let normal = (exact[1] - exact[0]).cross(exact[2] - exact[0]);
        let snap = |corner: DVec3| {
            DVec3::new(corner.x + SNAP - SNAP, corner.y, corner.z + SNAP - SNAP) - self.origin
        };
        let (mut a, mut b, mut c) = (snap(exact[0]), snap(exact[1]), snap(exact[2]));
        let order =
            |near: DVec3, far: DVec3| if near.z > far.z { (far, near) } else { (near, far) };
        (a, b) = order(a, b);
        (b, c) = order(b, c);
        (a, b) = order(a, b);
        (normal != DVec3::ZERO).then(|| Facet {
            corners: [a, b, c],
            normal,
            heights: range_of(a.y, b.y, c.y),
            anchor: exact[0] - self.origin,
        })
    }

    #[inline(always)]
    fn column(&self, x: i32, row: i32) -> usize {
        ((row + self.padding) * self.side + x + self.padding) as usize
    }

    /// The cell of a coordinate that is not on a cell's border, or the one just outside the tile.
    #[inline(always)]
    fn cell(&self, coordinate: f64) -> i32 {
        round(coordinate - 0.5, self.limits)
    }

    /// The cells that `low..high` overlaps; `facing` is the normal's component on that axis.
    #[inline(always)]
    fn cells(&self, low: f64, high: f64, facing: f64) -> Range<i32> {
        let (mut first, mut last) = (self.cell(low + SLIVER), self.cell(high - SLIVER));
        if last < first {
            if facing > 0.0 { first = last } else { last = first }
        }
        first.max(-self.padding)..(last + 1).min(self.side - self.padding)
    }

    /// A floor or ceiling takes the height of its plane at each cell's centre: the true surface,
    /// with no clipping per cell.
    #[inline(always)]
    pub fn scan_gentle(&self, facet: &Facet, mut visit: impl FnMut(Range<usize>, RowHeights)) {
        let Facet { corners, normal, heights, anchor } = *facet;
        let rows = self.cells(corners[0].z, corners[2].z, 0.0);
        if rows.is_empty() || corners[0].z == corners[2].z {
            return;
        }
        let (lowest, highest) = (to_height(heights.0), to_height(heights.1));
        let limits = (f64::from(lowest), f64::from(highest));
        let (rise_x, rise_z) = (-normal.x / normal.y, -normal.z / normal.y);
        let mut slices = Slices::new(corners, rows.start);
        for row in rows {
            let outline = slices.next(row);
            let (left, right) = extent(&outline, |point| point.x);
            let cells = self.cells(left, right, 0.0);
            if right - left < 2.0 * SLIVER || cells.is_empty() {
                continue;
            }
            let first = self.column(cells.start, row);
            let row_height =
                anchor.y + rise_z * (f64::from(row) + 0.5 - anchor.z) + rise_x * (0.5 - anchor.x);
            let heights = RowHeights { first: cells.start, row_height, rise: rise_x, limits };
            visit(first..first + cells.len(), heights);
        }
    }

    /// A wall takes its full range of heights within each cell.
    #[inline(always)]
    pub fn scan_steep(&self, facet: &Facet, mut visit: impl FnMut(usize, i32, i32)) {
        let Facet { corners: corners @ [a, b, c], normal, heights, .. } = *facet;
        let rows = self.cells(a.z, c.z, normal.z);
        let (left, right) = range_of(a.x, b.x, c.x);
        let columns = self.cells(left, right, normal.x);
        if rows.is_empty() || columns.is_empty() {
            return;
        }
        let is_one_cell = |low: f64, high: f64| self.cell(low + SLIVER) >= self.cell(high - SLIVER);
        let is_one_column = is_one_cell(left, right);
        if is_one_column && is_one_cell(a.z, c.z) {
            let column = self.column(columns.start, rows.start);
            return visit(column, to_height(heights.0), to_height(heights.1));
        }
        if a.z == c.z {
            return self.scan_row(rows.start, &corners, columns, &mut visit);
        }
        let mut slices = Slices::new(corners, rows.start);
        for row in rows {
            let outline = slices.next(row);
            let mut x = columns.start;
            if !is_one_column {
                let (left, right) = extent(&outline, |point| point.x);
                let cells = self.cells(left, right, normal.x);
                if cells.is_empty() {
                    continue;
                }
                if self.cell(left + SLIVER) < self.cell(right - SLIVER) {
                    // Only one row has the triangle's middle corner in it.
                    let [near, near_short, bend, far_short, far] = outline;
                    match bend == far_short {
                        true => self.scan_row(
                            row,
                            &[near, near_short, far_short, far],
                            cells,
                            &mut visit,
                        ),
                        false => self.scan_row(row, &outline, cells, &mut visit),
                    }
                    continue;
                }
                x = cells.start;
            }
            let (bottom, top) = extent(&outline, |point| point.y);
            visit(self.column(x, row), to_height(bottom), to_height(top));
        }
    }

    /// A flat convex shape is lowest and highest on its outline, in each cell as overall. Every
    /// edge is tried on a few cells at once, since which cells it spans cannot be predicted.
    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn scan_row<const CORNERS: usize>(
        &self,
        row: i32,
        outline: &[DVec3; CORNERS],
        cells: Range<i32>,
        visit: &mut impl FnMut(usize, i32, i32),
    ) {
        const LANES: usize = 4;
        let mut edges = [RowEdge::default(); CORNERS];
        for (index, edge) in edges.iter_mut().enumerate() {
            let (from, to) = (outline[(index + CORNERS - 1) % CORNERS], outline[index]);
            let (left, right) = (lesser(from.x, to.x), greater(from.x, to.x));
            let (left_height, right_height) =
                if from.x <= to.x { (from.y, to.y) } else { (to.y, from.y) };
            let first = self.cell(left + SLIVER);
            // An edge across the row adds nothing to the ends of its neighbours.
            let last = if left == right { first - 1 } else { self.cell(right - SLIVER).max(first) };
            let rise = (right_height - left_height) / (right - left);
            *edge = RowEdge { left, right, left_height, rise, cells: [first.into(), last.into()] };
        }
        let mut first = cells.start;
        while first < cells.end {
            let (mut bottoms, mut tops) = ([f64::INFINITY; LANES], [f64::NEG_INFINITY; LANES]);
            for edge in &edges {
                for lane in 0..LANES {
                    let x = f64::from(first) + lane as f64;
                    let (before, after) = (edge.height_at(x), edge.height_at(x + 1.0));
                    let is_spanned = (edge.cells[0] <= x) & (x <= edge.cells[1]);
                    let (low, high) = (lesser(before, after), greater(before, after));
                    bottoms[lane] =
                        lesser(bottoms[lane], if is_spanned { low } else { f64::INFINITY });
                    tops[lane] =
                        greater(tops[lane], if is_spanned { high } else { f64::NEG_INFINITY });
                }
            }
            let (mut low, mut high) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                (low[lane], high[lane]) = (to_height(bottoms[lane]), to_height(tops[lane]));
            }
            let column = self.column(first, row);
            for lane in 0..LANES.min((cells.end - first) as usize) {
                visit(column + lane, low[lane], high[lane]);
            }
            first += LANES as i32;
        }
    }

    /// Notes part of the skin of a solid for [`Scanner::scan_interiors`]. Triangles that share an
    /// edge compute it alike, so each centre is counted exactly once.
    #[inline(always)]
    pub fn add_skin(&mut self, facet: &Facet) {
        let slicer = Slicer::new(facet.corners);
        let (padding, side, leaves) = (self.padding, self.side, facet.normal.y > 0.0);
        let centres = |low: f64, high: f64| {
            let first_from = |value: f64| {
                floor_to_integer(0.5 - value).saturating_neg().clamp(-padding, side - padding)
            };
            first_from(low)..first_from(high)
        };
        for row in centres(facet.corners[0].z, facet.corners[2].z) {
            let (first, second) = slicer.cut(f64::from(row) + 0.5);
            let (left, right) = if first.x <= second.x { (first, second) } else { (second, first) };
            let rise = (right.y - left.y) / (right.x - left.x);
            let cells = centres(left.x, right.x);
            if cells.is_empty() {
                continue;
            }
            let first = self.column(cells.start, row);
            let columns = first..first + cells.len();
            self.skins.add(row + padding, columns, |index| {
                let along = f64::from(cells.start + index) + 0.5 - left.x;
                2 * to_height(left.y + rise * along) + i32::from(leaves)
            });
        }
    }

    /// The stretches of each cell's centre line inside the skins noted since the last call.
    #[inline(always)]
    pub fn scan_interiors(&mut self, visit: impl FnMut(usize, i32, i32)) {
        self.skins.take_interiors(visit);
    }
}

/// A gentle triangle's heights along a row.
#[derive(Clone, Copy)]
pub(super) struct RowHeights {
    first: i32,
    /// At cell zero.
    row_height: f64,
    rise: f64,
    limits: (f64, f64),
}

impl RowHeights {
    /// The height of a level triangle.
    #[inline(always)]
    pub fn level(&self) -> Option<i32> {
        (self.limits.0 == self.limits.1).then(|| round(self.limits.0, self.limits))
    }

    /// `index` counts from its first cell.
    #[inline(always)]
    pub fn at(&self, index: i32) -> i32 {
        round(self.row_height + self.rise * f64::from(self.first + index), self.limits)
    }
}

/// An edge of the part of a wall that lies in one row.
#[derive(Clone, Copy, Default)]
struct RowEdge {
    left: f64,
    right: f64,
    left_height: f64,
    rise: f64,
    /// The first and the last that it spans.
    cells: [f64; 2],
}

impl RowEdge {
    #[inline(always)]
    fn height_at(&self, x: f64) -> f64 {
        self.left_height + self.rise * (greater(self.left, lesser(x, self.right)) - self.left)
    }
}

/// Cuts a triangle along lines of constant z.
struct Slicer {
    /// In order of z.
    corners: [DVec3; 3],
    /// The change per unit of z along the edges from corner 0 to 2, 0 to 1 and 1 to 2.
    rates: [DVec3; 3],
}

impl Slicer {
    #[inline(always)]
    fn new(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        let rate = |along: DVec3| if along.z > 0.0 { along * along.z.recip() } else { DVec3::ZERO };
        Self { corners, rates: [rate(c - a), rate(b - a), rate(c - b)] }
    }

    /// The points at `z` on the long edge and on the other two.
    #[inline(always)]
    fn cut(&self, z: f64) -> (DVec3, DVec3) {
        let [first, middle, _] = self.corners;
        let short = match z < middle.z {
            true => first + self.rates[1] * (z - first.z),
            false => middle + self.rates[2] * (z - middle.z),
        };
        (first + self.rates[0] * (z - first.z), short)
    }
}

/// The part of a triangle in one row after another. It must have some extent along z.
struct Slices {
    slicer: Slicer,
    /// The cut at the start of the next row.
    near: (DVec3, DVec3),
}

impl Slices {
    #[inline(always)]
    fn new(corners: [DVec3; 3], first_row: i32) -> Self {
        let slicer = Slicer::new(corners);
        Self { near: slicer.cut(greater(f64::from(first_row), corners[0].z)), slicer }
    }

    /// A loop in which points may repeat.
    #[inline(always)]
    fn next(&mut self, row: i32) -> [DVec3; 5] {
        let [_, middle, last] = self.slicer.corners;
        let (start, end) = (f64::from(row), f64::from(row) + 1.0);
        let far = self.slicer.cut(lesser(end, last.z));
        let bend = if start < middle.z && middle.z < end { middle } else { far.1 };
        let near = std::mem::replace(&mut self.near, far);
        [near.0, near.1, bend, far.1, far.0]
    }
}

/// Unlike `f64::min`, one instruction: there is no NaN here to allow for.
#[inline]
fn lesser(first: f64, second: f64) -> f64 {
    if first < second { first } else { second }
}

#[inline]
fn greater(first: f64, second: f64) -> f64 {
    if first > second { first } else { second }
}

#[inline]
fn range_of(a: f64, b: f64, c: f64) -> (f64, f64) {
    (lesser(a, lesser(b, c)), greater(a, greater(b, c)))
}

#[inline(always)]
fn extent([a, b, c, d, e]: &[DVec3; 5], axis: impl Fn(&DVec3) -> f64) -> (f64, f64) {
    let (low, high) = range_of(axis(a), axis(b), axis(c));
    (lesser(low, lesser(axis(d), axis(e))), greater(high, greater(axis(d), axis(e))))
}

/// The nearest whole number within the limits. The addition leaves it in the low bits, which is
/// quicker than a saturating conversion.
#[inline]
fn round(value: f64, (lowest, highest): (f64, f64)) -> i32 {
    (lesser(greater(value, lowest), highest) + (3_u64 << 51) as f64).to_bits() as i32
}

#[inline]
pub(super) fn to_height(units: f64) -> i32 {
    round(units, (-f64::from(HEIGHT_LIMIT), f64::from(HEIGHT_LIMIT)))
}
