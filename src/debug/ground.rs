//! Drapes a navmesh over its heights. One polygon may span a floor, a ramp and a landing, so its
//! corners alone would draw it in the air or under the ground.

use glam::{DVec2, Vec3};

use super::{Drawing, Topic};
use crate::geometry::plan::Point;
use crate::navmesh::heights::{CELL_SHIFT, Heights};
use crate::navmesh::{NONE, NavMesh};

/// Lattice steps in a cell.
const CELL: f64 = (1 << CELL_SHIFT) as f64;
/// Lattice steps between two looks at the height. Nothing shorter is cut.
const GRAIN: f64 = 2.0 * CELL;
/// Lattice steps by which a shape may be above or below the ground.
const TOLERANCE: f32 = 0.15 * CELL as f32;
/// The most looks along one side of a shape. Only an imported polygon is long enough to reach it.
const MOST_LOOKS: f64 = 64.0;
/// The most times that a polygon or an edge is halved, which bounds the shapes of any navmesh.
const MOST_CUTS: u32 = 14;

/// The ground under one polygon.
struct Relief<'a> {
    mesh: &'a NavMesh,
    heights: &'a Heights,
}

impl Relief<'_> {
    fn height(&self, point: DVec2) -> f32 {
        self.heights.at(Point::nearest(point))
    }

    fn position(&self, point: DVec2) -> Vec3 {
        self.mesh.layout.lattice.place(Point::nearest(point), self.height(point))
    }

    /// Whether a triangle, or a line whose end is given twice, lies on the ground.
    fn bears(&self, corners: [DVec2; 3]) -> bool {
        if matches!(self.heights, Heights::Flat(_)) {
            return true;
        }
        let ([hub, first, second], heights) = (corners, corners.map(|at| self.height(at)));
        let looks = |length: f64| (length / GRAIN).ceil().min(MOST_LOOKS) as u32;
        let rows = looks(hub.distance(first).max(hub.distance(second))).max(2);
        (1..=rows).all(|row| {
            let out = f64::from(row) / f64::from(rows);
            let columns = looks(out * first.distance(second)).max(1);
            (0..=columns).all(|column| {
                let across = f64::from(column) / f64::from(columns);
                let rim = heights[1] + (heights[2] - heights[1]) * across as f32;
                let drawn = heights[0] + (rim - heights[0]) * out as f32;
                let ground = self.height(hub.lerp(first.lerp(second, across), out));
                (ground - drawn).abs() <= TOLERANCE * self.mesh.step()
            })
        })
    }
}

fn fan(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 3]> {
    let triangles = ring.windows(2).skip(1).map(|side| [ring[0], side[0], side[1]]);
    triangles.filter(|[hub, first, second]| (first - hub).perp_dot(second - hub) > 0.0)
}

/// Cuts a convex ring across its longer axis, unless it is too small for that.
fn halves(ring: &[DVec2]) -> Option<[Vec<DVec2>; 2]> {
    let low = ring.iter().copied().reduce(DVec2::min)?;
    let size = ring.iter().copied().reduce(DVec2::max)? - low;
    let axis = usize::from(size.y > size.x);
    let beyond = |point: DVec2| point[axis] - (low[axis] + size[axis] / 2.0);
    let half = |sign: f64| {
        let mut kept = Vec::new();
        for (&start, &end) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            kept.extend((sign * beyond(start) >= 0.0).then_some(start));
            if beyond(start) * beyond(end) < 0.0 {
                kept.push(start.lerp(end, beyond(start) / (beyond(start) - beyond(end))));
            }
        }
        kept
    };
    (size[axis] > GRAIN).then(|| [-1.0, 1.0].map(half))
}

impl Drawing {
    pub(super) fn add_mesh(&mut self, mesh: &NavMesh) {
        if !(self.wants(Topic::Ground) || self.wants(Topic::Walls) || self.wants(Topic::Edges)) {
            return;
        }
        for polygon in mesh.polygon_ids() {
            let relief = Relief { mesh, heights: mesh.heights_of(polygon) };
            let edges = mesh.edges_of(polygon);
            for edge in edges {
                let topic = if edge.across == NONE { Topic::Walls } else { Topic::Edges };
                if (edge.across == NONE || edge.start < edge.end) && self.wants(topic) {
                    let ends = [edge.start, edge.end].map(Point::as_dvec2);
                    self.drape_line(topic, &relief, ends, MOST_CUTS / 2);
                }
            }
            if self.wants(Topic::Ground) {
                let ring: Vec<_> = edges.iter().map(|edge| edge.start.as_dvec2()).collect();
                self.drape_ring(&relief, &ring, MOST_CUTS);
            }
        }
    }

    fn drape_line(&mut self, topic: Topic, relief: &Relief, [start, end]: [DVec2; 2], cuts: u32) {
        if cuts == 0 || start.distance(end) <= GRAIN || relief.bears([start, end, end]) {
            return self.line(topic, relief.position(start), relief.position(end));
        }
        for half in [[start, start.midpoint(end)], [start.midpoint(end), end]] {
            self.drape_line(topic, relief, half, cuts - 1);
        }
    }

    fn drape_ring(&mut self, relief: &Relief, ring: &[DVec2], cuts: u32) {
        if cuts > 0
            && !fan(ring).all(|triangle| relief.bears(triangle))
            && let Some(halves) = halves(ring)
        {
            return halves.iter().for_each(|half| self.drape_ring(relief, half, cuts - 1));
        }
        for [hub, first, second] in fan(ring) {
            let corners = [hub, second, first].map(|corner| relief.position(corner));
            self.triangle(Topic::Ground, corners, Topic::Ground.colour());
        }
    }
}
