//! Stage 8: a constrained Delaunay triangulation of the ground between borders.
//!
//! Holes, borders that touch at a point and borders between areas need no special handling.
//! Every test is exact.

use std::collections::VecDeque;

use crate::error::{Result, refuse};
use crate::geometry::plan::{Point, segments_cross, side};
use crate::navmesh::NONE;
use crate::navmesh::index::PlanBox;

/// What lies to the right of a border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beyond {
    Wall,
    /// Another tile or layer. The border runs along an axis.
    Seam,
    /// Ground of this area. The border need not be given again from that side.
    Area(u8),
}

/// A directed line with ground on its left. Borders may touch, but not cross.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    pub start: Point,
    pub end: Point,
    pub area: u8,
    pub beyond: Beyond,
}

/// A directed edge with its face on the left. Its reverse is at `id ^ 1`.
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub origin: u32,
    /// [`NONE`] on the outside of the frame.
    pub next: u32,
    /// The face's area, or `None` where there is no ground.
    pub area: Option<u8>,
    /// Set on both halves of a border.
    pub beyond: Option<Beyond>,
}

#[derive(Default)]
pub(super) struct Triangulation {
    /// The first four are a frame round the rest.
    pub points: Vec<Point>,
    pub edges: Vec<HalfEdge>,
    /// An edge that starts at each point.
    spokes: Vec<u32>,
    /// Edges that may not be Delaunay, or faces still to flood.
    pending: Vec<u32>,
    crossed: VecDeque<u32>,
}

impl Triangulation {
    pub fn build(&mut self, borders: &[Border]) -> Result<()> {
        self.start(PlanBox::around(borders.iter().flat_map(|border| [border.start, border.end])));
        // A point takes three edges, of two halves each.
        self.points.reserve(borders.len() + 1);
        self.spokes.reserve(borders.len() + 1);
        self.edges.reserve(6 * borders.len() + 6);
        self.pending.reserve(4 * borders.len());
        let mut latest = 0;
        let mut insert = |point: Point| {
            latest = self.insert(point, latest);
            latest
        };
        let ends: Vec<[u32; 2]> =
            borders.iter().map(|border| [insert(border.start), insert(border.end)]).collect();
        for (border, [start, end]) in borders.iter().zip(ends) {
            self.constrain(start, end, border)?;
        }
        self.restore_delaunay();
        self.flood_areas()
    }

    #[inline]
    pub fn start_of(&self, edge: u32) -> Point {
        self.points[self.edges[edge as usize].origin as usize]
    }

    #[inline]
    pub fn next(&self, edge: u32) -> u32 {
        self.edges[edge as usize].next
    }

    /// The corner of an edge's triangle that is not on the edge.
    #[inline]
    fn apex(&self, edge: u32) -> Point {
        self.start_of(self.next(edge) ^ 1)
    }

