//! Measures Wayfold beside its peers. Run it as `cargo xtask bench`.

mod bake;
mod brains;
mod crowd;
mod flow;
mod heap;
mod large;
mod paths;
mod peer;
mod rays;
mod scenes;
mod senses;
mod table;
mod timing;

use std::io::{self, Write};

use anyhow::Result;
use clap::{Parser, ValueEnum, value_parser};

use scenes::Scenes;

/// Measures Wayfold beside its peers: the same input, taking turns in one run.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// What to measure
    #[arg(value_enum, default_values_t = [Case::Bake, Case::Paths, Case::Crowd, Case::Flow, Case::Rays, Case::Senses, Case::Brains])]
    cases: Vec<Case>,
    /// Rounds to take the median of [default: 3 to 9, by case]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Steps in a round of crowd, at 30 a second
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Case {
    /// Baking, beside Recast
    Bake,
    /// Path queries, beside Detour
    Paths,
    /// Crowd steps, beside DetourCrowd
    Crowd,
    /// Flow fields, beside Dijkstra on a binary heap
    Flow,
    /// Occlusion rays, beside Embree
    Rays,
    /// Perception for 1,000 and 10,000 observers
    Senses,
    /// Behaviour trees, beside the crowd step of the same agents
    Brains,
    /// Time and memory for terrains of up to 2 km square, with no peer
    Large,
}

fn main() -> Result<()> {
    let Arguments { cases, rounds, steps } = Arguments::parse();
    let (scenes, mut output) = (Scenes::find(), io::stdout());
    if cfg!(debug_assertions) {
        writeln!(output, "This is not a release build, so Wayfold's times are too long.\n")?;
    }
    if !scenes.has_data() {
        writeln!(
            output,
            "The test data is not in ../shared/data or WAYFOLD_DATA, so the demo town stands in.\n"
        )?;
    }
    for case in cases {
        let table = match case {
            Case::Bake => bake::run(&scenes, rounds.unwrap_or(9))?,
            Case::Paths => paths::run(&scenes, rounds.unwrap_or(5))?,
            Case::Crowd => crowd::run(&scenes, rounds.unwrap_or(3), steps)?,
            Case::Flow => flow::run(&scenes, rounds.unwrap_or(5))?,
            Case::Rays => rays::run(&scenes, rounds.unwrap_or(5))?,
            Case::Senses => senses::run(&scenes, rounds.unwrap_or(5))?,
            Case::Brains => brains::run(&scenes, rounds.unwrap_or(5))?,
            Case::Large => large::run()?,
        };
        writeln!(output, "{table}")?;
    }
    Ok(())
}
