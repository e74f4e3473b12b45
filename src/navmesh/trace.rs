//! Straight walks that have a choice: along an edge, a walk may keep to either side.
//!
//! The two sides may differ in cost, and those of a wall of no thickness lead to different
//! ground. This is slower than a plain walk, so it is kept for the walks that need it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::{Location, NONE, NavMesh, RayEnd};
use crate::geometry::plan::{Point, on_segment, segments_cross};

/// The place where a walk enters a polygon.
#[derive(Clone, Copy)]
struct Entry {
    polygon: u32,
    /// The share of the whole walk that lies before it.
    share: f64,
    /// The last vertex passed, or else the start.
    landing: Location,
    /// Shares of the walk times their rates.
    cost: f64,
    /// The entry before, and the edge crossed from there; [`NONE`] at the start.
    parent: u32,
    edge: u32,
}

impl NavMesh {
    /// Whether a walk towards `target` that crossed these edges ran along any edge.
    pub(crate) fn runs_along_edge(&self, from: Location, target: Point, crossed: &[u32]) -> bool {
        let in_line = |point: Point| (target - from.point).cross(point - from.point) == 0;
        let later = crossed.iter().map(|&edge| self.edge(edge).across);
        let mut edges = later.chain([from.polygon]).flat_map(|polygon| self.edges_of(polygon));
        edges.any(|edge| in_line(edge.start) && in_line(edge.end))
    }

    /// The cost of the cheapest straight walk, in lattice steps times the `rate` of each polygon.
    /// Appends the edges that it crosses.
    pub(crate) fn trace(
        &self,
        from: Location,
        to: Location,
        mask: u32,
        rate: impl Fn(u32) -> f32,
        crossed: &mut Vec<u32>,
    ) -> Option<f64> {
        let entries = self.entries(from, to.point, mask, &rate);
        let total = |entry: &Entry| entry.cost + (1.0 - entry.share) * f64::from(rate(to.polygon));
        let arrivals = entries.iter().filter(|entry| entry.polygon == to.polygon);
        let last = arrivals.min_by_key(|entry| total(entry).to_bits())?;
        let known = crossed.len();
        let chain = std::iter::successors(Some(last), |entry| entries.get(entry.parent as usize));
        crossed.extend(chain.map(|entry| entry.edge).filter(|&edge| edge != NONE));
        crossed[known..].reverse();
        Some(total(last) * (to.point - from.point).as_dvec2().length())
    }

    /// How the straight walk that gets furthest ends.
    pub(super) fn furthest_walk(&self, from: Location, target: Point, mask: u32) -> RayEnd {
        let mut crossed = Vec::new();
        let end = self.walk_ray(from, target, mask, |edge| crossed.push(edge));
        if matches!(end, RayEnd::Reached(_)) || !self.runs_along_edge(from, target, &crossed) {
            return end;
        }
        let reach = |entry: &&Entry| {
            let contacts = self.contacts(entry.polygon, from.point, target);
            contacts.map(|(_, share, _)| share.to_bits()).max()
        };
        let entries = self.entries(from, target, mask, |_| 1.0);
        let landing = entries.iter().max_by_key(reach).map_or(from, |entry| entry.landing);
        self.walk_ray(landing, target, mask, |_| {})
    }

    /// Dijkstra's search along the line. Every entry that it returns can be walked to.
    fn entries(
        &self,
        from: Location,
        target: Point,
        mask: u32,
        rate: impl Fn(u32) -> f32,
    ) -> Vec<Entry> {
        let polygon = from.polygon;
        let mut entries =
            vec![Entry { polygon, share: 0.0, landing: from, cost: 0.0, parent: NONE, edge: NONE }];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let mut settled = BTreeSet::new();
        while let Some(Reverse((_, parent))) = queue.pop() {
            let own = entries[parent as usize];
            if !settled.insert((own.polygon, own.share.to_bits())) {
                continue;
            }
            for (edge, share, vertex) in self.contacts(own.polygon, from.point, target) {
                let polygon = self.edge(edge).across;
                if share >= own.share && self.is_open(polygon, mask) {
                    let cost = own.cost + (share - own.share) * f64::from(rate(own.polygon));
                    let landing = vertex.map_or(own.landing, |point| Location { polygon, point });
                    queue.push(Reverse((cost.to_bits(), entries.len() as u32)));
                    entries.push(Entry { polygon, share, landing, cost, parent, edge });
                }
            }
        }
        entries
    }

    /// Where the segment meets the polygon's edges: each edge, the share of the segment, and the
    /// lattice point if it is one. An edge along it is met at both ends of the common stretch.
    fn contacts(
        &self,
        polygon: u32,
        origin: Point,
        target: Point,
    ) -> impl Iterator<Item = (u32, f64, Option<Point>)> {
        let direction = target - origin;
        self.numbered_edges(polygon).flat_map(move |(id, edge)| {
            let along = edge.end - edge.start;
            let ends = [edge.start, edge.end, origin, target].into_iter().filter(move |&point| {
                on_segment(origin, target, point) && on_segment(edge.start, edge.end, point)
            });
            let at_ends = ends.map(move |point| {
                let progress = direction.dot(point - origin) as f64;
                (id, progress / direction.length_squared().max(1) as f64, Some(point))
            });
            let through = segments_cross([origin, target], [edge.start, edge.end]).then(|| {
                (
                    id,
                    (edge.start - origin).cross(along) as f64 / direction.cross(along) as f64,
                    None,
                )
            });
            at_ends.chain(through)
        })
    }
}
