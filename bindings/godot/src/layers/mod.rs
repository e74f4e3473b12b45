//! The nodes for flow fields, perception, tactics and brains.

use crate::runtime::Frame;

/// Called after every node's `before_step`.
pub fn before_step(_frame: &mut Frame) {}

/// Called after every node's `after_step`, and before any signal.
pub fn after_step(_frame: &mut Frame) {}
