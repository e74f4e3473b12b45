//! Sensors take turns to look: rays are planned under the budget, tested, and then taken in.

use glam::Vec3;

use super::Senses;
use super::bodies::Bodies;
use super::memory::{Impression, Sense, Trace};
use super::sensors::Sensor;
use super::targets::Presence;
use crate::error::Result;
use crate::perception::{SightRay, Target, UsualRange, Vicinity, View, check_answers};
use crate::stored::{require, stored};
use crate::workers::Workers;
use crate::world::{SensorHandle, TargetHandle, World};

/// Rays in one piece of parallel work.
const CHUNK: usize = 256;
/// Work for a look apart from its rays, and the targets that can be weighed for one unit.
const WORK_OF_A_LOOK: usize = 2;
const TARGETS_PER_UNIT: usize = 4;
/// Work that is planned at a time for each thread, so that it stays in the cache until it is taken
/// in. Results do not depend on it.
const WAVE: usize = 2048;
/// Storage is set aside for a wave, and this much for the look that ends it.
const SPARE: usize = 1024;
/// Sensors whose memories are read together before their looks, so that the waits overlap.
const READ_AHEAD: usize = 16;

#[derive(Clone)]
pub(super) struct Ray {
    pub line: [Vec3; 2],
    layers: u32,
    glimpse: u32,
    pub is_blocked: bool,
}

/// A target in a sensor's field of view.
#[derive(Clone)]
struct Glimpse {
    sensor: SensorHandle,
    presence: Presence,
    distance: f32,
    visibility: f32,
    samples: u32,
    clear: u32,
}

/// The looks that are under way.
#[derive(Default)]
pub(super) struct Looks {
    /// When they were planned.
    time: f64,
    /// Each sensor, and the number of its glimpses.
    sensors: Vec<(SensorHandle, usize)>,
    glimpses: Vec<Glimpse>,
    pub rays: Vec<Ray>,
    pub awaits_engine: bool,
    /// Whether a target may have been removed since.
    is_old: bool,
    /// The rest is only storage: all targets, and the sensors that fell due, in this step.
    targets: Vec<(Target, Presence)>,
    vicinity: Vicinity,
    due: Vec<(u32, SensorHandle)>,
}

impl Looks {
    pub fn clear(&mut self) {
        self.sensors.clear();
        self.glimpses.clear();
        self.rays.clear();
        self.awaits_engine = false;
    }

    /// Returns the work.
    fn plan(&mut self, handle: SensorHandle, sensor: &Sensor, view: &View) -> usize {
        let (attention, layers) = (&sensor.settings.attention, view.sight.occluder_layers);
        let wide = view.widened(attention.lose_range_scale, attention.lose_angle);
        let (first_glimpse, first_ray, mut weighed) = (self.glimpses.len(), self.rays.len(), 0);
        let widest = if sensor.traces.is_empty() { view } else { &wide };
        self.vicinity.in_view(
            widest,
            &self.targets,
            |own| &own.0,
            |_, (target, presence)| {
                weighed += 1;
                let is_followed = sensor.trace_of(presence.handle).is_some_and(Trace::is_followed);
                let glimpse = self.glimpses.len() as u32;
                let add = |line| self.rays.push(Ray { line, layers, glimpse, is_blocked: false });
                if !sensor.owns(presence.handle, presence.agent)
                    && let Some(distance) =
                        if is_followed { &wide } else { view }.lines_to(target, add)
                {
                    self.glimpses.push(Glimpse {
                        sensor: handle,
                        presence: *presence,
                        distance,
                        visibility: target.appearance.visibility,
                        samples: target.appearance.sample_count,
                        clear: 0,
                    });
                }
            },
        );
        self.sensors.push((handle, self.glimpses.len() - first_glimpse));
        WORK_OF_A_LOOK + weighed / TARGETS_PER_UNIT + self.rays.len() - first_ray
    }
}

impl Senses {
    pub(super) fn look(&mut self, bodies: Bodies, workers: &Workers) {
        let usual_range = self.queue_due_sensors(bodies);
        self.looks.is_old = true;
        self.take_in(bodies);
        if !self.looks.awaits_engine && !self.queue.is_empty() {
            let (budget, wave) = (self.settings.budget as usize, WAVE * (workers.count() + 1));
            self.find_targets(bodies, usual_range, wave);
            // The engine gets all its rays at once.
            let wave = if self.settings.engine_rays { budget } else { wave };
            let mut work = 0;
            while work < budget && !self.queue.is_empty() {
                work += self.plan_looks(bodies, wave.min(budget - work));
                self.cast_rays(workers);
                self.take_in(bodies);
            }
        }
        self.statistics.waiting_sensors = self.queue.len() as u32;
    }

