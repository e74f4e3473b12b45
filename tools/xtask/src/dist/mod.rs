//! Builds the native libraries, and the SDK and engine packages that hold them.

mod cross;
pub mod emulation;
pub mod notices;
mod platform;
pub mod stage;
mod universal;

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::places::{in_repository, in_target};
use crate::process::{cargo, run};
use crate::{godot, sdk, unity};
use platform::{PLATFORMS, Platform};

#[derive(Clone, Copy)]
pub enum Profile {
    /// Quick to build, with overflow checks: for tests.
    Development,
    Release,
}

/// A library, built for one platform.
pub struct Library {
    /// As [`OS`] and [`ARCH`] name them. On macOS the architecture can be `universal`.
    pub system: &'static str,
    pub architecture: &'static str,
    pub path: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Product {
    /// The C library, for the SDK and the Unity package.
    Core,
    /// The extension, for the Godot addon.
    Godot,
}

impl Product {
    fn package(self) -> &'static str {
        match self {
            Self::Core => "wayfold",
            Self::Godot => "wayfold-godot",
        }
    }
}

#[derive(clap::Args)]
pub struct Options {
    /// Build for Linux, Windows and macOS, and for Android and iOS if their SDKs are here
    #[arg(long, conflicts_with = "platforms")]
    all: bool,
    /// Build for these platforms, and not for this machine
    #[arg(long, value_enum, value_delimiter = ',')]
    platforms: Vec<Platform>,
    /// Leave out the other library and its packages
    #[arg(long, value_enum)]
    only: Option<Product>,
    /// Leave the libraries in target/dist, and write no package
    #[arg(long)]
    build_only: bool,
    /// Build nothing, and pack every library that is in target/dist
    #[arg(long, conflicts_with_all = ["all", "platforms", "build_only"])]
    pack_only: bool,
}

static ARE_DEVELOPMENT_BUILDS_KEPT: AtomicBool = AtomicBool::new(false);

/// Says that the development libraries are up to date, so that [`build`] takes them as they are.
pub fn keep_development_builds() {
    ARE_DEVELOPMENT_BUILDS_KEPT.store(true, Ordering::Relaxed);
}

/// Builds the shared library of a package for this machine.
pub fn build(package: &str, profile: Profile) -> Result<Library> {
    let (name, folder) = match profile {
        Profile::Development => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    let is_kept = ARE_DEVELOPMENT_BUILDS_KEPT.load(Ordering::Relaxed);
    if !(is_kept && matches!(profile, Profile::Development)) {
        run(&mut cargo(&format!("build -p {package} --profile {name} --locked")))?;
    }
    let file = Platform::HOST.shared_library(package);
    Ok(Library { system: OS, architecture: ARCH, path: in_target(folder).join(file) })
}

pub fn write(options: &Options) -> Result<()> {
    let platforms = chosen_platforms(options);
    let products = Product::value_variants().iter().copied();
    for product in products.filter(|&product| options.only.is_none_or(|only| only == product)) {
        let libraries: Vec<_> = if options.pack_only {
            let staged = platforms.iter().map(|platform| stage::library(platform, product));
            staged.filter(|library| library.path.exists()).collect()
        } else {
            platforms.iter().map(|it| stage::build(it, product)).collect::<Result<_>>()?
        };
        ensure!(!libraries.is_empty(), "target/dist has no build of {}", product.package());
        if !options.build_only {
            pack(product, universal::merge(libraries, &stage::folder("macos", "universal"))?)?;
        }
    }
    Ok(())
}

fn chosen_platforms(options: &Options) -> Vec<Platform> {
    if options.pack_only {
        return PLATFORMS.into();
    }
    if !options.all {
        let is_named = |platform: &Platform| options.platforms.contains(platform);
        let named: Vec<_> = PLATFORMS.into_iter().filter(is_named).collect();
        return if named.is_empty() { vec![Platform::HOST] } else { named };
    }
    let has_sdk = |platform: &Platform| {
        cross::check_sdk(platform).inspect_err(|error| eprintln!("skipped: {error}")).is_ok()
    };
    PLATFORMS.into_iter().filter(has_sdk).collect()
}

fn pack(product: Product, mut libraries: Vec<Library>) -> Result<()> {
    let folder = in_repository("dist");
    for Library { system, architecture, .. } in &libraries {
        eprintln!("packing {} for {system}-{architecture}", product.package());
    }
    if product == Product::Godot {
        return godot::package(&libraries, &folder);
    }
    sdk::package(&libraries, &folder)?;
    // Unity links a plugin into an iOS player.
    for library in libraries.iter_mut().filter(|library| library.system == "ios") {
        library.path.set_extension("a");
    }
    unity::package(&libraries, &folder)
}
