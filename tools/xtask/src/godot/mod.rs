//! Tests, measures and packages the Godot addon.

mod bench;
mod editor;
mod install;
mod package;
mod session;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::dist::{Library, Profile, build};
use crate::places::in_repository;
use crate::process::{run, together};
use editor::Subject;
use install::Godot;
pub use package::package;
use session::Session;

const EXTENSION: &str = "addons/wayfold/wayfold.gdextension";
/// Makes each frame one physics step, with no waiting between them.
const FIXED_RATE: [&str; 2] = ["--fixed-fps", "60"];

#[derive(clap::Subcommand)]
pub enum Task {
    /// Build the library into godot-addon/, which Godot can then open.
    Build {
        /// With optimisation, which takes minutes
        #[arg(long)]
        release: bool,
    },
    /// Run the tests of the nodes.
    Test {
        /// Only those whose "file::method" contains this
        filter: Option<String>,
    },
    /// Run the tests of the editor's tools.
    TestEditor,
    /// Unzip the addon into an empty project, play that, export it, and play the export.
    TestPackage {
        /// This archive, in place of one with the development library
        archive: Option<PathBuf>,
    },
    /// Format the GDScript.
    Format,
    /// Check the GDScript with gdformat and gdlint.
    Lint,
    /// Take the pictures in docs/images again.
    Screenshots {
        /// Only these demos, "editor", "converter" or "brains"
        names: Vec<String>,
    },
    /// Measure WayfoldAgent3D beside NavigationAgent3D, and the digging of a tile.
    Bench(bench::Options),
}

impl Task {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Build { release } => {
                prepare(if release { Profile::Release } else { Profile::Development }).map(drop)
            }
            Self::Test { filter } => test_nodes(&set_up()?.0, filter.as_deref()),
            Self::TestEditor => editor::test(&set_up()?.0),
            Self::TestPackage { archive: Some(archive) } => {
                package::test(&Godot::provide()?, &archive)
            }
            Self::TestPackage { archive: None } => {
                let (godot, library) = set_up()?;
                package::test_with(&godot, library)
            }
            Self::Format => run(gdtoolkit("gdformat")?.arg(".")),
            Self::Lint => lint(),
            Self::Screenshots { names } => screenshots(names),
            Self::Bench(options) => bench::run(&options),
        }
    }
}

pub fn test() -> Result<()> {
    let (godot, library) = set_up()?;
    // Each Godot keeps one core busy.
    let in_editor = || editor::test(&godot).and(package::test_with(&godot, library));
    together(|| test_nodes(&godot, None), in_editor).map(drop)
}

/// Installs Godot and the linter ahead of their use.
pub fn install_tools() -> Result<()> {
    Godot::provide().and(install::gdtoolkit("gdlint")).map(drop)
}

pub fn lint() -> Result<()> {
    run(gdtoolkit("gdformat")?.args(["--check", "."]))?;
    run(gdtoolkit("gdlint")?.arg("."))
}

fn project() -> PathBuf {
    in_repository("godot-addon")
}

fn gdtoolkit(tool: &str) -> Result<Command> {
    let mut command = Command::new(install::gdtoolkit(tool)?);
    command.current_dir(project());
    Ok(command)
}

fn set_up() -> Result<(Godot, Library)> {
    together(Godot::provide, || prepare(Profile::Development))
}

/// Builds the library and puts it into the demo project.
fn prepare(profile: Profile) -> Result<Library> {
    let library = build("wayfold-godot", profile)?;
    let place = project().join(package::place_of(&library));
    place.parent().map_or(Ok(()), fs::create_dir_all)?;
    // A new file, since an open editor may have the old one mapped.
    fs::remove_file(&place).ok();
    fs::copy(&library.path, &place).with_context(|| format!("cannot write {}", place.display()))?;
    list_extension(&project())?;
    Ok(library)
}

/// Does what opening a project in the editor does first, and a game needs.
fn list_extension(project: &Path) -> Result<()> {
    fs::create_dir_all(project.join(".godot"))?;
    Ok(fs::write(project.join(".godot/extension_list.cfg"), format!("res://{EXTENSION}\n"))?)
}

fn test_nodes(godot: &Godot, filter: Option<&str>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let saved_game = folder.path().join("saved_game");
    let session = |filter: Option<&str>| {
        let mut session = Session::headless(godot, &project())?;
        session.command.args(FIXED_RATE).args(["--script", "tests/run.gd", "--"]).args(filter);
        session.command.env("WAYFOLD_SAVED_GAME", &saved_game);
        // The GNU C library then overwrites what is freed, so that a later use of it shows.
        session.command.env("MALLOC_PERTURB_", "165");
        anyhow::Ok(session)
    };
    session(filter)?.run()?;
    // The test that has written it goes on from it in a new process.
    if saved_game.exists() {
        session(Some("test_a_game_goes_on_as_it_would_have"))?.run_for("from another process")?;
    }
    Ok(())
}

fn screenshots(mut names: Vec<String>) -> Result<()> {
    let godot = set_up()?.0;
    if names.is_empty() {
        for entry in
            fs::read_dir(project().join("demos"))?.flatten().filter(|entry| entry.path().is_dir())
        {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
        names.extend(["editor", "converter", "brains"].map(String::from));
    }
    names.iter().try_for_each(|name| {
        let picture = in_repository(format!("docs/images/godot-{}.png", name.replace('_', "-")));
        match name.as_str() {
            "editor" => return editor::screenshot(&godot, Subject::Demos, &picture),
            "converter" => return editor::screenshot(&godot, Subject::Converter, &picture),
            "brains" => return editor::brain_screenshots(&godot, &in_repository("docs/images")),
            _ => {}
        }
        let mut session = Session::on_screen(&godot, &project())?;
        session
            .command
            .args(FIXED_RATE)
            .args(["--script", "tests/screenshot.gd", "--", name])
            .arg(picture);
        session.run()
    })
}
