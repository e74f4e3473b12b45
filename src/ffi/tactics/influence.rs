//! Influence maps
//!
//! A value for each cell of a cost grid, such as danger or control. The grid's blocked cells are
//! walls, footprints included. Heights are ignored, and values stay within a billion of zero.

use safer_ffi::derive_ReprC;

use crate::ffi::flow::wf_grid;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::{About, Outcome, guard};
use crate::ffi::handles::wf_world;
use crate::ffi::memory::{
    Buffer, Out, SizedOut, array, definition, definition_type, definitions, size_field, twins,
    write_default,
};
use crate::ffi::status::wf_status;
use crate::tactics::{Combination, Extreme, Falloff, Stamp};
use crate::world::{InfluenceHandle, InfluenceSettings};

/// An influence map.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_influence {
    pub id: u64,
}
convert!(wf_influence: InfluenceHandle);

/// What each step of the world does to an influence map. By default, nothing.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_influence_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Seconds in which every value halves. Default infinity.
    pub half_life: f32,
    /// Metres a second at which values spread, up to 32 cells a step. Default 0.
    pub spread_speed: f32,
    /// Metres of spreading in which a value halves. Default 4.
    pub half_distance: f32,
    /// Flag: `wf_world_draw` shows it. Default 1.
    pub drawn: u32,
}
definition_type!(wf_influence_settings, 20);

impl From<InfluenceSettings> for wf_influence_settings {
    fn from(settings: InfluenceSettings) -> Self {
        let InfluenceSettings { half_life, spread_speed, half_distance, drawn } = settings;
        Self {
            size: size_field::<Self>(),
            half_life,
            spread_speed,
            half_distance,
            drawn: drawn.into(),
        }
    }
}

impl Default for wf_influence_settings {
    fn default() -> Self {
        InfluenceSettings::default().into()
    }
}

unsafe fn influence_settings(settings: *const wf_influence_settings) -> Outcome<InfluenceSettings> {
    let wf_influence_settings { half_life, spread_speed, half_distance, drawn, .. } =
        definition("settings", settings)?;
    Ok(InfluenceSettings { half_life, spread_speed, half_distance, drawn: drawn != 0 })
}

/// How a stamp weakens towards its rim.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_stamp_falloff {
    /// Evenly, to zero.
    Linear = 0,
    /// Not at all.
    Constant = 1,
    /// Quickly at first: the square of the linear falloff.
    Quadratic = 2,
    /// Slowly at the middle and at the rim.
    Smooth = 3,
}
mirror!(wf_stamp_falloff, Falloff: Linear, Constant, Quadratic, Smooth);

/// How a new value joins the one that a cell has.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_combination {
    /// Their sum.
    Add = 0,
    /// Their product.
    Multiply = 1,
    /// The lower.
    Minimum = 2,
    /// The higher.
    Maximum = 3,
    /// The new one.
    Replace = 4,
}
mirror!(wf_combination, Combination: Add, Multiply, Minimum, Maximum, Replace);

/// Influence round a point. Its distances are walked round walls, to within about 8%. The cell
/// that it is in gets its full strength. From inside a wall it comes out at the nearest open cells.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_influence_stamp {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    pub position: wf_vec3,
    /// Metres to its rim. Default 5.
    pub radius: f32,
    /// Its value at the middle. It may be negative. Default 1.
    pub strength: f32,
    /// Default linear.
    pub falloff: wf_stamp_falloff,
    /// What it does to the cells that it reaches. By default it adds.
    pub combination: wf_combination,
}
definition_type!(wf_influence_stamp, 32, falloff: wf_stamp_falloff, combination: wf_combination);

impl Default for wf_influence_stamp {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            position: wf_vec3::default(),
            radius: 5.0,
            strength: 1.0,
            falloff: Falloff::default().into(),
            combination: Combination::default().into(),
        }
    }
}

/// Another map, and how it is to join one.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_influence_term {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// By default it adds.
    pub combination: wf_combination,
    /// The other map. It may be the same one.
    pub map: wf_influence,
    /// Multiplies the other map's values first. Default 1.
    pub weight: f32,
    /// Ignored.
    pub reserved: u32,
}
definition_type!(wf_influence_term, 24, combination: wf_combination);

impl Default for wf_influence_term {
    fn default() -> Self {
        let (combination, map) = (Combination::default().into(), wf_influence::default());
        Self { size: size_field::<Self>(), combination, map, weight: 1.0, reserved: 0 }
    }
}

/// Which cell is the best.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_influence_search {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Flag: the lowest value is best, not the highest. Default 0.
    pub lowest: u32,
    /// Where the walk starts. Of equal cells, the nearest wins.
    pub centre: wf_vec3,
    /// Metres of walking round walls. With infinity, the default, every open cell counts, and the
    /// centre is ignored.
    pub radius: f32,
}
definition_type!(wf_influence_search, 24);

impl Default for wf_influence_search {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            lowest: 0,
            centre: wf_vec3::default(),
            radius: f32::INFINITY,
        }
    }
}

/// The cell that a search chose, if there is one.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_influence_cell {
    /// Its centre.
    pub position: wf_vec3,
    pub value: f32,
    /// Flag. Without it the rest is zero.
    pub found: u32,
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_influence_settings(
    settings: *mut wf_influence_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_influence_stamp(
    stamp: *mut wf_influence_stamp,
    size: u32,
) -> wf_status {
    guard(|| write_default("stamp", stamp, size))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_influence_term(
    term: *mut wf_influence_term,
    size: u32,
) -> wf_status {
    guard(|| write_default("term", term, size))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_influence_search(
    search: *mut wf_influence_search,
    size: u32,
) -> wf_status {
    guard(|| write_default("search", search, size))
}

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
        world.change(|world| world.stamp_influence(influence.into(), &stamps))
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
        world.read(|world| {
            world.influence_map(influence.into())?;
            for (index, &position) in positions.iter().enumerate() {
                let sample = world.sample_influence(influence.into(), position);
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
        let best = world.ask(|world| match radius {
            f32::INFINITY => world.best_influence(influence.into(), extreme),
            _ => world.best_influence_near(influence.into(), centre.into(), radius, extreme),
        })?;
        Out::one("cell", cell)?.put(best.map_or_else(wf_influence_cell::default, |best| {
            wf_influence_cell { position: best.position.into(), value: best.value, found: 1 }
        }))
    })
}
