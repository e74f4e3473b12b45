//! Stage 7: replaces chains of many corners with few straight edges that never cross.
//!
//! The error is one-sided. An edge may give up ground, but hardly moves towards a wall, so the
//! mesh keeps its clearance. Since no edges cross or touch, every passage stays open.

use glam::Vec2;

use super::bevel::Bevels;
use super::chains::Chains;
use super::triangulate::Beyond;
use crate::geometry::plan::{Point, on_segment, segments_cross, side};
use crate::navmesh::heights::CELL_SHIFT;
use crate::navmesh::index::PlanBox;

const STEPS_PER_CELL: f32 = (1 << CELL_SHIFT) as f32;
/// Cells by which an edge may move towards a wall, to smooth the noise of the contour.
const OUTWARD_ERROR: f32 = 0.08;
/// Cells that a bevel may jut out from the arc round a corner: enough for two at a right angle.
const BEVEL_ERROR: f32 = 0.35;
/// Cells by which a border between areas may move either way: enough for any straight line.
const AREA_ERROR: f32 = 0.99;
/// Square cells of ground that are worth one more vertex.
const CELLS_PER_VERTEX: f32 = 4.0;
/// How much more clearance is worth than ground, so that a straight wall keeps its exact line.
const CLEARANCE_WEIGHT: f32 = 16.0;
/// Steps by which a corner may miss the line through its neighbours, and only be rounding.
const ROUNDING: f32 = 2.0;

/// An edge of the result. It stands for the corners `first..=last` of its chain.
#[derive(Clone, Copy)]
struct Shortcut {
    first: usize,
    last: usize,
    chain: usize,
    /// Round its ends and all the corners that it stands for.
    extent: PlanBox,
    in_conflict: bool,
}

#[derive(Default)]
pub(super) struct Simplifier {
    shortcuts: Vec<Shortcut>,
    /// Where each corner is now: on its chain, at its tip or at a bevel.
    places: Vec<Point>,
    /// The corners that may become vertices, and their places in cells.
    candidates: Vec<(usize, Vec2)>,
    /// For each candidate, the cheapest way to it and the candidate that way comes from.
    routes: Vec<(f32, usize)>,
    bevels: Bevels,
    vertices: Vec<Point>,
}

impl Simplifier {
    /// The edges, each with the index of its chain. `edge_error` is in cells.
    pub fn run(
        &mut self,
        chains: &Chains,
        edge_error: f32,
    ) -> impl Iterator<Item = ([Point; 2], usize)> {
        self.shortcuts.clear();
        self.places.clone_from(&chains.corners);
        chains.tips.iter().for_each(|&(corner, tip)| self.places[corner] = tip);
        for (index, chain) in chains.chains.iter().enumerate() {
            let count = self.shortcuts.len();
            self.simplify(chains, index, *chain.corners.start(), *chain.corners.end(), edge_error);
            if chain.beyond == Beyond::Wall && self.shortcuts.len() > count + 2 {
                self.bevel(chains, count, edge_error.min(BEVEL_ERROR));
            }
        }
        // The traced outlines are free of conflicts, so going back towards them must end.
        while self.mark_conflicts(&chains.corners) {
            if !self.restore_places(chains, edge_error) && !self.split(chains, edge_error) {
                break;
            }
        }
        self.shortcuts.sort_unstable_by_key(|shortcut| shortcut.first);
        let edge = |own: &Shortcut| ([self.places[own.first], self.places[own.last]], own.chain);
        self.shortcuts.iter().map(edge).filter(|([start, end], _)| start != end)
    }

