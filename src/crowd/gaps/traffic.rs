//! The gaps that agents have lately surveyed, and how many are on their way through each.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::geometry::plan::Point;
use crate::hash::mix;
use crate::navmesh::{Edge, NONE};
use crate::stored::{require, stored};

/// Gaps that are kept however few agents there are, and for each agent.
const BASE_CAPACITY: usize = 512;
const CAPACITY_PER_AGENT: usize = 2;
/// Rounds for which a gap is trusted after an edit, and is kept when nobody surveys it.
const ROUNDS_TRUSTED: u8 = 2;
const ROUNDS_KEPT: u8 = 3;

/// A corner of one of the crowd's navmeshes. Its vertex tells storeys apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Corner {
    pub point: Point,
    pub vertex: u32,
}

impl Corner {
    /// That at the start of an edge, if there is one.
    #[inline(always)]
    pub fn at_start_of(edge: &Edge) -> Option<Self> {
        edge.starts_at_corner().then(|| Self { point: edge.start, vertex: edge.vertex() })
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        let place = u64::from(self.point.x as u32) << 32 | u64::from(self.point.z as u32);
        mix(place ^ u64::from(self.vertex).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Gap {
    pub corner: Corner,
    /// Its other end, and whether there is a wall there.
    pub across: Point,
    pub is_closed: bool,
}

/// Agents that go one way through a gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub users: u16,
    /// Those of them for whom it is the bottleneck, and who are held up.
    pub queued: u16,
}

/// What one agent saw of one gap.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Note {
    /// The index of the record, and for an agent that goes through it, the way and whether it is
    /// queued. Way 0 has the corner on its left.
    Seen(u32, Option<(u8, bool)>),
    Measured(Gap),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub gap: Gap,
    /// By way, in the round under way and in the last.
    counting: [Tally; 2],
    counted: [Tally; 2],
    /// Rounds since an edit that came after it was measured, if one has; and since it was seen.
    doubted: Option<u8>,
    unseen: u8,
}

impl Record {
    /// Those that go way 0 and way 1.
    #[inline(always)]
    pub fn tallies(&self) -> [Tally; 2] {
        [0, 1].map(|way| Tally {
            users: self.counting[way].users.max(self.counted[way].users),
            queued: self.counting[way].queued.max(self.counted[way].queued),
        })
    }

    #[inline(always)]
    pub fn is_trusted(&self) -> bool {
        self.doubted.is_none_or(|rounds| rounds < ROUNDS_TRUSTED)
    }
}

/// The keys are hashes already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are numbers")
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

#[derive(Default)]
pub(crate) struct Traffic {
    records: Vec<Record>,
    /// Whether the ground has changed in this round.
    is_edited: bool,
    index: HashMap<u64, u32, BuildHasherDefault<Unchanged>>,
    measured: Vec<Gap>,
}

impl Traffic {
    /// The index of the record, or [`NONE`].
    #[inline(always)]
    pub fn find(&self, corner: Corner) -> (u32, Option<&Record>) {
        let index = self.index.get(&corner.key()).copied().unwrap_or(NONE);
        (index, self.records.get(index as usize))
    }

    pub fn note_edit(&mut self) {
        self.is_edited = true;
    }

    /// Takes in the notes of a step. Their order has no effect.
    pub fn count(&mut self, notes: impl Iterator<Item = Note>, agents: usize) {
        let capacity = BASE_CAPACITY + CAPACITY_PER_AGENT * agents;
        self.records.reserve(capacity.saturating_sub(self.records.len()));
        self.index.reserve(capacity.saturating_sub(self.index.len()));
        self.measured.reserve(BASE_CAPACITY + agents / 4);
        for note in notes {
            match note {
                Note::Measured(gap) => self.measured.push(gap),
                Note::Seen(index, passage) => {
                    let record = &mut self.records[index as usize];
                    record.unseen = 0;
                    if let Some((way, is_queued)) = passage {
                        let tally = &mut record.counting[usize::from(way)];
                        tally.users = tally.users.saturating_add(1);
                        tally.queued = tally.queued.saturating_add(is_queued.into());
                    }
                }
            }
        }
        self.measured.sort_unstable();
        for gap in self.measured.drain(..) {
            let key = gap.corner.key();
            if let Some(&index) = self.index.get(&key) {
                let record = &mut self.records[index as usize];
                (record.gap, record.doubted) = (gap, None);
            } else if self.records.len() < capacity {
                self.index.insert(key, self.records.len() as u32);
                let (counting, counted) = Default::default();
                self.records.push(Record { gap, counting, counted, doubted: None, unseen: 0 });
            }
        }
    }

    /// For when every agent has been counted once.
    pub fn end_round(&mut self) {
        let (is_edited, before) = (std::mem::take(&mut self.is_edited), self.records.len());
        self.records.retain_mut(|record| {
            record.counted = std::mem::take(&mut record.counting);
            record.doubted =
                record.doubted.map(|rounds| rounds.saturating_add(1)).or(is_edited.then_some(0));
            record.unseen += 1;
            record.unseen <= ROUNDS_KEPT
        });
        if self.records.len() < before {
            self.make_index();
        }
    }

    fn make_index(&mut self) {
        self.index.clear();
        self.index.extend(self.records.iter().map(|record| record.gap.corner.key()).zip(0..));
    }
}

impl Clone for Traffic {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.records.clear();
        self.records.reserve(source.records.capacity());
        self.records.extend_from_slice(&source.records);
        self.index.clone_from(&source.index);
        self.is_edited = source.is_edited;
    }
}

stored! {
    struct Traffic { 1 records, 2 is_edited }
    derived { index, measured }
    check |own| {
        own.make_index();
        require(own.records.iter().all(|record| record.unseen <= ROUNDS_KEPT), "a gap is too old")
    }
}
stored! { struct Record { 1 gap, 2 counting, 3 counted, 4 doubted, 5 unseen } }
stored! { struct Gap { 1 corner, 2 across, 3 is_closed } }
stored! { struct Corner { 1 point, 2 vertex } }
stored! { struct Tally { 1 users, 2 queued } }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_lasts_through_the_next_round_and_a_gap_that_nobody_sees_is_dropped() {
        let corner = Corner { point: Point::new(3, 4), vertex: 7 };
        let gap = Gap { corner, across: Point::new(3, 90), is_closed: true };
        let mut traffic = Traffic::default();
        traffic.count([Note::Measured(gap); 2].into_iter(), 2);
        let index = traffic.find(corner).0;
        let notes = [(0, true), (0, false), (1, false)].map(|way| Note::Seen(index, Some(way)));
        traffic.count(notes.into_iter(), 3);
        let tallies = |traffic: &Traffic| traffic.find(corner).1.map(Record::tallies);
        let all = Some([Tally { users: 2, queued: 1 }, Tally { users: 1, queued: 0 }]);
        assert_eq!(tallies(&traffic), all);
        traffic.end_round();
        assert_eq!(tallies(&traffic), all);
        traffic.end_round();
        assert_eq!(tallies(&traffic), Some([Tally::default(); 2]));
        (0..2).for_each(|_| traffic.end_round());
        assert_eq!(tallies(&traffic), None);
    }
}
