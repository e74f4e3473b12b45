//! Lays labelled outlines over each other and finds what is on each side of every edge.
//!
//! All outlines are rounded together, once. A chain of two-shape booleans would round each
//! result by itself, and the borders of different areas could then cross.

use super::snap::{Spots, check_piece_count};
use crate::error::Result;
use crate::geometry::plan::{Point, side};
use crate::groups::Groups;

/// Part of a closed outline. A label covers the points that its outlines wind round.
#[derive(Clone, Copy, Debug)]
pub(in crate::bake) struct Segment {
    pub start: Point,
    pub end: Point,
    /// A small number: it indexes an array.
    pub label: u32,
    /// How much higher the label's winding number is on the left.
    pub weight: i32,
}

/// An edge with the values of the faces beside it.
#[derive(Clone, Copy, Debug)]
pub(in crate::bake) struct Divide<Value> {
    pub start: Point,
    pub end: Point,
    pub left: Value,
    pub right: Value,
}

impl Segment {
    pub fn new([start, end]: [Point; 2], label: u32) -> Self {
        Self { start, end, label, weight: 1 }
    }

    /// The sides of a polygon.
    pub fn ring(corners: &[Point], label: u32) -> impl Iterator<Item = Self> {
        super::convex::sides(corners).map(move |ends| Self::new(ends, label))
    }

    /// The same segment, from its lesser end to its greater.
    fn rising(self) -> Self {
        match self.start <= self.end {
            true => self,
            false => Self { start: self.end, end: self.start, weight: -self.weight, ..self },
        }
    }
}

impl<Value: Copy> Divide<Value> {
    pub fn both_ways(self) -> [Self; 2] {
        [self, Self { start: self.end, end: self.start, left: self.right, right: self.left }]
    }
}

/// The lines along which `value` changes. It is given the labels that cover a face, in order.
pub(in crate::bake) fn overlay<Value: Copy + PartialEq>(
    mut segments: Vec<Segment>,
    value: impl FnMut(&[u32]) -> Value,
) -> Result<Vec<Divide<Value>>> {
    cancel_opposites(&mut segments);
    let spots = Spots::hot(segments.iter().map(|piece| [piece.start, piece.end]).collect(), &[])?;
    let (mut pieces, mut route) = (Vec::with_capacity(segments.len()), Vec::new());
    for segment in segments {
        spots.route([segment.start, segment.end], &mut route);
        pieces.extend(route.windows(2).map(|ends| Segment {
            start: ends[0],
            end: ends[1],
            ..segment
        }));
        check_piece_count(pieces.len())?;
    }
    let mut divides = classify(pieces, value);
    divides.retain(|divide| divide.left != divide.right);
    Ok(join_straight_runs(divides))
}

fn cancel_opposites(segments: &mut Vec<Segment>) {
    let key = |segment: &Segment| (segment.start, segment.end, segment.label);
    segments.iter_mut().for_each(|segment| *segment = segment.rising());
    segments.sort_unstable_by_key(key);
    segments.dedup_by(|later, kept| {
        let same = key(later) == key(kept);
        kept.weight += if same { later.weight } else { 0 };
        same
    });
    segments.retain(|segment| segment.weight != 0 && segment.start != segment.end);
}

/// Every distinct edge of snap-rounded outlines, rising, in order of start.
pub(in crate::bake) fn classify<Value: Copy>(
    mut pieces: Vec<Segment>,
    mut value: impl FnMut(&[u32]) -> Value,
) -> Vec<Divide<Value>> {
    pieces.iter_mut().for_each(|piece| *piece = piece.rising());
    pieces.sort_unstable_by(|first, second| {
        let turn = || 0.cmp(&side(first.start, first.end, second.end));
        first.start.cmp(&second.start).then_with(turn)
    });
    let edges: Vec<&[Segment]> =
        pieces.chunk_by(|a, b| (a.start, a.end) == (b.start, b.end)).collect();
    let outside = value(&[]);
    let mut divides: Vec<Divide<Value>> = edges
        .iter()
        .map(|edge| Divide {
            start: edge[0].start,
            end: edge[0].end,
            left: outside,
            right: outside,
        })
        .collect();
    let above = stack_edges(&divides);

    // Each edge is stepped over on the way up the tree, and again on the way back.
    let label_count = pieces.iter().map(|piece| piece.label as usize + 1).max().unwrap_or(0);
    let (mut windings, mut covering) = (vec![0; label_count], Vec::new());
    let mut steps: Vec<(u32, i32)> = above.get(0).iter().map(|&edge| (edge, 1)).collect();
    while let Some((edge, direction)) = steps.pop() {
        for piece in edges[edge as usize] {
            let winding = &mut windings[piece.label as usize];
            *winding += direction * piece.weight;
            match (covering.binary_search(&piece.label), *winding != 0) {
                (Err(place), true) => covering.insert(place, piece.label),
                (Ok(place), false) => _ = covering.remove(place),
                _ => {}
            }
        }
        if direction > 0 {
            let face = value(&covering);
            divides[edge as usize].left = face;
            steps.push((edge, -1));
            for &next in above.get(edge + 1) {
                divides[next as usize].right = face;
                steps.push((next, 1));
            }
        }
    }
    divides
}

/// Sweeps along x. List `edge + 1` holds the edges that start directly above `edge` in z, and
/// list 0 those with nothing below.
fn stack_edges<Value>(edges: &[Divide<Value>]) -> Groups<u32> {
    let vertices = Spots::new(edges.iter().flat_map(|edge| [edge.start, edge.end]).collect());
    let (mut open, mut pairs) = (Vec::<u32>::new(), Vec::with_capacity(edges.len()));
    for vertex in vertices.0 {
        let place = open.partition_point(|&id| {
            side(edges[id as usize].start, edges[id as usize].end, vertex) > 0
        });
        let ending = open[place..].iter().take_while(|&&id| edges[id as usize].end == vertex);
        let ending = place..place + ending.count();
        let first = pairs.len();
        let starting = edges[first..].iter().take_while(|edge| edge.start == vertex).count();
        let starting = first as u32..(first + starting) as u32;
        let mut below = place.checked_sub(1).map_or(0, |place| open[place] + 1);
        for id in starting.clone() {
            pairs.push((below, id));
            below = id + 1;
        }
        open.splice(ending, starting);
    }
    Groups::new(edges.len() + 1, pairs.iter().copied())
}

/// `divides` are in order of start.
fn join_straight_runs<Value: Copy + PartialEq>(divides: Vec<Divide<Value>>) -> Vec<Divide<Value>> {
    let mut used = vec![false; divides.len()];
    let mut runs = Vec::new();
    for (index, mut run) in divides.iter().copied().enumerate() {
        if used[index] {
            continue;
        }
        loop {
            let first = divides.partition_point(|next| next.start < run.end);
            let onward = (first..divides.len()).take_while(|&id| divides[id].start == run.end);
            let mut straight = onward.filter(|&id| side(run.start, run.end, divides[id].end) == 0);
            match straight
                .find(|&id| (divides[id].left, divides[id].right) == (run.left, run.right))
            {
                Some(next) => (used[next], run.end) = (true, divides[next].end),
                None => break,
            }
        }
        runs.push(run);
    }
    runs
}
