//! The wider pathfinders of queries.
//!
//! What a query gets must not depend on what was asked before it. So these keep their ids in order
//! of tile, and have only the tables that follow from the mesh alone: the visibility lists.

use std::sync::Arc;

use parking_lot::Mutex;

use super::done;
use crate::navmesh::{IdPlan, Layout, NavMesh};
use crate::path::{Linked, Pathfinder};
use crate::resumable::JobContext;

/// It keeps this many radii in any case, and more while they have fewer polygons than this in all.
const MIN_ENTRIES: usize = 4;
const MAX_POLYGONS: usize = 1 << 17;
/// The polygons that an entry counts as besides its own.
const ENTRY_POLYGONS: usize = 1024;

/// All versions of a pathfinder share one, so an entry is brought up to date at the cost of the edits.
#[derive(Clone, Default)]
pub(in crate::path) struct WiderCache(Arc<Mutex<Vec<Slot>>>);

/// The latest to be used is last.
struct Slot {
    radius: f32,
    polygons: usize,
    /// Locked while it is made, which holds up only those who want the same radius.
    entry: Arc<Mutex<Option<Entry>>>,
}

struct Entry {
    source: Arc<Linked>,
    wider: Pathfinder,
    ids: IdPlan,
}

impl WiderCache {
    pub fn get(&self, narrow: &Pathfinder, radius: f32) -> Pathfinder {
        let slot = self.slot(radius, narrow.mesh.polygon_count());
        let mut known = slot.lock();
        let entry = match known.take() {
            Some(entry) if Arc::ptr_eq(&entry.source, &narrow.linked) => entry,
            earlier => Entry::new(narrow, radius, earlier),
        };
        narrow.sharing_switches(known.insert(entry).wider.clone())
    }

    fn slot(&self, radius: f32, polygons: usize) -> Arc<Mutex<Option<Entry>>> {
        let slots = &mut *self.0.lock();
        let place = slots.iter().position(|slot| slot.radius == radius);
        let entry = place.map(|place| slots.remove(place).entry).unwrap_or_default();
        slots.push(Slot { radius, polygons: polygons + ENTRY_POLYGONS, entry: entry.clone() });
        while slots.len() > MIN_ENTRIES
            && slots.iter().map(|slot| slot.polygons).sum::<usize>() > MAX_POLYGONS
        {
            slots.remove(0);
        }
        entry
    }
}

impl Entry {
    fn new(narrow: &Pathfinder, radius: f32, earlier: Option<Self>) -> Self {
        let source = &*narrow.mesh;
        let earlier = earlier.filter(|own| own.source.mesh.layout == source.layout);
        let meshes = earlier.as_ref().map(|own| [&*own.source.mesh, &*own.wider.mesh]);
        let mut tiles = done(source.widened_tiles(meshes, radius, JobContext::alone()));
        let edited = earlier.as_ref().and_then(|own| match tiles.is_empty() {
            true => Some(own.wider.mesh.clone()),
            false => own.ids.edited(&own.wider.mesh, &tiles).map(Arc::new),
        });
        let (mut wider, ids) = match (edited, earlier) {
            (Some(mesh), Some(Self { source, wider, ids })) => {
                (narrow.on_next_wider_meshes(&source, &wider, mesh.clone(), mesh), ids)
            }
            (_, earlier) => {
                // Of two tiles at one place, the later counts.
                tiles.splice(0..0, earlier.iter().flat_map(|own| own.wider.mesh.tiles().cloned()));
                let (layout, mut ids) =
                    (Layout { agent_radius: radius, ..source.layout }, IdPlan::default());
                let mesh: Arc<NavMesh> = ids.assemble(layout, tiles, source).into();
                (narrow.on_wider_meshes(mesh.clone(), mesh), ids)
            }
        };
        let graph = &mut Arc::make_mut(&mut wider.tables).graph;
        wider.routers.with(|router| {
            while graph.unlisted().next().is_some() {
                graph.work(&wider.mesh, &wider.linked.links, &mut router.graph_scratch);
            }
        });
        Self { source: narrow.linked.clone(), wider, ids }
    }
}
