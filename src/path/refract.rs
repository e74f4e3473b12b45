//! Slides the places where a path crosses between costs until it bends there as light would.

use glam::DVec2;

use super::legs::leg_cost;
use super::route::{Arrival, Query, Waypoint};
use crate::navmesh::Location;

/// Passes over the path. Each moves every crossing to its best place between its neighbours.
const MOST_PASSES: usize = 12;
/// Halvings of an edge in the search for that place.
const HALVINGS: usize = 20;

/// Lattice steps. A crossing is not moved by less.
const LEAST_MOVE: f64 = 8.0;

/// What is known of the legs of a path.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Legs {
    /// Each keeps to ground of the cost of both of its waypoints.
    OnTheirGround,
    /// A waypoint at a vertex may name any polygon there, and a leg may follow the cheaper side of
    /// a border. So each move is priced.
    Anywhere,
}

/// `crossed` is scratch space.
pub(super) fn refract(
    query: &Query,
    waypoints: &mut [Waypoint],
    legs: Legs,
    crossed: &mut Vec<u32>,
) {
    let mesh = &*query.pathfinder.mesh;
    let on_one_cost = |from: Location, to: Location, rate: f32, crossed: &mut Vec<u32>| {
        crossed.clear();
        mesh.walk_leg(from, to, query.filter.mask(), crossed)
            && crossed.iter().all(|&edge| query.rate(mesh.edge(edge).across) == rate)
    };
    let price = |[before, near, far, after]: [Location; 4], crossed: &mut Vec<u32>| {
        let costs = [(before, near), (far, after)]
            .map(|(from, to)| leg_cost(query, from, Waypoint::walk(to), crossed));
        costs.into_iter().sum::<Option<f32>>().unwrap_or(f32::INFINITY)
    };
    for _ in 0..MOST_PASSES {
        let mut moved = false;
        // A crossing is two waypoints, one on each side of its edge.
        for far in 2..waypoints.len().saturating_sub(1) {
            let Arrival::Border(own) = waypoints[far].arrival else { continue };
            let (before, after) = (waypoints[far - 2].at, waypoints[far + 1].at);
            let rates = [far - 1, far].map(|side| query.rate(waypoints[side].at.polygon));
            let neighbours = [before.point.as_dvec2(), after.point.as_dvec2()];
            let best_on = |id: u32| {
                let edge = mesh.edge(id);
                best_crossing([edge.start.as_dvec2(), edge.end.as_dvec2()], neighbours, rates)
            };
            let cost_at = |place: DVec2| {
                (0..2)
                    .map(|side| place.distance(neighbours[side]) * f64::from(rates[side]))
                    .sum::<f64>()
            };
            let (old, best) = (waypoints[far].at.point.as_dvec2(), best_on(own));
            // The border may go on in another edge, and a corner may be in the way of the whole move.
            let further = next_border(query, own, best, rates).map(|id| (id, best_on(id)));
            let further = further.filter(|&(_, place)| cost_at(place) < cost_at(best));
            let places = further
                .into_iter()
                .chain([1.0, 0.5, 0.25].map(|share| (own, old.lerp(best, share))));
            for (id, place) in places.filter(|(_, place)| place.distance(old) > LEAST_MOVE) {
                let edge = mesh.edge(id);
                let [near_side, far_side] =
                    [edge.polygon, edge.across].map(|polygon| mesh.settle(polygon, place));
                if on_one_cost(before, near_side, rates[0], crossed)
                    && on_one_cost(far_side, after, rates[1], crossed)
                    && (legs == Legs::OnTheirGround
                        || price([before, near_side, far_side, after], crossed)
                            <= price(
                                [before, waypoints[far - 1].at, waypoints[far].at, after],
                                crossed,
                            ))
                {
                    waypoints[far - 1].at = near_side;
                    waypoints[far] = Waypoint { at: far_side, arrival: Arrival::Border(id) };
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

/// If `place` is at an end of a border's edge, the edge between the same costs that goes on there.
fn next_border(query: &Query, id: u32, place: DVec2, rates: [f32; 2]) -> Option<u32> {
    let (mesh, mask) = (&*query.pathfinder.mesh, query.filter.mask());
    let edge = mesh.edge(id);
    let clockwise = place.distance(edge.end.as_dvec2()) < LEAST_MOVE;
    if !clockwise && place.distance(edge.start.as_dvec2()) >= LEAST_MOVE {
        return None;
    }
    let mut spoke = if clockwise { mesh.polygon(edge.polygon).next(id) } else { id };
    loop {
        let (between, next) = mesh.next_spoke(spoke, clockwise, mask);
        spoke = next?;
        let rate = query.rate(mesh.edge(spoke).polygon);
        if rate != rates[0] {
            return (rate == rates[1]).then_some(between);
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
