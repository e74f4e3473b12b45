//! Position queries that follow links to other surfaces.

use crate::navmesh::Location;
use crate::path::PathStatus;
use crate::tactics::{Ground, Guide, Sheet, Walk};
use crate::world::graph::{Place, Routing, Scope};

struct RoutingGuide<'a> {
    routing: &'a Routing,
    /// The graph's index for each sheet of the ground.
    sheets: Vec<usize>,
    start: Place,
}

impl Guide for RoutingGuide<'_> {
    fn can_reach(&mut self, sheet: usize, at: Location) -> bool {
        self.routing.connects(self.start, Place { surface: self.sheets[sheet], at }, Scope::Open)
    }

    fn walk(&mut self, sheet: usize, at: Location, budget: u32, walk: &mut Walk) -> PathStatus {
        let goal = Place { surface: self.sheets[sheet], at };
        let mut path = self.routing.route(self.start, goal, Scope::Open, budget).path;
        let pose = self.routing.pose(goal.surface);
        path.points.iter_mut().for_each(|point| *point = pose.to_local(*point));
        let (length, cost, expansions) = (path.length, path.cost, path.expansions);
        *walk = Walk { points: path.points, length, cost, expansions };
        path.status
    }
}

impl Routing {
    /// Lends the ground of the start's surface, and of those that its crossings lead on to. `None` if
    /// they lead nowhere.
    pub(super) fn with_ground<T>(&self, start: Place, body: impl FnOnce(Ground) -> T) -> Option<T> {
        let (mut sheets, mut next) = (vec![start.surface], 0);
        while let Some(&from) = sheets.get(next) {
            for crossing in self.open_crossings().filter(|crossing| crossing.from.surface == from) {
                sheets.extend(
                    (!sheets.contains(&crossing.to.surface)).then_some(crossing.to.surface),
                );
            }
            next += 1;
        }
        if sheets.len() == 1 {
            return None;
        }
        let describe = |&sheet: &usize| {
            let (pathfinder, pose) = (self.pathfinder(sheet), *self.pose(sheet));
            let ends = |side: usize| {
                let all = self.open_crossings().map(|crossing| [crossing.from, crossing.to][side]);
                let own = all.filter(|end| end.surface == sheet);
                own.map(|end| pathfinder.mesh().position(end.at)).collect()
            };
            Sheet { pathfinder, pose, exits: ends(0), entries: ends(1) }
        };
        let described = sheets.iter().map(describe).collect();
        let guide = &mut RoutingGuide { routing: self, sheets, start };
        Some(body(Ground { sheets: described, start: start.at, guide }))
    }
}
