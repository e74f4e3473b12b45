//! Finds the cells that a triangle covers, and its heights in each.
//!
//! A triangle fills the cells that it overlaps with positive area. A wall that lies exactly on a
//! cell border fills the cell behind its face.

use std::ops::Range;

use glam::DVec3;

use super::settings::HEIGHT_LIMIT;
use crate::geometry::plan::{Point, floor_to_integer, round_to_integer};

/// Cells. Overlaps thinner than this are rounding noise.
const SLIVER: f64 = 1e-6;
/// Vertices snap to 1/256 of a cell, so that a transform's rounding cannot move a wall off a
/// cell border. Adding this constant leaves exactly that precision in an `f64`.
const SNAP: f64 = (3_u64 << 43) as f64;

/// A triangle in grid space, measured from the first cell of the tile proper. The padding then
/// has no effect on rounding, so an agent size gets the same mesh alone as among others.
pub(super) struct Facet {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
    /// A point of its plane before snapping.
    anchor: DVec3,
}

/// Where the line through a cell's centre passes into or out of a solid, going up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    column: u32,
    height: i32,
    leaves: bool,
}

/// Its scans report a column of the padded tile, and heights in height units.
#[derive(Default)]
pub(super) struct Scanner {
    origin: DVec3,
    padding: i32,
    /// Columns along each side.
    side: i32,
    crossings: Vec<Crossing>,
    /// The lowest and highest point of a steep triangle in each cell of one row.
    row_heights: Vec<(f64, f64)>,
}

impl Scanner {
    pub fn reset(&mut self, first_cell: Point, size: usize, padding: usize) {
        self.origin = DVec3::new(f64::from(first_cell.x), 0.0, f64::from(first_cell.z));
        (self.padding, self.side) = (padding as i32, (size + 2 * padding) as i32);
        self.row_heights.resize(self.side as usize, (0.0, 0.0));
    }

    /// `None` for a triangle with no area.
    #[inline]
    pub fn facet(&self, exact: [DVec3; 3]) -> Option<Facet> {
        let normal = (exact[1] - exact[0]).cross(exact[2] - exact[0]);
        let snap = |corner: DVec3| {
            DVec3::new(corner.x + SNAP - SNAP, corner.y, corner.z + SNAP - SNAP) - self.origin
        };
        (normal != DVec3::ZERO).then(|| Facet {
            corners: [snap(exact[0]), snap(exact[1]), snap(exact[2])],
            normal,
            anchor: exact[0] - self.origin,
        })
    }

    #[inline]
    fn column(&self, x: i32, row: i32) -> usize {
        ((row + self.padding) * self.side + x + self.padding) as usize
    }

    /// The cells that `low..high` overlaps; `facing` is the normal's component on that axis.
    #[inline]
    fn cells(&self, low: f64, high: f64, facing: f64) -> Range<i32> {
        let (mut first, mut last) =
            (floor_to_integer(low + SLIVER), floor_to_integer(high - SLIVER));
        if last < first {
            if facing > 0.0 { first = last } else { last = first }
        }
        first.max(-self.padding)..last.min(self.side - self.padding - 1) + 1
    }

    /// A floor or ceiling takes the height of its plane at each cell's centre: the true surface,
    /// with no clipping per cell.
    #[inline]
    pub fn scan_gentle(&self, facet: &Facet, mut visit: impl FnMut(usize, i32)) {
        let Facet { corners, normal, anchor } = *facet;
        let (lowest, highest) = range_of(corners.map(|corner| corner.y));
        let (lowest, highest) = (to_height(lowest), to_height(highest));
        let (rise_x, rise_z) = (-normal.x / normal.y, -normal.z / normal.y);
        let (near, far) = range_of(corners.map(|corner| corner.z));
        let rows = if far > near { self.cells(near, far, 0.0) } else { 0..0 };
        let slicer = Slicer::new(corners);
        for row in rows {
            let (left, right) = slicer.width(f64::from(row));
            if right - left < 2.0 * SLIVER {
                continue;
            }
            let row_height =
                anchor.y + rise_z * (f64::from(row) + 0.5 - anchor.z) + rise_x * (0.5 - anchor.x);
            for x in self.cells(left, right, 0.0) {
                let height = match lowest == highest {
                    true => lowest,
                    false => {
                        round_to_integer(row_height + rise_x * f64::from(x)).clamp(lowest, highest)
                    }
                };
                visit(self.column(x, row), height);
            }
        }
    }

    /// A wall takes its full range of heights within each cell.
    #[inline]
    pub fn scan_steep(&mut self, facet: &Facet, mut visit: impl FnMut(usize, i32, i32)) {
        let Facet { corners, normal, .. } = *facet;
        let (near, far) = range_of(corners.map(|corner| corner.z));
        let slicer = Slicer::new(corners);
        let mut outline = [DVec3::ZERO; 7];
        for row in self.cells(near, far, normal.z) {
            let outline = slicer.outline(f64::from(row), &mut outline);
            let (min, max) = outline.iter().fold((outline[0], outline[0]), |(min, max), &point| {
                (min.min(point), max.max(point))
            });
            let columns = self.cells(min.x, max.x, normal.x);
            if columns.is_empty() {
                continue;
            }
            if max.x - min.x <= 1.0
                && floor_to_integer(min.x + SLIVER) >= floor_to_integer(max.x - SLIVER)
            {
                visit(self.column(columns.start, row), to_height(min.y), to_height(max.y));
                continue;
            }
            self.measure_row(outline, columns.clone());
            for (x, &(bottom, top)) in columns.zip(&self.row_heights) {
                visit(self.column(x, row), to_height(bottom), to_height(top));
            }
        }
    }

