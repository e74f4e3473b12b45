//! Finds an agent's goal on the mesh, or else the ground that is nearest to it.

use glam::Vec3;

use super::agent::{Agent, Arrival, Footing, Order, Progress};
use super::plan::MeshChange;
use crate::navmesh::{Location, NavMesh};
use crate::path::{Pathfinder, Router};

/// Lattice steps by which the ground at a goal may move through rounding alone.
const MIN_GOAL_SHIFT: f32 = 16.0;

impl Agent {
    /// The point at which it has arrived. `None` if the goal is beyond the snap distance, or on a
    /// tile that is not loaded.
    pub(super) fn locate_goal(&self, mesh: &NavMesh) -> Option<Location> {
        let settings = &self.settings;
        mesh.locate(self.goal, settings.path.snap_distance, settings.mask()).filter(|&ground| {
            !mesh.is_unloaded(self.goal, ground)
                || mesh.position(ground).distance(self.goal) <= settings.arrival_radius
        })
    }

    /// Metres from its goal to where that was `located`; zero if it was not.
    pub(super) fn gap_from_goal(&self, mesh: &NavMesh, located: Option<Location>) -> f32 {
        located.map_or(0.0, |at| mesh.position(at).distance(self.goal))
    }

    /// A goal that was snapped to the ground beside it may now have ground nearer. The agent then goes
    /// there, even if it has arrived.
    #[inline]
    pub(super) fn relocate_goal(&mut self, change: &MeshChange) {
        let (mesh, settings) = (&*change.new, &self.settings);
        if self.search.goal_gap <= settings.arrival_radius
            || !matches!(self.progress, Progress::Complete | Progress::Arrived)
            || matches!(self.order, Order::None | Order::Field(_))
            || !change.is_near(self.goal, self.search.goal_gap)
        {
            return;
        }
        let Some(located) = self.locate_goal(mesh) else { return };
        // Behind an obstacle that creeps away, it does not set off in every step.
        let is_uncovered = located.point == mesh.layout.lattice.snap(self.goal);
        let slack = settings.arrival_radius.max(if is_uncovered { 0.0 } else { settings.radius });
        let nearer = self.search.goal_gap - slack.max(MIN_GOAL_SHIFT * mesh.step());
        if self.gap_from_goal(mesh, Some(located)) < nearer {
            self.search.is_wanted |= self.progress == Progress::Arrived;
            (self.progress, self.search.doubts_path) = (Progress::Unplanned, true);
            self.arrival = Arrival::UnderWay;
        }
    }

    /// After a change of the mesh or its links, a path that ended short may now get further.
    pub(super) fn notice_new_ground(&mut self) {
        if self.ends_short() && !matches!(self.order, Order::Field(_)) {
            self.search.doubts_path = true;
        } else {
            let is_settled = matches!(self.progress, Progress::Complete | Progress::Arrived);
            let is_in_review = self.search.doubts_path && self.progress == Progress::Unplanned;
            self.search.is_wanted |= !(is_settled || is_in_review);
        }
    }

    /// Whether a doubt about its path calls for a search.
    pub(super) fn needs_new_path(&self, pathfinder: &Pathfinder, router: &mut Router) -> bool {
        self.progress == Progress::Unplanned
            || (self.search.is_path_outdated
                && !matches!(self.progress, Progress::Arrived | Progress::DeadEnd))
            || (self.plan.has_strayed_far() && !self.is_idle())
            || (self.ends_short() && self.can_get_nearer(pathfinder, router))
    }

    /// Whether its path leads, or has led, only as near to the goal as the mesh allows.
    pub(super) fn ends_short(&self) -> bool {
        matches!(self.progress, Progress::Unreachable | Progress::DeadEnd)
    }

    /// Whether its partial path no longer ends at about the nearest point that it can reach. It
    /// takes no search, and most edits leave the answer no.
    fn can_get_nearer(&self, pathfinder: &Pathfinder, router: &mut Router) -> bool {
        let (mesh, mask) = (pathfinder.mesh(), self.settings.mask());
        let goal = self.locate_goal(mesh).filter(|_| self.order != Order::GoTowards);
        // Its path's end is nearer to the goal, and on foot leads to the same ground.
        let end = self.plan.last_point();
        let from = if self.plan.has_links() { self.location } else { end };
        if goal.is_some_and(|goal| router.can_reach(pathfinder, from, goal, mask)) {
            return true;
        }
        let target = goal.map_or(self.goal, |goal| mesh.position(goal));
        let gap = |end: Location| mesh.position(end).distance(target);
        let nearer = gap(end) - self.settings.radius - self.settings.arrival_radius;
        nearer > 0.0
            && mesh.locate(target, nearer, mask).is_some()
            && (router.nearest_reachable(pathfinder, from, target, mask))
                .is_some_and(|nearest| gap(nearest) < nearer)
    }

    /// Metres from the end of its path to a goal that is off the mesh, or that an edit has just
    /// brought within reach; else zero.
    pub(super) fn gap_to_goal(&self, pathfinder: &Pathfinder, path_end: Vec3) -> f32 {
        let is_opened = |goal: Location| {
            let mask = self.settings.mask();
            self.search.doubts_path
                && self.footing != Footing::Off
                && pathfinder
                    .with_router(|router| router.can_reach(pathfinder, self.location, goal, mask))
        };
        if self.ends_short() && self.locate_goal(pathfinder.mesh()).is_none_or(is_opened) {
            path_end.distance(self.goal)
        } else {
            0.0
        }
    }
}
