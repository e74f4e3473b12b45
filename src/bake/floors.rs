//! Stage 2: the ground on which one body fits, and the steps between cells.

use std::ops::Range;

use super::diagnosis::Tally;
use super::scene::GridVolume;
use super::settings::Body;
use super::spans::{Ground, REMOVED, Span, Spans};
use crate::geometry::plan::Point;
use crate::navmesh::NONE;
use crate::navmesh::index::PlanBox;

/// In place of an area: the body's centre may not stand here.
pub(super) const BARRED: u8 = u8::MAX;

/// Directions run counter-clockwise, so adding 1 turns left and adding 2 turns round.
pub(super) const PLUS_X: usize = 0;
pub(super) const PLUS_Z: usize = 1;
pub(super) const MINUS_X: usize = 2;
pub(super) const MINUS_Z: usize = 3;

/// Ground in one cell. Heights are in height units.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub height: i32,
    ceiling: i32,
    /// The largest height difference to a neighbour.
    pub step: i32,
    /// The floor that can be walked to in each direction, or [`NONE`].
    pub links: [u32; 4],
    /// Its column within its row.
    pub x: u16,
    pub area: u8,
}

#[derive(Default)]
pub(super) struct Floors {
    /// The cell of column zero.
    pub origin: Point,
    /// Columns along each side.
    pub side: usize,
    /// Column by column, from the bottom up.
    pub floors: Vec<Floor>,
    /// Where each column starts, and where the last one ends.
    starts: Vec<u32>,
}

impl Floors {
    pub fn build(&mut self, spans: &Spans, body: &Body, volume: &GridVolume, tally: &mut Tally) {
        (self.origin, self.side) = (spans.origin, spans.side);
        self.floors.clear();
        let side = self.side;
        self.floors.reserve(side * side);
        self.starts.resize(side * side + 1, 0);
        let inside =
            PlanBox { min: volume.cells.min - self.origin, max: volume.cells.max - self.origin };
        for z in 0..side {
            let first = self.floors.len();
            self.add_row(spans, z, body);
            let (Some(west), Some(east)) = (self.floors.get(first), self.floors.last()) else {
                continue;
            };
            let (west, east) = (usize::from(west.x), usize::from(east.x));
            let is_inside = |x: usize| {
                let cell = Point::new(x as i32, z as i32);
                inside.contains(&PlanBox { min: cell, max: cell })
            };
            let heights = volume.lowest..=volume.highest;
            let is_plain =
                |floor: &Floor| heights.contains(&floor.height) & (floor.area != REMOVED);
            let is_in_volume =
                |floor: &Floor| is_inside(floor.x.into()) & heights.contains(&floor.height);
            let row = &self.floors[first..];
            if row.iter().all(is_plain) && is_inside(west) && is_inside(east) {
                tally.has_headroom = true;
            } else {
                self.cut_row(z, tally, is_in_volume);
            }
            let starts = &self.starts[z * side + west..=z * side + east + 1];
            link::<PLUS_X>(&mut self.floors, [starts, &starts[1..]], body.height);
            if z > 0 {
                let behind = &self.starts[(z - 1) * side + west..];
                link::<PLUS_Z>(&mut self.floors, [behind, starts], body.height);
            }
        }
    }

    /// Adds the floors of a row, with no links.
    #[inline(never)]
    fn add_row(&mut self, spans: &Spans, z: usize, body: &Body) {
        // Local, so that its length stays in a register.
        let mut floors = std::mem::take(&mut self.floors);
        let ends = &mut self.starts[z * self.side + 1..];
        for (x, (mut next, end)) in spans.row(z).zip(ends).enumerate() {
            while let Some(span) = next {
                next = spans.above(span);
                if let Some(Room { height, ceiling, step }) = room_on(span, &mut next, spans, body)
                {
                    let (links, x, area) = ([NONE; 4], x as u16, span.ground.area);
                    floors.push(Floor { height, ceiling, step, links, x, area });
                }
            }
            *end = floors.len() as u32;
        }
        self.floors = floors;
    }

    /// Drops the removed ground of the last row. Ground outside the volume stays as barred floors,
    /// so that the cut is not a ledge.
    fn cut_row(&mut self, z: usize, tally: &mut Tally, is_in_volume: impl Fn(&Floor) -> bool) {
        let (mut next, mut kept) = (self.starts[z * self.side], self.starts[z * self.side]);
        for end in &mut self.starts[z * self.side + 1..][..self.side] {
            for id in std::mem::replace(&mut next, *end)..*end {
                let floor = self.floors[id as usize];
                let (in_volume, is_removed) = (is_in_volume(&floor), floor.area == REMOVED);
                tally.has_removed_ground |= in_volume & is_removed;
                tally.has_headroom |= in_volume & !is_removed;
                let area = if in_volume { floor.area } else { BARRED };
                self.floors[kept as usize] = Floor { area, ..floor };
                kept += u32::from(!is_removed);
            }
            *end = kept;
        }
        self.floors.truncate(kept as usize);
    }

    /// The floors of the columns `first..end`.
    #[inline]
    pub fn columns(&self, first: usize, end: usize) -> Range<usize> {
        self.starts[first] as usize..self.starts[end] as usize
    }

    /// Whether the floor exists and the body's centre may stand on it.
    #[inline]
    pub fn is_open(&self, floor: u32) -> bool {
        self.floors.get(floor as usize).is_some_and(|floor| floor.area != BARRED)
    }
}

/// What a [`Floor`] has that decides where one can step from it.
#[derive(Clone, Copy)]
struct Room {
    height: i32,
    ceiling: i32,
    step: i32,
}

/// Links the floors of some columns to those of the next ones in `DIRECTION`. Each slice holds the
/// starts of its columns, and their end.
#[inline(never)]
fn link<const DIRECTION: usize>(floors: &mut [Floor], [near, far]: [&[u32]; 2], headroom: i32) {
    let mut join = |from: u32, to: u32| {
        let Ok([one, other]) = floors.get_disjoint_mut([from as usize, to as usize]) else {
            return false;
        };
        let fits = (one.height - other.height).abs() <= one.step.max(other.step)
            && one.ceiling.min(other.ceiling) - one.height.max(other.height) >= headroom
            && one.links[DIRECTION] == NONE;
        if fits {
            (one.links[DIRECTION], other.links[DIRECTION ^ 2]) = (to, from);
        }
        fits
    };
    for (&[first, end], &[first_far, end_far]) in near.array_windows().zip(far.array_windows()) {
        // Most columns have one floor.
        if end == first + 1 && end_far == first_far + 1 {
            join(first, first_far);
            continue;
        }
        for to in first_far..end_far {
            _ = (first..end).any(|from| join(from, to));
        }
    }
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
    let Ground { height, gradient, .. } = span.ground;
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
    let ceiling = next.map_or(i32::MAX / 2, |above| above.bottom);
    (span.top - height <= clutter && ceiling - height >= body.height).then_some(Room {
        height,
        ceiling,
        step,
    })
}
