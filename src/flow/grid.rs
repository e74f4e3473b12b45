//! What it costs to cross each cell, and the footprints that stand on the cells.

use glam::{IVec2, UVec2};

use super::footprint::Span;
use super::from_navmesh::Sampling;
use super::tiles::Tiles;
use super::{Footprint, GridLayout};
use crate::error::{Result, refuse, reserve};
use crate::hash::combine;
use crate::slots::{Key, Slots};
use crate::stored::stored;

/// Names a footprint on one [`CostGrid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FootprintId(Key);

/// The cost of a metre in each cell, from 1 to 255, or 0 where the cell is blocked.
#[derive(Clone)]
pub struct CostGrid {
    pub(super) ground: Tiles<u8>,
    /// Set if it was sampled from a navmesh.
    pub(super) sampling: Option<Sampling>,
    cells: Cells,
    stamps: Slots<Stamp>,
    /// A hash of every change so far.
    history: u64,
}

/// A snapshot of a grid, footprints included. It costs a pointer for each tile.
#[derive(Clone)]
pub(crate) struct Cells {
    pub layout: GridLayout,
    pub(super) costs: Tiles<u8>,
}

impl Cells {
    pub fn is_same(&self, other: &Self) -> bool {
        self.layout == other.layout && self.costs.changed_tiles(&other.costs).next().is_none()
    }
}

#[derive(Clone)]
struct Stamp {
    footprint: Footprint,
    spans: Vec<Span>,
}

impl CostGrid {
    /// A grid with these costs, row after row.
    pub fn new(layout: GridLayout, costs: &[u8]) -> Result<Self> {
        let mut grid = Self::blocked(layout)?;
        grid.set_costs(UVec2::ZERO, layout.size().as_uvec2(), costs)?;
        Ok(grid)
    }

    pub(super) fn blocked(layout: GridLayout) -> Result<Self> {
        layout.check()?;
        let ground = Tiles::new(layout.size(), 0);
        let cells = Cells { layout, costs: ground.clone() };
        Ok(Self { ground, sampling: None, cells, stamps: Slots::new("footprint"), history: 0 })
    }

    /// A grid from a tile map, row after row: a cell with tile `n` costs `tile_costs[n]`.
    pub fn from_tiles(layout: GridLayout, tiles: &[u32], tile_costs: &[u8]) -> Result<Self> {
        layout.check()?;
        let mut costs = reserve("cells", tiles.len())?;
        for (index, &tile) in tiles.iter().enumerate() {
            let Some(&cost) = tile_costs.get(tile as usize) else {
                refuse!(
                    InvalidArgument,
                    "cell {index} has tile {tile}, but only {} tiles have costs",
                    tile_costs.len()
                );
            };
            costs.push(cost);
        }
        Self::new(layout, &costs)
    }

    /// Where its cells lie.
    pub fn layout(&self) -> GridLayout {
        self.cells.layout
    }

    /// The cost of a cell with the footprints on it. It is 0 outside the grid.
    #[inline]
    pub fn cost(&self, cell: UVec2) -> u8 {
        self.cells.costs.get(cell.as_ivec2())
    }

    /// Replaces the ground's costs in a rectangle of cells, row after row. Footprints stay.
    pub fn set_costs(&mut self, corner: UVec2, size: UVec2, costs: &[u8]) -> Result<()> {
        let whole = self.layout().size().as_uvec2();
        if corner.saturating_add(size).cmpgt(whole).any() {
            refuse!(InvalidArgument, "{size} cells from {corner} do not fit in a grid of {whole}");
        }
        if costs.len() != size.element_product() as usize {
            refuse!(
                InvalidArgument,
                "there are {} costs for {} by {} cells",
                costs.len(),
                size.x,
                size.y
            );
        }
        self.history = combine(self.history, [corner.x, corner.y, size.x, crc32fast::hash(costs)]);
        let mut spans = Vec::new();
        for (row, costs) in (0..).zip(costs.chunks(size.x.max(1) as usize)) {
            let start = corner.as_ivec2() + IVec2::new(0, row);
            self.ground.write_row(start, costs);
            self.sampling.iter_mut().for_each(|sampling| sampling.paint_row(start, costs));
            spans.push(Span { start, length: size.x as i32 });
        }
        if self.stamps.len() == 0 {
            self.cells.costs = self.ground.clone();
        } else {
            self.restamp(&spans);
        }
        Ok(())
    }

