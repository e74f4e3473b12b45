//! Generates, tests and measures the C# bindings.

mod bench;
pub mod generator;
mod layout;
mod suite;
mod toolchain;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::dist::{self, Profile};
use crate::places::in_repository;
use crate::requirement::{Requirement, provide};
pub use suite::test;
pub use toolchain::{Assembly, Toolchain};

const BINDINGS: &str = "Wayfold.Core.dll";

#[derive(clap::Subcommand)]
pub enum Task {
    /// Write bindings/csharp/src/Generated again from include/wayfold.h.
    Generate,
    /// Run some of the tests. `cargo xtask test csharp` runs them all.
    Test(suite::Options),
    /// Time a step of many agents with its read-back, from C# and from C.
    Bench(bench::Options),
}

impl Task {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Generate => generator::write(),
            Self::Test(options) => suite::run_some(&options),
            Self::Bench(options) => bench::measure(&options),
        }
    }
}

/// The folder that holds all the sources of the bindings, and nothing else.
pub fn source_folder() -> PathBuf {
    in_bindings("src")
}

/// Every source file of the bindings.
pub fn sources() -> Result<Vec<PathBuf>> {
    files_in(&source_folder(), "cs")
}

/// The files with an extension in a folder and below it, in order.
pub fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {folder:?}"))? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_in(&path, extension)?);
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Builds the native library, and puts it where programs in `folder` find it.
pub fn place_library(folder: &Path, profile: Profile) -> Result<PathBuf> {
    copy_into(folder, &dist::build("wayfold", profile)?.path)
}

fn copy_into(folder: &Path, file: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let copy = folder.join(file.file_name().context("a file has no name")?);
    // Read whole first, since a copy of a file onto itself would empty it.
    fs::write(&copy, fs::read(file).with_context(|| format!("cannot read {file:?}"))?)?;
    Ok(copy)
}

fn in_bindings(path: &str) -> PathBuf {
    in_repository("bindings/csharp").join(path)
}

/// Compiles the bindings into `folder`, and then a program that uses them.
fn build_program(toolchain: &Toolchain, folder: &Path, program_sources: &str) -> Result<PathBuf> {
    let bindings = folder.join(BINDINGS);
    toolchain.limited_to_standard().as_ref().unwrap_or(toolchain).compile(&Assembly {
        output: bindings.clone(),
        sources: &sources()?,
        documented: true,
        ..Assembly::default()
    })?;
    let program = folder.join(program_sources).with_extension("exe");
    toolchain.compile(&Assembly {
        output: program.clone(),
        sources: &files_in(&in_bindings(program_sources), "cs")?,
        references: &[bindings],
        ..Assembly::default()
    })?;
    Ok(program)
}

/// The command that compiles a C file which may include the header.
fn compile_c(source: &Path, output: &Path) -> Result<Command> {
    provide(&[Requirement::CCompiler])?;
    let named = env::var("CC").ok().filter(|named| !named.trim().is_empty());
    let named = named.unwrap_or_else(|| "cc".to_owned());
    let words: Vec<_> =
        if Path::new(&named).exists() { vec![&*named] } else { named.split_whitespace().collect() };
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).args(["-std=c11", "-O2", "-Wall", "-Wextra", "-Werror", "-I"]);
    command.arg(in_repository("include")).arg(source).arg("-o").arg(output);
    Ok(command)
}
