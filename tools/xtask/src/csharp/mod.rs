//! csharp.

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
