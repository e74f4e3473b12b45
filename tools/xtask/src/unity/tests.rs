use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;

use super::suite::strings_of;
use super::{meta, package};
use crate::dist::Library;

type Files = BTreeMap<String, String>;

const PLATFORMS: [(&str, &str, &str); 5] = [
    ("linux", "x86_64", "libwayfold.so"),
    ("windows", "x86_64", "wayfold.dll"),
    ("macos", "aarch64", "libwayfold.dylib"),
    ("android", "aarch64", "libwayfold.so"),
    ("ios", "aarch64", "libwayfold.a"),
];

/// The zip and the tarball, read back. Each library holds the name of its system.
fn packaged(platforms: &[(&'static str, &'static str, &str)]) -> [Files; 2] {
    let folder = tempfile::tempdir().unwrap();
    let library = |&(system, architecture, name): &(&'static str, &'static str, &str)| {
        let path = folder.path().join(system).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, system).unwrap();
        Library { system, architecture, path }
    };
    package(&platforms.iter().map(library).collect::<Vec<_>>(), folder.path()).unwrap();
    let open = |name| File::open(folder.path().join(name)).unwrap();
    let read = |entry: &mut dyn Read| {
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    };

    let mut zip = zip::ZipArchive::new(open("wayfold-unity.zip")).unwrap();
    let zipped = (0..zip.len()).map(|index| {
        let mut entry = zip.by_index(index).unwrap();
        (entry.name().to_owned(), read(&mut entry))
    });
    let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(open("wayfold-unity.tgz")));
    let tarred = tar.entries().unwrap().map(|entry| {
        let mut entry = entry.unwrap();
        (entry.path().unwrap().to_string_lossy().into_owned(), read(&mut entry))
    });
    [zipped.collect(), tarred.collect()]
}

#[test]
fn every_file_and_folder_has_one_meta_and_no_meta_is_an_orphan() {
    for files in packaged(&PLATFORMS) {
        let mut present = BTreeSet::new();
        for path in files.keys().filter(|path| !path.ends_with(".meta")) {
            present.extend(path.match_indices('/').map(|(end, _)| &path[..end]));
            present.insert(path);
        }
        let described: BTreeSet<_> =
            files.keys().filter_map(|path| path.strip_suffix(".meta")).collect();
        assert_eq!(described.difference(&present).next(), None);
        for path in present.difference(&described) {
            let is_hidden = path.contains('~') && !path.contains("Samples~/Examples/");
            assert!(is_hidden || *path == "package", "{path} has no .meta");
        }
        let guid = |path: &&str| files[&format!("{path}.meta")].lines().nth(1).unwrap();
        assert_eq!(described.iter().map(guid).collect::<BTreeSet<_>>().len(), described.len());
    }
}

#[test]
fn both_forms_hold_the_bindings_the_samples_and_the_same_guids() {
    let [zipped, tarred] = packaged(&PLATFORMS[..1]);
    assert!(zipped.contains_key("Wayfold/Runtime/Core/Generated/Imports.cs"));
    assert!(zipped.contains_key("Wayfold/Samples/Examples/SquadSample.cs"));
    assert!(zipped["Wayfold/README.md"].contains("has not yet been run inside Unity"));
    for (path, contents) in tarred.iter().filter(|(path, _)| !path.contains("package.json")) {
        let twin = path.replacen("package", "Wayfold", 1).replace("Samples~", "Samples");
        assert_eq!(zipped.get(&twin), Some(contents), "{twin}");
    }
    let manifest = &tarred["package/package.json"];
    assert_eq!(strings_of(manifest, "version"), [env!("CARGO_PKG_VERSION")]);
    let samples = format!("package/{}/", strings_of(manifest, "path")[0]);
    assert!(tarred.keys().any(|path| path.starts_with(&samples)));
}

