//! The part of a build that needs no pathfinder: tiles, carving and links.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::link_slots::SlotChanges;
use super::pieces::PieceChange;
use super::streaming::TileChange;
use super::{BuildInput, Built, Contents, Foundation, Layer, LinkSlots, Recipe};
use crate::bake::{AgentSize, Carved, Carving, GeneratedLinks, Obstacle, Rebaked, SourceIndex};
use crate::error::Result;
use crate::geometry::LocalBounds;
use crate::navmesh::tile::{Tile, TileCoordinate};
use crate::navmesh::{Link, NavMesh, TileRange};
use crate::resumable::JobContext;
use crate::world::surfaces::not_baked;

/// The shares of the progress at which baking is done, and of the rest, at which carving is.
const BAKE_SHARE: f32 = 0.8;
const CARVE_SHARE: f32 = 0.3;
/// What one round of a build under a budget takes on.
const ROUND_TILES: usize = 4;
const ROUND_LINKS: usize = 64;
/// An edit of more than a quarter of the tiles or links, and more than these, gets new tables.
const MANY_TILES: usize = 64;
const MANY_LINKS: usize = 1024;
/// The work of joining a tile to its neighbours or of cutting it, besides that for its edges.
const TILE_WORK: usize = 8;
const LINK_WORK: usize = 4;

pub(in crate::world) struct Ground {
    pub built: Arc<Built>,
    /// By agent type, the way from the earlier pathfinder to the next. `None` if they are made anew.
    pub revisions: Option<Vec<Vec<Revision>>>,
    pub work: u64,
}

/// One edit of a pathfinder.
pub(in crate::world) struct Revision {
    pub base: Arc<NavMesh>,
    pub mesh: Arc<NavMesh>,
    pub links: Vec<(u32, Option<Link>)>,
    pub work: u64,
}

/// What changes in one round. A tile with no polygons removes the one at its place.
#[derive(Default)]
struct Round {
    tiles: Vec<Arc<Tile>>,
    removed: Vec<Obstacle>,
    added: Vec<Obstacle>,
}

/// The old and the new state of an obstacle.
pub(super) type ObstacleChange = [Option<Obstacle>; 2];

/// What the builds of all agent types start from.
struct Shared<'a> {
    input: &'a BuildInput,
    recipe: Option<&'a Recipe>,
    contents: Contents,
    /// As the bake sees them, and the boxes within which that has changed.
    sources: SourceIndex,
    changed: Vec<LocalBounds>,
    obstacles: Vec<ObstacleChange>,
    pieces: Vec<PieceChange>,
    tiles: Vec<TileChange>,
    rebaked: Option<Rebaked>,
}

/// A layer that is being built.
struct Draft {
    layer: Layer,
    revisions: Vec<Revision>,
    /// Where the base differs from the earlier one.
    changed: Vec<TileCoordinate>,
    tiles_rebuilt: usize,
    is_large: bool,
}

