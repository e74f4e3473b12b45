//! Decides what stays of two polygons that overlap in XZ.
//!
//! Ground with no headroom is cut away. If it stayed, a floor and two steps on it would wind more
//! than a turn round the vertex where their edges cross, and such a spiral slows every search.

use glam::DVec2;

use super::bridges::HEIGHT_ROUNDING;
use super::gather::{Gathered, Owner};
use super::meetings::OVERLAP;
use crate::bake::carve::footprint::intersect;
use crate::bake::flat::convex::hull;
use crate::geometry::plan::Point;
use crate::navmesh::index::PlanBox;

pub(super) enum Overlap {
    /// Both stay whole.
    Storeys,
    /// The lower loses the part where the other slopes down to it.
    Cramped { lower: usize, outline: Vec<Point> },
    /// The second is cut out of the first.
    Replaced([usize; 2]),
}

pub(super) fn is_filler(owner: Owner) -> bool {
    matches!(owner, Owner::Bridge(_) | Owner::Weld(_))
}

/// A convex outline round points, with a margin for rounding.
pub(super) fn hull_around(points: &[Point]) -> Vec<Point> {
    hull(points.iter().flat_map(|&at| PlanBox::near(at, OVERLAP).corners()).collect())
}

/// Of two meshes the higher stays, so a ramp can stand on a floor.
pub(super) fn overlap(gathered: &Gathered, [a, b]: [usize; 2], hulls: [&[Point]; 2]) -> Overlap {
    let shared = intersect(hulls[0].iter().map(|at| at.as_dvec2()).collect(), hulls[1]);
    let tile = &gathered.tile;
    let height =
        |id: usize, at: DVec2| tile.layers[tile.polygons[id].layer as usize].at(Point::nearest(at));
    let rise_at = |at: DVec2| height(b, at) - height(a, at);
    let rise = rise_at(shared.iter().sum::<DVec2>() / shared.len().max(1) as f64);
    let rises: Vec<f32> = shared.iter().map(|&at| rise_at(at)).chain([rise]).collect();
    let step = gathered.layout.step_height + HEIGHT_ROUNDING;
    let by_height = if rise > 0.0 { [a, b] } else { [b, a] };
    if rises.iter().all(|&rise| rise > step) || rises.iter().all(|&rise| rise < -step) {
        let headroom = gathered.layout.agent_height - HEIGHT_ROUNDING;
        let spare: Vec<f64> = rises.iter().map(|rise| f64::from(rise.abs() - headroom)).collect();
        return match &negative_part(&shared, &spare)[..] {
            [] => Overlap::Storeys,
            _ if spare.iter().all(|&spare| spare < 0.0) => Overlap::Replaced(by_height),
            part => Overlap::Cramped { lower: by_height[0], outline: hull_around(part) },
        };
    }
    let owners = [a, b].map(|id| gathered.owner_of(id));
    let by_owner = if owners[0] < owners[1] { [a, b] } else { [b, a] };
    let is_tie = owners.into_iter().any(is_filler) || rise.abs() <= step / 16.0;
    Overlap::Replaced(if is_tie { by_owner } else { by_height })
}

/// The corners of the part of a ring in which a value, given at each of its corners, is negative.
fn negative_part(ring: &[DVec2], values: &[f64]) -> Vec<Point> {
    let mut part = Vec::new();
    for (own, next) in (0..ring.len()).map(|own| (own, (own + 1) % ring.len())) {
        let (from, to) = (values[own], values[next]);
        part.extend((from < 0.0).then_some(ring[own]));
        if (from < 0.0) != (to < 0.0) {
            part.push(ring[own].lerp(ring[next], from / (from - to)));
        }
    }
    part.into_iter().map(Point::nearest).collect()
}
