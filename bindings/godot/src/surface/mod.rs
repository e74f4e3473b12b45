//! Surfaces: ground that is gathered from the scene, baked, saved and queried.

mod ground;
mod import;
mod node;
mod queries;
mod resource;
mod scan;
mod shapes_2d;
mod shapes_3d;
mod tile_map;

pub use ground::moved;
pub use import::{import_piece, revision_of};
pub use resource::{Baked, WayfoldNavMesh};
pub use scan::{Geometry, Scan, Scope};
pub use shapes_2d::{capsule, rectangle, ring};
