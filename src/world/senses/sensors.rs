//! Adding, placing and changing sensors.

use glam::Vec3;

use super::Senses;
use super::bodies::Bodies;
use super::memory::{Mind, SenseEvent, Trace};
use crate::error::{Result, check_not_negative, check_point, refuse, reserve};
use crate::perception::{Attention, Hearing, Observer, Sight, about, check_direction};
use crate::world::{AgentHandle, SensorHandle, TargetHandle, World};

/// How a sensor sees, hears and remembers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SensorSettings {
    /// What it can see.
    pub sight: Sight,
    /// What it can hear. Its ear is at its eye.
    pub hearing: Hearing,
    /// How it notices, loses and forgets.
    pub attention: Attention,
    /// Seconds from one look to the next, if the budget allows. Default 0.1.
    pub interval: f32,
    /// Its own body, which it neither sees nor hears. A sensor on an agent needs none: it ignores
    /// the targets on that agent.
    pub own_target: Option<TargetHandle>,
}

impl Default for SensorSettings {
    fn default() -> Self {
        Self {
            sight: Sight::default(),
            hearing: Hearing::default(),
            attention: Attention::default(),
            interval: 0.1,
            own_target: None,
        }
    }
}

impl SensorSettings {
    pub(super) fn check(&self) -> Result<()> {
        self.sight.check()?;
        self.hearing.check()?;
        self.attention.check()?;
        check_not_negative("interval", self.interval)
    }
}

pub(super) struct Sensor {
    pub settings: SensorSettings,
    pub agent: Option<AgentHandle>,
    /// Not used on an agent.
    pub position: Vec3,
    /// `None` to follow its agent's heading.
    pub forward: Option<Vec3>,
    /// When it is next due. Infinite while it is in the queue.
    pub next_look: f64,
    /// Whether it has looked yet.
    pub has_looked: bool,
    /// Until then, time only fades the awareness of what it has not detected, so steps pass it by.
    pub rests_until: f64,
    /// The time that the awareness in its traces is for.
    pub settled: f64,
    /// Oldest first.
    pub traces: Vec<Trace>,
}

impl Sensor {
    /// `None` if its agent is gone.
    pub fn observer(&self, bodies: Bodies) -> Option<Observer> {
        let (sight, own_target) = (self.settings.sight, None);
        let Some(agent) = self.agent else {
            return Some(Observer {
                position: self.position,
                forward: self.forward?,
                sight,
                own_target,
            });
        };
        let stance = bodies.stance(agent)?;
        Some(Observer {
            position: stance.spot.position,
            forward: self.forward.unwrap_or(stance.heading),
            sight: Sight { up: stance.up, ..sight },
            own_target,
        })
    }

    #[inline]
    pub fn owns(&self, target: TargetHandle, agent: Option<AgentHandle>) -> bool {
        self.settings.own_target == Some(target) || (agent.is_some() && agent == self.agent)
    }

    #[inline]
    pub fn trace_of(&self, target: TargetHandle) -> Option<&Trace> {
        self.traces.iter().find(|trace| trace.target == Some(target))
    }

    /// The awareness of one of its traces at `now`.
    pub fn awareness(&self, trace: &Trace, now: f64) -> f32 {
        match trace.impression {
            None if now > self.settled => {
                self.settings.attention.advance(trace.awareness, None, (now - self.settled) as f32)
            }
            _ => trace.awareness,
        }
    }

    /// Finds how long steps can pass it by, while its traces are in the cache.
    pub fn rest(&mut self) {
        let Attention { forget_time, capacity, .. } = self.settings.attention;
        let next_change = |trace: &Trace| match (trace.impression, trace.is_detected) {
            (Some(_), true) if trace.awareness == 1.0 => f64::INFINITY,
            (None, false) if trace.is_known => trace.time + f64::from(forget_time),
            _ => 0.0,
        };
        let latest = if self.traces.len() > capacity as usize { 0.0 } else { f64::INFINITY };
        self.rests_until = self.traces.iter().map(next_change).fold(latest, f64::min);
    }

    /// Ends its rest, before a change.
    #[inline]
    pub fn wake(&mut self, now: f64) {
        if now > self.settled {
            for index in 0..self.traces.len() {
                self.traces[index].awareness = self.awareness(&self.traces[index], now);
            }
        }
        (self.settled, self.rests_until) = (now, 0.0);
    }

    #[inline]
    pub fn mind<'a>(
        &'a mut self,
        handle: SensorHandle,
        now: f64,
        bodies: Bodies<'a>,
        events: &'a mut Vec<SenseEvent>,
    ) -> Mind<'a> {
        self.wake(now);
        Mind { handle, sensor: self, bodies, events }
    }
}

impl Senses {
    fn check_own_target(&self, own_target: Option<TargetHandle>) -> Result<()> {
        own_target.map_or(Ok(()), |target| self.targets.get(target).map(drop))
    }

    fn add_sensor(
        &mut self,
        agent: Option<AgentHandle>,
        (position, forward): (Vec3, Option<Vec3>),
        settings: SensorSettings,
    ) -> Result<SensorHandle> {
        settings.check()?;
        self.check_own_target(settings.own_target)?;
        let capacity = settings.attention.capacity as usize;
        let handle = self.sensors.insert(Sensor {
            settings,
            agent,
            position,
            forward,
            next_look: self.time,
            has_looked: false,
            rests_until: 0.0,
            settled: self.settled,
            traces: reserve("memories", capacity)?,
        })?;
        self.memory_room += capacity;
        Ok(handle)
    }

