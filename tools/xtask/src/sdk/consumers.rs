//! Builds and runs the examples as a user would: outside the checkout, from the archive alone.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use flate2::read::GzDecoder;

use super::package::{NAME, folder_of, package};
use super::{WARNINGS, hardening};
use crate::csharp::generator::abi::Abi;
use crate::dist::{Library, Product, stage};
use crate::process::{expect, output, run, succeeds};
use crate::requirement::{Requirement, provide};

const GAME_LOOP_ENDING: &str = "12 of 12 agents arrived";
pub const CROWD_ENDING: &str = "24 of 24 agents";

pub fn test(abi: &Abi, library: &Library) -> Result<()> {
    provide(&[Requirement::CMake, Requirement::PkgConfig, Requirement::Valgrind])?;
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    let archive =
        package(&[stage::copy(library, Product::Core, &outside.join("stage"))?], outside)?;
    fs::remove_dir_all(outside.join("stage"))?;
    tar::Archive::new(GzDecoder::new(File::open(archive)?)).unpack(outside)?;
    let sdk = outside.join(NAME);
    let libraries = sdk.join(folder_of(library));

    let functions: BTreeSet<_> = abi.functions().map(|function| function.name.as_str()).collect();
    for (file, table) in [("libwayfold.so", "--dynamic"), ("libwayfold.a", "--extern-only")] {
        let mut list = Command::new("nm");
        let listing = output(list.args([table, "--defined-only"]).arg(libraries.join(file)))?;
        let symbols: BTreeSet<_> =
            listing.lines().filter_map(|line| line.split(' ').nth(2)).collect();
        let odd: Vec<_> = symbols.symmetric_difference(&functions).take(20).collect();
        ensure!(odd.is_empty(), "{file} and the header differ in {odd:?}");
    }
    let notices = fs::read_to_string(sdk.join("THIRD-PARTY-NOTICES.txt"))?;
    ensure!(notices.contains("rayon v") && notices.contains("Copyright"), "notices are missing");

    with_cmake(&sdk, &outside.join("build"))?;
    cmake_refuses_what_the_sdk_lacks(&sdk, &outside.join("refusals"))?;
    with_pkg_config(&sdk, &libraries, outside)
}

fn configure(source: &Path, build: &Path, sdk: &Path) -> Command {
    let mut cmake = Command::new("cmake");
    cmake.arg("-S").arg(source).arg("-B").arg(build);
    cmake.arg(format!("-DCMAKE_PREFIX_PATH={}", sdk.display()));
    cmake
}

fn with_cmake(sdk: &Path, build: &Path) -> Result<()> {
    for (setting, is_shared) in [("OFF", true), ("ON", false)] {
        output(configure(&sdk.join("examples"), build, sdk).args([
            format!("-DWAYFOLD_STATIC={setting}"),
            format!("-DCMAKE_CXX_FLAGS={WARNINGS} -fno-exceptions"),
        ]))?;
        output(Command::new("cmake").arg("--build").arg(build))?;
        let program = build.join("game_loop");
        let needs = output(Command::new("readelf").arg("--dynamic").arg(&program))?;
        // By its bare name, so that a game can ship it anywhere.
        ensure!(needs.contains("[libwayfold.so]") == is_shared, "with static {setting}: {needs}");
        expect(&mut Command::new(program), GAME_LOOP_ENDING)?;
        expect(&mut Command::new(build.join("crowd")), CROWD_ENDING)?;
    }
    Ok(())
}

fn cmake_refuses_what_the_sdk_lacks(sdk: &Path, folder: &Path) -> Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    let cases = [(version, "", true), ("99", "", false), ("0.0", "", false), ("", "none", false)];
    for (index, (version, platform, is_found)) in cases.into_iter().enumerate() {
        let project = folder.join(index.to_string());
        fs::create_dir_all(&project)?;
        // Found twice, as in a project with several folders.
        let find = format!("find_package(wayfold {version} REQUIRED)\n").repeat(2);
        let head = "cmake_minimum_required(VERSION 3.16)\nproject(probe NONE)\n";
        fs::write(project.join("CMakeLists.txt"), format!("{head}{find}"))?;
        let mut cmake = configure(&project, &project.join("build"), sdk);
        let found = succeeds(cmake.arg(format!("-DWAYFOLD_PLATFORM={platform}")));
        ensure!(
            found == is_found,
            "version `{version}` on platform `{platform}`: found is {found}"
        );
    }
    Ok(())
}

fn with_pkg_config(sdk: &Path, libraries: &Path, outside: &Path) -> Result<()> {
    let build = |mut compiler: Command, standard: &str, source: &str, linking: &str| {
        let mut ask = Command::new("pkg-config");
        ask.env("PKG_CONFIG_PATH", libraries.join("pkgconfig"));
        let flags = output(ask.args(linking.split(' ')).args(["--cflags", "wayfold"]))?;
        let flags = flags.split_whitespace().map(|flag| match flag {
            "-lwayfold" if linking.contains("--static") => "-l:libwayfold.a",
            flag => flag,
        });
        let program = outside.join(source).with_extension("");
        compiler.arg(standard).arg(sdk.join("examples").join(source)).args(flags);
        run(compiler.arg("-o").arg(&program)).map(|()| program)
    };
    let game = build(Requirement::CppCompiler.compiler(), "-std=c++17", "game_loop.cpp", "--libs")?;
    expect(Command::new(game).env("LD_LIBRARY_PATH", libraries), GAME_LOOP_ENDING)?;
    let crowd = build(Requirement::CCompiler.compiler(), "-std=c99", "crowd.c", "--static --libs")?;
    expect(&mut hardening::valgrind(&crowd), CROWD_ENDING).map(drop)
}
