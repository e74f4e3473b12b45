//! Cuts obstacles, or the room that a wider agent needs, out of a finished navmesh, without its sources.

mod band;
pub(super) mod cut;
pub(super) mod footprint;
pub(super) mod frame;
mod from_source;
mod obstacle;
mod stamps;
#[cfg(test)]
mod tests;
mod tiling;
mod widen;

use std::sync::Arc;

use footprint::{Footprint, cut_tile};
pub use obstacle::Obstacle;
use stamps::{Stamps, listed_tiles};

use super::polygons::Polygoniser;
use super::progress::{ProgressHandler, map_tiles};
use crate::error::Result;
use crate::navmesh::NavMesh;
use crate::navmesh::tile::{Tile, TileCoordinate};
use crate::stored::{Reader, Stored, Writer, require, stored};
use crate::workers::Workers;

/// A carved navmesh, with what is needed to edit it at the cost of the edit.
///
/// ```text
/// let mut carving = carved.edit(&base, &removed, &added);
/// while carving.remaining() > 0 {
///     carving.advance(4, None, workers)?;
/// }
/// let carved = carving.finish();
/// ```
#[derive(Clone)]
pub(crate) struct Carved {
    pub mesh: Arc<NavMesh>,
    /// Tiles that the last edit cut anew, rather than took from the base or the earlier result.
    pub tiles_carved: usize,
    /// `None` if it came from a version 1 snapshot, which does not say what was cut from what.
    base: Option<Arc<NavMesh>>,
    stamps: Stamps,
}

/// An edit of a [`Carved`] that is under way.
#[derive(Clone)]
pub(crate) struct Carving {
    /// All but its mesh is as it will be.
    next: Carved,
    /// Tiles still to cut.
    stale: Vec<TileCoordinate>,
    /// Tiles that differ from those of the earlier mesh.
    changed: Vec<Arc<Tile>>,
    /// Whether the new base will do as the result.
    is_uncut: bool,
}

/// The navmesh without the ground that the obstacles take. They are in its local space.
///
/// An obstacle takes its outline in plan view, grown by the mesh's agent radius, from ground
/// between its top and one agent height below its bottom. The result may be empty. To move or
/// remove an obstacle, carve `base` again.
///
/// ```
/// use wayfold::bake::{AgentSize, Bake, Obstacle, Source, carve};
/// use wayfold::{Affine3A, Vec3, Workers};
///
/// let corridor = [Source::grid(10, 3, 1.0, &[0; 30])?];
/// let open = Bake::new(&corridor).run(AgentSize::default(), &Workers::none())?;
/// let place = Affine3A::from_translation(Vec3::new(5.0, 1.0, 1.5));
/// let gate = Obstacle::cuboid(Vec3::new(0.5, 1.0, 1.5))?.with_transform(place)?;
/// let shut = carve(&open, &[gate], &Workers::none())?;
/// assert_eq!((open.walkable_area(), shut.walkable_area()), (18.0, 14.0));
/// # Ok::<(), wayfold::Error>(())
/// ```
pub fn carve(base: &NavMesh, obstacles: &[Obstacle], workers: &Workers) -> Result<NavMesh> {
    let mut stamps = Stamps::default();
    for footprint in footprints(obstacles, base) {
        stamps.insert(Arc::new(footprint), &base.layout);
    }
    let tiles: Vec<&Arc<Tile>> = base.tiles().collect();
    let tiles = map_tiles(workers, tiles.len(), None, |scratch, index| {
        let tile = tiles[index];
        let cut = cut_tile(tile, &stamps.over(tile.coordinate, &base.layout), scratch)?;
        Ok(cut.map_or_else(|| tile.clone(), Arc::new))
    })?;
    Ok(NavMesh::assemble(base.layout, tiles))
}

fn footprints(obstacles: &[Obstacle], base: &NavMesh) -> impl Iterator<Item = Footprint> {
    obstacles.iter().filter_map(|obstacle| Footprint::new(obstacle, &base.layout))
}

impl Carved {
    /// A mesh with no obstacles.
    pub fn new(base: &Arc<NavMesh>) -> Self {
        Self {
            mesh: base.clone(),
            tiles_carved: 0,
            base: Some(base.clone()),
            stamps: Stamps::default(),
        }
    }

    /// Whether [`Carved::edit`] can take it to this base. If not, use [`Carved::replace`].
    pub fn can_edit(&self, base: &NavMesh) -> bool {
        self.base.as_ref().is_some_and(|own| own.layout == base.layout)
    }

    /// Starts an edit that costs only the tiles which it touches. An obstacle that moved is in
    /// both lists; `removed` has each as it was added, now or earlier.
    pub fn edit(&self, base: &Arc<NavMesh>, removed: &[Obstacle], added: &[Obstacle]) -> Carving {
        debug_assert!(self.can_edit(base));
        let (mut stamps, mut touched) = (self.stamps.clone(), Vec::new());
        let mut touch = |footprint: &Footprint| {
            let range = base.layout.tiles_under(footprint.plan_box());
            match listed_tiles(range) {
                Some(tiles) => touched.extend(tiles),
                None => touched.extend(base.tiles_in(range).map(|tile| tile.coordinate)),
            }
        };
        for footprint in footprints(added, base) {
            touch(&footprint);
            stamps.insert(Arc::new(footprint), &base.layout);
        }
        for footprint in footprints(removed, base) {
            touch(&footprint);
            stamps.remove(&footprint, &base.layout);
        }
        self.start(base, stamps, touched)
    }

