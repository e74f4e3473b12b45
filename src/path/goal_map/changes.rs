//! The polygons in which one version of the ground differs from the last.

use super::GoalMap;
use super::nodes::{Ground, Kind};
use super::search::MAX_ROUNDS;
use crate::navmesh::{Filter, Location};
use crate::path::Pathfinder;
use crate::path::sight::Sight;

/// Every other polygon has the same id, neighbours and nodes in both.
pub(crate) struct Changes {
    /// In order, by their ids in each version.
    pub(super) old: Vec<u32>,
    pub(super) new: Vec<u32>,
}

impl Changes {
    /// `None` if the two have nothing in common.
    pub fn between(old: &Pathfinder, new: &Pathfinder) -> Option<Self> {
        (old.mesh.layout == new.mesh.layout).then_some(())?;
        let (tiles, sight) = (new.mesh.renumbered_tiles(&old.mesh), &mut Sight::default());
        let mut ends = new.links().changed_ends(old.links());
        ends.extend(old.enabled.differences(&new.enabled).map(|slot| 2 * slot));
        let (mut rebuilt, mut beside) = ([Vec::new(), Vec::new()], Vec::new());
        for (pathfinder, rebuilt) in [old, new].into_iter().zip(&mut rebuilt) {
            let mesh = &*pathfinder.mesh;
            let mut touched = Vec::new();
            for tile in tiles.iter().filter_map(|&tile| mesh.mesh_tile(tile)) {
                rebuilt.extend(tile.polygons.clone());
                // A corner depends on every polygon round it.
                for edge in tile.portals.iter().flatten().map(|&id| mesh.edge(id)) {
                    for point in [edge.start, edge.end] {
                        sight.stand_at(mesh, Location { polygon: edge.polygon, point }, u32::MAX);
                        touched.extend(&sight.roots);
                    }
                }
            }
            let places = ends.iter().flat_map(|&end| [end, end ^ 1]);
            let places = places.filter_map(|end| pathfinder.links().on_mesh.end(end));
            touched.extend(places.map(|at| at.polygon));
            touched.retain(|&id| tiles.binary_search(&mesh.tile_of(id).coordinate).is_err());
            beside.append(&mut touched);
        }
        let [old, new] = rebuilt.map(|mut polygons| {
            polygons.extend(&beside);
            polygons.sort_unstable();
            polygons.dedup();
            polygons
        });
        Some(Self { old, new })
    }

    /// The polygons of the old version that have changed.
    pub fn polygon_count(&self) -> usize {
        self.old.len()
    }

    /// Whether they lie where a map of the old version does not reach, and join nothing to it.
    pub fn are_apart_from(&self, map: &GoalMap, new: &Pathfinder, filter: &Filter) -> bool {
        let (ground, is_reached) = (Ground::new(new, filter), |id| map.reaches(id, MAX_ROUNDS));
        let ends = self.new.iter().flat_map(|&polygon| ground.link_ends(polygon));
        let mut beyond = ends.filter_map(|(end, _)| ground.partner(Kind::LinkEnd(end)));
        !self.old.iter().copied().any(is_reached) && !beyond.any(|node| is_reached(node.polygon))
    }
}
