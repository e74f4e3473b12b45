//! Tangents after which every taut path soon ends. Most tangents on a large map are of this kind.
//!
//! Once a path has taken one, it takes no other kind. So the search from the start leaves them
//! out, and a search back from the goal, which takes only them, comes to meet it.

use std::ops::Range;

use super::corners::{Corners, Hand, Passage};
use super::links::Links;
use crate::geometry::plan::Point;

/// Passes over the corners. Each finds dead ends at least one tangent longer.
const MOST_PASSES: usize = 64;

/// Which end of a path a search spreads from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Start,
    Goal,
}

pub(super) struct DeadEnds {
    /// By side, a bit for each tangent that its search takes.
    taken: [Vec<u64>; 2],
    /// By passage of a corner, a bit for each side whose search can go on from it.
    sides: Vec<u8>,
}

/// What decides whether a path can go on from a passage.
#[derive(Clone, Copy)]
struct Gate {
    /// The direction of the first tangent that may lead on. That one turns the most, so if it is
    /// not taut, no other is.
    sharpest: Option<Point>,
    /// Whether there may be other ways on: to links, or round a wall of no thickness.
    is_odd: bool,
}

impl DeadEnds {
    pub fn new(corners: &Corners, links: &Links) -> Self {
        let (table, tangents) = (&corners.tangents, corners.tangents.items());
        let passages = 0..2 * corners.points.len() as u32;
        let direction = |from: u32, index: usize| {
            corners.direction(Passage(from).node(), tangents[index].to.node())
        };
        let has_links = |passage: u32| !links.tangents.get(passage).is_empty();
        let is_thin_tip = |vertex: u32| {
            let corner = corners.corners[vertex as usize];
            corner.is_some_and(|corner| corner.is_edge_on(corner.tangents(Hand::Right).right))
        };
        let first_of =
            |from: u32, span: &Range<usize>| span.clone().next().map(|at| direction(from, at));
        let gate_at = |from: u32, span: &Range<usize>| Gate {
            sharpest: first_of(from, span),
            is_odd: has_links(from) || is_thin_tip(Passage(from).node()),
        };
        let leads_on = |gates: &[Gate], at: Passage, incoming: Point| {
            let Gate { sharpest, is_odd } = gates[at.0 as usize];
            sharpest.is_some_and(|outgoing| at.hand().is_taut(incoming, outgoing))
                || (is_odd && (has_links(at.0) || corners.is_edge_on(at.node(), incoming)))
        };
        // Each passage's tangents, from the first that may lead on.
        let mut open: Vec<(u32, Range<usize>)> =
            passages.clone().map(|at| (at, table.span(at, at))).collect();
        let mut gates: Vec<Gate> = open.iter().map(|(from, span)| gate_at(*from, span)).collect();
        for _ in 0..MOST_PASSES {
            let mut found = false;
            open.retain_mut(|(from, span)| {
                while let Some(outgoing) = gates[*from as usize].sharpest
                    && !leads_on(&gates, tangents[span.start].to, outgoing)
                {
                    (span.start, found) = (span.start + 1, true);
                    gates[*from as usize].sharpest = first_of(*from, span);
                }
                span.start < span.end
            });
            if !found {
                break;
            }
        }

        let mut taken = [(); 2].map(|()| vec![0; tangents.len().div_ceil(64)]);
        let mut sides = vec![0; passages.len()];
        for from in passages {
            let back = Passage::new(Passage(from).node(), Passage(from).hand().other());
            sides[from as usize] = u8::from(has_links(from)) << Side::Start as u8;
            for index in table.span(from, from) {
                let outgoing = direction(from, index);
                let is_taken = [
                    leads_on(&gates, tangents[index].to, outgoing),
                    !leads_on(&gates, back, -outgoing),
                ];
                for (side, is_taken) in is_taken.into_iter().enumerate() {
                    taken[side][index / 64] |= u64::from(is_taken) << (index % 64);
                    sides[from as usize] |= u8::from(is_taken) << side;
                }
            }
        }
        // A wall of no thickness may be passed on the other hand than the one that was seen.
        for (vertex, sides) in (0..).zip(sides.as_chunks_mut().0) {
            if is_thin_tip(vertex) {
                let [right, left] = *sides;
                *sides = [right | left; 2];
            }
        }
        Self { taken, sides }
    }

    /// Whether the search from `side` has anywhere to go from a corner or a link's end.
    #[inline]
    pub fn goes_on(&self, side: Side, at: Passage) -> bool {
        self.sides
            .get(at.0 as usize)
            .map_or(side == Side::Start, |sides| sides >> side as u8 & 1 != 0)
    }

    /// Those of these tangents that the search from `side` takes, in order.
    #[inline]
    pub fn taken(&self, side: Side, span: Range<usize>) -> impl Iterator<Item = usize> {
        let (words, mut next) = (&self.taken[side as usize], span.start);
        std::iter::from_fn(move || {
            while next < span.end {
                let rest = words[next / 64] >> (next % 64);
                if rest != 0 {
                    next += rest.trailing_zeros() as usize + 1;
                    return (next <= span.end).then_some(next - 1);
                }
                next += 64 - next % 64;
            }
            None
        })
    }
}
