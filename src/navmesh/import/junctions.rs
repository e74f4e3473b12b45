//! Mends T-junctions: where unpaired edges run along each other, each gets the other's ends.

use glam::{DVec2, DVec3};

use super::join::Side;
use super::{Corner, Face, MOST_POLYGON_CORNERS, convex};
use crate::error::{Result, refuse};
use crate::geometry::plan::{Point, side};
use crate::navmesh::tile::WALL;

/// Comparisons allowed for each unpaired edge, on average. Only a heap of overlapping polygons
/// needs more, and it would take quadratic time.
const COMPARISONS_PER_WALL: usize = 2000;
/// Comparisons that are always allowed.
const FREE_COMPARISONS: usize = 20_000_000;
/// Walls in a range that is searched without halving it.
const LEAF: usize = 8;

/// Returns whether any face changed. `tolerance` is in lattice steps and `step_height` in metres.
pub(super) fn mend(
    faces: &mut Vec<Face>,
    sides: &[Side],
    most_sides: usize,
    tolerance: f64,
    step_height: f32,
) -> Result<bool> {
    let mut cuts = find_cuts(sides, most_sides, tolerance, step_height)?;
    cuts.sort_unstable();
    cuts.dedup();
    let changed = !cuts.is_empty();
    let mut cuts = cuts.into_iter().peekable();
    let mut id = 0;
    for face in std::mem::take(faces) {
        let mut ring = Vec::with_capacity(face.corners.len());
        for &corner in &face.corners {
            ring.push(corner);
            while let Some((.., point)) = cuts.next_if(|cut| cut.0 == id) {
                ring.push((point, height_along(&sides[id as usize], point)));
            }
            id += 1;
        }
        if ring.len() > 4 * MOST_POLYGON_CORNERS {
            refuse!(LimitExceeded, "{} vertices lie on the edges of one polygon", ring.len());
        }
        // Bending a sliver can turn it over, so it gives way and its neighbours meet instead.
        if ring.len() == face.corners.len() {
            faces.push(face);
        } else if convex::width(&Vec::from_iter(face.corners.iter().map(|at| at.0))) >= tolerance {
            convex::add_faces(ring, face.area, faces);
        }
    }
    Ok(changed)
}

/// Each cut is a side, how far along it the point lies, and the point.
fn find_cuts(
    sides: &[Side],
    most_sides: usize,
    tolerance: f64,
    step_height: f32,
) -> Result<Vec<(u32, i64, Point)>> {
    let walls = WallTree::new(sides);
    let margin = DVec3::new(tolerance, f64::from(step_height), tolerance);
    let mut allowance = FREE_COMPARISONS + COMPARISONS_PER_WALL * walls.ids.len();
    let mut cuts = Vec::new();
    for &id in &walls.ids {
        let wall = &sides[id as usize];
        let [min, max] = box_around(wall);
        let compared = walls.visit([min - margin, max + margin], |other| {
            let other = &sides[other as usize];
            let new_ends = [other.start.0, other.end.0]
                .into_iter()
                .filter(|&point| (1..progress(wall, wall.end.0)).contains(&progress(wall, point)));
            if run_together(wall, other, tolerance, step_height) {
                cuts.extend(new_ends.map(|point| (id, progress(wall, point), point)));
            }
        });
        allowance = allowance.saturating_sub(compared);
        if allowance == 0 || sides.len() + cuts.len() > most_sides {
            refuse!(LimitExceeded, "too many polygons overlap each other on one storey");
        }
    }
    Ok(cuts)
}

/// How far along the side a point lies, times the side's length.
fn progress(side: &Side, point: Point) -> i64 {
    (point - side.start.0).dot(side.end.0 - side.start.0)
}

fn height_along(side: &Side, point: Point) -> f32 {
    let fraction = progress(side, point) as f64 / progress(side, side.end.0) as f64;
    side.start.1 + (side.end.1 - side.start.1) * fraction as f32
}

