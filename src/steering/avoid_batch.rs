//! Gives each body of a batch to the avoidance solver.

use glam::{Vec2, Vec3Swizzles};

use super::avoidance::tuning::TUNING;
use super::avoidance::{Encounter, Outlook, Solver, Wall};
use super::lanes::{greater, lesser};
use super::nearby::{Nearby, Seen};
use super::neighbours::Candidates;
use super::shapes::{Shapes, Touch};
use super::{SteeringSettings, TINY};

/// Seconds ahead that a body keeps from running into a shape.
const WALL_HORIZON: f32 = 0.25;
/// Seconds in which a body moves out of a shape.
const ESCAPE_TIME: f32 = 0.1;
/// The share of its top speed below which a body steps aside, as it cannot steer round.
const STANDING: f32 = 0.3;

/// What all bodies of a call avoid, and how.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub nearby: &'a Nearby,
    pub shapes: &'a Shapes,
    pub settings: &'a SteeringSettings,
    pub time_step: f32,
}

/// Storage that one thread reuses from body to body.
#[derive(Default)]
pub(super) struct Avoider {
    candidates: Candidates,
    solver: Solver,
}

impl Avoider {
    /// `range` has the metres within which the body is likely to find its neighbours, or zero, and
    /// is set for the next call. A wrong range costs time and changes no result.
    #[inline(always)]
    pub fn run(&mut self, around: Surroundings, index: u32, wish: Vec2, range: &mut f32) -> Vec2 {
        let (own, time_step) = (&around.nearby.bodies[index as usize], around.time_step);
        if own.top_speed == 0.0 {
            return Vec2::ZERO;
        }
        let horizon = greater(around.settings.avoidance_horizon, time_step);
        self.meet_neighbours(around, index, horizon, range);
        let escape = self.meet_walls(around, own);
        let solver = &mut self.solver;

        let length = wish.length_squared().sqrt();
        let (speed, mut velocity) = (lesser(length, own.top_speed), Vec2::ZERO);
        if speed > TINY {
            let mut outlook = Outlook::new(wish / length, speed, own.velocity, horizon);
            let is_stopped = own.velocity.dot(outlook.direction) < TUNING.stopped * speed;
            if is_stopped {
                outlook.keep_right = TUNING.keep_right;
                outlook.glance = lesser(own.velocity.length() / (TUNING.crawl * speed), 1.0);
            }
            velocity = if speed < length { outlook.direction * speed } else { wish };
            if solver.is_obstructed(&outlook) {
                velocity = solver.look_ahead(&outlook).rotate(velocity);
                // Bodies that touch cannot slide past each other, so one that is stopped backs off.
                if is_stopped {
                    for other in solver.encounters.iter_mut().filter(|other| !other.is_heedless) {
                        other.reach += greater(TUNING.elbow_room * other.reach, speed * time_step);
                    }
                }
            }
        }
        if speed < STANDING * own.top_speed {
            let aside = |other: &Encounter| other.sidestep(other.velocity, 0.5 * horizon);
            velocity += solver.encounters.iter().map(aside).sum::<Vec2>();
        }
        if solver.keep_distance(&mut velocity, TUNING.brakes * own.brakes, time_step)
            | !solver.walls.is_empty()
        {
            solver.keep_off_walls(greater(WALL_HORIZON, time_step));
            velocity = solver.limits().nearest(velocity, own.top_speed);
        }
        velocity += solver.separation(speed <= TINY, own.brakes, time_step) + escape;
        // A body that cannot brake and swerve at once must brake first.
        let reachable = own.velocity.move_towards(velocity, own.brakes * time_step);
        if reachable != velocity && solver.limits().exclude(reachable) {
            velocity = solver.limits().nearest(reachable, own.top_speed);
        }
        if solver.keep_apart(velocity, own.top_speed, time_step) | !solver.walls.is_empty() {
            solver.keep_off_walls(time_step);
            return solver.limits().nearest(velocity, own.top_speed);
        }
        velocity.clamp_length_max(own.top_speed)
    }

    /// Returns the velocity at which the body leaves the shapes that it is in.
    #[inline(always)]
    fn meet_walls(&mut self, around: Surroundings, own: &Seen) -> Vec2 {
        self.solver.walls.clear();
        let mut escape = Vec2::ZERO;
        if !around.shapes.is_empty() {
            let reach = own.top_speed * greater(WALL_HORIZON, around.time_step);
            let meet = |Touch { distance, normal }| {
                let gap = distance - own.radius;
                self.solver.add_wall(Wall::facing(normal, greater(gap, 0.0), reach));
                escape -= normal * lesser(gap, 0.0);
            };
            around.shapes.visit_near(own.position.xz(), own.radius + reach, meet);
        }
        escape / greater(ESCAPE_TIME, 2.0 * around.time_step)
    }

