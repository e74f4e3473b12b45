//! The polygons along a path, which keep it valid while its follower is pushed about.

use super::funnel::{Bend, first_bend};
use super::route::{Arrival, Waypoint};
use crate::navmesh::{Location, NavMesh};

/// The edges still to cross up to the end of one walked stretch of a path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Corridor {
    /// Last first, so that following the corridor pops and straying from it pushes.
    edges: Vec<u32>,
}

impl Corridor {
    pub fn clear(&mut self) {
        self.edges.clear();
    }

    /// Lays it along waypoints that are joined without links. False if a leg cannot be walked.
    pub fn lay(
        &mut self,
        mesh: &NavMesh,
        waypoints: &[Waypoint],
        mask: u32,
        crossed: &mut Vec<u32>,
    ) -> bool {
        crossed.clear();
        let walkable = waypoints.windows(2).all(|leg| match leg[1].arrival {
            Arrival::Border(edge) => {
                crossed.push(edge);
                true
            }
            _ => mesh.walk_leg(leg[0].at, leg[1].at, mask, crossed),
        });
        self.edges.clear();
        self.edges.reserve(crossed.len() + 8);
        crossed.iter().rev().for_each(|&edge| self.prepend(mesh, edge));
        walkable
    }

    /// Notes that the follower crossed `edge`. Returns whether that led along the corridor.
    #[inline]
    pub fn cross(&mut self, mesh: &NavMesh, edge: u32) -> bool {
        let crossed = mesh.edge(edge);
        // Going round a vertex the other way joins the corridor a little further on.
        const LOOK_AHEAD: usize = 6;
        let ahead = self
            .edges
            .iter()
            .rev()
            .take(LOOK_AHEAD)
            .position(|&next| mesh.edge(next).across == crossed.across);
        match ahead {
            Some(skipped) => self.edges.truncate(self.edges.len() - 1 - skipped),
            None => self.edges.push(crossed.twin),
        }
        ahead.is_some()
    }

    fn prepend(&mut self, mesh: &NavMesh, edge: u32) {
        if self.edges.pop_if(|next| *next == mesh.edge(edge).twin).is_none() {
            self.edges.push(edge);
        }
    }

    /// The first point at which a taut string from `from` to `end` through the corridor bends.
    #[inline]
    pub fn first_bend(&self, mesh: &NavMesh, from: Location, end: Location) -> Bend {
        first_bend(mesh, from.point, &self.edges, end)
    }

    /// Replaces the way to the bend after `bend` with a straight line, if there is one.
    pub fn cut_past(
        &mut self,
        mesh: &NavMesh,
        from: Location,
        bend: Bend,
        end: Location,
        mask: u32,
        crossed: &mut Vec<u32>,
    ) -> bool {
        let next = first_bend(mesh, bend.at.point, &self.edges[..bend.edges_after], end);
        crossed.clear();
        let clear = mesh.walk_between(from, next.at, mask, |edge| crossed.push(edge));
        if clear {
            self.edges.truncate(next.edges_after);
            crossed.iter().rev().for_each(|&edge| self.prepend(mesh, edge));
        }
        clear
    }
}
