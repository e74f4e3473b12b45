//! Joins tiles into a navmesh. Replacing some costs what they and their neighbours hold, and the
//! result differs from a fresh assembly only in its ids.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::connectivity::Connectivity;
use super::index::PlanBox;
use super::mesh_tile::MeshTile;
use super::seams::{BORDERS, find_contacts};
use super::tile::{Tile, TileCoordinate};
use super::{AREA_COUNT, Layout, NavMesh};
use crate::geometry::plan::Point;
use crate::paged::{PAGE_SIZE, Paged, pages_of};

/// The first page of a tile's polygons, of its edges and of its vertices.
pub(super) type FirstPages = [u32; 3];

/// How tiles come by their ids.
#[derive(Clone, Copy)]
pub(super) enum Numbering<'a> {
    Lowest,
    Given(&'a BTreeMap<TileCoordinate, FirstPages>),
}

impl Numbering<'_> {
    /// `kind` is an index of [`FirstPages`]. `None` if the given ids are taken.
    pub fn ids<T>(
        self,
        items: &mut Paged<T>,
        tile: TileCoordinate,
        kind: usize,
        count: usize,
    ) -> Option<Range<u32>> {
        let Self::Given(pages) = self else { return Some(items.free_ids(count)) };
        let first = pages.get(&tile)?[kind] * PAGE_SIZE;
        Some(first..first + count as u32).filter(|ids| items.is_free(ids))
    }
}

/// Sums over the tiles.
#[derive(Clone)]
pub(super) struct Totals {
    pub polygons: usize,
    pub hash: u64,
    /// Tiles with a spiral, and with each area.
    pub spirals: u32,
    areas: [u32; AREA_COUNT],
    /// These two only grow: a box round all ground, and the lattice steps by which a tile reaches
    /// beyond its square.
    pub extent: PlanBox,
    pub overhang: i64,
}

impl Totals {
    pub const NONE: Self = Self {
        polygons: 0,
        hash: 0,
        spirals: 0,
        areas: [0; AREA_COUNT],
        extent: PlanBox::EMPTY,
        overhang: 0,
    };

    /// `sign` is 1 or -1.
    fn add(&mut self, tile: &MeshTile, sign: i32) {
        let (areas, polygons) = tile.tally();
        self.polygons = self.polygons.wrapping_add_signed(polygons as isize * sign as isize);
        self.hash = self.hash.wrapping_add(tile.shape.hash.wrapping_mul(sign as u64));
        self.spirals = self.spirals.wrapping_add_signed(i32::from(tile.has_spiral) * sign);
        for (area, count) in self.areas.iter_mut().enumerate() {
            *count = count.wrapping_add_signed((areas >> area & 1) as i32 * sign);
        }
    }

    fn cover(&mut self, tile: &MeshTile, tile_steps: i32) {
        let (PlanBox { min, max }, at) = (tile.shape.index.extent, tile.stored.coordinate);
        self.extent =
            PlanBox { min: self.extent.min.min_each(min), max: self.extent.max.max_each(max) };
        let beyond = |pick: fn(Point) -> i32, index: i32| {
            let low = i64::from(index) * i64::from(tile_steps);
            (low - i64::from(pick(min))).max(i64::from(pick(max)) - low - i64::from(tile_steps))
        };
        self.overhang =
            self.overhang.max(beyond(|point| point.x, at.x)).max(beyond(|point| point.z, at.z));
    }
}

impl NavMesh {
    /// The tiles must be valid. Their order does not matter, unless two have one coordinate.
    pub(crate) fn assemble(layout: Layout, tiles: Vec<Arc<Tile>>) -> Self {
        Self::empty(layout).edited(tiles)
    }

    /// This mesh with these tiles in place of its own; one with no polygons removes its own. Other
    /// tiles keep the ids of their polygons.
    pub(crate) fn edited(&self, tiles: impl IntoIterator<Item = Arc<Tile>>) -> Self {
        self.edited_with(tiles, Numbering::Lowest).expect("the lowest free ids are free")
    }

    /// `None` if the numbering does not fit the tiles.
    pub(super) fn edited_with(
        &self,
        tiles: impl IntoIterator<Item = Arc<Tile>>,
        numbering: Numbering,
    ) -> Option<Self> {
        let mut tiles: BTreeMap<_, _> =
            tiles.into_iter().map(|tile| (tile.coordinate, tile)).collect();
        tiles.retain(|&coordinate, tile| match self.tile(coordinate) {
            Some(own) => !Arc::ptr_eq(own, tile),
            None => !tile.polygons.is_empty(),
        });
        let replaced: BTreeSet<TileCoordinate> = tiles.keys().copied().collect();
        let mut mesh = self.share();
        tiles.into_values().for_each(|tile| mesh.replace(tile));
        let stale = mesh.renew_contacts(&replaced);
        for &coordinate in &stale {
            mesh.lay_out(coordinate, numbering)?;
        }
        stale.iter().for_each(|&coordinate| mesh.join_portals(coordinate));
        mesh.number_vertices(&stale, numbering).then_some(())?;
        mesh.drop_small_islands(&stale);

        let changed = mesh.tiles.differences(&self.tiles, Arc::ptr_eq);
        mesh.connectivity = Connectivity::after_edit([self, &mesh], &changed);
        for coordinate in changed {
            if let Some(old) = self.tiles.get(coordinate) {
                mesh.totals.add(old, -1);
            }
            if let Some(tile) = mesh.tiles.get(coordinate) {
                mesh.totals.add(tile, 1);
                mesh.totals.cover(tile, mesh.layout.tile_steps);
            }
        }
        let areas = (0..).zip(mesh.totals.areas);
        mesh.areas_present =
            areas.fold(0, |mask, (area, count)| mask | u32::from(count > 0) << area);
        Some(mesh)
    }

