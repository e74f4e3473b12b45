//! Poses, typed bounds and exact plan geometry. Y is up; "plan" is the view from above.

mod bounds;
pub(crate) mod plan;
mod pose;
pub(crate) mod sets;

pub use bounds::{Bounds, Local, LocalBounds, World, WorldBounds};
pub use pose::Pose;
