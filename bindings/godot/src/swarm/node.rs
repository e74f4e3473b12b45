//! `WayfoldSwarm2D` and `WayfoldSwarm3D`.

use glam::Vec3;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{
    CanvasItem, IMultiMeshInstance2D, IMultiMeshInstance3D, MultiMeshInstance2D,
    MultiMeshInstance3D,
};
use godot::prelude::*;

use super::instances::{Look, write};
use super::units::{Unit, Units};
use crate::agent::{Gait, Named, Order, formation as formation_from, status_number};
use crate::complaint::{Complaint, Outcome, report};
use crate::mask::Mask;
use crate::rollback::Past;
use crate::runtime::{Frame, Member, Phase, Seat, is_editor, packed_warnings};
use crate::saved_game::Record;
use crate::space::{Point, affine_2d, affine_3d, unpack};

macro_rules! swarm_class {
    (
        $Class:ident, $Base:ident, $Virtuals:ident, $Notification:ident, $Vector:ident, $Points:ident,
        $Transform:ident, $area_layers:ident, $affine:ident $(, $height:ident, $model_front:ident)?
    ) => {
        /// Thousands of agents with no node for each, drawn by its `multimesh`.
        ///
        /// Give it a `MultiMesh` with a mesh, and call `spawn`. A unit's id is the index of its
        /// instance, and is used again after `despawn`. Units share the swarm's settings, avoid
        /// agents and other swarms, and live in global space wherever the node is.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// A flow field that all units follow from the start, as with `follow_field`.
            #[export]
            #[var(set)]
            flow_field: NodePath,
            /// The top speed of a unit.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = $Vector::SPACE.pick(100.0, 3.5))]
            max_speed: f32,
            /// What others keep clear of.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 0.5 * $Vector::SPACE.metre())]
            radius: f32,
            $(
                /// Units further apart in height than this ignore each other.
                #[export(range = (0.01, 100.0, 0.01, or_greater))]
                #[init(val = 2.0)]
                $height: f32,
                /// Whether the mesh's front is +Z, as that of imported models is.
                #[export]
                $model_front: bool,
            )?
            /// Whether instances face the way that they go. In 2D the front is +X.
            #[export]
            #[init(val = true)]
            turn_units: bool,
            /// Where the mesh sits relative to a unit's feet.
            #[export]
            #[init(val = $Transform::IDENTITY)]
            unit_transform: $Transform,
            /// How near to its target a unit stops.
            #[export_group(name = "Pathfinding")]
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 0.1 * $Vector::SPACE.metre())]
            target_desired_distance: f32,
            /// The area types that units may enter: layer 1 is area 0, and so on.
            #[export($area_layers)]
            #[init(val = Mask::ALL)]
            navigation_layers: Mask,
            /// Its own cost of each area type. Those not listed cost what the surface says.
            #[export]
            area_costs: PackedFloat32Array,
            /// The surface that new units join. By default the nearest.
            #[export]
            surface: NodePath,
            /// Which of the surface's navmeshes it uses; -1 for the narrowest that fits its radius.
            #[export(range = (-1.0, 15.0))]
            #[init(val = -1)]
            agent_type: i32,
            /// Whether units keep their own `radius` from walls and ledges, and take only gaps that
            /// they fit. If not, they keep the radius that the navmesh was baked for.
            #[export]
            keep_radius_from_walls: bool,
            /// Whether a unit takes another way when that is quicker than a queue.
            #[export]
            #[init(val = true)]
            reroute: bool,
            /// How fast a unit speeds up and brakes.
            #[export_group(name = "Movement")]
            #[export(range = (0.01, 1000.0, 0.01, or_greater))]
            #[init(val = 20.0 * $Vector::SPACE.metre())]
            acceleration: f32,
            /// The most that a unit turns in a second, in degrees.
            #[export(range = (1.0, 3600.0, 0.1, or_greater))]
            #[init(val = 720.0)]
            max_turn_rate: f32,
            /// Above 0, a unit goes only the way that it faces, and turns in arcs of this radius.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            turn_radius: f32,
            /// Whether units keep clear of each other and of agents.
            #[export_group(name = "Avoidance")]
            #[export]
            #[init(val = true)]
            avoidance_enabled: bool,
            /// The avoidance layers that units are on.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask(1))]
            avoidance_layers: Mask,
            /// The avoidance layers that units keep clear of.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Mask(1))]
            avoidance_mask: Mask,
            /// From 0 to 1. Units give way to those with a higher priority.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = 0.5)]
            avoidance_priority: f32,
            /// How much work a step spends on a unit: one of an agent's `DETAIL_` constants.
            #[export(enum = (Full, Reduced, Minimal))]
            detail: i32,
            #[init(val = Units::new($Vector::SPACE))]
            units: Units,
            named_order: Option<Named>,
            buffer: PackedFloat32Array,
            seat: Option<Seat>,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// These units have reached their targets, or are as near as the others there allow.
            #[signal]
            fn units_arrived(ids: PackedInt32Array);
            /// These units have gone as far as they can towards targets that they cannot reach.
            #[signal]
            fn units_failed(ids: PackedInt32Array);

            #[func]
            fn set_flow_field(&mut self, path: NodePath) {
                Named::note(&mut self.named_order, &mut self.flow_field, path, Named::Field);
            }

            /// Adds a unit at each global position, and returns their ids. They get the last
            /// order that was given to all. It may be called before the surface is baked.
            #[func]
            fn spawn(&mut self, positions: $Points, #[opt(default = $Vector::ZERO)] facing: $Vector) -> PackedInt32Array {
                let ids = self.units.spawn(&unpack(positions.as_slice()), facing.to_world());
                self.or_report(ids).into()
            }

            /// Removes units.
            #[func]
            fn despawn(&mut self, ids: PackedInt32Array) {
                let outcome = self.units.despawn(ids.as_slice());
                self.or_report(outcome);
            }

            /// Removes every unit.
            #[func]
            fn clear(&mut self) {
                self.despawn(self.get_ids());
            }

            /// Sends every unit to one point, round which they gather.
            #[func]
            fn set_target(&mut self, target: $Vector) {
                self.order_all(Ok(Order::GoTo(target.to_world())));
            }

            /// Sends each of these units to its own point.
            #[func]
            fn set_targets(&mut self, ids: PackedInt32Array, targets: $Points) {
                let outcome = self.units.send(ids.as_slice(), &unpack(targets.as_slice()));
                self.or_report(outcome);
            }

            /// Makes every unit chase a node.
            #[func]
            fn chase(&mut self, target: Option<Gd<Node>>) {
                self.order_all(Order::chase(&self.node(), target, $Vector::SPACE));
            }

            /// Makes every unit pass each point in turn.
            #[func]
            fn follow_route(&mut self, points: $Points, #[opt(default = false)] looped: bool) {
                self.order_all(Order::route(unpack(points.as_slice()), looped));
            }

            /// Makes every unit follow a flow field node to its goal.
            #[func]
            fn follow_field(&mut self, field: Option<Gd<Node>>) {
                self.order_all(Order::field(field));
            }

            /// Makes these units follow a flow field node.
            #[func]
            fn set_field(&mut self, ids: PackedInt32Array, field: Option<Gd<Node>>) {
                let outcome = Order::field(field).and_then(|order| self.units.order(Some(ids.as_slice()), order));
                self.or_report(outcome);
            }

            /// Drops the orders of these units.
            #[func]
            fn cancel(&mut self, ids: PackedInt32Array) {
                let outcome = self.units.order(Some(ids.as_slice()), Order::None);
                self.or_report(outcome);
            }

            /// Sends units to the slots of a formation, as an agent's `move_group` does.
            #[func]
            fn move_group(
                &mut self,
                ids: PackedInt32Array,
                goal: $Vector,
                #[opt(default = 0)] formation: i32,
                #[opt(default = 0.0)] spacing: f32,
                #[opt(default = $Vector::ZERO)] facing: $Vector,
                #[opt(default = 0)] width: u32,
            ) -> $Points {
                // Only those that are in the world can march. The next step reports what is wrong.
                if self.seat.is_some() && !is_editor() {
                    let (node, gait) = (self.node(), self.gait());
                    self.units.join(&node, &self.surface, gait, self.area_costs.as_slice()).ok();
                }
                let slots = formation_from(formation, spacing, width, self.radius).and_then(|formation| {
                    self.units.form_up(ids.as_slice(), goal.to_world(), facing.to_world(), &formation)
                });
                $Vector::pack(&self.or_report(slots))
            }

            /// The number of units.
            #[func]
            fn get_count(&self) -> u32 {
                self.units.count() as u32
            }

            /// The id of every unit, in rising order.
            #[func]
            fn get_ids(&self) -> PackedInt32Array {
                self.units.ids().into()
            }

            /// The global position of every unit, in the order of `get_ids`.
            #[func]
            fn get_positions(&self) -> $Points {
                self.units.slots.iter().flatten().map(|unit| $Vector::from_world(unit.state.position)).collect()
            }

            /// The ids of the units within a distance of a point. It looks at every unit.
            #[func]
            fn get_units_near(&self, point: $Vector, distance: f32) -> PackedInt32Array {
                near(&self.units.slots, point.to_world(), distance).into()
            }

            /// The global position of a unit.
            #[func]
            fn get_unit_position(&mut self, id: i32) -> $Vector {
                let position = self.units.get(id).map(|unit| unit.state.position);
                $Vector::from_world(self.or_report(position))
            }

            /// The velocity of a unit, relative to its surface.
            #[func]
            fn get_unit_velocity(&mut self, id: i32) -> $Vector {
                let velocity = self.units.get(id).map(|unit| unit.state.velocity);
                $Vector::from_world(self.or_report(velocity))
            }

            /// What a unit is doing: one of an agent's `STATUS_` constants.
            #[func]
            fn get_unit_status(&mut self, id: i32) -> i32 {
                let status = self.units.get(id).map(|unit| status_number(unit.state.status));
                self.or_report(status)
            }

            /// Sets the color of a unit's instance. The `MultiMesh` must have `use_colors`.
            #[func]
            fn set_unit_color(&mut self, id: i32, color: Color) {
                let outcome = self.units.get(id).map(|unit| unit.colour = color);
                self.or_report(outcome);
            }

            /// Sets the custom data of a unit's instance. The `MultiMesh` must have `use_custom_data`.
            #[func]
            fn set_unit_custom_data(&mut self, id: i32, data: Color) {
                let outcome = self.units.get(id).map(|unit| unit.custom_data = data);
                self.or_report(outcome);
            }
        }

        impl $Class {
            fn node(&self) -> Gd<Node> {
                self.to_gd().upcast()
            }

            fn or_report<T: Default>(&self, outcome: Outcome<T>) -> T {
                report(&self.node(), outcome).unwrap_or_default()
            }

            fn gait(&self) -> Gait {
                Gait {
                    radius: self.radius,
                    keeps_radius: self.keep_radius_from_walls,
                    height: [$(self.$height,)? 2.0 * $Vector::SPACE.metre()][0],
                    max_speed: self.max_speed,
                    acceleration: self.acceleration,
                    max_turn_rate: self.max_turn_rate,
                    turn_radius: self.turn_radius,
                    arrival_radius: self.target_desired_distance,
                    agent_type: self.agent_type,
                    open_areas: self.navigation_layers.0,
                    avoids: self.avoidance_enabled,
                    avoidance_layers: self.avoidance_layers.0,
                    avoidance_mask: self.avoidance_mask.0,
                    priority: self.avoidance_priority,
                    reroutes: self.reroute,
                    detail: self.detail,
                    ..Gait::default()
                }
            }

            fn show_units(&mut self) {
                let jumped = std::mem::take(&mut self.units.jumped);
                let Some(mut instances) = self.base().get_multimesh() else { return };
                let look = Look {
                    space: $Vector::SPACE,
                    to_local: $affine(self.base().get_global_transform()).inverse(),
                    turns: self.turn_units,
                    model_front: [$(self.$model_front,)? false][0],
                    offset: $affine(self.unit_transform),
                };
                write(&mut instances, &self.units.slots, &look, &mut self.buffer, jumped);
                // A canvas item is culled by the box that it had when it was last drawn.
                if let Ok(mut item) = self.node().try_cast::<CanvasItem>() {
                    item.queue_redraw();
                }
            }

            fn order_all(&mut self, order: Outcome<Order>) {
                self.named_order = None;
                let outcome = order.and_then(|order| self.units.order(None, order));
                self.or_report(outcome);
            }
        }

        #[godot_api]
        impl $Virtuals for $Class {
            fn on_notification(&mut self, what: $Notification) {
                match what {
                    $Notification::ENTER_TREE => {
                        self.seat = Some(Seat::take(self.to_gd(), $Vector::SPACE, Phase::Bodies));
                    }
                    $Notification::EXIT_TREE => {
                        self.seat = None;
                        self.units.detach();
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                packed_warnings(self)
            }
        }

        impl Member for $Class {
            fn before_step(&mut self, frame: &mut Frame) {
                let node = self.node();
                let gait = Gait { is_frozen: frame.freezes(&node), ..self.gait() };
                if !frame.is_editor {
                    if let Some(named) = self.named_order.take() {
                        self.order_all(named.resolve(&node, $Vector::SPACE));
                    }
                    self.units.before_step(&node, &self.surface, gait, self.area_costs.as_slice(), frame);
                }
            }

            fn after_step(&mut self, frame: &mut Frame) {
                let node = self.node();
                if frame.is_editor {
                    return;
                }
                if frame.time_step > 0.0 && !frame.freezes(&node) {
                    for (signal, ids) in ["units_arrived", "units_failed"].into_iter().zip(self.units.after_step()) {
                        if !ids.is_empty() {
                            frame.emit(&node, signal, vec![PackedInt32Array::from(ids).to_variant()]);
                        }
                    }
                }
                self.show_units();
            }

            fn past(&self) -> Past {
                self.units.past(self.named_order.clone())
            }

            fn rewind(&mut self, past: Option<&Past>, _frame: &mut Frame) {
                self.units.rewind(past, &mut self.named_order);
                self.show_units();
            }

            fn save(&self) -> Record {
                self.units.save().with("has_named_order", self.named_order.is_some())
            }

            fn load(&mut self, record: Option<&Record>, frame: &mut Frame) {
                let Some(record) = record else { return self.rewind(None, frame) };
                self.units.load(record, &self.node());
                self.named_order.take_if(|_| !record.get::<bool>("has_named_order"));
                self.show_units();
            }

            fn warnings(&self) -> Vec<String> {
                let has_mesh = self.base().get_multimesh().is_some_and(|instances| instances.get_mesh().is_some());
                let bare = (!has_mesh).then(|| "Give it a MultiMesh with a mesh, or its units cannot be seen.".to_owned());
                self.units.complaints.iter().filter_map(Complaint::text).chain(bare).collect()
            }
        }
    };
}

swarm_class!(
    WayfoldSwarm2D,
    MultiMeshInstance2D,
    IMultiMeshInstance2D,
    CanvasItemNotification,
    Vector2,
    PackedVector2Array,
    Transform2D,
    flags_2d_navigation,
    affine_2d
);
swarm_class!(
    WayfoldSwarm3D,
    MultiMeshInstance3D,
    IMultiMeshInstance3D,
    Node3DNotification,
    Vector3,
    PackedVector3Array,
    Transform3D,
    flags_3d_navigation,
    affine_3d,
    height,
    use_model_front
);

fn near(slots: &[Option<Unit>], point: Vec3, distance: f32) -> Vec<i32> {
    let is_near = |slot: &Option<Unit>| {
        slot.as_ref().is_some_and(|unit| unit.state.position.distance(point) <= distance)
    };
    (0..).zip(slots).filter(|(_, slot)| is_near(slot)).map(|(id, _)| id).collect()
}
