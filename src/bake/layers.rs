//! Stage 4: splits a tile's open floors into layers that do not overlap in plan.
//!
//! Layers grow by whole runs along x, so two layers meet only along straight lines between rows.
//! Those seams are joined afterwards, exactly like the borders of tiles.

use super::floors::{BARRED, Floors, MINUS_X, MINUS_Z, PLUS_X, PLUS_Z};
use crate::geometry::plan::Point;
use crate::navmesh::NONE;
use crate::navmesh::heights::NO_HEIGHT;
use crate::navmesh::index::PlanBox;

/// Empty cells round the tile in a [`Layer`], so that neighbours need no bounds test.
pub(super) const MARGIN: usize = 2;

/// Open floors that are linked along one row.
#[derive(Clone, Copy)]
struct Run {
    /// Its first cell in a [`Layer`].
    cell: u32,
    /// Where its floors start in [`Layers::run_floors`].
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

#[derive(Default)]
pub(super) struct Layers {
    layer: Layer,
    runs: Vec<Run>,
    run_floors: Vec<u32>,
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
        self.run_floors.clear();
        self.run_of_floor.clear();
        self.run_of_floor.resize(floors.floors.len(), NONE);
        for z in 0..size {
            let row = (z + padding) * floors.side + padding;
            for id in floors.columns(row, row + size) {
                if self.run_of_floor[id] != NONE || floors.floors[id].area == BARRED {
                    continue;
                }
                let x = usize::from(floors.floors[id].x) - padding;
                let (first, run) = (self.run_floors.len() as u32, self.runs.len() as u32);
                let mut current = id as u32;
                for _ in x..size {
                    let floor = floors.floors.get(current as usize);
                    let Some(floor) = floor.filter(|floor| floor.area != BARRED) else { break };
                    self.run_floors.push(current);
                    self.run_of_floor[current as usize] = run;
                    current = floor.links[PLUS_X];
                }
                let cell = ((z + MARGIN) * side + x + MARGIN) as u32;
                let length = self.run_floors.len() as u32 - first;
                self.runs.push(Run { cell, first, length, placed: false, offered_to: NONE });
            }
        }
    }

    /// Grows the next layer, if any floor is left.
    pub fn next(&mut self, floors: &Floors) -> Option<&mut Layer> {
        self.layer.clear();
        let seed = (self.next_seed..self.runs.len()).find(|&run| !self.runs[run].placed)?;
        self.next_seed = seed + 1;
        self.queue.clear();
        self.queue.push(seed as u32);
        let mut next = 0;
        while let Some(&id) = self.queue.get(next) {
            next += 1;
            if self.fits(self.runs[id as usize], floors) {
                self.place(id, seed as u32, floors);
            }
        }
        Some(&mut self.layer)
    }

    /// A run must not overlap the layer, nor lie beside a cell that it is not linked to. Within
    /// two cells heights must be alike, since they are blended across the rim.
    fn fits(&self, run: Run, floors: &Floors) -> bool {
        let Layer { side, floors: placed, heights, .. } = &self.layer;
        let ids = &self.run_floors[run.first as usize..][..run.length as usize];
        let (start, end) = (run.cell as usize, (run.cell + run.length) as usize);
        let alike = |cell: usize, height: i32, allowed: i32| {
            heights[cell] == NO_HEIGHT || (heights[cell] - height).abs() <= allowed
        };
        // Each is the run's cells moved by some rows.
        let row = |rows: usize| start + rows * side - 2 * side..end + rows * side - 2 * side;
        let is_empty =
            |rows: usize| placed[row(rows)].iter().fold(NONE, |all, &id| all & id) == NONE;
        let is_linked = |rows: usize, direction: usize| {
            is_empty(rows)
                || ids.iter().zip(&placed[row(rows)]).all(|(&id, &beside)| {
                    beside == NONE || beside == floors.floors[id as usize].links[direction]
                })
        };
        let is_alike = |rows: usize| {
            is_empty(rows)
                || ids.iter().zip(row(rows)).all(|(&id, cell)| {
                    let floor = &floors.floors[id as usize];
                    alike(cell, floor.height, 2 * floor.step)
                })
        };
        let middle_fits = is_empty(2)
            && is_linked(1, MINUS_Z)
            && is_linked(3, PLUS_Z)
            && is_alike(0)
            && is_alike(4);
        let end_fits = |direction: usize| {
            let (id, beyond) = if direction == MINUS_X {
                (ids[0], [start - 1, start - 2])
            } else {
                (ids[ids.len() - 1], [end, end + 1])
            };
            let floor = &floors.floors[id as usize];
            placed[beyond[0]] == NONE
                && (1..).zip(beyond).all(|(along, cell)| {
                    (0..5).all(|row: usize| {
                        alike(
                            cell + row * side - 2 * side,
                            floor.height,
                            floor.step.saturating_mul(along + row.abs_diff(2) as i32),
                        )
                    })
                })
        };
        middle_fits && end_fits(MINUS_X) && end_fits(PLUS_X)
    }

    fn place(&mut self, id: u32, layer_id: u32, floors: &Floors) {
        self.runs[id as usize].placed = true;
        let run = self.runs[id as usize];
        let cells = run.cell as usize..(run.cell + run.length) as usize;
        let ids = &self.run_floors[run.first as usize..][..cells.len()];
        self.layer.floors[cells.clone()].copy_from_slice(ids);
        let samples =
            self.layer.areas[cells.clone()].iter_mut().zip(&mut self.layer.heights[cells.clone()]);
        let mut last_seen = [NONE; 2];
        for ((area, height), &floor_id) in samples.zip(ids) {
            let floor = &floors.floors[floor_id as usize];
            (*area, *height) = (floor.area, floor.height);
            for (last, direction) in last_seen.iter_mut().zip([PLUS_Z, MINUS_Z]) {
                let beside =
                    self.run_of_floor.get(floor.links[direction] as usize).copied().unwrap_or(NONE);
                if beside == std::mem::replace(last, beside) {
                    continue;
                }
                if let Some(other) = self
                    .runs
                    .get_mut(beside as usize)
                    .filter(|other| !other.placed && other.offered_to != layer_id)
                {
                    other.offered_to = layer_id;
                    self.queue.push(beside);
                }
            }
        }
        self.layer.runs.push(cells);
    }
}
