//! Avoidance and locomotion, as pure functions. They need no navmesh.

pub(crate) mod half_planes;
pub(crate) mod locomotion;
pub(crate) mod neighbours;
pub(crate) mod orca;

pub use locomotion::{Locomotion, Movement};
