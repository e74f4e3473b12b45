//! Shows the times and counts of each world among Godot's monitors.

use std::cell::Cell;
use std::time::Duration;

use godot::classes::Performance;
use godot::prelude::*;

use crate::realm::with_realm_if_any;
use crate::space::Space;

const NAMES: [&str; 8] = [
    "Step (ms)",
    "Step without nodes (ms)",
    "Agents",
    "Path searches",
    "Search expansions",
    "Agents waiting for a path",
    "Polygons",
    "Surfaces being rebuilt",
];

/// What the last step took.
#[derive(Clone, Copy, Default)]
pub struct StepCost {
    /// With the work on nodes, but not the handlers of their signals.
    pub whole: Duration,
    pub library: Duration,
    /// The searches that scripts made since the step before.
    pub script_searches: u32,
}

thread_local! {
    /// Kept alive by the tree, as metadata.
    static READERS: [Cell<Option<InstanceId>>; 2] = Default::default();
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct InternalWayfoldMonitors;

#[godot_api]
impl InternalWayfoldMonitors {
    #[func]
    fn read(&self, is_3d: bool, index: u32) -> f64 {
        let values = with_realm_if_any(if is_3d { Space::Three } else { Space::Two }, |realm| {
            let (world, cost, work) = (&realm.world, realm.step_cost, realm.world.statistics());
            let surfaces = realm.surfaces.iter().map(|entry| entry.handle);
            let pathfinders = surfaces.clone().flat_map(|surface| world.pathfinder(surface, 0));
            [
                cost.whole.as_secs_f64() * 1e3,
                cost.library.as_secs_f64() * 1e3,
                world.agents().count() as f64,
                f64::from(work.searches + cost.script_searches),
                work.expansions as f64,
                f64::from(work.waiting),
                pathfinders.map(|own| own.mesh().polygon_count() as f64).sum(),
                surfaces
                    .flat_map(|own| world.surface_info(own))
                    .filter(|own| own.is_outdated)
                    .count() as f64,
            ]
        });
        values.and_then(|values| values.get(index as usize).copied()).unwrap_or(0.0)
    }
}

fn id_of(name: &str, space: Space) -> String {
    format!("Wayfold {}/{name}", space.suffix())
}

/// Adds the monitors of a space, unless they are there.
pub fn add(tree: &mut Gd<SceneTree>, space: Space) {
    if READERS.with(|readers| readers[space as usize].get().is_some()) {
        return;
    }
    let (reader, mut performance) = (InternalWayfoldMonitors::new_gd(), Performance::singleton());
    READERS.with(|readers| readers[space as usize].set(Some(reader.instance_id())));
    tree.set_meta(&format!("_wayfold_monitors_{}", space.suffix()), &reader.to_variant());
    for (index, name) in (0..).zip(NAMES) {
        let read = reader.callable("read").bind(vslice![space == Space::Three, index]);
        performance.add_custom_monitor(&id_of(name, space), &read);
    }
}
