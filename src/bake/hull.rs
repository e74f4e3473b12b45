//! The convex hull of points, by Quickhull. Side tests are exact, on a fine integer grid, so
//! repeated and coplanar points need no tolerance.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};

use crate::error::{Result, check_point, refuse};
use crate::geometry::LocalBounds;

const MOST_POINTS: usize = 1 << 16;
/// Grid steps across the points. A product of three differences fits `i128`.
const GRID_STEPS: f64 = (1_u64 << 38) as f64;

struct Face {
    corners: [u32; 3],
    normal: [i128; 3],
    /// Points in front of it that no other face has claimed.
    outside: Vec<u32>,
    removed: bool,
}

struct Hull {
    points: Vec<[i128; 3]>,
    faces: Vec<Face>,
    /// The face that has each directed edge.
    owners: BTreeMap<(u32, u32), usize>,
}

/// The hull's vertices, and its triangles facing outward.
pub(super) fn convex_hull(points: &[Vec3]) -> Result<(Vec<Vec3>, Vec<[u32; 3]>)> {
    if points.len() > MOST_POINTS {
        refuse!(LimitExceeded, "the hull has {} points; the limit is {MOST_POINTS}", points.len());
    }
    if points.len() < 4 {
        refuse!(InvalidArgument, "the hull has {} points; it needs at least 4", points.len());
    }
    for (index, &point) in points.iter().enumerate() {
        check_point(format_args!("point {index}"), point)?;
    }
    let bounds = LocalBounds::around(points.iter().copied());
    let [a, b, c, d] = first_tetrahedron(points, &bounds)?;
    let origin = bounds.min().as_dvec3();
    let scale = GRID_STEPS / (bounds.max().as_dvec3() - origin).max_element();
    let on_grid = |point: &Vec3| ((point.as_dvec3() - origin) * scale).to_array().map(|x| x as _);
    let mut hull = Hull {
        points: points.iter().map(on_grid).collect(),
        faces: Vec::new(),
        owners: BTreeMap::new(),
    };
    hull.add_faces([[a, c, b], [a, b, d], [b, c, d], [c, a, d]], 0..points.len() as u32);
    let mut next = 0;
    while let Some(face) = hull.faces.get(next) {
        if let Some(&apex) = face.outside.iter().max_by_key(|&&point| hull.height(face, point)) {
            hull.extend_to(apex, next);
        }
        next += 1;
    }

    let mut vertices = Vec::new();
    let mut numbers = vec![None; points.len()];
    let mut renumber = |corner: u32| {
        *numbers[corner as usize].get_or_insert_with(|| {
            vertices.push(points[corner as usize]);
            vertices.len() as u32 - 1
        })
    };
    let kept = hull.faces.iter().filter(|face| !face.removed);
    let triangles = kept.map(|face| face.corners.map(&mut renumber)).collect();
    Ok((vertices, triangles))
}

/// Four points far apart, the last in front of the triangle of the others.
fn first_tetrahedron(points: &[Vec3], bounds: &LocalBounds) -> Result<[u32; 4]> {
    // Anything thinner than this may be nothing but the rounding of the coordinates.
    let noise = f64::from(bounds.min().abs().max(bounds.max().abs()).max_element() * f32::EPSILON);
    let point = |index: u32| points[index as usize].as_dvec3();
    let furthest = |flaw: &str, distance: &dyn Fn(DVec3) -> f64| {
        let distances = (0..points.len() as u32).map(|index| (distance(point(index)), index));
        match distances.max_by(|first, second| first.0.total_cmp(&second.0)) {
            Some((distance, index)) if distance > 4.0 * noise => Ok(index),
            _ => refuse!(InvalidArgument, "the hull has no volume: its points all {flaw}"),
        }
    };
    let a = furthest("coincide", &|other| other.distance(point(0)))?;
    let b = furthest("coincide", &|other| other.distance(point(a)))?;
    let along = (point(b) - point(a)).normalize();
    let c = furthest("lie on one line", &|other| along.cross(other - point(a)).length())?;
    let normal = along.cross(point(c) - point(a)).normalize();
    let d = furthest("lie in one plane", &|other| normal.dot(other - point(a)).abs())?;
    Ok(if normal.dot(point(d) - point(a)) > 0.0 { [a, b, c, d] } else { [a, c, b, d] })
}

impl Hull {
    fn offset(&self, from: u32, to: u32) -> [i128; 3] {
        [0, 1, 2].map(|axis| self.points[to as usize][axis] - self.points[from as usize][axis])
    }

    /// Positive in front of the face, in proportion to the distance.
    fn height(&self, face: &Face, point: u32) -> i128 {
        let offset = self.offset(face.corners[0], point);
        (0..3).map(|axis| face.normal[axis] * offset[axis]).sum()
    }

    /// Adds faces, and gives each point to the first of them that it is in front of.
    fn add_faces(
        &mut self,
        faces: impl IntoIterator<Item = [u32; 3]>,
        points: impl IntoIterator<Item = u32>,
    ) {
        let first = self.faces.len();
        for corners @ [a, b, c] in faces {
            let (u, v) = (self.offset(a, b), self.offset(a, c));
            let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
            self.owners.extend(edges(corners).map(|edge| (edge, self.faces.len())));
            self.faces.push(Face { corners, normal, outside: Vec::new(), removed: false });
        }
        for point in points {
            let sees = |&face: &usize| self.height(&self.faces[face], point) > 0;
            if let Some(face) = (first..self.faces.len()).find(sees) {
                self.faces[face].outside.push(point);
            }
        }
    }

    /// Replaces the faces that `apex` sees, of which `seen` is one, with a cone.
    fn extend_to(&mut self, apex: u32, seen: usize) {
        let (mut cone, mut orphans, mut gone) = (Vec::new(), Vec::new(), Vec::new());
        let mut pending = vec![seen];
        self.faces[seen].removed = true;
        while let Some(face) = pending.pop() {
            orphans.extend(std::mem::take(&mut self.faces[face].outside));
            for (from, to) in edges(self.faces[face].corners) {
                gone.push((from, to));
                let beside = self.owners[&(to, from)];
                if self.height(&self.faces[beside], apex) <= 0 {
                    cone.push([from, to, apex]);
                } else if !std::mem::replace(&mut self.faces[beside].removed, true) {
                    pending.push(beside);
                }
            }
        }
        for edge in gone {
            self.owners.remove(&edge);
        }
        self.add_faces(cone, orphans);
    }
}

fn edges([a, b, c]: [u32; 3]) -> [(u32, u32); 3] {
    [(a, b), (b, c), (c, a)]
}
