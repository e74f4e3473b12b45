//! The node that draws what the world is doing.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wayfold::debug::{Drawing, Topic};

use crate::realm::with_world;
use crate::runtime::{Frame, Member, Phase, Seat};
use crate::sketch::{Figure, Sketch};
use crate::space::Space;

const DEFAULT_TOPICS: u32 = Topic::Walls.bit()
    | Topic::Links.bit()
    | Topic::Paths.bit()
    | Topic::Targets.bit()
    | Topic::Cones.bit()
    | Topic::SightLines.bit()
    | Topic::Memories.bit();

macro_rules! debug_draw_class {
    ($Class:ident, $space:expr) => {
        /// Draws navmeshes, paths, cones and more while the game runs.
        ///
        /// Add one anywhere in the scene. It shows every node of its dimension, in each physics
        /// frame, which takes time: turn it off before you measure.
        #[derive(GodotClass)]
        #[class(init, base = Node)]
        pub struct $Class {
            /// Whether it draws.
            #[export]
            #[init(val = true)]
            enabled: bool,
            /// What it draws: a sum of the `TOPIC_` constants.
            #[export]
            #[var(
                hint = FLAGS,
                hint_string = "Ground,Walls,Edges,Links,Radii,Paths,Corridors,Targets,Velocities,Forces,Feelers,Grid Costs,Footprints,Flow,Occluders,Cones,Ranges,Sight Lines,Memories,Influence,Scores"
            )]
            #[init(val = DEFAULT_TOPICS)]
            topics: u32,
            /// Which of each surface's navmeshes it draws.
            #[export(range = (0.0, 15.0))]
            agent_type: u32,
            sketch: Option<Sketch>,
            line_count: u32,
            seat: Option<Seat>,
            base: Base<Node>,
        }

        #[godot_api]
        impl $Class {
            /// The polygons of the navmeshes.
            #[constant]
            const TOPIC_GROUND: u32 = Topic::Ground.bit();
            /// Their walls.
            #[constant]
            const TOPIC_WALLS: u32 = Topic::Walls.bit();
            /// The edges between their polygons.
            #[constant]
            const TOPIC_EDGES: u32 = Topic::Edges.bit();
            /// Open links.
            #[constant]
            const TOPIC_LINKS: u32 = Topic::Links.bit();
            /// The bodies of agents and of obstacles that do not carve.
            #[constant]
            const TOPIC_RADII: u32 = Topic::Radii.bit();
            /// The way that each agent has left to go.
            #[constant]
            const TOPIC_PATHS: u32 = Topic::Paths.bit();
            /// The edges that each agent is to cross.
            #[constant]
            const TOPIC_CORRIDORS: u32 = Topic::Corridors.bit();
            /// The goal of each agent.
            #[constant]
            const TOPIC_TARGETS: u32 = Topic::Targets.bit();
            /// Where each body would be in a second.
            #[constant]
            const TOPIC_VELOCITIES: u32 = Topic::Velocities.bit();
            /// What steering and avoidance chose.
            #[constant]
            const TOPIC_FORCES: u32 = Topic::Forces.bit();
            /// The feelers of steered bodies.
            #[constant]
            const TOPIC_FEELERS: u32 = Topic::Feelers.bit();
            /// The blocked and dear cells under flow fields.
            #[constant]
            const TOPIC_GRID_COSTS: u32 = Topic::GridCosts.bit();
            /// The outlines of footprints.
            #[constant]
            const TOPIC_FOOTPRINTS: u32 = Topic::Footprints.bit();
            /// The directions of flow fields.
            #[constant]
            const TOPIC_FLOW: u32 = Topic::Flow.bit();
            /// The outlines of occluders that can move.
            #[constant]
            const TOPIC_OCCLUDERS: u32 = Topic::Occluders.bit();
            /// The field of view of each sensor.
            #[constant]
            const TOPIC_CONES: u32 = Topic::Cones.bit();
            /// How far each sensor sees and hears.
            #[constant]
            const TOPIC_RANGES: u32 = Topic::Ranges.bit();
            /// From each sensor to what it sees.
            #[constant]
            const TOPIC_SIGHT_LINES: u32 = Topic::SightLines.bit();
            /// Where each sensor last knew a target to be.
            #[constant]
            const TOPIC_MEMORIES: u32 = Topic::Memories.bit();
            /// The cells of influence maps.
            #[constant]
            const TOPIC_INFLUENCE: u32 = Topic::Influence.bit();
            /// The candidates of position queries.
            #[constant]
            const TOPIC_SCORES: u32 = Topic::Scores.bit();

            /// The number of lines that it drew in the last physics frame.
            #[func]
            fn get_line_count(&self) -> u32 {
                self.line_count
            }
        }

        #[godot_api]
        impl INode for $Class {
            fn on_notification(&mut self, what: NodeNotification) {
                match what {
                    NodeNotification::ENTER_TREE => {
                        self.seat = Some(Seat::take(self.to_gd(), $space, Phase::Drawing));
                    }
                    NodeNotification::EXIT_TREE => (self.seat, self.sketch) = (None, None),
                    _ => {}
                }
            }
        }

        impl Member for $Class {
            fn after_step(&mut self, frame: &mut Frame) {
                if !self.enabled {
                    (self.sketch, self.line_count) = (None, 0);
                    return;
                }
                let (node, drawing) = (self.to_gd().upcast(), draw(frame, self.topics, self.agent_type));
                self.line_count = drawing.lines().len() as u32;
                self.sketch.get_or_insert_with(|| Sketch::new(&node, $space).showing_through()).show(&Figure::of(&drawing));
            }
        }
    };
}

debug_draw_class!(WayfoldDebugDraw2D, Space::Two);
debug_draw_class!(WayfoldDebugDraw3D, Space::Three);

fn draw(frame: &Frame, topics: u32, agent_type: u32) -> Drawing {
    let mut drawing = Drawing::new(topics);
    with_world(frame.space, |world| world.draw(&mut drawing, agent_type));
    frame.visit_earlier(Phase::Drawing, &mut |member| member.draw(&mut drawing));
    drawing
}
