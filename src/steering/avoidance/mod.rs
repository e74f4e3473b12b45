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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    fn among(bodies: &[(f32, f32)]) -> Solver {
        let standing = |&(x, y)| Encounter::new(Vec2::new(x, y), Vec2::ZERO, 1.0);
        Solver { encounters: bodies.iter().map(standing).collect(), ..Solver::default() }
    }

    #[test]
    fn a_body_turns_to_the_side_that_is_free() {
        let outlook = Outlook::new(Vec2::X, 3.5, Vec2::X * 3.5, 1.0);
        assert!(!among(&[(2.0, 1.5), (-1.2, 0.0), (5.0, 0.0)]).is_obstructed(&outlook));
        assert!(among(&[(2.0, 0.3)]).look_ahead(&outlook).y < 0.0);
        assert!(among(&[(2.0, -0.3)]).look_ahead(&outlook).y > 0.0);
        let mut walled = among(&[(2.0, 0.1)]);
        walled.add_wall(Wall::facing(Vec2::Y, 0.1, 10.0));
        assert!(walled.look_ahead(&outlook).y > 0.0);
    }

    #[test]
    fn a_body_closes_at_most_half_of_any_gap_in_a_step() {
        let mut random = Random::new(1);
        let mut vector = |least: f32| {
            let [angle, length] = [(); 2].map(|()| random.next_fraction() as f32);
            Vec2::from_angle(7.0 * angle) * (least + length)
        };
        for _ in 0..500 {
            let mut solver = among(&[(); 6].map(|()| vector(1.0).into()));
            let wish = vector(3.0);
            solver.keep_apart(wish, 4.0, 0.1);
            let step = solver.limits().nearest(wish, 4.0) * 0.1;
            for other in &solver.encounters {
                assert!(other.offset.distance(step) > 0.5 * (other.distance + 1.0) - 1e-4);
            }
        }
    }

    #[test]
    fn a_follower_keeps_its_line_behind_a_leader_and_overlaps_that_cancel_are_borne() {
        let (mut solver, mut wish) = (among(&[(1.1, 0.3)]), Vec2::X * 3.5);
        solver.encounters[0].is_leader = true;
        solver.keep_distance(&mut wish, 20.0, 0.02);
        assert!(wish.x < 1.0 && wish.y == 0.0, "{wish}");
        let wedged = among(&[(0.95, 0.0), (-0.955, 0.0)]);
        assert!(wedged.overlap(true) == Vec2::ZERO && wedged.overlap(false).x < 0.0);
    }
}
