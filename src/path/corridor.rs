//! The polygons along a path, which keep it valid while its follower is pushed about.

use super::funnel::{Bend, first_bend};
use crate::navmesh::{Location, NavMesh};
use crate::stored::stored;

/// The edges still to cross up to the end of one walked stretch of a path.
#[derive(Debug)]
pub(crate) struct Corridor {
    /// Last first, so that following the corridor pops and straying from it pushes.
    edges: Vec<u32>,
}

/// Edges that a follower can stray across without an allocation.
const SPARE_EDGES: usize = 32;

impl Default for Corridor {
    fn default() -> Self {
        Self { edges: Vec::with_capacity(SPARE_EDGES) }
    }
}

impl Corridor {
    pub fn clear(&mut self) {
        self.edges.clear();
    }

    /// Last first.
    pub fn edges(&self) -> &[u32] {
        &self.edges
    }

    /// Carries the far end on across `crossed`, which is left as scratch.
    pub fn extend(&mut self, mesh: &NavMesh, crossed: &mut Vec<u32>) {
        if crossed.is_empty() {
            return;
        }
        crossed.reverse();
        crossed.append(&mut self.edges);
        self.edges.reserve(crossed.len() + SPARE_EDGES);
        crossed.iter().for_each(|&edge| self.prepend(mesh, edge));
    }

    /// Ends it where it enters `polygon`. False if it never does.
    pub fn end_in(&mut self, mesh: &NavMesh, polygon: u32) -> bool {
        let entry = self.edges.iter().position(|&edge| mesh.edge(edge).across == polygon);
        entry.map(|entry| self.edges.drain(..entry)).is_some()
    }

    /// Gives its edges other ids.
    pub fn rename(&mut self, new_id: impl Fn(u32) -> u32) {
        self.edges.iter_mut().for_each(|edge| *edge = new_id(*edge));
    }

    /// The bend that follows `bend`, which must not be the end.
    #[inline]
    pub fn bend_after(&self, mesh: &NavMesh, bend: Bend, end: Location) -> Bend {
        first_bend(mesh, bend.at.point, &self.edges[..bend.edges_after], end)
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
        let next = self.bend_after(mesh, bend, end);
        crossed.clear();
        let clear = mesh.walk_between(from, next.at, mask, |edge| crossed.push(edge));
        if clear {
            self.replace_start(mesh, crossed, next.edges_after);
        }
        clear
    }

    /// Puts `crossed` in place of all but the last `kept` edges.
    pub fn replace_start(&mut self, mesh: &NavMesh, crossed: &[u32], kept: usize) {
        self.edges.truncate(kept);
        crossed.iter().rev().for_each(|&edge| self.prepend(mesh, edge));
    }
}

stored! { struct Corridor: Clone { 1 edges } }
