//! The geometry that a bake reads.

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, DAffine3, Vec3};
use parking_lot::Mutex;

use super::flat::Figure;
use super::patches::Patches;
use super::solid::{Solids, find_solids};
use crate::error::{Result, check_point, refuse, reserve};
use crate::geometry::{Bounds, Local, WorldBounds};
use crate::navmesh::check_area;

/// Vertices, and triangles, that one source may have.
pub(crate) const MOST_MESH_ITEMS: usize = 1 << 26;

/// Which side of a triangle `a, b, c` is its front. A mirroring transform is allowed for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Winding {
    /// A floor has `cross(b - a, c - a).y > 0`, as in Unity, OBJ and glTF.
    #[default]
    Standard,
    /// A floor has `cross(b - a, c - a).y < 0`, as in Godot.
    Reversed,
}

/// A checked piece of level geometry with its place in the world. Clones share their shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub(super) shape: Shape,
    pub(super) transform: DAffine3,
    pub(super) area: u8,
    pub(super) role: Role,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Triangles(Arc<TriangleMesh>),
    /// It lies at y = 0 in its own space, as do its bounds.
    Flat {
        figure: Arc<Figure>,
        bounds: Bounds<Local>,
    },
}

/// What a source does to the navmesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is walked on and walked round. Parts that are closed and face outward, or both ways, are
    /// filled. One that has the rest of the level inside it, as a sky has, is left out.
    #[default]
    Solid,
    /// As `Solid`, but closed parts stay walkable inside, as those of a building with no inner faces must.
    Hollow,
    /// It is not there to touch, but the ground inside it takes its area type. Of two, the
    /// later source wins.
    AreaVolume,
    /// It is not there to touch, but the ground inside it is removed, and agents keep their
    /// radius from it.
    RemovalVolume,
    /// As `Solid`, but nobody walks on it, as on water or a roof.
    Unwalkable,
}

/// Triangles in [`Winding::Standard`].
#[derive(Debug)]
pub(super) struct TriangleMesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Found by the first bake, which has threads for it.
    pub solids: OnceLock<Solids>,
    /// What was last baked in its place when some of its shells enclosed the level, and which.
    pub opened: Mutex<Option<(usize, Arc<Self>)>>,
    /// In the mesh's own space.
    pub bounds: Bounds<Local>,
    pub patches: Patches,
}

impl PartialEq for TriangleMesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.vertices == other.vertices && self.triangles == other.triangles)
    }
}

impl TriangleMesh {
    fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        let patches = Patches::new(&vertices, &triangles);
        let (solids, opened) = Default::default();
        Self { vertices, triangles, solids, opened, bounds: patches.bounds(), patches }
    }

    /// A mesh in which the `unfilled` triangles enclose nothing, even if they are closed.
    pub fn with_unfilled(
        vertices: Vec<Vec3>,
        mut triangles: Vec<[u32; 3]>,
        unfilled: &[[u32; 3]],
    ) -> Self {
        let count = triangles.len();
        triangles.extend(unfilled);
        let mesh = Self::new(vertices, triangles);
        let mut solids = find_solids(&mesh.vertices, &mesh.triangles[..count], &mesh.bounds);
        solids.encloses.resize(mesh.triangles.len(), false);
        Self { solids: solids.into(), ..mesh }
    }

    pub fn solids(&self) -> &Solids {
        self.solids.get_or_init(|| find_solids(&self.vertices, &self.triangles, &self.bounds))
    }

    /// Whether each triangle is part of the skin of a solid.
    pub fn encloses(&self) -> &[bool] {
        &self.solids().encloses
    }

    /// Whether a triangle only repeats the skin of a solid, facing into it.
    pub fn is_lining(&self, triangle: u32) -> bool {
        self.solids().linings.binary_search(&triangle).is_ok()
    }
}

