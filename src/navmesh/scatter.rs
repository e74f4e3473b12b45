//! Random points, uniform by area in plan view.

use glam::{DVec2, Vec3};

use super::{AREA_COUNT, Filter, NavMesh};
use crate::random::Random;

/// Things to choose from in proportion to their weights.
#[derive(Debug)]
pub(super) struct Lottery<T> {
    /// Each with the sum of the weights up to and including its own.
    entries: Vec<(f64, T)>,
}

impl<T> Lottery<T> {
    pub(super) fn new() -> Self {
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
    pub(super) fn add_convex(&mut self, polygon: u32, corners: &[DVec2]) {
        for pair in corners.windows(2).skip(1) {
            let doubled_area = (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]);
            self.add(doubled_area, (polygon, [corners[0], pair[0], pair[1]]));
        }
    }

    pub(super) fn draw_point(&self, mesh: &NavMesh, random: &mut Random) -> Option<Vec3> {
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

    pub(super) fn outline(&self, polygon: u32) -> Vec<DVec2> {
        self.edges_of(polygon).iter().map(|edge| edge.start.as_dvec2()).collect()
    }
}
