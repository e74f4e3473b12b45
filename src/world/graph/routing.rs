//! The surface graph as one query sees it: its points, and which of them are connected.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::network::Network;
use super::{Crossing, Place, Scope, SurfaceNode, index_of};
use crate::geometry::Pose;
use crate::path::{Path, PathOptions, PathStatus, Pathfinder};
use crate::world::{LinkHandle, SurfaceHandle};

#[derive(Clone)]
#[cfg_attr(test, derive(Default))]
pub(in crate::world) struct Routing {
    pub(super) surfaces: Arc<[SurfaceNode]>,
    /// The surfaces that it may use, if they have a navmesh for its agent type.
    pub(super) usable: Range<usize>,
    pub(super) agent_type: u32,
    pub(super) options: PathOptions,
    /// For each usable surface, the pathfinder for its clearance, from the first time that it is
    /// needed. `None` if no surface needs a wider one.
    pub(super) cached: Option<Arc<[OnceLock<Pathfinder>]>>,
    /// `None` if it keeps to one surface, or no link joins any two.
    pub(super) network: Option<Arc<Network>>,
}

/// Ground that can be walked to from a place which a way between surfaces comes to.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub entry: Place,
    /// The first crossing of a way there with the fewest.
    pub first: Option<u32>,
}

impl Routing {
    pub(super) fn has_type(&self, surface: usize) -> bool {
        (self.agent_type as usize) < self.surfaces[surface].pathfinders().len()
    }

    /// The surfaces that it may use.
    pub fn surfaces(&self) -> impl Iterator<Item = usize> {
        self.usable.clone().filter(|&surface| self.has_type(surface))
    }

    pub fn index_of(&self, surface: SurfaceHandle) -> Option<usize> {
        index_of(&self.surfaces, surface)
            .filter(|&index| self.usable.contains(&index) && self.has_type(index))
    }

    pub fn options(&self) -> &PathOptions {
        &self.options
    }

    pub fn handle(&self, surface: usize) -> SurfaceHandle {
        self.surfaces[surface].handle
    }

    pub fn pose(&self, surface: usize) -> &Pose {
        &self.surfaces[surface].pose
    }

    /// That of its agent type, whatever its clearance.
    pub(super) fn narrow_pathfinder(&self, surface: usize) -> &Pathfinder {
        &self.surfaces[surface].pathfinders()[self.agent_type as usize]
    }

    pub(super) fn needs_wider_meshes(&self) -> bool {
        let clearance = self.options.clearance;
        clearance > 0.0 && self.surfaces().any(|own| !self.narrow_pathfinder(own).keeps(clearance))
    }

    pub fn pathfinder(&self, surface: usize) -> &Pathfinder {
        let (narrow, clearance) = (self.narrow_pathfinder(surface), self.options.clearance);
        let Some(cached) = &self.cached else { return narrow };
        cached[surface - self.usable.start].get_or_init(|| {
            let wider = &self.surfaces[surface].ground.wider;
            let held =
                narrow.wider_radius(clearance).and_then(|own| wider.get(self.agent_type, own));
            held.cloned().unwrap_or_else(|| narrow.for_clearance(clearance).into_owned())
        })
    }

    /// Those that are open, and those that are worth waiting for.
    pub fn crossings(&self) -> &[Crossing] {
        self.network.as_ref().map_or(&[], |network| &network.crossings)
    }

    pub fn open_crossings(&self) -> impl Iterator<Item = &Crossing> + Clone {
        self.crossings().iter().filter(|crossing| crossing.is_open)
    }

    /// Whether both have the same ground and the same crossings, wherever their surfaces stand.
    pub fn has_same_ways(&self, other: &Self) -> bool {
        let way =
            |own: &Crossing| (own.link, own.landing, own.from, own.to, own.rest_cost, own.is_open);
        let has_same_ground = |surface: usize| {
            self.handle(surface) == other.handle(surface)
                && self.pathfinder(surface).is_same(other.pathfinder(surface))
        };
        self.surfaces().eq(other.surfaces())
            && self.surfaces().all(has_same_ground)
            && self.crossings().iter().map(way).eq(other.crossings().iter().map(way))
    }

