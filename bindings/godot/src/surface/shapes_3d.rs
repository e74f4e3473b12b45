//! Reads colliders, meshes, CSG and grid maps.

use glam::{Affine3A, Vec2, Vec3};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, HeightMapShape3D, Mesh, MeshInstance3D, MeshLibrary, MultiMeshInstance3D,
    Shape3D, SphereShape3D, StaticBody3D, WorldBoundaryShape3D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;
use wayfold::ErrorKind;
use wayfold::bake::{Source, Winding};

use super::scan::{Geometry, Haul};
use crate::complaint::Outcome;
use crate::space::{Point, affine_3d, unpack};

/// Metres from the middle to the side of the square that stands for an endless plane.
const PLANE_REACH: f32 = 50.0;

pub fn read(node: &Gd<Node>, haul: &mut Haul) -> Outcome {
    let Ok(node) = node.clone().try_cast::<Node3D>() else { return Ok(()) };
    let place = affine_3d(node.get_global_transform());
    let takes_meshes =
        matches!(haul.geometry, Geometry::Meshes | Geometry::Both) && node.is_visible_in_tree();
    if let Ok(body) = node.clone().try_cast::<StaticBody3D>() {
        if collides(haul, body.get_collision_layer()) {
            return read_body(&body, place, haul);
        }
    } else if let Ok(instance) = node.clone().try_cast::<MeshInstance3D>() {
        if let Some(mesh) = instance.get_mesh().filter(|_| takes_meshes) {
            return add_mesh(&mesh, place, haul);
        }
        if haul.geometry == Geometry::Automatic && instance.is_visible_in_tree() && !has_body(&node)
        {
            haul.bare_meshes.push(instance);
        }
    } else if let Ok(instances) = node.clone().try_cast::<MultiMeshInstance3D>() {
        if takes_meshes {
            return read_instances(&instances, place, haul);
        }
    } else if node.is_class("CSGShape3D") {
        return read_csg(node, place, takes_meshes, haul);
    } else if node.is_class("GridMap") {
        return read_grid_map(node, place, takes_meshes, haul);
    }
    Ok(())
}

/// Whether a mesh is the picture of a body or an area, or has a body as imported levels do.
fn has_body(mesh: &Gd<Node3D>) -> bool {
    let near =
        mesh.get_parent().into_iter().chain(mesh.get_children().iter_shared()).collect::<Vec<_>>();
    near.iter().any(|node| node.is_class("CollisionObject3D"))
}

pub fn read_mesh(instance: &Gd<MeshInstance3D>, haul: &mut Haul) -> Outcome {
    let place = affine_3d(instance.get_global_transform());
    instance.get_mesh().map_or(Ok(()), |mesh| add_mesh(&mesh, place, haul))
}

fn collides(haul: &Haul, layers: u32) -> bool {
    haul.geometry != Geometry::Meshes && layers & haul.collision_mask != 0
}

fn read_body(body: &Gd<StaticBody3D>, place: Affine3A, haul: &mut Haul) -> Outcome {
    for &owner in body.get_shape_owners().as_slice() {
        let owner = owner as u32;
        if !body.is_shape_owner_disabled(owner) {
            let place = place * affine_3d(body.shape_owner_get_transform(owner));
            (0..body.shape_owner_get_shape_count(owner))
                .filter_map(|index| body.shape_owner_get_shape(owner, index))
                .try_for_each(|shape| add_shape(&shape, place, haul))?;
        }
    }
    Ok(())
}

fn read_instances(node: &Gd<MultiMeshInstance3D>, place: Affine3A, haul: &mut Haul) -> Outcome {
    let Some(instances) = node.get_multimesh() else { return Ok(()) };
    let Some(mesh) = instances.get_mesh() else { return Ok(()) };
    let count = match instances.get_visible_instance_count() {
        -1 => instances.get_instance_count(),
        count => count,
    };
    // The buffer is there even without a renderer, which `get_instance_transform` is not.
    let buffer = instances.get_buffer();
    let stride = (buffer.len() / instances.get_instance_count().max(1) as usize).max(12);
    buffer.as_slice().chunks_exact(stride).take(count as usize).try_for_each(|rows| {
        let columns = std::array::from_fn(|index| rows[index % 3 * 4 + index / 3]);
        add_mesh(&mesh, place * Affine3A::from_cols_array(&columns), haul)
    })
}

