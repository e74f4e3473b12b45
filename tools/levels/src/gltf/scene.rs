//! The node hierarchy.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::accessor::Type;
use gltf::json::{Index, Node, Root, Value};

use super::accessor::Accessors;
use super::look_up;

/// The nodes of the scene, each before its children.
pub(super) fn shown_nodes(root: &Root) -> Result<Vec<Index<Node>>, String> {
    let parentless = parentless_nodes(root)?;
    let tops = match (root.scene, root.scenes.first()) {
        (Some(scene), _) => &look_up(&root.scenes, scene, "scene")?.nodes,
        (None, Some(first)) => &first.nodes,
        (None, None) => &parentless,
    };
    let mut pending: Vec<_> = tops.iter().rev().copied().collect();
    let (mut seen, mut shown) = (vec![false; root.nodes.len()], Vec::new());
    while let Some(index) = pending.pop() {
        let node = look_up(&root.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(format!("node {index} is in the scene twice"));
        }
        shown.push(index);
        pending.extend(children(node).iter().rev());
    }
    Ok(shown)
}

/// For each node, in the scene or not, its transform to the level's space.
pub(super) fn transforms(root: &Root) -> Result<Vec<Affine3A>, String> {
    let mut transforms: Vec<Affine3A> = root.nodes.iter().map(local_transform).collect();
    let mut pending = parentless_nodes(root)?;
    while let Some(parent) = pending.pop() {
        for &child in children(&root.nodes[parent.value()]) {
            transforms[child.value()] = transforms[parent.value()] * transforms[child.value()];
            pending.push(child);
        }
    }
    Ok(transforms)
}

/// Where a node shows its mesh, in its own space. `instancing` is its object for that extension.
pub(super) fn instances(
    accessors: &Accessors,
    instancing: Option<&Value>,
) -> Result<Vec<Affine3A>, String> {
    let Some(attributes) = instancing.and_then(|own| own["attributes"].as_object()) else {
        return Ok(vec![Affine3A::IDENTITY]);
    };
    let index = |name: &str| {
        let index = |value: &Value| Some(Index::new(value.as_u64()?.try_into().ok()?));
        let checked = |value| index(value).ok_or_else(|| format!("its {name} is no accessor"));
        attributes.get(name).map(checked).transpose()
    };
    let vectors =
        |name| index(name)?.map(|own| accessors.numbers::<3>(own, Type::Vec3)).transpose();
    let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
    let rotations =
        index("ROTATION")?.map(|own| accessors.numbers::<4>(own, Type::Vec4)).transpose()?;
    let counts = [
        translations.as_ref().map(Vec::len),
        rotations.as_ref().map(Vec::len),
        scales.as_ref().map(Vec::len),
    ];
    // With none of the three, all instances coincide.
    let count = counts.into_iter().flatten().next().unwrap_or(1);
    if counts.into_iter().flatten().any(|other| other != count) {
        return Err("the attributes of its instances differ in count".into());
    }
    let instance = |index: usize| {
        let [translation, scale] = [&translations, &scales].map(|own| Some(own.as_ref()?[index]));
        compose(translation, rotations.as_ref().map(|own| own[index]), scale)
    };
    Ok((0..count).map(instance).collect())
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
    compose(node.translation, node.rotation.map(|rotation| rotation.0), node.scale)
}

fn compose(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Affine3A {
    // Rotations written with few digits are not quite of unit length.
    let rotation = rotation.and_then(|rotation| Vec4::from(rotation).try_normalize());
    Affine3A::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
        translation.map_or(Vec3::ZERO, Vec3::from),
    )
}
