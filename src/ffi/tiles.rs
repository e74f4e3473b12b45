//! Navmeshes on surfaces, and streaming

use super::bakes::{bake_options, wf_agent_size, wf_bake_settings, wf_tile_range};
use super::guard::{Outcome, fail, guard};
use super::handles::{wf_job, wf_navmesh, wf_surface, wf_world};
use super::memory::{Out, array, value};
use super::status::wf_status;
use crate::world::BakeOptions;

unsafe fn recipe(
    settings: *const wf_bake_settings,
    sizes: *const wf_agent_size,
    size_count: u32,
) -> Outcome<Option<BakeOptions>> {
    if settings.is_null() && size_count != 0 {
        fail!(InvalidArgument, "settings is null, but size_count is {size_count}");
    }
    (!settings.is_null()).then(|| bake_options(settings, sizes, size_count)).transpose()
}

/// Takes the navmesh of an agent type with no pieces in it and no obstacles carved from it, which
/// is the one to save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_get_navmesh(
    world: wf_world,
    surface: wf_surface,
    agent_type: u32,
    navmesh: *mut wf_navmesh,
) -> wf_status {
    guard(|| {
        let navmesh = Out::one("navmesh", navmesh)?;
        let mesh =
            world.ask(|world| world.uncarved_navmesh(surface.into(), agent_type).cloned())?;
        navmesh.put(wf_navmesh::register(mesh))
    })
}

/// Takes the navmesh that queries and agents of this type use now, with obstacles carved from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_get_carved_navmesh(
    world: wf_world,
    surface: wf_surface,
    agent_type: u32,
    navmesh: *mut wf_navmesh,
) -> wf_status {
    guard(|| {
        let navmesh = Out::one("navmesh", navmesh)?;
        let mesh =
            world.ask(|world| Ok(world.pathfinder(surface.into(), agent_type)?.mesh().clone()))?;
        navmesh.put(wf_navmesh::register(mesh))
    })
}

/// Gives a surface ready-made navmeshes, one for each agent type, and waits for their search
/// tables. If they were baked from its present sources, pass the settings and sizes used, so that
/// later edits of those sources rebuild tiles. Otherwise pass null, null and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_set_navmeshes(
    world: wf_world,
    surface: wf_surface,
    navmeshes: *const wf_navmesh,
    navmesh_count: u32,
    settings: *const wf_bake_settings,
    sizes: *const wf_agent_size,
    size_count: u32,
) -> wf_status {
    guard(|| {
        let meshes =
            wf_navmesh::get_all("navmeshes", array("navmeshes", navmeshes, navmesh_count)?)?;
        let options = recipe(settings, sizes, size_count)?;
        world.change(|world| world.set_navmeshes(surface.into(), meshes, options))
    })
}

/// As `wf_surface_set_navmeshes`, as a job.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_start_set_navmeshes(
    world: wf_world,
    surface: wf_surface,
    navmeshes: *const wf_navmesh,
    navmesh_count: u32,
    settings: *const wf_bake_settings,
    sizes: *const wf_agent_size,
    size_count: u32,
    job: *mut wf_job,
) -> wf_status {
    guard(|| {
        let meshes =
            wf_navmesh::get_all("navmeshes", array("navmeshes", navmeshes, navmesh_count)?)?;
        let (options, job) = (recipe(settings, sizes, size_count)?, Out::one("job", job)?);
        job.put(world.change(|world| world.start_set_navmeshes(surface.into(), meshes, options))?)
    })
}

/// Makes the meshes for up to 16 clearances now, and keeps them in place of those that were last
/// given for this agent type. Queries with such a clearance are then as fast as on a bake for it,
/// and builds keep the meshes up to date. No query needs this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_keep_clearances(
    world: wf_world,
    surface: wf_surface,
    agent_type: u32,
    clearances: *const f32,
    count: u32,
) -> wf_status {
    guard(|| {
        let clearances = array("clearances", clearances, count)?;
        world.change(|world| world.keep_clearances(surface.into(), agent_type, clearances))
    })
}

/// With the surface's next build, adds the tiles of `part` to a navmesh, in place of any that it
/// has there. On a baked surface, those at which a source has been edited since the bake are baked
/// again.
#[unsafe(no_mangle)]
pub extern "C" fn wf_surface_load_tiles(
    world: wf_world,
    surface: wf_surface,
    agent_type: u32,
    part: wf_navmesh,
) -> wf_status {
    guard(|| {
        let part = part.get()?;
        world.change(|world| world.load_tiles(surface.into(), agent_type, part))
    })
}

/// With the surface's next build, removes a range of tiles from all its navmeshes. On a baked
/// surface, a later edit of a source there bakes the tiles that it touches, and so brings them back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_unload_tiles(
    world: wf_world,
    surface: wf_surface,
    range: *const wf_tile_range,
) -> wf_status {
    guard(|| {
        let range = value("range", range)?.checked()?;
        world.change(|world| world.unload_tiles(surface.into(), range))
    })
}
