//! Influence settings
//!
//! What the calls on influence maps take and give.

use safer_ffi::derive_ReprC;

use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::{Outcome, guard};
use crate::ffi::memory::{definition, definition_type, size_field, write_default};
use crate::ffi::status::wf_status;
use crate::tactics::{Combination, Falloff};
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

pub(super) unsafe fn influence_settings(
    settings: *const wf_influence_settings,
) -> Outcome<InfluenceSettings> {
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
    /// The one that is further from zero, or the new one if they are as far. Doing it again
    /// changes nothing, so it suits a source that stamps in every frame.
    Hold = 5,
}
mirror!(wf_combination, Combination: Add, Multiply, Minimum, Maximum, Replace, Hold);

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
