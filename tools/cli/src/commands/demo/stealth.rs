//! The stealth scene.

use anyhow::{Result, bail};
use wayfold::Workers;

#[derive(serde::Serialize)]
pub struct Report {}

/// Returns the report and the picture.
pub fn run(_: &Workers) -> Result<(Report, Vec<u8>)> {
    bail!("not built")
}

impl std::fmt::Display for Report {
    fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
        Ok(())
    }
}
