//! Writes the addon's archive, and tries it as a user would.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::install::Godot;
use super::session::Session;
use super::{EXTENSION, FIXED_RATE, editor, project};
use crate::archive::Archive;
use crate::dist::{Library, notices};
use crate::places::in_repository;

const ADDON: &str = "addons/wayfold";
const ARCHIVE: &str = "wayfold-godot.zip";
/// What the game in `tests/first_game` prints when its agent has arrived.
const PROOF: &str = "The agent arrived";

/// Within a project.
pub fn place_of(library: &Library) -> String {
    let file = library.path.file_name().unwrap_or_default().to_string_lossy();
    format!("{ADDON}/bin/{}-{}/{file}", library.system, library.architecture)
}

/// Writes the package into `folder`.
pub fn package(libraries: &[Library], folder: &Path) -> Result<()> {
    let mut archive = Archive::default();
    archive.add(ADDON, &project().join(ADDON))?;
    // The editor writes these anew in each project.
    archive.files.retain(|name, _| {
        !(name.contains("/bin/") || name.ends_with(".import") || name.ends_with(".uid"))
    });
    archive.add(&format!("{ADDON}/docs"), &in_repository("docs"))?;
    // Or the editor would import the manual's pictures, and export them with the game.
    archive.files.insert(format!("{ADDON}/docs/.gdignore"), Vec::new());
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        archive.add(&format!("{ADDON}/{licence}"), &in_repository(licence))?;
    }
    notices::add(&mut archive, ADDON, "wayfold-godot")?;
    let manifest = fs::read_to_string(project().join(EXTENSION))?;
    let mut entries = Vec::new();
    for library in libraries {
        let place = place_of(library);
        let entry = format!("\"{}\"", &place[ADDON.len() + 1..]);
        ensure!(manifest.contains(&entry), "{EXTENSION} does not list {entry}");
        archive.add(&place, &library.path)?;
        entries.push(entry);
    }
    // On a platform that is left out, Godot then says so, and not that a file is missing.
    let is_true =
        |line: &&str| !line.contains("\"bin/") || entries.iter().any(|entry| line.contains(entry));
    let manifest: String = manifest.split_inclusive('\n').filter(is_true).collect();
    archive.files.insert(EXTENSION.to_owned(), manifest.into());
    archive.write_zip(&folder.join(ARCHIVE))
}

pub fn test_with(godot: &Godot, library: Library) -> Result<()> {
    let folder = tempfile::tempdir()?;
    package(&[library], folder.path())?;
    test(godot, &folder.path().join(ARCHIVE))
}

pub fn test(godot: &Godot, archive: &Path) -> Result<()> {
    let (folder, exports) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let game = folder.path();
    let file = File::open(archive).with_context(|| format!("cannot read {}", archive.display()))?;
    zip::ZipArchive::new(file)?.extract(game)?;
    for entry in fs::read_dir(project().join("tests/first_game"))? {
        let entry = entry?;
        fs::copy(
            entry.path(),
            game.join(entry.file_name().to_string_lossy().trim_end_matches(".in")),
        )?;
    }
    fs::remove_file(game.join(".gdignore"))?;

    editor::open(godot, game)?;
    let mut playing = Session::headless(godot, game)?;
    playing.command.args(FIXED_RATE);
    playing.run_for(PROOF)?;

    let Some(template) = godot.template() else {
        eprintln!(
            "skipped: the export was not tested. Name Linux's release template in GODOT_TEMPLATE."
        );
        return Ok(());
    };
    let presets = game.join("export_presets.cfg");
    let architecture = std::env::consts::ARCH.replace("aarch64", "arm64");
    let text = fs::read_to_string(&presets)?.replace("@TEMPLATE@", &template.to_string_lossy());
    fs::write(presets, text.replace("@ARCHITECTURE@", &architecture))?;
    let program = exports.path().join(format!("game.{architecture}"));
    let mut exporting = Session::headless(godot, game)?.editing(game);
    exporting.command.args(["--export-release", "Linux"]).arg(&program);
    exporting.run()?;
    folder.close()?;
    let mut playing = Session::new(godot.game(&program)?)?;
    playing.command.arg("--headless").args(FIXED_RATE);
    playing.run_for(&format!("{PROOF} in a release build"))
}
