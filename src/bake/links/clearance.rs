//! Where a body is in the way of the sources along one level line, and the lowest arc that misses
//! them. Lengths are in metres.
//!
//! The line is cut into columns. In each, a triangle bars a range of heights to the feet of a body
//! that is anywhere in the column, so an arc is then tested without looking at triangles again.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::probe::{Build, Probe};

/// The body is a capsule. A stack of eight-sided prisms, with these shares of its radius, holds it.
const TIERS: [f64; 4] = [1.0, 0.85, 0.6, 0.3];
/// Between two ends. Longer links get wider columns.
const MAX_COLUMNS: f64 = 64.0;

/// In the line's frame: x along it, y up and z to the side.
struct Triangle {
    corners: [DVec3; 3],
    span: [f64; 2],
    /// If it can be walked on, how much it rises across the body's radius.
    slope_rise: f64,
}

/// The feet may not be between `low` and `high`.
#[derive(Clone, Copy)]
struct Bar {
    low: f64,
    high: f64,
    /// The height of what is in the way, less what is due to the slope of ground.
    top: f64,
}

#[derive(Default)]
pub(super) struct Clearance {
    triangles: Vec<Triangle>,
    /// Where the first column starts, and the width of each.
    first: f64,
    width: f64,
    /// The bars of each column that has been asked for.
    columns: Vec<Option<Range<usize>>>,
    bars: Vec<Bar>,
    /// Triangles clipped so far.
    pub work: usize,
}

impl Clearance {
    /// Prepares for arcs within `span` of the line from `origin` in the level direction `ahead`.
    pub fn reset(
        &mut self,
        probe: &Probe,
        origin: DVec3,
        ahead: DVec3,
        span: [f64; 2],
        build: &Build,
    ) {
        self.first = span[0];
        self.width = (build.cell / 2.0).max((span[1] - span[0]) / MAX_COLUMNS);
        self.columns.clear();
        self.columns.resize(((span[1] - span[0]) / self.width) as usize + 1, None);
        self.bars.clear();
        self.triangles.clear();
        let radius = build.jumping_radius();
        for (corners, normal) in probe.triangles() {
            let corners @ [a, b, c] = corners.map(|corner| {
                let offset = (corner - origin).xz();
                DVec3::new(offset.dot(ahead.xz()), corner.y, ahead.xz().perp_dot(offset))
            });
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            if min.z < radius && max.z > -radius {
                let gradient = normal.xz().length() / normal.y;
                let is_ground = (0.0..=build.steepest).contains(&gradient);
                let slope_rise = if is_ground { gradient * (radius + self.width) } else { 0.0 };
                self.triangles.push(Triangle { corners, span: [min.x, max.x], slope_rise });
            }
        }
    }

    /// The least height in `heights`, above the middle of the straight line between the ends, of a
    /// parabola that the feet can follow. Each end is a distance along the line and a height.
    pub fn lowest_arc(
        &mut self,
        [start, end]: [DVec2; 2],
        heights: [f64; 2],
        build: &Build,
    ) -> Option<f64> {
        let (length, tolerance, mut arc) = (end.x - start.x, build.tolerance(), heights[0]);
        let last = self.columns.len() - 1;
        let [first, last] =
            [start.x, end.x].map(|x| (((x - self.first) / self.width) as usize).min(last));
        let chord = |share: f64| start.y + (end.y - start.y) * share;
        let bulge = |share: f64| 4.0 * share * (1.0 - share);
        // Rising over one thing may meet another, which is then risen over in turn.
        let mut is_raised = true;
        while std::mem::take(&mut is_raised) {
            for column in first..=last {
                let sides = [column, column + 1].map(|side| self.first + side as f64 * self.width);
                let shares = sides.map(|x| ((x - start.x) / length).clamp(0.0, 1.0));
                let bars = self.bars_in(column, build);
                for &Bar { low, mut high, top } in &self.bars[bars] {
                    // Beside an end, what can be stepped on is only the ground that it stands on.
                    for own in [start, end] {
                        let distance = (sides[0] - own.x).max(own.x - sides[1]);
                        if distance < build.radius && top <= own.y + build.step {
                            high = high.min(own.y);
                        }
                    }
                    let feet = |share: f64| chord(share) + arc * bulge(share);
                    let apex = 0.5 + (end.y - start.y) / (8.0 * arc).max(f64::MIN_POSITIVE);
                    let lowest = feet(shares[0]).min(feet(shares[1]));
                    if lowest >= high - tolerance || feet(apex.clamp(shares[0], shares[1])) <= low {
                        continue;
                    }
                    for share in shares.into_iter().filter(|&own| chord(own) < high - tolerance) {
                        arc = arc.max((high - chord(share)) / bulge(share));
                    }
                    if arc > heights[1] {
                        return None;
                    }
                    is_raised = true;
                }
            }
        }
        (arc <= heights[1]).then_some(arc)
    }

