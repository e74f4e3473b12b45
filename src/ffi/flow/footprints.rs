//! Footprints
//!
//! A shape in plan view and in world space, such as the ground that a building stands on. It
//! changes every cell that it reaches into. Where footprints overlap, one that blocks wins, and else
//! the dearest. A shape comes with `corners`, which are null and zero unless it is a polygon.

use safer_ffi::derive_ReprC;

use super::wf_grid;
use crate::ffi::geometry::{wf_vec2, wf_vec3};
use crate::ffi::guard::{Outcome, fail, guard};
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{Out, definition, definition_type, size_field, twins, write_default};
use crate::ffi::status::wf_status;
use crate::flow::{Footprint, SpawnOptions};
use crate::world::FootprintHandle;

/// A shape that is stamped on a grid.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_footprint {
    pub id: u64,
}
convert!(wf_footprint: FootprintHandle);

/// The form of a footprint.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_footprint_kind {
    /// From its centre, half extents and yaw.
    Rectangle = 0,
    /// From its centre and radius.
    Circle = 1,
    /// From 3 to 4,096 corners in world space, either way round. It need not be convex.
    Polygon = 2,
}

/// A footprint's shape, and what it does to cells.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_footprint_shape {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Default rectangle.
    pub kind: wf_footprint_kind,
    pub centre: wf_vec3,
    /// Along x and z, before it is turned. Default 0.5.
    pub half_extents: wf_vec2,
    /// Degrees. A positive yaw turns +z towards +x. Default 0.
    pub yaw: f32,
    /// Default 0.5.
    pub radius: f32,
    /// Its cells cost at least this, up to 255. With 0, the default, they are blocked.
    pub cost: u32,
    /// Flag: if it blocks, it is also carved out of the navmeshes of its grid's surface, and so
    /// stops all agents. Without this it stops only the followers of that grid's fields. Default 1.
    pub carves: u32,
}
definition_type!(wf_footprint_shape, 40, kind: wf_footprint_kind);

impl Default for wf_footprint_shape {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            kind: wf_footprint_kind::Rectangle,
            centre: crate::Vec3::ZERO.into(),
            half_extents: wf_vec2 { x: 0.5, y: 0.5 },
            yaw: 0.0,
            radius: 0.5,
            cost: 0,
            carves: 1,
        }
    }
}

pub(super) unsafe fn footprint_of(
    shape: *const wf_footprint_shape,
    corners: *const wf_vec3,
    corner_count: u32,
) -> Outcome<Footprint> {
    let own = definition("shape", shape)?;
    let Ok(cost) = own.cost.try_into() else {
        fail!(InvalidArgument, "shape.cost is {}; it must be from 0 to 255", own.cost);
    };
    let footprint = match own.kind {
        wf_footprint_kind::Polygon => Footprint::polygon(twins("corners", corners, corner_count)?),
        _ if corner_count > 0 => fail!(
            InvalidArgument,
            "there are {corner_count} corners, but shape.kind is not polygon"
        ),
        wf_footprint_kind::Rectangle => {
            Footprint::rectangle(own.centre.into(), own.half_extents.into(), own.yaw)
        }
        wf_footprint_kind::Circle => Footprint::circle(own.centre.into(), own.radius),
    };
    Ok(footprint?.with_cost(cost).with_carving(own.carves != 0))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_footprint_shape(
    shape: *mut wf_footprint_shape,
    size: u32,
) -> wf_status {
    guard(|| write_default("shape", shape, size))
}

/// Stamps a shape on a grid. The next step starts to repair the grid's fields.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_footprint_add(
    world: wf_world,
    grid: wf_grid,
    shape: *const wf_footprint_shape,
    corners: *const wf_vec3,
    corner_count: u32,
    footprint: *mut wf_footprint,
) -> wf_status {
    guard(|| {
        let shape = footprint_of(shape, corners, corner_count)?;
        Out::one("footprint", footprint)?
            .put(world.change_scene(|world| world.stamp(grid.into(), &shape))?)
    })
}

/// Moves or changes a footprint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_footprint_set(
    world: wf_world,
    footprint: wf_footprint,
    shape: *const wf_footprint_shape,
    corners: *const wf_vec3,
    corner_count: u32,
) -> wf_status {
    guard(|| {
        let shape = footprint_of(shape, corners, corner_count)?;
        world.change_scene(|world| world.set_footprint(footprint.into(), &shape))
    })
}

/// Takes a footprint away. Its cells get the costs that they would have had without it.
#[unsafe(no_mangle)]
pub extern "C" fn wf_footprint_remove(world: wf_world, footprint: wf_footprint) -> wf_status {
    guard(|| world.change_scene(|world| world.unstamp(footprint.into())))
}

/// The units that a producer sends out.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_spawn_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// The way that they are to go. Default along z.
    pub march: wf_vec3,
    /// Metres. Default 0.5.
    pub radius: f32,
    /// Metres between a unit and the producer, and between two units. Default 0.25.
    pub margin: f32,
}
definition_type!(wf_spawn_settings, 24);

impl Default for wf_spawn_settings {
    fn default() -> Self {
        let SpawnOptions { radius, margin } = SpawnOptions::default();
        Self { size: size_field::<Self>(), march: crate::Vec3::Z.into(), radius, margin }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_spawn_settings(
    settings: *mut wf_spawn_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Writes positions for `count` units, up to 65,536, in ranks beyond a producer along the march,
/// and the way that they face. Each body is on open cells that can be walked to from the producer,
/// and clear of agents. It fails if there is no room for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_footprint_get_spawn_positions(
    world: wf_world,
    producer: wf_footprint,
    settings: *const wf_spawn_settings,
    positions: *mut wf_vec3,
    count: u32,
    facing: *mut wf_vec3,
) -> wf_status {
    guard(|| {
        let (positions, facing) =
            (Out::many("positions", positions, count)?, Out::one("facing", facing)?);
        let wf_spawn_settings { march, radius, margin, .. } = definition("settings", settings)?;
        let spawn = world.ask(|world| {
            world.spawn_positions(
                producer.into(),
                march.into(),
                count,
                &SpawnOptions { radius, margin },
            )
        })?;
        positions.put_all(spawn.positions)?;
        facing.put(spawn.facing)
    })
}
