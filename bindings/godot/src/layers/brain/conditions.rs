//! Asks scripts for the conditions of the brains that are about to think.

use std::cell::RefCell;

use godot::prelude::*;
use wayfold::decision::Value;

use super::node::{handlers_of, with_mind};
use crate::complaint::{Outcome, refuse, report};
use crate::realm::with_world;
use crate::runtime::Frame;

thread_local! {
    /// Scripts cannot be called while a brain is borrowed, so it waits here for its turn.
    static WAITING: RefCell<Vec<InstanceId>> = RefCell::default();
}

pub fn method_for(condition: &str) -> StringName {
    StringName::from(&format!("_condition_{}", condition.replace('.', "_")))
}

pub fn request(brain: &Gd<Node>) {
    WAITING.with_borrow_mut(|waiting| waiting.push(brain.instance_id()));
}

/// It runs scripts.
pub fn before_step(frame: &Frame) {
    for id in WAITING.take() {
        // Any script may free any brain.
        let alive = || Gd::<Node>::try_from_instance_id(id).ok();
        let keys = alive().and_then(|brain| with_mind(&brain, |mind| mind.conditions.clone()));
        for key in keys.iter().flat_map(|keys| keys.iter()) {
            let Some(answer) = alive().map(|brain| ask(&brain, key)) else { break };
            let Some(brain) = alive() else { break };
            if answer.is_err()
                && with_mind(&brain, |mind| mind.unhandled.insert(format!("condition {key}")))
                    == Some(true)
            {
                report(&brain, answer.clone());
            }
            if let Some(handle) = with_mind(&brain, |mind| mind.handle()).flatten() {
                let value = Value::Bool(answer.unwrap_or(false));
                with_world(frame.space, |world| {
                    world.set_brain_value(handle, key.as_str(), value).ok()
                });
            }
        }
    }
}

fn ask(brain: &Gd<Node>, key: &str) -> Outcome<bool> {
    let method = method_for(key);
    let Some(handler) = handlers_of(brain).into_iter().find(|node| node.has_method(&method)) else {
        refuse!(
            "nothing answers the condition \"{key}\", so it is false; write {method}() -> bool"
        );
    };
    let answer = Callable::from_object_method(&handler, &method).callv(&VarArray::new());
    match answer.try_to() {
        Ok(truth) => Ok(truth),
        Err(_) => refuse!("{method} must return a bool at once, but returns {answer}"),
    }
}
