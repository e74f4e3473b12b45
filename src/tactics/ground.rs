//! The navmeshes that a position query ranges over, and the walks from its start.

use glam::{Vec3, Vec3Swizzles};

use crate::geometry::Pose;
use crate::navmesh::{Filter, Location};
use crate::path::{PathStatus, Pathfinder, Router};

/// One surface.
pub(crate) struct Sheet<'a> {
    pub pathfinder: &'a Pathfinder,
    pub pose: Pose,
    /// Where links to other surfaces begin, and where those from other surfaces end, in local space.
    pub exits: Vec<Vec3>,
    pub entries: Vec<Vec3>,
}

/// A path from the start.
#[derive(Default)]
pub(crate) struct Walk {
    /// In the local space of the sheet that it ends on.
    pub points: Vec<Vec3>,
    pub length: f32,
    pub cost: f32,
    pub expansions: u32,
}

/// Finds ways from the start to a point of a sheet.
pub(crate) trait Guide {
    fn can_reach(&mut self, sheet: usize, goal: Location) -> bool;

    fn walk(&mut self, sheet: usize, goal: Location, budget: u32, walk: &mut Walk) -> PathStatus;
}

pub(crate) struct Ground<'a> {
    /// The first has the start.
    pub sheets: Vec<Sheet<'a>>,
    pub start: Location,
    pub guide: &'a mut dyn Guide,
}

/// The guide to one navmesh.
pub(super) struct LocalGuide<'a> {
    pub pathfinder: &'a Pathfinder,
    pub router: &'a mut Router,
    pub filter: &'a Filter,
    pub start: Location,
}

impl Guide for LocalGuide<'_> {
    fn can_reach(&mut self, _: usize, goal: Location) -> bool {
        self.router.can_reach(self.pathfinder, self.start, goal, self.filter.mask())
    }

    fn walk(&mut self, _: usize, goal: Location, budget: u32, walk: &mut Walk) -> PathStatus {
        let status = self.router.run(self.pathfinder, self.start, goal, self.filter, budget);
        walk.points.clear();
        walk.points.extend(self.router.points(self.pathfinder.mesh()).map(|(point, _)| point));
        let legs = walk.points.windows(2);
        walk.length = legs.fold(0.0, |sum, leg| sum + leg[0].xz().distance(leg[1].xz()));
        walk.cost = self.router.cost(self.pathfinder, self.filter);
        walk.expansions = self.router.expansions;
        status
    }
}
