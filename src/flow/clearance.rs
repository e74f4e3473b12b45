//! Closes the cells whose middles are too near a blocked cell for a large follower.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::grid::Cells;
use super::layout::distance_to_cell;
use super::tiles::{SIDE, Tiles};
use super::work::Work;
use crate::error::Result;

/// Cells.
pub(super) const WIDEST_CLEARANCE: f32 = 64.0;

/// The grid's costs for a follower whose radius is `clearance` cells. `earlier` is another state
/// of the grid with its result, which is kept where nothing near has changed.
pub(super) async fn narrow(
    cells: &Cells,
    clearance: f32,
    earlier: Option<(&Cells, &Tiles<u8>)>,
    work: &Work<'_>,
) -> Result<Tiles<u8>> {
    // A body that just touches a wall fits.
    let is_too_near = |offset: IVec2| distance_to_cell(Vec2::splat(0.5), offset) < clearance - 1e-4;
    let reach_in_row =
        |rise: i32| (0..).take_while(|&run| is_too_near(IVec2::new(run, rise))).last();
    // By distance in rows, the columns that a blocked cell closes to each side.
    let reaches: Vec<i32> = (0..).map_while(reach_in_row).collect();
    let reach = reaches.len() as i32 - 1;
    if reach <= 0 {
        return Ok(cells.costs.clone());
    }
    let costs = &cells.costs;
    let (mut narrowed, stale): (_, BTreeSet<usize>) = match earlier {
        Some((old, narrowed)) => {
            let near = |tile: usize| {
                costs.tiles_between(
                    costs.corner(tile) - reach,
                    costs.corner(tile) + reach + (SIDE as i32 - 1),
                )
            };
            (narrowed.clone(), costs.changed_tiles(&old.costs).flat_map(near).collect())
        }
        None => (costs.clone(), (0..costs.tiles.len()).collect()),
    };
    let mut line = Vec::new();
    for tile in stale {
        work.charge(3 + reach as usize).await?;
        // The edge of the grid is no wall.
        let corner = costs.corner(tile);
        let (low, high) = (
            (corner - reach).max(IVec2::ZERO),
            (corner + reach + SIDE as i32).min(cells.layout.size()),
        );
        let mut own = *costs.tiles[tile];
        line.resize((high.x - low.x) as usize, 0);
        for row in low.y..high.y {
            costs.read_row(IVec2::new(low.x, row), &mut line);
            let mut start = low.x - corner.x;
            for run in line.chunk_by(|first, second| (*first == 0) == (*second == 0)) {
                let end = start + run.len() as i32;
                for (other, cells) in (corner.y..).zip(&mut own).filter(|_| run[0] == 0) {
                    if let Some(reach) = reaches.get(other.abs_diff(row) as usize) {
                        let [from, to] = [start - reach, end + reach]
                            .map(|column| column.clamp(0, SIDE as i32) as usize);
                        cells[from..to].fill(0);
                    }
                }
                start = end;
            }
        }
        narrowed.tiles[tile] =
            if own == *costs.tiles[tile] { costs.tiles[tile].clone() } else { Arc::new(own) };
    }
    Ok(narrowed)
}
