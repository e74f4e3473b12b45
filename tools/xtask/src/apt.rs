//! Installs Debian packages.

use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{run, succeeds};

pub fn is_available() -> bool {
    succeeds(Command::new("apt-get").arg("--version"))
}

pub fn install(packages: &[&str]) -> Result<()> {
    // One unreachable source fails the update, though the others may hold the packages.
    if let Err(error) = run(apt_get().arg("update")) {
        eprintln!("warning: {error:#}");
    }
    run(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(packages))
        .with_context(|| {
            format!("run `apt-get install {}` as root, then try again", packages.join(" "))
        })
}

fn apt_get() -> Command {
    let is_root = Command::new("id")
        .arg("-u")
        .output()
        .is_ok_and(|output| output.stdout.trim_ascii() == b"0");
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    // An argument, because sudo clears the environment.
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]);
    command
}
