//! Stage 4: finds the nearest wall or ledge for the floors round them, and bars the floors whose
//! centres are within the radius.
//!
//! Segments are handed on from floor to floor, as in a vector distance transform. That follows
//! links, so a wall has no effect on another storey, and the work grows with the outline.

use glam::DVec2;

use super::floors::{BARRED, Floors, OFFSETS};
use crate::geometry::plan::Point;
use crate::navmesh::NONE;

/// Cells by which an open centre may lack the radius, so that rounding decides nothing.
const ROUNDING: f64 = 0.01;
/// Cells that it may lack where it joins two that touch only at a corner. A passage with a cell
/// to spare needs (√2 − 1) / 2.
const SQUEEZE: f64 = 0.22;
/// Cells beyond the radius from which a segment is still handed on.
const OVERSHOOT: f64 = 0.35;
/// Square cells. A floor's centre can be this far beyond the ledge in its cell.
const OVERHANG_SQUARED: f64 = 0.51;
/// Cells. With a larger radius, no open floor is beside a wall's or a ledge's cell.
pub(super) const MAX_NEIGHBOUR_DISTANCE: f64 = 1.6 + SQUEEZE;

/// Part of a line in the ground plane, in cells from the tile's first.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    origin: DVec2,
    along: DVec2,
    /// Turns a product with `along` into a multiple of it.
    scale: f64,
    /// Its ends, as multiples of `along`.
    range: [f64; 2],
    /// If so, the ground is on its left.
    is_ledge: bool,
}

/// The distance to a segment, and the direction in which it grows.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub distance: f64,
    pub normal: DVec2,
}

impl Slope {
    /// How far along `way` the distance falls to `radius`, if it falls.
    #[inline]
    pub fn reaches(&self, radius: f64, way: DVec2) -> Option<f64> {
        let fall = -self.normal.dot(way);
        (fall > 1e-6).then(|| (self.distance - radius) / fall)
    }
}

impl Segment {
    /// The part between two fractions of the way from `start` to `end`.
    #[inline]
    pub fn wall(start: DVec2, end: DVec2, range: [f64; 2]) -> Self {
        let scale = (start.distance_squared(end) + f64::MIN_POSITIVE).recip();
        Self { origin: start, along: end - start, scale, range, is_ledge: false }
    }

    /// `along` has length 1.
    #[inline]
    pub fn ledge(origin: DVec2, along: DVec2, range: [f64; 2]) -> Self {
        Self { origin, along, scale: 1.0, range, is_ledge: true }
    }

    /// From its nearest point to `point`.
    #[inline(always)]
    fn offset(&self, point: DVec2) -> DVec2 {
        let offset = point - self.origin;
        let ([low, high], multiple) = (self.range, offset.dot(self.along) * self.scale);
        let multiple = if multiple < low { low } else { multiple };
        offset - self.along * if multiple > high { high } else { multiple }
    }

    /// The square of the distance, which is negative just beyond a ledge.
    #[inline(always)]
    fn signed_square(&self, offset: DVec2) -> f64 {
        let square = offset.length_squared();
        let is_beyond =
            self.is_ledge && square < OVERHANG_SQUARED && self.along.perp_dot(offset) < 0.0;
        if is_beyond { -square } else { square }
    }

    #[inline]
    pub fn slope(&self, point: DVec2) -> Slope {
        let offset = self.offset(point);
        let square = self.signed_square(offset);
        if square < 1e-12 {
            return Slope { distance: -square.abs().sqrt(), normal: self.along.perp() };
        }
        let distance = square.sqrt();
        Slope { distance, normal: offset * distance.recip() }
    }
}

#[derive(Clone, Copy)]
struct Nearest {
    /// See [`Segment::signed_square`].
    square: f32,
    segment: u32,
}

#[derive(Default)]
pub(super) struct Clearance {
    /// Cells.
    pub radius: f64,
    /// The least [`Nearest::square`] of an open floor.
    open_square: f32,
    segments: Vec<Segment>,
    /// For each floor.
    nearest: Vec<Nearest>,
    /// For each floor and direction, the segment that is in the way first at a gap. It is empty
    /// unless the radius is small.
    at_gaps: Vec<[u32; 4]>,
    /// The floors that have a segment, with their cells.
    reached: Vec<(u32, Point)>,
    /// Those that hand theirs on in this round, and in the next.
    fronts: [Vec<(u32, Point, u32)>; 2],
    squeezed: Vec<(u32, u8)>,
}

#[inline(always)]
pub(super) fn centre(cell: Point) -> DVec2 {
    cell.as_dvec2() + 0.5
}

fn signed_square(distance: f64) -> f32 {
    (distance * distance.abs()) as f32
}

impl Clearance {
    /// `radius` is in cells.
    pub fn reset(&mut self, floors: &Floors, radius: f64) {
        const FAR: Nearest = Nearest { square: f32::INFINITY, segment: NONE };
        (self.radius, self.open_square) = (radius, signed_square(radius - ROUNDING));
        self.reached.drain(..).for_each(|(floor, _)| self.nearest[floor as usize] = FAR);
        self.nearest.resize(floors.len(), FAR);
        self.at_gaps.clear();
        if radius <= MAX_NEIGHBOUR_DISTANCE {
            self.at_gaps.resize(floors.len(), [NONE; 4]);
        }
        self.segments.clear();
    }

    #[inline]
    pub fn add(&mut self, segment: Segment) -> u32 {
        self.segments.push(segment);
        self.segments.len() as u32 - 1
    }

