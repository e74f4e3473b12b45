//! The public test data, which is read in place and is not part of the repository.

mod iron_harvest;
mod levels;
mod location;

pub use iron_harvest::{PolygonMesh, Scenarios, read_polygon_mesh, read_scenarios};
pub use levels::{LEVELS, ReferenceLevel};
pub use location::{data_directory, require};
