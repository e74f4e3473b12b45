//! Carries a plan over an edit of the mesh. Its legs across the edited tiles are walked again, and
//! it keeps all that comes before the first that is now blocked.

use std::sync::Arc;

use glam::Vec3;

use super::Plan;
use crate::navmesh::index::PlanBox;
use crate::navmesh::tile::TileCoordinate;
use crate::navmesh::{Filter, Location, NavMesh, RayEnd, TileRange};
use crate::paged::{page_of, pages_of};
use crate::path::{Arrival, Waypoint};
use crate::simd::prefetch;

/// A leg whose cost has risen by more than this factor calls for a new search.
pub(in crate::crowd) const DEARER: f64 = 1.001;

/// One version of a mesh and the next.
pub(in crate::crowd) struct MeshChange {
    pub old: Arc<NavMesh>,
    pub new: Arc<NavMesh>,
    /// In order, the tiles whose ids do not carry over.
    tiles: Vec<TileCoordinate>,
    /// By page of the old mesh's edges, and of its polygons, whether it is of one of those.
    lost_edges: Vec<bool>,
    lost_polygons: Vec<bool>,
    crossed: Vec<u32>,
}

impl MeshChange {
    pub fn new(old: Arc<NavMesh>, new: Arc<NavMesh>) -> Self {
        let tiles = new.renumbered_tiles(&old);
        let [mut lost_edges, mut lost_polygons] = [old.edge_id_limit(), old.polygon_id_limit()]
            .map(|limit| vec![false; page_of(limit) as usize]);
        for tile in tiles.iter().filter_map(|&coordinate| old.mesh_tile(coordinate)) {
            pages_of(&tile.edges).for_each(|page| lost_edges[page as usize] = true);
            pages_of(&tile.polygons).for_each(|page| lost_polygons[page as usize] = true);
        }
        Self { old, new, tiles, lost_edges, lost_polygons, crossed: Vec::new() }
    }

    #[inline]
    fn has_lost_any(&self, edges: &[u32]) -> bool {
        edges.iter().fold(false, |any, &edge| any | self.lost_edges[page_of(edge) as usize])
    }

    #[inline]
    fn has_lost(&self, at: Location) -> bool {
        self.lost_polygons[page_of(at.polygon) as usize]
    }

    /// The same place on the new mesh, if that is open ground.
    #[inline]
    pub fn carry(&self, at: Location, mask: u32) -> Option<Location> {
        match self.has_lost(at) {
            false => Some(at),
            true if self.old.layout.lattice != self.new.layout.lattice => None,
            true => self.new.same_place(&self.old, at, mask),
        }
    }

    /// Whether ground may have changed within `reach` metres of a position.
    pub fn is_near(&self, position: Vec3, reach: f32) -> bool {
        let lattice = self.new.layout.lattice;
        let around = PlanBox::near(lattice.snap(position), f64::from(reach) / lattice.step);
        self.touches(self.new.tiles_touching(around))
    }

    fn may_touch(&self, leg: [Location; 2]) -> bool {
        self.touches(self.old.tiles_touching(PlanBox::around(leg.map(|at| at.point))))
    }

    fn touches(&self, range: TileRange) -> bool {
        let first = self.tiles.partition_point(|tile| tile.z < range.min()[1]);
        let mut rows = self.tiles[first..].iter().take_while(|tile| tile.z <= range.max()[1]);
        rows.any(|tile| tile.is_in(&[range]))
    }

    /// Whether a leg that can be walked on both meshes costs more on the new one.
    fn is_dearer(&self, before: [Location; 2], now: [Location; 2], filter: &Filter) -> bool {
        let cost = |mesh: &NavMesh, [from, to]: [Location; 2]| {
            let rate = |polygon| filter.cost(mesh.polygon(polygon).area);
            mesh.trace(from, to, filter.mask(), rate, &mut Vec::new())
        };
        let areas = self.old.areas_present | self.new.areas_present;
        let mut costs = (0..).zip(filter.costs()).filter(|(area, _)| areas >> area & 1 != 0);
        let first = costs.next().map(|own| own.1);
        costs.any(|own| Some(own.1) != first)
            && cost(&self.old, before)
                .zip(cost(&self.new, now))
                .is_some_and(|(old, new)| new > old * DEARER)
    }
}

impl Plan {
    /// What a repair will read first.
    pub fn prefetch(&self) {
        self.corridor.edges().iter().step_by(16).for_each(prefetch);
    }

