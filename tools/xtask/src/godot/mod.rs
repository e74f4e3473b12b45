//! godot.

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Task {}

impl Task {
    pub fn run(self) -> Result<()> {
        match self {}
    }
}

pub fn test() -> Result<()> {
    anyhow::bail!("not built")
}

pub fn lint() -> Result<()> {
    Ok(())
}

/// Writes the package into `folder`.
pub fn package(_libraries: &[crate::dist::Library], _folder: &std::path::Path) -> Result<()> {
    anyhow::bail!("not built")
}