impl BuildInput {
    pub(super) async fn make_ground(&self, context: JobContext<'_>) -> Result<Ground> {
        let (previous, baking) = (self.previous.as_deref(), context.part(0.0, BAKE_SHARE));
        let recipe = match &self.foundation {
            Some(foundation) => foundation.recipe(),
            None => previous.ok_or_else(not_baked)?.recipe.as_ref(),
        };
        let (mut contents, mut obstacles) = self.next_contents(recipe, baking).await?;
        let earlier = previous.map_or(&[][..], |previous| &previous.layers);
        let (sources, changed) = self.sources_to_bake(&contents, recipe);
        let bases: Vec<Arc<NavMesh>> = match &self.foundation {
            Some(Foundation::Bake(recipe)) => {
                let (bake, sources) = (recipe.bake(), sources.iter().cloned().collect());
                let meshes = bake.run_local(sources, &recipe.options.sizes, baking).await?;
                meshes.into_iter().map(Arc::new).collect()
            }
            Some(Foundation::Meshes(meshes, _)) => meshes.clone(),
            None => earlier.iter().map(|layer| layer.ground().clone()).collect(),
        };
        let bases: Vec<_> = bases.iter().map(NavMesh::in_tiles).collect::<Result<_>>()?;
        let mut refusal = None;
        if recipe.is_none() {
            let climb = bases.iter().map(|base| base.layout.agent_climb).fold(f32::MAX, f32::min);
            refusal = self.update_props(&mut contents, climb, &mut obstacles, baking).await;
        }
        let change =
            |(slot, new): &(u32, Option<_>)| [contents.pieces.set(*slot, new.clone()), new.clone()];
        let pieces =
            self.changes.pieces.iter().map(change).filter(|[old, new]| old != new).collect();
        let (mut rebaked, loading) = (None, baking.part(1.0, 1.0));
        if let Some(recipe) = recipe.filter(|_| !changed.is_empty()) {
            let ranges = recipe.bake().affected_tiles(&changed, &recipe.options.sizes)?;
            let fresh = recipe.rebake(&sources, ranges, &bases, baking).await?;
            contents.edited_tiles.add(&fresh, &bases);
            rebaked = Some(fresh);
        }
        let baker = recipe.map(|recipe| (recipe, &sources));
        let tiles = self.tile_changes(baker, &contents.edited_tiles, &bases, loading).await?;
        if let Some((recipe, rebaked)) = recipe.zip(rebaked.as_mut()) {
            self.leave_unloaded(recipe, &tiles, rebaked)?;
        }

        let shared = Shared {
            input: self,
            recipe,
            contents,
            sources,
            changed,
            obstacles,
            pieces,
            tiles,
            rebaked,
        };
        let (mut layers, mut revisions) = (Vec::new(), Vec::new());
        let (mut tiles_rebuilt, mut is_new) = (0, self.foundation.is_some());
        for (kind, base) in bases.iter().enumerate() {
            let context = context.part(BAKE_SHARE, 1.0).nth_part(kind, bases.len());
            let carving = context.part(0.0, CARVE_SHARE);
            let mut draft = shared.make_meshes(kind, base, earlier.get(kind), carving).await?;
            shared.make_links(kind, &mut draft, context.part(CARVE_SHARE, 1.0)).await?;
            if kind == 0 {
                tiles_rebuilt = draft.tiles_rebuilt;
            }
            is_new |= earlier.get(kind).is_some_and(|earlier| earlier.base.layout != base.layout);
            is_new |= draft.is_large && !self.is_budgeted;
            layers.push(draft.layer);
            revisions.push(draft.revisions);
        }
        let built = Built {
            recipe: recipe.cloned(),
            layers,
            contents: shared.contents,
            tiles_rebuilt,
            refusal,
        };
        Ok(Ground {
            built: Arc::new(built),
            revisions: (!is_new).then_some(revisions),
            work: context.spent(),
        })
    }

    /// The sources with their enclosures open, and the boxes within which those have changed.
    fn sources_to_bake(
        &self,
        contents: &Contents,
        recipe: Option<&Recipe>,
    ) -> (SourceIndex, Vec<LocalBounds>) {
        let mut changed = self.changes.changed.clone();
        let reads_sources =
            self.foundation.is_some() || !(changed.is_empty() && self.changes.tiles.is_empty());
        let Some(recipe) = recipe.filter(|_| reads_sources) else {
            return (contents.sources.clone(), changed);
        };
        let height = AgentSize::least_height(&recipe.options.sizes);
        let (sources, slots) = contents.sources.opened(height);
        // An edit anywhere may put the level inside a sky, or take it out.
        if let Some(previous) = self.previous.as_ref().filter(|_| !changed.is_empty()) {
            let (earlier, earlier_slots) = previous.contents.sources.opened(height);
            let differs = |&slot: &u32| earlier.get(slot) != sources.get(slot);
            let slots = slots.into_iter().chain(earlier_slots).filter(differs);
            let pairs = slots.filter_map(|slot| Some([earlier.get(slot)?, sources.get(slot)?]));
            changed.extend(pairs.flatten().filter_map(|source| source.local_bounds()));
        }
        (sources, changed)
    }

