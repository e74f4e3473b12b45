//! A navmesh by its tiles: reading them, and replacing some.
#![allow(dead_code)]

use std::sync::Arc;

use super::index::PlanBox;
use super::tile::{Tile, TileCoordinate};
use super::tile_map::TileMap;
use super::{NavMesh, TileRange};
use crate::hash::digest;

impl NavMesh {
    /// In order of coordinate.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Arc<Tile>> {
        self.tiles.iter()
    }

    /// In order of coordinate.
    pub(crate) fn tiles_in(&self, range: TileRange) -> impl Iterator<Item = &Arc<Tile>> {
        self.tiles.iter().filter(move |tile| tile.coordinate.is_in(&[range]))
    }

    pub(crate) fn tile(&self, coordinate: TileCoordinate) -> Option<&Arc<Tile>> {
        let place = self.tiles.binary_search_by_key(&coordinate, |tile| tile.coordinate);
        place.ok().map(|place| &self.tiles[place])
    }

    /// This mesh with these tiles in place of its own; one with no polygons removes its own.
    pub(crate) fn edited(&self, tiles: impl IntoIterator<Item = Arc<Tile>>) -> Self {
        let all = self.tiles().cloned().chain(tiles).map(|tile| (tile.coordinate, tile));
        let all: TileMap<_> = all.collect();
        Self::assemble(self.layout, all.iter().map(|(_, tile)| tile.clone()).collect())
    }

    /// In order, where the two do not share a tile.
    pub(crate) fn changed_tiles(&self, other: &Self) -> Vec<TileCoordinate> {
        let [own, other]: [TileMap<_>; 2] =
            [self, other].map(|mesh| mesh.tiles().map(|tile| (tile.coordinate, tile)).collect());
        own.differences(&other, |one, other| Arc::ptr_eq(one, other))
    }

    /// Ids are not dense, and say nothing of order.
    pub(crate) fn polygon_ids(&self) -> impl Iterator<Item = u32> {
        0..self.polygons.len() as u32
    }

    pub(crate) fn polygon_ids_in(&self, coordinate: TileCoordinate) -> impl Iterator<Item = u32> {
        self.polygon_ids().filter(move |&id| self.tile_of(id).coordinate == coordinate)
    }

    pub(crate) fn tile_of(&self, polygon: u32) -> &Tile {
        &self.tiles[self.polygon(polygon).tile as usize]
    }

    /// Visits the polygons whose boxes overlap `plan_box`, some of them more than once.
    pub(crate) fn visit_polygons(&self, plan_box: PlanBox, visitor: impl FnMut(u32)) {
        self.index.visit(plan_box, visitor);
    }

    /// Equal for equal tiles, however the mesh came by them.
    pub(crate) fn outline_hash(&self) -> u64 {
        let edges = self.edges.iter();
        edges.fold(0, |hash, edge| digest(hash, [edge.start.x as u32, edge.start.z as u32]))
    }
}
