//! `WayfoldBrain2D` and `WayfoldBrain3D`.

use godot::prelude::*;
use godot::register::info::PropertyInfo;
use wayfold::decision::Brain;
use wayfold::world::{BrainHandle, SensorHandle};

use super::action::WayfoldAction;
use super::blackboard::PREFIX;
use super::conditions;
use super::definition::{Stamp, WayfoldBrainDefinition};
use super::dispatch::{cancel_all, is_listened_to, method_for};
use super::label;
use super::mind::Mind;
use crate::agent::{self, agent_at};
use crate::class::{Presence, takes_part};
use crate::complaint::{Outcome, refuse};
use crate::layers::lease::handle_of;
use crate::layers::lookup::{Lookup, named, owner_under};
use crate::realm::with_world;
use crate::rollback::Past;
use crate::runtime::{Frame, Member};
use crate::space::{Point, Space};

/// Physics frames between two looks at the file, in the editor.
const WATCH_PERIOD: u64 = 30;

/// `None` for any other node. The brain must not be borrowed.
pub fn with_mind<T>(node: &Gd<Node>, work: impl FnOnce(&mut Mind) -> T) -> Option<T> {
    match_class! { node.clone(),
        mut brain @ WayfoldBrain2D => Some(work(&mut brain.bind_mut().mind)),
        mut brain @ WayfoldBrain3D => Some(work(&mut brain.bind_mut().mind)),
        _ => None,
    }
}

/// The nodes that may have a brain's `_action_` methods, in the order in which they are tried.
pub fn handlers_of(brain: &Gd<Node>) -> Vec<Gd<Node>> {
    handlers(brain, &brain.get("action_handler").try_to().unwrap_or_default())
}

fn handlers(brain: &Gd<Node>, path: &NodePath) -> Vec<Gd<Node>> {
    let named = brain.get_node_or_null(path);
    [named, Some(brain.clone()), brain.get_parent()].into_iter().flatten().collect()
}

fn key_of(property: &StringName) -> Option<String> {
    property.to_string().strip_prefix(PREFIX).map(str::to_owned)
}

/// The agent at `path`, or else the one beside or above the brain.
fn find_agent(
    node: &Gd<Node>,
    path: &NodePath,
    known: &mut Lookup,
    space: Space,
) -> Outcome<Option<Gd<Node>>> {
    let class = space.pick("WayfoldAgent2D", "WayfoldAgent3D");
    let own = |node: &Gd<Node>| agent_at(node).filter(|agent| agent.is_class(class));
    match named(node, "agent", path)?.map(|named| own(&named)) {
        Some(None) => refuse!("agent is {path}, which is no {class}"),
        Some(agent) => Ok(agent),
        None => Ok(known.find(space, &|| own(&node.get_parent()?))),
    }
}

