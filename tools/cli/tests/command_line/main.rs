//! Runs the `wayfold` binary as a user or a script would.

mod bake;
mod brain;
mod crowd;
mod failures;
mod flow;
mod levels;
mod path;
mod pictures;
mod support;
