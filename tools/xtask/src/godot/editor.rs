//! Drives the editor, on a copy of a project, through the plugin in `tests/editor`.

use std::fs;
use std::net::TcpListener;
use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::install::Godot;
use super::session::Session;
use super::{FIXED_RATE, list_extension, project};
use crate::places::in_repository;

const PLUGIN: &str = "\"res://addons/wayfold/plugin.cfg\"";

/// Which project the editor opens.
#[derive(Clone, Copy)]
pub enum Subject {
    Demos,
    /// The game in `tests/convert`, which uses Godot's own navigation.
    Converter,
}

pub fn test(godot: &Godot) -> Result<()> {
    let demos = copy_project(godot, Subject::Demos)?;
    run_trials(godot, demos.path())?;
    editing_brains(godot, demos.path())?.run_for(", 0 failed")?;
    test_converter(godot)
}

/// Plays a game, converts it in the editor, and plays it again.
fn test_converter(godot: &Godot) -> Result<()> {
    let game = copy_project(godot, Subject::Converter)?;
    let play = |agent: &str| {
        let mut session = Session::headless(godot, game.path())?;
        session.command.args(FIXED_RATE);
        session.run_for(&format!("Everyone is in place, led by a {agent}"))
    };
    play("NavigationAgent3D")?;
    run_trials(godot, game.path())?;
    play("WayfoldAgent3D")
}

fn run_trials(godot: &Godot, project: &Path) -> Result<()> {
    Session::headless(godot, project)?.editing(project).run_for(", 0 failed")
}

/// Takes a picture of the brain editor with each kind of brain, and one of the debugger.
pub fn brain_screenshots(godot: &Godot, folder: &Path) -> Result<()> {
    let copy = copy_project(godot, Subject::Demos)?;
    let mut session = editing_brains(godot, copy.path())?;
    session.command.env("WAYFOLD_PICTURE", folder);
    session.run()
}

/// These tests use the mouse, and debug a running game.
fn editing_brains(godot: &Godot, project: &Path) -> Result<Session> {
    let mut session = Session::on_screen(godot, project)?.editing(project);
    session.command.args(["--windowed", "--position", "0,0", "--resolution", "1600x900"]);
    session.command.env("WAYFOLD_BRAINS", in_repository("examples/brains"));
    // Its Play button cannot start a Godot that needs a loader, so the tests start the game.
    let server = format!("tcp://{}", TcpListener::bind("127.0.0.1:0")?.local_addr()?);
    let mut game = godot.command();
    game.args(["--remote-debug", &server]);
    let words: Vec<_> = [game.get_program()].into_iter().chain(game.get_args()).collect();
    session
        .command
        .args(["--debug-server", &server])
        .env("WAYFOLD_GAME", words.join("\n".as_ref()));
    Ok(session)
}

pub fn screenshot(godot: &Godot, subject: Subject, picture: &Path) -> Result<()> {
    let copy = copy_project(godot, subject)?;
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

fn copy_project(godot: &Godot, subject: Subject) -> Result<TempDir> {
    let copy = tempfile::tempdir()?;
    match subject {
        Subject::Demos => copy_folder(&project(), copy.path())?,
        Subject::Converter => copy_game(copy.path())?,
    }
    list_extension(copy.path())?;
    // An editor that has never run before shows no extension's help.
    open(godot, copy.path())?;
    let file = copy.path().join("project.godot");
    let settings = fs::read_to_string(&file)?;
    ensure!(settings.contains(PLUGIN), "the project does not enable the plugin");
    fs::write(
        file,
        settings.replace(PLUGIN, &format!("{PLUGIN}, \"res://tests/editor/plugin.cfg\"")),
    )?;
    Ok(copy)
}

fn copy_game(to: &Path) -> Result<()> {
    copy_folder(&project().join("tests/convert/game"), to)?;
    for folder in ["addons", "tests/editor"] {
        copy_folder(&project().join(folder), &to.join(folder))?;
    }
    fs::copy(project().join("tests/suite.gd"), to.join("tests/suite.gd"))?;
    fs::copy(project().join("tests/convert/trials.gd"), to.join("tests/editor/trials.gd"))?;
    // The converter is to see the game, and not the tests.
    fs::rename(to.join(".gdignore"), to.join("tests/.gdignore"))?;
    Ok(fs::rename(to.join("project.godot.in"), to.join("project.godot"))?)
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
