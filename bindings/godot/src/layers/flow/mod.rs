//! Cost grids, footprints and flow fields.

mod cells;
mod course;
mod field;
mod footprint;
mod grid;
