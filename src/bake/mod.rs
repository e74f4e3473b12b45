//! Turns level geometry into a navmesh, tile by tile.

mod diagnosis;
mod erode;
mod floors;
mod layers;
mod outline;
mod pipeline;
mod polygons;
mod progress;
mod raster;
mod scene;
mod settings;
mod simplify;
mod solid;
mod source;
mod spans;
mod triangulate;

use std::sync::Arc;

use glam::Vec3;

use diagnosis::{Tally, empty_bake, missed_volume};
use pipeline::Pipeline;
pub use progress::ProgressHandler;
use scene::Scene;
use settings::Body;
pub use settings::{AgentSize, BakeSettings};
pub use source::{Role, Source, Winding};

use crate::error::{Error, ErrorKind, Result, refuse};
use crate::geometry::{Bounds, LocalBounds, Pose, WorldBounds};
use crate::navmesh::tile::Tile;
use crate::navmesh::{Layout, NavMesh, TileRange};
use crate::workers::Workers;

/// Agent sizes that one bake may serve.
pub(crate) const MOST_AGENT_SIZES: usize = 16;

/// Which part of the level a bake covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum BakeVolume {
    /// All of every source.
    #[default]
    Everything,
    /// A box in the surface's space. The world box that collects sources is derived from it.
    Local(LocalBounds),
    /// Both boxes, given separately.
    Separate {
        /// Sources that do not touch this are left out.
        collect: WorldBounds,
        /// The mesh is cut off at this.
        build: LocalBounds,
    },
}

/// A bake that is ready to run.
///
/// ```
/// use wayfold::bake::{AgentSize, Bake, Source, Winding};
/// use wayfold::{Vec3, Workers};
///
/// let corners = [(0.0, 0.0), (0.0, 10.0), (10.0, 10.0), (10.0, 0.0)];
/// let vertices = corners.map(|(x, z)| Vec3::new(x, 0.0, z));
/// let floor = Source::mesh(&vertices, &[[0, 1, 2], [0, 2, 3]], Winding::Standard)?;
/// let mesh = Bake::new(&[floor]).run(AgentSize::default(), &Workers::none())?;
/// assert_eq!(mesh.walkable_area(), 81.0);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Bake<'a> {
    sources: &'a [Source],
    settings: BakeSettings,
    pose: Pose,
    volume: BakeVolume,
    tiles: TileRange,
    progress: Option<&'a ProgressHandler<'a>>,
}

/// The tiles baked for one agent size.
struct Part {
    layout: Layout,
    tiles: Vec<Arc<Tile>>,
    /// What to report if they hold no ground.
    if_empty: Error,
}

impl<'a> Bake<'a> {
    /// A bake of everything in `sources` with default settings, for a surface at the origin.
    pub fn new(sources: &'a [Source]) -> Self {
        Self {
            sources,
            settings: BakeSettings::default(),
            pose: Pose::IDENTITY,
            volume: BakeVolume::Everything,
            tiles: TileRange::ALL,
            progress: None,
        }
    }

    /// Sets how finely to bake.
    pub fn settings(self, settings: BakeSettings) -> Self {
        Self { settings, ..self }
    }

