//! Position queries that follow links to other surfaces.

use crate::navmesh::Location;
use crate::path::PathStatus;
use crate::tactics::{Ground, Guide, Sheet, Walk};
use crate::world::atlas::{Atlas, Place};

struct AtlasGuide<'a> {
    atlas: &'a Atlas,
    /// The atlas's number for each sheet of the ground.
    sheets: Vec<usize>,
    start: Place,
}

impl Guide for AtlasGuide<'_> {
    fn can_reach(&mut self, sheet: usize, at: Location) -> bool {
        self.atlas.connection(self.start, Place { sheet: self.sheets[sheet], at }).is_some()
    }

    fn walk(&mut self, sheet: usize, at: Location, budget: u32, walk: &mut Walk) -> PathStatus {
        let sheet = self.sheets[sheet];
        let (mut path, _) = self.atlas.route_within(self.start, Place { sheet, at }, budget);
        let pose = self.atlas.sheets[sheet].pose;
        path.points.iter_mut().for_each(|point| *point = pose.to_local(*point));
        let (length, cost, expansions) = (path.length, path.cost, path.expansions);
        *walk = Walk { points: path.points, length, cost, expansions };
        path.status
    }
}

impl Atlas {
    /// Lends the ground of the start's sheet, and of those that its bridges lead on to. `None` if
    /// they lead nowhere.
    pub(super) fn with_ground<T>(&self, start: Place, body: impl FnOnce(Ground) -> T) -> Option<T> {
        let (mut sheets, mut next) = (vec![start.sheet], 0);
        while let Some(&from) = sheets.get(next) {
            for bridge in self.bridges.iter().filter(|bridge| bridge.from.sheet == from) {
                sheets.extend((!sheets.contains(&bridge.to.sheet)).then_some(bridge.to.sheet));
            }
            next += 1;
        }
        if sheets.len() == 1 {
            return None;
        }
        let describe = |&sheet: &usize| {
            let (pathfinder, pose) = (&self.sheets[sheet].pathfinder, self.sheets[sheet].pose);
            let ends = |side: usize| {
                let all = self.bridges.iter().map(|bridge| [bridge.from, bridge.to][side]);
                let own = all.filter(|end| end.sheet == sheet);
                own.map(|end| pathfinder.mesh().position(end.at)).collect()
            };
            Sheet { pathfinder, pose, exits: ends(0), entries: ends(1) }
        };
        let described = sheets.iter().map(describe).collect();
        let guide = &mut AtlasGuide { atlas: self, sheets, start };
        Some(body(Ground { sheets: described, start: start.at, guide }))
    }
}