    fn start(&mut self, extent: PlanBox) {
        let (min, max) = (extent.min - Point::new(1, 1), extent.max + Point::new(1, 1));
        self.points.clear();
        self.points.extend([min, Point::new(max.x, min.z), max, Point::new(min.x, max.z)]);
        self.edges.clear();
        self.pending.clear();
        let [south, east, north, west, diagonal] =
            [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)].map(|(from, to)| self.add_edge(from, to));
        self.make_face([south, east, diagonal ^ 1]);
        self.make_face([diagonal, north, west]);
        self.spokes.clear();
        self.spokes.extend([south, east, north, west]);
    }

    fn add_edge(&mut self, from: u32, to: u32) -> u32 {
        self.edges.extend([from, to].map(|origin| HalfEdge {
            origin,
            next: NONE,
            area: None,
            beyond: None,
        }));
        self.edges.len() as u32 - 2
    }

    fn make_face(&mut self, [first, second, third]: [u32; 3]) {
        self.edges[first as usize].next = second;
        self.edges[second as usize].next = third;
        self.edges[third as usize].next = first;
    }

    /// Returns the point's index. The search for its triangle starts at point `near`.
    fn insert(&mut self, point: Point, near: u32) -> u32 {
        let mut edge = self.spokes[near as usize];
        let face = loop {
            let face = [edge, self.next(edge), self.next(self.next(edge))];
            if let Some(&same) = face.iter().find(|&&edge| self.start_of(edge) == point) {
                return self.edges[same as usize].origin;
            }
            match face
                .into_iter()
                .find(|&edge| side(self.start_of(edge), self.start_of(edge ^ 1), point) < 0)
            {
                Some(exit) => edge = exit ^ 1,
                None => break face,
            }
        };
        // A point on an edge leaves a triangle of no area, which the first flip removes.
        let id = self.points.len() as u32;
        self.points.push(point);
        let spokes = face.map(|edge| self.add_edge(id, self.edges[edge as usize].origin));
        self.spokes.push(spokes[0]);
        for corner in 0..3 {
            self.make_face([spokes[corner], face[corner], spokes[(corner + 1) % 3] ^ 1]);
        }
        self.pending.extend(face);
        while let Some(edge) = self.pending.pop() {
            if self.should_flip(edge) {
                let [_, _, first, second] = self.flip(edge);
                self.pending.extend([first, second]);
            }
        }
        id
    }

    fn should_flip(&self, edge: u32) -> bool {
        if self.edges[edge as usize].beyond.is_some()
            || self.next(edge) == NONE
            || self.next(edge ^ 1) == NONE
        {
            return false;
        }
        let far = self.apex(edge ^ 1);
        let [a, b, c] = [self.start_of(edge), self.start_of(edge ^ 1), self.apex(edge)]
            .map(|corner| corner - far);
        let term = |lifted: Point, first: Point, second: Point| {
            i128::from(lifted.length_squared()) * i128::from(first.cross(second))
        };
        term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
    }

    /// Turns the edge into the other diagonal of its two triangles. Returns their outer edges,
    /// those of its own triangle first.
    fn flip(&mut self, edge: u32) -> [u32; 4] {
        let (near_first, far_first) = (self.next(edge), self.next(edge ^ 1));
        let (near_second, far_second) = (self.next(near_first), self.next(far_first));
        for spoke in [near_first, far_first] {
            self.spokes[self.edges[spoke as usize].origin as usize] = spoke;
        }
        self.edges[edge as usize].origin = self.edges[far_second as usize].origin;
        self.edges[edge as usize ^ 1].origin = self.edges[near_second as usize].origin;
        self.make_face([far_first, edge, near_second]);
        self.make_face([near_first, edge ^ 1, far_second]);
        [near_first, near_second, far_first, far_second]
    }

    fn restore_delaunay(&mut self) {
        while let Some(edge) = self.pending.pop() {
            if self.should_flip(edge) {
                let outer = self.flip(edge);
                self.pending.extend(outer);
            }
        }
    }

    /// Makes the border a series of edges, one for each stretch between points on it.
    fn constrain(&mut self, mut from: u32, to: u32, border: &Border) -> Result<()> {
        while from != to {
            let origin = self.points[from as usize];
            let direction = border.end - origin;
            let mut spoke = self.spokes[from as usize];
            loop {
                let along = self.start_of(spoke ^ 1) - origin;
                if along.cross(direction) == 0 && along.dot(direction) > 0 {
                    self.mark(spoke, border);
                    from = self.edges[spoke as usize ^ 1].origin;
                    break;
                }
                if along.cross(direction) > 0 && direction.cross(self.apex(spoke) - origin) > 0 {
                    self.clear_way(origin, border.end, self.next(spoke))?;
                    break;
                }
                spoke = self.next(self.next(spoke)) ^ 1;
            }
        }
        Ok(())
    }

    fn mark(&mut self, edge: u32, border: &Border) {
        let own = &mut self.edges[edge as usize];
        (own.area, own.beyond) = (Some(border.area), Some(border.beyond));
        let reverse = &mut self.edges[edge as usize ^ 1];
        match border.beyond {
            Beyond::Area(other) => {
                (reverse.area, reverse.beyond) = (Some(other), Some(Beyond::Area(border.area)))
            }
            _ => reverse.beyond = reverse.beyond.or(Some(Beyond::Wall)),
        }
    }

    /// Flips away the edges, from `edge` on, that cross the line from `origin` towards `target`
    /// before the next point on it.
    fn clear_way(&mut self, origin: Point, target: Point, mut edge: u32) -> Result<()> {
        self.crossed.clear();
        let end = loop {
            if self.edges[edge as usize].beyond.is_some() {
                refuse!(Internal, "two outlines cross between {origin:?} and {target:?}");
            }
            self.crossed.push_back(edge);
            let apex = self.apex(edge ^ 1);
            edge = match side(origin, target, apex) {
                0 => break apex,
                1.. => self.next(edge ^ 1),
                _ => self.next(self.next(edge ^ 1)),
            };
        };
        // Some crossed edge always has a convex pair of triangles, so this ends.
        while let Some(edge) = self.crossed.pop_front() {
            let diagonal = [self.apex(edge), self.apex(edge ^ 1)];
            let convex = segments_cross(diagonal, [self.start_of(edge), self.start_of(edge ^ 1)]);
            if convex {
                let outer = self.flip(edge);
                self.pending.extend(outer.into_iter().chain([edge]));
            }
            if !convex || segments_cross(diagonal, [origin, end]) {
                self.crossed.push_back(edge);
            }
        }
        Ok(())
    }

    /// Spreads each border's area over the faces on its left, up to the next border.
    fn flood_areas(&mut self) -> Result<()> {
        self.pending.extend(
            (0..self.edges.len() as u32).filter(|&edge| self.edges[edge as usize].area.is_some()),
        );
        while let Some(edge) = self.pending.pop() {
            let HalfEdge { origin, next, area, beyond } = self.edges[edge as usize];
            if origin < 4 {
                refuse!(Internal, "an outline near {:?} is not closed", self.points[4]);
            }
            for neighbour in
                [Some(next), beyond.is_none().then_some(edge ^ 1)].into_iter().flatten()
            {
                if let Some(unset) =
                    self.edges.get_mut(neighbour as usize).filter(|other| other.area.is_none())
                {
                    unset.area = area;
                    self.pending.push(neighbour);
                }
            }
        }
        Ok(())
    }
}
