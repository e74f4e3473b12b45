//! Long paths over ground of uneven cost: Block A* (Yap and others, 2011), with tiles as blocks.
//!
//! Each tile has a table of the cheapest ways between samples on its rim, so the search takes a
//! whole tile in one step. The way that it finds is then pulled taut, and its crossings between
//! costs are slid to their best places.

mod cache;
mod sites;
mod straighten;
mod table;

use std::sync::Arc;

pub(super) use cache::CostTables;
use cache::Priced;
use sites::SAMPLES_PER_SIDE;
pub(super) use straighten::Straightener;
use table::{LANES, Table};
use wide::f32x8;

use super::queue::Queue;
use super::route::{Arrival, Query, Waypoint};
use super::sight::Sight;
use crate::navmesh::{BORDERS, Location, MeshTile, NONE, NavMesh};
use crate::paged::page_of;

const FAR: f32x8 = f32x8::from_array([f32::INFINITY; LANES]);

/// The samples were too coarse for a way that smoothing improves by more than this factor, or if
/// the gap between two of them, on the dearest ground near, costs more than this share of it.
const MAX_SMOOTHING: f32 = 1.03;
const MAX_GAP_SHARE: f32 = 0.25;

/// A tile that the search has come to.
struct Block {
    priced: Arc<Priced>,
    /// What a rate of 1 costs.
    scale: f32,
    page: u32,
    /// Where its ports start in the arrays of the search, in groups of [`LANES`].
    first: usize,
    /// The blocks beyond its borders, once they are known.
    neighbours: [u32; BORDERS],
    /// Its place in the queue, or infinity.
    priority: f32,
}

impl Block {
    fn table(&self) -> &Table {
        self.priced.table.as_ref().expect("only a tile with a table becomes a block")
    }
}

/// A port of a block.
#[derive(Clone, Copy, PartialEq)]
struct Port {
    block: u32,
    site: usize,
}

/// How a port was entered from outside its block.
#[derive(Clone, Copy)]
struct Entry {
    cost: f32,
    from: Port,
    /// Whether the rest of its block has yet to hear of it.
    is_new: bool,
}

/// Costs here are lattice steps times the filter's cost.
#[derive(Default)]
pub(super) struct TiledSearch {
    blocks: Vec<Block>,
    /// By page of polygons.
    block_of_page: Vec<u32>,
    /// By port: the least cost from the start so far, and the least that is left to the goal.
    costs: Vec<f32x8>,
    estimates: Vec<f32x8>,
    entries: Vec<Entry>,
    /// The costs of one block before a step.
    earlier: Vec<f32x8>,
    queue: Queue,
    /// The least cost of a step as the crow flies.
    least_rate: f32,
    /// For the start and the goal: the sites that each sees, and the cost to each port of its tile.
    legs: [Vec<(u32, f32)>; 2],
    to_ports: [Vec<f32x8>; 2],
    best: (f32, Option<Port>),
    /// The highest cost of open ground in any block.
    dearest: f32,
    sight: Sight,
    way: Vec<Port>,
}

impl TiledSearch {
    /// For ends in different tiles. Returns the cost of the waypoints if they reach the goal, and
    /// infinity if the budget ran out. `None` if the tables know no way.
    pub fn run(
        &mut self,
        query: &Query,
        least_cost: f32,
        budget: &mut u32,
        waypoints: &mut Vec<Waypoint>,
    ) -> Option<f32> {
        let found = self.search(query, least_cost, budget).and_then(|()| {
            let last = self.best.1.or_else(|| self.most_promising().filter(|_| *budget == 0))?;
            self.write_waypoints(query, last, waypoints).map(|()| self.best.0)
        });
        // The tables are let go of, since the mesh may be about to change.
        self.blocks.drain(..).for_each(|block| self.block_of_page[block.page as usize] = NONE);
        found
    }

    /// Whether the last way, which costs this once it is smoothed, is as good as a finer search's.
    pub fn is_trusted(&self, mesh: &NavMesh, cost: f32) -> bool {
        let gap = self.dearest * mesh.layout.tile_steps as f32 / SAMPLES_PER_SIDE;
        cost.is_finite() && self.best.0 <= cost * MAX_SMOOTHING && gap <= cost * MAX_GAP_SHARE
    }

    fn search(&mut self, query: &Query, least_cost: f32, budget: &mut u32) -> Option<()> {
        let (mesh, links) = (&*query.pathfinder.mesh, query.pathfinder.links());
        self.block_of_page
            .resize(self.block_of_page.len().max(page_of(mesh.polygon_id_limit()) as usize), NONE);
        self.costs.clear();
        self.estimates.clear();
        self.entries.clear();
        self.queue.clear();
        self.dearest = 0.0;
        (self.best, self.least_rate) =
            ((f32::INFINITY, None), links.cheapest_rates(query.filter, least_cost).0);
        // The start's block is the first, and the goal's the second.
        self.look_from(query, 0, query.start)?;
        self.look_from(query, 1, query.goal)?;
        self.earlier.clear();
        self.earlier.resize(self.to_ports[0].len(), FAR);
        self.costs[..self.earlier.len()].copy_from_slice(&self.to_ports[0]);
        self.pass_on(query, 0)?;
        while let Some((priority, block)) =
            self.queue.pop().filter(|entry| entry.0 < self.best.0 && *budget > 0)
        {
            if priority == self.blocks[block as usize].priority {
                let work = self.expand(block);
                *budget = budget.saturating_sub(work);
                self.pass_on(query, block)?;
            }
        }
        Some(())
    }

    fn block_of(&mut self, query: &Query, tile: &MeshTile) -> Option<u32> {
        let page = page_of(tile.polygons.start);
        if self.block_of_page[page as usize] == NONE {
            let pathfinder = query.pathfinder;
            let (priced, scale) = pathfinder.cost_tables().get(
                &pathfinder.mesh,
                pathfinder.links(),
                tile,
                query.filter,
            )?;
            let (table, first) = (priced.table.as_ref()?, self.costs.len());
            let goal = (query.goal.point - table.sites.all.first()?.at.point).as_vec2();
            self.estimates.extend(table.points.iter().map(|&[x, z]| {
                let (x, z) = (x - goal.x, z - goal.y);
                (x * x + z * z).sqrt() * self.least_rate
            }));
            let open = priced.rates.iter().filter(|rate| rate.is_finite());
            self.dearest = open.fold(self.dearest, |dearest, rate| dearest.max(rate * scale));
            self.costs.resize(first + table.width, FAR);
            let unentered =
                Entry { cost: f32::INFINITY, from: Port { block: NONE, site: 0 }, is_new: false };
            self.entries.resize(self.costs.len() * LANES, unentered);
            self.block_of_page[page as usize] = self.blocks.len() as u32;
            let (neighbours, priority) = ([NONE; BORDERS], f32::INFINITY);
            self.blocks.push(Block { priced, scale, page, first, neighbours, priority });
        }
        Some(self.block_of_page[page as usize])
    }

    fn look_from(&mut self, query: &Query, side: usize, at: Location) -> Option<()> {
        let mesh = &*query.pathfinder.mesh;
        let block = self.block_of(query, mesh.tile_with(at.polygon))?;
        let (block, legs) = (&self.blocks[block as usize], &mut self.legs[side]);
        let (table, to_ports) = (block.table(), &mut self.to_ports[side]);
        legs.clear();
        table.sites.look(mesh, &block.priced.rates, at, &mut self.sight, |site, cost| {
            legs.push((site, cost))
        });
        to_ports.clear();
        to_ports.resize(table.width, FAR);
        for &(site, cost) in &*legs {
            for (own, &onward) in to_ports.iter_mut().zip(table.row(site as usize)) {
                *own = own.fast_min((onward + cost) * block.scale);
            }
        }
        Some(())
    }

