//! Steering: bodies, behaviours and shapes

use safer_ffi::derive_ReprC;

use super::agent_settings::{wf_locomotion, wf_movement};
use super::geometry::wf_vec3;
use super::guard::guard;
use super::memory::{definition_type, size_field, write_default};
use super::status::wf_status;
use crate::steering::{Behaviour, BehaviourKind, Body, Memory, Shape};

/// In place of a behaviour's range: the default of its kind.
pub const WF_DEFAULT_RANGE: i32 = -1;

/// A disc that is steered. The game owns it, and may change any field between calls.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_body {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// The index of the path that it follows. Default 0.
    pub path: u32,
    /// With the body's index, this decides how it wanders. Default 0.
    pub seed: u64,
    /// Its centre.
    pub position: wf_vec3,
    /// Metres per second.
    pub velocity: wf_vec3,
    /// The way it faces, at any length. Zero, the default, means along its velocity, or else +z.
    pub heading: wf_vec3,
    /// Metres. Default 0.5.
    pub radius: f32,
    /// Bodies further apart in height than the taller one ignore each other. Default 2.
    pub height: f32,
    /// Others go round a body whose top speed is zero.
    pub locomotion: wf_locomotion,
    /// The largest blended force, in metres per second. By default there is no limit.
    pub max_force: f32,
    /// What it seeks, arrives at or pursues.
    pub target: wf_vec3,
    /// Metres per second, for pursuit.
    pub target_velocity: wf_vec3,
    /// What it flees or evades.
    pub threat: wf_vec3,
    /// Metres per second, for evasion.
    pub threat_velocity: wf_vec3,
    /// Metres from its target, or the end of its path, that count as there. Default 0.1.
    pub arrival_radius: f32,
    /// The point of its path that it is heading for. Set it to 0 for a new path.
    pub waypoint: u32,
    /// What else behaviours carry from one call to the next. Its meaning may change between
    /// releases; all zeros is a fresh start.
    pub memory: [u32; 40],
}
definition_type!(wf_body, 304, locomotion.movement: wf_movement);

/// Visits each number of a memory but its waypoint and draws, in the order of `wf_body.memory`.
fn numbers(memory: &mut Memory) -> impl Iterator<Item = &mut f32> {
    let Memory {
        waypoint: _,
        draws: _,
        wander_direction,
        wander_bend,
        reached_goal,
        reached_within,
        detour,
        wall_point,
        wall_normal,
        side,
        side_chosen_at,
        felt_point,
        felt_time,
        squeeze_time,
    } = memory;
    let points =
        [wander_direction, reached_goal, wall_point, wall_normal, side_chosen_at, felt_point];
    let coordinates = points.into_iter().flat_map(|point| point.as_mut());
    coordinates.chain([wander_bend, reached_within, detour, side, felt_time, squeeze_time])
}
const _: () = assert!(size_of::<Memory>() <= size_of::<[u32; 41]>());

impl From<Body> for wf_body {
    fn from(mut own: Body) -> Self {
        let mut memory = [0; 40];
        memory[0] = own.memory.draws;
        memory[1..]
            .iter_mut()
            .zip(numbers(&mut own.memory))
            .for_each(|(word, number)| *word = number.to_bits());
        Self {
            size: size_field::<Self>(),
            path: own.path,
            seed: own.seed,
            position: own.position.into(),
            velocity: own.velocity.into(),
            heading: own.heading.into(),
            radius: own.radius,
            height: own.height,
            locomotion: own.locomotion.into(),
            max_force: own.max_force,
            target: own.target.into(),
            target_velocity: own.target_velocity.into(),
            threat: own.threat.into(),
            threat_velocity: own.threat_velocity.into(),
            arrival_radius: own.arrival_radius,
            waypoint: own.memory.waypoint,
            memory,
        }
    }
}

impl From<wf_body> for Body {
    fn from(own: wf_body) -> Self {
        let mut memory =
            Memory { waypoint: own.waypoint, draws: own.memory[0], ..Memory::default() };
        numbers(&mut memory)
            .zip(&own.memory[1..])
            .for_each(|(number, &word)| *number = f32::from_bits(word));
        Self {
            position: own.position.into(),
            velocity: own.velocity.into(),
            heading: own.heading.into(),
            radius: own.radius,
            height: own.height,
            locomotion: own.locomotion.into(),
            max_force: own.max_force,
            target: own.target.into(),
            target_velocity: own.target_velocity.into(),
            threat: own.threat.into(),
            threat_velocity: own.threat_velocity.into(),
            arrival_radius: own.arrival_radius,
            path: own.path,
            seed: own.seed,
            memory,
        }
    }
}

impl Default for wf_body {
    fn default() -> Self {
        Body::default().into()
    }
}

