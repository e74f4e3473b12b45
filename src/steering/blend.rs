//! Runs a list of behaviours for one body, and blends their forces.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::avoid_batch::{Avoider, Surroundings};
use super::behaviour::MOST_BEHAVIOURS;
use super::body::within_limits;
use super::feelers::{Contact, Fan, MOST_FEELERS};
use super::goals::Goal;
use super::nearby::{Nearby, STRONGEST_PUSH, push_strength};
use super::polyline::Paths;
use super::shapes::{Shapes, Touch};
use super::{
    Behaviour, BehaviourKind, Blend, Body, FeelerHit, Steered, SteeringSettings, TINY,
    direction_of, level,
};

/// Metres per second. A push or a correction below this has nothing to do.
const LEAST_FORCE: f32 = 1e-3;

/// What the bodies of one call share.
pub(super) struct Scene<'a> {
    pub settings: &'a SteeringSettings,
    pub behaviours: &'a [Behaviour],
    pub nearby: &'a Nearby,
    pub shapes: &'a Shapes,
    pub paths: &'a Paths,
    pub fan: Fan,
    /// Empty if the engine supplies none.
    pub hits: &'a [FeelerHit],
    pub time_step: f32,
}

impl Scene<'_> {
    /// Writes each behaviour's part of the force to `parts`.
    pub fn steer(
        &self,
        index: u32,
        body: &mut Body,
        parts: &mut [Vec3],
        avoider: &mut Avoider,
    ) -> Steered {
        let (velocity, by_priority) = (body.velocity.xz(), self.settings.blend == Blend::Priority);
        let mut forces = [None; MOST_BEHAVIOURS];
        let course = self.set_course(index, body, &mut forces);

        // Each correction works on what comes before it, so the order here is fixed.
        let mut wish = course.velocity;
        use BehaviourKind::{AvoidNeighbours, Cohesion, Feelers, Repulsion, Separation};
        for kind in [Feelers, Cohesion, Separation, Repulsion, AvoidNeighbours] {
            for (place, behaviour) in self.enabled().filter(|(_, behaviour)| behaviour.kind == kind)
            {
                let change =
                    self.adjust(index, body, behaviour, Goal { velocity: wish, ..course }, avoider);
                if change.length_squared() <= LEAST_FORCE * LEAST_FORCE {
                    continue;
                }
                let is_correction = matches!(kind, Feelers | AvoidNeighbours);
                // A correction that acts alone has to bring the course with it.
                let force =
                    if by_priority && is_correction { wish + change - velocity } else { change };
                forces[place] = Some(force * behaviour.weight);
                if !by_priority || is_correction {
                    wish = within_limits(level(wish + change * behaviour.weight)).xz();
                }
            }
        }

        let first = forces.iter().position(Option::is_some);
        for (place, (part, force)) in parts.iter_mut().zip(forces).enumerate() {
            let counts = !by_priority || Some(place) == first;
            *part = level(force.filter(|_| counts).unwrap_or_default());
        }
        let force = parts.iter().sum::<Vec3>().xz().clamp_length_max(body.max_force);
        let velocity = (velocity + force).clamp_length_max(body.locomotion.max_speed);
        Steered {
            force: level(force),
            velocity: within_limits(level(velocity)),
            arrived: course.arrived,
        }
    }

    fn enabled(&self) -> impl Iterator<Item = (usize, &Behaviour)> {
        self.behaviours.iter().enumerate().filter(|(_, behaviour)| behaviour.weight > 0.0)
    }

    fn has_feelers(&self) -> bool {
        self.enabled().any(|(_, behaviour)| behaviour.kind == BehaviourKind::Feelers)
    }

    /// Fills in the forces of the goals, and returns what they want together.
    fn set_course(&self, index: u32, body: &mut Body, forces: &mut [Option<Vec2>]) -> Goal {
        let velocity = body.velocity.xz();
        let (mut course, mut total) = (Goal { velocity, distance: 0.0, arrived: false }, 0.0);
        let by_priority = self.settings.blend == Blend::Priority;
        for (place, behaviour) in self.enabled() {
            let Some(goal) = self.goal(index, body, behaviour) else { continue };
            forces[place] = Some((goal.velocity - velocity) * behaviour.weight);
            course.distance = course.distance.max(goal.distance);
            course.arrived |= goal.arrived;
            total += behaviour.weight;
            if by_priority {
                return goal;
            }
        }
        for force in forces.iter_mut().flatten() {
            *force /= f32::max(total, 1.0);
            course.velocity += *force;
        }
        if total == 0.0 { Goal::endless(velocity) } else { course }
    }

    fn goal(&self, index: u32, body: &mut Body, behaviour: &Behaviour) -> Option<Goal> {
        let (range, time_step) = (behaviour.range, self.time_step);
        Some(match behaviour.kind {
            BehaviourKind::Seek => body.seek(),
            BehaviourKind::Flee => body.flee(range, Vec2::ZERO)?,
            BehaviourKind::Arrive => body.arrive(body.target, range, time_step),
            BehaviourKind::Pursue => body.pursue(range),
            BehaviourKind::Evade => body.flee(range, body.threat_velocity.xz())?,
            BehaviourKind::Wander => body.wander(index, range, time_step),
            BehaviourKind::FollowPath => {
                body.follow_path(self.paths.get(body.path), range, time_step)
            }
            BehaviourKind::Alignment => Goal::endless(self.nearby.flock(index, range)?.1),
            _ => return None,
        })
    }

    /// What a push or a correction adds to `course`.
    fn adjust(
        &self,
        index: u32,
        body: &mut Body,
        behaviour: &Behaviour,
        course: Goal,
        avoider: &mut Avoider,
    ) -> Vec2 {
        let (range, wish) = (behaviour.range, course.velocity);
        let push = match behaviour.kind {
            BehaviourKind::Feelers => return self.feel(index, body, range, course) - wish,
            BehaviourKind::AvoidNeighbours => {
                let Self { nearby, shapes, settings, time_step, .. } = *self;
                let around = Surroundings { nearby, shapes, settings, time_step };
                return avoider.run(around, index, wish, &mut 0.0)
                    - wish.clamp_length_max(body.locomotion.max_speed);
            }
            BehaviourKind::Cohesion => self
                .nearby
                .flock(index, range)
                .map_or(Vec2::ZERO, |flock| flock.0 / range.max(TINY)),
            BehaviourKind::Separation => sidestep(self.nearby.separation(index, range), wish),
            BehaviourKind::Repulsion => {
                let (push, way) =
                    (self.repel(index, body, range, course), wish.normalize_or_zero());
                // Feelers see to what is ahead. A push against their course could only stall it.
                match self.has_feelers() {
                    true => push - way * push.dot(way).min(0.0),
                    false => sidestep(push, wish),
                }
            }
            _ => Vec2::ZERO,
        };
        push.clamp_length_max(STRONGEST_PUSH) * body.locomotion.max_speed
    }

    /// What the engine found along each of a body's feelers, with the feeler's direction.
    fn supplied(&self, index: u32, body: &Body) -> impl Iterator<Item = (Vec2, Option<Touch>)> {
        let first = index as usize * self.settings.feeler_count as usize;
        (first..).zip(self.fan.directions(body)).map(|(place, direction)| {
            (direction, self.hits.get(place).and_then(|hit| hit.touch(direction)))
        })
    }

    /// The nearest of the supplied hits, each taken as part of a flat wall that goes on for
    /// the body's radius. Several feelers may have met one wall, so the others do not count.
    fn supplied_wall(&self, index: u32, body: &Body) -> Option<Touch> {
        let walls = self.supplied(index, body).filter_map(|(direction, touch)| {
            let Touch { distance, normal } = touch?;
            let (hit, along) = (direction * distance, normal.perp());
            let nearest = hit - along * hit.dot(along).clamp(-body.radius, body.radius);
            Some(Touch {
                distance: nearest.length(),
                normal: direction_of(-nearest).unwrap_or(normal),
            })
        });
        walls.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// In top speeds.
    fn repel(&self, index: u32, body: &Body, range: f32, course: Goal) -> Vec2 {
        let push_from = |touch: Touch| {
            let gap = touch.distance - body.radius;
            // It fades near the goal, or one beside a wall could never be reached.
            touch.normal * push_strength(gap, range.min(gap.max(0.0) + course.distance))
        };
        let wall = self.supplied_wall(index, body);
        let mut push = wall.map_or(Vec2::ZERO, push_from);
        // In a passage, one side must not push it into the other when the rays have lost that.
        let away = (body.position - body.memory.felt_point).xz();
        let recalled = Touch { distance: away.length(), normal: away.normalize_or_zero() };
        if self.has_feelers()
            && body.memory.felt_time > 0.0
            && wall.is_some_and(|wall| wall.normal.dot(away) < 0.0)
        {
            push += push_from(recalled);
        }
        self.shapes
            .visit_near(body.position.xz(), body.radius + range, |touch| push += push_from(touch));
        push
    }

    fn feel(&self, index: u32, body: &mut Body, gap: f32, course: Goal) -> Vec2 {
        let (position, length) = (body.position.xz(), self.settings.feeler_length);
        let (mut contacts, mut count) = ([Contact::default(); MOST_FEELERS + 1], 0);
        let mut add = |direction: Vec2, touch: Touch| {
            contacts[count] =
                Contact { offset: direction * touch.distance.max(0.0), normal: touch.normal };
            count += 1;
        };
        let nearer = |a: Touch, b: Touch| if b.distance < a.distance { b } else { a };
        for (direction, supplied) in self.supplied(index, body) {
            let own = self.shapes.cast(position, direction, body.radius + length);
            own.into_iter()
                .chain(supplied)
                .reduce(nearer)
                .into_iter()
                .for_each(|touch| add(direction, touch));
        }
        // A corner or a thin shape can slip between the rays.
        let mut nearest = None;
        self.shapes.visit_near(position, body.radius + 2.0 * gap, |touch| {
            nearest = Some(nearer(nearest.unwrap_or(touch), touch));
        });
        nearest.into_iter().for_each(|touch| add(-touch.normal, touch));
        body.go_round(course, &contacts[..count], gap, length, self.time_step)
    }
}

/// A push dead against the course would balance it for ever, so it is turned a little.
fn sidestep(push: Vec2, course: Vec2) -> Vec2 {
    let (push_way, way) = (push.normalize_or_zero(), course.normalize_or_zero());
    let is_head_on = push_way.perp_dot(way).abs() < -0.02 * push_way.dot(way);
    if is_head_on { push + push.perp() * 0.1 } else { push }
}
