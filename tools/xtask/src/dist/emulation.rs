//! Runs Windows builds under Wine, and arm64 builds under qemu.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::platform::{LINUX_ARM64, Platform, WINDOWS};
use super::{Product, cross, stage};
use crate::places::{in_repository, in_target, tool_folder};
use crate::process::{expect, run};
use crate::requirement::{ARM64_ROOT, Requirement, provide};
use crate::sdk::CROWD_ENDING;

/// The tests of the golden hash, and of a snapshot that another machine stored.
const GOLDEN_TEST: [&str; 7] =
    ["--package", "wayfold", "--test", "determinism", "--", "golden", "fixture"];

#[derive(clap::Args)]
pub struct Options {
    /// Only this one
    #[arg(value_enum)]
    emulator: Option<Emulator>,
    /// Leave out the other check
    #[arg(long, value_enum)]
    only: Option<Check>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Emulator {
    /// Windows on x86-64.
    Wine,
    /// Linux on arm64.
    Qemu,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Check {
    /// The scene that uses every layer gives its golden hash.
    Golden,
    /// The C example runs with the shared and with the static library of a release.
    Example,
}

pub fn test(options: &Options) -> Result<()> {
    ensure!(cfg!(all(target_os = "linux", target_arch = "x86_64")), "this needs Linux on x86-64");
    let emulators = Emulator::value_variants().iter();
    for emulator in emulators.filter(|&&it| options.emulator.is_none_or(|only| only == it)) {
        let machine = emulator.start()?;
        if options.only != Some(Check::Example) {
            machine.run_golden_test()?;
        }
        if options.only != Some(Check::Golden) {
            machine.run_example()?;
        }
    }
    Ok(())
}

struct Machine {
    platform: Platform,
    runner: &'static str,
    variables: Vec<(&'static str, PathBuf)>,
}

impl Emulator {
    fn start(self) -> Result<Machine> {
        if self == Self::Qemu {
            provide(&[Requirement::Qemu])?;
            let variables = vec![("QEMU_LD_PREFIX", ARM64_ROOT.into())];
            return Ok(Machine { platform: LINUX_ARM64, runner: "qemu-aarch64", variables });
        }
        provide(&[Requirement::Wine])?;
        let folder = tool_folder("wine");
        fs::create_dir_all(&folder)?;
        run(cross::c_compiler(&WINDOWS)?
            .arg(in_repository("sdk/tests/process_prng.c"))
            .args(["-shared", "-ladvapi32", "-o"])
            .arg(folder.join("bcryptprimitives.dll")))?;
        let variables = vec![
            ("WINEPREFIX", folder.join("prefix")),
            ("WINEPATH", folder),
            ("WINEDEBUG", "-all".into()),
            // Otherwise Wine offers to download .NET and a browser.
            ("WINEDLLOVERRIDES", "mscoree,mshtml=".into()),
        ];
        Ok(Machine { platform: WINDOWS, runner: "wine", variables })
    }
}

impl Machine {
    fn run_golden_test(&self) -> Result<()> {
        let mut cargo = cross::cargo(&self.platform, "test")?;
        cargo.env(cross::target_variable(&self.platform, "RUNNER"), self.runner);
        let printed = expect(cargo.envs(self.variables.clone()).args(GOLDEN_TEST), "... ok")?;
        eprintln!("{printed}");
        Ok(())
    }

    fn run_example(&self) -> Result<()> {
        let folder = in_target(format!("emulation/{}", self.platform));
        let built = stage::build(&self.platform, Product::Core)?;
        let library = stage::copy(&built, Product::Core, &folder)?;
        let is_windows = self.platform == WINDOWS;
        let import = if is_windows { folder.join("libwayfold.dll.a") } else { library.path };
        for library in [import, folder.join("libwayfold.a")] {
            let program = folder.join("crowd.exe");
            run(cross::c_compiler(&self.platform)?
                .args(["-std=c99", "-I"])
                .args([in_repository("include"), in_repository("examples/crowd.c"), library])
                .args(crate::sdk::system_libraries(self.platform.system).split(' '))
                .args(["-lunwind", "-o"])
                .arg(&program))?;
            let mut command = Command::new(self.runner);
            command.envs(self.variables.clone()).env("LD_LIBRARY_PATH", &folder).arg(program);
            eprint!("{}", expect(&mut command, CROWD_ENDING)?);
        }
        Ok(())
    }
}
