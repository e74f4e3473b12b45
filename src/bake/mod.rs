//! Turns level geometry into a navmesh, tile by tile.

mod bevel;
mod binning;
mod boundary;
mod carve;
mod chains;
mod clearance;
mod contour;
mod diagnosis;
mod enclosure;
mod facets;
mod flat;
mod floors;
mod hull;
mod layers;
mod links;
mod outline;
mod patches;
mod pieces;
mod pipeline;
mod polygons;
mod progress;
mod raster;
mod rebake;
mod scan;
mod scene;
mod settings;
mod shapes;
mod simplify;
mod skins;
mod solid;
mod source;
mod source_index;
mod spans;
mod stored;
mod thresholds;
mod triangulate;
mod two_sided;
mod volumes;

use std::cmp::Reverse;
use std::sync::Arc;

use glam::Vec3;

pub(crate) use carve::{Carved, Carving};
pub use carve::{Obstacle, carve};
use diagnosis::{Tally, empty_bake, missed_volume};
pub(crate) use links::GeneratedLinks;
pub use links::{LinkSettings, generate_links};
pub(crate) use pieces::Joined;
pub use pieces::{Piece, join_pieces};
use pipeline::Pipeline;
pub use progress::ProgressHandler;
pub(crate) use rebake::Rebaked;
use scene::Scene;
use settings::Body;
pub use settings::{AgentSize, BakeSettings};
pub(crate) use source::check_transform;
pub use source::{Role, Source, Winding};
pub(crate) use source_index::SourceIndex;

use crate::error::{Error, ErrorKind, Result, refuse};
use crate::geometry::{Bounds, LocalBounds, Pose, WorldBounds};
use crate::navmesh::tile::Tile;
use crate::navmesh::{Layout, NavMesh, TileRange};
use crate::resumable::{JobContext, finish};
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

/// A bake that is ready to run. Flat sources ([`Source::outline`], [`Source::grid`]) are baked
/// exactly, and all others through voxels; one bake cannot mix the two.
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

/// Checked work for either kind of bake, in the surface's space.
struct Order<'a> {
    sources: &'a [Source],
    sizes: &'a [AgentSize],
    settings: &'a BakeSettings,
    /// The box at which the mesh is cut off, if any.
    build: Option<LocalBounds>,
    /// The part of that box in which there are sources.
    volume: LocalBounds,
    /// Whether some sources reach beyond it.
    is_cut_off: bool,
    selection: &'a [TileRange],
}

