//! Cost grids, footprints and flow fields.

// Header order: grids footprints fields goals

mod fields;
mod footprints;
mod goals;
mod grids;

pub(super) use fields::wf_field;
pub(super) use grids::wf_grid;
