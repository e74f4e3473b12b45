//! The `wayfold` command. `docs/command-line.md` is its manual.

#![forbid(unsafe_code)]

mod commands;
mod input;
mod output;
mod picture;
mod progress;
mod report;
mod upright;
mod values;
mod walk;

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use wayfold::Workers;

use commands::{Context, bake, brain, crowd, demo, flow, merge, path};
use report::WrongCall;

/// The library's limit on workers, plus the calling thread.
const MOST_THREADS: u16 = 257;

/// Bakes navmeshes, finds paths and walks crowds. Y is up, and lengths are in metres.
#[derive(Parser)]
#[command(name = "wayfold", version, after_help = "To see it work, run `wayfold demo`.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Threads in all [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Options of every command")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    threads: Option<u16>,
    /// Print one JSON object in place of the summary
    #[arg(long, global = true, help_heading = "Options of every command")]
    json: bool,
    /// Draw the result: a level from above, or a brain as a tree
    #[arg(long, global = true, value_name = "FILE.png", help_heading = "Options of every command")]
    image: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Bake a level into a navmesh file
    Bake(bake::Arguments),
    /// Join navmesh files that hold different tiles of one level
    Merge(merge::Arguments),
    /// Find shortest paths
    Path(path::Arguments),
    /// Walk a crowd from starts to goals
    Crowd(crowd::Arguments),
    /// Build a flow field on a grid map
    Flow(flow::Arguments),
    /// Check and draw brain files
    Brain(brain::Arguments),
    /// Run a built-in scene and draw it [default image: wayfold-demo.png]
    Demo(demo::Arguments),
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::note(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

fn run(Arguments { command, threads, json, image }: Arguments) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = threads.map_or(cores.min(MOST_THREADS.into()), usize::from);
    let context = Context { workers: Workers::new(threads - 1)?, image };
    match command {
        Command::Bake(arguments) => report::print(&bake::run(&arguments, &context)?, json),
        Command::Merge(arguments) => report::print(&merge::run(&arguments, &context)?, json),
        Command::Path(arguments) => report::print(&path::run(&arguments, &context)?, json),
        Command::Crowd(arguments) => report::print(&crowd::run(&arguments, &context)?, json),
        Command::Flow(arguments) => report::print(&flow::run(&arguments, &context)?, json),
        Command::Brain(arguments) => report::print(&brain::run(&arguments, &context)?, json),
        Command::Demo(arguments) => report::print(&demo::run(&arguments, &context)?, json),
    }
}
