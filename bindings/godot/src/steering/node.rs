//! `WayfoldSteering2D` and `WayfoldSteering3D`.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use wayfold::debug::Drawing;
use wayfold::steering::{Behaviour, BehaviourKind, Body, SteeringSettings};

use super::flock::{Flock, Plan, node_at};
use crate::agent::Gait;
use crate::complaint::{Complaint, Fault, Outcome, refuse, report};
use crate::mask::Mask;
use crate::rollback::Past;
use crate::runtime::{Frame, Member, Phase, Seat, packed_warnings};
use crate::saved_game::Record;
use crate::space::{Point, Space};

macro_rules! steering_class {
    (
        $Class:ident, $Base:ident, $Virtuals:ident, $Notification:ident, $Vector:ident, $layers:ident
        $(, $model_front:ident, $feeler_height:ident)?
    ) => {
        /// Steers its children with no navmesh: one chaser, or a flock.
        ///
        /// Each child is a body, and the behaviors whose weights are above 0 are blended. A
        /// character body is moved with `move_and_slide` and keeps its vertical velocity; any
        /// other node is put in place. Steering is level, and does not plan: a maze needs an agent.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// What the bodies seek, arrive at or pursue. Without one, that is `target_position`.
            #[export]
            target: NodePath,
            /// The target in global space. It follows `target` while that is there.
            #[export]
            target_position: $Vector,
            /// What the bodies flee or evade.
            #[export]
            threat: NodePath,
            /// The `Path2D` or `Path3D` that they follow.
            #[export]
            path: NodePath,
            /// Whether the end of the path leads back to its start.
            #[export]
            loop_path: bool,
            /// Whether the bodies keep from touching each other.
            #[export]
            #[init(val = true)]
            avoidance_enabled: bool,
            /// Whether it moves its children. If not, a script does so, by `get_velocity`.
            #[export]
            #[init(val = true)]
            move_children: bool,
            /// Whether it turns them to face the way that they go.
            #[export]
            #[init(val = $Vector::SPACE == Space::Three)]
            turn_children: bool,
            $(
                /// Whether their front is +Z, as that of imported models is.
                #[export]
                $model_front: bool,
            )?
            /// The radius of a body.
            #[export_group(name = "Bodies")]
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 0.5 * $Vector::SPACE.metre())]
            radius: f32,
            /// Its top speed.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = $Vector::SPACE.pick(100.0, 3.5))]
            max_speed: f32,
            /// How fast it speeds up and brakes.
            #[export(range = (0.01, 1000.0, 0.01, or_greater))]
            #[init(val = 20.0 * $Vector::SPACE.metre())]
            acceleration: f32,
            /// The most that it turns in a second, in degrees.
            #[export(range = (1.0, 3600.0, 0.1, or_greater))]
            #[init(val = 720.0)]
            max_turn_rate: f32,
            /// Above 0, it goes only the way that it faces, and turns in arcs of this radius.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            turn_radius: f32,
            /// How near to the target, or to the end of the path, counts as there.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 0.1 * $Vector::SPACE.metre())]
            target_desired_distance: f32,
            /// Heads for the target at top speed. 0 is off.
            #[export_group(name = "Weights", prefix = "weight_")]
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_seek: f32,
            /// Stops at the target. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_arrive: f32,
            /// Heads for where it can meet the target. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_pursue: f32,
            /// Runs from the threat. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_flee: f32,
            /// Runs from where the threat will be. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_evade: f32,
            /// Roams. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_wander: f32,
            /// Follows `path`. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_follow_path: f32,
            /// Matches the velocity of its neighbors. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_alignment: f32,
            /// Is drawn to its neighbors. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_cohesion: f32,
            /// Is pushed from its neighbors. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_separation: f32,
            /// Follows a wall that its feelers find in its way. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_feelers: f32,
            /// Is pushed from the nearest thing that its feelers find. 0 is off.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            weight_repulsion: f32,
            /// How far from the target arriving starts to slow. At 0 it brakes as late as it can.
            #[export_group(name = "Ranges")]
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            slowing_range: f32,
            /// How near the threat must be to be run from.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 10.0 * $Vector::SPACE.metre())]
            threat_range: f32,
            /// The radius of the tightest bend in wandering.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 2.0 * $Vector::SPACE.metre())]
            wander_radius: f32,
            /// The gap within which alignment and cohesion count a neighbor.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 3.0 * $Vector::SPACE.metre())]
            neighbor_range: f32,
            /// The gap at which separation starts.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = $Vector::SPACE.metre())]
            separation_range: f32,
            /// The gap that feelers and repulsion keep from walls.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 0.5 * $Vector::SPACE.metre())]
            wall_range: f32,
            /// The physics layers that feelers meet.
            #[export_group(name = "Feelers", prefix = "feeler_")]
            #[export($layers)]
            #[init(val = Mask(1))]
            feeler_mask: Mask,
            /// The rays that each body casts, from 1 to 9.
            #[export(range = (1.0, 9.0))]
            #[init(val = 7)]
            feeler_count: u32,
            /// The degrees from its heading to the outermost ray.
            #[export(range = (0.0, 180.0, 0.1, degrees))]
            #[init(val = 90.0)]
            feeler_angle: f32,
            /// How far the rays reach beyond its rim.
            #[export(range = (0.01, 100.0, 0.01, or_greater))]
            #[init(val = 2.0 * $Vector::SPACE.metre())]
            feeler_length: f32,
            $(
                /// How far above a body's origin the rays start.
                #[export(range = (-10.0, 10.0, 0.01, or_greater))]
                #[init(val = 0.5)]
                $feeler_height: f32,
            )?
            flock: Flock,
            complaint: Complaint,
            seat: Option<Seat>,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// A child has come to the target, or to the end of the path.
            #[signal]
            fn arrived(child: Gd<$Base>);

            /// The velocity that a child has been steered to in this physics frame.
            #[func]
            fn get_velocity(&self, child: Gd<Node>) -> $Vector {
                let node = self.to_gd().upcast::<Node>();
                let is_child = child.get_parent().as_ref() == Some(&node);
                let velocity = is_child.then(|| self.flock.velocity_of(child.instance_id()).unwrap_or_default());
                let fault = || Fault(format!("{} is not its child", child.get_name()));
                $Vector::from_world(report(&node, velocity.ok_or_else(fault)).unwrap_or_default())
            }
        }

        impl $Class {
            fn behaviours(&self, has_threat: bool) -> Vec<Behaviour> {
                let metre = $Vector::SPACE.metre();
                let fear = f32::from(has_threat);
                let all = [
                    (BehaviourKind::Seek, self.weight_seek, 0.0),
                    (BehaviourKind::Arrive, self.weight_arrive, self.slowing_range),
                    (BehaviourKind::Pursue, self.weight_pursue, 10.0 * metre),
                    (BehaviourKind::Flee, self.weight_flee * fear, self.threat_range),
                    (BehaviourKind::Evade, self.weight_evade * fear, self.threat_range),
                    (BehaviourKind::Wander, self.weight_wander, self.wander_radius),
                    (BehaviourKind::FollowPath, self.weight_follow_path, 0.5 * metre),
                    (BehaviourKind::Alignment, self.weight_alignment, self.neighbor_range),
                    (BehaviourKind::Cohesion, self.weight_cohesion, self.neighbor_range),
                    (BehaviourKind::Separation, self.weight_separation, self.separation_range),
                    (BehaviourKind::Feelers, self.weight_feelers, self.wall_range),
                    (BehaviourKind::Repulsion, self.weight_repulsion, self.wall_range),
                ];
                let used = all.into_iter().filter(|(_, weight, _)| *weight != 0.0);
                used.map(|(kind, weight, range)| Behaviour::new(kind).with_weight(weight).with_range(range)).collect()
            }

            fn plan(&mut self, node: &Gd<Node>, time_step: f32) -> Outcome<Plan> {
                let space = $Vector::SPACE;
                let route = node_at(node, "path", &self.path, space)?.and_then(|path| path.curve_points());
                if self.weight_follow_path != 0.0 && route.as_ref().is_none_or(Vec::is_empty) {
                    refuse!("weight_follow_path needs a path: a Path{} with points", space.suffix());
                }
                let target = node_at(node, "target", &self.target, space)?.map(|target| target.position());
                let threat = node_at(node, "threat", &self.threat, space)?.map(|threat| threat.position());
                // If the target is freed, the bodies go on to where it last was.
                if let Some(target) = target.filter(|_| time_step > 0.0) {
                    self.target_position = $Vector::from_world(target);
                }
                let mut template = Body::at(self.target_position.to_world());
                template.threat = threat.unwrap_or_default();
                for (tracker, position) in self.flock.trackers.iter_mut().zip([template.target, template.threat]) {
                    tracker.update(position, time_step, space.teleport_speed());
                }
                [template.target_velocity, template.threat_velocity] = self.flock.trackers.map(|own| own.velocity());
                (template.radius, template.arrival_radius) = (self.radius, self.target_desired_distance);
                template.locomotion = Gait {
                    max_speed: self.max_speed,
                    acceleration: self.acceleration,
                    max_turn_rate: self.max_turn_rate,
                    turn_radius: self.turn_radius,
                    ..Gait::default()
                }
                .locomotion();
                // So that two flocks do not wander alike.
                template.seed = node.get_path().hash_u32().into();
                let mut settings = SteeringSettings::default();
                (settings.feeler_count, settings.feeler_angle) = (self.feeler_count, self.feeler_angle);
                settings.feeler_length = self.feeler_length;
                Ok(Plan {
                    template,
                    behaviours: self.behaviours(threat.is_some()),
                    settings,
                    bystanders: [&self.target, &self.threat, &self.path].map(|path| node.get_node_or_null(path)),
                    route: route.unwrap_or_default(),
                    is_looped: self.loop_path,
                    avoids: self.avoidance_enabled,
                    moves: self.move_children,
                    turns: self.turn_children,
                    model_front: [$(self.$model_front,)? false][0],
                    feeler_mask: self.feeler_mask.0,
                    feeler_height: [$(self.$feeler_height,)? 0.0][0],
                })
            }

            fn step(&mut self, node: &Gd<Node>, plan: &Plan, frame: &mut Frame) -> Outcome {
                self.flock.step(node, plan, frame)?;
                if plan.moves {
                    let mut moves = self.flock.moves();
                    // While this is held, scripts may call the node.
                    let lent = self.base_mut();
                    moves.make(plan, frame.space);
                    drop(lent);
                    self.flock.note_moved(moves);
                }
                Ok(())
            }
        }

        #[godot_api]
        impl $Virtuals for $Class {
            fn on_notification(&mut self, what: $Notification) {
                match what {
                    $Notification::ENTER_TREE => {
                        self.seat = Some(Seat::take(self.to_gd(), $Vector::SPACE, Phase::Bodies));
                    }
                    $Notification::EXIT_TREE => self.seat = None,
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                packed_warnings(self)
            }
        }

        impl Member for $Class {
            fn before_step(&mut self, frame: &mut Frame) {
                let node = self.to_gd().upcast::<Node>();
                let runs = frame.time_step > 0.0 && node.can_process();
                if runs || frame.is_editor {
                    let plan = self.plan(&node, frame.time_step);
                    let outcome = plan.and_then(|plan| if runs { self.step(&node, &plan, frame) } else { Ok(()) });
                    self.complaint.note(&node, outcome.map_err(Gait::explain));
                }
            }

            fn draw(&self, drawing: &mut Drawing) {
                self.flock.draw(drawing);
            }

            fn past(&self) -> Past {
                self.flock.past(self.move_children, $Vector::SPACE)
            }

            fn rewind(&mut self, past: Option<&Past>, frame: &mut Frame) {
                self.flock.rewind(past, frame);
            }

            fn save(&self) -> Record {
                self.flock.save($Vector::SPACE)
            }

            fn load(&mut self, record: Option<&Record>, frame: &mut Frame) {
                self.flock.load(record, &self.to_gd().upcast(), frame);
            }

            fn warnings(&self) -> Vec<String> {
                let idle = self.behaviours(true).is_empty().then(|| "Every weight is 0, so nothing moves.".to_owned());
                self.complaint.text().into_iter().chain(idle).collect()
            }
        }
    };
}

steering_class!(
    WayfoldSteering2D,
    Node2D,
    INode2D,
    CanvasItemNotification,
    Vector2,
    flags_2d_physics
);
steering_class!(
    WayfoldSteering3D,
    Node3D,
    INode3D,
    Node3DNotification,
    Vector3,
    flags_3d_physics,
    use_model_front,
    feeler_height
);
