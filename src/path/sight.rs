//! Finds what a point can see, by pushing cones of directions from polygon to polygon.
//!
//! Cones include their sides, so sight may graze a wall, and have positive width, so it never
//! squeezes between two walls that touch.

use crate::geometry::plan::{Point, on_segment};
use crate::navmesh::{Edge, Location, NONE, NavMesh};
use crate::simd::prefetch;

/// The directions from `right` counter-clockwise to `left`, at most half a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wedge {
    pub right: Point,
    pub left: Point,
}

impl Wedge {
    /// Every direction passes both of its tests.
    pub const ALL: Self = Self { right: Point::new(0, 0), left: Point::new(0, 0) };

    #[inline]
    pub fn contains(&self, direction: Point) -> bool {
        self.right.cross(direction) >= 0 && direction.cross(self.left) >= 0
    }

    /// Whether all that it covers of an edge is reached for less by way of one of the edge's ends.
    /// `costs` are those of the eye, the edge's start and its end, at `rate` for a step.
    ///
    /// That is hardest at the furthest place from that end, so only that place is tested.
    #[inline]
    pub fn is_overtaken(&self, eye: Point, edge: &Edge, costs: [f32; 3], rate: f32) -> bool {
        let (offset, along) = (edge.start - eye, edge.end - edge.start);
        [(costs[1], self.left, 0.0), (costs[2], self.right, 1.0)].into_iter().any(
            |(cost, side, end)| {
                let (true, across @ 1..) = (cost.is_finite(), side.cross(along)) else {
                    return false;
                };
                let share = offset.cross(side) as f32 / across as f32;
                let direct = (offset.as_vec2() + along.as_vec2() * share).length();
                let by_end = along.as_vec2().length() * (share - end).abs();
                // The margin keeps rounding from cutting off a path that only ties.
                (cost + by_end * rate) * 1.000_01 + rate < costs[0] + direct * rate
            },
        )
    }

    pub fn reversed(self) -> Self {
        Self { right: -self.right, left: -self.left }
    }

    /// The part of this wedge, which is under half a turn, that lies in `limit`.
    #[inline]
    fn clipped(mut self, limit: &Self) -> Option<Self> {
        for boundary in [limit.right, -limit.left] {
            match (boundary.cross(self.right) < 0, boundary.cross(self.left) < 0) {
                (true, true) => return None,
                (true, false) => self.right = boundary,
                (false, true) => self.left = -boundary,
                (false, false) => {}
            }
        }
        (self.right.cross(self.left) > 0).then_some(self)
    }
}

/// Receives what is seen. It may be told the same thing twice.
pub(super) trait Observer {
    /// The start of `spoke` is in sight. Returning true hides what lies exactly behind it,
    /// which suits a corner, since a path can go on from there.
    fn vertex(&mut self, spoke: &Edge) -> bool;

    /// The part of the polygon within `wedge` is in sight.
    fn polygon(&mut self, _polygon: u32, _wedge: &Wedge) {}

    /// Whether sight goes on through the part of this open edge that is within `wedge`.
    fn passes(&mut self, _id: u32, _edge: &Edge, _wedge: &Wedge) -> bool {
        true
    }

    /// An open edge of a first polygon is in line with the eye.
    fn edge_on(&mut self, _id: u32, _edge: &Edge) {}
}

#[derive(Clone, Copy)]
pub(super) struct Cone {
    /// The edge by which it enters a polygon, as that polygon has it.
    pub entry: u32,
    polygon: u32,
    pub wedge: Wedge,
    /// Whether vertices exactly on the right side, and on the left, are hidden.
    hidden: [bool; 2],
}

impl Cone {
    /// What is seen beyond an open edge.
    #[inline]
    pub fn through(edge: &Edge, wedge: Wedge) -> Self {
        Self { entry: edge.twin, polygon: edge.across, wedge, hidden: [false; 2] }
    }
}

#[derive(Default)]
pub(super) struct Sight {
    /// Those still to follow, when a look has run out of allowance.
    pub cones: Vec<Cone>,
    /// The polygons that hold the eye.
    pub roots: Vec<u32>,
}

impl Sight {
    /// Sets the roots to the polygons that meet at the location, within the areas of `mask`.
    pub fn stand_at(&mut self, mesh: &NavMesh, at: Location, mask: u32) {
        self.roots.clear();
        self.roots.push(at.polygon);
        let mut next = 0;
        while let Some(&polygon) = self.roots.get(next) {
            next += 1;
            for edge in mesh.edges_of(polygon) {
                if on_segment(edge.start, edge.end, at.point)
                    && mesh.is_open(edge.across, mask)
                    && !self.roots.contains(&edge.across)
                {
                    self.roots.push(edge.across);
                }
            }
        }
    }

