//! Cost grids and flow fields in world space.

mod grids;

use super::handles::Table;
use grids::{FootprintRecord, GridRecord};

pub(super) struct Flows {
    grids: Table<8, GridRecord>,
    footprints: Table<9, FootprintRecord>,
}

impl Flows {
    pub fn new(tag: u32) -> Self {
        Self { grids: Table::new(tag), footprints: Table::new(tag) }
    }
}
