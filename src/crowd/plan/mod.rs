//! The path that an agent follows, kept valid as it and its goal move.

mod repair;

pub(super) use repair::{DEARER, MeshChange};

use glam::Vec3;

use crate::navmesh::{DenseIds, Location, NONE, NavMesh};
use crate::path::{Arrival, Bend, Corridor, Waypoint};
use crate::stored::stored;

/// Edges that an agent may stray across before it is better off with a new search.
const MOST_STRAYS: u8 = 12;

/// A path is followed a stretch at a time. Within a stretch the agent takes the shortest way
/// through the corridor, so it never returns to a line that it was pushed off.
#[derive(Debug)]
pub(super) struct Plan {
    corridor: Corridor,
    /// The end of the current stretch.
    pub end: Location,
    /// The waypoints after `end`, last first.
    rest: Vec<Waypoint>,
    /// Whether every waypoint ends a stretch. A path that bends for a cost or round a blocker,
    /// and not only for walls, would otherwise be pulled straight.
    anchored: bool,
    /// Whether it was planned round blockers.
    pub avoids_blockers: bool,
    /// Where the agent is heading, if still known.
    bend: Option<Bend>,
    strays: u8,
    /// See [`Plan::excess`].
    excess: f32,
}

impl Plan {
    pub fn at(location: Location) -> Self {
        Self {
            corridor: Corridor::default(),
            end: location,
            rest: Vec::new(),
            anchored: false,
            avoids_blockers: false,
            bend: None,
            strays: 0,
            excess: f32::INFINITY,
        }
    }

    /// Becomes a plan to stay at `location`, keeping its storage.
    pub fn reset(&mut self, location: Location) {
        self.corridor.clear();
        self.rest.clear();
        (self.end, self.anchored, self.bend, self.strays) = (location, false, None, 0);
        (self.excess, self.avoids_blockers) = (f32::INFINITY, false);
    }

    /// Takes the waypoints of a search. False if its first stretch cannot be walked.
    pub fn adopt(
        &mut self,
        mesh: &NavMesh,
        waypoints: &[Waypoint],
        anchored: bool,
        mask: u32,
        crossed: &mut Vec<u32>,
    ) -> bool {
        self.reset(waypoints[0].at);
        self.anchored = anchored;
        let plain = if anchored {
            0
        } else {
            waypoints[1..].iter().take_while(|waypoint| waypoint.arrival == Arrival::Walk).count()
        };
        self.rest.extend(waypoints[1 + plain..].iter().rev());
        if self.rest.is_empty() {
            let distance = |from: &Waypoint, to: &Waypoint| from.at.point.distance(to.at.point);
            let length: f32 = waypoints.windows(2).map(|leg| distance(&leg[0], &leg[1])).sum();
            self.excess = length - distance(&waypoints[0], &waypoints[plain]);
        }
        crossed.clear();
        let walkable = waypoints[1..=plain]
            .iter()
            .all(|&waypoint| self.walk_on(mesh, waypoint, mask, crossed));
        self.corridor.extend(mesh, crossed);
        walkable
    }

    /// Moves the end on to `waypoint` and notes the edges on the way.
    fn walk_on(
        &mut self,
        mesh: &NavMesh,
        waypoint: Waypoint,
        mask: u32,
        crossed: &mut Vec<u32>,
    ) -> bool {
        let mut across_border = || {
            mesh.numbered_edges(self.end.polygon)
                .find(|(_, edge)| edge.across == waypoint.at.polygon)
                .map(|(id, _)| crossed.push(id))
        };
        let walkable = match waypoint.arrival {
            Arrival::Border(_) => across_border().is_some(),
            _ => mesh.walk_leg(self.end, waypoint.at, mask, crossed),
        };
        if walkable {
            self.end = waypoint.at;
        }
        walkable
    }

    /// Adds the next stretch to the corridor. False if it cannot be walked any more.
    pub fn next_stretch(&mut self, mesh: &NavMesh, mask: u32, crossed: &mut Vec<u32>) -> bool {
        crossed.clear();
        let mut walkable = true;
        while let Some(waypoint) =
            self.rest.pop_if(|waypoint| walkable && !matches!(waypoint.arrival, Arrival::Link(_)))
        {
            walkable = self.walk_on(mesh, waypoint, mask, crossed);
            if self.anchored && waypoint.arrival == Arrival::Walk {
                break;
            }
        }
        if !walkable {
            self.rest.clear();
        }
        self.corridor.extend(mesh, crossed);
        self.bend = None;
        walkable
    }