    /// Looks from `eye` in the roots, within `limit`. Each polygon entered takes one from
    /// `allowance`; returns false if that ran out.
    pub fn look(
        &mut self,
        mesh: &NavMesh,
        eye: Point,
        limit: &Wedge,
        allowance: &mut u32,
        observer: &mut impl Observer,
    ) -> bool {
        self.look_in_roots(mesh, eye, limit, observer);
        self.follow_cones(mesh, eye, allowance, observer)
    }

    /// The first part of a look. It leaves the cones that lead on.
    #[inline]
    pub fn look_in_roots(
        &mut self,
        mesh: &NavMesh,
        eye: Point,
        limit: &Wedge,
        observer: &mut impl Observer,
    ) {
        self.cones.clear();
        for &root in &self.roots {
            observer.polygon(root, limit);
            for (id, edge) in mesh.numbered_edges(root) {
                let whole = Wedge { right: edge.start - eye, left: edge.end - eye };
                if edge.start != eye && limit.contains(whole.right) {
                    observer.vertex(edge);
                }
                if edge.twin == NONE {
                    continue;
                }
                if whole.right.cross(whole.left) == 0 {
                    observer.edge_on(id, edge);
                } else if let Some(wedge) =
                    whole.clipped(limit).filter(|wedge| observer.passes(id, edge, wedge))
                {
                    self.cones.push(Cone::through(edge, wedge));
                }
            }
        }
    }

    /// Goes on with the cones that are left.
    #[inline]
    pub fn follow_cones(
        &mut self,
        mesh: &NavMesh,
        eye: Point,
        allowance: &mut u32,
        observer: &mut impl Observer,
    ) -> bool {
        let (mut left_to_enter, prefetches) = (*allowance, mesh.outgrows_cache());
        while left_to_enter > 0
            && let Some(mut cone) = self.cones.pop()
        {
            loop {
                left_to_enter -= 1;
                let Some(onward) = self.advance(mesh, eye, cone, prefetches, observer) else {
                    break;
                };
                cone = onward;
                if left_to_enter == 0 {
                    self.cones.push(cone);
                    break;
                }
            }
        }
        *allowance = left_to_enter;
        self.cones.is_empty()
    }

    /// After the entry, a polygon's edges sweep across the cone from right to left. The cone through
    /// the last of them is returned, and the others are stacked.
    #[inline(always)]
    fn advance<O: Observer>(
        &mut self,
        mesh: &NavMesh,
        eye: Point,
        cone: Cone,
        prefetches: bool,
        observer: &mut O,
    ) -> Option<Cone> {
        let polygon = mesh.polygon(cone.polygon);
        let (edges, entry) = (mesh.outline_of(polygon), (cone.entry - polygon.first_edge) as usize);
        let (first, entry_edge) = (edges.first()?, edges.get(entry)?);
        let mut rest = edges[entry + 1..].iter();
        let mut advance = || {
            rest.next().unwrap_or_else(|| {
                rest = edges[1..].iter();
                first
            })
        };
        observer.polygon(cone.polygon, &cone.wedge);
        let (mut right, mut right_hidden) = (cone.wedge.right, cone.hidden[0]);
        let mut next = advance();
        while !std::ptr::eq(next, entry_edge) {
            let edge = std::mem::replace(&mut next, advance());
            let end = edge.end - eye;
            let past_right = right.cross(end);
            if past_right <= 0 {
                if past_right == 0 && !right_hidden {
                    right_hidden = observer.vertex(next);
                }
                continue;
            }
            let before_left = end.cross(cone.wedge.left);
            let through = |observer: &mut O, left, left_hidden| {
                if edge.twin == NONE {
                    return None;
                }
                if prefetches {
                    prefetch(mesh.edge(edge.twin));
                }
                let (wedge, hidden) = (Wedge { right, left }, [right_hidden, left_hidden]);
                let onward = Cone { entry: edge.twin, polygon: edge.across, wedge, hidden };
                let id = polygon.first_edge + edges.element_offset(edge).unwrap_or_default() as u32;
                observer.passes(id, edge, &wedge).then_some(onward)
            };
            if before_left <= 0 {
                let mut left_hidden = cone.hidden[1];
                if before_left == 0 && !left_hidden {
                    // The rim may run back along the cone's left side, over several vertices.
                    while !std::ptr::eq(next, entry_edge)
                        && (next.start - eye).cross(cone.wedge.left) == 0
                    {
                        left_hidden |= observer.vertex(std::mem::replace(&mut next, advance()));
                    }
                }
                return through(observer, cone.wedge.left, left_hidden);
            }
            let left_hidden = observer.vertex(next);
            if let Some(onward) = through(observer, end, left_hidden) {
                self.cones.push(onward);
            }
            (right, right_hidden) = (end, left_hidden);
        }
        None
    }
}
