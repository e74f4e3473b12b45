//! A navmesh by its tiles: reading them, finding polygons in them, and comparing versions.

use std::sync::Arc;

use super::index::PlanBox;
use super::tile::{Tile, TileCoordinate};
use super::{MeshTile, NavMesh, TileRange};
use crate::geometry::plan::Point;
use crate::paged::page_of;

/// Tiles that are looked up one by one. A larger range is walked, which skips empty ground.
const MAX_LOOK_UPS: u64 = 9;

impl NavMesh {
    /// In order of coordinate.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Arc<Tile>> {
        self.tiles_in(TileRange::ALL)
    }

    /// In order of coordinate.
    pub(crate) fn tiles_in(&self, range: TileRange) -> impl Iterator<Item = &Arc<Tile>> {
        self.tiles.within(range).map(|(_, tile)| &tile.stored)
    }

    pub(crate) fn tile(&self, coordinate: TileCoordinate) -> Option<&Arc<Tile>> {
        self.tiles.get(coordinate).map(|tile| &tile.stored)
    }

    /// In order of coordinate.
    pub(crate) fn mesh_tiles(&self) -> impl Iterator<Item = &MeshTile> {
        self.mesh_tiles_in(TileRange::ALL)
    }

    /// In order of coordinate.
    pub(crate) fn mesh_tiles_in(&self, range: TileRange) -> impl Iterator<Item = &MeshTile> {
        self.tiles.within(range).map(|(_, tile)| &**tile)
    }

    /// As [`NavMesh::mesh_tiles_in`], with the coordinate of each.
    pub(crate) fn placed_tiles_in(
        &self,
        range: TileRange,
    ) -> impl Iterator<Item = (TileCoordinate, &MeshTile)> {
        self.tiles.within(range).map(|(at, tile)| (at, &**tile))
    }

    #[inline]
    pub(crate) fn mesh_tile(&self, coordinate: TileCoordinate) -> Option<&MeshTile> {
        self.tiles.get(coordinate).map(|tile| &**tile)
    }

    #[inline]
    pub(crate) fn tile_of(&self, polygon: u32) -> &Tile {
        self.tile_pages.find(page_of(polygon)).expect("a polygon has a tile")
    }

    #[inline]
    pub(crate) fn tile_with(&self, polygon: u32) -> &MeshTile {
        self.mesh_tile(self.tile_of(polygon).coordinate).expect("a polygon has a tile")
    }

    /// In order, where the two do not share a stored tile.
    pub(crate) fn changed_tiles(&self, other: &Self) -> Vec<TileCoordinate> {
        self.tiles.differences(&other.tiles, |one, other| Arc::ptr_eq(&one.stored, &other.stored))
    }

    /// In order, where some id of a polygon, an edge or a vertex means another thing in the two.
    pub(crate) fn renumbered_tiles(&self, other: &Self) -> Vec<TileCoordinate> {
        let is_alike = self.layout == other.layout;
        self.tiles.differences(&other.tiles, |own, theirs| {
            is_alike && self.is_same_tile(own, other, theirs)
        })
    }

    pub(crate) fn is_same_tile(&self, own: &MeshTile, other: &Self, theirs: &MeshTile) -> bool {
        std::ptr::eq(own, theirs)
            || (Arc::ptr_eq(&own.stored, &theirs.stored)
                && (&own.polygons, &own.edges) == (&theirs.polygons, &theirs.edges)
                && own.vertices == theirs.vertices
                && (&own.contacts, &own.regions) == (&theirs.contacts, &theirs.regions)
                && self.vertices_of(own) == other.vertices_of(theirs))
    }

    /// In order of tile. Ids are not dense, and say nothing of order.
    pub(crate) fn polygon_ids(&self) -> impl Iterator<Item = u32> {
        self.mesh_tiles().flat_map(|tile| self.polygon_ids_of(tile))
    }

    pub(crate) fn polygon_ids_of(&self, tile: &MeshTile) -> impl Iterator<Item = u32> {
        tile.polygons.clone().filter(move |&id| self.is_kept(tile, id))
    }

    #[inline]
    pub(crate) fn is_kept(&self, tile: &MeshTile, polygon: u32) -> bool {
        !tile.regions[(self.polygon(polygon).region - tile.polygons.start) as usize].is_dropped
    }

    /// A key that sorts polygons alike however the mesh came by its tiles.
    pub(crate) fn polygon_order(&self, polygon: u32) -> (TileCoordinate, u32) {
        (self.tile_of(polygon).coordinate, polygon)
    }

    /// The tiles that may have ground in a box or on its rim.
    #[inline]
    pub(crate) fn tiles_touching(&self, plan_box: PlanBox) -> TileRange {
        let margin = self.totals.overhang;
        let index = |steps: i32, offset: i64| {
            let steps = i64::from(steps) + offset;
            match i32::try_from(steps) {
                Ok(steps) => steps.div_euclid(self.layout.tile_steps),
                Err(_) => (steps.div_euclid(self.layout.tile_steps.into()))
                    .clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            }
        };
        let corner = |point: Point, offset| [index(point.x, offset), index(point.z, offset)];
        TileRange::between(corner(plan_box.min, -1 - margin), corner(plan_box.max, margin))
    }

    /// Visits the polygons whose boxes overlap `plan_box`, some of them more than once.
    #[inline]
    pub(crate) fn visit_polygons(&self, plan_box: PlanBox, mut visitor: impl FnMut(u32)) {
        self.visit_boxes(plan_box, |polygon, _| visitor(polygon));
    }

    /// As [`NavMesh::visit_polygons`], with the box of each.
    #[inline]
    pub(crate) fn visit_boxes(&self, plan_box: PlanBox, mut visitor: impl FnMut(u32, &PlanBox)) {
        self.visit_tiles(self.tiles_touching(plan_box), |tile| {
            self.visit_boxes_of(tile, plan_box, &mut visitor)
        });
    }

    #[inline]
    pub(super) fn visit_boxes_of(
        &self,
        tile: &MeshTile,
        plan_box: PlanBox,
        mut visitor: impl FnMut(u32, &PlanBox),
    ) {
        tile.shape.index.visit(plan_box, |index, own_box| {
            let polygon = tile.polygons.start + index;
            if self.is_kept(tile, polygon) {
                visitor(polygon, own_box);
            }
        });
    }

    #[inline]
    pub(super) fn visit_tiles(&self, range: TileRange, mut visit_tile: impl FnMut(&MeshTile)) {
        if range.tile_count() <= MAX_LOOK_UPS {
            range.coordinates().filter_map(|at| self.mesh_tile(at)).for_each(visit_tile);
        } else {
            self.tiles.within(range).for_each(|(_, tile)| visit_tile(tile));
        }
    }

    /// Equal for equal tiles, however the mesh came by them.
    pub(crate) fn outline_hash(&self) -> u64 {
        self.totals.hash
    }

    /// Whether the ground winds more than once round any vertex.
    #[inline]
    pub(crate) fn has_spirals(&self) -> bool {
        self.totals.spirals > 0
    }
}
