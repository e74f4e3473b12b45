//! A file for each command: its arguments, its work and its report.

pub mod bake;
pub mod brain;
pub mod crowd;
pub mod demo;
pub mod flow;
pub mod merge;
pub mod path;

use std::path::PathBuf;

use wayfold::Workers;

/// What every command is given.
pub struct Context {
    pub workers: Workers,
    pub image: Option<PathBuf>,
}
