//! The sources of a surface, by place.

use std::sync::Arc;

use super::Source;
use super::enclosure::open_enclosures;
use crate::error::Result;
use crate::geometry::LocalBounds;
use crate::navmesh::TileRange;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::tile_map::TileMap;
use crate::shared_array::SharedArray;
use crate::stored::{require, stored};

/// The cells of each level are `1 << LEVEL_SHIFT` times as wide as those of the one before.
const LEVEL_SHIFT: usize = 2;

type Grid = TileMap<Arc<Vec<(u32, LocalBounds)>>>;

/// A hierarchy of loose grids over sources in the surface's space. Clones share all that neither
/// has changed. The slots of the sources give their order.
#[derive(Clone)]
pub(crate) struct SourceIndex {
    /// Metres, on the first level.
    cell_side: f64,
    sources: SharedArray<Source>,
    /// A source is on the first level where it spans two cells each way at most, in its first cell.
    levels: Vec<Arc<Grid>>,
    /// How many sources are 3D, and how many flat.
    counts: [usize; 2],
}

impl Default for SourceIndex {
    fn default() -> Self {
        Self::new(32.0, [])
    }
}

fn on_level([x, z]: [i32; 2], level: usize) -> [i32; 2] {
    [x, z].map(|cell| cell >> (level * LEVEL_SHIFT).min(31))
}

impl SourceIndex {
    /// `cell_side` should be that of a tile, in metres.
    pub fn new(cell_side: f64, sources: impl IntoIterator<Item = (u32, Source)>) -> Self {
        let mut index =
            Self { cell_side, sources: SharedArray::default(), levels: Vec::new(), counts: [0; 2] };
        sources.into_iter().for_each(|(slot, source)| drop(index.set(slot, Some(source))));
        index
    }

    pub fn set_cell_side(&mut self, cell_side: f64) {
        if cell_side != self.cell_side {
            let sources = self.sources.iter().map(|(slot, source)| (slot, source.clone()));
            *self = Self::new(cell_side, sources);
        }
    }

    /// Fills or empties a slot. Returns the source that was there.
    pub fn set(&mut self, slot: u32, source: Option<Source>) -> Option<Source> {
        let old = self.sources.set(slot, source.clone());
        if let Some((old, bounds)) = old.as_ref().and_then(|old| Some((old, old.local_bounds()?))) {
            self.counts[usize::from(old.is_flat())] -= 1;
            self.change_cell(&bounds, |entries| entries.retain(|entry| entry.0 != slot));
        }
        if let Some((new, bounds)) =
            source.as_ref().and_then(|new| Some((new, new.local_bounds()?)))
        {
            self.counts[usize::from(new.is_flat())] += 1;
            self.change_cell(&bounds, |entries| entries.push((slot, bounds)));
        }
        old
    }

    fn change_cell(
        &mut self,
        bounds: &LocalBounds,
        change: impl FnOnce(&mut Vec<(u32, LocalBounds)>),
    ) {
        let cells = TileRange::under(bounds, self.cell_side);
        let mut level = 0;
        let [x, z] = loop {
            let [min, max] = [cells.min(), cells.max()].map(|cell| on_level(cell, level));
            if min[0].abs_diff(max[0]).max(min[1].abs_diff(max[1])) <= 1 {
                break min;
            }
            level += 1;
        };
        self.levels.resize_with(self.levels.len().max(level + 1), Arc::default);
        let (grid, cell) = (Arc::make_mut(&mut self.levels[level]), TileCoordinate { x, z });
        let mut entries = grid.get_mut(cell).map(std::mem::take).unwrap_or_default();
        change(Arc::make_mut(&mut entries));
        match entries.is_empty() {
            true => grid.remove(cell),
            false => grid.insert(cell, entries),
        };
    }

    /// In order.
    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().map(|(_, source)| source)
    }

    pub fn get(&self, slot: u32) -> Option<&Source> {
        self.sources.get(slot)
    }

    /// Whether there are both flat and 3D sources, which no bake takes.
    pub fn is_mixed(&self) -> bool {
        !self.counts.contains(&0)
    }

    /// In order, those whose boxes overlap one of `boxes` in XZ.
    pub fn near(&self, boxes: impl IntoIterator<Item = LocalBounds>) -> Vec<&Source> {
        self.slots_near(boxes).into_iter().map(|own| own.1).collect()
    }

    /// The sources as a bake sees them, for agents of at least this height, and the slots in which
    /// that differs, since they enclose the level.
    pub fn opened(&self, height: f32) -> (Self, Vec<u32>) {
        let found = open_enclosures(self.sources.iter(), |point| self.slots_near([point]), height);
        let (mut opened, slots) = (self.clone(), found.iter().map(|own| own.0).collect());
        found.into_iter().for_each(|(slot, source)| drop(opened.set(slot, Some(source))));
        (opened, slots)
    }

    fn slots_near(&self, boxes: impl IntoIterator<Item = LocalBounds>) -> Vec<(u32, &Source)> {
        let mut slots = Vec::new();
        for bounds in boxes {
            let cells = TileRange::under(&bounds, self.cell_side);
            for (level, grid) in self.levels.iter().enumerate() {
                let first = on_level(cells.min(), level).map(|cell| cell.saturating_sub(1));
                let Ok(range) = TileRange::new(first, on_level(cells.max(), level)) else {
                    continue;
                };
                let entries = grid.within(range).flat_map(|(_, entries)| entries.iter());
                slots.extend(entries.filter(|own| own.1.overlaps_in_xz(&bounds)).map(|own| own.0));
            }
        }
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter().filter_map(|slot| Some((slot, self.sources.get(slot)?))).collect()
    }

    fn from_stored(cell_side: f64, sources: SharedArray<Source>) -> Result<Self> {
        require(cell_side > 0.0 && cell_side.is_finite(), "an index of sources has no cells")?;
        Ok(Self::new(cell_side, sources.iter().map(|(slot, source)| (slot, source.clone()))))
    }
}

stored! {
    struct SourceIndex { 1 cell_side, 2 sources }
    derived { levels, counts }
    built by Self::from_stored
}
