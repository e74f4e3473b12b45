//! A surface's life in the world: its pose, its bakes and its overlay.

use glam::Affine3A;
use godot::prelude::*;
use wayfold::ErrorKind;
use wayfold::bake::Source;
use wayfold::geometry::Pose;
use wayfold::navmesh::{Filter, Link};
use wayfold::world::{
    BakeOptions, JobHandle, JobStatus, LinkHandle, SurfaceHandle, SurfaceSettings, World,
};

use super::Scan;
use super::overlay::Overlay;
use super::resource::{Baked, WayfoldNavMesh};
use super::scan::{Found, Placed};
use super::sources::{Changes, Given, TileMaps, changes_for};
use crate::complaint::{Complaint, Fault, Outcome, refuse, report};
use crate::realm::{Realm, SurfaceEntry, priced, with_realm, with_world};
use crate::rollback::Past;
use crate::runtime::Frame;
use crate::saved_game::Record;
use crate::space::{Space, affine_of, pose_of};

const NAMES: [(&str, &str); 8] = [
    ("radius", "agent_radius"),
    ("height", "agent_height"),
    ("climb", "agent_max_climb"),
    ("slope", "agent_max_slope"),
    ("drop_height", "link_drop_height"),
    ("jump_distance", "link_jump_distance"),
    ("jump_height", "link_jump_height"),
    ("spacing", "link_spacing"),
];
/// Cells along the side of a navmesh's tile under tile maps, which is what a dug cell rebuilds.
const TILE_MAP_TILE_SIZE: u32 = 32;
/// The share of a corridor of one tile that an automatic radius may take on each side.
const CORRIDOR_SHARE: f32 = 0.4;

/// All that a bake needs from the node.
pub struct Recipe {
    pub scan: Scan,
    pub options: BakeOptions,
    /// Ground that the node itself describes, and where that is in global space.
    pub own: Option<(Source, Affine3A)>,
    /// Whether the first radius is lowered to fit a corridor of one tile.
    pub fits_tiles: bool,
    pub polygons_are_walls: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Idle,
    /// It starts at the end of the next step, when the scene and all fixtures are in place.
    Wanted,
    Running(JobHandle, f32),
}

pub struct Ground {
    space: Space,
    /// While it is in the tree.
    handle: Option<SurfaceHandle>,
    pose: Pose,
    stage: Stage,
    /// Whether another bake is to follow the one that is running.
    is_wanted_again: bool,
    /// Whether it is yet to be decided if it bakes by itself.
    is_new: bool,
    given: Given,
    tile_maps: TileMaps,
    /// What the world's navmeshes were baked with, if that was from `given`.
    baked_with: Option<BakeOptions>,
    /// For the bake that runs: its options, and the changes that take its sources back.
    on_trial: Option<(BakeOptions, Changes)>,
    /// Whether that was begun early for a query, and so is followed by the one that was asked for.
    is_provisional: bool,
    /// Whether tiles have changed the navmeshes since the resource was made.
    has_followed_tiles: bool,
    /// Whether a loaded navmesh is yet to be told which tile maps it was baked from.
    seeks_tile_maps: bool,
    /// The links that came with a resource.
    links: Vec<LinkHandle>,
    /// The stamp of the resource that the world has.
    loaded: Option<(InstanceId, u64)>,
    version: u64,
    costs: Vec<f32>,
    overlay: Overlay,
    /// About its settings, about its resource, and about its last build.
    complaints: [Complaint; 3],
    pub bake_error: Option<String>,
}

pub type Resource = Option<Gd<WayfoldNavMesh>>;

impl Ground {
    pub fn new(space: Space) -> Self {
        Self {
            space,
            handle: None,
            pose: Pose::IDENTITY,
            stage: Stage::Idle,
            is_wanted_again: false,
            is_new: true,
            given: Given::default(),
            tile_maps: TileMaps::default(),
            baked_with: None,
            on_trial: None,
            is_provisional: false,
            has_followed_tiles: false,
            seeks_tile_maps: false,
            links: Vec::new(),
            loaded: None,
            version: 0,
            costs: Vec::new(),
            overlay: Overlay::default(),
            complaints: Default::default(),
            bake_error: None,
        }
    }

    pub fn handle(&self) -> Outcome<SurfaceHandle> {
        self.handle.ok_or_else(|| Fault("it is not in the scene tree".to_owned()))
    }