    /// Where the next link starts and ends.
    pub fn next_link_ends(&self, mesh: &NavMesh) -> Option<[Vec3; 2]> {
        let landing = self.rest.iter().rfind(|own| matches!(own.arrival, Arrival::Link(_)))?;
        Some([self.end_of_walk(), landing.at].map(|end| mesh.position(end)))
    }

    /// Whether `end` is the end of the whole path.
    pub fn is_last_stretch(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn last_point(&self) -> Location {
        self.rest.first().map_or(self.end, |waypoint| waypoint.at)
    }

    /// Lattice steps by which it was longer than a straight line, which walking it can only lessen.
    /// Infinite if it has links or uneven costs, or its goal has moved.
    pub fn excess(&self) -> f32 {
        self.excess
    }

    pub fn has_links(&self) -> bool {
        self.links().next().is_some()
    }

    /// The end at which each link ahead is entered.
    pub fn links(&self) -> impl Iterator<Item = u32> {
        self.rest.iter().filter_map(|waypoint| match waypoint.arrival {
            Arrival::Link(end) => Some(end),
            _ => None,
        })
    }

    /// The end of the link that is entered at the end of this stretch, and where it leads.
    pub fn link_ahead(&self) -> Option<(u32, Location)> {
        match self.rest.last()? {
            &Waypoint { at, arrival: Arrival::Link(end) } => Some((end, at)),
            _ => None,
        }
    }

    /// Moves on to the far end of the link ahead.
    pub fn take_link(&mut self) {
        self.corridor.clear();
        self.end = self.rest.pop().map_or(self.end, |waypoint| waypoint.at);
        (self.bend, self.strays) = (None, 0);
    }

    /// Drops the path from the first link that is not `usable`. False if there was one.
    pub fn keep_links(&mut self, usable: impl Fn(u32) -> bool) -> bool {
        self.keep_while(|waypoint| !matches!(waypoint.arrival, Arrival::Link(end) if !usable(end)))
    }

    fn keep_while(&mut self, mut keep: impl FnMut(&mut Waypoint) -> bool) -> bool {
        let first_lost = self.rest.iter_mut().rposition(|waypoint| !keep(waypoint));
        first_lost.map(|index| self.rest.drain(..=index)).is_none()
    }

    /// Notes that the agent crossed an edge.
    #[inline]
    pub fn cross(&mut self, mesh: &NavMesh, edge: u32) {
        self.strays = if self.corridor.cross(mesh, edge) {
            self.strays.saturating_sub(1)
        } else {
            self.strays.saturating_add(1)
        };
        self.bend = None;
    }

    pub fn has_strayed_far(&self) -> bool {
        self.strays > MOST_STRAYS
    }

    /// Where to head from `at`. The answer is kept until the agent changes polygon or `refresh`
    /// says that it has been pushed aside.
    #[inline]
    pub fn bend(
        &mut self,
        mesh: &NavMesh,
        at: Location,
        refresh: bool,
        mask: u32,
        crossed: &mut Vec<u32>,
    ) -> Bend {
        if let Some(bend) = self.bend.filter(|bend| !refresh && bend.at.point != at.point) {
            return bend;
        }
        let mut bend = self.corridor.first_bend(mesh, at, self.end);
        // From off the line of the search, the corridor can bend where no wall is.
        if (refresh || self.strays > 0)
            && !bend.is_end
            && self.corridor.cut_past(mesh, at, bend, self.end, mask, crossed)
        {
            self.strays = 0;
            bend = self.corridor.first_bend(mesh, at, self.end);
        }
        *self.bend.insert(bend)
    }

    /// The bends of this stretch, starting with `first`.
    #[inline]
    pub fn bends_from<'a>(
        &'a self,
        mesh: &'a NavMesh,
        first: Bend,
    ) -> impl Iterator<Item = Location> + 'a {
        let mut last: Option<Bend> = None;
        std::iter::from_fn(move || {
            last = Some(match last {
                None => first,
                Some(bend) if bend.is_end => return None,
                Some(bend) => self.corridor.bend_after(mesh, bend, self.end),
            });
            last.map(|bend| bend.at)
        })
    }

    /// Every point at which the path from `at` turns, and its end.
    pub fn points<'a>(
        &'a self,
        mesh: &'a NavMesh,
        at: Location,
    ) -> impl Iterator<Item = Location> + 'a {
        self.waypoints(mesh, at).map(|waypoint| waypoint.at)
    }

    /// [`Plan::points`], with how each is reached.
    pub fn waypoints<'a>(
        &'a self,
        mesh: &'a NavMesh,
        at: Location,
    ) -> impl Iterator<Item = Waypoint> + 'a {
        let stretch = self.bends_from(mesh, self.corridor.first_bend(mesh, at, self.end));
        stretch.map(Waypoint::walk).chain(self.rest.iter().rev().copied())
    }

    /// The points at which it turns from `first` on, as far as the start of the next link.
    pub fn points_from<'a>(
        &'a self,
        mesh: &'a NavMesh,
        first: Bend,
    ) -> impl Iterator<Item = Location> + 'a {
        self.bends_from(mesh, first).chain(self.later_stretches().map(|waypoint| waypoint.at))
    }

    /// [`Plan::points`], as far as the start of the next link.
    pub fn points_before_link<'a>(
        &'a self,
        mesh: &'a NavMesh,
        at: Location,
    ) -> impl Iterator<Item = Location> + 'a {
        self.points_from(mesh, self.corridor.first_bend(mesh, at, self.end))
    }

    /// The waypoints after this stretch, as far as the start of the next link.
    pub fn later_stretches(&self) -> impl Iterator<Item = &Waypoint> {
        self.rest.iter().rev().take_while(|waypoint| !matches!(waypoint.arrival, Arrival::Link(_)))
    }

    /// Where the walk ends: at the next link, or at the end of the path.
    pub fn end_of_walk(&self) -> Location {
        self.later_stretches().last().map_or(self.end, |waypoint| waypoint.at)
    }

    /// Puts a walk across `edges` in place of the one to [`Plan::end_of_walk`].
    pub fn replace_walk(&mut self, mesh: &NavMesh, edges: &[u32]) {
        self.end = self.end_of_walk();
        self.rest.truncate(self.rest.len() - self.later_stretches().count());
        self.corridor.replace_start(mesh, edges, 0);
        (self.bend, self.strays, self.excess) = (None, 0, f32::INFINITY);
    }

    /// The edges of this stretch, in order.
    pub fn edges(&self) -> impl Iterator<Item = u32> {
        self.corridor.edges().iter().rev().copied()
    }

    /// Moves the end of the path to `goal` without a search. Returns `None` if that cannot be
    /// done, or else whether the goal is still within the corridor.
    pub fn move_goal(
        &mut self,
        mesh: &NavMesh,
        at: Location,
        goal: Location,
        mask: u32,
        crossed: &mut Vec<u32>,
    ) -> Option<bool> {
        crossed.clear();
        self.excess = f32::INFINITY;
        if let Some(&last) = self.rest.first() {
            if last.at.polygon != goal.polygon && !mesh.walk_leg(last.at, goal, mask, crossed) {
                return None;
            }
            // The last leg may not see the new goal, so the old one stays as a waypoint.
            let before = self.rest.get(1).map_or(self.end, |waypoint| waypoint.at);
            match last.arrival == Arrival::Walk && mesh.walk_between(before, goal, mask, |_| {}) {
                true => self.rest[0].at = goal,
                false => self.rest.insert(0, Waypoint::walk(goal)),
            }
            return Some(last.at.polygon == goal.polygon);
        }
        let within = if goal.polygon == at.polygon {
            self.corridor.clear();
            true
        } else {
            self.corridor.end_in(mesh, goal.polygon)
        };
        if !within {
            mesh.walk_leg(self.end, goal, mask, crossed).then_some(())?;
            self.corridor.extend(mesh, crossed);
        }
        (self.end, self.bend) = (goal, None);
        Some(within)
    }
}

stored! {
    struct Plan: Clone {
        1 corridor, 2 end, 3 rest, 4 anchored, 5 bend, 6 strays, 7 excess = f32::INFINITY,
        8 avoids_blockers = false,
    }
}

impl Plan {
    /// For one that was read from version 1.
    pub fn take_ids(&mut self, ids: &DenseIds) {
        self.corridor.rename(|edge| ids.edge(edge));
        let waypoints = self.rest.iter_mut().map(|waypoint| &mut waypoint.at);
        let places =
            waypoints.chain([&mut self.end]).chain(self.bend.as_mut().map(|bend| &mut bend.at));
        places.for_each(|at| *at = ids.location(*at));
    }

    /// Whether one that was read can be followed on this mesh.
    pub fn fits(&self, mesh: &NavMesh) -> bool {
        let edges = self.corridor.edges();
        let is_passable = |&id: &u32| mesh.find_edge(id).is_some_and(|edge| edge.across != NONE);
        edges.iter().all(is_passable)
            && mesh.has_location(self.end)
            && self.rest.iter().all(|waypoint| mesh.has_location(waypoint.at))
            && self
                .bend
                .is_none_or(|bend| mesh.has_location(bend.at) && bend.edges_after <= edges.len())
    }
}
