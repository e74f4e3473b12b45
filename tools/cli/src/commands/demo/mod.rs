//! `wayfold demo`. Each scene has a file.

mod siege;
mod stealth;
mod streaming;
mod town;

use std::fmt;
use std::path::Path;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::Context;
use crate::output::Files;

const DEFAULT_IMAGE: &str = "wayfold-demo.png";

#[derive(Args)]
pub struct Arguments {
    /// The scene to run
    #[arg(value_enum, default_value_t)]
    scene: Scene,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Scene {
    /// 200 agents cross a town with a market, a terrace and a bridge
    #[default]
    Town,
    /// 400 agents cross a streamed town with roads, while it is built on and torn down
    Streaming,
    /// Armies march down lanes to a castle while towers go up
    Siege,
    /// Guards patrol, see an intruder, chase, lose, investigate and give up
    Stealth,
}

#[derive(Serialize)]
#[serde(tag = "scene", rename_all = "kebab-case")]
enum Outcome {
    Town(town::Report),
    Streaming(streaming::Report),
    Siege(siege::Report),
    Stealth(stealth::Report),
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    outcome: Outcome,
    image: String,
}

pub fn run(&Arguments { scene }: &Arguments, context: &Context) -> Result<Report> {
    let image_name = context.image.as_deref().unwrap_or(Path::new(DEFAULT_IMAGE));
    let (image, workers) = (Files::reading([]).output(image_name)?, &context.workers);
    let (outcome, picture) = match scene {
        Scene::Town => town::run(workers).map(|(report, png)| (Outcome::Town(report), png))?,
        Scene::Streaming => {
            streaming::run(workers).map(|(report, png)| (Outcome::Streaming(report), png))?
        }
        Scene::Siege => siege::run(workers).map(|(report, png)| (Outcome::Siege(report), png))?,
        Scene::Stealth => {
            stealth::run(workers).map(|(report, png)| (Outcome::Stealth(report), png))?
        }
    };
    image.write(&picture)?;
    Ok(Report { outcome, image: image_name.display().to_string() })
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let outcome: &dyn fmt::Display = match &self.outcome {
            Outcome::Town(report) => report,
            Outcome::Streaming(report) => report,
            Outcome::Siege(report) => report,
            Outcome::Stealth(report) => report,
        };
        write!(formatter, "{outcome}\nDrew the trails in {}", self.image)
    }
}
