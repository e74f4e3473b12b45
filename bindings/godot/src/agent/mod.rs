//! Agents, and what they share with swarms.

mod gait;
mod guide;
mod methods;
mod node;
mod order;
mod signals;
mod walker;

use godot::prelude::*;
use wayfold::world::AgentHandle;

use crate::realm::with_realm;
use crate::space::Space;
use crate::spatial::Spatial;
pub use gait::{Gait, status_number};
use node::{WayfoldAgent2D, WayfoldAgent3D};
pub use order::{Named, Order, Standing, formation};
pub use walker::form_up;

/// The handle of a `WayfoldAgent2D` or `WayfoldAgent3D` that stands on a surface. It changes when
/// the agent joins another. The agent must not be borrowed.
pub fn handle_of(node: &Gd<Node>) -> Option<AgentHandle> {
    match_class! { node.clone(),
        agent @ WayfoldAgent2D => agent.bind().walker.handle,
        agent @ WayfoldAgent3D => agent.bind().walker.handle,
        _ => None,
    }
}

/// The node itself if it is an agent, or else the first agent among its children.
pub fn agent_at(node: &Gd<Node>) -> Option<Gd<Node>> {
    let is_agent =
        |node: &Gd<Node>| node.is_class("WayfoldAgent3D") || node.is_class("WayfoldAgent2D");
    std::iter::once(node.clone()).chain(node.get_children().iter_shared()).find(is_agent)
}

fn warnings(node: &Gd<Node>, space: Space, moves_parent: bool, surface: &NodePath) -> Vec<String> {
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
    let found = with_realm(space, |realm| realm.surface_for(node, surface, parent.position()));
    warnings.extend(found.err().map(|fault| fault.0));
    warnings
}
