//! Finds the ledges: the parts of walkable triangles' edges, near the gaps, with no ground
//! within a step beyond them.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::cover::{Cover, Plate};
use super::gaps::{Gap, Gaps};
use super::{keep_positive, within_box};
use crate::bake::clearance::{Clearance, Segment};
use crate::bake::floors::{Floors, MINUS_X, MINUS_Z, OFFSETS, PLUS_X, PLUS_Z};
use crate::geometry::plan::{Point, floor_to_integer};
use crate::navmesh::NONE;

/// Cells beyond an edge at which ground is looked for. A ledge has none at either distance, and a
/// crack none at the nearer. A crack that soon closes is the corner of a pit, and so a ledge too.
const PROBES: [f64; 2] = [0.05, 0.9];
/// Cells for which a ledge may go on past the last gap. A pit's corner can be that far from it.
const CONTINUATION: f64 = 2.5;
/// Cells. What is shorter or thinner is rounding noise.
const SLIVER: f64 = 1.0 / 128.0;

/// Cells along an edge: from and to.
type Range = [f64; 2];

/// An edge of a plate, with the ground on its left.
struct Edge {
    start: DVec3,
    /// The change for each cell along it.
    rate: DVec3,
    length: f64,
    outward: DVec2,
    /// The directions in which it faces, along x and z, and a bit for each that counts.
    directions: [usize; 2],
    sides: u8,
}

impl Edge {
    fn new([start, end]: [DVec3; 2]) -> Self {
        let length = start.xz().distance(end.xz());
        let rate = (end - start) * length.recip();
        let outward = -rate.xz().perp();
        let x = if outward.x > 0.0 { PLUS_X } else { MINUS_X };
        let z = if outward.y > 0.0 { PLUS_Z } else { MINUS_Z };
        let sides = u8::from(outward.x.abs() > 1e-3) << x | u8::from(outward.y.abs() > 1e-3) << z;
        Self { start, rate, length, outward, directions: [x, z], sides }
    }

    #[inline]
    fn at(&self, distance: f64) -> DVec3 {
        self.start + self.rate * distance
    }

    /// The floors at its height in a cell that it passes through, and those that end before it.
    #[inline(always)]
    fn floors_at(
        &self,
        cell: Point,
        range: Range,
        floors: &Floors,
        gaps: &Gaps,
    ) -> impl Iterator<Item = (u32, Point)> {
        let height = (self.start.y + self.rate.y * (range[0] + range[1]) / 2.0) as i32;
        let is_level =
            move |own: &(u32, Point)| (floors.height(own.0) - height).abs() <= floors.step(own.0);
        let own = floors.in_cell(cell).map(move |floor| (floor, cell)).find(is_level);
        let facing = gaps.facing(floors.column(cell));
        let facing = facing
            .filter(|(gap, is_diagonal)| !is_diagonal && self.sides & 1 << gap.direction != 0);
        own.into_iter().chain(facing.map(|(gap, _)| (gap.floor, gap.cell)).filter(is_level))
    }

    fn segment(&self, range: Range) -> Segment {
        Segment::ledge(self.start.xz(), self.rate.xz(), range)
    }
}

#[derive(Default)]
pub(super) struct Ledges {
    /// A hash table of edges, each as three times its plate and its place there.
    table: Vec<u32>,
    is_shared: Vec<bool>,
    /// For each column, a bit for each direction that a ledge in it may face.
    columns: Vec<u8>,
    /// The cells of an edge.
    passed: Vec<(Point, Range)>,
    beside: Vec<(u32, Point)>,
    /// Where the edge is at a gap.
    suspects: Vec<Range>,
    plates: Vec<u32>,
    /// For each probe, where it finds no ground.
    bare: [Vec<Range>; 2],
}

impl Ledges {
    pub fn find(
        &mut self,
        floors: &Floors,
        gaps: &mut Gaps,
        cover: &Cover,
        clearance: &mut Clearance,
    ) {
        self.find_shared_edges(&cover.plates);
        self.mark_columns(floors, gaps, clearance);
        for (id, ends) in cover.plates.iter().flat_map(Plate::edges).enumerate() {
            if self.is_shared[id] {
                continue;
            }
            let edge = Edge::new(ends);
            let step = self.walk(&edge, floors, gaps, clearance);
            for index in 0..self.suspects.len() {
                self.probe(&edge, self.suspects[index], step, cover);
                self.offer(&edge, self.suspects[index], floors, gaps, clearance);
            }
        }
    }

