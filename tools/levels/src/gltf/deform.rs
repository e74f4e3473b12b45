//! Morph targets and skins, at the weights and in the pose that the file gives them.

use glam::{Affine3A, Mat4, Vec3};
use gltf::json::accessor::Type;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Index, Skin};

use super::accessor::Accessors;
use super::look_up;
use crate::Mesh;

pub(super) fn morph(
    accessors: &Accessors,
    primitive: &Primitive,
    weights: &[f32],
    vertices: &mut [Vec3],
) -> Result<(), String> {
    for (target, &weight) in primitive.targets.iter().flatten().zip(weights) {
        let Some(index) = target.positions.filter(|_| weight != 0.0) else { continue };
        let shifts = accessors.numbers::<3>(index, Type::Vec3)?;
        check_count("a morph target", shifts.len(), vertices.len())?;
        for (vertex, shift) in vertices.iter_mut().zip(shifts) {
            *vertex += weight * Vec3::from(shift);
        }
    }
    Ok(())
}

/// For each joint, from the mesh's space to the level's. `nodes` has the transform of each node.
pub(super) fn joint_transforms(
    accessors: &Accessors,
    skin: Index<Skin>,
    nodes: &[Affine3A],
) -> Result<Vec<Mat4>, String> {
    let skin = look_up(&accessors.root.skins, skin, "skin")?;
    let inverse_binds = match skin.inverse_bind_matrices {
        Some(index) => accessors.numbers::<16>(index, Type::Mat4)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    if inverse_binds.len() < skin.joints.len() {
        return Err("a skin has fewer inverse bind matrices than joints".into());
    }
    let transform = |(joint, inverse_bind): (&Index<_>, _)| {
        let node =
            nodes.get(joint.value()).ok_or_else(|| format!("node {joint} does not exist"))?;
        Ok(Mat4::from(*node) * Mat4::from_cols_array(inverse_bind))
    };
    skin.joints.iter().zip(&inverse_binds).map(transform).collect()
}

/// Moves the vertices into the level's space. Returns false if the primitive names no joints.
pub(super) fn skin(
    accessors: &Accessors,
    primitive: &Primitive,
    joints: &[Mat4],
    mesh: &mut Mesh,
) -> Result<bool, String> {
    let attribute = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
    let set = |set| attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set)));
    if set(0).is_none() {
        return Ok(false);
    }
    let mut blends = vec![Mat4::ZERO; mesh.vertices.len()];
    for (indices, weights) in (0..).map_while(set) {
        let indices = accessors.numbers::<4>(indices, Type::Vec4)?;
        let weights = accessors.numbers::<4>(weights, Type::Vec4)?;
        check_count("a list of joints", indices.len(), blends.len())?;
        check_count("a list of weights", weights.len(), blends.len())?;
        for (blend, (indices, weights)) in blends.iter_mut().zip(indices.into_iter().zip(weights)) {
            for (index, weight) in indices.into_iter().zip(weights).filter(|own| own.1 != 0.0) {
                let joint = joints.get(index as usize);
                *blend += *joint.ok_or_else(|| format!("its skin has no joint {index}"))? * weight;
            }
        }
    }
    for (vertex, blend) in mesh.vertices.iter_mut().zip(&blends) {
        // Dividing by the sum of the weights undoes their rounding.
        let moved = *blend * vertex.extend(1.0);
        if moved.w != 0.0 {
            *vertex = moved.truncate() / moved.w;
        }
    }
    for triangle in &mut mesh.triangles {
        if blends[triangle[0] as usize].determinant() < 0.0 {
            triangle.swap(1, 2);
        }
    }
    Ok(true)
}

fn check_count(what: &str, count: usize, vertices: usize) -> Result<(), String> {
    if count != vertices {
        return Err(format!("{what} has {count} elements for {vertices} vertices"));
    }
    Ok(())
}
