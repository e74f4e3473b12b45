//! Tangents after which every taut path soon ends. Most tangents on a large map are of this kind.
//!
//! Once a path has taken one, it takes no other kind. So the search from the start leaves them
//! out, and a search back from the goal, which takes only them, comes to meet it.
//!
//! A tangent is a dead end if the gate at its end does not admit it. That is safe as long as each
//! gate is at least as sharp as every way on from it that is no dead end. After an edit, gates
//! are first widened until that holds again, and then narrowed, which keeps it true.

use super::VisibilityGraph;
use super::lister::Scratch;
use super::lists::{TileLists, VertexSet, vertex_bit};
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
#[derive(Clone, Copy, PartialEq)]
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

impl Ways {
    pub(super) const NONE: Self = Self {
        gates: [Gate::OPEN, Gate::SHUT],
        first_live: 0,
        live_count: 0,
        first_dead: 0,
        areas: 0,
        is_plain: false,
    };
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

    /// One pass over the gates of some vertices. Leaves all of the tile's gates in `gates`.
    /// Returns the vertices at which one has changed.
    pub(super) fn adjust_gates(
        &self,
        lists: &TileLists,
        vertices: VertexSet,
        widens: bool,
        gates: &mut Vec<Gate>,
    ) -> VertexSet {
        let mut changed = 0;
        gates.clone_from(&lists.gates);
        for (passage, index) in lists.passages(vertices) {
            let (head, old, hand) = (&lists.heads[index], gates[index], passage.hand());
            // A mask may make corners wherever two areas meet.
            let is_known = head.is_listed && head.areas.is_power_of_two();
            if old == if widens || !is_known { Gate::OPEN } else { Gate::SHUT } {
                continue;
            }
            let tangents = lists.near_tangents(head);
            let (sharper, covered) =
                tangents.split_at(tangents.partition_point(|own| !old.covers(hand, own.offset)));
            let candidates = if widens { sharper } else { covered };
            let live = candidates.iter().find(|tangent| self.is_live(lists, gates, tangent));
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
            gates[index] = gate;
            changed |= if gate == old { 0 } else { vertex_bit(passage.node()) };
        }
        changed
    }

    /// Works out from the gates which tangents each search takes from some vertices. Leaves all of
    /// the tile's ways in `scratch`, and its live tangents.
    pub(super) fn mark_dead_ends(
        &self,
        lists: &TileLists,
        vertices: VertexSet,
        Scratch { ways, tangents: live, .. }: &mut Scratch,
    ) {
        let gates = &*lists.gates;
        live.clear();
        ways.clone_from(&lists.ways);
        for (passage, index) in lists.passages(VertexSet::MAX) {
            let (own, first) = (&mut ways[index], live.len());
            if vertices & vertex_bit(passage.node()) == 0 {
                live.extend_from_slice(lists.live_tangents(own));
                own.first_live = first as u32;
                continue;
            }
            let (head, hand) = (&lists.heads[index], passage.hand());
            let tangents = lists.near_tangents(head);
            let covered = tangents.partition_point(|own| !gates[index].covers(hand, own.offset));
            live.extend(tangents[covered..].iter().filter(|own| self.is_live(lists, gates, own)));
            let first_dead = tangents
                .partition_point(|back| gates[index ^ 1].admits(hand.other(), -back.offset));
            *own = Ways {
                gates: [
                    gates[index],
                    tangents.get(first_dead).map_or(Gate::SHUT, |back| Gate(back.offset)),
                ],
                first_live: first as u32,
                live_count: (live.len() - first) as u16,
                first_dead: first_dead as u16,
                areas: head.areas,
                is_plain: head.is_listed && head.other_count == 0 && head.cone_count == 0,
            };
        }
    }
}

impl TileLists {
    /// The corners whose tangents to a passage become dead ends, or stop being so, if it gets this
    /// gate. It lists them on its other hand; `None` if it has no lists.
    pub(super) fn affected_by(
        &self,
        passage: Passage,
        gate: Gate,
    ) -> Option<impl Iterator<Item = u32>> {
        let (head, hand) = (&self.heads[self.place(passage) ^ 1], passage.hand());
        let tangents = self.near_tangents(head);
        let [old, new] = [self.gates[self.place(passage)], gate]
            .map(|gate| tangents.partition_point(|back| gate.admits(hand, -back.offset)));
        let between = &tangents[old.min(new)..old.max(new)];
        head.is_listed.then(|| between.iter().map(|back| back.to.node()))
    }
}
