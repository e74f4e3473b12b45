//! Writing the keys of a world's brains.

use glam::Vec3;

use crate::decision::{KeyName, Value};
use crate::error::{Result, refuse};
use crate::world::{BrainHandle, World};

impl World {
    /// [`crate::decision::Brain::set`].
    pub fn set_brain_value(
        &mut self,
        brain: BrainHandle,
        key: impl KeyName,
        value: impl Into<Value>,
    ) -> Result<()> {
        self.minds.minds.get_mut(brain)?.brain.set(key, value)
    }

    /// Sets one key of each brain, or of none if any is refused.
    pub fn set_brain_values(
        &mut self,
        brains: &[BrainHandle],
        key: impl KeyName,
        values: &[Value],
    ) -> Result<()> {
        if brains.len() != values.len() {
            refuse!(
                InvalidArgument,
                "there are {} brains for {} values",
                brains.len(),
                values.len()
            );
        }
        self.set_each_brain_value(brains.iter().copied().zip(values.iter().copied()), key)
    }

    pub(crate) fn set_each_brain_value(
        &mut self,
        mut pairs: impl Iterator<Item = (BrainHandle, Value)> + Clone,
        key: impl KeyName,
    ) -> Result<()> {
        for (index, (brain, value)) in pairs.clone().enumerate() {
            if let Err(error) = self.brain(brain).and_then(|brain| brain.check_value(key, value)) {
                return Err(crate::Error::new(error.kind(), format!("brains[{index}]: {error}")));
            }
        }
        pairs.try_for_each(|(brain, value)| self.set_brain_value(brain, key, value))
    }

    /// [`crate::decision::Brain::set_route`], in world space.
    pub fn set_brain_route(
        &mut self,
        brain: BrainHandle,
        key: impl KeyName,
        points: &[Vec3],
    ) -> Result<()> {
        self.minds.minds.get_mut(brain)?.brain.set_route(key, points)
    }

    /// [`crate::decision::Brain::set_text`].
    pub fn set_brain_text(
        &mut self,
        brain: BrainHandle,
        key: impl KeyName,
        text: &str,
    ) -> Result<()> {
        self.minds.minds.get_mut(brain)?.brain.set_text(key, text)
    }

    /// [`crate::decision::Brain::set_list`].
    pub fn set_brain_list(
        &mut self,
        brain: BrainHandle,
        key: impl KeyName,
        values: &[Value],
    ) -> Result<()> {
        self.minds.minds.get_mut(brain)?.brain.set_list(key, values)
    }

    /// [`crate::decision::Brain::set_text_list`].
    pub fn set_brain_text_list(
        &mut self,
        brain: BrainHandle,
        key: impl KeyName,
        texts: &[impl AsRef<str>],
    ) -> Result<()> {
        self.minds.minds.get_mut(brain)?.brain.set_text_list(key, texts)
    }

    /// Whether a brain will think in a step of `time_step` seconds, and so needs its conditions.
    pub fn is_brain_due(&self, brain: BrainHandle, time_step: f32) -> Result<bool> {
        self.minds.minds.get(brain).map(|mind| !mind.paused && mind.brain.is_due(time_step))
    }
}
