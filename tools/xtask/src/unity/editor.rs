//! Runs the package's own tests in a Unity editor, in a new project with the tarball installed.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::contents::{self, Form};
use super::suite::write;
use crate::dist::{self, Library, Profile};
use crate::places::in_target;
use crate::process::run;

/// The oldest test framework of Unity 2021.3 is named. Newer editors put their own in its place.
const MANIFEST: &str = r#"{
  "dependencies": {
    "com.wayfold.navigation": "file:wayfold-unity.tgz",
    "com.unity.test-framework": "1.1.31",
    "com.unity.modules.ai": "1.0.0",
    "com.unity.modules.animation": "1.0.0",
    "com.unity.modules.uielements": "1.0.0"
  },
  "testables": ["com.wayfold.navigation"]
}
"#;

pub fn test(editor: &Path, library: Option<&Path>, filter: Option<&str>) -> Result<()> {
    let program = program_in(editor)?;
    let library = match library {
        Some(path) => Library { system: OS, architecture: ARCH, path: path.to_owned() },
        None => dist::build("wayfold", Profile::Release)?,
    };
    test_in(&in_target("unity-editor"), &program, library, filter)
}

/// On macOS the editor is a bundle.
fn program_in(editor: &Path) -> Result<PathBuf> {
    let found = [editor.to_owned(), editor.join("Contents/MacOS/Unity")]
        .into_iter()
        .find(|path| path.is_file());
    found.with_context(|| {
        format!("{} is not Unity's program: name Unity, Unity.exe or Unity.app", editor.display())
    })
}

pub fn test_in(
    folder: &Path,
    program: &Path,
    library: Library,
    filter: Option<&str>,
) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    let project = folder.join("project");
    let start = |log: &Path| {
        let mut command = Command::new(program);
        command.args(["-batchmode", "-nographics", "-logFile"]).arg(log);
        command
    };
    let log = folder.join("create.log");
    run(start(&log).arg("-quit").arg("-createProject").arg(&project)).with_context(|| {
        format!("Unity made no project; it may lack a licence. See {}", log.display())
    })?;
    write(&project.join("Packages/manifest.json"), MANIFEST.as_bytes())?;
    contents::gather(Form::Package, &[library])?
        .write_tar_gz(&project.join("Packages/wayfold-unity.tgz"))?;

    let (mut passed, mut faults) = (0, Vec::new());
    for mode in ["EditMode", "PlayMode"] {
        let (log, results) =
            (folder.join(format!("{mode}.log")), folder.join(format!("{mode}.xml")));
        let mut command = start(&log);
        command.arg("-projectPath").arg(&project).args(["-runTests", "-testPlatform", mode]);
        command
            .arg("-testResults")
            .arg(&results)
            .args(filter.iter().flat_map(|word| ["-testFilter", word]));
        let outcome = run(&mut command);
        let Ok(report) = fs::read_to_string(&results) else {
            bail!("Unity ran no {mode} tests; the package may not compile. See {}", log.display());
        };
        let (good, failed) = read_results(&report);
        eprintln!("{mode}: {good} passed, {} failed", failed.len());
        passed += good;
        if !failed.is_empty() {
            faults.push(format!("{}\nSee {}", failed.join("\n"), results.display()));
        } else if let Err(fault) = outcome {
            faults.push(format!("{fault}\nSee {}", log.display()));
        } else if good == 0 && filter.is_none() {
            faults.push(format!("Unity found no {mode} tests. See {}", log.display()));
        }
    }
    ensure!(faults.is_empty(), "tests failed in Unity:\n{}", faults.join("\n"));
    ensure!(passed > 0, "no test has such a name");
    Ok(())
}

/// The number of tests that passed in an NUnit report, and the names of the others.
fn read_results(report: &str) -> (usize, Vec<&str>) {
    fn attribute<'a>(case: &'a str, name: &str) -> &'a str {
        case.split_once(&format!(" {name}=\""))
            .and_then(|(_, rest)| rest.split('"').next())
            .unwrap_or("")
    }
    let (passed, failed): (Vec<_>, Vec<_>) =
        report.split("<test-case").skip(1).partition(|case| attribute(case, "result") == "Passed");
    (passed.len(), failed.into_iter().map(|case| attribute(case, "fullname")).collect())
}
