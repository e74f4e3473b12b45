//! The visibility graph, kept tile by tile. It speeds a search up, and no search needs it: a corner
//! without a list looks round. An edit drops the lists near it, and they are made again later.

mod dead_ends;
mod lister;
mod lists;
mod stored;

use std::collections::BTreeSet;
use std::sync::Arc;

use dead_ends::Gate;
pub(super) use lists::{Head, TO_LINK, TileLists};
use lists::{tile_bit, tiles_in_reach};
pub(super) use stored::StoredGraph;

use super::links::{Change, Links};
use crate::chunked::Chunked;
use crate::error::Result;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{MeshTile, NavMesh};
use crate::paged::{page_of, pages_of};
use crate::workers::Workers;

/// The stages of the work on a tile, in the order in which they are done. Each round of narrowing
/// is a stage, and finds dead ends at least one tangent longer.
const LIST: u8 = 0;
const WIDEN: u8 = 1;
const FIRST_NARROWING: u8 = 2;
const MARK: u8 = FIRST_NARROWING + 64;

#[derive(Clone, Default)]
pub(super) struct VisibilityGraph {
    /// By page of vertices.
    lists: Chunked<Option<Arc<TileLists>>>,
    /// The work still to do, by stage.
    backlog: BTreeSet<(u8, TileCoordinate)>,
}

impl VisibilityGraph {
    /// With all of its work still to do.
    pub fn new(mesh: &NavMesh) -> Self {
        Self {
            backlog: mesh.tiles().map(|tile| (LIST, tile.coordinate)).collect(),
            ..Self::default()
        }
    }

    /// Only then may a search leave dead ends out.
    #[inline]
    pub fn is_filled(&self) -> bool {
        self.backlog.is_empty()
    }

    /// The tiles that lack some of their lists, in order.
    pub fn unlisted(&self) -> impl Iterator<Item = TileCoordinate> {
        self.backlog.iter().take_while(|entry| entry.0 == LIST).map(|entry| entry.1)
    }

    #[inline]
    pub fn lists_of(&self, vertex: u32) -> Option<&TileLists> {
        self.lists.find(page_of(vertex)).map(|lists| &**lists)
    }

    fn lists_in(&self, tile: &MeshTile) -> Option<&Arc<TileLists>> {
        self.lists.find(page_of(tile.vertices.start)).filter(|_| !tile.vertices.is_empty())
    }

    fn set_lists(&mut self, tile: &MeshTile, lists: Option<TileLists>) {
        if !tile.vertices.is_empty() && (lists.is_some() || self.lists_in(tile).is_some()) {
            let lists = lists.map(Arc::new);
            pages_of(&tile.vertices).for_each(|page| self.lists.get_mut(page).clone_from(&lists));
        }
    }

    /// Spoils the lists that saw a change of the mesh, or tiles with other link ends.
    pub fn forget(
        &mut self,
        Change { old, new, tiles }: Change,
        with_new_ends: &BTreeSet<TileCoordinate>,
    ) {
        for &coordinate in tiles {
            old.mesh_tile(coordinate).inspect(|tile| self.set_lists(tile, None));
            match new.tile(coordinate) {
                Some(_) => self.backlog.insert((LIST, coordinate)),
                None => self.backlog.remove(&(LIST, coordinate)),
            };
        }
        for &changed in tiles.iter().chain(with_new_ends) {
            for tile in new.mesh_tiles_in(tiles_in_reach(changed)) {
                let bit = tile_bit(tile.stored.coordinate, changed);
                // What a stale list sees is not in a snapshot, so nothing may depend on it.
                let is_spoilt = |own: &&Arc<TileLists>| {
                    own.stale & bit == 0 && (own.stale != 0 || own.in_sight & bit != 0)
                };
                if let Some(lists) = self.lists_in(tile).filter(is_spoilt) {
                    let mut lists = TileLists::clone(lists);
                    lists.stale |= bit;
                    self.set_lists(tile, Some(lists));
                    self.backlog.insert((LIST, tile.stored.coordinate));
                }
            }
        }
    }

    /// Makes all lists that are missing. `progress` is given the share that is done.
    pub fn list_all(
        &mut self,
        mesh: &NavMesh,
        links: &Links,
        progress: &(dyn Fn(f32) -> Result<()> + Sync),
        workers: &Workers,
    ) -> Result<()> {
        let tiles: Vec<_> = self.unlisted().filter_map(|at| mesh.mesh_tile(at)).collect();
        let lists = workers.map(tiles.len(), |scratch, index| {
            progress(index as f32 / tiles.len() as f32)?;
            let earlier = self.lists_in(tiles[index]).map(|lists| &**lists);
            Ok(TileLists::new(mesh, links, tiles[index], earlier, scratch).0)
        });
        let lists: Vec<TileLists> = lists.into_iter().collect::<Result<_>>()?;
        tiles.into_iter().zip(lists).for_each(|(tile, lists)| self.take_lists(tile, lists));
        self.backlog.retain(|entry| entry.0 != LIST);
        Ok(())
    }

    fn take_lists(&mut self, tile: &MeshTile, lists: TileLists) {
        self.set_lists(tile, Some(lists));
        self.backlog.insert((WIDEN, tile.stored.coordinate));
    }

    /// Does the next piece of work, and returns its size in polygons looked through.
    pub fn work(&mut self, mesh: &NavMesh, links: &Links) -> u32 {
        let Some((stage, coordinate)) = self.backlog.pop_first() else { return 0 };
        let Some(tile) = mesh.mesh_tile(coordinate) else { return 1 };
        if stage == LIST {
            let earlier = self.lists_in(tile).map(|lists| &**lists);
            let (lists, work) = TileLists::new(mesh, links, tile, earlier, &mut Default::default());
            self.take_lists(tile, lists);
            return work.saturating_add(1);
        }
        let Some(lists) = self.lists_in(tile).cloned() else { return 1 };
        if stage == MARK {
            self.set_lists(tile, Some(self.mark_dead_ends(&lists)));
            return 1 + 2 * lists.heads.len() as u32;
        }
        let gates = self.adjust_gates(&lists, stage == WIDEN);
        if stage == WIDEN {
            self.backlog.extend([(FIRST_NARROWING, coordinate), (MARK, coordinate)]);
        }
        if let Some(gates) = gates {
            let mut lists = TileLists::clone(&lists);
            lists.gates = gates.into();
            self.set_lists(tile, Some(lists));
            let next = if stage == WIDEN { WIDEN } else { stage + 1 };
            for other in mesh.mesh_tiles_in(tiles_in_reach(coordinate)) {
                let at = other.stored.coordinate;
                if self
                    .lists_in(other)
                    .is_some_and(|own| own.in_sight & tile_bit(at, coordinate) != 0)
                {
                    self.backlog.extend([(next, at), (MARK, at)]);
                }
            }
        }
        1 + lists.heads.len() as u32
    }
}
