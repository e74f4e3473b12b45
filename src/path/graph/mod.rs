//! The visibility graph, kept tile by tile. It speeds a search up, and no search needs it: a corner
//! without a list looks round. An edit drops the lists near it, and they are made again later.

mod dead_ends;
mod lister;
mod lists;
mod stored;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dead_ends::Gate;
pub(super) use lister::Scratch as GraphScratch;
use lister::{Scratch, list_tile};
pub(super) use lists::{Head, TO_LINK, TileLists};
use lists::{TileSet, VertexSet, overwrite, tile_bit, tiles_in_reach, vertex_bit};
pub(super) use stored::StoredGraph;

use super::corners::Passage;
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
/// What it counts as to take up a tile, in polygons looked through.
const TILE_WORK: u32 = 24;

#[derive(Clone, Default)]
pub(super) struct VisibilityGraph {
    /// By page of vertices.
    entries: Chunked<Option<Entry>>,
    /// The work still to do: by stage and tile, the vertices that need it.
    backlog: BTreeMap<(u8, TileCoordinate), VertexSet>,
}

#[derive(Clone)]
struct Entry {
    lists: Arc<TileLists>,
    /// The tiles that any of its corners has in sight, and those that have changed since.
    in_sight: TileSet,
    stale: TileSet,
}

impl Entry {
    fn new(lists: Arc<TileLists>) -> Self {
        let in_sight = lists.heads.iter().fold(0, |tiles, head| tiles | head.tiles);
        Self { lists, in_sight, stale: 0 }
    }
}

impl VisibilityGraph {
    /// With all of its work still to do.
    pub fn new(mesh: &NavMesh) -> Self {
        let backlog = mesh.tiles().map(|tile| ((LIST, tile.coordinate), VertexSet::MAX));
        Self { backlog: backlog.collect(), ..Self::default() }
    }

    /// Only then may a search leave dead ends out.
    #[inline]
    pub fn is_filled(&self) -> bool {
        self.backlog.is_empty()
    }

    /// The tiles that lack some of their lists, in order.
    pub fn unlisted(&self) -> impl Iterator<Item = TileCoordinate> {
        self.backlog.keys().take_while(|entry| entry.0 == LIST).map(|entry| entry.1)
    }

    #[inline]
    pub fn lists_of(&self, vertex: u32) -> Option<&TileLists> {
        self.entries.find(page_of(vertex)).map(|entry| &*entry.lists)
    }

    /// `None` if the passage has no list that holds now, with these areas closed.
    #[inline]
    pub fn head(&self, passage: Passage, closed: u32) -> Option<(&TileLists, &Head)> {
        let Entry { lists, stale, .. } = self.entries.find(page_of(passage.node()))?;
        let head = &lists.heads[lists.place(passage)];
        let holds = head.is_listed && head.areas & closed == 0 && head.tiles & stale == 0;
        holds.then_some((lists, head))
    }

    fn entry(&self, tile: &MeshTile) -> Option<&Entry> {
        self.entries.find(page_of(tile.vertices.start)).filter(|_| !tile.vertices.is_empty())
    }

    fn take_entry(&mut self, tile: &MeshTile) -> Option<Entry> {
        self.entry(tile)?;
        pages_of(&tile.vertices).fold(None, |_, page| self.entries.get_mut(page).take())
    }

    fn set_entry(&mut self, tile: &MeshTile, entry: &Entry) {
        pages_of(&tile.vertices).for_each(|page| *self.entries.get_mut(page) = Some(entry.clone()));
    }

    /// The lists are copied only if another version has them too.
    fn change_lists(&mut self, tile: &MeshTile, change: impl FnOnce(&mut TileLists)) {
        if let Some(mut entry) = self.take_entry(tile) {
            change(Arc::make_mut(&mut entry.lists));
            self.set_entry(tile, &entry);
        }
    }

    fn add_work(&mut self, stage: u8, tile: TileCoordinate, vertices: VertexSet) {
        *self.backlog.entry((stage, tile)).or_default() |= vertices;
    }

