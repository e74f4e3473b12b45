//! `WayfoldRegion2D` and `WayfoldRegion3D`.

use glam::{Affine3A, Vec3, Vec3Swizzles};
use godot::classes::ClassDb;
use godot::prelude::*;
use wayfold::bake::Piece;
use wayfold::world::{PieceHandle, SurfaceHandle};

use super::Polygons;
use crate::agent::layer_bit;
use crate::area_types::Terms;
use crate::class::{Presence, takes_part};
use crate::complaint::{Outcome, refuse, report};
use crate::fixtures::has_moved;
use crate::mask::Mask;
use crate::realm::with_realm;
use crate::rollback::{Held, Past};
use crate::runtime::{Frame, Member};
use crate::server::{edge_connection_margin, godots_server, map_of, parse_geometry};
use crate::space::{Point, Space, affine_2d, affine_3d, affine_of};
use crate::surface::{Revision, import_settings, polygons_of, resource_class};

/// A node as it is now.
struct Wanted<'a> {
    node: Gd<Node>,
    resource: Option<&'a Gd<Resource>>,
    map: Option<Rid>,
    place: Affine3A,
    layers: u32,
    enter_cost: f32,
    travel_cost: f32,
    uses_edge_connections: bool,
}

/// What the world has been given.
#[derive(Clone)]
struct Placed {
    surface: SurfaceHandle,
    revision: Revision,
    /// In the surface's space.
    place: Affine3A,
    area: u32,
    uses_edge_connections: bool,
    /// The side of a square of its size.
    width: f32,
    outcome: Outcome,
}

#[derive(Clone, Default)]
struct Placement {
    placed: Option<Placed>,
    piece: Option<PieceHandle>,
}

impl Wanted<'_> {
    /// The library prices only distance, so entering is charged as part of a walk across.
    fn terms(&self, width: f32) -> Outcome<Terms> {
        for (name, cost) in [("enter_cost", self.enter_cost), ("travel_cost", self.travel_cost)] {
            if !(cost >= 0.0 && cost.is_finite()) {
                refuse!("{name} is {cost}; it must be 0 or more");
            }
        }
        let share = self.enter_cost / width.max(f32::MIN_POSITIVE);
        // In steps of half an octave, so that regions of about one size share an area type.
        let share = ((2.0 * share.log2()).round() / 2.0).exp2().min(1e6);
        Ok(Terms { layers: self.layers, cost: self.travel_cost + share })
    }
}

fn width_of(polygons: &Polygons) -> f32 {
    let area = |corners: &Vec<u32>| {
        let points = corners.iter().filter_map(|&corner| polygons.vertices.get(corner as usize));
        let points: Vec<_> = points.map(|point| point.xz()).collect();
        let fan = points.windows(2).map(|side| (side[0] - points[0]).perp_dot(side[1] - points[0]));
        fan.sum::<f32>().abs() / 2.0
    };
    polygons.corners.iter().map(area).sum::<f32>().sqrt()
}

impl Placement {
    fn clear(&mut self, space: Space) {
        if let Some(piece) = std::mem::take(self).piece {
            with_realm(space, |realm| Held::Piece(piece).remove(realm));
        }
    }

