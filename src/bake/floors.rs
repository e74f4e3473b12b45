//! Stage 2: the ground on which one body fits, and the steps between cells.

use super::diagnosis::Tally;
use super::scene::GridVolume;
use super::settings::Body;
use super::spans::{REMOVED, Spans};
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
        self.starts.clear();
        self.starts.push(0);
        for z in 0..self.side {
            for x in 0..self.side {
                let cell = self.origin + Point::new(x as i32, z as i32);
                let column = z * self.side + x;
                let first = self.floors.len();
                self.add_column(
                    spans,
                    column,
                    body,
                    volume,
                    volume.cells.overlaps(&PlanBox { min: cell, max: cell }),
                    tally,
                );
                self.starts.push(self.floors.len() as u32);
                for floor in first..self.floors.len() {
                    if x > 0 {
                        self.link(floor, column - 1, MINUS_X, body);
                    }
                    if z > 0 {
                        self.link(floor, column - self.side, MINUS_Z, body);
                    }
                }
            }
        }
    }

    #[inline]
    pub fn column(&self, column: usize) -> std::ops::Range<usize> {
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    /// Whether the floor exists and the body's centre may stand on it.
    #[inline]
    pub fn is_open(&self, floor: u32) -> bool {
        self.floors.get(floor as usize).is_some_and(|floor| floor.area != BARRED)
    }

    #[inline]
    fn add_column(
        &mut self,
        spans: &Spans,
        column: usize,
        body: &Body,
        volume: &GridVolume,
        in_plan: bool,
        tally: &mut Tally,
    ) {
        let mut next = spans.lowest(column);
        while let Some(span) = next {
            next = spans.above(span);
            let mut ground = span.ground;
            if ground.gradient > body.gradient {
                continue;
            }
            let step = body.step_on(ground.gradient);
            // What hangs lower than a step is walked over, like a sill or a rail.
            while let Some(low) = next.filter(|low| {
                low.top - span.ground.height <= step && low.ground.gradient > body.gradient
            }) {
                next = spans.above(low);
            }
            // Ground outside the volume stays as a barred floor, so the cut is not a ledge.
            if !in_plan || !(volume.lowest..=volume.highest).contains(&ground.height) {
                ground.area = BARRED;
            }
            let ceiling = next.map_or(i32::MAX / 2, |above| above.bottom);
            if span.top - ground.height <= step && ceiling - ground.height >= body.height {
                let in_volume = ground.area != BARRED;
                if span.ground.area == REMOVED {
                    tally.has_removed_ground |= in_volume;
                    continue;
                }
                tally.has_headroom |= in_volume;
                self.floors.push(Floor {
                    height: ground.height,
                    ceiling,
                    step: body.step_from(ground.gradient),
                    links: [NONE; 4],
                    area: ground.area,
                });
            }
        }
    }

    #[inline]
    fn link(&mut self, id: usize, column: usize, direction: usize, body: &Body) {
        let Floor { height, ceiling, step, .. } = self.floors[id];
        for other_id in self.column(column) {
            let other = &mut self.floors[other_id];
            let fits = (height - other.height).abs() <= step.max(other.step)
                && ceiling.min(other.ceiling) - height.max(other.height) >= body.height;
            if fits && other.links[direction ^ 2] == NONE {
                other.links[direction ^ 2] = id as u32;
                self.floors[id].links[direction] = other_id as u32;
                return;
            }
        }
    }
}
