//! From the properties of an agent or a swarm to the library's settings.

use wayfold::crowd::{AgentSettings, AgentStatus, Detail};
use wayfold::steering::{Locomotion, Movement};
use wayfold::world::SurfaceHandle;

use crate::complaint::{Fault, Outcome, refuse};
use crate::realm::{Realm, SNAP_DISTANCE, priced};

const NAMES: [(&str, &str); 5] = [
    ("arrival_radius", "target_desired_distance"),
    ("max_yaw_rate", "max_turn_rate"),
    ("max_acceleration", "acceleration"),
    ("minimum_turn_radius", "turn_radius"),
    ("sprint_ratio", "chase_speed_ratio"),
];

/// All that decides an agent's settings, except its surface and its own area costs.
#[derive(Clone, Copy, PartialEq)]
pub struct Gait {
    pub radius: f32,
    /// Whether it keeps its radius from walls too, which Godot's own agents do not.
    pub keeps_radius: bool,
    pub height: f32,
    pub max_speed: f32,
    pub acceleration: f32,
    pub max_turn_rate: f32,
    pub pivot_rate: f32,
    pub turn_radius: f32,
    pub arrival_radius: f32,
    pub chase_speed_ratio: f32,
    pub chase_speed_limit: f32,
    /// Negative to choose by the radius.
    pub agent_type: i32,
    pub open_areas: u32,
    pub avoids: bool,
    pub avoidance_layers: u32,
    pub avoidance_mask: u32,
    /// From 0 to 1.
    pub priority: f32,
    pub locked: bool,
    pub manual_links: bool,
    pub external_body: bool,
    pub reroutes: bool,
    /// A `DETAIL_` constant.
    pub detail: i32,
    /// Whether it is paused while others are not.
    pub is_frozen: bool,
}

impl Default for Gait {
    fn default() -> Self {
        let settings = AgentSettings::default();
        Self {
            radius: settings.radius,
            keeps_radius: false,
            height: settings.height,
            max_speed: settings.locomotion.max_speed,
            acceleration: settings.locomotion.max_acceleration,
            max_turn_rate: settings.locomotion.max_yaw_rate,
            pivot_rate: settings.locomotion.pivot_rate,
            turn_radius: 0.0,
            arrival_radius: settings.arrival_radius,
            chase_speed_ratio: settings.sprint_ratio,
            chase_speed_limit: settings.sprint_limit,
            agent_type: -1,
            open_areas: u32::MAX,
            avoids: true,
            avoidance_layers: 1,
            avoidance_mask: 1,
            priority: 1.0,
            locked: false,
            manual_links: false,
            external_body: false,
            reroutes: settings.reroutes,
            detail: 0,
            is_frozen: false,
        }
    }
}

impl Gait {
    pub fn locomotion(&self) -> Locomotion {
        let mut locomotion = Locomotion::default();
        if self.turn_radius != 0.0 {
            locomotion.movement = Movement::HeadingFirst;
        }
        (locomotion.max_speed, locomotion.max_acceleration) = (self.max_speed, self.acceleration);
        (locomotion.max_yaw_rate, locomotion.pivot_rate) = (self.max_turn_rate, self.pivot_rate);
        locomotion.minimum_turn_radius = self.turn_radius;
        locomotion
    }

    pub fn settings(
        &self,
        realm: &Realm,
        surface: SurfaceHandle,
        costs: &[f32],
    ) -> Outcome<AgentSettings> {
        if !(0.0..=1.0).contains(&self.priority) {
            refuse!("avoidance_priority is {}; it must be from 0 to 1", self.priority);
        }
        if !(1.0..=100.0).contains(&self.chase_speed_limit) {
            refuse!("chase_speed_limit is {}; it must be from 1 to 100", self.chase_speed_limit);
        }
        let levels = [Detail::Full, Detail::Reduced, Detail::Minimal];
        let Some(&detail) = levels.get(self.detail as usize) else {
            refuse!("detail is {}; it must be one of the DETAIL_ constants", self.detail);
        };
        let mut settings = AgentSettings::default();
        (settings.reroutes, settings.detail) = (self.reroutes, detail);
        settings.agent_type = self.agent_type_on(realm, surface);
        (settings.radius, settings.height) = (self.radius, self.height);
        settings.keeps_radius = self.keeps_radius;
        if self.external_body && self.height > 0.0 {
            // The height also says how far above the ground a body's origin may be, and Godot's
            // default height is too low for that.
            let mesh = realm.world.pathfinder(surface, settings.agent_type)?.mesh();
            settings.height = self.height.max(mesh.agent_height());
        }
        settings.locomotion = self.locomotion();
        settings.path = realm.query(surface).path;
        // It walks towards a goal that is further from the navmesh, but does not arrive there.
        settings.path.snap_distance = SNAP_DISTANCE * realm.space.metre();
        settings.path.filter = priced(settings.path.filter, costs)?
            .with_mask(realm.area_types.open_to(self.open_areas));
        settings.arrival_radius = self.arrival_radius;
        settings.waypoint_radius *= realm.space.metre();
        settings.replan_distance *= realm.space.metre();
        (settings.sprint_ratio, settings.sprint_limit) =
            (self.chase_speed_ratio, self.chase_speed_limit);
        settings.priority = (self.priority * 100.0).round() as u8;
        (settings.layers, settings.avoided_layers) = match self.avoids && !self.is_frozen {
            true => (self.avoidance_layers, self.avoidance_mask),
            false => (0, 0),
        };
        settings.locked = self.locked || self.is_frozen;
        (settings.manual_links, settings.external_body) = (self.manual_links, self.external_body);
        Ok(settings)
    }

    /// The narrowest navmesh that is wide enough, or else the widest. One that keeps its radius
    /// anyway takes the widest that closes no gap which it fits, or else the narrowest.
    fn agent_type_on(&self, realm: &Realm, surface: SurfaceHandle) -> u32 {
        u32::try_from(self.agent_type).unwrap_or_else(|_| {
            let radius_of = |kind| {
                Some((kind, realm.world.pathfinder(surface, kind).ok()?.mesh().agent_radius()))
            };
            let misfit = |&(_, radius): &(u32, f32)| {
                let is_unfit = match self.keeps_radius {
                    true => radius * 0.999 > self.radius,
                    false => radius < self.radius * 0.999,
                };
                (is_unfit, (radius - self.radius).abs().to_bits())
            };
            (0..).map_while(radius_of).min_by_key(misfit).map_or(0, |(kind, _)| kind)
        })
    }

    /// Puts the names of properties into an error about settings.
    pub fn explain(fault: Fault) -> Fault {
        fault.renaming(&NAMES)
    }
}

/// The value of the agents' `STATUS_` constant.
pub fn status_number(status: AgentStatus) -> i32 {
    match status {
        AgentStatus::WaitingForPath => 1,
        AgentStatus::Moving => 2,
        AgentStatus::Arrived => 3,
        AgentStatus::Stopped => 4,
        AgentStatus::Blocked => 5,
        AgentStatus::NoPath => 6,
        AgentStatus::OffMesh => 7,
        AgentStatus::OnLink => 8,
        AgentStatus::Locked => 9,
        AgentStatus::WaitingForLink => 10,
        _ => 0,
    }
}
