//! Sources
//!
//! The geometry that a bake reads. It is copied, and a change takes effect with the surface's next
//! build. Outlines and grids are flat, and are baked exactly; all others go through voxels. One
//! surface cannot mix the two.

use safer_ffi::derive_ReprC;

use super::geometry::{wf_transform, wf_vec2, wf_vec3};
use super::guard::{Outcome, fail, guard};
use super::handles::{wf_source, wf_surface, wf_world};
use super::memory::{
    Out, array, definition, definition_type, runs, size_field, twins, value, write_default,
};
use super::status::wf_status;
use crate::bake::{Role, Source, Winding};

/// Area types are numbered from 0 up to, but not including, this.
pub const WF_AREA_COUNT: usize = 32;
/// In a grid, a cell that is not part of the source.
pub const WF_BLOCKED_CELL: u8 = 255;
const _: () =
    assert!(WF_AREA_COUNT == crate::navmesh::AREA_COUNT && WF_BLOCKED_CELL == Source::BLOCKED);

/// Which side of a triangle a, b, c is its front. A mirroring transform is allowed for.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_winding {
    /// A floor has `cross(b - a, c - a).y > 0`, as in Unity, OBJ and glTF.
    Standard = 0,
    /// A floor has `cross(b - a, c - a).y < 0`, as in Godot.
    Reversed = 1,
}
mirror!(wf_winding, Winding: Standard, Reversed);

/// What a source does to the navmesh.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum wf_role {
    /// It is walked on and walked round. Parts that are closed and face outward are filled.
    Solid = 0,
    /// As a solid, but closed parts stay walkable inside.
    Hollow = 1,
    /// The ground inside it takes its area type. Of two, the later source wins.
    AreaVolume = 2,
    /// The ground inside it is removed, and agents keep their radius from it.
    RemovalVolume = 3,
    /// As solid, but nobody walks on it, as on water or a roof.
    Unwalkable = 4,
}
mirror!(wf_role, Role: Solid, Hollow, AreaVolume, RemovalVolume, Unwalkable);

/// What all kinds of source have.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_source_settings {
    /// The size of this struct, which its default fills in.
    pub size: u32,
    /// Places it in the world. By default it stays as it is.
    pub transform: wf_transform,
    /// The area type of the ground on it. Where two coincide, the higher wins. Default 0.
    pub area: u32,
    /// Default solid. A mesh that is a volume must be closed and face outward.
    pub role: wf_role,
    /// Only for meshes. Default standard.
    pub winding: wf_winding,
}
definition_type!(wf_source_settings, 64, role: wf_role, winding: wf_winding);

impl Default for wf_source_settings {
    fn default() -> Self {
        Self {
            size: size_field::<Self>(),
            transform: wf_transform::default(),
            area: 0,
            role: Role::default().into(),
            winding: Winding::default().into(),
        }
    }
}

/// The shape is made before the world is locked, since a large one takes time.
unsafe fn add(
    world: wf_world,
    surface: wf_surface,
    settings: *const wf_source_settings,
    source: *mut wf_source,
    make: impl FnOnce(Winding) -> crate::Result<Source>,
) -> Outcome {
    let (settings, source) = (definition("settings", settings)?, Out::one("source", source)?);
    let made = make(settings.winding.into())?
        .with_transform(settings.transform.into())?
        .with_area(settings.area)?
        .with_role(settings.role.into())?;
    source.put(world.change(|world| world.add_source(surface.into(), made))?)
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_default_source_settings(
    settings: *mut wf_source_settings,
    size: u32,
) -> wf_status {
    guard(|| write_default("settings", settings, size))
}

/// Adds a triangle mesh, with three indices a triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_mesh(
    world: wf_world,
    surface: wf_surface,
    vertices: *const wf_vec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| {
        let vertices = twins("vertices", vertices, vertex_count)?;
        let (triangles, []) = array("indices", indices, index_count)?.as_chunks() else {
            fail!(InvalidArgument, "index_count is {index_count}; it must be a multiple of 3");
        };
        add(world, surface, settings, source, |winding| Source::mesh(vertices, triangles, winding))
    })
}

