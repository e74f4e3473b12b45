//! Dead-end regions: ground within a tile that has one way in and no loop in it. A shortest walk
//! enters one only if it begins or ends there.

use super::{Edge, NONE, Polygon};

/// Pockets nest. Polygons are numbered so that a polygon and all that lies behind it have one
/// range of numbers, which starts with its own. Outside the pockets, the range is everything.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pocket {
    pub number: u32,
    count: u32,
}

impl Pocket {
    pub const OUTSIDE: Self = Self { number: 0, count: u32::MAX };

    /// Whether a shortest walk between the polygons with these numbers may enter this one.
    #[inline]
    pub fn may_enter(self, ends: [u32; 2]) -> bool {
        ends[0].wrapping_sub(self.number).min(ends[1].wrapping_sub(self.number)) < self.count
    }

    pub(super) fn moved_by(self, offset: u32) -> Self {
        Self { number: if self.number == 0 { 0 } else { self.number + offset }, ..self }
    }
}

/// For the polygons of one tile, numbered from zero. `portals` are its edges to other tiles.
pub(super) fn number_pockets(
    polygons: &mut [Polygon],
    edges: &[Edge],
    portals: impl Iterator<Item = u32>,
) {
    let mut exits = vec![0_u32; polygons.len()];
    edges.iter().for_each(|edge| exits[edge.polygon as usize] += u32::from(edge.across != NONE));
    // A way into another tile is never counted off.
    portals.for_each(|portal| exits[edges[portal as usize].polygon as usize] += 2);
    let (mut sizes, mut peeled) = (vec![1; exits.len()], Vec::with_capacity(exits.len()));
    for mut polygon in 0..polygons.len() {
        while exits[polygon] == 1
            && let Some(outer) = (polygons[polygon].edges())
                .map(|edge| edges[edge as usize].across as usize)
                .find(|&next| exits.get(next).is_some_and(|&exits| exits > 0))
        {
            exits[polygon] = 0;
            exits[outer] -= 1;
            sizes[outer] += sizes[polygon];
            peeled.push((polygon, outer));
            polygon = outer;
        }
    }
    // The next free number behind each polygon of a pocket, and outside them all.
    let (mut free, mut free_outside) = (exits, 1);
    for (polygon, outer) in peeled.into_iter().rev() {
        let is_outermost = polygons[outer].pocket.number == 0;
        let next = if is_outermost { &mut free_outside } else { &mut free[outer] };
        let pocket = Pocket { number: *next, count: sizes[polygon] };
        *next += pocket.count;
        (polygons[polygon].pocket, free[polygon]) = (pocket, pocket.number + 1);
    }
}
