//! Slides the places where a path crosses between costs until it bends there as light would.

use glam::DVec2;

use super::route::{Arrival, Query, Waypoint};
use crate::navmesh::Location;

/// Passes over the path. Each moves every crossing to its best place between its neighbours.
const MOST_PASSES: usize = 12;
/// Halvings of an edge in the search for that place.
const HALVINGS: usize = 20;

/// `crossed` is scratch space.
pub(super) fn refract(query: &Query, waypoints: &mut [Waypoint], crossed: &mut Vec<u32>) {
    let mesh = &*query.pathfinder.mesh;
    let mut on_one_cost = |from: Location, to: Location, rate: f32| {
        crossed.clear();
        mesh.walk_leg(from, to, query.filter.mask(), crossed)
            && crossed.iter().all(|&edge| query.rate(mesh.edge(edge).across) == rate)
    };
    for _ in 0..MOST_PASSES {
        let mut moved = false;
        // A crossing is two waypoints, one on each side of its edge.
        for far in 2..waypoints.len().saturating_sub(1) {
            let Arrival::Border(edge) = waypoints[far].arrival else { continue };
            let edge = mesh.edge(edge);
            let (before, after) = (waypoints[far - 2].at, waypoints[far + 1].at);
            let rates = [edge.polygon, edge.across].map(|polygon| query.rate(polygon));
            let old = waypoints[far].at.point.as_dvec2();
            let best = best_crossing(
                [edge.start.as_dvec2(), edge.end.as_dvec2()],
                [before.point.as_dvec2(), after.point.as_dvec2()],
                rates,
            );
            // A corner may be in the way of the whole move.
            for place in [1.0, 0.5, 0.25]
                .map(|share| old.lerp(best, share))
                .into_iter()
                .filter(|place| place.distance(old) > 8.0)
            {
                let [near_side, far_side] =
                    [edge.polygon, edge.across].map(|polygon| mesh.settle(polygon, place));
                if on_one_cost(before, near_side, rates[0])
                    && on_one_cost(far_side, after, rates[1])
                {
                    (waypoints[far - 1].at, waypoints[far].at) = (near_side, far_side);
                    moved = true;
                    break;
                }
            }
        }
        if !moved {
            break;
        }
    }
}

/// The cost is convex along the edge, so its slope can be bisected.
fn best_crossing([start, end]: [DVec2; 2], neighbours: [DVec2; 2], rates: [f32; 2]) -> DVec2 {
    let (mut low, mut high) = (start, end);
    for _ in 0..HALVINGS {
        let middle = low.midpoint(high);
        let pull = |side: usize| {
            (middle - neighbours[side]).normalize_or_zero().dot(end - start)
                * f64::from(rates[side])
        };
        if pull(0) + pull(1) > 0.0 { high = middle } else { low = middle }
    }
    low.midpoint(high)
}
