//! Finds where the edges of two meshes meet, and the floor on both sides of that.

use std::collections::HashSet;

use glam::DVec2;

use super::gather::Owner;
use crate::bake::flat::convex::hull;
use crate::error::{Result, refuse};
use crate::geometry::plan::Point;
use crate::navmesh::heights::Heights;
use crate::navmesh::index::PlanBox;

/// Steps by which floors run on past their ends, so that rounding leaves no crack between two.
pub(super) const OVERLAP: f64 = 2.0;
/// The cosine of the widest angle at which two edges still face each other.
const FACING: f64 = 0.7;
/// The cosine of the sharpest corner of one floor that is filled.
const CORNER: f64 = -0.2;
/// The longest bevel, in the slack of an edge. A bake that straightens a slanted outline may cut a
/// corner with a short edge, which meets nothing.
const MAX_BEVEL: f64 = 10.0;
/// Pairs of things in one tile that may overlap. Only a heap of pieces has more.
const MAX_PAIRS: usize = 1 << 20;

/// A threshold or a wall, with floor on its left. Lengths are in steps of the surface's lattice.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub owner: Owner,
    pub ends: [DVec2; 2],
    pub depth: f64,
    pub slack: f64,
    pub join_distance: f64,
    /// Metres, for each end: at the edge, and `depth` behind it.
    pub heights: [[f32; 2]; 2],
    pub is_free: [bool; 2],
    pub area: u8,
}

/// A convex piece of clear floor.
pub(super) struct Sill {
    pub outline: Vec<Point>,
    pub heights: Heights,
    /// Metres: the lowest and highest of its edge.
    pub levels: [f32; 2],
    pub area: u8,
}

/// The stretches of two edges that meet. The first's start faces the second's end.
struct Meeting {
    sides: [Edge; 2],
    /// Steps: the widest gap that they may have.
    tolerance: f64,
}

impl Edge {
    pub fn along(&self) -> DVec2 {
        (self.ends[1] - self.ends[0]).normalize_or(DVec2::X)
    }

    pub fn plan_box(&self) -> PlanBox {
        PlanBox::around(self.ends.map(Point::nearest))
            .grown(self.depth + self.slack + self.join_distance)
    }

    fn heights_at(&self, fraction: f64) -> [f32; 2] {
        let [near, far] = self.heights;
        [0, 1].map(|row| near[row] + (far[row] - near[row]) * fraction as f32)
    }

    /// Between two fractions of its length. An end is free where the edge goes on past it.
    fn part(&self, fractions: [f64; 2], tolerance: f64) -> Self {
        let ends = fractions.map(|fraction| self.ends[0].lerp(self.ends[1], fraction));
        let is_free =
            [0, 1].map(|end| self.is_free[end] || ends[end].distance(self.ends[end]) > tolerance);
        Self {
            ends,
            heights: fractions.map(|fraction| self.heights_at(fraction)),
            is_free,
            ..*self
        }
    }

    /// Whether it leads round a convex corner, from the end of one edge to the start of the next.
    fn cuts_corner(&self, before: &Self, after: &Self) -> bool {
        let is_near = |point: DVec2| {
            let length = self.ends[0].distance(self.ends[1]);
            let along = (point - self.ends[0]).dot(self.along()).clamp(0.0, length);
            point.distance(self.ends[0] + self.along() * along)
                <= 5.0 * before.slack.max(after.slack)
        };
        let turns_left = |from: &Self, to: &Self| from.along().perp_dot(to.along()) > 0.0;
        [before.owner, after.owner] == [self.owner; 2]
            && before.along().dot(after.along()) < FACING
            && turns_left(before, after)
            && self.along().dot(before.along() + after.along()) > 0.0
            && is_near(before.ends[1])
            && is_near(after.ends[0])
    }

    /// An end's corners: on the edge, and behind it.
    fn corners(&self, end: usize) -> [Point; 2] {
        let on_edge = self.ends[end] + self.along() * [-OVERLAP, OVERLAP][end];
        [on_edge, on_edge + self.along().perp() * self.depth].map(Point::nearest)
    }

