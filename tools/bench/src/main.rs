//! Measures Wayfold beside its peers. Run it as `cargo xtask bench`.

#[cfg(feature = "rust-peers")]
mod avoidance;
mod bake;
mod brains;
mod chase_roads;
mod clearance;
mod crowd;
mod filters;
mod flow;
mod growth;
mod heap;
mod large;
mod links;
mod moving_obstacles;
mod paths;
mod peer;
mod pieces;
mod posts;
mod random_points;
mod rays;
mod rebuild;
mod road_town;
mod scale;
mod scenes;
mod senses;
mod site;
mod snapshots;
mod stalls;
mod streaming;
mod table;
mod threads;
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
    #[arg(value_enum, default_values_t = [Case::Bake, Case::Rebuild, Case::Growth, Case::Stalls, Case::Pieces, Case::Paths, Case::Clearance, Case::Filters, Case::ChaseRoads, Case::Lifts, Case::Links, Case::Crowd, Case::Avoidance, Case::Scale, Case::Flow, Case::Rays, Case::Senses, Case::Brains, Case::Snapshots, Case::Streaming, Case::MovingObstacles, Case::RandomPoints, Case::Threads])]
    cases: Vec<Case>,
    /// Rounds to take the median of [default: 1 to 9, by case]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Time by the main thread's CPU time, for a busy machine; figures for two threads then mean nothing
    #[arg(long)]
    cpu_time: bool,
    /// Steps in a round of crowd, avoidance or scale, at 30 a second
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    steps: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Case {
    /// Baking, beside Recast
    Bake,
    /// Adding a box to a baked level and removing it, beside Recast and DetourTileCache
    Rebuild,
    /// The cost of one edit on a terrain of 2 km, beside that on one of 250 m
    Growth,
    /// The worst step while a door moves, rollback over edits, and cancelling a bake
    Stalls,
    /// Adding and removing a room, on a small and a large level of rooms
    Pieces,
    /// Path queries, beside Detour and polyanya
    Paths,
    /// Wider agents on one bake, beside a bake for their size
    Clearance,
    /// Path queries under masks and area costs, beside Detour
    Filters,
    /// Chasers in a town whose roads cost half, beside the same with one cost everywhere
    #[value(alias = "chase_roads")]
    ChaseRoads,
    /// Baking up to 50,000 posts on open ground, beside Recast
    Posts,
    /// Paths and agents that ignore 50 lifts, beside the same without them
    Lifts,
    /// Time and memory for up to 100,000 links, with no peer
    Links,
    /// Crowd steps, beside DetourCrowd
    Crowd,
    /// Avoidance alone, beside dodgy_2d
    Avoidance,
    /// Crowds of 1,000 to 100,000 agents at equal density
    Scale,
    /// Flow fields, beside Dijkstra on a binary heap
    Flow,
    /// Occlusion rays, beside Embree
    Rays,
    /// Perception for 1,000 and 10,000 observers
    Senses,
    /// Behaviour trees, beside the crowd step of the same agents
    Brains,
    /// Hashes, snapshots and restores, beside the step of the same world
    Snapshots,
    /// Walkers under a window of tiles that moves, beside the whole town
    Streaming,
    /// Walkers among carving obstacles that drift
    MovingObstacles,
    /// 1,000 random points near one centre, beside one
    RandomPoints,
    /// Steps, bakes and queries of one world on two threads, beside each alone
    Threads,
    /// Time and memory for terrains of up to 2 km square, with no peer
    Large,
}

fn main() -> Result<()> {
    let Arguments { cases, rounds, cpu_time, steps } = Arguments::parse();
    if cpu_time {
        timing::use_cpu_time();
    }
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
            Case::Bake => bake::run(&scenes, rounds.unwrap_or(9))?.to_string(),
            Case::Pieces => pieces::run(rounds.unwrap_or(21))?.to_string(),
            Case::Paths => paths::run(&scenes, rounds.unwrap_or(5))?.to_string(),
            Case::Clearance => clearance::run(&scenes, rounds.unwrap_or(3))?.to_string(),
            Case::Filters => filters::run(rounds.unwrap_or(5))?.to_string(),
            Case::ChaseRoads => chase_roads::run(rounds.unwrap_or(3))?.to_string(),
            Case::Posts => posts::run()?.to_string(),
            Case::Crowd => crowd::run(&scenes, rounds.unwrap_or(3), steps)?.to_string(),
            Case::Flow => flow::run(&scenes, rounds.unwrap_or(5))?.to_string(),
            Case::Rays => rays::run(&scenes, rounds.unwrap_or(5))?.to_string(),
            Case::Senses => senses::run(&scenes, rounds.unwrap_or(5))?.to_string(),
            Case::Brains => brains::run(&scenes, rounds.unwrap_or(5))?.to_string(),
            Case::Growth => growth::run(rounds.unwrap_or(3))?.to_string(),
            Case::Stalls => stalls::run(rounds.unwrap_or(3))?,
            Case::Rebuild => rebuild::run(&scenes, rounds.unwrap_or(3))?,
            #[cfg(feature = "rust-peers")]
            Case::Avoidance => avoidance::run(rounds.unwrap_or(3), steps)?.to_string(),
            #[cfg(not(feature = "rust-peers"))]
            Case::Avoidance => "Avoidance needs the feature rust-peers.\n".into(),
            Case::Scale => scale::run(rounds.unwrap_or(1), steps)?.to_string(),
            Case::Snapshots => snapshots::run(rounds.unwrap_or(5))?.to_string(),
            Case::Lifts => links::lifts(rounds.unwrap_or(5))?.to_string(),
            Case::Links => links::many()?.to_string(),
            Case::Streaming => streaming::run()?.to_string(),
            Case::MovingObstacles => moving_obstacles::run()?.to_string(),
            Case::RandomPoints => random_points::run(rounds.unwrap_or(5))?.to_string(),
            Case::Threads => threads::run(rounds.unwrap_or(3))?.to_string(),
            Case::Large => large::run()?.to_string(),
        };
        writeln!(output, "{table}")?;
    }
    Ok(())
}
