//! Runs the targets in `fuzz/` with cargo-fuzz.

use std::fs;
use std::process::Command;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::places::{in_repository, tool_folder};
use crate::process::{cargo, run, succeeds};
use crate::requirement::{Requirement, provide};

const CARGO_FUZZ: &str = "cargo-fuzz@0.13.1";

#[derive(Args)]
pub struct Task {
    /// Only these targets
    #[arg(value_enum)]
    targets: Vec<Target>,
    /// How long each runs
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Navmesh,
    Snapshot,
    Brain,
    Map,
}

impl Task {
    pub fn run(self) -> Result<()> {
        // libFuzzer is C++, and is built from source.
        provide(&[Requirement::CppCompiler])?;
        let folder = tool_folder("cargo-fuzz");
        let program = folder.join("bin/cargo-fuzz");
        if !succeeds(Command::new(&program).arg("--version")) {
            run(cargo("install --debug --locked --root").arg(&folder).arg(CARGO_FUZZ))?;
        }
        // It starts from the versions of dependencies that the library is tested with.
        fs::copy(in_repository("Cargo.lock"), in_repository("fuzz/Cargo.lock"))?;
        let all = Target::value_variants();
        let targets = if self.targets.is_empty() { all } else { &self.targets };
        for target in targets.iter().filter_map(Target::to_possible_value) {
            let corpus = in_repository("fuzz/corpus").join(target.get_name());
            fs::create_dir_all(&corpus)?;
            // The parsers are safe code, so a sanitiser would only slow them down.
            run(Command::new(&program)
                .args(["run", "--sanitizer=none", "--codegen-units=16", target.get_name(), "--"])
                .args(["-timeout=20", "-print_final_stats=1"])
                .arg(format!("-max_total_time={}", self.seconds))
                .current_dir(in_repository(""))
                .env("RUSTC_BOOTSTRAP", "1")
                .env("WAYFOLD_FUZZ_SEEDS", corpus))?;
        }
        Ok(())
    }
}
