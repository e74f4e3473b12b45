//! Brains, their definitions, and the actions that they ask of scripts.

mod action;
mod blackboard;
mod conditions;
mod debugger;
mod definition;
mod dispatch;
mod document;
mod label;
mod loader;
mod mind;
mod node;

pub use conditions::before_step;
pub use dispatch::{SavedAction, after_step, cancel_all, restore_actions, save_actions};

pub fn start_up() {
    loader::add_loader();
}

pub fn shut_down() {
    debugger::remove_capture();
    loader::remove_loader();
}
