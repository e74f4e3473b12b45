//! `WayfoldFlowField2D` and `WayfoldFlowField3D`.

use godot::prelude::*;
use wayfold::flow::{FlowSample, FlowStatus};

use super::course::{Course, Plan};
use crate::class::{Presence, takes_part};
use crate::complaint::Outcome;
use crate::layers::lease::Lease;
use crate::mask::Mask;
use crate::realm::with_world;
use crate::rollback::Past;
use crate::runtime::{Frame, Member};
use crate::space::{Point, affine_of, unpack};

fn status_number(status: FlowStatus) -> i32 {
    match status {
        FlowStatus::Following => 1,
        FlowStatus::AtGoal => 2,
        FlowStatus::Escaping => 3,
        FlowStatus::CutOff => 4,
        FlowStatus::Outside => 5,
        FlowStatus::AtLink => 6,
        _ => 0,
    }
}

macro_rules! field_class {
    ($Class:ident, $Base:ident, $Vector:ident, $Points:ident, $area_layers:ident) => {
        /// The way to one goal from everywhere, which any number of units can follow.
        ///
        /// It leads to its `targets`, or else to the end of its `lane`, or else to itself. It lies
        /// on a cost grid if it has one, and otherwise on the navmesh, where it works across
        /// storeys and links. It is built in the background, and again when the goal or the ground
        /// changes; the old field serves meanwhile. Give it to `follow_field` of an agent or a
        /// swarm, or steer by `get_direction`.
        #[derive(GodotClass)]
        #[class(tool, init, base = $Base)]
        pub struct $Class {
            /// It leads to whichever of these nodes is cheapest to reach. On a grid, a single
            /// footprint is reached from any side. Nodes that have been freed are left out, and
            /// with none left the last field stays.
            #[export]
            targets: Array<NodePath>,
            /// The nodes in this group are targets too.
            #[export]
            target_group: StringName,
            /// How far a target must move for the field to be built again.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 0.25 * $Vector::SPACE.metre())]
            retarget_distance: f32,
            /// How far its ways keep from blocked cells, or on a navmesh from walls, if that is more
            /// than was baked. A grid from a navmesh allows for the baked radius at walls already,
            /// but not at footprints.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            clearance: f32,
            /// Whether its arrows are drawn, in the editor and in the game.
            #[export]
            debug_enabled: bool,
            /// The cost grid that it lies on. By default the one that it is under, if any.
            #[export_group(name = "On a Grid")]
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "WayfoldCostGrid2D,WayfoldCostGrid3D")]
            grid: NodePath,
            /// A path that followers join and keep to, and leave only to go round what blocks it.
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "Path2D,Path3D")]
            lane: NodePath,
            /// The width of the lane, within which no line is better than another.
            #[export(range = (0.0, 100.0, 0.01, or_greater))]
            #[init(val = 4.0 * $Vector::SPACE.metre())]
            lane_width: f32,
            /// How many times dearer it is to walk off the lane. At 1 followers walk beside it;
            /// from about 2.5 they head straight for it.
            #[export(range = (1.0, 100.0, 0.01))]
            #[init(val = 2.0)]
            lane_firmness: f32,
            /// The surface whose navmesh it lies on. By default the nearest.
            #[export_group(name = "On a Navmesh")]
            #[export]
            surface: NodePath,
            /// Which of the surface's navmeshes it uses.
            #[export(range = (0.0, 15.0))]
            agent_type: u32,
            /// The area types that it leads through: layer 1 is area 0, and so on.
            #[export($area_layers)]
            #[init(val = Mask::ALL)]
            navigation_layers: Mask,
            course: Course,
            /// The handle and the version of the field that signals have told of, and their number.
            announced: (Option<(u64, u64)>, u64),
            presence: Presence,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// The field has not been built yet.
            #[constant]
            const STATUS_NOT_READY: i32 = 0;
            /// The direction leads on to the goal.
            #[constant]
            const STATUS_FOLLOWING: i32 = 1;
            /// The position is at a goal.
            #[constant]
            const STATUS_AT_GOAL: i32 = 2;
            /// The position is on closed ground, and the direction leads off that.
            #[constant]
            const STATUS_ESCAPING: i32 = 3;
            /// No way leads from the position to a goal.
            #[constant]
            const STATUS_CUT_OFF: i32 = 4;
            /// The position is outside the grid, and the direction leads back; or it is far from
            /// the navmesh.
            #[constant]
            const STATUS_OUTSIDE: i32 = 5;
            /// The position is at the start of a link, and the next position is its far end.
            #[constant]
            const STATUS_AT_LINK: i32 = 6;

            /// A build or a repair has taken effect.
            #[signal]
            fn field_changed();

            /// Whether it has been built.
            #[func]
            fn is_ready(&self) -> bool {
                self.course.info(Self::SPACE).is_some_and(|info| info.version > 0)
            }

            /// Whether it is built, and shows its goal and its ground as of the last physics frame.
            #[func]
            fn is_up_to_date(&self) -> bool {
                self.course.info(Self::SPACE).is_some_and(|info| info.version > 0 && !info.is_outdated)
            }

            /// The way to go from a global position: level and with unit length, or zero.
            #[func]
            fn get_direction(&self, position: $Vector) -> $Vector {
                $Vector::from_world(self.sample(position).direction)
            }

            /// As `get_direction`, for many positions in one call.
            #[func]
            fn get_directions(&self, positions: $Points) -> $Points {
                let samples = self.or_report(self.course.sample(&unpack(positions.as_slice()), Self::SPACE));
                samples.iter().map(|sample| $Vector::from_world(sample.direction)).collect()
            }

            /// The point to head for from a position, or else that position.
            #[func]
            fn get_next_position(&self, position: $Vector) -> $Vector {
                $Vector::from_world(self.sample(position).target)
            }

            /// The cost that is left from a position: its distance, where the ground costs 1. It
            /// is `INF` if no way is known.
            #[func]
            fn get_cost(&self, position: $Vector) -> f32 {
                self.sample(position).cost
            }

            /// How a follower at a position stands: one of the `STATUS_` constants.
            #[func]
            fn get_status(&self, position: $Vector) -> i32 {
                status_number(self.sample(position).status)
            }

            /// Where followers stop: each goal, or the open ground that is used in its place.
            #[func]
            fn get_goal_positions(&self) -> $Points {
                let goals = with_world(Self::SPACE, |world| world.field_goals(self.course.handle()?).ok());
                $Vector::pack(&goals.unwrap_or_default())
            }
        }

        takes_part!($Class, $Base, $Vector, Fields);

        impl $Class {
            fn sample(&self, position: $Vector) -> FlowSample {
                self.or_report(self.course.sample(&[position.to_world()], Self::SPACE).map(|samples| samples[0]))
            }

            fn update(&mut self) -> Outcome {
                let plan = Plan {
                    place: self.spatial()?,
                    grid: &self.grid,
                    clearance: self.clearance,
                    surface: &self.surface,
                    agent_type: self.agent_type,
                    open_areas: self.navigation_layers.0,
                    targets: &self.targets,
                    group: &self.target_group,
                    lane: &self.lane,
                    lane_style: [self.lane_width, self.lane_firmness],
                    retarget_distance: self.retarget_distance.max(0.0),
                };
                self.course.update(&plan, Self::SPACE)
            }

            fn leave(&mut self) {
                self.course = Course::default();
            }
        }

        impl Member for $Class {
            fn before_step(&mut self, _frame: &mut Frame) {
                let (node, outcome) = (self.node(), self.update());
                self.presence.complaint.note(&node, outcome);
            }

            fn after_step(&mut self, frame: &mut Frame) {
                let (node, space) = (self.node(), frame.space);
                let version = self.course.info(space).map(|info| info.version).filter(|&version| version > 0);
                let built = self.course.handle().map(|field| field.to_bits()).zip(version);
                if built.is_some() && built != self.announced.0 {
                    self.announced = (built, self.announced.1 + 1);
                    frame.emit(&node, "field_changed", Vec::new());
                }
                let is_shown = self.debug_enabled && built.is_some() && self.base().is_visible_in_tree();
                let figure = || self.course.figure(space);
                let sketch = self.presence.show(&node, space, Some(self.announced.1), is_shown.then_some(&figure));
                if let Some((sketch, pose)) = sketch.and_then(|sketch| Some((sketch, self.course.pose(space)?))) {
                    sketch.set_transform(affine_of(pose));
                }
            }

            fn past(&self) -> Past {
                Past::of((self.course.clone(), self.announced.0))
            }

            fn load(&mut self, record: Option<&crate::saved_game::Record>, _frame: &mut Frame) {
                self.course = Course::loaded(Lease::load(record, &self.node(), Self::SPACE));
                self.announced.0 = None;
            }

            fn rewind(&mut self, past: Option<&Past>, _frame: &mut Frame) {
                let state: Option<(Course, Option<(u64, u64)>)> = Past::state(past);
                let (course, built) = state.unwrap_or_default();
                self.course = course;
                self.announced = (built, self.announced.1 + u64::from(built != self.announced.0));
            }

            fn warnings(&self) -> Vec<String> {
                self.presence.warnings()
            }
        }
    };
}

field_class!(WayfoldFlowField2D, Node2D, Vector2, PackedVector2Array, flags_2d_navigation);
field_class!(WayfoldFlowField3D, Node3D, Vector3, PackedVector3Array, flags_3d_navigation);