/// Adds a box centred on its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_cuboid(
    world: wf_world,
    surface: wf_surface,
    half_extents: wf_vec3,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| add(world, surface, settings, source, |_| Source::cuboid(half_extents.into())))
}

/// Adds a sphere centred on its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_sphere(
    world: wf_world,
    surface: wf_surface,
    radius: f32,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| add(world, surface, settings, source, |_| Source::sphere(radius)))
}

/// Adds a capsule along y, centred on its origin. `height` includes both caps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_capsule(
    world: wf_world,
    surface: wf_surface,
    radius: f32,
    height: f32,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| add(world, surface, settings, source, |_| Source::capsule(radius, height)))
}

/// Adds a cylinder along y, centred on its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_cylinder(
    world: wf_world,
    surface: wf_surface,
    radius: f32,
    height: f32,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| add(world, surface, settings, source, |_| Source::cylinder(radius, height)))
}

/// Adds the smallest convex solid that holds up to 65,536 points, which are not all on one line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_convex_hull(
    world: wf_world,
    surface: wf_surface,
    points: *const wf_vec3,
    point_count: u32,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| {
        let points = twins("points", points, point_count)?;
        add(world, surface, settings, source, |_| Source::convex_hull(points))
    })
}

/// Adds terrain whose sample `heights[row * columns + column]` lies at `x = column * spacing.x`
/// and `z = row * spacing.y`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_heightfield(
    world: wf_world,
    surface: wf_surface,
    columns: u32,
    rows: u32,
    spacing: wf_vec2,
    heights: *const f32,
    height_count: u32,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| {
        let heights = array("heights", heights, height_count)?;
        add(world, surface, settings, source, |_| {
            Source::heightfield(columns as usize, rows as usize, spacing.into(), heights)
        })
    })
}

/// Adds a flat shape. `points` holds one ring after another, in either winding, and `ring_sizes`
/// the number of points in each. The first ring is the outline, and the rest are holes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_outline(
    world: wf_world,
    surface: wf_surface,
    points: *const wf_vec2,
    point_count: u32,
    ring_sizes: *const u32,
    ring_count: u32,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| {
        let points = twins("points", points, point_count)?;
        let rings = runs("ring_sizes", points, array("ring_sizes", ring_sizes, ring_count)?)?;
        let Some((outline, holes)) = rings.split_first() else {
            fail!(InvalidArgument, "ring_count is 0; the first ring is the outline");
        };
        add(world, surface, settings, source, |_| Source::outline(outline, holes))
    })
}

/// Adds a flat grid of square cells, row after row. A cell is its area type or WF_BLOCKED_CELL;
/// those of type 0 take the area of the settings. Columns run along x, and rows along z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_add_grid(
    world: wf_world,
    surface: wf_surface,
    columns: u32,
    rows: u32,
    cell_side: f32,
    cells: *const u8,
    cell_count: u32,
    settings: *const wf_source_settings,
    source: *mut wf_source,
) -> wf_status {
    guard(|| {
        let cells = array("cells", cells, cell_count)?;
        add(world, surface, settings, source, |_| Source::grid(columns, rows, cell_side, cells))
    })
}

/// Gives a source a new transform in world space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wf_source_set_transform(
    world: wf_world,
    source: wf_source,
    transform: *const wf_transform,
) -> wf_status {
    guard(|| {
        let transform = value("transform", transform)?.into();
        world.change(|world| world.move_source(source.into(), transform))
    })
}

/// Removes a source.
#[unsafe(no_mangle)]
pub extern "C" fn wf_source_remove(world: wf_world, source: wf_source) -> wf_status {
    guard(|| world.change(|world| world.remove_source(source.into())))
}