    async fn next_contents(
        &self,
        recipe: Option<&Recipe>,
        context: JobContext<'_>,
    ) -> Result<(Contents, Vec<ObstacleChange>)> {
        let mut contents = match self.previous.as_ref().map(|previous| &previous.contents) {
            Some(known) if !known.are_unknown => known.clone(),
            _ => Contents::default(),
        };
        if self.foundation.is_some() {
            (contents.props, contents.edited_tiles) = Default::default();
        }
        contents.are_unknown = self.changes.has_unknown_slots;
        if let Some(recipe) = recipe {
            contents.sources.set_cell_side(recipe.options.settings.tile_side());
        }
        for sources in self.changes.sources.chunks(256) {
            context.report(0.0)?;
            sources.iter().for_each(|(slot, new)| drop(contents.sources.set(*slot, new.clone())));
            context.spend(sources.len() as u64).await;
        }
        self.changes.links.iter().for_each(|&(slot, link)| _ = contents.links.set(slot, link));
        let change = |(slot, new): &(u32, Option<Obstacle>)| {
            [contents.obstacles.set(*slot, new.clone()), new.clone()]
        };
        let obstacles =
            self.changes.obstacles.iter().map(change).filter(|[old, new]| old != new).collect();
        Ok((contents, obstacles))
    }
}

