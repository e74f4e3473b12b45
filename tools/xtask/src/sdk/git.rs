//! Uses the repository through git, as a Rust user would. It builds all from nothing, so it is no
//! part of `cargo xtask test`.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::places::in_repository;
use crate::process::{cargo, expect, run};

pub fn test() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let root = in_repository("").to_string_lossy().replace('\\', "/");
    let address = format!("file:///{}", root.trim_matches('/'));
    let outside_cargo = |arguments: &str| {
        let mut command = cargo(arguments);
        command.current_dir(&outside).env("CARGO_TARGET_DIR", outside.path().join("target"));
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    };

    let manifest = format!(
        "[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nwayfold = {{ git = {address:?} }}\n"
    );
    fs::write(outside.path().join("Cargo.toml"), manifest)?;
    fs::create_dir(outside.path().join("src"))?;
    fs::copy(in_repository("sdk/tests/consumer.rs"), outside.path().join("src/main.rs"))?;
    expect(&mut outside_cargo("run"), "Arrived")?;

    run(outside_cargo("install --debug --locked --root . wayfold-cli --git").arg(address))?;
    let mut demo = Command::new(outside.path().join("bin/wayfold"));
    expect(demo.current_dir(&outside).arg("demo"), "arrived").map(drop)
}
