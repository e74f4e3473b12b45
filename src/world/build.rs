//! Makes a surface's next navmeshes from a snapshot, on any thread.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::LinkHandle;
use crate::bake::{
    AgentSize, Bake, BakeSettings, BakeVolume, Carved, LinkSettings, MOST_AGENT_SIZES, Obstacle,
    ProgressHandler, Source, carve_tiles, generate_local_links,
};
use crate::crowd::{Crowd, Renaming};
use crate::error::{Result, refuse};
use crate::geometry::{LocalBounds, Pose};
use crate::hash::digest;
use crate::navmesh::{Link, NavMesh, TileRange};
use crate::path::Pathfinder;
use crate::stored::{require, stored};
use crate::workers::Workers;

/// The shares of a build's progress at which baking and carving are done.
const STAGES: [f32; 2] = [0.8, 0.9];

/// What a surface is baked with. Later edits of its sources use the same.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// How finely to bake.
    pub settings: BakeSettings,
    /// One navmesh is made for each; its index is the agent type. By default one default size.
    pub sizes: Vec<AgentSize>,
    /// Which part of the level to bake. Default everything.
    pub volume: BakeVolume,
    /// Which tiles to bake. Default all.
    pub tiles: TileRange,
    /// Generates jump and drop links. By default there are none.
    pub links: Option<LinkSettings>,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self {
            settings: BakeSettings::default(),
            sizes: vec![AgentSize::default()],
            volume: BakeVolume::Everything,
            tiles: TileRange::ALL,
            links: None,
        }
    }
}

impl BakeOptions {
    pub(super) fn check(&self) -> Result<()> {
        self.links.as_ref().map_or(Ok(()), LinkSettings::check)?;
        Bake::check(&self.settings, &self.sizes)
    }
}

/// Options, with the pose in which their world bounds were given.
#[derive(Clone)]
pub(super) struct Recipe {
    pub options: BakeOptions,
    pub pose: Pose,
}

impl Recipe {
    fn bake<'a>(&self, progress: &'a ProgressHandler<'a>) -> Bake<'a> {
        let options = &self.options;
        Bake::new(&[])
            .settings(options.settings)
            .pose(self.pose)
            .volume(options.volume)
            .tiles(options.tiles)
            .progress(progress)
    }
}

/// What a build starts from in place of the present navmeshes.
#[derive(Clone)]
pub(super) enum Foundation {
    Bake(Recipe),
    Meshes(Vec<Arc<NavMesh>>, Option<Recipe>),
}

#[derive(Clone)]
pub(super) enum TileEdit {
    Load(usize, Arc<NavMesh>),
    Unload(TileRange),
}

/// Changes that have not taken effect. Obstacles and links need no record: a build takes them all.
#[derive(Clone, Default)]
pub(super) struct Edits {
    pub tiles: Vec<TileEdit>,
    /// Where sources were and are.
    pub changed: Vec<LocalBounds>,
}

/// A published build.
pub(super) struct Built {
    recipe: Option<Recipe>,
    /// By agent type.
    pub bases: Vec<Arc<NavMesh>>,
    carved: Vec<Carved>,
    pub generated_links: Vec<Vec<Link>>,
    /// The handle of each link of the pathfinders. The generated ones follow, and have none.
    pub links: Vec<LinkHandle>,
    pub tiles_rebuilt: usize,
    /// Of the outlines of its carved navmeshes.
    pub hash: u64,
}

impl Built {
    pub fn has_recipe(&self) -> bool {
        self.recipe.is_some()
    }
}

#[derive(Clone)]
pub(super) struct BuildInput {
    pub foundation: Option<Foundation>,
    pub edits: Edits,
    pub previous: Option<Arc<Built>>,
    pub previous_pathfinders: Vec<Pathfinder>,
    /// Whether more than obstacles and links have changed. Only then are the sources given.
    pub reshapes_ground: bool,
    /// All in the surface's space.
    pub sources: Vec<Source>,
    pub obstacles: Vec<Obstacle>,
    pub links: Vec<(LinkHandle, Link)>,
}

pub(super) struct BuildOutput {
    pub built: Arc<Built>,
    pub pathfinders: Vec<Pathfinder>,
    pub renamings: Vec<Option<Renaming>>,
}

impl BuildInput {
    pub fn run(mut self, progress: &ProgressHandler<'_>, workers: &Workers) -> Result<BuildOutput> {
        let (recipe, bases) = self.bases(&|done| progress(done * STAGES[0]), workers)?;
        let mut carved = Vec::new();
        let mut pathfinders = Vec::new();
        let mut generated_links = Vec::new();
        let (handles, links): (Vec<LinkHandle>, Vec<Link>) = self.links.iter().copied().unzip();
        for (kind, base) in bases.iter().enumerate() {
            let earlier = self.previous.as_ref().and_then(|previous| previous.carved.get(kind));
            let result = carve_tiles(
                base,
                &self.obstacles,
                earlier,
                Some(&|_| progress(STAGES[0])),
                workers,
            )?;
            if progress(STAGES[1]) == ControlFlow::Break(()) {
                refuse!(Cancelled, "the build was cancelled");
            }
            let generated =
                match (recipe.as_ref().and_then(|recipe| recipe.options.links), &self.previous) {
                    (None, _) => Vec::new(),
                    (Some(_), Some(previous)) if !self.reshapes_ground => {
                        previous.generated_links[kind].clone()
                    }
                    (Some(settings), _) => {
                        generate_local_links(base, &self.sources, &settings, workers)?
                    }
                };
            let all_links = [&links[..], &generated].concat();
            pathfinders.push(Pathfinder::build(
                result.mesh.clone(),
                self.previous_pathfinders.get(kind),
                all_links,
                workers,
            ));
            generated_links.push(generated);
            carved.push(result);
        }
        let old_tiles =
            self.previous.as_ref().map_or(&[][..], |previous| &previous.carved[0].mesh.tiles);
        let is_new = |tile: &&Arc<crate::navmesh::tile::Tile>| {
            let place = old_tiles.binary_search_by_key(&tile.coordinate, |old| old.coordinate);
            !place.is_ok_and(|place| Arc::ptr_eq(&old_tiles[place], tile))
        };
        let tiles_rebuilt =
            carved[0].mesh.tiles.iter().filter(is_new).count().max(carved[0].tiles_carved);
        let hash = hash_outlines(&carved);
        Ok(BuildOutput {
            built: Arc::new(Built {
                recipe,
                bases,
                carved,
                generated_links,
                links: handles,
                tiles_rebuilt,
                hash,
            }),
            renamings: Crowd::renamings(&self.previous_pathfinders, &pathfinders),
            pathfinders,
        })
    }