    /// `at` is the agent's place on the old mesh and on the new. False if some of the path was lost,
    /// has become dearer, or bends round a corner that is gone.
    #[inline]
    pub fn repair(&mut self, change: &mut MeshChange, at: [Location; 2], filter: &Filter) -> bool {
        if change.old.layout.lattice != change.new.layout.lattice {
            self.reset(at[1]);
            return false;
        }
        let (old_end, mut is_still_best) = (self.end, true);
        let is_touched = at[0] != at[1]
            || change.has_lost(at[0])
            || change.has_lost(self.end)
            || change.has_lost_any(self.corridor.edges());
        if is_touched && !self.repair_corridor(change, at, filter, &mut is_still_best) {
            self.rest.clear();
            return false;
        }
        let (mask, mut from) = (filter.mask(), [old_end, self.end]);
        let is_whole = self.keep_while(|Waypoint { at, arrival }| {
            let Some(now) = change.carry(*at, mask) else { return false };
            let ([old_leg, leg], mesh) = ([[from[0], *at], [from[1], now]], &*change.new);
            (from, *at) = ([*at, now], now);
            match arrival {
                Arrival::Walk if change.may_touch(old_leg) => {
                    is_still_best &= !change.is_dearer(old_leg, leg, filter);
                    change.crossed.clear();
                    mesh.walk_leg(leg[0], now, mask, &mut change.crossed)
                }
                Arrival::Border(edge) => {
                    let mut edges = mesh.numbered_edges(leg[0].polygon);
                    edges
                        .find(|(_, own)| own.across == now.polygon)
                        .map(|own| *edge = own.0)
                        .is_some()
                }
                _ => true,
            }
        });
        is_whole && is_still_best
    }

    /// False if it now ends sooner.
    fn repair_corridor(
        &mut self,
        change: &mut MeshChange,
        mut from: [Location; 2],
        filter: &Filter,
        is_still_best: &mut bool,
    ) -> bool {
        let (mut crossed, mask) = (std::mem::take(&mut change.crossed), filter.mask());
        let (old, new, edges) = (&*change.old, &*change.new, self.corridor.edges());
        crossed.clear();
        // The edges beyond the last change stay as they are.
        let is_intact = |&&edge: &&u32| !change.has_lost_any(&[edge]);
        let intact =
            if change.has_lost(self.end) { 0 } else { edges.iter().take_while(is_intact).count() };
        edges[intact..].iter().for_each(|&edge| prefetch(old.edge(edge)));
        let (mut bend, mut left) = (self.corridor.first_bend(old, from[0], self.end), edges.len());
        let is_whole = loop {
            let own = &edges[bend.edges_after..left];
            let is_moved =
                from[0] != from[1] || change.has_lost(from[0]) || change.has_lost(bend.at);
            if is_moved || change.has_lost_any(own) {
                let to = change
                    .carry(bend.at, mask)
                    .filter(|&to| new.walk_leg(from[1], to, mask, &mut crossed));
                let Some(to) = to else {
                    from[1] = walk_until_blocked(new, from[1], bend.at, mask, &mut crossed);
                    (self.end, left) = (from[1], 0);
                    break false;
                };
                *is_still_best &= !change.is_dearer([from[0], bend.at], [from[1], to], filter);
                *is_still_best &=
                    bend.is_end || is_on_wall(new, to, mask) || !is_on_wall(old, bend.at, mask);
                from = [bend.at, to];
            } else {
                crossed.extend(own.iter().rev());
                from = [bend.at; 2];
            }
            left = bend.edges_after;
            if bend.is_end {
                self.end = from[1];
                break true;
            }
            if (1..=intact).contains(&left) && from[0] == from[1] && !change.has_lost(from[0]) {
                break true;
            }
            bend = self.corridor.bend_after(old, bend, self.end);
        };
        self.corridor.replace_start(new, &crossed, left);
        (self.bend, change.crossed) = (None, crossed);
        is_whole
    }
}

fn walk_until_blocked(
    mesh: &NavMesh,
    from: Location,
    towards: Location,
    mask: u32,
    crossed: &mut Vec<u32>,
) -> Location {
    let mut polygon = from.polygon;
    let end = mesh.walk_ray(from, towards.point, mask, |edge| {
        crossed.push(edge);
        polygon = mesh.edge(edge).across;
    });
    let point = match end {
        RayEnd::Reached(_) => towards.point,
        RayEnd::Blocked(exit) => mesh.touch(from.point, towards.point, exit, mask).0.point,
    };
    mesh.settle(polygon, point.as_dvec2())
}

fn is_on_wall(mesh: &NavMesh, at: Location, mask: u32) -> bool {
    let mut spokes = mesh.numbered_edges(at.polygon).filter(|(_, edge)| edge.start == at.point);
    spokes.any(|(spoke, _)| !mesh.is_open(mesh.edge(mesh.fan_end(spoke, true, mask)).across, mask))
}