    fn find_shared_edges(&mut self, plates: &[Plate]) {
        self.is_shared.clear();
        self.is_shared.resize(3 * plates.len(), false);
        self.table.clear();
        self.table.resize((4 * plates.len() + 2).next_power_of_two(), NONE);
        let (mask, shift) = (self.table.len() - 1, 64 - self.table.len().ilog2());
        for (id, [start, end]) in (0..).zip(plates.iter().flat_map(Plate::edges)) {
            let sum = start + end;
            let key = (sum.x + 1_234.567_8 * sum.z + 0.777 * sum.y).to_bits();
            let mut slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift) as usize;
            loop {
                let other = self.table[slot] as usize;
                let Some(plate) = plates.get(other / 3) else { break self.table[slot] = id };
                if plate.corners[other % 3] == end && plate.corners[(other + 1) % 3] == start {
                    break (self.is_shared[id as usize], self.is_shared[other]) = (true, true);
                }
                slot = (slot + 1) & mask;
            }
        }
    }

    /// Marks the columns through which a ledge may run, with the directions that it may face.
    fn mark_columns(&mut self, floors: &Floors, gaps: &Gaps, clearance: &Clearance) {
        self.columns.clear();
        self.columns.resize(floors.side * floors.side, 0);
        for &Gap { floor, direction, cell } in gaps.all() {
            // Between a floor and a wall on its cell's border there is room only for a crack.
            if gaps.unexplained_sides(floor) == 0 && clearance.has_wall_within(floor, 0.26) {
                continue;
            }
            let aside = OFFSETS[(direction + 1) % 4];
            let cells = [cell, cell + OFFSETS[direction % 4], cell + aside, cell - aside];
            for cell in cells.into_iter().filter(|&cell| floors.sees(cell)) {
                self.columns[floors.column(cell)] |= 1 << direction;
            }
        }
    }

    /// Fills `passed` and `suspects`, and returns the highest step of the suspected floors.
    fn walk(&mut self, edge: &Edge, floors: &Floors, gaps: &Gaps, clearance: &Clearance) -> f64 {
        self.passed.clear();
        self.suspects.clear();
        let (whole, mut step) = (edge.segment([0.0, edge.length]), 0);
        for_each_cell(edge, floors, |cell, range| {
            self.passed.push((cell, range));
            if self.columns[floors.column(cell)] & edge.sides == 0 {
                return;
            }
            let is_new = |floor: u32, cell: Point, sides: u8| {
                // Most floors end at the foot of a wall, which has been found already.
                gaps.sides(floor) & sides != 0
                    && (gaps.unexplained_sides(floor) & sides != 0
                        || !clearance.has_wall_before(floor, cell, &whole))
            };
            let [x, z] = edge.directions;
            let is_at_gap = |&(floor, own): &(u32, Point)| {
                is_new(floor, own, edge.sides)
                    || (gaps.sides(floor) & edge.sides == 0
                        && edge.sides == 1 << x | 1 << z
                        && is_new(floors.link(floor, x), own + OFFSETS[x], 1 << z))
            };
            if let Some((floor, _)) = edge.floors_at(cell, range, floors, gaps).find(is_at_gap) {
                step = floors.step(floor).max(step);
                match self.suspects.last_mut() {
                    Some(last) if last[1] + 2.0 * CONTINUATION >= range[0] => last[1] = range[1],
                    _ => self.suspects.push(range),
                }
            }
        });
        f64::from(step)
    }

    /// Fills `bare` for a suspected range and its continuations.
    fn probe(&mut self, edge: &Edge, suspect: Range, step: f64, cover: &Cover) {
        let margin = 2.0 * CONTINUATION;
        let range = [(suspect[0] - margin).max(0.0), (suspect[1] + margin).min(edge.length)];
        let [start, end] = range.map(|distance| edge.at(distance));
        let outward = DVec3::new(edge.outward.x, 0.0, edge.outward.y);
        let [near, far] = PROBES.map(|cells| outward * cells);
        let (min, max) = (start.min(end) + near.min(far), start.max(end) + near.max(far));
        cover.find(min - DVec3::Y * step, max + DVec3::Y * step, &mut self.plates);
        for (bare, cells) in self.bare.iter_mut().zip(PROBES) {
            bare.clear();
            bare.push(range);
            let origin = edge.start.xz() + edge.outward * cells;
            for plate in self.plates.iter().map(|&id| &cover.plates[id as usize]) {
                if let Some(covered) = covered_by(plate, origin, edge, range, step) {
                    subtract(bare, covered);
                    if bare.is_empty() {
                        return;
                    }
                }
            }
        }
    }

    fn offer(
        &mut self,
        edge: &Edge,
        suspect: Range,
        floors: &Floors,
        gaps: &mut Gaps,
        clearance: &mut Clearance,
    ) {
        let common = |a: Range, b: Range| [a[0].max(b[0]), a[1].min(b[1])];
        let back = edge.directions[usize::from(edge.outward.y.abs() > edge.outward.x.abs())] ^ 2;
        let pairs =
            self.bare[0].iter().flat_map(|near| self.bare[1].iter().map(move |far| (near, far)));
        for (&near, &far) in pairs {
            let around = [suspect[0] - CONTINUATION, suspect[1] + CONTINUATION];
            let open = common(common(near, far), around);
            if open[0].max(suspect[0]) >= open[1].min(suspect[1]) {
                continue;
            }
            let end = |end: usize| match (near[end] - open[end]).abs() < CONTINUATION {
                true => near[end],
                false => open[end],
            };
            let range = common([end(0), end(1)], around);
            let segment = clearance.add(edge.segment(range));
            self.beside.clear();
            for &(cell, own) in
                self.passed.iter().filter(|(_, own)| own[0] <= range[1] && range[0] <= own[1])
            {
                edge.floors_at(cell, own, floors, gaps).for_each(|own| self.beside.push(own));
            }
            for &(floor, cell) in &self.beside {
                gaps.explain(floor, edge.sides);
                // A floor keeps one segment, and so close up another may hide this one.
                if !clearance.offer_at_gaps(floor, cell, edge.sides, segment)
                    && floors.sees(cell + OFFSETS[back])
                {
                    clearance.offer(floors.link(floor, back), cell + OFFSETS[back], segment);
                }
            }
        }
    }
}

