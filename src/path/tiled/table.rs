//! The cheapest ways within one tile, under one set of costs.
//!
//! A *site* is a place where a way may bend, on ground of one cost. A *port* is a site through
//! which ways leave the tile: a sample on a seam, or the end of a link. The table has the cost from
//! every site to every port.

use wide::f32x8;

use super::sites::{Rates, Sites};
use crate::geometry::plan::Point;
use crate::navmesh::{MeshTile, NavMesh};
use crate::path::links::Links;
use crate::path::sight::Sight;

pub(super) const LANES: usize = 8;
/// A tile with more sites, or more sites times ports, has no table.
const MAX_SITES: usize = 2048;
const MAX_ENTRIES: usize = 1 << 17;

pub(super) struct Table {
    pub sites: Sites,
    /// Groups of [`LANES`] ports in a row.
    pub width: usize,
    /// A row for each site, in lattice steps times the rates. Ports that cannot be reached, and
    /// those that fill up a row, are infinitely far.
    costs: Vec<f32x8>,
    /// In the same order: the next site on the way to the port.
    onward: Vec<[u16; LANES]>,
    /// The ports' x and z, from `origin`.
    pub points: Vec<[f32x8; 2]>,
    pub origin: Point,
}

impl Table {
    pub fn new(mesh: &NavMesh, links: &Links, tile: &MeshTile, rates: &Rates) -> Option<Self> {
        let (sites, hops) = Sites::new(mesh, links, tile, rates);
        let (count, width) = (sites.all.len(), sites.port_count().div_ceil(LANES));
        if count > MAX_SITES || count * width * LANES > MAX_ENTRIES {
            return None;
        }
        let lines = sites.find_lines(mesh, rates, &hops, &mut Sight::default());

        // Bellman and Ford's search from all ports at once.
        let mut costs = vec![f32x8::splat(f32::INFINITY); count * width];
        let mut onward = vec![f32x8::ZERO; count * width];
        let mut points = vec![[f32x8::ZERO; 2]; width];
        let origin = sites.all.first()?.at.point;
        let mut is_due = vec![false; count * width];
        for port in 0..sites.port_count() {
            let (group, lane) = (port / LANES, port % LANES);
            costs[port * width + group].as_mut_array()[lane] = 0.0;
            is_due[port * width + group] = true;
            let offset = (sites.all[port].at.point - origin).as_vec2();
            (0..2).for_each(|axis| points[group][axis].as_mut_array()[lane] = offset[axis]);
        }
        for group in 0..width {
            let mut is_settled = false;
            while !std::mem::replace(&mut is_settled, true) {
                for site in 0..count {
                    if !std::mem::take(&mut is_due[site * width + group]) {
                        continue;
                    }
                    let (own, name) = (costs[site * width + group], f32x8::splat(site as f32));
                    for &(other, cost) in lines.get(site as u32) {
                        let place = other as usize * width + group;
                        let is_cheaper = (own + cost).simd_lt(costs[place]);
                        costs[place] = (own + cost).fast_min(costs[place]);
                        onward[place] = is_cheaper.select(name, onward[place]);
                        is_due[place] |= is_cheaper.any();
                    }
                    is_settled = false;
                }
            }
        }
        let onward =
            onward.into_iter().map(|sites| sites.to_array().map(|site| site as u16)).collect();
        Some(Self { sites, width, costs, onward, points, origin })
    }

    #[inline]
    pub fn row(&self, site: usize) -> &[f32x8] {
        &self.costs[site * self.width..][..self.width]
    }

    #[inline]
    pub fn cost(&self, site: usize, port: usize) -> f32 {
        self.row(site)[port / LANES].as_array()[port % LANES]
    }

    /// The sites from this one to a port that it reaches, with both.
    pub fn way(&self, site: usize, port: usize) -> impl Iterator<Item = usize> {
        let next = move |&site: &usize| {
            (site != port)
                .then(|| self.onward[site * self.width + port / LANES][port % LANES].into())
        };
        std::iter::successors(Some(site), next).take(self.sites.all.len())
    }
}
