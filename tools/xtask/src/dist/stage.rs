//! Builds a release library into `target/dist/SYSTEM-ARCHITECTURE`. Those folders can be gathered
//! from several machines, and packed on one.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::platform::Platform;
use super::{Library, Product, cross};
use crate::csharp::generator::abi::Abi;
use crate::places::in_target;
use crate::process::run;

/// Every name that a static or import library can have.
pub const COMPANIONS: [&str; 4] =
    ["libwayfold.a", "libwayfold.dll.a", "wayfold.lib", "wayfold.dll.lib"];

pub(super) fn folder(system: &str, architecture: &str) -> PathBuf {
    in_target(format!("dist/{system}-{architecture}"))
}

pub(super) fn library(platform: &Platform, product: Product) -> Library {
    let Platform { system, architecture, .. } = *platform;
    let path = folder(system, architecture).join(platform.shared_library(product.package()));
    Library { system, architecture, path }
}

pub(super) fn build(platform: &Platform, product: Product) -> Result<Library> {
    let file = platform.shared_library(product.package());
    let mut cargo = cross::cargo(platform, "rustc")?;
    cargo.args(["--package", product.package(), "--lib"]);
    if product == Product::Core {
        // Cargo skips link-time optimisation for a crate that is an rlib too.
        cargo.args(["--crate-type", "cdylib", "--crate-type", "staticlib"]);
    }
    // A program records the library's own name, which must not be a path on this machine.
    let linking = match platform.system {
        "windows" if platform.is_msvc() || platform.triple.is_none() => None,
        "windows" => Some(list_exports(product)?.display().to_string()),
        // The padding leaves room for a signature, and for a longer name.
        "macos" | "ios" => {
            Some(format!("-Wl,-install_name,@rpath/{file},-headerpad_max_install_names"))
        }
        "android" => Some(format!("-Wl,-soname,{file},-z,max-page-size=16384")),
        _ => Some(format!("-Wl,-soname,{file}")),
    };
    run(cargo.arg("--").args(linking.map(|flags| format!("-Clink-arg={flags}"))))?;

    let path = in_target(platform.triple.unwrap_or_default()).join("release").join(file);
    let built = Library { path, ..library(platform, product) };
    copy(&built, product, &folder(platform.system, platform.architecture))
}

/// Writes a module definition for a DLL. Zig does not get Rust's own, and would export every symbol.
fn list_exports(product: Product) -> Result<PathBuf> {
    let names = match product {
        Product::Core => Abi::read()?.functions().map(|it| format!("{}\n", it.name)).collect(),
        Product::Godot => "wayfold_godot_init\n".to_owned(),
    };
    fs::create_dir_all(in_target("dist"))?;
    let path = in_target(format!("dist/{}-exports.def", product.package()));
    fs::write(&path, format!("EXPORTS\n{names}"))?;
    Ok(path)
}

/// Copies a shared library into a folder, and with the C library its static and import libraries.
pub fn copy(built: &Library, product: Product, folder: &Path) -> Result<Library> {
    fs::create_dir_all(folder)?;
    let path = folder.join(built.path.file_name().context("a library has no name")?);
    fs::copy(&built.path, &path).with_context(|| format!("cannot copy {:?}", built.path))?;
    for name in COMPANIONS.iter().filter(|_| product == Product::Core) {
        let (from, to) = (built.path.with_file_name(name), folder.join(name));
        // One from another toolchain must not be packed with this build.
        if to.exists() {
            fs::remove_file(&to)?;
        }
        if !from.exists() {
            continue;
        }
        if OS == "linux" && (built.system, built.architecture) == (OS, ARCH) {
            seal(&from, &to)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(Library { path, ..*built })
}

/// Writes a static library in which only the `wf_` functions are global. As Cargo leaves it, it
/// also has Rust's runtime, which clashes with that of any other Rust library in the game.
fn seal(from: &Path, to: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let tool = |name, arguments: &str| {
        let mut command = Command::new(name);
        command.current_dir(scratch.path()).args(arguments.split(' '));
        command
    };
    let abi = Abi::read()?;
    let roots: String = abi.functions().map(|function| format!("-u {}\n", function.name)).collect();
    fs::write(scratch.path().join("roots"), roots)?;
    // Sections in groups would still be merged with another library's, though their names are local.
    let merge = "--relocatable --gc-sections --force-group-allocation --strip-debug @roots";
    run(tool("ld", merge).arg(from).args(["-o", "wayfold.o"]))?;
    let hide = "--wildcard --keep-global-symbol=wf_* --remove-section=.llvm* wayfold.o";
    run(&mut tool("objcopy", hide))?;
    run(tool("ar", "rcsD").arg(to).arg("wayfold.o"))
}
