//! Brings costs up to date cell by cell, so that the work follows the size of the change.
//!
//! First every cell that has lost its way to a seed gives up its cost. Then Dijkstra's search
//! spreads from the rim of those cells, and from any that have opened. Costs are whole numbers, so
//! the result is exactly that of a new search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::lane::LaneSeeds;
use super::seeds::Seeds;
use super::steps::{BLOCKED, STEPS, UNREACHED, allowed, check_cost, each_step, step_length};
use super::tiles::{Tiles, cells_between};
use super::work::{CELL_RATE, Work};
use crate::error::Result;

/// What steps cost.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub weights: &'a Tiles<u8>,
    pub lane: Option<&'a LaneSeeds>,
}

impl Terrain<'_> {
    #[inline]
    fn step_cost(&self, from: IVec2, to: IVec2, step: usize) -> i32 {
        let weight = self.weights.get(from);
        match self.lane {
            Some(lane) => lane.step_cost(from, to, step, weight),
            None => step_length(step) * i32::from(weight),
        }
    }

    /// The least cost that a cell's neighbours offer it, and a bit for each step that gives it.
    pub fn best_steps(&self, costs: &Tiles<i32>, cell: IVec2) -> (i32, u8) {
        let (around, steps) = neighbours(costs, cell);
        each_step(steps).filter(|&step| around[step] < UNREACHED).fold(
            (UNREACHED, 0),
            |(least, bits), step| {
                let offer = around[step] + self.step_cost(cell, cell + STEPS[step], step);
                if offer < least {
                    (offer, 1 << step)
                } else {
                    (least, bits | u8::from(offer == least) << step)
                }
            },
        )
    }
}

/// The costs of the cells round one, and the steps that it may take.
#[inline]
fn neighbours(costs: &Tiles<i32>, cell: IVec2) -> ([i32; 8], u8) {
    let around = costs.around(cell);
    (around, allowed((0..8).fold(0, |open, step| open | u8::from(around[step] != BLOCKED) << step)))
}

pub(super) struct Repair<'a> {
    terrain: Terrain<'a>,
    seeds: &'a Seeds,
    pub costs: Tiles<i32>,
    /// By cost, then row and column.
    queue: BinaryHeap<Reverse<u64>>,
}

impl<'a> Repair<'a> {
    pub fn new(terrain: Terrain<'a>, seeds: &'a Seeds, costs: Tiles<i32>) -> Self {
        Self { terrain, seeds, costs, queue: BinaryHeap::new() }
    }

    /// Costs from nothing. Returns whether the budget sufficed; if not, the rest is unreached.
    pub async fn build(&mut self, work: &mut Work<'_>) -> Result<bool> {
        self.seeds.cells.iter().for_each(|&cell| self.offer(cell, 0));
        let is_complete = self.spread(work).await?;
        for (cost, cell) in self.queue.drain().map(unpack) {
            if cost > 0 && self.costs.get(cell) == cost {
                self.costs.set(cell, UNREACHED);
            }
        }
        Ok(is_complete)
    }

    /// `changed` has each cell whose weight differs, or which became or ceased to be a seed.
    /// Returns false, with the costs of no use, if the budget did not suffice.
    pub async fn run(&mut self, changed: &[IVec2], work: &mut Work<'_>) -> Result<bool> {
        for &cell in changed {
            let is_open = self.terrain.weights.get(cell) != 0;
            self.costs
                .set(cell, if is_open { self.costs.get(cell).min(UNREACHED) } else { BLOCKED });
        }
        let mut unsettled: Vec<IVec2> =
            changed.iter().flat_map(|&cell| cells_between(cell - 1, cell + 1)).collect();
        unsettled.sort_unstable_by_key(|cell| (cell.y, cell.x));
        unsettled.dedup();
        let mut doubted = unsettled.clone();
        while let Some(cell) = doubted.pop() {
            if work.is_due(CELL_RATE) {
                work.pause(CELL_RATE).await?;
            }
            let cost = self.costs.get(cell);
            if cost >= UNREACHED || self.best_offer(cell) <= cost {
                continue;
            }
            if !work.spend(1) {
                return Ok(false);
            }
            self.costs.set(cell, UNREACHED);
            unsettled.push(cell);
            let (around, steps) = neighbours(&self.costs, cell);
            let leaned_on_it = |&step: &usize| {
                around[step] < UNREACHED
                    && around[step] >= cost + self.terrain.step_cost(cell + STEPS[step], cell, step)
            };
            doubted.extend(each_step(steps).filter(leaned_on_it).map(|step| cell + STEPS[step]));
        }
        // Offers are gathered first, so that only the rim joins the queue.
        let is_open = |cell: &&IVec2| self.costs.get(**cell) != BLOCKED;
        let offers: Vec<_> =
            unsettled.iter().filter(is_open).map(|&cell| (cell, self.best_offer(cell))).collect();
        offers.into_iter().for_each(|(cell, cost)| self.offer(cell, cost));
        self.spread(work).await
    }

    fn best_offer(&self, cell: IVec2) -> i32 {
        if self.seeds.stop_in(cell).is_some() {
            0
        } else {
            self.terrain.best_steps(&self.costs, cell).0
        }
    }

    #[inline]
    fn offer(&mut self, cell: IVec2, cost: i32) {
        if cost < self.costs.get(cell) {
            self.costs.set(cell, cost);
            self.queue.push(Reverse((cost as u64) << 32 | (cell.y as u64) << 16 | cell.x as u64));
        }
    }

    async fn spread(&mut self, work: &mut Work<'_>) -> Result<bool> {
        while let Some(entry) = self.queue.pop() {
            if work.is_due(CELL_RATE) {
                work.pause(CELL_RATE).await?;
            }
            let (cost, cell) = unpack(entry);
            if cost != self.costs.get(cell) {
                continue;
            }
            check_cost(cost)?;
            if !work.spend(1) {
                self.queue.push(entry);
                return Ok(false);
            }
            let (around, steps) = neighbours(&self.costs, cell);
            for step in each_step(steps).filter(|&step| around[step] > cost) {
                let next = cell + STEPS[step];
                self.offer(next, cost + self.terrain.step_cost(next, cell, step));
            }
        }
        work.pause(CELL_RATE).await.map(|()| true)
    }
}

fn unpack(Reverse(entry): Reverse<u64>) -> (i32, IVec2) {
    ((entry >> 32) as i32, IVec2::new(i32::from(entry as u16), i32::from((entry >> 16) as u16)))
}
