//! Brains under a debugger.

use crate::decision::{MemoryRow, Recorder};
use crate::error::Result;
use crate::world::{BrainHandle, Memory, Sense, SensorHandle, World};

impl World {
    /// Starts or stops recording a brain's results and transitions for [`World::brain_report`].
    /// That changes nothing that the brain does, and is no part of a snapshot.
    pub fn watch_brain(&mut self, brain: BrainHandle, is_watched: bool) -> Result<()> {
        self.brain(brain)?;
        if is_watched {
            self.minds.recorders.entry(brain).or_default();
        } else {
            self.minds.recorders.remove(&brain);
        }
        Ok(())
    }

    /// All that a debugger shows of a brain, as JSON: see `docs/brains.md`. Of its timeline it has
    /// the moments from the number `since` on.
    pub fn brain_report(&self, brain: BrainHandle, since: u32) -> Result<String> {
        let (mind, unwatched) = (self.minds.minds.get(brain)?, Recorder::default());
        let recorder = self.minds.recorders.get(&brain).unwrap_or(&unwatched);
        Ok(recorder.report(&mind.brain, self.memory_rows(mind.sensor), since))
    }

    pub(super) fn memory_rows(&self, sensor: SensorHandle) -> Vec<MemoryRow> {
        let row = |memory: Memory| {
            let state = match memory.sense {
                _ if memory.is_detected => "seen",
                _ if memory.is_visible => "glimpsed",
                Sense::Sight => "lost",
                Sense::Hearing => "heard",
                Sense::Report => "reported",
            };
            let target = memory.target.unwrap_or_default().to_bits();
            MemoryRow::new(target, memory.position, state, memory.age, memory.awareness)
        };
        self.memories(sensor).into_iter().flatten().map(row).collect()
    }
}
