//! Cost grids and flow fields.

// Header order:
