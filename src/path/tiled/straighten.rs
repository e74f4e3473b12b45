//! Pulls a path taut over each stretch of ground of one cost.

use crate::geometry::plan::Point;
use crate::navmesh::{AREA_COUNT, Location, NavMesh};
use crate::path::Corridor;
use crate::path::corners::Corner;
use crate::path::route::{Arrival, Query, Waypoint};

/// A string through a corridor may catch on a vertex in open ground. It is lifted over those, and
/// pulled again, this many times.
const MAX_PULLS: usize = 8;
/// Lattice steps by which it is lifted.
const LIFT: f64 = 256.0;

#[derive(Default)]
pub(in crate::path) struct Straightener {
    corridor: Corridor,
    crossed: Vec<u32>,
    /// The stretch that is being pulled, with both ends, and its next form.
    points: Vec<Location>,
    bends: Vec<Location>,
    result: Vec<Waypoint>,
}

impl Straightener {
    /// Each leg must lie on ground of the cost of its two waypoints.
    pub fn run(&mut self, query: &Query, waypoints: &mut Vec<Waypoint>) {
        let mesh = &*query.pathfinder.mesh;
        let goes_on = |last: &Waypoint, next: &Waypoint| {
            next.arrival == Arrival::Walk
                && query.rate(next.at.polygon) == query.rate(last.at.polygon)
        };
        self.result.clear();
        for stretch in waypoints.chunk_by(goes_on) {
            self.points.clear();
            self.points.extend(stretch.iter().map(|waypoint| waypoint.at));
            if stretch.len() > 2 {
                let rate = query.rate(stretch[0].at.polygon);
                let alike = (0..AREA_COUNT as u8).filter(|&area| query.filter.cost(area) == rate);
                let mask = query.filter.mask() & alike.fold(0, |mask, area| mask | 1 << area);
                let _ = (0..MAX_PULLS).try_for_each(|_| self.pull(mesh, mask));
            }
            self.result.push(stretch[0]);
            self.result.extend(self.points[1..].iter().copied().map(Waypoint::walk));
        }
        std::mem::swap(waypoints, &mut self.result);
    }

    /// `None` once there is nothing more to gain.
    fn pull(&mut self, mesh: &NavMesh, mask: u32) -> Option<()> {
        let Self { corridor, crossed, points, bends, .. } = self;
        crossed.clear();
        points.windows(2).all(|leg| mesh.walk_leg(leg[0], leg[1], mask, crossed)).then_some(())?;
        corridor.clear();
        corridor.extend(mesh, crossed);
        let (start, end) = (points[0], *points.last()?);
        let after = |bend: &crate::path::Bend| {
            (!bend.is_end).then(|| corridor.bend_after(mesh, *bend, end))
        };
        bends.clear();
        bends.extend(
            std::iter::successors(Some(corridor.first_bend(mesh, start, end)), after)
                .map(|bend| bend.at),
        );

        points.truncate(1);
        let mut is_taut = true;
        for pair in bends.windows(2) {
            let (last, [bend, next]) = (*points.last()?, [pair[0], pair[1]]);
            let mut spokes =
                mesh.numbered_edges(bend.polygon).filter(|(_, edge)| edge.start == bend.point);
            if spokes.any(|(spoke, _)| Corner::at(mesh, spoke, mask).is_some()) {
                points.push(bend);
            } else if mesh.walk_between(last, next, mask, |_| {}) {
                is_taut = false;
            } else {
                let towards =
                    |other: Location| (other.point - bend.point).as_dvec2().normalize_or_zero();
                let inward = (towards(last) + towards(next)).normalize_or_zero();
                let lifted = mesh.slide(
                    bend,
                    Point::nearest(bend.point.as_dvec2() + inward * LIFT),
                    mask,
                    |_| {},
                );
                let is_free = [last, next]
                    .into_iter()
                    .all(|other| mesh.walk_between(lifted, other, mask, |_| {}));
                is_taut &= !is_free;
                points.push(if is_free { lifted } else { bend });
            }
        }
        points.push(end);
        (!is_taut).then_some(())
    }
}
