//! Navmeshes: files, import and polygons
//!
//! A `wf_navmesh` is in a surface's local space, belongs to no world, and may be used from any
//! thread. Each one that a call returns must be destroyed. Surfaces share its data and keep what
//! they need, so it may be destroyed as soon as it has been handed over.

use std::ffi::c_char;
use std::sync::Arc;

use safer_ffi::derive_ReprC;

use super::bakes::wf_tile_range;
use super::geometry::{wf_local_bounds, wf_vec3};
use super::guard::{About, Outcome, guard};
use super::handles::wf_navmesh;
use super::memory::{
    Buffer, Out, SizedOut, array, definition, definition_type, file_name, growing_type, runs,
    size_field, twins, value, write_default,
};
use super::registry::Registry;
use super::status::wf_status;
use crate::navmesh::{ImportSettings, NavMesh};

/// In place of an index or an area type: there is none.
pub const WF_NONE: u32 = u32::MAX;

static NAVMESHES: Registry<NavMesh> = Registry::new(2, "navmesh");

impl wf_navmesh {
    pub(super) fn register(mesh: impl Into<Arc<NavMesh>>) -> Self {
        Self { id: NAVMESHES.insert(mesh.into()) }
    }

    pub(super) fn get(self) -> Outcome<Arc<NavMesh>> {
        NAVMESHES.get(self.id)
    }

    pub(super) fn get_all(name: &str, handles: &[Self]) -> Outcome<Vec<Arc<NavMesh>>> {
        let mut meshes = crate::error::reserve(name, handles.len())?;
        for (index, handle) in handles.iter().enumerate() {
            meshes.push(handle.get().about(format_args!("{name}[{index}]"))?);
        }
        Ok(meshes)
    }
}

/// How ready-made polygons are joined.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_import_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Vertices this close in plan view become one, and edges this close join. Default 0.01.
    pub weld_distance: f32,
    /// Edges join only where their heights differ by at most this. Default 0.4.
    pub step_height: f32,
    /// The distance that the polygons already keep from walls. Nothing is eroded. Default 0.5.
    pub agent_radius: f32,
    /// The headroom that they were made for. Default 2.
    pub agent_height: f32,
}
definition_type!(wf_import_settings, 20);

impl Default for wf_import_settings {
    fn default() -> Self {
        let ImportSettings { weld_distance, step_height, agent_radius, agent_height } =
            ImportSettings::default();
        Self { size: size_field::<Self>(), weld_distance, step_height, agent_radius, agent_height }
    }
}

impl From<wf_import_settings> for ImportSettings {
    fn from(own: wf_import_settings) -> Self {
        let wf_import_settings { size: _, weld_distance, step_height, agent_radius, agent_height } =
            own;
        Self { weld_distance, step_height, agent_radius, agent_height }
    }
}

/// What a navmesh holds.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_navmesh_info {
    /// Square metres in plan view, summed over storeys.
    pub walkable_area: f64,
    pub polygon_count: u32,
    /// The corners of all polygons together.
    pub corner_count: u32,
    /// The tiles that hold ground.
    pub tile_count: u32,
    /// The side of a tile, in metres.
    pub tile_side: f32,
    /// The smallest range that holds every tile; zeros if there are none.
    pub tiles: wf_tile_range,
    /// The box round all corners; zeros if there are none.
    pub bounds: wf_local_bounds,
    /// The radius of the agents that it was made for.
    pub agent_radius: f32,
    /// Their height.
    pub agent_height: f32,
}
growing_type!(wf_navmesh_info, 72);

/// A convex polygon. From each of its corners to the next, (x, z) turns counter-clockwise or runs
/// straight.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_polygon {
    /// Where its corners start in the array of corners.
    pub first_corner: u32,
    pub corner_count: u32,
    /// Its area type.
    pub area: u32,
    /// A number shared by exactly the polygons that are joined to it on foot.
    pub island: u32,
    pub reserved: [u32; 2],
}

/// A corner of a polygon.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_corner {
    pub position: wf_vec3,
    /// The index of the polygon across the edge to the next corner, or WF_NONE at a wall.
    pub neighbour: u32,
}

fn count_corners(mesh: &NavMesh) -> usize {
    mesh.polygons().map(|polygon| polygon.vertices().len()).sum()
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_import_settings(
    settings: *mut wf_import_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Makes a navmesh of one tile from another tool's polygons. `indices` holds one polygon after
/// another, and `polygon_sizes` the number of corners of each. `areas` is null, or has the area
/// type of each. Polygons may have either winding, may be concave, and need not share vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_import(
    vertices: *const wf_vec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    polygon_sizes: *const u32,
    areas: *const u8,
    polygon_count: u32,
    settings: *const wf_import_settings,
    navmesh: *mut wf_navmesh,
) -> wf_status {
    guard(|| {
        let settings = definition("settings", settings)?.into();
        let navmesh = Out::one("navmesh", navmesh)?;
        let vertices = twins("vertices", vertices, vertex_count)?;
        let sizes = array("polygon_sizes", polygon_sizes, polygon_count)?;
        let polygons = runs("polygon_sizes", array("indices", indices, index_count)?, sizes)?;
        let areas = array("areas", areas, if areas.is_null() { 0 } else { polygon_count })?;
        let mesh = NavMesh::from_polygons(vertices, &polygons, areas, &settings)?;
        navmesh.put(wf_navmesh::register(mesh))
    })
}

/// Reads the bytes of a navmesh file, checking all of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_from_bytes(
    bytes: *const u8,
    count: u32,
    navmesh: *mut wf_navmesh,
) -> wf_status {
    guard(|| {
        let (bytes, navmesh) = (array("bytes", bytes, count)?, Out::one("navmesh", navmesh)?);
        navmesh.put(wf_navmesh::register(NavMesh::from_bytes(bytes)?))
    })
}