// CSG and GridMap are optional modules of the engine, so they are called by name.
fn read_csg(mut node: Gd<Node3D>, place: Affine3A, takes_meshes: bool, haul: &mut Haul) -> Outcome {
    let is_solid = node.get("use_collision").booleanize()
        && collides(haul, node.get("collision_layer").try_to().unwrap_or(0));
    let is_scenery = haul.geometry == Geometry::Automatic
        && !node.get("use_collision").booleanize()
        && node.is_visible_in_tree();
    if !node.call("is_root_shape", &[]).booleanize() || !(is_solid || is_scenery || takes_meshes) {
        return Ok(());
    }
    // Godot makes the mesh at the end of the frame in which the shapes changed.
    if node.has_method("_update_shape") {
        node.call("_update_shape", &[]);
    }
    let parts = node.call("get_meshes", &[]).try_to::<VarArray>().unwrap_or_default();
    match parts.get(1).and_then(|mesh| mesh.try_to().ok()) {
        Some(mesh) => add_mesh(&mesh, place, haul),
        None => Ok(()),
    }
}

fn read_grid_map(
    mut map: Gd<Node3D>,
    place: Affine3A,
    takes_meshes: bool,
    haul: &mut Haul,
) -> Outcome {
    let Ok(library) = map.get("mesh_library").try_to::<Gd<MeshLibrary>>() else { return Ok(()) };
    let takes_shapes = collides(haul, map.get("collision_layer").to());
    let (items, scale) = (library.get_item_list(), map.get("cell_scale").to::<f32>());
    for cell in map.call("get_used_cells", &[]).to::<Array<Vector3i>>().iter_shared() {
        let cell = [cell.to_variant()];
        let item: i32 = map.call("get_cell_item", &cell).to();
        if !items.contains(item) {
            continue;
        }
        let basis = map.call("get_cell_item_basis", &cell).to::<Basis>() * scale;
        let place =
            place * affine_3d(Transform3D::new(basis, map.call("map_to_local", &cell).to()));
        let shapes: Vec<Variant> = library.get_item_shapes(item).iter_shared().collect();
        for [shape, offset] in shapes.as_chunks().0.iter().filter(|_| takes_shapes) {
            if let Ok(shape) = shape.try_to() {
                add_shape(&shape, place * affine_3d(offset.to()), haul)?;
            }
        }
        let stands_in = haul.geometry == Geometry::Automatic && takes_shapes && shapes.is_empty();
        if let Some(mesh) = library.get_item_mesh(item).filter(|_| takes_meshes || stands_in) {
            add_mesh(&mesh, place * affine_3d(library.get_item_mesh_transform(item)), haul)?;
        }
    }
    Ok(())
}

fn add_mesh(mesh: &Gd<Mesh>, place: Affine3A, haul: &mut Haul) -> Outcome {
    haul.add_shared(mesh.instance_id(), place, &|| {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        let array_mesh = mesh.clone().try_cast::<ArrayMesh>().ok();
        for surface in 0..mesh.get_surface_count() {
            let kind = array_mesh.as_ref().map(|mesh| mesh.surface_get_primitive_type(surface));
            let arrays = mesh.surface_get_arrays(surface);
            let array = |which: ArrayType| arrays.get(which.to_index()).unwrap_or_default();
            let points =
                array(ArrayType::VERTEX).try_to::<PackedVector3Array>().unwrap_or_default();
            let first = vertices.len() as u32;
            let own: Vec<u32> = match array(ArrayType::INDEX).try_to::<PackedInt32Array>() {
                Ok(own) if !own.is_empty() => {
                    own.as_slice().iter().map(|&index| first.wrapping_add(index as u32)).collect()
                }
                _ => (first..first + points.len() as u32).collect(),
            };
            match kind.unwrap_or(PrimitiveType::TRIANGLES) {
                PrimitiveType::TRIANGLES => indices.extend(own.as_chunks::<3>().0),
                PrimitiveType::TRIANGLE_STRIP => {
                    indices.extend(own.windows(3).enumerate().map(|(index, corners)| {
                        [corners[index % 2], corners[1 - index % 2], corners[2]]
                    }));
                }
                _ => continue,
            }
            vertices.extend(unpack(points.as_slice()));
        }
        triangles(&vertices, &indices)
    })
}

