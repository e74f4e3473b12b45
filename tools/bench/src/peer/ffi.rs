//! The C functions of `shim/`. `Vec3` has the layout of three floats.

use std::ffi::{c_int, c_void};

use glam::Vec3;

/// `PeerSettings` of `shim.h`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Settings {
    pub cell_size: f32,
    pub cell_height: f32,
    pub tile_size: c_int,
    pub edge_error: f32,
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
    pub slope: f32,
}

/// `PeerVolume` of `shim.h`.
#[repr(C)]
pub struct Volume {
    pub centre: Vec3,
    pub half_extents: Vec3,
    pub area: u8,
    pub is_round: bool,
}

pub type Handle = *mut c_void;

unsafe extern "C" {
    pub fn peer_bake_triangles(
        settings: &Settings,
        vertices: *const Vec3,
        vertex_count: c_int,
        triangles: *const [u32; 3],
        triangle_count: c_int,
        volumes: *const Volume,
        volume_count: c_int,
    ) -> Handle;
    pub fn peer_bake_grid(
        settings: &Settings,
        open: *const bool,
        width: c_int,
        height: c_int,
    ) -> Handle;
    pub fn peer_mesh_polygons(mesh: Handle) -> c_int;
    pub fn peer_mesh_free(mesh: Handle);

    pub fn peer_editor_new(
        settings: &Settings,
        vertices: *const Vec3,
        vertex_count: c_int,
        triangles: *const [u32; 3],
        triangle_count: c_int,
        carves: bool,
    ) -> Handle;
    pub fn peer_editor_edit(editor: Handle, corners: &[Vec3; 2], is_added: bool) -> c_int;
    pub fn peer_editor_mesh(editor: Handle) -> Handle;
    pub fn peer_editor_free(editor: Handle);

    pub fn peer_search_new(mesh: Handle) -> Handle;
    pub fn peer_search_set_filter(search: Handle, mask: u32, costs: &[f32; 32]);
    pub fn peer_search_length(search: Handle, pair: &[Vec3; 2]) -> f32;
    pub fn peer_search_free(search: Handle);

    pub fn peer_crowd_new(
        mesh: Handle,
        pairs: *const [Vec3; 2],
        count: c_int,
        radius: f32,
        height: f32,
        speed: f32,
        acceleration: f32,
    ) -> Handle;
    pub fn peer_crowd_step(crowd: Handle, seconds: f32);
    pub fn peer_crowd_read(crowd: Handle, motions: *mut [Vec3; 2]);
    pub fn peer_crowd_free(crowd: Handle);

    pub fn peer_scene_new(
        vertices: *const Vec3,
        vertex_count: usize,
        triangles: *const [u32; 3],
        triangle_count: usize,
        thorough: bool,
    ) -> Handle;
    pub fn peer_scene_test(
        scene: Handle,
        lines: *const [Vec3; 2],
        count: usize,
        blocked: *mut bool,
    );
    pub fn peer_scene_free(scene: Handle);
}
