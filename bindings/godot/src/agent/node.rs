//! `WayfoldAgent2D` and `WayfoldAgent3D`: their properties.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use parking_lot::{MappedMutexGuard, MutexGuard};

use super::character::depth_of_shapes;
use super::guide::PathStyle;
use super::methods::agent_methods;
use super::runner::{HasRunner, Runner, Shared, Watched};
use super::walker::{Driver, Tuning, Walker};
use super::{Gait, Named, Order};
use crate::complaint::{Outcome, report};
use crate::mask::Mask;
use crate::runtime::{Phase, Seat, Visit, packed_warnings};
use crate::space::{Point, Space};

/// A script's velocity takes effect within a step, as it does with Godot's own agents.
const INSTANT_ACCELERATION: f32 = 1000.0;

macro_rules! agent_class {
    ($Class:ident, $Vector:ident, $Points:ident, $area_layers:ident, { $($own:tt)* }) => {
        /// Finds its parent's way across a surface.
        ///
        /// Turn `move_parent` on and give it a target, and it walks its parent there. Or use it as
        /// Godot's navigation agent, whose properties, methods and signals it has.
        #[derive(GodotClass)]
        #[class(tool, init, base = Node)]
        pub struct $Class {
            /// Whether it moves its parent along the navmesh. If a script moves the parent, the
            /// agent goes on from there. Nothing collides: for that, see `move_body`.
            #[export]
            move_parent: Watched<bool>,
            /// Whether it walks its parent, a character body, through the physics with no script.
            /// In 3D the body falls, steps up what the bake calls walkable and rides platforms.
            /// It is carried across links. This takes the place of `move_parent`.
            #[export]
            move_body: Watched<bool>,
            /// With `move_parent` or `move_body`: whether it turns its parent to face the way that it goes.
            #[export]
            #[init(val = Watched::new($Vector::SPACE == Space::Three))]
            turn_parent: Watched<bool>,
            /// Without `move_parent`: whether it chooses its own velocity, and emits that with
            /// `velocity_computed` for a script to move a physics body by.
            #[export]
            auto_velocity: Watched<bool>,
            /// A node that it chases from the start, as with `chase`.
            #[export]
            #[var(set)]
            chase_target: NodePath,
            /// A flow field that it follows from the start, as with `follow_field`.
            #[export]
            #[var(set)]
            flow_field: NodePath,
            /// Where it is to go, in global space. It may be set in every frame. An infinite
            /// position is no target.
            #[var(get, set)]
            target_position: PhantomVar<$Vector>,
            /// Its top speed.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = Watched::new($Vector::SPACE.pick(100.0, 10.0)))]
            max_speed: Watched<f32>,
            /// What other agents keep clear of. See also `keep_radius_from_walls`.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = Watched::new($Vector::SPACE.pick(10.0, 0.5)))]
            radius: Watched<f32>,
            $($own)*
            /// How near to its target it stops.
            #[export_group(name = "Pathfinding")]
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = Watched::new($Vector::SPACE.pick(10.0, 1.0)))]
            target_desired_distance: Watched<f32>,
            /// How near to a point of the path counts as having reached it.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = Watched::new($Vector::SPACE.pick(20.0, 1.0)))]
            path_desired_distance: Watched<f32>,
            /// How far a script may take the parent from its path before it gets a new one.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = Watched::new($Vector::SPACE.pick(100.0, 5.0)))]
            path_max_distance: Watched<f32>,
            /// For a script that follows its path: 1 leads it through the middle of each edge that it
            /// crosses, which keeps a body off the corners of tiles. Any other pulls the path straight.
            #[export(enum = (Corridorfunnel, Edgecentered, None))]
            path_postprocessing: Watched<i32>,
            /// The area types that it may enter: layer 1 is area 0, layer 2 is area 1, and so on.
            #[export($area_layers)]
            #[init(val = Watched::new(Mask::ALL))]
            navigation_layers: Watched<Mask>,
            /// Its own cost of each area type. Those not listed cost what the surface says.
            #[export]
            #[var(set)]
            area_costs: PackedFloat32Array,
            /// The surface that it joins. By default the nearest.
            #[export]
            surface: Watched<NodePath>,
            /// Which of the surface's navmeshes it uses; -1 for the narrowest that fits its radius.
            #[export(range = (-1.0, 15.0))]
            #[init(val = Watched::new(-1))]
            agent_type: Watched<i32>,
            /// Whether it keeps its own `radius` from walls and ledges, and takes only gaps that it
            /// fits. If not, it keeps the radius that the navmesh was baked for.
            #[export]
            keep_radius_from_walls: Watched<bool>,
            /// Whether it takes another way when that is quicker than a queue. A script that
            /// follows `get_next_path_position` keeps to the shortest path.
            #[export]
            #[init(val = Watched::new(true))]
            reroute: Watched<bool>,
            /// Whether it waits at each link until a script has carried the parent across and
            /// called `finish_link`.
            #[export]
            manual_links: Watched<bool>,
            /// The keys that the details of signals have: 1 for `type`, 2 for `rid`, 4 for `owner`.
            #[export(flags = (Types = 1, RIDs = 2, Owners = 4))]
            #[init(val = Watched::new(7))]
            path_metadata_flags: Watched<u32>,
            /// How fast it speeds up and brakes, with `move_parent`, `move_body` or `auto_velocity`.
            #[export_group(name = "Movement")]
            #[export(range = (0.01, 1000.0, 0.01, or_greater))]
            #[init(val = Watched::new(20.0 * $Vector::SPACE.metre()))]
            acceleration: Watched<f32>,
            /// The most that it turns in a second, in degrees.
            #[export(range = (1.0, 3600.0, 0.1, or_greater))]
            #[init(val = Watched::new(720.0))]
            max_turn_rate: Watched<f32>,
            /// Above 0, it goes only the way that it faces, and turns in arcs of this radius.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            turn_radius: Watched<f32>,
            /// With a `turn_radius`: the degrees that it can turn in a second however slow it is.
            #[export(range = (0.0, 3600.0, 0.1, or_greater))]
            #[init(val = Watched::new(90.0))]
            pivot_rate: Watched<f32>,
            /// In a chase it goes at least this many times as fast as its target.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            #[init(val = Watched::new(1.15))]
            chase_speed_ratio: Watched<f32>,
            /// But no more than this many times its `max_speed`.
            #[export(range = (1.0, 4.0, 0.01, or_greater))]
            #[init(val = Watched::new(1.5))]
            chase_speed_limit: Watched<f32>,
            /// A locked agent never moves, and others plan their way round it.
            #[export]
            locked: Watched<bool>,
            /// Whether it and other agents keep clear of each other.
            #[export_group(name = "Avoidance")]
            #[export]
            avoidance_enabled: Watched<bool>,
            /// The velocity that a script wants. With `avoidance_enabled`, `velocity_computed`
            /// answers with the nearest one that is safe.
            #[var(get, set)]
            velocity: PhantomVar<$Vector>,
            /// The avoidance layers that it is on.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Watched::new(Mask(1)))]
            avoidance_layers: Watched<Mask>,
            /// The avoidance layers that it keeps clear of.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = Watched::new(Mask(1)))]
            avoidance_mask: Watched<Mask>,
            /// From 0 to 1. Agents give way to those with a higher priority.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = Watched::new(1.0))]
            avoidance_priority: Watched<f32>,
            /// How much work a step spends on it: a `DETAIL_` constant. Lower it far from the player.
            #[export(enum = (Full, Reduced, Minimal))]
            detail: Watched<i32>,
            /// Whether its path is drawn.
            #[export_group(name = "Debug")]
            #[export]
            debug_enabled: Watched<bool>,
            /// Whether the path has its own color and sizes.
            #[export]
            debug_use_custom: Watched<bool>,
            /// With `debug_use_custom`: the color of the path.
            #[export]
            #[init(val = Watched::new(Color::WHITE))]
            debug_path_custom_color: Watched<Color>,
            /// With `debug_use_custom`: the size of the marks on the path's points.
            #[export(range = (0.0, 50.0, 0.01, or_greater))]
            #[init(val = Watched::new(4.0))]
            debug_path_custom_point_size: Watched<f32>,
            /// No effect: there is one search.
            #[export(storage)]
            pathfinding_algorithm: i32,
            /// No effect: a path has points only where it turns or its slope changes.
            #[export(storage)]
            simplify_path: bool,
            /// No effect: a path has points only where it turns or its slope changes.
            #[export(storage)]
            simplify_epsilon: f32,
            /// No effect: paths are whole.
            #[export(storage)]
            path_return_max_length: f32,
            /// No effect: paths are whole.
            #[export(storage)]
            path_return_max_radius: f32,
            /// No effect: searches are never cut short.
            #[export(storage)]
            #[init(val = 4096)]
            path_search_max_polygons: i32,
            /// No effect: searches are never cut short.
            #[export(storage)]
            path_search_max_distance: f32,
            /// No effect: the range follows from the speeds.
            #[export(storage)]
            #[init(val = $Vector::SPACE.pick(500.0, 50.0))]
            neighbor_distance: f32,
            /// No effect: it avoids the eight nearest.
            #[export(storage)]
            #[init(val = 10)]
            max_neighbors: i32,
            /// No effect: agents look one second ahead.
            #[export(storage)]
            #[init(val = 1.0)]
            time_horizon_agents: f32,
            /// No effect: an agent that dodges always allows for walls.
            #[export(storage)]
            time_horizon_obstacles: f32,
            navigation_map: Watched<Option<Rid>>,
            #[init(val = Shared::new($Vector::SPACE))]
            pub(super) shared: Rc<Shared>,
            seat: Option<Seat>,
            base: Base<Node>,
        }

        agent_methods!($Class, $Vector, $Points);

        impl $Class {
            fn node(&self) -> Gd<Node> {
                self.to_gd().upcast()
            }

            fn walker(&self) -> MappedMutexGuard<'_, Walker> {
                MutexGuard::map(self.shared.lock(), |runner| &mut runner.walker)
            }

            fn order(&self, order: Outcome<Order>) {
                self.shared.lock().order(&self.node(), order);
            }

            /// The runner, with the properties as they are now.
            fn tuned(&self) -> MutexGuard<'_, Runner> {
                let (own, mut runner) = (&self.shared, self.shared.lock());
                if own.is_stale() {
                    own.set_stale(false);
                    runner.walker.tuning = self.with_own(self.tuning(&runner));
                    runner.node.get_or_insert_with(|| self.node());
                    runner.surface = self.surface.read(own);
                    runner.path_style = self.debug_enabled.read(own).then(|| self.path_style());
                }
                runner
            }

            fn tuned_runner(&self) -> Rc<Shared> {
                let mut runner = self.tuned();
                // A path may be asked for next, with these settings.
                if runner.walker.handle.is_some() {
                    runner.join_early();
                }
                self.shared.clone()
            }

            fn tuning(&self, runner: &Runner) -> Tuning {
                let own = &self.shared;
                let modes = [&self.move_body, &self.move_parent, &self.auto_velocity];
                let driver = match modes.map(|mode| mode.read(own)) {
                    [true, ..] => Driver::Body,
                    [_, true, _] => Driver::Agent,
                    [.., true] => Driver::ScriptAtVelocity,
                    _ if runner.walker.has_brain && !runner.is_steered => Driver::Agent,
                    _ => Driver::Script,
                };
                let (max_speed, script_ends_links) = (self.max_speed.read(own), self.manual_links.read(own));
                let gait = Gait {
                    radius: self.radius.read(own),
                    keeps_radius: self.keep_radius_from_walls.read(own),
                    height: 2.0 * $Vector::SPACE.metre(),
                    max_speed,
                    acceleration: match driver {
                        Driver::Script => INSTANT_ACCELERATION * max_speed.clamp(1.0, 1e5),
                        _ => self.acceleration.read(own),
                    },
                    max_turn_rate: self.max_turn_rate.read(own),
                    pivot_rate: self.pivot_rate.read(own),
                    turn_radius: self.turn_radius.read(own),
                    arrival_radius: self.target_desired_distance.read(own),
                    chase_speed_ratio: self.chase_speed_ratio.read(own),
                    chase_speed_limit: self.chase_speed_limit.read(own),
                    agent_type: self.agent_type.read(own),
                    open_areas: self.navigation_layers.read(own).0,
                    avoids: self.avoidance_enabled.read(own),
                    avoidance_layers: self.avoidance_layers.read(own).0,
                    avoidance_mask: self.avoidance_mask.read(own).0,
                    priority: self.avoidance_priority.read(own),
                    locked: self.locked.read(own),
                    manual_links: script_ends_links || driver != Driver::Agent,
                    external_body: driver != Driver::Agent,
                    reroutes: self.reroute.read(own),
                    detail: self.detail.read(own),
                    is_frozen: runner.walker.tuning.gait.is_frozen,
                };
                Tuning {
                    gait,
                    driver,
                    turns_parent: self.turn_parent.read(own),
                    waypoint_distance: self.path_desired_distance.read(own),
                    path_max_distance: self.path_max_distance.read(own),
                    is_edge_centered: self.path_postprocessing.read(own) == crate::server::EDGE_CENTERED,
                    map: self.navigation_map.read(own),
                    script_ends_links,
                    metadata: self.path_metadata_flags.read(own),
                    ..Tuning::default()
                }
            }

            fn path_style(&self) -> PathStyle {
                match self.debug_use_custom.read(&self.shared) {
                    true => PathStyle {
                        colour: self.debug_path_custom_color.read(&self.shared),
                        mark_size: self.debug_path_custom_point_size.read(&self.shared),
                        line_width: self.line_width(),
                    },
                    false => PathStyle::default(),
                }
            }

            /// The walker, in the world already if a script asks before the first step.
            fn ready_walker(&self) -> MappedMutexGuard<'_, Walker> {
                let was_stale = self.shared.is_stale();
                MutexGuard::map(self.tuned(), |runner| {
                    if was_stale || runner.walker.handle.is_none() {
                        runner.join_early();
                    }
                    &mut runner.walker
                })
            }

            /// Its runner, with the properties as they are now. The node is not left borrowed.
            fn shared_of(node: InstanceId) -> Rc<Shared> {
                let known = Shared::of(node).filter(|shared| !shared.is_stale());
                known.unwrap_or_else(|| {
                    let this = Gd::<Self>::from_instance_id(node);
                    let agent = this.bind();
                    drop(agent.ready_walker());
                    agent.shared.clone()
                })
            }

            /// The walker, with a path to its present target if it follows one.
            fn planned_walker(&self) -> MappedMutexGuard<'_, Walker> {
                let mut walker = self.ready_walker();
                walker.find_path_now();
                walker
            }

            fn take_seat(&mut self) {
                let (node, shared) = (self.to_gd(), self.shared.clone());
                let lend = move |visit: Visit| {
                    if shared.is_stale() {
                        drop(node.bind().tuned());
                    }
                    visit(&mut *shared.lock());
                    shared.place_parent();
                };
                self.seat = Some(Seat::lending(self.node(), $Vector::SPACE, Phase::Bodies, lend));
                self.shared.set_in_tree(self.node().instance_id(), true);
                self.shared.set_stale(true);
                if !crate::runtime::is_editor() {
                    self.walker().enter(&self.node());
                }
            }
        }

        impl HasRunner for Gd<$Class> {
            fn runner(self) -> Rc<Shared> {
                let known = Shared::of(self.instance_id()).filter(|shared| !shared.is_stale());
                known.unwrap_or_else(|| self.bind().tuned_runner())
            }
        }

        impl HasRunner for &mut $Class {
            fn runner(self) -> Rc<Shared> {
                self.tuned_runner()
            }
        }

        #[godot_api]
        impl INode for $Class {
            fn on_notification(&mut self, what: NodeNotification) {
                match what {
                    NodeNotification::ENTER_TREE => self.take_seat(),
                    NodeNotification::PAUSED
                    | NodeNotification::UNPAUSED
                    | NodeNotification::DISABLED
                    | NodeNotification::ENABLED
                        if self.seat.is_some() =>
                    {
                        self.walker().can_process = self.to_gd().can_process();
                    }
                    NodeNotification::EXIT_TREE => {
                        self.shared.lock().leave_tree();
                        self.shared.set_in_tree(self.node().instance_id(), false);
                        self.seat = None;
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                packed_warnings(&*self.tuned())
            }
        }
    };
}

