//! Merges points that lie close together, and faces that are given twice.

use std::collections::{HashMap, HashSet};

use super::Face;
use crate::geometry::plan::{COORDINATE_LIMIT, Point};

/// Moves each point onto the nearest earlier one within a tolerance. The points that are kept
/// never move, so a chain of close points does not collapse into one.
pub(super) struct Welder {
    /// Lattice steps.
    tolerance: f64,
    /// The points kept, in square cells twice the tolerance wide.
    cells: HashMap<Point, Vec<Point>>,
}

impl Welder {
    pub fn new(tolerance: f64) -> Self {
        Self { tolerance, cells: HashMap::new() }
    }

    pub fn weld(&mut self, point: Point) -> Point {
        let reach = self.tolerance.ceil().min(f64::from(COORDINATE_LIMIT)) as i32;
        let cell = |x: i32, z: i32| {
            Point::new((point.x + x).div_euclid(2 * reach), (point.z + z).div_euclid(2 * reach))
        };
        let nearest = [(-reach, -reach), (reach, -reach), (-reach, reach), (reach, reach)]
            .into_iter()
            .filter_map(|(x, z)| self.cells.get(&cell(x, z)))
            .flatten()
            .map(|&kept| ((kept - point).length_squared(), kept))
            .min();
        match nearest {
            Some((squared, kept)) if squared as f64 <= self.tolerance * self.tolerance => kept,
            _ => {
                self.cells.entry(cell(0, 0)).or_default().push(point);
                point
            }
        }
    }
}

/// Keeps the first of the faces that have the same corners, as a two-sided mesh has.
pub(super) fn drop_repeats(faces: &mut Vec<Face>) {
    let mut seen = HashSet::new();
    faces.retain(|face| {
        let mut corners: Vec<(Point, u32)> =
            face.corners.iter().map(|&(point, height)| (point, height.to_bits())).collect();
        corners.sort_unstable();
        seen.insert(corners)
    });
}
