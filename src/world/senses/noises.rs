//! Noises wait in a queue, and reach their listeners under the budget.

use std::collections::VecDeque;

use glam::Vec3;

use super::Senses;
use super::bodies::{Bodies, Spot, body_reach};
use super::memory::{Sense, SenseEventKind, Trace};
use super::sensors::Sensor;
use crate::error::{Result, refuse};
use crate::navmesh::Filter;
use crate::perception::{
    Noise, Observer, Occluders, Propagation, UsualRange, Vicinity, walking_distance,
};
use crate::stored::{require, stored};
use crate::world::{AgentHandle, SensorHandle, TargetHandle, World};

/// Noises that may wait.
const MOST_WAITING: usize = 1 << 16;
/// Work for a line through all walls, and for finding two points on a navmesh.
const WORK_OF_A_LINE: usize = 2;
const WORK_OF_A_PATH: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Maker {
    pub target: TargetHandle,
    agent: Option<AgentHandle>,
    team: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Sound {
    pub noise: Noise,
    pub maker: Option<Maker>,
    spot: Spot,
    time: f64,
}

#[derive(Default)]
pub(super) struct Noises {
    pub queue: VecDeque<Sound>,
    /// The sensors that the first of the queue has still to reach, last first.
    pub audience: Vec<SensorHandle>,
    /// The sensors that can hear, as of this step. These are only storage.
    listeners: Vec<(SensorHandle, Vec3)>,
    vicinity: Vicinity,
}

impl Senses {
    pub(super) fn listen(&mut self, bodies: Bodies) {
        if self.noises.queue.is_empty() {
            return;
        }
        self.find_listeners(bodies);
        let (budget, mut work) = (self.settings.budget as usize, 0);
        while work < budget
            && let Some(&(mut sound)) = self.noises.queue.front()
        {
            sound.noise.position = bodies.position(sound.spot);
            let Noises { audience, listeners, vicinity, .. } = &mut self.noises;
            if audience.is_empty() {
                let reach = sound.noise.range + sound.noise.height;
                vicinity.near(sound.noise.position, reach, |index| {
                    audience.push(listeners[index as usize].0);
                });
                audience.sort_unstable_by(|a, b| b.cmp(a));
                work += 1;
            }
            // At least one, so that the least budget makes progress.
            while let Some(sensor) = self.noises.audience.pop() {
                work += self.deliver(&sound, sensor, bodies);
                if work >= budget {
                    break;
                }
            }
            if self.noises.audience.is_empty() {
                self.noises.queue.pop_front();
            }
        }
        self.statistics.waiting_noises = self.noises.queue.len() as u32;
    }

    fn find_listeners(&mut self, bodies: Bodies) {
        let Noises { queue, audience, listeners, vicinity } = &mut self.noises;
        let hearing = self.sensors.iter().filter(|(_, sensor)| sensor.settings.hearing.range > 0.0);
        listeners.clear();
        listeners.extend(
            hearing.filter_map(|(handle, own)| Some((handle, own.observer(bodies)?.eye()))),
        );
        audience.reserve(listeners.len().saturating_sub(audience.len()));
        let range = UsualRange::of(queue.iter().map(|sound| sound.noise.range));
        vicinity.refill(listeners.iter().map(|&(_, ear)| (ear, 0.0)), range);
    }

    /// Returns the work.
    fn deliver(&mut self, sound: &Sound, handle: SensorHandle, bodies: Bodies) -> usize {
        let Ok(sensor) = self.sensors.get_mut(handle) else { return 1 };
        let Some(observer) = sensor.observer(bodies).filter(|_| sound.concerns(sensor)) else {
            return 1;
        };
        let (level, work) = level_for(&sound.noise, sensor, &observer, &self.scene, bodies);
        if level > sensor.settings.hearing.threshold {
            // The noise of a maker that is gone, such as a grenade, is still heard.
            let maker = sound.maker.filter(|maker| self.targets.get(maker.target).is_ok());
            let who = (maker.map(|maker| maker.target), maker.and_then(|maker| maker.agent));
            let spot = bodies.known_to(sensor.agent, sound.spot);
            let trace = Trace::new(who, spot, sound.time, Sense::Hearing);
            let news = Trace {
                team: maker.map_or(0, |maker| maker.team),
                tag: sound.noise.tag,
                loudness: level,
                awareness: level.min(1.0),
                ..trace
            };
            let mut mind = sensor.mind(handle, self.settled, bodies, &mut self.events);
            mind.learn(news);
            mind.announce(SenseEventKind::Heard, &news);
            sensor.rest();
        }
        work
    }
}

impl Sound {
    fn concerns(&self, sensor: &Sensor) -> bool {
        self.maker.is_none_or(|maker| {
            sensor.settings.hearing.teams >> maker.team & 1 != 0
                && !sensor.owns(maker.target, maker.agent)
        })
    }
}

/// The level at which a noise arrives, or 0 if it cannot pass the threshold, and the work.
fn level_for(
    noise: &Noise,
    sensor: &Sensor,
    observer: &Observer,
    scene: &Occluders,
    bodies: Bodies,
) -> (f32, usize) {
    let (hearing, ear, up) =
        (&sensor.settings.hearing, observer.eye(), observer.sight.up.normalize());
    let in_the_open =
        |distance: f32| if distance < hearing.range { noise.faded(distance) } else { 0.0 };
    let straight = noise.origin(up).distance(ear);
    if hearing.noise_layers & noise.layers == 0 || in_the_open(straight) <= hearing.threshold {
        return (0.0, 1);
    }
    if noise.propagation == Propagation::AlongNavmesh
        && let Some((distance, expansions)) =
            along_navmesh([noise.position, observer.position], bodies)
    {
        return (in_the_open(distance.max(straight)), WORK_OF_A_PATH + expansions as usize / 2);
    }
    (noise.through_walls(ear, up, scene), WORK_OF_A_LINE)
}

/// [`walking_distance`] on the surface that lies nearest to both ends.
fn along_navmesh(ends: [Vec3; 2], bodies: Bodies) -> Option<(f32, u32)> {
    let choices = bodies.surfaces.iter().filter_map(|(_, surface)| {
        let pathfinder = surface.crowd.as_ref()?.pathfinders().first()?;
        let snap = |end: Vec3| {
            let (mesh, local) = (pathfinder.mesh(), surface.pose().to_local(end));
            let at = mesh.locate(local, 2.0 * body_reach(mesh), Filter::ALL.mask())?;
            Some((at, mesh.position(at).distance(local)))
        };
        let (start, goal) = (snap(ends[0])?, snap(ends[1])?);
        Some((start.1 + goal.1, pathfinder, [start.0, goal.0]))
    });
    let (_, pathfinder, ends) = choices.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(walking_distance(pathfinder, ends))
}

impl World {
    /// Makes a noise, which sensors hear in the next step if the budget allows. They learn who the
    /// `maker` is, but only where the noise was. Up to 65,536 noises may wait.
    pub fn make_noise(&mut self, noise: Noise, maker: Option<TargetHandle>) -> Result<()> {
        self.make_noises(std::iter::once((noise, maker)))
    }

    /// [`World::make_noise`] for each, or for none if any is refused.
    pub(crate) fn make_noises(
        &mut self,
        noises: impl ExactSizeIterator<Item = (Noise, Option<TargetHandle>)>,
    ) -> Result<()> {
        let (count, waiting) = (noises.len(), self.senses.noises.queue.len());
        if waiting + count > MOST_WAITING {
            refuse!(
                LimitExceeded,
                "{waiting} noises wait to be heard, and the limit is {MOST_WAITING}; step the world, or raise the budget"
            );
        }
        for (index, (noise, maker)) in noises.enumerate() {
            match self.sound(noise, maker) {
                Ok(sound) => self.senses.noises.queue.push_back(sound),
                Err(error) => {
                    self.senses.noises.queue.truncate(waiting);
                    let about = crate::perception::about("noises", index);
                    return Err(if count > 1 { about(error) } else { error });
                }
            }
        }
        Ok(())
    }

    fn sound(&self, noise: Noise, maker: Option<TargetHandle>) -> Result<Sound> {
        noise.check()?;
        let describe = |target| {
            let record = self.senses.targets.get(target)?;
            Ok(Maker { target, agent: record.agent, team: record.appearance.team })
        };
        let maker: Option<Maker> = maker.map(describe).transpose()?;
        let spot = self.bodies().spot_near(maker.and_then(|maker| maker.agent), noise.position);
        Ok(Sound { noise, maker, spot, time: self.senses.time })
    }

    /// The level at which a sensor would hear a noise with no maker, or 0 if it would not.
    pub fn noise_level(&self, sensor: SensorHandle, noise: &Noise) -> Result<f32> {
        noise.check()?;
        let (observer, sensor) = (self.observer(sensor)?, self.senses.sensors.get(sensor)?);
        let (level, _) = level_for(noise, sensor, &observer, &self.senses.scene, self.bodies());
        Ok(if level > sensor.settings.hearing.threshold { level } else { 0.0 })
    }
}

stored! {
    struct Maker { 1 target, 2 agent, 3 team }
    check |own| require(own.team < u32::BITS, "a noise is of no team")
}
stored! { struct Sound { 1 noise, 2 maker, 3 spot, 4 time } }
stored! { struct Noises: Clone { 1 queue, 2 audience } scratch { listeners, vicinity } }
