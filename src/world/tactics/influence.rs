//! Influence maps that lie on the world's cost grids, and fade and spread as it steps.

use glam::Vec3;

use super::placed_maps::{PlacedMap, removed_with_grid};
use crate::copy_on_write::CopyOnWrite;
use crate::error::{Result, check_not_negative, check_positive, check_range, refuse};
use crate::flow::CostGrid;
use crate::geometry::Pose;
use crate::stored::stored;
use crate::tactics::{Combination, Extreme, InfluenceCell, InfluenceMap, Stamp};
use crate::world::{GridHandle, InfluenceHandle, World};

/// Cells that influence may travel in one step. It bounds the work after a long pause.
const MOST_PASSES_A_STEP: f32 = 32.0;

/// What each step of the world does to an influence map. By default, nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InfluenceSettings {
    /// Seconds in which every value halves. Default infinity.
    pub half_life: f32,
    /// Metres a second at which values spread, up to 32 cells a step. Default 0.
    pub spread_speed: f32,
    /// Metres of spreading in which a value halves. Default 4.
    pub half_distance: f32,
    /// Whether [`World::draw`] shows it. Default yes.
    pub drawn: bool,
}

impl Default for InfluenceSettings {
    fn default() -> Self {
        Self { half_life: f32::INFINITY, spread_speed: 0.0, half_distance: 4.0, drawn: true }
    }
}

impl InfluenceSettings {
    fn check(&self) -> Result<()> {
        check_range("half_life", self.half_life, 1e-6, f32::INFINITY)?;
        check_not_negative("spread_speed", self.spread_speed)?;
        check_positive("half_distance", self.half_distance)
    }
}

pub(super) struct InfluenceRecord {
    pub grid: GridHandle,
    pub settings: InfluenceSettings,
    pub map: CopyOnWrite<InfluenceMap>,
    /// The part of a cell that it has spread since its last pass.
    pub travel: f32,
}

impl InfluenceRecord {
    pub fn step(&mut self, grid: &CostGrid, time_step: f32) -> Result<()> {
        let InfluenceSettings { half_life, spread_speed, half_distance, .. } = self.settings;
        let cells = spread_speed * time_step / grid.layout().cell_size;
        let travel = (self.travel + cells).min(MOST_PASSES_A_STEP);
        if travel >= 1.0 {
            self.map.spread(grid, half_distance, travel as u32)?;
        }
        self.travel = travel.fract();
        if half_life < f32::INFINITY {
            self.map.decay(libm::exp2f(-time_step / half_life))?;
        }
        Ok(())
    }
}

impl World {
    /// Adds an influence map, all zero, with the cells and walls of a cost grid. Footprints count
    /// as walls from the moment that they are stamped. It moves and is removed with the grid.
    pub fn add_influence_map(
        &mut self,
        grid: GridHandle,
        settings: InfluenceSettings,
    ) -> Result<InfluenceHandle> {
        settings.check()?;
        let map = CopyOnWrite::new(InfluenceMap::new(self.cost_grid(grid)?)?);
        self.tactics.maps.insert(InfluenceRecord { grid, settings, map, travel: 0.0 })
    }

    /// Removes an influence map.
    pub fn remove_influence_map(&mut self, map: InfluenceHandle) -> Result<()> {
        self.influence_record(map)?;
        self.tactics.maps.remove(map).map(drop)
    }

    /// An influence map, in the space of its grid.
    pub fn influence_map(&self, map: InfluenceHandle) -> Result<&InfluenceMap> {
        self.influence_record(map).map(|record| &*record.map)
    }

    /// An influence map's settings.
    pub fn influence_settings(&self, map: InfluenceHandle) -> Result<InfluenceSettings> {
        self.influence_record(map).map(|record| record.settings)
    }

    /// Changes an influence map's settings.
    pub fn set_influence_settings(
        &mut self,
        map: InfluenceHandle,
        settings: InfluenceSettings,
    ) -> Result<()> {
        settings.check()?;
        self.influence_record(map)?;
        self.tactics.maps.get_mut(map).map(|record| record.settings = settings)
    }

    /// [`InfluenceMap::set_values`].
    pub fn set_influence(&mut self, map: InfluenceHandle, values: &[f32]) -> Result<()> {
        self.change_influence(map, |map, _, _| map.set_values(values))
    }

