//! The avoidance solver of crowds and steering batches. It has three layers:
//!
//! 1. [`Solver::look_ahead`] samples directions, and takes the one in which the body gets furthest.
//! 2. [`Solver::keep_distance`] slows it for those who are still in its way, and ends overlaps.
//! 3. [`Solver::keep_apart`] lets each of two bodies close only half of their gap in a step.
//!    Standing still always satisfies that, so bodies stay apart however the other layers fare.

mod contact;
mod look_ahead;
pub(crate) mod tuning;

use glam::Vec2;
pub(crate) use look_ahead::Outlook;

use super::half_planes::HalfPlanes;

/// The most neighbours that a body heeds.
pub(crate) const MAX_NEIGHBOURS: usize = 16;
/// The most walls that it does.
pub(crate) const MAX_WALLS: usize = 16;

/// A neighbour, and how a body deals with it. Lengths are in metres between centres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encounter {
    /// From the body to the neighbour; never zero.
    pub offset: Vec2,
    pub distance: f32,
    pub velocity: Vec2,
    /// Nearer than this they overlap, and move apart.
    pub reach: f32,
    /// The body comes no nearer of its own accord. Below the reach, it presses the other aside.
    pub kept: f32,
    /// Nothing brings them nearer than this.
    pub core: f32,
    /// It steers so as to pass at this distance.
    pub passing: f32,
    /// The share of the steering that falls to the body; zero if it looks past this one.
    pub responsibility: f32,
    /// The share of its speed that the body counts on if it walks into this one.
    pub give: f32,
    /// How readily the body moves out of an overlap, from 0 to 1.
    pub mobility: f32,
    /// Whether the neighbour keeps its course whatever the body does.
    pub is_heedless: bool,
    /// Whether the body stays behind this one, and does not slide round it.
    pub is_leader: bool,
}

impl Encounter {
    /// With an equal, which is taken to keep its course.
    #[inline(always)]
    pub fn new(offset: Vec2, velocity: Vec2, reach: f32) -> Self {
        Self {
            offset,
            distance: offset.length_squared().sqrt(),
            velocity,
            reach,
            kept: reach,
            core: reach,
            passing: reach,
            responsibility: 1.0,
            give: 0.0,
            mobility: 1.0,
            is_heedless: false,
            is_leader: false,
        }
    }
}

/// A line that the body's centre may not cross, with open ground to its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    /// Metres from the body.
    pub start: Vec2,
    /// From its start to its end.
    pub along: Vec2,
}

impl Wall {
    /// One that is `distance` away against its `normal`, and reaches `extent` to each side.
    pub fn facing(normal: Vec2, distance: f32, extent: f32) -> Self {
        let along = normal.perp() * -extent;
        Self { start: normal * -distance - along, along: along * 2.0 }
    }
}

/// What one body has round it. The storage is reused from body to body.
pub(crate) struct Solver {
    pub encounters: Vec<Encounter>,
    pub walls: Vec<Wall>,
    planes: HalfPlanes,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            encounters: Vec::with_capacity(MAX_NEIGHBOURS),
            walls: Vec::with_capacity(MAX_WALLS),
            planes: HalfPlanes::default(),
        }
    }
}

impl Solver {
    /// Past the limit, it takes the place of the furthest wall if it is nearer.
    #[inline]
    pub fn add_wall(&mut self, wall: Wall) {
        if self.walls.len() < MAX_WALLS {
            return self.walls.push(wall);
        }
        let distance = |Wall { start, along }: Wall| {
            let fraction = (-start.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            (start + along * fraction).length_squared()
        };
        let furthest = self.walls.iter_mut().max_by(|a, b| distance(**a).total_cmp(&distance(**b)));
        if let Some(furthest) = furthest.filter(|furthest| distance(wall) < distance(**furthest)) {
            *furthest = wall;
        }
    }
}

/// A direction from one body to another on the very same point: the reverse of the one back.
pub(crate) fn tie_break(own_id: u32, other_id: u32) -> Vec2 {
    let hash = crate::hash::combine(0, [own_id.min(other_id), own_id.max(other_id)]);
    let direction =
        Vec2::new(f32::from(hash as i16) + 0.5, f32::from((hash >> 16) as i16) + 0.5).normalize();
    if own_id < other_id { direction } else { -direction }
}
