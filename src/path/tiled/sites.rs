//! The places in one tile where a cheapest way may bend, and the straight lines between them.

use std::ops::Range;

use glam::DVec2;

use crate::geometry::plan::Point;
use crate::groups::Groups;
use crate::navmesh::{AREA_COUNT, BORDERS, Edge, Location, MeshTile, NONE, NavMesh, corner_walls};
use crate::path::corners::Corner;
use crate::path::links::Links;
use crate::path::sight::{Observer, Sight, Wedge};

/// Samples along a seam as long as a tile's side. A border between costs has twice as many.
pub(super) const SAMPLES_PER_SIDE: f32 = 8.0;
/// Where the cost rises by these factors, that is doubled, and doubled again.
const STEEP_RISES: [f32; 2] = [3.0, 10.0];
/// The cost of stepping from one site to another at the same place. It keeps ways from circling.
const HOP: f32 = 4.0;

/// The cost of each area that a tile has, as a multiple of its cheapest; infinite if it is closed.
/// So filters that differ only elsewhere, or only in scale, share a table.
pub(super) type Rates = [f32; AREA_COUNT];

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub at: Location,
    /// The edge that it is a sample of, or [`NONE`].
    pub edge: u32,
    /// If ways only bend here to go round a wall.
    corner: Option<Corner>,
}

pub(super) struct Sites {
    /// The ports come first: those of each border in turn, and then the ends of links.
    pub all: Vec<Site>,
    pub first_ports: [usize; BORDERS + 1],
    /// In order.
    pub link_ends: Vec<u32>,
    polygons: Range<u32>,
    /// The sites in each polygon, with their points.
    in_polygon: Groups<(u32, Point)>,
}

/// The ground of one tile under its rates.
#[derive(Clone, Copy)]
struct Prices<'a> {
    mesh: &'a NavMesh,
    polygons: &'a Range<u32>,
    rates: &'a Rates,
}

impl Prices<'_> {
    /// Infinite for a wall, for closed ground and for other tiles.
    #[inline]
    fn of(self, polygon: u32) -> f32 {
        match self.polygons.contains(&polygon) {
            true => self.rates[usize::from(self.mesh.polygon(polygon).area)],
            false => f32::INFINITY,
        }
    }
}

impl Sites {
    pub fn port_count(&self) -> usize {
        self.first_ports[BORDERS] + self.link_ends.len()
    }

    /// Also returns the pairs of sites that are at one place, on ground of two costs.
    pub fn new(
        mesh: &NavMesh,
        links: &Links,
        tile: &MeshTile,
        rates: &Rates,
    ) -> (Self, Vec<[u32; 2]>) {
        let prices = Prices { mesh, polygons: &tile.polygons, rates };
        let spacing = mesh.layout.tile_steps as f32 / SAMPLES_PER_SIDE;
        let (mut all, mut first_ports) = (Vec::<Site>::new(), [0; BORDERS + 1]);
        for (border, portals) in tile.portals.iter().enumerate() {
            for (&id, edge) in portals.iter().map(|id| (id, mesh.edge(*id))) {
                // Both tiles must have the same points in the same order.
                let ends = [edge.start.min(edge.end), edge.start.max(edge.end)];
                all.extend(samples(ends, spacing).map(|place| Site {
                    at: Location { polygon: edge.polygon, point: Point::nearest(place) },
                    edge: id,
                    corner: None,
                }));
            }
            first_ports[border + 1] = all.len();
        }
        let regions = (tile.polygons.start..).take(tile.regions.len());
        let mut link_ends: Vec<u32> =
            regions.flat_map(|id| links.on_mesh.in_region(id)).copied().collect();
        link_ends.sort_unstable();
        let ends = link_ends.iter().filter_map(|&end| links.on_mesh.end(end));
        all.extend(ends.map(|at| Site { at, edge: NONE, corner: None }));

        let (mut placed, mut hops) = (Vec::new(), Vec::new());
        let mut sight = Sight::default();
        for (id, site) in (0..).zip(&all).filter(|(_, site)| prices.of(site.at.polygon).is_finite())
        {
            sight.stand_at(mesh, site.at, u32::MAX);
            let own =
                sight.roots.iter().filter(|&&root| prices.of(root) == prices.of(site.at.polygon));
            placed.extend(own.map(|&root| (root, id)));
        }
        add_vertices(prices, tile, &mut all, &mut placed, &mut hops);
        for (id, edge) in tile.edges.clone().map(|id| (id, mesh.edge(id))) {
            let rise = prices.of(edge.across) / prices.of(edge.polygon);
            if rise > 1.0 && rise.is_finite() {
                let halvings = STEEP_RISES.iter().filter(|&&steep| rise >= steep).count();
                for place in samples([edge.start, edge.end], spacing / (2 << halvings) as f32) {
                    let near = mesh.settle_closely(edge.polygon, place);
                    let far = near
                        .and_then(|near| mesh.settle_closely(edge.across, near.point.as_dvec2()));
                    let Some((near, far)) = near.zip(far) else { continue };
                    let first = all.len() as u32;
                    all.extend([(near, id), (far, edge.twin)].map(|(at, edge)| Site {
                        at,
                        edge,
                        corner: None,
                    }));
                    placed.extend([(near.polygon, first), (far.polygon, first + 1)]);
                    hops.push([first, first + 1]);
                }
            }
        }
        let entries = placed.iter().map(|&(polygon, site)| {
            (polygon - tile.polygons.start, (site, all[site as usize].at.point))
        });
        let in_polygon = Groups::new(tile.polygons.len(), entries);
        (Self { all, first_ports, link_ends, polygons: tile.polygons.clone(), in_polygon }, hops)
    }

