//! Sources and bake settings in snapshots.

use std::sync::Arc;

use glam::Vec3;

use super::source::{Shape, TriangleMesh};
use super::{AgentSize, BakeSettings, BakeVolume, LinkSettings, Role, Source, Winding};
use crate::error::Result;
use crate::stored::stored;

stored! { struct Source { 1 shape, 2 transform, 3 area, 4 role } check Self::check_stored }
stored! { enum Shape { 0 Triangles(1 mesh), 1 Flat { 1 figure, 2 bounds } } }
stored! { enum Role { 0 Solid, 1 Hollow, 2 AreaVolume, 3 RemovalVolume, 4 Unwalkable } }
stored! {
    struct TriangleMesh { 1 vertices, 2 triangles }
    derived { solids, opened, bounds, patches }
    built by Self::from_stored
}
stored! {
    struct BakeSettings {
        1 cell_size, 2 cell_height, 3 tile_size, 4 edge_error, 5 minimum_island_area,
    }
}
stored! { struct AgentSize { 1 radius, 2 height, 3 climb, 4 slope } }
stored! { enum BakeVolume { 0 Everything, 1 Local(1 bounds), 2 Separate { 1 collect, 2 build } } }
stored! {
    struct LinkSettings { 1 drop_height, 2 jump_distance, 3 spacing, 4 area, 5 jump_height = 0.0 }
}

impl Source {
    fn check_stored(&mut self) -> Result<()> {
        if let Shape::Flat { figure, bounds } = &mut self.shape
            && let Shape::Flat { bounds: measured, .. } = figure.to_source()?.shape
        {
            *bounds = measured;
        }
        self.clone().with_area(self.area.into())?.with_role(self.role).map(drop)
    }
}

impl TriangleMesh {
    fn from_stored(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        let Shape::Triangles(mesh) = Source::mesh(&vertices, &triangles, Winding::Standard)?.shape
        else {
            unreachable!("a mesh is triangles")
        };
        Ok(Arc::into_inner(mesh).expect("nothing else holds a new mesh"))
    }
}