    /// Floor with this edge's heights and area.
    fn sill(&self, points: Vec<Point>) -> Sill {
        let ([start, behind_start], [end, behind_end]) = (self.corners(0), self.corners(1));
        let [near, far] = self.heights;
        let heights = match [near[1], far[0], far[1]] == [near[0]; 3] {
            true => Heights::Flat(near[0]),
            false => Heights::Fan(vec![
                (start, near[0]),
                (end, far[0]),
                (behind_end, far[1]),
                (behind_start, near[1]),
            ]),
        };
        Sill {
            outline: hull(points),
            heights,
            levels: [near[0].min(far[0]), near[0].max(far[0])],
            area: self.area,
        }
    }
}

/// The pairs of boxes that touch, each with the lower index first, in order.
pub(super) fn touching(
    boxes: &[PlanBox],
    matters: impl Fn(usize, usize) -> bool,
) -> Result<Vec<(usize, usize)>> {
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_unstable_by_key(|&id| boxes[id].min.x);
    let mut pairs = Vec::new();
    for (place, &id) in order.iter().enumerate() {
        let later =
            order[place + 1..].iter().take_while(|&&other| boxes[other].min.x <= boxes[id].max.x);
        let near = later.filter(|&&other| boxes[id].overlaps(&boxes[other]) && matters(id, other));
        pairs.extend(near.map(|&other| (id.min(other), id.max(other))));
        if pairs.len() > MAX_PAIRS {
            refuse!(LimitExceeded, "too many pieces overlap each other in one tile");
        }
    }
    pairs.sort_unstable();
    Ok(pairs)
}

/// `climb` is in metres.
fn meet(first: &Edge, second: &Edge, climb: f64) -> Option<Meeting> {
    let along = first.along();
    if along.dot(second.along()) > -FACING {
        return None;
    }
    let tolerance = first.slack + second.slack + first.join_distance.max(second.join_distance);
    let length = first.ends[0].distance(first.ends[1]);
    let [high, low] = second.ends.map(|end| (end - first.ends[0]).dot(along));
    let fractions = |at: f64| [at / length, (high - at) / (high - low)];
    // How far apart they are in plan and in height, at a distance along the first.
    let apart = |at: f64| {
        let [own, other] = fractions(at);
        let gap = -along.perp_dot(second.ends[0].lerp(second.ends[1], other) - first.ends[0]);
        let [edge, behind] = first.heights_at(own).map(f64::from);
        let height = edge + (behind - edge) * (-gap / first.depth).clamp(0.0, 1.0);
        (gap, f64::from(second.heights_at(other)[0]) - height)
    };
    let mut span = [low.max(0.0), high.min(length)];
    // Floors may overlap as far as both are known to be clear.
    let deepest = first.depth.min(second.depth);
    let margins =
        |(gap, step): (f64, f64)| [tolerance - gap, gap + deepest, climb - step, climb + step];
    for condition in 0..4 {
        let [from, to] = span.map(|at| margins(apart(at))[condition]);
        if span[1] - span[0] < OVERLAP || (from < 0.0 && to < 0.0) {
            return None;
        }
        if from < 0.0 || to < 0.0 {
            span[usize::from(to < 0.0)] = span[0] + (span[1] - span[0]) * from / (from - to);
        }
    }
    let [from, to] = span.map(fractions);
    let sides = [first.part([from[0], to[0]], tolerance), second.part([to[1], from[1]], tolerance)];
    (span[1] - span[0] >= OVERLAP).then_some(Meeting { sides, tolerance })
}

/// Whether two walls lie on one line, and so need nothing between them.
pub(super) fn are_flush(first: &Edge, second: &Edge) -> bool {
    let along = first.ends[1] - first.ends[0];
    second.ends.iter().all(|&end| along.perp_dot(end - first.ends[0]) == 0.0)
}

/// The floor on both sides of wherever edges of two owners meet, and in the gaps between.
pub(super) fn find_sills(
    edges: &[Edge],
    climb: f64,
    needs_none: impl Fn(&Edge, &Edge) -> bool,
) -> Result<Vec<Sill>> {
    let boxes: Vec<PlanBox> = edges.iter().map(Edge::plan_box).collect();
    let pairs = touching(&boxes, |a, b| {
        edges[a].owner != edges[b].owner && !needs_none(&edges[a], &edges[b])
    })?;
    let meetings: Vec<Meeting> =
        pairs.iter().filter_map(|&(a, b)| meet(&edges[a], &edges[b], climb)).collect();
    let mut sills = Vec::new();
    for side in meetings.iter().flat_map(|meeting| &meeting.sides) {
        sills.push(side.sill([side.corners(0), side.corners(1)].concat()));
    }
    for Meeting { sides, .. } in &meetings {
        sills.push(
            sides[0].sill(
                sides.iter().flat_map(|side| [0, 1].map(|end| side.corners(end)[0])).collect(),
            ),
        );
    }
    add_joints(edges, &meetings, climb, &mut sills)?;
    let mut known = HashSet::new();
    sills.retain(|sill| {
        let key = || (sill.outline.clone(), sill.levels.map(f32::to_bits), sill.area);
        sill.outline.len() >= 3 && known.insert(key())
    });
    Ok(sills)
}

