//! Formations

use safer_ffi::derive_ReprC;

use super::agents::check_agents;
use super::geometry::wf_vec3;
use super::guard::guard;
use super::handles::{wf_agent, wf_world};
use super::memory::{Out, definition, definition_type, size_field, twins, write_default};
use super::status::wf_status;
use crate::Vec3;
use crate::error::reserve;
use crate::steering::{Formation, FormationShape, assign_slots};

/// How a group stands.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_formation_shape {
    /// Side by side.
    Line = 0,
    /// One behind another.
    Column = 1,
    /// One in front, and one more in each rank behind.
    Wedge = 2,
    /// Ranks of equal width.
    Box = 3,
    /// Round the centre, which stays free.
    Ring = 4,
}
mirror!(wf_formation_shape, FormationShape: Line, Column, Wedge, Box, Ring);

/// A shape and its measures.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_formation {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Default box.
    pub shape: wf_formation_shape,
    /// Metres between the centres of neighbours. Default 1.5.
    pub spacing: f32,
    /// The most slots in a rank. Zero, the default, leaves a line or a wedge unlimited, a column
    /// in single file and a box square.
    pub width: u32,
    /// Metres. Those who do not fit on a ring form further rings outside it. Zero, the default,
    /// makes one ring just large enough.
    pub ring_radius: f32,
}
definition_type!(wf_formation, 20, shape: wf_formation_shape);

impl Default for wf_formation {
    fn default() -> Self {
        let Formation { shape, spacing, width, ring_radius } = Formation::default();
        Self { size: size_field::<Self>(), shape: shape.into(), spacing, width, ring_radius }
    }
}

impl From<wf_formation> for Formation {
    fn from(wf_formation { size: _, shape, spacing, width, ring_radius }: wf_formation) -> Self {
        Self { shape: shape.into(), spacing, width, ring_radius }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_formation(
    formation: *mut wf_formation,
    size: u32,
) -> wf_status {
    guard(|| write_default("formation", formation, size))
}

/// Sends agents of one surface to the slots of a formation round `goal`, and writes the slot of
/// each unless `slots` is null. A `facing` of zero means the direction of travel. The spacing is at
/// least 2.2 times the largest radius. A slot that falls in a wall moves to free ground by the
/// others; the call is refused if there is no room for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_agents_move_group(
    world: wf_world,
    agents: *const wf_agent,
    count: u32,
    goal: wf_vec3,
    facing: wf_vec3,
    formation: *const wf_formation,
    slots: *mut wf_vec3,
) -> wf_status {
    guard(|| {
        let (agents, slots) =
            (twins("agents", agents, count)?, Out::optional("slots", slots, count)?);
        let formation = definition("formation", formation)?.into();
        slots.put_all(world.write(|world| {
            check_agents(world, agents)?;
            Ok(world.move_group(agents, goal.into(), facing.into(), &formation)?)
        })?)
    })
}

/// Writes `count` slots round `centre` on open ground, front rank or inner ring first. A `facing`
/// of zero means +z. It needs no world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_formation_lay_out(
    formation: *const wf_formation,
    centre: wf_vec3,
    facing: wf_vec3,
    slots: *mut wf_vec3,
    count: u32,
) -> wf_status {
    guard(|| {
        let formation = Formation::from(definition("formation", formation)?);
        let (slots, mut own) =
            (Out::many("slots", slots, count)?, reserve("slots", count as usize)?);
        own.resize(count as usize, Vec3::ZERO);
        formation.lay_out(centre.into(), facing.into(), &mut own)?;
        slots.put_all(own)
    })
}

/// Writes, for each position, the index of its slot, so that ways do not cross needlessly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_formation_assign_slots(
    positions: *const wf_vec3,
    slots: *const wf_vec3,
    count: u32,
    assigned: *mut u32,
) -> wf_status {
    guard(|| {
        let (positions, slots) =
            (twins("positions", positions, count)?, twins("slots", slots, count)?);
        let assigned = Out::many("assigned", assigned, count)?;
        let mut own = reserve("slots", count as usize)?;
        own.resize(count as usize, 0);
        assign_slots(positions, slots, &mut own)?;
        assigned.put_all(own)
    })
}
