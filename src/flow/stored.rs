//! Grids and fields in snapshots. A type with private fields is declared beside them.

use super::grid::Cells;
use super::{Field, GridFieldOptions, GridLayout};
use crate::stored::stored;

stored! { enum Field { 0 Grid(1 field), 1 Mesh(1 field) } }
stored! { struct GridLayout { 1 origin, 2 cell_size, 3 width, 4 height } check |own| own.check() }
stored! { struct GridFieldOptions { 1 clearance, 2 expansion_budget } }
stored! { struct Cells { 1 layout, 2 costs } check |own| own.costs.check_stored(own.layout.size()) }
