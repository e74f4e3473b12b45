//! Development tasks, run as `cargo xtask`.

mod apt;
mod archive;
mod csharp;
mod dist;
mod fuzz;
mod godot;
mod installers;
mod places;
mod process;
mod requirement;
mod sdk;
mod testing;
mod unity;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use process::{cargo, run};
use requirement::{PEERS, provide};

/// Development tasks for Wayfold.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what the tests need, then run them all.
    Test {
        /// Only these parts
        #[arg(value_enum)]
        parts: Vec<testing::Part>,
    },
    /// Build the SDK and the engine packages into dist/.
    Dist(dist::Options),
    /// Test the Windows build under Wine, and the arm64 build under qemu.
    Emulate(dist::emulation::Options),
    /// Work with the C and C++ SDK.
    #[command(subcommand)]
    Sdk(sdk::Task),
    /// Work with the Godot addon.
    #[command(subcommand)]
    Godot(godot::Task),
    /// Work with the C# bindings.
    #[command(subcommand)]
    Csharp(csharp::Task),
    /// Work with the Unity package.
    #[command(subcommand)]
    Unity(unity::Task),
    /// Check formatting, clippy and the documentation, with warnings denied.
    Lint,
    /// Install Recast, Detour and Embree, then measure Wayfold beside them.
    #[command(disable_help_flag = true)]
    Bench {
        /// Passed on to the benchmark program.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Install cargo-fuzz, then fuzz the parsers.
    Fuzz(fuzz::Task),
    /// Renew the golden hash, after an intended change of behaviour.
    Golden,
    /// Generate include/wayfold.h again.
    Header,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Test { parts } => testing::test(&parts),
        Task::Dist(options) => dist::write(&options),
        Task::Emulate(options) => dist::emulation::test(&options),
        Task::Sdk(task) => task.run(),
        Task::Godot(task) => task.run(),
        Task::Csharp(task) => task.run(),
        Task::Unity(task) => task.run(),
        Task::Lint => lint(),
        Task::Fuzz(task) => task.run(),
        Task::Bench { arguments } => bench(&arguments),
        Task::Golden => {
            run(cargo("test -p wayfold --test determinism golden").env("WAYFOLD_RENEW", "golden"))
        }
        Task::Header => {
            run(cargo("test -p wayfold --test header").env("WAYFOLD_UPDATE_HEADER", "1"))
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn lint() -> Result<()> {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --workspace --all-targets -- -D warnings"))?;
    godot::lint()?;
    run(cargo("doc --no-deps -p wayfold").env("RUSTDOCFLAGS", "-D warnings"))
}

fn bench(arguments: &[OsString]) -> Result<()> {
    provide(&PEERS)?;
    run(cargo("run --release -p wayfold-bench --features rust-peers --").args(arguments))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bench_passes_on_every_argument_including_help() {
        let passed = ["--help", "bake", "--rounds", "3"];
        let Task::Bench { arguments } = Task::parse_from(["xtask", "bench"].iter().chain(&passed))
        else {
            panic!("parsed as another task");
        };
        assert_eq!(arguments, passed);
    }
}
