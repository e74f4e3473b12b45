//! Level files and generated levels for the command line, benchmarks and tests. Y is up.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

pub mod demo;
mod error;
mod gltf;
mod grid;
mod level;
mod mesh;
mod obj;
mod polygon;
mod queries;
pub mod reference;
mod road_town;
pub mod shapes;
mod text;

pub use error::ReadError;
pub use grid::Grid;
pub use level::Level;
pub use mesh::{Mesh, flatten};
pub use queries::{read_lengths, read_pairs};
pub use road_town::{Block, RoadTown};
