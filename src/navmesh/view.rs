//! The polygons of a navmesh as drawing and checking code sees them, numbered from zero.

use glam::Vec3;

use super::{NONE, NavMesh};

/// The order of the polygons, which does not depend on their ids.
pub(super) struct PolygonOrder {
    pub ids: Vec<u32>,
    /// By id.
    indices: Vec<u32>,
}

/// A polygon as drawing and checking code sees it.
#[derive(Clone, Copy)]
pub struct PolygonView<'a> {
    mesh: &'a NavMesh,
    id: u32,
}

impl PolygonView<'_> {
    /// Its corners. From each to the next, `(x, z)` turns counter-clockwise or runs straight.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> + use<'_> {
        self.mesh.edges_of(self.id).iter().map(|edge| self.mesh.position(edge.start_location()))
    }

    /// For the edge from each vertex to the next, the index of the polygon across it, if any.
    pub fn neighbours(&self) -> impl ExactSizeIterator<Item = Option<usize>> + use<'_> {
        let indices = &self.mesh.order().indices;
        let edges = self.mesh.edges_of(self.id).iter();
        edges.map(|edge| (edge.across != NONE).then(|| indices[edge.across as usize] as usize))
    }

    /// Its area type.
    pub fn area(&self) -> u32 {
        u32::from(self.mesh.polygon(self.id).area)
    }

    /// A number shared by exactly the polygons that are joined to it on foot.
    pub fn island(&self) -> u32 {
        self.mesh.island(self.id)
    }
}

impl NavMesh {
    /// Every polygon, in order of index.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = PolygonView<'_>> {
        self.order().ids.iter().map(|&id| PolygonView { mesh: self, id })
    }

    pub(super) fn order(&self) -> &PolygonOrder {
        self.order.get_or_init(|| {
            let ids: Vec<u32> = self.polygon_ids().collect();
            let mut indices = vec![NONE; self.polygon_id_limit() as usize];
            (0..).zip(&ids).for_each(|(index, &id)| indices[id as usize] = index);
            PolygonOrder { ids, indices }
        })
    }
}