    /// Spoils the lists that saw a change of the mesh, or tiles with other link ends.
    pub fn forget(
        &mut self,
        Change { old, new, tiles }: Change,
        with_new_ends: &BTreeSet<TileCoordinate>,
    ) {
        for &coordinate in tiles {
            old.mesh_tile(coordinate).and_then(|tile| self.take_entry(tile));
            match new.tile(coordinate) {
                Some(_) => self.add_work(LIST, coordinate, VertexSet::MAX),
                None => _ = self.backlog.remove(&(LIST, coordinate)),
            }
        }
        for &changed in tiles.iter().chain(with_new_ends) {
            for (at, tile) in new.placed_tiles_in(tiles_in_reach(changed)) {
                let bit = tile_bit(at, changed);
                // What a stale list sees is not in a snapshot, so nothing may depend on it.
                let is_spoilt = |own: &&Entry| {
                    own.stale & bit == 0 && (own.stale != 0 || own.in_sight & bit != 0)
                };
                if self.entry(tile).filter(is_spoilt).is_some() {
                    for page in pages_of(&tile.vertices) {
                        self.entries.get_mut(page).iter_mut().for_each(|own| own.stale |= bit);
                    }
                    self.add_work(LIST, at, VertexSet::MAX);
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
        let made = workers.map(tiles.len(), |scratch, index| {
            progress(index as f32 / tiles.len() as f32)?;
            let mut lists = TileLists::new(tiles[index]);
            list_tile(mesh, links, tiles[index], None, scratch);
            lists.set_lists(scratch);
            self.entry(tiles[index])
                .inspect(|earlier| lists.gates.clone_from(&earlier.lists.gates));
            Ok(Entry::new(Arc::new(lists)))
        });
        for (tile, entry) in tiles.into_iter().zip(made.into_iter().collect::<Result<Vec<_>>>()?) {
            self.set_entry(tile, &entry);
            self.add_work(WIDEN, tile.stored.coordinate, VertexSet::MAX);
        }
        self.backlog.retain(|entry, _| entry.0 != LIST);
        Ok(())
    }

    /// Does the next piece of work, and returns its size in polygons looked through.
    pub fn work(&mut self, mesh: &NavMesh, links: &Links, scratch: &mut Scratch) -> u32 {
        let Some(((stage, at), vertices)) = self.backlog.pop_first() else { return 0 };
        let Some(tile) = mesh.mesh_tile(at) else { return 1 };
        if stage == LIST {
            let earlier = self.entry(tile).map(|entry| (&*entry.lists, entry.stale));
            let (renewed, work) = list_tile(mesh, links, tile, earlier, scratch);
            let mut lists =
                self.take_entry(tile).map_or_else(|| TileLists::new(tile).into(), |own| own.lists);
            Arc::make_mut(&mut lists).set_lists(scratch);
            self.set_entry(tile, &Entry::new(lists));
            self.add_work(WIDEN, at, renewed);
            return work.saturating_add(TILE_WORK);
        }
        let Some(entry) = self.entry(tile) else { return 1 };
        let work = TILE_WORK + 3 * entry.lists.passages(vertices).count() as u32;
        match stage {
            MARK => self.mark(tile, vertices, scratch),
            _ => self.move_gates(mesh, tile, vertices, stage, &mut scratch.gates),
        }
        work
    }

    fn mark(&mut self, tile: &MeshTile, vertices: VertexSet, scratch: &mut Scratch) {
        let Some(entry) = self.entry(tile) else { return };
        self.mark_dead_ends(&entry.lists, vertices, scratch);
        self.change_lists(tile, |lists| {
            overwrite(&mut lists.ways, &scratch.ways);
            overwrite(&mut lists.live, &scratch.tangents);
        });
    }

    /// Widens or narrows the gates of some vertices, and notes the work that follows from that.
    fn move_gates(
        &mut self,
        mesh: &NavMesh,
        tile: &MeshTile,
        vertices: VertexSet,
        stage: u8,
        gates: &mut Vec<Gate>,
    ) {
        let (Some(Entry { lists, .. }), at) = (self.entry(tile), tile.stored.coordinate) else {
            return;
        };
        let changed = self.adjust_gates(lists, vertices, stage == WIDEN, gates);
        // By the bit of each tile in reach.
        let (mut affected, mut is_known) = ([(at, 0); TileSet::BITS as usize], true);
        for (passage, place) in lists.passages(changed) {
            if gates[place] != lists.gates[place] {
                let corners = lists.affected_by(passage, gates[place]);
                is_known &= corners.is_some();
                for corner in corners.into_iter().flatten() {
                    let Some(&TileLists { coordinate, .. }) = self.lists_of(corner) else {
                        continue;
                    };
                    let own =
                        &mut affected[tile_bit(at, coordinate).trailing_zeros() as usize % 64];
                    *own = (coordinate, own.1 | vertex_bit(corner));
                }
            }
        }
        let mut affected: Vec<_> = affected.into_iter().filter(|own| own.1 != 0).collect();
        if !is_known {
            let sees = |other: &(TileCoordinate, &MeshTile)| {
                self.entry(other.1).is_some_and(|own| own.in_sight & tile_bit(other.0, at) != 0)
            };
            let watchers = mesh.placed_tiles_in(tiles_in_reach(at)).filter(sees);
            affected.extend(watchers.map(|other| (other.0, VertexSet::MAX)));
        }
        for (other, vertices) in affected {
            self.add_work(if stage == WIDEN { WIDEN } else { stage + 1 }, other, vertices);
            self.add_work(MARK, other, vertices);
        }
        if stage == WIDEN {
            self.add_work(FIRST_NARROWING, at, vertices);
            self.add_work(MARK, at, vertices);
        }
        if changed != 0 {
            self.add_work(MARK, at, changed);
            self.change_lists(tile, |lists| lists.gates.clone_from(gates));
        }
    }
}
