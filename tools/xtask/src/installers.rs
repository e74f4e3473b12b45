//! Installs tools from PyPI and conda-forge into folders of their own.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::apt;
use crate::places::tool_folder;
use crate::process::{run, succeeds};

/// The folder of programs in the tool folder `name`. Installs the packages unless `probe` runs.
pub fn from_pypi(name: &str, packages: &[&str], probe: &str) -> Result<PathBuf> {
    let folder = tool_folder(name);
    let programs = folder.join(if cfg!(windows) { "Scripts" } else { "bin" });
    if !succeeds(Command::new(programs.join(probe)).arg("--version")) {
        let python = if cfg!(windows) { "python" } else { "python3" };
        if !succeeds(Command::new(python).args(["-c", "import ensurepip"])) {
            ensure!(apt::is_available(), "install Python 3 with pip, then try again");
            apt::install(&["python3-venv"])?;
        }
        run(Command::new(python).args(["-m", "venv", "--clear"]).arg(&folder))?;
        run(Command::new(programs.join("pip")).args(["install", "--quiet"]).args(packages))?;
    }
    Ok(programs)
}

pub fn from_conda_forge(folder: &Path, arguments: &[&str]) -> Result<()> {
    ensure!(
        succeeds(Command::new("micromamba").arg("--version")),
        "or install micromamba, and this task will fetch what it needs"
    );
    run(Command::new("micromamba")
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"])
        .arg("--prefix")
        .arg(folder)
        .args(arguments))
}
