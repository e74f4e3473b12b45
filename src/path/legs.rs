//! What one leg of a path costs.

use super::route::{Arrival, Query, Waypoint};
use crate::geometry::plan::Point;
use crate::navmesh::Location;

/// `None` if closed ground is in the way. Leaves the edges crossed in `crossed`.
pub(super) fn leg_cost(
    query: &Query,
    from: Location,
    to: Waypoint,
    crossed: &mut Vec<u32>,
) -> Option<f32> {
    let (mesh, mask) = (&*query.pathfinder.mesh, query.filter.mask());
    crossed.clear();
    match to.arrival {
        Arrival::Link(end) => {
            return Some(query.pathfinder.links().cost(mesh, end, query.filter));
        }
        Arrival::Border(_) => return Some(0.0),
        Arrival::Walk if !mesh.walk_leg(from, to.at, mask, crossed) => return None,
        Arrival::Walk => {}
    }
    let cost = if mesh.runs_along_edge(from, to.at.point, crossed) {
        crossed.clear();
        mesh.trace(from, to.at, mask, |polygon| query.rate(polygon), crossed)?
    } else {
        walk_cost(query, from, to.at.point, crossed)
    };
    Some(cost as f32 * mesh.step())
}

/// Lattice steps times cost, for a walk that runs along no edge.
fn walk_cost(query: &Query, from: Location, target: Point, crossed: &[u32]) -> f64 {
    let (mut cost, mut reached, mut polygon) = (0.0, from.point.as_dvec2(), from.polygon);
    for edge in crossed.iter().map(|&edge| query.pathfinder.mesh.edge(edge)) {
        let place = edge.crossing(from.point, target);
        cost += reached.distance(place) * f64::from(query.rate(polygon));
        (reached, polygon) = (place, edge.across);
    }
    cost + reached.distance(target.as_dvec2()) * f64::from(query.rate(polygon))
}
