//! Cuts a ring of corners into convex faces.

use std::collections::BTreeMap;

use super::{Corner, Face};
use crate::geometry::plan::{Point, side};
use crate::navmesh::tile::is_convex;

/// Lattice steps. A face narrower than this holds too few lattice points to stand on, so it is
/// dropped and its neighbours are joined to each other.
const LEAST_WIDTH: f64 = 2.0;

/// Adds the ground that a counter-clockwise ring encloses. Parts that are turned over are dropped.
pub(super) fn add_faces(ring: Vec<Corner>, area: u8, faces: &mut Vec<Face>) {
    let ring = without_spikes(ring);
    let points: Vec<Point> = ring.iter().map(|corner| corner.0).collect();
    if width(&points) < LEAST_WIDTH {
        return;
    }
    if is_convex(&points) {
        return faces.push(Face { corners: ring, area });
    }
    for triangle in without_slivers(&points, &Clipper::new(&points).triangles()) {
        if width(&triangle.map(|corner| points[corner])) >= LEAST_WIDTH {
            faces.push(Face { corners: triangle.map(|corner| ring[corner]).to_vec(), area });
        }
    }
}

/// Removes repeated corners, and those at which the ring turns straight back.
fn without_spikes(ring: Vec<Corner>) -> Vec<Corner> {
    let is_spike = |before: Corner, at: Corner, after: Corner| {
        side(before.0, at.0, after.0) == 0 && (at.0 - before.0).dot(after.0 - at.0) <= 0
    };
    let mut kept: Vec<Corner> = Vec::with_capacity(ring.len());
    for corner in ring {
        while matches!(kept[..], [.., before, at] if is_spike(before, at, corner)) {
            kept.pop();
        }
        kept.push(corner);
    }
    let mut rest = &kept[..];
    loop {
        rest = match *rest {
            [first, .., before, last] if is_spike(before, last, first) => &rest[..rest.len() - 1],
            [first, after, .., last] if is_spike(last, first, after) => &rest[1..],
            _ => return rest.to_vec(),
        };
    }
}

/// Twice the area over half the perimeter: the height of a thin triangle. Negative if clockwise.
pub(super) fn width(points: &[Point]) -> f64 {
    let (mut doubled_area, mut perimeter) = (0.0, 0.0);
    for (&start, &end) in points.iter().zip(points.iter().cycle().skip(1)) {
        doubled_area += side(start, end, points[0]) as f64;
        perimeter += (end - start).as_dvec2().length();
    }
    2.0 * doubled_area / perimeter.max(1.0)
}

/// Flips diagonals until the triangles are Delaunay, so that a row of nearly collinear corners
/// gives a fan and not slivers.
fn without_slivers(points: &[Point], triangles: &[[usize; 3]]) -> Vec<[usize; 3]> {
    let sides = |[a, b, c]: [usize; 3]| [((a, b), c), ((b, c), a), ((c, a), b)];
    let mut apexes: BTreeMap<_, _> = triangles.iter().copied().flat_map(sides).collect();
    let mut pending: Vec<(usize, usize)> = apexes.keys().copied().collect();
    while let Some((start, end)) = pending.pop() {
        let (Some(&near), Some(&far)) = (apexes.get(&(start, end)), apexes.get(&(end, start)))
        else {
            continue;
        };
        let [a, b, c] = [start, end, near].map(|corner| points[corner] - points[far]);
        let lifted =
            |point: Point, area: i64| i128::from(point.length_squared()) * i128::from(area);
        let far_in_circle =
            lifted(a, b.cross(c)) + lifted(b, c.cross(a)) + lifted(c, a.cross(b)) > 0;
        if far_in_circle {
            apexes.remove(&(start, end));
            apexes.remove(&(end, start));
            apexes.extend([[start, far, near], [end, near, far]].into_iter().flat_map(sides));
            pending.extend([(start, far), (far, end), (end, near), (near, start)]);
        }
    }
    let all = apexes.into_iter().map(|((a, b), c)| [a, b, c]);
    all.filter(|&[a, b, c]| a < b && a < c).collect()
}

/// Clips ears off a ring, the roundest first, which leaves few diagonals to flip.
struct Clipper<'a> {
    points: &'a [Point],
    /// The corners before and after each.
    neighbours: Vec<[usize; 2]>,
    remaining: Vec<usize>,
    /// How round the ear at each corner is; zero where there is none.
    roundness: Vec<f64>,
}

impl<'a> Clipper<'a> {
    fn new(points: &'a [Point]) -> Self {
        let count = points.len();
        Self {
            points,
            neighbours: (0..count).map(|at| [(at + count - 1) % count, (at + 1) % count]).collect(),
            remaining: (0..count).collect(),
            roundness: vec![0.0; count],
        }
    }

    fn triangles(mut self) -> Vec<[usize; 3]> {
        let mut triangles = Vec::new();
        (0..self.points.len()).for_each(|corner| self.judge(corner));
        while self.remaining.len() >= 3 {
            let roundness = |&&corner: &&usize| self.roundness[corner].to_bits();
            let roundest = self.remaining.iter().max_by_key(roundness).copied().unwrap_or(0);
            let is_ear = self.roundness[roundest] > 0.0;
            // A ring that crosses itself runs out of ears. Its flattest corner matters least.
            let flatness = |&&corner: &&usize| self.turn(corner).abs();
            let corner = match is_ear {
                true => roundest,
                false => self.remaining.iter().min_by_key(flatness).copied().unwrap_or(0),
            };
            let [before, after] = self.neighbours[corner];
            triangles.extend(is_ear.then_some([before, corner, after]));
            self.remaining.retain(|&other| other != corner);
            (self.neighbours[before][1], self.neighbours[after][0]) = (after, before);
            self.judge(before);
            self.judge(after);
        }
        triangles
    }

    fn triangle(&self, corner: usize) -> [Point; 3] {
        let [before, after] = self.neighbours[corner];
        [before, corner, after].map(|index| self.points[index])
    }

    fn turn(&self, corner: usize) -> i64 {
        let [before, at, after] = self.triangle(corner);
        side(before, at, after)
    }

    fn judge(&mut self, corner: usize) {
        let triangle @ [a, b, c] = self.triangle(corner);
        let sides = [(a, b), (b, c), (c, a)];
        let intrudes = |&other: &usize| {
            let [before, point, after] = self.triangle(other);
            if !sides.iter().all(|&(start, end)| side(start, end, point) >= 0) {
                return false;
            }
            // Where the ring touches itself at a corner, what counts is where its edges lead.
            let Some(shared) = triangle.iter().position(|&own| own == point) else { return true };
            let leads_in = |to: Point| {
                [sides[shared], sides[(shared + 2) % 3]]
                    .iter()
                    .all(|&(start, end)| side(start, end, to) > 0)
            };
            leads_in(before) || leads_in(after)
        };
        let is_ear = self.turn(corner) > 0 && !self.remaining.iter().any(intrudes);
        let squares: i64 = sides.iter().map(|&(start, end)| (end - start).length_squared()).sum();
        self.roundness[corner] =
            if is_ear { self.turn(corner) as f64 / squares as f64 } else { 0.0 };
    }
}
