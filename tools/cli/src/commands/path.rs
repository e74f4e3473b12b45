//! `wayfold path`.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{ArgGroup, Args};
use serde::Serialize;
use wayfold::Vec3;
use wayfold::path::{Path, PathOptions, PathStatus};

use super::Context;
use crate::output::Files;
use crate::progress::Progress;
use crate::report::counted;
use crate::{input, picture, values};

/// Queries for each thread between two moves of the progress bar.
const BATCH: usize = 1024;

#[derive(Args)]
#[command(group = ArgGroup::new("queries").required(true).args(["pairs", "from"]))]
pub struct Arguments {
    /// A navmesh file, or a level to bake with the default settings
    file: PathBuf,
    /// A file with a start and a goal on each line: x y z x y z
    #[arg(long, value_name = "FILE", conflicts_with = "to")]
    pairs: Option<PathBuf>,
    /// The start of a single path
    #[arg(long, value_name = "X,Y,Z", requires = "to")]
    #[arg(value_parser = values::point, allow_hyphen_values = true)]
    from: Option<Vec3>,
    /// Its goal
    #[arg(long, value_name = "X,Y,Z", requires = "from")]
    #[arg(value_parser = values::point, allow_hyphen_values = true)]
    to: Option<Vec3>,
    /// The distance to keep from walls [default: what the navmesh was baked for]
    #[arg(long, value_name = "METRES", value_parser = values::not_negative, allow_negative_numbers = true)]
    radius: Option<f32>,
}

#[derive(Serialize)]
pub struct Report {
    query_us_mean: f64,
    paths: Vec<PathReport>,
}

#[derive(Serialize)]
struct PathReport {
    status: &'static str,
    reason: Option<&'static str>,
    length: f32,
    points: Vec<[f32; 3]>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Report> {
    let mut files = Files::reading(arguments.pairs.iter().chain([&arguments.file]));
    let image = files.optional_output(context.image.as_deref())?;
    let pairs = match &arguments.pairs {
        Some(file) => input::read_pairs(file)?,
        None => arguments.from.zip(arguments.to).map(<[Vec3; 2]>::from).into_iter().collect(),
    };
    let ground = input::read_ground(&arguments.file, &context.workers)?;
    let ground = ground.for_radius(arguments.radius, &context.workers)?;

    let (mut paths, mut time) = (Vec::with_capacity(pairs.len()), Duration::ZERO);
    let progress = Progress::new("Finding paths");
    for batch in pairs.chunks(BATCH * (context.workers.count() + 1)) {
        let began = Instant::now();
        let found = ground.pathfinder.find_paths(batch, &PathOptions::default(), &context.workers);
        time += began.elapsed();
        paths.extend(found?);
        progress.set(paths.len() as f64 / pairs.len() as f64);
    }
    if let Some(image) = image {
        let lines = paths.iter().map(|path| &path.points[..]).enumerate();
        image.write(&picture::draw(ground.pathfinder.mesh(), ground.backdrop.as_ref(), lines)?)?;
    }
    Ok(Report {
        query_us_mean: time.as_nanos() as f64 / 1e3 / pairs.len() as f64,
        paths: paths.into_iter().map(PathReport::new).collect(),
    })
}

impl PathReport {
    fn new(path: Path) -> Self {
        let (status, reason) = match path.status {
            PathStatus::Complete => ("complete", None),
            PathStatus::StartOffMesh => ("off_mesh", Some("start_off_mesh")),
            PathStatus::GoalOffMesh => ("off_mesh", Some("goal_off_mesh")),
            PathStatus::Unreachable => ("partial", Some("unreachable")),
            // No budget is set, so no search is cut short today.
            _ => ("partial", Some("cut_short")),
        };
        let points = path.points.iter().map(Vec3::to_array).collect();
        Self { status, reason, length: path.length, points }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, PathReport { status, reason, length, points }) in self.paths.iter().enumerate()
        {
            let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
            let count = counted(points.len(), "point");
            writeln!(formatter, "Path {index}: {status}{reason}, {length:.3} m, {count}")?;
        }
        if let [only] = &self.paths[..] {
            for [x, y, z] in &only.points {
                writeln!(formatter, "  {x:.3},{y:.3},{z:.3}")?;
            }
        }
        let [complete, partial, off_mesh] = ["complete", "partial", "off_mesh"]
            .map(|status| self.paths.iter().filter(|path| path.status == status).count());
        write!(
            formatter,
            "{complete} complete, {partial} partial, {off_mesh} off the mesh; {:.1} µs a query",
            self.query_us_mean
        )
    }
}
