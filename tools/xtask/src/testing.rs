//! Installs what the tests need, builds once, and runs them.

use anyhow::Result;
use clap::ValueEnum;

use crate::process::{cargo, run, together};
use crate::requirement::{PEERS, Requirement, provide};
use crate::{apt, csharp, dist, godot, sdk, unity};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    Rust,
    Sdk,
    Csharp,
    Unity,
    Godot,
}

/// Runs these parts, or all of them if none is named.
pub fn test(parts: &[Part]) -> Result<()> {
    let with_bench = apt::is_available() || PEERS.iter().all(|peer| peer.is_met());
    let mut packages = "--workspace --locked".to_owned();
    if !with_bench {
        packages += " --exclude wayfold-bench";
    }
    let outcome = if parts.is_empty() {
        test_all(&packages, with_bench)
    } else {
        packages += " --exclude wayfold-godot";
        parts.iter().try_for_each(|part| match part {
            Part::Rust => {
                provide(&for_rust(with_bench))?;
                build(&packages).and_then(|()| test_rust(&packages))
            }
            Part::Sdk => sdk::test(),
            Part::Csharp => csharp::test(),
            Part::Unity => unity::test(),
            Part::Godot => godot::test(),
        })
    };
    if !with_bench {
        // Said last, so that the test output does not bury it.
        let [compiler, recast, embree] = PEERS;
        eprintln!(
            "skipped: wayfold-bench was not tested. It needs {compiler}, {recast} and {embree}."
        );
    }
    outcome
}

fn test_all(packages: &str, with_bench: bool) -> Result<()> {
    provide(&[for_rust(with_bench), sdk::requirements()].concat())?;
    let install =
        || csharp::Toolchain::mono().and(csharp::Toolchain::dotnet()).and(godot::install_tools());
    together(install, || build(packages))?;
    // Another choice of packages gives the dependencies other features, and builds all again.
    dist::keep_development_builds();
    // Most of these keep only one core busy.
    let wrappers = || sdk::test().and(csharp::test()).and(unity::test()).and(godot::test());
    together(|| test_rust(packages), wrappers).map(drop)
}

fn for_rust(with_bench: bool) -> Vec<Requirement> {
    let peers = PEERS.into_iter().filter(|_| with_bench);
    [Requirement::CCompiler].into_iter().chain(peers).collect()
}

/// The C example links the library files, which `cargo test` alone does not put in place. Programs
/// are left out, since Windows cannot replace this one while it runs.
fn build(packages: &str) -> Result<()> {
    run(&mut cargo(&format!("build --lib --tests {packages}")))
}

fn test_rust(packages: &str) -> Result<()> {
    run(&mut cargo(&format!("test {packages} --no-fail-fast")))
}
