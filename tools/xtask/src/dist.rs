//! Builds the native libraries, and the engine packages that hold them.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::PathBuf;

use anyhow::Result;

use crate::places::{in_repository, in_target};
use crate::process::{cargo, run};
use crate::{godot, unity};

#[derive(Clone, Copy)]
pub enum Profile {
    /// Quick to build, with overflow checks: for tests.
    Development,
    Release,
}

/// A shared library, built for one platform.
pub struct Library {
    /// As [`OS`] and [`ARCH`] name them.
    pub system: &'static str,
    pub architecture: &'static str,
    pub path: PathBuf,
}

/// Builds the shared library of a package for this machine.
pub fn build(package: &str, profile: Profile) -> Result<Library> {
    let (name, folder) = match profile {
        Profile::Development => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    run(&mut cargo(&format!("build -p {package} --profile {name} --locked")))?;
    let file = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", package.replace('-', "_"));
    Ok(Library { system: OS, architecture: ARCH, path: in_target(folder).join(file) })
}

pub fn write_all() -> Result<()> {
    let folder = in_repository("dist");
    unity::package(&[build("wayfold", Profile::Release)?], &folder)?;
    godot::package(&[build("wayfold-godot", Profile::Release)?], &folder)
}
