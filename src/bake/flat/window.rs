//! Cuts outlines down to the part of the plan that one tile needs.

use glam::DVec2;

use super::overlay::Segment;
use crate::geometry::plan::{Point, round_to_integer};

/// Collects closed outlines. What lies outside is pressed onto the rim, which keeps them closed
/// and changes no winding number inside.
pub(super) struct Window {
    /// Whole lattice steps.
    pub min: DVec2,
    pub max: DVec2,
    segments: Vec<Segment>,
    /// Where weight starts or stops along the rim: label, line, place and change.
    rim: Vec<(u32, u8, Point, i32)>,
}

impl Window {
    pub fn new(min: Point, max: Point) -> Self {
        Self { min: min.as_dvec2(), max: max.as_dvec2(), segments: Vec::new(), rim: Vec::new() }
    }

    /// The ends are in lattice steps, and are only rounded after the cut.
    pub fn add(&mut self, [start, end]: [DVec2; 2], label: u32) {
        // The same cuts from either end, so that two sources agree on a shared side.
        let rising = start.to_array() < end.to_array();
        let (start, end, weight) = if rising { (start, end, 1) } else { (end, start, -1) };
        let (mut cuts, mut count) = ([0.0; 4], 0);
        for (axis, line) in [(0, self.min.x), (0, self.max.x), (1, self.min.y), (1, self.max.y)] {
            if (start[axis] < line) != (end[axis] < line) {
                cuts[count] = (line - start[axis]) / (end[axis] - start[axis]);
                count += 1;
            }
        }
        cuts[..count].sort_unstable_by(f64::total_cmp);
        let mut from = self.press(start);
        for stop in cuts[..count].iter().map(|&cut| start + (end - start) * cut).chain([end]) {
            let to = self.press(stop);
            if from != to {
                self.push(Segment { start: from, end: to, label, weight });
            }
            from = to;
        }
    }

    fn press(&self, position: DVec2) -> Point {
        let inside = position.max(self.min).min(self.max);
        Point::new(round_to_integer(inside.x), round_to_integer(inside.y))
    }

    fn push(&mut self, segment: Segment) {
        let Segment { start, end, label, weight } = segment;
        let (from, to) = (start.as_dvec2(), end.as_dvec2());
        let lines = [(0, self.min.x), (0, self.max.x), (1, self.min.y), (1, self.max.y)];
        match (0..).zip(lines).find(|&(_, (axis, line))| from[axis] == line && to[axis] == line) {
            Some((line, _)) => {
                self.rim.extend([(label, line, start, weight), (label, line, end, -weight)]);
            }
            None => self.segments.push(segment),
        }
    }

    /// The outlines, with the runs to and fro along the rim summed.
    pub fn finish(mut self) -> Vec<Segment> {
        self.rim.sort_unstable();
        let (mut start, mut weight) = (Point::default(), 0);
        for stop in self.rim.chunk_by(|a, b| (a.0, a.1, a.2) == (b.0, b.1, b.2)) {
            let ((label, _, end, _), change) =
                (stop[0], stop.iter().map(|event| event.3).sum::<i32>());
            if change != 0 {
                if weight != 0 {
                    self.segments.push(Segment { start, end, label, weight });
                }
                (start, weight) = (end, weight + change);
            }
        }
        self.segments
    }
}
