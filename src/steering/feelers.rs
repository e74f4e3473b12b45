//! Feeler rays, and the way round what they find.
//!
//! Steering away from a hit stalls at a wide wall, because the goal pulls the body back. So a
//! body picks a side and follows the wall, counting how far it has turned from its course, until
//! that is undone. This also leads out of pockets.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::body::within_limits;
use super::goals::Goal;
use super::half_planes::{HalfPlane, HalfPlanes};
use super::shapes::Touch;
use super::{Body, SteeringSettings, TINY, direction_of, level};
use crate::error::{Result, check_not_negative, check_point};

pub(super) const MOST_FEELERS: usize = 9;
/// A corner can hide between so few rays, so those of a moving body sweep: from step to step their
/// angles are these multiples of the set one.
const SWEPT_FAN: usize = 5;
const SWEEP: [f32; 4] = [0.67, 1.33, 0.67, 2.0];
/// Radians. A body that has turned further is shut in, or its goal has gone round it.
const LONGEST_DETOUR: f32 = 2.5 * PI;

/// Seconds for which a body that was shut in takes any gap that it fits through.
const SQUEEZE_TIME: f32 = 6.0;
/// Seconds for which a point that the rays have lost is still kept clear of.
const RECALL_TIME: f32 = 0.5;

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
    /// The surface's normal, at any length. If zero or vertical, the surface faces the ray; at
    /// distance zero such a hit shows no way out, and is ignored.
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
        let normal =
            direction_of(self.normal.xz()).or((self.distance > 0.0).then_some(-direction))?;
        self.hit.then_some(Touch { distance: self.distance, normal })
    }
}

/// The turn from a body's heading to each of its feelers.
pub(super) struct Fan {
    turns: [Vec2; MOST_FEELERS],
    /// For each entry of [`SWEEP`].
    swept: [[Vec2; MOST_FEELERS]; SWEEP.len()],
    count: usize,
}

impl Fan {
    pub fn new(settings: &SteeringSettings) -> Self {
        let count = settings.feeler_count as usize;
        let middle = (count - 1) as f32 / 2.0;
        let step = settings.feeler_angle.to_radians() / middle.max(0.5);
        let turns = |share: f32| {
            std::array::from_fn(|index| Vec2::from_angle((index as f32 - middle) * step * share))
        };
        Self { turns: turns(1.0), swept: SWEEP.map(turns), count }
    }

    pub fn directions(&self, body: &Body) -> impl Iterator<Item = Vec2> + use<'_> {
        let facing = body.facing();
        let phase = crate::hash::combine(0, crate::hash::float_bits(body.position));
        let sweeps = self.count <= SWEPT_FAN && body.speed() > 0.0;
        let fan =
            if sweeps { &self.swept[phase as u8 as usize % SWEEP.len()] } else { &self.turns };
        fan[..self.count].iter().map(move |turn| turn.rotate(facing))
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

    /// Moves on to `next` if that is further along and too near for a body of `radius` to pass
    /// between the two.
    fn extend(self, next: Self, side: f32, radius: f32) -> Self {
        let (step, outward) = (next.offset - self.offset, self.nearest(side).normal);
        let onward = outward.perp() * -side;
        // Not the far side of a nook that it is already leaving.
        let falls_away = step.dot(outward) > 0.1 * radius && next.normal.dot(onward) > 0.0;
        let is_ahead = step.dot(onward) > 0.0
            || next.normal.dot(onward) < -0.1 && step.dot(outward) > 0.1 * radius;
        if step.length() < 2.0 * radius && is_ahead && !falls_away { next } else { self }
    }

    /// The direction along the wall that tends to a distance of `keep` from it.
    fn way_along(&self, side: f32, keep: f32) -> Vec2 {
        let Touch { distance, normal } = self.nearest(side);
        let outward = (2.0 * (keep - distance) / keep).clamp(-1.0, 1.0);
        (normal.perp() * -side + normal * outward).normalize()
    }
}

impl Body {
    /// The velocity that takes it along `course` without running into the contacts.
    pub(super) fn go_round(
        &mut self,
        course: Goal,
        contacts: &[Contact],
        gap: f32,
        feeler_length: f32,
        time_step: f32,
    ) -> Vec2 {
        let recalled = self.recall_nearest(contacts, time_step);
        self.memory.squeeze_time = (self.memory.squeeze_time - time_step).max(0.0);
        let gap = if self.memory.squeeze_time > 0.0 { gap / 3.0 } else { gap };
        let way = self.detour(course, contacts, gap, feeler_length);
        let mut limits = HalfPlanes::default();
        // A wall is usually a little nearer than where a ray met it.
        let margin = gap.min(course.distance) / 4.0;
        let mut keep_off = |Touch { distance, normal }| {
            let room = (distance - self.radius - margin).max(0.0);
            // It may have to brake and swerve at once, so it counts on a quarter of its brakes.
            let least = -(0.5 * self.locomotion.max_acceleration * room).sqrt();
            limits.push(HalfPlane { normal, least });
        };
        for contact in contacts.iter().chain(&recalled) {
            let normal = direction_of(-contact.offset).unwrap_or(contact.normal);
            keep_off(Touch { distance: contact.offset.length(), normal });
        }
        if way.is_some() {
            keep_off(self.remembered_wall().nearest(self.memory.side));
        }
        // A turn at full speed swings wide, so one that is closing too fast slows down too.
        let travel = direction_of(self.velocity.xz()).unwrap_or_default();
        let speed = limits.fastest_along(travel, course.velocity.length());
        let speed = speed.max(0.3 * course.velocity.length());
        limits.nearest(way.map_or(course.velocity, |way| way * speed), speed)
    }

