//! `WayfoldWorld2D`, `WayfoldWorld3D` and `WayfoldState`.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::Saved;
use crate::complaint::{Fault, Outcome, refuse, report};
use crate::realm::with_world;
use crate::runtime::{Frame, Member, Phase, Seat};
use crate::space::Space;

/// A moment of a world, from `save_state` of a `WayfoldWorld2D` or `WayfoldWorld3D`.
///
/// It can be restored any number of times while its scene runs. For a file, see `save_game` of
/// `WayfoldServer2D` and `WayfoldServer3D`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WayfoldState {
    saved: std::rc::Rc<Saved>,
}

/// Whether a node is a world that scripts step.
pub fn takes_own_steps(node: &Gd<Node>) -> bool {
    match_class! { node.clone(),
        world @ WayfoldWorld2D => world.bind().manual_step,
        world @ WayfoldWorld3D => world.bind().manual_step,
        _ => false,
    }
}

fn step(node: &Gd<Node>, space: Space, delta: f32) -> Outcome {
    if !takes_own_steps(node) {
        refuse!("step needs manual_step");
    }
    if !(delta >= 0.0 && delta.is_finite()) {
        refuse!("delta is {delta}; it must be 0 or more");
    }
    Frame::new(space, delta).step();
    Ok(())
}

fn restore(state: Option<Gd<WayfoldState>>, space: Space) -> Outcome {
    let state = state.ok_or_else(|| Fault("state is null".to_owned()))?;
    let saved = state.bind().saved.clone();
    saved.restore(space)
}

/// Runs a call that may run scripts, and prints its error.
fn call<T>(node: Gd<Node>, work: impl FnOnce(&Gd<Node>) -> Outcome<T>) -> Option<T> {
    let outcome = match node.is_inside_tree() {
        true => work(&node),
        false => Err(Fault("it is not in the scene tree".to_owned())),
    };
    report(&node, outcome)
}

macro_rules! world_class {
    ($Class:ident, $space:expr) => {
        /// Steps, saves and restores all of Wayfold's nodes of its dimension, for lockstep,
        /// rollback and rewinding.
        ///
        /// Other games need none. Add one anywhere in the scene.
        #[derive(GodotClass)]
        #[class(init, base = Node)]
        pub struct $Class {
            /// Whether nothing happens, not even a bake, until a script calls `step`.
            #[export]
            manual_step: bool,
            seat: Option<Seat>,
            base: Base<Node>,
        }

        #[godot_api]
        impl $Class {
            /// With `manual_step`: moves everything on by `delta` seconds, and emits the signals.
            /// Call it several times in a frame to catch up after `restore_state`.
            #[func(gd_self)]
            fn step(this: Gd<Self>, delta: f32) {
                call(this.upcast(), |node| step(node, $space, delta));
            }

            /// Keeps this moment: agents, swarms, steered bodies, orders, obstacles, fields,
            /// influence, senses and brains. The properties of nodes are not part of it.
            #[func(gd_self)]
            fn save_state(this: Gd<Self>) -> Option<Gd<WayfoldState>> {
                let saved = call(this.upcast(), |_| Ok(Saved::take($space)))?;
                Some(Gd::from_object(WayfoldState { saved: saved.into() }))
            }

            /// Goes back to a moment, and returns whether it could. It puts back the nodes that
            /// Wayfold moves; those that your scripts move are yours to put back. Nodes that have
            /// gone since stay gone, and new ones join again in the next step. It is refused once
            /// a surface has come, gone, baked or got another navmesh.
            #[func(gd_self)]
            fn restore_state(this: Gd<Self>, state: Option<Gd<WayfoldState>>) -> bool {
                call(this.upcast(), |_| restore(state, $space)).is_some()
            }

            /// A number that is the same wherever the same scene has been given the same calls
            /// and steps. Steered bodies are not part of it.
            #[func(gd_self)]
            fn get_state_hash(this: Gd<Self>) -> i64 {
                let hash = |_: &_| Ok(with_world($space, |world| world.state_hash()));
                call(this.upcast(), hash).unwrap_or(0) as i64
            }
        }

        #[godot_api]
        impl INode for $Class {
            fn on_notification(&mut self, what: NodeNotification) {
                match what {
                    NodeNotification::ENTER_TREE => {
                        self.seat = Some(Seat::take(self.to_gd(), $space, Phase::Clock));
                    }
                    NodeNotification::EXIT_TREE => self.seat = None,
                    _ => {}
                }
            }
        }

        impl Member for $Class {}
    };
}

world_class!(WayfoldWorld2D, Space::Two);
world_class!(WayfoldWorld3D, Space::Three);
