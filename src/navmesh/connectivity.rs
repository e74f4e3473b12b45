//! Whether two regions hang together on foot, known without a search.
//!
//! Labels take a pass over the whole mesh. Most edits part nothing and join nothing, and then the
//! next version takes them over. After any other, they are made again once searches on the graph of
//! regions have cost as much. Whether there are labels never changes an answer.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::islands::IslandNumbers;
use super::tile::TileCoordinate;
use super::{MeshTile, NONE, NavMesh};
use crate::geometry::sets::DisjointSets;
use crate::shared_array::SharedArray;

/// Area masks whose labels are remembered.
const MAX_MASKS: usize = 16;
/// Tiles of an edit up to which labels are taken over.
const MAX_TILES: usize = 32;
/// An edit of one tile in this many pays for new labels.
const LARGE_EDIT: usize = 8;

#[derive(Default)]
pub(super) struct Connectivity {
    open: OnceLock<Labels>,
    masked: Mutex<Vec<Labels>>,
    regions_searched: AtomicUsize,
}

/// For each region, a label that exactly the regions of its island have.
#[derive(Clone)]
struct Labels {
    /// A region of one of these areas is an island by itself.
    closed: u32,
    /// Those of an earlier version, and the ones that edits have changed.
    first: IslandNumbers,
    changed: SharedArray<u32>,
    /// No region has this label, or a higher one.
    unused: u32,
}

impl Labels {
    fn new(mesh: &NavMesh, closed: u32) -> Self {
        let (first, unused) = (mesh.number_islands(!closed), mesh.polygon_id_limit());
        Self { closed, first, changed: SharedArray::default(), unused }
    }

    #[inline]
    fn of(&self, region: u32) -> u32 {
        self.changed.get(region).or(self.first.get(region as usize)).map_or(NONE, |&label| label)
    }

    /// For the next version, which differs in `tiles`. `None` if that may have parted an island, or
    /// has joined two.
    fn edited(&self, [old, new]: [&NavMesh; 2], tiles: &[TileCoordinate]) -> Option<Self> {
        let mut outside = Vec::new();
        let [before, after] =
            [old, new].map(|mesh| Patch::new(mesh, tiles, self.closed, &mut outside));
        let [mut was, mut is] = [&before, &after].map(|patch| patch.join(outside.len()));
        // By a group's root: the group that it was or is part of, and its label.
        let mut now_in = vec![NONE; outside.len() + before.regions.len()];
        let mut labels = vec![None; outside.len() + after.regions.len()];
        for (place, &region) in (0..).zip(&outside) {
            let earlier = &mut now_in[was.root(before.regions.len() as u32 + place) as usize];
            let group = is.root(after.regions.len() as u32 + place);
            let is_whole = [NONE, group].contains(&std::mem::replace(earlier, group));
            let label = *labels[group as usize].get_or_insert(self.of(region));
            (is_whole && label == self.of(region)).then_some(())?;
        }
        let mut next = self.clone();
        for (place, &region) in (0..).zip(&after.regions) {
            let label = *labels[is.root(place) as usize].get_or_insert(next.unused);
            next.unused = next
                .unused
                .checked_add((label == next.unused).into())
                .filter(|&own| own != NONE)?;
            if self.of(region) != label {
                next.changed.set(region, Some(label));
            }
        }
        Some(next)
    }
}

/// The regions of some tiles, as a graph. Its nodes are those, and then the ones outside.
struct Patch {
    regions: Vec<u32>,
    edges: Vec<[u32; 2]>,
}

impl Patch {
    /// Adds the regions of other tiles that it leads to to `outside`.
    fn new(mesh: &NavMesh, tiles: &[TileCoordinate], closed: u32, outside: &mut Vec<u32>) -> Self {
        let ids = |tile: &MeshTile| (tile.polygons.start..).take(tile.regions.len());
        let mut regions: Vec<u32> =
            tiles.iter().filter_map(|&at| mesh.mesh_tile(at)).flat_map(ids).collect();
        regions.sort_unstable();
        let is_open = |&region: &u32| closed == 0 || closed >> mesh.region(region).0.area & 1 == 0;
        let mut edges = Vec::with_capacity(4 * regions.len());
        for (node, &region) in (0..).zip(&regions).filter(|own| is_open(own.1)) {
            let mut last = NONE;
            let neighbours =
                mesh.region(region).1.filter(|&own| std::mem::replace(&mut last, own) != own);
            for other in neighbours.filter(is_open) {
                let other = regions.binary_search(&other).unwrap_or_else(|_| {
                    let known = outside.iter().position(|&own| own == other);
                    outside.extend(known.is_none().then_some(other));
                    regions.len() + known.unwrap_or(outside.len() - 1)
                });
                edges.push([node, other as u32]);
            }
        }
        Self { regions, edges }
    }

    fn join(&self, outside: usize) -> DisjointSets {
        let mut sets = DisjointSets::new(self.regions.len() + outside);
        self.edges.iter().for_each(|&[one, other]| sets.join(one, other));
        sets
    }
}