    /// Keeps the nearest point that a ray has met, since none looks abeam, and returns it.
    fn recall_nearest(&mut self, contacts: &[Contact], time_step: f32) -> Option<Contact> {
        let memory = &mut self.memory;
        memory.felt_time = (memory.felt_time - time_step).max(0.0);
        let mut offset = (memory.felt_point - self.position).xz();
        for contact in contacts {
            if memory.felt_time == 0.0 || contact.offset.length() <= offset.length() {
                (offset, memory.felt_time) = (contact.offset, RECALL_TIME);
                memory.felt_point = within_limits(self.position + level(offset));
            }
        }
        let normal = direction_of(-offset).filter(|_| memory.felt_time > 0.0)?;
        Some(Contact { offset, normal })
    }

    fn remembered_wall(&self) -> Contact {
        Contact {
            offset: self.memory.wall_point.xz() - self.position.xz(),
            normal: direction_of(self.memory.wall_normal.xz()).unwrap_or(-self.facing()),
        }
    }

    /// The direction that leads round the walls in the way of `course`, if any are.
    fn detour(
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
        let turning_radius = self.locomotion.turning_radius(self.speed());
        let remembered = self.remembered_wall();
        let in_way = first_in_way(contacts, direction, width, course.distance);
        let sight = 2.0 * (keep + feeler_length + turning_radius);
        let is_new = detour == 0.0 || remembered.offset.length() > sight;
        let (wall, side, detour) = if is_new {
            let wall = in_way?;
            let side = self.choose_side(direction, wall, contacts, keep);
            (wall, side, side * PI / 4.0)
        } else {
            let side = detour.signum();
            let wall =
                contacts.iter().fold(remembered, |wall, &next| wall.extend(next, side, width));
            let room = 1.5 * keep + self.braking_distance() + turning_radius;
            let way = wall.way_along(side, threading(wall, contacts, side, keep, width));
            (first_in_way(contacts, way, self.radius, room).unwrap_or(wall), side, detour)
        };

        let way = wall.way_along(side, threading(wall, contacts, side, keep, width));
        let angle = libm::atan2f(direction.perp_dot(way), direction.dot(way));
        // Corners are rounded gradually, but a nook can turn it more than half round at once.
        let detour = angle + TAU * ((detour + side * PI / 4.0 - angle) / TAU).round();
        let nearest = wall.nearest(side);
        let goal_is_clear = course.distance < keep + feeler_length
            && nearest.distance + course.distance * direction.dot(nearest.normal) >= self.radius
            && in_way.is_none();
        if detour * side >= LONGEST_DETOUR {
            self.memory.squeeze_time = SQUEEZE_TIME;
        }
        if goal_is_clear || !(TINY..LONGEST_DETOUR).contains(&(detour * side)) {
            return None;
        }
        if is_new && !self.is_set_back(direction, keep) {
            self.memory.side_chosen_at = self.position;
        }
        self.memory.side = side;
        self.memory.detour = detour;
        self.memory.wall_point = within_limits(self.position + level(wall.offset));
        self.memory.wall_normal = level(wall.normal);
        Some(way)
    }

    /// Whether it has gained no ground since it last chose a side.
    fn is_set_back(&self, direction: Vec2, keep: f32) -> bool {
        self.memory.side != 0.0
            && (self.position - self.memory.side_chosen_at).xz().dot(direction) < keep
    }

    /// The way that the wall slants, or away from what else was felt. One that has gained nothing
    /// by its last detour holds to that side, or it would go to and fro.
    fn choose_side(&self, direction: Vec2, wall: Contact, contacts: &[Contact], keep: f32) -> f32 {
        if self.is_set_back(direction, keep) {
            return self.memory.side.signum();
        }
        let across = |contact: &Contact| direction.perp_dot(contact.offset.normalize_or_zero());
        let crowding: f32 = contacts.iter().map(across).sum();
        if direction.perp_dot(wall.normal) - 0.5 * crowding > 0.01 { 1.0 } else { -1.0 }
    }
}

fn first_in_way(
    contacts: &[Contact],
    direction: Vec2,
    radius: f32,
    distance: f32,
) -> Option<Contact> {
    let in_way = contacts.iter().filter(|contact| contact.blocks(direction, radius, distance));
    in_way.min_by(|a, b| a.offset.dot(direction).total_cmp(&b.offset.dot(direction))).copied()
}

/// The distance to keep from a wall: `keep`, or down to `least` in the middle of a narrow passage.
fn threading(wall: Contact, contacts: &[Contact], side: f32, keep: f32, least: f32) -> f32 {
    let outward = wall.nearest(side).normal;
    let opposite = contacts.iter().filter(|contact| contact.normal.dot(outward) < 0.0);
    let passage = |contact: &Contact| {
        Contact { offset: wall.offset - contact.offset, ..wall }.nearest(side).distance
    };
    opposite.fold(keep, |keep, contact| keep.min(passage(contact) / 2.0)).max(least).max(TINY)
}
