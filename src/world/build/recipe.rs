//! What a surface's navmeshes are made from: a bake of its sources, or ready-made ones.

use std::sync::Arc;

use crate::bake::{
    AgentSize, Bake, BakeSettings, BakeVolume, LinkSettings, MOST_AGENT_SIZES, Rebaked, SourceIndex,
};
use crate::error::Result;
use crate::geometry::Pose;
use crate::navmesh::{NavMesh, TileRange};
use crate::resumable::JobContext;
use crate::stored::{require, stored};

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
    pub(in crate::world) fn check(&self) -> Result<()> {
        self.links.as_ref().map_or(Ok(()), LinkSettings::check)?;
        Bake::check(&self.settings, &self.sizes)
    }
}

/// Options, with the pose in which their world bounds were given.
#[derive(Clone, PartialEq)]
pub(in crate::world) struct Recipe {
    pub options: BakeOptions,
    pub pose: Pose,
}

impl Recipe {
    pub fn bake(&self) -> Bake<'static> {
        let options = &self.options;
        Bake::new(&[])
            .settings(options.settings)
            .pose(self.pose)
            .volume(options.volume)
            .tiles(options.tiles)
    }

    /// Bakes these ranges of `bases` again.
    pub async fn rebake(
        &self,
        sources: &SourceIndex,
        ranges: Vec<TileRange>,
        bases: &[Arc<NavMesh>],
        context: JobContext<'_>,
    ) -> Result<Rebaked> {
        let layouts: Vec<_> = bases.iter().map(|base| base.layout).collect();
        self.bake().rebake(sources, ranges, &self.options.sizes, &layouts, context).await
    }
}

/// What a build starts from in place of the present navmeshes.
#[derive(Clone)]
pub(in crate::world) enum Foundation {
    Bake(Recipe),
    Meshes(Vec<Arc<NavMesh>>, Option<Recipe>),
}

impl Foundation {
    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Bake(recipe) => Some(recipe),
            Self::Meshes(_, recipe) => recipe.as_ref(),
        }
    }

    pub fn check(&self) -> Result<()> {
        if let Self::Meshes(meshes, recipe) = self { check_kinds(meshes, recipe) } else { Ok(()) }
    }
}

impl PartialEq for Foundation {
    fn eq(&self, other: &Self) -> bool {
        let meshes = |foundation: &Self| match foundation {
            Self::Bake(_) => Vec::new(),
            Self::Meshes(meshes, _) => meshes.iter().map(Arc::as_ptr).collect(),
        };
        self.recipe() == other.recipe() && meshes(self) == meshes(other)
    }
}

pub(super) fn check_kinds(meshes: &[Arc<NavMesh>], recipe: &Option<Recipe>) -> Result<()> {
    let fits = (1..=MOST_AGENT_SIZES).contains(&meshes.len())
        && recipe.as_ref().is_none_or(|recipe| recipe.options.sizes.len() == meshes.len());
    require(fits, "navmeshes do not match their agent sizes")
}

stored! {
    struct BakeOptions { 1 settings, 2 sizes, 3 volume, 4 tiles, 5 links }
    check |own| own.check()
}
stored! { struct Recipe { 1 options, 2 pose } }
stored! { enum Foundation { 0 Bake(1 recipe), 1 Meshes(1 meshes, 2 recipe) } }