#[test]
fn a_library_is_enabled_for_its_own_platform_alone() {
    let [_, files] = packaged(&PLATFORMS);
    for (path, system, expected) in [
        ("Linux/x86_64/libwayfold.so", "linux", "Editor: Editor, Standalone: Linux64"),
        ("Windows/x86_64/wayfold.dll", "windows", "Editor: Editor, Standalone: Win64"),
        ("macOS/aarch64/libwayfold.dylib", "macos", "Editor: Editor, Standalone: OSXUniversal"),
        ("Android/aarch64/libwayfold.so", "android", "Android: Android"),
        ("iOS/aarch64/libwayfold.a", "ios", "iPhone: iOS"),
    ] {
        assert_eq!(files[&format!("package/Plugins/{path}")], system);
        let entries = files[&format!("package/Plugins/{path}.meta")].split("- first:\n").skip(1);
        let enabled = entries.filter(|entry| entry.contains("enabled: 1"));
        let names: Vec<_> = enabled.map(|entry| entry.lines().next().unwrap().trim()).collect();
        assert_eq!(names.join(", "), expected);
    }
    let mac = &files["package/Plugins/macOS/aarch64/libwayfold.dylib.meta"];
    assert!(mac.contains("CPU: ARM64\n        DefaultValueInitialized: true\n        OS: OSX\n"));
}

#[test]
fn a_library_that_is_absent_or_of_no_use_leaves_no_trace() {
    for files in packaged(&[PLATFORMS[1], ("linux", "aarch64", "libwayfold.so")]) {
        let plugins = files.keys().filter(|path| path.contains("/Plugins/"));
        assert!(plugins.clone().all(|path| path.contains("/Plugins/Windows")));
        assert_eq!(plugins.count(), 4);
    }
}

#[test]
fn a_component_keeps_its_guid_for_ever_and_wherever_its_file_is() {
    assert_eq!(meta::guid("Runtime/Agents/WayfoldAgent.cs"), "d11c362c6710900107bf5103354452a0");
    assert_eq!(meta::guid("Elsewhere/WayfoldAgent.cs"), meta::guid("Runtime/WayfoldAgent.cs"));
}

/// Runs the tests with a shell script for an editor, which ends its Play mode tests as it is told.
#[cfg(unix)]
fn test_in_stand_in(play_mode: &str) -> (tempfile::TempDir, anyhow::Result<()>) {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let script = format!(
        r#"#!/bin/sh
while [ $# -gt 0 ]; do
  case $1 in -createProject) mkdir "$2"; exit;; -projectPath) project=$2;; -testPlatform) mode=$2;; -testResults) results=$2;; esac
  shift
done
tar tzf "$project/Packages/wayfold-unity.tgz" | grep -q 'Plugins/Linux/x86_64/libwayfold.so$' || exit 1
report() {{ echo "<test-run result=\"x\"><test-case id=\"1\" fullname=\"A.$mode\" result=\"$1\"/></test-run>" > "$results"; }}
if [ $mode = EditMode ]; then report Passed; else {play_mode}; fi
"#
    );
    let (program, path) = (folder.path().join("Unity"), folder.path().join("libwayfold.so"));
    fs::write(&path, script).unwrap();
    // A copy by another process, since a file that this one has had open may be busy in a fork.
    assert!(std::process::Command::new("cp").args([&path, &program]).status().unwrap().success());
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    let library = Library { system: "linux", architecture: "x86_64", path };
    let outcome = super::editor::test_in(&folder.path().join("run"), &program, library, None);
    (folder, outcome)
}

#[cfg(unix)]
#[test]
fn a_run_in_an_editor_passes_only_if_both_modes_report_success() {
    let (folder, outcome) = test_in_stand_in("report Passed");
    outcome.unwrap();
    let manifest =
        fs::read_to_string(folder.path().join("run/project/Packages/manifest.json")).unwrap();
    assert_eq!(strings_of(&manifest, "testables"), ["com.wayfold.navigation"]);
    for (play_mode, message) in [
        ("report Failed; exit 2", "A.PlayMode"),
        ("report Passed; exit 3", "PlayMode.log"),
        ("exit 1", "ran no PlayMode tests"),
        (r#"echo '<test-run/>' > "$results""#, "found no PlayMode tests"),
    ] {
        let fault = test_in_stand_in(play_mode).1.unwrap_err().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}
