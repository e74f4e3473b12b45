//! Finds or installs Mono and .NET, and compiles and runs C# with either.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::installers;
use crate::places::tool_folder;
use crate::process::run;

/// Lets a program run on whichever .NET is installed.
const RUNTIME_CONFIGURATION: &str = r#"{ "runtimeOptions": {
  "rollForward": "LatestMajor",
  "framework": { "name": "Microsoft.NETCore.App", "version": "6.0.0" },
  "configProperties": { "System.Globalization.Invariant": true }
} }"#;

/// A C# 9 compiler, with the runtime that runs it and what it makes.
#[derive(Clone)]
pub struct Toolchain {
    pub name: &'static str,
    runtime: PathBuf,
    compiler: PathBuf,
    /// The class library, where the compiler does not find it by itself.
    framework: Vec<PathBuf>,
}

/// What to compile.
#[derive(Default)]
pub struct Assembly<'a> {
    /// A program if it ends in `.exe`, and otherwise a library.
    pub output: PathBuf,
    pub sources: &'a [PathBuf],
    pub references: &'a [PathBuf],
    pub defines: &'a [&'a str],
    /// Every public member must have a documentation comment.
    pub documented: bool,
}

/// Where to look for a toolchain, and how to get it.
struct Origin {
    program: &'static str,
    variable: &'static str,
    wanted: &'static str,
    package: &'static str,
    folder_in_package: &'static str,
    inspect: fn(PathBuf) -> Option<Toolchain>,
}

impl Toolchain {
    /// The nearest thing to Unity's own compiler and runtime.
    pub fn mono() -> Result<Self> {
        provide(&Origin {
            program: "mono",
            variable: "WAYFOLD_MONO",
            wanted: "Mono 6.12 or later with its csc compiler",
            package: "mono=6.12",
            folder_in_package: "bin",
            inspect: inspect_mono,
        })
    }

    pub fn dotnet() -> Result<Self> {
        provide(&Origin {
            program: "dotnet",
            variable: "WAYFOLD_DOTNET",
            wanted: "the .NET SDK 6 or later",
            // Later ones fetch the .NET Standard reference from NuGet.
            package: "dotnet-sdk=8",
            folder_in_package: "lib/dotnet",
            inspect: inspect_dotnet,
        })
    }

    /// The same compiler with only the classes of .NET Standard 2.1, as Unity has them, if it is a
    /// .NET SDK that holds their reference.
    pub fn limited_to_standard(&self) -> Option<Self> {
        let pack = "packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll";
        let reference = self.runtime.with_file_name(pack);
        reference.exists().then(|| Self { framework: vec![reference], ..self.clone() })
    }

    /// Compiles optimised C# 9 with warnings as errors.
    pub fn compile(&self, assembly: &Assembly) -> Result<()> {
        let output = &assembly.output;
        fs::create_dir_all(output.parent().context("the output has no folder")?)?;
        let is_program = output.extension().is_some_and(|extension| extension == "exe");
        let quoted = |option: &str, path: &Path| format!("{option}\"{}\"", path.display());
        let mut options = vec![
            "-langversion:9 -unsafe -optimize -deterministic -debug:portable".to_owned(),
            "-warn:5 -warnaserror".to_owned(),
            format!("-target:{}", if is_program { "exe" } else { "library" }),
            quoted("-out:", output),
        ];
        if assembly.documented {
            options.push(quoted("-doc:", &output.with_extension("xml")));
        }
        if !self.framework.is_empty() {
            options.push("-nostdlib".to_owned());
            if is_program {
                fs::write(output.with_extension("runtimeconfig.json"), RUNTIME_CONFIGURATION)?;
            }
        }
        options.extend(assembly.defines.iter().map(|name| format!("-define:{name}")));
        let references = self.framework.iter().chain(assembly.references);
        options.extend(references.map(|path| quoted("-reference:", path)));
        options.extend(assembly.sources.iter().map(|path| quoted("", path)));
        let option_file = output.with_extension("rsp");
        fs::write(&option_file, options.join("\n"))?;
        run(self.command(&self.compiler).arg("-nologo").arg(format!("@{}", option_file.display())))
    }

    /// The command that runs a program. It finds libraries in the program's folder.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(&self.runtime);
        // Cargo puts its build folder on these, where the runtime would find another native library.
        command.env_remove("LD_LIBRARY_PATH").env_remove("DYLD_FALLBACK_LIBRARY_PATH");
        command.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        if self.framework.is_empty() {
            command.arg("--debug");
        }
        command.arg(program);
        command
    }

    fn knows_csharp_9(&self) -> bool {
        let answer = self.command(&self.compiler).arg("-langversion:?").output();
        answer.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains("9.0"))
    }
}

fn provide(origin: &Origin) -> Result<Toolchain> {
    let Origin { variable, wanted, .. } = origin;
    let usable = |program: PathBuf| {
        (origin.inspect)(fs::canonicalize(program).ok()?).filter(Toolchain::knows_csharp_9)
    };
    if let Some(named) = env::var_os(variable).filter(|value| !value.is_empty()) {
        return usable(named.clone().into())
            .with_context(|| format!("{variable} is {named:?}, which is not {wanted}"));
    }
    let file_name = format!("{}{EXE_SUFFIX}", origin.program);
    let folder = tool_folder(origin.program);
    let installed = folder.join(origin.folder_in_package).join(&file_name);
    let search_path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&search_path).map(|folder| folder.join(&file_name));
    if let Some(found) = on_path.chain([installed.clone()]).find_map(usable) {
        return Ok(found);
    }
    let advice =
        format!("install {wanted}, and put `{file_name}` on PATH or name it in {variable}");
    installers::from_conda_forge(&folder, &[origin.package]).with_context(|| advice.clone())?;
    usable(installed).with_context(|| format!("{} does not work; {advice}", origin.package))
}

fn inspect_mono(runtime: PathBuf) -> Option<Toolchain> {
    let compiler = runtime.parent()?.parent()?.join("lib/mono/4.5/csc.exe");
    Some(Toolchain { name: "mono", runtime, compiler, framework: Vec::new() })
}

fn inspect_dotnet(runtime: PathBuf) -> Option<Toolchain> {
    let root = runtime.parent()?;
    let compiler = newest_in(&root.join("sdk"))?.join("Roslyn/bincore/csc.dll");
    let pack = newest_in(&root.join("packs/Microsoft.NETCore.App.Ref"))?;
    let framework = super::files_in(&newest_in(&pack.join("ref"))?, "dll").ok()?;
    Some(Toolchain { name: "dotnet", runtime, compiler, framework })
}

/// The entry of a folder whose name is the highest version.
fn newest_in(folder: &Path) -> Option<PathBuf> {
    let version = |entry: &fs::DirEntry| -> Vec<u32> {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
    };
    fs::read_dir(folder).ok()?.flatten().max_by_key(version).map(|entry| entry.path())
}
