//! A sensor's memories as bytes, for a saved game.

use glam::Vec3;

use super::memory::{Impression, Sense, SenseEventKind, Trace};
use crate::bytes::{Reader, Writer, open_envelope};
use crate::error::{LARGEST_VALUE, Result, refuse};
use crate::world::{AgentHandle, SensorHandle, TargetHandle, World};

const MAGIC: [u8; 8] = *b"WFSENSE\0";
const VERSION: u32 = 1;
/// In place of the index of a target, for a noise with no maker.
const NO_TARGET: u32 = u32::MAX;
const SENSES: [Sense; 3] = [Sense::Sight, Sense::Hearing, Sense::Report];

impl World {
    /// All that a sensor knows, with the age and the awareness of each memory.
    ///
    /// Handles mean nothing to another world, so a target is saved as its index in `targets`. That
    /// must have every target which the sensor remembers.
    pub fn save_memories(&self, sensor: SensorHandle, targets: &[TargetHandle]) -> Result<Vec<u8>> {
        let own = self.senses.sensors.get(sensor)?;
        let mut known = Vec::new();
        for trace in own.traces.iter().filter(|trace| self.is_current(trace)) {
            match trace.target.map(|target| targets.iter().position(|&own| own == target)) {
                Some(None) => refuse!(
                    InvalidArgument,
                    "the sensor remembers a target that is not among the targets"
                ),
                index => known.push((index.flatten().map_or(NO_TARGET, |own| own as u32), trace)),
            }
        }
        let mut writer = Writer::new(MAGIC, VERSION);
        writer.list(&known, |writer, &(index, trace)| {
            writer.u32(index);
            writer.u32(trace.tag);
            writer.u8(SENSES.iter().position(|&sense| sense == trace.sense).unwrap_or(0) as u8);
            let flags = [trace.is_detected, trace.is_known, trace.impression.is_some()];
            flags.into_iter().for_each(|flag| writer.u8(flag.into()));
            let (age, awareness) =
                ((self.senses.time - trace.time) as f32, own.awareness(trace, self.senses.settled));
            let look =
                trace.impression.map_or([0.0; 3], |own| [own.exposure, own.salience, own.distance]);
            let position = self.bodies().position(trace.spot).to_array();
            for number in
                [position, trace.velocity.to_array(), [age, awareness, trace.loudness], look]
                    .as_flattened()
            {
                writer.f32(number.clamp(-LARGEST_VALUE, LARGEST_VALUE));
            }
        });
        Ok(writer.finish())
    }

    /// Replaces what a sensor knows with the result of [`World::save_memories`].
    ///
    /// `targets` are this world's, in the order of that call. A null handle drops the memory of a
    /// target that no longer exists. The next step has a `Seen` event for each detected target.
    pub fn restore_memories(
        &mut self,
        sensor: SensorHandle,
        bytes: &[u8],
        targets: &[TargetHandle],
    ) -> Result<()> {
        let (agent, mut reader) =
            (self.sensor_agent(sensor)?, open_envelope(bytes, "saved memory", MAGIC, VERSION)?);
        let traces = reader.list(|reader| self.read_trace(reader, agent, targets))?;
        reader.finish()?;
        let traces: Vec<Trace> = traces.into_iter().flatten().collect();
        let mut known: Vec<_> = traces.iter().map(|trace| trace.target).collect();
        known.sort_unstable();
        if known.windows(2).any(|pair| pair[0] == pair[1]) {
            refuse!(InvalidArgument, "two of the saved memories would be of one target");
        }
        self.change_mind(sensor, |mind| {
            mind.forget_where(|_| true);
            for trace in traces {
                if trace.is_detected {
                    mind.announce(SenseEventKind::Seen, &trace);
                }
                mind.sensor.traces.push(trace);
            }
        })
    }

    /// `None` if its target is null. `agent` carries the sensor.
    fn read_trace(
        &self,
        reader: &mut Reader,
        agent: Option<AgentHandle>,
        targets: &[TargetHandle],
    ) -> Result<Option<Trace>> {
        let (index, tag, sense) =
            (reader.u32()?, reader.u32()?, SENSES.get(usize::from(reader.u8()?)));
        let [is_detected, is_known, is_visible] =
            [reader.u8()?, reader.u8()?, reader.u8()?].map(|flag| flag != 0);
        let mut triple = || -> Result<_> { Ok([reader.f32()?, reader.f32()?, reader.f32()?]) };
        let (position, velocity) = (Vec3::from(triple()?), Vec3::from(triple()?));
        let ([age, awareness, loudness], [exposure, salience, distance]) = (triple()?, triple()?);
        let is_sound = [age, loudness, salience, distance].iter().all(|&number| number >= 0.0)
            && [awareness, exposure].iter().all(|share| (0.0..=1.0).contains(share));
        let Some(&sense) = sense.filter(|_| is_sound) else {
            refuse!(InvalidData, "the saved memory is corrupt: no sensor could have had it");
        };
        let target = match targets.get(index as usize) {
            _ if index == NO_TARGET => None,
            Some(&target) if target == TargetHandle::default() => return Ok(None),
            Some(&target) => Some(target),
            None => refuse!(
                InvalidArgument,
                "a saved memory is of targets[{index}], but there are {} targets",
                targets.len()
            ),
        };
        let record = target.map(|target| self.senses.targets.get(target)).transpose()?;
        let (bodies, carrier) = (self.bodies(), record.and_then(|record| record.agent));
        let spot = bodies.known_to(agent, bodies.spot_near(carrier, position));
        Ok(Some(Trace {
            velocity,
            tag,
            loudness,
            awareness,
            impression: is_visible.then_some(Impression { exposure, salience, distance }),
            is_detected,
            is_known,
            team: record.map_or(0, |record| record.appearance.team),
            is_restored: true,
            ..Trace::new((target, carrier), spot, self.senses.time - f64::from(age), sense)
        }))
    }
}
