//! `wayfold bake`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result};
use clap::Args;
use serde::Serialize;
use wayfold::navmesh::NavMesh;
use wayfold_levels::Level;

use super::Context;
use crate::input::{self, BakeOptions};
use crate::output::Files;
use crate::picture;
use crate::report::{counted, milliseconds};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// An .obj, .glb, .gltf or Moving AI .map file
    level: PathBuf,
    /// The navmesh file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    options: BakeOptions,
}

#[derive(Serialize)]
pub struct Report {
    triangles: usize,
    #[serde(flatten)]
    mesh: MeshReport,
    bake_ms: f64,
}

#[derive(Serialize)]
pub struct MeshReport {
    polygons: usize,
    walkable_area: f64,
    tiles: usize,
    /// As `--tiles` takes it.
    tile_range: Option<[i32; 4]>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Report> {
    let mut files = Files::reading([&arguments.level]);
    let output = files.output(&arguments.output)?;
    let image = files.optional_output(context.image.as_deref())?;

    let level = Level::read(&arguments.level)?;
    let triangles = level.triangle_count();
    let (ground, time) = input::bake(level, &arguments.options, &context.workers)
        .with_context(|| format!("cannot bake {}", arguments.level.display()))?;
    let mesh = ground.pathfinder.mesh();
    output.write(&mesh.to_bytes())?;
    if let Some(image) = image {
        image.write(&picture::draw(mesh, ground.backdrop.as_ref(), [])?)?;
    }
    Ok(Report::new(triangles, mesh, time))
}

impl Report {
    pub fn new(triangles: usize, mesh: &NavMesh, time: Duration) -> Self {
        Self { triangles, mesh: MeshReport::new(mesh), bake_ms: milliseconds(time) }
    }
}

impl MeshReport {
    pub fn new(mesh: &NavMesh) -> Self {
        let corners = mesh.tile_range().map(|range| (range.min(), range.max()));
        Self {
            polygons: mesh.polygon_count(),
            walkable_area: mesh.walkable_area(),
            tiles: mesh.tile_count(),
            tile_range: corners.map(|(min, max)| [min[0], min[1], max[0], max[1]]),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let level = match self.triangles {
            0 => "the map".into(),
            count => counted(count, "triangle"),
        };
        write!(formatter, "Baked {level} in {:.1} ms\n{}", self.bake_ms, self.mesh)
    }
}

impl fmt::Display for MeshReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (polygons, tiles) = (counted(self.polygons, "polygon"), counted(self.tiles, "tile"));
        write!(formatter, "{:.1} m² to walk on: {polygons} in {tiles}", self.walkable_area)?;
        match self.tile_range {
            Some([min_x, min_z, max_x, max_z]) => {
                write!(formatter, " (from {min_x},{min_z} to {max_x},{max_z})")
            }
            None => Ok(()),
        }
    }
}
