//! Surfaces: ground that is gathered from the scene, baked, saved and queried.

mod ground;
pub mod implicit;
mod import;
mod node;
mod overlay;
mod queries;
mod resource;
mod scan;
mod shapes_2d;
mod shapes_3d;
mod sources;
mod tile_map;
mod tile_watch;
mod uncovered;

pub use ground::moved;
pub use implicit::Implicit;
pub use import::{Revision, import_piece, import_settings, polygons_of, resource_class};
pub use resource::{Baked, WayfoldNavMesh};
pub use scan::{Geometry, Scan, Scope};
pub use shapes_2d::{capsule, rectangle, ring};
pub use tile_map::navigation_rings;
pub use tile_watch::{
    Chunk, TileWatch, cells_of, flush_all as flush_tile_maps, layers_of, notify as notify_cells,
};