    /// The navmeshes before carving.
    fn bases(
        &mut self,
        progress: &ProgressHandler<'_>,
        workers: &Workers,
    ) -> Result<(Option<Recipe>, Vec<Arc<NavMesh>>)> {
        let share = |meshes: Vec<NavMesh>| meshes.into_iter().map(Arc::new).collect::<Vec<_>>();
        let (recipe, mut bases) = match (self.foundation.take(), &self.previous) {
            (Some(Foundation::Bake(recipe)), _) => {
                let meshes = recipe.bake(progress).run_local(
                    self.sources.clone(),
                    &recipe.options.sizes,
                    workers,
                )?;
                return Ok((Some(recipe), share(meshes)));
            }
            (Some(Foundation::Meshes(meshes, recipe)), _) => return Ok((recipe, meshes)),
            (None, Some(previous)) => (previous.recipe.clone(), previous.bases.clone()),
            (None, None) => return Err(super::surfaces::not_baked()),
        };
        for edit in &self.edits.tiles {
            match edit {
                // A bake that was running when the tiles were given may have replaced their mesh.
                TileEdit::Load(kind, part)
                    if bases.get(*kind).is_none_or(|base| base.layout != part.layout) => {}
                TileEdit::Load(kind, part) => {
                    bases[*kind] = Arc::new(NavMesh::merge(&[&bases[*kind], part])?)
                }
                TileEdit::Unload(range) => {
                    bases = share(bases.iter().map(|base| base.without_tiles(*range)).collect())
                }
            }
        }
        if let Some(recipe) = recipe.as_ref().filter(|_| !self.edits.changed.is_empty()) {
            let (bake, sizes) = (recipe.bake(progress), &recipe.options.sizes);
            let selection = bake.affected_tiles(&self.edits.changed, sizes)?;
            let previous: Vec<&NavMesh> = bases.iter().map(|base| &**base).collect();
            bases = share(bake.update_local(
                self.sources.clone(),
                &previous,
                &selection,
                sizes,
                workers,
            )?);
        }
        Ok((recipe, bases))
    }
}

stored! {
    struct BakeOptions { 1 settings, 2 sizes, 3 volume, 4 tiles, 5 links }
    check |own| own.check()
}
stored! { struct Recipe { 1 options, 2 pose } }
stored! { enum Foundation { 0 Bake(1 recipe), 1 Meshes(1 meshes, 2 recipe) } }
stored! { enum TileEdit { 0 Load(1 agent_type, 2 part), 1 Unload(1 range) } }
stored! { struct Edits { 1 tiles, 2 changed } }
stored! {
    struct Built { 1 recipe, 2 bases, 3 carved, 4 generated_links, 5 links, 6 tiles_rebuilt }
    derived { hash }
    check Self::check_stored
}
stored! {
    struct BuildInput {
        1 foundation, 2 edits, 3 previous, 4 previous_pathfinders, 5 reshapes_ground, 6 sources,
        7 obstacles, 8 links,
    }
    check Self::check_stored
}

fn hash_outlines(carved: &[Carved]) -> u64 {
    let edges = carved.iter().flat_map(|own| &own.mesh.edges);
    edges.fold(0, |hash, edge| digest(hash, [edge.start.x as u32, edge.start.z as u32]))
}

fn check_kinds(meshes: &[Arc<NavMesh>], recipe: &Option<Recipe>) -> Result<()> {
    let fits = (1..=MOST_AGENT_SIZES).contains(&meshes.len())
        && recipe.as_ref().is_none_or(|recipe| recipe.options.sizes.len() == meshes.len());
    require(fits, "navmeshes do not match their agent sizes")
}

impl Foundation {
    pub fn check(&self) -> Result<()> {
        if let Self::Meshes(meshes, recipe) = self { check_kinds(meshes, recipe) } else { Ok(()) }
    }
}

impl Built {
    fn check_stored(&mut self) -> Result<()> {
        check_kinds(&self.bases, &self.recipe)?;
        self.hash = hash_outlines(&self.carved);
        let is_whole = [self.carved.len(), self.generated_links.len()] == [self.bases.len(); 2];
        require(is_whole, "a build lacks some of its parts")
    }
}

impl BuildInput {
    fn check_stored(&mut self) -> Result<()> {
        self.foundation.as_ref().map_or(Ok(()), Foundation::check)?;
        require(self.reshapes_ground || self.foundation.is_none(), "a bake lacks its sources")
    }

    /// Whether it starts from these navmeshes, as it must to take effect on their agents.
    pub fn follows(&self, pathfinders: &[Pathfinder]) -> bool {
        let mesh = |pathfinder: &Pathfinder| Arc::as_ptr(pathfinder.mesh());
        self.previous_pathfinders.iter().map(mesh).eq(pathfinders.iter().map(mesh))
    }
}
