//! Builds C programs against the library of this test run, and runs them.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];

pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

/// Cargo puts the shared library beside the test programs.
pub fn library() -> PathBuf {
    let name = format!("{}wayfold{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX);
    env::current_exe().unwrap().with_file_name(name)
}

/// The C compiler, with the header in reach and warnings as errors.
pub fn compiler() -> Command {
    let mut command = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    command.args(WARNINGS).arg("-I").arg(in_repository("include"));
    command
}

/// Returns what a command printed.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{printed}{errors}", output.status);
    printed
}

/// Compiles a C99 file. No two tests may use one `name`.
pub fn build(source: impl AsRef<Path>, name: &str) -> PathBuf {
    let library = library();
    let directory = library.parent().unwrap();
    let program = scratch().join(format!("abi-{name}"));
    run(compiler()
        .args(["-std=c99", "-g", "-pthread", "-o"])
        .args([&program, &in_repository(source), &library])
        .arg(format!("-Wl,-rpath,{}", directory.display()))
        .arg("-lm"));
    program
}
