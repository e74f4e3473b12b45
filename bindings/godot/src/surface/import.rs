//! Makes a navmesh from one of Godot's own. Their classes are called by name, since an engine can
//! be built without them.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use wayfold::Workers;
use wayfold::bake::{AgentSize, Piece, join_pieces};
use wayfold::navmesh::{ImportSettings, NavMesh};

use super::resource::{Baked, WayfoldNavMesh};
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

/// Differs for another resource, and when a `NavigationMesh` or a `NavigationPolygon` is baked again
/// or given other polygons, which neither signals.
#[derive(Clone)]
pub struct Revision {
    resource: InstanceId,
    /// New vertices are in new storage, so it need not read them all. Holding the old ones keeps
    /// their address from being used again.
    _vertices: Variant,
    contents: (u64, i64),
}

impl Revision {
    pub fn of(resource: &Gd<Object>) -> Self {
        let (id, mut resource) = (resource.instance_id(), resource.clone());
        if let Ok(own) = resource.clone().try_cast::<WayfoldNavMesh>() {
            return Self {
                resource: id,
                _vertices: Variant::nil(),
                contents: (WayfoldNavMesh::stamp(&own).1, 0),
            };
        }
        let vertices = resource.get("vertices");
        let storage = match vertices.get_type() {
            VariantType::PACKED_VECTOR2_ARRAY => {
                vertices.to::<PackedVector2Array>().as_slice().as_ptr().addr()
            }
            VariantType::PACKED_VECTOR3_ARRAY => {
                vertices.to::<PackedVector3Array>().as_slice().as_ptr().addr()
            }
            _ => 0,
        };
        let count =
            (storage != 0).then(|| resource.try_call("get_polygon_count", &[]).ok()?.try_to().ok());
        Self {
            resource: id,
            _vertices: vertices,
            contents: (storage as u64, count.flatten().unwrap_or(0)),
        }
    }

    /// Whether it is a later state of the same resource.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.resource == earlier.resource && self != earlier
    }
}

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        (self.resource, self.contents) == (other.resource, other.contents)
    }
}

/// A navmesh in its surface's space, with the region or resource that it was made from.
type Import = (InstanceId, Arc<NavMesh>);

/// What a surface has imported since it last got its navmesh in another way.
#[derive(Default)]
pub struct Imports {
    /// What it had then.
    before: Baked,
    imports: Vec<Import>,
    /// The stamp of the resource that holds all of it.
    result: Option<(InstanceId, u64)>,
}

impl Imports {
    /// A resource with what `present` has, and with `found`.
    pub fn add(
        &mut self,
        found: Vec<Import>,
        present: &Option<Gd<WayfoldNavMesh>>,
        space: Space,
    ) -> Outcome<Gd<WayfoldNavMesh>> {
        let held = present.as_ref().map_or(Ok(Baked::default()), |own| own.bind().baked())?;
        if present.as_ref().map(WayfoldNavMesh::stamp) != self.result {
            *self = Self { before: held.clone(), ..Self::default() };
        }
        let is_kept = |old: &&Import| found.iter().all(|new| new.0 != old.0);
        let all: Vec<Import> = self.imports.iter().filter(is_kept).chain(&found).cloned().collect();
        let baked = match all.len() == self.imports.len() + found.len() {
            true => join(held, &found, space)?,
            false => join(self.before.clone(), &all, space)?,
        };
        let resource = WayfoldNavMesh::holding(Baked { is_imported: true, ..baked });
        (self.imports, self.result) = (all, Some(WayfoldNavMesh::stamp(&resource)));
        Ok(resource)
    }
}

fn join(mut ground: Baked, mut imports: &[Import], space: Space) -> Outcome<Baked> {
    if let ([], [first, rest @ ..]) = (&ground.meshes[..], imports) {
        (ground.meshes, imports) = (vec![first.1.clone()], rest);
    }
    let piece = |(_, mesh): &Import| {
        Piece::new(vec![mesh.clone(); ground.meshes.len()])?.with_join_distance(margin(mesh, space))
    };
    let pieces = imports.iter().map(piece).collect::<wayfold::Result<Vec<_>>>()?;
    for (kind, mesh) in (0..).zip(&mut ground.meshes) {
        *mesh = join_pieces(Some(mesh), &pieces, kind, &Workers::none())?.into();
    }
    Ok(ground)
}

