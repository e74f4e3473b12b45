//! A small simulation, and geometry that shares no code with the library.

use wayfold::steering::*;
use wayfold::{Quat, Random, Vec3, Workers};

pub const STEP: f32 = 1.0 / 60.0;

pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// The unit vector `degrees` from +z towards +x.
pub fn bearing(degrees: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z
}

pub fn between(random: &mut Random, low: f32, high: f32) -> f32 {
    low + (high - low) * random.next_fraction() as f32
}

pub fn scatter(random: &mut Random, reach: f32) -> Vec3 {
    at(between(random, -reach, reach), between(random, -reach, reach))
}

pub fn bound_for(position: Vec3, target: Vec3) -> Body {
    let mut body = Body::at(position);
    body.target = target;
    body
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.distance(expected) < 1e-3, "{found} is not {expected}");
}

pub fn distance_to_segment(point: Vec3, start: Vec3, end: Vec3) -> f32 {
    let share = (point - start).dot(end - start) / start.distance_squared(end).max(1e-12);
    point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
}

/// Zero from inside.
pub fn distance_to_shape(point: Vec3, shape: &Shape) -> f32 {
    match *shape {
        Shape::Circle { centre, radius } => (point.distance(centre) - radius).max(0.0),
        Shape::Box { centre, half_extents, yaw } => {
            let local = Quat::from_rotation_y(-yaw.to_radians()) * (point - centre);
            local.distance(local.clamp(-half_extents, half_extents))
        }
        Shape::Wall { start, end } => distance_to_segment(point, start, end),
        _ => unreachable!(),
    }
}

pub fn clearance(point: Vec3, shapes: &[Shape]) -> f32 {
    shapes.iter().map(|shape| distance_to_shape(point, shape)).fold(f32::MAX, f32::min)
}

pub fn closest_pair(points: &[Vec3]) -> f32 {
    let gaps = points
        .iter()
        .enumerate()
        .flat_map(|(index, a)| points[..index].iter().map(|b| a.distance(*b)));
    gaps.fold(f32::MAX, f32::min)
}

pub struct Run {
    pub steering: Steering,
    pub bodies: Vec<Body>,
    pub behaviours: Vec<Behaviour>,
    pub hits: Option<Vec<FeelerHit>>,
    pub results: Vec<Steered>,
    pub time_step: f32,
    pub avoids: bool,
    pub workers: Workers,
    preferred: Vec<Vec3>,
    wishes: Vec<Vec3>,
}

impl Run {
    pub fn new(bodies: &[Body], kinds: &[BehaviourKind]) -> Self {
        Self {
            steering: Steering::new(),
            bodies: bodies.to_vec(),
            behaviours: kinds.iter().map(|&kind| Behaviour::new(kind)).collect(),
            hits: None,
            results: vec![Steered::default(); bodies.len()],
            time_step: STEP,
            avoids: false,
            workers: Workers::none(),
            preferred: vec![Vec3::ZERO; bodies.len()],
            wishes: vec![Vec3::ZERO; bodies.len()],
        }
    }

    pub fn configure(&mut self, change: impl FnOnce(&mut SteeringSettings)) {
        let mut settings = self.steering.settings();
        change(&mut settings);
        self.steering.set_settings(settings).unwrap();
    }

    pub fn try_steer(&mut self) -> wayfold::Result<()> {
        let Self { steering, bodies, behaviours, hits, results, time_step, workers, .. } = self;
        steering.steer(bodies, behaviours, hits.as_deref(), *time_step, workers, results)
    }

    /// The first body's result.
    pub fn steer(&mut self) -> Steered {
        self.try_steer().unwrap();
        self.results[0]
    }

    pub fn step(&mut self) -> Steered {
        let first = self.steer();
        let Self { steering, bodies, preferred, wishes, results, time_step, workers, .. } = self;
        preferred.iter_mut().zip(results).for_each(|(wish, result)| *wish = result.velocity);
        wishes.copy_from_slice(preferred);
        if self.avoids {
            steering.avoid(bodies, preferred, *time_step, workers, wishes).unwrap();
        }
        move_bodies(bodies, wishes, *time_step, workers).unwrap();
        first
    }

    /// Steps until all have arrived, and returns the seconds taken unless they exceed `limit`.
    pub fn finish(&mut self, limit: f32, mut watch: impl FnMut(&mut Self)) -> Option<f32> {
        let time_step = self.time_step;
        (0..(limit / time_step) as u32).map(|step| step as f32 * time_step).find(|_| {
            watch(self);
            self.step();
            self.results.iter().all(|result| result.arrived)
        })
    }

    pub fn positions(&self) -> Vec<Vec3> {
        self.bodies.iter().map(|body| body.position).collect()
    }
}
