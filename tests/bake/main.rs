//! The voxel baker, generated links and the navmesh file, through the public interface.

mod errors;
mod file;
mod levels;
mod limits;
mod links;
mod oracle;
mod placement;
mod shapes;
mod solids;
mod storeys;
mod support;
mod tiles;
mod volumes;
