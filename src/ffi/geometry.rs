//! Geometry

use glam::{Affine3A, Quat, Vec2, Vec3};
use safer_ffi::derive_ReprC;

use super::guard::{About, guard};
use super::memory::{Input, Out, Twin, value};
use super::status::wf_status;
use crate::Result;
use crate::geometry::{LocalBounds, Pose, WorldBounds};

/// A point in plan view. Its y is the z of a `wf_vec3`.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_vec2 {
    pub x: f32,
    pub y: f32,
}

/// A point or a direction. Y is up.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation, with unit length. (0, 0, 0, 1) is none.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_quat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// From one point to another.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_segment {
    pub start: wf_vec3,
    pub end: wf_vec3,
}

/// Where a surface stands. It maps the surface's local space to the world.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_pose {
    pub position: wf_vec3,
    pub rotation: wf_quat,
}

/// The columns of a matrix that places a shape in the world. It may scale, shear and mirror.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_transform {
    pub x_axis: wf_vec3,
    pub y_axis: wf_vec3,
    pub z_axis: wf_vec3,
    pub origin: wf_vec3,
}

/// A box along the world's axes.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_world_bounds {
    pub min: wf_vec3,
    pub max: wf_vec3,
}

/// A box along a surface's own axes, relative to its origin.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_local_bounds {
    pub min: wf_vec3,
    pub max: wf_vec3,
}

impl Input for wf_vec2 {}
impl Input for wf_vec3 {}
impl Input for wf_segment {}
impl Input for wf_pose {}
impl Input for wf_transform {}
impl Input for wf_world_bounds {}
impl Input for wf_local_bounds {}

// SAFETY: both are `repr(C)` with two floats.
unsafe impl Twin for wf_vec2 {
    type Rust = Vec2;
}

// SAFETY: both are `repr(C)` with three floats.
unsafe impl Twin for wf_vec3 {
    type Rust = Vec3;
}

// SAFETY: both are six floats in one order.
unsafe impl Twin for wf_segment {
    type Rust = [Vec3; 2];
}

impl From<wf_vec2> for Vec2 {
    fn from(wf_vec2 { x, y }: wf_vec2) -> Self {
        Self { x, y }
    }
}

impl From<wf_vec3> for Vec3 {
    fn from(wf_vec3 { x, y, z }: wf_vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for wf_vec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<wf_transform> for Affine3A {
    fn from(wf_transform { x_axis, y_axis, z_axis, origin }: wf_transform) -> Self {
        let columns = [x_axis, y_axis, z_axis, origin];
        Self::from_cols_array_2d(&columns.map(|wf_vec3 { x, y, z }| [x, y, z]))
    }
}

impl Default for wf_transform {
    fn default() -> Self {
        let [x_axis, y_axis, z_axis] = Vec3::AXES.map(wf_vec3::from);
        Self { x_axis, y_axis, z_axis, origin: wf_vec3::default() }
    }
}

impl From<Pose> for wf_pose {
    fn from(pose: Pose) -> Self {
        let [x, y, z, w] = pose.rotation().to_array();
        Self { position: pose.position().into(), rotation: wf_quat { x, y, z, w } }
    }
}

impl wf_pose {
    pub(super) fn checked(self) -> Result<Pose> {
        let wf_quat { x, y, z, w } = self.rotation;
        Pose::new(self.position.into(), Quat::from_xyzw(x, y, z, w))
    }
}

impl wf_world_bounds {
    pub(super) fn checked(self) -> Result<WorldBounds> {
        WorldBounds::new(self.min.into(), self.max.into())
    }
}

impl wf_local_bounds {
    pub(super) fn checked(self) -> Result<LocalBounds> {
        LocalBounds::new(self.min.into(), self.max.into())
    }
}

impl From<WorldBounds> for wf_world_bounds {
    fn from(bounds: WorldBounds) -> Self {
        Self { min: bounds.min().into(), max: bounds.max().into() }
    }
}

impl From<LocalBounds> for wf_local_bounds {
    fn from(bounds: LocalBounds) -> Self {
        Self { min: bounds.min().into(), max: bounds.max().into() }
    }
}

/// The local box round a world box, for a surface at `pose`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_bounds_to_local(
    bounds: *const wf_world_bounds,
    pose: *const wf_pose,
    result: *mut wf_local_bounds,
) -> wf_status {
    guard(|| {
        let bounds = value("bounds", bounds)?.checked().about("bounds")?;
        Out::one("result", result)?.put(bounds.to_local(&value("pose", pose)?.checked()?))
    })
}

/// The world box round a local box, for a surface at `pose`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_bounds_to_world(
    bounds: *const wf_local_bounds,
    pose: *const wf_pose,
    result: *mut wf_world_bounds,
) -> wf_status {
    guard(|| {
        let bounds = value("bounds", bounds)?.checked().about("bounds")?;
        Out::one("result", result)?.put(bounds.to_world(&value("pose", pose)?.checked()?))
    })
}