    /// Starts an edit to any base and these obstacles alone. It looks at every tile and obstacle,
    /// but cuts only the tiles for which something differs.
    pub fn replace(&self, base: &Arc<NavMesh>, obstacles: &[Obstacle]) -> Carving {
        if self.mesh.layout != base.layout {
            return Self::new(base).replace(base, obstacles);
        }
        let mut stamps = Stamps::default();
        for footprint in footprints(obstacles, base) {
            stamps.insert(Arc::new(footprint), &base.layout);
        }
        self.start(base, stamps, base.tiles().map(|tile| tile.coordinate).collect())
    }

    /// Only in `touched` tiles may `stamps` differ from its own.
    fn start(
        &self,
        base: &Arc<NavMesh>,
        stamps: Stamps,
        mut touched: Vec<TileCoordinate>,
    ) -> Carving {
        let layout = &base.layout;
        touched.sort_unstable();
        touched.dedup();
        touched.retain(|&tile| {
            base.tile(tile).is_some() && stamps.over(tile, layout) != self.stamps.over(tile, layout)
        });
        match &self.base {
            Some(own) if Arc::ptr_eq(own, base) => {}
            Some(own) => touched.extend(own.changed_tiles(base)),
            None => {
                touched.extend(self.mesh.tiles().chain(base.tiles()).map(|tile| tile.coordinate))
            }
        }
        touched.sort_unstable();
        touched.dedup();
        let is_uncut = self.base.as_ref().is_some_and(|own| Arc::ptr_eq(own, &self.mesh));
        let next =
            Self { mesh: self.mesh.clone(), tiles_carved: 0, base: Some(base.clone()), stamps };
        Carving { next, stale: touched, changed: Vec::new(), is_uncut }
    }

    /// The tile as it should be, and whether anything lies over it.
    fn make_tile(
        &self,
        at: TileCoordinate,
        scratch: &mut Polygoniser,
    ) -> Result<(Option<Arc<Tile>>, bool)> {
        let Some(ground) = self.base.as_ref().and_then(|base| base.tile(at)) else {
            return Ok((None, false));
        };
        let footprints = self.stamps.over(at, &self.mesh.layout);
        let tile = match cut_tile(ground, &footprints, scratch)? {
            None => Some(ground.clone()),
            Some(tile) if tile.polygons.is_empty() => None,
            Some(tile) => {
                let same = self.mesh.tile(at).filter(|old| ***old == tile);
                Some(same.map_or_else(|| Arc::new(tile), Arc::clone))
            }
        };
        Ok((tile, !footprints.is_empty()))
    }
}

impl Carving {
    /// Tiles still to do.
    pub fn remaining(&self) -> usize {
        self.stale.len()
    }

    /// Does up to `count` tiles, and returns the edges of those that it cut, as a measure of its
    /// work. How the tiles are shared among calls makes no difference. An error changes nothing.
    pub fn advance(
        &mut self,
        count: usize,
        progress: Option<&ProgressHandler<'_>>,
        workers: &Workers,
    ) -> Result<usize> {
        let first = self.stale.len().saturating_sub(count);
        let made = map_tiles(workers, self.stale.len() - first, progress, |scratch, index| {
            self.next.make_tile(self.stale[first + index], scratch)
        })?;
        let mut work = 0;
        for (coordinate, (tile, is_cut)) in self.stale.drain(first..).zip(made).rev() {
            let is_in = |mesh: &NavMesh| {
                mesh.tile(coordinate).map(Arc::as_ptr) == tile.as_ref().map(Arc::as_ptr)
            };
            self.is_uncut &= self.next.base.as_deref().is_some_and(is_in);
            if is_cut {
                self.next.tiles_carved += 1;
                work += tile.as_ref().map_or(0, |tile| tile.edges.len());
            }
            if !is_in(&self.next.mesh) {
                self.changed
                    .push(tile.unwrap_or_else(|| Arc::new(Tile { coordinate, ..Tile::default() })));
            }
        }
        Ok(work)
    }

    /// The result, once nothing remains. A tile that does not change keeps its `Arc`, and so does
    /// the whole mesh. If neither mesh has anything cut from it, the result is the base itself.
    pub fn finish(self) -> Carved {
        debug_assert!(self.stale.is_empty());
        let mesh = match &self.next.base {
            Some(base) if self.is_uncut => base.clone(),
            _ if self.changed.is_empty() => self.next.mesh.clone(),
            _ => Arc::new(self.next.mesh.edited(self.changed)),
        };
        Carved { mesh, ..self.next }
    }
}

/// The stored form of a [`Carved`].
struct CarvedRecord {
    mesh: Arc<NavMesh>,
    tiles_carved: usize,
    base: Option<Arc<NavMesh>>,
    footprints: Vec<Arc<Footprint>>,
}

stored! { struct CarvedRecord { 1 mesh, 2 tiles_carved, 4 base = None, 5 footprints = Vec::new() } }

impl Stored for Carved {
    fn write(&self, writer: &mut Writer) {
        let Self { mesh, tiles_carved, base, stamps } = self.clone();
        CarvedRecord { footprints: stamps.all(&mesh.layout), mesh, tiles_carved, base }
            .write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let CarvedRecord { mesh, tiles_carved, base, footprints } = Stored::read(reader)?;
        let is_alike = base.as_ref().is_none_or(|base| base.layout == mesh.layout);
        require(is_alike, "a carved navmesh does not match its base")?;
        let mut stamps = Stamps::default();
        footprints.into_iter().for_each(|footprint| stamps.insert(footprint, &mesh.layout));
        Ok(Self { mesh, tiles_carved, base, stamps })
    }
}
