//! Keeps a world's surface graph between queries, and makes the next from the parts that still hold.

use std::sync::{Arc, Weak};

use glam::{Vec2, Vec3Swizzles};
use parking_lot::Mutex;

use super::{Extent, Ground, Lanes, SurfaceGraph, SurfaceNode};
use crate::crowd::Crowd;
use crate::geometry::Pose;
use crate::world::build::Built;
use crate::world::{SurfaceHandle, World};

/// A navmesh with more polygons is not measured after each edit; every query looks at it.
const MAX_MEASURED_POLYGONS: usize = 1024;
/// Lattice steps round an extent, for points that round onto the navmesh.
const EXTENT_MARGIN: f32 = 16.0;

/// A copy starts empty, so a restored world never sees the graph of another state.
#[derive(Default)]
pub(in crate::world) struct GraphCache(Mutex<Parts>);

#[derive(Default)]
struct Parts {
    graph: Option<Arc<SurfaceGraph>>,
    /// For each surface of the last graph.
    extents: Vec<(u32, Weak<Built>, Extent)>,
    /// With the layout of the landings that they were located for.
    lanes: Option<(u64, Arc<Lanes>)>,
}

impl Clone for GraphCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The most that has changed in a world since a graph was made of it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::world) enum Change {
    Nothing,
    Poses,
    Ground,
}

/// A surface that has navmeshes.
struct Baked<'a> {
    handle: SurfaceHandle,
    pose: Pose,
    built: &'a Arc<Built>,
    crowd: &'a Crowd,
}

impl Baked<'_> {
    fn has_ground_of(&self, node: &SurfaceNode) -> bool {
        Arc::ptr_eq(self.built, &node.ground.built)
            && self.crowd.ground_version() == node.ground.version
            // A step may fill their tables without a new version.
            && (self.crowd.pathfinders().iter().zip(node.pathfinders()))
                .all(|(own, known)| own.has_same_tables(known))
            && self.crowd.wider().has_same_tables(&node.ground.wider)
    }
}

impl World {
    fn baked_surfaces(&self) -> impl Iterator<Item = Baked<'_>> {
        self.surfaces.iter().filter_map(|(handle, surface)| {
            let (built, crowd) = surface.built.as_ref().zip(surface.crowd.as_ref())?;
            Some(Baked { handle, pose: *surface.pose(), built, crowd })
        })
    }

    pub(in crate::world) fn change_since(&self, graph: &SurfaceGraph) -> Change {
        let handles = self.surfaces.iter().map(|(handle, _)| handle);
        if !Arc::ptr_eq(&graph.landings, self.landings.all())
            || handles.ne(graph.handles.iter().map(|(handle, _)| handle))
        {
            return Change::Ground;
        }
        let (mut nodes, mut change) = (graph.surfaces.iter(), Change::Nothing);
        for own in self.baked_surfaces() {
            match nodes.next().filter(|node| own.handle == node.handle && own.has_ground_of(node)) {
                None => return Change::Ground,
                Some(node) if node.pose != own.pose => change = Change::Poses,
                Some(_) => {}
            }
        }
        if nodes.next().is_some() { Change::Ground } else { change }
    }

    /// Lets go of navmeshes that have been replaced, which may be long before the next query.
    pub(in crate::world) fn release_old_graph(&self) {
        let graph = &mut self.graph.0.lock().graph;
        graph.take_if(|graph| self.change_since(graph) == Change::Ground);
    }

    /// Gives a graph the present poses. False if it is in use, and so must not change.
    fn move_graph(&self, graph: &mut Arc<SurfaceGraph>) -> bool {
        let Some(graph) = Arc::get_mut(graph) else { return false };
        graph.networks.get_mut().clear();
        let Some(nodes) = Arc::get_mut(&mut graph.surfaces) else { return false };
        nodes.iter_mut().zip(self.baked_surfaces()).for_each(|(node, own)| node.pose = own.pose);
        true
    }

    /// The surfaces and the links between them as they are now.
    pub(in crate::world) fn surface_graph(&self) -> Arc<SurfaceGraph> {
        let parts = &mut *self.graph.0.lock();
        if let Some(graph) = &mut parts.graph {
            let change = self.change_since(graph);
            if change == Change::Nothing || (change == Change::Poses && self.move_graph(graph)) {
                return graph.clone();
            }
        }

        let known_extent = |own: &Baked| {
            let index = parts.extents.binary_search_by_key(&own.handle.slot(), |known| known.0);
            let (_, built, extent) = &parts.extents[index.ok()?];
            (built.as_ptr() == Arc::as_ptr(own.built)).then_some(*extent)
        };
        let (mut has_new_meshes, is_alone) = (false, self.surfaces.len() == 1);
        let mut nodes = Vec::with_capacity(self.surfaces.len());
        for own in self.baked_surfaces() {
            let extent = known_extent(&own).unwrap_or_else(|| {
                has_new_meshes = true;
                if is_alone { Extent::EVERYWHERE } else { measure(own.built) }
            });
            let earlier = parts.graph.as_ref().and_then(|graph| graph.surface(own.handle));
            let ground = match earlier.filter(|node| own.has_ground_of(node)) {
                Some(node) => node.ground.clone(),
                None => Arc::new(Ground {
                    pathfinders: own.crowd.pathfinders().to_vec(),
                    wider: own.crowd.wider().clone(),
                    built: own.built.clone(),
                    version: own.crowd.ground_version(),
                }),
            };
            nodes.push(SurfaceNode { handle: own.handle, pose: own.pose, extent, ground });
        }

        has_new_meshes |= nodes.len() != parts.extents.len();
        if has_new_meshes {
            let remember = |node: &SurfaceNode| {
                (node.handle.slot(), Arc::downgrade(&node.ground.built), node.extent)
            };
            parts.extents = nodes.iter().filter(|_| !is_alone).map(remember).collect();
        }
        let layout = self.landings.layout();
        parts.lanes.take_if(|known| has_new_meshes || known.0 != layout);
        let (_, lanes) = parts.lanes.get_or_insert_with(|| (layout, Arc::default()));
        let graph = SurfaceGraph {
            surfaces: nodes.into(),
            handles: self.surfaces.handles(),
            landings: self.landings.all().clone(),
            lanes: lanes.clone(),
            networks: Mutex::default(),
        };
        parts.graph.insert(Arc::new(graph)).clone()
    }
}

/// Carving only takes ground away, so the navmeshes before it serve.
pub(super) fn measure(built: &Built) -> Extent {
    let mut extent = Extent { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    for mesh in built.layers.iter().map(|layer| &layer.base) {
        if mesh.polygon_count() > MAX_MEASURED_POLYGONS {
            return Extent::EVERYWHERE;
        }
        if let Some(bounds) = mesh.bounds() {
            let margin = EXTENT_MARGIN * mesh.step();
            extent.min = extent.min.min(bounds.min().xz() - margin);
            extent.max = extent.max.max(bounds.max().xz() + margin);
        }
    }
    extent
}
