//! The `polyanya` crate, on the polygons of a Wayfold navmesh that has one storey.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use polyanya::{Mesh, Polygon, Vertex};
use wayfold::navmesh::NavMesh;

/// What lies beyond a wall, and a corner that has no vertex yet.
const NONE: u32 = u32::MAX;

pub struct Search(Mesh);

/// A polygon and the place of a corner in it.
type Corner = (usize, usize);

impl Search {
    pub fn new(mesh: &NavMesh) -> Result<Self> {
        let points: Vec<Vec<Vec2>> =
            mesh.polygons().map(|polygon| polygon.vertices().map(Vec3::xz).collect()).collect();
        let across: Vec<Vec<Option<usize>>> =
            mesh.polygons().map(|polygon| polygon.neighbours().collect()).collect();
        // The same point in the polygon across the edge that starts `back` corners earlier.
        let turn = |(polygon, place): Corner, back: usize| {
            let count = points[polygon].len();
            let other = across[polygon][(place + count - back) % count]?;
            Some((other, points[other].iter().position(|&point| point == points[polygon][place])?))
        };
        let mut polygons: Vec<Polygon> = across
            .iter()
            .map(|across| {
                Polygon::new(vec![NONE; across.len()], across.iter().flatten().count() <= 1)
            })
            .collect();
        let mut vertices = Vec::new();
        for (polygon, corners) in points.iter().enumerate() {
            for (place, point) in corners.iter().enumerate() {
                if polygons[polygon].vertices[place] != NONE {
                    continue;
                }
                let round = |first: Corner, back: usize| {
                    let next =
                        move |&corner: &Corner| turn(corner, back).filter(|&next| next != first);
                    std::iter::successors(Some(first), next)
                };
                // Clockwise as far as a wall, and from there counter-clockwise.
                let first = round((polygon, place), 0).last().unwrap_or((polygon, place));
                let mut fan = Vec::new();
                for (polygon, place) in round(first, 1) {
                    polygons[polygon].vertices[place] = vertices.len() as u32;
                    fan.push(polygon as u32);
                }
                fan.extend(turn(first, 0).is_none().then_some(NONE));
                vertices.push(Vertex::new(point.to_array().into(), fan));
            }
        }
        Ok(Self(Mesh::new(vertices, polygons)?))
    }

    /// Metres in plan view, if there is a path.
    pub fn length(&self, pair: &[Vec3; 2]) -> Option<f32> {
        let [start, goal] = pair.map(|end| polyanya::Coords::on_mesh([end.x, end.z].into()));
        self.0.path(start, goal).map(|path| path.length)
    }
}