impl Source {
    /// Copies a triangle mesh. Parts of it that are closed and face outward are solid, so no
    /// navmesh is made inside them.
    pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]], winding: Winding) -> Result<Self> {
        for (what, count) in [("vertices", vertices.len()), ("triangles", triangles.len())] {
            if count > MOST_MESH_ITEMS {
                refuse!(
                    LimitExceeded,
                    "the mesh has {count} {what}; the limit is {MOST_MESH_ITEMS} a source"
                );
            }
        }
        for (index, &vertex) in vertices.iter().enumerate() {
            check_point(format_args!("vertex {index}"), vertex)?;
        }
        for (index, triangle) in triangles.iter().enumerate() {
            if let Some(vertex) = triangle.iter().find(|&&vertex| vertex as usize >= vertices.len())
            {
                refuse!(
                    InvalidArgument,
                    "triangle {index} has index {vertex}, out of range for {} vertices",
                    vertices.len()
                );
            }
        }
        let mut own_vertices = reserve("vertices", vertices.len())?;
        own_vertices.extend_from_slice(vertices);
        let mut own_triangles = reserve("triangles", triangles.len())?;
        own_triangles.extend(triangles.iter().map(|&[a, b, c]| match winding {
            Winding::Standard => [a, b, c],
            Winding::Reversed => [a, c, b],
        }));
        Ok(Self::from_triangles(own_vertices, own_triangles))
    }

    /// The triangles must be valid and in [`Winding::Standard`].
    pub(super) fn from_triangles(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self::from_shape(Shape::Triangles(Arc::new(TriangleMesh::new(vertices, triangles))))
    }

    pub(super) fn from_shape(shape: Shape) -> Self {
        Self { shape, transform: DAffine3::IDENTITY, area: 0, role: Role::Solid }
    }

    /// The vertices and triangles in its own space; `None` for a flat source.
    pub(crate) fn triangles(&self) -> Option<(&[Vec3], &[[u32; 3]])> {
        self.triangle_mesh().map(|mesh| (&mesh.vertices[..], &mesh.triangles[..]))
    }

    pub(crate) fn transform(&self) -> DAffine3 {
        self.transform
    }

    pub(crate) fn role(&self) -> Role {
        self.role
    }

    pub(super) fn triangle_mesh(&self) -> Option<&TriangleMesh> {
        match &self.shape {
            Shape::Triangles(mesh) => Some(mesh),
            Shape::Flat { .. } => None,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.triangle_mesh().is_some_and(|mesh| mesh.triangles.is_empty())
    }

    /// Whether it is an outline or a grid, which is baked exactly.
    pub(crate) fn is_flat(&self) -> bool {
        matches!(self.shape, Shape::Flat { .. })
    }

    /// Places it in the world. The transform may scale, shear and mirror.
    pub fn with_transform(self, transform: Affine3A) -> Result<Self> {
        Ok(Self { transform: check_transform(transform)?, ..self })
    }

    /// Gives the ground on it an area type. Where two surfaces coincide, the higher type wins.
    pub fn with_area(self, area: u32) -> Result<Self> {
        Ok(Self { area: check_area(area)?, ..self })
    }

    /// Sets what it does. A volume of triangles must be closed and face outward.
    pub fn with_role(self, role: Role) -> Result<Self> {
        let is_volume = matches!(role, Role::AreaVolume | Role::RemovalVolume);
        if is_volume && self.triangle_mesh().is_some_and(|mesh| !mesh.solids().is_closed) {
            refuse!(InvalidArgument, "a volume must be a closed shape that faces outward");
        }
        Ok(Self { role, ..self })
    }

    /// A box round it in the world, or `None` for a mesh with no triangles.
    pub fn bounds(&self) -> Option<WorldBounds> {
        match &self.shape {
            Shape::Triangles(mesh) if mesh.triangles.is_empty() => None,
            Shape::Triangles(mesh) => Some(mesh.bounds.transformed(self.transform)),
            Shape::Flat { bounds, .. } => Some(bounds.transformed(self.transform)),
        }
    }

    /// [`Source::bounds`] for one that is in a surface's space.
    pub(crate) fn local_bounds(&self) -> Option<Bounds<Local>> {
        self.bounds().map(|bounds| Bounds::around([bounds.min(), bounds.max()]))
    }

    /// A 3D volume gives no ground, so it may be of any size.
    pub(super) fn bounds_the_level(&self) -> bool {
        self.is_flat() || matches!(self.role, Role::Solid | Role::Hollow | Role::Unwalkable)
    }

    /// The same source, seen from the space that `change` leads to.
    pub(crate) fn in_space(&self, change: DAffine3) -> Self {
        Self { transform: change * self.transform, ..self.clone() }
    }
}

pub(crate) fn check_transform(transform: Affine3A) -> Result<DAffine3> {
    for (name, column) in
        ["x axis", "y axis", "z axis", "origin"].into_iter().zip(transform.to_cols_array_2d())
    {
        check_point(format_args!("the transform's {name}"), Vec3::from(column))?;
    }
    Ok(transform.as_daffine3())
}
