//! Runs Godot and judges what it prints, since an error or a leak does not change its exit code.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::install::{Godot, on_virtual_screen};

/// A script that fails can leave Godot running for ever.
const LONGEST_SILENCE: Duration = Duration::from_secs(300);
/// What a screen without a GPU draws from Godot.
const HARMLESS: [&str; 1] = ["Could not set V-Sync mode"];

pub struct Session {
    pub command: Command,
    /// Stands in for the user's settings and caches.
    _home: TempDir,
}

impl Session {
    pub fn new(mut command: Command) -> Result<Self> {
        let home = tempfile::tempdir()?;
        set_home(&mut command, home.path());
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        Ok(Self { command, _home: home })
    }

    pub fn headless(godot: &Godot, project: &Path) -> Result<Self> {
        let mut session = Self::new(godot.command())?;
        session.command.args(["--headless", "--path"]).arg(project);
        Ok(session)
    }

    pub fn on_screen(godot: &Godot, project: &Path) -> Result<Self> {
        let mut session = Self::new(on_virtual_screen(godot.command())?)?;
        session.command.args(["--audio-driver", "Dummy", "--path"]).arg(project);
        Ok(session)
    }

    /// Starts the editor, with settings and caches that last as long as the project does.
    pub fn editing(mut self, project: &Path) -> Self {
        set_home(&mut self.command, &project.join(".home"));
        self.command.arg("--editor").stdout(Stdio::null());
        self
    }

    pub fn run(self) -> Result<()> {
        self.run_for("")
    }

    /// Also fails unless some line of the error stream contains `proof`.
    pub fn run_for(mut self, proof: &str) -> Result<()> {
        let mut child = self
            .command
            .stdin(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot start Godot")?;
        let (stream, (sender, lines)) =
            (child.stderr.take().context("no error stream")?, channel());
        std::thread::spawn(move || {
            BufReader::new(stream)
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let (mut verdict, mut is_proven) = (Verdict::default(), proof.is_empty());
        loop {
            match lines.recv_timeout(LONGEST_SILENCE) {
                Ok(line) => {
                    let line = String::from_utf8_lossy(&line);
                    eprintln!("{line}");
                    is_proven |= line.contains(proof);
                    verdict.read(&line);
                }
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    child.kill()?;
                    child.wait()?;
                    bail!("Godot hung in {}", verdict.test);
                }
            }
        }
        let (status, faults) = (child.wait()?, verdict.faults());
        ensure!(faults.is_empty(), "Godot reported:\n{}", faults.join("\n"));
        ensure!(status.success(), "Godot failed ({status})");
        ensure!(is_proven, "Godot did not report \"{proof}\"");
        Ok(())
    }
}

fn set_home(command: &mut Command, folder: &Path) {
    for kind in ["CONFIG", "DATA", "CACHE"] {
        command.env(format!("XDG_{kind}_HOME"), folder);
    }
}

/// Matches the errors that Godot prints with those that tests announce.
#[derive(Default)]
struct Verdict {
    test: String,
    expected: Vec<String>,
    faults: Vec<String>,
}

impl Verdict {
    fn read(&mut self, line: &str) {
        let line = line.trim_end();
        if let Some(test) = line.strip_prefix("TEST ") {
            self.end_test();
            self.test = test.to_owned();
        } else if let Some(text) = line.strip_prefix("EXPECT ") {
            self.expected.push(text.to_owned());
        } else if ["ERROR:", "WARNING:", "FAILED:", "panicked"]
            .iter()
            .any(|mark| line.contains(mark))
        {
            match self
                .expected
                .iter()
                .position(|text| line.contains(text) && line.contains("ERROR:"))
            {
                Some(index) => drop(self.expected.remove(index)),
                None if HARMLESS.iter().any(|text| line.contains(text)) => {}
                None => self.faults.push(format!("{}: {line}", self.test)),
            }
        }
    }

    fn end_test(&mut self) {
        let missing =
            self.expected.drain(..).map(|text| format!("{}: no error says \"{text}\"", self.test));
        self.faults.extend(missing);
    }

    fn faults(mut self) -> Vec<String> {
        self.end_test();
        self.faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_in(output: &str) -> Vec<String> {
        let mut verdict = Verdict::default();
        output.lines().for_each(|line| verdict.read(line));
        verdict.faults()
    }

    #[test]
    fn an_announcement_excuses_one_error_in_its_own_test() {
        assert_eq!(faults_in("TEST a\nEXPECT radius\nERROR: radius is -1\n  at: x"), [""; 0]);
        assert_eq!(
            faults_in("TEST a\nEXPECT radius\nERROR: radius\nERROR: radius"),
            ["a: ERROR: radius"]
        );
        assert_eq!(
            faults_in("TEST a\nEXPECT radius\nTEST b\nERROR: radius"),
            ["a: no error says \"radius\"", "b: ERROR: radius"]
        );
    }

    #[test]
    fn leaks_and_script_errors_are_faults() {
        assert_eq!(
            faults_in("WARNING: ObjectDB instances leaked at exit\nSCRIPT ERROR: x").len(),
            2
        );
    }
}
