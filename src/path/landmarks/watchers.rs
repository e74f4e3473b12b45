//! Finds the polygons from which any part of a box can be seen.
//!
//! A beam is a set of lines. Of those within 45° of an axis, each is a point: its slope and its
//! intercept. To pass through an edge is then to lie in two half planes, so a beam stays convex.

use std::ops::Range;

use glam::DVec2;

use crate::geometry::plan::Point;
use crate::navmesh::index::PlanBox;
use crate::navmesh::{Edge, NONE, NavMesh};

/// Polygons that the beams from one box may enter.
const MAX_POLYGONS: usize = 50_000;
/// Slope times lattice steps. A thinner beam is rounding: a slit one step wide and a million away
/// lets a hundred times as much through.
const THINNEST: f64 = 1e-8;

#[derive(Default)]
pub(super) struct Watchers {
    /// The beams still to follow: the edge that each leaves by, and its entries in `corners`.
    beams: Vec<(u32, Range<usize>)>,
    corners: Vec<DVec2>,
    /// The beam that is being followed, and two for clipping it.
    scratch: [Vec<DVec2>; 3],
}

impl Watchers {
    /// The polygons in order, and the work that it took; or `None` if that is too much.
    pub fn find(mut self, mesh: &NavMesh, sight: PlanBox) -> Option<(Vec<u32>, u32)> {
        let mut firsts = Vec::new();
        mesh.visit_polygons(sight, |polygon| firsts.push(polygon));
        firsts.sort_unstable();
        firsts.dedup();
        let (size, mut polygons) = (sight.max - sight.min, firsts.clone());
        let centre = sight.min + Point::new(size.x / 2, size.z / 2);
        let reach = size.as_dvec2().element_sum() / 2.0 + 4.0;
        for axis in [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)] {
            let frame = |point: Point| {
                DVec2::new(axis.dot(point - centre) as f64, axis.cross(point - centre) as f64)
            };
            self.scratch[0].clear();
            self.scratch[0].extend(
                [(-1.0, -reach), (1.0, -reach), (1.0, reach), (-1.0, reach)].map(DVec2::from),
            );
            for (id, edge) in firsts.iter().flat_map(|&polygon| mesh.numbered_edges(polygon)) {
                self.pass(id, edge, frame);
            }
            while let Some((through, corners)) = self.beams.pop() {
                self.scratch[0].clear();
                self.scratch[0].extend(self.corners.drain(corners));
                let edge = mesh.edge(through);
                // Each of the first polygons sends out all beams by itself.
                if firsts.binary_search(&edge.across).is_ok() {
                    continue;
                }
                polygons.push(edge.across);
                (polygons.len() <= firsts.len() + MAX_POLYGONS).then_some(())?;
                for (id, onward) in
                    mesh.numbered_edges(edge.across).filter(|&(id, _)| id != edge.twin)
                {
                    self.pass(id, onward, frame);
                }
            }
        }
        // Clipping takes several times as long as a step of plain sight.
        let work = 1 + 4 * polygons.len() as u32;
        polygons.sort_unstable();
        polygons.dedup();
        Some((polygons, work))
    }

    /// Stacks the part of the present beam that leaves a polygon by an edge.
    #[inline]
    fn pass(&mut self, id: u32, edge: &Edge, frame: impl Fn(Point) -> DVec2) {
        if edge.twin == NONE {
            return;
        }
        let [beam, half, both] = &mut self.scratch;
        let (right, left) = (frame(edge.start), frame(edge.end));
        clip(beam, half, |line| line.x * right.x + line.y - right.y);
        clip(half, both, |line| left.y - line.x * left.x - line.y);
        let fan = both.windows(2).map(|pair| (pair[0] - both[0]).perp_dot(pair[1] - both[0]));
        if fan.sum::<f64>() > THINNEST {
            self.beams.push((id, self.corners.len()..self.corners.len() + both.len()));
            self.corners.extend_from_slice(both);
        }
    }
}

#[inline]
fn clip(corners: &[DVec2], kept: &mut Vec<DVec2>, depth: impl Fn(DVec2) -> f64) {
    kept.clear();
    let Some(&last) = corners.last() else { return };
    let mut before = (last, depth(last));
    for &corner in corners {
        let own = depth(corner);
        if before.1 * own < 0.0 {
            kept.push(before.0.lerp(corner, before.1 / (before.1 - own)));
        }
        kept.extend((own >= 0.0).then_some(corner));
        before = (corner, own);
    }
}
