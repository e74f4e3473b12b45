//! The entry points: each checks a whole batch, then works through it in parallel.

use glam::{Vec3, Vec3Swizzles};

use super::avoid_batch::{Avoider, Surroundings};
use super::behaviour::MOST_BEHAVIOURS;
use super::blend::Scene;
use super::body::within_limits;
use super::feelers::Fan;
use super::locomotion::Motion;
use super::nearby::Nearby;
use super::polyline::Paths;
use super::shapes::Shapes;
use super::{
    Behaviour, BehaviourKind, Body, Feeler, FeelerHit, Movement, Polyline, Shape, Steered,
    SteeringSettings, check_each, check_length, level,
};
use crate::error::{Result, check_not_negative, check_point, refuse};
use crate::simd::vectorised;
use crate::workers::Workers;

/// Bodies in one piece of parallel work.
const BATCH: usize = 128;
/// Seconds. Time beyond this in one step is dropped, as after a pause in a debugger.
const LONGEST_STEP: f32 = 1.0;
/// Seconds. A shorter step moves nothing.
const SHORTEST_STEP: f32 = 1e-6;

/// Steers batches of bodies among its shapes and along its paths. It keeps nothing of a body, so
/// one can serve many batches; it allocates only when a batch outgrows those before.
#[derive(Default)]
pub struct Steering {
    settings: SteeringSettings,
    shapes: Shapes,
    paths: Paths,
    nearby: Nearby,
    forces: Vec<Vec3>,
    /// Where each body of the last batch found its neighbours. It only saves time.
    ranges: Vec<f32>,
    avoiders: Vec<Avoider>,
}

impl Steering {
    /// With default settings, and no shapes or paths.
    pub fn new() -> Self {
        Self::default()
    }

    /// The settings.
    pub fn settings(&self) -> SteeringSettings {
        self.settings
    }

    /// Changes the settings.
    pub fn set_settings(&mut self, settings: SteeringSettings) -> Result<()> {
        settings.check().map(|()| self.settings = settings)
    }

    /// Replaces the obstacles.
    pub fn set_shapes(&mut self, shapes: &[Shape]) -> Result<()> {
        self.shapes.replace(shapes)
    }

    /// Replaces the paths that [`Body::path`] chooses from.
    pub fn set_paths(&mut self, paths: &[Polyline]) -> Result<()> {
        self.paths.replace(paths)
    }

    /// Writes [`SteeringSettings::feeler_count`] rays for each body in turn, for the engine's
    /// physics to cast or for drawing.
    pub fn feelers(
        &self,
        bodies: &[Body],
        workers: &Workers,
        feelers: &mut [Feeler],
    ) -> Result<()> {
        let count = self.settings.feeler_count as usize;
        check_each("body", bodies, Body::check)?;
        check_length("feelers", feelers.len(), bodies.len() * count)?;
        let fan = Fan::new(&self.settings);
        let batches = bodies.chunks(BATCH).zip(feelers.chunks_mut(BATCH * count));
        workers.for_each(batches, &mut Vec::new(), |(), (bodies, feelers)| {
            for (body, feelers) in bodies.iter().zip(feelers.chunks_mut(count)) {
                let (origin, length) = (body.position, body.radius + self.settings.feeler_length);
                for (feeler, direction) in feelers.iter_mut().zip(fan.directions(body)) {
                    let touch = self.shapes.cast(origin.xz(), direction, length);
                    let hit =
                        touch.map(|touch| FeelerHit::new(touch.distance, level(touch.normal)));
                    let (direction, hit) = (level(direction), hit.unwrap_or_default());
                    *feeler = Feeler { origin, direction, length, hit };
                }
            }
        });
        Ok(())
    }