    pub fn enter(&mut self, node: &Gd<Node>) {
        let added = with_realm(self.space, |realm| {
            let handle = realm.world.add_surface(SurfaceSettings::default())?;
            realm.add_surface(SurfaceEntry::new(handle, node.clone(), None));
            Ok(handle)
        });
        self.handle = report(node, added);
    }

    /// Everything on it goes too. A bake that was under way starts afresh if it comes back.
    pub fn exit(&mut self) {
        let (was_baking, handle) = (self.progress().is_some(), self.handle.take());
        self.cancel_bake();
        if let Some(handle) = handle {
            with_realm(self.space, |realm| realm.remove_surface(handle));
        }
        *self = Self::new(self.space);
        self.stage = if was_baking { Stage::Wanted } else { Stage::Idle };
    }

    pub fn bake(&mut self) {
        self.is_new = false;
        match self.stage {
            Stage::Running(..) => self.is_wanted_again = true,
            _ => self.stage = Stage::Wanted,
        }
    }

    pub fn cancel_bake(&mut self) {
        (self.is_new, self.is_wanted_again, self.is_provisional) = (false, false, false);
        if let Stage::Running(job, _) = std::mem::take(&mut self.stage) {
            with_world(self.space, |world| world.cancel_job(job).and(world.release_job(job)).ok());
            with_realm(self.space, Realm::begin_level);
            self.end_trial();
        }
    }

    /// `None` unless it is baking.
    pub fn progress(&self) -> Option<f32> {
        match self.stage {
            Stage::Idle => None,
            Stage::Wanted => Some(0.0),
            Stage::Running(_, progress) => Some(progress),
        }
    }

    pub fn is_baked(&self) -> bool {
        self.handle.is_some_and(|handle| with_realm(self.space, |realm| realm.is_baked(handle)))
    }

    /// Brings the world up to date with the node.
    pub fn update(&mut self, node: &Gd<Node>, place: Affine3A, costs: &[f32], resource: &Resource) {
        let Some(handle) = self.handle else { return };
        let stamp = resource.as_ref().map(WayfoldNavMesh::stamp);
        let is_other = std::mem::replace(&mut self.loaded, stamp) != stamp;
        let baked = resource.as_ref().map_or(Ok(Baked::default()), |resource| match is_other {
            true => resource.bind().baked(),
            false => Ok(Baked::default()),
        });
        if is_other && baked.as_ref().is_ok_and(|baked| baked.meshes.is_empty()) && self.is_baked()
        {
            // The library has no way back to an empty surface, so it gets a new one.
            self.exit();
            self.enter(node);
            (self.loaded, self.is_new) = (stamp, false);
            return self.update(node, place, costs, resource);
        }
        let outcome = self.apply_settings(handle, place, costs);
        self.complaints[0].note(node, outcome);
        if is_other {
            let outcome = baked.and_then(|baked| self.load(handle, baked));
            self.complaints[1].note(node, outcome);
        }
    }

    fn apply_settings(&mut self, handle: SurfaceHandle, place: Affine3A, costs: &[f32]) -> Outcome {
        self.pose = pose_of(place)?;
        with_realm(self.space, |realm| {
            realm.world.set_surface_pose(handle, self.pose)?;
            if self.costs != costs {
                let filter = priced(Filter::ALL, costs)?;
                realm.surface_mut(handle).into_iter().for_each(|entry| entry.filter = filter);
                (self.costs, realm.revision) = (costs.to_vec(), realm.revision + 1);
            }
            Ok(())
        })
    }

    fn load(&mut self, handle: SurfaceHandle, baked: Baked) -> Outcome {
        if baked.meshes.is_empty() {
            return Ok(());
        }
        if matches!(self.stage, Stage::Running(..)) {
            self.cancel_bake();
        }
        self.note_ground(!baked.is_imported);
        (self.baked_with, self.tile_maps) = Default::default();
        self.seeks_tile_maps = self.space == Space::Two && !baked.is_imported;
        with_world(self.space, |world| {
            self.given.clear(world);
            self.remove_links(world);
            for link in baked.links {
                self.links.push(world.add_link(
                    handle,
                    handle,
                    moved(link, affine_of(self.pose)),
                )?);
            }
            Ok(world.set_navmeshes(handle, baked.meshes, None)?)
        })
    }

    fn remove_links(&mut self, world: &mut World) {
        self.links.drain(..).for_each(|link| drop(world.remove_link(link)));
    }

    fn note_ground(&self, is_own_bake: bool) {
        with_realm(self.space, |realm| {
            realm.begin_level();
            let own = self.handle.and_then(|handle| realm.surface_mut(handle));
            own.into_iter().for_each(|entry| entry.has_own_bake = is_own_bake);
        });
    }

