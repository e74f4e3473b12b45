//! Feeler rays, and the way round what they find.
//!
//! Steering away from a hit stalls at a wide wall, because the goal pulls the body back. So a
//! body picks a side and follows the wall, counting how far it has turned from its course, until
//! that is undone. This also leads out of pockets.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::body::within_limits;
use super::goals::Goal;
use super::shapes::Touch;
use super::{Body, SteeringSettings, TINY, direction_of, level};
use crate::error::{Result, check_not_negative, check_point};

pub(super) const MOST_FEELERS: usize = 9;
/// Radians. A body that has turned further is shut in, or its goal has gone round it.
const LONGEST_DETOUR: f32 = 1.75 * PI;

/// A level ray from the centre of a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Feeler {
    /// Where it starts.
    pub origin: Vec3,
    /// With unit length.
    pub direction: Vec3,
    /// Metres.
    pub length: f32,
    /// The first of the library's own shapes that it meets.
    pub hit: FeelerHit,
}

/// What a feeler met. The default is a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FeelerHit {
    /// Whether it met anything.
    pub hit: bool,
    /// Metres from its origin.
    pub distance: f32,
    /// The surface's normal, at any length. If zero or vertical, the surface faces the ray.
    pub normal: Vec3,
}

impl FeelerHit {
    /// A hit.
    pub fn new(distance: f32, normal: Vec3) -> Self {
        Self { hit: true, distance, normal }
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.hit {
            true => check_not_negative("distance", self.distance)
                .and(check_point("normal", self.normal)),
            false => Ok(()),
        }
    }

    pub(super) fn touch(&self, direction: Vec2) -> Option<Touch> {
        let normal = direction_of(self.normal.xz()).unwrap_or(-direction);
        self.hit.then_some(Touch { distance: self.distance, normal })
    }
}

/// The turn from a body's heading to each of its feelers.
pub(super) struct Fan {
    turns: [Vec2; MOST_FEELERS],
    count: usize,
}

impl Fan {
    pub fn new(settings: &SteeringSettings) -> Self {
        let count = settings.feeler_count as usize;
        let middle = (count - 1) as f32 / 2.0;
        let step = settings.feeler_angle.to_radians() / middle.max(0.5);
        let turns = std::array::from_fn(|index| Vec2::from_angle((index as f32 - middle) * step));
        Self { turns, count }
    }

    pub fn directions(&self, body: &Body) -> impl Iterator<Item = Vec2> + use<'_> {
        let facing = body.facing();
        self.turns[..self.count].iter().map(move |turn| turn.rotate(facing))
    }
}

/// A known point of a wall, relative to the body.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    pub offset: Vec2,
    pub normal: Vec2,
}

impl Contact {
    /// Whether a disc that goes `distance` along `direction` runs into it.
    fn blocks(&self, direction: Vec2, radius: f32, distance: f32) -> bool {
        self.normal.dot(direction) < 0.0
            && (0.0..distance).contains(&self.offset.dot(direction))
            && self.offset.perp_dot(direction).abs() <= radius
    }

    /// The wall is taken as flat up to this point, and as ending there. `side` is 1 for a body
    /// that has turned counter-clockwise to follow it, or else -1.
    fn nearest(&self, side: f32) -> Touch {
        let distance = -self.offset.dot(self.normal);
        if self.offset.dot(self.normal.perp()) * side <= 0.0 && distance >= 0.0 {
            return Touch { distance, normal: self.normal };
        }
        let normal = direction_of(-self.offset).unwrap_or(self.normal);
        Touch { distance: self.offset.length(), normal }
    }

    /// The direction along the wall that tends to a distance of `keep` from it.
    fn way_along(&self, side: f32, keep: f32) -> Vec2 {
        let Touch { distance, normal } = self.nearest(side);
        let outward = (2.0 * (keep - distance) / keep).clamp(-1.0, 1.0);
        (normal.perp() * -side + normal * outward).normalize()
    }
}

impl Body {
    /// The velocity that takes it round the walls in the way of `course`, if any are.
    pub(super) fn go_round(
        &mut self,
        course: Goal,
        contacts: &[Contact],
        gap: f32,
        feeler_length: f32,
    ) -> Option<Vec2> {
        let detour = std::mem::take(&mut self.memory.detour);
        let direction = direction_of(course.velocity)?;
        // Near its goal it goes as close to a wall as it has to.
        let gap = gap.min(course.distance / 2.0);
        let (keep, width) = ((self.radius + gap).max(TINY), self.radius + gap / 2.0);
        let first_in_way = |direction: Vec2, distance: f32| {
            let in_way =
                contacts.iter().filter(|contact| contact.blocks(direction, width, distance));
            in_way
                .min_by(|a, b| a.offset.dot(direction).total_cmp(&b.offset.dot(direction)))
                .copied()
        };
        let turning_radius = self.locomotion.turning_radius(self.speed());
        let remembered = Contact {
            offset: self.memory.wall_point.xz() - self.position.xz(),
            normal: direction_of(self.memory.wall_normal.xz()).unwrap_or(-direction),
        };
        let sight = 2.0 * (keep + feeler_length + turning_radius);
        let (wall, side, detour) = if detour != 0.0 && remembered.offset.length() <= sight {
            let (mut wall, side) = (remembered, detour.signum());
            // Points too close together to pass between are one wall.
            for contact in contacts {
                let (step, onward) =
                    (contact.offset - wall.offset, wall.nearest(side).normal.perp());
                if step.length() < 2.0 * width && step.dot(onward) * side < 0.0 {
                    wall = *contact;
                }
            }
            let room = 1.5 * keep + self.braking_distance() + turning_radius;
            (first_in_way(wall.way_along(side, keep), room).unwrap_or(wall), side, detour)
        } else {
            let wall = first_in_way(direction, course.distance)?;
            // The way that the wall slants; if it is square on, away from what else was felt.
            let crowding: f32 = contacts
                .iter()
                .map(|contact| direction.perp_dot(contact.offset.normalize_or_zero()))
                .sum();
            let side =
                if direction.perp_dot(wall.normal) - 0.5 * crowding > 0.01 { 1.0 } else { -1.0 };
            (wall, side, side * PI / 2.0)
        };

        let way = wall.way_along(side, keep);
        let angle = libm::atan2f(direction.perp_dot(way), direction.dot(way));
        let detour = angle + TAU * ((detour - angle) / TAU).round();
        let nearest = wall.nearest(side);
        let goal_is_clear = course.distance < keep + feeler_length
            && nearest.distance + course.distance * direction.dot(nearest.normal) >= self.radius
            && first_in_way(direction, course.distance).is_none();
        if goal_is_clear || !(TINY..LONGEST_DETOUR).contains(&(detour * side)) {
            return None;
        }
        self.memory.detour = detour;
        self.memory.wall_point = within_limits(self.position + level(wall.offset));
        self.memory.wall_normal = level(wall.normal);
        Some(way * course.velocity.length())
    }
}
