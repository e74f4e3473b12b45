//! Finds the walls: the parts of steep triangles that stand in a body's way, in the cells beyond
//! the gaps.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::gaps::{Gap, Gaps};
use super::within_box;
use crate::bake::clearance::{Clearance, Segment};
use crate::bake::facets::Steep;
use crate::bake::floors::{Floors, OFFSETS};
use crate::bake::raster::Rasteriser;
use crate::bake::settings::Body;
use crate::bake::volumes::SLACK;
use crate::geometry::plan::Point;
use crate::navmesh::index::PlanBox;

/// Cells. A triangle that is thinner in the ground plane counts as a line.
const UPRIGHT: f64 = 1.0 / 64.0;
/// Cells round a stretch's own, so that a wall on their border is inside.
const ROUNDING: f64 = 1.0 / 512.0;

/// Cells in a row where one triangle blocks floors of about one height. Elsewhere the same
/// triangle may be under the ground or overhead.
#[derive(Clone, Copy)]
struct Stretch {
    cells: PlanBox,
    /// Of the floors: the lowest and the highest.
    floors: [i32; 2],
    /// The heights between which the triangle is in the way.
    heights: [i32; 2],
}

#[derive(Default)]
pub(super) struct Walls {
    stretches: Vec<Stretch>,
    /// A gap, the side that it explains, and its stretch.
    blocked: Vec<(Gap, u8, usize)>,
}

impl Walls {
    pub fn find(
        &mut self,
        floors: &Floors,
        gaps: &mut Gaps,
        Rasteriser { facets, scanner, .. }: &Rasteriser,
        body: &Body,
        clearance: &mut Clearance,
    ) {
        facets.for_each_steep(scanner, |triangle, touches| {
            for touch in touches.iter().filter(|touch| gaps.is_faced(touch.column as usize)) {
                for (gap, is_diagonal) in gaps.facing(touch.column as usize) {
                    let floor = floors.height(gap.floor);
                    // On steep ground, a step from cell to cell can be higher than a short body.
                    let step = floors.step(gap.floor).min(body.height - 1);
                    let heights = match triangle.removes {
                        true => [floor - SLACK, floor + SLACK],
                        false => [floor + step, floor + body.height],
                    };
                    if touch.top >= heights[0] && touch.bottom < heights[1] {
                        self.add(gap, is_diagonal, floor, heights, body);
                    }
                }
            }
            if !self.blocked.is_empty() {
                self.offer(triangle, gaps, clearance);
                self.stretches.clear();
                self.blocked.clear();
            }
        });
    }

    #[inline]
    fn add(&mut self, gap: Gap, is_diagonal: bool, floor: i32, heights: [i32; 2], body: &Body) {
        let aside = if is_diagonal { OFFSETS[(gap.direction + 1) % 4] } else { Point::default() };
        let cell = gap.cell + OFFSETS[gap.direction] + aside;
        let one = Point::new(1, 1);
        let around = PlanBox { min: cell - one, max: cell + one };
        let both = |a: [i32; 2], b: [i32; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let continues = |own: &Stretch| {
            let [lowest, highest] = both(own.floors, [floor; 2]);
            own.cells.overlaps(&around) && highest - lowest <= body.climb / 2
        };
        let index = self.stretches.iter().rposition(continues).unwrap_or_else(|| {
            let cells = PlanBox { min: cell, max: cell };
            self.stretches.push(Stretch { cells, floors: [floor; 2], heights });
            self.stretches.len() - 1
        });
        let own = &mut self.stretches[index];
        own.cells =
            PlanBox { min: own.cells.min.min_each(cell), max: own.cells.max.max_each(cell) };
        (own.floors, own.heights) = (both(own.floors, [floor; 2]), both(own.heights, heights));
        self.blocked.push((gap, u8::from(!is_diagonal) << gap.direction, index));
    }

    fn offer(&mut self, triangle: &Steep, gaps: &mut Gaps, clearance: &mut Clearance) {
        if self.stretches.len() > 1 {
            self.blocked.sort_by_key(|blocked| blocked.2);
        }
        for blocked in self.blocked.chunk_by(|first, second| first.2 == second.2) {
            let Stretch { cells, heights, .. } = self.stretches[blocked[0].2];
            let cells = [cells.min.as_dvec2() - ROUNDING, cells.max.as_dvec2() + 1.0 + ROUNDING];
            for_each_side(triangle.corners, heights.map(f64::from), |start, end| {
                let Some(range) = within_box(start, end, cells) else { return };
                let segment = clearance.add(Segment::wall(start, end, range));
                for &(gap, side, _) in blocked {
                    clearance.offer_at_gaps(gap.floor, gap.cell, side, segment);
                    gaps.explain(gap.floor, side);
                }
            });
        }
    }
}

/// The outline, in the ground plane, of the part of a triangle between two heights.
#[inline(always)]
fn for_each_side(corners: [DVec3; 3], [low, high]: [f64; 2], mut visit: impl FnMut(DVec2, DVec2)) {
    let (mut outline, mut count) = ([DVec2::ZERO; 6], 0);
    for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
        if (from.y < low && to.y < low) || (from.y > high && to.y > high) {
            continue;
        }
        let at = |height: f64| from.xz().lerp(to.xz(), (height - from.y) / (to.y - from.y));
        let is_inside = |corner: DVec3| (low..=high).contains(&corner.y);
        outline[count] = if is_inside(from) { from.xz() } else { at(from.y.clamp(low, high)) };
        count += 1;
        if !is_inside(to) {
            outline[count] = at(to.y.clamp(low, high));
            count += 1;
        }
    }
    let Some(&last) = outline[..count].last() else { return };
    let [first, second] = [corners[1].xz() - corners[0].xz(), corners[2].xz() - corners[0].xz()];
    let along = if first.length_squared() > second.length_squared() { first } else { second };
    let twice_area = first.perp_dot(second);
    if twice_area * twice_area <= UPRIGHT * UPRIGHT * along.length_squared() {
        let mut ends = [last; 2];
        for &point in &outline[..count - 1] {
            if (point - ends[0]).dot(along) < 0.0 {
                ends[0] = point;
            } else if (point - ends[1]).dot(along) > 0.0 {
                ends[1] = point;
            }
        }
        return visit(ends[0], ends[1]);
    }
    let mut previous = last;
    for &point in &outline[..count] {
        visit(std::mem::replace(&mut previous, point), point);
    }
}
