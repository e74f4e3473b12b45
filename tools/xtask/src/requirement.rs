//! What the tests and benchmarks need besides Rust.

use std::process::Command;
use std::{env, fmt, fs};

use anyhow::{Result, bail, ensure};

use crate::apt;
use crate::process::succeeds;

const EMPTY_PROGRAM: &str = "int main(void) { return 0; }\n";
const RECAST_PROGRAM: &str = "#include <recastnavigation/Recast.h>
int main() { rcFreeHeightField(rcAllocHeightfield()); }
";
const EMBREE_PROGRAM: &str = "#include <embree3/rtcore.h>
int main() { rtcReleaseDevice(rtcNewDevice(nullptr)); }
";

#[derive(Clone, Copy)]
pub enum Requirement {
    CCompiler,
    CppCompiler,
    Recast,
    Embree,
    CMake,
    PkgConfig,
    Valgrind,
    Wine,
    Qemu,
}

/// What the benchmark program is built with.
pub const PEERS: [Requirement; 3] =
    [Requirement::CppCompiler, Requirement::Recast, Requirement::Embree];

/// Where Debian keeps the C library for arm64.
pub const ARM64_ROOT: &str = "/usr/aarch64-linux-gnu";

impl Requirement {
    /// Tries it on a small program, since a compiler can be present without its libraries.
    pub fn is_met(self) -> bool {
        let cpp_compilers = || Self::CppCompiler.compilers();
        let runs = |program| succeeds(Command::new(program).arg("--version"));
        match self {
            Self::CCompiler => builds(&self.compilers(), "probe.c", EMPTY_PROGRAM, &[]),
            Self::CppCompiler => builds(&cpp_compilers(), "probe.cpp", EMPTY_PROGRAM, &[]),
            Self::Recast => builds(
                &cpp_compilers(),
                "probe.cpp",
                RECAST_PROGRAM,
                &["-lRecast", "-lDetourCrowd", "-lDetour"],
            ),
            Self::Embree => builds(&cpp_compilers(), "probe.cpp", EMBREE_PROGRAM, &["-lembree3"]),
            Self::CMake => runs("cmake") && runs("make"),
            Self::PkgConfig => runs("pkg-config"),
            Self::Valgrind => runs("valgrind"),
            Self::Wine => runs("wine"),
            Self::Qemu => {
                runs("qemu-aarch64")
                    && std::path::Path::new(ARM64_ROOT).join("lib/libc.so.6").exists()
            }
        }
    }

    /// The C++ compiler for [`Self::CppCompiler`], and otherwise the C compiler.
    pub fn compiler(self) -> Command {
        let compilers = self.compilers();
        let found = compilers.iter().find(|name| succeeds(invocation(name).arg("--version")));
        invocation(found.unwrap_or(&compilers[0]))
    }

    /// The compiler that an environment variable names, or else the usual ones.
    fn compilers(self) -> Vec<String> {
        let (variable, usual) = match self {
            Self::CppCompiler => ("CXX", ["c++", "g++"]),
            _ => ("CC", ["cc", "gcc"]),
        };
        match env::var(variable) {
            Ok(named) if !named.trim().is_empty() => vec![named],
            _ => usual.map(String::from).into(),
        }
    }

    fn packages(self) -> &'static [&'static str] {
        match self {
            Self::CCompiler => &["gcc", "libc6-dev"],
            Self::CppCompiler => &["g++"],
            Self::Recast => &["librecast-dev"],
            Self::Embree => &["libembree-dev"],
            Self::CMake => &["cmake", "make"],
            Self::PkgConfig => &["pkg-config"],
            Self::Valgrind => &["valgrind"],
            Self::Wine => &["wine", "wine64"],
            Self::Qemu => &["qemu-user", "libc6-arm64-cross"],
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::CCompiler => "a C compiler (gcc or cc on PATH, or named by CC)",
            Self::CppCompiler => "a C++ compiler (g++ or c++ on PATH, or named by CXX)",
            Self::Recast => "Recast Navigation's headers and libraries (Debian's librecast-dev)",
            Self::Embree => "Embree 3's headers and library (Debian's libembree-dev)",
            Self::CMake => "CMake and make",
            Self::PkgConfig => "pkg-config",
            Self::Valgrind => "valgrind",
            Self::Wine => "Wine",
            Self::Qemu => "qemu-aarch64, and glibc for arm64 in /usr/aarch64-linux-gnu",
        })
    }
}

/// Installs those that are missing, or says what to install.
pub fn provide(requirements: &[Requirement]) -> Result<()> {
    let missing: Vec<_> = requirements.iter().filter(|requirement| !requirement.is_met()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if !apt::is_available() {
        let names: Vec<_> = missing.iter().map(ToString::to_string).collect();
        bail!("install {}, then try again", names.join(" and "));
    }
    let packages: Vec<_> =
        missing.iter().flat_map(|requirement| requirement.packages()).copied().collect();
    apt::install(&packages)?;
    for requirement in missing {
        ensure!(
            requirement.is_met(),
            "{requirement} does not work after installing; check CC and CXX"
        );
    }
    Ok(())
}

/// Whether any of the compilers compiles and links the source.
fn builds(compilers: &[String], file_name: &str, source: &str, libraries: &[&str]) -> bool {
    let Ok(directory) = tempfile::tempdir() else {
        return false;
    };
    let file = directory.path().join(file_name);
    fs::write(&file, source).is_ok()
        && compilers.iter().any(|compiler| {
            succeeds(
                invocation(compiler)
                    .arg(&file)
                    .arg("-o")
                    .arg(file.with_extension("out"))
                    .args(libraries),
            )
        })
}

/// A compiler is a path, which may hold spaces, or words such as `ccache gcc`.
fn invocation(compiler: &str) -> Command {
    if fs::exists(compiler).unwrap_or(false) {
        return Command::new(compiler);
    }
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}