/// A way to steer. Each says what the range means to it, and its default. Those up to alignment
/// want a velocity, the next three push, and the last two correct the course that the others set.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_behaviour_kind {
    /// Heads for the target at top speed. The range is unused.
    Seek = 0,
    /// Runs from the threat while that is within range. Default unlimited.
    Flee = 1,
    /// Stops at the target, slowing evenly from the range inward. At the default, 0, it brakes as
    /// late as it can.
    Arrive = 2,
    /// Heads for where it can meet the target, at most the range ahead of it. Default 10.
    Pursue = 3,
    /// Runs from where the threat will be, while that is within range now. Default unlimited.
    Evade = 4,
    /// Roams at top speed in bends whose radius is at least the range. Default 2.
    Wander = 5,
    /// Passes within range of each point of its path in turn, and stops at the last unless the
    /// path is looped. Default 0.5.
    FollowPath = 6,
    /// Matches the mean velocity of the bodies whose rims are within range of its own. Default 3.
    Alignment = 7,
    /// Is drawn to the mean position of the bodies within range. Default 3.
    Cohesion = 8,
    /// Is pushed from each body within range, by its top speed times `range / gap - 1`. Default 1.
    Separation = 9,
    /// Is pushed likewise from each shape, and from the nearest supplied hit. Default 1.
    Repulsion = 10,
    /// Follows a wall that its feelers find in its way, with the range as the gap, until it can
    /// take up its course again. Default 0.5.
    Feelers = 11,
    /// Swerves from bodies that it would hit, as `wf_steering_avoid` does. The range is unused.
    AvoidNeighbours = 12,
}
mirror!(wf_behaviour_kind, BehaviourKind: Seek, Flee, Arrive, Pursue, Evade, Wander, FollowPath, Alignment, Cohesion, Separation, Repulsion, Feelers, AvoidNeighbours);

/// One entry in the list that steers a batch.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_behaviour {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Default seek.
    pub kind: wf_behaviour_kind,
    /// Multiplies its force; from 0, which turns it off, to 1,000. Default 1.
    pub weight: f32,
    /// Metres. Default WF_DEFAULT_RANGE.
    pub range: f32,
}
definition_type!(wf_behaviour, 16, kind: wf_behaviour_kind);

impl Default for wf_behaviour {
    fn default() -> Self {
        let Behaviour { kind, weight, range: _ } = Behaviour::new(BehaviourKind::Seek);
        Self {
            size: size_field::<Self>(),
            kind: kind.into(),
            weight,
            range: WF_DEFAULT_RANGE as f32,
        }
    }
}

impl From<wf_behaviour> for Behaviour {
    fn from(wf_behaviour { size: _, kind, weight, range }: wf_behaviour) -> Self {
        let behaviour = Self::new(kind.into()).with_weight(weight);
        if range == WF_DEFAULT_RANGE as f32 { behaviour } else { behaviour.with_range(range) }
    }
}

/// The kinds of `wf_steering_shape`.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_steering_shape_kind {
    /// A pillar: `position` and `radius`.
    Circle = 0,
    /// A box: `position`, `half_extents` and `yaw`.
    Box = 1,
    /// A wall of no thickness from `position` to `end`, solid from both sides.
    Wall = 2,
}

/// Something that bodies steer round, of unlimited height. By default all is zero.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_steering_shape {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    pub kind: wf_steering_shape_kind,
    /// Its middle, or the start of a wall.
    pub position: wf_vec3,
    pub end: wf_vec3,
    /// Metres along its own x and z; y is unused.
    pub half_extents: wf_vec3,
    /// Degrees. A positive yaw turns +z towards +x.
    pub yaw: f32,
    /// Metres.
    pub radius: f32,
}
definition_type!(wf_steering_shape, 52, kind: wf_steering_shape_kind);

impl Default for wf_steering_shape {
    fn default() -> Self {
        let zero = wf_vec3::default();
        Self {
            size: size_field::<Self>(),
            kind: wf_steering_shape_kind::Circle,
            position: zero,
            end: zero,
            half_extents: zero,
            yaw: 0.0,
            radius: 0.0,
        }
    }
}

impl From<wf_steering_shape> for Shape {
    fn from(own: wf_steering_shape) -> Self {
        let centre = own.position.into();
        match own.kind {
            wf_steering_shape_kind::Circle => Self::Circle { centre, radius: own.radius },
            wf_steering_shape_kind::Box => {
                Self::Box { centre, half_extents: own.half_extents.into(), yaw: own.yaw }
            }
            wf_steering_shape_kind::Wall => Self::Wall { start: centre, end: own.end.into() },
        }
    }
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_body(body: *mut wf_body, size: u32) -> wf_status {
    guard(|| write_default("body", body, size))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_behaviour(
    behaviour: *mut wf_behaviour,
    size: u32,
) -> wf_status {
    guard(|| write_default("behaviour", behaviour, size))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_steering_shape(
    shape: *mut wf_steering_shape,
    size: u32,
) -> wf_status {
    guard(|| write_default("shape", shape, size))
}
