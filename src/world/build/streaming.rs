//! The part of a build that loads and unloads tiles.
//!
//! A part that the game has stored knows nothing of the sources that were edited since. So a baked
//! surface remembers the tiles that those edits touched, and bakes them again when they are loaded.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{BuildInput, Changes, Recipe, TileEdit};
use crate::bake::{Rebaked, SourceIndex};
use crate::error::Result;
use crate::navmesh::tile::{Tile, TileCoordinate};
use crate::navmesh::tile_map::TileMap;
use crate::navmesh::{NavMesh, TileRange};
use crate::resumable::JobContext;
use crate::stored::stored;

/// Of a larger range, such as that of a sky, only the tiles that have or had ground are remembered.
const MAX_RANGE_TILES: u64 = 1 << 14;

/// A [`TileEdit`] with the sources taken into account. A tile with no polygons removes its own.
pub(super) enum TileChange {
    Load(usize, Vec<Arc<Tile>>),
    Unload(TileRange),
}

/// The tiles that were baked again since the surface got its navmeshes. With each, whether that
/// made ground where there was no tile.
#[derive(Default)]
pub(super) struct EditedTiles {
    tiles: TileMap<bool>,
}

impl EditedTiles {
    /// `bases` are the navmeshes that the new tiles are for.
    pub fn add(&mut self, rebaked: &Rebaked, bases: &[Arc<NavMesh>]) {
        let mut note = |place: TileCoordinate, is_added: bool| {
            if self.tiles.get(place).is_none_or(|&known| is_added && !known) {
                self.tiles.insert(place, is_added);
            }
        };
        for &range in &rebaked.ranges {
            if range.tile_count() <= MAX_RANGE_TILES {
                range.coordinates().for_each(|place| note(place, false));
            } else {
                let tiles = bases.iter().flat_map(|base| base.tiles_in(range));
                tiles.for_each(|tile| note(tile.coordinate, false));
            }
        }
        for (tiles, base) in rebaked.tiles.iter().zip(bases) {
            for tile in tiles.iter().filter(|tile| !tile.polygons.is_empty()) {
                note(tile.coordinate, base.tile(tile.coordinate).is_none());
            }
        }
    }

    /// Those of a part, and the added ground that leads on from it, such as a pier. Where the part
    /// runs on into a tile, that tile belongs to another part.
    fn outdated_in(&self, part: &NavMesh) -> BTreeSet<TileCoordinate> {
        if self.tiles.len() == 0 {
            return BTreeSet::new();
        }
        let mut reached: Vec<_> = part.tiles().map(|tile| tile.coordinate).collect();
        let mut outdated: BTreeSet<_> =
            reached.iter().copied().filter(|&place| self.tiles.get(place).is_some()).collect();
        while let Some(place) = reached.pop() {
            reached.extend((0..4).map(|border| place.beyond(border)).filter(|&next| {
                self.tiles.get(next) == Some(&true)
                    && !part.has_seam_to(next)
                    && outdated.insert(next)
            }));
        }
        outdated
    }
}

impl BuildInput {
    /// `baker` is what bakes the surface again, if anything can.
    pub(super) async fn tile_changes(
        &self,
        baker: Option<(&Recipe, &SourceIndex)>,
        edited: &EditedTiles,
        bases: &[Arc<NavMesh>],
        context: JobContext<'_>,
    ) -> Result<Vec<TileChange>> {
        let (mut changes, mut outdated) = (Vec::new(), Vec::new());
        for edit in &self.changes.tiles {
            match edit {
                TileEdit::Unload(range) => changes.push(TileChange::Unload(*range)),
                // A bake that was running when the tiles were given may have replaced their mesh.
                TileEdit::Load(kind, part)
                    if bases.get(*kind).is_none_or(|base| base.layout != part.layout) => {}
                TileEdit::Load(kind, part) => {
                    outdated.extend(edited.outdated_in(part).iter().map(|&at| (changes.len(), at)));
                    changes.push(TileChange::Load(*kind, part.tiles().cloned().collect()));
                }
            }
        }
        let Some((recipe, sources)) = baker.filter(|_| !outdated.is_empty()) else {
            return Ok(changes);
        };
        let range = |&(_, at): &(_, TileCoordinate)| TileRange::between([at.x, at.z], [at.x, at.z]);
        let mut fresh =
            recipe.rebake(sources, outdated.iter().map(range).collect(), bases, context).await?;
        fresh.tiles.iter_mut().for_each(|tiles| tiles.sort_by_key(|tile| tile.coordinate));
        for (index, coordinate) in outdated {
            if let TileChange::Load(kind, tiles) = &mut changes[index] {
                let fresh = &fresh.tiles[*kind];
                tiles.push(match fresh.binary_search_by_key(&coordinate, |tile| tile.coordinate) {
                    Ok(place) => fresh[place].clone(),
                    Err(_) => Arc::new(Tile { coordinate, ..Tile::default() }),
                });
            }
        }
        Ok(changes)
    }

    /// Drops the tiles that were unloaded after the last edit of a source there, and not loaded again.
    pub(super) fn leave_unloaded(
        &self,
        recipe: &Recipe,
        changes: &[TileChange],
        rebaked: &mut Rebaked,
    ) -> Result<()> {
        let Changes { changed, unloads, .. } = &self.changes;
        for &(range, earlier) in unloads {
            let later = changed.get(earlier as usize..).unwrap_or_default();
            let edited_later = recipe.bake().affected_tiles(later, &recipe.options.sizes)?;
            for (kind, tiles) in rebaked.tiles.iter_mut().enumerate() {
                let is_loaded = |place: TileCoordinate| {
                    changes.iter().rev().find_map(|change| match change {
                        TileChange::Load(own, tiles) => (*own == kind
                            && tiles.iter().any(|tile| tile.coordinate == place))
                        .then_some(true),
                        TileChange::Unload(range) => place.is_in(&[*range]).then_some(false),
                    })
                };
                tiles.retain(|tile| {
                    let place = tile.coordinate;
                    !place.is_in(&[range])
                        || place.is_in(&edited_later)
                        || is_loaded(place) == Some(true)
                });
            }
        }
        Ok(())
    }
}

stored! { struct EditedTiles: Clone { 1 tiles } }
