//! `wayfold demo`.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;
use wayfold::crowd::AgentStatus;
use wayfold_levels::{Level, demo};

use super::{Context, bake};
use crate::input::{self, BakeOptions};
use crate::output::Files;
use crate::picture;
use crate::progress::Progress;
use crate::walk::{DEFAULT_TIME_STEP, Walk, WalkReport};

const DEFAULT_IMAGE: &str = "wayfold-demo.png";
/// Five simulated minutes. It ends a run in which somebody never arrives.
const MOST_STEPS: u32 = 18_000;

#[derive(Args)]
pub struct Arguments {
    /// The scene to run
    #[arg(value_enum, default_value_t)]
    scene: Scene,
}

#[derive(Clone, Copy, Default, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
enum Scene {
    /// 200 agents cross a town with a market, a terrace and a bridge
    #[default]
    Town,
}

#[derive(Serialize)]
pub struct Report {
    scene: Scene,
    #[serde(flatten)]
    bake: bake::Report,
    #[serde(flatten)]
    walk: WalkReport,
    image: String,
}

pub fn run(&Arguments { scene }: &Arguments, context: &Context) -> Result<Report> {
    let image_name = context.image.as_deref().unwrap_or(Path::new(DEFAULT_IMAGE));
    let image = Files::reading([]).output(image_name)?;
    let ((mesh, pairs), groups) = match scene {
        Scene::Town => (demo::town(), demo::town_groups()),
    };
    let triangles = mesh.triangles.len();
    let (ground, time) =
        input::bake(Level::Meshes(vec![mesh]), &BakeOptions::default(), &context.workers)?;

    let mut walk = Walk::new(&ground.pathfinder, &pairs, None, DEFAULT_TIME_STEP, true)?;
    let progress = Progress::new("Walking");
    for _ in 0..MOST_STEPS {
        walk.step(&context.workers)?;
        let arrived = walk.count(AgentStatus::Arrived);
        if arrived == pairs.len() {
            break;
        }
        progress.set(arrived as f64 / pairs.len() as f64);
    }
    let mesh = ground.pathfinder.mesh();
    image.write(&picture::draw(mesh, ground.backdrop.as_ref(), groups.zip(walk.trails()))?)?;
    Ok(Report {
        scene,
        bake: bake::Report::new(triangles, mesh, time),
        walk: walk.report(),
        image: image_name.display().to_string(),
    })
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}\n{}\nDrew the trails in {}", self.bake, self.walk, self.image)
    }
}