    /// A flat convex shape is lowest and highest on its outline, in each cell as overall.
    fn measure_row(&mut self, outline: &[DVec3], columns: Range<i32>) {
        self.row_heights[..columns.len()].fill((f64::INFINITY, f64::NEG_INFINITY));
        let mut previous = outline[outline.len() - 1];
        for &point in outline {
            let (left, right) =
                if previous.x <= point.x { (previous, point) } else { (point, previous) };
            previous = point;
            // An edge across the row adds nothing to the ends of its neighbours.
            if left.x == right.x {
                continue;
            }
            let rise = (right.y - left.y) / (right.x - left.x);
            let own = self.cells(left.x, right.x, 0.0);
            for x in own.start.max(columns.start)..own.end.min(columns.end) {
                let height_at =
                    |place: f64| left.y + rise * (greater(left.x, lesser(place, right.x)) - left.x);
                let (first, second) = (height_at(f64::from(x)), height_at(f64::from(x) + 1.0));
                let (bottom, top) = &mut self.row_heights[(x - columns.start) as usize];
                *bottom = lesser(*bottom, lesser(first, second));
                *top = greater(*top, greater(first, second));
            }
        }
    }

    /// Notes part of the skin of a solid for [`Scanner::scan_interiors`]. Triangles that share an
    /// edge compute it alike, so each centre is counted exactly once.
    pub fn add_skin(&mut self, facet: &Facet) {
        let slicer = Slicer::new(facet.corners);
        let (padding, side, leaves) = (self.padding, self.side, facet.normal.y > 0.0);
        let centres = |low: f64, high: f64| {
            let first_from = |value: f64| {
                floor_to_integer(0.5 - value).saturating_neg().clamp(-padding, side - padding)
            };
            first_from(low)..first_from(high)
        };
        for row in centres(slicer.corners[0].z, slicer.corners[2].z) {
            let (first, second) = slicer.cut(f64::from(row) + 0.5);
            let (left, right) = if first.x <= second.x { (first, second) } else { (second, first) };
            let rise = (right.y - left.y) / (right.x - left.x);
            self.crossings.extend(centres(left.x, right.x).map(|x| Crossing {
                column: ((row + padding) * side + x + padding) as u32,
                height: to_height(left.y + rise * (f64::from(x) + 0.5 - left.x)),
                leaves,
            }));
        }
    }

    /// The stretches of each cell's centre line inside the skins noted since the last call.
    pub fn scan_interiors(&mut self, mut visit: impl FnMut(usize, i32, i32)) {
        self.crossings.sort_unstable();
        for column in self.crossings.chunk_by(|first, second| first.column == second.column) {
            let mut depth = 0;
            for pair in column.windows(2) {
                depth += if pair[0].leaves { -1 } else { 1 };
                if depth > 0 {
                    visit(pair[0].column as usize, pair[0].height, pair[1].height);
                }
            }
        }
        self.crossings.clear();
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
    #[inline]
    fn new(mut corners: [DVec3; 3]) -> Self {
        for (first, second) in [(0, 1), (1, 2), (0, 1)] {
            if corners[first].z > corners[second].z {
                corners.swap(first, second);
            }
        }
        let rates = [(0, 2), (0, 1), (1, 2)].map(|(from, to)| {
            let along = corners[to] - corners[from];
            if along.z > 0.0 { along * along.z.recip() } else { DVec3::ZERO }
        });
        Self { corners, rates }
    }

    /// The points at `z` on the long edge and on the other two.
    #[inline]
    fn cut(&self, z: f64) -> (DVec3, DVec3) {
        let [first, middle, _] = self.corners;
        let short = match z < middle.z {
            true => first + self.rates[1] * (z - first.z),
            false => middle + self.rates[2] * (z - middle.z),
        };
        (first + self.rates[0] * (z - first.z), short)
    }

    /// The part between `row` and the next, as a loop in which points may repeat.
    #[inline]
    fn outline<'a>(&self, row: f64, points: &'a mut [DVec3; 7]) -> &'a [DVec3] {
        let [first, middle, last] = self.corners;
        let mut count = 0;
        let mut push = |point: DVec3| {
            points[count] = point;
            count += 1;
        };
        if first.z >= row {
            push(first);
        } else {
            let (long, short) = self.cut(row);
            push(long);
            push(short);
        }
        if (row..=row + 1.0).contains(&middle.z) {
            push(middle);
        }
        if last.z <= row + 1.0 {
            push(last);
        } else {
            let (long, short) = self.cut(row + 1.0);
            push(short);
            push(long);
        }
        &points[..count]
    }

    /// The least and greatest x between `row` and the next.
    #[inline]
    fn width(&self, row: f64) -> (f64, f64) {
        let mut points = [DVec3::ZERO; 7];
        let extremes = (f64::INFINITY, f64::NEG_INFINITY);
        self.outline(row, &mut points)
            .iter()
            .fold(extremes, |(left, right), point| (lesser(left, point.x), greater(right, point.x)))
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
pub(super) fn range_of([a, b, c]: [f64; 3]) -> (f64, f64) {
    (lesser(a, lesser(b, c)), greater(a, greater(b, c)))
}

#[inline]
pub(super) fn to_height(units: f64) -> i32 {
    round_to_integer(units).clamp(-HEIGHT_LIMIT, HEIGHT_LIMIT)
}
