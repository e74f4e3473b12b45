//! Writes the SDK archive. Each platform has a folder of its own under `lib/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::archive::Archive;

use crate::dist::stage::COMPANIONS;
use crate::dist::{Library, notices};
use crate::places::in_repository;

/// The name of the archive, and of the one folder in it.
pub const NAME: &str = "wayfold-sdk";

/// Paths in the archive, and where each comes from.
const COPIES: [(&str, &str); 11] = [
    ("README.md", "sdk/package/README.md"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("include", "include"),
    ("docs", "docs"),
    ("examples/CMakeLists.txt", "examples/CMakeLists.txt"),
    ("examples/brains", "examples/brains"),
    ("examples/crowd.c", "examples/crowd.c"),
    ("examples/game_loop.cpp", "examples/game_loop.cpp"),
    ("lib/cmake/wayfold/wayfold-config.cmake", "sdk/package/wayfold-config.cmake"),
    ("lib/cmake/wayfold/wayfold-config-version.cmake", "sdk/package/wayfold-config-version.cmake"),
];

/// The folder of a library within the SDK.
pub fn folder_of(library: &Library) -> String {
    format!("lib/{}-{}", library.system, library.architecture)
}

/// Writes the archive into `folder`, and returns its path. The static library, and on Windows the
/// import library, must lie beside each shared one.
pub fn package(libraries: &[Library], folder: &Path) -> Result<PathBuf> {
    let mut archive = Archive::default();
    for (name, source) in COPIES {
        archive.add(&format!("{NAME}/{name}"), &in_repository(source))?;
    }
    notices::add(&mut archive, NAME, "wayfold")?;
    for library in libraries {
        add_platform(&mut archive, library)?;
    }
    for (name, contents) in &mut archive.files {
        if name.ends_with(".cmake") || name.ends_with(".pc") {
            let text = str::from_utf8(contents)?.replace("@VERSION@", env!("CARGO_PKG_VERSION"));
            *contents = text.into();
        }
    }
    let path = folder.join(format!("{NAME}.tar.gz"));
    archive.write_tar_gz(&path)?;
    eprintln!("wrote {}", path.display());
    Ok(path)
}

fn add_platform(archive: &mut Archive, library: &Library) -> Result<()> {
    let folder = format!("{NAME}/{}", folder_of(library));
    let shared = library.path.file_name().context("a library has no name")?.to_string_lossy();
    for name in COMPANIONS
        .into_iter()
        .filter(|name| library.path.with_file_name(name).exists())
        .chain([&*shared])
    {
        archive.add(&format!("{folder}/{name}"), &library.path.with_file_name(name))?;
    }
    for (name, template) in
        [("pkgconfig/wayfold.pc", "wayfold.pc"), ("platform.cmake", "platform.cmake")]
    {
        let text = fs::read_to_string(in_repository("sdk/package").join(template))?;
        let text = text.replace("@SYSTEM_LIBRARIES@", system_libraries(library.system));
        archive.files.insert(format!("{folder}/{name}"), text.into());
    }
    Ok(())
}

/// What Rust's standard library needs, where it is linked statically.
pub fn system_libraries(system: &str) -> &'static str {
    match system {
        "windows" => "-lkernel32 -lntdll -luserenv -lws2_32 -ldbghelp",
        "linux" => "-lpthread -ldl -lm",
        "android" => "-ldl -llog -lm",
        _ => "-lm",
    }
}
