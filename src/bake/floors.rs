//! Stage 2: the ground on which one body fits, and the steps between cells.

use std::ops::{Range, RangeInclusive};

use super::diagnosis::Tally;
use super::scene::GridVolume;
use super::settings::Body;
use super::spans::{Ground, REMOVED, Span, Spans};
use crate::geometry::plan::Point;
use crate::navmesh::NONE;
use crate::simd::vectorised;

/// In place of an area: the body's centre may not stand here.
pub(super) const BARRED: u8 = u8::MAX;
/// The ceiling of a floor that has none.
const OPEN_SKY: i32 = i32::MAX / 2;

/// Directions run counter-clockwise, so adding 1 turns left and adding 2 turns round.
pub(super) const PLUS_X: usize = 0;
pub(super) const PLUS_Z: usize = 1;
pub(super) const MINUS_X: usize = 2;
pub(super) const MINUS_Z: usize = 3;
/// By direction.
pub(super) const OFFSETS: [Point; 4] =
    [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];
/// From a cell's lowest corner to the start of its side in each direction.
pub(super) const STARTS: [Point; 4] =
    [Point::new(1, 0), Point::new(1, 1), Point::new(0, 1), Point::new(0, 0)];

/// Ground in one cell. Heights are in height units.
#[derive(Clone, Copy)]
struct Room {
    height: i32,
    ceiling: i32,
    /// The largest height difference to a neighbour.
    step: i32,
    area: u8,
}

impl Room {
    /// What a column with no floor holds. It has no headroom, so nothing links to it.
    const ABSENT: Self = Self { height: 0, ceiling: 0, step: 0, area: BARRED };

    #[inline(always)]
    fn leads_to(self, other: Self, headroom: i32) -> bool {
        let between = self.ceiling.min(other.ceiling).wrapping_sub(self.height.max(other.height));
        (self.height.wrapping_sub(other.height).wrapping_abs() <= self.step.max(other.step))
            & (between >= headroom)
    }
}

/// The lowest floor of each column has the column's number, so that rows can be worked on in
/// vectors. The upper floors follow.
///
/// A cell is counted from the first of the tile proper, so that padding has no effect on rounding.
#[derive(Default)]
pub(super) struct Floors {
    /// The cell of column zero, counted from the surface's origin.
    pub origin: Point,
    /// Columns along each side.
    pub side: usize,
    /// Columns before the tile proper.
    pub padding: i32,
    /// The cells on each axis that this body may look at, whatever others pad the tile for.
    pub window: Range<i32>,
    /// The first and the last cell in the build volume.
    volume: [Point; 2],
    pub heights: Vec<i32>,
    ceilings: Vec<i32>,
    pub steps: Vec<i32>,
    pub areas: Vec<u8>,
    /// For each direction, the floor that can be walked to, or [`NONE`].
    pub links: [Vec<u32>; 4],
    /// The next floor in the same column, or [`NONE`].
    above: Vec<u32>,
    /// The upper floors with their cells, column by column.
    upper: Vec<(Point, Room)>,
    /// The columns of a row that need a closer look.
    others: Vec<usize>,
}

impl Floors {
    pub fn build(&mut self, spans: &Spans, body: &Body, volume: &GridVolume, tally: &mut Tally) {
        (self.origin, self.side, self.padding) = (spans.origin, spans.side, spans.padding as i32);
        let (side, own) = (self.side, body.padding() as i32);
        self.window = -own..side as i32 - 2 * self.padding + own;
        let first_cell = self.origin + Point::new(self.padding, self.padding);
        self.volume = [volume.cells.min - first_cell, volume.cells.max - first_cell];
        // Every value is written below.
        for values in [&mut self.heights, &mut self.ceilings, &mut self.steps] {
            values.resize(side * side, 0);
        }
        self.links.iter_mut().for_each(|links| links.resize(side * side, NONE));
        self.areas.resize(side * side, BARRED);
        self.above.clear();
        self.above.resize(side * side, NONE);
        self.upper.clear();
        let heights = volume.lowest..=volume.highest;
        for z in 0..side {
            self.add_row(spans, z, body, &heights, tally);
        }
        vectorised(
            #[inline(always)]
            || {
                self.cut_lowest(&heights, tally);
                self.link_lowest::<PLUS_X>(1, body.height);
                self.link_lowest::<PLUS_Z>(side, body.height);
            },
        );
        self.add_upper(&heights, body.height, tally);
    }

