//! Exact 2D bakes, and obstacles carved from finished navmeshes.

mod carving;
mod grids;
mod oracle;
mod outlines;
mod refusals;
mod support;