    /// Carries the new entries of a block to its other ports. Returns the work.
    #[inline]
    fn expand(&mut self, id: u32) -> u32 {
        let block = &mut self.blocks[id as usize];
        block.priority = f32::INFINITY;
        let (table, mut work) = (block.table(), 8);
        let costs = &mut self.costs[block.first..][..table.width];
        self.earlier.clear();
        self.earlier.extend_from_slice(costs);
        let entries = &mut self.entries[block.first * LANES..][..table.sites.port_count()];
        for (site, entry) in entries.iter_mut().enumerate().filter(|(_, entry)| entry.is_new) {
            (entry.is_new, work) = (false, work + 1);
            for (own, &onward) in costs.iter_mut().zip(table.row(site)) {
                *own = own.fast_min(onward * block.scale + entry.cost);
            }
            if id == 1 {
                let whole = entry.cost + self.to_ports[1][site / LANES].as_array()[site % LANES];
                if whole < self.best.0 {
                    self.best = (whole, Some(Port { block: id, site }));
                }
            }
        }
        work
    }

    /// Enters what lies beyond the ports of a block that have become cheaper.
    #[inline]
    fn pass_on(&mut self, query: &Query, id: u32) -> Option<()> {
        let (pathfinder, mesh) = (query.pathfinder, &*query.pathfinder.mesh);
        let (first, starts) =
            (self.blocks[id as usize].first, self.blocks[id as usize].table().sites.first_ports);
        let mut border = 0;
        for group in 0..self.earlier.len() {
            let (costs, estimates) = (self.costs[first + group], self.estimates[first + group]);
            let is_useful = costs.simd_lt(self.earlier[group])
                & (costs + estimates).simd_lt(f32x8::splat(self.best.0));
            let mut lanes = is_useful.to_bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let (from, cost) =
                    (Port { block: id, site: group * LANES + lane }, costs.as_array()[lane]);
                while border < BORDERS && from.site >= starts[border + 1] {
                    border += 1;
                }
                let sites = &self.blocks[id as usize].table().sites;
                if border < BORDERS {
                    let mut block = self.blocks[id as usize].neighbours[border];
                    if block == NONE {
                        let beyond = mesh.edge(sites.all[from.site].edge).across;
                        block = self.block_of(query, mesh.tile_with(beyond))?;
                        self.blocks[id as usize].neighbours[border] = block;
                    }
                    let theirs = self.blocks[block as usize].table().sites.first_ports[border ^ 1];
                    self.enter(
                        from,
                        Port { block, site: theirs + from.site - starts[border] },
                        cost,
                    );
                    continue;
                }
                let (end, links) =
                    (sites.link_ends[from.site - starts[BORDERS]], pathfinder.links());
                if let Some((_, far)) =
                    links.crossing(end).filter(|_| pathfinder.can_enter(end, query.filter.mask()))
                {
                    let block = self.block_of(query, mesh.tile_with(far.polygon))?;
                    let theirs = &self.blocks[block as usize].table().sites;
                    let site = theirs.first_ports[BORDERS]
                        + theirs.link_ends.binary_search(&(end ^ 1)).ok()?;
                    self.enter(
                        from,
                        Port { block, site },
                        cost + links.cost(mesh, end, query.filter) / mesh.step(),
                    );
                }
            }
        }
        Some(())
    }

    #[inline]
    fn enter(&mut self, from: Port, port: Port, cost: f32) {
        let block = &mut self.blocks[port.block as usize];
        let (group, lane) = (block.first + port.site / LANES, port.site % LANES);
        let known = &mut self.costs[group].as_mut_array()[lane];
        if cost < *known {
            *known = cost;
            self.entries[group * LANES + lane] = Entry { cost, from, is_new: true };
            let priority = cost + self.estimates[group].as_array()[lane];
            if priority < block.priority {
                block.priority = priority;
                self.queue.push(priority, port.block);
            }
        }
    }

    fn entry(&self, port: Port) -> &Entry {
        &self.entries[self.blocks[port.block as usize].first * LANES + port.site]
    }

    /// The port nearest to the goal that has been entered, and that is open.
    fn most_promising(&self) -> Option<Port> {
        let ports = (0..).zip(&self.blocks).flat_map(|(id, block)| {
            (0..block.table().sites.port_count()).map(move |site| (Port { block: id, site }, block))
        });
        let entered = ports.filter(|(port, _)| self.entry(*port).cost.is_finite());
        let left = |(port, block): &(Port, &Block)| {
            self.estimates[block.first + port.site / LANES].as_array()[port.site % LANES].to_bits()
        };
        entered.min_by_key(left).map(|(port, _)| self.entry(port).from)
    }

    /// The sites from the start's or the goal's best leg to a port of its tile.
    fn way_from_end(&self, side: usize, port: usize) -> Option<impl Iterator<Item = Port>> {
        let table = self.blocks[side].table();
        let whole =
            |&&(site, cost): &&(u32, f32)| (cost + table.cost(site as usize, port)).to_bits();
        let &(site, _) = self.legs[side].iter().min_by_key(whole)?;
        Some(table.way(site as usize, port).map(move |site| Port { block: side as u32, site }))
    }

    /// `last` is where the goal's tile is entered, or for a partial path, any port that is reached.
    fn write_waypoints(
        &mut self,
        query: &Query,
        last: Port,
        waypoints: &mut Vec<Waypoint>,
    ) -> Option<()> {
        let (mut way, mut exit) = (std::mem::take(&mut self.way), last);
        way.clear();
        if self.best.1.is_some() {
            way.extend(self.way_from_end(1, last.site)?);
            exit = self.entry(last).from;
        }
        // Back from block to block. Each is left where the cheapest of its entries leads.
        loop {
            let block = &self.blocks[exit.block as usize];
            let table = block.table();
            let by_entry = |site: usize| {
                let cost = table.cost(site, exit.site) * block.scale
                    + self.entry(Port { site, ..exit }).cost;
                (cost.to_bits(), site)
            };
            let (cost, site) = (0..table.sites.port_count()).map(by_entry).min()?;
            if exit.block == 0
                && self.to_ports[0][exit.site / LANES].as_array()[exit.site % LANES].to_bits()
                    <= cost
            {
                break;
            }
            (f32::from_bits(cost).is_finite() && way.len() < self.entries.len()).then_some(())?;
            way.extend(table.way(exit.site, site).map(|site| Port { site, ..exit }));
            exit = self.entry(Port { site, ..exit }).from;
        }
        let known = way.len();
        way.extend(self.way_from_end(0, exit.site)?);
        way[known..].reverse();

        waypoints.clear();
        waypoints.push(Waypoint::walk(query.start));
        let (mesh, mut before) = (&*query.pathfinder.mesh, None);
        for &port in way.iter().rev() {
            let sites = &self.blocks[port.block as usize].table().sites;
            let (site, link) =
                (sites.all[port.site], port.site.checked_sub(sites.first_ports[BORDERS]));
            let end = link.and_then(|index| sites.link_ends.get(index));
            let arrival = match (before, end) {
                (Some((from, _)), Some(&end)) if self.came_by_link(from, port) => {
                    Arrival::Link(end ^ 1)
                }
                (Some((_, edge)), _) if edge != NONE && mesh.edge(edge).twin == site.edge => {
                    let is_border =
                        query.rate(mesh.edge(edge).polygon) != query.rate(site.at.polygon);
                    if is_border { Arrival::Border(edge) } else { Arrival::Walk }
                }
                _ => Arrival::Walk,
            };
            waypoints.push(Waypoint { at: site.at, arrival });
            before = Some((port, site.edge));
        }
        waypoints.extend(self.best.1.map(|_| Waypoint::walk(query.goal)));
        self.way = way;
        Some(())
    }

    /// Both ends of a link may be in one tile, and in sight of each other.
    fn came_by_link(&self, from: Port, port: Port) -> bool {
        let entry = self.entry(port);
        let block = &self.blocks[port.block as usize];
        let known = self.costs[block.first + port.site / LANES].as_array()[port.site % LANES];
        entry.from == from && (from.block != port.block || entry.cost <= known)
    }
}
