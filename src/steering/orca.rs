//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha), written without
//! branches so that a loop over neighbours, or over bodies, becomes vector code.

use glam::Vec2;

use super::half_planes::HalfPlane;
use super::lanes::{Vectors, choose, greater, lesser};
use super::limits::Limit;

pub(crate) const LANES: usize = 8;

/// Radians by which a meeting may be off centre and still be passed on the usual side. Plain
/// ORCA has no usual side, and stalls when a meeting is symmetric.
const PASSING_BIAS: f32 = 0.05;

/// A neighbour, relative to the agent.
#[derive(Clone, Copy)]
pub(super) struct Encounter {
    /// Not zero.
    pub offset: Vec2,
    pub velocity: Vec2,
    /// The sum of the radii.
    pub reach: f32,
    /// How much of the avoiding falls to the agent.
    pub share: f32,
}

impl Encounter {
    /// The velocities that miss it for `horizon` seconds, whose reciprocal is `urgency`.
    #[inline(always)]
    pub fn half_plane(self, velocity: Vec2, wish: Vec2, horizon: f32, urgency: f32) -> HalfPlane {
        const TINY_SQUARE: f32 = 1e-20;
        let offset = self.offset;
        let distance_squared = greater(offset.length_squared(), TINY_SQUARE);
        // Bodies that overlap count as just touching.
        let reach = lesser(self.reach, distance_squared.sqrt() * 0.9999);
        let tangent = greater(distance_squared - reach * reach, 0.0).sqrt();
        let closing = velocity - self.velocity;

        // The velocities that collide in time form a cone, cut off near its tip by a circle.
        let from_centre = closing - offset * urgency;
        let distance_from_centre = greater(from_centre.length_squared(), TINY_SQUARE).sqrt();
        let nearest_to_circle = -from_centre.dot(offset) > reach * distance_from_centre;

        // The circle only asks for braking. If the wish leads into the neighbour, go round.
        let wish = wish - self.velocity;
        let (wish_along, wish_across) = (wish.dot(offset), offset.perp_dot(wish));
        let wish_collides = (wish_across.abs() * tangent < wish_along * reach)
            & (wish_along * horizon > tangent * tangent);
        let on_circle = nearest_to_circle & !wish_collides;

        let lead = closing + wish * 0.25;
        let passes_left = offset.perp_dot(lead) > offset.dot(lead).abs() * PASSING_BIAS;
        let leg = offset.perp() * if passes_left { tangent } else { -tangent } - offset * reach;

        let normal = choose(on_circle, from_centre, leg)
            / if on_circle { distance_from_centre } else { distance_squared };
        let depths = (reach * urgency - distance_from_centre, -closing.dot(normal));
        let depth = if on_circle { depths.0 } else { depths.1 };
        HalfPlane { normal, least: normal.dot(velocity) + self.share * depth }
    }
}

/// An encounter in each lane.
#[derive(Clone, Copy)]
pub(super) struct EncounterLanes<const COUNT: usize> {
    offset: Vectors<COUNT>,
    velocity: Vectors<COUNT>,
    reach: [f32; COUNT],
    share: [f32; COUNT],
}

impl<const COUNT: usize> Default for EncounterLanes<COUNT> {
    fn default() -> Self {
        Self {
            offset: Vectors::ZERO,
            velocity: Vectors::ZERO,
            reach: [0.0; COUNT],
            share: [0.0; COUNT],
        }
    }
}

impl<const COUNT: usize> EncounterLanes<COUNT> {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Encounter {
        let (offset, velocity) = (self.offset.get(lane), self.velocity.get(lane));
        Encounter { offset, velocity, reach: self.reach[lane], share: self.share[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, encounter: Encounter) {
        self.offset.set(lane, encounter.offset);
        self.velocity.set(lane, encounter.velocity);
        (self.reach[lane], self.share[lane]) = (encounter.reach, encounter.share);
    }
}

/// The neighbours of one agent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Encounters {
    lanes: EncounterLanes<LANES>,
    count: usize,
}

impl Encounters {
    /// The arguments are those of an [`Encounter`].
    #[inline]
    pub fn push(&mut self, offset: Vec2, velocity: Vec2, reach: f32, share: f32) {
        self.lanes.set(self.count, Encounter { offset, velocity, reach, share });
        self.count += 1;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// For each neighbour in turn, the velocities that miss it for `horizon` seconds.
    #[inline(always)]
    pub fn half_planes(
        &self,
        velocity: Vec2,
        wish: Vec2,
        horizon: f32,
    ) -> impl Iterator<Item = HalfPlane> + use<> {
        let (mut limit, urgency) = (Limit::<LANES>::NONE, horizon.recip());
        for lane in 0..LANES {
            limit.set(
                lane,
                self.lanes.get(lane).half_plane(velocity, wish, horizon, urgency),
                true,
            );
        }
        (0..self.count).map(move |lane| limit.get(lane))
    }
}

/// A direction from one body to another on the very same point: the reverse of the one back.
pub(crate) fn tie_break(own_id: u32, other_id: u32) -> Vec2 {
    let hash = crate::hash::combine(0, [own_id.min(other_id), own_id.max(other_id)]);
    let direction =
        Vec2::new(f32::from(hash as i16) + 0.5, f32::from((hash >> 16) as i16) + 0.5).normalize();
    if own_id < other_id { direction } else { -direction }
}
