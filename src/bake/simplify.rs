//! Stage 6: replaces staircases of cell borders with few straight edges that never cross.
//!
//! The error is one-sided. An edge may give up ground, but hardly moves towards a wall, so the
//! mesh keeps its distance from corners.

use glam::Vec2;

use super::outline::Outlines;
use super::triangulate::Beyond;
use crate::geometry::plan::{Point, on_segment, segments_cross, side};
use crate::navmesh::index::PlanBox;

/// Cells by which an edge may move towards a wall. Under a half, so the rim of heights covers it.
const OUTWARD_ERROR: f32 = 0.35;
/// Cells by which a border between areas may move either way: enough for any straight line.
const AREA_ERROR: f32 = 0.99;
/// Square cells of ground that are worth one more vertex.
const CELLS_PER_VERTEX: f32 = 12.0;

/// An edge of the result. It stands for the corners `first..=last` of its chain.
#[derive(Clone, Copy)]
pub(super) struct Shortcut {
    pub first: usize,
    pub last: usize,
    pub chain: usize,
    /// Round all the corners that it stands for.
    extent: PlanBox,
    in_conflict: bool,
}

#[derive(Default)]
pub(super) struct Simplifier {
    shortcuts: Vec<Shortcut>,
    /// For each corner, the cheapest way to it and the corner that way comes from.
    routes: Vec<(f32, usize)>,
}

impl Simplifier {
    /// `edge_error` is in cells.
    pub fn run(&mut self, outlines: &Outlines, edge_error: f32) -> &[Shortcut] {
        self.shortcuts.clear();
        for (index, chain) in outlines.chains.iter().enumerate() {
            self.simplify(
                outlines,
                index,
                *chain.corners.start(),
                *chain.corners.end(),
                edge_error,
            );
        }
        // The traced outlines are free of conflicts, so splitting towards them must end.
        loop {
            self.mark_conflicts(&outlines.corners);
            let splittable = |shortcut: &mut Shortcut| {
                shortcut.in_conflict && shortcut.last - shortcut.first > 1
            };
            let conflicts: Vec<Shortcut> = self.shortcuts.extract_if(.., splittable).collect();
            if conflicts.is_empty() {
                self.shortcuts.sort_unstable_by_key(|shortcut| shortcut.first);
                return &self.shortcuts;
            }
            for Shortcut { first, last, chain, .. } in conflicts {
                let corners = &outlines.corners;
                let furthest = (first + 1..last)
                    .max_by_key(|&corner| {
                        side(corners[first], corners[last], corners[corner]).abs()
                    })
                    .unwrap_or(first + 1);
                self.simplify(outlines, chain, first, furthest, edge_error);
                self.simplify(outlines, chain, furthest, last, edge_error);
            }
        }
    }

    /// Adds the cheapest series of shortcuts, counting vertices and the area that changes sides.
    fn simplify(
        &mut self,
        outlines: &Outlines,
        chain: usize,
        first: usize,
        last: usize,
        edge_error: f32,
    ) {
        let (inward, outward) = match outlines.chains[chain].beyond {
            Beyond::Wall => (edge_error, edge_error.min(OUTWARD_ERROR)),
            Beyond::Area(_) => (edge_error.min(AREA_ERROR), edge_error.min(AREA_ERROR)),
            Beyond::Seam => (0.0, 0.0),
        };
        let corners = &outlines.corners[first..=last];
        self.routes.clear();
        self.routes.resize(corners.len(), (f32::INFINITY, 0));
        self.routes[0].0 = 0.0;
        for (from, &origin) in corners.iter().enumerate() {
            let cost_so_far = self.routes[from].0;
            // The rightmost and leftmost directions that pass every corner so far closely enough.
            let mut cone: Option<(Vec2, Vec2)> = None;
            let (mut furthest, mut twice_area, mut previous) = (0.0, 0.0, Vec2::ZERO);
            for (to, &corner) in corners.iter().enumerate().skip(from + 1) {
                let offset = (corner - origin).as_vec2();
                let distance = offset.length();
                twice_area += previous.perp_dot(offset);
                previous = offset;
                if distance == 0.0 || distance + 2.0 < furthest {
                    break;
                }
                let in_cone = cone.is_none_or(|(right, left)| {
                    right.perp_dot(offset) >= 0.0 && offset.perp_dot(left) >= 0.0
                });
                let cost = cost_so_far + 1.0 + twice_area.abs() / (2.0 * CELLS_PER_VERTEX);
                if in_cone && distance >= furthest && cost < self.routes[to].0 {
                    self.routes[to] = (cost, from);
                }
                furthest = distance.max(furthest);
                let turned = |error: f32| {
                    let sine = (error / distance).clamp(-1.0, 1.0);
                    offset * (1.0 - sine * sine).sqrt() + offset.perp() * sine
                };
                let (own_right, own_left) = (turned(-outward), turned(inward));
                let (right, left) = cone.get_or_insert((own_right, own_left));
                if right.perp_dot(own_right) > 0.0 {
                    *right = own_right;
                }
                if own_left.perp_dot(*left) > 0.0 {
                    *left = own_left;
                }
                if right.perp_dot(*left) <= 0.0 {
                    break;
                }
            }
        }
        let mut to = corners.len() - 1;
        while to > 0 {
            let from = self.routes[to].1;
            let extent = PlanBox::around(corners[from..=to].iter().copied());
            self.shortcuts.push(Shortcut {
                first: first + from,
                last: first + to,
                chain,
                extent,
                in_conflict: false,
            });
            to = from;
        }
    }

    fn mark_conflicts(&mut self, corners: &[Point]) {
        self.shortcuts.sort_unstable_by_key(|shortcut| (shortcut.extent.min.x, shortcut.first));
        for index in 0..self.shortcuts.len() {
            let (done, rest) = self.shortcuts.split_at_mut(index + 1);
            let one = &mut done[index];
            let extent = one.extent;
            for other in rest.iter_mut().take_while(|other| other.extent.min.x <= extent.max.x) {
                if extent.overlaps(&other.extent) {
                    let [path, other_path] =
                        [&*one, &*other].map(|shortcut| &corners[shortcut.first..=shortcut.last]);
                    let collide = collide(ends(path), ends(other_path));
                    one.in_conflict |= collide || sweeps_over(path, ends(other_path));
                    other.in_conflict |= collide || sweeps_over(other_path, ends(path));
                }
            }
        }
    }
}

fn ends(path: &[Point]) -> [Point; 2] {
    [path[0], path[path.len() - 1]]
}

/// Whether two edges share more than an end.
fn collide(one: [Point; 2], other: [Point; 2]) -> bool {
    let touches = |edge: [Point; 2], points: [Point; 2]| {
        points.iter().any(|point| !edge.contains(point) && on_segment(edge[0], edge[1], *point))
    };
    segments_cross(one, other)
        || touches(one, other)
        || touches(other, one)
        || (one.contains(&other[0]) && one.contains(&other[1]))
}

/// Whether straightening `path` would move it to the other side of one of the points.
fn sweeps_over(path: &[Point], points: [Point; 2]) -> bool {
    let encloses = |point: &Point| {
        let mut previous = path[path.len() - 1];
        let mut inside = false;
        for &corner in path {
            if (previous.z > point.z) != (corner.z > point.z) {
                inside ^= (side(previous, corner, *point) > 0) == (corner.z > previous.z);
            }
            previous = corner;
        }
        inside
    };
    path.len() > 2 && points.iter().filter(|point| !ends(path).contains(point)).any(encloses)
}