fn triangles(vertices: &[Vec3], indices: &[[u32; 3]]) -> Outcome<Option<Source>> {
    Ok((!indices.is_empty())
        .then(|| Source::mesh(vertices, indices, Winding::Reversed))
        .transpose()?)
}

fn add_shape(shape: &Gd<Shape3D>, mut place: Affine3A, haul: &mut Haul) -> Outcome {
    if let Ok(map) = shape.clone().try_cast::<HeightMapShape3D>() {
        // It is centred, and `height_map` mirrors it.
        let [x, z] = [map.get_map_width(), map.get_map_depth()].map(|side| (side - 1) as f32 / 2.0);
        place *= Affine3A::from_translation(Vec3::new(x, 0.0, -z))
            * Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    }
    haul.add_shared(shape.instance_id(), place, &|| convert(shape.clone()))
}

fn convert(shape: Gd<Shape3D>) -> Outcome<Option<Source>> {
    let source = match_class! { shape,
        shape @ BoxShape3D => Source::cuboid(shape.get_size().to_world() / 2.0)?,
        shape @ SphereShape3D => Source::sphere(shape.get_radius())?,
        shape @ CapsuleShape3D => Source::capsule(shape.get_radius(), shape.get_height())?,
        shape @ CylinderShape3D => Source::cylinder(shape.get_radius(), shape.get_height())?,
        shape @ ConvexPolygonShape3D => return hull(&unpack(shape.get_points().as_slice())),
        shape @ ConcavePolygonShape3D => return faces(&shape),
        shape @ HeightMapShape3D => return height_map(&shape),
        shape @ WorldBoundaryShape3D => return plane(shape.get_plane()),
        _ => return Ok(None),
    };
    Ok(Some(source))
}

fn hull(points: &[Vec3]) -> Outcome<Option<Source>> {
    // Godot allows a hull with no area, which is in nobody's way.
    let is_sound = points.iter().all(|point| point.abs().max_element() < 1e9);
    match Source::convex_hull(points) {
        Err(error) if is_sound && error.kind() == ErrorKind::InvalidArgument => Ok(None),
        hull => Ok(Some(hull?)),
    }
}

fn faces(shape: &Gd<ConcavePolygonShape3D>) -> Outcome<Option<Source>> {
    let vertices = unpack(shape.get_faces().as_slice());
    let firsts = (0..vertices.len() as u32 / 3).map(|face| 3 * face);
    let mut indices: Vec<_> = firsts.map(|first| [first, first + 1, first + 2]).collect();
    if shape.is_backface_collision_enabled() {
        indices.extend(indices.clone().into_iter().map(|[a, b, c]| [a, c, b]));
    }
    triangles(&vertices, &indices)
}

/// Mirrored in x, since Godot splits each square along the other diagonal than the library does.
fn height_map(shape: &Gd<HeightMapShape3D>) -> Outcome<Option<Source>> {
    let (columns, rows) = (shape.get_map_width() as usize, shape.get_map_depth() as usize);
    let mut heights = shape.get_map_data().to_vec();
    heights.chunks_mut(columns.max(1)).for_each(<[f32]>::reverse);
    if heights.iter().all(|height| height.is_finite()) {
        return Ok(Some(Source::heightfield(columns, rows, Vec2::ONE, &heights)?));
    }
    // A height that is not a number is a hole.
    let vertex = |(index, &height): (usize, &f32)| {
        let height = if height.is_finite() { height } else { 0.0 };
        Vec3::new((index % columns) as f32, height, (index / columns) as f32)
    };
    let squares = (0..heights.len() - columns).filter(|index| index % columns + 1 < columns);
    let indices: Vec<_> = squares
        .flat_map(|at| [[at, at + 1, at + columns + 1], [at, at + columns + 1, at + columns]])
        .filter(|corners| corners.iter().all(|&corner| heights[corner].is_finite()))
        .map(|corners| corners.map(|corner| corner as u32))
        .collect();
    triangles(&heights.iter().enumerate().map(vertex).collect::<Vec<_>>(), &indices)
}

fn plane(plane: Plane) -> Outcome<Option<Source>> {
    let normal = plane.normal.to_world().normalize_or(Vec3::Y);
    let (along, across) = normal.any_orthonormal_pair();
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
        .map(|(a, b)| normal * plane.d + (along * a + across * b) * PLANE_REACH);
    triangles(&corners, &[[0, 1, 2], [0, 2, 3]])
}