macro_rules! brain_class {
    ($Class:ident, $Vector:ident) => {
        /// Runs a brain file for one character: it decides, moves the agent, and calls scripts.
        ///
        /// Put it beside the character's agent and sensor, which it finds by itself. For an
        /// `"action": "strike"`, write `func _action_strike(action: WayfoldAction)` in a script on
        /// this node or on its parent. A condition is `func _condition_NAME() -> bool` there, and a
        /// service is `func _service_NAME()`. The file's keys appear under **Blackboard** in the
        /// inspector; a route takes a path or the parent of markers, and an id takes any node.
        #[derive(GodotClass)]
        #[class(tool, init, base = Node)]
        pub struct $Class {
            /// What it does. With another one, it starts afresh.
            #[export]
            definition: Option<Gd<WayfoldBrainDefinition>>,
            /// Whether it thinks. While it does not, no time passes for it, and what it has
            /// started goes on.
            #[export]
            #[init(val = true)]
            active: bool,
            /// The agent that it moves. By default one beside it. The brain waits while that is
            /// on no surface, or is gone. If it never had one, movements are actions for scripts.
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "WayfoldAgent2D,WayfoldAgent3D")]
            agent: NodePath,
            /// The sensor that fills its `target.` and `noise.` keys. By default the first under
            /// its parent.
            #[export]
            #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "WayfoldSensor2D,WayfoldSensor3D")]
            sensor: NodePath,
            /// A node whose actions, conditions and services are tried before its own and its parent's.
            #[export]
            action_handler: NodePath,
            /// Seconds between its turns to think; brains spread theirs over that time. With 0 it
            /// thinks in every physics frame.
            #[export(range = (0.0, 2.0, 0.01, or_greater))]
            think_interval: f32,
            /// Where its chance starts. With 0 that comes from `randi`, so brains differ.
            #[export]
            random_seed: i64,
            /// Whether its active node is written over its parent while the game runs.
            #[export]
            debug_enabled: bool,
            #[init(val = Mind::new($Vector::SPACE))]
            mind: Mind,
            known_agent: Lookup,
            known_sensor: Lookup,
            /// Whether it has had an agent, and so waits for another in place of asking scripts.
            needs_agent: bool,
            /// The active node that signals have told of.
            announced: Option<(BrainHandle, u32)>,
            has_label: bool,
            /// The definition whose keys the inspector shows.
            listed: Option<Stamp>,
            presence: Presence,
            base: Base<Node>,
        }

        #[godot_api]
        impl $Class {
            /// It asks for an action that has no `_action_` method. Call `succeed` or `fail` on
            /// that, at once or later.
            #[signal]
            fn action_requested(action: Gd<WayfoldAction>);
            /// It has cancelled an action. This comes before the action that takes over.
            #[signal]
            fn action_cancelled(action: Gd<WayfoldAction>);
            /// Another node of the brain is active. `path` is as from `get_active_path`.
            #[signal]
            fn active_node_changed(path: GString);

            /// The value of a blackboard key, such as `"ammo"` or `"target.visible"`. An id gives
            /// its node if it has one, and null if it is zero.
            #[func]
            fn get_value(&mut self, key: GString) -> Variant {
                let value = self.wake().and_then(|_| self.mind.get(&key.to_string()));
                self.or_report(value)
            }

            /// Sets a key. A point also takes a node, for where that is now. A route takes an
            /// array of global positions, a path, or the parent of markers. An id takes a node:
            /// a flow field to follow, a character with an agent to chase, or any for an action.
            /// A list takes an array of what its items take.
            #[func]
            fn set_value(&mut self, key: GString, value: Variant) {
                let outcome = self.wake().and_then(|_| self.mind.set(&key.to_string(), &value));
                self.or_report(outcome);
            }

            /// The names from the root to the running leaf, such as `"guard > attack > chase"`.
            #[func]
            fn get_active_path(&self) -> GString {
                GString::from(&self.mind.inspect(Brain::active_path).unwrap_or_default())
            }

            /// Whether a node of the brain with this name is running: a state, a branch or a leaf.
            #[func]
            fn is_running(&self, node_name: GString) -> bool {
                let name = node_name.to_string();
                let runs = |own: &Brain| {
                    (0..)
                        .zip(own.definition().nodes())
                        .any(|(index, node)| node.name == name && own.is_running(index))
                };
                self.mind.inspect(runs).unwrap_or(false)
            }

            /// The running nodes with their states, scores and plans, as text for debugging.
            #[func]
            fn describe(&self) -> GString {
                GString::from(&self.mind.inspect(Brain::describe).unwrap_or_default())
            }

            /// Drops all that it is doing, so that it starts from its root. It keeps its
            /// blackboard and cooldowns. Actions are cancelled in the next physics frame.
            #[func]
            fn interrupt(&mut self) {
                self.mind.handle().and_then(|brain| {
                    with_world(Self::SPACE, |world| world.interrupt_brain(brain).ok())
                });
            }

            /// Its blackboard, timers, chance and place, for a saved game. Its sensor has a
            /// `save_state` of its own.
            #[func]
            fn save_state(&mut self) -> PackedByteArray {
                let bytes = self.wake().and_then(|brain| {
                    Ok(with_world(Self::SPACE, |world| world.save_brain(brain))?)
                });
                self.or_report(bytes).into()
            }

            /// Goes on from `save_state`, and returns whether it could: the definition must have
            /// the same nodes and keys. Actions that were running are asked for again. Keys that
            /// hold nodes keep the nodes that they have now.
            #[func]
            fn restore_state(&mut self, state: PackedByteArray) -> bool {
                let outcome =
                    self.wake().and_then(|brain| self.mind.restore(brain, state.as_slice()));
                self.or_report(outcome.map(|()| true))
            }
        }

        takes_part!($Class, Node, $Vector, Minds, {
            fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
                self.mind.properties(&self.definition)
            }

            fn on_get(&self, property: StringName) -> Option<Variant> {
                self.mind.property(&key_of(&property)?, &self.definition)
            }

            fn on_set(&mut self, property: StringName, value: Variant) -> bool {
                key_of(&property)
                    .map(|key| self.mind.preset(&key, value, &self.definition))
                    .is_some()
            }

            fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
                self.mind.default_of(&key_of(&property)?, &self.definition)
            }
        });

        impl $Class {
            fn wake(&mut self) -> Outcome<BrainHandle> {
                self.mind.wake(&self.node(), &self.definition, self.random_seed)
            }

            /// Its agent and its sensor.
            fn partners(&mut self) -> Outcome<[Option<Gd<Node>>; 2]> {
                let (node, space) = (self.node(), Self::SPACE);
                named(&node, "action_handler", &self.action_handler)?;
                let beside = |node: &Gd<Node>, space| {
                    owner_under::<SensorHandle>(&node.get_parent()?, space)
                };
                Ok([
                    find_agent(&node, &self.agent, &mut self.known_agent, space)?,
                    self.known_sensor.owner::<SensorHandle>(
                        &node,
                        ("sensor", &self.sensor),
                        space,
                        beside,
                    )?,
                ])
            }

            fn update(&mut self, is_paused: bool) -> Outcome {
                self.wake()?;
                let [agent, sensor] = self.partners()?;
                let body = agent.as_ref().and_then(agent::handle_of);
                self.needs_agent |= agent.is_some();
                agent.iter().for_each(agent::note_brain);
                let outcome = self.mind.connect(|settings| {
                    (settings.agent, settings.interval) = (body, self.think_interval);
                    settings.sensor = sensor.and_then(|sensor| handle_of(&sensor, Self::SPACE));
                    settings.paused = is_paused || (self.needs_agent && body.is_none());
                });
                outcome.map_err(|fault| fault.renaming(&[("interval", "think_interval")]))?;
                self.mind.refresh_ids()
            }

            fn watch(&mut self, frame: &mut Frame) -> Outcome {
                if let Some(definition) =
                    self.definition.as_mut().filter(|_| frame.number.is_multiple_of(WATCH_PERIOD))
                {
                    definition.bind_mut().watch();
                }
                let opened = WayfoldBrainDefinition::open(&self.definition).map(|opened| opened.1);
                if std::mem::replace(&mut self.listed, opened.clone().ok()) != self.listed {
                    self.node().call_deferred("notify_property_list_changed", &[]);
                }
                opened.and(self.partners().map(drop))
            }

            fn leave(&mut self) {
                (self.known_agent, self.known_sensor, self.needs_agent) = Default::default();
                let (id, outcome) = (self.node().instance_id(), self.mind.shelve());
                self.or_report(outcome);
                // Lets the handlers call this node.
                let _guard = self.base_mut();
                cancel_all(id, Self::SPACE);
            }
        }

        impl Member for $Class {
            fn before_step(&mut self, frame: &mut Frame) {
                let node = self.node();
                let is_paused = !self.active || frame.time_step == 0.0 || frame.freezes(&node);
                let outcome =
                    if frame.is_editor { self.watch(frame) } else { self.update(is_paused) };
                if outcome.is_err() {
                    self.mind.shelve().ok();
                }
                self.presence.complaint.note(&node, outcome);
                let is_due = |brain| {
                    with_world(Self::SPACE, |world| {
                        world.is_brain_due(brain, frame.time_step) == Ok(true)
                    })
                };
                if !self.mind.conditions.is_empty() && self.mind.handle().is_some_and(is_due) {
                    conditions::request(&node);
                }
            }

            fn after_step(&mut self, frame: &mut Frame) {
                let active =
                    self.mind.handle().zip(self.mind.inspect(Brain::active_node).flatten());
                let mut node = self.node();
                if std::mem::replace(&mut self.announced, active) != active {
                    frame.emit(
                        &node,
                        "active_node_changed",
                        vec![self.get_active_path().to_variant()],
                    );
                }
                let is_shown = self.debug_enabled && !frame.is_editor;
                if std::mem::replace(&mut self.has_label, is_shown) || is_shown {
                    let text = self.mind.inspect(Brain::active_path).filter(|_| is_shown);
                    frame.defer(move || {
                        if node.is_instance_valid() && node.is_inside_tree() {
                            label::show(&mut node, text.as_deref(), Self::SPACE);
                        }
                    });
                }
            }

            fn past(&self) -> Past {
                Past::of((self.mind.clone(), self.needs_agent, self.announced))
            }

            fn rewind(&mut self, past: Option<&Past>, _frame: &mut Frame) {
                type State = (Mind, bool, Option<(BrainHandle, u32)>);
                // One that was out of the tree may have been in the world all the same.
                if let Some(state) = Past::state::<State>(past) {
                    (self.mind, self.needs_agent, self.announced) = state;
                }
            }

            fn save(&self) -> crate::saved_game::Record {
                self.mind.save()
            }

            fn load(&mut self, record: Option<&crate::saved_game::Record>, _frame: &mut Frame) {
                let (node, outcome) =
                    (self.node(), self.mind.load(record, &self.node(), &self.definition));
                crate::complaint::report(&node, outcome);
            }

            fn warnings(&self) -> Vec<String> {
                let (node, mut warnings) = (self.node(), self.presence.warnings());
                warnings.extend(self.mind.loose_paths(&node));
                warnings.extend(unhandled(&node, &self.action_handler, &self.definition));
                warnings
            }
        }
    };
}

brain_class!(WayfoldBrain2D, Vector2);
brain_class!(WayfoldBrain3D, Vector3);

fn unhandled(
    brain: &Gd<Node>,
    handler: &NodePath,
    definition: &super::mind::Resource,
) -> Option<String> {
    let (definition, handlers) =
        (WayfoldBrainDefinition::open(definition).ok()?.0, handlers(brain, handler));
    let actions = definition.action_names().into_iter().filter(|_| !is_listened_to(brain));
    let services = definition.service_names().into_iter().map(|name| method_for("service", name));
    let keys = definition.keys().filter(|key| key.is_condition);
    let missing: Vec<String> = (actions.map(|name| method_for("action", name)))
        .chain(services)
        .chain(keys.map(|key| conditions::method_for(key.name)))
        .filter(|method| !handlers.iter().any(|node| node.has_method(method)))
        .map(|method| method.to_string())
        .collect();
    let has_signal = missing.last()?.starts_with("_action_");
    let other_way = if has_signal { ", or connect action_requested" } else { "" };
    Some(format!("Its script or its parent's needs {}{other_way}.", missing.join(", ")))
}