    fn replace(&mut self, stored: Arc<Tile>) {
        if let Some(old) = self.tiles.remove(stored.coordinate) {
            self.polygons.remove(&old.polygons);
            self.edges.remove(&old.edges);
            self.vertices.remove(&old.vertices);
            pages_of(&old.polygons).for_each(|page| *self.tile_pages.get_mut(page) = None);
        }
        if !stored.polygons.is_empty() {
            self.tiles.insert(stored.coordinate, MeshTile::new(stored, &self.layout).into());
        }
    }

    /// Returns the tiles that are new, or whose contacts have changed.
    fn renew_contacts(&mut self, replaced: &BTreeSet<TileCoordinate>) -> BTreeSet<TileCoordinate> {
        let mut stale: BTreeSet<_> =
            replaced.iter().copied().filter(|&at| self.tiles.get(at).is_some()).collect();
        for (&own, border) in replaced.iter().flat_map(|own| (0..BORDERS).map(move |n| (own, n))) {
            let other = own.beyond(border);
            let sides = match border % 2 {
                0 if replaced.contains(&other) => continue,
                0 => [(other, border ^ 1), (own, border)],
                _ => [(own, border), (other, border ^ 1)],
            };
            let seams = sides.map(|(at, border)| {
                self.tiles.get(at).map(|tile| (&*tile.stored, &tile.shape.seams[border][..]))
            });
            let pairs = match seams {
                [Some(low), Some(high)] => find_contacts(&[low, high], self.layout.step_height),
                _ => Vec::new(),
            };
            for (side, (at, border)) in sides.into_iter().enumerate() {
                let contacts = pairs.iter().map(|pair| pair[side]);
                let differs = |tile: &Arc<MeshTile>| {
                    !contacts.clone().eq(tile.contacts[border].iter().copied())
                };
                if self.tiles.get(at).is_some_and(differs)
                    && let Some(tile) = self.tiles.get_mut(at)
                {
                    Arc::make_mut(tile).contacts[border] = contacts.collect();
                    stale.insert(at);
                }
            }
        }
        stale
    }

    fn lay_out(&mut self, coordinate: TileCoordinate, numbering: Numbering) -> Option<()> {
        let tile = Arc::make_mut(self.tiles.get_mut(coordinate)?);
        let (mut polygons, mut edges) = tile.lay_out(&self.layout);
        self.polygons.remove(&tile.polygons);
        self.edges.remove(&tile.edges);
        self.vertices.remove(&std::mem::take(&mut tile.vertices));
        if tile.polygons.is_empty() {
            tile.polygons = numbering.ids(&mut self.polygons, coordinate, 0, polygons.len())?;
        }
        tile.edges = numbering.ids(&mut self.edges, coordinate, 1, edges.len())?;
        tile.by_area.take();
        tile.renumber(&mut polygons, &mut edges);
        self.polygons.insert(tile.polygons.start, polygons.into());
        self.edges.insert(tile.edges.start, edges.into());
        for page in pages_of(&tile.polygons) {
            *self.tile_pages.get_mut(page) = Some(tile.stored.clone());
        }
        Some(())
    }

    /// Makes twins of a tile's edges and those of its neighbours.
    fn join_portals(&mut self, coordinate: TileCoordinate) {
        let Some(tile) = self.tiles.get(coordinate) else { return };
        let mut twins = Vec::with_capacity(tile.portals.iter().map(Vec::len).sum());
        for (border, own) in tile.portals.iter().enumerate() {
            let Some(other) = self.tiles.get(coordinate.beyond(border)) else { continue };
            let theirs = &other.portals[border ^ 1];
            for (from, first, to) in
                [(own, tile.edges.start, theirs), (theirs, other.edges.start, own)]
            {
                twins.clear();
                twins.extend(to.iter().map(|&twin| (twin, self.edges[twin].polygon)));
                let is_joined = |(&id, &twin): (&u32, &(u32, u32))| {
                    (self.edges[id].twin, self.edges[id].across) == twin
                };
                if !from.iter().zip(&twins).all(is_joined) {
                    let edges = self.edges.change_from(first);
                    for (&id, &twin) in from.iter().zip(&twins) {
                        let edge = &mut edges[(id - first) as usize];
                        (edge.twin, edge.across) = twin;
                    }
                }
            }
        }
    }
}