    /// Takes the ground of a grid with the same layout, in place of its own. Footprints stay.
    pub(crate) fn set_ground(&mut self, other: Self) -> Result<()> {
        let layout = self.layout();
        if other.layout() != layout {
            refuse!(InvalidArgument, "the layout is {:?}; it must be {layout:?}", other.layout());
        }
        (self.ground, self.sampling) = (other.ground, other.sampling);
        let IVec2 { x: length, y: rows } = layout.size();
        let spans: Vec<_> = (0..rows).map(|row| Span { start: IVec2::Y * row, length }).collect();
        self.restamp(&spans);
        Ok(())
    }

    /// Puts a footprint on the grid. Where footprints overlap, one that blocks wins, and else the
    /// dearest. The part that lies outside the grid has no effect.
    pub fn stamp(&mut self, footprint: Footprint) -> Result<FootprintId> {
        let spans = footprint.spans(&self.layout());
        let key = self.stamps.insert(Stamp { footprint, spans: spans.clone() })?;
        self.restamp(&spans);
        Ok(FootprintId(key))
    }

    /// Takes a footprint away. Its cells get the costs that they would have had without it.
    pub fn unstamp(&mut self, id: FootprintId) -> Result<()> {
        let stamp = self.stamps.remove(id.0)?;
        self.restamp(&stamp.spans);
        Ok(())
    }

    /// Moves or changes a footprint.
    pub fn set_footprint(&mut self, id: FootprintId, footprint: Footprint) -> Result<()> {
        let spans = footprint.spans(&self.layout());
        let old = std::mem::replace(
            self.stamps.get_mut(id.0)?,
            Stamp { footprint, spans: spans.clone() },
        );
        self.restamp(&old.spans);
        self.restamp(&spans);
        Ok(())
    }

    /// A footprint that is on the grid.
    pub fn footprint(&self, id: FootprintId) -> Result<&Footprint> {
        self.stamps.get(id.0).map(|stamp| &stamp.footprint)
    }

    pub(crate) fn footprints(&self) -> impl Iterator<Item = &Footprint> {
        self.stamps.iter().map(|(_, stamp)| &stamp.footprint)
    }

    /// Equal in two grids that were changed alike.
    pub(crate) fn history(&self) -> u64 {
        self.history
    }

    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    /// Works out these cells anew, from the ground and every footprint on them.
    pub(super) fn restamp(&mut self, spans: &[Span]) {
        let (Some(first), Some(last)) = (spans.first(), spans.last()) else { return };
        let extents = spans.iter().flat_map(|span| [span.start.x, span.start.y, span.length]);
        self.history = combine(self.history, extents.map(i32::cast_unsigned));
        let shares_rows = |stamp: &&Stamp| {
            stamp.spans.first().is_some_and(|own| own.start.y <= last.start.y)
                && stamp.spans.last().is_some_and(|own| own.start.y >= first.start.y)
        };
        let near: Vec<&Stamp> =
            self.stamps.iter().map(|(_, stamp)| stamp).filter(shares_rows).collect();
        let mut costs = Vec::new();
        for span in spans {
            costs.resize(span.length as usize, 0);
            self.ground.read_row(span.start, &mut costs);
            for stamp in &near {
                let from_row =
                    &stamp.spans[stamp.spans.partition_point(|own| own.start.y < span.start.y)..];
                for own in from_row.iter().take_while(|own| own.start.y == span.start.y) {
                    let [start, end] = [own.start.x, own.start.x + own.length]
                        .map(|column| (column - span.start.x).clamp(0, span.length) as usize);
                    let least = stamp.footprint.cost();
                    for cost in &mut costs[start..end] {
                        *cost = if least.min(*cost) == 0 { 0 } else { least.max(*cost) };
                    }
                }
            }
            self.history = combine(self.history, [crc32fast::hash(&costs)]);
            self.cells.costs.write_row(span.start, &costs);
        }
    }
}

impl std::fmt::Debug for CostGrid {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let GridLayout { width, height, .. } = self.layout();
        write!(formatter, "CostGrid({width} by {height}, {} footprints)", self.stamps.len())
    }
}

stored! { struct FootprintId(_) }
stored! { struct Stamp { 1 footprint } derived { spans } }
stored! {
    struct CostGrid { 1 ground, 2 cells, 3 stamps, 4 history = 0, 5 sampling = None }
    check Self::check_stored
}

impl CostGrid {
    fn check_stored(&mut self) -> Result<()> {
        let layout = self.layout();
        self.stamps.set_noun("footprint");
        self.stamps.iter_mut().for_each(|(_, stamp)| stamp.spans = stamp.footprint.spans(&layout));
        self.sampling.iter().try_for_each(|sampling| sampling.check_stored(layout.size()))?;
        self.ground.check_stored(layout.size())
    }
}
