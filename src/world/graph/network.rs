//! The links between surfaces as one agent type and one filter see them, and which surfaces are
//! dead ends.

use glam::{Vec3, Vec3Swizzles};

use super::{Place, Routing, SurfaceGraph, index_of};
use crate::groups::Groups;
use crate::navmesh::{Filter, NavMesh};
use crate::world::LinkHandle;

/// A surface with more crossings is a dead end only if that shows without comparing each pair.
const MAX_COMPARED_CROSSINGS: usize = 64;

/// One lane of a landing, with both ends on the navmeshes of an agent type.
pub(super) struct Lane {
    /// An index into the graph's landings.
    landing: usize,
    /// Of the frames in which the link's ends are fixed.
    anchors: [usize; 2],
    ends: [Place; 2],
    points: [Vec3; 2],
}

/// One direction of a lane.
#[derive(Clone, Copy)]
pub(in crate::world) struct Crossing {
    pub link: LinkHandle,
    /// The id of the link's landing.
    pub landing: u32,
    pub from: Place,
    pub to: Place,
    /// Where `from` and `to` lie, each in its surface's space.
    pub points: [Vec3; 2],
    /// While it is closed, this includes the way that its lift or ferry has to go.
    pub cost: f32,
    /// The cost with the link as long as it was made, which no pose changes.
    pub rest_cost: f32,
    /// If not, it is closed for now and worth waiting for.
    pub is_open: bool,
}

/// Which crossings a way may use.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::world) enum Scope {
    Open,
    /// Also those that a lift or a ferry opens when it docks.
    Awaited,
}

pub(in crate::world) struct Network {
    pub(super) crossings: Vec<Crossing>,
    /// By surface: the least that a metre of it costs.
    pub(super) rates: Vec<f32>,
    open: DeadEnds,
    /// `None` if every crossing is open.
    awaited: Option<DeadEnds>,
}

/// For the crossings of one scope.
struct DeadEnds {
    /// For a dead end, the one surface that it hangs on. A way that neither starts nor ends on a
    /// dead end, or on one that hangs on it, gains nothing by entering it.
    parents: Vec<Option<usize>>,
    /// The crossings between each dead end and its parent.
    branches: Groups<u32>,
    /// The other crossings.
    core: Vec<u32>,
}

impl SurfaceGraph {
    pub(super) fn locate_lanes(&self, ground: &Routing) -> Vec<Lane> {
        let mut lanes = Vec::new();
        for index in 0..self.landings.len() {
            self.add_lanes(index, ground, &mut lanes);
        }
        lanes
    }

    fn add_lanes(&self, index: usize, ground: &Routing, lanes: &mut Vec<Lane>) -> Option<()> {
        let landing = &self.landings[index];
        let indices = |[start, end]: [_; 2]| {
            Some([index_of(&self.surfaces, start)?, index_of(&self.surfaces, end)?])
        };
        let (surfaces, anchors) = (indices(landing.surfaces)?, indices(landing.anchors)?);
        let link = &landing.settings;
        (link.serves(ground.agent_type) && surfaces.iter().all(|&own| ground.has_type(own)))
            .then_some(())?;
        let narrow = surfaces.map(|own| ground.narrow_pathfinder(own).mesh());
        let meshes = surfaces.map(|own| ground.pathfinder(own).mesh());
        for offset in link.lane_offsets(narrow[0].agent_radius()) {
            let locate = |end: usize| {
                let point = landing.centre(end) + landing.across[end] * offset;
                let at = narrow[end].locate(point, link.snap_distance, u32::MAX)?;
                Some(Place { surface: surfaces[end], at: meshes[end].drawn_back(narrow[end], at)? })
            };
            if let (Some(start), Some(end)) = (locate(0), locate(1)) {
                let points = [meshes[0].position(start.at), meshes[1].position(end.at)];
                lanes.push(Lane { landing: index, anchors, ends: [start, end], points });
            }
        }
        Some(())
    }