    /// Returns the usual range of all sensors.
    fn queue_due_sensors(&mut self, bodies: Bodies) -> f32 {
        let (due, count, mut ranges) =
            (&mut self.looks.due, self.sensors.len(), UsualRange::default());
        if self.queue.len() > count {
            // Sensors that come and go must not pile up behind an engine that is slow to answer.
            self.queue.retain(|&sensor| self.sensors.get(sensor).is_ok());
        }
        self.queue.reserve(count.saturating_sub(self.queue.len()));
        due.reserve(count);
        for (handle, sensor) in self.sensors.iter_mut() {
            ranges.add(sensor.settings.sight.range);
            if sensor.next_look <= self.time {
                sensor.next_look = f64::INFINITY;
                due.push((0, handle));
            }
        }
        let range = ranges.metres();
        for (rank, handle) in due.iter_mut() {
            let observer =
                self.sensors.get(*handle).ok().and_then(|sensor| sensor.observer(bodies));
            *rank = observer.map_or(0, |observer| Vicinity::rank(observer.position, range));
        }
        due.sort_unstable();
        self.queue.extend(due.drain(..).map(|(_, handle)| handle));
        range
    }

    fn find_targets(&mut self, bodies: Bodies, usual_range: f32, wave: usize) {
        let looks = &mut self.looks;
        let pairs = self.sensors.len().saturating_mul(self.targets.len());
        let room = wave + SPARE;
        looks.sensors.reserve(self.sensors.len());
        looks.glimpses.reserve(room.min(pairs));
        looks.rays.reserve(room.min(pairs.saturating_mul(crate::perception::MOST_SAMPLES)));
        (looks.time, looks.is_old) = (self.time, false);
        looks.targets.clear();
        looks.targets.extend(
            self.targets.iter().filter_map(|(handle, own)| own.find(handle, bodies, self.time)),
        );
        let balls = looks.targets.iter().map(|(target, _)| Vicinity::ball_round(target));
        looks.vicinity.refill(balls, usual_range);
    }

    /// Returns the work, which passes `budget` by less than one look.
    fn plan_looks(&mut self, bodies: Bodies, budget: usize) -> usize {
        let (looks, mut work) = (&mut self.looks, 0);
        while work < budget
            && let Some(handle) = self.queue.pop_front()
        {
            if looks.sensors.len().is_multiple_of(READ_AHEAD) {
                let coming = self
                    .queue
                    .iter()
                    .take(READ_AHEAD)
                    .filter_map(|&next| self.sensors.get(next).ok());
                for trace in coming.flat_map(|sensor| &sensor.traces) {
                    std::hint::black_box((trace.target, trace.is_followed()));
                }
            }
            let Ok(sensor) = self.sensors.get_mut(handle) else { continue };
            // The first wait is cut short, so that sensors made together spread over the interval.
            // Later ones allow for the rounding of a sum of time steps.
            let share = if sensor.has_looked { 0.999 } else { phase(handle) };
            sensor.next_look = self.time + share * f64::from(sensor.settings.interval);
            sensor.has_looked = true;
            if let Some(observer) = sensor.observer(bodies) {
                work += looks.plan(handle, sensor, &View::new(&observer));
            }
        }
        work
    }

    fn cast_rays(&mut self, workers: &Workers) {
        let (rays, scene) = (&mut self.looks.rays, &self.scene);
        self.statistics.looks += self.looks.sensors.len() as u32;
        self.statistics.rays = self.statistics.rays.saturating_add(rays.len() as u32);
        workers.for_each(rays.chunks_mut(CHUNK), &mut Vec::new(), |(): &mut (), rays| {
            rays.iter_mut().for_each(|ray| ray.is_blocked = scene.blocks(ray.line, ray.layers));
        });
        if self.settings.engine_rays {
            rays.retain(|ray| !ray.is_blocked);
            self.looks.awaits_engine = !rays.is_empty();
        }
    }

