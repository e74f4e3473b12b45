//! Straight walks across the mesh. A walk may graze walls and pass through vertices.
//!
//! A spoke is an edge seen from the vertex at its start: each polygon round a vertex has one.

use super::{Location, NONE, NavMesh};
use crate::geometry::plan::{Point, side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RayEnd {
    /// The target lies in this polygon.
    Reached(u32),
    /// There is no way on from this place in the last polygon.
    Blocked(Exit),
}

/// Where a walk leaves a polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exit {
    /// Through the inside of this edge.
    Edge(u32),
    /// Through the start of this edge.
    Vertex(u32),
}

impl NavMesh {
    /// Walks from `from` towards `target` through areas in `mask`, reporting each edge crossed.
    #[inline]
    pub(crate) fn walk_ray(
        &self,
        from: Location,
        target: Point,
        mask: u32,
        mut crossed: impl FnMut(u32),
    ) -> RayEnd {
        let direction = target - from.point;
        let mut polygon = from.polygon;
        if from.point == target {
            return RayEnd::Reached(polygon);
        }
        loop {
            match self.exit(polygon, from.point, direction) {
                Exit::Edge(id) => {
                    let edge = self.edge(id);
                    if side(edge.start, edge.end, target) >= 0 {
                        return RayEnd::Reached(polygon);
                    }
                    if !self.is_open(edge.across, mask) {
                        return RayEnd::Blocked(Exit::Edge(id));
                    }
                    crossed(id);
                    polygon = edge.across;
                }
                Exit::Vertex(id) => {
                    if (self.edge(id).start - target).dot(direction) >= 0 {
                        return RayEnd::Reached(polygon);
                    }
                    match self.turn_at_vertex(
                        id,
                        mask,
                        |spoke| self.opens_towards(spoke, direction),
                        &mut crossed,
                    ) {
                        Some(spoke) => polygon = self.edge(spoke).polygon,
                        None => return RayEnd::Blocked(Exit::Vertex(id)),
                    }
                }
            }
        }
    }

    /// Whether a straight walk reaches `to` on its own storey.
    #[inline]
    pub(crate) fn walk_between(
        &self,
        from: Location,
        to: Location,
        mask: u32,
        mut crossed: impl FnMut(u32),
    ) -> bool {
        match self.walk_ray(from, to.point, mask, &mut crossed) {
            RayEnd::Reached(polygon) => {
                polygon == to.polygon || self.step_over_rim(polygon, to, mask, crossed)
            }
            RayEnd::Blocked(_) => false,
        }
    }

    /// Appends the edges crossed between two points that see each other; false if they do not.
    pub(crate) fn walk_leg(
        &self,
        from: Location,
        to: Location,
        mask: u32,
        crossed: &mut Vec<u32>,
    ) -> bool {
        let known = crossed.len();
        if !self.is_open(to.polygon, mask) {
            return false;
        }
        if self.walk_between(from, to, mask, |edge| crossed.push(edge)) {
            return true;
        }
        // The walk may have taken the wrong side of a wall of no thickness, or the wrong turn
        // of ground that winds round a vertex.
        let had_choice = self.edges_of(from.polygon).iter().any(|edge| edge.start == from.point)
            || self.runs_along_edge(from, to.point, &crossed[known..]);
        crossed.truncate(known);
        had_choice && self.trace(from, to, mask, |_| 1.0, crossed).is_some()
    }

    /// Moves from `polygon` to that of `to`, if the two meet at `to`'s point.
    fn step_over_rim(
        &self,
        polygon: u32,
        to: Location,
        mask: u32,
        mut crossed: impl FnMut(u32),
    ) -> bool {
        if let Some((id, _)) = self.numbered_edges(polygon).find(|(_, edge)| edge.start == to.point)
        {
            return self
                .turn_at_vertex(id, mask, |spoke| self.edge(spoke).polygon == to.polygon, crossed)
                .is_some();
        }
        let mut edges = self.numbered_edges(polygon);
        let shared = edges.find(|(_, edge)| {
            edge.across == to.polygon && side(edge.start, edge.end, to.point) == 0
        });
        shared.map(|(id, _)| crossed(id)).is_some()
    }

    /// Where a line that meets the polygon leaves it.
    #[inline]
    fn exit(&self, polygon: u32, origin: Point, direction: Point) -> Exit {
        let mut furthest = (i64::MIN, NONE);
        let mut start_side = direction.cross(self.edges_of(polygon)[0].start - origin);
        for (id, edge) in self.numbered_edges(polygon) {
            let end_side = direction.cross(edge.end - origin);
            if start_side < 0 && end_side > 0 {
                return Exit::Edge(id);
            }
            if start_side == 0 {
                furthest = furthest.max((direction.dot(edge.start - origin), id));
            }
            start_side = end_side;
        }
        Exit::Vertex(furthest.1)
    }

    /// Whether `direction`, from the start of `spoke`, leads into its polygon or along its rim.
    fn opens_towards(&self, spoke: u32, direction: Point) -> bool {
        let edge = self.edge(spoke);
        let back = self.edge(self.polygon(edge.polygon).previous(spoke)).start - edge.start;
        (edge.end - edge.start).cross(direction) >= 0 && direction.cross(back) >= 0
    }

    /// The edge between the polygon of `spoke` and the next one round its start, and the
    /// spoke of that polygon if it is open.
    #[inline]
    pub(crate) fn next_spoke(&self, spoke: u32, clockwise: bool, mask: u32) -> (u32, Option<u32>) {
        let between =
            if clockwise { spoke } else { self.polygon(self.edge(spoke).polygon).previous(spoke) };
        let edge = self.edge(between);
        let next = self
            .is_open(edge.across, mask)
            .then(|| if clockwise { self.polygon(edge.across).next(edge.twin) } else { edge.twin });
        (between, next)
    }

    /// Goes round the start of `first`, the shorter way, to a spoke that is `wanted`.
    pub(crate) fn turn_at_vertex(
        &self,
        first: u32,
        mask: u32,
        wanted: impl Fn(u32) -> bool,
        mut crossed: impl FnMut(u32),
    ) -> Option<u32> {
        let mut fronts = [Some(first); 2];
        while fronts.iter().any(Option::is_some) {
            for (front, clockwise) in fronts.iter_mut().zip([true, false]) {
                let Some(spoke) = *front else { continue };
                *front = self.next_spoke(spoke, clockwise, mask).1.filter(|&next| next != first);
                if let Some(goal) = front.filter(|&next| wanted(next)) {
                    let mut spoke = first;
                    while let (true, (between, Some(next))) =
                        (spoke != goal, self.next_spoke(spoke, clockwise, mask))
                    {
                        crossed(between);
                        spoke = next;
                    }
                    return Some(goal);
                }
            }
        }
        None
    }

    /// The wall at which the fan round the start of `first` ends. Clockwise it leaves the
    /// vertex; the other way it arrives there. For a closed fan it is an open edge.
    pub(crate) fn fan_end(&self, first: u32, clockwise: bool, mask: u32) -> u32 {
        let mut spoke = first;
        loop {
            match self.next_spoke(spoke, clockwise, mask) {
                (_, Some(next)) if next != first => spoke = next,
                (between, _) => return between,
            }
        }
    }
}
