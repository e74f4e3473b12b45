//! Baking
//!
//! A bake makes a navmesh for each of up to 16 agent sizes; the index of a size is its agent type.
//! With `size_count` 0 it uses one default size. A bake that finds no ground fails and says why.
//! While a blocking call runs, other threads' path, point and ray queries use the old navmeshes,
//! and their other calls wait.

use safer_ffi::derive_ReprC;

use super::geometry::{wf_local_bounds, wf_world_bounds};
use super::guard::{About, Outcome, guard};
use super::handles::{wf_job, wf_surface, wf_world};
use super::memory::{
    Input, Out, definition, definition_type, definitions, size_field, write_default,
};
use super::status::wf_status;
use crate::bake::{AgentSize, BakeSettings, BakeVolume, LinkSettings};
use crate::navmesh::TileRange;
use crate::world::BakeOptions;

/// Which part of the level a bake covers.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_bake_volume {
    /// All of every source.
    Everything = 0,
    /// `build_bounds`. The world box that collects sources is derived from it.
    Local = 1,
    /// `collect_bounds` and `build_bounds`, given separately.
    Separate = 2,
}

/// A rectangle of tiles, with both corners included. Tile (x, z) starts x and z tile sides from
/// the surface's origin.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_tile_range {
    pub min_x: i32,
    pub min_z: i32,
    pub max_x: i32,
    pub max_z: i32,
}

impl Input for wf_tile_range {}

impl From<TileRange> for wf_tile_range {
    fn from(range: TileRange) -> Self {
        let ([min_x, min_z], [max_x, max_z]) = (range.min(), range.max());
        Self { min_x, min_z, max_x, max_z }
    }
}

impl wf_tile_range {
    pub(super) fn checked(self) -> crate::Result<TileRange> {
        TileRange::new([self.min_x, self.min_z], [self.max_x, self.max_z])
    }
}

/// The body that a navmesh is made for.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_agent_size {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Metres kept from walls and ledges. Default 0.5.
    pub radius: f32,
    /// Metres of headroom needed. Default 2.
    pub height: f32,
    /// The highest step, in metres. Default 0.4.
    pub climb: f32,
    /// The steepest slope, in degrees, up to 85. Default 45.
    pub slope: f32,
}
definition_type!(wf_agent_size, 20);

impl Default for wf_agent_size {
    fn default() -> Self {
        let AgentSize { radius, height, climb, slope } = AgentSize::default();
        Self { size: size_field::<Self>(), radius, height, climb, slope }
    }
}

/// What a surface is baked with. Later edits of its sources use the same.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_bake_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// The side of a cell in plan view. Half the agent radius suits most levels. Default 0.25.
    pub cell_size: f32,
    /// Surfaces closer than this in height merge. Default 0.1.
    pub cell_height: f32,
    /// Cells along the side of a tile, from 8 to 1024. Default 128.
    pub tile_size: u32,
    /// Cells by which an outline may be pulled away from a wall to save vertices. Default 0.5.
    pub edge_error: f32,
    /// Islands with fewer square metres than this are dropped. The default, -1, stands for 1,
    /// or for a small agent, a square of four radii or four cells, whichever is larger.
    pub minimum_island_area: f32,
    /// Which of the next two boxes count. By default neither.
    pub volume: wf_bake_volume,
    /// Sources that do not touch this are left out.
    pub collect_bounds: wf_world_bounds,
    /// The mesh is cut off at this.
    pub build_bounds: wf_local_bounds,
    /// Only these tiles are baked, each exactly as in a whole bake. Default all.
    pub tiles: wf_tile_range,
    /// Flag: generate jump and drop links, within the limits below. Default 0.
    pub generate_links: u32,
    /// The highest drop, in metres; 0 for none. Default 3.
    pub drop_height: f32,
    /// The widest gap of a jump, in metres; 0 for none. Default 2.
    pub jump_distance: f32,
    /// Metres between links along a ledge. Default 2.
    pub link_spacing: f32,
    /// The area type of the links. Default 0.
    pub link_area: u32,
    /// Metres that a jump lifts the feet at most. Above 0, links follow arcs that are clear of the
    /// sources, and also lead up ledges and over low walls. Default 0.
    pub jump_height: f32,
}
definition_type!(wf_bake_settings, 112, volume: wf_bake_volume);