/// Writes the bytes of a navmesh file. Equal meshes give equal bytes on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_to_bytes(
    navmesh: wf_navmesh,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> wf_status {
    guard(|| {
        Buffer::new("bytes", bytes, capacity, count)?.fill(navmesh.get()?.to_bytes().into_iter())
    })
}

/// Reads a navmesh file. `path` is UTF-8 on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_load(
    path: *const c_char,
    navmesh: *mut wf_navmesh,
) -> wf_status {
    guard(|| {
        let (path, navmesh) = (file_name("path", path)?, Out::one("navmesh", navmesh)?);
        navmesh.put(wf_navmesh::register(NavMesh::load(path)?))
    })
}

/// Writes a navmesh file. An existing file is replaced whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_save(navmesh: wf_navmesh, path: *const c_char) -> wf_status {
    guard(|| Ok(navmesh.get()?.save(file_name("path", path)?)?))
}

/// Joins parts that were baked with the same settings. Where two have a tile, the later wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_merge(
    parts: *const wf_navmesh,
    count: u32,
    result: *mut wf_navmesh,
) -> wf_status {
    guard(|| {
        let result = Out::one("result", result)?;
        let parts = wf_navmesh::get_all("parts", array("parts", parts, count)?)?;
        let parts: Vec<&NavMesh> = parts.iter().map(Arc::as_ref).collect();
        result.put(wf_navmesh::register(NavMesh::merge(&parts)?))
    })
}

/// Makes a navmesh of the part of another that is in `range`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_only_tiles(
    navmesh: wf_navmesh,
    range: *const wf_tile_range,
    result: *mut wf_navmesh,
) -> wf_status {
    guard(|| {
        let range = value("range", range)?.checked()?;
        Out::one("result", result)?.put(wf_navmesh::register(navmesh.get()?.only_tiles(range)))
    })
}

/// Makes a navmesh of the part of another that is not in `range`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_without_tiles(
    navmesh: wf_navmesh,
    range: *const wf_tile_range,
    result: *mut wf_navmesh,
) -> wf_status {
    guard(|| {
        let range = value("range", range)?.checked()?;
        Out::one("result", result)?.put(wf_navmesh::register(navmesh.get()?.without_tiles(range)))
    })
}

/// Reads what a navmesh holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_get_info(
    navmesh: wf_navmesh,
    info: *mut wf_navmesh_info,
    size: u32,
) -> wf_status {
    guard(|| {
        let mesh = navmesh.get()?;
        SizedOut::new("info", info, size)?.put(wf_navmesh_info {
            walkable_area: mesh.walkable_area(),
            polygon_count: mesh.polygon_count() as u32,
            corner_count: count_corners(&mesh) as u32,
            tile_count: mesh.tile_count() as u32,
            tile_side: mesh.tile_side(),
            tiles: mesh.tile_range().map(Into::into).unwrap_or_default(),
            bounds: mesh.bounds().map(Into::into).unwrap_or_default(),
            agent_radius: mesh.agent_radius(),
            agent_height: mesh.agent_height(),
        })
    })
}

/// Reads every polygon, with its corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_navmesh_get_polygons(
    navmesh: wf_navmesh,
    polygons: *mut wf_polygon,
    polygon_capacity: u32,
    polygon_count: *mut u32,
    corners: *mut wf_corner,
    corner_capacity: u32,
    corner_count: *mut u32,
) -> wf_status {
    guard(|| {
        let polygons = Buffer::new("polygons", polygons, polygon_capacity, polygon_count)?;
        let corners = Buffer::new("corners", corners, corner_capacity, corner_count)?;
        let mesh = navmesh.get()?;
        polygons.require(mesh.polygon_count()).and(corners.require(count_corners(&mesh)))?;
        let mut next = 0;
        polygons.items.put_all(mesh.polygons().map(|polygon| {
            let first = next;
            for (position, neighbour) in polygon.vertices().zip(polygon.neighbours()) {
                let neighbour = neighbour.map_or(WF_NONE, |index| index as u32);
                corners.items.set(next, wf_corner { position: position.into(), neighbour });
                next += 1;
            }
            wf_polygon {
                first_corner: first as u32,
                corner_count: (next - first) as u32,
                area: polygon.area(),
                island: polygon.island(),
                reserved: [0; 2],
            }
        }))
    })
}

/// Gives up a navmesh.
#[unsafe(no_mangle)]
pub extern "C" fn wf_navmesh_destroy(navmesh: wf_navmesh) -> wf_status {
    guard(|| NAVMESHES.remove(navmesh.id).map(drop))
}
