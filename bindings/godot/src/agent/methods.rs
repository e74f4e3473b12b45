//! `WayfoldAgent2D` and `WayfoldAgent3D`: their constants, signals and methods.

use glam::Vec3;
use godot::prelude::*;

use crate::complaint::{Fault, report};

macro_rules! agent_methods {
    ($Class:ident, $Vector:ident, $Points:ident) => {
        #[godot_api]
        impl $Class {
            /// It has no order.
            #[constant]
            const STATUS_IDLE: i32 = 0;
            /// It waits for a navmesh or for its path.
            #[constant]
            const STATUS_WAITING_FOR_PATH: i32 = 1;
            /// It is on its way.
            #[constant]
            const STATUS_MOVING: i32 = 2;
            /// It is at its target, or as near as the others there allow.
            #[constant]
            const STATUS_ARRIVED: i32 = 3;
            /// It waits for `resume`.
            #[constant]
            const STATUS_STOPPED: i32 = 4;
            /// Others have held it up for seconds. It keeps trying.
            #[constant]
            const STATUS_BLOCKED: i32 = 5;
            /// It has gone as far as it can, and goes on if a way opens.
            #[constant]
            const STATUS_NO_PATH: i32 = 6;
            /// No ground is near it.
            #[constant]
            const STATUS_OFF_NAVMESH: i32 = 7;
            /// It is crossing a link.
            #[constant]
            const STATUS_ON_LINK: i32 = 8;
            /// It is `locked`.
            #[constant]
            const STATUS_LOCKED: i32 = 9;
            /// It stands at a link, and waits for a lift or a ferry to dock.
            #[constant]
            const STATUS_WAITING_FOR_LINK: i32 = 10;
            /// All that agents do.
            #[constant]
            const DETAIL_FULL: i32 = 0;
            /// It looks ahead a third as often, so it swerves later.
            #[constant]
            const DETAIL_REDUCED: i32 = 1;
            /// It only follows its path, and avoids nobody. Others go round it.
            #[constant]
            const DETAIL_MINIMAL: i32 = 2;
            /// Equal ranks.
            #[constant]
            const FORMATION_BOX: i32 = 0;
            /// Side by side.
            #[constant]
            const FORMATION_LINE: i32 = 1;
            /// One behind another.
            #[constant]
            const FORMATION_COLUMN: i32 = 2;
            /// One in front, and one more in each rank behind.
            #[constant]
            const FORMATION_WEDGE: i32 = 3;
            /// Round the goal.
            #[constant]
            const FORMATION_RING: i32 = 4;

            /// It has a path for a new target, or the ground under its path has changed.
            #[signal]
            fn path_changed();
            /// It has come within `target_desired_distance` of its target. `navigation_finished` follows.
            #[signal]
            fn target_reached();
            /// It has come within `path_desired_distance` of its next point. The details have
            /// `position`, `type`, `rid` and `owner`.
            #[signal]
            fn waypoint_reached(details: VarDictionary);
            /// It is at the start of a link. The details have `link_entry_position`,
            /// `link_exit_position` and `link_arc_height` besides those of `waypoint_reached`.
            #[signal]
            fn link_reached(details: VarDictionary);
            /// It is at the end of a link.
            #[signal]
            fn link_crossed();
            /// It is at its target, or as near as it can get.
            #[signal]
            fn navigation_finished();
            /// The velocity to move the parent at in this physics frame. It comes with
            /// `avoidance_enabled` or `auto_velocity`, and never with `move_parent` or `move_body`.
            #[signal]
            fn velocity_computed(safe_velocity: $Vector);
            /// Others have held it up for seconds, or close every way.
            #[signal]
            fn blocked();
            /// No ground is near it any more. It takes up its order again when some is.
            #[signal]
            fn left_navmesh();

            #[func]
            fn get_target_position(&self) -> $Vector {
                let runner = self.shared.lock();
                let order = &runner.walker.standing.order;
                let target = order.target().filter(|_| !matches!(order, Order::GoTo(_)));
                $Vector::from_world(target.unwrap_or(runner.target))
            }

            #[func(gd_self)]
            fn set_target_position(this: impl HasRunner, position: $Vector) {
                this.runner().lock().set_target(position.to_world());
            }

            #[func]
            fn set_chase_target(&mut self, path: NodePath) {
                let due = &mut self.shared.lock().named_order;
                Named::note(due, &mut self.chase_target, path, Named::Chase);
            }

            #[func]
            fn set_flow_field(&mut self, path: NodePath) {
                let due = &mut self.shared.lock().named_order;
                Named::note(due, &mut self.flow_field, path, Named::Field);
            }

            #[func]
            fn get_velocity(&self) -> $Vector {
                $Vector::from_world(self.walker().wish)
            }

            #[func(gd_self)]
            fn set_velocity(this: impl HasRunner, velocity: $Vector) {
                let shared = this.runner();
                shared.note_steering();
                shared.lock().set_velocity(velocity.to_world());
            }

            #[func]
            fn set_area_costs(&mut self, costs: PackedFloat32Array) {
                self.walker().set_costs(costs.as_slice());
                self.area_costs = costs;
            }

            /// The same as setting `velocity`. A jump of the parent needs no notice.
            #[func(gd_self)]
            fn set_velocity_forced(this: Gd<Self>, velocity: $Vector) {
                Self::set_velocity(this, velocity);
            }

            /// The point to move the parent towards. Without a path it is where the parent is.
            #[func(gd_self)]
            fn get_next_path_position(this: Gd<Self>) -> $Vector {
                Shared::of(this.instance_id()).inspect(|shared| shared.note_steering());
                let next = Self::shared_of(this.instance_id()).ask(false, Walker::next_position);
                $Vector::from_world(next.unwrap_or_default())
            }

            /// Whether it has no target, has reached it, or is as near as it can get.
            #[func(gd_self)]
            fn is_navigation_finished(this: Gd<Self>) -> bool {
                Self::shared_of(this.instance_id()).ask(false, Walker::is_finished)
            }

            /// Whether it has come within `target_desired_distance` of its target.
            #[func(gd_self)]
            fn is_target_reached(this: Gd<Self>) -> bool {
                Self::shared_of(this.instance_id()).lock().walker.trip.has_reached
            }

            /// Whether `get_final_position` is within `target_desired_distance` of the target.
            #[func(gd_self)]
            fn is_target_reachable(this: Gd<Self>) -> bool {
                Self::shared_of(this.instance_id()).ask(true, Walker::is_target_reachable)
            }

            /// The nearest that it can get to its target.
            #[func(gd_self)]
            fn get_final_position(this: Gd<Self>) -> $Vector {
                let end = Self::shared_of(this.instance_id()).ask(true, Walker::final_position);
                $Vector::from_world(end.unwrap_or_default())
            }

            /// The straight distance from the parent to the target.
            #[func]
            fn distance_to_target(&self) -> f32 {
                let target = self.get_target_position().to_world();
                self.walker().body.as_ref().map_or(0.0, |body| body.position().distance(target))
            }

            /// The path to `target_position` that a script follows. For any other order or mode,
            /// it is the way that is left.
            #[func]
            fn get_current_navigation_path(&self) -> $Points {
                $Vector::pack(&self.planned_walker().path())
            }

            /// The index in `get_current_navigation_path` of the point that it is heading for.
            #[func]
            fn get_current_navigation_path_index(&self) -> i32 {
                self.planned_walker().path_index() as i32
            }

            /// A `NavigationPathQueryResult` that holds `get_current_navigation_path`.
            #[func]
            fn get_current_navigation_result(&self) -> Variant {
                let walker = self.planned_walker();
                let stored = walker.follower.path.as_ref().filter(|_| walker.follows_path());
                let links = stored.map_or(&[][..], |path| &path.links);
                crate::server::new_result(
                    $Vector::SPACE,
                    &walker.path(),
                    links,
                    walker.tuning.metadata,
                )
            }

            /// The length of `get_current_navigation_path`.
            #[func]
            fn get_path_length(&self) -> f32 {
                super::methods::length(&self.planned_walker().path())
            }

            /// The length of the way that it has left to go. It is 0 once it has finished.
            #[func]
            fn get_remaining_distance(&self) -> f32 {
                self.planned_walker().remaining_distance()
            }

            /// An empty RID, since Godot's navigation server does not know this agent.
            #[func]
            fn get_rid(&self) -> Rid {
                Rid::Invalid
            }

            /// Keeps it to the regions that have been given the same map.
            #[func]
            fn set_navigation_map(&mut self, navigation_map: Rid) {
                self.navigation_map.set(Some(navigation_map).filter(|map| map.is_valid()));
            }

            /// What `set_navigation_map` was given, or else the map of its parent's world.
            #[func]
            fn get_navigation_map(&self) -> Rid {
                self.navigation_map
                    .unwrap_or_else(|| crate::server::map_of(&self.node(), $Vector::SPACE))
            }

            /// Sets one bit of `navigation_layers`, numbered from 1 to 32.
            #[func]
            fn set_navigation_layer_value(&mut self, layer_number: i32, value: bool) {
                let bit = super::methods::layer_bit(&self.node(), layer_number);
                self.navigation_layers.set(self.navigation_layers.with(bit, value));
            }

            /// One bit of `navigation_layers`, numbered from 1 to 32.
            #[func]
            fn get_navigation_layer_value(&self, layer_number: i32) -> bool {
                self.navigation_layers.0 & super::methods::layer_bit(&self.node(), layer_number)
                    != 0
            }

            /// Sets one bit of `avoidance_layers`, numbered from 1 to 32.
            #[func]
            fn set_avoidance_layer_value(&mut self, layer_number: i32, value: bool) {
                let bit = super::methods::layer_bit(&self.node(), layer_number);
                self.avoidance_layers.set(self.avoidance_layers.with(bit, value));
            }

            /// One bit of `avoidance_layers`, numbered from 1 to 32.
            #[func]
            fn get_avoidance_layer_value(&self, layer_number: i32) -> bool {
                self.avoidance_layers.0 & super::methods::layer_bit(&self.node(), layer_number) != 0
            }

            /// Sets one bit of `avoidance_mask`, numbered from 1 to 32.
            #[func]
            fn set_avoidance_mask_value(&mut self, mask_number: i32, value: bool) {
                let bit = super::methods::layer_bit(&self.node(), mask_number);
                self.avoidance_mask.set(self.avoidance_mask.with(bit, value));
            }

            /// One bit of `avoidance_mask`, numbered from 1 to 32.
            #[func]
            fn get_avoidance_mask_value(&self, mask_number: i32) -> bool {
                self.avoidance_mask.0 & super::methods::layer_bit(&self.node(), mask_number) != 0
            }

            /// What it is doing, and so why it stands still: one of the `STATUS_` constants.
            #[func]
            fn get_status(&self) -> i32 {
                super::status_number(self.walker().status())
            }

            /// The velocity at which it really moves, relative to its surface. Without `move_parent`
            /// it is measured from its parent over a fifth of a second, so a wall makes it zero.
            #[func]
            fn get_current_velocity(&self) -> $Vector {
                $Vector::from_world(self.walker().real_velocity())
            }

            /// Chases a node until it gets another order or the node is gone. A chaser does not
            /// brake, and sprints to stay the faster. `target_reached` comes each time it catches up.
            #[func]
            fn chase(&mut self, target: Option<Gd<Node>>) {
                self.order(Order::chase(&self.node(), target, $Vector::SPACE));
            }

            /// Passes each point in turn. It stops at the last, unless the route is `looped`.
            #[func]
            fn follow_route(&mut self, points: $Points, #[opt(default = false)] looped: bool) {
                self.order(Order::route(crate::space::unpack(points.as_slice()), looped));
            }

            /// Follows a flow field node to its goal. It waits while the field is not ready.
            #[func]
            fn follow_field(&mut self, field: Option<Gd<Node>>) {
                self.order(Order::field(field));
            }

            /// Drops its order, with no signal.
            #[func]
            fn cancel(&mut self) {
                self.order(Ok(Order::None));
            }

            /// Brakes and waits. It keeps its order, and takes new ones, until `resume`.
            #[func]
            fn stop(&mut self) {
                self.walker().set_stopped(true);
            }

            /// Goes on after `stop`.
            #[func]
            fn resume(&mut self) {
                self.walker().set_stopped(false);
            }

            /// Puts the parent at a global position, at rest. An open order goes on from there.
            #[func(gd_self)]
            fn warp(this: Gd<Self>, position: $Vector) {
                let (outcome, shared) = {
                    let agent = this.bind();
                    (agent.ready_walker().warp(position.to_world()), agent.shared.clone())
                };
                report(&this.upcast(), outcome);
                shared.place_parent();
            }

            /// Adds a velocity that fades, as a blow would. It stays on the navmesh.
            #[func]
            fn push(&mut self, velocity: $Vector) {
                let pushed = self
                    .ready_walker()
                    .change(|world, agent| world.push(agent, velocity.to_world()));
                report(&self.node(), pushed);
            }

            /// The closed link that it is waiting at or heading for, so that a script can send it the
            /// lift. It is null if there is none.
            #[func]
            fn get_awaited_link(&mut self) -> Option<Gd<Node>> {
                self.walker().awaited_link()
            }

            /// With `manual_links`: says that the parent has crossed the link.
            #[func]
            fn finish_link(&mut self) {
                report(&self.node(), self.walker().end_link());
            }

            /// Sends agents to the slots of a formation round `goal`, and returns the slot of each.
            /// `formation` is a `FORMATION_` constant. A `spacing` of 0 is three radii, a `facing`
            /// of zero is the way that they travel, and `width` is the most slots in a rank.
            #[func]
            fn move_group(
                agents: Array<Option<Gd<$Class>>>,
                goal: $Vector,
                #[opt(default = 0)] formation: i32,
                #[opt(default = 0.0)] spacing: f32,
                #[opt(default = $Vector::ZERO)] facing: $Vector,
                #[opt(default = 0)] width: u32,
            ) -> $Points {
                let agents: Vec<Gd<$Class>> = agents.iter_shared().flatten().collect();
                let Some(first) = agents.first().map(|agent| agent.bind().node()) else {
                    return $Points::new();
                };
                let radius = agents.iter().map(|agent| *agent.bind().radius).fold(0.0, f32::max);
                let member = |agent: &Gd<$Class>| {
                    let agent = agent.bind();
                    let walker = agent.ready_walker();
                    (walker.handle, walker.feet().unwrap_or_default())
                };
                let members: Vec<_> = agents.iter().map(member).collect();
                let slots =
                    super::formation(formation, spacing, width, radius).and_then(|formation| {
                        super::form_up(
                            $Vector::SPACE,
                            &members,
                            goal.to_world(),
                            facing.to_world(),
                            &formation,
                        )
                    });
                let slots = $Vector::pack(&report(&first, slots).unwrap_or_default());
                let is_marching = members.iter().all(|member| member.0.is_some());
                for (agent, &slot) in agents.iter().zip(slots.as_slice()) {
                    Self::set_target_position(agent.clone(), slot);
                    if is_marching {
                        let noted = agent.bind().walker().note_order_given();
                        report(&agent.clone().upcast(), noted);
                    }
                }
                slots
            }
        }
    };
}
pub(super) use agent_methods;

/// Zero, with an error, for a number that is no layer's.
pub fn layer_bit(node: &Gd<Node>, number: i32) -> u32 {
    let bit = (1..=32).contains(&number).then(|| 1 << (number - 1));
    let fault = || Fault(format!("the layer number is {number}; it must be from 1 to 32"));
    report(node, bit.ok_or_else(fault)).unwrap_or(0)
}

pub fn length(path: &[Vec3]) -> f32 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
