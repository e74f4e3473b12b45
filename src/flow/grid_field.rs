//! A field on a cost grid: how it is built and repaired.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec3};

use super::clearance::{WIDEST_CLEARANCE, narrow};
use super::grid::Cells;
use super::headings::headings;
use super::lane::LaneSeeds;
use super::repair::{Repair, Terrain};
use super::seeds::Seeds;
use super::steps::{BLOCKED, STRAIGHT, UNREACHED};
use super::tiles::{SIDE, Tiles};
use super::window::Window;
use super::work::{TILE_BATCH, Work};
use super::{CostGrid, Goal, GridLayout, sweep};
use crate::error::{Result, check_not_negative, refuse};
use crate::resumable::finish;
use crate::simd::vectorised;
use crate::stored::stored;

/// A repair that has expanded this share of the cells gives way to a new build, which is much
/// faster for each cell. Lanes have no faster build.
const REPAIR_SHARE: usize = 48;
/// Expansions that a repair may always make.
const SMALL_REPAIR: usize = 4096;

/// How a field on a grid is built.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GridFieldOptions {
    /// Metres that a cell's middle must be from every blocked cell: the followers' radius, unless
    /// the grid already allows for it. At most 64 cells. Default 0.
    pub clearance: f32,
    /// The most expansions, each of one cell, that a build or repair may make. The field then
    /// covers the cells nearest to the goal. No limit by default.
    pub expansion_budget: Option<u32>,
}

impl GridFieldOptions {
    pub(crate) fn check(&self, layout: &GridLayout) -> Result<()> {
        check_not_negative("clearance", self.clearance)?;
        if self.clearance > WIDEST_CLEARANCE * layout.cell_size {
            refuse!(
                LimitExceeded,
                "clearance is {}; the limit is {WIDEST_CLEARANCE} cells of {}",
                self.clearance,
                layout.cell_size
            );
        }
        Ok(())
    }
}

/// The cheapest way to a goal from every cell of a grid, as that was when the field was built.
/// It never changes, and clones share its cells.
#[derive(Clone)]
pub struct GridField {
    pub(super) grid: Cells,
    /// The grid's costs, less the cells that lack clearance.
    pub(super) weights: Tiles<u8>,
    /// By tile: the weight of all its cells, or zero if they differ.
    pub(super) even_weights: Vec<u8>,
    pub(super) costs: Tiles<i32>,
    /// The best steps of each cell. With a lane there are none, and a sample works them out.
    pub(super) headings: Tiles<u8>,
    pub(super) lane: Option<Arc<LaneSeeds>>,
    pub(super) seeds: Arc<Seeds>,
    pub(super) goal: Arc<Goal>,
    pub(super) options: GridFieldOptions,
    pub(super) is_complete: bool,
    expansions: u32,
}

impl GridField {
    /// Builds the field of a goal, which is in the grid's space.
    pub fn new(grid: &CostGrid, goal: &Goal, options: &GridFieldOptions) -> Result<Self> {
        let work = &mut Work::unwatched(options.expansion_budget);
        finish(Self::build(grid.cells().clone(), Arc::new(goal.clone()), *options, work))
    }

    /// The field of the same goal on the grid as it is now. It equals a new one, but only the part
    /// that the changes affect is worked out.
    pub fn repaired(&self, grid: &CostGrid) -> Result<Self> {
        finish(
            self.repair(grid.cells().clone(), &mut Work::unwatched(self.options.expansion_budget)),
        )
    }

    pub(crate) async fn build(
        grid: Cells,
        goal: Arc<Goal>,
        options: GridFieldOptions,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        let layout = grid.layout;
        options.check(&layout)?;
        let clearance = options.clearance / layout.cell_size;
        let weights = narrow(&grid, clearance, None, work).await?;
        let seeds = Arc::new(Seeds::find(&layout, &weights, &goal, clearance, work)?);
        let lane = goal
            .lane
            .as_ref()
            .map(|lane| LaneSeeds::new(lane, &layout, work).map(Arc::new))
            .transpose()?;
        let mut field = Self {
            grid,
            even_weights: (0..weights.tiles.len())
                .map(|tile| even_weight(&weights, tile))
                .collect(),
            weights,
            costs: Tiles::new(layout.size(), BLOCKED),
            headings: Tiles::new(layout.size(), 0),
            lane,
            seeds,
            goal,
            options,
            is_complete: false,
            expansions: 0,
        };
        field.spread(work).await.map(|()| field)
    }

