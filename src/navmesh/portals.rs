//! The edges between polygons that a path crosses.

use glam::{Vec3, Vec3Swizzles};

use super::{Filter, Location, NavMesh};
use crate::error::{Result, check_point};

impl NavMesh {
    /// The middle of each edge that a walk through `corners` crosses, in order. Lines through them
    /// keep away from the walls' corners that a shortest path touches. An edge on the border of
    /// a tile may only be a cut through open ground, so it is crossed as straight as it can be at an
    /// agent's height from its ends.
    ///
    /// `None` if a corner is off the open ground, or no straight walk leads to the next.
    pub fn portal_middles(&self, corners: &[Vec3], filter: &Filter) -> Result<Option<Vec<Vec3>>> {
        corners.iter().try_for_each(|&corner| check_point("corner", corner))?;
        let locate = |&corner: &Vec3| self.locate(corner, self.layout.step_height, filter.mask());
        let corners: Option<Vec<_>> = corners.iter().map(locate).collect();
        Ok(corners.and_then(|corners| self.middles_along(&corners, filter.mask())))
    }

    fn middles_along(&self, corners: &[Location], mask: u32) -> Option<Vec<Vec3>> {
        let (portals, mut points) = (self.portals_along(corners, mask)?, Vec::new());
        let (mut last, end) = (self.position(*corners.first()?), self.position(*corners.last()?));
        let ends = |portal: u32| self.edge_ends(self.edge(portal));
        let middle = |portal: u32| ends(portal)[0].midpoint(ends(portal)[1]);
        for run in portals.split_inclusive(|&portal| !self.is_seam(portal)) {
            let (seams, inner) = match run.split_last() {
                Some((&inner, seams)) if !self.is_seam(inner) => (seams, Some(middle(inner))),
                _ => (run, None),
            };
            for &seam in seams {
                // The radius would not do as a margin, since such ground often has none.
                last = crossing(ends(seam), [last, inner.unwrap_or(end)], self.layout.agent_height);
                points.push(last);
            }
            points.extend(inner);
            last = inner.unwrap_or(last);
        }
        Some(points)
    }

    fn portals_along(&self, corners: &[Location], mask: u32) -> Option<Vec<u32>> {
        let mut crossed = Vec::new();
        for leg in corners.windows(2) {
            self.walk_leg(leg[0], leg[1], mask, &mut crossed).then_some(())?;
        }
        // A corner is located in any polygon at its vertex, so a walk may go there and come back.
        let mut portals: Vec<u32> = Vec::new();
        for id in crossed {
            if portals.pop_if(|back| self.edge(*back).polygon == self.edge(id).across).is_none() {
                portals.push(id);
            }
        }
        Some(portals)
    }

    fn is_seam(&self, portal: u32) -> bool {
        let edge = self.edge(portal);
        self.tile_of(edge.polygon).coordinate != self.tile_of(edge.across).coordinate
    }
}

/// The point of an edge that is nearest to a line, of those that keep `margin` from both of its
/// ends. On a shorter edge it is the middle.
fn crossing([start, end]: [Vec3; 2], [from, to]: [Vec3; 2], margin: f32) -> Vec3 {
    let [first, last] = [start, end].map(|at| (to - from).xz().perp_dot((at - from).xz()));
    let share = if first == last { 0.5 } else { first / (first - last) };
    let least = (margin / start.distance(end)).min(0.5);
    start.lerp(end, share.clamp(least, 1.0 - least))
}
