//! Agent settings

use safer_ffi::derive_ReprC;

use super::guard::{About, Outcome, fail, guard};
use super::memory::{definition, definition_type, size_field, write_default};
use super::queries::wf_search;
use super::status::wf_status;
use crate::crowd::{AgentSettings, Detail};
use crate::steering::{Locomotion, Movement};

/// How heading and travel relate.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_movement {
    /// The body travels in any direction, and its heading follows.
    Free = 0,
    /// The heading turns first, and the body travels along it with no sideways slip.
    HeadingFirst = 1,
}
mirror!(wf_movement, Movement: Free, HeadingFirst);

/// How much work a step spends on an agent. Lower it for those that the player is far from.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_detail {
    /// All that agents do.
    Full = 0,
    /// It looks ahead a third as often, so it swerves later.
    Reduced = 1,
    /// It only follows its path, and avoids nobody. Others go round it.
    Minimal = 2,
}
mirror!(wf_detail, Detail: Full, Reduced, Minimal);

/// What a body can do.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_locomotion {
    /// Default free.
    pub movement: wf_movement,
    /// Metres per second. Default 3.5.
    pub max_speed: f32,
    /// Metres per second squared, for speeding up, braking and free turns. Default 20.
    pub max_acceleration: f32,
    /// The ceiling on turning, in degrees per second. Default 720.
    pub max_yaw_rate: f32,
    /// Degrees per second that a heading-first body can turn however slow it is. Default 90.
    pub pivot_rate: f32,
    /// Metres. The arc that a heading-first body holds at speed; zero for none. Default 0.
    pub minimum_turn_radius: f32,
}

impl From<Locomotion> for wf_locomotion {
    fn from(own: Locomotion) -> Self {
        Self {
            movement: own.movement.into(),
            max_speed: own.max_speed,
            max_acceleration: own.max_acceleration,
            max_yaw_rate: own.max_yaw_rate,
            pivot_rate: own.pivot_rate,
            minimum_turn_radius: own.minimum_turn_radius,
        }
    }
}

impl From<wf_locomotion> for Locomotion {
    fn from(own: wf_locomotion) -> Self {
        Self {
            movement: own.movement.into(),
            max_speed: own.max_speed,
            max_acceleration: own.max_acceleration,
            max_yaw_rate: own.max_yaw_rate,
            pivot_rate: own.pivot_rate,
            minimum_turn_radius: own.minimum_turn_radius,
        }
    }
}

/// One agent's body and manners.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_agent_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Which navmesh it walks on: the index of its size in the bake. Default 0.
    pub agent_type: u32,
    /// What others keep clear of. Default 0.5.
    pub radius: f32,
    /// Agents further apart in height than this ignore each other. Default 2.
    pub height: f32,
    pub locomotion: wf_locomotion,
    pub search: wf_search,
    /// It stops this far from its goal, or from the body of an agent that it chases. Default 0.1.
    pub arrival_radius: f32,
    /// It heads for the next point of a route from this far away. The radius in effect is always
    /// above the arrival radius and the turning radius. Default 0.5.
    pub waypoint_radius: f32,
    /// How far a goal may move out of the corridor before a new search. Default 1.
    pub replan_distance: f32,
    /// A chaser goes at least this many times as fast as its target. Default 1.15.
    pub sprint_ratio: f32,
    /// But no more than this many times its own top speed. Default 1.5.
    pub sprint_limit: f32,
    /// From 0 to 255. Agents give way to those with a higher priority. Default 50.
    pub priority: u32,
    /// A bit for each avoidance layer that it is on. Default 1.
    pub layers: u32,
    /// The layers that it avoids. Default all.
    pub avoided_layers: u32,
    /// Flag: it never moves, and others plan round it. Default 0.
    pub locked: u32,
    /// Flag: it waits at each link until `wf_agent_finish_link`. Default 0.
    pub manual_links: u32,
    /// Flag: the engine moves the body. A step only sets the velocity, and the game hands the real
    /// position back with `wf_agents_set_positions`. Default 0.
    pub external_body: u32,
    /// Flag: it slows down for its goal. If not, it arrives at full speed. Default 1.
    pub brakes: u32,
    /// Flag: it also keeps its radius from walls and ledges, and takes only gaps that it fits. If
    /// not, it keeps what its navmesh was made for, or `clearance`. Default 1.
    pub keeps_radius: u32,
    /// Metres that it keeps from walls and ledges whatever its radius is. Default 0.
    pub clearance: f32,
    /// Flag: it takes another way when that is quicker than a queue. Default 1.
    pub reroutes: u32,
    /// Default full.
    pub detail: wf_detail,
}
definition_type!(wf_agent_settings, 228, locomotion.movement: wf_movement, detail: wf_detail);

impl From<AgentSettings> for wf_agent_settings {
    fn from(own: AgentSettings) -> Self {
        Self {
            size: size_field::<Self>(),
            agent_type: own.agent_type,
            radius: own.radius,
            height: own.height,
            locomotion: own.locomotion.into(),
            search: own.path.into(),
            arrival_radius: own.arrival_radius,
            waypoint_radius: own.waypoint_radius,
            replan_distance: own.replan_distance,
            sprint_ratio: own.sprint_ratio,
            sprint_limit: own.sprint_limit,
            priority: own.priority.into(),
            layers: own.layers,
            avoided_layers: own.avoided_layers,
            locked: own.locked.into(),
            manual_links: own.manual_links.into(),
            external_body: own.external_body.into(),
            brakes: own.brakes.into(),
            keeps_radius: own.keeps_radius.into(),
            clearance: own.path.clearance,
            reroutes: own.reroutes.into(),
            detail: own.detail.into(),
        }
    }
}

impl Default for wf_agent_settings {
    fn default() -> Self {
        AgentSettings::default().into()
    }
}

pub(super) unsafe fn agent_settings(settings: *const wf_agent_settings) -> Outcome<AgentSettings> {
    let own = definition("settings", settings)?;
    let Ok(priority) = own.priority.try_into() else {
        fail!(InvalidArgument, "settings.priority is {}; it must be from 0 to 255", own.priority);
    };
    Ok(AgentSettings {
        agent_type: own.agent_type,
        radius: own.radius,
        height: own.height,
        locomotion: own.locomotion.into(),
        path: own.search.checked(own.clearance).about("settings.search.area_costs")?,
        arrival_radius: own.arrival_radius,
        waypoint_radius: own.waypoint_radius,
        replan_distance: own.replan_distance,
        sprint_ratio: own.sprint_ratio,
        sprint_limit: own.sprint_limit,
        priority,
        layers: own.layers,
        avoided_layers: own.avoided_layers,
        locked: own.locked != 0,
        manual_links: own.manual_links != 0,
        external_body: own.external_body != 0,
        brakes: own.brakes != 0,
        keeps_radius: own.keeps_radius != 0,
        reroutes: own.reroutes != 0,
        detail: own.detail.into(),
    })
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_agent_settings(
    settings: *mut wf_agent_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}
