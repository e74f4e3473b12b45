//! A snapshot of the surfaces that a query may use, and paths that lead across several.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::build::Built;
use super::surfaces::{Surface, not_baked};
use super::{LinkHandle, QueryOptions, SurfaceHandle, World};
use crate::error::Result;
use crate::geometry::Pose;
use crate::navmesh::Location;
use crate::path::{LinkCrossing, Path, PathOptions, PathStatus, Pathfinder};
use crate::stored::{require, stored};

/// One surface, as one agent type sees it.
pub(super) struct Sheet {
    pub handle: SurfaceHandle,
    pub pose: Pose,
    pub pathfinder: Pathfinder,
    built: Arc<Built>,
    agent_type: u32,
}

/// A point of a sheet.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub sheet: usize,
    pub at: Location,
}

/// One direction of an open link between two sheets.
pub(super) struct Bridge {
    pub link: LinkHandle,
    pub from: Place,
    pub to: Place,
    cost: f32,
}

#[cfg_attr(test, derive(Default))]
pub(super) struct Atlas {
    pub sheets: Vec<Sheet>,
    pub bridges: Vec<Bridge>,
    options: PathOptions,
}

/// A way from the start to the far end of a bridge.
struct Approach {
    path: Path<LinkHandle>,
    first_bridge: Option<usize>,
    at: Place,
}

impl World {
    pub(super) fn atlas(&self, query: &QueryOptions) -> Result<Atlas> {
        query.path.check()?;
        let sheet = |(handle, surface): (SurfaceHandle, &Surface)| -> Result<Sheet> {
            let pathfinder = surface.pathfinder(query.agent_type)?.clone();
            Ok(Sheet {
                handle,
                pose: *surface.pose(),
                pathfinder,
                built: surface.built.clone().ok_or_else(not_baked)?,
                agent_type: query.agent_type,
            })
        };
        let mut atlas = Atlas { sheets: Vec::new(), bridges: Vec::new(), options: query.path };
        for surface in self.surfaces_for(query)? {
            atlas.sheets.push(sheet(surface)?);
        }
        for &handle in &self.bridges {
            let record = self.links.get(handle)?;
            let (link, filter) = (&record.link, &query.path.filter);
            let place = |end: usize| {
                let sheet = atlas.sheet_of(record.surfaces[end])?;
                let at = atlas.sheets[sheet].pathfinder.mesh().locate(
                    [link.start, link.end][end],
                    link.snap_distance,
                    filter.mask(),
                )?;
                Some(Place { sheet, at })
            };
            let is_open = link.enabled && filter.mask() >> link.area & 1 != 0;
            if let (true, Some(start), Some(end)) = (is_open, place(0), place(1)) {
                let cost = link.cost.unwrap_or_else(|| {
                    atlas.position(start).distance(atlas.position(end))
                        * filter.cost(link.area as u8)
                });
                atlas.bridges.push(Bridge { link: handle, from: start, to: end, cost });
                atlas.bridges.extend(link.two_way.then_some(Bridge {
                    link: handle,
                    from: end,
                    to: start,
                    cost,
                }));
            }
        }
        Ok(atlas)
    }
}

impl Atlas {
    pub fn sheet_of(&self, surface: SurfaceHandle) -> Option<usize> {
        self.sheets.iter().position(|sheet| sheet.handle == surface)
    }

    pub fn position(&self, place: Place) -> Vec3 {
        let sheet = &self.sheets[place.sheet];
        sheet.pose.to_world(sheet.pathfinder.mesh().position(place.at))
    }

    pub fn locate_on(&self, sheet: usize, position: Vec3) -> Option<Place> {
        let Sheet { pose, pathfinder, .. } = &self.sheets[sheet];
        pathfinder.locate(pose.to_local(position), &self.options).map(|at| Place { sheet, at })
    }

    /// The nearest place on any sheet.
    pub fn locate(&self, position: Vec3) -> Option<Place> {
        let distance = |place: &Place| self.position(*place).distance_squared(position);
        let places = (0..self.sheets.len()).filter_map(|sheet| self.locate_on(sheet, position));
        places.min_by(|first, second| distance(first).total_cmp(&distance(second)))
    }

    pub fn find_path(&self, start: Vec3, goal: Vec3) -> Path<LinkHandle> {
        match (self.locate(start), self.locate(goal)) {
            (Some(start), Some(goal)) => self.route(start, goal).0,
            (None, _) => Path { status: PathStatus::StartOffMesh, ..Path::default() },
            (_, None) => Path { status: PathStatus::GoalOffMesh, ..Path::default() },
        }
    }

    /// The path, and the first bridge on it. This is Dijkstra's search over bridges, in which
    /// each step is a search on one sheet; they all draw on the one budget.
    pub fn route(&self, start: Place, goal: Place) -> (Path<LinkHandle>, Option<usize>) {
        self.route_within(start, goal, self.options.expansion_budget.unwrap_or(u32::MAX))
    }

