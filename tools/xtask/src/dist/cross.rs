//! Finds or installs what Cargo needs to build for another platform.

use std::env::{self, consts::OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::platform::Platform;
use crate::installers;
use crate::places::tool_folder;
use crate::process::{self, output, succeeds};

const ZIG_PACKAGES: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];
/// The oldest that Rust supports.
const GLIBC: &str = "2.17";
/// Android 5, the oldest that the NDK supports.
const ANDROID_API_LEVEL: u32 = 21;

/// Fails if the platform needs a vendor's SDK that this machine lacks.
pub fn check_sdk(platform: &Platform) -> Result<()> {
    match platform.system {
        "android" => android_linker(platform).map(drop),
        "ios" => {
            let mut find = Command::new("xcrun");
            let is_found = succeeds(find.args(["--sdk", "iphoneos", "--show-sdk-path"]));
            ensure!(is_found, "{platform} needs a Mac with Xcode");
            Ok(())
        }
        _ => Ok(()),
    }
}

/// `cargo SUBCOMMAND --release` for a platform.
pub fn cargo(platform: &Platform, subcommand: &str) -> Result<Command> {
    let Some(triple) = platform.triple else {
        return Ok(process::cargo(&format!("{subcommand} --release --locked")));
    };
    check_sdk(platform)?;
    let is_native = platform.is_msvc() || (platform.system == "macos" && OS == "macos");
    let mut command = match platform.system {
        "android" | "ios" => process::cargo(subcommand),
        _ if is_native => process::cargo(subcommand),
        _ => zigbuild(subcommand)?,
    };
    let glibc = if platform.system == "linux" { format!(".{GLIBC}") } else { String::new() };
    command.args(["--release", "--locked", "--target", &format!("{triple}{glibc}")]);
    if platform.system == "android" {
        command.env(target_variable(platform, "LINKER"), android_linker(platform)?);
    }
    if platform.is_msvc() {
        // So that players need no Visual C++ runtime.
        command.env(target_variable(platform, "RUSTFLAGS"), "-Ctarget-feature=+crt-static");
    }
    if !has_standard_library(triple)? {
        command.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        command.env("__CARGO_TESTS_ONLY_SRC_ROOT", standard_library_source(triple)?);
    }
    Ok(command)
}

/// The variable that gives Cargo a setting for one platform.
pub fn target_variable(platform: &Platform, setting: &str) -> String {
    let triple = platform.triple.unwrap_or_default().to_uppercase().replace('-', "_");
    format!("CARGO_TARGET_{triple}_{setting}")
}

/// Zig's C compiler for Linux or Windows.
pub fn c_compiler(platform: &Platform) -> Result<Command> {
    let mut command = Command::new(zig_programs()?.join("python"));
    let target = format!("{}-{}-gnu", platform.architecture, platform.system);
    command.args(["-m", "ziglang", "cc", "-target", &target]);
    Ok(command)
}

fn zig_programs() -> Result<PathBuf> {
    installers::from_pypi("cargo-zigbuild", &ZIG_PACKAGES, "cargo-zigbuild")
}

fn zigbuild(subcommand: &str) -> Result<Command> {
    let programs = zig_programs()?;
    let mut command = Command::new(programs.join("cargo-zigbuild"));
    command.env("CARGO_ZIGBUILD_PYTHON_PATH", programs.join("python")).arg(subcommand);
    Ok(command)
}

fn android_linker(platform: &Platform) -> Result<PathBuf> {
    let ndk = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"].into_iter().find_map(env::var_os);
    let ndk = ndk.with_context(|| format!("{platform} needs an NDK, named in ANDROID_NDK_HOME"))?;
    // The NDK has one folder for both kinds of Mac.
    let host = if OS == "macos" { "darwin" } else { OS };
    let triple = platform.triple.unwrap_or_default().replace("armv7", "armv7a");
    let ending = if cfg!(windows) { ".cmd" } else { "" };
    let linker = Path::new(&ndk).join(format!(
        "toolchains/llvm/prebuilt/{host}-x86_64/bin/{triple}{ANDROID_API_LEVEL}-clang{ending}"
    ));
    ensure!(linker.exists(), "{platform} needs {}", linker.display());
    Ok(linker)
}

fn rustc(arguments: &[&str]) -> Result<String> {
    Ok(output(Command::new("rustc").args(arguments))?.trim().to_owned())
}

/// Has rustup add it, if that works.
fn has_standard_library(triple: &str) -> Result<bool> {
    let folder = rustc(&["--print", "target-libdir", "--target", triple])?;
    Ok(Path::new(&folder).exists()
        || succeeds(Command::new("rustup").args(["target", "add", triple])))
}

fn standard_library_source(triple: &str) -> Result<PathBuf> {
    const SOURCE: &str = "lib/rustlib/src/rust/library";
    let own = Path::new(&rustc(&["--print", "sysroot"])?).join(SOURCE);
    if own.exists() {
        return Ok(own);
    }
    let version = rustc(&["--version"])?;
    let version = version.split(' ').nth(1).context("rustc gives no version")?;
    let folder = tool_folder(&format!("rust-src-{version}"));
    if !folder.join(SOURCE).exists() {
        installers::from_conda_forge(&folder, &["--no-deps", &format!("rust-src={version}")])
            .with_context(|| format!("`rustup target add {triple}` fails"))?;
    }
    Ok(folder.join(SOURCE))
}
