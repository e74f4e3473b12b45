//! Turns an agent's order and path into the velocity that it would take if it were alone.

mod arrival;
mod chase;
mod follow;
mod march;
mod pace;

use glam::Vec2;
pub(super) use march::{FieldMarch, Leg};

use super::agent::{Agent, Footing};
use super::phases::Neighbour;
use super::step::{Scratch, Situation};
use crate::steering::half_planes::HalfPlane;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Preference {
    /// With unit length, or zero if it has nowhere to go.
    pub direction: Vec2,
    pub speed: f32,
    /// Metres that it means to go that way before it stops; infinite if it goes on.
    pub room: f32,
    /// The sines of the turns that still lead through a gap for which it queues.
    pub opening: Option<[f32; 2]>,
    /// The velocities that keep it out of the lane of an oncoming stream.
    pub border: Option<HalfPlane>,
}

impl Preference {
    pub const STILL: Self = Self::new(Vec2::ZERO, 0.0);

    #[inline(always)]
    pub const fn new(direction: Vec2, speed: f32) -> Self {
        Self { direction, speed, room: f32::INFINITY, opening: None, border: None }
    }

    pub fn of_velocity(velocity: Vec2) -> Self {
        let direction = velocity.normalize_or_zero();
        Self::new(direction, direction.dot(velocity))
    }

    #[inline(always)]
    pub fn velocity(&self) -> Vec2 {
        self.direction * self.speed
    }
}

/// It writes how far the agent has got with its order and its path.
struct Follower<'a> {
    agent: &'a mut Agent,
    here: &'a Situation<'a>,
    neighbours: &'a [Neighbour],
    crossed: &'a mut Vec<u32>,
}

/// `None` if the agent has gone onto a link.
#[inline(always)]
pub(super) fn of(agent: &mut Agent, here: &Situation, scratch: &mut Scratch) -> Option<Preference> {
    let followed = agent.followed(here.around.fields);
    let mut follower =
        Follower { agent, here, neighbours: &scratch.neighbours, crossed: &mut scratch.crossed };
    let march = followed.and_then(|followed| follower.march(followed));
    let mut own = match march {
        Some(march) => march,
        None => follower.follow_order(),
    };
    if agent.member.is_some() && !agent.is_idle() {
        agent.keep_station(&mut own, here);
    }
    let drive = agent.control.drive.filter(|_| !agent.control.is_stopped);
    let top_speed = agent.settings.locomotion.max_speed;
    (agent.footing == Footing::Mesh).then(|| {
        drive.map_or(own, |drive| Preference::of_velocity(drive.clamp_length_max(top_speed)))
    })
}
