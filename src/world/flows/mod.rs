//! Cost grids and flow fields in world space.
