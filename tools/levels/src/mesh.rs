//! Placed triangle meshes.

use glam::{Affine3A, Vec3};

/// Triangles in their own space, and where that space lies in the level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Positions in the mesh's own space.
    pub vertices: Vec<Vec3>,
    /// Vertex indices, counter-clockwise from the front in the mesh's own space.
    pub triangles: Vec<[u32; 3]>,
    /// From the mesh's space to the level's. It may mirror, which reverses the winding.
    pub transform: Affine3A,
}

/// Joins meshes into one in the level's space, scaled about the origin.
/// Front faces stay counter-clockwise, under mirroring transforms too.
///
/// # Panics
/// If the meshes hold more vertices than a `u32` can index.
pub fn flatten(meshes: &[Mesh], scale: f32) -> Mesh {
    let vertex_count: usize = meshes.iter().map(|mesh| mesh.vertices.len()).sum();
    assert!(u32::try_from(vertex_count).is_ok(), "{vertex_count} vertices do not fit in one mesh");
    let mut joined = Mesh::default();
    for mesh in meshes {
        let first = joined.vertices.len() as u32;
        let mirrored = (mesh.transform.matrix3.determinant() < 0.0) != (scale < 0.0);
        let place = |&vertex| mesh.transform.transform_point3(vertex) * scale;
        joined.vertices.extend(mesh.vertices.iter().map(place));
        joined.triangles.extend(mesh.triangles.iter().map(|&[a, b, c]| {
            if mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index)
        }));
    }
    joined
}
