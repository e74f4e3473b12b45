//! What bodies do about each other: flocking and avoidance.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::half_planes::{HalfPlane, HalfPlanes};
use super::neighbours::{Disc, Nearest, NeighbourGrid};
use super::orca::{Encounters, LANES, tie_break};
use super::shapes::{Shapes, Touch};
use super::{Body, SteeringSettings, TINY};

pub(super) const MOST_NEIGHBOURS: usize = 16;
const MOST_WALLS: usize = 8;
/// Seconds ahead that a body keeps from running into a shape.
const WALL_HORIZON: f32 = 0.25;
/// Seconds in which bodies that overlap move apart.
const SEPARATION_TIME: f32 = 0.1;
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
struct Seen {
    position: Vec3,
    velocity: Vec2,
    radius: f32,
    height: f32,
    is_fixed: bool,
}

/// The bodies of one call.
#[derive(Default)]
pub(super) struct Nearby {
    bodies: Vec<Seen>,
    grid: NeighbourGrid,
    cell_size: f32,
    highest_speed: f32,
}

impl Nearby {
    pub fn gather(&mut self, bodies: &[Body]) {
        self.bodies.clear();
        self.bodies.extend(bodies.iter().map(|body| Seen {
            position: body.position,
            velocity: body.velocity.xz(),
            radius: body.radius,
            height: body.height,
            is_fixed: body.locomotion.max_speed == 0.0,
        }));
        self.highest_speed = bodies.iter().map(Body::speed).fold(0.0, f32::max);
        let size = |body: &Body| (4.0 * body.radius).max(0.25 * body.locomotion.max_speed);
        self.cell_size = (bodies.iter().map(size).sum::<f32>() / bodies.len() as f32).max(1e-3);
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
            let seen = &self.bodies[other as usize];
            let rise = (seen.position.y - own.position.y).abs();
            if other != index && rise <= own.height.max(seen.height) {
                visitor(other, distance);
            }
        });
    }

    /// From one body to another; never zero.
    fn offset(&self, from: u32, to: u32) -> Vec2 {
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

    /// In a throng the nearest few are close by, so the search starts small.
    fn nearest(&self, index: u32, count: usize, full_range: f32) -> Nearest<MOST_NEIGHBOURS> {
        let mut range = self.cell_size;
        loop {
            let mut nearest = Nearest::EMPTY;
            self.visit(index, range.min(full_range), |other, distance| {
                nearest.offer(other, distance)
            });
            if range >= full_range || nearest.indices().len() >= count {
                return nearest;
            }
            range *= 2.5;
        }
    }

    /// The velocity nearest to `wish` that keeps clear of other bodies and of shapes.
    ///
    /// ORCA looks ahead, and may have no answer in a throng. Contact limits then let each of two
    /// bodies close only half of their gap in a step, which standing still always satisfies.
    pub fn safe_velocity(
        &self,
        (index, body): (u32, &Body),
        wish: Vec2,
        shapes: &Shapes,
        settings: &SteeringSettings,
        time_step: f32,
    ) -> Vec2 {
        let (top_speed, count) = (body.locomotion.max_speed, settings.max_neighbours as usize);
        if top_speed == 0.0 {
            return Vec2::ZERO;
        }
        let wish = wish.clamp_length_max(top_speed);
        let horizon = settings.avoidance_horizon.max(time_step);
        let range = (top_speed + self.highest_speed.max(top_speed)) * horizon;
        let nearest = self.nearest(index, count, range);

        let (mut wall_limits, mut contacts) = (HalfPlanes::default(), HalfPlanes::default());
        let mut separation = Vec2::ZERO;
        let mut keep_off = |normal: Vec2, gap: f32, share: f32, velocity: Vec2| {
            let (room, receding) = (gap.max(0.0) * share, velocity.dot(normal).min(0.0));
            // It may have to brake and swerve at once, so it counts on a quarter of its brakes.
            let stoppable =
                (receding * receding + 0.5 * body.locomotion.max_acceleration * room).sqrt();
            contacts.push(HalfPlane { normal, least: -stoppable.min(room / time_step) });
            separation -= normal * gap.min(0.0) / SEPARATION_TIME.max(2.0 * time_step);
        };
        let wall_horizon = WALL_HORIZON.max(time_step);
        let walls = nearest_walls(shapes, body, body.radius + top_speed * wall_horizon);
        for Touch { distance, normal } in walls.into_iter().flatten() {
            let gap = distance - body.radius;
            wall_limits.push(HalfPlane { normal, least: -gap.max(0.0) / wall_horizon });
            keep_off(normal, gap, 1.0, Vec2::ZERO);
        }
        let mut encounters = [Encounters::default(); MOST_NEIGHBOURS / LANES];
        for (rank, other) in nearest.indices().take(count).enumerate() {
            let (offset, other) = (self.offset(index, other), &self.bodies[other as usize]);
            let (reach, share) =
                (body.radius + other.radius, if other.is_fixed { 1.0 } else { 0.5 });
            encounters[rank / LANES].push(offset, other.velocity, reach, share);
            keep_off(-offset.normalize(), offset.length() - reach, share, other.velocity);
        }
        let look_ahead = |wish: Vec2, horizon: f32| {
            let mut planes = HalfPlanes::default();
            wall_limits.all().iter().for_each(|&plane| planes.push(plane));
            for group in encounters.iter().filter(|group| group.len() > 0) {
                group
                    .half_planes(body.velocity.xz(), wish, horizon)
                    .for_each(|plane| planes.push(plane));
            }
            planes.nearest(wish, top_speed)
        };
        let mut intent = look_ahead(wish, horizon);
        // All who are held up veer the same way and look less far, so a jam turns like a wheel.
        let held_up = (1.0 - intent.dot(wish) / (0.7 * wish.length_squared())).min(1.0);
        if wish.length() > TINY && held_up > 0.0 && !wall_limits.exclude(wish) {
            let veered = (wish - wish.perp() * 2.0 * held_up).normalize() * wish.length();
            intent = look_ahead(veered, (horizon * (1.0 - 0.7 * held_up)).max(time_step));
        }
        contacts.nearest(intent + separation, top_speed)
    }
}

/// Nearest first.
fn nearest_walls(shapes: &Shapes, body: &Body, range: f32) -> [Option<Touch>; MOST_WALLS] {
    let mut walls: [Option<Touch>; MOST_WALLS] = [None; MOST_WALLS];
    shapes.visit_near(body.position.xz(), range, |touch| {
        let is_further =
            |wall: &Option<Touch>| wall.is_none_or(|wall| wall.distance > touch.distance);
        if let Some(place) = walls.iter().position(is_further) {
            walls[place..].rotate_right(1);
            walls[place] = Some(touch);
        }
    });
    walls
}