agent_class!(WayfoldAgent2D, Vector2, PackedVector2Array, flags_2d_navigation, {
    /// With `debug_use_custom`: the width of the path's line, or -1 for the thinnest.
    #[export(range = (-1.0, 50.0, 0.01, or_greater))]
    #[init(val = Watched::new(-1.0))]
    debug_path_custom_line_width: Watched<f32>,
});

agent_class!(WayfoldAgent3D, Vector3, PackedVector3Array, flags_3d_navigation, {
    /// Agents further apart in height than this ignore each other.
    #[export(range = (0.01, 100.0, 0.01, or_greater))]
    #[init(val = Watched::new(1.0))]
    height: Watched<f32>,
    /// It is subtracted from the height of each point of the path. With `move_parent`, -1 holds
    /// the parent's origin 1 above the ground. With `move_body`, 0 stands for its shapes' depth.
    #[export(range = (-10.0, 10.0, 0.01, or_greater, or_less))]
    path_height_offset: Watched<f32>,
    /// With `turn_parent`: whether the parent's front is +Z, as that of imported models is.
    #[export]
    use_model_front: Watched<bool>,
    /// Whether `velocity_computed` keeps the vertical part of `velocity`.
    #[export]
    #[init(val = Watched::new(true))]
    keep_y_velocity: Watched<bool>,
    /// No effect: agents avoid each other on the ground.
    #[export(storage)]
    use_3d_avoidance: bool,
});

impl WayfoldAgent2D {
    fn with_own(&self, tuning: Tuning) -> Tuning {
        tuning
    }

    fn line_width(&self) -> Option<f32> {
        Some(self.debug_path_custom_line_width.read(&self.shared))
    }
}

impl WayfoldAgent3D {
    fn with_own(&self, tuning: Tuning) -> Tuning {
        let offset = self.path_height_offset.read(&self.shared);
        let is_measured = tuning.driver == Driver::Body && offset == 0.0;
        let body = self.node().get_parent().filter(|body| is_measured && body.is_inside_tree());
        Tuning {
            gait: Gait { height: self.height.read(&self.shared), ..tuning.gait },
            lift: body.map_or(-offset, |body| depth_of_shapes(&body)),
            model_front: self.use_model_front.read(&self.shared),
            keeps_vertical_velocity: self.keep_y_velocity.read(&self.shared),
            ..tuning
        }
    }

    fn line_width(&self) -> Option<f32> {
        None
    }
}
