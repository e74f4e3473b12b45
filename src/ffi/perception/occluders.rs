//! Occluders
//!
//! What blocks sight and muffles sound. Geometry is copied, and a change takes effect at once.
//! Triangles block from both sides. Flat shapes become walls that block at any height. An occluder
//! that is given a surface moves with it and is removed with it; with a null surface it stands in
//! the world.

use safer_ffi::derive_ReprC;

use super::unless_null;
use crate::bake::{Source, Winding};
use crate::ffi::geometry::{wf_segment, wf_transform, wf_vec2, wf_vec3};
use crate::ffi::guard::{About, Outcome, fail, guard};
use crate::ffi::handles::{wf_source, wf_surface, wf_world};
use crate::ffi::memory::{
    Input, Out, SizedOut, array, definition, definition_type, size_field, twins, value,
    write_default,
};
use crate::ffi::status::wf_status;
use crate::perception::{Obstruction, OccluderSettings, OccluderShape};
use crate::world::{OccluderHandle, SourceHandle};

/// Something that blocks sight.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_occluder {
    pub id: u64,
}
convert!(wf_occluder: OccluderHandle);

impl Input for wf_source {}

/// What an occluder blocks.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_occluder_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// It blocks the lines whose mask shares a bit with this. With none it is off. Default 1.
    pub layers: u32,
    /// The share of a noise that passes each of its walls, from 0 to 1. Default 0.5.
    pub transmission: f32,
}
definition_type!(wf_occluder_settings, 12);

impl From<OccluderSettings> for wf_occluder_settings {
    fn from(OccluderSettings { layers, transmission }: OccluderSettings) -> Self {
        Self { size: size_field::<Self>(), layers, transmission }
    }
}

impl From<wf_occluder_settings> for OccluderSettings {
    fn from(wf_occluder_settings { layers, transmission, .. }: wf_occluder_settings) -> Self {
        Self { layers, transmission }
    }
}

impl Default for wf_occluder_settings {
    fn default() -> Self {
        OccluderSettings::default().into()
    }
}

/// Where a line is first blocked.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_obstruction {
    /// Null if nothing blocks it.
    pub occluder: wf_occluder,
    pub position: wf_vec3,
    pub reserved: u32,
}

impl From<Option<Obstruction<OccluderHandle>>> for wf_obstruction {
    fn from(found: Option<Obstruction<OccluderHandle>>) -> Self {
        found.map_or_else(Self::default, |Obstruction { occluder, position }| Self {
            occluder: occluder.into(),
            position: position.into(),
            reserved: 0,
        })
    }
}

/// The shape is made before the world is locked, since a large one takes time.
unsafe fn add(
    (world, surface): (wf_world, wf_surface),
    transform: *const wf_transform,
    settings: *const wf_occluder_settings,
    occluder: *mut wf_occluder,
    make: impl FnOnce() -> Outcome<OccluderShape>,
) -> Outcome {
    let (transform, settings) = (value("transform", transform)?, definition("settings", settings)?);
    let (occluder, shape) = (Out::one("occluder", occluder)?, make()?);
    occluder.put(world.change_scene(|world| {
        world.add_occluder(unless_null(surface), &shape, transform.into(), settings.into())
    })?)
}

fn shape_of(source: crate::Result<Source>) -> Outcome<OccluderShape> {
    Ok(OccluderShape::new(&[source?])?)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_occluder_settings(
    settings: *mut wf_occluder_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Makes all of a surface's sources occlude. It takes up edits to them in the next step. Volumes
/// of triangles do not block; flat sources get a wall along each border of their ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_add_level(
    world: wf_world,
    surface: wf_surface,
    settings: *const wf_occluder_settings,
    occluder: *mut wf_occluder,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.into();
        Out::one("occluder", occluder)?
            .put(world.change(|world| world.add_surface_occluder(surface.into(), settings))?)
    })
}

/// Adds a box centred on its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_add_cuboid(
    world: wf_world,
    surface: wf_surface,
    half_extents: wf_vec3,
    transform: *const wf_transform,
    settings: *const wf_occluder_settings,
    occluder: *mut wf_occluder,
) -> wf_status {
    let make = || shape_of(Source::cuboid(half_extents.into()));
    guard(|| add((world, surface), transform, settings, occluder, make))
}

