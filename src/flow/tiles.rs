//! A value for each cell, in tiles that copies share until one of them writes.

use std::sync::Arc;

use glam::IVec2;

use super::steps::STEPS;
use crate::stored::{require, stored};

/// Cells along a tile's side.
pub(super) const SIDE: usize = 32;
const SHIFT: i32 = SIDE.trailing_zeros() as i32;

/// Rows of cells.
pub(super) type Tile<T> = [[T; SIDE]; SIDE];

#[derive(Clone)]
pub(super) struct Tiles<T> {
    /// In tiles.
    size: IVec2,
    pub tiles: Vec<Arc<Tile<T>>>,
    /// What lies beyond the tiles.
    outside: T,
}

impl<T: Copy + PartialEq> Tiles<T> {
    /// Enough tiles for `cells`, all of them one shared tile of `outside`.
    pub fn new(cells: IVec2, outside: T) -> Self {
        let size = (cells + (SIDE as i32 - 1)) >> SHIFT;
        let blank = Arc::new([[outside; SIDE]; SIDE]);
        Self { size, tiles: vec![blank; size.element_product() as usize], outside }
    }

    /// The number of cells along x and z, in whole tiles.
    pub fn extent(&self) -> IVec2 {
        self.size << SHIFT
    }

    /// The first cell of a tile.
    pub fn corner(&self, tile: usize) -> IVec2 {
        IVec2::new(tile as i32 % self.size.x, tile as i32 / self.size.x) << SHIFT
    }

    #[inline]
    pub fn tile_of(&self, cell: IVec2) -> Option<usize> {
        let tile: IVec2 = cell >> SHIFT;
        let is_inside = tile.as_uvec2().cmplt(self.size.as_uvec2()).all();
        is_inside.then(|| (tile.y * self.size.x + tile.x) as usize)
    }

    /// The tiles that hold a cell from `low` to `high`, both included.
    pub fn tiles_between(&self, low: IVec2, high: IVec2) -> impl Iterator<Item = usize> + use<T> {
        let (low, high): (IVec2, IVec2) = (low >> SHIFT, high >> SHIFT);
        let (low, high, across) = (low.max(IVec2::ZERO), high.min(self.size - 1), self.size.x);
        (low.y..=high.y).flat_map(move |row| {
            (low.x..=high.x).map(move |column| (row * across + column) as usize)
        })
    }

    #[inline]
    pub fn get(&self, cell: IVec2) -> T {
        match self.tile_of(cell) {
            Some(tile) => self.tiles[tile][cell.y as usize % SIDE][cell.x as usize % SIDE],
            None => self.outside,
        }
    }

    /// The values of a cell's neighbours, in the order of [`STEPS`].
    #[inline]
    pub fn around(&self, cell: IVec2) -> [T; 8] {
        let (column, row) = (cell.x as usize % SIDE, cell.y as usize % SIDE);
        let is_inner = |index: usize| (1..SIDE - 1).contains(&index);
        match self.tile_of(cell).filter(|_| is_inner(column) && is_inner(row)) {
            Some(tile) => {
                let tile = &*self.tiles[tile];
                STEPS.map(|step| {
                    tile[row.wrapping_add_signed(step.y as isize)]
                        [column.wrapping_add_signed(step.x as isize)]
                })
            }
            None => STEPS.map(|step| self.get(cell + step)),
        }
    }

    #[inline]
    pub fn set(&mut self, cell: IVec2, value: T) {
        if let Some(tile) = self.tile_of(cell) {
            Arc::make_mut(&mut self.tiles[tile])[cell.y as usize % SIDE][cell.x as usize % SIDE] =
                value;
        }
    }

    /// Copies the cells from `start` on along its row.
    pub fn read_row(&self, mut start: IVec2, mut values: &mut [T]) {
        while !values.is_empty() {
            let column = start.x as usize % SIDE;
            let (part, rest) = values.split_at_mut((SIDE - column).min(values.len()));
            match self.tile_of(start) {
                Some(tile) => part.copy_from_slice(
                    &self.tiles[tile][start.y as usize % SIDE][column..][..part.len()],
                ),
                None => part.fill(self.outside),
            }
            (start.x, values) = (start.x + part.len() as i32, rest);
        }
    }

    /// The reverse of [`Tiles::read_row`]. A tile that would not change stays shared.
    pub fn write_row(&mut self, mut start: IVec2, mut values: &[T]) {
        while !values.is_empty() {
            let (column, row) = (start.x as usize % SIDE, start.y as usize % SIDE);
            let (part, rest) = values.split_at((SIDE - column).min(values.len()));
            if let Some(tile) = self.tile_of(start).map(|tile| &mut self.tiles[tile])
                && (**tile)[row][column..column + part.len()] != *part
            {
                Arc::make_mut(tile)[row][column..][..part.len()].copy_from_slice(part);
            }
            (start.x, values) = (start.x + part.len() as i32, rest);
        }
    }

    /// The tiles that hold other values than in `earlier`, which has the same size.
    pub fn changed_tiles<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let pairs = self.tiles.iter().zip(&earlier.tiles).enumerate();
        pairs
            .filter(|(_, (new, old))| !Arc::ptr_eq(new, old) && **new != **old)
            .map(|(tile, _)| tile)
    }

    /// The cells of a tile.
    pub fn cells_of(&self, tile: usize) -> impl Iterator<Item = IVec2> + use<T> {
        let corner = self.corner(tile);
        cells_between(corner, corner + (SIDE as i32 - 1))
    }
}

/// Row after row, from `low` to `high`, both included.
pub(super) fn cells_between(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (low.y..=high.y)
        .flat_map(move |row| (low.x..=high.x).map(move |column| IVec2::new(column, row)))
}

stored! { struct Tiles<u8> { 1 size, 2 tiles, 3 outside } }

impl Tiles<u8> {
    /// Refuses costs that are not for this many cells, with nothing open beyond them.
    pub fn check_stored(&self, cells: IVec2) -> crate::Result<()> {
        let size: IVec2 = (cells + (SIDE as i32 - 1)) >> SHIFT;
        let mut beyond = cells_between(IVec2::new(cells.x, 0), (size << SHIFT) - 1)
            .chain(cells_between(IVec2::new(0, cells.y), (size << SHIFT) - 1));
        let fits = (self.size, self.tiles.len(), self.outside)
            == (size, size.element_product() as usize, 0);
        require(fits && beyond.all(|cell| self.get(cell) == 0), "a grid does not match its cells")
    }
}
