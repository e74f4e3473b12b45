//! Finds or installs Godot, gdtoolkit and a virtual screen.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::places::tool_folder;
use crate::process::{run, succeeds};
use crate::{apt, installers};

/// The Debian release that has Godot 4.
const RELEASE: &str = "forky";
const GDTOOLKIT: &str = "gdtoolkit==4.5.0";
const HOW_TO_GET: &str = "install Godot 4.3 or later, and put it on PATH or name it in GODOT";

pub enum Godot {
    Installed(PathBuf),
    /// Debian's packages, with a C library of their own, under this folder.
    Unpacked(PathBuf),
}

impl Godot {
    pub fn provide() -> Result<Self> {
        if let Some(named) = env::var_os("GODOT") {
            let godot = Self::Installed(named.into());
            ensure!(godot.works(), "GODOT does not name a Godot 4 that runs");
            return Ok(godot);
        }
        let folder = tool_folder("godot");
        let unpacked = || Self::Unpacked(folder.join("root"));
        let known = [Self::Installed("godot4".into()), Self::Installed("godot".into()), unpacked()];
        if let Some(godot) = known.into_iter().find(Self::works) {
            return Ok(godot);
        }
        ensure!(apt::is_available(), HOW_TO_GET);
        unpack(&folder).context(HOW_TO_GET)?;
        ensure!(unpacked().works(), "Debian's Godot does not run here; {HOW_TO_GET}");
        Ok(unpacked())
    }

    fn works(&self) -> bool {
        let output = self.command().args(["--headless", "--version"]).output();
        output.is_ok_and(|output| {
            String::from_utf8_lossy(&output.stdout).lines().any(|line| line.starts_with("4."))
        })
    }

    pub fn command(&self) -> Command {
        match self {
            Self::Installed(program) => Command::new(program),
            Self::Unpacked(root) => loading(root, &loader(root), &root.join("usr/bin/godot")),
        }
    }

    /// The release template for Linux, if it is known where that is.
    pub fn template(&self) -> Option<PathBuf> {
        env::var_os("GODOT_TEMPLATE").map(PathBuf::from).or_else(|| match self {
            Self::Installed(_) => None,
            Self::Unpacked(root) => Some(root.join("usr/bin/godot-template-release")),
        })
    }

    /// Starts a game that was exported with [`Godot::template`].
    pub fn game(&self, program: &Path) -> Result<Command> {
        let Self::Unpacked(root) = self else { return Ok(Command::new(program)) };
        // The game looks for its data beside the file that was started, which is the loader.
        let stand_in = program.with_extension("");
        fs::copy(loader(root), &stand_in)?;
        Ok(loading(root, &stand_in, program))
    }
}

fn libraries(root: &Path) -> PathBuf {
    root.join(format!("usr/lib/{ARCH}-linux-gnu"))
}

fn loader(root: &Path) -> PathBuf {
    libraries(root).join(if ARCH == "aarch64" {
        "ld-linux-aarch64.so.1"
    } else {
        "ld-linux-x86-64.so.2"
    })
}

fn loading(root: &Path, loader: &Path, program: &Path) -> Command {
    let mut command = Command::new(loader);
    command
        .arg("--library-path")
        .arg(format!("{0}:{0}/pulseaudio", libraries(root).display()))
        .arg(program);
    command
}

/// Uses an apt state of its own, so it needs no root and changes nothing outside `folder`.
fn unpack(folder: &Path) -> Result<()> {
    let targets = Command::new("apt-get")
        .args(["indextargets", "--no-release-info", "--format", "$(REPO_URI)"])
        .output()?;
    let targets = String::from_utf8_lossy(&targets.stdout);
    let mirror = targets
        .lines()
        .find(|line| line.ends_with("/debian/"))
        .context("apt has no Debian mirror")?;

    fs::create_dir_all(folder)?;
    let work = tempfile::tempdir_in(folder)?;
    let at = |name: &str| work.path().join(name);
    for name in ["lists/partial", "cache/archives/partial", "root"] {
        fs::create_dir_all(at(name))?;
    }
    fs::write(at("status"), "")?;
    fs::write(at("sources.list"), format!("deb {mirror} {RELEASE} main\n"))?;
    let user = Command::new("id").arg("-un").output()?.stdout;
    let apt_get = || {
        let mut command = Command::new("apt-get");
        command.args(["-qq", "-oDebug::NoLocking=1"]);
        command.arg(format!("-oAPT::Sandbox::User={}", String::from_utf8_lossy(&user).trim()));
        for (option, name) in [
            ("Etc::sourcelist", "sources.list"),
            ("Etc::sourceparts", "none"),
            ("State::lists", "lists"),
            ("State::status", "status"),
            ("Cache", "cache"),
        ] {
            command.arg(format!("-oDir::{option}={}", at(name).display()));
        }
        command
    };
    run(apt_get().arg("update"))?;
    run(apt_get()
        .args(["install", "--yes", "--no-install-recommends", "--download-only"])
        .args(["godot", "godot-template-release"]))?;
    for entry in fs::read_dir(at("cache/archives"))? {
        let package = entry?.path();
        if package.extension().is_some_and(|extension| extension == "deb") {
            let is_unpacked =
                succeeds(Command::new("dpkg-deb").arg("-x").arg(&package).arg(at("root")));
            ensure!(is_unpacked, "cannot unpack {}", package.display());
        }
    }
    fs::remove_dir_all(folder.join("root")).ok();
    Ok(fs::rename(at("root"), folder.join("root"))?)
}

/// One of gdtoolkit's programs. Another version formats differently, so PATH is not searched.
pub fn gdtoolkit(tool: &str) -> Result<PathBuf> {
    Ok(installers::from_pypi(&GDTOOLKIT.replace("==", "-"), &[GDTOOLKIT], tool)?.join(tool))
}

/// Runs a command on a virtual screen, where the system has such screens.
pub fn on_virtual_screen(inner: Command) -> Result<Command> {
    if !cfg!(target_os = "linux") {
        return Ok(inner);
    }
    if !succeeds(Command::new("xvfb-run").arg("--help")) {
        ensure!(apt::is_available(), "install Xvfb with xvfb-run, then try again");
        apt::install(&["xvfb", "xauth"])?;
    }
    let mut command = Command::new("xvfb-run");
    command.args(["--auto-servernum", "--server-args=-screen 0 1600x900x24"]);
    command.arg(inner.get_program()).args(inner.get_args());
    Ok(command)
}
