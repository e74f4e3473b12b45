//! Random points within a circle, on the ground that is joined to its centre.

use std::collections::BTreeSet;

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::scatter::Lottery;
use super::{Filter, NavMesh, check_reach};
use crate::error::{Result, check_point, reserve};
use crate::random::Random;

/// Draws before the centre is returned. Nearly all of what is drawn from lies within the circle.
const MAX_DRAWS: usize = 256;
/// The cosine and sine of a sixteenth of a turn.
const SIXTEENTH_TURN: DVec2 = DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);

impl NavMesh {
    /// A point within `radius` of `centre` in plan view, on the open ground that can be reached
    /// on foot from there without leaving that circle. `None` if the nearest open ground is
    /// further from `centre` than `snap_distance`, or outside the circle.
    pub fn random_point_near(
        &self,
        centre: Vec3,
        radius: f32,
        snap_distance: f32,
        random: &mut Random,
        filter: &Filter,
    ) -> Result<Option<Vec3>> {
        Ok(self.random_points_near(centre, radius, snap_distance, 1, random, filter)?.pop())
    }

    /// The points that `count` calls of [`NavMesh::random_point_near`] give, or none. It finds the
    /// ground within the circle only once, which is nearly all of the work.
    pub fn random_points_near(
        &self,
        centre: Vec3,
        radius: f32,
        snap_distance: f32,
        count: usize,
        random: &mut Random,
        filter: &Filter,
    ) -> Result<Vec<Vec3>> {
        check_point("centre", centre)?;
        check_reach("radius", radius)?;
        check_reach("snap_distance", snap_distance)?;
        let mut points = reserve("points", count)?;
        let step = self.layout.lattice.step;
        let (middle, reach) = (centre.xz().as_dvec2() / step, f64::from(radius) / step);
        let start = self.locate(centre, snap_distance, filter.mask());
        // The slack covers rounding onto the lattice.
        let Some(start) = start.filter(|at| at.point.as_dvec2().distance(middle) <= reach + 2.0)
        else {
            return Ok(points);
        };
        let triangles = self.triangles_near(start.polygon, middle, reach, filter.mask());
        points.resize_with(count, || {
            let mut draws = (0..MAX_DRAWS).map_while(|_| triangles.draw_point(self, random));
            let inside = draws.find(|point| point.xz().distance(centre.xz()) <= radius);
            inside.unwrap_or_else(|| self.position(start))
        });
        Ok(points)
    }

    /// The ground that is joined to `start` within a circle, which is given in lattice steps.
    fn triangles_near(
        &self,
        start: u32,
        middle: DVec2,
        reach: f64,
        mask: u32,
    ) -> Lottery<(u32, [DVec2; 3])> {
        // A polygon's part of the circle is convex, so it can be crossed without leaving it.
        let mut triangles = Lottery::new();
        let mut entered = BTreeSet::from([start]);
        let mut pending = vec![start];
        while let Some(polygon) = pending.pop() {
            triangles.add_convex(polygon, &clip_near(self.outline(polygon), middle, reach));
            for edge in self.edges_of(polygon) {
                let offset = middle - edge.start.as_dvec2();
                let along = (edge.end - edge.start).as_dvec2();
                let foot = along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
                if foot.distance(offset) < reach
                    && self.is_open(edge.across, mask)
                    && entered.insert(edge.across)
                {
                    pending.push(edge.across);
                }
            }
        }
        triangles
    }
}

/// The part of a convex outline within the sixteen-sided figure round a circle.
fn clip_near(mut corners: Vec<DVec2>, middle: DVec2, reach: f64) -> Vec<DVec2> {
    let mut outward = DVec2::X;
    for _ in 0..16 {
        outward = SIXTEENTH_TURN.rotate(outward);
        let beyond = |corner: DVec2| (corner - middle).dot(outward) - reach;
        if corners.iter().all(|&corner| beyond(corner) <= 0.0) {
            continue;
        }
        let mut clipped = Vec::with_capacity(corners.len() + 1);
        for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (from, to) = (beyond(start), beyond(end));
            clipped.extend((from <= 0.0).then_some(start));
            clipped.extend((from * to < 0.0).then(|| start.lerp(end, from / (from - to))));
        }
        corners = clipped;
    }
    corners
}
