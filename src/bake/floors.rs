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
    /// After a row of zeros: where each column starts, and where the last one ends.
    starts: Vec<u32>,
}

impl Floors {
    #[inline(always)]
    pub fn build(&mut self, spans: &Spans, body: &Body, volume: &GridVolume, tally: &mut Tally) {
        (self.origin, self.side) = (spans.origin, spans.side);
        self.floors.clear();
        let side = self.side;
        self.floors.reserve(side * side);
        // Nothing lies behind the first row.
        self.starts.resize((side + 1) * side + 1, 0);
        self.starts[..=side].fill(0);
        let inside =
            PlanBox { min: volume.cells.min - self.origin, max: volume.cells.max - self.origin };
        let (mut has_removed_ground, mut has_headroom) = (false, false);
        // Local, so that they stay in registers.
        let (mut floors, body) = (std::mem::take(&mut self.floors), *body);
        for z in 0..side {
            let is_row_inside = (inside.min.z..=inside.max.z).contains(&(z as i32));
            let (first_inside, count_inside) = match is_row_inside {
                true => (inside.min.x, (inside.max.x - inside.min.x + 1).max(0) as u32),
                false => (0, 0),
            };
            let (earlier, ends) = self.starts[z * side..].split_at_mut(side + 1);
            let mut first_before = floors.len();
            for (((x, mut next), behind), end) in
                (0_u16..).zip(spans.row(z)).zip(earlier.array_windows()).zip(ends)
            {
                let (first, &[first_behind, end_behind]) = (floors.len(), behind);
                while let Some(span) = next {
                    next = spans.above(span);
                    let Some(room) = room_on(span, &mut next, spans, &body) else { continue };
                    let in_volume = ((i32::from(x) - first_inside).cast_unsigned() < count_inside)
                        & (volume.lowest..=volume.highest).contains(&room.height);
                    if span.ground.area == REMOVED {
                        has_removed_ground |= in_volume;
                        continue;
                    }
                    has_headroom |= in_volume;
                    let (mut links, behind) =
                        ([NONE; 4], first_behind as usize..end_behind as usize);
                    links[MINUS_X] = room.link(&mut floors, first_before..first, PLUS_X, &body);
                    links[MINUS_Z] = room.link(&mut floors, behind, PLUS_Z, &body);
                    // Ground outside the volume stays as a barred floor, so the cut is not a ledge.
                    let area = if in_volume { span.ground.area } else { BARRED };
                    let Room { height, ceiling, step } = room;
                    floors.push(Floor { height, ceiling, step, links, x, area });
                }
                (first_before, *end) = (first, floors.len() as u32);
            }
        }
        self.floors = floors;
        tally.has_removed_ground |= has_removed_ground;
        tally.has_headroom |= has_headroom;
    }

    /// The floors of the columns `first..end`.
    #[inline]
    pub fn columns(&self, first: usize, end: usize) -> Range<usize> {
        self.starts[self.side + first] as usize..self.starts[self.side + end] as usize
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

impl Room {
    /// Finds the floor among `others` from which this one, which is about to be added, can be
    /// reached in `direction`, and links it that way.
    #[inline(always)]
    fn link(
        self,
        floors: &mut [Floor],
        others: Range<usize>,
        direction: usize,
        body: &Body,
    ) -> u32 {
        let id = floors.len() as u32;
        let link = |other: &mut Floor| {
            let fits = (self.height - other.height).abs() <= self.step.max(other.step)
                && self.ceiling.min(other.ceiling) - self.height.max(other.height) >= body.height
                && other.links[direction] == NONE;
            if fits {
                other.links[direction] = id;
            }
            fits
        };
        // Most columns have one floor.
        if others.end == others.start + 1 {
            return if link(&mut floors[others.start]) { others.start as u32 } else { NONE };
        }
        others
            .into_iter()
            .find(|&other| link(&mut floors[other]))
            .map_or(NONE, |other| other as u32)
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
