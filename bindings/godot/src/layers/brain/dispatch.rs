//! Hands the actions that brains ask for to scripts, and cancels them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;
use wayfold::world::{ActionEventKind, ActionHandle, BrainHandle};

use super::action::{Stage, WayfoldAction};
use super::node::{handlers_of, with_mind};
use crate::complaint::{Fault, report};
use crate::layers::lease::owner_id;
use crate::realm::with_world;
use crate::runtime::Frame;
use crate::space::Space;

type Running = BTreeMap<ActionHandle, Gd<WayfoldAction>>;

thread_local! {
    /// Only those of brains in the tree, so it is empty when the game ends.
    static RUNNING: [RefCell<Running>; 2] = Default::default();
}

fn with_running<T>(space: Space, work: impl FnOnce(&mut Running) -> T) -> T {
    RUNNING.with(|running| work(&mut running[space as usize].borrow_mut()))
}

/// `noun` is "action" or "service".
pub fn method_for(noun: &str, name: impl std::fmt::Display) -> StringName {
    StringName::from(&format!("_{noun}_{name}"))
}

pub fn is_listened_to(brain: &Gd<Node>) -> bool {
    !brain.get_signal_connection_list("action_requested").is_empty()
}

pub fn after_step(frame: &mut Frame) {
    let space = frame.space;
    with_running(space, |running| {
        with_world(space, |world| {
            for event in world.action_events() {
                if event.kind == ActionEventKind::Requested {
                    let Some(node) = owner_id(event.brain.to_bits(), space) else { continue };
                    let action =
                        WayfoldAction::new(&event.action, event.handle, (event.brain, node), space);
                    running.insert(event.handle, action.clone());
                    frame.defer(move || start(action));
                } else if let Some(action) = running.remove(&event.handle).and_then(cancel) {
                    frame.defer(move || announce_cancellation(action));
                }
            }
        });
        running.retain(|_, action| action.bind().is_running());
        running.values().for_each(|action| advance(action.clone(), frame));
    });
}

/// An action that was running when a state was saved.
#[derive(Clone, Copy)]
pub struct SavedAction {
    object: InstanceId,
    handle: ActionHandle,
    brain: (BrainHandle, InstanceId),
    waits: u32,
    waiting: Option<f32>,
}

impl SavedAction {
    /// Whether the action is in the wait that was saved, which then has as long left as it had.
    fn rewinds(&self, action: &mut Gd<WayfoldAction>) -> bool {
        let mut own = action.bind_mut();
        let is_same = own.is_running()
            && (own.waits, own.waiting.is_some()) == (self.waits, self.waiting.is_some());
        if is_same {
            own.waiting = self.waiting;
        }
        is_same
    }
}

pub fn save_actions(space: Space) -> Vec<SavedAction> {
    let save = |action: &Gd<WayfoldAction>| {
        let WayfoldAction { handle, brain, waits, waiting, .. } = *action.bind();
        SavedAction { object: action.instance_id(), handle, brain, waits, waiting }
    };
    with_running(space, |running| {
        running.values().filter(|action| action.bind().is_running()).map(save).collect()
    })
}

/// A script cannot be wound back, so an action that has got further is asked for again.
pub fn restore_actions(saved: &[SavedAction], frame: &mut Frame) {
    let space = frame.space;
    with_running(space, |running| {
        for (handle, mut action) in std::mem::take(running) {
            let own = saved.iter().find(|saved| saved.object == action.instance_id());
            if own.is_some_and(|own| own.rewinds(&mut action)) {
                running.insert(handle, action);
            } else if let Some(action) = cancel(action) {
                frame.defer(move || announce_cancellation(action));
            }
        }
        for &saved in saved {
            let SavedAction { handle, brain, .. } = saved;
            if running.contains_key(&handle) {
                continue;
            }
            let Ok(mut action) = with_world(space, |world| {
                world.action(handle).map(|action| WayfoldAction::new(&action, handle, brain, space))
            }) else {
                continue;
            };
            running.insert(handle, action.clone());
            advance(action.clone(), frame);
            frame.defer(move || {
                start(action.clone());
                saved.rewinds(&mut action);
            });
        }
    });
}

