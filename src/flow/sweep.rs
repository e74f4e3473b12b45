//! Costs for a whole grid. Tiles are taken cheapest first, as Dijkstra's search takes cells.
//!
//! Within a tile, rows take offers from the row above, then from the row below, and so on until
//! none changes. That does some work twice, but on whole rows at once and in the nearest cache.
//! A tile is taken again whenever a neighbour has something better to offer it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::IVec2;

use super::steps::{BLOCKED, DIAGONAL, STRAIGHT, UNREACHED, check_cost};
use super::tiles::{SIDE, Tile, Tiles};
use super::window::{FIRST, Line, Window};
use super::work::{SWEEP_RATE, TILE_BATCH, Work};
use crate::error::Result;
use crate::simd::vectorised;

/// Above every cost, and above [`BLOCKED`] too.
const NO_OFFER: u32 = u32::MAX;

/// What a tile has been offered since it was last taken.
#[derive(Clone, Copy)]
struct Offers {
    least: u32,
    /// The row of the least one.
    row: u32,
    /// A bit for each row that has one.
    rows: u32,
}

impl Offers {
    const NONE: Self = Self { least: NO_OFFER, row: 0, rows: 0 };
}

struct Search {
    costs: Tiles<i32>,
    offers: Vec<Offers>,
    /// By least offer, then tile.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

/// The cost from each cell to the nearest seed. A step costs its length times the weight of the
/// cell that it leaves. The budget must cover every open cell.
pub(super) async fn spread(
    weights: &Tiles<u8>,
    seeds: &[IVec2],
    work: &mut Work<'_>,
) -> Result<Tiles<i32>> {
    let mut search = Search {
        costs: unreached(weights, work).await?,
        offers: vec![Offers::NONE; weights.tiles.len()],
        queue: BinaryHeap::new(),
    };
    for &seed in seeds {
        search.costs.set(seed, 0);
        super::tiles::cells_between(seed - 1, seed + 1)
            .for_each(|cell| search.offer(cell, 0, 1 << (cell.y as usize % SIDE)));
    }
    work.spend(seeds.len() as u32);
    while !search.queue.is_empty() {
        sweep_until_due(&mut search, weights, work)?;
        work.pause(SWEEP_RATE).await?;
    }
    Ok(search.costs)
}

fn sweep_until_due(search: &mut Search, weights: &Tiles<u8>, work: &mut Work) -> Result<()> {
    vectorised(
        #[inline(always)]
        || {
            let mut window = Window::new();
            while !work.is_due(SWEEP_RATE)
                && let Some(Reverse((least, tile))) = search.queue.pop()
            {
                let tile = tile as usize;
                if least == search.offers[tile].least {
                    check_cost(least as i32)?;
                    let offers = std::mem::replace(&mut search.offers[tile], Offers::NONE);
                    window.load(&search.costs, tile);
                    let changed = settle(&mut window, &weights.tiles[tile], offers);
                    if changed != 0 {
                        search.tell_neighbours(&window, tile, changed);
                        work.spend(search.store(&window, tile, changed));
                    }
                }
            }
            Ok(())
        },
    )
}

/// Costs in which no open cell has been reached.
pub(super) async fn unreached(weights: &Tiles<u8>, work: &Work<'_>) -> Result<Tiles<i32>> {
    let mut costs = Tiles::new(weights.extent(), BLOCKED);
    for (costs, weights) in costs.tiles.chunks_mut(TILE_BATCH).zip(weights.tiles.chunks(TILE_BATCH))
    {
        vectorised(
            #[inline(always)]
            || open_tiles(costs, weights),
        );
        work.charge(weights.len()).await?;
    }
    Ok(costs)
}

#[inline(always)]
fn open_tiles(costs: &mut [Arc<Tile<i32>>], weights: &[Arc<Tile<u8>>]) {
    let mut cells = [[0; SIDE]; SIDE];
    for (costs, weights) in costs.iter_mut().zip(weights) {
        let mut any_open = 0;
        for (cost, &weight) in cells.as_flattened_mut().iter_mut().zip(weights.as_flattened()) {
            *cost = if weight == 0 { BLOCKED } else { UNREACHED };
            any_open |= weight;
        }
        if any_open != 0 {
            *costs = Arc::new(cells);
        }
    }
}

impl Search {
    /// `cell` gets the least offer, and `rows` are those of its tile that get any.
    #[inline]
    fn offer(&mut self, cell: IVec2, least: u32, rows: u32) {
        let Some(tile) = self.costs.tile_of(cell) else { return };
        let offers = &mut self.offers[tile];
        offers.rows |= rows;
        if least < offers.least {
            (offers.least, offers.row) = (least, cell.y as u32 % SIDE as u32);
            self.queue.push(Reverse((least, tile as u32)));
        }
    }

