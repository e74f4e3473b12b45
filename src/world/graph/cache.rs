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

impl GraphCache {
    /// Lets go of the pathfinders, whose tables a step may fill without a new version.
    pub fn release(&mut self) {
        self.0.get_mut().graph = None;
    }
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
    }

    fn is(&self, node: &SurfaceNode) -> bool {
        self.handle == node.handle && self.pose == node.pose && self.has_ground_of(node)
    }
}

impl World {
    fn baked_surfaces(&self) -> impl Iterator<Item = Baked<'_>> {
        self.surfaces.iter().filter_map(|(handle, surface)| {
            let (built, crowd) = surface.built.as_ref().zip(surface.crowd.as_ref())?;
            Some(Baked { handle, pose: *surface.pose(), built, crowd })
        })
    }

    /// The surfaces and the links between them as they are now.
    pub(in crate::world) fn surface_graph(&self) -> Arc<SurfaceGraph> {
        let parts = &mut *self.graph.0.lock();
        let is_current = |graph: &&Arc<SurfaceGraph>| {
            let mut nodes = graph.surfaces.iter();
            Arc::ptr_eq(&graph.landings, self.landings.all())
                && self.baked_surfaces().all(|own| nodes.next().is_some_and(|node| own.is(node)))
                && nodes.next().is_none()
        };
        if let Some(graph) = parts.graph.as_ref().filter(is_current) {
            return graph.clone();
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