/// The cells of the window that an edge passes through, in order. On a border, it is in the cell
/// of its own ground.
#[inline(always)]
fn for_each_cell(edge: &Edge, floors: &Floors, mut visit: impl FnMut(Point, Range)) {
    let (start, along) = (edge.start.xz() - edge.outward * 1e-5, edge.rate.xz());
    let window = [floors.window.start, floors.window.end].map(|cell| DVec2::splat(cell.into()));
    let Some(fractions) = within_box(start, start + along * edge.length, window) else { return };
    let [mut from, last] = fractions.map(|fraction| fraction * edge.length);
    let first = start + along * (from + 1e-6);
    let mut cell = [floor_to_integer(first.x), floor_to_integer(first.y)];
    let pace = along.recip();
    let exit = |axis: usize, cell: i32| match along[axis] == 0.0 {
        true => f64::INFINITY,
        false => (f64::from(cell + i32::from(along[axis] > 0.0)) - start[axis]) * pace[axis],
    };
    let mut exits = [exit(0, cell[0]), exit(1, cell[1])];
    while from < last - 1e-6 {
        let axis = usize::from(exits[1] < exits[0]);
        if floors.sees(Point::new(cell[0], cell[1])) {
            visit(Point::new(cell[0], cell[1]), [from, exits[axis].min(last)]);
        }
        from = exits[axis];
        cell[axis] += if along[axis] > 0.0 { 1 } else { -1 };
        exits[axis] = exit(axis, cell[axis]);
    }
}

/// Where a plate lies under the line from `origin` beside an edge, within a step of the edge.
#[inline]
fn covered_by(
    plate: &Plate,
    origin: DVec2,
    edge: &Edge,
    mut range: Range,
    step: f64,
) -> Option<Range> {
    let along = edge.rate.xz();
    range = plate.under(origin, along, range)?;
    // By its height at the edge itself, so that a slope makes no step.
    let above = plate.height_at(edge.start.xz()) - edge.start.y;
    let rate = plate.rise.dot(along) - edge.rate.y;
    range = keep_positive(keep_positive(range, step - above, -rate), step + above, rate);
    (range[0] < range[1]).then_some(range)
}

/// Takes a range out of some that are in order.
fn subtract(ranges: &mut Vec<Range>, [from, to]: Range) {
    if let Some(index) = ranges.iter().position(|own| own[0] < from && to < own[1]) {
        ranges.insert(index + 1, [to, ranges[index][1]]);
        ranges[index][1] = from;
    }
    ranges.retain_mut(|own| {
        if own[1] <= from || to <= own[0] {
            return own[1] - own[0] > SLIVER;
        }
        *own = if own[0] < from { [own[0], from] } else { [to, own[1]] };
        own[1] - own[0] > SLIVER
    });
}
