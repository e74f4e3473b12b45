//! Pieces
//!
//! Ready-made parts of a level, such as rooms. A surface's next build sets them into its
//! navmeshes, and joins them where their floors meet. The surface needs no other ground.

use safer_ffi::derive_ReprC;

use super::geometry::wf_pose;
use super::guard::guard;
use super::handles::{wf_navmesh, wf_piece, wf_surface, wf_world};
use super::memory::{Out, array, definition, definition_type, size_field, value, write_default};
use super::status::wf_status;
use crate::bake::Piece;
use crate::geometry::Pose;

/// How a piece lies in its level.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_piece_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Places it in the world. It may be turned about its surface's up axis, but not tilted.
    pub pose: wf_pose,
    /// The widest gap across which it joins other ground: from the edge of its floor if it was
    /// baked, and from its polygons if it was imported. Default 0.01.
    pub join_distance: f32,
}
definition_type!(wf_piece_settings, 36);

impl Default for wf_piece_settings {
    fn default() -> Self {
        let join_distance = Piece::DEFAULT_JOIN_DISTANCE;
        Self { size: size_field::<Self>(), pose: Pose::IDENTITY.into(), join_distance }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_piece_settings(
    settings: *mut wf_piece_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a piece, with one navmesh for each of the surface's agent types.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_piece_add(
    world: wf_world,
    surface: wf_surface,
    navmeshes: *const wf_navmesh,
    navmesh_count: u32,
    settings: *const wf_piece_settings,
    piece: *mut wf_piece,
) -> wf_status {
    guard(|| {
        let meshes =
            wf_navmesh::get_all("navmeshes", array("navmeshes", navmeshes, navmesh_count)?)?;
        let wf_piece_settings { size: _, pose, join_distance } = definition("settings", settings)?;
        let placed =
            Piece::new(meshes)?.with_pose(pose.checked()?).with_join_distance(join_distance)?;
        Out::one("piece", piece)?
            .put(world.change(|world| world.add_piece(surface.into(), placed))?)
    })
}

/// Gives a piece a new pose in world space. Agents, links and obstacles on it stay behind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_piece_set_pose(
    world: wf_world,
    piece: wf_piece,
    pose: *const wf_pose,
) -> wf_status {
    guard(|| {
        let pose = value("pose", pose)?.checked()?;
        world.change(|world| world.move_piece(piece.into(), pose))
    })
}

/// Removes a piece.
#[unsafe(no_mangle)]
pub extern "C" fn wf_piece_remove(world: wf_world, piece: wf_piece) -> wf_status {
    guard(|| world.change(|world| world.remove_piece(piece.into())))
}
