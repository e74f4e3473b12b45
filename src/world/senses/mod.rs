//! Senses in world space.

use super::World;
use crate::error::Result;

/// What `world` exports of this module.
pub(super) mod public {}

pub(super) struct Senses;

impl Senses {
    pub fn new(_tag: u32) -> Self {
        Self
    }

    pub fn state_hash(&self) -> u64 {
        0
    }
}

impl World {
    pub(super) fn step_senses(&mut self, _time_step: f32) -> Result<()> {
        Ok(())
    }

    pub(super) fn draw_senses(&self, _drawing: &mut crate::debug::Drawing) {}
}
