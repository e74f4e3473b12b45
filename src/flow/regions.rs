//! Finds where followers should stop when their goal is blocked.
//!
//! The nearest open cell may be a sealed courtyard, or on the other side of a wall. So each open
//! region that touches the blocked patch gets its own nearest cell.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2};

use super::layout::{cell_of, middle};
use super::tiles::Tiles;
use crate::geometry::sets::DisjointSets;

/// Cells from the goal to the edge of the first window.
const FIRST_REACH: i32 = 12;
/// A region that many times smaller than the largest is a pocket, where nobody is expected.
const POCKET_RATIO: u64 = 16;

/// Cells beyond the nearest open one at which a region is too far off to count as at the goal.
const THICKEST_WALL: f32 = 64.0;

/// Cells of one row that are all open or all blocked.
#[derive(Clone, Copy)]
struct Run {
    start: IVec2,
    end: i32,
    is_open: bool,
    /// The same for runs of one kind that hang together. Blocked ones may meet at a corner.
    region: u32,
}

/// The regions within a window of a grid.
pub(super) struct Regions {
    runs: Vec<Run>,
    /// Pairs of a blocked and an open region that touch, in order.
    contacts: Vec<(u32, u32)>,
    /// By region: its cells, or the most there can be if it leaves the window.
    sizes: Vec<u64>,
    is_whole: bool,
}

const OPEN_ENDED: u64 = u32::MAX as u64;

impl Regions {
    /// In a window that holds the whole blocked patch at `cell`, with open ground round it.
    pub fn round(weights: &Tiles<u8>, size: IVec2, cell: IVec2) -> Self {
        let mut reach = FIRST_REACH;
        loop {
            let regions = Self::within(
                weights,
                size,
                (cell - reach).max(IVec2::ZERO),
                (cell + reach).min(size),
            );
            if regions.sizes[regions.region_at(cell) as usize] < OPEN_ENDED {
                return regions;
            }
            reach *= 4;
        }
    }

    /// Whether the window is the whole grid, so that it serves any goal.
    pub fn are_whole(&self) -> bool {
        self.is_whole
    }

    fn within(weights: &Tiles<u8>, size: IVec2, low: IVec2, high: IVec2) -> Self {
        let (mut runs, mut line) = (Vec::new(), vec![0; (high.x - low.x) as usize]);
        for row in low.y..high.y {
            let mut start = IVec2::new(low.x, row);
            weights.read_row(start, &mut line);
            for cells in line.chunk_by(|first, second| (*first == 0) == (*second == 0)) {
                let end = start.x + cells.len() as i32;
                runs.push(Run { start, end, is_open: cells[0] != 0, region: 0 });
                start.x = end;
            }
        }

        let (mut sets, mut contacts, mut above) = (DisjointSets::new(runs.len()), Vec::new(), 0);
        for (index, run) in runs.iter().enumerate() {
            let mut touch = |other: usize| {
                contacts.push(if run.is_open { (other, index) } else { (index, other) })
            };
            if run.start.x > low.x {
                touch(index - 1);
            }
            while (runs[above].start.y, runs[above].end) < (run.start.y - 1, run.start.x) {
                above += 1;
            }
            let meets = |(_, other): &(usize, &Run)| {
                other.start.y < run.start.y && other.start.x <= run.end
            };
            for (other_index, other) in (above..).zip(&runs[above..]).take_while(meets) {
                let shares_side = other.start.x < run.end && run.start.x < other.end;
                if other.is_open == run.is_open && (shares_side || !run.is_open) {
                    sets.join(index as u32, other_index as u32);
                } else if shares_side {
                    touch(other_index);
                }
            }
        }
        let mut sizes = vec![0; runs.len()];
        for (index, run) in (0..).zip(&mut runs) {
            run.region = sets.root(index);
            let (first, last) = (run.start, IVec2::new(run.end, run.start.y + 1));
            let leaves = (first.cmpeq(low) & low.cmpgt(IVec2::ZERO)
                | last.cmpeq(high) & high.cmplt(size))
            .any();
            let cells = &mut sizes[run.region as usize];
            *cells = (*cells + if leaves { OPEN_ENDED } else { (run.end - run.start.x) as u64 })
                .min(OPEN_ENDED);
        }
        let mut contacts: Vec<_> = contacts
            .into_iter()
            .map(|(blocked, open)| (runs[blocked].region, runs[open].region))
            .collect();
        contacts.dedup();
        contacts.sort_unstable();
        contacts.dedup();
        Self { runs, contacts, sizes, is_whole: low == IVec2::ZERO && high == size }
    }

    /// The doorsteps of those regions that hold none of `seeds`, which lie right round the patch.
    pub fn missing_doorsteps(
        &self,
        cell: IVec2,
        place: Vec2,
        seeds: impl Iterator<Item = IVec2>,
    ) -> Vec<IVec2> {
        let served: BTreeSet<u32> =
            seeds.filter(|&seed| self.holds(seed)).map(|seed| self.region_at(seed)).collect();
        let mut doorsteps = self.doorsteps(cell, place);
        doorsteps.retain(|&doorstep| !served.contains(&self.region_at(doorstep)));
        doorsteps
    }

    fn holds(&self, cell: IVec2) -> bool {
        let (first, last) = (self.runs[0], self.runs[self.runs.len() - 1]);
        (first.start.x..last.end).contains(&cell.x)
            && (first.start.y..=last.start.y).contains(&cell.y)
    }

    fn region_at(&self, cell: IVec2) -> u32 {
        self.runs[self.runs.partition_point(|run| (run.start.y, run.end) <= (cell.y, cell.x))]
            .region
    }

    /// For a goal at `place` in the blocked `cell`: the nearest cell of each region that touches
    /// the patch, nearest first. Pockets come last, and only those nearer than the first.
    pub fn doorsteps(&self, cell: IVec2, place: Vec2) -> Vec<IVec2> {
        let patch = self.region_at(cell);
        let touching = self.contacts.iter().filter(|contact| contact.0 == patch);
        // Squared distances, as bits, which sort as they do.
        let mut nearest: BTreeMap<u32, (u32, IVec2)> =
            touching.map(|contact| (contact.1, (u32::MAX, cell))).collect();
        for run in self.runs.iter().filter(|run| run.is_open) {
            let candidate =
                IVec2::new(cell_of(place).x.clamp(run.start.x, run.end - 1), run.start.y);
            let distance = middle(candidate).distance_squared(place).to_bits();
            if let Some(known) = nearest.get_mut(&run.region).filter(|known| distance < known.0) {
                *known = (distance, candidate);
            }
        }
        let size = |region: &u32| self.sizes[*region as usize];
        let largest = nearest.keys().map(size).max().unwrap_or(0);
        let mut found: Vec<_> = nearest
            .iter()
            .map(|(region, &(distance, cell))| {
                (size(region) * POCKET_RATIO < largest, distance, cell)
            })
            .collect();
        found.sort_by_key(|&(is_pocket, distance, _)| (is_pocket, distance));
        let wanted = |&&(is_pocket, distance, _): &&(bool, u32, IVec2)| {
            let beyond = f32::from_bits(distance).sqrt() - f32::from_bits(found[0].1).sqrt();
            beyond <= if is_pocket { 0.0 } else { THICKEST_WALL }
        };
        found.iter().filter(wanted).map(|&(_, _, cell)| cell).collect()
    }
}
