//! Where the ends of links lie on one mesh.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Nearby;
use crate::chunked::Chunked;
use crate::geometry::plan::Point;
use crate::groups::Groups;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{Location, MeshTile, NavMesh};
use crate::paged::{page_of, pages_of};
use crate::path::sight::{Sight, Wedge};

#[derive(Clone, Default)]
pub(in crate::path) struct Placement {
    /// `None` for a loose end.
    ends: Chunked<Option<Location>, 9>,
    /// By page of polygons; `None` where the tile has no end.
    tiles: Chunked<Option<Arc<TileEnds>>>,
}

struct TileEnds {
    first_polygon: u32,
    /// The ends in each polygon or on its rim, in order.
    in_polygon: Groups<(u32, Point)>,
    /// Each end once, under the region of its own polygon.
    in_region: Groups<u32>,
}

/// One version of a mesh and the next.
#[derive(Clone, Copy)]
pub(in crate::path) struct Change<'a> {
    pub old: &'a NavMesh,
    pub new: &'a NavMesh,
    /// [`NavMesh::renumbered_tiles`].
    pub tiles: &'a [TileCoordinate],
}

impl Placement {
    #[inline]
    pub fn end(&self, end: u32) -> Option<Location> {
        self.ends.find(end).copied()
    }

    /// The ends that lie elsewhere in `other`.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = u32> {
        self.ends.differences(&other.ends)
    }

    /// Whether the tile of a polygon has any.
    #[inline]
    pub fn are_near(&self, polygon: u32) -> bool {
        self.tiles.find(page_of(polygon)).is_some()
    }

    /// The ends in the polygon or on its rim, with their points.
    #[inline]
    pub fn in_polygon(&self, polygon: u32) -> &[(u32, Point)] {
        let tile = self.tiles.find(page_of(polygon));
        tile.map_or(&[], |tile| tile.in_polygon.get(polygon - tile.first_polygon))
    }

    pub fn in_region(&self, region: u32) -> &[u32] {
        let tile = self.tiles.find(page_of(region));
        tile.map_or(&[], |tile| tile.in_region.get(region - tile.first_polygon))
    }

    /// Those of [`Placement::in_polygon`] that lie within `wedge` of `eye`.
    #[inline]
    pub fn in_sight(
        &self,
        polygon: u32,
        eye: Point,
        wedge: &Wedge,
    ) -> impl Iterator<Item = (u32, Point)> {
        self.in_polygon(polygon)
            .iter()
            .copied()
            .filter(move |&(_, point)| wedge.contains(point - eye))
    }

    /// Places these ends anew, each with whether its link is new. They must include all that are
    /// near the change. Returns the ends that have come, gone or moved, and the tiles where they did.
    pub(super) fn update(
        &mut self,
        change: Change,
        ends: impl Iterator<Item = (u32, Option<Location>, bool)>,
        nearby: &Nearby,
    ) -> (Vec<u32>, BTreeSet<TileCoordinate>) {
        let mut moved = Vec::new();
        let (Change { old, new, tiles }, mut stirred) = (change, BTreeSet::new());
        for (end, now, is_new) in ends {
            let before = self.end(end);
            if before != now {
                *self.ends.get_mut(end) = now;
            }
            let place =
                |mesh: &NavMesh, at: Option<Location>| at.map(|at| (at.point, mesh.height(at)));
            if is_new || place(old, before) != place(new, now) {
                moved.push(end);
                for Location { point, .. } in before.into_iter().chain(now) {
                    let under =
                        new.tiles_in(new.tiles_touching(PlanBox { min: point, max: point }));
                    stirred.extend(under.map(|tile| tile.coordinate));
                }
            }
        }
        for tile in tiles.iter().filter_map(|&coordinate| old.mesh_tile(coordinate)) {
            self.set_tile(tile, None);
        }
        let stale: BTreeSet<_> = tiles.iter().chain(&stirred).collect();
        for tile in stale.into_iter().filter_map(|&coordinate| new.mesh_tile(coordinate)) {
            let ends = self.gather(new, tile, nearby.ends_near(tile.stored.coordinate));
            self.set_tile(tile, ends.map(Arc::new));
        }
        (moved, stirred)
    }

    fn set_tile(&mut self, tile: &MeshTile, ends: Option<Arc<TileEnds>>) {
        if ends.is_some() || self.are_near(tile.polygons.start) {
            pages_of(&tile.polygons).for_each(|page| self.tiles.get_mut(page).clone_from(&ends));
        }
    }

    fn gather(
        &self,
        mesh: &NavMesh,
        tile: &MeshTile,
        ends: impl Iterator<Item = u32>,
    ) -> Option<TileEnds> {
        let (first_polygon, mut sight) = (tile.polygons.start, Sight::default());
        let (mut in_polygon, mut in_region) = (Vec::new(), Vec::new());
        for (end, at) in ends.filter_map(|end| Some((end, self.end(end)?))) {
            sight.stand_at(mesh, at, u32::MAX);
            let own = sight.roots.iter().filter(|&root| tile.polygons.contains(root));
            in_polygon.extend(own.map(|root| (root - first_polygon, (end, at.point))));
            if tile.polygons.contains(&at.polygon) {
                in_region.push((mesh.polygon(at.polygon).region - first_polygon, end));
            }
        }
        (!in_polygon.is_empty()).then(|| TileEnds {
            first_polygon,
            in_polygon: Groups::new(tile.polygons.len(), in_polygon.iter().copied()),
            in_region: Groups::new(tile.regions.len(), in_region.iter().copied()),
        })
    }
}
