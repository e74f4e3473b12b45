//! A surface's life in the world: its pose, its bakes and its overlay.

use glam::Affine3A;
use godot::prelude::*;
use wayfold::bake::Source;
use wayfold::debug::{Drawing, Topic};
use wayfold::geometry::Pose;
use wayfold::navmesh::{Filter, Link};
use wayfold::world::{
    BakeOptions, JobHandle, JobStatus, LinkHandle, SourceHandle, SurfaceHandle, SurfaceSettings,
    World,
};

use super::Scan;
use super::resource::{Baked, WayfoldNavMesh};
use crate::complaint::{Complaint, Fault, Outcome, refuse, report};
use crate::realm::{Realm, SurfaceEntry, priced, with_realm, with_world};
use crate::rollback::Past;
use crate::runtime::Frame;
use crate::sketch::{Figure, Sketch};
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
const OVERLAY: u32 =
    Topic::Ground.bit() | Topic::Walls.bit() | Topic::Edges.bit() | Topic::Links.bit();

/// All that a bake needs from the node.
pub struct Recipe {
    pub scan: Scan,
    pub options: BakeOptions,
    /// Ground that the node itself describes, in global space.
    pub own: Option<Source>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Idle,
    /// It starts at the end of the next step, when the scene and all fixtures are in place.
    Wanted,
    Running(JobHandle, f32),
}

