//! Compiles the package as Unity would, against a double of Unity, and runs it under Mono.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use super::contents::{self, Form};
use super::{editor, porting};
use crate::csharp::{Assembly, Toolchain, files_in, place_library};
use crate::dist::Profile;
use crate::places::{in_repository, in_target};
use crate::process::run;

/// The newest and the oldest Unity that the package is for.
const VERSIONS: [Version; 2] = [
    Version {
        name: "6000",
        defines: &[
            "UNITY_2021_3_OR_NEWER",
            "UNITY_2022_2_OR_NEWER",
            "UNITY_2022_3_OR_NEWER",
            "UNITY_6000_0_OR_NEWER",
            "UNITY_IOS",
            "ENABLE_INPUT_SYSTEM",
        ],
        is_linked_into_player: true,
    },
    Version {
        name: "2021.3",
        defines: &["UNITY_2021_3_OR_NEWER", "UNITY_STANDALONE", "ENABLE_LEGACY_INPUT_MANAGER"],
        is_linked_into_player: false,
    },
];

/// Makes the double Unity 6000.0.0, which lacks members that 6000.0.11 added.
const FIRST_UNITY_6: &str = "FIRST_UNITY_6";

const RUNTIME: &str = "Runtime/Wayfold.Unity.asmdef";
const SAMPLES: &str = "Samples~/Examples/Wayfold.Unity.Samples.asmdef";

/// The package's assemblies, each after those that it refers to.
const DEFINITIONS: [&str; 6] = [
    RUNTIME,
    "Editor/Wayfold.Unity.Editor.asmdef",
    SAMPLES,
    "Tests/Wayfold.Unity.Tests.asmdef",
    "Tests/Comparison/Wayfold.Unity.Tests.Comparison.asmdef",
    "Tests/Editor/Wayfold.Unity.Tests.Editor.asmdef",
];

struct Version {
    name: &'static str,
    /// With that of a build target, which the editor defines too.
    defines: &'static [&'static str],
    /// Whether that target's player holds the native library, and loads none.
    is_linked_into_player: bool,
}

#[derive(clap::Args, Default)]
pub struct Options {
    /// Only the tests whose names contain this, and only for the newest Unity
    filter: Option<String>,
    /// Use this native library, and build none
    #[arg(long)]
    library: Option<PathBuf>,
    /// Run the shipped tests in this Unity editor, and not on the double
    #[arg(long, value_name = "PATH")]
    editor: Option<PathBuf>,
}

pub fn test() -> Result<()> {
    run_some(&Options::default())
}

pub fn run_some(options: &Options) -> Result<()> {
    if let Some(program) = &options.editor {
        return editor::test(program, options.library.as_deref(), options.filter.as_deref());
    }
    let mono = Toolchain::mono()?;
    // Unity compiles against .NET Standard 2.1, which only the .NET SDK has a reference for.
    let standard = Toolchain::dotnet()?.limited_to_standard();
    let root = in_target("unity");
    let package = unpack(&root)?;
    let library = match &options.library {
        Some(library) => library.clone(),
        None => place_library(&root, Profile::Development)?,
    };
    let ported = port_scripts(&root.join("ported"))?;

    let test_version = |&Version { name, defines, is_linked_into_player }: &Version| -> Result<()> {
        let editor = Build {
            compiler: standard.as_ref().unwrap_or(&mono),
            folder: root.join(name),
            defines: [defines, &["UNITY_EDITOR", "ENABLE_PROFILER"]].concat(),
        };
        let program = editor.compile_all(&package, &ported)?;
        let placed = editor.folder.join(library.file_name().context("the library has no name")?);
        if options.filter.is_none() {
            let folder = editor.folder.join("player");
            let player = Build { folder, defines: defines.to_vec(), ..editor };
            let engine = [player.folder.with_file_name("UnityEngine.dll")];
            let runtime = fs::read(player.compile_definition(&package.join(RUNTIME), &engine)?)?;
            let is_linked = runtime.windows(11).any(|bytes| bytes == b"__Internal\0");
            ensure!(
                is_linked == is_linked_into_player,
                "the {name} player imports the wrong library"
            );
            player.compile("Packages.dll", &sources("double/packages")?, &engine)?;
            player.compile_definition(&package.join(SAMPLES), &engine)?;
            if defines.contains(&"UNITY_6000_0_OR_NEWER") {
                let folder = player.folder.with_file_name("first");
                let first =
                    Build { folder, defines: [defines, &[FIRST_UNITY_6][..]].concat(), ..player };
                let engine = [first.compile("UnityEngine.dll", &sources("double/engine")?, &[])?];
                first.compile_definition(&package.join(RUNTIME), &engine)?;
            }
            if placed.exists() {
                fs::remove_file(&placed)?;
            }
            run(mono.command(&program).arg("--without-library"))?;
        }
        fs::copy(&library, placed)?;
        let mut tests = mono.command(&program);
        run(tests.args(&options.filter).env("WAYFOLD_REPOSITORY", in_repository("")))
    };
    let versions = &VERSIONS[..if options.filter.is_some() { 1 } else { VERSIONS.len() }];
    thread::scope(|scope| {
        let runs: Vec<_> =
            versions.iter().map(|version| scope.spawn(move || test_version(version))).collect();
        runs.into_iter().try_for_each(|run| run.join().unwrap_or_else(|_| bail!("a run panicked")))
    })
}

