//! The part of a world's hash that covers its senses.

use glam::Vec3;

use super::Senses;
use crate::hash::digest;
use crate::slots::{GENERATION_BITS, SLOT_BITS};
use crate::world::Handle;

#[derive(Default)]
struct Hasher(u64);

impl Hasher {
    fn words(&mut self, words: impl IntoIterator<Item = u32>) {
        self.0 = digest(self.0, words);
    }

    fn long(&mut self, bits: u64) {
        self.words([bits as u32, (bits >> 32) as u32]);
    }

    fn points(&mut self, points: impl IntoIterator<Item = Vec3>) {
        self.words(points.into_iter().flat_map(|point| point.to_array()).map(f32::to_bits));
    }

    /// Without the bits that tell worlds apart.
    fn handle<const KIND: u8>(&mut self, handle: Option<Handle<KIND>>) {
        let key = (1 << (GENERATION_BITS + SLOT_BITS)) - 1;
        self.long(handle.map_or(u64::MAX, |handle| handle.to_bits() & key));
    }
}

impl Senses {
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Hasher::default();
        hasher.long(self.time.to_bits());
        for (handle, record) in self.occluders.iter() {
            hasher.handle(Some(handle));
            hasher.words([record.settings.layers, record.settings.transmission.to_bits()]);
            hasher.points(record.parts().filter_map(|id| self.scene.corners(id)).flatten());
        }
        for (handle, target) in self.targets.iter() {
            hasher.handle(Some(handle));
            hasher.handle(target.agent);
            hasher.points([target.position, target.velocity]);
        }
        for (handle, sensor) in self.sensors.iter() {
            hasher.handle(Some(handle));
            hasher.handle(sensor.agent);
            hasher.points([sensor.position, sensor.forward.unwrap_or_default()]);
            hasher.long(sensor.next_look.to_bits());
            for trace in &sensor.traces {
                hasher.handle(trace.target);
                hasher.points([trace.spot.position, trace.velocity]);
                hasher.long(trace.time.to_bits());
                let salience = trace.impression.map_or(-1.0, |impression| impression.salience);
                hasher.words(
                    [sensor.awareness(trace, self.settled), trace.loudness, salience]
                        .map(f32::to_bits),
                );
                hasher.words([trace.sense as u32, trace.tag]);
                hasher.words([trace.is_detected, trace.is_known].map(u32::from));
            }
        }
        for &sensor in self.queue.iter().chain(&self.noises.audience) {
            hasher.handle(Some(sensor));
        }
        for ray in &self.looks.rays {
            hasher.points(ray.line);
            hasher.words([ray.is_blocked, self.looks.awaits_engine].map(u32::from));
        }
        for sound in &self.noises.queue {
            hasher.handle(sound.maker.map(|maker| maker.target));
            hasher.points([sound.noise.position]);
            hasher.words([
                sound.noise.loudness.to_bits(),
                sound.noise.range.to_bits(),
                sound.noise.tag,
            ]);
        }
        hasher.0
    }
}
