//! The world that all nodes of one space share, and the surfaces in it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Affine3A, Vec3};
use godot::classes::ProjectSettings;
use godot::prelude::*;
use wayfold::bake::Piece;
use wayfold::crowd::AgentSettings;
use wayfold::geometry::Pose;
use wayfold::navmesh::Filter;
use wayfold::path::Path;
use wayfold::world::{
    AgentHandle, LinkHandle, Order, PieceHandle, QueryOptions, SurfaceHandle, World, WorldSettings,
};

use crate::area_types::{AreaTypes, Terms};
use crate::complaint::{Outcome, refuse};
use crate::monitors::StepCost;
use crate::regions::Owner;
use crate::space::Space;
use crate::surface::Implicit;

const THREADS_SETTING: &str = "wayfold/worker_threads";
const LOCKSTEP_SETTING: &str = "wayfold/lockstep_delay";
const BUDGET_SETTING: &str = "wayfold/work_budget";
const SPREAD_SETTING: &str = "wayfold/spread_jobs";
const MOST_DEFAULT_THREADS: usize = 4;
/// Metres from a navmesh within which a point counts as belonging to it.
pub const SNAP_DISTANCE: f32 = 4.0;
/// The same for the ends of a query, which Godot's own snap from any distance.
const GOAL_DISTANCE: f32 = 1000.0;
/// Metres by which the lines of a path for a script may leave the ground.
const DRAPE_TOLERANCE: f32 = 0.1;

pub struct Realm {
    pub space: Space,
    pub world: World,
    /// In the order in which they entered the tree.
    pub surfaces: Vec<SurfaceEntry>,
    /// The node of each link that has one.
    pub link_owners: BTreeMap<LinkHandle, InstanceId>,
    pub piece_owners: Rc<BTreeMap<PieceHandle, Owner>>,
    pub area_types: AreaTypes,
    /// Goes up when a link is opened or closed.
    pub link_switches: u64,
    /// The [`Realm::ground_version`] that `map_changed` has told of.
    pub announced_version: u64,
    /// Goes up when a surface comes, goes, or gets another navmesh or other costs.
    pub revision: u64,
    /// Differs after a surface comes, goes, bakes or loads, and between any two realms.
    pub level: u64,
    /// Searches that agents have made in this frame ahead of their turn.
    pub early_searches: u32,
    /// Those that scripts have caused in this frame, and those that they have asked for though the
    /// old path would serve.
    pub script_searches: u32,
    pub repeated_searches: u32,
    pub step_cost: StepCost,
    /// What was left of the orders of agents that went with their surface, until the next step.
    pub stranded_orders: BTreeMap<AgentHandle, Order>,
}

pub struct SurfaceEntry {
    pub handle: SurfaceHandle,
    /// For an implicit one, the tree's root.
    pub node: Gd<Node>,
    pub implicit: Option<Implicit>,
    /// The costs of its areas.
    pub filter: Filter,
    /// Whether its first navmesh is on its way.
    pub is_awaited: bool,
    /// Whether it has ground that Wayfold baked, and not only Godot's polygons.
    pub has_own_bake: bool,
}

impl SurfaceEntry {
    pub fn new(handle: SurfaceHandle, node: Gd<Node>, implicit: Option<Implicit>) -> Self {
        Self { handle, node, implicit, filter: Filter::ALL, is_awaited: false, has_own_bake: false }
    }
}

thread_local! {
    static REALMS: [RefCell<Option<Realm>>; 2] = const { [RefCell::new(None), RefCell::new(None)] };
}

/// Lends the realm of a space. `work` must neither run scripts nor call this again.
pub fn with_realm<T>(space: Space, work: impl FnOnce(&mut Realm) -> T) -> T {
    REALMS.with(|realms| {
        work(realms[space as usize].borrow_mut().get_or_insert_with(|| Realm::new(space)))
    })
}

/// As [`with_realm`], but it makes none.
pub fn with_realm_if_any<T>(space: Space, work: impl FnOnce(&Realm) -> T) -> Option<T> {
    REALMS.with(|realms| realms[space as usize].try_borrow().ok()?.as_ref().map(work))
}

