//! Drives the editor, on a copy of the demo project, through the plugin in `tests/editor`.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::install::Godot;
use super::session::Session;
use super::{list_extension, project};

const PLUGIN: &str = "\"res://addons/wayfold/plugin.cfg\"";

pub fn test(godot: &Godot) -> Result<()> {
    let copy = copy_project(godot)?;
    Session::headless(godot, copy.path())?.editing(copy.path()).run_for(", 0 failed")
}

pub fn screenshot(godot: &Godot, picture: &Path) -> Result<()> {
    let copy = copy_project(godot)?;
    let mut session = Session::on_screen(godot, copy.path())?.editing(copy.path());
    session.command.env("WAYFOLD_PICTURE", picture);
    session.run()
}

/// Opens a project in the editor and closes it. With `--import` in place of this, Godot aborts at
/// exit the first time that it meets any extension.
pub fn open(godot: &Godot, project: &Path) -> Result<()> {
    let mut session = Session::headless(godot, project)?.editing(project);
    session.command.args(["--quit-after", "120", "--frame-delay", "10"]);
    session.run()
}

fn copy_project(godot: &Godot) -> Result<TempDir> {
    let copy = tempfile::tempdir()?;
    copy_folder(&project(), copy.path())?;
    list_extension(copy.path())?;
    // An editor that has never run before shows no extension's help.
    open(godot, copy.path())?;
    let file = copy.path().join("project.godot");
    let settings = fs::read_to_string(&file)?;
    ensure!(settings.contains(PLUGIN), "the demo project does not enable the plugin");
    fs::write(
        file,
        settings.replace(PLUGIN, &format!("{PLUGIN}, \"res://tests/editor/plugin.cfg\"")),
    )?;
    Ok(copy)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        } else if entry.file_name() != ".godot" {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
