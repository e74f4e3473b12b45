//! Costs for a whole grid: Dijkstra's search with a bucket queue over padded rows.
//!
//! A bucket is narrower than the cheapest step, so its cells are final in any order. Where all
//! the ground round a cell costs the same, the search goes on only by the steps that no other path
//! takes as cheaply, diagonals first. That is about one step a cell in place of eight.

use std::sync::Arc;

use glam::IVec2;

use super::steps::{BLOCKED, STEPS, UNREACHED, allowed, check_cost, each_step, step_length};
use super::tiles::{SIDE, Tiles};
use super::work::Work;
use crate::error::{Result, reserve};

/// A bucket holds 64 costs.
const BUCKET_SHIFT: u32 = 6;
/// More than the dearest step spans.
const BUCKETS: usize = 512;
/// In place of the step by which a cell was reached.
const SEEDED: usize = 8;

/// By the step that reached a cell, and by its allowed steps: those worth taking.
static ONWARD: [[u8; 256]; 16] = {
    let mut table = [[0; 256]; 16];
    let mut index = 0;
    while index < 9 * 256 {
        let (came, steps) = (index / 256, index as u8);
        // Turned so that bit 0 goes straight on.
        let turned = steps.rotate_right(came as u32);
        let worthwhile: u8 = match came {
            SEEDED => 0xff,
            _ if came % 2 == 1 => 0b1000_0011,
            // A side is worth turning to only where a wall kept the cell before from doing so.
            _ => {
                1 | if turned & 0b1000 == 0 { 0b110 } else { 0 }
                    | if turned & 0b10_0000 == 0 { 0b1100_0000 } else { 0 }
            }
        };
        table[came][steps as usize] = (turned & worthwhile).rotate_left(came as u32);
        index += 1;
    }
    table
};

/// A grid as flat rows, with a blocked cell before and after each, and a blocked row above and
/// below.
struct Rows {
    stride: usize,
    weights: Vec<u8>,
    /// A cell's allowed steps. The high byte is its weight if its open neighbours have it too.
    surroundings: Vec<u16>,
    costs: Vec<i32>,
}

/// The cost from each cell to the nearest seed, and whether the budget sufficed. A step costs
/// its length times the weight of the cell that it leaves.
pub(super) fn spread(
    weights: &Tiles<u8>,
    seeds: &[IVec2],
    work: &mut Work,
) -> Result<(Tiles<i32>, bool)> {
    let mut rows = Rows::new(weights)?;
    let is_complete = rows.search(seeds, work)?;
    let mut costs = Tiles::new(weights.extent(), BLOCKED);
    for tile in 0..costs.tiles.len() {
        if weights.tiles[tile].as_flattened().iter().fold(0, |any, weight| any | weight) != 0 {
            let first = rows.index(costs.corner(tile));
            let mut cells = Arc::new([[0; SIDE]; SIDE]);
            for (row, from) in
                Arc::make_mut(&mut cells).iter_mut().zip(rows.costs[first..].chunks(rows.stride))
            {
                row.copy_from_slice(&from[..SIDE]);
            }
            costs.tiles[tile] = cells;
        }
    }
    Ok((costs, is_complete))
}

impl Rows {
    fn new(tiles: &Tiles<u8>) -> Result<Self> {
        let padded = tiles.extent() + 2;
        let (stride, count) = (padded.x as usize, padded.element_product() as usize);
        let (mut weights, mut surroundings, mut costs) =
            (reserve("cells", count)?, reserve("cells", count)?, reserve("cells", count)?);
        weights.resize(count, 0);
        for (row, weights) in (-1..).zip(weights.chunks_mut(stride)) {
            tiles.read_row(IVec2::new(-1, row), weights);
        }
        costs.extend(weights.iter().map(|&weight| if weight == 0 { BLOCKED } else { UNREACHED }));

        // Written over equal slices, so that it is vectorised.
        let (first, inner) = (stride + 1, count - 2 * (stride + 1));
        let around =
            offsets(stride).map(|offset| &weights[first.wrapping_add_signed(offset)..][..inner]);
        let own = &weights[first..][..inner];
        surroundings.resize(count, 0);
        for (index, surroundings) in surroundings[first..][..inner].iter_mut().enumerate() {
            let (mut open, mut even) = (0, own[index]);
            for (step, neighbours) in around.iter().enumerate() {
                let weight = neighbours[index];
                open |= if weight == 0 { 0 } else { 1 << step };
                even = if (weight == 0) | (weight == own[index]) { even } else { 0 };
            }
            *surroundings = u16::from_le_bytes([allowed(open), even]);
        }
        Ok(Self { stride, weights, surroundings, costs })
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }

    fn search(&mut self, seeds: &[IVec2], work: &mut Work) -> Result<bool> {
        // Each entry has a cell's index, and in its low four bits the step that reached it.
        let mut buckets: Box<[Vec<u32>; BUCKETS]> = Box::new(std::array::from_fn(|_| Vec::new()));
        for &seed in seeds {
            let index = self.index(seed);
            self.costs[index] = 0;
            buckets[0].push((index << 4 | SEEDED) as u32);
        }
        let offsets = offsets(self.stride);
        let (costs, surroundings, weights) =
            (&mut self.costs[..], &self.surroundings[..], &self.weights[..]);
        let (mut entries, mut bucket, mut empty) = (Vec::new(), 0, 0);
        while empty < BUCKETS {
            std::mem::swap(&mut entries, &mut buckets[bucket % BUCKETS]);
            empty = if entries.is_empty() { empty + 1 } else { 0 };
            let floor = (bucket << BUCKET_SHIFT) as i32;
            if empty == 0 {
                check_cost(floor)?;
            }
            if !work.spend(entries.len() as u32)? {
                costs
                    .iter_mut()
                    .filter(|cost| (floor.max(1)..BLOCKED).contains(cost))
                    .for_each(|cost| *cost = UNREACHED);
                return Ok(false);
            }
            for entry in entries.drain(..) {
                // A cell that was reached again more cheaply is expanded by the older entry too.
                // That offers only true costs, and is cheaper than telling the two apart.
                let (index, came) = (entry as usize >> 4, entry as usize & 15);
                let (cost, [steps, even]) = (costs[index], surroundings[index].to_le_bytes());
                let steps = if even == 0 { steps } else { ONWARD[came][usize::from(steps)] };
                for step in each_step(steps) {
                    let next = index.wrapping_add_signed(offsets[step]);
                    let weight = if even == 0 { weights[next] } else { even };
                    let offer = cost + step_length(step) * i32::from(weight);
                    if offer < costs[next] {
                        costs[next] = offer;
                        buckets[(offer >> BUCKET_SHIFT) as usize % BUCKETS]
                            .push((next << 4 | step) as u32);
                    }
                }
            }
            bucket += 1;
        }
        Ok(true)
    }
}

fn offsets(stride: usize) -> [isize; 8] {
    STEPS.map(|step| step.y as isize * stride as isize + step.x as isize)
}
