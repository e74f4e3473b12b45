//! Agents, and what they share with swarms.

mod character;
mod follower;
mod gait;
mod guide;
mod hold_up;
mod methods;
mod node;
mod order;
mod runner;
mod saved;
mod signals;
mod walker;

use godot::classes::GeometryInstance3D;
use godot::prelude::*;
use wayfold::world::AgentHandle;

use crate::realm::with_realm;
use crate::space::Space;
use crate::spatial::Spatial;
pub use gait::{Gait, status_number};
pub use methods::{layer_bit, length};
pub use order::{Named, Order, Standing, Whereabouts, formation};
use runner::Shared;
pub use walker::form_up;

/// The handle of a `WayfoldAgent2D` or `WayfoldAgent3D` that stands on a surface. It changes when
/// the agent joins another.
pub fn handle_of(node: &Gd<Node>) -> Option<AgentHandle> {
    Shared::of(node.instance_id())?.lock().walker.handle
}

/// Tells an agent that a brain gives it orders. It then moves its parent, unless a script does.
pub fn note_brain(agent: &Gd<Node>) {
    let Some(shared) = Shared::of(agent.instance_id()) else { return };
    if !std::mem::replace(&mut shared.lock().walker.has_brain, true) {
        shared.set_stale(true);
        if !agent.get_signal_connection_list("velocity_computed").is_empty() {
            shared.note_steering();
        }
    }
}

/// The node itself if it is an agent, or else the first agent among its children.
pub fn agent_at(node: &Gd<Node>) -> Option<Gd<Node>> {
    let is_agent =
        |node: &Gd<Node>| node.is_class("WayfoldAgent3D") || node.is_class("WayfoldAgent2D");
    std::iter::once(node.clone()).chain(node.get_children().iter_shared()).find(is_agent)
}

/// Metres by which a parent's mesh may reach into the ground without a warning.
const DEEPEST_FEET: f32 = 0.25;

/// How far the meshes of a node and of its children reach below its origin.
fn depth_of(parent: &Spatial) -> f32 {
    let nodes =
        parent.node().get_children().iter_shared().chain([parent.node()]).collect::<Vec<_>>();
    let meshes = nodes.into_iter().filter_map(|node| node.try_cast::<GeometryInstance3D>().ok());
    let bottom =
        |mesh: Gd<GeometryInstance3D>| (mesh.get_global_transform() * mesh.get_aabb()).position.y;
    meshes.map(|mesh| parent.position().y - bottom(mesh)).fold(0.0, f32::max)
}

/// `lift` is `None` unless it moves its parent.
fn warnings(node: &Gd<Node>, space: Space, lift: Option<f32>, surface: &NodePath) -> Vec<String> {
    let moves_parent = lift.is_some();
    let suffix = space.suffix();
    let Some(parent) = Spatial::parent_of(node, space) else {
        return vec![format!(
            "Its parent must be a Node{suffix}: that is what it finds the way for."
        )];
    };
    let mut warnings = Vec::new();
    if moves_parent && parent.node().is_class(space.pick("RigidBody2D", "RigidBody3D")) {
        warnings
            .push("Move Parent fights the physics of a rigid body. Use Auto Velocity.".to_owned());
    }
    if moves_parent && parent.node().is_class(space.pick("WayfoldSurface2D", "WayfoldSurface3D")) {
        warnings.push(
            "Move Parent would move the surface. Put the agent under its own body.".to_owned(),
        );
    }
    if let Some(lift) = lift.filter(|_| space == Space::Three && node.is_inside_tree())
        && let depth = depth_of(&parent)
        && depth > lift + DEEPEST_FEET
    {
        warnings.push(format!(
            "Its parent would sink into the ground. Set Path Height Offset to -{depth:.2}."
        ));
    }
    let found = with_realm(space, |realm| realm.surface_for(node, surface, parent.position()));
    warnings.extend(found.err().map(|fault| fault.0));
    warnings
}