/// Whether the sides face each other, and are close at both ends of the stretch that they share.
fn run_together(first: &Side, second: &Side, tolerance: f64, step_height: f32) -> bool {
    let lies_on = |edge: &Side, (point, height): Corner| {
        let squared_length = progress(edge, edge.end.0);
        let aside = side(edge.start.0, edge.end.0, point) as f64;
        let rounding = 4.0 * f32::EPSILON * edge.start.1.abs().max(edge.end.1.abs());
        (0..=squared_length).contains(&progress(edge, point))
            && aside * aside <= tolerance * tolerance * squared_length as f64
            && (height_along(edge, point) - height).abs() <= step_height + rounding
    };
    progress(first, second.end.0) < progress(first, second.start.0)
        && first.start.0 != second.start.0
        && first.end.0 != second.end.0
        && (lies_on(first, second.end) || lies_on(second, first.start))
        && (lies_on(first, second.start) || lies_on(second, first.end))
}

/// Lattice steps in plan, and metres in height.
fn box_around(side: &Side) -> [DVec3; 2] {
    let [start, end] = [side.start, side.end].map(|(point, height)| {
        let DVec2 { x, y: z } = point.as_dvec2();
        DVec3::new(x, f64::from(height), z)
    });
    // Heights along a side are rounded.
    let rounding = DVec3::Y * 1e-6 * start.y.abs().max(end.y.abs());
    [start.min(end) - rounding, start.max(end) + rounding]
}

/// Boxes round the unpaired sides. Node `n` has the halves of its range in `2n + 1` and `2n + 2`.
struct WallTree {
    ids: Vec<u32>,
    boxes: Vec<[DVec3; 2]>,
}

impl WallTree {
    fn new(sides: &[Side]) -> Self {
        let mut ids: Vec<u32> =
            (0..).zip(sides).filter(|(_, side)| side.twin == WALL).map(|(id, _)| id).collect();
        let box_of = |id: &u32| box_around(&sides[*id as usize]);
        let mut boxes = vec![[DVec3::ZERO; 2]; 2 * ids.len().div_ceil(LEAF).next_power_of_two()];
        let mut pending = vec![(0, 0, ids.len())];
        while let Some((node, first, end)) = pending.pop() {
            let range = &mut ids[first..end];
            let [min, max] = range.iter().map(box_of).fold([DVec3::MAX, DVec3::MIN], |all, one| {
                [all[0].min(one[0]), all[1].max(one[1])]
            });
            boxes[node] = [min, max];
            if range.len() > LEAF {
                let axis = if max.x - min.x > max.z - min.z { 0 } else { 2 };
                let middle = |id: &u32| box_of(id).iter().map(|end| end[axis] as i64).sum::<i64>();
                range.select_nth_unstable_by_key(range.len() / 2, |id| (middle(id), *id));
                pending.extend(Self::halves(node, first, end));
            }
        }
        Self { ids, boxes }
    }

    fn halves(node: usize, first: usize, end: usize) -> [(usize, usize, usize); 2] {
        let middle = first.midpoint(end);
        [(2 * node + 1, first, middle), (2 * node + 2, middle, end)]
    }

    /// Visits at least the walls that touch the box, and returns how many it visited.
    fn visit(&self, [min, max]: [DVec3; 2], mut visitor: impl FnMut(u32)) -> usize {
        let mut visited = 0;
        let mut pending = vec![(0, 0, self.ids.len())];
        while let Some((node, first, end)) = pending.pop() {
            if self.boxes[node][0].cmpgt(max).any() || self.boxes[node][1].cmplt(min).any() {
                continue;
            }
            if end - first > LEAF {
                pending.extend(Self::halves(node, first, end));
            } else {
                visited += end - first;
                self.ids[first..end].iter().for_each(|&id| visitor(id));
            }
        }
        visited
    }
}
