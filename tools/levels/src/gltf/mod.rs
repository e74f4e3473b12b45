//! glTF 2.0, as JSON or binary: triangles and where they are placed.
//!
//! The `gltf` crate supplies the container and the schema. Its validation and its data readers
//! panic on some inconsistent files, so indices and ranges are checked here, as they are used.

mod accessor;
mod buffers;
mod document;
mod primitive;
mod scene;

use std::path::Path;

use gltf::json::Index;

use crate::Mesh;

/// Caps memory at a few gigabytes: instancing lets a small file describe a vast level.
const MOST_ELEMENTS: usize = 200_000_000;

/// Reads a file's bytes. External buffers are looked for from `directory`.
pub(crate) fn parse(bytes: &[u8], directory: &Path) -> Result<Vec<Mesh>, String> {
    let (root, binary) = document::parse(bytes)?;
    let buffers = buffers::Buffers::new(&root, binary, directory);
    let accessors = accessor::Accessors { root: &root, buffers: &buffers };
    let mut meshes = Vec::new();
    let mut elements = 0;
    for (index, transform) in scene::placements(&root)? {
        for source in &look_up(&root.meshes, index, "mesh")?.primitives {
            let mesh = primitive::read(&accessors, source)
                .map_err(|cause| format!("mesh {index}: {cause}"))?;
            let Some(mesh) = mesh else { continue };
            elements += mesh.vertices.len() + mesh.triangles.len();
            if elements > MOST_ELEMENTS {
                return Err(format!("has more than {MOST_ELEMENTS} vertices and triangles"));
            }
            meshes.push(Mesh { transform, ..mesh });
        }
    }
    if meshes.is_empty() {
        return Err("has no triangles in its scene".into());
    }
    Ok(meshes)
}

fn look_up<'a, T>(items: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, String> {
    items.get(index.value()).ok_or_else(|| format!("{kind} {index} does not exist"))
}
