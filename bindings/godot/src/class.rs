//! What the nodes that take part in the step have in common.

use godot::prelude::*;
use wayfold::debug::Drawing;

use crate::complaint::{Complaint, Outcome, refuse};
use crate::runtime::Seat;
use crate::sketch::{Figure, Sketch};
use crate::space::Space;

/// What a node has while it is in the tree.
#[derive(Default)]
pub struct Presence {
    pub seat: Option<Seat>,
    pub complaint: Complaint,
    sketch: Option<(Sketch, Option<u64>)>,
}

impl Presence {
    /// Draws `figure`, or nothing. With a `version`, it is made again only when that changes.
    pub fn show(
        &mut self,
        node: &Gd<Node>,
        space: Space,
        version: Option<u64>,
        figure: Option<&dyn Fn() -> Figure>,
    ) -> Option<&mut Sketch> {
        let Some(figure) = figure else {
            self.sketch = None;
            return None;
        };
        let (sketch, drawn) = self.sketch.get_or_insert_with(|| (Sketch::new(node, space), None));
        if std::mem::replace(drawn, version) != version || version.is_none() {
            sketch.show(&figure());
        }
        Some(sketch)
    }

    pub fn hide(&mut self) {
        self.sketch = None;
    }

    pub fn warnings(&self) -> Vec<String> {
        self.complaint.text().into_iter().collect()
    }
}

/// What `draw` adds of these topics.
pub fn figure_of(topics: u32, draw: impl FnOnce(&mut Drawing)) -> Figure {
    let mut drawing = Drawing::new(topics);
    draw(&mut drawing);
    Figure::of(&drawing)
}

/// The choice that a constant such as `FALLOFF_LINEAR` stands for.
pub fn choose<T: Copy>(property: &str, value: i32, choices: &[T]) -> Outcome<T> {
    match choices.get(value as usize) {
        Some(&choice) => Ok(choice),
        None => refuse!(
            "{property} is {value}; it must be one of the {}_ constants",
            property.to_uppercase()
        ),
    }
}

/// Gives a class with a `presence` its place in the step. The class has `fn leave(&mut self)`,
/// which is called when it leaves the tree. The braces hold any further virtual methods.
macro_rules! takes_part {
    ($Class:ident, Node, $($rest:tt)*) => {
        takes_part!(@ $Class, INode, NodeNotification, $($rest)*);
    };
    ($Class:ident, Node2D, $($rest:tt)*) => {
        takes_part!(@ $Class, INode2D, CanvasItemNotification, $($rest)*);
    };
    ($Class:ident, Node3D, $($rest:tt)*) => {
        takes_part!(@ $Class, INode3D, Node3DNotification, $($rest)*);
    };
    (
        @ $Class:ident, $Virtuals:ident, $Notification:ident, $Vector:ident, $phase:ident
        $(, ready: $ready:ident)? $(, { $($virtuals:tt)* })?
    ) => {
        #[godot_api]
        impl $Virtuals for $Class {
            fn on_notification(&mut self, what: godot::classes::notify::$Notification) {
                use godot::classes::notify::$Notification;
                use $crate::runtime::{Phase, Seat};
                match what {
                    $Notification::ENTER_TREE => {
                        self.presence.seat = Some(Seat::take(self.to_gd(), Self::SPACE, Phase::$phase));
                    }
                    $($Notification::READY => self.$ready(),)?
                    $Notification::EXIT_TREE => {
                        self.presence = Default::default();
                        self.leave();
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                $crate::runtime::packed_warnings(self)
            }

            $($($virtuals)*)?
        }

        #[allow(dead_code, reason = "not every class needs each")]
        impl $Class {
            const SPACE: $crate::space::Space = <$Vector as $crate::space::Point>::SPACE;

            fn node(&self) -> Gd<Node> {
                self.to_gd().upcast()
            }

            /// Where it stands, if it has a place and is in the tree.
            fn spatial(&self) -> $crate::complaint::Outcome<$crate::spatial::Spatial> {
                $crate::layers::lookup::placed(&self.node(), Self::SPACE)
            }

            /// Prints the error of a call that a script made.
            fn or_report<T: Default>(&self, outcome: $crate::complaint::Outcome<T>) -> T {
                $crate::complaint::report(&self.node(), outcome).unwrap_or_default()
            }
        }
    };
}
pub(crate) use takes_part;
