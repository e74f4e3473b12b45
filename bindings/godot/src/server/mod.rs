//! The singletons `WayfoldServer2D` and `WayfoldServer3D`.

mod baking;
mod maps;
mod queries;

use godot::classes::TileMapLayer;
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

use crate::complaint::{Fault, Outcome};
use crate::mask::Mask;
use crate::realm::with_realm;
use crate::runtime::{Urgency, settle_ground};
use crate::space::{Point, Space};
pub use baking::parse_geometry;
pub use maps::{
    EDGE_CENTERED, WITH_OWNER, WITH_RID, WITH_TYPE, edge_connection_margin, godots_server, map_of,
    new_result,
};

/// A `Callable` that may be left out, which the bindings allow only for immutable types.
#[derive(Clone, Debug)]
struct Callback(Option<Callable>);

// SAFETY: only a default is shared between calls, and that holds nothing.
unsafe impl GodotImmutable for Callback {}

impl GodotConvert for Callback {
    type Via = Callable;

    fn godot_shape() -> GodotShape {
        Callable::godot_shape()
    }
}

impl ToGodot for Callback {
    type Pass = ByValue;

    fn to_godot(&self) -> Callable {
        self.0.clone().unwrap_or_else(Callable::invalid)
    }
}

impl FromGodot for Callback {
    fn try_from_godot(callable: Callable) -> Result<Self, ConvertError> {
        Ok(Self(Some(callable).filter(Callable::is_valid)))
    }
}

macro_rules! server_class {
    ($Class:ident, $Vector:ident, $Points:ident, { $($own:tt)* }) => {
        /// Answers the queries of Godot's navigation server for all of Wayfold's ground.
        ///
        /// The methods take Godot's arguments. A `map` matters only if some regions have been given
        /// one of their own; otherwise pass any, or `RID()`. A query that comes before the first
        /// bake has ended waits for it. Call them from the main thread.
        #[derive(GodotClass)]
        #[class(init, singleton)]
        pub struct $Class {
            base: Base<Object>,
        }

        #[godot_api]
        impl $Class {
            /// The ground, or a link, has changed. `map` is that of the root viewport's world.
            #[signal]
            fn map_changed(map: Rid);

            /// The cheapest path, across links too, with a point wherever it turns or its slope
            /// changes. If `destination` cannot be reached, it ends as near as it can. Without
            /// `optimize` it leads through the middle of each edge that it crosses.
            #[func]
            fn map_get_path(
                map: Rid,
                origin: $Vector,
                destination: $Vector,
                optimize: bool,
                #[opt(default = 1)] navigation_layers: i64,
            ) -> $Points {
                let ends = [origin, destination].map(Point::to_world);
                $Vector::pack(&queries::path($Vector::SPACE, (map, navigation_layers as u32), ends, !optimize).points)
            }

            /// Writes a path into `result`, and then calls `callback`. Of the `parameters`, it reads
            /// the map, the ends, the layers, the post-processing and the metadata flags.
            #[func]
            fn query_path(
                parameters: Option<Gd<Object>>,
                result: Option<Gd<Object>>,
                #[opt(default = Callback(None))] callback: Callback,
            ) {
                let outcome = queries::query_path::<$Vector>(parameters, result);
                if Self::or_report("query_path", outcome).is_some() {
                    callback.0.map(|callback| callback.call(&[]));
                }
            }

            /// The nearest point of the ground. It is `to_point` itself while there is none.
            #[func]
            fn map_get_closest_point(map: Rid, to_point: $Vector) -> $Vector {
                queries::closest_point($Vector::SPACE, map, to_point.to_world()).map_or(to_point, $Vector::from_world)
            }

            /// The region, piece or surface that the nearest point belongs to, or null.
            #[func]
            fn map_get_closest_point_owner(map: Rid, to_point: $Vector) -> Option<Gd<Node>> {
                queries::closest_owner($Vector::SPACE, map, to_point.to_world())
            }

            /// Any point of the ground that these layers open, each as likely as the next, whatever
            /// `uniformly` says. It is zero if there is none.
            #[func]
            fn map_get_random_point(map: Rid, navigation_layers: Mask, uniformly: bool) -> $Vector {
                let _ = uniformly;
                let point = queries::random_point($Vector::SPACE, (map, navigation_layers.0));
                $Vector::from_world(point.unwrap_or_default())
            }

            /// A number that goes up whenever the ground or a link changes. It is 0 while there is
            /// no ground.
            #[func]
            fn map_get_iteration_id(map: Rid) -> i64 {
                with_realm($Vector::SPACE, |realm| {
                    let mapped = realm.surface_of_map(Some(map));
                    let has_ground = mapped.map_or(realm.has_ground(), |own| realm.is_baked(own));
                    if has_ground { realm.ground_version() as i64 } else { 0 }
                })
            }

            /// Makes every change to regions, tiles, obstacles and links take effect now, on all
            /// maps, and waits for the bakes that have been asked for.
            #[func]
            fn map_force_update(map: Rid) {
                let _ = map;
                settle_ground($Vector::SPACE, Urgency::Everything);
            }

            /// Gathers geometry for Godot's baker, as Godot's server does, and with it each of
            /// Wayfold's obstacles that has `affect_navigation_mesh`. It then calls `callback`.
            #[func]
            fn parse_source_geometry_data(
                navigation_mesh: Gd<Resource>,
                source_geometry_data: Gd<Resource>,
                root_node: Gd<Node>,
                #[opt(default = Callback(None))] callback: Callback,
            ) {
                let resources = [navigation_mesh, source_geometry_data].map(|own| own.to_variant());
                let outcome = parse_geometry($Vector::SPACE, resources, &root_node);
                if Self::or_report("parse_source_geometry_data", outcome).is_some() {
                    callback.0.map(|callback| callback.call(&[]));
                }
            }

            /// The whole world as bytes, for a saved game: its ground, agents with their parents'
            /// transforms and their orders, swarms, grids, influence, memories and brains. The
            /// properties of nodes are not part of it.
            #[func]
            fn save_game() -> PackedByteArray {
                Self::or_report("save_game", crate::saved_game::save($Vector::SPACE)).unwrap_or_default().into()
            }

            /// Goes on from `save_game`, in this run or another, and returns whether it could. Call
            /// it once the scene is in the tree: nodes are matched by their paths. One that was not
            /// saved starts afresh, and what was saved of one that is gone is dropped.
            #[func]
            fn load_game(bytes: PackedByteArray) -> bool {
                Self::or_report("load_game", crate::saved_game::load(bytes.as_slice(), $Vector::SPACE)).is_some()
            }

            $($own)*
        }

        impl $Class {
            fn or_report<T>(method: &str, outcome: Outcome<T>) -> Option<T> {
                outcome.map_err(|Fault(text)| godot_error!("{}.{method}: {text}", stringify!($Class))).ok()
            }
        }
    };
}

