//! The surface graph: a world's surfaces and the links between them at one moment.
//!
//! A [`SurfaceGraph`] never changes and needs no world, so any thread may query it. What it works
//! out on first use is a function of what it holds, and so never changes a result.

mod cache;
mod network;
mod routing;
mod search;
mod stored;

use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec3Swizzles};
use parking_lot::Mutex;

pub(super) use cache::{Change, GraphCache};
pub(super) use network::{Crossing, Scope};
use network::{Lane, Network};
pub(super) use routing::Routing;

use super::build::Built;
use super::handles::Table;
use super::landings::Landing;
use super::surfaces::{not_baked, of_type};
use super::{LinkHandle, QueryOptions, SurfaceHandle, World};
use crate::bake::MOST_AGENT_SIZES;
use crate::error::{Result, refuse};
use crate::geometry::Pose;
use crate::navmesh::Location;
use crate::path::{Pathfinder, WiderPathfinders};

/// Kinds of query, by agent type, clearance and filter, whose networks one graph remembers.
const MAX_NETWORKS: usize = 16;

/// By agent type, where the links between surfaces meet the navmeshes.
type Lanes = [OnceLock<Vec<Lane>>; MOST_AGENT_SIZES];

pub(super) struct SurfaceGraph {
    /// Those that have navmeshes, in order of slot.
    surfaces: Arc<[SurfaceNode]>,
    /// Those of all surfaces, to refuse a handle as the world would.
    handles: Table<1, ()>,
    landings: Arc<Vec<Landing>>,
    /// Shared with every graph that differs only in poses and in which links are enabled.
    lanes: Arc<Lanes>,
    /// Each as the routing of the first query that needed it. A network names places of its own meshes.
    networks: Mutex<Vec<Routing>>,
}

pub(super) struct SurfaceNode {
    pub handle: SurfaceHandle,
    pub pose: Pose,
    extent: Extent,
    ground: Arc<Ground>,
}

/// What a surface keeps when it moves.
struct Ground {
    /// By agent type.
    pathfinders: Vec<Pathfinder>,
    wider: WiderPathfinders,
    built: Arc<Built>,
    /// That of its crowd.
    version: u64,
}

/// A box in a surface's XZ that holds all of its navmeshes.
#[derive(Clone, Copy)]
struct Extent {
    min: Vec2,
    max: Vec2,
}

impl Extent {
    const EVERYWHERE: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
}

/// A point of a surface, which is named by its index in the graph.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub surface: usize,
    pub at: Location,
}

impl SurfaceNode {
    /// By agent type.
    pub fn pathfinders(&self) -> &[Pathfinder] {
        &self.ground.pathfinders
    }

    /// No point of its navmeshes is nearer than this to a point in its own space.
    pub fn least_distance(&self, local: Vec3) -> f32 {
        let point = local.xz();
        (self.extent.min - point).max(point - self.extent.max).max(Vec2::ZERO).length()
    }

    /// A circle in the world's XZ that holds it. That of a large or a tilted surface is infinite.
    pub fn circle(&self) -> (Vec2, f32) {
        let (radius, middle) = (self.diameter() / 2.0, self.extent.min.midpoint(self.extent.max));
        match self.is_level() && middle.is_finite() {
            true => (self.pose.to_world(Vec3::new(middle.x, 0.0, middle.y)).xz(), radius),
            false => (Vec2::ZERO, f32::INFINITY),
        }
    }

    fn is_level(&self) -> bool {
        self.pose.rotation().x.abs().max(self.pose.rotation().z.abs()) < 1e-6
    }

    /// Metres across it, from corner to corner. A large surface is not measured, and is infinite.
    pub fn diameter(&self) -> f32 {
        (self.extent.max - self.extent.min).max(Vec2::ZERO).length()
    }

    /// Null for a link that the bake generated.
    fn link_handle(&self, agent_type: u32, slot: usize) -> LinkHandle {
        self.ground.built.link_handle(agent_type, slot).unwrap_or_default()
    }
}

fn index_of(surfaces: &[SurfaceNode], surface: SurfaceHandle) -> Option<usize> {
    let index = surfaces.binary_search_by_key(&surface.slot(), |node| node.handle.slot()).ok()?;
    (surfaces[index].handle == surface).then_some(index)
}

impl SurfaceGraph {
    /// Those that have navmeshes.
    pub fn surfaces(&self) -> &[SurfaceNode] {
        &self.surfaces
    }

    pub fn surface(&self, surface: SurfaceHandle) -> Option<&SurfaceNode> {
        index_of(&self.surfaces, surface).map(|index| &self.surfaces[index])
    }

    /// Whether any link joins two surfaces.
    pub fn has_landings(&self) -> bool {
        !self.landings.is_empty()
    }

    /// The graph as one query sees it.
    pub fn routing(&self, query: &QueryOptions) -> Result<Routing> {
        let ground = self.ground(query)?;
        let crosses = query.surface.is_none() && !self.landings.is_empty();
        Ok(if crosses { self.with_network(ground) } else { ground })
    }

    /// As [`SurfaceGraph::routing`], without the links between surfaces.
    pub fn ground(&self, query: &QueryOptions) -> Result<Routing> {
        query.path.check()?;
        let QueryOptions { agent_type, path: options, .. } = *query;
        let usable = match query.surface {
            None => 0..self.surfaces.len(),
            Some(only) => {
                self.handles.get(only)?;
                let index = index_of(&self.surfaces, only).ok_or_else(not_baked)?;
                of_type(self.surfaces[index].pathfinders(), agent_type)?;
                index..index + 1
            }
        };
        let has_type = |node: &SurfaceNode| (agent_type as usize) < node.pathfinders().len();
        if !self.surfaces[usable.clone()].iter().any(has_type) {
            refuse!(NotBaked, "no surface has a navmesh for agent_type {agent_type}");
        }
        let surfaces = self.surfaces.clone();
        let mut routing =
            Routing { surfaces, usable, agent_type, options, cached: None, network: None };
        if routing.needs_wider_meshes() {
            routing.cached = Some(routing.usable.clone().map(|_| OnceLock::new()).collect());
        }
        Ok(routing)
    }

    fn with_network(&self, ground: Routing) -> Routing {
        let kind = |own: &Routing| {
            (own.agent_type, own.cached.as_ref().map(|_| own.options.clearance), own.options.filter)
        };
        let mut networks = self.networks.lock();
        if let Some(known) = networks.iter().find(|&known| kind(known) == kind(&ground)) {
            return Routing {
                cached: known.cached.clone(),
                network: known.network.clone(),
                ..ground
            };
        }
        let wider_lanes = ground.cached.as_ref().map(|_| self.locate_lanes(&ground));
        let lanes = wider_lanes.as_ref().unwrap_or_else(|| {
            self.lanes[ground.agent_type as usize].get_or_init(|| self.locate_lanes(&ground))
        });
        let network = Network::new(&ground, self.crossings(lanes, &ground));
        let routing = Routing { network: Some(network.into()), ..ground };
        networks.truncate(MAX_NETWORKS - 1);
        networks.insert(0, routing.clone());
        routing
    }
}

impl World {
    pub(super) fn routing(&self, query: &QueryOptions) -> Result<Routing> {
        self.surface_graph().routing(query)
    }
}
