//! Sight, hearing and memory.

mod mesh;
mod occluders;
mod shape;
mod tree;
mod triangles;

pub(crate) use occluders::Placement;
pub use occluders::{Obstruction, OccluderId, OccluderSettings, Occluders};
pub use shape::OccluderShape;
