//! The part of a build that sets pieces into a surface's own ground.

use std::sync::Arc;

use super::Layer;
use crate::bake::{Joined, Piece};
use crate::error::Result;
use crate::navmesh::NavMesh;
use crate::navmesh::tile::Tile;
use crate::resumable::JobContext;
use crate::shared_array::SharedArray;

/// The work of joining a tile, besides one for each of its edges.
const TILE_WORK: usize = 32;

/// The old and the new state of a piece.
pub(super) type PieceChange = [Option<Piece>; 2];

impl Layer {
    /// The surface's own navmesh: with no pieces, and nothing carved.
    pub fn ground(&self) -> &Arc<NavMesh> {
        self.joined.as_ref().map_or(&self.base, |joined| &joined.ground)
    }

    /// From the tiles that change in its ground, to those that change in its base. `earlier` is
    /// the last layer, if that had the same ground.
    pub(super) async fn join_pieces(
        &mut self,
        kind: usize,
        earlier: Option<&Self>,
        tiles: Vec<Arc<Tile>>,
        (all, changes): (&SharedArray<Piece>, &[PieceChange]),
        context: JobContext<'_>,
    ) -> Result<Vec<Arc<Tile>>> {
        let known = earlier.and_then(|earlier| earlier.joined.clone());
        if known.is_none() && all.iter().next().is_none() {
            return Ok(tiles);
        }
        let (layout, mut joined) =
            (self.base.layout, known.unwrap_or_else(|| Joined::new(self.base.clone())));
        let mut stale = joined.replace_ground(tiles);
        let mut edit = |old: Option<&Piece>, new: Option<&Piece>| -> Result<()> {
            if let Some(old) = old {
                stale.extend(joined.remove(&old.placed(kind, &layout)?)?);
            }
            if let Some(new) = new {
                stale.extend(joined.insert(new.placed(kind, &layout)?)?);
            }
            Ok(())
        };
        match earlier {
            Some(earlier) => {
                self.base = earlier.base.clone();
                changes.iter().try_for_each(|[old, new]| edit(old.as_ref(), new.as_ref()))?;
            }
            None => all.iter().try_for_each(|(_, piece)| edit(None, Some(piece)))?,
        }
        stale.sort_unstable();
        stale.dedup();

        let (mut changed, batch) = (Vec::new(), 1 + 8 * context.workers.count());
        for (index, coordinates) in stale.chunks(batch).enumerate() {
            context.report((index * batch) as f32 / stale.len() as f32)?;
            let tiles = joined.make_tiles(coordinates, context.workers)?;
            context
                .spend(tiles.iter().map(|tile| (TILE_WORK + tile.edges.len()) as u64).sum())
                .await;
            changed.extend(tiles.into_iter().filter(
                |tile| match self.base.tile(tile.coordinate) {
                    Some(old) => old != tile,
                    None => !tile.polygons.is_empty(),
                },
            ));
        }
        self.joined = joined.has_pieces().then_some(joined);
        Ok(changed)
    }
}