    /// Turns the looks into memories, if their rays have answers.
    fn take_in(&mut self, bodies: Bodies) {
        let looks = &mut self.looks;
        if looks.awaits_engine {
            return;
        }
        for ray in &looks.rays {
            looks.glimpses[ray.glimpse as usize].clear += u32::from(!ray.is_blocked);
        }
        let mut rest = &mut looks.glimpses[..];
        for &(handle, count) in &looks.sensors {
            let own = rest.split_off_mut(..count).unwrap_or_default();
            let Ok(sensor) = self.sensors.get_mut(handle) else { continue };
            own.sort_unstable_by(|a, b| {
                a.distance.total_cmp(&b.distance).then(a.presence.handle.cmp(&b.presence.handle))
            });
            sensor.wake(self.settled);
            sensor.traces.iter_mut().for_each(|trace| trace.impression = None);
            // Known targets go first, or one in sight could be dropped to make room.
            for known in [true, false] {
                for glimpse in own.iter_mut().filter(|glimpse| glimpse.clear > 0) {
                    let target = glimpse.presence.handle;
                    if (!known || sensor.trace_of(target).is_some())
                        && (!looks.is_old || self.targets.get(target).is_ok())
                    {
                        let news = glimpse.news(sensor, bodies, looks.time);
                        sensor.mind(handle, self.settled, bodies, &mut self.events).learn(news);
                        glimpse.clear = 0;
                    }
                }
            }
            sensor.rest();
        }
        looks.clear();
    }
}

impl Glimpse {
    fn news(&self, sensor: &Sensor, bodies: Bodies, time: f64) -> Trace {
        let (Presence { handle, agent, spot, velocity, team }, distance) =
            (self.presence, self.distance);
        let exposure = self.clear as f32 / self.samples as f32;
        let remoteness = distance / sensor.settings.sight.range;
        let salience = sensor.settings.attention.salience(exposure, self.visibility, remoteness);
        let impression = Some(Impression { exposure, salience, distance });
        Trace {
            velocity,
            impression,
            team,
            ..Trace::new(
                (Some(handle), agent),
                bodies.known_to(sensor.agent, spot),
                time,
                Sense::Sight,
            )
        }
    }
}

/// From 0 to 1, and far apart for neighbouring slots: multiples of the golden ratio.
fn phase(sensor: SensorHandle) -> f64 {
    f64::from((sensor.to_bits() as u32).wrapping_mul(0x9e37_79b9)) / f64::from(u32::MAX)
}

impl World {
    /// With [`super::SenseSettings::engine_rays`], the lines of sight that await an answer. No
    /// sensor looks again until they have one.
    pub fn sight_rays(
        &self,
    ) -> impl ExactSizeIterator<Item = SightRay<SensorHandle, TargetHandle>> {
        let looks = &self.senses.looks;
        looks.rays[..if looks.awaits_engine { looks.rays.len() } else { 0 }].iter().map(|ray| {
            let (glimpse, [from, to]) = (&looks.glimpses[ray.glimpse as usize], ray.line);
            let (observer, target) = (glimpse.sensor, glimpse.presence.handle);
            SightRay { from, to, layers: ray.layers, observer, target }
        })
    }

    /// Takes whether each of [`World::sight_rays`] is blocked. Sensors learn it in the next step.
    pub fn answer_sight_rays(&mut self, blocked: &[bool]) -> Result<()> {
        self.answer_rays(blocked.iter().copied())
    }

    pub(crate) fn answer_rays(
        &mut self,
        blocked: impl ExactSizeIterator<Item = bool>,
    ) -> Result<()> {
        check_answers(blocked.len(), self.sight_rays().len())?;
        let looks = &mut self.senses.looks;
        looks.rays.iter_mut().zip(blocked).for_each(|(ray, blocked)| ray.is_blocked = blocked);
        looks.awaits_engine = false;
        Ok(())
    }
}

stored! { struct Ray { 1 line, 2 layers, 3 glimpse, 4 is_blocked } }
stored! { struct Glimpse { 1 sensor, 2 presence, 3 distance, 4 visibility, 5 samples, 6 clear } }
stored! {
    struct Looks: Clone { 1 time, 2 sensors, 3 glimpses, 4 rays, 5 awaits_engine, 6 is_old }
    scratch { targets, vicinity, due }
    check Self::check_stored
}

impl Looks {
    fn check_stored(&mut self) -> Result<()> {
        let has_samples = |own: &Glimpse| own.clear == 0 && own.samples > 0;
        let is_sound = self.glimpses.iter().all(has_samples)
            && self.rays.iter().all(|ray| (ray.glimpse as usize) < self.glimpses.len());
        require(is_sound, "a line of sight leads to no target")
    }
}
