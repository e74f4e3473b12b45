//! Tells a tile that is not loaded from one that has no ground.

use glam::Vec3;

use super::tile::{SEAM, TileCoordinate};
use super::{Location, NavMesh};

impl NavMesh {
    /// Whether `position` lies on a missing tile into which the ground goes on. `nearest` is the
    /// point of the mesh that is nearest to it.
    pub(crate) fn is_unloaded(&self, position: Vec3, nearest: Location) -> bool {
        let point = self.layout.lattice.snap(position);
        if point == nearest.point {
            return false;
        }
        let [x, z] = [point.x, point.z].map(|steps| steps.div_euclid(self.layout.tile_steps));
        let near = self.tile_of(nearest.polygon).coordinate;
        // Beyond a corner of the mesh, only the tiles between the two have loaded neighbours.
        let between = [(x, z), (x, near.z), (near.x, z)].map(|(x, z)| TileCoordinate { x, z });
        self.tile(between[0]).is_none()
            && between.into_iter().any(|tile| self.tile(tile).is_none() && self.has_seam_to(tile))
    }

    /// Whether a neighbouring tile has an edge that is open towards this one.
    pub(crate) fn has_seam_to(&self, TileCoordinate { x, z }: TileCoordinate) -> bool {
        let side = i64::from(self.layout.tile_steps);
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().any(|(across, along)| {
            let (axis, border) =
                if along == 0 { (0, x + across.max(0)) } else { (1, z + along.max(0)) };
            let neighbour = self.tile(TileCoordinate { x: x + across, z: z + along });
            neighbour.into_iter().flat_map(|tile| tile.sides()).any(|edge| {
                let on_border = [edge.start, edge.end].map(|end| i64::from([end.x, end.z][axis]));
                edge.across == SEAM && on_border == [i64::from(border) * side; 2]
            })
        })
    }
}