/// As [`with_realm`].
pub fn with_world<T>(space: Space, work: impl FnOnce(&mut World) -> T) -> T {
    with_realm(space, |realm| work(&mut realm.world))
}

/// Joins its threads. The next call that needs a realm makes a new one.
pub fn end(space: Space) {
    drop(REALMS.with(|realms| realms[space as usize].take()));
}

fn new_level() -> u64 {
    static LEVELS: AtomicU64 = AtomicU64::new(0);
    LEVELS.fetch_add(1, Ordering::Relaxed)
}

/// `None` if it is negative or not set.
fn setting<T: TryFrom<i64>>(name: &str) -> Option<T> {
    ProjectSettings::singleton().get_setting(name).try_to::<i64>().ok()?.try_into().ok()
}

fn worker_threads() -> usize {
    setting(THREADS_SETTING).unwrap_or_else(|| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        (cores - 1).clamp(1, MOST_DEFAULT_THREADS)
    })
}

impl Realm {
    fn new(space: Space) -> Self {
        // The bindings turn this into an error of the call that a script made.
        assert!(
            godot::sys::is_main_thread(),
            "Wayfold's nodes in the tree must be called from the main thread"
        );
        let mut settings = WorldSettings::default();
        settings.worker_threads = worker_threads();
        settings.lockstep_delay = setting(LOCKSTEP_SETTING);
        settings.work_budget =
            setting(BUDGET_SETTING).filter(|&budget| budget > 0).unwrap_or(settings.work_budget);
        // The editor takes no steps to spread a bake over.
        settings.spread_jobs = !godot::classes::Engine::singleton().is_editor_hint()
            && ProjectSettings::singleton().get_setting(SPREAD_SETTING).booleanize();
        let world = World::new(settings).unwrap_or_else(|error| {
            godot_error!("{THREADS_SETTING}: {error}. Wayfold runs on the main thread alone.");
            World::new(WorldSettings::default()).expect("a world without threads is never refused")
        });
        Self {
            space,
            world,
            surfaces: Vec::new(),
            link_owners: BTreeMap::new(),
            piece_owners: Rc::default(),
            area_types: AreaTypes::default(),
            link_switches: 0,
            announced_version: 1,
            revision: 1,
            level: new_level(),
            early_searches: 0,
            script_searches: 0,
            repeated_searches: 0,
            step_cost: StepCost::default(),
            stranded_orders: BTreeMap::new(),
        }
    }

    /// Makes the states that were saved until now unfit to be restored.
    pub fn begin_level(&mut self) {
        self.level = new_level();
    }

    pub fn surface(&self, handle: SurfaceHandle) -> Option<&SurfaceEntry> {
        self.surfaces.iter().find(|entry| entry.handle == handle)
    }

    pub fn surface_mut(&mut self, handle: SurfaceHandle) -> Option<&mut SurfaceEntry> {
        self.surfaces.iter_mut().find(|entry| entry.handle == handle)
    }

    pub fn add_surface(&mut self, entry: SurfaceEntry) {
        self.surfaces.push(entry);
        self.revision += 1;
        self.begin_level();
    }

    /// Everything on it goes too.
    pub fn remove_surface(&mut self, handle: SurfaceHandle) {
        self.surfaces.retain(|entry| entry.handle != handle);
        Rc::make_mut(&mut self.piece_owners).retain(|_, owner| owner.surface != handle);
        self.revision += 1;
        self.begin_level();
        let world = &self.world;
        let stranded = world.agents().filter(|&agent| world.agent_surface(agent) == Ok(handle));
        self.stranded_orders
            .extend(stranded.filter_map(|agent| Some((agent, world.agent_order(agent).ok()?))));
        self.world.remove_surface(handle).ok();
    }

    /// Returns what was left of its order, also if it has just gone with its surface.
    pub fn remove_agent(&mut self, agent: AgentHandle) -> Option<Order> {
        let left = self.world.agent_order(agent).ok().or(self.stranded_orders.remove(&agent));
        self.world.remove_agent(agent).ok();
        left
    }

