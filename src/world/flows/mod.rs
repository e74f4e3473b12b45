//! Cost grids and flow fields in world space.

mod buildings;
mod builds;
mod fields;
mod followers;
mod grids;
mod linked;

use super::handles::Table;
use super::{FieldHandle, SurfaceHandle, World};
use crate::debug::Drawing;
use crate::flow::Goal;
use crate::hash::mix;
use crate::stored::stored;
pub(super) use builds::{Built, FieldTask};
pub use fields::FieldInfo;
use fields::FieldRecord;
use grids::{FootprintRecord, GridRecord};

pub(super) struct Flows {
    grids: Table<8, GridRecord>,
    footprints: Table<9, FootprintRecord>,
    fields: Table<10, FieldRecord>,
}

impl Flows {
    pub fn new(tag: u32) -> Self {
        Self { grids: Table::new(tag), footprints: Table::new(tag), fields: Table::new(tag) }
    }

    pub fn has_field(&self, field: FieldHandle) -> bool {
        self.fields.get(field).is_ok()
    }

    /// A field follows from its goal and the state of the ground that it shows.
    pub fn state_hash(&self) -> u64 {
        let grids = self.grids.iter().map(|(_, record)| record.grid.history());
        let fields = self
            .fields
            .iter()
            .flat_map(|(_, record)| [record.shown, record.goal.as_deref().map_or(0, Goal::hash)]);
        grids.chain(fields).fold(0, |hash, part| mix(hash ^ part))
    }
}

impl World {
    /// Removes the grids and fields of a surface that has been removed.
    pub(super) fn drop_flows_of(&mut self, surface: SurfaceHandle) {
        for grid in self.flows.grids.select(|record| record.surface == Some(surface)) {
            drop(self.remove_grid(grid));
        }
        for field in self.flows.fields.select(|record| record.surface == Some(surface)) {
            drop(self.remove_field(field));
        }
    }

    pub(super) fn draw_flows(&self, drawing: &mut Drawing) {
        for (_, record) in self.flows.grids.iter() {
            drawing.add_cost_grid(&record.grid, self.pose_of(record.surface).unwrap_or_default());
        }
        for (_, record) in self.flows.fields.iter() {
            if let Some(field) = &record.published {
                drawing.add_field(field, self.pose_of(record.surface).unwrap_or_default());
            }
        }
    }
}

stored! { struct Flows: Clone { 1 grids, 2 footprints, 3 fields } }
