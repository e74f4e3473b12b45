//! Triangle lists, strips and fans.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::accessor::Accessors;
use crate::Mesh;

/// Returns nothing for points, lines and primitives without triangles.
pub(super) fn read(accessors: &Accessors, primitive: &Primitive) -> Result<Option<Mesh>, String> {
    let mode = match primitive.mode {
        Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
        Checked::Valid(_) => return Ok(None),
        Checked::Invalid => return Err("a primitive has an unknown mode".into()),
    };
    let Some(&positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else {
        return Ok(None);
    };
    let vertices = accessors.positions(positions)?;
    let indices = match primitive.indices {
        Some(indices) => accessors.indices(indices)?,
        None => (0..vertices.len() as u32).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
        return Err(format!("index {index} is out of range for {} vertices", vertices.len()));
    }
    let triangles = assemble(mode, &indices)?;
    Ok((!triangles.is_empty()).then(|| Mesh { vertices, triangles, ..Mesh::default() }))
}

fn assemble(mode: Mode, indices: &[u32]) -> Result<Vec<[u32; 3]>, String> {
    let runs = indices.array_windows();
    match mode {
        Mode::TriangleFan => Ok(runs.map(|&[_, b, c]| [indices[0], b, c]).collect()),
        Mode::TriangleStrip => Ok(runs
            .enumerate()
            .map(|(place, &[a, b, c])| if place % 2 == 0 { [a, b, c] } else { [a, c, b] })
            // Repeated indices only join one strip to the next.
            .filter(|[a, b, c]| a != b && b != c && a != c)
            .collect()),
        _ => match indices.as_chunks() {
            (triangles, []) => Ok(triangles.to_vec()),
            _ => Err(format!("{} corners do not make whole triangles", indices.len())),
        },
    }
}