/// Godot's default `edge_connection_margin`, or less if a wall could stand in such a gap.
fn margin(mesh: &NavMesh, space: Space) -> f32 {
    mesh.agent_radius().clamp(Piece::DEFAULT_JOIN_DISTANCE * space.metre(), space.pick(1.0, 0.25))
}

pub fn resource_class(space: Space) -> &'static str {
    space.pick("NavigationPolygon", "NavigationMesh")
}

/// `from` is a region, a node with regions under it, or a resource in the space of the surface,
/// which is at `surface`.
pub fn import(
    from: Option<Gd<Object>>,
    space: Space,
    surface: Affine3A,
    size: AgentSize,
) -> Outcome<Vec<Import>> {
    let (class, property) =
        (resource_class(space), space.pick("navigation_polygon", "navigation_mesh"));
    let (to_local, mut found) = (affine_of(pose_of(surface)?).inverse(), Vec::new());
    let node = from.clone().and_then(|from| from.try_cast::<Node>().ok());
    let mut open = Vec::from_iter(node.filter(|node| node.is_inside_tree()));
    while let Some(node) = open.pop() {
        open.extend(node.get_children().iter_shared());
        let resource =
            node.get(property).try_to::<Gd<Object>>().ok().filter(|own| own.is_class(class));
        if let Some((resource, region)) = resource.zip(Spatial::new(node.clone(), space)) {
            found.push((
                node.instance_id(),
                convert(&resource, space, to_local * region.transform(), size)?,
            ));
        }
    }
    if let Some(resource) = from.filter(|from| from.is_class(class)) {
        found.push((resource.instance_id(), convert(&resource, space, to_local * surface, size)?));
    }
    if found.is_empty() {
        let suffix = space.suffix();
        refuse!(
            "only a {class}, a NavigationRegion{suffix} in the tree that has one, or a node with such regions under it can be imported"
        );
    }
    Ok(found)
}

/// One of Godot's resources in its own space, and the gap across which it joins others.
pub fn import_piece(resource: &Gd<Object>, space: Space) -> Outcome<(Baked, f32)> {
    let class = resource_class(space);
    if !resource.is_class(class) {
        refuse!("navmesh is a {}; it must be a WayfoldNavMesh or a {class}", resource.get_class());
    }
    let mesh = convert(resource, space, Affine3A::IDENTITY, default_size(space))?;
    let margin = margin(&mesh, space);
    Ok((Baked { meshes: vec![mesh], links: Vec::new(), is_imported: true }, margin))
}

fn convert(
    resource: &Gd<Object>,
    space: Space,
    change: Affine3A,
    size: AgentSize,
) -> Outcome<Arc<NavMesh>> {
    let (mut vertices, polygons) = polygons_of(resource);
    if polygons.is_empty() {
        refuse!("the {} has no polygons; bake it first", resource_class(space));
    }
    vertices.iter_mut().for_each(|vertex| *vertex = change.transform_point3(*vertex));
    let settings = settings_for(resource, space, size);
    Ok(NavMesh::from_polygons(&vertices, &polygons, &[], &settings)?.into())
}

fn default_size(space: Space) -> AgentSize {
    let mut size = AgentSize::default();
    (size.radius, size.height) = (size.radius * space.metre(), size.height * space.metre());
    size
}

/// What one of Godot's resources says that it was baked for.
pub fn import_settings(resource: &Gd<Object>, space: Space) -> ImportSettings {
    settings_for(resource, space, default_size(space))
}

fn settings_for(resource: &Gd<Object>, space: Space, size: AgentSize) -> ImportSettings {
    let number = |name: &str, default: f32| resource.get(name).try_to().unwrap_or(default);
    let mut settings = ImportSettings::default();
    settings.weld_distance *= space.metre();
    settings.agent_radius = number("agent_radius", size.radius);
    settings.agent_height = number("agent_height", size.height).max(0.01 * space.metre());
    settings.step_height = number("agent_max_climb", size.climb);
    settings
}
