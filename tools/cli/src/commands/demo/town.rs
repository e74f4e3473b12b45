//! A crowd crosses a town.

use std::fmt;

use anyhow::Result;
use serde::Serialize;
use wayfold::Workers;
use wayfold::crowd::AgentStatus;
use wayfold_levels::{Level, demo};

use crate::commands::bake;
use crate::input::{self, BakeOptions};
use crate::picture;
use crate::progress::Progress;
use crate::walk::{DEFAULT_TIME_STEP, Walk, WalkReport};

/// Five simulated minutes. It ends a run in which somebody never arrives.
const MOST_STEPS: u32 = 18_000;

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    bake: bake::Report,
    #[serde(flatten)]
    walk: WalkReport,
}

/// Returns the report and the picture.
pub fn run(workers: &Workers) -> Result<(Report, Vec<u8>)> {
    let ((mesh, pairs), groups) = (demo::town(), demo::town_groups());
    let triangles = mesh.triangles.len();
    let (ground, time) = input::bake(Level::Meshes(vec![mesh]), &BakeOptions::default(), workers)?;

    let mut walk = Walk::new(&ground.pathfinder, &pairs, None, DEFAULT_TIME_STEP, true)?;
    let progress = Progress::new("Walking");
    for _ in 0..MOST_STEPS {
        walk.step(workers)?;
        let arrived = walk.count(AgentStatus::Arrived);
        if arrived == pairs.len() {
            break;
        }
        progress.set(arrived as f64 / pairs.len() as f64);
    }
    let mesh = ground.pathfinder.mesh();
    let picture = picture::draw(mesh, ground.backdrop.as_ref(), groups.zip(walk.trails()))?;
    Ok((Report { bake: bake::Report::new(triangles, mesh, time), walk: walk.report() }, picture))
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}\n{}", self.bake, self.walk)
    }
}
