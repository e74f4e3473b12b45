//! Measures rays.

use anyhow::{Result, bail};

use crate::scenes::Scenes;
use crate::table::Table;

pub fn run(_scenes: &Scenes, _rounds: u32) -> Result<Table> {
    bail!("not built")
}