    /// Returns whether the resource has got other polygons.
    fn apply(&mut self, wanted: &Wanted, space: Space) -> Outcome<bool> {
        let Some(resource) = wanted.resource.map(|own| own.clone().upcast::<Object>()) else {
            self.clear(space);
            return Ok(false);
        };
        let (surface, place) = with_realm(space, |realm| {
            let surface = realm.home_of_region(&wanted.node, wanted.map)?;
            Outcome::Ok((surface, affine_of(realm.pose(surface)).inverse() * wanted.place))
        })?;
        let claim = |width| with_realm(space, |realm| realm.claim_area(wanted.terms(width)?));
        let revision = Revision::of(&resource);
        if let Some(old) = &self.placed
            && (old.surface, old.uses_edge_connections) == (surface, wanted.uses_edge_connections)
            && old.revision == revision
            && !has_moved(old.place, place, space)
            && claim(old.width)? == old.area
        {
            return old.outcome.clone().map(|()| false);
        }
        if !resource.is_class(resource_class(space)) {
            refuse!("it has a {}, and needs a {}", resource.get_class(), resource_class(space));
        }
        let (mut vertices, corners) = polygons_of(&resource);
        vertices.iter_mut().for_each(|vertex| *vertex = place.transform_point3(*vertex));
        let mut polygons = Polygons { vertices, corners, areas: Vec::new() };
        let width = width_of(&polygons);
        let area = claim(width)?;
        polygons.areas = vec![area as u8; polygons.corners.len()];
        let join_distance = match wanted.uses_edge_connections {
            true => edge_connection_margin(&wanted.node, wanted.map, space),
            false => Piece::DEFAULT_JOIN_DISTANCE * space.metre(),
        };
        let is_rebaked = self.placed.as_ref().is_some_and(|old| revision.follows(&old.revision));
        let (owner, settings) =
            ((wanted.node.instance_id(), surface), import_settings(&resource, space));
        // The old ground serves if the new is refused.
        let outcome = with_realm(space, |realm| {
            let piece = polygons.add_to(realm, owner, settings, join_distance)?;
            std::mem::replace(&mut self.piece, piece)
                .inspect(|&old| Held::Piece(old).remove(realm));
            Ok(())
        });
        let uses_edge_connections = wanted.uses_edge_connections;
        let placed =
            Placed { surface, revision, place, area, uses_edge_connections, width, outcome };
        self.placed.insert(placed).outcome.clone().map(|()| is_rebaked)
    }
}

/// Has Godot's own baker fill the resource from the scene.
fn bake(node: &Gd<Node>, resource: Option<Gd<Resource>>, on_thread: bool, space: Space) -> Outcome {
    let (Some(resource), Some(mut server)) = (resource, godots_server(space)) else {
        refuse!("it has no {} to bake", resource_class(space));
    };
    let class = format!("NavigationMeshSourceGeometryData{}", space.suffix());
    let (resource, geometry) = (resource.to_variant(), ClassDb::singleton().instantiate(&class));
    parse_geometry(space, [resource.clone(), geometry.clone()], node)?;
    let method = if on_thread {
        "bake_from_source_geometry_data_async"
    } else {
        "bake_from_source_geometry_data"
    };
    let on_finished = node.callable("emit_signal").bind(vslice!["bake_finished"]);
    server.call(method, &[resource, geometry, on_finished.to_variant()]);
    Ok(())
}

