//! Reading and changing what a sensor knows.

use glam::Vec3;

use super::memory::{Memory, Sense, Trace};
use super::sensors::Sensor;
use crate::error::{Result, check_point};
use crate::perception::{Observer, SightReport, Target, Verdict, View};
use crate::world::{OccluderHandle, SensorHandle, TargetHandle, World};

impl World {
    /// False if its target is gone.
    pub(super) fn is_current(&self, trace: &Trace) -> bool {
        trace.target.is_none_or(|target| self.senses.targets.get(target).is_ok())
            && !self.bodies().is_gone(trace.agent)
    }

    fn recall(&self, sensor: &Sensor, trace: &Trace) -> Memory {
        Memory {
            target: trace.target,
            agent: trace.agent,
            position: self.bodies().position(trace.spot),
            velocity: trace.velocity,
            time: trace.time,
            age: (self.senses.time - trace.time) as f32,
            sense: trace.sense,
            tag: trace.tag,
            awareness: sensor.awareness(trace, self.senses.settled),
            exposure: trace.impression.map_or(0.0, |impression| impression.exposure),
            is_visible: trace.impression.is_some(),
            is_detected: trace.is_detected,
        }
    }

    /// All that a sensor knows, in the order in which it first learnt of each. Glimpses that have
    /// not led to a detection are among them.
    pub fn memories(&self, sensor: SensorHandle) -> Result<impl Iterator<Item = Memory> + Clone> {
        let sensor = self.senses.sensors.get(sensor)?;
        let traces = sensor.traces.iter();
        Ok(traces.filter(|trace| self.is_current(trace)).map(|trace| self.recall(sensor, trace)))
    }

    /// Its memories of noises. Those that were restored are no news, and are left out.
    pub(in crate::world) fn heard_noises(
        &self,
        sensor: SensorHandle,
    ) -> impl Iterator<Item = Memory> {
        self.senses.sensors.get(sensor).into_iter().flat_map(move |sensor| {
            let noises =
                sensor.traces.iter().filter(|own| own.sense == Sense::Hearing && !own.is_restored);
            noises
                .filter(|trace| self.is_current(trace))
                .map(move |trace| self.recall(sensor, trace))
        })
    }

    /// What a sensor knows of one target.
    pub fn memory(&self, sensor: SensorHandle, target: TargetHandle) -> Result<Option<Memory>> {
        let sensor = self.senses.sensors.get(sensor)?;
        let trace = sensor.trace_of(target);
        Ok(trace.filter(|trace| self.is_current(trace)).map(|trace| self.recall(sensor, trace)))
    }

    /// The memory to act on. Of the detected targets it is the one known longest, so it does not
    /// jump between them. With none, it is the latest of those lost, heard or reported. A mere
    /// glimpse is never chosen.
    pub fn focus(&self, sensor: SensorHandle) -> Result<Option<Memory>> {
        let sensor = self.senses.sensors.get(sensor)?;
        let known = sensor.traces.iter().filter(|trace| trace.is_known);
        let rank =
            |trace: &Trace| (trace.is_detected, (!trace.is_detected).then(|| trace.freshness()));
        let best = known
            .filter(|trace| self.is_current(trace))
            .reduce(|best, other| if rank(other) > rank(best) { other } else { best });
        Ok(best.map(|trace| self.recall(sensor, trace)))
    }

    /// Tells a sensor where a target is, as a blow or an ally's call would. It makes the sensor
    /// fully aware, so that a look detects the target at once.
    pub fn inform(
        &mut self,
        sensor: SensorHandle,
        target: TargetHandle,
        position: Vec3,
    ) -> Result<()> {
        check_point("position", position)?;
        let agent = self.target_agent(target)?;
        let (bodies, own_agent) = (self.bodies(), self.sensor_agent(sensor)?);
        let spot = bodies.known_to(own_agent, bodies.spot_near(agent, position));
        let news = Trace::new((Some(target), agent), spot, self.senses.time, Sense::Report);
        let team = self.senses.targets.get(target)?.appearance.team;
        self.change_mind(sensor, |mind| mind.learn(Trace { team, awareness: 1.0, ..news }))
    }

    /// Makes a sensor forget a target, or with `None` everything. The next step has the events.
    pub fn forget(&mut self, sensor: SensorHandle, target: Option<TargetHandle>) -> Result<()> {
        self.change_mind(sensor, |mind| {
            mind.forget_where(|trace| target.is_none() || trace.target == target);
        })
    }

    /// Makes a sensor forget one memory, even that of a noise with no maker.
    pub(in crate::world) fn forget_memory(
        &mut self,
        sensor: SensorHandle,
        memory: &Memory,
    ) -> Result<()> {
        self.change_mind(sensor, |mind| mind.forget_where(|trace| trace.target == memory.target))
    }

    pub(super) fn change_mind(
        &mut self,
        handle: SensorHandle,
        change: impl FnOnce(&mut super::memory::Mind),
    ) -> Result<()> {
        let (senses, bodies) = (&mut self.senses, super::Bodies::new(&self.agents, &self.surfaces));
        change(&mut senses.sensors.get_mut(handle)?.mind(
            handle,
            senses.settled,
            bodies,
            &mut senses.early_events,
        ));
        Ok(())
    }

    /// Whether a sensor sees a target where both are now, and why not. With
    /// [`super::SenseSettings::engine_rays`], a target that the last look did not find is occluded.
    pub fn explain_sight(
        &self,
        sensor: SensorHandle,
        target: TargetHandle,
    ) -> Result<SightReport<OccluderHandle>> {
        let (mut view, body) = (View::new(&self.observer(sensor)?), self.target(target)?);
        let sensor = self.senses.sensors.get(sensor)?;
        let (trace, attention) = (sensor.trace_of(target), &sensor.settings.attention);
        if trace.is_some_and(Trace::is_followed) {
            view = view.widened(attention.lose_range_scale, attention.lose_angle);
        }
        let report = view.explain(&body, &self.senses.scene);
        let was_in_sight = trace.is_some_and(|trace| trace.impression.is_some());
        let verdict = match report.verdict {
            _ if sensor.owns(target, self.target_agent(target)?) => Verdict::Itself,
            Verdict::Seen if self.senses.settings.engine_rays && !was_in_sight => Verdict::Occluded,
            Verdict::Seen if !trace.is_some_and(|trace| trace.is_detected) => {
                Verdict::NotNoticedYet
            }
            verdict => verdict,
        };
        Ok(self.occlusion().name_report(match verdict {
            Verdict::Seen | Verdict::NotNoticedYet => SightReport { verdict, ..report },
            Verdict::Occluded => SightReport { verdict, exposure: 0.0, ..report },
            _ => SightReport { verdict, exposure: 0.0, obstruction: None, ..report },
        }))
    }

    /// [`Observer::explain`] with this world's occluders.
    pub fn explain_view(
        &self,
        observer: &Observer,
        target: &Target,
    ) -> Result<SightReport<OccluderHandle>> {
        self.occlusion().explain_view(observer, target)
    }
}