    /// Sets where the surface stands. The navmesh comes out in its local space.
    pub fn pose(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// Limits the bake to part of the level.
    pub fn volume(self, volume: BakeVolume) -> Self {
        Self { volume, ..self }
    }

    /// Bakes only these tiles, each exactly as a whole bake would. [`NavMesh::merge`] joins such
    /// parts. A part may come out empty without an error.
    pub fn tiles(self, tiles: TileRange) -> Self {
        Self { tiles, ..self }
    }

    /// Reports progress after each tile, and allows cancelling.
    pub fn progress(self, handler: &'a ProgressHandler<'a>) -> Self {
        Self { progress: Some(handler), ..self }
    }

    /// Bakes for one size of agent. A bake that finds no ground is an error that says why.
    pub fn run(&self, size: AgentSize, workers: &Workers) -> Result<NavMesh> {
        Ok(self.run_sizes(&[size], workers)?.remove(0))
    }

    /// Bakes a navmesh for each of up to 16 sizes from one rasterisation.
    pub fn run_sizes(&self, sizes: &[AgentSize], workers: &Workers) -> Result<Vec<NavMesh>> {
        self.run_local(self.local_sources(), sizes, workers)
    }

    /// Bakes again only the tiles that the `changed` boxes can affect, and takes the rest from
    /// `previous`, which this bake made for the same sizes before its sources changed. Give the
    /// old and the new box of a source that moved. The result equals a whole bake, except that it
    /// may be empty.
    pub fn update(
        &self,
        previous: &[&NavMesh],
        changed: &[WorldBounds],
        sizes: &[AgentSize],
        workers: &Workers,
    ) -> Result<Vec<NavMesh>> {
        let changed: Vec<LocalBounds> =
            changed.iter().map(|bounds| bounds.to_local(&self.pose)).collect();
        let selection = self.affected_tiles(&changed, sizes)?;
        self.update_local(self.local_sources(), previous, &selection, sizes, workers)
    }

    fn local_sources(&self) -> Vec<Source> {
        let to_local = self.pose.matrix().inverse();
        self.sources.iter().map(|source| source.in_space(to_local)).collect()
    }

    /// The tiles of this bake that a change within the boxes can affect.
    pub(crate) fn affected_tiles(
        &self,
        changed: &[LocalBounds],
        sizes: &[AgentSize],
    ) -> Result<Vec<TileRange>> {
        let padding = pipeline::padding(&Self::bodies(&self.settings, sizes)?);
        // One more cell, for a wall on a cell's border.
        let margin = Vec3::splat((padding + 1) as f32 * self.settings.cell_size);
        let tile_side = f64::from(self.settings.cell_size) * f64::from(self.settings.tile_size);
        let ranges =
            changed.iter().map(|bounds| TileRange::under(&bounds.grown(margin), tile_side));
        Ok(ranges.filter_map(|range| range.intersection(&self.tiles)).collect())
    }

    /// As [`Bake::update`], for sources in the surface's space and known tiles.
    pub(crate) fn update_local(
        &self,
        sources: Vec<Source>,
        previous: &[&NavMesh],
        selection: &[TileRange],
        sizes: &[AgentSize],
        workers: &Workers,
    ) -> Result<Vec<NavMesh>> {
        if previous.len() != sizes.len() {
            refuse!(
                InvalidArgument,
                "there are {} previous navmeshes for {} agent sizes",
                previous.len(),
                sizes.len()
            );
        }
        let baked = match self.bake_tiles(sources, sizes, selection, workers) {
            Err(error) if error.kind() == ErrorKind::EmptyBake => {
                return Ok(previous
                    .iter()
                    .map(|mesh| mesh.with_tiles(selection, Vec::new()))
                    .collect());
            }
            baked => baked?,
        };
        let replace = |(part, mesh): (Part, &&NavMesh)| {
            mesh.layout.check_same(&part.layout)?;
            Ok(mesh.with_tiles(selection, part.tiles))
        };
        baked.into_iter().zip(previous).map(replace).collect()
    }

    /// Refuses settings and sizes that no bake could use.
    pub(crate) fn check(settings: &BakeSettings, sizes: &[AgentSize]) -> Result<()> {
        Self::bodies(settings, sizes).map(drop)
    }

    fn bodies(settings: &BakeSettings, sizes: &[AgentSize]) -> Result<Vec<Body>> {
        settings.check()?;
        if !(1..=MOST_AGENT_SIZES).contains(&sizes.len()) {
            refuse!(
                InvalidArgument,
                "there are {} agent sizes; a bake takes 1 to {MOST_AGENT_SIZES}",
                sizes.len()
            );
        }
        sizes.iter().map(|size| settings.body(size)).collect()
    }

    /// Bakes `sources`, which are already in the surface's space, in place of the bake's own.
    pub(crate) fn run_local(
        &self,
        sources: Vec<Source>,
        sizes: &[AgentSize],
        workers: &Workers,
    ) -> Result<Vec<NavMesh>> {
        let finish = |part: Part| {
            let mesh = NavMesh::assemble(part.layout, part.tiles);
            if mesh.polygon_count() == 0 && self.tiles == TileRange::ALL {
                Err(part.if_empty)
            } else {
                Ok(mesh)
            }
        };
        self.bake_tiles(sources, sizes, &[self.tiles], workers)?.into_iter().map(finish).collect()
    }

    fn bake_tiles(
        &self,
        mut sources: Vec<Source>,
        sizes: &[AgentSize],
        selection: &[TileRange],
        workers: &Workers,
    ) -> Result<Vec<Part>> {
        let bodies = Self::bodies(&self.settings, sizes)?;
        let padding = pipeline::padding(&bodies);
        let (collect, build) = self.boxes(padding, sizes);
        let found = self.collect(&mut sources, collect, build)?;
        let missed = || missed_volume(collect, build.unwrap_or(found), found, &self.pose);
        // A cell of slack, so that the cut at the volume does not clip the sources' own rim.
        let whole = found.grown(Vec3::new(
            self.settings.cell_size,
            self.settings.cell_height,
            self.settings.cell_size,
        ));
        let volume =
            build.map_or(Some(whole), |build| build.intersection(&whole)).ok_or_else(missed)?;

        if selection != [TileRange::ALL] {
            let mut affects_selection = |source: &Source| {
                let bounds =
                    source.bounds().map(|bounds| Bounds::around([bounds.min(), bounds.max()]));
                let affected = self.affected_tiles(bounds.as_slice(), sizes).unwrap_or_default();
                affected.iter().any(|range| {
                    selection.iter().any(|selected| selected.intersection(range).is_some())
                })
            };
            sources.retain(&mut affects_selection);
        }
        let scene = Scene::new(&sources, volume, &self.settings, padding as i32, selection)?;
        let baked = progress::map_tiles(
            workers,
            scene.tiles.len(),
            self.progress,
            |pipeline: &mut Pipeline, index| {
                let (coordinate, triangles) = &scene.tiles[index];
                pipeline.run(&scene, *coordinate, triangles, &self.settings, &bodies)
            },
        )?;

        let mut by_size = vec![(Vec::new(), Tally::default()); sizes.len()];
        for ((tile, tally), size) in baked.into_iter().flat_map(|tiles| tiles.into_iter().zip(0..))
        {
            let (tiles, total): &mut (Vec<_>, Tally) = &mut by_size[size];
            tiles.push(Arc::new(tile));
            *total = total.merge(tally);
        }
        let finish = |((tiles, tally), (size, body)): ((_, Tally), _)| Part {
            layout: self.settings.layout(size, body),
            tiles,
            if_empty: tally.explain(size, &self.settings).unwrap_or_else(missed),
        };
        Ok(by_size.into_iter().zip(sizes.iter().zip(&bodies)).map(finish).collect())
    }

    /// The box that collects sources, and the box that is built.
    fn boxes(
        &self,
        padding: usize,
        sizes: &[AgentSize],
    ) -> (Option<WorldBounds>, Option<LocalBounds>) {
        match self.volume {
            BakeVolume::Everything => (None, None),
            BakeVolume::Separate { collect, build } => (Some(collect), Some(build)),
            BakeVolume::Local(build) => {
                // Walls and ceilings just outside the volume still shape the mesh in it.
                let reach = padding as f32 * self.settings.cell_size;
                let headroom =
                    sizes.iter().fold(0.0, |tallest: f32, size| tallest.max(size.height));
                (
                    Some(build.grown(Vec3::new(reach, headroom, reach)).to_world(&self.pose)),
                    Some(build),
                )
            }
        }
    }

    /// Keeps the sources that touch `collect`, and returns the local box round them.
    fn collect(
        &self,
        sources: &mut Vec<Source>,
        collect: Option<WorldBounds>,
        build: Option<LocalBounds>,
    ) -> Result<LocalBounds> {
        let span = |sources: &[Source]| -> LocalBounds {
            Bounds::around(
                sources
                    .iter()
                    .filter_map(Source::bounds)
                    .flat_map(|bounds| [bounds.min(), bounds.max()]),
            )
        };
        sources.retain(|source| source.bounds().is_some());
        if sources.is_empty() {
            return Err(empty_bake("there are no sources with triangles"));
        }
        let (Some(collect), Some(build)) = (collect, build) else { return Ok(span(sources)) };
        let (all, to_world) = (span(sources), self.pose.matrix());
        sources.retain(|source| {
            source.in_space(to_world).bounds().is_some_and(|bounds| bounds.overlaps(&collect))
        });
        match (sources.is_empty(), self.volume) {
            (false, _) => Ok(span(sources)),
            (true, BakeVolume::Local(_)) => Err(missed_volume(None, build, all, &self.pose)),
            (true, _) => Err(empty_bake(&format!(
                "there are no sources in the world bounds {collect}; they span {}",
                all.to_world(&self.pose)
            ))),
        }
    }
}