    /// [`Self::route`] with another budget.
    pub fn route_within(
        &self,
        start: Place,
        goal: Place,
        allowed: u32,
    ) -> (Path<LinkHandle>, Option<usize>) {
        let mut budget = allowed;
        let mut approaches: Vec<Option<Approach>> = self.bridges.iter().map(|_| None).collect();
        let mut settled = vec![false; self.bridges.len()];
        let mut best: Option<(Path<LinkHandle>, Option<usize>)> = None;
        let mut ran_out = false;
        let mut next = Some(Approach { path: Path::default(), first_bridge: None, at: start });
        while let Some(from) = next.take().filter(|from| {
            best.as_ref().is_none_or(|(best, _)| {
                best.status != PathStatus::Complete || from.path.cost < best.cost
            })
        }) {
            let ending = self.extend(
                &from,
                self.towards(from.at, goal),
                from.at.sheet == goal.sheet,
                &mut budget,
            );
            ran_out |= ending.status == PathStatus::BudgetExhausted;
            if best
                .as_ref()
                .is_none_or(|(best, _)| self.rank(&ending, goal) < self.rank(best, goal))
            {
                best = Some((ending, from.first_bridge));
            }
            for (index, bridge) in
                self.bridges.iter().enumerate().filter(|&(index, bridge)| {
                    !settled[index] && bridge.from.sheet == from.at.sheet
                })
            {
                let mut path = self.extend(&from, bridge.from.at, true, &mut budget);
                ran_out |= path.status == PathStatus::BudgetExhausted;
                path.cost += bridge.cost;
                if path.status == PathStatus::Complete
                    && approaches[index].as_ref().is_none_or(|known| path.cost < known.path.cost)
                {
                    path.links
                        .push(LinkCrossing { point: path.points.len() - 1, link: bridge.link });
                    path.length +=
                        self.position(bridge.from).xz().distance(self.position(bridge.to).xz());
                    approaches[index] = Some(Approach {
                        path,
                        first_bridge: from.first_bridge.or(Some(index)),
                        at: bridge.to,
                    });
                }
            }
            let waiting = approaches
                .iter()
                .enumerate()
                .filter_map(|(index, approach)| Some((index, approach.as_ref()?.path.cost)));
            if let Some((index, _)) = waiting.min_by(|first, second| first.1.total_cmp(&second.1)) {
                (next, settled[index]) = (approaches[index].take(), true);
            }
        }
        let (mut path, mut first_bridge) = best.unwrap_or_default();
        path.expansions = allowed - budget;
        if ran_out
            && path.status != PathStatus::Complete
            && let Some(bridge) = self.connection(start, goal)
        {
            (path.status, first_bridge) = (PathStatus::BudgetExhausted, bridge);
        }
        (path, first_bridge)
    }

    /// `None` if no path leads from `start` to `goal`; else the first bridge, if any, of a way
    /// with the fewest bridges. It takes no search.
    pub fn connection(&self, start: Place, goal: Place) -> Option<Option<usize>> {
        let walks = |from: Place, to: Place| {
            let pathfinder = &self.sheets[from.sheet].pathfinder;
            from.sheet == to.sheet
                && pathfinder.with_router(|router| {
                    router.can_reach(pathfinder, from.at, to.at, self.options.filter.mask())
                })
        };
        let mut untried: Vec<usize> = (0..self.bridges.len()).collect();
        let mut reached = VecDeque::from([(start, None)]);
        while let Some((from, first)) = reached.pop_front() {
            if walks(from, goal) {
                return Some(first);
            }
            let entered = untried.extract_if(.., |index| walks(from, self.bridges[*index].from));
            reached.extend(entered.map(|index| (self.bridges[index].to, first.or(Some(index)))));
        }
        None
    }

    /// Complete paths first, by cost; then the others, by how near they end.
    fn rank(&self, path: &Path<LinkHandle>, goal: Place) -> (bool, f32) {
        match (path.status, path.points.last()) {
            (PathStatus::Complete, _) => (false, path.cost),
            (_, end) => (true, end.map_or(f32::INFINITY, |end| end.distance(self.position(goal)))),
        }
    }

    /// The point of the sheet of `from` that is nearest to `goal`.
    fn towards(&self, from: Place, goal: Place) -> Location {
        if from.sheet == goal.sheet {
            return goal.at;
        }
        let Sheet { pose, pathfinder, .. } = &self.sheets[from.sheet];
        pathfinder
            .mesh()
            .locate(pose.to_local(self.position(goal)), f32::INFINITY, self.options.filter.mask())
            .unwrap_or(from.at)
    }

    /// The approach, carried on to `to` on its sheet. It is complete only if `to` is the real goal.
    fn extend(
        &self,
        from: &Approach,
        to: Location,
        is_goal: bool,
        budget: &mut u32,
    ) -> Path<LinkHandle> {
        let Sheet { pose, pathfinder, built, agent_type, .. } = &self.sheets[from.at.sheet];
        let leg = pathfinder.with_router(|router| {
            pathfinder.path_between(router, from.at.at, to, &self.options.filter, *budget)
        });
        *budget -= leg.expansions;
        let mut path = from.path.clone();
        // A link that the bake generated has no handle.
        let name = |crossing: &LinkCrossing| LinkCrossing {
            point: from.path.points.len() + crossing.point,
            link: built.link_handle(*agent_type, crossing.link).unwrap_or_default(),
        };
        path.links.extend(leg.links.iter().map(name));
        path.points.extend(leg.points.iter().map(|&point| pose.to_world(point)));
        path.status = if is_goal { leg.status } else { PathStatus::Unreachable };
        path.length += leg.length;
        path.cost += leg.cost;
        path
    }
}

stored! { struct Sheet { 1 handle, 2 pose, 3 pathfinder, 4 built, 5 agent_type = 0 } }
stored! { struct Place { 1 sheet, 2 at } }
stored! { struct Bridge { 1 link, 2 from, 3 to, 4 cost } }
stored! { struct Atlas { 1 sheets, 2 bridges, 3 options } check Self::check_stored }

impl Atlas {
    fn check_stored(&mut self) -> Result<()> {
        let exists = |Place { sheet, at }| {
            self.sheets.get(sheet).is_some_and(|own| own.pathfinder.mesh().has_location(at))
        };
        let is_sound = |own: &Bridge| exists(own.from) && exists(own.to) && own.cost >= 0.0;
        require(self.bridges.iter().all(is_sound), "a link between surfaces is on neither")
    }
}
