//! Long paths over ground of uneven cost: Block A* (Yap and others, 2011), with tiles as blocks.
//!
//! Each tile has a table of the cheapest ways between samples on its rim, so the search takes a
//! whole tile in one step. The way that it finds is then pulled taut, and its crossings between
//! costs are slid to their best places.

mod cache;
mod sites;
mod straighten;
mod table;
mod way;

use std::sync::Arc;

pub(super) use cache::CostTables;
use cache::Priced;
use sites::SAMPLES_PER_SIDE;
pub(super) use straighten::Straightener;
use table::{LANES, Table};
use wide::f32x8;

use super::queue::Queue;
use super::route::{Query, Waypoint};
use super::sight::Sight;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{BORDERS, Location, NONE, NavMesh};
use crate::paged::page_of;

const FAR: f32x8 = f32x8::from_array([f32::INFINITY; LANES]);
const LANE_NUMBERS: f32x8 = f32x8::from_array([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);

/// The samples were too coarse for a way that smoothing improves by more than this factor, or if
/// the gap between two of them, on the dearest ground near, costs more than this share of it.
const MAX_SMOOTHING: f32 = 1.03;
const MAX_GAP_SHARE: f32 = 0.25;

/// A tile that the search has come to.
struct Block {
    priced: Arc<Priced>,
    /// What a rate of 1 costs.
    scale: f32,
    coordinate: TileCoordinate,
    page: u32,
    /// Where its ports start in the arrays of the search.
    first: usize,
    /// The blocks beyond its borders, once they are known.
    neighbours: [u32; BORDERS],
    /// Its place in the queue, or infinity.
    priority: f32,
}

impl Block {
    #[inline]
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

/// The ports of all blocks, end to end. Each array has [`LANES`] to spare at its end.
#[derive(Default)]
struct Ports {
    /// The least cost from the start so far, and the least that is left to the goal.
    costs: Vec<f32>,
    estimates: Vec<f32>,
    /// The least cost at which each was entered from outside its block.
    entries: Vec<f32>,
    /// The same, until the rest of its block has heard of it.
    news: Vec<f32>,
}

#[inline(always)]
fn lanes(values: &[f32], first: usize) -> f32x8 {
    f32x8::from_array(*values[first..].first_chunk().expect("the arrays have lanes to spare"))
}

#[inline(always)]
fn set_lanes(values: &mut [f32], first: usize, new: f32x8) {
    values[first..first + LANES].copy_from_slice(new.as_array());
}

fn least(values: f32x8) -> f32 {
    values
        .to_array()
        .into_iter()
        .fold(f32::INFINITY, |one, other| if other < one { other } else { one })
}

impl Ports {
    fn resize(&mut self, count: usize) {
        for values in [&mut self.costs, &mut self.estimates, &mut self.entries, &mut self.news] {
            values.resize(count, f32::INFINITY);
        }
    }

    /// The costs of up to [`LANES`] of the `count` ports from `first` on.
    #[inline(always)]
    fn leading_costs(&self, first: usize, count: usize) -> f32x8 {
        LANE_NUMBERS.simd_lt(f32x8::splat(count as f32)).select(lanes(&self.costs, first), FAR)
    }

    /// Enters the ports from `first` on. Returns the priorities of those that became cheaper.
    #[inline(always)]
    fn enter(&mut self, first: usize, offered: f32x8) -> f32x8 {
        let is_cheaper = offered.simd_lt(lanes(&self.costs, first));
        for values in [&mut self.costs, &mut self.entries, &mut self.news] {
            let known = lanes(values, first);
            set_lanes(values, first, is_cheaper.select(offered, known));
        }
        is_cheaper.select(offered + lanes(&self.estimates, first), FAR)
    }
}

/// Costs here are lattice steps times the filter's cost.
#[derive(Default)]
pub(super) struct TiledSearch {
    blocks: Vec<Block>,
    /// By page of polygons.
    block_of_page: Vec<u32>,
    ports: Ports,
    /// The sites and costs of the entries that one step carries on.
    carried: Vec<(usize, f32)>,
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
    pub async fn run(
        &mut self,
        query: &Query<'_>,
        least_cost: f32,
        budget: &mut u32,
        waypoints: &mut Vec<Waypoint>,
    ) -> Option<f32> {
        // The last search may have been dropped while it was paused.
        self.drop_blocks();
        let found = self.search(query, least_cost, budget).await.and_then(|()| {
            let last =
                self.best.1.or_else(|| self.most_promising(query).filter(|_| *budget == 0))?;
            self.write_waypoints(query, last, waypoints).map(|()| self.best.0)
        });
        // The tables are let go of, since the mesh may be about to change.
        self.drop_blocks();
        found
    }

    fn drop_blocks(&mut self) {
        self.blocks.drain(..).for_each(|block| self.block_of_page[block.page as usize] = NONE);
    }

    /// Whether the last way, which costs this once it is smoothed, is as good as a finer search's.
    pub fn is_trusted(&self, mesh: &NavMesh, cost: f32) -> bool {
        let gap = self.dearest * mesh.layout.tile_steps as f32 / SAMPLES_PER_SIDE;
        cost.is_finite() && self.best.0 <= cost * MAX_SMOOTHING && gap <= cost * MAX_GAP_SHARE
    }

    async fn search(&mut self, query: &Query<'_>, least_cost: f32, budget: &mut u32) -> Option<()> {
        let (mesh, links) = (&*query.pathfinder.mesh, query.pathfinder.links());
        self.block_of_page
            .resize(self.block_of_page.len().max(page_of(mesh.polygon_id_limit()) as usize), NONE);
        self.ports.resize(0);
        self.ports.resize(LANES);
        self.queue.clear();
        self.dearest = 0.0;
        (self.best, self.least_rate) =
            ((f32::INFINITY, None), links.cheapest_rates(query.filter, least_cost).0);
        // The start's block is the first, and the goal's the second.
        self.look_from(query, 0, query.start)?;
        self.look_from(query, 1, query.goal)?;
        for (group, &costs) in self.to_ports[0].iter().enumerate() {
            set_lanes(&mut self.ports.costs, group * LANES, costs);
        }
        self.pass_on(query, 0)?;
        while let Some((priority, block)) =
            self.queue.pop().filter(|entry| entry.0 < self.best.0 && *budget > 0)
        {
            if priority == self.blocks[block as usize].priority {
                let work = self.expand(block);
                *budget = budget.saturating_sub(work);
                self.pass_on(query, block)?;
                query.pause.wait(*budget).await;
            }
        }
        Some(())
    }

    fn block_at(&mut self, query: &Query, coordinate: TileCoordinate) -> Option<u32> {
        let pathfinder = query.pathfinder;
        let tables = pathfinder.cost_tables().of_tile(coordinate)?;
        let page = tables.page;
        if self.block_of_page[page as usize] == NONE {
            let (priced, scale) = tables.get(pathfinder, coordinate, query.filter)?;
            let (table, first) = (priced.table.as_ref()?, self.ports.costs.len() - LANES);
            self.ports.resize(first + (table.width + 1) * LANES);
            let goal = (query.goal.point - table.origin).as_vec2();
            for (group, &[x, z]) in table.points.iter().enumerate() {
                let (x, z) = (x - goal.x, z - goal.y);
                let estimates = (x * x + z * z).sqrt() * self.least_rate;
                set_lanes(&mut self.ports.estimates, first + group * LANES, estimates);
            }
            self.dearest = self.dearest.max(priced.dearest * scale);
            self.block_of_page[page as usize] = self.blocks.len() as u32;
            let (neighbours, priority) = ([NONE; BORDERS], f32::INFINITY);
            self.blocks.push(Block {
                priced,
                scale,
                coordinate,
                page,
                first,
                neighbours,
                priority,
            });
        }
        Some(self.block_of_page[page as usize])
    }

    fn look_from(&mut self, query: &Query, side: usize, at: Location) -> Option<()> {
        let mesh = &*query.pathfinder.mesh;
        let block = self.block_at(query, mesh.tile_of(at.polygon).coordinate)?;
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
        let (block, ports) = (&mut self.blocks[id as usize], &mut self.ports);
        block.priority = f32::INFINITY;
        let table = block.table();
        self.carried.clear();
        for site in (0..table.width).map(|group| group * LANES) {
            let news = lanes(&ports.news, block.first + site);
            set_lanes(&mut ports.news, block.first + site, FAR);
            let priorities = news + lanes(&ports.estimates, block.first + site);
            let mut useful = priorities.simd_lt(f32x8::splat(self.best.0)).to_bitmask();
            while useful != 0 {
                let lane = useful.trailing_zeros() as usize;
                useful &= useful - 1;
                self.carried.push((site + lane, news.as_array()[lane]));
            }
        }
        let (costs, _) = ports.costs[block.first..][..table.width * LANES].as_chunks_mut();
        for &(site, cost) in &self.carried {
            for (own, &onward) in costs.iter_mut().zip(table.row(site)) {
                *own = f32x8::from_array(*own).fast_min(onward * block.scale + cost).to_array();
            }
        }
        for &(site, cost) in self.carried.iter().filter(|_| id == 1) {
            let whole = cost + self.to_ports[1][site / LANES].as_array()[site % LANES];
            if whole < self.best.0 {
                self.best = (whole, Some(Port { block: id, site }));
            }
        }
        8 + self.carried.len() as u32
    }

    /// Enters what lies beyond the ports of a block.
    #[inline]
    fn pass_on(&mut self, query: &Query, id: u32) -> Option<()> {
        let block = &self.blocks[id as usize];
        let (first, coordinate) = (block.first, block.coordinate);
        let (starts, count) = (block.table().sites.first_ports, block.table().sites.port_count());
        for border in 0..BORDERS {
            let (own, count) = (first + starts[border], starts[border + 1] - starts[border]);
            let groups = (0..count.div_ceil(LANES)).map(|group| group * LANES);
            let mut beyond = self.blocks[id as usize].neighbours[border];
            if beyond == NONE {
                let is_useful = |done: usize| {
                    let costs = self.ports.leading_costs(own + done, count - done);
                    let priorities = costs + lanes(&self.ports.estimates, own + done);
                    priorities.simd_lt(f32x8::splat(self.best.0)).any()
                };
                if !groups.clone().any(is_useful) {
                    continue;
                }
                beyond = self.block_at(query, coordinate.beyond(border))?;
                self.blocks[id as usize].neighbours[border] = beyond;
                self.blocks[beyond as usize].neighbours[border ^ 1] = id;
            }
            let other = &self.blocks[beyond as usize];
            let theirs = other.first + other.table().sites.first_ports[border ^ 1];
            let priorities = groups.fold(FAR, |priorities, done| {
                let costs = self.ports.leading_costs(own + done, count - done);
                priorities.fast_min(self.ports.enter(theirs + done, costs))
            });
            self.queue_block(beyond, least(priorities));
        }
        for site in starts[BORDERS]..count {
            let end = self.blocks[id as usize].table().sites.link_ends[site - starts[BORDERS]];
            let (pathfinder, cost) = (query.pathfinder, self.ports.costs[first + site]);
            if cost < self.best.0 && pathfinder.can_enter(end, query.filter.mask()) {
                let toll = pathfinder.links().cost(&pathfinder.mesh, end, query.filter);
                let far = self.link_port(query, end ^ 1)?;
                let mut offered = FAR;
                offered.as_mut_array()[0] = cost + toll / pathfinder.mesh.step();
                let place = self.blocks[far.block as usize].first + far.site;
                let priorities = self.ports.enter(place, offered);
                self.queue_block(far.block, least(priorities));
            }
        }
        Some(())
    }

    fn link_port(&mut self, query: &Query, end: u32) -> Option<Port> {
        let at = query.pathfinder.links().on_mesh.end(end)?;
        let block = self.block_at(query, query.pathfinder.mesh.tile_of(at.polygon).coordinate)?;
        let sites = &self.blocks[block as usize].table().sites;
        Some(Port {
            block,
            site: sites.first_ports[BORDERS] + sites.link_ends.binary_search(&end).ok()?,
        })
    }

    #[inline]
    fn queue_block(&mut self, id: u32, priority: f32) {
        let block = &mut self.blocks[id as usize];
        if priority < block.priority {
            block.priority = priority;
            self.queue.push(priority, id);
        }
    }
}
