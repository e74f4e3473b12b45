//! The cells within a walk of a point.
//!
//! A distance is the straight line, plus what walls add to a walk in eight directions. So it is
//! exact in the open, where a search on the grid alone would give an octagon.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2, Vec3};

use crate::error::{Result, reserve};
use crate::flow::{CostGrid, GridLayout};

/// The lengths of a step along an axis and across a corner.
const STRAIGHT: u32 = 29;
const DIAGONAL: u32 = 41;
/// The most that a walk in eight directions is longer than a straight one.
const OCTAGON_EXCESS: f32 = 1.083;
/// Cells by which a way out of a wall may be longer than the shortest.
const EXIT_SLACK: f32 = 0.25;
/// Cells within which a way out of a wall is checked against the navmesh.
const EXIT_REACH: i32 = 3;
const UNREACHED: u32 = u32::MAX;

/// A cost grid as open cells and walls.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    grid: &'a CostGrid,
    pub layout: GridLayout,
    pub size: IVec2,
}

impl<'a> Cells<'a> {
    pub fn new(grid: &'a CostGrid) -> Self {
        let layout = grid.layout();
        Self { grid, layout, size: layout.size() }
    }

    /// Cells from a place to the centre of `cell`.
    #[inline]
    pub fn gap(cell: IVec2, place: Vec2) -> f32 {
        (cell.as_vec2() + 0.5).distance(place)
    }

    #[inline]
    pub fn has(&self, cell: IVec2) -> bool {
        cell.as_uvec2().cmplt(self.size.as_uvec2()).all()
    }

    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.grid.cost(cell.as_uvec2()) != 0
    }

    /// Tells the open cells that one who stands at `position` can step into. From a blocked cell,
    /// the nearest open one may be on top of the wall or behind it.
    pub fn beside(&self, position: Vec3) -> impl Fn(IVec2) -> bool + use<'a> {
        let (cells, home) = (*self, self.layout.place(position).floor().as_ivec2());
        let ground = (!self.is_open(home)).then(|| self.grid.walks_from(position)).flatten();
        move |cell| cells.is_open(cell) && ground.as_ref().is_none_or(|reaches| reaches(cell))
    }

    #[inline]
    pub fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    #[inline]
    pub fn cell(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }
}

/// A box of cells, with both corners included.
#[derive(Clone, Copy)]
struct Window {
    min: IVec2,
    max: IVec2,
}

impl Window {
    fn cells(self) -> impl Iterator<Item = IVec2> + Clone {
        (self.min.y..self.max.y + 1)
            .flat_map(move |z| (self.min.x..self.max.x + 1).map(move |x| IVec2::new(x, z)))
    }

    /// The length of a row of its storage, which has a rim of one cell.
    fn stride(self) -> i32 {
        self.max.x - self.min.x + 3
    }

    fn slot(self, cell: IVec2) -> usize {
        ((cell.y - self.min.y + 1) * self.stride() + cell.x - self.min.x + 1) as usize
    }
}

/// Storage for one search at a time.
#[derive(Clone, Default)]
pub(super) struct Reach {
    /// For each slot of the window: zero at a wall, else one more than the walk to it.
    walks: Vec<u32>,
    queue: BinaryHeap<Reverse<u64>>,
}

impl Reach {
    /// Makes room for any visit of up to `radius`, or fails.
    pub fn make_room(&mut self, cells: &Cells, radius: f32) -> Result<()> {
        let span = Vec2::splat(2.0 * radius / cells.layout.cell_size + 3.0);
        let slots = (span.min(cells.size.as_vec2()).as_ivec2() + 2).element_product() as usize;
        if self.walks.capacity() < slots {
            self.walks = reserve("cells", slots)?;
        }
        Ok(())
    }

    /// Visits the index of each open cell within `radius` metres, in order, with its distance.
    /// That of the cell under `position` is zero.
    pub fn visit(
        &mut self,
        cells: &Cells,
        position: Vec3,
        radius: f32,
        mut visitor: impl FnMut(usize, f32),
    ) {
        let (place, reach) = (cells.layout.place(position), radius / cells.layout.cell_size);
        let clamped = |place: Vec2| place.floor().as_ivec2().clamp(IVec2::ZERO, cells.size - 1);
        let window = Window { min: clamped(place - reach), max: clamped(place + reach) };
        let (own_cell, source) = (place.floor().as_ivec2(), clamped(place));
        let mut offer = |cell: IVec2, detour: f32| {
            let distance = if cell == own_cell { 0.0 } else { Cells::gap(cell, place) + detour };
            if distance <= reach {
                visitor(cells.index(cell), distance * cells.layout.cell_size);
            }
        };
        if window.cells().all(|cell| cells.is_open(cell)) {
            return window.cells().for_each(|cell| offer(cell, 0.0));
        }

        self.walks.clear();
        self.walks.resize(window.slot(window.max + 1) + 1, 0);
        let open = window.cells().filter(|&cell| cells.is_open(cell));
        open.clone().for_each(|cell| self.walks[window.slot(cell)] = UNREACHED);
        let unhindered = |cell: IVec2| {
            let offset = (cell - source).abs().as_uvec2();
            1 + STRAIGHT * offset.max_element() + (DIAGONAL - STRAIGHT) * offset.min_element()
        };
        if cells.is_open(source) {
            self.arrive(window.slot(source), 1);
        } else {
            // In a nook with no straight way out, any exit is better than none.
            let beside = cells.beside(position);
            let near = Window { min: source - EXIT_REACH, max: source + EXIT_REACH };
            let is_walked_to = |cell: IVec2| cell.clamp(near.min, near.max) == cell && beside(cell);
            let has_way = open.clone().any(is_walked_to);
            let exits = open.filter(|&cell| !has_way || is_walked_to(cell));
            let gaps = exits.map(|cell| (cell, Cells::gap(cell, place)));
            let nearest = gaps.clone().fold(f32::INFINITY, |nearest, (_, gap)| nearest.min(gap));
            let exits = gaps.filter(|&(_, gap)| gap <= nearest + EXIT_SLACK);
            exits.for_each(|(cell, _)| self.arrive(window.slot(cell), unhindered(cell)));
        }
        self.flood(window.stride(), ((reach + 1.0) * OCTAGON_EXCESS * STRAIGHT as f32) as u32);
        window.cells().for_each(|cell| {
            let walk = self.walks[window.slot(cell)];
            if walk != 0 && walk != UNREACHED {
                offer(cell, walk.saturating_sub(unhindered(cell)) as f32 / STRAIGHT as f32);
            }
        });
    }

    #[inline]
    fn arrive(&mut self, slot: usize, walk: u32) {
        if walk < self.walks[slot] {
            self.walks[slot] = walk;
            self.queue.push(Reverse(u64::from(walk) << 32 | slot as u64));
        }
    }

    /// Dijkstra's search, which never cuts the corner of a wall.
    fn flood(&mut self, stride: i32, longest: u32) {
        while let Some(Reverse(key)) = self.queue.pop() {
            let (walk, slot) = ((key >> 32) as u32, key as i32);
            if walk > longest.min(UNREACHED - DIAGONAL) || walk > self.walks[slot as usize] {
                continue;
            }
            for (ahead, aside) in [(1, stride), (stride, -1), (-1, -stride), (-stride, 1)] {
                let [ahead, aside, between] =
                    [ahead, aside, ahead + aside].map(|step| (slot + step) as usize);
                self.arrive(ahead, walk + STRAIGHT);
                if self.walks[ahead] != 0 && self.walks[aside] != 0 {
                    self.arrive(between, walk + DIAGONAL);
                }
            }
        }
    }
}
