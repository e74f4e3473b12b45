//! The layers that keep no state in a world: steering and chance.

use wayfold::chance::{Picker, ThinkTime, choose_reactor};
use wayfold::steering::{
    Behaviour, BehaviourKind, Body, Movement, Polyline, Steered, Steering, move_bodies,
};
use wayfold::{Random, Result, Vec3, Workers};

use crate::scene::{TIME_STEP, at};

/// Enough for a batch to be shared among threads.
const COUNT: usize = 300;

pub struct Flock {
    steering: Steering,
    workers: Workers,
    bodies: Vec<Body>,
    picker: Picker,
    random: Random,
}

impl Flock {
    pub fn new(threads: usize) -> Self {
        let body = |index: usize| {
            let mut body = Body::at(at((index % 20) as f32, (index / 20) as f32) * 1.5);
            (body.target, body.threat, body.seed) = (at(40.0, 5.0), at(14.0, 11.0), index as u64);
            if index.is_multiple_of(3) {
                body.locomotion.movement = Movement::HeadingFirst;
            }
            body
        };
        let mut steering = Steering::new();
        let round = [at(0.0, 0.0), at(30.0, 4.0), at(22.0, 25.0)];
        steering.set_paths(&[Polyline::new(&round, true)]).unwrap();
        Self {
            steering,
            workers: Workers::new(threads - 1).unwrap(),
            bodies: (0..COUNT).map(body).collect(),
            picker: Picker::new(COUNT as u32, 5).unwrap(),
            random: Random::new(3),
        }
    }

    /// Takes a step, and returns a hash of where all are.
    pub fn advance(&mut self) -> Result<u64> {
        let Self { steering, workers, bodies, picker, random } = self;
        if let Some(reactor) = choose_reactor(&[0.7, 0.2, 0.4], random)? {
            let mut think = ThinkTime::new(2.0);
            think.jitter = 0.25;
            let seconds = think.draw(reactor as u32, Some(5.0), random)?;
            bodies[picker.pick(random) as usize].target = at(10.0 * seconds, 20.0);
        }

        use BehaviourKind::*;
        let kinds = [Arrive, Evade, Wander, FollowPath, Alignment, Cohesion, Separation];
        let (mut results, mut safe) = ([Steered::default(); COUNT], [Vec3::ZERO; COUNT]);
        steering.steer(
            bodies,
            &kinds.map(Behaviour::new),
            None,
            TIME_STEP,
            workers,
            &mut results,
        )?;
        let wishes = results.map(|result| result.velocity);
        steering.avoid(bodies, &wishes, TIME_STEP, workers, &mut safe)?;
        move_bodies(bodies, &safe, TIME_STEP, workers)?;

        let numbers = bodies.iter().flat_map(|body| body.position.to_array());
        Ok(numbers.fold(0, |hash, number| hash.rotate_left(5) ^ u64::from(number.to_bits())))
    }
}