    /// Runs up to 16 behaviours for every body and writes one result for each. Of a body it
    /// changes only the memory.
    ///
    /// `hits` has what the engine's physics found along each ray from [`Steering::feelers`].
    /// They count as well as the library's own shapes.
    pub fn steer(
        &mut self,
        bodies: &mut [Body],
        behaviours: &[Behaviour],
        hits: Option<&[FeelerHit]>,
        time_step: f32,
        workers: &Workers,
        results: &mut [Steered],
    ) -> Result<()> {
        use BehaviourKind::{Alignment, AvoidNeighbours, Cohesion, FollowPath, Separation};
        let time_step = checked_step(time_step)?.max(SHORTEST_STEP);
        let count = behaviours.len();
        if !(1..=MOST_BEHAVIOURS).contains(&count) {
            refuse!(InvalidArgument, "there are {count} behaviours; give 1 to {MOST_BEHAVIOURS}");
        }
        check_each("behaviour", behaviours, Behaviour::check)?;
        let uses = |kind| behaviours.iter().any(|used| used.kind == kind && used.weight > 0.0);
        check_each("body", bodies, Body::check)?;
        if uses(FollowPath) {
            check_each("body", bodies, |body| {
                self.paths.check_place(body.path, body.memory.waypoint)
            })?;
        }
        check_length("results", results.len(), bodies.len())?;
        if let Some(hits) = hits {
            let each = self.settings.feeler_count as usize;
            check_length("hits", hits.len(), bodies.len() * each)?;
            for (index, hits) in hits.chunks(each).enumerate() {
                if let Err(error) = check_each("hit", hits, FeelerHit::check) {
                    refuse!(InvalidArgument, "body {index}: {error}");
                }
            }
        }
        let force_count = bodies.len() * count;
        if self.forces.try_reserve(force_count.saturating_sub(self.forces.len())).is_err() {
            refuse!(LimitExceeded, "not enough memory for {force_count} forces");
        }

        self.forces.resize(force_count, Vec3::ZERO);
        if [Alignment, Cohesion, Separation, AvoidNeighbours].into_iter().any(uses) {
            self.nearby.gather(bodies);
        }
        let scene = Scene {
            settings: &self.settings,
            behaviours,
            nearby: &self.nearby,
            shapes: &self.shapes,
            paths: &self.paths,
            fan: Fan::new(&self.settings),
            hits: hits.unwrap_or_default(),
            time_step,
        };
        let outputs = results.chunks_mut(BATCH).zip(self.forces.chunks_mut(BATCH * count));
        let batches = bodies.chunks_mut(BATCH).zip(outputs).enumerate();
        workers.for_each(
            batches,
            &mut self.avoiders,
            |avoider, (batch, (bodies, (results, forces)))| {
                let outputs = results.iter_mut().zip(forces.chunks_mut(count));
                for ((index, body), (result, parts)) in (batch * BATCH..).zip(bodies).zip(outputs) {
                    *result = scene.steer(index as u32, body, parts, avoider);
                }
            },
        );
        Ok(())
    }

    /// From the last [`Steering::steer`], for each body in turn, each behaviour's part of its
    /// force. A body's parts add up to its force before that is limited.
    pub fn forces(&self) -> &[Vec3] {
        &self.forces
    }

    /// For each body, writes a velocity near its preferred one that keeps it clear of the other
    /// bodies and the shapes. Crowds avoid with the same solver.
    pub fn avoid(
        &mut self,
        bodies: &[Body],
        preferred: &[Vec3],
        time_step: f32,
        workers: &Workers,
        safe: &mut [Vec3],
    ) -> Result<()> {
        let time_step = checked_step(time_step)?.max(SHORTEST_STEP);
        check_wishes(bodies, "preferred", preferred)?;
        check_length("safe", safe.len(), bodies.len())?;
        self.nearby.gather(bodies);
        self.ranges.resize(bodies.len(), 0.0);
        let Self { nearby, shapes, settings, ranges, avoiders, .. } = self;
        let around = Surroundings { nearby, shapes, settings, time_step };
        let batches = safe.chunks_mut(BATCH).zip(ranges.chunks_mut(BATCH)).enumerate();
        workers.for_each(batches, avoiders, |avoider, (batch, (safe, ranges))| {
            vectorised(
                #[inline(always)]
                || {
                    for ((index, safe), range) in (batch * BATCH..).zip(safe).zip(ranges) {
                        let found = avoider.run(around, index as u32, preferred[index].xz(), range);
                        *safe = within_limits(level(found));
                    }
                },
            );
        });
        Ok(())
    }
}

/// Turns, accelerates and moves each body towards its wished velocity, as its
/// [`Locomotion`](super::Locomotion) allows. Heights stay as they are, and nothing collides.
///
/// An engine that owns the bodies takes their velocities, and writes the real positions back.
pub fn move_bodies(
    bodies: &mut [Body],
    wishes: &[Vec3],
    time_step: f32,
    workers: &Workers,
) -> Result<()> {
    let time_step = checked_step(time_step)?;
    check_wishes(bodies, "wishes", wishes)?;
    if time_step < SHORTEST_STEP {
        return Ok(());
    }
    // Each body is so little work that only large pieces are worth sharing.
    let batches = bodies.chunks_mut(8 * BATCH).zip(wishes.chunks(8 * BATCH));
    workers.for_each(batches, &mut Vec::new(), |(), (bodies, wishes)| {
        for (body, wish) in bodies.iter_mut().zip(wishes) {
            let locomotion = body.locomotion;
            let wish = wish.xz().clamp_length_max(locomotion.max_speed);
            let motion = Motion { velocity: body.velocity.xz(), heading: body.facing() };
            let Motion { velocity, mut heading } = locomotion.follow(motion, wish, time_step);
            if locomotion.movement == Movement::Free {
                heading = locomotion.turn(heading, velocity, velocity.length(), time_step);
            }
            (body.velocity, body.heading) = (within_limits(level(velocity)), level(heading));
            body.position = within_limits(body.position + body.velocity * time_step);
        }
    });
    Ok(())
}

fn checked_step(time_step: f32) -> Result<f32> {
    check_not_negative("time_step", time_step).map(|()| time_step.min(LONGEST_STEP))
}

fn check_wishes(bodies: &[Body], name: &str, wishes: &[Vec3]) -> Result<()> {
    check_each("body", bodies, Body::check)?;
    check_length(name, wishes.len(), bodies.len())?;
    check_each("body", wishes, |&wish| check_point(format_args!("its entry in {name}"), wish))
}

impl std::fmt::Debug for Steering {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Steering").field("settings", &self.settings).finish_non_exhaustive()
    }
}
