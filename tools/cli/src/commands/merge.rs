//! `wayfold merge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use wayfold::navmesh::NavMesh;

use super::Context;
use super::bake::MeshReport;
use crate::output::Files;
use crate::picture;

#[derive(Args)]
pub struct Arguments {
    /// Navmesh files baked with the same settings; where two have a tile, the later wins
    #[arg(required = true, value_name = "FILE")]
    parts: Vec<PathBuf>,
    /// The navmesh file to write, which may be one of the parts
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<MeshReport> {
    let output = Files::reading([]).output(&arguments.output)?;
    let mut files = Files::reading(&arguments.parts);
    files.keep(&output);
    let image = files.optional_output(context.image.as_deref())?;

    let parts = arguments.parts.iter().map(NavMesh::load).collect::<Result<Vec<_>, _>>()?;
    let mesh = NavMesh::merge(&parts.iter().collect::<Vec<_>>())?;
    output.write(&mesh.to_bytes())?;
    if let Some(image) = image {
        image.write(&picture::draw(&mesh, None, [])?)?;
    }
    Ok(MeshReport::new(&mesh))
}
