//! Tactics in world space.

mod crossings;
mod influence;
mod placed_maps;
mod positions;

use influence::InfluenceRecord;
pub(super) use placed_maps::PlacedMaps;

use super::World;
use super::handles::Table;
use crate::debug::Drawing;
use crate::error::Result;
use crate::hash::digest_numbers;
use crate::stored::stored;
use crate::tactics::Ranking;

/// What `world` exports of this module.
pub(super) mod public {
    pub use super::influence::InfluenceSettings;
}

pub(super) struct Tactics {
    maps: Table<14, InfluenceRecord>,
    /// The scores to draw, and the size of their marks.
    shown: Option<(Ranking, f32)>,
}

impl Tactics {
    pub fn new(tag: u32) -> Self {
        Self { maps: Table::new(tag), shown: None }
    }

    pub fn state_hash(&self) -> u64 {
        self.maps.iter().fold(0, |hash, (_, record)| {
            let settings = &record.settings;
            let others =
                [record.travel, settings.half_life, settings.spread_speed, settings.half_distance];
            digest_numbers(digest_numbers(hash, record.map.values()), &others)
        })
    }
}

impl World {
    pub(super) fn step_tactics(&mut self, time_step: f32) -> Result<()> {
        for orphan in self.tactics.maps.select(|record| self.cost_grid(record.grid).is_err()) {
            self.tactics.maps.remove(orphan)?;
        }
        self.with_maps(|world, maps| {
            maps.iter_mut()
                .try_for_each(|(_, record)| record.step(world.cost_grid(record.grid)?, time_step))
        })
    }

    /// Lends the maps out, to be changed while the rest of the world is read.
    fn with_maps<T>(
        &mut self,
        body: impl FnOnce(&Self, &mut Table<14, InfluenceRecord>) -> T,
    ) -> T {
        let mut maps = std::mem::replace(&mut self.tactics.maps, Table::new(0));
        let result = body(self, &mut maps);
        self.tactics.maps = maps;
        result
    }

    pub(super) fn draw_tactics(&self, drawing: &mut Drawing) {
        for (handle, _) in self.tactics.maps.iter().filter(|(_, record)| record.settings.drawn) {
            // A map whose grid has just been removed has nothing to show.
            let _ = self
                .influence_parts(handle)
                .and_then(|(map, grid, pose)| drawing.add_influence(map, grid, pose));
        }
        if let Some((ranking, size)) = &self.tactics.shown {
            drawing.add_ranking(ranking, *size);
        }
    }
}

stored! { struct Tactics: Clone { 1 maps } scratch { shown } }