/// Brings an action's values and its wait up to date.
fn advance(mut action: Gd<WayfoldAction>, frame: &mut Frame) {
    let mut own = action.bind_mut();
    if own.handler.is_some_and(|handler| !handler.lookup_validity()) {
        // Its method will never return.
        drop(own);
        return frame.defer(move || WayfoldAction::finish(action, false));
    }
    let (arguments, is_paused) = with_world(frame.space, |world| {
        let is_paused = world.brain_settings(own.brain.0).is_ok_and(|settings| settings.paused);
        (world.action(own.handle).map(|action| action.arguments), is_paused)
    });
    if let Ok(arguments) = arguments
        && own.take(arguments)
    {
        let brain = Gd::try_from_instance_id(own.brain.1).ok();
        own.subject =
            brain.and_then(|brain| with_mind(&brain, |mind| mind.node_for(arguments.id))?);
    }
    let Some(left) = own.waiting.as_mut().filter(|_| !is_paused) else { return };
    *left -= frame.time_step;
    // Sums of steps fall a hair short of round times.
    if *left <= 1e-3 * frame.time_step {
        drop(own);
        frame.defer(move || WayfoldAction::end_wait(action));
    }
}

/// `None` if a script has ended it already.
fn cancel(mut action: Gd<WayfoldAction>) -> Option<Gd<WayfoldAction>> {
    let is_running = action.bind().is_running();
    is_running.then(|| {
        action.bind_mut().stage = Stage::Cancelled;
        action
    })
}

fn brain_of(action: &Gd<WayfoldAction>) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(action.bind().brain.1).ok()
}

fn announce_cancellation(mut action: Gd<WayfoldAction>) {
    if !action.bind().has_started {
        return;
    }
    action.emit_signal("cancelled", &[]);
    WayfoldAction::end_wait(action.clone());
    if let Some(mut brain) = brain_of(&action) {
        brain.emit_signal("action_cancelled", &[action.to_variant()]);
    }
}

/// Cancels the actions of a brain that leaves the tree. It runs scripts.
pub fn cancel_all(brain: InstanceId, space: Space) {
    let own: Vec<_> = with_running(space, |running| {
        running.extract_if(.., |_, action| action.bind().brain.1 == brain).collect()
    });
    own.into_iter().filter_map(|(_, action)| cancel(action)).for_each(announce_cancellation);
}

fn start(mut action: Gd<WayfoldAction>) {
    let Some(mut brain) = brain_of(&action).filter(|_| action.bind().is_running()) else { return };
    action.bind_mut().has_started = true;
    let name = action.bind().name.clone();
    let noun = if action.bind().is_service { "service" } else { "action" };
    let method = method_for(noun, &name);
    let Some(handler) = handlers_of(&brain).into_iter().find(|node| node.has_method(&method))
    else {
        if noun == "action" && is_listened_to(&brain) {
            brain.emit_signal("action_requested", &[action.to_variant()]);
            return;
        }
        if with_mind(&brain, |mind| mind.unhandled.insert(format!("{noun} {name}"))) == Some(true) {
            let text = match noun {
                "action" => format!(
                    "nothing does the action \"{name}\", so it fails; write {method}(action), or connect action_requested"
                ),
                _ => format!("nothing runs the service \"{name}\"; write {method}()"),
            };
            report::<()>(&brain, Err(Fault(text)));
        }
        return WayfoldAction::finish(action, false);
    };
    action.bind_mut().handler = Some(handler.instance_id());
    let takes_action = handler.get_method_argument_count(&method) > 0;
    let arguments: VarArray = takes_action.then(|| action.to_variant()).into_iter().collect();
    let result = Callable::from_object_method(&handler, &method).callv(&arguments);
    let is_suspended = |state: &Gd<Object>| state.is_class("GDScriptFunctionState");
    let Some(mut state) = result.try_to::<Gd<Object>>().ok().filter(is_suspended) else {
        return WayfoldAction::finish(action, is_success(&result));
    };
    // By its id, or the action and the state would keep each other for ever.
    let id = action.instance_id();
    let finish = Callable::from_fn("Wayfold's action", move |results| {
        if let Ok(action) = Gd::try_from_instance_id(id) {
            WayfoldAction::finish(action, results.first().is_none_or(|result| is_success(result)));
        }
    });
    state.connect("completed", &finish);
    action.bind_mut().coroutine = Some(state);
}

fn is_success(result: &Variant) -> bool {
    result.try_to::<bool>().unwrap_or(true)
}
