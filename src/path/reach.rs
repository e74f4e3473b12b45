//! Which ground can be reached from where, known without a path search.
//!
//! Labels of islands answer most questions at once. The rest, and those on a mesh that an edit has
//! just parted or joined, are answered on the graph of regions from both ends, so a sealed room costs only
//! what it holds.

use glam::Vec3;

use super::Pathfinder;
use super::queue::Queue;
use crate::navmesh::Location;
use crate::navmesh::tile::TileCoordinate;

/// Regions up to which an island is listed, so that its nearest point to a far goal is not sought
/// in all the tiles between.
const MAX_ISLAND: usize = 16;

#[derive(Clone, Copy, Default, PartialEq)]
enum Mark {
    #[default]
    Unknown,
    Reached,
    /// It leads to the region in question.
    Leading,
    CutOff,
}

#[derive(Default)]
pub(super) struct Reach {
    /// By region.
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// The regions to go on from: forwards from the start, and back from the one in question.
    fronts: [Queue; 2],
    leading: Vec<u32>,
    /// The regions of a small island.
    island: Vec<u32>,
}

impl Reach {
    #[inline]
    pub fn joins(&mut self, pathfinder: &Pathfinder, [start, goal]: [u32; 2], mask: u32) -> bool {
        self.from(pathfinder, start, mask)(pathfinder.mesh.polygon(goal).region)
    }

    /// The point nearest to `position`, however far, that can be reached from the polygon `start`.
    pub fn nearest(
        &mut self,
        pathfinder: &Pathfinder,
        start: u32,
        position: Vec3,
        mask: u32,
    ) -> Option<Location> {
        let (mesh, mut island) = (&*pathfinder.mesh, std::mem::take(&mut self.island));
        island.clear();
        island.push(mesh.polygon(start).region);
        let mut next = 0;
        while let Some(&region) = island.get(next) {
            for other in neighbours(pathfinder, region, 0, mask) {
                if island.len() <= MAX_ISLAND && !island.contains(&other) {
                    island.push(other);
                }
            }
            next += 1;
        }
        let nearest = match island.len() <= MAX_ISLAND {
            true => mesh.locate_in_regions(position, &island, |region| island.contains(&region)),
            false => mesh.locate_in_regions(position, &[], self.from(pathfinder, start, mask)),
        };
        self.island = island;
        nearest
    }

    /// Returns a test for whether a region can be reached from the polygon `start`.
    #[inline]
    fn from<'a>(
        &'a mut self,
        pathfinder: &'a Pathfinder,
        start: u32,
        mask: u32,
    ) -> impl FnMut(u32) -> bool + use<'a> {
        let (mesh, mut has_begun) = (&*pathfinder.mesh, false);
        let origin = mesh.polygon(start).region;
        move |region| {
            if region == origin
                || (mesh.areas_present & !mask != 0 && mask >> mesh.region(region).0.area & 1 == 0)
            {
                return region == origin;
            }
            let on_foot = mesh.are_joined([origin, region], mask);
            if let Some(on_foot) =
                on_foot.filter(|&on_foot| on_foot || pathfinder.links().is_empty())
            {
                return on_foot;
            }
            if !std::mem::replace(&mut has_begun, true) {
                self.begin(origin, mesh.polygon_id_limit());
            }
            self.search(pathfinder, [origin, region], mask)
        }
    }

    fn begin(&mut self, origin: u32, id_limit: u32) {
        self.marked.drain(..).for_each(|region| self.marks[region as usize] = Mark::Unknown);
        self.marks.resize(self.marks.len().max(id_limit as usize), Mark::Unknown);
        self.fronts[0].clear();
        self.fronts[0].push(0.0, origin);
        self.marks[origin as usize] = Mark::Reached;
        self.marked.push(origin);
    }

    fn search(&mut self, pathfinder: &Pathfinder, ends: [u32; 2], mask: u32) -> bool {
        let mesh = &*pathfinder.mesh;
        if self.marks[ends[1] as usize] != Mark::Unknown {
            return self.marks[ends[1] as usize] == Mark::Reached;
        }
        let Self { marks, marked, fronts, leading, .. } = self;
        fronts[1].clear();
        fronts[1].push(0.0, ends[1]);
        marks[ends[1] as usize] = Mark::Leading;
        leading.push(ends[1]);
        let (mut have_met, mut visits) = (false, 0);
        while !have_met && let Some((_, region)) = fronts[visits % 2].pop() {
            let side = visits % 2;
            visits += 1;
            let aim = mesh.tile_of(ends[side ^ 1]).coordinate;
            for next in neighbours(pathfinder, region, side as u32, mask) {
                let (known, own) = (marks[next as usize], [Mark::Reached, Mark::Leading][side]);
                have_met |= known == [Mark::Leading, Mark::Reached][side];
                let is_new = known == Mark::Unknown || (side == 0 && known == Mark::Leading);
                if is_new {
                    marks[next as usize] = own;
                    [&mut *marked, &mut *leading][side].push(next);
                    fronts[side].push(tiles_apart(mesh.tile_of(next).coordinate, aim), next);
                }
            }
        }
        mesh.count_region_search(visits);
        for region in leading.drain(..) {
            if marks[region as usize] == Mark::Leading {
                marks[region as usize] = if have_met { Mark::Unknown } else { Mark::CutOff };
                marked.push(region);
            }
        }
        if have_met && marks[ends[1] as usize] == Mark::Unknown {
            marks[ends[1] as usize] = Mark::Reached;
            fronts[0].push(0.0, ends[1]);
        }
        have_met
    }
}

/// The open regions that this one leads to, or with a `side` of 1, that lead to it.
#[inline]
fn neighbours(
    pathfinder: &Pathfinder,
    region: u32,
    side: u32,
    mask: u32,
) -> impl Iterator<Item = u32> {
    let (mesh, ends) = (&*pathfinder.mesh, &pathfinder.links().on_mesh);
    let by_link = (ends.in_region(region).iter())
        .filter(move |&&end| pathfinder.can_enter(end ^ side, mask))
        .filter_map(|&end| Some(mesh.polygon(ends.end(end ^ 1)?.polygon).region));
    let all = mesh.region(region).1.chain(by_link);
    all.filter(move |&next| {
        mesh.areas_present & !mask == 0 || mask >> mesh.region(next).0.area & 1 != 0
    })
}

fn tiles_apart(one: TileCoordinate, other: TileCoordinate) -> f32 {
    let [x, z] = [one.x.abs_diff(other.x), one.z.abs_diff(other.z)].map(|tiles| tiles as f32);
    x * x + z * z
}