    pub(crate) async fn repair(&self, grid: Cells, work: &mut Work<'_>) -> Result<Self> {
        let layout = grid.layout;
        if layout != self.grid.layout {
            return Self::build(grid, self.goal.clone(), self.options, work).await;
        }
        let clearance = self.options.clearance / layout.cell_size;
        let weights = narrow(&grid, clearance, Some((&self.grid, &self.weights)), work).await?;
        let seeds = Seeds::find(&layout, &weights, &self.goal, clearance, work)?;
        let mut field = Self { grid, weights, seeds: Arc::new(seeds), ..self.clone() };

        let cells = layout.cell_count();
        let worthwhile =
            if self.lane.is_some() { cells } else { cells / REPAIR_SHARE }.max(SMALL_REPAIR);
        // If it gives way to a build, that must still find its budget whole.
        let allowance = if self.is_complete {
            worthwhile.min((work.left() as usize).saturating_sub(cells))
        } else {
            0
        };
        let mut changed: Vec<IVec2> = Vec::new();
        for tile in field.weights.changed_tiles(&self.weights) {
            field.even_weights[tile] = even_weight(&field.weights, tile);
            let differs = |&cell: &IVec2| field.weights.get(cell) != self.weights.get(cell);
            if changed.len() < allowance {
                changed.extend(field.weights.cells_of(tile).filter(differs));
            }
        }
        for (one, other) in [(&self.seeds, &field.seeds), (&field.seeds, &self.seeds)] {
            changed.extend(one.cells.iter().filter(|&&cell| other.stop_in(cell).is_none()));
        }

        let mut repair = Repair::new(field.terrain(), &field.seeds, self.costs.clone());
        let budget = std::mem::replace(&mut work.budget, allowance as u32);
        let is_repaired = changed.len() < allowance && repair.run(&changed, work).await?;
        work.budget = budget;
        if !is_repaired {
            return field.spread(work).await.map(|()| field);
        }
        (field.costs, field.expansions) = (repair.costs, work.spent);
        let near = |tile: usize| {
            self.costs
                .tiles_between(self.costs.corner(tile) - 1, self.costs.corner(tile) + SIDE as i32)
        };
        let stale: BTreeSet<usize> = field
            .costs
            .changed_tiles(&self.costs)
            .flat_map(near)
            .chain(field.weights.changed_tiles(&self.weights))
            .collect();
        field.find_headings(stale.into_iter().collect(), work).await?;
        Ok(field)
    }

    /// Works out all costs and headings.
    async fn spread(&mut self, work: &mut Work<'_>) -> Result<()> {
        work.expected = self.grid.layout.cell_count() + work.spent as usize;
        // Only the search by cells can price a lane, or stop at an exact number of cells.
        let is_on_budget = (work.left() as usize) < self.grid.layout.cell_count();
        (self.costs, self.is_complete) = if self.lane.is_some() || is_on_budget {
            let mut search = Repair::new(
                self.terrain(),
                &self.seeds,
                sweep::unreached(&self.weights, work).await?,
            );
            let is_complete = search.build(work).await?;
            (search.costs, is_complete)
        } else {
            (sweep::spread(&self.weights, &self.seeds.cells, work).await?, true)
        };
        self.find_headings((0..self.costs.tiles.len()).collect(), work).await?;
        self.expansions = work.spent;
        Ok(())
    }

    async fn find_headings(&mut self, tiles: Vec<usize>, work: &Work<'_>) -> Result<()> {
        if self.lane.is_none() {
            for batch in tiles.chunks(TILE_BATCH) {
                self.find_headings_of(batch);
                work.charge(batch.len()).await?;
            }
        }
        Ok(())
    }

    fn find_headings_of(&mut self, tiles: &[usize]) {
        let (mut window, closed) = (Window::new(), Arc::new([[0; SIDE]; SIDE]));
        vectorised(
            #[inline(always)]
            || {
                for &tile in tiles {
                    if self.weights.tiles[tile] == closed {
                        self.headings.tiles[tile] = closed.clone();
                        continue;
                    }
                    window.load(&self.costs, tile);
                    self.headings.tiles[tile] = headings(&window, &self.weights.tiles[tile]);
                }
            },
        );
    }

    pub(super) fn terrain(&self) -> Terrain<'_> {
        Terrain { weights: &self.weights, lane: self.lane.as_deref() }
    }

    /// Where its cells lie.
    pub fn layout(&self) -> GridLayout {
        self.grid.layout
    }

    /// The cost from the middle of a cell to the goal, in metres of ground that costs 1. `None` if
    /// the cell is closed, cut off or beyond the budget.
    pub fn cost(&self, cell: UVec2) -> Option<f32> {
        let cost = self.costs.get(cell.as_ivec2());
        (cost < UNREACHED).then(|| self.metres(cost))
    }

    #[inline]
    pub(super) fn metres(&self, cost: i32) -> f32 {
        cost as f32 / STRAIGHT as f32 * self.grid.layout.cell_size
    }

    /// Where followers stop: each goal, or the middle of each open cell used in its place. The one
    /// for the first goal comes first.
    pub fn goals(&self) -> impl Iterator<Item = Vec3> {
        self.seeds
            .cells
            .iter()
            .filter_map(|&cell| self.seeds.stop_in(cell))
            .map(|place| self.grid.layout.point(place))
    }

    /// The points of its lane, if it has one.
    pub(crate) fn route(&self) -> &[Vec3] {
        self.goal.lane.as_ref().map_or(&[], |lane| &lane.route)
    }

    /// False if the budget ran out.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The work of the build or repair that made it.
    pub fn expansions(&self) -> u32 {
        self.expansions
    }
}

fn even_weight(weights: &Tiles<u8>, tile: usize) -> u8 {
    let cells = weights.tiles[tile].as_flattened();
    if cells[1..] == cells[..cells.len() - 1] { cells[0] } else { 0 }
}

impl std::fmt::Debug for GridField {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let GridLayout { width, height, .. } = self.layout();
        write!(formatter, "GridField({width} by {height}, {} goal cells)", self.seeds.cells.len())
    }
}

stored! {
    struct GridField { 1 grid, 2 goal, 3 options, 4 expansions }
    derived { weights, even_weights, costs, headings, lane, seeds, is_complete }
    built by Self::from_stored
}

impl GridField {
    /// A repaired field equals a new one in all but the work that it took.
    fn from_stored(
        grid: Cells,
        goal: Arc<Goal>,
        options: GridFieldOptions,
        expansions: u32,
    ) -> Result<Self> {
        let work = &mut Work::unwatched(options.expansion_budget);
        finish(Self::build(grid, goal, options, work)).map(|field| Self { expansions, ..field })
    }
}
