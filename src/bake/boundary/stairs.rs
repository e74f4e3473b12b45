//! Links floors that differ by more than the climb, where there are treads between them.
//!
//! A floor has the height of the highest tread in its cell, so two risers can lie between
//! neighbours on a flight that is easy to walk.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::cover::Cover;
use super::gaps::Gap;
use crate::bake::clearance::centre;
use crate::bake::floors::{Floors, OFFSETS};
use crate::bake::settings::Body;

/// Cells of ground that are looked at before the upper floor's centre, and after it.
const PROFILE: [f64; 2] = [-2.0, 1.0];
/// The share of the depth that the slope limit asks for which makes a tread, and not a trim.
const LEAST_DEPTH: f64 = 0.6;
/// Height units by which a floor may differ from its triangle, since it is rounded.
const ROUNDING: f64 = 2.0;

/// A stretch of a line with one height.
#[derive(Clone, Copy)]
struct Tread {
    /// Cells along the line.
    range: [f64; 2],
    height: f64,
    /// The cosine between the line and the way up its riser.
    squareness: f64,
}

#[derive(Default)]
pub(super) struct Stairs {
    plates: Vec<u32>,
    /// One for each plate under the line, and then the parts that are on top, in order.
    treads: [Vec<Tread>; 2],
}

impl Stairs {
    /// Returns whether it linked any.
    pub fn link(&mut self, floors: &mut Floors, gaps: &[Gap], cover: &Cover, body: &Body) -> bool {
        // One riser, and the steepest flight across a cell's diagonal.
        let flight = std::f32::consts::SQRT_2 * body.gradient * body.cell_rise;
        let rises = body.climb + 1..=body.climb + flight as i32;
        let mut has_linked = false;
        for gap @ &Gap { floor, direction, cell } in gaps {
            let low = floors.height(floor);
            let is_near = |&upper: &u32| rises.contains(&(floors.height(upper) - low));
            let upper = floors.in_cell(cell + OFFSETS[direction]).find(is_near);
            if let Some(upper) = upper
                && floors.has_room_between(floor, upper, direction, body.height)
                && self.leads_up(gap, [low, floors.height(upper)].map(f64::from), cover, body)
            {
                floors.join(floor, upper, direction);
                has_linked = true;
            }
        }
        has_linked
    }

    /// Whether steps within the climb lead from `low` to `high`, along the middle of the two cells
    /// or either side.
    fn leads_up(&mut self, gap: &Gap, [low, high]: [f64; 2], cover: &Cover, body: &Body) -> bool {
        let (climb, along) = (f64::from(body.climb), OFFSETS[gap.direction].as_dvec2());
        let middle = centre(gap.cell) + along;
        let [from, to] =
            [0, 1].map(|end| middle + along * PROFILE[end] + along.perp() * (end as f64 - 0.5));
        let (min, max) = (from.min(to), from.max(to));
        let min = DVec3::new(min.x, low + ROUNDING, min.y);
        // A tread is within a step of the upper floor, and in its cell.
        let corner = DVec3::new(middle.x - 0.5, (high - climb).max(min.y), middle.y - 0.5);
        cover.find(
            corner,
            DVec3::new(corner.x + 1.0, high - ROUNDING, corner.z + 1.0),
            &mut self.plates,
        );
        if self.plates.is_empty() {
            return false;
        }
        cover.find(min, DVec3::new(max.x, high + climb, max.y), &mut self.plates);
        let depth_per_rise = LEAST_DEPTH / f64::from(body.gradient * body.cell_rise);
        [0.0, -0.49, 0.49].into_iter().any(|aside| {
            let treads = self.profile(middle + along.perp() * aside, along, cover);
            let mut reached = low;
            for (index, &Tread { range, height, squareness }) in treads.iter().enumerate() {
                if height - reached > climb {
                    break;
                }
                let riser = treads.get(index + 1).map_or(high, |next| next.height) - height;
                if height > reached
                    && (range[1] - range[0]) * squareness >= riser.min(climb) * depth_per_rise
                {
                    reached = height;
                }
            }
            high - reached <= climb
        })
    }

    /// The ground along a line as it is seen from above.
    fn profile(&mut self, origin: DVec2, along: DVec2, cover: &Cover) -> &[Tread] {
        let [all, top] = &mut self.treads;
        all.clear();
        all.extend(self.plates.iter().map(|&id| &cover.plates[id as usize]).filter_map(|plate| {
            let range = plate.under(origin, along, PROFILE)?;
            let entry = origin + along * range[0];
            let sides =
                plate.edges().map(|[start, end]| (start.xz(), (end - start).xz().normalize()));
            let distance = |&(start, side): &(DVec2, DVec2)| side.perp_dot(entry - start).abs();
            let (_, riser) =
                sides.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            let height = plate.height_at(origin + along * range[0].midpoint(range[1]));
            Some(Tread { range, height, squareness: riser.perp_dot(along).abs() })
        }));
        top.clear();
        let mut from = PROFILE[0];
        while from < PROFILE[1] {
            let ends = all.iter().flat_map(|tread| tread.range).filter(|&end| end > from + 1e-6);
            let range = [from, ends.fold(PROFILE[1], f64::min)];
            let middle = range[0].midpoint(range[1]);
            let here = all.iter().filter(|own| own.range[0] < middle && middle < own.range[1]);
            match (here.max_by(|a, b| a.height.total_cmp(&b.height)), top.last_mut()) {
                (Some(own), Some(last)) if (own.height - last.height).abs() <= ROUNDING => {
                    last.range[1] = range[1];
                }
                (own, _) => top.extend(own.map(|&own| Tread { range, ..own })),
            }
            from = range[1];
        }
        top
    }
}
