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
            return Some(query.pathfinder.tables.links.cost(mesh, end, query.filter));
        }
        Arrival::Border(_) => return Some(0.0),
        Arrival::Walk if !mesh.walk_leg(from, to.at, mask, crossed) => return None,
        Arrival::Walk => {}
    }
    let own_edges = crossed.len();
    let mut cost = walk_cost(query, from, to.at.point, crossed);
    // The other side of a wall of no thickness may be cheaper.
    for (_, spoke) in mesh.departures(from, to.at.point, mask) {
        let side = mesh.edge(spoke).start_location();
        if mesh.walk_between(side, to.at, mask, |edge| crossed.push(edge)) {
            cost = cost.min(walk_cost(query, side, to.at.point, &crossed[own_edges..]));
        }
        crossed.truncate(own_edges);
    }
    Some(cost as f32 * mesh.step())
}

/// Lattice steps times cost. Along an edge, a walk pays the lower of the costs on its two sides.
fn walk_cost(query: &Query, from: Location, target: Point, crossed: &[u32]) -> f64 {
    let mesh = &*query.pathfinder.mesh;
    let direction = target - from.point;
    let length = direction.as_dvec2().length();
    let progress = |point: Point| direction.dot(point - from.point) as f64 / length.max(1.0);
    let aside = |point: Point| direction.cross(point - from.point) as f64;
    let (mut cost, mut reached) = (0.0, 0.0);
    let later = crossed.iter().map(|&edge| mesh.edge(edge).across);
    for polygon in std::iter::once(from.polygon).chain(later) {
        let rate = query.rate(polygon);
        let mut exit: f64 = reached;
        for edge in mesh.edges_of(polygon) {
            let (start, end) = (aside(edge.start), aside(edge.end));
            if start * end > 0.0 {
                continue;
            }
            let (first, second) = (progress(edge.start), progress(edge.end));
            if start != end {
                exit = exit.max(first + (second - first) * (start / (start - end)));
            } else if mesh.is_open(edge.across, query.filter.mask()) {
                let beside = first.max(second).min(length) - first.min(second).max(reached);
                let saving = f64::from(rate) - f64::from(query.rate(edge.across));
                cost -= beside.max(0.0) * saving.max(0.0);
            }
        }
        cost += (exit.min(length) - reached) * f64::from(rate);
        reached = exit.min(length);
    }
    cost.max(0.0)
}
