//! Starts the scripts in `godot-addon/bench`.

use std::env;
use std::path::{PathBuf, absolute};

use anyhow::{Result, ensure};

use super::install::Godot;
use super::session::Session;
use super::{FIXED_RATE, prepare, project};
use crate::dist::Profile;
use crate::places::in_repository;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Case {
    /// Scripted agents, beside NavigationAgent3D
    Agents,
    /// One dug tile on a small and on a large tile map
    Digging,
}

#[derive(clap::Args)]
pub struct Options {
    /// Only this one
    case: Option<Case>,
    /// Use the development library: quick to build, and of no use for figures
    #[arg(long)]
    development: bool,
    /// The number of agents
    #[arg(long, default_value_t = 1000)]
    agents: u32,
    /// The frames that are timed in each round
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Each figure is the median of this many rounds
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The tiles that are dug on each map
    #[arg(long, default_value_t = 41, value_parser = clap::value_parser!(u32).range(1..=500))]
    digs: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let godot = Godot::provide()?;
    prepare(if options.development { Profile::Development } else { Profile::Release })?;
    if options.case != Some(Case::Digging) {
        agents(&godot, options)?;
    }
    if options.case != Some(Case::Agents) {
        let mut session = Session::headless(&godot, &project())?;
        session.command.args(FIXED_RATE).args(["--script", "bench/digging.gd", "--"]);
        session.command.arg(options.digs.to_string());
        session.run()?;
    }
    Ok(())
}

fn agents(godot: &Godot, options: &Options) -> Result<()> {
    let data =
        env::var_os("WAYFOLD_DATA").map_or_else(|| in_repository("../shared/data"), PathBuf::from);
    let level = absolute(data.join("levels/undulating.obj"))?;
    ensure!(
        level.is_file(),
        "{} is missing; name the data folder in WAYFOLD_DATA",
        level.display()
    );
    let mut session = Session::headless(godot, &project())?;
    session.command.args(FIXED_RATE).args(["--script", "bench/agents.gd", "--"]).arg(level);
    session
        .command
        .args([options.agents, options.frames, options.rounds].map(|count| count.to_string()));
    session.run()
}