server_class!(WayfoldServer2D, Vector2, PackedVector2Array, {
    /// Says which cells of a tile map have changed. Call it from `_update_cells` in the script of a
    /// large layer, which Wayfold would otherwise have to compare with a copy again and again.
    #[func]
    fn notify_cells_changed(layer: Gd<TileMapLayer>, cells: Array<Vector2i>) {
        crate::surface::notify_cells(layer.instance_id(), &cells);
    }
});

server_class!(WayfoldServer3D, Vector3, PackedVector3Array, {
    /// The upward unit normal of the ground at the nearest point. It is zero while there is none.
    #[func]
    fn map_get_closest_point_normal(map: Rid, to_point: Vector3) -> Vector3 {
        Vector3::from_world(queries::closest_normal(map, to_point.to_world()).unwrap_or_default())
    }

    /// Where a segment first passes through the ground, as for a click. If it does not, this is
    /// the nearest point to it, or with `use_collision`, zero.
    #[func]
    fn map_get_closest_point_to_segment(
        map: Rid,
        start: Vector3,
        end: Vector3,
        #[opt(default = false)] use_collision: bool,
    ) -> Vector3 {
        let ends = [start, end].map(Point::to_world);
        Vector3::from_world(
            queries::closest_to_segment(map, ends, use_collision).unwrap_or_default(),
        )
    }
});

fn singleton_of(space: Space) -> Gd<Object> {
    match space {
        Space::Two => WayfoldServer2D::singleton().upcast(),
        Space::Three => WayfoldServer3D::singleton().upcast(),
    }
}

/// It runs scripts.
pub fn emit_map_changed(node: &Gd<Node>, space: Space) {
    singleton_of(space).emit_signal("map_changed", vslice![map_of(node, space)]);
}

/// The singletons outlive GDScript, and a lambda that is dropped after it corrupts the heap.
pub fn disconnect_all() {
    for mut server in Space::BOTH.map(singleton_of) {
        for connection in server.get_signal_connection_list("map_changed").iter_shared() {
            server.disconnect("map_changed", &connection.at("callable").to());
        }
    }
}
