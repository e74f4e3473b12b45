//! Embree's single occlusion rays behind a safe type.

use anyhow::Result;
use glam::Vec3;
use wayfold_levels::Mesh;

use super::{Owned, check_indices, ffi};

pub struct RayScene(Owned);

impl RayScene {
    /// With `thorough`, at Embree's high build quality. The mesh's transform is ignored.
    pub fn new(mesh: &Mesh, thorough: bool) -> Result<Self> {
        check_indices(mesh)?;
        let Mesh { vertices, triangles, .. } = mesh;
        // SAFETY: the counts are those of the arrays, and every index is in range.
        let handle = unsafe {
            ffi::peer_scene_new(
                vertices.as_ptr(),
                vertices.len(),
                triangles.as_ptr(),
                triangles.len(),
                thorough,
            )
        };
        Owned::new(handle, ffi::peer_scene_free, "Embree could not build the level").map(Self)
    }

    /// Whether each line is blocked.
    pub fn test(&self, lines: &[[Vec3; 2]]) -> Vec<bool> {
        let mut blocked = vec![false; lines.len()];
        // SAFETY: the handle is a live scene, and both arrays have the count.
        unsafe {
            ffi::peer_scene_test(self.0.handle, lines.as_ptr(), lines.len(), blocked.as_mut_ptr())
        };
        blocked
    }
}
