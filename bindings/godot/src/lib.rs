//! The GDExtension of the Godot addon.
//!
//! Each kind of node is a macro that makes its 2D and its 3D class. The macro holds what Godot
//! sees, with the comments that become its class reference; the work is in plain code beside it.
//!
//! Nodes act on notifications rather than on `ready` and the like, which a script would override.

mod agent;
mod area_types;
mod class;
mod complaint;
mod debug_draw;
mod fixtures;
mod layers;
mod mask;
mod monitors;
mod realm;
mod regions;
mod rollback;
mod runtime;
mod saved_game;
mod server;
mod sketch;
mod space;
mod spatial;
mod steering;
mod surface;
mod swarm;

use godot::init::InitStage;
use godot::prelude::*;

struct Extension;

// SAFETY: nodes reach shared state only while they are in the tree, on the main thread.
#[gdextension(entry_symbol = wayfold_godot_init)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        match stage {
            InitStage::Core => allow_class_reference_in_games(),
            InitStage::Scene => runtime::start_up(),
            _ => {}
        }
        if stage == InitStage::Scene {
            layers::start_up();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            layers::shut_down();
            runtime::shut_down();
        }
    }
}

/// One library serves the editor and the game, and the bindings would warn every player that it
/// holds documentation. This variable is their switch for that.
fn allow_class_reference_in_games() {
    const SWITCH: &str = "GDRUST_SUPPRESSED_WARNINGS";
    if std::env::var_os(SWITCH).is_none() {
        // SAFETY: Godot is still starting, and has given no work to any other thread.
        unsafe { std::env::set_var(SWITCH, "RegisterDocsInExport") };
    }
}