    /// Leaves removed ground out.
    #[inline(never)]
    fn add_row(
        &mut self,
        spans: &Spans,
        z: usize,
        body: &Body,
        volume: &RangeInclusive<i32>,
        tally: &mut Tally,
    ) {
        let columns = z * self.side..(z + 1) * self.side;
        let (row, climb, level_gradient) = (spans.row(z), body.climb, body.level_gradient);
        // Most columns are empty, or hold only ground under the sky.
        self.steps[columns.clone()].fill(climb);
        self.others.resize(row.len() + 1, 0);
        let (others, mut count) = (&mut self.others[..], 0);
        let (heights, ceilings) =
            (&mut self.heights[columns.clone()], &mut self.ceilings[columns.clone()]);
        let rooms = heights.iter_mut().zip(ceilings).zip(&mut self.areas[columns.clone()]);
        for (x, (((height, ceiling), area), span)) in rooms.zip(row).enumerate() {
            if span.is_absent() {
                (*height, *ceiling, *area) = (0, 0, BARRED);
            } else if span.is_bare(level_gradient) {
                (*height, *ceiling, *area) = (span.top, OPEN_SKY, span.ground.area);
            } else {
                others[count] = x;
                count += 1;
            }
        }
        for &x in &others[..count] {
            let cell = Point::new(x as i32 - self.padding, z as i32 - self.padding);
            let (mut lowest, mut next) = (Room::ABSENT, Some(&row[x]));
            while let Some(span) = next {
                next = spans.above(span);
                match room_on(span, &mut next, spans, body) {
                    Some(Room { area: REMOVED, height, .. }) => {
                        tally.has_removed_ground |=
                            volume.contains(&height) && is_within(self.volume, cell);
                    }
                    Some(room) if lowest.area == BARRED => lowest = room,
                    Some(room) => self.upper.push((cell, room)),
                    None => {}
                }
            }
            let id = columns.start + x;
            (self.heights[id], self.ceilings[id]) = (lowest.height, lowest.ceiling);
            (self.steps[id], self.areas[id]) = (lowest.step, lowest.area);
        }
    }

    /// Ground outside the volume stays as barred floors, so that the cut is not a ledge.
    #[inline(always)]
    fn cut_lowest(&mut self, volume: &RangeInclusive<i32>, tally: &mut Tally) {
        let (lowest, highest, mut common) = (*volume.start(), *volume.end(), BARRED);
        let [first, last] = self.volume.map(|cell| cell + Point::new(self.padding, self.padding));
        let [start, end] = [first.x, last.x + 1].map(|x| x.clamp(0, self.side as i32) as usize);
        let rows = self.areas.chunks_exact_mut(self.side).zip(self.heights.chunks_exact(self.side));
        for (z, (areas, heights)) in (0..).zip(rows) {
            let end = if (first.z..=last.z).contains(&z) { end.max(start) } else { start };
            areas[..start].fill(BARRED);
            areas[end..].fill(BARRED);
            for (area, &height) in areas[start..end].iter_mut().zip(&heights[start..end]) {
                *area |= if (height < lowest) | (height > highest) { BARRED } else { 0 };
                common &= *area;
            }
        }
        tally.has_headroom |= common != BARRED;
    }

