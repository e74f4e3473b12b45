//! Random points, uniform by area in plan view.

use glam::{DVec2, Vec3};

use super::tile::TileCoordinate;
use super::{AREA_COUNT, Filter, NavMesh};
use crate::random::Random;

/// For each area, the tiles by how much of it they have.
pub(super) type AreaLotteries = Vec<Lottery<TileCoordinate>>;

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
        self.entries.last()?;
        self.holder(random.next_fraction() * self.total()).map(|(item, _)| item)
    }

    /// The item whose share a ticket falls in, and how far into that share.
    fn holder(&self, ticket: f64) -> Option<(&T, f64)> {
        let (_, others) = self.entries.split_last()?;
        let place = others.partition_point(|entry| entry.0 <= ticket);
        Some((&self.entries[place].1, ticket - others[..place].last().map_or(0.0, |entry| entry.0)))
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
    /// The open areas, by size.
    fn open_areas(&self, filter: &Filter) -> Lottery<(usize, &Lottery<TileCoordinate>)> {
        let by_area = self.by_area.get_or_init(|| {
            let mut by_area: AreaLotteries = (0..AREA_COUNT).map(|_| Lottery::new()).collect();
            for tile in self.mesh_tiles() {
                let mut sizes = [0.0; AREA_COUNT];
                for region in tile.regions.iter().filter(|region| !region.is_dropped) {
                    sizes[usize::from(region.area)] += region.doubled_size as f64 / 2.0;
                }
                by_area
                    .iter_mut()
                    .zip(sizes)
                    .for_each(|(own, size)| own.add(size, tile.stored.coordinate));
            }
            by_area
        });
        let mut open_areas = Lottery::new();
        for area in (0..AREA_COUNT).filter(|area| filter.mask() >> area & 1 != 0) {
            open_areas.add(by_area[area].total(), (area, &by_area[area]));
        }
        open_areas
    }

    fn random_polygon(&self, random: &mut Random, filter: &Filter) -> Option<u32> {
        let (area, tiles) = *self.open_areas(filter).draw(random)?;
        let (&coordinate, ticket) = tiles.holder(random.next_fraction() * tiles.total())?;
        let tile = self.mesh_tile(coordinate)?;
        let by_area = tile.by_area.get_or_init(|| {
            let mut by_area: Vec<Lottery<u32>> = (0..AREA_COUNT).map(|_| Lottery::new()).collect();
            for polygon in self.polygon_ids_of(tile) {
                by_area[usize::from(self.polygon(polygon).area)]
                    .add(self.plan_area(polygon), polygon);
            }
            by_area.into()
        });
        by_area[area].holder(ticket).map(|(&polygon, _)| polygon)
    }

    /// Square metres of open ground.
    pub(crate) fn open_area(&self, filter: &Filter) -> f64 {
        self.open_areas(filter).total() * self.layout.lattice.step * self.layout.lattice.step
    }

    /// A point anywhere on open ground, or `None` if there is none.
    pub fn random_point(&self, random: &mut Random, filter: &Filter) -> Option<Vec3> {
        let polygon = self.random_polygon(random, filter)?;
        let mut triangles = Lottery::new();
        triangles.add_convex(polygon, &self.outline(polygon));
        triangles.draw_point(self, random)
    }

    pub(super) fn outline(&self, polygon: u32) -> Vec<DVec2> {
        self.edges_of(polygon).iter().map(|edge| edge.start.as_dvec2()).collect()
    }
}