    /// Returns whether the floor took the segment as its nearest.
    #[inline(always)]
    pub fn offer(&mut self, floor: u32, cell: Point, segment: u32) -> bool {
        let Some(nearest) = self.nearest.get_mut(floor as usize) else { return false };
        let own = &self.segments[segment as usize];
        let square = own.signed_square(own.offset(centre(cell))) as f32;
        let is_nearer = square.abs() < nearest.square.abs();
        if is_nearer {
            if nearest.segment == NONE {
                self.reached.push((floor, cell));
            }
            *nearest = Nearest { square, segment };
        }
        is_nearer
    }

    /// As [`Clearance::offer`], for a segment at the gaps whose bits are in `sides`.
    #[inline(always)]
    pub fn offer_at_gaps(&mut self, floor: u32, cell: Point, sides: u8, segment: u32) -> bool {
        if !self.at_gaps.is_empty() {
            self.note_at_gaps(floor, cell, sides, segment);
        }
        self.offer(floor, cell, segment)
    }

    #[inline(never)]
    fn note_at_gaps(&mut self, floor: u32, cell: Point, sides: u8, segment: u32) {
        for direction in (0..4).filter(|direction| sides & 1 << direction != 0) {
            let reaches = |id: u32| {
                let slope = self.segments.get(id as usize).map(|own| own.slope(centre(cell)));
                let way = OFFSETS[direction].as_dvec2();
                slope.and_then(|own| own.reaches(self.radius, way)).unwrap_or(f64::INFINITY)
            };
            let known = &mut self.at_gaps[floor as usize][direction];
            if reaches(segment) < reaches(*known) {
                *known = segment;
            }
        }
    }

    pub fn at_gap(&self, floor: u32, direction: usize) -> Option<&Segment> {
        self.segments.get(self.at_gaps.get(floor as usize)?[direction] as usize)
    }

    /// Whether the floor's nearest segment is a wall, within the root of `square` cells.
    #[inline]
    pub fn has_wall_within(&self, floor: u32, square: f32) -> bool {
        self.nearest[floor as usize].square <= square
            && self.nearest(floor).is_some_and(|nearest| !nearest.is_ledge)
    }

    /// Whether it is a wall that is no further than this segment.
    #[inline]
    pub fn has_wall_before(&self, floor: u32, cell: Point, segment: &Segment) -> bool {
        self.has_wall_within(floor, segment.offset(centre(cell)).length_squared() as f32 + 0.02)
    }

    #[inline]
    pub fn nearest(&self, floor: u32) -> Option<&Segment> {
        self.segments.get(self.nearest.get(floor as usize)?.segment as usize)
    }

    /// Whether the floor exists, and its centre is within the radius of a segment.
    #[inline]
    pub fn is_too_near(&self, floor: u32) -> bool {
        self.nearest.get(floor as usize).is_some_and(|own| own.square < self.open_square)
    }

    /// Follows the offers that [`super::boundary`] makes.
    pub fn erode(&mut self, floors: &mut Floors) {
        self.spread(floors);
        let least = signed_square(self.radius - SQUEEZE);
        self.squeezed.clear();
        for &(id, cell) in &self.reached {
            let square = self.nearest[id as usize].square;
            if square < self.open_square {
                if square >= least && self.joins_diagonal(floors, id, cell) {
                    self.squeezed.push((id, floors.areas[id as usize]));
                }
                floors.areas[id as usize] = BARRED;
            }
        }
        self.squeezed.iter().for_each(|&(id, area)| floors.areas[id as usize] = area);
    }

    fn spread(&mut self, floors: &Floors) {
        let furthest = signed_square(self.radius + OVERSHOOT);
        let [mut front, mut next] = std::mem::take(&mut self.fronts);
        front.clear();
        front.extend(self.reached.iter().filter_map(|&(floor, cell)| {
            let Nearest { square, segment } = self.nearest[floor as usize];
            (square < furthest).then_some((floor, cell, segment))
        }));
        // Enough to go the distance diagonally, and too few to follow a ramp to another storey.
        for _ in 0..(std::f64::consts::SQRT_2 * (self.radius + 1.0)) as usize + 2 {
            next.clear();
            for &(floor, cell, id) in &front {
                let Nearest { square, segment } = self.nearest[floor as usize];
                if segment != id {
                    continue;
                }
                for (links, offset) in floors.links.iter().zip(OFFSETS) {
                    let other = links[floor as usize];
                    let is_further = |own: &Nearest| (own.square >= square) & (own.segment != id);
                    let cell = cell + offset;
                    if self.nearest.get(other as usize).is_some_and(is_further)
                        && floors.sees(cell)
                        && self.offer(other, cell, id)
                        && self.nearest[other as usize].square < furthest
                    {
                        next.push((other, cell, id));
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
        }
        self.fronts = [front, next];
    }

    /// Whether the floor is the better of the two that lie between clear ones on a diagonal.
    fn joins_diagonal(&self, floors: &Floors, id: u32, cell: Point) -> bool {
        let square = |floor: u32| self.nearest.get(floor as usize).map(|own| own.square);
        (0..4).any(|direction| {
            let left = (direction + 1) % 4;
            let [first, second] = [direction, left].map(|own| floors.link(id, own));
            let across = floors.link(first, left).min(floors.link(second, direction));
            [first, second].iter().all(|&own| own != NONE && !self.is_too_near(own))
                && floors.sees(cell + OFFSETS[direction] + OFFSETS[left])
                && square(across) <= square(id)
        })
    }
}