    /// Takes back the sources of a bake that came to nothing, or the next obstacle would bake them.
    fn end_trial(&mut self) {
        if let Some(((_, undo), handle)) = self.on_trial.take().zip(self.handle) {
            // The world has taken these before.
            with_world(self.space, |world| {
                self.given.apply(world, handle, undo, &mut Vec::new()).ok()
            });
            if self.baked_with.is_some() {
                self.tile_maps.expire();
            }
        }
    }

    /// Gives the world the cells of its tile maps that have changed. `recipe` is asked for once,
    /// for a navmesh that was loaded.
    pub fn follow_tiles(&mut self, node: &Gd<Node>, recipe: Option<Recipe>, is_urgent: bool) {
        if let Some(found) = recipe.and_then(|own| own.scan.find(node, false).ok()) {
            self.tile_maps.adopt(&found, affine_of(self.pose).inverse());
            self.tile_maps.have_changed();
        }
        self.seeks_tile_maps = false;
        let Some(handle) = self.handle.filter(|_| self.stage == Stage::Idle) else { return };
        if self.baked_with.is_none() {
            // The world has no sources to change, so the first change takes a whole bake.
            if self.tile_maps.have_changed() {
                self.bake();
            }
            return;
        }
        let outcome = self.tile_maps.changes(is_urgent).and_then(|mut changes| {
            self.given.sift(&mut changes);
            if changes.is_empty() {
                return Ok(());
            }
            self.has_followed_tiles = true;
            with_world(self.space, |world| {
                self.given.apply(world, handle, changes, &mut Vec::new())
            })
        });
        report(node, outcome);
    }

    pub fn seeks_tile_maps(&self) -> bool {
        self.seeks_tile_maps
    }

    /// Whether its first navmesh is on its way, or would be in the next step.
    pub fn is_awaited(&self, bakes_on_start: bool) -> bool {
        (self.stage != Stage::Idle || (self.is_new && bakes_on_start)) && !self.is_baked()
    }

    /// Starts the bake that is wanted for a query that cannot wait. The scene may not be whole yet,
    /// so that bake is done again in the next step, which then signals.
    pub fn make_provisional(&mut self) {
        if self.stage == Stage::Wanted {
            (self.is_provisional, self.is_wanted_again) = (true, true);
        }
    }

    /// Waits for the bake that runs, or else for the rebuild of what has changed.
    pub fn wait(&mut self) {
        let Some(handle) = self.handle else { return };
        // The next look at the job or at the surface finds any error.
        with_world(self.space, |world| match self.stage {
            Stage::Running(job, _) => world.wait_for_job(job).ok(),
            _ => {
                world.surface_info(handle).ok()?.is_outdated.then(|| world.rebuild(handle).ok())?
            }
        });
    }

    /// Decides whether it bakes by itself, and tells others whether to wait for that.
    pub fn announce(&mut self, bakes_on_start: bool) {
        if std::mem::take(&mut self.is_new) && bakes_on_start && !self.is_baked() {
            self.stage = Stage::Wanted;
        }
        let is_awaited = self.stage != Stage::Idle && !self.is_baked();
        with_realm(self.space, |realm| {
            let own = self.handle.and_then(|handle| realm.surface_mut(handle));
            own.into_iter().for_each(|entry| entry.is_awaited = is_awaited);
        });
    }

    pub fn wants_recipe(&self) -> bool {
        self.stage == Stage::Wanted
    }

