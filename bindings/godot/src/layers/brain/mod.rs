//! Brains, their definitions, and the actions that they ask of scripts.

mod action;
mod blackboard;
mod definition;
mod dispatch;
mod label;
mod mind;
mod node;

pub use dispatch::{SavedAction, after_step, cancel_all, restore_actions, save_actions};