    pub(super) fn remove_sensor(&mut self, sensor: SensorHandle) -> Result<()> {
        self.memory_room -= self.sensors.remove(sensor)?.settings.attention.capacity as usize;
        Ok(())
    }
}

impl World {
    /// Adds a sensor that the game places.
    pub fn add_sensor(
        &mut self,
        position: Vec3,
        forward: Vec3,
        settings: SensorSettings,
    ) -> Result<SensorHandle> {
        check_point("position", position)?;
        check_direction("forward", forward)?;
        self.senses.add_sensor(None, (position, Some(forward)), settings)
    }

    /// Adds a sensor that follows an agent's position and heading, and is removed in the step
    /// after the agent is.
    pub fn add_agent_sensor(
        &mut self,
        agent: AgentHandle,
        settings: SensorSettings,
    ) -> Result<SensorHandle> {
        self.agents.get(agent)?;
        self.senses.add_sensor(Some(agent), (Vec3::ZERO, None), settings)
    }

    /// Removes a sensor, with no events.
    pub fn remove_sensor(&mut self, sensor: SensorHandle) -> Result<()> {
        self.senses.remove_sensor(sensor)
    }

    /// Every sensor.
    pub fn sensors(&self) -> impl Iterator<Item = SensorHandle> {
        self.senses.sensors.iter().map(|(handle, _)| handle)
    }

    /// The agent that a sensor is on.
    pub fn sensor_agent(&self, sensor: SensorHandle) -> Result<Option<AgentHandle>> {
        self.senses.sensors.get(sensor).map(|sensor| sensor.agent)
    }

    /// Where a sensor is and which way it looks.
    pub fn observer(&self, sensor: SensorHandle) -> Result<Observer> {
        match self.senses.sensors.get(sensor)?.observer(self.bodies()) {
            Some(observer) => Ok(observer),
            None => refuse!(InvalidHandle, "the sensor is stale: its agent was removed"),
        }
    }

    /// A sensor's settings.
    pub fn sensor_settings(&self, sensor: SensorHandle) -> Result<SensorSettings> {
        self.senses.sensors.get(sensor).map(|sensor| sensor.settings)
    }

    /// Changes a sensor's settings. It keeps its memories; those beyond a smaller capacity are
    /// forgotten in the next step.
    pub fn set_sensor_settings(
        &mut self,
        sensor: SensorHandle,
        settings: SensorSettings,
    ) -> Result<()> {
        let senses = &mut self.senses;
        settings.check()?;
        if settings.own_target != senses.sensors.get(sensor)?.settings.own_target {
            senses.check_own_target(settings.own_target)?;
        }
        let sensor = senses.sensors.get_mut(sensor)?;
        let capacity = settings.attention.capacity as usize;
        sensor.traces.reserve_exact(capacity.saturating_sub(sensor.traces.len()));
        senses.memory_room += capacity;
        senses.memory_room -= sensor.settings.attention.capacity as usize;
        if sensor.next_look.is_finite() {
            sensor.next_look = sensor.next_look.min(senses.time + f64::from(settings.interval));
        }
        sensor.wake(senses.settled);
        sensor.settings = settings;
        Ok(())
    }

    /// Moves and turns sensors that are on no agent; none is changed if any is refused.
    pub fn place_sensors(
        &mut self,
        sensors: &[SensorHandle],
        positions: &[Vec3],
        forwards: &[Vec3],
    ) -> Result<()> {
        check_count("positions", positions.len(), "sensors", sensors.len())?;
        check_count("forwards", forwards.len(), "sensors", sensors.len())?;
        for (index, &sensor) in sensors.iter().enumerate() {
            check_free(self.senses.sensors.get(sensor).map(|sensor| sensor.agent))
                .map_err(about("sensors", index))?;
            check_point(format_args!("positions[{index}]"), positions[index])?;
            check_direction(format_args!("forwards[{index}]"), forwards[index])?;
        }
        for (index, &sensor) in sensors.iter().enumerate() {
            let sensor = self.senses.sensors.get_mut(sensor)?;
            (sensor.position, sensor.forward) = (positions[index], Some(forwards[index]));
        }
        Ok(())
    }

    /// Makes a sensor look along a direction in world space, as when a head turns. With `None`, a
    /// sensor on an agent follows its heading again.
    pub fn aim_sensor(&mut self, sensor: SensorHandle, forward: Option<Vec3>) -> Result<()> {
        let sensor = self.senses.sensors.get_mut(sensor)?;
        match (forward, sensor.agent) {
            (Some(forward), _) => check_direction("forward", forward)?,
            (None, None) => {
                refuse!(InvalidArgument, "the sensor is on no agent, so it needs a forward")
            }
            (None, Some(_)) => {}
        }
        sensor.forward = forward;
        Ok(())
    }
}

pub(super) fn check_count(what: &str, count: usize, owners: &str, wanted: usize) -> Result<()> {
    if count != wanted {
        refuse!(InvalidArgument, "there are {count} {what} for {wanted} {owners}");
    }
    Ok(())
}

/// Refuses to place what an agent carries.
pub(super) fn check_free(agent: Result<Option<AgentHandle>>) -> Result<()> {
    if agent?.is_some() {
        refuse!(InvalidArgument, "it follows an agent; move the agent");
    }
    Ok(())
}
