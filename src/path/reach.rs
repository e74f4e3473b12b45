//! Which ground can be reached from where, known without a path search.
//!
//! Labels of islands answer most questions at once. The rest, and those on a mesh that has just
//! been edited, are answered on the graph of regions from both ends, so a sealed room costs only
//! what it holds.

use super::Pathfinder;
use super::queue::Queue;
use crate::navmesh::tile::TileCoordinate;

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
}

impl Reach {
    /// Returns a test for whether a polygon can be reached from `start`.
    #[inline]
    pub fn from<'a>(
        &'a mut self,
        pathfinder: &'a Pathfinder,
        start: u32,
        mask: u32,
    ) -> impl FnMut(u32) -> bool + use<'a> {
        let (mesh, mut has_begun) = (&*pathfinder.mesh, false);
        let origin = mesh.polygon(start).region;
        move |polygon| {
            let region = mesh.polygon(polygon).region;
            if region == origin || !mesh.is_open(polygon, mask) {
                return region == origin;
            }
            let on_foot = mesh
                .with_islands(mask, |labels| labels[origin as usize] == labels[region as usize]);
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
        let (mesh, links) = (&*pathfinder.mesh, pathfinder.links());
        if self.marks[ends[1] as usize] != Mark::Unknown {
            return self.marks[ends[1] as usize] == Mark::Reached;
        }
        let Self { marks, marked, fronts, leading } = self;
        fronts[1].clear();
        fronts[1].push(0.0, ends[1]);
        marks[ends[1] as usize] = Mark::Leading;
        leading.push(ends[1]);
        let (mut have_met, mut visits) = (false, 0);
        while !have_met && let Some((_, region)) = fronts[visits % 2].pop() {
            let side = visits % 2;
            visits += 1;
            let aim = mesh.tile_of(ends[side ^ 1]).coordinate;
            let ends_here = links.on_mesh.in_region(region).iter();
            let by_link = ends_here
                .filter(|&&end| pathfinder.can_enter(end ^ side as u32, mask))
                .filter_map(|&end| Some(mesh.polygon(links.on_mesh.end(end ^ 1)?.polygon).region));
            for next in mesh.region(region).1.chain(by_link) {
                let (known, own) = (marks[next as usize], [Mark::Reached, Mark::Leading][side]);
                have_met |= known == [Mark::Leading, Mark::Reached][side];
                let is_new = known == Mark::Unknown || (side == 0 && known == Mark::Leading);
                if is_new && mask >> mesh.region(next).0.area & 1 != 0 {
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

fn tiles_apart(one: TileCoordinate, other: TileCoordinate) -> f32 {
    let [x, z] = [one.x.abs_diff(other.x), one.z.abs_diff(other.z)].map(|tiles| tiles as f32);
    x * x + z * z
}
