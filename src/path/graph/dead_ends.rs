//! Tangents after which every taut path soon ends. Most tangents on a large map are of this kind.
//!
//! Once a path has taken one, it takes no other kind. So the search from the start leaves them
//! out, and a search back from the goal, which takes only them, comes to meet it.
//!
//! A tangent is a dead end if the gate at its end does not admit it. That is safe as long as each
//! gate is at least as sharp as every way on from it that is no dead end. After an edit, gates
//! are first widened until that holds again, and then narrowed, which keeps it true.

use super::VisibilityGraph;
use super::lists::TileLists;
use crate::geometry::plan::Point;
use crate::path::corners::{Hand, Passage, Tangent};
use crate::simd::prefetch;

/// The direction of the sharpest way on from a passage. If that is not taut, no other is.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::path) struct Gate(pub(super) Point);

impl Gate {
    pub const OPEN: Self = Self(Point::new(0, 0));
    /// No offset between two points is as large.
    pub const SHUT: Self = Self(Point::new(i32::MIN, 0));

    #[inline]
    pub fn admits(self, hand: Hand, incoming: Point) -> bool {
        (self.0.x != i32::MIN) & hand.is_taut(incoming, self.0)
    }

    /// Whether it admits every path that could go on along `outgoing`.
    #[inline]
    fn covers(self, hand: Hand, outgoing: Point) -> bool {
        self.admits(hand, outgoing)
    }

    fn widened(self, hand: Hand, outgoing: Point) -> Self {
        if self.covers(hand, outgoing) { self } else { Self(outgoing) }
    }
}

/// Where each search goes from one passage.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in crate::path) struct Ways {
    /// For the search from the start, and for that from the goal.
    pub gates: [Gate; 2],
    /// Its near tangents that are no dead ends, in [`TileLists::live`].
    first_live: u32,
    live_count: u16,
    /// The first of its near tangents that is a dead end when it is walked towards this corner.
    pub first_dead: u16,
    /// Those of its list.
    pub areas: u32,
    /// Whether it has a list, with nothing in it but near tangents.
    pub is_plain: bool,
}

impl TileLists {
    #[inline]
    pub fn ways(&self, passage: Passage) -> &Ways {
        &self.ways[self.place(passage)]
    }

    /// What the expansion of a passage will read.
    #[inline]
    pub fn prefetch(&self, passage: Passage) {
        let ways = self.ways(passage);
        self.live_tangents(ways).first().inspect(|tangent| prefetch(*tangent));
        if !ways.is_plain {
            prefetch(&self.heads[self.place(passage)]);
        }
    }

    #[inline]
    pub fn live_tangents(&self, ways: &Ways) -> &[Tangent] {
        &self.live[ways.first_live as usize..][..ways.live_count.into()]
    }
}

impl VisibilityGraph {
    /// `gates` stand for those of the tile that `own` is of.
    #[inline]
    fn is_live(&self, own: &TileLists, gates: &[Gate], tangent: &Tangent) -> bool {
        let abroad =
            || self.lists_of(tangent.to.node()).map(|lists| &lists.gates[lists.place(tangent.to)]);
        let gate = gates.get(tangent.to.0.wrapping_sub(own.first_passage) as usize).or_else(abroad);
        gate.is_none_or(|gate| gate.admits(tangent.to.hand(), tangent.offset))
    }

    /// One pass over a tile's gates. Returns the new ones if any has changed.
    pub(super) fn adjust_gates(&self, lists: &TileLists, widens: bool) -> Option<Vec<Gate>> {
        let (mut gates, mut has_changed) = (lists.gates.to_vec(), false);
        for (index, head) in lists.heads.iter().enumerate() {
            let (old, hand) = (gates[index], Passage(index as u32).hand());
            // A mask may make corners wherever two areas meet.
            let is_known = head.is_listed && head.areas.is_power_of_two();
            if old == if widens || !is_known { Gate::OPEN } else { Gate::SHUT } {
                continue;
            }
            let tangents = lists.near_tangents(head);
            let (sharper, covered) =
                tangents.split_at(tangents.partition_point(|own| !old.covers(hand, own.offset)));
            let candidates = if widens { sharper } else { covered };
            let live = candidates.iter().find(|tangent| self.is_live(lists, &gates, tangent));
            let mut gate = match (is_known, widens) {
                (false, _) => Gate::OPEN,
                (true, true) => old,
                (true, false) => Gate::SHUT,
            };
            for tangent in live.into_iter().chain(lists.other_tangents(head)) {
                gate = gate.widened(hand, tangent.offset);
            }
            for cone in lists.far_cones(head) {
                gate = gate.widened(hand, cone.wedge.right).widened(hand, cone.wedge.left);
            }
            (gates[index], has_changed) = (gate, has_changed || gate != old);
        }
        has_changed.then_some(gates)
    }

    /// Works out from the gates which tangents each search takes.
    pub(super) fn mark_dead_ends(&self, lists: &TileLists) -> TileLists {
        let (gates, mut live) = (&*lists.gates, Vec::new());
        let ways = lists.heads.iter().enumerate().map(|(index, head)| {
            let (tangents, hand, first) =
                (lists.near_tangents(head), Passage(index as u32).hand(), live.len());
            let covered = tangents.partition_point(|own| !gates[index].covers(hand, own.offset));
            live.extend(tangents[covered..].iter().filter(|own| self.is_live(lists, gates, own)));
            let first_dead = tangents
                .partition_point(|back| gates[index ^ 1].admits(hand.other(), -back.offset));
            Ways {
                gates: [
                    gates[index],
                    tangents.get(first_dead).map_or(Gate::SHUT, |back| Gate(back.offset)),
                ],
                first_live: first as u32,
                live_count: (live.len() - first) as u16,
                first_dead: first_dead as u16,
                areas: head.areas,
                is_plain: head.is_listed && head.other_count == 0 && head.cone_count == 0,
            }
        });
        let ways = ways.collect();
        lists.clone().with_ways(ways, live.into())
    }
}
