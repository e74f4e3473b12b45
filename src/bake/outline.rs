//! Stage 5: traces a layer's outlines along cell borders.

use std::ops::RangeInclusive;

use super::floors::{BARRED, Floors, MINUS_X};
use super::layers::Layer;
use super::triangulate::Beyond;
use crate::geometry::plan::Point;
use crate::navmesh::heights::NO_HEIGHT;

/// A stretch of outline with the same things on both sides. The ground is on its left.
pub(super) struct Chain {
    /// In [`Outlines::corners`]. A closed chain repeats its first corner.
    pub corners: RangeInclusive<usize>,
    pub area: u8,
    pub beyond: Beyond,
}

#[derive(Default)]
pub(super) struct Outlines {
    /// In the cells of the layer.
    pub corners: Vec<Point>,
    /// A border between two areas is listed once, from the side of the lower.
    pub chains: Vec<Chain>,
    /// One loop: each corner, and what is beyond the border that starts there.
    traced: Vec<(Point, Beyond)>,
    /// For each cell, the last layer in which its border towards -x was traced.
    visits: Vec<u32>,
    layer_number: u32,
}

impl Outlines {
    /// Also gives the layer's heights their rim.
    pub fn trace(&mut self, layer: &mut Layer, floors: &Floors) {
        self.corners.clear();
        self.chains.clear();
        self.visits.resize(layer.areas.len(), 0);
        self.layer_number += 1;
        for run in 0..layer.runs.len() {
            let mut cells = layer.runs[run].clone();
            // Most runs have one area, and so only one border that faces -x.
            let areas = &layer.areas[cells.clone()];
            if areas.iter().fold(0, |differences, area| differences | area ^ areas[0]) == 0 {
                cells.end = cells.start + 1;
            }
            for cell in cells {
                // Every loop has some border that faces -x.
                if layer.areas[cell] != layer.areas[cell - 1]
                    && self.visits[cell] != self.layer_number
                {
                    self.trace_loop(layer, floors, cell);
                    self.split_loop(layer.areas[cell]);
                }
            }
        }
    }

    fn trace_loop(&mut self, layer: &mut Layer, floors: &Floors, first: usize) {
        const START_OF_BORDER: [Point; 4] =
            [Point::new(1, 0), Point::new(1, 1), Point::new(0, 1), Point::new(0, 0)];
        let strides = [1, layer.side as isize, -1, -(layer.side as isize)];
        let neighbour =
            |cell: usize, direction: usize| cell.wrapping_add_signed(strides[direction]);
        let area = layer.areas[first];
        let (mut cell, mut facing) = (first, MINUS_X);
        let mut previous = None;
        self.traced.clear();
        loop {
            if facing == MINUS_X {
                self.visits[cell] = self.layer_number;
            }
            let (outside, ahead) = (neighbour(cell, facing), (facing + 1) % 4);
            let floor = &floors.floors[layer.floors[cell] as usize];
            let beyond = match layer.areas[outside] {
                BARRED if floors.is_open(floor.links[facing]) => Beyond::Seam,
                BARRED => Beyond::Wall,
                other => Beyond::Area(other),
            };
            if previous.replace((facing, beyond)) != Some((facing, beyond)) {
                self.traced.push((layer.place(cell) + START_OF_BORDER[facing], beyond));
            }

            // The rim takes the heights of the real ground beyond, so slopes stay true to the edge.
            let beside = floors.floors.get(floor.links[facing] as usize).unwrap_or(floor);
            let (next, diagonal) = (neighbour(cell, ahead), neighbour(outside, ahead));
            let across = floors.floors.get(beside.links[ahead] as usize).unwrap_or(beside);
            for (rim, height) in [(outside, beside.height), (diagonal, across.height)] {
                if layer.heights[rim] == NO_HEIGHT {
                    layer.heights[rim] = height;
                }
            }

            (cell, facing) = match (layer.areas[next] == area, layer.areas[diagonal] == area) {
                (false, _) => (cell, ahead),
                (true, false) => (next, facing),
                (true, true) => (diagonal, (facing + 3) % 4),
            };
            if (cell, facing) == (first, MINUS_X) {
                // The trace may have begun in the middle of a straight border.
                if previous == Some((MINUS_X, self.traced[0].1)) {
                    self.traced.remove(0);
                }
                return;
            }
        }
    }

    fn split_loop(&mut self, area: u8) {
        let traced = &mut self.traced;
        let count = traced.len();
        let before = |index: usize| traced[(index + count - 1) % count];
        // A chain's ends are never removed, so a closed one starts at its most marked corner.
        let prominence = |index: usize| {
            let lengths = [before(index).0, traced[(index + 1) % count].0]
                .map(|other| (other - traced[index].0).length_squared());
            lengths[0] + lengths[1]
        };
        let change = (0..count).find(|&index| traced[index].1 != before(index).1);
        let start =
            change.or_else(|| (0..count).max_by_key(|&index| prominence(index))).unwrap_or(0);
        traced.rotate_left(start);

        let mut end = 0;
        for stretch in traced.chunk_by(|first, second| first.1 == second.1) {
            end += stretch.len();
            let beyond = stretch[0].1;
            if matches!(beyond, Beyond::Area(other) if other < area) {
                continue;
            }
            let first = self.corners.len();
            self.corners
                .extend(stretch.iter().chain([&traced[end % count]]).map(|&(corner, _)| corner));
            self.chains.push(Chain { corners: first..=self.corners.len() - 1, area, beyond });
        }
    }
}
