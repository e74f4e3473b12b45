//! Senses in world space.

mod occluders;

use occluders::OccluderRecord;

use super::handles::Table;
use super::{OccluderHandle, World};
use crate::error::Result;
use crate::perception::Occluders;

/// What `world` exports of this module.
pub(super) mod public {}

pub(super) struct Senses {
scene: Occluders,
occluders: Table<11, OccluderRecord>,
riders: Vec<OccluderHandle>,
}

impl Senses {
    pub fn new(tag: u32) -> Self { Self { scene: Occluders::default(), occluders: Table::new(tag), riders: Vec::new() } }

    pub fn state_hash(&self) -> u64 {
        0
    }
}

impl World {
    pub(super) fn step_senses(&mut self, _time_step: f32) -> Result<()> { self.follow_levels() }

    pub(super) fn draw_senses(&self, _drawing: &mut crate::debug::Drawing) {}
}
