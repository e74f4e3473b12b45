//! Random points, uniform by area in plan view.

use std::collections::BTreeSet;

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::{AREA_COUNT, Filter, NavMesh, check_reach};
use crate::error::{Result, check_point};
use crate::random::Random;

/// Draws before the centre is returned. Nearly all of what is drawn from lies within the circle.
const MOST_DRAWS: usize = 256;
/// The cosine and sine of a sixteenth of a turn.
const SIXTEENTH_TURN: DVec2 = DVec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);

/// Things to choose from in proportion to their weights.
#[derive(Debug)]
pub(super) struct Lottery<T> {
    /// Each with the sum of the weights up to and including its own.
    entries: Vec<(f64, T)>,
}

impl<T> Lottery<T> {
    fn new() -> Self {
        Self { entries: Vec::new() }
    }

    fn total(&self) -> f64 {
        self.entries.last().map_or(0.0, |entry| entry.0)
    }

    fn add(&mut self, weight: f64, item: T) {
        if weight > 0.0 {
            self.entries.push((self.total() + weight, item));
        }
    }

    fn draw(&self, random: &mut Random) -> Option<&T> {
        let (_, others) = self.entries.split_last()?;
        let ticket = random.next_fraction() * self.total();
        Some(&self.entries[others.partition_point(|entry| entry.0 <= ticket)].1)
    }
}

/// Triangles in lattice steps, each with the polygon that it is part of.
impl Lottery<(u32, [DVec2; 3])> {
    fn add_convex(&mut self, polygon: u32, corners: &[DVec2]) {
        for pair in corners.windows(2).skip(1) {
            let doubled_area = (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]);
            self.add(doubled_area, (polygon, [corners[0], pair[0], pair[1]]));
        }
    }

    fn draw_point(&self, mesh: &NavMesh, random: &mut Random) -> Option<Vec3> {
        let &(polygon, [a, b, c]) = self.draw(random)?;
        let shares = DVec2::new(random.next_fraction(), random.next_fraction());
        let shares = if shares.element_sum() > 1.0 { 1.0 - shares } else { shares };
        Some(mesh.position(mesh.settle(polygon, a + (b - a) * shares.x + (c - a) * shares.y)))
    }
}

impl NavMesh {
    /// The polygons of each open area.
    fn open_areas(&self, filter: &Filter) -> Lottery<&Lottery<u32>> {
        let by_area = self.index.by_area.get_or_init(|| {
            let mut by_area: Vec<Lottery<u32>> = (0..AREA_COUNT).map(|_| Lottery::new()).collect();
            for (id, polygon) in (0..).zip(&self.polygons) {
                by_area[usize::from(polygon.area)].add(polygon.plan_area(&self.edges), id);
            }
            by_area
        });
        let mut open_areas = Lottery::new();
        for area in (0..AREA_COUNT).filter(|area| filter.mask() >> area & 1 != 0) {
            open_areas.add(by_area[area].total(), &by_area[area]);
        }
        open_areas
    }

    /// Square metres of open ground.
    pub(crate) fn open_area(&self, filter: &Filter) -> f64 {
        self.open_areas(filter).total() * self.layout.lattice.step * self.layout.lattice.step
    }

    /// A point anywhere on open ground, or `None` if there is none.
    pub fn random_point(&self, random: &mut Random, filter: &Filter) -> Option<Vec3> {
        let polygon = *self.open_areas(filter).draw(random)?.draw(random)?;
        let mut triangles = Lottery::new();
        triangles.add_convex(polygon, &self.outline(polygon));
        triangles.draw_point(self, random)
    }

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
        check_point("centre", centre)?;
        check_reach("radius", radius)?;
        check_reach("snap_distance", snap_distance)?;
        let step = self.layout.lattice.step;
        let (middle, reach) = (centre.xz().as_dvec2() / step, f64::from(radius) / step);
        let start = self.locate(centre, snap_distance, filter.mask());
        // The slack covers rounding onto the lattice.
        let Some(start) = start.filter(|at| at.point.as_dvec2().distance(middle) <= reach + 2.0)
        else {
            return Ok(None);
        };

        // A polygon's part of the circle is convex, so it can be crossed without leaving it.
        let mut triangles = Lottery::new();
        let mut entered = BTreeSet::from([start.polygon]);
        let mut pending = vec![start.polygon];
        while let Some(polygon) = pending.pop() {
            triangles.add_convex(polygon, &clip_near(self.outline(polygon), middle, reach));
            for edge in self.edges_of(polygon) {
                let offset = middle - edge.start.as_dvec2();
                let along = (edge.end - edge.start).as_dvec2();
                let foot = along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
                if foot.distance(offset) < reach
                    && self.is_open(edge.across, filter.mask())
                    && entered.insert(edge.across)
                {
                    pending.push(edge.across);
                }
            }
        }
        let mut draws = (0..MOST_DRAWS).map_while(|_| triangles.draw_point(self, random));
        let inside = draws.find(|point| point.xz().distance(centre.xz()) <= radius);
        Ok(Some(inside.unwrap_or_else(|| self.position(start))))
    }

    fn outline(&self, polygon: u32) -> Vec<DVec2> {
        self.edges_of(polygon).iter().map(|edge| edge.start.as_dvec2()).collect()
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
