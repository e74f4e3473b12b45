//! Packages the Unity package, and tests it against a double of Unity.

mod contents;
mod editor;
mod meta;
mod porting;
mod suite;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::Result;

use crate::dist::{self, Library, Profile};
use crate::places::in_repository;
use contents::Form;
pub use suite::test;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Run some of the tests, or the shipped ones in Unity. `cargo xtask test unity` runs all on the double.
    Test(suite::Options),
    /// Write only the Unity package into dist/.
    Dist,
}

impl Task {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Test(options) => suite::run_some(&options),
            Self::Dist => {
                package(&[dist::build("wayfold", Profile::Release)?], &in_repository("dist"))
            }
        }
    }
}

/// Writes the package into `folder`, in both its forms.
pub fn package(libraries: &[Library], folder: &Path) -> Result<()> {
    contents::gather(Form::Assets, libraries)?.write_zip(&folder.join("wayfold-unity.zip"))?;
    contents::gather(Form::Package, libraries)?.write_tar_gz(&folder.join("wayfold-unity.tgz"))
}
