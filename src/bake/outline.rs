//! Stage 6: traces a layer's outlines. Walls follow the contour, while seams and borders between
//! areas follow the cells.

use glam::DVec2;

use super::chains::{Chains, Corner};
use super::contour::{Contour, Crossing, SEPARATION};
use super::floors::{BARRED, MINUS_X, OFFSETS, STARTS};
use super::layers::Layer;
use super::triangulate::Beyond;
use crate::geometry::plan::Point;
use crate::navmesh::NONE;
use crate::navmesh::heights::{CELL_SHIFT, NO_HEIGHT};

/// One side of a cell of the layer.
#[derive(Clone, Copy)]
struct Side {
    floor: u32,
    cell: Point,
    facing: usize,
    beyond: Beyond,
}

#[derive(Default)]
pub(super) struct Tracer {
    /// One loop, with the ground on its left.
    sides: Vec<Side>,
    corners: Vec<Corner>,
    /// For each cell, the last layer in which its border towards -x was traced.
    visits: Vec<u32>,
    layer_number: u32,
    /// Corners that lie beyond the rim of heights, with the height of their ground.
    tips: Vec<(DVec2, i32)>,
}

/// The offset keeps ties away from places that are common, so that two tiles round alike.
#[inline]
fn to_lattice(cells: DVec2) -> Point {
    Point::nearest(cells * f64::from(1 << CELL_SHIFT) + 0.013)
}

impl Tracer {
    /// Also gives the layer's heights their rim.
    pub fn trace(&mut self, layer: &mut Layer, contour: Contour, chains: &mut Chains) {
        chains.start(layer.tile_size());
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
                    self.find_sides(layer, contour, cell);
                    self.place_corners(layer, contour);
                    chains.add_loop(&mut self.corners, layer.areas[cell]);
                }
            }
        }
        chains.finish();
        self.tips.drain(..).for_each(|(place, height)| layer.extend_rim(place, height));
    }

    fn find_sides(&mut self, layer: &mut Layer, Contour { floors, .. }: Contour, first: usize) {
        let strides = [1, layer.side as isize, -1, -(layer.side as isize)];
        let neighbour =
            |index: usize, direction: usize| index.wrapping_add_signed(strides[direction]);
        let area = layer.areas[first];
        let (mut index, mut cell, mut facing) = (first, layer.cell(first), MINUS_X);
        self.sides.clear();
        loop {
            if facing == MINUS_X {
                self.visits[index] = self.layer_number;
            }
            let (outside, ahead) = (neighbour(index, facing), (facing + 1) % 4);
            let floor = layer.floors[index];
            let linked = floors.link(floor, facing);
            let beyond = match layer.areas[outside] {
                BARRED if floors.is_open(linked) => Beyond::Seam,
                BARRED => Beyond::Wall,
                other => Beyond::Area(other),
            };
            self.sides.push(Side { floor, cell, facing, beyond });

            // The rim takes the heights of the real ground beyond, so slopes stay true to the edge.
            let (next, diagonal) = (neighbour(index, ahead), neighbour(outside, ahead));
            let beside = if linked == NONE { floor } else { linked };
            if layer.heights[outside] == NO_HEIGHT {
                layer.heights[outside] = floors.height(beside);
            }
            if layer.heights[diagonal] == NO_HEIGHT {
                let across = floors.link(beside, ahead);
                layer.heights[diagonal] =
                    floors.height(if across == NONE { beside } else { across });
            }

            let onward = cell + OFFSETS[ahead];
            (index, cell, facing) = match (layer.areas[next] == area, layer.areas[diagonal] == area)
            {
                (false, _) => (index, cell, ahead),
                (true, false) => (next, onward, facing),
                (true, true) => (diagonal, onward + OFFSETS[facing], (facing + 3) % 4),
            };
            if (index, facing) == (first, MINUS_X) {
                return;
            }
        }
    }

    fn place_corners(&mut self, layer: &Layer, contour: Contour) {
        let crossing = |side: &Side| {
            (side.beyond == Beyond::Wall)
                .then(|| contour.crossing(side.floor, side.cell, side.facing))
        };
        self.corners.clear();
        let mut before = self.sides[self.sides.len() - 1];
        let mut previous = crossing(&before);
        for index in 0..self.sides.len() {
            let side @ Side { beyond, facing, .. } = self.sides[index];
            let (middle, current) = (side.cell + STARTS[facing], crossing(&side));
            if let (Some(first), Some(second)) = (previous, current) {
                self.add_sharp_corner([first, second], [before, side], layer, contour);
            } else if (before.beyond, before.facing) != (beyond, facing) {
                let place = to_lattice(junction(middle, layer, contour));
                self.corners.push(Corner { place, tip: place, beyond });
            }
            if let Some(place) = current.map(|own| to_lattice(own.place)) {
                self.corners.push(Corner { place, tip: place, beyond });
            }
            (before, previous) = (side, current);
        }
    }

    #[inline]
    fn add_sharp_corner(
        &mut self,
        crossings: [Crossing; 2],
        [before, side]: [Side; 2],
        layer: &Layer,
        contour: Contour,
    ) {
        let (floors, back) = (contour.floors, (side.facing + 3) % 4);
        let middle = (side.cell + STARTS[side.facing]).as_dvec2();
        let others = || {
            let (first, second) =
                (floors.link(before.floor, before.facing), floors.link(side.floor, side.facing));
            [first, second, floors.link(second, back).min(floors.link(first, side.facing))]
        };
        // With so small a radius, the chord could cut the end of a thin wall. Its cell's corner cannot.
        let ([first, second], turn) = (crossings, side.cell - before.cell);
        let is_wall_end = contour.clearance.radius < 1.0
            && turn.x * turn.z != 0
            && first.normal.dot(second.normal) < 0.8
            && (second.place - first.place).perp_dot(middle - first.place) > 0.0;
        let corner = contour.corner(crossings, middle, others).or(is_wall_end.then_some(middle));
        let Some(corner) = corner else { return };
        // Two outlines pass through this square, and their corners might meet.
        let across = layer.index(side.cell + OFFSETS[side.facing] + OFFSETS[back]);
        if before.cell == side.cell
            && (layer.areas[across] != BARRED || floors.is_open(others()[2]))
        {
            return;
        }
        // Outside its own square, it might cross another.
        let is_safe = (corner - middle).abs().max_element() < 0.5 - SEPARATION / 2.0;
        let between = if is_wall_end { middle } else { first.place.midpoint(second.place) };
        let (place, tip) = (to_lattice(if is_safe { corner } else { between }), to_lattice(corner));
        self.corners.push(Corner { place, tip, beyond: Beyond::Wall });
        if !is_safe {
            self.tips.push((corner, floors.height(side.floor)));
        }
    }
}

/// The vertex for a corner of cells at which a seam or a border between areas turns or ends.
fn junction(corner: Point, layer: &Layer, contour: Contour) -> DVec2 {
    let indices =
        [(-1, -1), (0, -1), (0, 0), (-1, 0)].map(|(x, z)| layer.index(corner + Point::new(x, z)));
    let mut floors = indices.map(|index| layer.floors[index]);
    // Floors of other layers are one link away, or two.
    for side in (0..4).chain(0..4) {
        let next = (side + 1) % 4;
        for (from, to, direction) in [(side, next, side), (next, side, side ^ 2)] {
            let linked = contour.floors.link(floors[from], direction);
            if floors[to] == NONE && contour.floors.is_open(linked) {
                floors[to] = linked;
            }
        }
    }
    contour.junction(corner, floors, indices.map(|index| layer.areas[index]))
}
