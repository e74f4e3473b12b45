//! Cost grids, and fields that lead any number of followers to one goal.
//!
//! ```
//! use wayfold::flow::{CostGrid, Footprint, Goal, GridField, GridFieldOptions, GridLayout};
//! use wayfold::Vec3;
//!
//! let layout = GridLayout { origin: Vec3::ZERO, cell_size: 1.0, width: 64, height: 64 };
//! let mut grid = CostGrid::new(layout, &[1; 64 * 64])?;
//! let goal = Goal::point(Vec3::new(60.0, 0.0, 32.0))?;
//! let field = GridField::new(&grid, &goal, &GridFieldOptions::default())?;
//! grid.stamp(Footprint::circle(Vec3::new(30.0, 0.0, 32.0), 4.0)?)?;
//! let way = field.repaired(&grid)?.sample(Vec3::new(20.0, 0.0, 32.0))?.direction;
//! assert!(way.x > 0.0 && way.z != 0.0);
//! # Ok::<(), wayfold::Error>(())
//! ```

mod aim;
mod carving;
mod clearance;
mod field;
mod footprint;
mod from_navmesh;
mod goal;
mod grid;
mod grid_field;
mod headings;
mod lane;
mod layout;
mod mesh_field;
mod ray;
mod regions;
mod repair;
mod sample;
mod seeds;
mod spawn;
mod steps;
mod stored;
mod sweep;
mod tiles;
mod walls;
mod window;
mod work;

pub use field::Field;
pub use footprint::Footprint;
pub(crate) use from_navmesh::changed_cells;
pub use goal::Goal;
pub(crate) use grid::Cells;
pub use grid::{CostGrid, FootprintId};
pub use grid_field::{GridField, GridFieldOptions};
pub use lane::Lane;
pub use layout::GridLayout;
pub use mesh_field::MeshField;
pub use sample::{FlowSample, FlowStatus};
pub use spawn::{Spawn, SpawnOptions};
pub(crate) use work::Work;
