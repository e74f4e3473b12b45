//! The convex hull of points, by Quickhull. Side tests are exact, on a fine integer grid, so
//! repeated and coplanar points need no tolerance.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3};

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
    if points.len() < 3 {
        refuse!(InvalidArgument, "the hull has {} points; it needs at least 3", points.len());
    }
    for (index, &point) in points.iter().enumerate() {
        check_point(format_args!("point {index}"), point)?;
    }
    let bounds = LocalBounds::around(points.iter().copied());
    let [a, b, c, d] = match first_simplex(points, &bounds)? {
        (triangle, None) => return Ok(flat_hull(points, triangle)),
        ([a, b, c], Some(d)) => [a, b, c, d],
    };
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

/// Both sides of the convex polygon round points in the plane of a triangle, by Andrew's chain.
fn flat_hull(points: &[Vec3], triangle: [u32; 3]) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let [a, b, c] = triangle.map(|index| points[index as usize].as_dvec3());
    let along = (b - a).normalize();
    let across = (c - a).reject_from_normalized(along);
    let in_plane = |&point: &Vec3| {
        let offset = point.as_dvec3() - a;
        (DVec2::new(offset.dot(along), offset.dot(across)), point)
    };
    let mut sorted: Vec<(DVec2, Vec3)> = points.iter().map(in_plane).collect();
    sorted.sort_by(|(first, _), (second, _)| {
        first.x.total_cmp(&second.x).then(first.y.total_cmp(&second.y))
    });
    let mut vertices = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<(DVec2, Vec3)> = Vec::new();
        for &next in &sorted {
            while let [.., before, last] = chain[..]
                && (last.0 - before.0).perp_dot(next.0 - before.0) <= 0.0
            {
                chain.pop();
            }
            chain.push(next);
        }
        vertices.extend(chain[1..].iter().map(|own| own.1));
        sorted.reverse();
    }
    let fan =
        (2..vertices.len() as u32).flat_map(|last| [[0, last - 1, last], [0, last, last - 1]]);
    (vertices, fan.collect())
}

/// Three points far apart, and a fourth in front of their triangle unless all lie in its plane.
fn first_simplex(points: &[Vec3], bounds: &LocalBounds) -> Result<([u32; 3], Option<u32>)> {
    // Anything thinner than this may be nothing but the rounding of the coordinates.
    let noise = f64::from(bounds.min().abs().max(bounds.max().abs()).max_element() * f32::EPSILON);
    let point = |index: u32| points[index as usize].as_dvec3();
    let furthest = |distance: &dyn Fn(DVec3) -> f64| {
        let distances = (0..points.len() as u32).map(|index| (distance(point(index)), index));
        let best = distances.max_by(|first, second| first.0.total_cmp(&second.0));
        best.filter(|&(distance, _)| distance > 4.0 * noise).map(|(_, index)| index)
    };
    let require = |found: Option<u32>, flaw: &str| match found {
        Some(index) => Ok(index),
        None => refuse!(InvalidArgument, "the hull has no area: its points all {flaw}"),
    };
    let a = require(furthest(&|other| other.distance(point(0))), "coincide")?;
    let b = require(furthest(&|other| other.distance(point(a))), "coincide")?;
    let along = (point(b) - point(a)).normalize();
    let c = require(furthest(&|other| along.cross(other - point(a)).length()), "lie on one line")?;
    let normal = along.cross(point(c) - point(a)).normalize();
    let d = furthest(&|other| normal.dot(other - point(a)).abs());
    let is_behind = d.is_some_and(|d| normal.dot(point(d) - point(a)) < 0.0);
    Ok((if is_behind { [a, c, b] } else { [a, b, c] }, d))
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
