//! Writes the `.meta` files by which Unity knows each file, folder and native library.

use std::fmt::Write;

use anyhow::{Context, Result, bail};

use crate::dist::Library;

const HEAD: &str = "  externalObjects: {}\n";
const TAIL: &str = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n";

/// The whole `.meta` of a path within the package.
pub fn text(path: &str, importer: &str) -> Vec<u8> {
    format!("fileFormatVersion: 2\nguid: {}\n{importer}{TAIL}", guid(path)).into_bytes()
}

/// Scenes refer to a script by this, so it must never change. A component's depends on its name
/// alone, so that its file can move.
pub fn guid(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_component = name.starts_with("Wayfold") && name.ends_with(".cs");
    let key = if is_component { name.to_owned() } else { path.replace('~', "") };
    // 128-bit FNV-1a. The suffix spreads a change in the last letters over all the bits.
    let start = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d_u128;
    let hash = key.bytes().chain(*b" in the Wayfold package").fold(start, |hash, byte| {
        (hash ^ u128::from(byte)).wrapping_mul(0x0100_0000_0000_0000_0000_013b)
    });
    format!("{hash:032x}")
}

pub fn folder() -> String {
    format!("folderAsset: yes\nDefaultImporter:\n{HEAD}")
}

pub fn importer(path: &str) -> String {
    match path.rsplit_once('.').map(|(_, extension)| extension) {
        Some("cs") => format!(
            "MonoImporter:\n{HEAD}  serializedVersion: 2\n  defaultReferences: []\n  \
             executionOrder: 0\n  icon: {{instanceID: 0}}\n"
        ),
        Some("asmdef") => format!("AssemblyDefinitionImporter:\n{HEAD}"),
        _ if path == "package.json" => format!("PackageManifestImporter:\n{HEAD}"),
        Some("md" | "txt" | "json") => format!("TextScriptImporter:\n{HEAD}"),
        _ => format!("DefaultImporter:\n{HEAD}"),
    }
}

/// Where a native library goes in the package, and the importer that enables it for its own
/// platform and processor alone.
pub fn plugin(library: &Library) -> Result<(String, String)> {
    let Library { system, architecture, path } = library;
    let processor = match *architecture {
        "x86_64" => "x86_64",
        "aarch64" => "ARM64",
        "arm" if *system == "android" => "ARMv7",
        "universal" if *system == "macos" => "AnyCPU",
        _ => bail!("Unity has no {system} player for {architecture}"),
    };
    let (folder, player, editor) = match *system {
        "linux" => ("Linux", "Standalone: Linux64", Some("Linux")),
        "windows" => ("Windows", "Standalone: Win64", Some("Windows")),
        "macos" => ("macOS", "Standalone: OSXUniversal", Some("OSX")),
        "android" => ("Android", "Android: Android", None),
        "ios" => ("iOS", "iPhone: iOS", None),
        _ => bail!("the Unity package has no place for a {system} library"),
    };

    let mut text = format!(
        "PluginImporter:\n{HEAD}  serializedVersion: 2\n  iconMap: {{}}\n  executionOrder: {{}}\n  \
         defineConstraints: []\n  isPreloaded: 0\n  isOverridable: 0\n  \
         isExplicitlyReferenced: 0\n  validateReferences: 1\n  platformData:\n"
    );
    let mut platform = |name: &str, enabled: bool, settings: &[String]| {
        let lines: String = settings.iter().map(|line| format!("\n        {line}")).collect();
        let settings = if settings.is_empty() { " {}" } else { &lines };
        let enabled = u8::from(enabled);
        write!(text, "  - first:\n      {name}\n    second:\n      enabled: {enabled}\n")?;
        writeln!(text, "      settings:{settings}")
    };
    let cpu = format!("CPU: {processor}");
    platform("Any: ", false, &[])?;
    let system_of_editor = format!("OS: {}", editor.unwrap_or("AnyOS"));
    let settings = [cpu.clone(), "DefaultValueInitialized: true".to_owned(), system_of_editor];
    platform("Editor: Editor", editor.is_some(), &settings)?;
    platform(player, true, &[cpu])?;

    let name = path.file_name().context("a library has no file name")?.to_string_lossy();
    Ok((format!("Plugins/{folder}/{architecture}/{name}"), text))
}
