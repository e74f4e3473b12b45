//! One node's look over the ground that costs what its own does.

use glam::DVec2;

use super::nodes::Ground;
use super::{GoalMap, Window};
use crate::geometry::plan::Point;
use crate::navmesh::{Edge, Location, NavMesh};
use crate::path::sight::{Observer, Sight, Wedge};

struct Look<'a> {
    map: &'a GoalMap,
    mesh: &'a NavMesh,
    /// The node's window in its own polygon.
    root: Window,
    rate: f32,
    mask: u32,
    windows: &'a mut Vec<(u32, Window)>,
}

impl GoalMap {
    /// Adds the windows of the node that has `root`, each with its polygon. Those beyond the
    /// polygons that hold it take one each from `allowance`; returns false if that ran out.
    pub(super) fn look(
        &self,
        ground: &Ground,
        root: Window,
        sight: &mut Sight,
        allowance: &mut u32,
        windows: &mut Vec<(u32, Window)>,
    ) -> bool {
        let (mesh, polygon) = (ground.mesh, root.node.polygon);
        let (rate, mask) = (ground.rate(polygon), ground.sight_mask(polygon));
        sight.stand_at(mesh, Location { polygon, point: root.eye }, mask);
        windows.extend(sight.roots.iter().map(|&polygon| (polygon, root)));
        let look = &mut Look { map: self, mesh, root, rate, mask, windows };
        sight.look(mesh, root.eye, &root.wedge, allowance, look)
    }
}

impl Look<'_> {
    /// The least costs of an edge's start and end, by the nodes before this one that look in by it.
    #[inline]
    fn ceilings(&self, polygon: u32, entry: u32) -> [f32; 2] {
        let mut least = [f32::INFINITY; 2];
        for own in self.map.windows(polygon) {
            if own.entry == entry && own.rank() < self.root.rank() {
                least = [least[0].min(own.ceilings[0]), least[1].min(own.ceilings[1])];
            }
        }
        least
    }
}

impl Observer for Look<'_> {
    fn vertex(&mut self, _spoke: &Edge) -> bool {
        false
    }

    /// Sight stops at an edge if all that it covers of it is cheaper by way of one of its ends.
    fn passes(&mut self, id: u32, edge: &Edge, wedge: &Wedge) -> bool {
        if !self.mesh.is_open(edge.across, self.mask) {
            return false;
        }
        let ends = [(edge.start - self.root.eye).as_dvec2(), (edge.end - self.root.eye).as_dvec2()];
        let meeting = |side: Point| -> DVec2 {
            let side = side.as_dvec2();
            let (before, after) = (side.perp_dot(ends[0]), side.perp_dot(ends[1]));
            ends[0].lerp(
                ends[1],
                if before == after { 0.0 } else { (before / (before - after)).clamp(0.0, 1.0) },
            )
        };
        let covered = [meeting(wedge.right), meeting(wedge.left)];
        let walk = |from: DVec2, to: DVec2| self.rate * from.distance(to) as f32;
        let costs = covered.map(|place| self.root.label.cost() + walk(DVec2::ZERO, place));
        let (near, far) = (self.ceilings(edge.polygon, id), self.ceilings(edge.across, edge.twin));
        let is_beaten = |end: usize| {
            let by_end = near[end].min(far[1 - end]) + walk(ends[end], covered[1 - end]);
            costs[1 - end] > by_end * 1.0001 + 8.0 * self.rate
        };
        if is_beaten(0) || is_beaten(1) {
            return false;
        }
        let ceilings = [1, 0].map(|end| costs[end] + walk(covered[end], ends[end]));
        let window = Window { wedge: *wedge, entry: edge.twin, ceilings, ..self.root };
        self.windows.push((edge.across, window));
        true
    }
}