/// Fills the holes where meetings end near each other: at a bend, or between four floors.
fn add_joints(
    edges: &[Edge],
    meetings: &[Meeting],
    climb: f64,
    sills: &mut Vec<Sill>,
) -> Result<()> {
    // A meeting's end, as each side with the number of its own end there.
    let ends = meetings.iter().flat_map(|own| {
        [0, 1].map(|end| ([(&own.sides[0], end), (&own.sides[1], 1 - end)], own.tolerance))
    });
    let ends: Vec<_> =
        ends.filter(|(sides, _)| sides.iter().all(|&(side, end)| side.is_free[end])).collect();
    let on_edges = |id: usize| ends[id].0.map(|(side, end)| side.corners(end)[0]);
    let around = |id: usize, reach: f64| PlanBox::around(on_edges(id)).grown(reach);
    let near = |id: usize| around(id, 1.5 * ends[id].1);
    let widest_bevel = |id: usize| MAX_BEVEL * ends[id].0[0].0.slack.max(ends[id].0[1].0.slack);
    let boxes: Vec<PlanBox> =
        (0..ends.len()).map(|id| around(id, (1.5 * ends[id].1).max(widest_bevel(id)))).collect();
    let is_bevel = |own: &&Edge| own.ends[0].distance(own.ends[1]) <= own.depth;
    let bevels: Vec<&Edge> = edges.iter().filter(is_bevel).collect();
    // For each end, its own points on the edges and those of the ends near it.
    let mut hubs = vec![Vec::new(); ends.len()];
    // For each end, by side, the corners of the edges that go on from there. A slanted edge is known
    // at several depths, so a sill for each pair would be thousands at one corner.
    let mut wedges = vec![[Vec::new(), Vec::new()]; ends.len()];
    for (a, b) in touching(&boxes, |_, _| true)? {
        let (own, other) = (ends[a].0, ends[b].0);
        let height = |(side, end): (&Edge, usize)| f64::from(side.heights[end][0]);
        let distance = |(side, end): (&Edge, usize), (next, start): (&Edge, usize)| {
            side.ends[end].distance(next.ends[start])
        };
        let pairs = || own.into_iter().flat_map(|one| other.map(|two| (one, two)));
        let is_bevelled = || {
            pairs().any(|(one, two)| {
                let [before, after] = if one.1 == 1 { [one.0, two.0] } else { [two.0, one.0] };
                one.1 != two.1 && bevels.iter().any(|bevel| bevel.cuts_corner(before, after))
            })
        };
        // Two ends of one mesh with more than rounding between them have a wall between them.
        let is_walled = pairs().any(|(one, two)| {
            one.0.owner == two.0.owner && distance(one, two) > 5.0 * (one.0.slack + two.0.slack)
        });
        let meet = (near(a).overlaps(&near(b)) && !is_walled) || is_bevelled();
        if !meet || (height(own[0]) - height(other[0])).abs() > climb {
            continue;
        }
        hubs[a].extend([on_edges(a), on_edges(b)].as_flattened());
        hubs[b].extend([on_edges(a), on_edges(b)].as_flattened());
        for (index, ((side, end), (next, start))) in pairs().enumerate() {
            let widest_turn = if side.owner == next.owner { CORNER } else { FACING };
            if end != start && side.along().dot(next.along()) > widest_turn {
                wedges[a][index / 2].extend(next.corners(start));
            }
        }
    }
    for ((sides, _), wedges) in ends.iter().zip(wedges) {
        for (&(side, end), onward) in sides.iter().zip(wedges).filter(|own| !own.1.is_empty()) {
            sills.push(side.sill([&side.corners(end)[..], &onward].concat()));
        }
    }
    for (hub, (sides, _)) in hubs.into_iter().zip(&ends) {
        let around = |point: Point| PlanBox::near(point, OVERLAP).corners();
        sills.push(sides[0].0.sill(hull(hub).into_iter().flat_map(around).collect()));
    }
    Ok(())
}