    /// Visits the sites that a place sees over ground of its own cost, with the cost of the walk to
    /// each; some of them twice.
    pub fn look(
        &self,
        mesh: &NavMesh,
        rates: &Rates,
        at: Location,
        sight: &mut Sight,
        found: impl FnMut(u32, f32),
    ) {
        let prices = Prices { mesh, polygons: &self.polygons, rates };
        let rate = prices.of(at.polygon);
        let alike = (0..AREA_COUNT).filter(|&area| rates[area] == rate);
        sight.stand_at(mesh, at, alike.fold(0, |mask, area| mask | 1 << area));
        sight.roots.retain(|root| self.polygons.contains(root));
        if rate.is_finite() {
            let mut observer = Look { sites: self, prices, rate, eye: at.point, found };
            sight.look(mesh, at.point, &Wedge::ALL, &mut { u32::MAX }, &mut observer);
        }
    }

    /// For each site, those that it leads to and at what cost.
    pub fn find_lines(
        &self,
        mesh: &NavMesh,
        rates: &Rates,
        hops: &[[u32; 2]],
        sight: &mut Sight,
    ) -> Groups<(u32, f32)> {
        let mut pairs: Vec<_> = hops.iter().map(|&[one, other]| (one, other, HOP)).collect();
        let mut seen_from = vec![NONE; self.all.len()];
        for (id, site) in (0..).zip(&self.all) {
            self.look(mesh, rates, site.at, sight, |other, cost| {
                if other > id && std::mem::replace(&mut seen_from[other as usize], id) != id {
                    let far = &self.all[other as usize];
                    let offset = far.at.point - site.at.point;
                    let is_tangent =
                        |own: &Site| own.corner.is_none_or(|own| own.hand(offset).is_some());
                    pairs.extend((is_tangent(site) && is_tangent(far)).then_some((
                        id,
                        other,
                        cost.max(HOP),
                    )));
                }
            });
        }
        let both_ways = pairs
            .iter()
            .flat_map(|&(one, other, cost)| [(one, (other, cost)), (other, (one, cost))]);
        Groups::new(self.all.len(), both_ways)
    }
}

/// Points about `spacing` apart. The outer ones are near the ends, where ways often pass.
fn samples([start, end]: [Point; 2], spacing: f32) -> impl Iterator<Item = DVec2> {
    /// The share of a gap that is left at each end.
    const INSET: f64 = 0.15;
    let gaps = ((start.distance(end) / spacing + 0.6) as u32).min(64);
    let share = move |index: u32| (f64::from(index) + INSET) / (f64::from(gaps) + 2.0 * INSET);
    (0..=gaps).map(move |index| start.as_dvec2().lerp(end.as_dvec2(), share(index)))
}

/// Adds a site for each run of one cost round a vertex, if it is a corner or meets another cost.
fn add_vertices(
    prices: Prices,
    tile: &MeshTile,
    all: &mut Vec<Site>,
    placed: &mut Vec<(u32, u32)>,
    hops: &mut Vec<[u32; 2]>,
) {
    let mesh = prices.mesh;
    // The first spoke of each run with its site, and that of the run after it.
    let (mut firsts, mut followers) = (Vec::new(), Vec::new());
    for (first, leaving) in tile.edges.clone().map(|id| (id, mesh.edge(id))) {
        let (rate, before) = (prices.of(leaving.polygon), prices.of(leaving.across));
        if !rate.is_finite() || rate == before {
            continue;
        }
        let (site, known) = (all.len() as u32, placed.len());
        let mut spoke = first;
        let arriving = loop {
            let polygon = mesh.edge(spoke).polygon;
            let arriving = mesh.edge(mesh.polygon(polygon).previous(spoke));
            placed.push((polygon, site));
            if prices.of(arriving.across) != rate {
                break arriving;
            }
            spoke = arriving.twin;
        };
        let has_follower = prices.of(arriving.across).is_finite();
        let is_junction = before.is_finite() || has_follower;
        let corner = corner_walls(leaving, arriving).map(Corner::between);
        if !is_junction && corner.is_none() {
            placed.truncate(known);
            continue;
        }
        all.push(Site {
            at: leaving.start_location(),
            edge: NONE,
            corner: corner.filter(|_| !is_junction),
        });
        firsts.push((first, site));
        followers.extend(has_follower.then_some((site, arriving.twin)));
    }
    for (site, spoke) in followers {
        let next = firsts.binary_search_by_key(&spoke, |run| run.0);
        hops.extend(next.ok().map(|next| [site, firsts[next].1]));
    }
}

struct Look<'a, F> {
    sites: &'a Sites,
    prices: Prices<'a>,
    rate: f32,
    eye: Point,
    found: F,
}

impl<F: FnMut(u32, f32)> Observer for Look<'_, F> {
    #[inline]
    fn vertex(&mut self, _: &Edge) -> bool {
        false
    }

    #[inline]
    fn polygon(&mut self, polygon: u32, wedge: &Wedge) {
        for &(site, point) in self.sites.in_polygon.get(polygon - self.sites.polygons.start) {
            if wedge.contains(point - self.eye) {
                (self.found)(site, self.eye.distance(point) * self.rate);
            }
        }
    }

    #[inline]
    fn passes(&mut self, _: u32, edge: &Edge, _: &Wedge) -> bool {
        self.prices.of(edge.across) == self.rate
    }
}
