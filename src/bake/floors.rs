//! Stage 2: the ground on which one body fits, and the steps between cells.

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
        self.starts.resize(side * side + 1, 0);
        let inside =
            PlanBox { min: volume.cells.min - self.origin, max: volume.cells.max - self.origin };
        for z in 0..side {
            for x in 0..side {
                let column = z * side + x;
                let mut next = spans.lowest(column);
                while let Some(span) = next {
                    next = spans.above(span);
                    let Some(mut floor) = floor_on(span, &mut next, spans, body) else { continue };
                    let cell = Point::new(x as i32, z as i32);
                    let in_volume = inside.overlaps(&PlanBox { min: cell, max: cell })
                        && (volume.lowest..=volume.highest).contains(&floor.height);
                    if floor.area == REMOVED {
                        tally.has_removed_ground |= in_volume;
                        continue;
                    }
                    tally.has_headroom |= in_volume;
                    // Ground outside the volume stays as a barred floor, so the cut is not a ledge.
                    if !in_volume {
                        floor.area = BARRED;
                    }
                    floor.x = x as u16;
                    if x > 0 {
                        floor.links[MINUS_X] = self.link(&floor, column - 1, PLUS_X, body);
                    }
                    if z > 0 {
                        floor.links[MINUS_Z] = self.link(&floor, column - side, PLUS_Z, body);
                    }
                    self.floors.push(floor);
                }
                self.starts[column + 1] = self.floors.len() as u32;
            }
        }
    }

    /// The floors of the columns `first..end`.
    #[inline]
    pub fn columns(&self, first: usize, end: usize) -> std::ops::Range<usize> {
        self.starts[first] as usize..self.starts[end] as usize
    }

    /// Whether the floor exists and the body's centre may stand on it.
    #[inline]
    pub fn is_open(&self, floor: u32) -> bool {
        self.floors.get(floor as usize).is_some_and(|floor| floor.area != BARRED)
    }

    /// Finds the floor of `column` from which `floor`, which is about to be added, can be reached
    /// in `direction`, and links it that way.
    #[inline(always)]
    fn link(&mut self, floor: &Floor, column: usize, direction: usize, body: &Body) -> u32 {
        let (id, others) = (self.floors.len() as u32, self.columns(column, column + 1));
        for (other, other_id) in self.floors[others.clone()].iter_mut().zip(others) {
            let fits = (floor.height - other.height).abs() <= floor.step.max(other.step)
                && floor.ceiling.min(other.ceiling) - floor.height.max(other.height) >= body.height;
            if fits && other.links[direction] == NONE {
                other.links[direction] = id;
                return other_id as u32;
            }
        }
        NONE
    }
}

/// The floor on `span`, if the body fits there. `next` is the span above, and is moved past those
/// that are walked over.
#[inline(always)]
fn floor_on<'a>(
    span: &Span,
    next: &mut Option<&'a Span>,
    spans: &'a Spans,
    body: &Body,
) -> Option<Floor> {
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
    let ceiling = next.map_or(i32::MAX / 2, |above| above.bottom);
    (span.top - height <= clutter && ceiling - height >= body.height).then_some(Floor {
        height,
        ceiling,
        step,
        links: [NONE; 4],
        x: 0,
        area,
    })
}
