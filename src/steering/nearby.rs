//! The bodies of a batch as they see each other, and flocking.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::avoidance::tie_break;
use super::lanes::greater;
use super::neighbours::{Disc, NeighbourGrid};
use super::{Body, TINY};

/// The strongest push, in top speeds.
pub(super) const STRONGEST_PUSH: f32 = 9.0;

/// The inverse-distance law, in top speeds: zero at `range`, and finite at contact.
pub(super) fn push_strength(gap: f32, range: f32) -> f32 {
    if gap >= range {
        0.0
    } else {
        (range.max(TINY) / gap.max(TINY / 100.0) - 1.0).clamp(0.0, STRONGEST_PUSH)
    }
}

/// A body as others see it.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub position: Vec3,
    pub velocity: Vec2,
    pub radius: f32,
    pub height: f32,
    pub top_speed: f32,
    /// Metres per second squared.
    pub brakes: f32,
}

impl Seen {
    #[inline(always)]
    pub fn shares_storey(&self, other: &Self) -> bool {
        (other.position.y - self.position.y).abs() <= greater(self.height, other.height)
    }
}

/// The bodies of one call.
#[derive(Default)]
pub(super) struct Nearby {
    pub bodies: Vec<Seen>,
    pub grid: NeighbourGrid,
    pub cell_size: f32,
    pub highest_speed: f32,
}

impl Nearby {
    pub fn gather(&mut self, bodies: &[Body]) {
        self.bodies.clear();
        let (mut highest_square, mut total_size) = (0.0, 0.0);
        self.bodies.extend(bodies.iter().map(|body| {
            let (velocity, top_speed) = (body.velocity.xz(), body.locomotion.max_speed);
            highest_square = velocity.length_squared().max(highest_square);
            total_size += (6.0 * body.radius).max(0.25 * top_speed);
            let Body { position, radius, height, .. } = *body;
            Seen {
                position,
                velocity,
                radius,
                height,
                top_speed,
                brakes: body.locomotion.max_acceleration,
            }
        }));
        self.highest_speed = f32::sqrt(highest_square);
        self.cell_size = (total_size / bodies.len() as f32).max(1e-3);
        let disc = |index: u32| {
            let body = &self.bodies[index as usize];
            Disc { centre: body.position.xz(), radius: body.radius }
        };
        let discs = (0..bodies.len() as u32).map(|index| (index, disc(index)));
        self.grid.rebuild(discs, disc, self.cell_size);
    }

    /// Visits the others on a body's storey whose rims are within `range` of its own, with the
    /// distance from its centre to their rims.
    fn visit(&self, index: u32, range: f32, mut visitor: impl FnMut(u32, f32)) {
        let own = &self.bodies[index as usize];
        self.grid.visit(own.position.xz(), own.radius + range, |other, distance| {
            if other != index && own.shares_storey(&self.bodies[other as usize]) {
                visitor(other, distance);
            }
        });
    }

    /// From one body to another; never zero.
    #[inline(always)]
    pub fn offset(&self, from: u32, to: u32) -> Vec2 {
        let offset = (self.bodies[to as usize].position - self.bodies[from as usize].position).xz();
        if offset.length_squared() > TINY * TINY { offset } else { tie_break(from, to) * TINY }
    }

    /// The mean offset and velocity of a body's neighbours, if it has any.
    pub fn flock(&self, index: u32, range: f32) -> Option<(Vec2, Vec2)> {
        let (mut offset, mut velocity, mut count) = (Vec2::ZERO, Vec2::ZERO, 0.0);
        self.visit(index, range, |other, _| {
            offset += self.offset(index, other);
            velocity += self.bodies[other as usize].velocity;
            count += 1.0;
        });
        (count > 0.0).then(|| (offset / count, velocity / count))
    }

    /// In top speeds.
    pub fn separation(&self, index: u32, range: f32) -> Vec2 {
        let mut push = Vec2::ZERO;
        self.visit(index, range, |other, distance| {
            let gap = distance - self.bodies[index as usize].radius;
            push -= self.offset(index, other).normalize() * push_strength(gap, range);
        });
        push
    }
}
