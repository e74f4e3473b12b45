//! Where an outline runs between the centres of open floors and their barred neighbours.
//!
//! This is marching squares on the distance to the walls. The directions of the walls restore
//! sharp corners, as in *Feature Sensitive Surface Extraction* (Kobbelt and others, 2001).

use glam::DVec2;

use super::clearance::{Clearance, Segment, Slope, centre};
use super::floors::{Floors, OFFSETS};
use crate::geometry::plan::Point;
use crate::navmesh::NONE;

/// Cells that an outline keeps from every centre, so that no two touch.
pub(super) const SEPARATION: f64 = 1.0 / 128.0;
/// The sines of the least turns that make a corner: away from the ground, and towards it. Gentler
/// turns away from it are the arcs round corners.
const LEAST_TURNS: [f64; 2] = [-0.6, 0.1];
/// Cells along each axis that a corner may lie from the middle of its square.
const FURTHEST_CORNER: f64 = 1.25;

/// Where an outline passes between two centres. Places are in cells from the tile's first.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub place: DVec2,
    /// Towards the ground.
    pub normal: DVec2,
}

#[derive(Clone, Copy)]
pub(super) struct Contour<'a> {
    pub floors: &'a Floors,
    pub clearance: &'a Clearance,
}

impl Contour<'_> {
    /// On the way from an open floor's centre to the next, which is not open.
    #[inline]
    pub fn crossing(&self, floor: u32, cell: Point, direction: usize) -> Crossing {
        let (from, way) = (centre(cell), OFFSETS[direction].as_dvec2());
        let (radius, beyond) = (self.clearance.radius, self.floors.link(floor, direction));
        // How far along the way a slope reaches the radius.
        let meet = |slope: Slope| Some((slope.reaches(radius, way)?, slope.normal));
        let earlier = |a: (f64, DVec2), b: (f64, DVec2)| if b.0 < a.0 { b } else { a };
        let own = self.clearance.nearest(floor).map(|segment| segment.slope(from));
        let (near, border) = (own.and_then(meet), (0.5, -way));
        let (fraction, normal) = match self.clearance.nearest(beyond) {
            Some(segment) if self.clearance.is_too_near(beyond) => {
                let far =
                    meet(segment.slope(from + way)).map(|(back, normal)| (1.0 + back, normal));
                let found = match (near, far) {
                    // Round a convex corner, both slopes understate the distance.
                    (Some(near), Some(far)) if far.1.dot(way) > near.1.dot(way) => {
                        if far.0 > near.0 { far } else { near }
                    }
                    (Some(near), Some(far)) => earlier(near, far),
                    _ => near.or(far).unwrap_or((0.0, -way)),
                };
                let is_in_volume = self.floors.is_in_volume(cell + OFFSETS[direction]);
                if is_in_volume { found } else { earlier(found, border) }
            }
            // The build volume ends here.
            _ if beyond != NONE => near.map_or(border, |near| earlier(border, near)),
            _ => {
                let at_gap = self.clearance.at_gap(floor, direction);
                let found = at_gap.and_then(|own| meet(own.slope(from))).into_iter().chain(near);
                let safe = || (own.map_or(0.0, |own| (own.distance - radius).min(0.5)), -way);
                found.reduce(earlier).unwrap_or_else(safe)
            }
        };
        Crossing { place: from + way * fraction.clamp(SEPARATION, 1.0 - SEPARATION), normal }
    }

    /// Where the walls meet, if the outline turns sharply between two crossings.
    /// `middle` is that of their square, and `others` are floors near it.
    #[inline]
    pub fn corner(
        &self,
        [first, second]: [Crossing; 2],
        middle: DVec2,
        others: impl FnOnce() -> [u32; 3],
    ) -> Option<DVec2> {
        let turn = first.normal.perp_dot(second.normal);
        if (LEAST_TURNS[0]..LEAST_TURNS[1]).contains(&turn) {
            return None;
        }
        let chord = second.place - first.place;
        let (before, after) = (-chord.dot(second.normal) / turn, chord.dot(first.normal) / turn);
        let corner = first.place - first.normal.perp() * before;
        let is_clear = |own: &Segment| own.slope(corner).distance > self.clearance.radius - 0.05;
        let distance = (corner - middle).abs().max_element();
        if before.min(after) <= SEPARATION / 2.0 || distance >= FURTHEST_CORNER {
            return None;
        }
        // A third wall may cut it off. Where there is no floor, nothing is known of that.
        let fits = |floor: u32| {
            let mut at_gaps =
                (0..4).filter_map(|direction| self.clearance.at_gap(floor, direction));
            self.clearance.nearest(floor).map_or(distance < 0.7, is_clear) && at_gaps.all(is_clear)
        };
        (turn < 0.0 || others().into_iter().all(fits)).then_some(corner)
    }

    /// Where a wall meets seams or borders between areas, in the square round a corner of cells.
    /// Every outline through the square must use the same point.
    ///
    /// `floors` and `areas` are those of its cells, counter-clockwise from the lowest. Floors
    /// that are not open are [`NONE`]. Areas differ wherever there is a seam.
    pub fn junction(&self, corner: Point, floors: [u32; 4], areas: [u8; 4]) -> DVec2 {
        let cells = [(-1, -1), (0, -1), (0, 0), (-1, 0)].map(|(x, z)| corner + Point::new(x, z));
        let (middle, mut is_held) = (corner.as_dvec2(), [false; 2]);
        let (mut places, mut count) = ([DVec2::ZERO; 8], 0);
        for side in 0..4 {
            let next = (side + 1) % 4;
            if floors[next] != NONE && self.floors.link(floors[side], side) == floors[next] {
                is_held[side % 2] |= areas[side] != areas[next];
                continue;
            }
            for (own, direction) in [(side, side), (next, side ^ 2)] {
                if floors[own] != NONE {
                    places[count] =
                        self.crossing(floors[own], cells[own], direction).place - middle;
                    count += 1;
                }
            }
        }
        if count != 2 || is_held[0] == is_held[1] {
            return middle;
        }
        // It slides along the line that holds it, to the wall or to the nearer crossing.
        let (held, free) = if is_held[0] { (0, 1) } else { (1, 0) };
        places[..2].sort_by(|a, b| a[held].total_cmp(&b[held]));
        let [low, high, ..] = places;
        let mut offset = DVec2::ZERO;
        offset[free] = match low[held] < 0.0 && high[held] > 0.0 {
            true => low[free] + (high[free] - low[free]) * low[held] / (low[held] - high[held]),
            false if low[held] < 0.0 => low[free],
            false => high[free],
        };
        middle + offset.clamp(DVec2::splat(SEPARATION - 0.5), DVec2::splat(0.5 - SEPARATION))
    }
}
