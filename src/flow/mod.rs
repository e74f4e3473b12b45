//! Cost grids and flow fields.
