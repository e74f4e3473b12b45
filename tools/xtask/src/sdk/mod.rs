//! Generates, packs and tests the C and C++ SDK, and guards the ABI.

mod baseline;
mod consumers;
mod cpp;
mod git;
mod hardening;
mod package;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::csharp::generator::abi::Abi;
use crate::dist::{self, Library, Profile};
use crate::places::{in_repository, in_target};
use crate::process::run;
use crate::requirement::{Requirement, provide};
pub use consumers::CROWD_ENDING;
pub use package::{package, system_libraries};

const WARNINGS: &str = "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror";

#[derive(clap::Subcommand)]
pub enum Task {
    /// Write the generated parts of include/wayfold.hpp again from include/wayfold.h.
    Generate,
    /// Add what include/wayfold.h has gained to sdk/abi-baseline.txt.
    Baseline {
        /// Start again from the header as it is, even if that breaks earlier programs.
        #[arg(long)]
        reset: bool,
    },
    /// Build a crate and install the command line from this repository's last commit, through git.
    Git,
    /// Run some of the tests. `cargo xtask test sdk` runs them all.
    Test {
        #[arg(value_enum, required = true)]
        suites: Vec<Suite>,
    },
    /// Make random calls for longer than the tests do, or repeat an episode that failed.
    Shake(hardening::Options),
    /// Check that the heap stays flat while agents come and go.
    Churn {
        #[arg(long, default_value_t = 5000)]
        agents: u32,
        /// Of simulated time
        #[arg(long, default_value_t = 60)]
        minutes: u32,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Suite {
    /// The header against the baseline.
    Abi,
    /// The C++ layer.
    Cpp,
    /// The examples, built from the archive alone.
    Archive,
    /// Random calls, leaks and limits.
    Hardening,
}

impl Task {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Generate => cpp::write(&Abi::read()?),
            Self::Baseline { reset } => baseline::write(&Abi::read()?, reset),
            Self::Churn { agents, minutes } => hardening::churn(&library()?, agents, minutes),
            Self::Git => git::test(),
            Self::Test { suites } => test_some(&suites),
            Self::Shake(options) => hardening::shake(&Abi::read()?, &library()?, &options),
        }
    }
}

/// All that the tests need on this system.
pub fn requirements() -> Vec<Requirement> {
    let mut requirements = vec![Requirement::CppCompiler];
    if cfg!(target_os = "linux") {
        requirements.extend([Requirement::CMake, Requirement::PkgConfig, Requirement::Valgrind]);
    }
    requirements
}

pub fn test() -> Result<()> {
    test_some(Suite::value_variants())
}

fn test_some(suites: &[Suite]) -> Result<()> {
    let abi = Abi::read()?;
    suites.iter().try_for_each(|suite| match suite {
        Suite::Abi => baseline::check(&abi),
        Suite::Cpp => cpp::check(&abi).and_then(|()| test_cpp(&library()?)),
        // They rely on glibc, GNU binutils and valgrind.
        Suite::Archive | Suite::Hardening if !cfg!(target_os = "linux") => {
            eprintln!("skipped: the archive and hardening tests run only on Linux.");
            Ok(())
        }
        Suite::Archive => consumers::test(&abi, &library()?),
        Suite::Hardening => hardening::test(&abi, &library()?),
    })
}

fn library() -> Result<Library> {
    provide(&[Requirement::CCompiler, Requirement::CppCompiler])?;
    dist::build("wayfold", Profile::Development)
}

fn test_cpp(library: &Library) -> Result<()> {
    let plain = "-std=c++17 -fno-exceptions -fno-rtti";
    run(&mut Command::new(compile("layer", &["sdk/tests/layer.cpp"], plain, library)?))?;
    run(&mut Command::new(compile("modern", &["sdk/tests/modern.cpp"], "-std=c++20", library)?))
}

/// Where test programs are built and write their files.
fn scratch() -> Result<PathBuf> {
    let folder = in_target("sdk");
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Builds a C++ program against the shared library, with warnings as errors.
fn compile(
    name: &str,
    sources: &[impl AsRef<Path>],
    flags: &str,
    library: &Library,
) -> Result<PathBuf> {
    let program = scratch()?.join(name);
    let folder = library.path.parent().context("a library has no folder")?;
    run(Requirement::CppCompiler
        .compiler()
        .args(flags.split(' ').chain(WARNINGS.split(' ')))
        .args(["-pthread", "-I"])
        .arg(in_repository("include"))
        .args(sources.iter().map(in_repository))
        .arg(&library.path)
        .arg(format!("-Wl,-rpath,{}", folder.display()))
        .arg("-o")
        .arg(&program))?;
    Ok(program)
}

/// The ABI of a header with one section and no hints.
#[cfg(test)]
fn abi_of(declarations: &str) -> Abi {
    Abi::parse(&format!("\n// -----\n// Test\n// -----\n{declarations}\n"), "").unwrap()
}
