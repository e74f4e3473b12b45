//! The pieces of one agent type by tile, and which tiles an edit of them touches.

use std::collections::HashSet;
use std::sync::Arc;

use glam::DVec2;

use super::gather::Gathered;
use super::{PlacedMesh, margin, merge};
use crate::bake::polygons::Polygoniser;
use crate::bake::progress::map_tiles;
use crate::error::{Result, refuse};
use crate::geometry::plan::{COORDINATE_LIMIT, Point};
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::{Tile, TileCoordinate};
use crate::navmesh::tile_map::TileMap;
use crate::navmesh::{Layout, NavMesh};
use crate::stored::{Reader, Stored, Writer, require};
use crate::workers::Workers;

/// Tiles of a surface that one piece may reach.
const MAX_TILES: u64 = 1 << 20;
const MAX_PIECES_PER_TILE: usize = 4096;

/// Pieces, and the ground that they are set into.
#[derive(Clone)]
pub(crate) struct Joined {
    /// The surface's own navmesh, without them.
    pub ground: Arc<NavMesh>,
    /// In [order](PlacedMesh::order), the pieces that may have an effect on each tile.
    near: TileMap<Arc<Vec<Arc<PlacedMesh>>>>,
}

impl PlacedMesh {
    /// The tiles on which it may have an effect, in order.
    pub(super) fn tiles(&self, layout: &Layout) -> Result<Vec<TileCoordinate>> {
        let (to_surface, margin) = (self.to_surface(layout), self.margin(layout));
        let limit = f64::from(COORDINATE_LIMIT) * layout.lattice.step;
        // Heights are in single precision, which by then has steps of a 32nd of a cell.
        if self.position[1].abs() >= limit {
            refuse!(
                LimitExceeded,
                "the piece is further than {limit} above or below its surface's origin"
            );
        }
        let (mut tiles, mut count) = (Vec::new(), 0_u64);
        for tile in self.mesh.tiles() {
            let points = tile
                .edges
                .iter()
                .map(|edge| edge.start)
                .chain(tile.rim.thresholds.iter().flat_map(|own| own.ends));
            let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
            for point in points.map(|point| to_surface.transform_point2(point.as_dvec2())) {
                (min, max) = (min.min(point), max.max(point));
            }
            if (-min).max(max).max_element() + margin >= f64::from(COORDINATE_LIMIT) {
                refuse!(
                    LimitExceeded,
                    "the piece reaches further than {limit} from its surface's origin"
                );
            }
            let range =
                layout.tiles_under(PlanBox::around([min, max].map(Point::nearest)).grown(margin));
            count += range.tile_count();
            if count > MAX_TILES {
                refuse!(
                    LimitExceeded,
                    "the piece reaches more than {MAX_TILES} of its surface's tiles"
                );
            }
            tiles.extend(range.coordinates());
        }
        tiles.sort_unstable();
        tiles.dedup();
        Ok(tiles)
    }
}

impl Joined {
    pub fn new(ground: Arc<NavMesh>) -> Self {
        Self { ground, near: TileMap::default() }
    }

    pub fn has_pieces(&self) -> bool {
        self.near.len() > 0
    }

    /// Returns the tiles that must be made again.
    pub fn insert(&mut self, piece: PlacedMesh) -> Result<Vec<TileCoordinate>> {
        let (tiles, piece) = (piece.tiles(&self.ground.layout)?, Arc::new(piece));
        for &tile in &tiles {
            let mut near = self.near.get(tile).map_or(Vec::new(), |near| near.to_vec());
            if near.len() == MAX_PIECES_PER_TILE {
                refuse!(LimitExceeded, "more than {MAX_PIECES_PER_TILE} pieces lie at one tile");
            }
            near.insert(near.partition_point(|other| other.order(&piece).is_le()), piece.clone());
            self.near.insert(tile, near.into());
        }
        Ok(tiles)
    }

    /// As [`Joined::insert`].
    pub fn remove(&mut self, piece: &PlacedMesh) -> Result<Vec<TileCoordinate>> {
        let tiles = piece.tiles(&self.ground.layout)?;
        let is_same = |other: &Arc<PlacedMesh>| {
            Arc::ptr_eq(&other.mesh, &piece.mesh) && other.order(piece).is_eq()
        };
        for &tile in &tiles {
            let Some(near) = self.near.get_mut(tile) else { continue };
            if let Some(place) = near.iter().position(is_same) {
                Arc::make_mut(near).remove(place);
            }
            if near.is_empty() {
                self.near.remove(tile);
            }
        }
        Ok(tiles)
    }

    /// As [`Joined::insert`], for tiles of the ground. One with no polygons removes its own.
    pub fn replace_ground(&mut self, tiles: Vec<Arc<Tile>>) -> Vec<TileCoordinate> {
        let (layout, mut stale) = (self.ground.layout, Vec::new());
        for tile in &tiles {
            let range = layout.tiles_under(ground_reach(tile.coordinate, &layout));
            stale.extend(self.near.within(range).map(|(near, _)| near).chain([tile.coordinate]));
        }
        if !tiles.is_empty() {
            self.ground = Arc::new(self.ground.edited(tiles));
        }
        stale
    }

    /// The ground's tiles with the pieces set into them. Some may have no polygons.
    pub fn make_tiles(
        &self,
        tiles: &[TileCoordinate],
        workers: &Workers,
    ) -> Result<Vec<Arc<Tile>>> {
        map_tiles(workers, tiles.len(), None, |polygoniser, index| {
            self.make_tile(tiles[index], polygoniser)
        })
    }

    fn make_tile(
        &self,
        coordinate: TileCoordinate,
        polygoniser: &mut Polygoniser,
    ) -> Result<Arc<Tile>> {
        let (ground, mut merged) = (&self.ground, None);
        if let Some(near) = self.near.get(coordinate) {
            let mut gathered = Gathered::new(coordinate, ground.layout);
            gathered.add_ground(ground, ground_reach(coordinate, &ground.layout));
            near.iter().for_each(|piece| gathered.add_piece(piece));
            merged = merge::merge(gathered, polygoniser)?.map(Arc::new);
        }
        let own = || ground.tile(coordinate).cloned();
        Ok(merged.or_else(own).unwrap_or_else(|| Arc::new(Tile { coordinate, ..Tile::default() })))
    }
}

/// The part of the ground that a tile depends on.
fn ground_reach(tile: TileCoordinate, layout: &Layout) -> PlanBox {
    layout.tile_box(tile).grown(2.0 * margin(layout) / layout.lattice.step)
}

impl Stored for Joined {
    fn write(&self, writer: &mut Writer) {
        let mut seen = HashSet::new();
        let listed = self.near.iter().flat_map(|(_, near)| near.iter());
        let pieces = listed
            .filter(|piece| seen.insert(Arc::as_ptr(piece)))
            .map(|piece| PlacedMesh::clone(piece));
        (self.ground.clone(), Vec::from_iter(pieces)).write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let (ground, pieces): (_, Vec<PlacedMesh>) = Stored::read(reader)?;
        let mut joined = Self::new(ground);
        let fits = pieces.into_iter().all(|piece| joined.insert(piece).is_ok());
        require(fits, "a piece does not fit its surface").map(|()| joined)
    }
}