    /// Adds the cheapest series of shortcuts, counting vertices and the area that changes sides.
    fn simplify(
        &mut self,
        chains: &Chains,
        chain: usize,
        first: usize,
        last: usize,
        edge_error: f32,
    ) {
        let (inward, outward) = match chains.chains[chain].beyond {
            Beyond::Wall => (edge_error, edge_error.min(OUTWARD_ERROR)),
            Beyond::Area(_) => (edge_error.min(AREA_ERROR), edge_error.min(AREA_ERROR)),
            Beyond::Seam => (0.0, 0.0),
        };
        let is_wall = chains.chains[chain].beyond == Beyond::Wall;
        let outward_weight = if is_wall { CLEARANCE_WEIGHT } else { 1.0 };
        self.find_candidates(first, last, if outward > 0.0 { ROUNDING } else { 0.0 });
        let Self { candidates, routes, .. } = self;
        routes.clear();
        routes.resize(candidates.len(), (f32::INFINITY, 0));
        routes[0].0 = 0.0;
        for (from, &(_, origin)) in candidates.iter().enumerate() {
            let cost_so_far = routes[from].0;
            // The rightmost and leftmost directions that pass every corner so far closely enough.
            let mut cone: Option<(Vec2, Vec2)> = None;
            let (mut furthest, mut twice_area, mut previous) = (0.0, 0.0, Vec2::ZERO);
            for (to, &(_, corner)) in candidates.iter().enumerate().skip(from + 1) {
                let offset = corner - origin;
                let distance = offset.length();
                twice_area += previous.perp_dot(offset);
                previous = offset;
                if to > from + 1 && (distance == 0.0 || distance + 2.0 < furthest) {
                    break;
                }
                let in_cone = cone.is_none_or(|(right, left)| {
                    right.perp_dot(offset) >= 0.0 && offset.perp_dot(left) >= 0.0
                });
                let weighted = f32::max(twice_area, -twice_area * outward_weight);
                let cost = cost_so_far + 1.0 + weighted / (2.0 * CELLS_PER_VERTEX);
                if in_cone && distance >= furthest && cost < routes[to].0 {
                    routes[to] = (cost, from);
                }
                furthest = distance.max(furthest);
                if distance <= outward {
                    continue;
                }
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
        let (count, mut to) = (self.shortcuts.len(), candidates.len() - 1);
        while to > 0 {
            let from = routes[to].1;
            let (first, last) = (candidates[from].0, candidates[to].0);
            let extent = PlanBox::around(chains.corners[first..=last].iter().copied());
            self.shortcuts.push(Shortcut { first, last, chain, extent, in_conflict: false });
            to = from;
        }
        self.shortcuts[count..].reverse();
    }

    /// Leaves out the corners along straight walls, which are most.
    fn find_candidates(&mut self, first: usize, last: usize, rounding: f32) {
        let places = &self.places;
        let candidate = |index: usize| (index, places[index].as_vec2() / STEPS_PER_CELL);
        self.candidates.clear();
        self.candidates.push(candidate(first));
        let mut anchor = places[first];
        for index in first + 1..last {
            let (own, chord) = (places[index] - anchor, places[index + 1] - anchor);
            let (length, aside) = (chord.length_squared() as f32, own.cross(chord) as f32);
            let is_straight = aside * aside <= rounding * rounding * length;
            if !is_straight || own.dot(chord - own) <= 0 {
                self.candidates.push(candidate(index));
                anchor = places[index];
            }
        }
        self.candidates.push(candidate(last));
    }

    /// The shortcuts from `start` on are one chain, in order.
    fn bevel(&mut self, chains: &Chains, start: usize, depth: f32) {
        let (shortcuts, places) = (&mut self.shortcuts[start..], &mut self.places);
        // A chain's ends must stay, but a loop has none. It keeps its longest edge.
        let is_loop = chains.chains[shortcuts[0].chain].is_alone;
        if is_loop {
            let length = |own: &Shortcut| (places[own.last] - places[own.first]).length_squared();
            let longest = (0..shortcuts.len()).max_by_key(|&index| length(&shortcuts[index]));
            shortcuts.rotate_left(longest.unwrap_or(0));
        }
        self.vertices.clear();
        self.vertices.push(places[shortcuts[0].first]);
        let edges = shortcuts.iter().chain(shortcuts.first().filter(|_| is_loop));
        self.vertices.extend(edges.map(|own| places[own.last]));
        let depth = f64::from(depth * STEPS_PER_CELL);
        self.bevels.run(&mut self.vertices, depth, |place| chains.is_inside(place));
        for (index, own) in shortcuts.iter().enumerate() {
            let before = if index == 0 && is_loop { shortcuts.len() } else { index };
            (places[own.first], places[own.last]) =
                (self.vertices[before], self.vertices[index + 1]);
        }
    }

    /// Returns whether there are any.
    fn mark_conflicts(&mut self, corners: &[Point]) -> bool {
        let places = &self.places;
        let ends = |own: &Shortcut| [places[own.first], places[own.last]];
        for own in &mut self.shortcuts {
            own.extent =
                PlanBox::around([own.extent.min, own.extent.max].into_iter().chain(ends(own)));
            own.in_conflict = false;
        }
        self.shortcuts.sort_unstable_by_key(|shortcut| (shortcut.extent.min.x, shortcut.first));
        for index in 0..self.shortcuts.len() {
            let (done, rest) = self.shortcuts.split_at_mut(index + 1);
            let one = &mut done[index];
            let extent = one.extent;
            for other in rest.iter_mut().take_while(|other| other.extent.min.x <= extent.max.x) {
                if extent.overlaps(&other.extent) {
                    let (own_ends, other_ends) = (ends(one), ends(other));
                    let collide = collide(own_ends, other_ends);
                    one.in_conflict |= collide || sweeps_over(one, own_ends, corners, other_ends);
                    other.in_conflict |=
                        collide || sweeps_over(other, other_ends, corners, own_ends);
                }
            }
        }
        self.shortcuts.iter().any(|shortcut| shortcut.in_conflict)
    }

    /// Undoes the tips and bevels at the ends of conflicts. Returns whether there were any.
    fn restore_places(&mut self, chains: &Chains, edge_error: f32) -> bool {
        let corners = &chains.corners;
        let conflicts = self.shortcuts.iter().filter(|own| own.in_conflict);
        let ends = conflicts.flat_map(|own| [own.first, own.last]);
        self.vertices.clear();
        self.vertices.extend(
            ends.filter(|&end| self.places[end] != corners[end]).map(|end| self.places[end]),
        );
        self.vertices.sort_unstable();
        let is_undone = |place: Point, corner: usize| {
            place != corners[corner] && self.vertices.binary_search(&place).is_ok()
        };
        let has_moved = |own: &mut Shortcut| {
            [own.first, own.last].into_iter().any(|end| is_undone(self.places[end], end))
        };
        let moved: Vec<Shortcut> = self.shortcuts.extract_if(.., has_moved).collect();
        for (corner, place) in self.places.iter_mut().enumerate() {
            if is_undone(*place, corner) {
                *place = corners[corner];
            }
        }
        // They ran straight to where their ends were.
        moved
            .iter()
            .for_each(|own| self.simplify(chains, own.chain, own.first, own.last, edge_error));
        !moved.is_empty()
    }

    /// Splits each conflict at its furthest corner. Returns whether any could be split.
    fn split(&mut self, chains: &Chains, edge_error: f32) -> bool {
        let splittable = |own: &mut Shortcut| own.in_conflict && own.last - own.first > 1;
        let conflicts: Vec<Shortcut> = self.shortcuts.extract_if(.., splittable).collect();
        for &Shortcut { first, last, chain, .. } in &conflicts {
            let places = &self.places;
            let furthest = (first + 1..last)
                .max_by_key(|&corner| side(places[first], places[last], places[corner]).abs())
                .unwrap_or(first + 1);
            self.simplify(chains, chain, first, furthest, edge_error);
            self.simplify(chains, chain, furthest, last, edge_error);
        }
        !conflicts.is_empty()
    }
}

/// Whether two edges share more than an end. One of no length is left out of the result.
fn collide(one: [Point; 2], other: [Point; 2]) -> bool {
    let touches = |edge: [Point; 2], points: [Point; 2]| {
        points.iter().any(|point| !edge.contains(point) && on_segment(edge[0], edge[1], *point))
    };
    one[0] != one[1]
        && other[0] != other[1]
        && (segments_cross(one, other)
            || touches(one, other)
            || touches(other, one)
            || (one.contains(&other[0]) && one.contains(&other[1])))
}

/// Whether a shortcut between `ends` passes the edge between `points` on another side than its corners do.
fn sweeps_over(own: &Shortcut, ends: [Point; 2], corners: &[Point], points: [Point; 2]) -> bool {
    let path = &corners[own.first..=own.last];
    let encloses = |&point: &Point| {
        let (mut previous, mut inside) = (ends[0], false);
        for &corner in path.iter().chain([&ends[1], &ends[0]]) {
            if (previous.z > point.z) != (corner.z > point.z) {
                inside ^= (side(previous, corner, point) > 0) == (corner.z > previous.z);
            }
            previous = corner;
        }
        inside
    };
    let is_near = |&&point: &&Point| {
        !ends.contains(&point) && own.extent.contains(&PlanBox { min: point, max: point })
    };
    // An end that has moved over an edge can turn a small loop inside out, though nothing crosses.
    let jumps = |way: [Point; 2]| way[0] != way[1] && segments_cross(way, points);
    path != ends
        && (points.iter().filter(is_near).any(encloses)
            || jumps([path[0], ends[0]])
            || jumps([path[path.len() - 1], ends[1]]))
}
