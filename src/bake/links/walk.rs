//! A short search that tells whether walking makes a link pointless.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use glam::DVec2;

use crate::navmesh::{Edge, Location, NONE, NavMesh};

/// Whether it finds a walk of at most `limit` metres in plan view. It looks no further than that.
pub(super) fn is_within(mesh: &NavMesh, from: Location, to: Location, limit: f64) -> bool {
    let (goal, limit) = (to.point.as_dvec2(), limit / mesh.layout.lattice.step);
    // The polygon entered, where, and after what distance.
    let mut entries = vec![(from.polygon, from.point.as_dvec2(), 0.0)];
    let mut queue = BinaryHeap::from([Reverse((0, 0, NONE))]);
    let mut crossed = BTreeSet::new();
    while let Some(Reverse((_, entry, through))) = queue.pop() {
        let (polygon, place, walked) = entries[entry];
        if polygon == to.polygon {
            return true;
        }
        if !crossed.insert(through) {
            continue;
        }
        let exits = mesh.numbered_edges(polygon);
        for (id, edge) in exits.filter(|(_, edge)| edge.across != NONE && edge.twin != through) {
            let crossing = best_crossing(edge, place, goal);
            let walked = walked + place.distance(crossing);
            let estimate = walked + crossing.distance(goal);
            if estimate <= limit {
                // Numbers that are not negative sort as their bits do.
                queue.push(Reverse((estimate.to_bits(), entries.len(), id)));
                entries.push((edge.across, crossing, walked));
            }
        }
    }
    false
}

/// The point of the edge that makes the way from `place` to `goal` shortest.
fn best_crossing(edge: &Edge, place: DVec2, goal: DVec2) -> DVec2 {
    let (start, along) = (edge.start.as_dvec2(), (edge.end - edge.start).as_dvec2());
    let [near, far] = [place, goal].map(|point| along.perp_dot(point - start).abs());
    let between = place.lerp(goal, near / (near + far).max(f64::MIN_POSITIVE));
    start + along * ((between - start).dot(along) / along.length_squared()).clamp(0.0, 1.0)
}