    /// In a throng the nearest few are close by, so a search starts small and grows if it must.
    #[inline(always)]
    fn meet_neighbours(&mut self, around: Surroundings, index: u32, horizon: f32, range: &mut f32) {
        let (nearby, wanted) = (around.nearby, around.settings.max_neighbours as usize);
        let own = &nearby.bodies[index as usize];
        let closing = own.top_speed + greater(nearby.highest_speed, own.top_speed);
        let furthest = own.radius + closing * horizon;
        // A range from another batch may take in a great many bodies of this one.
        let cell_size = nearby.cell_size;
        let guess = if *range > 0.0 { lesser(*range, 4.0 * cell_size) } else { cell_size };
        *range = lesser(guess, furthest);
        let counts =
            |other: u32| other != index && own.shares_storey(&nearby.bodies[other as usize]);
        let found = loop {
            let found = nearby.grid.nearest(
                own.position.xz(),
                *range,
                wanted,
                counts,
                &mut self.candidates,
            );
            if found.len() == wanted || *range >= furthest {
                break found;
            }
            *range = lesser(1.5 * *range, furthest);
        };
        if let Some(last) = found.get(wanted - 1) {
            *range = 1.1 * last.distance() + 0.02 * cell_size;
        }
        self.solver.encounters.clear();
        self.solver.encounters.extend(found.iter().map(|found| {
            let (offset, other) =
                (nearby.offset(index, found.index()), &nearby.bodies[found.index() as usize]);
            let encounter = Encounter::new(offset, other.velocity, own.radius + other.radius);
            match other.top_speed == 0.0 {
                true => Encounter { is_heedless: true, ..encounter },
                false => encounter,
            }
        }));
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::simd::KEEPS_TO_BASELINE;
    use crate::steering::{Body, Shape, Steering};
    use crate::{Random, Workers};

    const TIME_STEP: f32 = 0.05;

    /// Bodies of all sizes on several storeys; some are fixed, and many stand on one spot.
    fn throng(seed: u64) -> (Vec<Body>, Vec<Vec3>) {
        let mut random = Random::new(seed);
        let mut fraction = || random.next_fraction() as f32;
        let body = |index: usize| {
            let mut vector =
                || Vec3::new(fraction(), 0.0, fraction()) * 2.0 - Vec3::new(1.0, 0.0, 1.0);
            let (mut body, wish) = (Body::at(vector() * 25.0), vector() * 4.0);
            body.velocity = vector() * 2.0;
            body.position.y = 5.0 * fraction();
            body.radius = if index.is_multiple_of(40) { 4.0 } else { 0.2 + 0.4 * fraction() };
            match index % 8 {
                0 | 1 => body.position = Vec3::ONE,
                2 => body.locomotion.max_speed = 0.0,
                _ => {}
            }
            (body, wish)
        };
        (0..500).map(body).unzip()
    }

    #[test]
    fn the_neighbours_found_are_the_nearest_whatever_the_first_range() {
        let ((bodies, _), mut nearby) = (throng(1), Nearby::default());
        nearby.gather(&bodies);
        for (max_neighbours, range) in [(10, 0.0), (16, 0.01), (3, 1e6)] {
            let settings = SteeringSettings { max_neighbours, ..SteeringSettings::default() };
            let (shapes, mut avoider) = (Shapes::default(), Avoider::default());
            let around = Surroundings {
                nearby: &nearby,
                shapes: &shapes,
                settings: &settings,
                time_step: TIME_STEP,
            };
            for (index, own) in (0..).zip(&nearby.bodies).filter(|(_, own)| own.top_speed > 0.0) {
                let distance = |other: &Seen| {
                    ((other.position - own.position).xz().length() - other.radius).max(0.0)
                };
                let mut others: Vec<(u32, &Seen)> = (0..).zip(&nearby.bodies).collect();
                others.retain(|&(id, other)| {
                    id != index
                        && (other.position.y - own.position.y).abs() <= own.height
                        && distance(other) <= own.radius + 2.0 * own.top_speed
                });
                others.sort_by(|first, second| distance(first.1).total_cmp(&distance(second.1)));
                others.truncate(max_neighbours as usize);
                avoider.run(around, index, Vec2::ZERO, &mut { range });
                let found = avoider.solver.encounters.iter();
                let expected = others.iter().map(|&(other, _)| nearby.offset(index, other));
                assert!(found.map(|encounter| encounter.offset).eq(expected), "body {index}");
            }
        }
    }

    #[test]
    fn every_width_of_vector_and_one_body_alone_give_the_same_bits() {
        let circles = [-9.0, 0.0, 3.0].map(|x| Shape::Circle { centre: Vec3::X * x, radius: 2.0 });
        let (mut steering, mut shapes, mut nearby) =
            (Steering::new(), Shapes::default(), Nearby::default());
        steering.set_shapes(&circles).unwrap();
        shapes.replace(&circles).unwrap();
        for seed in 0..4 {
            let (bodies, wishes) = throng(seed);
            nearby.gather(&bodies);
            let settings = steering.settings();
            let around = Surroundings {
                nearby: &nearby,
                shapes: &shapes,
                settings: &settings,
                time_step: TIME_STEP,
            };
            let bits = |velocity: Vec2| velocity.to_array().map(f32::to_bits);
            let alone: Vec<_> = (0..)
                .zip(&wishes)
                .map(|(index, wish)| {
                    bits(Avoider::default().run(around, index, wish.xz(), &mut 0.0))
                })
                .collect();
            for is_baseline in [true, false] {
                KEEPS_TO_BASELINE.set(is_baseline);
                let mut safe = wishes.clone();
                steering.avoid(&bodies, &wishes, TIME_STEP, &Workers::none(), &mut safe).unwrap();
                assert!(safe.iter().map(|safe| bits(safe.xz())).eq(alone.iter().copied()));
            }
        }
    }
}
