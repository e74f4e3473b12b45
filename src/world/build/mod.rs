//! Makes a surface's next navmeshes from its last ones and what has changed, on any thread.
//!
//! A build reads nothing of the world, and looks only at the ground round its changes.

mod changes;
mod ground;
mod link_slots;
mod pieces;
mod props;
mod recipe;
mod stored;
mod streaming;

use std::sync::Arc;

pub(super) use changes::{Changes, Edits, TileEdit};
use ground::{Ground, Revision};
pub(super) use link_slots::LinkSlots;
pub use recipe::BakeOptions;
pub(super) use recipe::{Foundation, Recipe};
use streaming::EditedTiles;

use super::LinkHandle;
use crate::bake::{Carved, GeneratedLinks, Joined, Obstacle, Piece, SourceIndex};
use crate::error::{Error, Result};
use crate::hash::mix;
use crate::navmesh::{Link, NavMesh};
use crate::path::{Pathfinder, WiderPathfinders};
use crate::resumable::JobContext;
use crate::shared_array::SharedArray;

/// The share of a build's progress at which only the search tables are left.
const GROUND_SHARE: f32 = 0.8;

/// A published build. It shares all that it can with the one before.
pub(super) struct Built {
    recipe: Option<Recipe>,
    /// By agent type.
    pub layers: Vec<Layer>,
    contents: Contents,
    pub tiles_rebuilt: usize,
    /// Why it has left out an edit of a source, if it has.
    pub refusal: Option<Error>,
}

/// What a build has for one agent type.
#[derive(Clone)]
pub(super) struct Layer {
    /// The navmesh before carving.
    pub base: Arc<NavMesh>,
    /// What that was made of, if there are pieces in it.
    joined: Option<Joined>,
    carved: Carved,
    /// `None` if those in `links` came from a version 1 snapshot.
    generated: Option<GeneratedLinks>,
    pub links: LinkSlots,
}

/// What was on the surface, in its space, by the slots of their handles.
#[derive(Clone, Default)]
struct Contents {
    sources: SourceIndex,
    obstacles: SharedArray<Obstacle>,
    pieces: SharedArray<Piece>,
    /// What is carved for each source that came to navmeshes with no recipe.
    props: SharedArray<Arc<[Obstacle]>>,
    links: SharedArray<(LinkHandle, Link)>,
    edited_tiles: EditedTiles,
    /// Version 1 snapshots do not hold them, so the next build is given all of them.
    are_unknown: bool,
}

impl Built {
    /// Of the outlines of its carved navmeshes.
    pub fn hash(&self) -> u64 {
        self.layers.iter().fold(0, |hash, layer| mix(hash ^ layer.carved.mesh.outline_hash()))
    }

    /// The link in a slot of an agent type's pathfinder. A generated link has no handle.
    pub fn link_handle(&self, agent_type: u32, slot: usize) -> Option<LinkHandle> {
        self.layers.get(agent_type as usize)?.links.handle_in(slot as u32)
    }
}

pub(super) struct BuildInput {
    pub foundation: Option<Foundation>,
    pub changes: Changes,
    pub previous: Option<Arc<Built>>,
    pub previous_pathfinders: Vec<Pathfinder>,
    pub previous_wider: WiderPathfinders,
    /// Whether it goes in short rounds, so that a budget can pause it often.
    pub is_budgeted: bool,
    /// What an earlier run of the same changes made of them.
    pub known_ground: Option<Arc<Ground>>,
}

pub(super) struct BuildOutput {
    pub ground: Arc<Ground>,
    pub pathfinders: Vec<Pathfinder>,
    pub wider: WiderPathfinders,
}

