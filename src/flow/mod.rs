//! Cost grids, and fields that lead any number of followers to one goal.

mod footprint;
mod from_navmesh;
mod grid;
mod layout;
mod tiles;

pub use footprint::Footprint;
pub use grid::{CostGrid, FootprintId};
pub use layout::GridLayout;
