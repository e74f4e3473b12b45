//! `wayfold crowd`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use wayfold::Workers;

use super::Context;
use crate::output::Files;
use crate::progress::Progress;
use crate::report::{WrongCall, counted};
use crate::walk::{DEFAULT_TIME_STEP, Walk, WalkReport};
use crate::{input, picture, values};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A navmesh file, or a level to bake with the default settings
    file: PathBuf,
    /// A file with an agent's start and goal on each line: x y z x y z
    #[arg(long, value_name = "FILE")]
    pairs: PathBuf,
    /// Steps to take
    #[arg(long, value_name = "N")]
    steps: u32,
    /// Use only the first N pairs [default: all]
    #[arg(long, value_name = "N")]
    agents: Option<usize>,
    /// The length of a step; time beyond 1 s is dropped [default: 1/60]
    #[arg(long = "dt", value_name = "SECONDS", value_parser = values::not_negative)]
    time_step: Option<f32>,
    /// Top speed in metres per second [default: 3.5]
    #[arg(long, value_parser = values::not_negative)]
    speed: Option<f32>,
    /// The agents' radius, which they also keep from walls [default and least: what the navmesh was baked for]
    #[arg(long, value_name = "METRES", value_parser = values::not_negative)]
    radius: Option<f32>,
    /// Write every position after every step, as step,agent,x,y,z
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<WalkReport> {
    let mut files = Files::reading([&arguments.file, &arguments.pairs]);
    let trace = files.optional_output(arguments.trace.as_deref())?;
    let image = files.optional_output(context.image.as_deref())?;
    let pairs = input::read_pairs(&arguments.pairs)?;
    let agents = arguments.agents.unwrap_or(pairs.len());
    let Some(pairs) = pairs.get(..agents) else {
        bail!(WrongCall(format!(
            "--agents is {agents}, but {} has only {}",
            arguments.pairs.display(),
            counted(pairs.len(), "pair")
        )));
    };
    let ground = input::read_ground(&arguments.file, &context.workers)?;
    let ground = ground.for_radius(arguments.radius, &context.workers)?;

    let time_step = arguments.time_step.unwrap_or(DEFAULT_TIME_STEP);
    let mut walk =
        Walk::new(&ground.pathfinder, pairs, arguments.speed, time_step, image.is_some())?;
    match trace {
        Some(trace) => trace.write_with(|writer| {
            writeln!(writer, "step,agent,x,y,z")?;
            take_steps(&mut walk, arguments.steps, &context.workers, Some(writer))
        })?,
        None => take_steps(&mut walk, arguments.steps, &context.workers, None)?,
    }
    if let Some(image) = image {
        let mesh = ground.pathfinder.mesh();
        image.write(&picture::draw(mesh, ground.backdrop.as_ref(), walk.trails().enumerate())?)?;
    }
    Ok(walk.report())
}

fn take_steps(
    walk: &mut Walk,
    steps: u32,
    workers: &Workers,
    mut trace: Option<&mut dyn Write>,
) -> Result<()> {
    let progress = Progress::new("Walking");
    for step in 1..=steps {
        walk.step(workers)?;
        if let Some(trace) = &mut trace {
            for (agent, position) in walk.positions().enumerate() {
                writeln!(trace, "{step},{agent},{},{},{}", position.x, position.y, position.z)?;
            }
        }
        progress.set(f64::from(step) / f64::from(steps));
    }
    Ok(())
}