/// Lays out the package as it is shipped, so that what is tested is what users get.
fn unpack(root: &Path) -> Result<PathBuf> {
    let package = root.join(Form::Package.root());
    if package.exists() {
        fs::remove_dir_all(&package)?;
    }
    for (name, bytes) in contents::gather(Form::Package, &[])?.files {
        write(&root.join(name), &bytes)?;
    }
    Ok(package)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().context("a file has no folder")?)?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Ports the scripts that were written for Unity's navigation.
fn port_scripts(folder: &Path) -> Result<Vec<PathBuf>> {
    let port = |original: PathBuf| {
        let path = folder.join(original.file_name().context("a script has no name")?);
        write(&path, porting::rename(&fs::read_to_string(&original)?)?.as_bytes())?;
        Ok(path)
    };
    sources("porting")?.into_iter().map(port).collect()
}

fn sources(folder: &str) -> Result<Vec<PathBuf>> {
    files_in(&in_repository("tests/unity").join(folder), "cs")
}

/// The strings in the value of a key of an assembly definition.
pub fn strings_of<'a>(definition: &'a str, key: &str) -> Vec<&'a str> {
    let value = definition.split_once(&format!("\"{key}\": ")).map_or("", |(_, rest)| rest);
    let end = if value.starts_with('[') { value.find(']') } else { value.find([',', '}']) };
    value[..end.unwrap_or(0)].split('"').skip(1).step_by(2).collect()
}

/// One version of Unity, as its editor or as a player.
struct Build<'a> {
    compiler: &'a Toolchain,
    folder: PathBuf,
    defines: Vec<&'a str>,
}

impl Build<'_> {
    fn compile(&self, name: &str, sources: &[PathBuf], references: &[PathBuf]) -> Result<PathBuf> {
        let output = self.folder.join(name);
        let defines = &self.defines;
        let documented = false;
        let assembly = Assembly { output, sources, references, defines, documented };
        self.compiler.compile(&assembly).map(|()| assembly.output)
    }

    /// Compiles the scripts under an assembly definition, with only the references that it declares.
    fn compile_definition(&self, path: &Path, unity: &[PathBuf]) -> Result<PathBuf> {
        let definition = fs::read_to_string(path)?;
        let name = *strings_of(&definition, "name").first().context("an assembly has no name")?;
        let mut references = unity.to_vec();
        for reference in strings_of(&definition, "references") {
            match reference {
                "UnityEditor.TestRunner" => {}
                "UnityEngine.TestRunner" => references.push(self.folder.join("UnityTesting.dll")),
                "Unity.InputSystem" => references.push(self.folder.join("Packages.dll")),
                _ => references.push(self.folder.join(format!("{reference}.dll"))),
            }
        }
        let folder = path.parent().context("an assembly has no folder")?;
        let mut sources = files_in(folder, "cs")?;
        for inner in files_in(folder, "asmdef")?.iter().filter(|inner| *inner != path) {
            sources.retain(|source| !inner.parent().is_some_and(|own| source.starts_with(own)));
        }
        let assembly = Assembly {
            output: self.folder.join(format!("{name}.dll")),
            sources: &sources,
            references: &references,
            defines: &[&self.defines[..], &self.version_defines(&definition)].concat(),
            documented: !name.ends_with("Samples") && !name.contains("Tests"),
        };
        self.compiler.compile(&assembly).map(|()| assembly.output)
    }

    /// Every package counts as installed. A condition on Unity's own version holds for the newest.
    fn version_defines<'a>(&self, definition: &'a str) -> Vec<&'a str> {
        let is_newest = self.defines.contains(&"UNITY_6000_0_OR_NEWER")
            && !self.defines.contains(&FIRST_UNITY_6);
        let holds = |line: &&str| is_newest || strings_of(line, "name") != ["Unity"];
        definition.lines().filter(holds).flat_map(|line| strings_of(line, "define")).collect()
    }

    /// Returns the program that runs the tests.
    fn compile_all(&self, package: &Path, ported: &[PathBuf]) -> Result<PathBuf> {
        let mut all = vec![self.compile("UnityEngine.dll", &sources("double/engine")?, &[])?];
        let packages = self.compile("Packages.dll", &sources("double/packages")?, &all)?;
        self.compile("Unported.dll", &sources("porting")?, &[all[0].clone(), packages.clone()])?;
        all.push(self.compile("UnityEditor.dll", &sources("double/editor")?, &all)?);
        let unity = all.clone();
        all.push(self.compile("UnityTesting.dll", &sources("double/testing")?, &unity)?);
        all.push(packages);
        for definition in DEFINITIONS {
            all.push(self.compile_definition(&package.join(definition), &unity)?);
        }
        self.compile("tests.exe", &[&sources("tests")?, ported].concat(), &all)
    }
}
