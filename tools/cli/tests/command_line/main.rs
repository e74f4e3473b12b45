//! Runs the `wayfold` binary as a user or a script would.

mod bake;
mod crowd;
mod failures;
mod path;
mod pictures;
mod support;
