//! Sensors that see, hear and remember in the world's step.

mod bodies;
mod hash;
mod looks;
mod memory;
mod noises;
mod occluders;
mod occlusion;
mod recall;
mod save;
mod sensors;
mod stored;
mod targets;

use std::collections::VecDeque;

use bodies::Bodies;
use looks::Looks;
use memory::SenseEvent;
use noises::Noises;
use occluders::{Form, OccluderRecord};
pub(super) use occlusion::Occlusion;
use sensors::Sensor;
use targets::TargetRecord;

use super::handles::Table;
use super::{OccluderHandle, SensorHandle, World};
use crate::copy_on_write::CopyOnWrite;
use crate::debug::{Drawing, Topic};
use crate::error::{Result, refuse};
use crate::perception::Occluders;

/// What `world` exports of this module.
pub(super) mod public {
    pub use super::memory::{Memory, Sense, SenseEvent, SenseEventKind};
    pub use super::sensors::SensorSettings;
    pub use super::{SenseSettings, SenseStatistics};
}

/// How all of a world's sensors work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SenseSettings {
    /// The work after which a step starts no further look, and as much again for noises. A unit
    /// is about the cost of one ray. What is left waits its turn. Default 10,000.
    pub budget: u32,
    /// Whether the lines of sight that no occluder blocks go to the engine for a second test; see
    /// [`World::sight_rays`]. Default false.
    pub engine_rays: bool,
}

impl Default for SenseSettings {
    fn default() -> Self {
        Self { budget: 10_000, engine_rays: false }
    }
}

/// The work of the sensors in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SenseStatistics {
    /// Sensors that looked.
    pub looks: u32,
    /// Lines of sight that they tested.
    pub rays: u32,
    /// Sensors that were due to look, and still wait.
    pub waiting_sensors: u32,
    /// Noises that have not reached all their listeners yet.
    pub waiting_noises: u32,
}

pub(super) struct Senses {
    settings: SenseSettings,
    /// Seconds stepped.
    time: f64,
    /// The time up to which memories have been advanced. It is behind only early in a step.
    settled: f64,
    scene: CopyOnWrite<Occluders>,
    occluders: CopyOnWrite<Table<11, OccluderRecord>>,
    /// The occluders that move with a surface.
    riders: Vec<OccluderHandle>,
    sensors: Table<12, Sensor>,
    /// The sum of their capacities.
    memory_room: usize,
    targets: Table<13, TargetRecord>,
    /// Whether a target was removed since the last step.
    has_departures: bool,
    /// The sensors that are due to look, oldest first.
    queue: VecDeque<SensorHandle>,
    looks: Looks,
    noises: Noises,
    events: Vec<SenseEvent>,
    /// Events that calls caused since the last step, for the next.
    early_events: Vec<SenseEvent>,
    statistics: SenseStatistics,
}

impl Senses {
    pub fn new(tag: u32) -> Self {
        Self {
            settings: SenseSettings::default(),
            time: 0.0,
            settled: 0.0,
            scene: CopyOnWrite::default(),
            occluders: CopyOnWrite::new(Table::new(tag)),
            riders: Vec::new(),
            sensors: Table::new(tag),
            memory_room: 0,
            targets: Table::new(tag),
            has_departures: false,
            queue: VecDeque::new(),
            looks: Looks::default(),
            noises: Noises::default(),
            events: Vec::new(),
            early_events: Vec::new(),
            statistics: SenseStatistics::default(),
        }
    }

    /// Removes what was attached to agents that are gone, and memories of targets that are gone.
    fn note_departures(&mut self, bodies: Bodies) -> Result<()> {
        for sensor in self.sensors.select(|sensor| bodies.is_gone(sensor.agent)) {
            self.remove_sensor(sensor)?;
        }
        let before = self.targets.len();
        self.targets.remove_where(|target| bodies.is_gone(target.agent));
        if std::mem::take(&mut self.has_departures) || self.targets.len() < before {
            for (handle, sensor) in self.sensors.iter_mut() {
                let is_gone = |target| self.targets.get(target).is_err();
                sensor
                    .mind(handle, self.settled, bodies, &mut self.events)
                    .forget_where(|trace| trace.target.is_some_and(is_gone));
            }
        }
        Ok(())
    }
}

impl World {
    /// How all sensors work.
    pub fn sense_settings(&self) -> SenseSettings {
        self.senses.settings
    }

    /// Changes how all sensors work.
    pub fn set_sense_settings(&mut self, settings: SenseSettings) -> Result<()> {
        if settings.budget == 0 {
            refuse!(InvalidArgument, "budget is 0; it must be at least 1");
        }
        if !settings.engine_rays {
            self.senses.looks.clear();
        }
        self.senses.settings = settings;
        Ok(())
    }

    /// What sensors noticed in the last step.
    pub fn sense_events(&self) -> &[SenseEvent] {
        &self.senses.events
    }

    /// The work of the sensors in the last step.
    pub fn sense_statistics(&self) -> SenseStatistics {
        self.senses.statistics
    }

    pub(super) fn step_senses(&mut self, time_step: f32) -> Result<()> {
        self.follow_levels()?;
        let (senses, bodies) = (&mut self.senses, Bodies::new(&self.agents, &self.surfaces));
        senses.time += f64::from(time_step);
        senses.statistics = SenseStatistics::default();
        senses.events.clear();
        senses.events.reserve(senses.memory_room);
        senses.events.append(&mut senses.early_events);
        senses.note_departures(bodies)?;
        senses.look(bodies, &self.workers);
        for (handle, sensor) in
            senses.sensors.iter_mut().filter(|(_, own)| own.rests_until <= senses.time)
        {
            sensor
                .mind(handle, senses.settled, bodies, &mut senses.events)
                .advance(senses.time, time_step);
        }
        senses.settled = senses.time;
        senses.listen(bodies);
        Ok(())
    }

    pub(super) fn draw_senses(&self, drawing: &mut Drawing) {
        let senses = &self.senses;
        for (_, record) in senses.occluders.iter() {
            if let Form::Shape { id, .. } = record.form
                && let Some(corners) =
                    senses.scene.corners(id).filter(|_| record.settings.layers != 0)
            {
                drawing.add_box(Topic::Occluders, corners);
            }
        }
        for (handle, sensor) in senses.sensors.iter() {
            let Some(observer) = sensor.observer(self.bodies()) else { continue };
            drawing.add_senses(&observer, sensor.settings.hearing.range);
            for memory in self.memories(handle).into_iter().flatten() {
                drawing.add_memory(&observer, memory.position, memory.is_visible, memory.awareness);
            }
        }
    }
}
