//! Navmeshes, paths, crowds, senses and decisions for games.
//!
//! [`world::World`] owns everything and works in world space; the C ABI is a thin layer over it.
//! Each layer is also usable alone, in a surface's local space: [`bake`] makes a
//! [`navmesh::NavMesh`], [`path`] searches it, and [`crowd`] walks agents across it. [`flow`] leads
//! armies and [`steering`] bodies that have no navmesh. [`perception`] sees and hears, [`tactics`]
//! chooses places, and [`decision`] and [`chance`] choose what to do.
//!
//! Y is up. Lengths are in the level's own unit, called metres here. The same calls give the
//! same bits on any number of threads.

pub mod bake;
pub mod chance;
pub mod crowd;
pub mod debug;
pub mod decision;
pub mod flow;
pub mod geometry;
pub mod navmesh;
pub mod path;
pub mod perception;
pub mod steering;
pub mod tactics;
pub mod world;

mod bytes;
mod chunked;
mod copy_on_write;
mod error;
mod ffi;
mod float_mode;
mod groups;
mod hash;
mod paged;
mod random;
mod resumable;
mod shared_array;
mod simd;
mod slots;
mod stored;
mod workers;

pub use error::{Error, ErrorKind, Result};
pub use glam::{Affine3A, Quat, UVec2, Vec2, Vec3};
pub use random::Random;
pub use workers::Workers;
