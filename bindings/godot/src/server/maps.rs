//! What is read from Godot's own navigation. Its classes are called by name, since an engine can
//! be built without them.

use glam::Vec3;
use godot::classes::{ClassDb, Engine};
use godot::prelude::*;
use wayfold::path::LinkCrossing;
use wayfold::world::LinkHandle;

use crate::realm::with_realm;
use crate::space::Space;

/// The bits of a query's `metadata_flags`.
pub const WITH_TYPE: u32 = 1;
pub const WITH_RID: u32 = 2;
pub const WITH_OWNER: u32 = 4;
/// The `path_postprocessing` that leads through the middles of edges.
pub const EDGE_CENTERED: i32 = 1;

pub fn godots_server(space: Space) -> Option<Gd<Object>> {
    let (engine, name) =
        (Engine::singleton(), space.pick("NavigationServer2D", "NavigationServer3D"));
    engine.has_singleton(name).then(|| engine.get_singleton(name))?
}

/// The navigation map of a node's world. It is empty while the node is out of the tree.
pub fn map_of(node: &Gd<Node>, space: Space) -> Rid {
    let world = node.get_viewport().and_then(|viewport| match space {
        Space::Two => viewport.find_world_2d().map(Gd::upcast::<Object>),
        Space::Three => viewport.find_world_3d().map(Gd::upcast),
    });
    world.and_then(|world| world.get("navigation_map").try_to().ok()).unwrap_or(Rid::Invalid)
}

/// The widest gap across which the regions of a map join.
pub fn edge_connection_margin(region: &Gd<Node>, map: Option<Rid>, space: Space) -> f32 {
    let map = Some(map.unwrap_or_else(|| map_of(region, space))).filter(|map| map.is_valid());
    let ask = |(mut server, map): (Gd<Object>, Rid)| {
        server.call("map_get_edge_connection_margin", vslice![map]).try_to().ok()
    };
    godots_server(space).zip(map).and_then(ask).unwrap_or(space.pick(1.0, 0.25))
}

/// A `NavigationPathQueryResult` that holds a path.
pub fn new_result(
    space: Space,
    points: &[Vec3],
    links: &[LinkCrossing<LinkHandle>],
    metadata: u32,
) -> Variant {
    let class = space.pick("NavigationPathQueryResult2D", "NavigationPathQueryResult3D");
    let result = ClassDb::singleton().instantiate(class);
    if let Ok(mut result) = result.try_to() {
        fill_result(&mut result, space, points, links, metadata);
    }
    result
}

pub fn fill_result(
    result: &mut Gd<Object>,
    space: Space,
    points: &[Vec3],
    links: &[LinkCrossing<LinkHandle>],
    metadata: u32,
) {
    let link_at = |index: usize| links.iter().find(|crossing| crossing.point == index);
    let indices = |flag: u32| 0..if metadata & flag == 0 { 0 } else { points.len() };
    let types: PackedInt32Array =
        indices(WITH_TYPE).map(|at| link_at(at).is_some().into()).collect();
    let rids: Array<Rid> = indices(WITH_RID).map(|_| Rid::Invalid).collect();
    let owner = |index: usize| {
        let owner = with_realm(space, |realm| match link_at(index) {
            Some(crossing) => realm.link_owner(crossing.link),
            None => realm.owner_at(realm.surface_at(points[index])?, points[index]),
        });
        owner.map_or(0, |owner| owner.instance_id().to_i64())
    };
    let owners: PackedInt64Array = indices(WITH_OWNER).map(owner).collect();
    result.set("path", &space.packed_variant(points));
    result.set("path_length", &crate::agent::length(points).to_variant());
    result.set("path_types", &types.to_variant());
    result.set("path_rids", &rids.to_variant());
    result.set("path_owner_ids", &owners.to_variant());
}