impl Default for wf_bake_settings {
    fn default() -> Self {
        let (fineness, links) = (BakeSettings::default(), LinkSettings::default());
        Self {
            size: size_field::<Self>(),
            cell_size: fineness.cell_size,
            cell_height: fineness.cell_height,
            tile_size: fineness.tile_size,
            edge_error: fineness.edge_error,
            minimum_island_area: fineness.minimum_island_area,
            volume: wf_bake_volume::Everything,
            collect_bounds: wf_world_bounds::default(),
            build_bounds: wf_local_bounds::default(),
            tiles: TileRange::ALL.into(),
            generate_links: 0,
            drop_height: links.drop_height,
            jump_distance: links.jump_distance,
            link_spacing: links.spacing,
            link_area: links.area,
            jump_height: links.jump_height,
        }
    }
}

pub(super) unsafe fn bake_options(
    settings: *const wf_bake_settings,
    sizes: *const wf_agent_size,
    size_count: u32,
) -> Outcome<BakeOptions> {
    let own = definition("settings", settings)?;
    let mut sizes = definitions("sizes", sizes, size_count, |size| {
        let wf_agent_size { size: _, radius, height, climb, slope } = size;
        AgentSize { radius, height, climb, slope }
    })?;
    if sizes.is_empty() {
        sizes.push(AgentSize::default());
    }
    let build = || own.build_bounds.checked().about("settings.build_bounds");
    Ok(BakeOptions {
        settings: BakeSettings {
            cell_size: own.cell_size,
            cell_height: own.cell_height,
            tile_size: own.tile_size,
            edge_error: own.edge_error,
            minimum_island_area: own.minimum_island_area,
        },
        sizes,
        volume: match own.volume {
            wf_bake_volume::Everything => BakeVolume::Everything,
            wf_bake_volume::Local => BakeVolume::Local(build()?),
            wf_bake_volume::Separate => BakeVolume::Separate {
                collect: own.collect_bounds.checked().about("settings.collect_bounds")?,
                build: build()?,
            },
        },
        tiles: own.tiles.checked().about("settings.tiles")?,
        links: (own.generate_links != 0).then_some(LinkSettings {
            drop_height: own.drop_height,
            jump_distance: own.jump_distance,
            jump_height: own.jump_height,
            spacing: own.link_spacing,
            area: own.link_area,
        }),
    })
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_agent_size(
    agent_size: *mut wf_agent_size,
    size: u32,
) -> wf_status {
    guard(|| write_default("agent_size", agent_size, size))
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_bake_settings(
    settings: *mut wf_bake_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Bakes a surface from its sources, and waits for the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_bake(
    world: wf_world,
    surface: wf_surface,
    settings: *const wf_bake_settings,
    sizes: *const wf_agent_size,
    size_count: u32,
) -> wf_status {
    guard(|| {
        let options = bake_options(settings, sizes, size_count)?;
        world.change(|world| world.bake(surface.into(), options))
    })
}

/// Starts a bake. The old navmeshes serve until it takes effect. If a build is already running
/// on the surface, this one follows it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_start_bake(
    world: wf_world,
    surface: wf_surface,
    settings: *const wf_bake_settings,
    sizes: *const wf_agent_size,
    size_count: u32,
    job: *mut wf_job,
) -> wf_status {
    guard(|| {
        let options = bake_options(settings, sizes, size_count)?;
        Out::one("job", job)?.put(world.change(|world| world.start_bake(surface.into(), options))?)
    })
}

/// Makes all pending edits take effect now. Only the tiles that they touch are rebuilt.
#[unsafe(no_mangle)]
pub extern "C" fn wf_surface_rebuild(world: wf_world, surface: wf_surface) -> wf_status {
    guard(|| world.change(|world| world.rebuild(surface.into())))
}

/// Starts a rebuild. If it is cancelled or fails, the edits stay pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_surface_start_rebuild(
    world: wf_world,
    surface: wf_surface,
    job: *mut wf_job,
) -> wf_status {
    guard(|| Out::one("job", job)?.put(world.change(|world| world.start_rebuild(surface.into()))?))
}