impl BuildInput {
    pub async fn run(&self, context: JobContext<'_>) -> Result<BuildOutput> {
        let share = 1.0 / (1 + self.previous_wider.keys().len()) as f32;
        let (context, widening) = (context.part(0.0, share), context.part(share, 1.0));
        let ground = match &self.known_ground {
            Some(ground) => {
                context.spend(ground.work).await;
                ground.clone()
            }
            None => Arc::new(self.make_ground(context.part(0.0, GROUND_SHARE)).await?),
        };
        let (mut pathfinders, context) = (Vec::new(), context.part(GROUND_SHARE, 1.0));
        for (kind, layer) in ground.built.layers.iter().enumerate() {
            let context = context.nth_part(kind, ground.built.layers.len());
            pathfinders.push(match (&ground.revisions, self.previous_pathfinders.get(kind)) {
                (Some(revisions), Some(earlier)) => {
                    revise(earlier, &revisions[kind], context).await?
                }
                _ => self.new_pathfinder(layer, context).await?,
            });
        }
        let wider = self.next_wider(&ground, &pathfinders, widening).await?;
        Ok(BuildOutput { ground, pathfinders, wider })
    }

    async fn next_wider(
        &self,
        ground: &Ground,
        pathfinders: &[Pathfinder],
        context: JobContext<'_>,
    ) -> Result<WiderPathfinders> {
        let earlier = ground.revisions.as_ref().map(|_| &self.previous_pathfinders[..]);
        let none = &WiderPathfinders::default();
        let mut wider = self.previous_wider.following(earlier, pathfinders, none, context).await?;
        for pathfinder in wider.iter_mut().filter(|_| earlier.is_none() && !self.is_budgeted) {
            pathfinder.fill(&|_| context.progress(1.0), context.workers)?;
        }
        Ok(wider)
    }

    async fn new_pathfinder(&self, layer: &Layer, context: JobContext<'_>) -> Result<Pathfinder> {
        context.report(0.0)?;
        let (base, mesh, links) = (&layer.base, &layer.carved.mesh, layer.links.all());
        let mut pathfinder = Pathfinder::unfilled(base.clone(), mesh.clone());
        if !links.is_empty() {
            context.report(0.0)?;
            pathfinder = pathfinder.edited(base.clone(), mesh.clone(), &links);
        }
        context.spend((mesh.polygon_count() / 2 + links.len()) as u64).await;
        // Under a budget, the steps that follow fill the tables.
        if !self.is_budgeted {
            pathfinder.fill(&|done| context.progress(done), context.workers)?;
        }
        context.report(1.0).map(|()| pathfinder)
    }

    /// Whether it starts from these navmeshes, as it must to take effect on their agents.
    pub fn follows(&self, pathfinders: &[Pathfinder]) -> bool {
        let mesh = |pathfinder: &Pathfinder| Arc::as_ptr(pathfinder.mesh());
        self.previous_pathfinders.iter().map(mesh).eq(pathfinders.iter().map(mesh))
    }

    /// Whether both make the same navmeshes and links, for the same work.
    pub fn has_same_ground(&self, other: &Self) -> bool {
        let Self { foundation, changes, previous, is_budgeted, .. } = self;
        previous.as_ref().map(Arc::as_ptr) == other.previous.as_ref().map(Arc::as_ptr)
            && (is_budgeted, foundation, changes)
                == (&other.is_budgeted, &other.foundation, &other.changes)
    }

    /// Whether the whole result of one will do for the other.
    pub fn is_same(&self, other: &Self) -> bool {
        let mut pairs = self.previous_pathfinders.iter().zip(&other.previous_pathfinders);
        self.has_same_ground(other)
            && self.previous_wider.keys().eq(other.previous_wider.keys())
            && (self.foundation.is_some()
                || (pairs.all(|(own, other)| own.has_same_tables(other))
                    && self.previous_wider.has_same_tables(&other.previous_wider)))
    }
}

async fn revise(
    earlier: &Pathfinder,
    revisions: &[Revision],
    context: JobContext<'_>,
) -> Result<Pathfinder> {
    let mut pathfinder = earlier.clone();
    for (index, Revision { base, mesh, links, work }) in revisions.iter().enumerate() {
        context.report(index as f32 / revisions.len() as f32)?;
        pathfinder = pathfinder.edited(base.clone(), mesh.clone(), links);
        context.spend(*work).await;
    }
    Ok(pathfinder)
}
