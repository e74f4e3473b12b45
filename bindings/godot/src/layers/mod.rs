//! The nodes for flow fields, perception, tactics, chance and brains.

mod brain;
mod chance;
mod flow;
mod lease;
pub mod lookup;
mod senses;
mod tactics;

use godot::prelude::*;
use wayfold::world::FieldHandle;

use crate::runtime::Frame;
use crate::space::Space;
pub use brain::{shut_down, start_up};
pub use lease::{
    all_leases, forget_leases, has_leases, keeping_leases, remove_unleased, with_lease,
};

/// What a saved state keeps of these layers besides their nodes.
pub struct Saved {
    register: lease::Register,
    actions: Vec<brain::SavedAction>,
}

impl Saved {
    pub fn take(space: Space) -> Self {
        Self { register: lease::Register::copy(space), actions: brain::save_actions(space) }
    }

    /// `is_back` says whether a node that was in the tree still is.
    pub fn restore(&self, is_back: &dyn Fn(InstanceId) -> Option<bool>, frame: &mut Frame) {
        self.register.restore(is_back, frame.space);
        brain::restore_actions(&self.actions, frame);
    }
}

/// Ends what brains have asked of scripts. It runs scripts.
pub fn cancel_actions(space: Space) {
    lease::all_owners(space).into_iter().for_each(|node| brain::cancel_all(node, space));
}

/// `None` if the node is no flow field, and `Some(None)` while it has no ground.
pub fn field_of(node: &Gd<Node>) -> Option<Option<FieldHandle>> {
    let space = Space::BOTH.into_iter().find(|&space| lookup::is::<FieldHandle>(node, space))?;
    Some(lease::handle_of(node, space))
}

/// Called after every node's `before_step`.
pub fn before_step(frame: &mut Frame) {
    senses::before_step(frame);
    brain::before_step(frame);
}

/// Called after every node's `after_step`, and before any signal.
pub fn after_step(frame: &mut Frame) {
    senses::after_step(frame);
    brain::after_step(frame);
    lease::forget_departed(frame.space);
}