    /// Links the lowest floors to those `stride` columns on.
    #[inline(always)]
    fn link_lowest<const DIRECTION: usize>(&mut self, stride: usize, headroom: i32) {
        let count = self.side * self.side - stride;
        let Ok([ahead, behind]) = self.links.get_disjoint_mut([DIRECTION, DIRECTION ^ 2]) else {
            return;
        };
        ahead[count..].fill(NONE);
        behind[..stride].fill(NONE);
        let [near, far] = [0, stride].map(|first| {
            [&self.heights, &self.ceilings, &self.steps].map(|values| &values[first..][..count])
        });
        let (near, far) = (near.map(|own| &own[..count]), far.map(|own| &own[..count]));
        let (forward, back) = (&mut ahead[..count], &mut behind[stride..][..count]);
        for id in 0..count {
            let room = |[heights, ceilings, steps]: [&[i32]; 3]| Room {
                height: heights[id],
                ceiling: ceilings[id],
                step: steps[id],
                area: 0,
            };
            let apart = if room(near).leads_to(room(far), headroom) { 0 } else { NONE };
            (forward[id], back[id]) = ((id + stride) as u32 | apart, id as u32 | apart);
        }
        // The end of a row is not beside the start of the next.
        for first in (self.side..count).step_by(self.side).filter(|_| DIRECTION == PLUS_X) {
            (ahead[first - 1], behind[first]) = (NONE, NONE);
        }
    }

    fn add_upper(&mut self, volume: &RangeInclusive<i32>, headroom: i32, tally: &mut Tally) {
        let (first, upper) = (self.heights.len(), std::mem::take(&mut self.upper));
        let area = |&(cell, room): &(Point, Room)| {
            if volume.contains(&room.height) && is_within(self.volume, cell) {
                room.area
            } else {
                BARRED
            }
        };
        self.areas.extend(upper.iter().map(area));
        tally.has_headroom |= self.areas[first..].iter().any(|&area| area != BARRED);
        self.heights.extend(upper.iter().map(|own| own.1.height));
        self.ceilings.extend(upper.iter().map(|own| own.1.ceiling));
        self.steps.extend(upper.iter().map(|own| own.1.step));
        for ids in self.links.iter_mut().chain([&mut self.above]) {
            ids.resize(first + upper.len(), NONE);
        }
        let mut previous = usize::MAX;
        for (id, &(cell, _)) in (first..).zip(&upper) {
            let column = self.column(cell);
            let below =
                if std::mem::replace(&mut previous, column) == column { id - 1 } else { column };
            self.above[below] = id as u32;
        }
        let cells = -self.padding..self.side as i32 - self.padding;
        let count = self.heights.len();
        let [heights, ceilings, steps] =
            [&self.heights, &self.ceilings, &self.steps].map(|values| &values[..count]);
        let above = &self.above[..count];
        for (direction, offset) in OFFSETS.into_iter().enumerate() {
            let Ok([ahead, behind]) = self.links.get_disjoint_mut([direction, direction ^ 2])
            else {
                return;
            };
            let (ahead, behind) = (&mut ahead[..count], &mut behind[..count]);
            for (id, &(cell, room)) in (first..count).zip(&upper) {
                let Point { x, z } = cell + offset;
                if ahead[id] != NONE || !cells.contains(&x) || !cells.contains(&z) {
                    continue;
                }
                let mut other = (z - cells.start) as usize * self.side + (x - cells.start) as usize;
                while other < count {
                    let (height, ceiling, step) = (heights[other], ceilings[other], steps[other]);
                    if room.leads_to(Room { height, ceiling, step, area: 0 }, headroom)
                        && behind[other] == NONE
                    {
                        (ahead[id], behind[other]) = (other as u32, id as u32);
                        break;
                    }
                    other = above[other] as usize;
                }
            }
        }
        self.upper = upper;
    }

    /// Floors, and columns that have none.
    pub fn len(&self) -> usize {
        self.heights.len()
    }

    /// The upper floors with their cells, in order of row.
    pub fn upper(&self) -> impl Iterator<Item = (u32, Point)> {
        ((self.side * self.side) as u32..).zip(self.upper.iter().map(|own| own.0))
    }

    /// For some columns in a row, sets a bit for each direction in which the lowest floor lacks a link.
    #[inline(always)]
    pub fn find_unlinked(&self, first: usize, sides: &mut [u8]) {
        let count = sides.len();
        let [a, b, c, d] = [0, 1, 2, 3].map(|direction| &self.links[direction][first..][..count]);
        let (heights, ceilings) =
            (&self.heights[first..][..count], &self.ceilings[first..][..count]);
        let (a, b, c, d) = (&a[..count], &b[..count], &c[..count], &d[..count]);
        for id in 0..count {
            // No floor has the highest bit of `NONE`.
            let bits = a[id] >> 31 | (b[id] >> 31) << 1 | (c[id] >> 31) << 2 | (d[id] >> 31) << 3;
            sides[id] = if ceilings[id] > heights[id] { bits as u8 } else { 0 };
        }
    }