/// Adds a triangle mesh, with three indices a triangle, in either winding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_add_mesh(
    world: wf_world,
    surface: wf_surface,
    vertices: *const wf_vec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    transform: *const wf_transform,
    settings: *const wf_occluder_settings,
    occluder: *mut wf_occluder,
) -> wf_status {
    let make = || match array("indices", indices, index_count)?.as_chunks() {
        (triangles, []) => {
            let vertices = twins("vertices", vertices, vertex_count)?;
            shape_of(Source::mesh(vertices, triangles, Winding::Standard))
        }
        _ => fail!(InvalidArgument, "index_count is {index_count}; it must be a multiple of 3"),
    };
    guard(|| add((world, surface), transform, settings, occluder, make))
}

/// Adds walls round a flat polygon, in either winding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_add_outline(
    world: wf_world,
    surface: wf_surface,
    points: *const wf_vec2,
    point_count: u32,
    transform: *const wf_transform,
    settings: *const wf_occluder_settings,
    occluder: *mut wf_occluder,
) -> wf_status {
    let make = || shape_of(Source::outline(twins("points", points, point_count)?, &[]));
    guard(|| add((world, surface), transform, settings, occluder, make))
}

/// Adds a copy of sources of any kind; `transform` applies on top of where they are in the world
/// now. They may be removed afterwards, and may be on a surface that is never baked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_add_sources(
    world: wf_world,
    surface: wf_surface,
    sources: *const wf_source,
    source_count: u32,
    transform: *const wf_transform,
    settings: *const wf_occluder_settings,
    occluder: *mut wf_occluder,
) -> wf_status {
    let make = || {
        let handles = array("sources", sources, source_count)?.iter();
        let handles: Vec<SourceHandle> = handles.map(|&source| source.into()).collect();
        Ok(OccluderShape::new(&world.ask(|world| world.placed_sources(&handles))?)?)
    };
    guard(|| add((world, surface), transform, settings, occluder, make))
}

/// Adds an occluder that shares the shape of `original`, which takes no time and little memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_add_copy(
    world: wf_world,
    surface: wf_surface,
    original: wf_occluder,
    transform: *const wf_transform,
    settings: *const wf_occluder_settings,
    occluder: *mut wf_occluder,
) -> wf_status {
    let make = || world.ask(|world| world.occluder_shape(original.into()).cloned());
    guard(|| add((world, surface), transform, settings, occluder, make))
}

/// Gives an occluder a new transform in world space. It may be done every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_set_transform(
    world: wf_world,
    occluder: wf_occluder,
    transform: *const wf_transform,
) -> wf_status {
    guard(|| {
        let placed = value("transform", transform)?;
        world.change_scene(|world| world.move_occluder(occluder.into(), placed.into()))
    })
}

/// Reads what an occluder blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_get_settings(
    world: wf_world,
    occluder: wf_occluder,
    settings: *mut wf_occluder_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("settings", settings, size)?
            .define(world.ask(|world| world.occluder_settings(occluder.into()))?)
    })
}

/// Changes what an occluder blocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_occluder_set_settings(
    world: wf_world,
    occluder: wf_occluder,
    settings: *const wf_occluder_settings,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.into();
        world.change_scene(|world| world.set_occluder_settings(occluder.into(), settings))
    })
}

/// Removes an occluder.
#[unsafe(no_mangle)]
pub extern "C" fn wf_occluder_remove(world: wf_world, occluder: wf_occluder) -> wf_status {
    guard(|| world.change_scene(|world| world.remove_occluder(occluder.into())))
}

/// Writes 1 for each line that an occluder on one of `layers` blocks, and 0 for the others. What
/// lies within a ten-thousandth of a line from either end does not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_occlusion(
    world: wf_world,
    lines: *const wf_segment,
    count: u32,
    layers: u32,
    blocked: *mut u8,
) -> wf_status {
    guard(|| {
        let (lines, blocked) =
            (twins("lines", lines, count)?, Out::many("blocked", blocked, count)?);
        for (index, &[start, end]) in lines.iter().enumerate() {
            crate::perception::check_line(start, end).about(format_args!("lines[{index}]"))?;
        }
        world.query_scene(|view| {
            blocked.put_all(lines.iter().map(|&line| view.occluders().blocks(line, layers)))
        })
    })
}

/// Finds where an occluder on one of `layers` first blocks a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_query_obstruction(
    world: wf_world,
    from: wf_vec3,
    to: wf_vec3,
    layers: u32,
    obstruction: *mut wf_obstruction,
) -> wf_status {
    guard(|| {
        Out::one("obstruction", obstruction)?.put(
            world.query_scene(|view| {
                Ok(view.first_obstruction(from.into(), to.into(), layers)?)
            })?,
        )
    })
}
