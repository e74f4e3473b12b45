//! Cost grids
//!
//! Square cells in the x-z plane, row after row. A cell has the cost of a metre, from 1 to 255, or
//! 0 if it is blocked. A grid on a surface is laid out in that surface's local space, moves and is
//! removed with it, and its agents can follow its fields. The surface's obstacles block its cells.
//! With a null surface it is in world space.

use safer_ffi::derive_ReprC;

use crate::UVec2;
use crate::ffi::geometry::wf_vec3;
use crate::ffi::guard::{Outcome, fail, guard};
use crate::ffi::handles::{wf_surface, wf_world};
use crate::ffi::memory::{Input, Out, array, value};
use crate::ffi::queries::{query_options, wf_query_settings};
use crate::ffi::status::wf_status;
use crate::flow::{CostGrid, GridLayout};
use crate::navmesh::NavMesh;
use crate::world::GridHandle;

/// What it costs to cross each cell of some ground.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_grid {
    pub id: u64,
}
convert!(wf_grid: GridHandle);

/// Where a grid's cells lie.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_grid_layout {
    /// The corner with the lowest x and z. Its y is the height at which the grid lies.
    pub origin: wf_vec3,
    /// Metres.
    pub cell_size: f32,
    /// Columns along x and rows along z, each from 1 to 8,192.
    pub width: u32,
    pub height: u32,
}
impl Input for wf_grid_layout {}

impl From<wf_grid_layout> for GridLayout {
    fn from(wf_grid_layout { origin, cell_size, width, height }: wf_grid_layout) -> Self {
        Self { origin: origin.into(), cell_size, width, height }
    }
}

impl From<GridLayout> for wf_grid_layout {
    fn from(GridLayout { origin, cell_size, width, height }: GridLayout) -> Self {
        Self { origin: origin.into(), cell_size, width, height }
    }
}

/// A rectangle of a grid's cells.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_cell_range {
    /// Its first cell.
    pub column: u32,
    pub row: u32,
    /// In cells.
    pub width: u32,
    pub height: u32,
}

unsafe fn add(
    world: wf_world,
    surface: wf_surface,
    grid: *mut wf_grid,
    make: impl FnOnce() -> Outcome<CostGrid>,
) -> Outcome {
    let (grid, made) = (Out::one("grid", grid)?, make()?);
    grid.put(world.change(|world| world.add_grid((surface.id != 0).then(|| surface.into()), made))?)
}

/// Adds a grid with a cost for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_grid_add(
    world: wf_world,
    surface: wf_surface,
    layout: *const wf_grid_layout,
    costs: *const u8,
    cost_count: u32,
    grid: *mut wf_grid,
) -> wf_status {
    guard(|| {
        add(world, surface, grid, || {
            Ok(CostGrid::new(value("layout", layout)?.into(), array("costs", costs, cost_count)?)?)
        })
    })
}

/// Adds a grid from a tile map: a cell with tile n costs `tile_costs[n]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_grid_add_from_tiles(
    world: wf_world,
    surface: wf_surface,
    layout: *const wf_grid_layout,
    tiles: *const u32,
    tile_count: u32,
    tile_costs: *const u8,
    tile_cost_count: u32,
    grid: *mut wf_grid,
) -> wf_status {
    guard(|| {
        add(world, surface, grid, || {
            let (tiles, costs) = (
                array("tiles", tiles, tile_count)?,
                array("tile_costs", tile_costs, tile_cost_count)?,
            );
            Ok(CostGrid::from_tiles(value("layout", layout)?.into(), tiles, costs)?)
        })
    })
}

/// Samples without holding the world.
unsafe fn add_sampled(
    world: wf_world,
    settings: *const wf_query_settings,
    grid: *mut wf_grid,
    lay_out: impl FnOnce(&NavMesh) -> Outcome<GridLayout>,
) -> Outcome {
    let (options, grid) = (query_options(settings)?, Out::one("grid", grid)?);
    let (surface, agent_type) = (options.surface.unwrap_or_default(), options.agent_type);
    let mesh = world.ask(|world| Ok(world.pathfinder(surface, agent_type)?.mesh().clone()))?;
    let made = CostGrid::from_navmesh_with_layout(&mesh, lay_out(&mesh)?, &options.path.filter)?;
    grid.put(world.change(|world| world.add_grid_following(Some(surface), Some(agent_type), made))?)
}

/// Adds a grid on `settings.surface` that covers its navmesh as that is now, and follows its
/// changes there. A cell is open if its middle is on open ground, and costs what its area does,
/// rounded to a whole number. Where storeys stack, the one nearest to the local `height` counts.
/// `settings.clearance` is not used, since each field on a grid has its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_grid_add_from_navmesh(
    world: wf_world,
    cell_size: f32,
    height: f32,
    settings: *const wf_query_settings,
    grid: *mut wf_grid,
) -> wf_status {
    guard(|| {
        add_sampled(world, settings, grid, |mesh| Ok(GridLayout::over(mesh, cell_size, height)?))
    })
}

/// As `wf_grid_add_from_navmesh`, with these cells and at the height of their origin. They may
/// cover part of the navmesh, or ground whose tiles are loaded later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_grid_add_from_navmesh_with_layout(
    world: wf_world,
    layout: *const wf_grid_layout,
    settings: *const wf_query_settings,
    grid: *mut wf_grid,
) -> wf_status {
    guard(|| add_sampled(world, settings, grid, |_| Ok(value("layout", layout)?.into())))
}

/// Removes a grid with its footprints and fields.
#[unsafe(no_mangle)]
pub extern "C" fn wf_grid_remove(world: wf_world, grid: wf_grid) -> wf_status {
    guard(|| world.change(|world| world.remove_grid(grid.into())))
}

/// Reads where a grid's cells lie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_grid_get_layout(
    world: wf_world,
    grid: wf_grid,
    layout: *mut wf_grid_layout,
) -> wf_status {
    guard(|| {
        Out::one("layout", layout)?
            .put(world.ask(|world| Ok(world.cost_grid(grid.into())?.layout()))?)
    })
}

/// Replaces the ground's costs in a range of cells. Footprints stay. On a sampled grid these costs
/// outlast changes of the navmesh, but a cell is blocked while it has lost its ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_grid_set_costs(
    world: wf_world,
    grid: wf_grid,
    range: wf_cell_range,
    costs: *const u8,
    cost_count: u32,
) -> wf_status {
    guard(|| {
        let costs = array("costs", costs, cost_count)?;
        let (corner, size) =
            (UVec2::new(range.column, range.row), UVec2::new(range.width, range.height));
        world.change_scene(|world| world.set_grid_costs(grid.into(), corner, size, costs))
    })
}

/// Reads the costs of a range of cells, with the footprints on them. Outside the grid they are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_grid_get_costs(
    world: wf_world,
    grid: wf_grid,
    range: wf_cell_range,
    costs: *mut u8,
    cost_count: u32,
) -> wf_status {
    guard(|| {
        let (costs, wf_cell_range { column, row, width, height }) =
            (Out::many("costs", costs, cost_count)?, range);
        if width.checked_mul(height) != Some(cost_count) {
            fail!(InvalidArgument, "cost_count is {cost_count} for {width} by {height} cells");
        }
        world.read(|world| {
            let grid = world.cost_grid(grid.into())?;
            let cell = |index: u32| {
                UVec2::new(column, row).saturating_add(UVec2::new(index % width, index / width))
            };
            costs.put_all((0..cost_count).map(|index| grid.cost(cell(index))))
        })
    })
}