impl Shared<'_> {
    /// Whether all obstacles and links are placed anew, and not only those that changed.
    fn starts_afresh(&self) -> bool {
        let BuildInput { foundation, previous, .. } = self.input;
        foundation.is_some() || previous.as_ref().is_none_or(|own| own.contents.are_unknown)
    }

    async fn make_meshes(
        &self,
        kind: usize,
        base: &Arc<NavMesh>,
        earlier: Option<&Layer>,
        context: JobContext<'_>,
    ) -> Result<Draft> {
        let mut layer = Layer {
            base: base.clone(),
            joined: None,
            carved: earlier.map_or_else(|| Carved::new(base), |layer| layer.carved.clone()),
            generated: earlier.and_then(|layer| layer.generated.clone()),
            links: earlier.map_or_else(LinkSlots::default, |layer| layer.links.clone()),
        };
        let (tiles, tiles_made) = self.changed_tiles(kind, base);
        let changed = tiles.iter().map(|tile| tile.coordinate).collect();
        let same = earlier
            .filter(|own| self.input.foundation.is_none() && Arc::ptr_eq(own.ground(), base));
        let pieces = (&self.contents.pieces, &self.pieces[..]);
        let tiles = layer.join_pieces(kind, same, tiles, pieces, context.part(0.0, 0.5)).await?;
        let context = context.part(0.5, 1.0);
        let mut draft =
            Draft { layer, revisions: Vec::new(), changed, tiles_rebuilt: 0, is_large: false };
        if self.starts_afresh() || !draft.layer.carved.can_edit(base) {
            let props = self.contents.props.iter().flat_map(|own| own.1.iter());
            let all: Vec<Obstacle> =
                self.contents.obstacles.iter().map(|own| own.1).chain(props).cloned().collect();
            let work = draft.replace_tiles(tiles, context).await;
            let carving = draft.layer.carved.replace(&draft.layer.base, &all);
            draft.carve(carving, work, context).await?;
        } else {
            let rounds = self.rounds(tiles, base.layout.tile_side());
            let count = rounds.len();
            for (index, Round { tiles, removed, added }) in rounds.into_iter().enumerate() {
                let work = draft.replace_tiles(tiles, context).await;
                let carving = draft.layer.carved.edit(&draft.layer.base, &removed, &added);
                draft.carve(carving, work, context.nth_part(index, count)).await?;
            }
        }
        draft.tiles_rebuilt = match self.input.foundation {
            Some(_) => draft.layer.carved.mesh.tile_count(),
            None => draft.tiles_rebuilt.max(tiles_made),
        };
        let touched = draft.tiles_rebuilt.max(draft.changed.len());
        draft.is_large = touched > MANY_TILES.max(draft.layer.base.tile_count() / 4);
        Ok(draft)
    }

    /// The tiles that differ from those of `base`, and how many were loaded or baked.
    fn changed_tiles(&self, kind: usize, base: &NavMesh) -> (Vec<Arc<Tile>>, usize) {
        type Tiles = BTreeMap<TileCoordinate, Arc<Tile>>;
        let clear = |tiles: &mut Tiles, range: TileRange| {
            tiles.retain(|coordinate, _| !coordinate.is_in(&[range]));
            let empty = |coordinate| (coordinate, Arc::new(Tile { coordinate, ..Tile::default() }));
            tiles.extend(base.tiles_in(range).map(|tile| empty(tile.coordinate)));
        };
        let entry = |tile: &Arc<Tile>| (tile.coordinate, tile.clone());
        let mut tiles = Tiles::new();
        for change in &self.tiles {
            match change {
                TileChange::Load(own, _) if *own != kind => {}
                TileChange::Load(_, loaded) => tiles.extend(loaded.iter().map(entry)),
                TileChange::Unload(range) => clear(&mut tiles, *range),
            }
        }
        if let Some(rebaked) = &self.rebaked {
            rebaked.ranges.iter().for_each(|&range| clear(&mut tiles, range));
            tiles.extend(rebaked.tiles[kind].iter().map(entry));
        }
        let made = tiles.values().filter(|tile| !tile.polygons.is_empty()).count();
        let differs = |tile: &Arc<Tile>| match base.tile(tile.coordinate) {
            Some(old) => old != tile,
            None => !tile.polygons.is_empty(),
        };
        (tiles.into_values().filter(differs).collect(), made)
    }

    /// All at once, or under a budget, a few tiles at a time.
    fn rounds(&self, tiles: Vec<Arc<Tile>>, tile_side: f64) -> Vec<Round> {
        let key = |place: TileCoordinate| self.input.is_budgeted.then_some(place);
        let mut by_tile: BTreeMap<_, Round> = BTreeMap::new();
        for tile in tiles {
            by_tile.entry(key(tile.coordinate)).or_default().tiles.push(tile);
        }
        for [old, new] in &self.obstacles {
            let Some(obstacle) = new.as_ref().or(old.as_ref()) else { continue };
            let [x, z] = TileRange::under(&obstacle.bounds(), tile_side).min();
            let round = by_tile.entry(key(TileCoordinate { x, z })).or_default();
            round.removed.extend(old.clone());
            round.added.extend(new.clone());
        }
        let mut rounds: Vec<Round> = Vec::new();
        for (index, own) in by_tile.into_values().enumerate() {
            match rounds.get_mut(index / ROUND_TILES) {
                None => rounds.push(own),
                Some(round) => {
                    round.tiles.extend(own.tiles);
                    round.removed.extend(own.removed);
                    round.added.extend(own.added);
                }
            }
        }
        rounds
    }

    async fn make_links(
        &self,
        kind: usize,
        draft: &mut Draft,
        context: JobContext<'_>,
    ) -> Result<()> {
        let agent_radius = draft.layer.base.agent_radius();
        let (slots, mut changes) = (&mut draft.layer.links, SlotChanges::new());
        let mut handle_slots: Vec<u32> = self.input.changes.links.iter().map(|own| own.0).collect();
        if self.starts_afresh() {
            handle_slots
                .extend(slots.handle_slots().chain(self.contents.links.iter().map(|own| own.0)));
            handle_slots.sort_unstable();
            handle_slots.dedup();
        }
        for own in handle_slots.chunks(ROUND_LINKS) {
            context.report(0.0)?;
            for &handle_slot in own {
                let own =
                    self.contents.links.get(handle_slot).filter(|own| own.1.serves(kind as u32));
                let links = own.into_iter().flat_map(|&(handle, link)| {
                    link.lanes(agent_radius).map(move |lane| (handle, lane))
                });
                slots.set_link(handle_slot, links, &mut changes)?;
            }
            context.spend(own.len() as u64).await;
        }
        self.generate_links(draft, &mut changes, context).await?;

        let Layer { base, carved, links, .. } = &draft.layer;
        draft.is_large |= changes.len() > MANY_LINKS.max(links.count() / 4);
        let changes: Vec<_> = changes.into_iter().collect();
        let round = if self.input.is_budgeted { ROUND_LINKS } else { usize::MAX };
        for links in changes.chunks(round) {
            let work = (LINK_WORK * links.len()) as u64;
            match draft.revisions.last_mut().filter(|last| last.links.is_empty()) {
                Some(last) => (last.links, last.work) = (links.to_vec(), last.work + work),
                None => draft.revisions.push(Revision {
                    base: base.clone(),
                    mesh: carved.mesh.clone(),
                    links: links.to_vec(),
                    work,
                }),
            }
        }
        Ok(())
    }

    async fn generate_links(
        &self,
        draft: &mut Draft,
        changes: &mut SlotChanges,
        context: JobContext<'_>,
    ) -> Result<()> {
        // The sources know nothing of the walls of pieces.
        let base = &draft.layer.ground().clone();
        let Layer { generated, links: slots, .. } = &mut draft.layer;
        let settings = self.recipe.and_then(|recipe| recipe.options.links);
        let is_new = self.input.foundation.is_some();
        let mut boxes: Vec<LocalBounds> = Vec::new();
        if settings.is_some() {
            let tile = |own: &TileCoordinate| TileRange::new([own.x, own.z], [own.x, own.z]).ok();
            let tiles = draft.changed.iter().filter_map(tile);
            boxes.extend(tiles.map(|tile| tile.bounds(base.layout.tile_side())));
            boxes.extend(&self.changed);
        }
        if boxes.is_empty() && !is_new {
            return Ok(());
        }
        let known = generated.take().filter(|_| !is_new);
        let mut squares = if known.is_none() { slots.squares() } else { Vec::new() };
        let changed = known.is_some().then_some(&boxes[..]);
        let links: &mut GeneratedLinks = generated.insert(known.unwrap_or_default());
        if let Some(settings) = &settings {
            squares.extend(links.update(base, &self.sources, changed, settings, context).await?);
        }
        let area = settings.map_or(0, |settings| settings.area);
        for square in squares {
            slots.set_generated(square, links.links_in(square, area), changes)?;
            context.spend(1).await;
        }
        Ok(())
    }
}

