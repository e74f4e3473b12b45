//! Matches the polygons of a mesh with those of its next version.

use crate::navmesh::index::PlanBox;
use crate::navmesh::{Edge, Location, NONE, NavMesh};

/// The new id of each polygon and edge that is unchanged.
pub(crate) struct Renaming {
    polygons: Vec<u32>,
    edges: Vec<u32>,
}

impl Renaming {
    pub fn new(old: &NavMesh, new: &NavMesh) -> Self {
        let mut renaming =
            Self { polygons: vec![NONE; old.polygons.len()], edges: vec![NONE; old.edges.len()] };
        if old.layout.lattice != new.layout.lattice {
            return renaming;
        }
        let mut expected = 0;
        for id in 0..old.polygons.len() as u32 {
            // Unchanged tiles keep their order, so the next polygon is nearly always the match.
            let mut found = ((expected as usize) < new.polygons.len()
                && is_same(old, id, new, expected))
            .then_some(expected);
            if found.is_none() {
                let corner = old.edges_of(id)[0].start;
                new.index.visit(PlanBox { min: corner, max: corner }, |other| {
                    found = found.or(is_same(old, id, new, other).then_some(other))
                });
            }
            if let Some(other) = found {
                renaming.polygons[id as usize] = other;
                expected = other + 1;
            }
        }
        for (id, edge) in old.edges.iter().enumerate().filter(|(_, edge)| edge.across != NONE) {
            let [polygon, across] =
                [edge.polygon, edge.across].map(|polygon| renaming.polygons[polygon as usize]);
            if polygon != NONE && across != NONE {
                let same = new
                    .numbered_edges(polygon)
                    .find(|(_, other)| other.start == edge.start && other.across == across);
                renaming.edges[id] = same.map_or(NONE, |(id, _)| id);
            }
        }
        renaming
    }

    pub(super) fn edge(&self, old: u32) -> Option<u32> {
        Some(self.edges[old as usize]).filter(|&id| id != NONE)
    }

    pub(super) fn location(&self, old: Location) -> Option<Location> {
        Some(Location { polygon: self.polygons[old.polygon as usize], ..old })
            .filter(|new| new.polygon != NONE)
    }
}

/// Vertices in the middle of a straight side do not count: a changed neighbour moves those.
fn is_same(old: &NavMesh, old_id: u32, new: &NavMesh, new_id: u32) -> bool {
    let (old_edges, new_edges) = (old.edges_of(old_id), new.edges_of(new_id));
    let identical =
        || old_edges.iter().map(|edge| edge.start).eq(new_edges.iter().map(|edge| edge.start));
    let covers = |mesh: &NavMesh, polygon: u32, edges: &[Edge]| {
        edges.iter().all(|edge| mesh.contains(polygon, edge.start))
    };
    let corner = old_edges[0].start_location();
    old.polygon(old_id).area == new.polygon(new_id).area
        && (identical() || (covers(old, old_id, new_edges) && covers(new, new_id, old_edges)))
        && (old.height(corner) - new.height(Location { polygon: new_id, ..corner })).abs()
            <= old.layout.step_height
}