impl Connectivity {
    /// For a mesh that differs from `old` in these tiles.
    pub fn after_edit([old, new]: [&NavMesh; 2], tiles: &[TileCoordinate]) -> Self {
        let edited = |labels: &Labels| {
            (tiles.len() <= MAX_TILES).then(|| labels.edited([old, new], tiles))?
        };
        let masked = old.connectivity.masked.lock().clone();
        let open = old.connectivity.open.get().and_then(edited).or_else(|| {
            (LARGE_EDIT * tiles.len() >= new.tile_count()).then(|| Labels::new(new, 0))
        });
        Self {
            open: open.map_or_else(OnceLock::new, OnceLock::from),
            masked: Mutex::new(masked.iter().filter_map(edited).collect()),
            regions_searched: AtomicUsize::new(0),
        }
    }
}

impl NavMesh {
    /// Whether a walk in the areas of `mask` joins two regions. `None` if there are no labels, and
    /// they are not yet worth making.
    #[inline]
    pub(crate) fn are_joined(&self, [one, other]: [u32; 2], mask: u32) -> Option<bool> {
        let (known, closed) = (&self.connectivity, self.areas_present & !mask);
        let is_due = || known.regions_searched.load(Ordering::Relaxed) > 2 * self.tile_count();
        let compare = |labels: &Labels| labels.of(one) == labels.of(other);
        if closed == 0 {
            return (known.open.get().is_some() || is_due())
                .then(|| compare(known.open.get_or_init(|| Labels::new(self, 0))));
        }
        let answer = known.masked.lock().iter().find(|own| own.closed == closed).map(compare);
        answer.or_else(|| {
            let labels = is_due().then(|| Labels::new(self, closed))?;
            let (answer, mut masked) = (compare(&labels), known.masked.lock());
            masked.truncate(MAX_MASKS - 1);
            masked.insert(0, labels);
            Some(answer)
        })
    }

    /// Whether two polygons are on one island, with every area open.
    pub(crate) fn share_island(&self, polygons: [u32; 2]) -> bool {
        let labels = self.connectivity.open.get_or_init(|| Labels::new(self, 0));
        let [one, other] = polygons.map(|polygon| labels.of(self.polygon(polygon).region));
        one == other
    }

    /// Notes the regions that a search visited for want of labels.
    pub(crate) fn count_region_search(&self, regions: usize) {
        self.connectivity.regions_searched.fetch_add(regions, Ordering::Relaxed);
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::BTreeSet;
    use std::sync::Arc;

    use super::*;
    use crate::bake::{AgentSize, Bake, BakeSettings, Source};
    use crate::{Random, Workers};

    /// Random cells, of which each edit swaps a tile for that of another such level.
    pub(crate) struct Maze {
        pub mesh: Arc<NavMesh>,
        others: [NavMesh; 3],
    }

    impl Maze {
        pub fn new(blocked_share: f64, areas: u8, random: &mut Random) -> Self {
            let settings = BakeSettings {
                cell_size: 1.0,
                tile_size: 16,
                minimum_island_area: 3.0,
                ..Default::default()
            };
            let size = AgentSize { radius: 0.0, ..Default::default() };
            let [first, others @ ..] = [(); 4].map(|()| {
                let cell = |_| match random.next_fraction() < blocked_share {
                    true => Source::BLOCKED,
                    false => (libm::pow(random.next_fraction(), 16.0) * f64::from(areas)) as u8,
                };
                let cells: Vec<u8> = (0..96 * 96).map(cell).collect();
                let sources = [Source::grid(96, 96, 1.0, &cells).unwrap()];
                Bake::new(&sources).settings(settings).run(size, &Workers::none()).unwrap()
            });
            Self { mesh: first.into(), others }
        }

        pub fn edit(&mut self, random: &mut Random) {
            let tiles: Vec<_> = self.others.iter().flat_map(NavMesh::tiles).collect();
            let tile = tiles[(random.next_fraction() * tiles.len() as f64) as usize];
            self.mesh = self.mesh.edited([tile.clone()]).into();
        }
    }

    #[test]
    fn labels_that_are_taken_over_agree_with_new_ones() {
        let (random, mut counts) = (&mut Random::new(1), [0; 2]);
        for blocked_share in [0.02, 0.1, 0.3, 0.42] {
            let mut maze = Maze::new(blocked_share, 2, random);
            for round in 0..90 {
                maze.mesh.count_region_search(10_000);
                [u32::MAX, 1].into_iter().for_each(|mask| _ = maze.mesh.are_joined([0, 0], mask));
                maze.edit(random);
                let mesh = &maze.mesh;
                let masked = mesh.connectivity.masked.lock();
                // Labels for a mask can only have been taken over.
                counts[masked.len()] += 1;
                for labels in mesh.connectivity.open.get().into_iter().chain(&*masked) {
                    let fresh = Labels::new(mesh, labels.closed);
                    let regions = mesh.polygon_ids().map(|polygon| mesh.polygon(polygon).region);
                    let pairs: BTreeSet<_> =
                        regions.map(|own| [labels.of(own), fresh.of(own)]).collect();
                    for side in 0..2 {
                        let distinct: BTreeSet<_> = pairs.iter().map(|pair| pair[side]).collect();
                        assert_eq!(distinct.len(), pairs.len(), "{blocked_share}, round {round}");
                    }
                }
            }
        }
        assert!(counts[0] > 20 && counts[1] > 60, "{counts:?}");
    }
}