    /// The lanes that are open, or worth waiting for, at the graph's poses.
    pub(super) fn crossings(&self, lanes: &[Lane], ground: &Routing) -> Vec<Crossing> {
        let filter = &ground.options.filter;
        let mut crossings = Vec::with_capacity(2 * lanes.len());
        for &Lane { landing, anchors, ends: [from, to], points } in lanes {
            let (landing, mask) = (&self.landings[landing], filter.mask());
            let link = &landing.settings;
            let is_allowed = |place: Place| {
                ground.pathfinder(place.surface).mesh().is_open(place.at.polygon, mask)
            };
            if mask >> link.area & 1 == 0 || !is_allowed(from) || !is_allowed(to) {
                continue;
            }
            let pose = |surface: usize| &self.surfaces[surface].pose;
            let poses = [pose(from.surface), pose(to.surface)];
            let is_docked = landing.is_docked(anchors.map(pose), poses);
            let is_open = is_docked && link.enabled;
            if !is_open && is_docked && !landing.has_moved {
                continue;
            }
            let price = |length: f32| link.cost.unwrap_or(length * filter.cost(link.area as u8));
            let rest_cost = price(landing.span.length());
            let length = poses[0].to_world(points[0]).distance(poses[1].to_world(points[1]));
            let forward = Crossing {
                link: landing.link,
                landing: landing.id,
                from,
                to,
                points,
                cost: if is_open {
                    price(length)
                } else {
                    rest_cost + (length - landing.span.length()).max(0.0)
                },
                rest_cost,
                is_open,
            };
            crossings.push(forward);
            if link.two_way {
                let points = [points[1], points[0]];
                crossings.push(Crossing { from: to, to: from, points, ..forward });
            }
        }
        crossings
    }
}

impl Crossing {
    /// The end that is not on `surface`, with its point.
    fn end_beyond(&self, surface: usize) -> (Place, Vec3) {
        if self.from.surface == surface {
            (self.to, self.points[1])
        } else {
            (self.from, self.points[0])
        }
    }
}

impl Network {
    pub(super) fn new(ground: &Routing, crossings: Vec<Crossing>) -> Self {
        let filter = &ground.options.filter;
        let rate = |surface: usize| {
            let pathfinder = ground.has_type(surface).then(|| ground.pathfinder(surface));
            // A surface whose ground is all closed has no rate.
            pathfinder.map_or(0.0, |own| own.least_cost_per_metre(filter).min(f32::MAX))
        };
        let rates: Vec<f32> = (0..ground.surfaces.len()).map(rate).collect();
        let dead_ends = |scope| DeadEnds::new(ground, &crossings, scope, &rates);
        let has_closed = crossings.iter().any(|crossing| !crossing.is_open);
        let (open, awaited) =
            (dead_ends(Scope::Open), has_closed.then(|| dead_ends(Scope::Awaited)));
        Self { crossings, rates, open, awaited }
    }

    /// The crossings that the cheapest way between two surfaces may need.
    pub(super) fn candidates(&self, ends: [usize; 2], scope: Scope) -> Vec<u32> {
        let DeadEnds { parents, branches, core } =
            self.awaited.as_ref().filter(|_| scope == Scope::Awaited).unwrap_or(&self.open);
        let mut candidates = core.clone();
        for surface in ends {
            for dead_end in std::iter::successors(Some(surface), |&own| parents[own]) {
                candidates.extend(branches.get(dead_end as u32));
            }
        }
        candidates.sort_unstable();
        candidates.dedup();
        candidates
    }
}

