//! A Detour navmesh to which one box at a time is added.

use anyhow::{Context, Result};
use glam::Vec3;
use wayfold_levels::Mesh;

use super::{Owned, Search, Settings, check_indices, ffi};

/// How a box comes into a navmesh.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    /// As geometry, whose tiles are baked again.
    Source,
    /// As an obstacle that is cut out of what was baked.
    Obstacle,
}

/// Recast for sources, and DetourTileCache for obstacles.
pub struct Editor {
    /// Declared first, so that it goes before its mesh.
    search: Search<'static>,
    editor: Owned,
}

impl Editor {
    pub fn new(mesh: &Mesh, settings: &Settings, edit: Edit) -> Result<Self> {
        let Mesh { vertices, triangles, .. } = mesh;
        check_indices(mesh)?;
        let (vertex_count, triangle_count) =
            (vertices.len().try_into()?, triangles.len().try_into()?);
        // SAFETY: the counts are those of the arrays, and every index is in range.
        let handle = unsafe {
            ffi::peer_editor_new(
                settings,
                vertices.as_ptr(),
                vertex_count,
                triangles.as_ptr(),
                triangle_count,
                edit == Edit::Obstacle,
            )
        };
        let editor = Owned::new(handle, ffi::peer_editor_free, "Recast could not bake the level")?;
        // SAFETY: the editor owns the mesh, and outlives the search. Detour's queries hold nothing
        // of a tile between calls.
        let search = unsafe { Search::on(ffi::peer_editor_mesh(editor.handle)) }?;
        Ok(Self { search, editor })
    }

    /// Adds the box between two corners, or takes it away again. Returns the tiles rebuilt.
    pub fn set_box(&mut self, corners: &[Vec3; 2], is_added: bool) -> Result<u32> {
        // SAFETY: the handle is a live editor.
        let tiles = unsafe { ffi::peer_editor_edit(self.editor.handle, corners, is_added) };
        tiles.try_into().context("the peer could not rebuild a tile")
    }

    /// Metres in plan view on the mesh as it is now, if the path is complete.
    pub fn length(&mut self, pair: &[Vec3; 2]) -> Option<f32> {
        self.search.length(pair)
    }
}
