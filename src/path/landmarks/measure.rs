//! Chooses the landmarks, one after another: each is the corner furthest from those before it.
//! Ground that no link or walk joins to the rest has eight of its own.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{LANDMARK_COUNT, Landmarks, Linked};
use crate::navmesh::{Location, NavMesh};
use crate::stored::stored;

/// Corners below which an island is searched faster than landmarks would help.
const FEWEST_CORNERS: usize = 24;
/// The work for one landmark above which ground does without them: this much for each polygon and
/// link end, and this much besides. The ground is then so open that their cost grows faster than
/// it does, and the straight line is a close bound.
const MAX_WORK_PER_NODE: u64 = 60;
const MAX_EXTRA_WORK: u64 = 400_000;

#[derive(Clone)]
pub(super) enum Measuring {
    Due,
    Running {
        /// A place on each island that is still to be measured, the largest last.
        islands: Vec<Vec3>,
        /// The landmarks that the present island has.
        chosen: u8,
        /// The best place for its next one, and how far that is from the others.
        furthest: (Vec3, f32),
        /// What its latest one has cost, in polygons looked through.
        work: u64,
    },
}
stored! { enum Measuring { 0 Due, 1 Running { 1 islands, 2 chosen, 3 furthest, 4 work = 0 } } }

impl Landmarks {
    /// For when nothing is pending. Returns its work.
    pub(super) fn choose_landmark(&mut self, ground: &Linked) -> u32 {
        let base = &*ground.base;
        let Some(Measuring::Running { islands, chosen, furthest, work }) = &mut self.measuring
        else {
            let islands = if base.has_spirals() { Vec::new() } else { find_islands(ground) };
            let (chosen, furthest) = (LANDMARK_COUNT as u8, (Vec3::ZERO, 0.0));
            self.measuring = Some(Measuring::Running { islands, chosen, furthest, work: 0 });
            return base.polygon_count() as u32 / 2 + 1;
        };
        if usize::from(*chosen) >= LANDMARK_COUNT {
            let Some(place) = islands.pop() else {
                self.measuring = None;
                return 1;
            };
            let known = vertex_at(base, place).and_then(|vertex| self.at_vertices.get(vertex));
            if known.is_some_and(|known| known.0.as_array()[0].is_finite()) {
                return 16;
            }
            (*chosen, furthest.0) = (0, place);
        }
        let (lane, place) = (usize::from(*chosen), furthest.0);
        (*chosen, furthest.1, *work) = (*chosen + 1, 0.0, 0);
        if let Some(vertex) = vertex_at(base, place) {
            self.set_distance(base, vertex, lane, 0.0);
            self.add_pending([(vertex, 1 << lane)].into_iter());
        }
        16
    }

    /// Notes more work on the landmark that is being measured, if one is.
    pub(super) fn has_cost_too_much(&mut self, ground: &Linked, more: u32) -> bool {
        let Some(Measuring::Running { work, .. }) = &mut self.measuring else { return false };
        let nodes = ground.base.polygon_count() as u64 + 2 * u64::from(ground.links.slot_count);
        *work = work.saturating_add(more.into());
        *work > MAX_WORK_PER_NODE * nodes + MAX_EXTRA_WORK
    }

    /// Notes that a node's distance in `lane` is final.
    #[inline]
    pub(super) fn offer_landmark(
        &mut self,
        node: u32,
        lane: usize,
        position: impl FnOnce() -> Vec3,
    ) {
        let nearest = self.of_node(node)[..=lane].iter().copied().fold(f32::INFINITY, f32::min);
        if let Some(Measuring::Running { chosen, furthest, .. }) = &mut self.measuring
            && usize::from(*chosen) == lane + 1
            && nearest > furthest.1
        {
            *furthest = (position(), nearest);
        }
    }

    /// The share of a first measuring that is done, roughly.
    pub fn share_done(&self) -> f32 {
        match &self.measuring {
            Some(Measuring::Due) => 0.0,
            Some(Measuring::Running { chosen, .. }) => {
                f32::from(chosen.saturating_sub(1) % 8) / 8.0
            }
            None => 1.0,
        }
    }
}

fn vertex_at(base: &NavMesh, place: Vec3) -> Option<u32> {
    let Location { polygon, point } = base.locate(place, base.tile_side(), u32::MAX)?;
    let nearest =
        base.edges_of(polygon).iter().min_by_key(|edge| (edge.start - point).length_squared());
    nearest.map(|edge| edge.vertex())
}

/// An outermost vertex of each island that has many corners, or links that may lead to some.
fn find_islands(Linked { base, links, .. }: &Linked) -> Vec<Vec3> {
    // By island: its corners, whether it has a link, and its outermost vertex.
    let mut islands: BTreeMap<u32, (usize, bool, Location)> = BTreeMap::new();
    let remoteness = |at: Location| i64::from(at.point.x) + i64::from(at.point.z);
    for polygon in base.polygon_ids() {
        let edges = base.edges_of(polygon);
        let own =
            islands.entry(base.island(polygon)).or_insert((0, false, edges[0].start_location()));
        own.1 |= !links.on_base.in_polygon(polygon).is_empty();
        for edge in edges.iter().filter(|edge| edge.across == crate::navmesh::NONE) {
            own.0 += usize::from(edge.starts_at_corner());
            if remoteness(edge.start_location()) < remoteness(own.2) {
                own.2 = edge.start_location();
            }
        }
    }
    let mut islands: Vec<_> =
        islands.into_values().filter(|own| own.0 >= FEWEST_CORNERS || own.1).collect();
    islands.sort_by_key(|own| own.0);
    islands.into_iter().map(|own| base.position(own.2)).collect()
}