    #[inline]
    pub fn column(&self, cell: Point) -> usize {
        (cell.z + self.padding) as usize * self.side + (cell.x + self.padding) as usize
    }

    /// From the bottom up.
    #[inline]
    pub fn in_cell(&self, cell: Point) -> impl Iterator<Item = u32> {
        let column = self.column(cell);
        let mut next =
            if self.ceilings[column] > self.heights[column] { column as u32 } else { NONE };
        std::iter::from_fn(move || {
            let above = *self.above.get(next as usize)?;
            Some(std::mem::replace(&mut next, above))
        })
    }

    #[inline]
    pub fn height(&self, floor: u32) -> i32 {
        self.heights[floor as usize]
    }

    /// The largest height difference to a neighbour.
    #[inline]
    pub fn step(&self, floor: u32) -> i32 {
        self.steps[floor as usize]
    }

    /// Whether the cell is in the window.
    #[inline]
    pub fn sees(&self, Point { x, z }: Point) -> bool {
        (x.min(z) >= self.window.start) & (x.max(z) < self.window.end)
    }

    #[inline]
    pub fn is_in_volume(&self, cell: Point) -> bool {
        is_within(self.volume, cell)
    }

    /// [`NONE`] leads to [`NONE`].
    #[inline]
    pub fn link(&self, floor: u32, direction: usize) -> u32 {
        self.links[direction % 4].get(floor as usize).copied().unwrap_or(NONE)
    }

    /// Whether only their heights keep two neighbours from being linked.
    pub fn has_room_between(&self, from: u32, to: u32, direction: usize, headroom: i32) -> bool {
        let ceiling = self.ceilings[from as usize].min(self.ceilings[to as usize]);
        self.link(from, direction) & self.link(to, direction ^ 2) == NONE
            && ceiling - self.height(from).max(self.height(to)) >= headroom
    }

    /// Links two neighbours, whatever their heights.
    pub fn join(&mut self, from: u32, to: u32, direction: usize) {
        let rise = (self.height(from) - self.height(to)).abs();
        for (own, other, direction) in [(from, to, direction), (to, from, direction ^ 2)] {
            self.links[direction][own as usize] = other;
            self.steps[own as usize] = self.step(own).max(rise);
        }
    }

    /// Whether the floor exists and the body's centre may stand on it.
    #[inline]
    pub fn is_open(&self, floor: u32) -> bool {
        self.areas.get(floor as usize).is_some_and(|&area| area != BARRED)
    }
}

#[inline]
fn is_within([first, last]: [Point; 2], cell: Point) -> bool {
    cell.max_each(first) == cell && cell.min_each(last) == cell
}

/// The room on `span`, if the body fits there. `next` is the span above, and is moved past those
/// that are walked over.
#[inline(always)]
fn room_on<'a>(
    span: &Span,
    next: &mut Option<&'a Span>,
    spans: &'a Spans,
    body: &Body,
) -> Option<Room> {
    let Ground { height, gradient, area } = span.ground;
    if gradient > body.gradient {
        return None;
    }
    let (clutter, step) = match gradient <= body.level_gradient {
        true => (body.climb, body.climb),
        false => (body.step_on(gradient), body.step_from(gradient)),
    };
    // What hangs lower than a step is walked over, like a sill or a rail.
    while let Some(low) =
        next.filter(|low| low.top - height <= clutter && low.ground.gradient > body.gradient)
    {
        *next = spans.above(low);
    }
    let ceiling = next.map_or(OPEN_SKY, |above| above.bottom);
    (span.top - height <= clutter && ceiling - height >= body.height).then_some(Room {
        height,
        ceiling,
        step,
        area,
    })
}
