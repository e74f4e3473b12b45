//! Stage 4: splits a tile's open floors into layers that do not overlap in plan.
//!
//! Layers grow by whole runs along x, so two layers meet only along straight lines between rows.
//! Those seams are joined afterwards, exactly like the borders of tiles.

use super::floors::{BARRED, Floors, MINUS_Z, PLUS_X, PLUS_Z};
use crate::geometry::plan::Point;
use crate::navmesh::NONE;
use crate::navmesh::heights::NO_HEIGHT;
use crate::navmesh::index::PlanBox;
use crate::simd::vectorised;

/// Empty cells round the tile in a [`Layer`], so that neighbours need no bounds test.
pub(super) const MARGIN: usize = 2;

/// Open floors that are linked along one row.
#[derive(Clone, Copy)]
struct Run {
    /// Its first cell in a [`Layer`].
    cell: u32,
    /// Where its floors start in [`RunFloors`].
    first: u32,
    length: u32,
    placed: bool,
    /// The last layer that was offered it.
    offered_to: u32,
}

/// One layer, as a picture of the tile. Cells that are side by side are linked.
#[derive(Default)]
pub(super) struct Layer {
    /// Cells along each side.
    pub side: usize,
    /// [`NONE`] outside the layer.
    pub floors: Vec<u32>,
    /// [`BARRED`] outside the layer.
    pub areas: Vec<u8>,
    /// [`NO_HEIGHT`] outside the layer, until tracing adds a rim of one cell.
    pub heights: Vec<i32>,
    /// The cells of each run.
    pub runs: Vec<std::ops::Range<usize>>,
}

impl Layer {
    pub fn place(&self, cell: usize) -> Point {
        Point::new((cell % self.side) as i32, (cell / self.side) as i32)
    }

    /// The box round its cells and their rim.
    pub fn extent(&self) -> PlanBox {
        let cells = PlanBox::around(
            self.runs.iter().flat_map(|run| [self.place(run.start), self.place(run.end - 1)]),
        );
        PlanBox { min: cells.min - Point::new(1, 1), max: cells.max + Point::new(1, 1) }
    }

    fn clear(&mut self) {
        for run in self.runs.drain(..) {
            self.floors[run.clone()].fill(NONE);
            self.areas[run.clone()].fill(BARRED);
            for start in [run.start - self.side, run.start, run.start + self.side] {
                self.heights[start - 1..=start + run.len()].fill(NO_HEIGHT);
            }
        }
    }
}

/// The floors of every run in turn, as arrays that can be compared with a layer in vectors.
#[derive(Default)]
struct RunFloors {
    ids: Vec<u32>,
    heights: Vec<i32>,
    steps: Vec<i32>,
    areas: Vec<u8>,
    /// The links towards +z and -z.
    links: [Vec<u32>; 2],
}

#[derive(Default)]
pub(super) struct Layers {
    layer: Layer,
    runs: Vec<Run>,
    run_floors: RunFloors,
    run_of_floor: Vec<u32>,
    queue: Vec<u32>,
    next_seed: usize,
}

impl Layers {
    /// Finds the runs in the tile proper, which lies `padding` cells inside `floors`.
    pub fn start(&mut self, floors: &Floors, padding: usize) {
        let size = floors.side - 2 * padding;
        let side = size + 2 * MARGIN;
        if self.layer.side != side {
            let cells = side * side;
            self.layer = Layer {
                side,
                floors: vec![NONE; cells],
                areas: vec![BARRED; cells],
                heights: vec![NO_HEIGHT; cells],
                runs: Vec::new(),
            };
        }
        self.next_seed = 0;
        self.runs.clear();
        let RunFloors { ids, heights, steps, areas, links: [ahead, behind] } = &mut self.run_floors;
        let (total, mut count) = (floors.floors.len(), 0);
        let (ids, ahead, behind) = (room(ids, total), room(ahead, total), room(behind, total));
        let (heights, steps, areas) =
            (room(heights, total), room(steps, total), room(areas, total));
        self.run_of_floor.clear();
        self.run_of_floor.resize(floors.floors.len(), NONE);
        for z in 0..size {
            let row = (z + padding) * floors.side + padding;
            for id in floors.columns(row, row + size) {
                if self.run_of_floor[id] != NONE || floors.floors[id].area == BARRED {
                    continue;
                }
                let x = usize::from(floors.floors[id].x) - padding;
                let (first, run) = (count as u32, self.runs.len() as u32);
                let mut current = id as u32;
                for _ in x..size {
                    let floor = floors.floors.get(current as usize);
                    let Some(floor) = floor.filter(|floor| floor.area != BARRED) else { break };
                    (ids[count], areas[count]) = (current, floor.area);
                    (heights[count], steps[count]) = (floor.height, floor.step);
                    (ahead[count], behind[count]) = (floor.links[PLUS_Z], floor.links[MINUS_Z]);
                    count += 1;
                    self.run_of_floor[current as usize] = run;
                    current = floor.links[PLUS_X];
                }
                let cell = ((z + MARGIN) * side + x + MARGIN) as u32;
                let length = count as u32 - first;
                self.runs.push(Run { cell, first, length, placed: false, offered_to: NONE });
            }
        }
    }

