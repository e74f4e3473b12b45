//! Runs the tests of the bindings on Mono and on .NET.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{
    Assembly, BINDINGS, Toolchain, build_program, compile_c, copy_into, generator, layout,
    place_library,
};
use crate::dist::Profile;
use crate::places::{in_repository, in_target};
use crate::process::run;

#[derive(clap::Args, Default)]
pub struct Options {
    /// Only the tests whose names contain this
    filter: Option<String>,
    /// Leave out .NET
    #[arg(long)]
    mono_only: bool,
    /// Use this native library, and build none
    #[arg(long)]
    library: Option<PathBuf>,
}

pub fn test() -> Result<()> {
    run_some(&Options::default())
}

pub fn run_some(options: &Options) -> Result<()> {
    generator::check()?;
    let mut toolchains = vec![Toolchain::mono()?];
    if !options.mono_only {
        toolchains.push(Toolchain::dotnet()?);
    }
    let root = in_target("csharp/tests");
    let library = match &options.library {
        Some(library) => copy_into(&root, library)?,
        None => place_library(&root, Profile::Development)?,
    };
    let layouts = layout::measure(&root)?;
    for toolchain in &toolchains {
        let folder = root.join(toolchain.name);
        let program = build_program(toolchain, &folder, "tests")?;
        if options.filter.is_none() {
            test_loading(toolchain, &program, &folder)?;
        }
        copy_into(&folder, &library)?;
        if options.filter.is_none() {
            test_manual(toolchain, &folder)?;
        }
        run(toolchain
            .command(&program)
            .args(&options.filter)
            .env("WAYFOLD_LAYOUTS", &layouts)
            .env("WAYFOLD_REPOSITORY", in_repository("")))?;
    }
    if toolchains.iter().all(|toolchain| toolchain.limited_to_standard().is_none()) {
        eprintln!("skipped: the check against .NET Standard 2.1, which needs the .NET SDK 8 or 6.");
    }
    Ok(())
}

/// Compiles and runs the first program of the manual.
fn test_manual(toolchain: &Toolchain, folder: &Path) -> Result<()> {
    let manual = fs::read_to_string(in_repository("docs/csharp.md"))?;
    let code = manual.split("```").find_map(|block| block.strip_prefix("csharp"));
    let [source, program] = ["manual.cs", "manual.exe"].map(|name| folder.join(name));
    fs::write(&source, code.context("docs/csharp.md has no program")?)?;
    toolchain.compile(&Assembly {
        output: program.clone(),
        sources: &[source],
        references: &[folder.join(BINDINGS)],
        ..Assembly::default()
    })?;
    run(&mut toolchain.command(&program))
}

/// Runs the test program beside each kind of library that must be refused.
fn test_loading(toolchain: &Toolchain, program: &Path, folder: &Path) -> Result<()> {
    let library = folder.join(format!("{DLL_PREFIX}wayfold{DLL_SUFFIX}"));
    let expect = |words: &str| run(toolchain.command(program).args(["--refused", words]));
    fs::write(&library, "not a library")?;
    expect("could not be loaded")?;
    fs::remove_file(&library)?;
    expect("could not be loaded")?;
    for (function, words) in [
        ("unsigned other(void) { return 0; }", "is not Wayfold's"),
        ("unsigned wf_abi_version(void) { return 99 << 16 | 7; }", "has ABI 99.7"),
        ("unsigned wf_abi_version(void) { return 65535; }", "has ABI 0.65535"),
    ] {
        let source = folder.join("stand_in.c");
        fs::write(&source, function)?;
        run(compile_c(&source, &library)?.args(["-shared", "-fPIC"]))?;
        expect(words)?;
    }
    Ok(())
}