/// The tiles baked for one agent size.
struct Part {
    layout: Layout,
    tiles: Vec<Arc<Tile>>,
    /// What to report if they hold no ground. The baker leaves it out if it saw no source.
    if_empty: Option<Error>,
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
        finish(self.run_local(
            self.local_sources(sizes),
            sizes,
            JobContext::new(workers, self.progress),
        ))
    }

    /// Bakes again only the tiles that the `changed` boxes can affect, and takes the rest from
    /// `previous`, which this bake made for the same sizes before its sources changed. Give the
    /// old and the new box of a source that moved. The result equals a whole bake, except that it
    /// may be empty. If a change puts the level inside a sky or takes it out, give the sky's box too.
    pub fn update(
        &self,
        previous: &[&NavMesh],
        changed: &[WorldBounds],
        sizes: &[AgentSize],
        workers: &Workers,
    ) -> Result<Vec<NavMesh>> {
        let changed: Vec<LocalBounds> =
            changed.iter().map(|bounds| bounds.to_local(&self.pose)).collect();
        let selection = &self.affected_tiles(&changed, sizes)?;
        if previous.len() != sizes.len() {
            refuse!(
                InvalidArgument,
                "there are {} previous navmeshes for {} agent sizes",
                previous.len(),
                sizes.len()
            );
        }
        let context = JobContext::new(workers, self.progress);
        let baked =
            match finish(self.bake_tiles(self.local_sources(sizes), sizes, selection, context)) {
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

    fn local_sources(&self, sizes: &[AgentSize]) -> Vec<Source> {
        let to_local = self.pose.matrix().inverse();
        let mut sources: Vec<_> =
            self.sources.iter().map(|source| source.in_space(to_local)).collect();
        enclosure::open_enclosures_among(&mut sources, AgentSize::least_height(sizes));
        sources
    }

    /// The tiles of this bake that a change within the boxes can affect.
    pub(crate) fn affected_tiles(
        &self,
        changed: &[LocalBounds],
        sizes: &[AgentSize],
    ) -> Result<Vec<TileRange>> {
        let tiles_near = self.tiles_near(sizes)?;
        Ok(changed.iter().filter_map(tiles_near).collect())
    }

    /// From a box to the tiles of this bake that a change within it can affect.
    fn tiles_near(
        &self,
        sizes: &[AgentSize],
    ) -> Result<impl Fn(&LocalBounds) -> Option<TileRange>> {
        let (margin, tile_side) = (Vec3::splat(self.margin(sizes)?), self.settings.tile_side());
        Ok(move |bounds: &LocalBounds| {
            TileRange::under(&bounds.grown(margin), tile_side).intersection(&self.tiles)
        })
    }

    /// Metres round a tile within which a source can affect it.
    fn margin(&self, sizes: &[AgentSize]) -> Result<f32> {
        Self::check(&self.settings, sizes)?;
        // Enough for either kind of source, as far as these settings can bake it.
        let padding = self.padding(true, sizes)?.max(self.padding(false, sizes).unwrap_or(0));
        // One more cell, for a wall on a cell's border.
        Ok((padding + 1) as f32 * self.settings.cell_size)
    }

    /// Refuses settings and sizes that no bake could use. A voxel bake has further limits.
    pub(crate) fn check(settings: &BakeSettings, sizes: &[AgentSize]) -> Result<()> {
        flat::check(settings, sizes)?;
        if !(1..=MOST_AGENT_SIZES).contains(&sizes.len()) {
            refuse!(
                InvalidArgument,
                "there are {} agent sizes; a bake takes 1 to {MOST_AGENT_SIZES}",
                sizes.len()
            );
        }
        Ok(())
    }

    fn bodies(settings: &BakeSettings, sizes: &[AgentSize]) -> Result<Vec<Body>> {
        settings.check()?;
        sizes.iter().map(|size| settings.body(size)).collect()
    }

    /// Cells round a tile that decide what is open in it.
    fn padding(&self, is_flat: bool, sizes: &[AgentSize]) -> Result<usize> {
        Ok(match is_flat {
            true => flat::padding(&self.settings, sizes),
            false => pipeline::padding(&Self::bodies(&self.settings, sizes)?),
        })
    }

    /// Bakes `sources` in place of the bake's own. They are already in the surface's space, and
    /// their enclosures are open.
    pub(crate) async fn run_local(
        &self,
        sources: Vec<Source>,
        sizes: &[AgentSize],
        context: JobContext<'_>,
    ) -> Result<Vec<NavMesh>> {
        let mut meshes = Vec::new();
        for part in self.bake_tiles(sources, sizes, &[self.tiles], context).await? {
            context.report(1.0)?;
            let mesh = NavMesh::assemble(part.layout, part.tiles);
            let is_empty = mesh.polygon_count() == 0 && self.tiles == TileRange::ALL;
            context.spend(mesh.polygon_count() as u64 / 2).await;
            meshes.push(part.if_empty.filter(|_| is_empty).map_or(Ok(mesh), Err)?);
        }
        Ok(meshes)
    }

    async fn bake_tiles(
        &self,
        mut sources: Vec<Source>,
        sizes: &[AgentSize],
        selection: &[TileRange],
        context: JobContext<'_>,
    ) -> Result<Vec<Part>> {
        Self::check(&self.settings, sizes)?;
        let is_flat = are_flat(&sources)?;
        let padding = self.padding(is_flat, sizes)?;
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
            let tiles_near = self.tiles_near(sizes)?;
            sources.retain(|source| {
                let near = source.local_bounds().and_then(|bounds| tiles_near(&bounds));
                near.is_some_and(|near| {
                    selection.iter().any(|range| range.intersection(&near).is_some())
                })
            });
        }
        let order = Order {
            sources: &sources,
            sizes,
            settings: &self.settings,
            build,
            volume,
            is_cut_off: volume.intersection(&found) != Some(found),
            selection,
        };
        let mut parts = if is_flat {
            flat::bake(&order, context).await?
        } else {
            bake_voxels(&order, context).await?
        };
        for part in &mut parts {
            part.if_empty.get_or_insert_with(missed);
        }
        Ok(parts)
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
            let none_counts = !sources.iter().any(Source::bounds_the_level);
            Bounds::around(
                sources
                    .iter()
                    .filter(|source| none_counts || source.bounds_the_level())
                    .filter_map(Source::bounds)
                    .flat_map(|bounds| [bounds.min(), bounds.max()]),
            )
        };
        sources.retain(|source| !source.is_empty());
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

/// Whether the sources are flat. With none, the fewer limits of a flat bake apply.
fn are_flat(sources: &[Source]) -> Result<bool> {
    let first = |is_flat: bool| {
        sources.iter().position(|source| source.is_flat() == is_flat && !source.is_empty())
    };
    match (first(true), first(false)) {
        (Some(flat), Some(solid)) => refuse!(
            InvalidArgument,
            "source {flat} is flat (an outline or a grid) and source {solid} is 3D; one bake cannot mix the two. Bake them as separate surfaces, or carve 3D obstacles from the flat navmesh"
        ),
        (_, solid) => Ok(solid.is_none()),
    }
}

async fn bake_voxels(order: &Order<'_>, context: JobContext<'_>) -> Result<Vec<Part>> {
    let Order { sources, sizes, settings, volume, selection, .. } = *order;
    let bodies = Bake::bodies(settings, sizes)?;
    let padding = pipeline::padding(&bodies);
    let scene = Scene::new(sources, volume, settings, padding as i32, selection)?;
    // The slowest first, so that the threads finish together.
    let triangle_count =
        |index: usize| scene.tiles[index].1.iter().map(|(_, run)| run.len()).sum::<usize>();
    let mut turns: Vec<usize> = (0..scene.tiles.len()).collect();
    turns.sort_by_cached_key(|&index| Reverse(triangle_count(index)));
    let cells = (settings.tile_size as usize + 2 * padding).pow(2);
    let bake_tile = |pipeline: &mut Pipeline, index: usize| {
        let (coordinate, triangles) = &scene.tiles[turns[index]];
        let tiles = pipeline.run(&scene, *coordinate, triangles, settings, &bodies)?;
        let edges: usize = tiles.iter().map(|(tile, _)| tile.edges.len()).sum();
        let work = sizes.len() * cells / 64 + triangle_count(turns[index]) / 5 + edges / 2;
        Ok((tiles, work as u64))
    };
    let baked = context.map(scene.tiles.len(), bake_tile).await?;

    let mut by_size = vec![(Vec::new(), Tally::default()); sizes.len()];
    for ((tile, tally), size) in baked.into_iter().flat_map(|tiles| tiles.into_iter().zip(0..)) {
        let (tiles, total): &mut (Vec<_>, Tally) = &mut by_size[size];
        tiles.push(Arc::new(tile));
        *total = total.merge(tally);
    }
    let finish = |((tiles, tally), (size, body)): ((_, Tally), _)| Part {
        layout: settings.layout(size, body),
        tiles,
        if_empty: tally.explain(size, settings),
    };
    Ok(by_size.into_iter().zip(sizes.iter().zip(&bodies)).map(finish).collect())
}