    pub fn has_ground(&self) -> bool {
        self.surfaces.iter().any(|entry| self.is_baked(entry.handle))
    }

    /// Goes up whenever a path may have become another.
    pub fn ground_version(&self) -> u64 {
        self.revision + self.link_switches
    }

    /// The area type for a region or a link. Call it in every step.
    pub fn claim_area(&mut self, terms: Terms) -> Outcome<u32> {
        let version = self.area_types.version;
        let area = self.area_types.claim(terms, self.world.tick())?;
        self.revision += self.area_types.version - version;
        Ok(area)
    }

    /// What the navmeshes of a surface keep from walls, or will once its first piece is in.
    pub fn radii_of(&self, surface: SurfaceHandle) -> Vec<f32> {
        let radius = |kind| Some(self.world.pathfinder(surface, kind).ok()?.mesh().agent_radius());
        let mut radii: Vec<f32> = (0..).map_while(radius).collect();
        if radii.is_empty() {
            let first = self.piece_owners.values().find(|owner| owner.surface == surface);
            radii.extend(first.map(|owner| owner.mesh.agent_radius()));
        }
        radii
    }

    /// `place` is the piece's transform in the surface's space.
    pub fn add_piece(
        &mut self,
        node: InstanceId,
        surface: SurfaceHandle,
        piece: Piece,
        place: Affine3A,
    ) -> Outcome<PieceHandle> {
        let mesh = piece.navmeshes()[0].clone();
        let handle = self.world.add_piece(surface, piece)?;
        let owner = Owner { node, surface, to_mesh: place.inverse(), bounds: mesh.bounds(), mesh };
        Rc::make_mut(&mut self.piece_owners).insert(handle, owner);
        Ok(handle)
    }

    /// The region or piece at a point of a surface's ground, or else the surface's node.
    pub fn owner_at(&self, surface: SurfaceHandle, point: Vec3) -> Option<Gd<Node>> {
        let (entry, local) = (self.surface(surface)?, self.pose(surface).to_local(point));
        // Ground that joins two pieces belongs to the nearer.
        let reach = if entry.has_own_bake { 0.1 } else { SNAP_DISTANCE } * self.space.metre();
        let own = self.piece_owners.values().filter(|owner| owner.surface == surface);
        let near =
            own.filter_map(|owner| Some((owner.distance(local, reach)?.to_bits(), owner.node)));
        match near.min_by_key(|(distance, _)| *distance) {
            Some((_, node)) => Gd::try_from_instance_id(node).ok(),
            None => entry.implicit.is_none().then(|| entry.node.clone()),
        }
    }