    /// [`InfluenceMap::fill`].
    pub fn fill_influence(&mut self, map: InfluenceHandle, value: f32) -> Result<()> {
        self.change_influence(map, |map, _, _| map.fill(value))
    }

    /// [`InfluenceMap::stamp`] in world space.
    pub fn stamp_influence(&mut self, map: InfluenceHandle, stamps: &[Stamp]) -> Result<()> {
        self.change_influence(map, |map, grid, pose| map.stamp_at(pose, grid, stamps))
    }

    /// [`InfluenceMap::decay`].
    pub fn decay_influence(&mut self, map: InfluenceHandle, factor: f32) -> Result<()> {
        self.change_influence(map, |map, _, _| map.decay(factor))
    }

    /// [`InfluenceMap::spread`].
    pub fn spread_influence(
        &mut self,
        map: InfluenceHandle,
        half_distance: f32,
        passes: u32,
    ) -> Result<()> {
        self.change_influence(map, |map, grid, _| map.spread(grid, half_distance, passes))
    }

    /// [`InfluenceMap::combine`], which changes `map`. Their grids must have the same layout and
    /// the same pose. `other` may be `map`.
    pub fn combine_influence(
        &mut self,
        map: InfluenceHandle,
        other: InfluenceHandle,
        combination: Combination,
        weight: f32,
    ) -> Result<()> {
        if self.influence_parts(map)?.2 != self.influence_parts(other)?.2 {
            refuse!(InvalidArgument, "the two maps lie on surfaces with different poses");
        }
        let (mut changed, mut read) = (None, None);
        for (handle, record) in self.tactics.maps.iter_mut() {
            if handle == map {
                changed = Some(&mut record.map);
            } else if handle == other {
                read = Some(&record.map);
            }
        }
        changed.map_or(Ok(()), |changed| match read {
            Some(read) => changed.combine(read, combination, weight),
            None => changed.combine_with_itself(combination, weight),
        })
    }

    /// [`InfluenceMap::sample`] in world space.
    pub fn sample_influence(&self, map: InfluenceHandle, position: Vec3) -> Result<f32> {
        self.placed_map(map)?.sample(position)
    }

    /// [`InfluenceMap::best_cell`] in world space.
    pub fn best_influence(
        &self,
        map: InfluenceHandle,
        extreme: Extreme,
    ) -> Result<Option<InfluenceCell>> {
        self.placed_map(map)?.best_cell(extreme)
    }

    /// [`InfluenceMap::best_cell_near`] in world space.
    pub fn best_influence_near(
        &self,
        map: InfluenceHandle,
        centre: Vec3,
        radius: f32,
        extreme: Extreme,
    ) -> Result<Option<InfluenceCell>> {
        self.placed_map(map)?.best_cell_near(centre, radius, extreme)
    }

    fn placed_map(&self, map: InfluenceHandle) -> Result<PlacedMap> {
        self.place_map(self.tactics.maps.get(map)?).ok_or_else(removed_with_grid)
    }

    /// A map is gone with its grid, though its storage is only freed by the next step.
    fn influence_record(&self, map: InfluenceHandle) -> Result<&InfluenceRecord> {
        let record = self.tactics.maps.get(map)?;
        self.cost_grid(record.grid).map(|_| record).map_err(|_| removed_with_grid())
    }

    pub(super) fn influence_parts(
        &self,
        map: InfluenceHandle,
    ) -> Result<(&InfluenceMap, &CostGrid, Pose)> {
        let record = self.influence_record(map)?;
        Ok((&record.map, self.cost_grid(record.grid)?, self.grid_pose(record.grid)?))
    }

    fn change_influence(
        &mut self,
        map: InfluenceHandle,
        change: impl FnOnce(&mut InfluenceMap, &CostGrid, Pose) -> Result<()>,
    ) -> Result<()> {
        let grid = self.influence_record(map)?.grid;
        self.with_maps(|world, maps| {
            change(&mut maps.get_mut(map)?.map, world.cost_grid(grid)?, world.grid_pose(grid)?)
        })
    }
}

stored! {
    struct InfluenceSettings { 1 half_life, 2 spread_speed, 3 half_distance, 4 drawn }
    check |own| own.check()
}
stored! {
    struct InfluenceRecord: Clone { 1 grid, 2 settings, 3 map, 4 travel }
    check |own| check_range("an influence map's travel", own.travel, 0.0, 1.0)
}
