//! Times a step and its read-back from C# and from C.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use anyhow::Result;

use super::{Toolchain, build_program, compile_c, in_bindings, place_library};
use crate::dist::Profile;
use crate::places::in_target;
use crate::process::run;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 10_000)]
    agents: u32,
    #[arg(long, default_value_t = 600)]
    frames: u32,
    /// Use the development build of the native library, which is quicker to make
    #[arg(long)]
    dev: bool,
}

/// One process steps two equal worlds in turn, one from C# and one from a C function, so that both
/// meet the same machine.
pub fn measure(options: &Options) -> Result<()> {
    let profile = if options.dev { Profile::Development } else { Profile::Release };
    for toolchain in [Toolchain::mono()?, Toolchain::dotnet()?] {
        let folder = in_target("csharp/bench").join(toolchain.name);
        place_library(&folder, profile)?;
        let c_side = folder.join(format!("{DLL_PREFIX}frame{DLL_SUFFIX}"));
        run(compile_c(&in_bindings("bench/frame.c"), &c_side)?
            .args(["-shared", "-fPIC", "-lwayfold", "-L"])
            .arg(&folder)
            .arg(format!("-Wl,-rpath,{}", folder.display())))?;
        let program = build_program(&toolchain, &folder, "bench")?;
        let counts = [options.agents, options.frames].map(|count| count.to_string());
        run(toolchain.command(&program).arg(toolchain.name).args(counts))?;
    }
    Ok(())
}
