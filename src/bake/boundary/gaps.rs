//! The sides of floors that have no link, by the column that each looks into.

use crate::bake::floors::{BARRED, Floors, OFFSETS};
use crate::geometry::plan::Point;
use crate::navmesh::NONE;
use crate::simd::vectorised;

/// One side of a floor's cell.
#[derive(Clone, Copy)]
pub(in crate::bake) struct Gap {
    pub floor: u32,
    pub direction: usize,
    pub cell: Point,
}

#[derive(Clone, Copy)]
struct Entry {
    gap: u32,
    /// The entry before it for the same column.
    earlier: u32,
    column: u32,
    is_diagonal: bool,
}

#[derive(Default)]
pub(super) struct Gaps {
    gaps: Vec<Gap>,
    /// For each floor, a bit for each direction with a gap. The same bit, four higher, says that
    /// a wall or a ledge has been found there.
    sides: Vec<u8>,
    /// For each column, its last entry.
    latest: Vec<u32>,
    entries: Vec<Entry>,
}

/// Those whose bits are set.
#[inline(always)]
fn directions(mut sides: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (sides != 0).then(|| sides.trailing_zeros() as usize % 4);
        sides &= sides.wrapping_sub(1);
        direction
    })
}

impl Gaps {
    /// Leaves out the rim of the window, where nothing is known.
    pub fn find(&mut self, floors: &Floors) {
        self.gaps.clear();
        self.sides.clear();
        self.sides.resize(floors.len(), 0);
        let (first, last) = (floors.window.start, floors.window.end - 1);
        let mut add = |floor: u32, cell @ Point { x, z }: Point, sides: &mut u8| {
            let at_rim = [x == last, z == last, x == first, z == first].map(u8::from);
            *sides &= !(at_rim[0] | at_rim[1] << 1 | at_rim[2] << 2 | at_rim[3] << 3);
            self.gaps.extend(directions(*sides).map(|direction| Gap { floor, direction, cell }));
        };
        for z in floors.window.clone() {
            let column = floors.column(Point::new(first, z));
            let row = &mut self.sides[column..][..floors.window.len()];
            vectorised(
                #[inline(always)]
                || floors.find_unlinked(column, row),
            );
            for (start, chunk) in (0..).step_by(8).zip(row.chunks_mut(8)) {
                if chunk.first_chunk() == Some(&[0; 8]) {
                    continue;
                }
                for (x, sides) in (start..).zip(chunk).filter(|own| *own.1 != 0) {
                    add(column as u32 + x, Point::new(first + x as i32, z), sides);
                }
            }
        }
        for (floor, cell) in floors.upper().filter(|own| floors.sees(own.1)) {
            let lacks =
                |direction: usize| u8::from(floors.link(floor, direction) == NONE) << direction;
            let sides = &mut self.sides[floor as usize];
            *sides = lacks(0) | lacks(1) | lacks(2) | lacks(3);
            if *sides != 0 {
                add(floor, cell, sides);
            }
        }
    }

    /// Drops the gaps that have been linked since.
    pub fn drop_linked(&mut self, floors: &Floors) {
        self.gaps.retain(|gap| {
            let is_linked = floors.link(gap.floor, gap.direction) != NONE;
            self.sides[gap.floor as usize] &= !(u8::from(is_linked) << gap.direction);
            !is_linked
        });
    }

    /// Bars the floors that are not within two links of one with no gap, such as the tops of walls,
    /// and drops their gaps. It is for a body that cannot stand beside a gap.
    pub fn drop_narrow(&mut self, floors: &mut Floors) {
        let is_inner = |floor: u32| self.sides.get(floor as usize) == Some(&0);
        self.gaps.retain(|&Gap { floor, direction, .. }| {
            let beside = || [2, 1, 3].into_iter().map(|turn| floors.link(floor, direction + turn));
            let is_wide = beside().any(is_inner)
                || beside().any(|own| (0..4).any(|onward| is_inner(floors.link(own, onward))));
            if !is_wide {
                floors.areas[floor as usize] = BARRED;
            }
            is_wide
        });
        self.sides.fill(0);
        self.gaps.iter().for_each(|gap| self.sides[gap.floor as usize] |= 1 << gap.direction);
    }

    /// Lists the gaps by column.
    pub fn index(&mut self, floors: &Floors) {
        self.entries.drain(..).for_each(|entry| self.latest[entry.column as usize] = NONE);
        self.latest.resize(floors.side * floors.side, NONE);
        for (gap, &Gap { floor, direction, cell }) in (0..).zip(&self.gaps) {
            let mut enter = |cell: Point, is_diagonal: bool| {
                let (column, id) = (floors.column(cell), self.entries.len() as u32);
                let earlier = std::mem::replace(&mut self.latest[column], id);
                self.entries.push(Entry { gap, earlier, column: column as u32, is_diagonal });
            };
            let (beyond, left) = (cell + OFFSETS[direction % 4], (direction + 1) % 4);
            enter(beyond, false);
            // A slanted wall also runs through the cell between two gaps.
            if self.sides[floor as usize] & 1 << left != 0 {
                enter(beyond + OFFSETS[left], true);
            }
        }
    }

    pub fn all(&self) -> &[Gap] {
        &self.gaps
    }

    #[inline(always)]
    pub fn is_faced(&self, column: usize) -> bool {
        self.latest[column] != NONE
    }

    /// The gaps that look into a column, and whether each only touches its corner.
    #[inline(always)]
    pub fn facing(&self, column: usize) -> impl Iterator<Item = (Gap, bool)> {
        let mut next = self.latest[column];
        std::iter::from_fn(move || {
            let entry = self.entries.get(next as usize)?;
            next = entry.earlier;
            Some((self.gaps[entry.gap as usize], entry.is_diagonal))
        })
    }

    /// A bit for each direction in which a floor has a gap. [`NONE`] has none.
    #[inline]
    pub fn sides(&self, floor: u32) -> u8 {
        self.sides.get(floor as usize).map_or(0, |sides| sides & 15)
    }

    /// A bit for each gap at which nothing has been found.
    #[inline]
    pub fn unexplained_sides(&self, floor: u32) -> u8 {
        let sides = self.sides[floor as usize];
        sides & !(sides >> 4) & 15
    }

    #[inline]
    pub fn explain(&mut self, floor: u32, sides: u8) {
        self.sides[floor as usize] |= sides << 4;
    }

    pub fn unexplained(&self) -> impl Iterator<Item = &Gap> {
        self.gaps.iter().filter(|gap| self.unexplained_sides(gap.floor) & 1 << gap.direction != 0)
    }
}
