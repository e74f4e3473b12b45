//! Cuts traced loops off at the tile's border, and splits them into chains.
//!
//! Loops are traced a cell beyond the tile, so two tiles cut the same line at the same point.

use std::ops::RangeInclusive;

use super::triangulate::Beyond;
use crate::geometry::plan::{Point, side};
use crate::navmesh::heights::CELL_SHIFT;

/// Places are in lattice steps from the tile's lowest corner.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// Loops through these never cross.
    pub place: Point,
    /// A truer place, to be used if nothing is in the way.
    pub tip: Point,
    /// What is beyond the edge that starts here.
    pub beyond: Beyond,
}

/// A stretch of outline with the same things on both sides. The ground is on its left.
pub(super) struct Chain {
    /// In [`Chains::corners`]. A closed chain repeats its first corner.
    pub corners: RangeInclusive<usize>,
    pub area: u8,
    pub beyond: Beyond,
    /// Whether it is a whole loop that meets no other chain.
    pub is_alone: bool,
}

#[derive(Default)]
pub(super) struct Chains {
    /// Steps along the tile's side.
    size: i32,
    pub corners: Vec<Point>,
    /// The corners that have a tip, by index.
    pub tips: Vec<(usize, Point)>,
    /// A border between two areas is listed once, from the side of the lower.
    pub chains: Vec<Chain>,
    /// The chain that is being added to: its first corner, its area and what is beyond it.
    open: Option<(usize, u8, Beyond)>,
    /// An area, a distance round the tile's border, and 1 if its ground starts there or -1 if it ends.
    events: Vec<(u8, i32, i32)>,
}

impl Chains {
    /// `size` is in cells.
    pub fn start(&mut self, size: usize) {
        self.size = (size as i32) << CELL_SHIFT;
        self.corners.clear();
        self.tips.clear();
        self.chains.clear();
        self.events.clear();
    }

    /// Whether it is in the tile, and not on its border.
    #[inline]
    pub fn is_inside(&self, Point { x, z }: Point) -> bool {
        x.min(z) > 0 && x.max(z) < self.size
    }

    pub fn add_loop(&mut self, corners: &mut [Corner], area: u8) {
        let first = self.best_start(corners);
        corners.rotate_left(first);
        let earlier_chains = self.chains.len();
        let is_alone =
            corners.iter().all(|own| own.beyond == Beyond::Wall && self.is_inside(own.place));
        for (index, &Corner { place: start, beyond, .. }) in corners.iter().enumerate() {
            let Corner { place: end, tip, .. } = *corners.get(index + 1).unwrap_or(&corners[0]);
            if self.is_inside(start) && self.is_inside(end) {
                self.add_edge([start, end], area, beyond);
                let after = corners[(index + 2) % corners.len()].place;
                // The last corner is also the first, so both must be ends of this chain.
                let is_last = index + 1 == corners.len();
                let is_whole = self.chains.len() == earlier_chains;
                if tip != end
                    && self.is_inside(tip)
                    && self.is_inside(after)
                    && (is_whole || !is_last)
                {
                    self.tips.push((self.corners.len() - 1, tip));
                    if is_last {
                        self.tips.extend(self.open.map(|open| (open.0, tip)));
                    }
                }
                continue;
            }
            let Some([entry, exit]) = self.clip([start, end], beyond) else {
                self.pass_outside([start, end], area);
                continue;
            };
            self.pass_outside([start, entry], area);
            self.add_edge([entry, exit], area, beyond);
            self.pass_outside([exit, end], area);
        }
        self.close_chain();
        if let Some(chain) = self.chains.last_mut().filter(|_| is_alone) {
            chain.is_alone = true;
        }
    }

    /// A chain's ends are never removed, so a loop starts where one must end, or at its sharpest corner.
    fn best_start(&self, corners: &[Corner]) -> usize {
        let count = corners.len();
        let (mut best, mut before) = ((0, 0), corners[count - 1]);
        for (index, &corner) in corners.iter().enumerate() {
            let Point { x, z } = corner.place;
            if corner.beyond != before.beyond || x.min(z) < 0 || x.max(z) > self.size {
                return index;
            }
            let after = corners.get(index + 1).unwrap_or(&corners[0]);
            let (arriving, leaving) = (corner.tip - before.tip, after.tip - corner.tip);
            let squares = arriving.length_squared() as f32 * leaving.length_squared() as f32;
            let turn = arriving.cross(leaving) as f32;
            best = best.max(((1000.0 * turn * turn / squares) as i32, index));
            before = corner;
        }
        best.1
    }

