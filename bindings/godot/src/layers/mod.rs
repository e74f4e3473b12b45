//! The nodes for flow fields, perception, tactics and brains.

use godot::prelude::*;
use wayfold::world::FieldHandle;

use crate::runtime::Frame;

/// `None` unless the node is a flow field, and `Some(None)` while that is not in the world.
pub fn field_of(_node: &Gd<Node>) -> Option<Option<FieldHandle>> {
    None
}

/// Called after every node's `before_step`.
pub fn before_step(_frame: &mut Frame) {}

/// Called after every node's `after_step`, and before any signal.
pub fn after_step(_frame: &mut Frame) {}