    /// Passes on what the changed cells of the tile's rim might offer to the ring round it.
    #[inline(always)]
    fn tell_neighbours(&mut self, window: &Window, tile: usize, changed: u32) {
        let corner = self.costs.corner(tile);
        for (inner, outer) in [(0, -1), (SIDE - 1, SIDE as i32)] {
            // One place more than the ring's side at each end, so that it has no special cases.
            let (mut rim, mut ring) = ([UNREACHED; SIDE + 4], [0; SIDE + 2]);
            let old = &self.costs.tiles[tile];
            for row in 0..SIDE {
                let cost = window.0[row + 1][FIRST + inner];
                rim[row + 2] = if cost < old[row][inner] { cost } else { UNREACHED };
            }
            for (cost, line) in ring.iter_mut().zip(&window.0) {
                *cost = line[FIRST.wrapping_add_signed(outer as isize)];
            }
            self.offer_side(&rim, &ring, corner + IVec2::new(outer, 0), IVec2::Y);

            if changed >> inner & 1 != 0 {
                let old = &self.costs.tiles[tile][inner];
                for column in 0..SIDE {
                    let cost = window.0[inner + 1][FIRST + column];
                    rim[column + 2] = if cost < old[column] { cost } else { UNREACHED };
                }
                ring.copy_from_slice(&window.0[(outer + 1) as usize][FIRST - 1..][..SIDE + 2]);
                self.offer_side(&rim, &ring, corner + IVec2::new(0, outer), IVec2::X);
            }
        }
    }

    /// The ring's side runs `along` from the cell before `first`. Weights and corners are not
    /// looked at, so an offer may turn out to be none.
    #[inline(always)]
    fn offer_side(
        &mut self,
        rim: &[i32; SIDE + 4],
        ring: &[i32; SIDE + 2],
        first: IVec2,
        along: IVec2,
    ) {
        let best = |place: usize| {
            let diagonal = rim[place].min(rim[place + 2]) as u32 + DIAGONAL as u32;
            let offer = diagonal.min(rim[place + 1] as u32 + STRAIGHT as u32);
            if (offer < ring[place] as u32) & (ring[place] != BLOCKED) { offer } else { NO_OFFER }
        };
        let (mut offers, mut least) = ([0; SIDE], NO_OFFER);
        for (place, offer) in offers.iter_mut().enumerate() {
            *offer = best(place + 1);
            least = least.min(*offer);
        }
        if least != NO_OFFER {
            let (mut offered, mut cheapest) = (0, 0_u32);
            for (place, &offer) in offers.iter().enumerate() {
                offered |= if offer == NO_OFFER { 0 } else { 1 << place };
                cheapest |= if offer == least { 1 << place } else { 0 };
            }
            let cell = first + along * cheapest.trailing_zeros() as i32;
            let rows = if along == IVec2::Y { offered } else { 1 << (cell.y as usize % SIDE) };
            self.offer(cell, least, rows);
        }
        // The ring's corners belong to both sides, and are told by one.
        if along == IVec2::X {
            for place in [0, SIDE + 1] {
                let cell = first + along * (place as i32 - 1);
                if best(place) != NO_OFFER {
                    self.offer(cell, best(place), 1 << (cell.y as usize % SIDE));
                }
            }
        }
    }

