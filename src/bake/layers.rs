//! Stage 5: splits a tile's open floors into layers that do not overlap in plan.
//!
//! Layers grow by whole runs along x, so two layers meet only along straight lines between rows.
//! Those seams are joined afterwards, exactly like the borders of tiles.

use glam::DVec2;

use super::floors::{BARRED, Floors, MINUS_X, MINUS_Z, PLUS_X, PLUS_Z};
use crate::geometry::plan::{Point, floor_to_integer};
use crate::navmesh::NONE;
use crate::navmesh::heights::NO_HEIGHT;
use crate::navmesh::index::PlanBox;
use crate::simd::vectorised;

/// Cells round the tile in a [`Layer`]. The nearest hold floors, since outlines run between
/// centres. The others are empty, so that neighbours need no bounds test.
const MARGIN: usize = 3;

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
    /// Cells with a height that are not beside a run.
    wider_rim: Vec<usize>,
}

impl Layer {
    /// Cells along the tile's side.
    pub fn tile_size(&self) -> usize {
        self.side - 2 * MARGIN
    }

    /// Counted from the tile's first.
    pub fn cell(&self, index: usize) -> Point {
        let [x, z] = [index % self.side, index / self.side].map(|own| own as i32 - MARGIN as i32);
        Point::new(x, z)
    }

    #[inline]
    pub fn index(&self, cell: Point) -> usize {
        (cell.z + MARGIN as i32) as usize * self.side + (cell.x + MARGIN as i32) as usize
    }

    /// The box round the cells whose heights its ground in the tile needs.
    pub fn extent(&self) -> PlanBox {
        let ends =
            self.runs.iter().flat_map(|run| [run.start - self.side - 1, run.end + self.side]);
        let cells = ends.chain(self.wider_rim.iter().copied()).map(|index| self.cell(index));
        let (cells, last) = (PlanBox::around(cells), self.tile_size() as i32);
        PlanBox {
            min: cells.min.max_each(Point::new(-1, -1)),
            max: cells.max.min_each(Point::new(last, last)),
        }
    }

    /// Gives the centres round a place a height, if they have none.
    pub fn extend_rim(&mut self, place: DVec2, height: i32) {
        let limit = self.tile_size() as f64;
        let place = place.clamp(DVec2::ZERO, DVec2::splat(limit)) - 0.5;
        let first = self.index(Point::new(floor_to_integer(place.x), floor_to_integer(place.y)));
        for index in [first, first + 1, first + self.side, first + self.side + 1] {
            if self.heights[index] == NO_HEIGHT {
                self.heights[index] = height;
                self.wider_rim.push(index);
            }
        }
    }

    fn clear(&mut self) {
        self.wider_rim.drain(..).for_each(|index| self.heights[index] = NO_HEIGHT);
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

impl RunFloors {
    fn clear(&mut self) {
        self.ids.clear();
        self.heights.clear();
        self.steps.clear();
        self.areas.clear();
        self.links.iter_mut().for_each(Vec::clear);
    }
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
    /// Finds the runs in the tile proper and the cells round it.
    pub fn start(&mut self, floors: &Floors) {
        let size = floors.side - 2 * (floors.padding as usize - 1);
        let side = size + 2 * (MARGIN - 1);
        if self.layer.side != side {
            let cells = side * side;
            self.layer = Layer {
                side,
                floors: vec![NONE; cells],
                areas: vec![BARRED; cells],
                heights: vec![NO_HEIGHT; cells],
                ..Layer::default()
            };
        }
        self.next_seed = 0;
        self.runs.clear();
        self.run_floors.clear();
        self.run_of_floor.clear();
        self.run_of_floor.resize(floors.len(), NONE);
        let (cells, mut upper) = (-1..size as i32 - 1, floors.upper().peekable());
        let is_start =
            |id: u32, x: i32| x == cells.start || !floors.is_open(floors.link(id, MINUS_X));
        for z in cells.clone() {
            let (row, mut x) = (floors.column(Point::new(-1, z)), 0);
            let areas = &floors.areas[row..][..size];
            while let Some(skipped) = areas[x..].iter().position(|&area| area != BARRED) {
                x += skipped;
                let (id, cell) = ((row + x) as u32, Point::new(x as i32 - 1, z));
                x += match is_start(id, cell.x) {
                    true => self.add_run(floors, id, cell, size - x),
                    false => stretch(floors, id as usize, size - x),
                };
            }
            while let Some((id, cell)) = upper.next_if(|own| own.1.z <= z) {
                if cell.z == z
                    && cells.contains(&cell.x)
                    && floors.is_open(id)
                    && is_start(id, cell.x)
                {
                    self.add_run(floors, id, cell, (cells.end - cell.x) as usize);
                }
            }
        }
    }

    /// Adds the run from an open floor, of at most `limit` floors. Returns its first stretch.
    fn add_run(&mut self, floors: &Floors, mut id: u32, cell: Point, limit: usize) -> usize {
        let RunFloors { ids, heights, steps, areas, links: [ahead, behind] } = &mut self.run_floors;
        let (first, run, mut first_stretch) = (ids.len(), self.runs.len() as u32, None);
        while ids.len() - first < limit && floors.is_open(id) {
            let count = stretch(floors, id as usize, limit - (ids.len() - first));
            let own = id as usize..id as usize + count;
            ids.extend(id..id + count as u32);
            heights.extend_from_slice(&floors.heights[own.clone()]);
            steps.extend_from_slice(&floors.steps[own.clone()]);
            areas.extend_from_slice(&floors.areas[own.clone()]);
            ahead.extend_from_slice(&floors.links[PLUS_Z][own.clone()]);
            behind.extend_from_slice(&floors.links[MINUS_Z][own.clone()]);
            self.run_of_floor[own].fill(run);
            first_stretch.get_or_insert(count);
            id = floors.link(id + count as u32 - 1, PLUS_X);
        }
        let (cell, length) = (self.layer.index(cell) as u32, (ids.len() - first) as u32);
        self.runs.push(Run { cell, first: first as u32, length, placed: false, offered_to: NONE });
        first_stretch.unwrap_or(1)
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

/// How many floors from an open one, up to `limit`, are open, linked and numbered in a row.
#[inline]
fn stretch(floors: &Floors, first: usize, limit: usize) -> usize {
    const LANES: usize = 8;
    let links = &floors.links[PLUS_X][first..];
    let areas = &floors.areas[first + 1..];
    let goes_on =
        |index: usize, link: u32, area: u8| (link == (first + index + 1) as u32) & (area != BARRED);
    let (end, mut count) = ((limit - 1).min(areas.len()), 0);
    for (links, areas) in
        links[..end].as_chunks::<LANES>().0.iter().zip(areas.as_chunks::<LANES>().0)
    {
        if !(0..LANES).fold(true, |all, lane| all & goes_on(count + lane, links[lane], areas[lane]))
        {
            break;
        }
        count += LANES;
    }
    1 + (count..end).find(|&index| !goes_on(index, links[index], areas[index])).unwrap_or(end)
}