impl DeadEnds {
    /// Takes leaves off the graph for as long as there are any, the smallest surfaces first.
    fn new(ground: &Routing, crossings: &[Crossing], scope: Scope, rates: &[f32]) -> Self {
        let (surfaces, filter) = (&ground.surfaces, &ground.options.filter);
        let mut parents = vec![None; surfaces.len()];
        let usable = (0..).zip(crossings).filter(|(_, own)| own.is_open || scope == Scope::Awaited);
        let ends = usable.clone().flat_map(|(index, crossing)| {
            [crossing.from, crossing.to].map(|place| (place.surface as u32, index))
        });
        let touching: Groups<u32> = Groups::new(surfaces.len(), ends);
        let mut waiting: Vec<usize> = (0..surfaces.len()).collect();
        waiting.sort_by_cached_key(|&surface| surfaces[surface].diameter().to_bits());
        let (mut live, mut walks, mut next) = (Vec::<&Crossing>::new(), Vec::new(), 0);
        let mut is_waiting = vec![true; surfaces.len()];
        while let Some(&surface) = waiting.get(next) {
            (next, is_waiting[surface]) = (next + 1, false);
            let beyond = |crossing: &Crossing| crossing.end_beyond(surface).0.surface;
            let own = touching.get(surface as u32).iter().map(|&own| &crossings[own as usize]);
            live.clear();
            live.extend(own.filter(|crossing| parents[beyond(crossing)].is_none()));
            let Some(parent) = live.first().map(|crossing| beyond(crossing)) else { continue };
            if parent == surface || live.iter().any(|crossing| beyond(crossing) != parent) {
                continue;
            }
            measure_walks(&live, surface, ground.pathfinder(parent).mesh(), filter, &mut walks);
            if !has_shortcut(&live, &walks, surface, rates[surface]) {
                parents[surface] = Some(parent);
                if !std::mem::replace(&mut is_waiting[parent], true) {
                    waiting.push(parent);
                }
            }
        }
        let dead_end = |crossing: &Crossing| {
            let (from, to) = (crossing.from.surface, crossing.to.surface);
            [(from, to), (to, from)].into_iter().find(|&(own, other)| parents[own] == Some(other))
        };
        let branches =
            usable.clone().filter_map(|(index, own)| Some((dead_end(own)?.0 as u32, index)));
        let branches = Groups::new(surfaces.len(), branches);
        let core =
            usable.filter(|(_, own)| dead_end(own).is_none()).map(|(index, _)| index).collect();
        Self { parents, branches, core }
    }
}

/// A place on a chain of straight walks from one crossing's end to the next.
#[derive(Clone, Copy)]
struct Walk {
    /// Goes up wherever something is in the way.
    chain: u32,
    /// No less than the cost from the first end.
    cost: f32,
}

/// Walks on the parent's navmesh past the ends of the crossings of `surface`. It casts rays and does
/// not search, so the result depends on no table.
fn measure_walks(
    crossings: &[&Crossing],
    surface: usize,
    mesh: &NavMesh,
    filter: &Filter,
    walks: &mut Vec<Walk>,
) {
    let mut walk = Walk { chain: 0, cost: 0.0 };
    walks.clear();
    walks.push(walk);
    for pair in crossings.windows(2) {
        let [(from, start), (to, end)] = [pair[0], pair[1]].map(|own| own.end_beyond(surface));
        let rate_of = |polygon: u32| filter.cost(mesh.polygon(polygon).area);
        let mut rate = rate_of(from.at.polygon);
        let note = |edge: u32| rate = rate.max(rate_of(mesh.edge(edge).across));
        if from == to || mesh.walk_between(from.at, to.at, filter.mask(), note) {
            walk.cost += rate * start.xz().distance(end.xz());
        } else {
            walk.chain += 1;
        }
        walks.push(walk);
    }
}

/// Whether entering `surface` by one crossing and leaving by another may beat the walk between them.
fn has_shortcut(crossings: &[&Crossing], walks: &[Walk], surface: usize, rate: f32) -> bool {
    let cheapest = crossings.iter().fold(f32::INFINITY, |least, own| least.min(own.cost));
    if walks.last().is_some_and(|last| last.chain == 0 && last.cost <= 2.0 * cheapest) {
        return false;
    }
    let all = || crossings.iter().zip(walks);
    crossings.len() > MAX_COMPARED_CROSSINGS
        || all().filter(|(entry, _)| entry.to.surface == surface).any(|(entry, before)| {
            all().filter(|(exit, _)| exit.from.surface == surface).any(|(exit, after)| {
                let aboard = rate * entry.points[1].xz().distance(exit.points[0].xz());
                before.chain != after.chain
                    || entry.cost + aboard + exit.cost < (after.cost - before.cost).abs()
            })
        })
}
