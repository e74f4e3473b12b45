//! Makes a navmesh from one of Godot's own. Their classes are called by name, since an engine can
//! be built without them.

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use wayfold::bake::AgentSize;
use wayfold::navmesh::{ImportSettings, NavMesh};

use crate::complaint::{Outcome, refuse};
use crate::space::{Space, affine_of, pose_of, unpack};
use crate::spatial::Spatial;

/// The vertices and polygons of a `NavigationMesh` or a `NavigationPolygon`.
pub fn polygons_of(resource: &Gd<Object>) -> (Vec<Vec3>, Vec<Vec<u32>>) {
    let mut resource = resource.clone();
    let vertices = resource.call("get_vertices", &[]);
    let vertices = match vertices.get_type() {
        VariantType::PACKED_VECTOR2_ARRAY => unpack(vertices.to::<PackedVector2Array>().as_slice()),
        _ => unpack(vertices.to::<PackedVector3Array>().as_slice()),
    };
    let polygons = (0..resource.call("get_polygon_count", &[]).to::<i32>()).map(|index| {
        let corners = resource.call("get_polygon", &[index.to_variant()]).to::<PackedInt32Array>();
        corners.as_slice().iter().map(|&corner| corner as u32).collect()
    });
    (vertices, polygons.collect())
}

/// `from` is a region, or a resource in the space of the surface, which is at `surface`.
pub fn import(
    from: Option<Gd<Object>>,
    space: Space,
    surface: Affine3A,
    size: AgentSize,
) -> Outcome<NavMesh> {
    let (class, property) = space
        .pick(("NavigationPolygon", "navigation_polygon"), ("NavigationMesh", "navigation_mesh"));
    let region = from.clone().and_then(|from| Spatial::new(from.try_cast().ok()?, space));
    let (resource, place) = match region {
        Some(region) if region.node().is_inside_tree() => {
            (region.node().get(property).try_to().ok(), region.transform())
        }
        _ => (from, surface),
    };
    let Some(resource) = resource.filter(|resource| resource.is_class(class)) else {
        let suffix = space.suffix();
        refuse!(
            "only a {class}, or a NavigationRegion{suffix} in the tree that has one, can be imported"
        );
    };
    let (mut vertices, polygons) = polygons_of(&resource);
    if polygons.is_empty() {
        refuse!("the {class} has no polygons; bake it first");
    }
    let change = affine_of(pose_of(surface)?).inverse() * place;
    vertices.iter_mut().for_each(|vertex| *vertex = change.transform_point3(*vertex));

    let number = |name: &str, default: f32| resource.get(name).try_to().unwrap_or(default);
    let mut settings = ImportSettings::default();
    settings.weld_distance *= space.metre();
    settings.agent_radius = number("agent_radius", size.radius);
    settings.agent_height = number("agent_height", size.height);
    settings.step_height = number("agent_max_climb", size.climb);
    Ok(NavMesh::from_polygons(&vertices, &polygons, &[], &settings)?)
}