    /// Returns how many cells have been reached for the first time.
    #[inline(always)]
    fn store(&mut self, window: &Window, tile: usize, mut changed: u32) -> u32 {
        let (costs, mut reached) = (Arc::make_mut(&mut self.costs.tiles[tile]), [0; SIDE]);
        while changed != 0 {
            let row = changed.trailing_zeros() as usize % SIDE;
            changed &= changed - 1;
            let new = &window.0[row + 1][FIRST..][..SIDE];
            for ((reached, &old), &new) in reached.iter_mut().zip(&costs[row]).zip(new) {
                *reached += u32::from((old == UNREACHED) & (new != UNREACHED));
            }
            costs[row].copy_from_slice(new);
        }
        reached.iter().sum()
    }
}

/// Lowers the tile's costs until no cell has a better offer. Returns a bit for each changed row.
#[inline(always)]
fn settle(window: &mut Window, weights: &Tile<u8>, offers: Offers) -> u32 {
    // The rows that may gain from the row above them, and from the row below.
    let (mut from_above, mut from_below, mut changed) = (offers.rows, offers.rows, 0);
    // Starting at the cheapest row, the first sweeps go the way that the costs do.
    let mut allowed = u32::MAX << offers.row;
    while from_above | from_below != 0 {
        while from_above & allowed != 0 {
            let row = (from_above & allowed).trailing_zeros() as usize % SIDE;
            from_above &= !(1 << row);
            let (before, after) = window.0.split_at_mut(row + 1);
            if relax(&mut after[0], &before[row], &weights[row]) {
                let bit = 1 << row;
                (from_above, from_below) = (from_above | bit << 1, from_below | bit >> 1);
                changed |= bit;
            }
        }
        allowed = u32::MAX;
        while from_below != 0 {
            let row = from_below.ilog2() as usize;
            from_below &= !(1 << row);
            let (before, after) = window.0.split_at_mut(row + 2);
            if relax(&mut before[row + 1], &after[0], &weights[row]) {
                let bit = 1 << row;
                (from_above, from_below) = (from_above | bit << 1, from_below | bit >> 1);
                changed |= bit;
            }
        }
    }
    changed
}

/// Gives a row the best offers of a row beside it, and of its own cells. Returns whether it
/// changed. Sums are unsigned, so one that starts from a marker is above every cost.
#[inline(always)]
fn relax(line: &mut Line, beside: &Line, weights: &[u8; SIDE]) -> bool {
    let closed = |cost: i32| if cost == BLOCKED { NO_OFFER } else { 0 };
    let (mut lowered, mut straight, mut difference) = ([0; SIDE], [0; SIDE], 0);
    for column in 0..SIDE {
        let (place, weight) = (FIRST + column, u32::from(weights[column]));
        let (left, own, right) = (line[place - 1], line[place], line[place + 1]);
        let diagonal =
            |from: i32, past: i32| (from as u32 + weight * DIAGONAL as u32) | closed(past);
        let by_diagonal = diagonal(beside[place - 1], left).min(diagonal(beside[place + 1], right))
            | closed(beside[place]);
        straight[column] = if weight == 0 { 1 << 31 } else { weight * STRAIGHT as u32 };
        let by_straight = beside[place].min(left).min(right) as u32 + straight[column];
        lowered[column] = (own as u32).min(by_straight).min(by_diagonal | closed(own)) as i32;
        difference |= own ^ lowered[column];
    }
    if difference == 0 {
        return false;
    }
    line[FIRST..FIRST + SIDE].copy_from_slice(&lowered);

    // Most rows need no more. Only the shadow of a wall has runs along them.
    let (mut gains_from_left, mut gains_from_right) = (0, 0);
    for column in 0..SIDE {
        let own = lowered[column] as u32;
        let gain = |from: i32| own ^ own.min(from as u32 + straight[column]);
        gains_from_left |= gain(line[FIRST + column - 1]);
        gains_from_right |= gain(line[FIRST + column + 1]);
    }
    if gains_from_left | gains_from_right != 0 {
        let cells = line[FIRST..FIRST + SIDE].iter_mut().zip(&straight);
        if gains_from_left != 0 {
            run(cells);
        }
        if gains_from_right != 0 {
            run(line[FIRST..FIRST + SIDE].iter_mut().zip(&straight).rev());
        }
    }
    true
}

/// Offers each cell the one before it.
#[inline(always)]
fn run<'a>(cells: impl Iterator<Item = (&'a mut i32, &'a u32)>) {
    let mut before = BLOCKED as u32;
    for (cost, step) in cells {
        before = (*cost as u32).min(before + step);
        *cost = before as i32;
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, Vec3};

    use crate::Random;
    use crate::flow::{CostGrid, Goal, GridField, GridFieldOptions, GridLayout};
    use crate::simd::KEEPS_TO_BASELINE;

    #[test]
    fn both_vector_widths_agree_with_the_search_by_cells() {
        for seed in 0..40 {
            let (mut random, side) = (Random::new(seed), 30 + 3 * seed as u32);
            let layout =
                GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width: side, height: 160 - side };
            let (walls, dearest) = (5 + seed % 8 * 5, [1, 3, 255][seed as usize % 3]);
            let mut cost = || match random.next_bits() % 100 < walls {
                true => 0,
                false => 1 + (random.next_bits() % dearest) as u8,
            };
            let costs: Vec<u8> = (0..layout.cell_count()).map(|_| cost()).collect();
            let grid = CostGrid::new(layout, &costs).unwrap();
            let goal =
                Goal::point(layout.centre(UVec2::new(side - 1, 31.min(159 - side)))).unwrap();
            let budget = layout.cell_count() as u32 - 1;
            let [wide, narrow, by_cells] = [(false, None), (true, None), (false, Some(budget))]
                .map(|(keeps_to_baseline, expansion_budget)| {
                    KEEPS_TO_BASELINE.set(keeps_to_baseline);
                    let options = GridFieldOptions { clearance: 0.0, expansion_budget };
                    let field = GridField::new(&grid, &goal, &options).unwrap();
                    (field.expansions(), field.costs.tiles, field.headings.tiles)
                });
            assert!(wide == narrow && wide == by_cells, "seed {seed}");
        }
    }
}