    /// Grows the next layer, if any floor is left.
    pub fn next(&mut self) -> Option<&mut Layer> {
        self.layer.clear();
        let seed = (self.next_seed..self.runs.len()).find(|&run| !self.runs[run].placed)?;
        self.next_seed = seed + 1;
        self.queue.clear();
        self.queue.push(seed as u32);
        let mut next = 0;
        vectorised(
            #[inline(always)]
            || {
                while let Some(&id) = self.queue.get(next) {
                    next += 1;
                    if self.fits(self.runs[id as usize]) {
                        self.place(id, seed as u32);
                    }
                }
            },
        );
        Some(&mut self.layer)
    }

    /// A run must not overlap the layer, nor lie beside a cell that it is not linked to. Within
    /// two cells heights must be alike, since they are blended across the rim.
    #[inline(always)]
    fn fits(&self, run: Run) -> bool {
        let Layer { side, floors: placed, heights, .. } = &self.layer;
        let (start, length) = (run.cell as usize, run.length as usize);
        let own = run.first as usize..run.first as usize + length;
        let RunFloors { heights: own_heights, steps, links: [ahead, behind], .. } =
            &self.run_floors;
        let (own_heights, steps) = (&own_heights[own.clone()], &steps[own.clone()]);
        // Each is the run's cells moved by some rows.
        let row =
            |rows: usize| start + rows * side - 2 * side..start + rows * side - 2 * side + length;
        if placed[row(2)].iter().fold(NONE, |all, &id| all & id) != NONE
            || placed[start - 1] & placed[start + length] != NONE
        {
            return false;
        }
        let alike = |other: i32, height: i32, allowed: i32| {
            (other == NO_HEIGHT) | (other.wrapping_sub(height).wrapping_abs() <= allowed)
        };
        let mut fits = true;
        for (rows, links) in [(1, behind), (3, ahead)] {
            for (&beside, &link) in placed[row(rows)].iter().zip(&links[own.clone()]) {
                fits &= (beside == NONE) | (beside == link);
            }
        }
        for rows in [0, 4] {
            for ((&other, &height), &step) in heights[row(rows)].iter().zip(own_heights).zip(steps)
            {
                fits &= alike(other, height, 2 * step);
            }
        }
        for (end, beyond) in
            [(0, [start - 1, start - 2]), (length - 1, [start + length, start + length + 1])]
        {
            for (along, cell) in (1..).zip(beyond) {
                for row in 0..5_usize {
                    let allowed = steps[end].saturating_mul(along + row.abs_diff(2) as i32);
                    fits &= alike(heights[cell + row * side - 2 * side], own_heights[end], allowed);
                }
            }
        }
        fits
    }

    #[inline(always)]
    fn place(&mut self, id: u32, layer_id: u32) {
        self.runs[id as usize].placed = true;
        let run = self.runs[id as usize];
        let cells = run.cell as usize..(run.cell + run.length) as usize;
        let own = run.first as usize..(run.first + run.length) as usize;
        let RunFloors { ids, heights, areas, links: [ahead, behind], .. } = &self.run_floors;
        self.layer.floors[cells.clone()].copy_from_slice(&ids[own.clone()]);
        self.layer.heights[cells.clone()].copy_from_slice(&heights[own.clone()]);
        self.layer.areas[cells.clone()].copy_from_slice(&areas[own.clone()]);
        let mut last_seen = [NONE; 2];
        for (&ahead, &behind) in ahead[own.clone()].iter().zip(&behind[own]) {
            let run_of =
                |floor: u32| self.run_of_floor.get(floor as usize).copied().unwrap_or(NONE);
            let seen = [run_of(ahead), run_of(behind)];
            if seen == std::mem::replace(&mut last_seen, seen) {
                continue;
            }
            for beside in seen {
                let other = self.runs.get_mut(beside as usize);
                if let Some(other) =
                    other.filter(|other| !other.placed && other.offered_to != layer_id)
                {
                    other.offered_to = layer_id;
                    self.queue.push(beside);
                }
            }
        }
        self.layer.runs.push(cells);
    }
}

/// The first `count` values, whatever they are.
fn room<T: Copy + Default>(values: &mut Vec<T>, count: usize) -> &mut [T] {
    if values.len() < count {
        *values = vec![T::default(); count + count / 4];
    }
    &mut values[..count]
}