impl Draft {
    /// Returns the work that it took.
    async fn replace_tiles(&mut self, tiles: Vec<Arc<Tile>>, context: JobContext<'_>) -> u64 {
        let work = tiles.iter().map(|tile| (TILE_WORK + tile.edges.len() / 8) as u64).sum();
        if !tiles.is_empty() {
            self.layer.base = Arc::new(self.layer.base.edited(tiles));
            context.spend(work).await;
        }
        work
    }

    /// `base_work` is what the change of the base took, if there was one.
    async fn carve(
        &mut self,
        mut carving: Carving,
        base_work: u64,
        context: JobContext<'_>,
    ) -> Result<()> {
        let (count, mut edges) = (carving.remaining(), 0);
        let batch = 1 + 32 * context.workers.count();
        while let left @ 1.. = carving.remaining() {
            context.report(1.0 - left as f32 / count as f32)?;
            let cut = carving.advance(batch, None, context.workers)?;
            // Rounded as a sum, so that the total does not depend on the batches.
            context.spend(((edges + cut) / 4 - edges / 4) as u64).await;
            edges += cut;
        }
        let earlier = std::mem::replace(&mut self.layer.carved, carving.finish());
        let (base, Carved { mesh, tiles_carved, .. }) = (&self.layer.base, &self.layer.carved);
        let work = (TILE_WORK * count + edges / 8) as u64;
        context.spend(work).await;
        self.tiles_rebuilt += if base_work == 0 { count } else { *tiles_carved };
        if base_work > 0 || !Arc::ptr_eq(&earlier.mesh, mesh) {
            let (base, mesh) = (base.clone(), mesh.clone());
            self.revisions.push(Revision { base, mesh, links: Vec::new(), work: base_work + work });
        }
        Ok(())
    }
}
