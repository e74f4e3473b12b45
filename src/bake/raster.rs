//! Stage 1: triangles become spans.
//!
//! A triangle fills the cells that it overlaps with positive area. A wall that lies exactly on a
//! cell border fills the cell behind its face.

use std::ops::Range;

use glam::DVec3;

use super::diagnosis::Tally;
use super::scene::{Scene, TriangleId};
use super::settings::HEIGHT_LIMIT;
use super::source::Role;
use super::spans::{Ground, Spans};
use crate::geometry::plan::{floor_to_integer, round_to_integer};

/// Cells. Overlaps thinner than this are rounding noise.
const SLIVER: f64 = 1e-6;
/// Vertices snap to 1/256 of a cell, so that a transform's rounding cannot move a wall off a
/// cell border. Adding this constant leaves exactly that precision in an `f64`.
const SNAP: f64 = (3_u64 << 43) as f64;

/// Where the line through a cell's centre passes into or out of a solid, going up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    column: u32,
    height: i32,
    leaves: bool,
}

#[derive(Default)]
pub(super) struct Rasteriser {
    pub spans: Spans,
    crossings: Vec<Crossing>,
    /// The lowest and highest point of a steep triangle in each cell of one row.
    row_heights: Vec<(f64, f64)>,
}

impl Rasteriser {
    /// Fills [`Rasteriser::spans`], which must have been reset. Triangles with a rise over run
    /// above `steepest` give no ground; `cell_rise` is that ratio's unit in grid space.
    pub fn run(
        &mut self,
        scene: &Scene,
        triangles: &[TriangleId],
        steepest: f32,
        cell_rise: f32,
        tally: &mut Tally,
    ) {
        let origin =
            DVec3::new(f64::from(self.spans.origin.x), 0.0, f64::from(self.spans.origin.z));
        self.row_heights.resize(self.spans.side, (0.0, 0.0));
        self.crossings.clear();
        for &(source, index) in triangles {
            let source = &scene.sources[source as usize];
            let exact = source.triangle(index);
            let normal = (exact[1] - exact[0]).cross(exact[2] - exact[0]);
            if normal == DVec3::ZERO {
                continue;
            }
            let corners = exact.map(|corner| {
                DVec3::new(corner.x + SNAP - SNAP, corner.y, corner.z + SNAP - SNAP) - origin
            });
            let gradient = ((normal.x * normal.x + normal.z * normal.z).sqrt() / normal.y.abs())
                as f32
                / cell_rise;
            let (lowest, highest) = range_of(exact.map(|corner| corner.y));
            if to_height(highest) >= scene.volume.lowest
                && to_height(lowest) <= scene.volume.highest
            {
                tally.count_triangle(gradient <= steepest, normal.y > 0.0);
            }
            if gradient <= steepest {
                let ground =
                    (normal.y > 0.0).then_some(Ground { height: 0, gradient, area: source.area });
                self.add_gentle(corners, exact[0] - origin, normal, ground);
            } else {
                self.add_steep(corners, normal);
            }
            if source.mesh.encloses[index as usize] && source.role == Role::Solid {
                self.add_crossings(corners, normal.y > 0.0);
            }
        }
        self.fill_solids();
    }

    /// The cells that `low..high` overlaps; `facing` is the normal's component on that axis.
    #[inline]
    fn cells(&self, low: f64, high: f64, facing: f64) -> Range<usize> {
        let (mut first, mut last) =
            (floor_to_integer(low + SLIVER), floor_to_integer(high - SLIVER));
        if last < first {
            if facing > 0.0 { first = last } else { last = first }
        }
        let side = self.spans.side as i32;
        first.clamp(0, side) as usize..(last.clamp(-1, side - 1) + 1) as usize
    }

