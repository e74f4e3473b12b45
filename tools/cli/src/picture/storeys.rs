//! What can be seen of a navmesh from above.

use glam::{Vec2, Vec3, Vec3Swizzles};
use wayfold::navmesh::{Filter, NavMesh};

/// Pixels between the points at which a line is tested.
const STRIDE: f32 = 3.0;

pub struct Storeys<'a> {
    mesh: &'a NavMesh,
    /// A height above all ground, and a distance from it that reaches all ground.
    sky: f32,
    depth: f32,
    /// Metres.
    stride: f32,
}

/// A stretch of a line that is either all in view or all under a higher storey.
pub struct Piece {
    pub points: Vec<Vec3>,
    pub is_hidden: bool,
}

impl<'a> Storeys<'a> {
    pub fn new(mesh: &'a NavMesh, pixel_size: f32) -> Self {
        let (low, high) =
            mesh.bounds().map_or((Vec3::ZERO, Vec3::ZERO), |bounds| (bounds.min(), bounds.max()));
        // The bounds hold only the vertices, and a hill may rise between them.
        let slack = mesh.tile_side() + high.y - low.y;
        Self { mesh, sky: high.y + slack, depth: 3.0 * slack, stride: STRIDE * pixel_size }
    }

    /// Metres by which one storey is sure to be above another.
    pub fn gap(&self) -> f32 {
        self.mesh.agent_height() / 2.0
    }

    /// The height of the uppermost storey.
    pub fn top(&self, place: Vec2) -> Option<f32> {
        self.ground_near(Vec3::new(place.x, self.sky, place.y), self.depth)
    }

    /// Follows a line over the ground, and cuts it where it passes into or out of view.
    pub fn split(&self, line: &[Vec3]) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        for &[start, end] in line.array_windows() {
            let count = (start.xz().distance(end.xz()) / self.stride).ceil().max(1.0) as u32;
            let along = |strides: f32| start.lerp(end, strides / count as f32);
            let mut height = start.y;
            for index in 0..count {
                let middle = along(index as f32 + 0.5);
                // Along a wall the point may round off the mesh; the last height then serves.
                height = self.ground_near(middle.with_y(height), self.gap()).unwrap_or(height);
                let is_hidden = self.top(middle.xz()).is_some_and(|top| top > height + self.gap());
                let reached = along(index as f32 + 1.0);
                match pieces.last_mut().filter(|piece| piece.is_hidden == is_hidden) {
                    Some(piece) => {
                        // Only the last point of a straight stretch matters.
                        piece.points.truncate(piece.points.len() - usize::from(index > 0));
                        piece.points.push(reached);
                    }
                    None => {
                        pieces
                            .push(Piece { points: vec![along(index as f32), reached], is_hidden });
                    }
                }
            }
        }
        pieces
    }

    fn ground_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        // A point beyond the library's range has no ground.
        self.mesh.height_at(point, reach, &Filter::ALL).ok().flatten()
    }
}