    pub fn link_owner(&self, link: LinkHandle) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(*self.link_owners.get(&link)?).ok()
    }

    /// A path whose lines keep to the ground, as scripts for Godot's navigation expect.
    pub fn draped_path(
        &self,
        from: Vec3,
        to: Vec3,
        query: &QueryOptions,
        is_edge_centered: bool,
    ) -> Outcome<Path<LinkHandle>> {
        let view = self.world.ground_view();
        let mut path = view.find_path(from, to, query)?;
        if is_edge_centered {
            view.center_on_portals(&mut path, query)?;
        }
        if self.space == Space::Three {
            view.drape(&mut path, DRAPE_TOLERANCE, query)?;
        }
        Ok(path)
    }

    /// Where a surface stands; one that is gone stands at the origin.
    pub fn pose(&self, surface: SurfaceHandle) -> Pose {
        self.world.surface_settings(surface).map_or(Pose::IDENTITY, |settings| settings.pose)
    }

    /// Where a new agent that nothing else moves is put: on the ground, if that is near.
    pub fn footing(
        &self,
        surface: SurfaceHandle,
        settings: &AgentSettings,
        position: Vec3,
    ) -> Outcome<Vec3> {
        let mut query = QueryOptions::default();
        (query.surface, query.agent_type) = (Some(surface), settings.agent_type);
        (query.path.filter, query.path.clearance) = (settings.path.filter, settings.clearance());
        query.path.snap_distance = SNAP_DISTANCE * self.space.metre();
        Ok(self.world.nearest_point(position, &query)?.map_or(position, |(point, _)| point))
    }

    pub fn is_baked(&self, surface: SurfaceHandle) -> bool {
        self.world.pathfinder(surface, 0).is_ok()
    }

    /// Options for a query with the costs of `surface`, whose points may lie far from the mesh.
    pub fn query(&self, surface: SurfaceHandle) -> QueryOptions {
        let mut query = QueryOptions::default();
        let filter = self.surface(surface).map_or(Filter::ALL, |entry| entry.filter);
        query.path.filter = self.area_types.priced(filter);
        query.path.snap_distance = GOAL_DISTANCE * self.space.metre();
        query
    }

    /// The surface whose navmesh is nearest, if any is near.
    pub fn surface_at(&self, position: Vec3) -> Option<SurfaceHandle> {
        self.surface_within(SNAP_DISTANCE, position)
    }

    fn surface_within(&self, metres: f32, position: Vec3) -> Option<SurfaceHandle> {
        let mut query = QueryOptions::default();
        query.path.snap_distance = metres * self.space.metre();
        self.world.nearest_point(position, &query).ok()?.map(|(_, surface)| surface)
    }

    /// The innermost surface that a node descends from.
    pub fn surface_above(&self, node: &Gd<Node>) -> Option<SurfaceHandle> {
        self.surfaces
            .iter()
            .rev()
            .find(|entry| entry.implicit.is_none() && entry.node.is_ancestor_of(node))
            .map(|entry| entry.handle)
    }

    /// Changes whenever [`Realm::surface_for`] may have a better answer than before.
    pub fn choices(&self) -> usize {
        self.surfaces
            .iter()
            .filter(|entry| self.surfaces.len() > 1 && self.is_baked(entry.handle))
            .count()
    }

    /// The surface that a node at `position` belongs to: the one at `path`, or the only one, or
    /// one that is near, or the one that it descends from, or the nearest. `None` while there is none, or
    /// while a bake may still change the answer. The surface may have no navmesh yet.
    pub fn surface_for(
        &self,
        node: &Gd<Node>,
        path: &NodePath,
        position: Vec3,
    ) -> Outcome<Option<SurfaceHandle>> {
        if !path.is_empty() {
            let named = node.get_node_or_null(path);
            match self.surfaces.iter().find(|entry| Some(&entry.node) == named.as_ref()) {
                Some(entry) => return Ok(Some(entry.handle)),
                None => {
                    refuse!("surface is {path}, which is no WayfoldSurface{}", self.space.suffix())
                }
            }
        }
        if let Some(unmapped) = self.surface_of_map(None) {
            return Ok(self.surface_above(node).or(Some(unmapped)));
        }
        let first = self.surfaces.first().map(|entry| entry.handle);
        if self.surfaces.len() <= 1 {
            return Ok(first);
        }
        if self.surfaces.iter().any(|entry| entry.is_awaited) {
            return Ok(None);
        }
        let near = self.surface_at(position).or_else(|| self.surface_above(node));
        Ok(near.or_else(|| self.surface_within(GOAL_DISTANCE, position)).or(first))
    }

    /// As [`Realm::surface_for`], but `None` until that surface has a navmesh.
    pub fn baked_surface_for(
        &self,
        node: &Gd<Node>,
        path: &NodePath,
        position: Vec3,
    ) -> Outcome<Option<SurfaceHandle>> {
        Ok(self.surface_for(node, path, position)?.filter(|&surface| self.is_baked(surface)))
    }
}

/// Sets the cost of each area that `costs` has.
pub fn priced(filter: Filter, costs: &[f32]) -> Outcome<Filter> {
    (0..).zip(costs).try_fold(filter, |filter, (area, &cost)| match filter.with_cost(area, cost) {
        Ok(filter) => Ok(filter),
        Err(error) => refuse!("area_costs[{area}]: {error}"),
    })
}
