//! The platforms that a release is built for.

use std::env::consts::{ARCH, OS};
use std::fmt;

use clap::ValueEnum;
use clap::builder::PossibleValue;

#[derive(Clone, Copy, PartialEq)]
pub struct Platform {
    pub system: &'static str,
    pub architecture: &'static str,
    /// Rust's name for it, or none for whatever Cargo builds by default.
    pub triple: Option<&'static str>,
}

/// Only Windows has Microsoft's linker and libraries.
const WINDOWS_TRIPLE: &str =
    if cfg!(target_env = "msvc") { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnu" };

pub const WINDOWS: Platform = Platform::new("windows", "x86_64", WINDOWS_TRIPLE);
pub const LINUX_ARM64: Platform = Platform::new("linux", "aarch64", "aarch64-unknown-linux-gnu");

pub const PLATFORMS: [Platform; 9] = [
    Platform::new("linux", "x86_64", "x86_64-unknown-linux-gnu"),
    LINUX_ARM64,
    WINDOWS,
    Platform::new("macos", "aarch64", "aarch64-apple-darwin"),
    Platform::new("macos", "x86_64", "x86_64-apple-darwin"),
    Platform::new("android", "aarch64", "aarch64-linux-android"),
    Platform::new("android", "arm", "armv7-linux-androideabi"),
    Platform::new("android", "x86_64", "x86_64-linux-android"),
    Platform::new("ios", "aarch64", "aarch64-apple-ios"),
];

impl Platform {
    pub const HOST: Self = Self { system: OS, architecture: ARCH, triple: None };

    const fn new(system: &'static str, architecture: &'static str, triple: &'static str) -> Self {
        Self { system, architecture, triple: Some(triple) }
    }

    pub fn is_msvc(&self) -> bool {
        self.system == "windows" && cfg!(target_env = "msvc")
    }

    /// The name of the file that Cargo makes for a package.
    pub fn shared_library(&self, package: &str) -> String {
        let name = package.replace('-', "_");
        match self.system {
            "windows" => format!("{name}.dll"),
            "macos" | "ios" => format!("lib{name}.dylib"),
            _ => format!("lib{name}.so"),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{}", self.system, self.architecture)
    }
}

impl ValueEnum for Platform {
    fn value_variants<'a>() -> &'a [Self] {
        &PLATFORMS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        // Without its `string` feature, clap takes only names that last for ever.
        Some(PossibleValue::new(&*self.to_string().leak()))
    }
}