/// Sources in global space, and where the surface stood at the time.
#[derive(Clone, Default)]
struct Gathered {
    sources: Vec<Source>,
    pose: Pose,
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
    sources: Vec<SourceHandle>,
    /// What the navmesh was baked from, and what the bake that runs has gathered.
    settled: Gathered,
    on_trial: Gathered,
    /// The links that came with a resource.
    links: Vec<LinkHandle>,
    /// The stamp of the resource that the world has.
    loaded: Option<(InstanceId, u64)>,
    version: u64,
    costs: Vec<f32>,
    overlay: Option<(Sketch, u64)>,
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
            sources: Vec::new(),
            settled: Gathered::default(),
            on_trial: Gathered::default(),
            links: Vec::new(),
            loaded: None,
            version: 0,
            costs: Vec::new(),
            overlay: None,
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
            let node = node.clone();
            realm.surfaces.push(SurfaceEntry {
                handle,
                node,
                filter: Filter::ALL,
                is_awaited: false,
            });
            realm.revision += 1;
            realm.begin_level();
            Ok(handle)
        });
        self.handle = report(node, added);
    }

    /// Everything on it goes too. A bake that was under way starts afresh if it comes back.
    pub fn exit(&mut self) {
        let (was_baking, handle) = (self.progress().is_some(), self.handle.take());
        self.cancel_bake();
        if let Some(handle) = handle {
            with_realm(self.space, |realm| {
                realm.surfaces.retain(|entry| entry.handle != handle);
                realm.revision += 1;
                realm.begin_level();
                realm.world.remove_surface(handle).ok();
            });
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
        (self.is_new, self.is_wanted_again) = (false, false);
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
                let own = realm.surfaces.iter_mut().filter(|entry| entry.handle == handle);
                own.for_each(|entry| entry.filter = filter);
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
        with_realm(self.space, Realm::begin_level);
        with_world(self.space, |world| {
            self.settled = Gathered::default();
            self.give_sources(world, Gathered::default())?;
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

    /// Replaces the sources that the world has.
    fn give_sources(&mut self, world: &mut World, gathered: Gathered) -> Outcome {
        let Some(handle) = self.handle else { return Ok(()) };
        self.sources.drain(..).for_each(|source| drop(world.remove_source(source)));
        world.set_surface_pose(handle, gathered.pose)?;
        let given = gathered.sources.into_iter().try_for_each(|source| {
            world.add_source(handle, source).map(|source| self.sources.push(source))
        });
        Ok(world.set_surface_pose(handle, self.pose).and(given)?)
    }

    /// Takes back the sources of a bake that came to nothing, or the next obstacle would bake them.
    fn end_trial(&mut self) {
        if !std::mem::take(&mut self.on_trial).sources.is_empty() {
            // The world has taken these before.
            with_world(self.space, |world| self.give_sources(world, self.settled.clone()).ok());
        }
    }

    /// Decides whether it bakes by itself, and tells others whether to wait for that.
    pub fn announce(&mut self, bakes_on_start: bool) {
        if std::mem::take(&mut self.is_new) && bakes_on_start && !self.is_baked() {
            self.stage = Stage::Wanted;
        }
        let is_awaited = self.stage != Stage::Idle && !self.is_baked();
        with_realm(self.space, |realm| {
            let own = realm.surfaces.iter_mut().filter(|entry| Some(entry.handle) == self.handle);
            own.for_each(|entry| entry.is_awaited = is_awaited);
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
        if std::mem::replace(&mut self.version, info.version) != info.version {
            with_realm(self.space, |realm| realm.revision += 1);
            frame.emit(node, "navmesh_changed", Vec::new());
        }
        let Some(ended) = ended else {
            if self.bake_error.is_none() {
                let failure = info.failure.map_or(Ok(()), |error| Err(error.into()));
                self.complaints[2].note(node, failure);
            }
            return None;
        };
        self.stage =
            if std::mem::take(&mut self.is_wanted_again) { Stage::Wanted } else { Stage::Idle };
        with_realm(self.space, Realm::begin_level);
        self.end_trial();
        let ended =
            ended.map_err(|fault| Fault(format!("the bake failed: {}", fault.renaming(&NAMES).0)));
        self.bake_error = ended.as_ref().err().map(|Fault(text)| text.clone());
        frame.emit(node, "bake_finished", Vec::new());
        let resource = WayfoldNavMesh::holding(report(node, ended)?);
        // The editor loads it as the game will, so that it shows no change that is not saved.
        if !frame.is_editor {
            self.loaded = Some(WayfoldNavMesh::stamp(&resource));
        }
        self.complaints[1].note(node, Ok(()));
        Some(resource)
    }

    fn start(&mut self, node: &Gd<Node>, handle: SurfaceHandle, recipe: Recipe) -> Outcome {
        let mut sources = recipe.scan.run(node)?;
        sources.extend(recipe.own);
        if sources.is_empty()
            && with_world(self.space, |world| world.pieces_on(handle).next().is_some())
        {
            // Its pieces are all the ground that it needs.
            self.stage = Stage::Idle;
            return Ok(());
        }
        if sources.is_empty() {
            let wanted = self.space.pick(
                "an outline, a Polygon2D or a TileMapLayer",
                "a StaticBody3D, a CSG shape, a GridMap or a mesh",
            );
            refuse!("there is no geometry {}; it needs {wanted}", recipe.scan.place());
        }
        with_world(self.space, |world| {
            self.on_trial = Gathered { sources, pose: self.pose };
            self.give_sources(world, self.on_trial.clone())?;
            self.stage = Stage::Running(world.start_bake(handle, recipe.options)?, 0.0);
            Ok(())
        })
    }

    fn poll(&mut self, handle: SurfaceHandle) -> Outcome<Option<Baked>> {
        let Stage::Running(job, _) = self.stage else { return Ok(None) };
        with_world(self.space, |world| {
            let status = world.poll_job(job)?;
            if let JobStatus::Running(progress) = status {
                self.stage = Stage::Running(job, progress);
                return Ok(None);
            }
            let outcome = world.wait_for_job(job);
            world.release_job(job)?;
            outcome?;
            self.settled = std::mem::take(&mut self.on_trial);
            self.remove_links(world);
            let types = 0..world.surface_info(handle)?.agent_types as u32;
            let (to_local, mut baked) = (affine_of(self.pose).inverse(), Baked::default());
            for kind in types {
                baked.meshes.push(world.uncarved_navmesh(handle, kind)?.clone());
                for mut link in world.generated_links(handle, kind)? {
                    link.agent_types = 1 << kind;
                    baked.links.push(moved(link, to_local));
                }
            }
            Ok(Some(baked))
        })
    }

    pub fn past(&self) -> Past {
        Past::of((self.version, self.costs.clone()))
    }

    pub fn rewind(&mut self, node: &Gd<Node>, past: Option<&Past>, frame: &mut Frame) {
        let Some((version, costs)) = Past::state::<(u64, Vec<f32>)>(past) else { return };
        self.costs = costs;
        if std::mem::replace(&mut self.version, version) != version {
            self.overlay = None;
            frame.emit(node, "navmesh_changed", Vec::new());
        }
    }

    pub fn draw_overlay(&mut self, node: &Gd<Node>, is_shown: bool) {
        let Some(handle) = self.handle.filter(|_| is_shown && self.version > 0) else {
            self.overlay = None;
            return;
        };
        let (sketch, drawn) =
            self.overlay.get_or_insert_with(|| (Sketch::new(node, self.space), 0));
        sketch.set_transform(affine_of(self.pose));
        if std::mem::replace(drawn, self.version) != self.version {
            let mut drawing = Drawing::new(OVERLAY);
            with_world(self.space, |world| {
                if let Ok(pathfinder) = world.pathfinder(handle, 0) {
                    drawing.add_pathfinder(pathfinder, Pose::IDENTITY);
                }
            });
            sketch.show(&Figure::of(&drawing));
        }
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
