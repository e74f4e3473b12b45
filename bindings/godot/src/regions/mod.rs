//! Stand-ins for Godot's navigation regions. Each gives its polygons to a surface as pieces.

mod node;
mod tiles;

use std::sync::Arc;

use glam::Vec3;
use godot::prelude::*;
use wayfold::bake::Piece;
use wayfold::geometry::LocalBounds;
use wayfold::navmesh::{Filter, ImportSettings, NavMesh};
use wayfold::world::{PieceHandle, SurfaceHandle};

use crate::complaint::Outcome;
use crate::realm::Realm;

/// Which node some ground of a surface came from.
#[derive(Clone)]
pub struct Owner {
    pub node: InstanceId,
    pub surface: SurfaceHandle,
    /// From the surface's space to the mesh's.
    pub to_mesh: glam::Affine3A,
    pub mesh: Arc<NavMesh>,
    pub bounds: Option<LocalBounds>,
}

impl Owner {
    /// From a point in the surface's space to its ground, if that is within `reach`.
    pub fn distance(&self, point: Vec3, reach: f32) -> Option<f32> {
        let (point, bounds) = (self.to_mesh.transform_point3(point), self.bounds?);
        (point.clamp(bounds.min(), bounds.max()).distance(point) <= reach).then_some(())?;
        Some(self.mesh.nearest_point(point, reach, &Filter::ALL).ok()??.distance(point))
    }
}

/// Polygons in the space of their surface.
#[derive(Default)]
struct Polygons {
    vertices: Vec<Vec3>,
    corners: Vec<Vec<u32>>,
    areas: Vec<u8>,
}

impl Polygons {
    /// `None` if there are none.
    fn add_to(
        &self,
        realm: &mut Realm,
        (node, surface): (InstanceId, SurfaceHandle),
        mut settings: ImportSettings,
        join_distance: f32,
    ) -> Outcome<Option<PieceHandle>> {
        if self.corners.is_empty() {
            return Ok(None);
        }
        // Godot joins regions whatever radius they were baked for, and any agent may use them.
        let mut radii = realm.radii_of(surface);
        radii.extend(radii.is_empty().then_some(settings.agent_radius));
        let import = |radius: f32| {
            settings.agent_radius = radius;
            NavMesh::from_polygons(&self.vertices, &self.corners, &self.areas, &settings)
        };
        let meshes = radii.into_iter().map(import).collect::<wayfold::Result<Vec<_>>>()?;
        let piece = Piece::new(meshes)?.with_pose(realm.pose(surface));
        let piece = piece.with_join_distance(join_distance)?;
        realm.add_piece(node, surface, piece, glam::Affine3A::IDENTITY).map(Some)
    }
}
