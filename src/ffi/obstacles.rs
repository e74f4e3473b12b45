//! Obstacles
//!
//! Convex shapes that are carved out of a surface's navmeshes by its next build. They need no
//! sources, so they also work on a navmesh that was loaded or imported. One with an area type is
//! an area patch: it marks the ground and does not remove it.

use safer_ffi::derive_ReprC;

use super::geometry::{wf_transform, wf_vec3};
use super::guard::{Outcome, guard};
use super::handles::{wf_obstacle, wf_surface, wf_world};
use super::memory::{Out, definition, definition_type, size_field, twins, value, write_default};
use super::navmeshes::WF_NONE;
use super::status::wf_status;
use crate::bake::Obstacle;

/// What all kinds of obstacle have.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_obstacle_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Places it in the world. By default it stays as it is.
    pub transform: wf_transform,
    /// The area type that it gives the ground; of two, the higher wins. By default WF_NONE, and it
    /// removes the ground.
    pub area: u32,
}
definition_type!(wf_obstacle_settings, 52);

impl Default for wf_obstacle_settings {
    fn default() -> Self {
        Self { size: size_field::<Self>(), transform: wf_transform::default(), area: WF_NONE }
    }
}

unsafe fn add(
    world: wf_world,
    surface: wf_surface,
    settings: *const wf_obstacle_settings,
    obstacle: *mut wf_obstacle,
    shape: Obstacle,
) -> Outcome {
    let wf_obstacle_settings { size: _, transform, area } = definition("settings", settings)?;
    let placed =
        shape.with_transform(transform.into())?.with_area((area != WF_NONE).then_some(area))?;
    Out::one("obstacle", obstacle)?
        .put(world.change(|world| world.add_obstacle(surface.into(), placed))?)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_obstacle_settings(
    settings: *mut wf_obstacle_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a box centred on its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_obstacle_add_cuboid(
    world: wf_world,
    surface: wf_surface,
    half_extents: wf_vec3,
    settings: *const wf_obstacle_settings,
    obstacle: *mut wf_obstacle,
) -> wf_status {
    guard(|| add(world, surface, settings, obstacle, Obstacle::cuboid(half_extents.into())?))
}

/// Adds a cylinder along y, centred on its origin. It carves as the 12-sided prism round it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_obstacle_add_cylinder(
    world: wf_world,
    surface: wf_surface,
    radius: f32,
    height: f32,
    settings: *const wf_obstacle_settings,
    obstacle: *mut wf_obstacle,
) -> wf_status {
    guard(|| add(world, surface, settings, obstacle, Obstacle::cylinder(radius, height)?))
}

/// Adds the convex hull of 1 to 4,096 points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_obstacle_add_convex_hull(
    world: wf_world,
    surface: wf_surface,
    points: *const wf_vec3,
    point_count: u32,
    settings: *const wf_obstacle_settings,
    obstacle: *mut wf_obstacle,
) -> wf_status {
    guard(|| {
        let shape = Obstacle::convex(twins("points", points, point_count)?)?;
        add(world, surface, settings, obstacle, shape)
    })
}

/// Gives an obstacle a new transform in world space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_obstacle_set_transform(
    world: wf_world,
    obstacle: wf_obstacle,
    transform: *const wf_transform,
) -> wf_status {
    guard(|| {
        let transform = value("transform", transform)?.into();
        world.change(|world| world.move_obstacle(obstacle.into(), transform))
    })
}

/// Makes an obstacle an area patch of this type, or with WF_NONE, one that removes the ground.
#[unsafe(no_mangle)]
pub extern "C" fn wf_obstacle_set_area(
    world: wf_world,
    obstacle: wf_obstacle,
    area: u32,
) -> wf_status {
    let area = (area != WF_NONE).then_some(area);
    guard(|| world.change(|world| world.set_obstacle_area(obstacle.into(), area)))
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn wf_obstacle_remove(world: wf_world, obstacle: wf_obstacle) -> wf_status {
    guard(|| world.change(|world| world.remove_obstacle(obstacle.into())))
}