    #[inline]
    fn add_edge(&mut self, [start, end]: [Point; 2], area: u8, beyond: Beyond) {
        if start == end {
            return;
        }
        if matches!(beyond, Beyond::Area(other) if other < area) {
            return self.close_chain();
        }
        let count = self.corners.len();
        match self.open {
            Some((_, _, own)) if own == beyond && self.corners[count - 1] == start => {
                let is_tip = |index: usize| self.tips.last().is_some_and(|tip| tip.0 == index);
                let before = self.corners[count - 2];
                if side(before, start, end) == 0 && !is_tip(count - 1) && !is_tip(count - 2) {
                    self.corners.pop();
                }
            }
            _ => {
                self.close_chain();
                self.open = Some((count, area, beyond));
                self.corners.push(start);
            }
        }
        self.corners.push(end);
    }

    fn close_chain(&mut self) {
        if let Some((first, area, beyond)) = self.open.take() {
            let corners = first..=self.corners.len() - 1;
            self.chains.push(Chain { corners, area, beyond, is_alone: false });
        }
    }

    /// The part of an edge in the tile. On the border, that is only a wall of the tile's own ground.
    fn clip(&self, mut whole: [Point; 2], beyond: Beyond) -> Option<[Point; 2]> {
        let (size, mut ends) = (self.size, whole);
        // Each side in turn becomes the line z = 0, with the tile above it.
        for _ in 0..4 {
            let [start, end] = whole;
            let is_own_wall = start.z == end.z && end.x > start.x && beyond == Beyond::Wall;
            if ends[0].z.max(ends[1].z) < i32::from(!is_own_wall) {
                return None;
            }
            if ends[0].z.min(ends[1].z) < 0 {
                let share = f64::from(start.z) / f64::from(start.z - end.z);
                // Half a step is rounded towards the end, which is the same way in both tiles.
                let x = start.x + Point::nearest((end - start).as_dvec2() * share).x;
                ends[usize::from(ends[1].z < 0)] = Point::new(x, 0);
            }
            [whole, ends] =
                [whole, ends].map(|own| own.map(|Point { x, z }| Point::new(z, size - x)));
        }
        // Rounding may lay an edge that cuts a corner of the tile along its border.
        let is_on_border =
            |[a, b]: [Point; 2]| (a.x == b.x && a.x % size == 0) || (a.z == b.z && a.z % size == 0);
        let ends = ends.map(|own| own.max_each(Point::new(0, 0)).min_each(Point::new(size, size)));
        (is_on_border(whole) || !is_on_border(ends)).then_some(ends)
    }

    /// Notes a stretch of a loop as the way along the border that it amounts to.
    fn pass_outside(&mut self, [start, end]: [Point; 2], area: u8) {
        if start == end {
            return;
        }
        self.close_chain();
        let [from, to] = [start, end].map(|point| self.distance_round(point));
        // It is the shorter way, which may pass the corner where distances start.
        let laps = (from - to) / (2 * self.size);
        if laps != 0 {
            self.events.extend([(area, 0, laps), (area, 4 * self.size, -laps)]);
        }
        match self.events.last_mut() {
            Some(last) if laps == 0 && *last == (area, from, -1) => last.1 = to,
            _ => self.events.extend([(area, from, 1), (area, to, -1)]),
        }
    }

    /// Counter-clockwise from the lowest corner, to the nearest point of the border.
    fn distance_round(&self, Point { x, z }: Point) -> i32 {
        let (size, x, z) = (self.size, x.clamp(0, self.size), z.clamp(0, self.size));
        if z == 0 || x == size { x + z } else { 4 * size - x - z }
    }

    /// Adds the seams: the parts of the border that the loops have passed once, all told.
    pub fn finish(&mut self) {
        let (mut events, size) = (std::mem::take(&mut self.events), self.size);
        events.sort_unstable();
        let place = |distance: i32| match distance <= 2 * size {
            true => Point::new(distance.min(size), (distance - size).max(0)),
            false => Point::new((3 * size - distance).max(0), (4 * size - distance).min(size)),
        };
        let mut passes = 0;
        for &[(area, mut from, change), (_, to, _)] in events.array_windows() {
            passes += change;
            while passes > 0 && from < to {
                let next = to.min((from / size + 1) * size);
                self.add_edge([place(from), place(next)], area, Beyond::Seam);
                from = next;
            }
            if to == 4 * size || passes == 0 {
                self.close_chain();
            }
        }
        self.close_chain();
        self.events = events;
    }
}
