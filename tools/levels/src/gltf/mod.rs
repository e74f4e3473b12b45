//! glTF 2.0, as JSON or binary: triangles and where they are placed.
//!
//! The `gltf` crate supplies the schema. Its validation and its data readers
//! panic on some inconsistent files, so indices and ranges are checked here, as they are used.

mod accessor;
mod buffers;
mod container;
mod deform;
mod document;
#[cfg(feature = "meshopt")]
mod meshopt;
mod primitive;
mod scene;

/// Without the feature, no view counts as compressed.
#[cfg(not(feature = "meshopt"))]
mod meshopt {
    pub(super) fn decode(_: &gltf::json::Value, _: &[u8], _: u64) -> Result<Vec<u8>, String> {
        Err("this build has no decoder".into())
    }
}

use std::path::Path;

use glam::Affine3A;
use gltf::json::{Index, Node};

use crate::Mesh;
use accessor::Accessors;

/// Caps memory at a few gigabytes: instancing lets a small file describe a vast level.
const MOST_ELEMENTS: usize = 200_000_000;

/// Reads a file's bytes. External buffers are looked for from `directory`.
pub(crate) fn parse(bytes: &[u8], directory: &Path) -> Result<Vec<Mesh>, String> {
    let document = document::parse(bytes)?;
    let (root, buffers) = (&document.root, &buffers::Buffers::new(&document, directory));
    let accessors = Accessors { root, buffers };
    let transforms = scene::transforms(root)?;
    let (mut meshes, mut elements) = (Vec::new(), 0_usize);
    for index in scene::shown_nodes(root)? {
        let node = &root.nodes[index.value()];
        let Some(mesh) = node.mesh else { continue };
        let instances = scene::instances(&accessors, document.instancing[index.value()].as_ref())
            .map_err(|cause| format!("node {index}: {cause}"))?;
        let parts = read_mesh(&accessors, node, mesh, &transforms, transforms[index.value()])?;
        for part in parts {
            let size = part.vertices.len() + part.triangles.len();
            elements = elements.saturating_add(size.saturating_mul(instances.len()));
            if elements > MOST_ELEMENTS {
                return Err(format!("has more than {MOST_ELEMENTS} vertices and triangles"));
            }
            for transform in instances.iter().map(|&instance| part.transform * instance) {
                if !transform.is_finite() {
                    return Err(format!("node {index} has a transform that is not finite"));
                }
                meshes.push(Mesh { transform, ..part.clone() });
            }
        }
    }
    if meshes.is_empty() {
        return Err("has no triangles in its scene".into());
    }
    Ok(meshes)
}

/// The primitives of a node's mesh. `nodes` has the transform of each node, and `own` is this one's.
fn read_mesh(
    accessors: &Accessors,
    node: &Node,
    index: Index<gltf::json::Mesh>,
    nodes: &[Affine3A],
    own: Affine3A,
) -> Result<Vec<Mesh>, String> {
    let source = look_up(&accessors.root.meshes, index, "mesh")?;
    let weights = node.weights.as_deref().or(source.weights.as_deref()).unwrap_or_default();
    let joints =
        node.skin.map(|skin| deform::joint_transforms(accessors, skin, nodes)).transpose()?;
    let read = |primitive| {
        let Some(mut mesh) = primitive::read(accessors, primitive)? else { return Ok(None) };
        deform::morph(accessors, primitive, weights, &mut mesh.vertices)?;
        // Only its joints place a skinned mesh.
        let skinned =
            joints.as_ref().map(|joints| deform::skin(accessors, primitive, joints, &mut mesh));
        if skinned.transpose()? != Some(true) {
            mesh.transform = own;
        }
        match mesh.vertices.iter().position(|position| !position.is_finite()) {
            Some(vertex) => {
                Err(format!("vertex {vertex} is not finite: {}", mesh.vertices[vertex]))
            }
            None => Ok(Some(mesh)),
        }
    };
    let meshes = source.primitives.iter().filter_map(|primitive| read(primitive).transpose());
    meshes.collect::<Result<_, String>>().map_err(|cause| format!("mesh {index}: {cause}"))
}

fn look_up<'a, T>(items: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, String> {
    items.get(index.value()).ok_or_else(|| format!("{kind} {index} does not exist"))
}
