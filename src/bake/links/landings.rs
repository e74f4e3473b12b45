//! The ground that lies straight ahead of a takeoff, on any storey.

use std::cmp::Ordering;

use super::sites::Takeoff;
use crate::geometry::plan::Point;
use crate::navmesh::index::PlanBox;
use crate::navmesh::{Location, NONE, NavMesh};

pub(super) struct Landing {
    pub at: Location,
    /// Whether the mesh begins here.
    pub on_rim: bool,
}

/// Where the line ahead first meets each stretch of mesh between `nearest` and `furthest`
/// metres, nearest first.
pub(super) fn find_landings(
    mesh: &NavMesh,
    takeoff: &Takeoff,
    nearest: f64,
    furthest: f64,
) -> Vec<Landing> {
    let (origin, ahead) = (takeoff.at.point, takeoff.outward / mesh.layout.lattice.step);
    let place = |metres: f64| origin.as_dvec2() + ahead * metres;
    let mut polygons = Vec::new();
    let searched = PlanBox::around([nearest, furthest].map(|metres| Point::nearest(place(metres))));
    mesh.visit_polygons(searched, |polygon| polygons.push(polygon));
    polygons.sort_unstable();
    polygons.dedup();

    let mut found = Vec::new();
    for polygon in polygons {
        let (mut enters, mut leaves, mut entrance) = (f64::NEG_INFINITY, furthest, None);
        for edge in mesh.edges_of(polygon) {
            let along = (edge.end - edge.start).as_dvec2();
            let (depth, rate) =
                (along.perp_dot((origin - edge.start).as_dvec2()), along.perp_dot(ahead));
            if rate > 0.0 {
                // Of edges in one line, the one that is really crossed is the entrance.
                let [start, end] =
                    [edge.start, edge.end].map(|end| ahead.perp_dot((end - origin).as_dvec2()));
                enters = enters.max(-depth / rate);
                if start * end <= 0.0 {
                    entrance = Some(edge);
                }
            } else if rate < 0.0 {
                leaves = leaves.min(-depth / rate);
            } else if depth < 0.0 {
                leaves = f64::NEG_INFINITY;
            }
        }
        let on_rim = entrance.is_some_and(|edge| edge.across == NONE);
        let distance = enters.max(nearest);
        if distance <= leaves && (on_rim || enters <= nearest) {
            found.push((distance, Landing { at: mesh.settle(polygon, place(distance)), on_rim }));
        }
    }
    // Ties go to the higher ground, and never by the ids of polygons.
    let rank = |(distance, Landing { at, on_rim }): &(f64, Landing)| {
        let corner = mesh.edges_of(at.polygon)[0];
        (*distance, -mesh.height(*at), !on_rim, corner.start, corner.end)
    };
    found
        .sort_by(|first, second| rank(first).partial_cmp(&rank(second)).unwrap_or(Ordering::Equal));
    found.into_iter().map(|(_, landing)| landing).collect()
}
