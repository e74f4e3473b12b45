//! A level of any format.

use std::path::Path;

use crate::error::{Fault, parse_file};
use crate::text::parse_text_file;
use crate::{Grid, Mesh, ReadError, gltf, grid, obj};

/// What a level file holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Level {
    /// Triangles: one mesh for an OBJ file, and one for each placed primitive of a glTF file.
    Meshes(Vec<Mesh>),
    /// The cells of a Moving AI map.
    Grid(Grid),
}

impl Level {
    /// Reads an `.obj`, `.glb`, `.gltf` or `.map` file, told apart by extension in any case.
    pub fn read(path: &Path) -> Result<Level, ReadError> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("obj") => parse_text_file(path, obj::parse).map(|mesh| Level::Meshes(vec![mesh])),
            Some("glb" | "gltf") => {
                let directory = path.parent().unwrap_or(Path::new(""));
                parse_file(path, |bytes| gltf::parse(bytes, directory).map_err(Fault::whole))
                    .map(Level::Meshes)
            }
            Some("map") => parse_text_file(path, grid::parse).map(Level::Grid),
            _ => Err(ReadError::UnknownFormat { path: path.to_owned() }),
        }
    }

    /// Triangles in all meshes, counting each instance. A grid has none.
    pub fn triangle_count(&self) -> usize {
        match self {
            Level::Meshes(meshes) => meshes.iter().map(|mesh| mesh.triangles.len()).sum(),
            Level::Grid(_) => 0,
        }
    }
}
