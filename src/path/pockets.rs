//! Ground with one way in and no loop in it. A shortest path enters such a pocket only if it
//! begins or ends there, so sight need not.

use super::links::Links;
use crate::navmesh::{NONE, NavMesh};

/// Pockets nest. Polygons are numbered so that a polygon and all that lies behind it have one
/// range of numbers, which starts with its own. Outside the pockets, the range is everything.
pub(super) struct Pockets(Vec<Range>);

#[derive(Clone, Copy)]
struct Range {
    first: u32,
    count: u32,
}

impl Pockets {
    pub fn new(mesh: &NavMesh, links: &Links) -> Self {
        let polygons = 0..mesh.polygons.len() as u32;
        let ways_out = |polygon: u32| {
            mesh.edges_of(polygon).iter().map(|edge| edge.across).filter(|&across| across != NONE)
        };
        // A link is a way in that is never counted off.
        let mut exits: Vec<usize> = polygons
            .clone()
            .map(|polygon| ways_out(polygon).count() + 2 * links.in_polygon.get(polygon).len())
            .collect();
        let (mut sizes, mut peeled) = (vec![1; exits.len()], Vec::new());
        for mut polygon in polygons {
            while exits[polygon as usize] == 1
                && let Some(outer) = ways_out(polygon).find(|&next| exits[next as usize] > 0)
            {
                exits[polygon as usize] = 0;
                exits[outer as usize] -= 1;
                sizes[outer as usize] += sizes[polygon as usize];
                peeled.push((polygon, outer));
                polygon = outer;
            }
        }

        let everything = Range { first: 0, count: u32::MAX };
        let mut ranges = vec![everything; exits.len()];
        // The next free number behind each polygon of a pocket, and outside them all.
        let (mut free, mut free_outside) = (vec![0; exits.len()], 1);
        for (polygon, outer) in peeled.into_iter().rev() {
            let next = match ranges[outer as usize].count {
                u32::MAX => &mut free_outside,
                _ => &mut free[outer as usize],
            };
            let range = Range { first: *next, count: sizes[polygon as usize] };
            *next += range.count;
            (ranges[polygon as usize], free[polygon as usize]) = (range, range.first + 1);
        }
        Self(ranges)
    }

    #[inline]
    pub fn number(&self, polygon: u32) -> u32 {
        self.0[polygon as usize].first
    }

    /// Whether a shortest path between the polygons with these numbers may enter `polygon`.
    #[inline]
    pub fn may_enter(&self, polygon: u32, ends: [u32; 2]) -> bool {
        let Range { first, count } = self.0[polygon as usize];
        ends[0].wrapping_sub(first).min(ends[1].wrapping_sub(first)) < count
    }
}
