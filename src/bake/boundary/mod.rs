//! Stage 3: finds the real walls and ledges where floors end.
//!
//! The cells say where to look: at each gap, which is a side of a floor with no link. The
//! triangles near the gaps then say exactly where the boundary runs.

mod cover;
mod gaps;
mod ledges;
mod stairs;
mod walls;

use glam::DVec2;

use cover::Cover;
pub(super) use gaps::Gap;
use gaps::Gaps;
use ledges::Ledges;
use stairs::Stairs;
use walls::Walls;

use super::clearance::{Clearance, MAX_NEIGHBOUR_DISTANCE, Segment};
use super::facets::Facets;
use super::floors::{Floors, OFFSETS};
use super::raster::Rasteriser;
use super::settings::Body;

#[derive(Default)]
pub(super) struct Boundary {
    gaps: Gaps,
    cover: Cover,
    stairs: Stairs,
    walls: Walls,
    ledges: Ledges,
}

impl Boundary {
    /// Links the floors that stairs join. The gaps that are left are in order of floor and direction.
    pub fn find_gaps(&mut self, floors: &mut Floors, facets: &Facets, body: &Body) -> &[Gap] {
        let Self { gaps, cover, stairs, .. } = self;
        gaps.find(floors);
        if !gaps.all().is_empty() {
            cover.build(floors, gaps.all(), &facets.grounds);
            if stairs.link(floors, gaps.all(), cover, body) {
                gaps.drop_linked(floors);
            }
        }
        gaps.all()
    }

    /// Gives `clearance` the walls and ledges at those gaps.
    pub fn find_segments(
        &mut self,
        floors: &mut Floors,
        rasteriser: &Rasteriser,
        body: &Body,
        clearance: &mut Clearance,
    ) {
        let Self { gaps, cover, walls, ledges, .. } = self;
        clearance.reset(floors, body.radius);
        if gaps.all().is_empty() {
            return;
        }
        if body.radius > MAX_NEIGHBOUR_DISTANCE {
            gaps.drop_narrow(floors);
        }
        gaps.index(floors);
        walls.find(floors, gaps, rasteriser, body, clearance);
        ledges.find(floors, gaps, cover, clearance);
        // What has no edge of its own, such as a sloping ceiling, stops at the cell's border.
        for gap in gaps.unexplained() {
            let outward = OFFSETS[gap.direction].as_dvec2();
            let start = gap.cell.as_dvec2() + 0.5 + (outward - outward.perp()) / 2.0;
            let border = clearance.add(Segment::wall(start, start + outward.perp(), [0.0, 1.0]));
            clearance.offer_at_gaps(gap.floor, gap.cell, 1 << gap.direction, border);
        }
    }
}

/// Narrows `range` to where `value + rate * t` is not negative. An empty range ends before it starts.
#[inline(always)]
fn keep_positive([low, high]: [f64; 2], value: f64, rate: f64) -> [f64; 2] {
    let root = -value / rate;
    match (rate > 0.0, rate < 0.0) {
        (true, _) => [if root > low { root } else { low }, high],
        (_, true) => [low, if root < high { root } else { high }],
        _ if value >= 0.0 => [low, high],
        _ => [1.0, 0.0],
    }
}

/// The fractions of a segment between which it is in a box.
#[inline]
fn within_box(start: DVec2, end: DVec2, [min, max]: [DVec2; 2]) -> Option<[f64; 2]> {
    let mut range = [0.0, 1.0];
    for axis in 0..2 {
        let (from, to) = (start[axis], end[axis]);
        if from < min[axis] || to < min[axis] {
            range = keep_positive(range, from - min[axis], to - from);
        }
        if from > max[axis] || to > max[axis] {
            range = keep_positive(range, max[axis] - from, from - to);
        }
    }
    (range[0] <= range[1]).then_some(range)
}
