//! Shows Wayfold's obstacles to Godot's baker, which knows only its own.

use godot::classes::ClassDb;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::godots_server;
use crate::complaint::{Outcome, refuse};
use crate::fixtures::baked_obstacle;
use crate::space::Space;
use crate::surface::implicit::root_of;

/// Godot's `parse_source_geometry_data`. For that long, each obstacle with `affect_navigation_mesh`
/// has one of Godot's as its child. A parser of our own could not learn the space of the geometry.
pub fn parse_geometry(
    space: Space,
    [resource, geometry]: [Variant; 2],
    root: &Gd<Node>,
) -> Outcome {
    let Some(mut server) = godots_server(space) else {
        refuse!("this build of Godot has no {} navigation", space.suffix());
    };
    let class = space.pick("WayfoldObstacle2D", "WayfoldObstacle3D");
    // The resource may name a group, whose nodes can be anywhere.
    let obstacles = root_of(root).find_children_ex("*").type_(class).owned(false).done();
    let stand_ins: Vec<_> =
        obstacles.iter_shared().filter_map(|obstacle| add_stand_in(obstacle, space)).collect();
    server.call("parse_source_geometry_data", &[resource, geometry, root.to_variant()]);
    stand_ins.into_iter().filter(Gd::is_instance_valid).for_each(Gd::free);
    Ok(())
}

fn add_stand_in(mut obstacle: Gd<Node>, space: Space) -> Option<Gd<Node>> {
    let properties = baked_obstacle(&obstacle)?;
    let class = space.pick("NavigationObstacle2D", "NavigationObstacle3D");
    let mut stand_in: Gd<Node> = ClassDb::singleton().instantiate(class).try_to().ok()?;
    stand_in.set("avoidance_enabled", &false.to_variant());
    stand_in.set("affect_navigation_mesh", &true.to_variant());
    properties.iter().for_each(|(name, value)| stand_in.set(*name, value));
    // The engine's own groups start with an underscore.
    for group in obstacle.get_groups().iter_shared().filter(|group| !group.begins_with("_")) {
        stand_in.add_to_group(&group);
    }
    obstacle.add_child_ex(&stand_in).internal(InternalMode::BACK).done();
    Some(stand_in)
}