    /// Starts the bake that is wanted, or sees how the one that runs is doing. Returns the result
    /// of one that has succeeded.
    pub fn advance(
        &mut self,
        node: &Gd<Node>,
        recipe: Option<Outcome<Recipe>>,
        frame: &mut Frame,
    ) -> Resource {
        let handle = self.handle?;
        if recipe.is_some() {
            with_realm(self.space, Realm::begin_level);
        }
        let started = recipe.map_or(Ok(()), |recipe| self.start(node, handle, recipe?));
        let ended = started.and_then(|()| self.poll(handle)).transpose();
        let info = with_world(self.space, |world| world.surface_info(handle)).ok()?;
        let is_rebuilt = std::mem::replace(&mut self.version, info.version) != info.version;
        if is_rebuilt {
            with_realm(self.space, |realm| realm.revision += 1);
            frame.emit(node, "navmesh_changed", Vec::new());
        }
        let Some(ended) = ended else {
            if self.bake_error.is_none() {
                let failure = info.failure.map_or(Ok(()), |error| Err(error.into()));
                self.complaints[2].note(node, failure);
            }
            let has_followed = is_rebuilt && self.has_followed_tiles && self.stage == Stage::Idle;
            self.has_followed_tiles &= info.is_outdated;
            return has_followed.then(|| self.keep_result(frame))?;
        };
        if std::mem::take(&mut self.is_provisional) {
            self.is_wanted_again = ended.is_ok();
            if let Ok(baked) = ended {
                (self.stage, self.is_wanted_again) = (Stage::Wanted, false);
                return Some(self.resource_of(baked, frame));
            }
        }
        self.stage =
            if std::mem::take(&mut self.is_wanted_again) { Stage::Wanted } else { Stage::Idle };
        with_realm(self.space, Realm::begin_level);
        self.end_trial();
        let ended =
            ended.map_err(|fault| Fault(format!("the bake failed: {}", fault.renaming(&NAMES).0)));
        self.bake_error = ended.as_ref().err().map(|Fault(text)| text.clone());
        frame.emit(node, "bake_finished", Vec::new());
        let resource = self.resource_of(report(node, ended)?, frame);
        self.complaints[1].note(node, Ok(()));
        Some(resource)
    }

    /// A resource with the navmeshes that the world has now.
    pub fn keep_result(&mut self, frame: &Frame) -> Resource {
        let baked = with_world(self.space, |world| self.result(world, self.handle()?)).ok()?;
        Some(self.resource_of(baked, frame))
    }

    fn resource_of(&mut self, baked: Baked, frame: &Frame) -> Gd<WayfoldNavMesh> {
        let resource = WayfoldNavMesh::holding(baked);
        // The editor loads it as the game will, so that it shows no change that is not saved.
        if !frame.is_editor {
            self.loaded = Some(WayfoldNavMesh::stamp(&resource));
        }
        resource
    }

    fn start(&mut self, node: &Gd<Node>, handle: SurfaceHandle, recipe: Recipe) -> Outcome {
        let mut found: Found = recipe.scan.find(node, recipe.polygons_are_walls)?;
        let own = recipe.own.map(|(source, place)| vec![Placed { source, place }]);
        found.groups.extend(own.map(|own| (node.instance_id(), own)));
        if self.baked_with.is_none() {
            self.tile_maps.expire();
        }
        let to_local = affine_of(self.pose).inverse();
        let changes = changes_for(found, to_local, &mut self.tile_maps, &self.given)?;
        let mut options = recipe.options;
        if let Some(width) = self.tile_maps.corridor_width() {
            options.settings.tile_size = TILE_MAP_TILE_SIZE;
            if let Some(size) = options.sizes.first_mut().filter(|_| recipe.fits_tiles) {
                size.radius = size.radius.min(CORRIDOR_SHARE * width);
            }
        }
        with_world(self.space, |world| {
            // A bake of all says why there is no ground left, which a rebuild does not.
            let is_small = 2 * changes.len() <= self.given.len()
                || changes.iter().all(|(key, _)| !self.given.has(key));
            let is_rebuild = self.baked_with.as_ref() == Some(&options) && is_small;
            std::mem::take(&mut self.given.unknown)
                .into_iter()
                .for_each(|own| drop(world.remove_source(own)));
            let (_, undo) = self.on_trial.insert((options.clone(), Changes::new()));
            self.given.apply(world, handle, changes, undo)?;
            if self.given.len() == 0 && world.pieces_on(handle).next().is_some() {
                // Its pieces are all the ground that it needs.
                (self.stage, self.on_trial, self.is_provisional, self.is_wanted_again) =
                    Default::default();
                return Ok(());
            }
            if self.given.len() == 0 {
                let wanted = self.space.pick(
                    "an outline, a Polygon2D or a TileMapLayer",
                    "a StaticBody3D, a CSG shape, a GridMap or a mesh",
                );
                refuse!("there is no geometry {}; it needs {wanted}", recipe.scan.place());
            }
            let job = match is_rebuild {
                true => world.start_rebuild(handle),
                false => world.start_bake(handle, options),
            };
            self.stage = Stage::Running(job?, 0.0);
            Ok(())
        })
    }

    fn poll(&mut self, handle: SurfaceHandle) -> Outcome<Option<Baked>> {
        let Stage::Running(job, _) = self.stage else { return Ok(None) };
        let baked = with_world(self.space, |world| {
            let status = world.poll_job(job)?;
            if let JobStatus::Running(progress) = status {
                self.stage = Stage::Running(job, progress);
                return Ok(None);
            }
            let outcome = world.wait_for_job(job);
            world.release_job(job)?;
            outcome.map_err(|error| self.explain(error))?;
            self.baked_with = self.on_trial.take().map(|(options, _)| options);
            self.remove_links(world);
            self.result(world, handle).map(Some)
        })?;
        Ok(baked.inspect(|_| self.note_ground(true)))
    }

