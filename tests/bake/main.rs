//! The voxel baker, generated links and the navmesh file, through the public interface.

mod enclosures;
mod errors;
mod file;
mod jumps;
mod levels;
mod limits;
mod links;
mod oracle;
mod outlines;
mod placement;
mod shapes;
mod small;
mod solids;
mod stairs;
mod storeys;
mod support;
mod tiles;
mod two_sided;
mod volumes;
