//! Tangents after which every taut path soon ends. Such a tangent only matters if the goal lies
//! at one of those ends, and most tangents on a large map are of this kind.

use super::corners::{Corners, Passage};
use crate::geometry::plan::Point;

/// With fewer tangents than this, marking the ways to the goal costs more than it saves.
const FEWEST_TANGENTS: usize = 4096;
/// Passes over the table. Each finds dead ends at least one tangent longer.
const MOST_PASSES: usize = 32;

const DEAD_END: u8 = 1;
/// Walked the other way, it is a dead end.
const REVERSE_DEAD_END: u8 = 2;

/// Flags by tangent; empty if the table is too small to prune.
#[derive(Default)]
pub(super) struct DeadEnds(Vec<u8>);

impl DeadEnds {
    pub fn new(corners: &Corners) -> Self {
        let (table, tangents) = (&corners.tangents, corners.tangents.items());
        if tangents.len() < FEWEST_TANGENTS {
            return Self::default();
        }
        let all = || {
            (0..2 * corners.points.len() as u32)
                .flat_map(|from| table.span(from, from).map(move |index| (Passage(from), index)))
        };
        let mut flags = vec![0; tangents.len()];
        // How many of the tangents from each one's far end are known not to lead on.
        let mut ruled_out = vec![0_u16; tangents.len()];
        for _ in 0..MOST_PASSES {
            let mut found = false;
            for (from, index) in all() {
                let (to, onward) =
                    (tangents[index].to, table.span(tangents[index].to.0, tangents[index].to.0));
                let incoming = corners.direction(from.node(), to.node());
                if flags[index] != 0 || corners.is_edge_on(to.node(), incoming) {
                    continue;
                }
                let leads_on = |&next: &usize| {
                    flags[next] == 0
                        && to.hand().is_taut(
                            incoming,
                            corners.direction(to.node(), tangents[next].to.node()),
                        )
                };
                match onward.clone().skip(usize::from(ruled_out[index])).find(leads_on) {
                    Some(next) => {
                        ruled_out[index] = u16::try_from(next - onward.start).unwrap_or(u16::MAX)
                    }
                    None => (flags[index], found) = (DEAD_END, true),
                }
            }
            if !found {
                break;
            }
        }
        for (from, index) in all() {
            let back = Passage::new(tangents[index].to.node(), tangents[index].to.hand().other()).0;
            let reverse = table
                .get(back)
                .binary_search_by_key(&Passage::new(from.node(), from.hand().other()), |tangent| {
                    tangent.to
                });
            // Without a reverse to ask, marking too much is the safe side.
            if reverse
                .ok()
                .is_none_or(|place| flags[table.span(back, back).start + place] & DEAD_END != 0)
            {
                flags[index] |= REVERSE_DEAD_END;
            }
        }
        Self(flags)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn contains(&self, tangent: usize) -> bool {
        self.0[tangent] & DEAD_END != 0
    }
}

/// Walks back from a goal to find the corners through which dead ends lead to it.
#[derive(Default)]
pub(super) struct Approaches {
    /// Corners reached, and the direction in which.
    pending: Vec<(Passage, Point)>,
    /// A bit for each tangent walked, and those tangents.
    is_walked: Vec<u64>,
    walked: Vec<u32>,
}

impl Approaches {
    pub fn clear(&mut self) {
        self.pending.clear();
    }

    /// Notes a corner that the goal sees in `direction`.
    pub fn add(&mut self, passage: Passage, direction: Point) {
        self.pending.push((passage, direction));
    }

    pub fn mark(&mut self, corners: &Corners, mut mark: impl FnMut(u32)) {
        let (table, flags) = (&corners.tangents, &corners.dead_ends.0);
        self.walked.drain(..).for_each(|index| self.is_walked[index as usize / 64] = 0);
        self.is_walked.resize(flags.len().div_ceil(64), 0);
        while let Some((at, incoming)) = self.pending.pop() {
            mark(at.node());
            for hand in corners.hands(at, incoming) {
                let passage = Passage::new(at.node(), hand).0;
                for index in table
                    .span(passage, passage)
                    .filter(|&index| flags[index] & REVERSE_DEAD_END != 0)
                {
                    let (word, bit, to) = (
                        &mut self.is_walked[index / 64],
                        1 << (index % 64),
                        table.items()[index].to,
                    );
                    let outgoing = corners.direction(at.node(), to.node());
                    if *word & bit == 0 && hand.is_taut(incoming, outgoing) {
                        *word |= bit;
                        self.walked.push(index as u32);
                        self.pending.push((to, outgoing));
                    }
                }
            }
        }
    }
}