macro_rules! region_class {
    (
        $Class:ident, $Base:ident, $Vector:ident, $Bounds:ident, $affine:ident, $layers:ident,
        $kind:literal, $resource:ident, $set_resource:ident, $changed:ident, $bake:ident, $is_baking:literal
    ) => {
        /// Takes the place of Godot's navigation region, whose members it has.
        ///
        /// Regions join where they touch, and may come, move and go at any time. One that is under
        /// a surface is part of that. All others share one, so a level of regions needs no surface.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// Its polygons. It follows when they are baked again.
            #[export]
            #[var(set, hint = RESOURCE_TYPE, hint_string = $kind)]
            $resource: Option<Gd<Resource>>,
            /// Whether it is part of the level.
            #[export]
            #[init(val = true)]
            enabled: bool,
            /// Whether it joins regions across the map's `edge_connection_margin`, and not only
            /// those that it touches.
            #[export]
            #[init(val = true)]
            use_edge_connections: bool,
            /// An agent may enter it if one of these is among its `navigation_layers`.
            #[export($layers)]
            #[init(val = Mask(1))]
            navigation_layers: Mask,
            /// What entering it costs. That is spread over a walk of its width.
            #[export]
            enter_cost: f32,
            /// Multiplies the length of a way across it.
            #[export]
            #[init(val = 1.0)]
            travel_cost: f32,
            map: Option<Rid>,
            placement: Placement,
            presence: Presence,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// A bake has ended. The polygons take effect within a few frames.
            #[signal]
            fn bake_finished();
            /// It has got another resource, or that has been baked again.
            #[signal]
            fn $changed();

            #[func]
            fn $set_resource(&mut self, resource: Option<Gd<Resource>>) {
                self.$resource = resource;
                self.base_mut().emit_signal(stringify!($changed), &[]);
            }

            /// Has Godot's own baker make its polygons again, as a region does.
            #[func(gd_self)]
            fn $bake(this: Gd<Self>, #[opt(default = true)] on_thread: bool) {
                let resource = this.bind().$resource.clone();
                let node = this.upcast();
                report(&node, bake(&node, resource, on_thread, Self::SPACE));
            }

            /// Whether its resource is being baked.
            #[func]
            fn is_baking(&self) -> bool {
                let ask =
                    |(mut server, own): (Gd<Object>, _)| server.call($is_baking, vslice![own]);
                godots_server(Self::SPACE)
                    .zip(self.$resource.clone())
                    .map(ask)
                    .is_some_and(|own| own.booleanize())
            }

            /// The box round its polygons, in global space.
            #[func]
            fn get_bounds(&self) -> $Bounds {
                let resource = self.$resource.clone().filter(|own| own.is_class($kind));
                let place = self.spatial().map_or(Affine3A::IDENTITY, |own| own.transform());
                let vertices = resource.map_or(Vec::new(), |own| polygons_of(&own.upcast()).0);
                let points = vertices.into_iter().map(|vertex| place.transform_point3(vertex));
                let [min, max] = [Vec3::min, Vec3::max]
                    .map(|pick| points.clone().reduce(pick).unwrap_or_default());
                $Bounds::new($Vector::from_world(min), $Vector::from_world(max - min))
            }

            /// Sets one bit of `navigation_layers`, numbered from 1 to 32.
            #[func]
            fn set_navigation_layer_value(&mut self, layer_number: i32, value: bool) {
                self.navigation_layers =
                    self.navigation_layers.with(layer_bit(&self.node(), layer_number), value);
            }

            /// One bit of `navigation_layers`, numbered from 1 to 32.
            #[func]
            fn get_navigation_layer_value(&self, layer_number: i32) -> bool {
                self.navigation_layers.0 & layer_bit(&self.node(), layer_number) != 0
            }

            /// Keeps it apart from the regions of other maps, for the agents that have the same.
            #[func]
            fn set_navigation_map(&mut self, navigation_map: Rid) {
                let is_own =
                    |map: &Rid| map.is_valid() && *map != map_of(&self.node(), Self::SPACE);
                self.map = Some(navigation_map).filter(is_own);
            }

            /// What `set_navigation_map` was given, or else the map of its world.
            #[func]
            fn get_navigation_map(&self) -> Rid {
                self.map.unwrap_or_else(|| map_of(&self.node(), Self::SPACE))
            }

            /// An empty RID, since Godot's navigation server does not know this region.
            #[func]
            fn get_rid(&self) -> Rid {
                Rid::Invalid
            }
        }

        takes_part!($Class, $Base, $Vector, Ground);

        impl $Class {
            fn leave(&mut self) {
                self.placement.clear(Self::SPACE);
            }
        }

        impl Member for $Class {
            fn before_step(&mut self, frame: &mut Frame) {
                let wanted = Wanted {
                    node: self.node(),
                    resource: self.$resource.as_ref().filter(|_| self.enabled),
                    map: self.map,
                    place: $affine(self.base().get_global_transform()),
                    layers: self.navigation_layers.0,
                    enter_cost: self.enter_cost,
                    travel_cost: self.travel_cost,
                    uses_edge_connections: self.use_edge_connections,
                };
                let outcome = self.placement.apply(&wanted, frame.space);
                if outcome == Ok(true) {
                    frame.emit(&wanted.node, stringify!($changed), Vec::new());
                }
                self.presence.complaint.note(&wanted.node, outcome.map(drop));
            }

            fn past(&self) -> Past {
                Past::of(self.placement.clone()).holding(self.placement.piece.map(Held::Piece))
            }

            fn rewind(&mut self, past: Option<&Past>, _frame: &mut Frame) {
                self.placement = Past::state(past).unwrap_or_default();
            }

            fn warnings(&self) -> Vec<String> {
                let empty = self.$resource.is_none().then(|| format!("It has no {}.", $kind));
                self.presence.warnings().into_iter().chain(empty).collect()
            }
        }
    };
}

region_class!(
    WayfoldRegion2D,
    Node2D,
    Vector2,
    Rect2,
    affine_2d,
    flags_2d_navigation,
    "NavigationPolygon",
    navigation_polygon,
    set_navigation_polygon,
    navigation_polygon_changed,
    bake_navigation_polygon,
    "is_baking_navigation_polygon"
);
region_class!(
    WayfoldRegion3D,
    Node3D,
    Vector3,
    Aabb,
    affine_3d,
    flags_3d_navigation,
    "NavigationMesh",
    navigation_mesh,
    set_navigation_mesh,
    navigation_mesh_changed,
    bake_navigation_mesh,
    "is_baking_navigation_mesh"
);
