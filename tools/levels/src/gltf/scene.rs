//! The node hierarchy.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{Index, Mesh, Node, Root};

use super::look_up;

/// Each use of a mesh in the scene, with its transform to the level's space.
pub(super) fn placements(root: &Root) -> Result<Vec<(Index<Mesh>, Affine3A)>, String> {
    let parentless = parentless_nodes(root)?;
    let tops = match (root.scene, root.scenes.first()) {
        (Some(scene), _) => &look_up(&root.scenes, scene, "scene")?.nodes,
        (None, Some(first)) => &first.nodes,
        (None, None) => &parentless,
    };
    let mut pending: Vec<_> = tops.iter().rev().map(|&node| (node, Affine3A::IDENTITY)).collect();
    let mut seen = vec![false; root.nodes.len()];
    let mut placements = Vec::new();
    while let Some((index, parent)) = pending.pop() {
        let node = look_up(&root.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(format!("node {index} is in the scene twice"));
        }
        let transform = parent * local_transform(node);
        if let Some(mesh) = node.mesh {
            if !transform.is_finite() {
                return Err(format!("node {index} has a transform that is not finite"));
            }
            placements.push((mesh, transform));
        }
        pending.extend(children(node).iter().rev().map(|&child| (child, transform)));
    }
    Ok(placements)
}

/// Finds the nodes at the top, and checks that the nodes form trees.
fn parentless_nodes(root: &Root) -> Result<Vec<Index<Node>>, String> {
    let mut has_parent = vec![false; root.nodes.len()];
    for &child in root.nodes.iter().flat_map(children) {
        look_up(&root.nodes, child, "node")?;
        if std::mem::replace(&mut has_parent[child.value()], true) {
            return Err(format!("node {child} has two parents, or is in a cycle"));
        }
    }
    let tops: Vec<_> = (0..root.nodes.len() as u32)
        .filter(|&node| !has_parent[node as usize])
        .map(Index::new)
        .collect();
    // With one parent each, a node that no top leads to lies in or below a cycle.
    let mut pending = tops.clone();
    let mut reached = vec![false; root.nodes.len()];
    while let Some(node) = pending.pop() {
        reached[node.value()] = true;
        pending.extend(children(&root.nodes[node.value()]));
    }
    match reached.iter().position(|&reached| !reached) {
        Some(node) => Err(format!("node {node} is in or below a cycle of nodes")),
        None => Ok(tops),
    }
}

fn children(node: &Node) -> &[Index<Node>] {
    node.children.as_deref().unwrap_or_default()
}

fn local_transform(node: &Node) -> Affine3A {
    if let Some(matrix) = &node.matrix {
        return Affine3A::from_mat4(Mat4::from_cols_array(matrix));
    }
    // Rotations written with few digits are not quite of unit length.
    let rotation = node.rotation.and_then(|rotation| Vec4::from(rotation.0).try_normalize());
    Affine3A::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}