    /// The library knows nothing of the nodes that would give it ground.
    fn explain(&self, error: wayfold::Error) -> Fault {
        match (self.space, error.kind()) {
            (Space::Two, ErrorKind::EmptyBake) => Fault(format!(
                "{error}. Ground comes from the surface's outline, a Polygon2D or a TileMapLayer"
            )),
            _ => error.into(),
        }
    }

    fn result(&self, world: &World, handle: SurfaceHandle) -> Outcome<Baked> {
        let (to_local, mut baked) = (affine_of(self.pose).inverse(), Baked::default());
        for kind in 0..world.surface_info(handle)?.agent_types as u32 {
            baked.meshes.push(world.uncarved_navmesh(handle, kind)?.clone());
            for mut link in world.generated_links(handle, kind)? {
                link.agent_types = 1 << kind;
                baked.links.push(moved(link, to_local));
            }
        }
        Ok(baked)
    }

    pub fn past(&self) -> Past {
        Past::of((self.version, self.costs.clone(), self.given.clone()))
    }

    pub fn rewind(&mut self, node: &Gd<Node>, past: Option<&Past>, frame: &mut Frame) {
        let Some((version, costs, given)) = Past::state::<(u64, Vec<f32>, Given)>(past) else {
            return;
        };
        if !self.given.is_same(&given) {
            self.tile_maps.expire();
        }
        (self.costs, self.given) = (costs, given);
        if std::mem::replace(&mut self.version, version) != version {
            self.overlay = Overlay::default();
            frame.emit(node, "navmesh_changed", Vec::new());
        }
    }

    pub fn save(&self) -> Record {
        let job = if let Stage::Running(job, _) = self.stage { Some(job) } else { None };
        let is_own_bake =
            with_realm(self.space, |realm| realm.surface(self.handle?).map(|own| own.has_own_bake));
        Record::default()
            .with_handles("surface", self.handle)
            .with_handles("sources", self.given.handles())
            .with_handles("links", self.links.iter().copied())
            .with_handles("job", job)
            .with("is_baking", self.stage != Stage::Idle)
            .with("has_own_bake", is_own_bake == Some(true))
    }

    /// Takes over a surface of a saved game, or else starts afresh. Returns the navmeshes that it
    /// now has, if they were baked in the run that was saved.
    pub fn load_game(
        &mut self,
        node: &Gd<Node>,
        record: Option<&Record>,
        resource: &Resource,
        frame: &Frame,
    ) -> Resource {
        *self = Self::new(self.space);
        let Some((record, handle)) = record.and_then(|own| Some((own, own.handle("surface")?)))
        else {
            self.enter(node);
            return None;
        };
        (self.handle, self.links) = (Some(handle), record.handles("links"));
        self.given.unknown = record.handles("sources");
        with_realm(self.space, |realm| {
            realm.add_surface(SurfaceEntry::new(handle, node.clone(), None));
            self.pose = realm.pose(handle);
            // A bake that was running starts again, from this run's scene.
            record
                .handle("job")
                .and_then(|job| realm.world.cancel_job(job).and(realm.world.release_job(job)).ok());
        });
        self.note_ground(record.get("has_own_bake"));
        if record.get("is_baking") {
            self.bake();
        }
        if !self.is_baked() {
            return None;
        }
        (self.loaded, self.is_new) = (resource.as_ref().map(WayfoldNavMesh::stamp), false);
        self.seeks_tile_maps = self.space == Space::Two && record.get("has_own_bake");
        (!self.given.unknown.is_empty()).then(|| self.keep_result(frame))?
    }

    pub fn draw_overlay(&mut self, node: &Gd<Node>, is_shown: bool) {
        let handle = self.handle.unwrap_or_default();
        with_world(self.space, |world| {
            self.overlay.show(is_shown.then_some(node), world, handle, self.space)
        });
    }

    pub fn warnings(&self) -> Vec<String> {
        self.complaints.iter().filter_map(Complaint::text).chain(self.bake_error.clone()).collect()
    }
}

pub fn moved(mut link: Link, change: Affine3A) -> Link {
    (link.start, link.end) =
        (change.transform_point3(link.start), change.transform_point3(link.end));
    link
}
