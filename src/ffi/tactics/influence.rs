//! Influence maps
//!
//! A value for each cell of a cost grid, such as danger or control. The grid's blocked cells are
//! walls, footprints included. Heights are ignored, and values stay within a billion of zero.

use super::influence_settings::{
    influence_settings, wf_influence, wf_influence_cell, wf_influence_search,
    wf_influence_settings, wf_influence_stamp, wf_influence_term,
};
use crate::ffi::flow::wf_grid;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::{About, guard};
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{Buffer, Out, SizedOut, array, definition, definitions, twins};
use crate::ffi::status::wf_status;
use crate::tactics::{Extreme, Stamp};

/// Adds an influence map, all zero. It moves and is removed with its grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_add(
    world: wf_world,
    grid: wf_grid,
    settings: *const wf_influence_settings,
    influence: *mut wf_influence,
) -> wf_status {
    guard(|| {
        let settings = influence_settings(settings)?;
        Out::one("influence", influence)?
            .put(world.change(|world| world.add_influence_map(grid.into(), settings))?)
    })
}

/// Removes an influence map.
#[unsafe(no_mangle)]
pub extern "C" fn wf_influence_remove(world: wf_world, influence: wf_influence) -> wf_status {
    guard(|| world.change(|world| world.remove_influence_map(influence.into())))
}

/// Reads its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_get_settings(
    world: wf_world,
    influence: wf_influence,
    settings: *mut wf_influence_settings,
    size: u32,
) -> wf_status {
    guard(|| {
        SizedOut::new("settings", settings, size)?
            .define(world.ask(|world| world.influence_settings(influence.into()))?)
    })
}

/// Changes its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_set_settings(
    world: wf_world,
    influence: wf_influence,
    settings: *const wf_influence_settings,
) -> wf_status {
    guard(|| {
        let settings = influence_settings(settings)?;
        world.change(|world| world.set_influence_settings(influence.into(), settings))
    })
}

/// Reads every cell, in rows along x. The values of walls mean nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_get_values(
    world: wf_world,
    influence: wf_influence,
    values: *mut f32,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        let values = Buffer::new("values", values, capacity, count)?;
        world.read(|world| {
            values.fill(world.influence_map(influence.into())?.values().iter().copied())
        })
    })
}

/// Replaces every cell, as to load a saved game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_set_values(
    world: wf_world,
    influence: wf_influence,
    values: *const f32,
    value_count: u32,
) -> wf_status {
    guard(|| {
        let values = array("values", values, value_count)?;
        world.change(|world| world.set_influence(influence.into(), values))
    })
}

/// Gives every cell one value.
#[unsafe(no_mangle)]
pub extern "C" fn wf_influence_fill(
    world: wf_world,
    influence: wf_influence,
    value: f32,
) -> wf_status {
    guard(|| world.change(|world| world.fill_influence(influence.into(), value)))
}

/// Applies stamps in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_apply_stamps(
    world: wf_world,
    influence: wf_influence,
    stamps: *const wf_influence_stamp,
    stamp_count: u32,
) -> wf_status {
    guard(|| {
        let stamps = definitions("stamps", stamps, stamp_count, |stamp| Stamp {
            falloff: stamp.falloff.into(),
            combination: stamp.combination.into(),
            ..Stamp::new(stamp.position.into(), stamp.radius, stamp.strength)
        })?;
        world.change_scene(|world| world.stamp_influence(influence.into(), &stamps))
    })
}

/// Multiplies every value by `factor`, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn wf_influence_decay(
    world: wf_world,
    influence: wf_influence,
    factor: f32,
) -> wf_status {
    guard(|| world.change(|world| world.decay_influence(influence.into(), factor)))
}

/// Lets values travel round walls, one cell in each of at most 1,024 `passes`, and halving every
/// `half_distance` metres. A cell takes what reaches it if that is further from zero than its own.
#[unsafe(no_mangle)]
pub extern "C" fn wf_influence_spread(
    world: wf_world,
    influence: wf_influence,
    half_distance: f32,
    passes: u32,
) -> wf_status {
    guard(|| world.change(|world| world.spread_influence(influence.into(), half_distance, passes)))
}

/// Joins another map to this one. Their grids must have the same layout and pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_combine(
    world: wf_world,
    influence: wf_influence,
    term: *const wf_influence_term,
) -> wf_status {
    guard(|| {
        let wf_influence_term { map, combination, weight, .. } = definition("term", term)?;
        world.change(|world| {
            world.combine_influence(influence.into(), map.into(), combination.into(), weight)
        })
    })
}

/// The value at each point, blended between the open cells round it but never across a wall. It is
/// zero off the grid and deep inside a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_sample(
    world: wf_world,
    influence: wf_influence,
    positions: *const wf_vec3,
    count: u32,
    values: *mut f32,
) -> wf_status {
    guard(|| {
        let (positions, values) =
            (twins("positions", positions, count)?, Out::many("values", values, count)?);
        let mut samples = crate::error::reserve("values", positions.len())?;
        world.query_scene(|view| {
            view.check_influence(influence.into())?;
            for (index, &position) in positions.iter().enumerate() {
                let sample = view.sample_influence(influence.into(), position);
                samples.push(sample.about(format_args!("positions[{index}]"))?);
            }
            values.put_all(samples)
        })
    })
}

/// Finds the best open cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_influence_find_best(
    world: wf_world,
    influence: wf_influence,
    search: *const wf_influence_search,
    cell: *mut wf_influence_cell,
) -> wf_status {
    guard(|| {
        let wf_influence_search { lowest, centre, radius, .. } = definition("search", search)?;
        let extreme = if lowest == 0 { Extreme::Highest } else { Extreme::Lowest };
        let best = world.query_scene(|view| match radius {
            f32::INFINITY => Ok(view.best_influence(influence.into(), extreme)?),
            _ => Ok(view.best_influence_near(influence.into(), centre.into(), radius, extreme)?),
        })?;
        Out::one("cell", cell)?.put(best.map_or_else(wf_influence_cell::default, |best| {
            wf_influence_cell { position: best.position.into(), value: best.value, found: 1 }
        }))
    })
}