    fn bars_in(&mut self, column: usize, build: &Build) -> Range<usize> {
        if let Some(known) = &self.columns[column] {
            return known.clone();
        }
        let (known, radius) = (self.bars.len(), build.jumping_radius());
        let (middle, half) = (self.first + (column as f64 + 0.5) * self.width, self.width / 2.0);
        let is_near = |own: &&Triangle| {
            own.span[0] < middle + half + radius && own.span[1] > middle - half - radius
        };
        for triangle in self.triangles.iter().filter(is_near) {
            self.work += 1;
            let mut part = Polygon::new(triangle.corners.map(|corner| corner - DVec3::X * middle));
            let mut bar: Option<Bar> = None;
            for (tier, share) in TIERS.into_iter().enumerate() {
                let Some([bottom, top]) = part.clip_to_octagon(half, share * radius) else { break };
                // The caps are this far from the feet and the crown where the next tier starts.
                let inner = TIERS.get(tier + 1).unwrap_or(&0.0);
                let inset = radius.min(build.height / 2.0) * (1.0 - (1.0 - inner * inner).sqrt());
                let (low, high) = (bottom - build.height + inset, top - inset);
                let bar = bar.get_or_insert(Bar { low, high, top: top - triangle.slope_rise });
                (bar.low, bar.high) = (bar.low.min(low), bar.high.max(high));
            }
            self.bars.extend(bar);
        }
        self.columns[column].insert(known..self.bars.len()).clone()
    }
}

/// A convex part of a triangle.
struct Polygon {
    corners: [DVec3; Self::CAPACITY],
    count: usize,
}

impl Polygon {
    /// A triangle within an octagon has 11 corners at most, and more while one replaces another.
    const CAPACITY: usize = 24;

    fn new(triangle: [DVec3; 3]) -> Self {
        Self { corners: std::array::from_fn(|index| triangle[index % 3]), count: 3 }
    }

    /// Keeps what a regular octagon round a circle of `radius` covers in XZ as its centre goes from
    /// x = -`half` to `half`. Returns the least and the greatest height of that, if there is any.
    fn clip_to_octagon(&mut self, half: f64, radius: f64) -> Option<[f64; 2]> {
        let slanted = half + radius * SQRT_2;
        let sides = [
            (0.0, 1.0, radius),
            (1.0, 0.0, half + radius),
            (1.0, 1.0, slanted),
            (1.0, -1.0, slanted),
        ];
        for (x, z, limit) in sides {
            self.clip(DVec3::new(x, 0.0, z), limit);
            self.clip(DVec3::new(-x, 0.0, -z), limit);
        }
        let heights = self.corners[..self.count].iter().map(|corner| [corner.y; 2]);
        heights.reduce(|[low, high], [height, _]| [low.min(height), high.max(height)])
    }

    fn clip(&mut self, outward: DVec3, limit: f64) {
        let beyond = |corner: DVec3| outward.dot(corner) - limit;
        if self.corners[..self.count].iter().all(|&corner| beyond(corner) <= 0.0) {
            return;
        }
        let (old, count) = (self.corners, std::mem::take(&mut self.count));
        for index in 0..count {
            let (from, to) = (old[index], old[(index + 1) % count]);
            let (before, after) = (beyond(from), beyond(to));
            let cut = ((before <= 0.0) != (after <= 0.0))
                .then(|| from.lerp(to, before / (before - after)));
            for corner in (before <= 0.0).then_some(from).into_iter().chain(cut) {
                self.corners[self.count] = corner;
                self.count = (self.count + 1).min(Self::CAPACITY - 1);
            }
        }
    }
}