    /// A floor or ceiling takes the height of its plane at each cell's centre: the true surface,
    /// with no clipping per cell.
    fn add_gentle(
        &mut self,
        corners: [DVec3; 3],
        anchor: DVec3,
        normal: DVec3,
        ground: Option<Ground>,
    ) {
        let (lowest, highest) = range_of(corners.map(|corner| corner.y));
        let (lowest, highest) = (to_height(lowest), to_height(highest));
        let (rise_x, rise_z) = (-normal.x / normal.y, -normal.z / normal.y);
        let (near, far) = range_of(corners.map(|corner| corner.z));
        let rows = if far > near { self.cells(near, far, 0.0) } else { 0..0 };
        let slicer = Slicer::new(corners);
        for row in rows {
            let (left, right) = slicer.width(row as f64);
            if right - left < 2.0 * SLIVER {
                continue;
            }
            let row_height =
                anchor.y + rise_z * (row as f64 + 0.5 - anchor.z) + rise_x * (0.5 - anchor.x);
            for x in self.cells(left, right, 0.0) {
                let height = match lowest == highest {
                    true => lowest,
                    false => {
                        round_to_integer(row_height + rise_x * x as f64).clamp(lowest, highest)
                    }
                };
                let ground = ground.map_or(Ground::NONE, |ground| Ground { height, ..ground });
                self.spans.add(row * self.spans.side + x, height, height, ground);
            }
        }
    }

    /// A wall takes its full range of heights within each cell.
    fn add_steep(&mut self, corners: [DVec3; 3], normal: DVec3) {
        let (near, far) = range_of(corners.map(|corner| corner.z));
        let slicer = Slicer::new(corners);
        let mut outline = [DVec3::ZERO; 7];
        for row in self.cells(near, far, normal.z) {
            let outline = slicer.outline(row as f64, &mut outline);
            let (min, max) = outline.iter().fold((outline[0], outline[0]), |(min, max), &point| {
                (min.min(point), max.max(point))
            });
            let columns = self.cells(min.x, max.x, normal.x);
            let whole_row = max.x - min.x <= 1.0
                && floor_to_integer(min.x + SLIVER) >= floor_to_integer(max.x - SLIVER);
            if whole_row {
                self.row_heights[columns.start.min(columns.end)..columns.end].fill((min.y, max.y));
            } else {
                self.measure_row(outline, columns.clone());
            }
            for x in columns {
                let (bottom, top) = self.row_heights[x];
                self.spans.add(
                    row * self.spans.side + x,
                    to_height(bottom),
                    to_height(top),
                    Ground::NONE,
                );
            }
        }
    }

    /// A flat convex shape is lowest and highest on its outline, in each cell as overall.
    fn measure_row(&mut self, outline: &[DVec3], columns: Range<usize>) {
        if columns.is_empty() {
            return;
        }
        self.row_heights[columns.clone()].fill((f64::INFINITY, f64::NEG_INFINITY));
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
                let (first, second) = (height_at(x as f64), height_at(x as f64 + 1.0));
                let (bottom, top) = &mut self.row_heights[x];
                *bottom = lesser(*bottom, lesser(first, second));
                *top = greater(*top, greater(first, second));
            }
        }
    }

    /// Triangles that share an edge compute it alike, so each centre is counted exactly once.
    fn add_crossings(&mut self, corners: [DVec3; 3], leaves: bool) {
        let slicer = Slicer::new(corners);
        let side = self.spans.side as i32;
        let centres = |low: f64, high: f64| {
            let first_from =
                |value: f64| floor_to_integer(0.5 - value).saturating_neg().clamp(0, side);
            first_from(low)..first_from(high)
        };
        for row in centres(slicer.corners[0].z, slicer.corners[2].z) {
            let (first, second) = slicer.cut(f64::from(row) + 0.5);
            let (left, right) = if first.x <= second.x { (first, second) } else { (second, first) };
            let rise = (right.y - left.y) / (right.x - left.x);
            self.crossings.extend(centres(left.x, right.x).map(|x| Crossing {
                column: (row * side + x) as u32,
                height: to_height(left.y + rise * (f64::from(x) + 0.5 - left.x)),
                leaves,
            }));
        }
    }

    fn fill_solids(&mut self) {
        self.crossings.sort_unstable();
        for column in self.crossings.chunk_by(|first, second| first.column == second.column) {
            let mut depth = 0;
            for pair in column.windows(2) {
                depth += if pair[0].leaves { -1 } else { 1 };
                if depth > 0 {
                    self.spans.add(
                        pair[0].column as usize,
                        pair[0].height,
                        pair[1].height,
                        Ground::NONE,
                    );
                }
            }
        }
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
fn range_of([a, b, c]: [f64; 3]) -> (f64, f64) {
    (lesser(a, lesser(b, c)), greater(a, greater(b, c)))
}

#[inline]
fn to_height(units: f64) -> i32 {
    round_to_integer(units).clamp(-HEIGHT_LIMIT, HEIGHT_LIMIT)
}
