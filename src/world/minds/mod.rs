//! Minds in world space.

use super::World;
use crate::error::Result;

/// What `world` exports of this module.
pub(super) mod public {}

pub(super) struct Minds;

impl Minds {
    pub fn new(_tag: u32) -> Self {
        Self
    }

    pub fn state_hash(&self) -> u64 {
        0
    }
}

impl World {
    pub(super) fn step_minds(&mut self, _time_step: f32) -> Result<()> {
        Ok(())
    }
}