    /// In world space.
    pub fn position(&self, place: Place) -> Vec3 {
        self.pose(place.surface).to_world(self.pathfinder(place.surface).mesh().position(place.at))
    }

    pub fn locate_on(&self, surface: usize, position: Vec3) -> Option<Place> {
        let at =
            self.pathfinder(surface).locate(self.pose(surface).to_local(position), &self.options);
        at.map(|at| Place { surface, at })
    }

    /// The nearest place on any surface, within the snap distance.
    pub fn locate(&self, position: Vec3) -> Option<Place> {
        if self.usable.len() == 1 {
            return self.locate_on(self.usable.start, position);
        }
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for surface in self.surfaces() {
            let node = &self.surfaces[surface];
            let reach = self.options.snap_distance.min(least);
            if node.least_distance(node.pose.to_local(position)) > reach {
                continue;
            }
            let Some(place) = self.locate_on(surface, position) else { continue };
            let distance = self.position(place).distance(position);
            if distance < least {
                (nearest, least) = (Some(place), distance);
            }
        }
        nearest
    }

    /// The nearest place on any surface, however far that is.
    pub fn locate_anywhere(&self, position: Vec3) -> Option<Place> {
        let options = PathOptions { snap_distance: f32::INFINITY, ..self.options };
        Self { options, ..self.clone() }.locate(position)
    }

    pub fn find_path(&self, start: Vec3, goal: Vec3) -> Path<LinkHandle> {
        match (self.locate(start), self.locate(goal)) {
            (Some(start), Some(goal)) => self.route(start, goal, Scope::Open, self.budget()).path,
            (None, _) => Path { status: PathStatus::StartOffMesh, ..Path::default() },
            (_, None) => Path { status: PathStatus::GoalOffMesh, ..Path::default() },
        }
    }

    /// The expansions that one route may take.
    pub fn budget(&self) -> u32 {
        self.options.expansion_budget.unwrap_or(u32::MAX)
    }

    /// Whether a way leads from one place to the other within their surface.
    pub fn walks(&self, from: Place, to: Place) -> bool {
        let (pathfinder, mask) = (self.pathfinder(from.surface), self.options.filter.mask());
        from.surface == to.surface
            && (from.at.polygon == to.at.polygon
                || pathfinder
                    .with_router(|router| router.can_reach(pathfinder, from.at, to.at, mask)))
    }

    pub(super) fn candidates(&self, start: Place, goal: Place, scope: Scope) -> Vec<u32> {
        let ends = [start.surface, goal.surface];
        self.network.as_ref().map_or(Vec::new(), |network| network.candidates(ends, scope))
    }

    /// Whether an agent's way is sure to keep to one surface. It takes no search.
    pub fn is_direct(&self, start: Place, goal: Place) -> bool {
        self.candidates(start, goal, Scope::Awaited).is_empty() && self.walks(start, goal)
    }

    /// Whether a way leads from `start` to `goal`. It takes no search.
    pub fn connects(&self, start: Place, goal: Place, scope: Scope) -> bool {
        self.region_of(start, goal, self.candidates(start, goal, scope)).is_some()
    }

    pub(super) fn region_of(&self, start: Place, goal: Place, by: Vec<u32>) -> Option<Region> {
        self.regions(start, by).find(|region| self.walks(region.entry, goal))
    }

    /// The regions that these crossings lead to from `start`, breadth first.
    pub(super) fn regions(
        &self,
        start: Place,
        mut untried: Vec<u32>,
    ) -> impl Iterator<Item = Region> {
        let (mut found, mut given) = (Vec::new(), 0);
        std::iter::from_fn(move || {
            match found.get(usize::wrapping_sub(given, 1)).copied() {
                None => found.push(Region { entry: start, first: None }),
                Some(Region { entry, first }) => {
                    let crossing = |index: u32| &self.crossings()[index as usize];
                    for index in
                        untried.extract_if(.., |own| self.walks(entry, crossing(*own).from))
                    {
                        let to = crossing(index).to;
                        if !found.iter().any(|known: &Region| self.walks(known.entry, to)) {
                            found.push(Region { entry: to, first: first.or(Some(index)) });
                        }
                    }
                }
            }
            let next = found.get(given).copied()?;
            given += 1;
            Some(next)
        })
    }
}
