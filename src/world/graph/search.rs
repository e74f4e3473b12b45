//! The cheapest way over several surfaces.
//!
//! It is a lazy A* over crossings. A walk from one crossing to the next is first priced as the crow
//! flies, and searched for only when that price comes to the head of the queue. The direct path, if
//! there is one, is the ceiling.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles};

use super::routing::Region;
use super::{Crossing, Place, Routing, Scope};
use crate::groups::Groups;
use crate::path::{LinkCrossing, Path, PathStatus};
use crate::world::LinkHandle;

/// The share of the direct path's cost that another way must come under, so that rounding never
/// sends a path off its surface.
const CEILING: f32 = 1.0 - 1e-5;

#[derive(Default)]
pub(in crate::world) struct Route {
    pub path: Path<LinkHandle>,
    /// The first crossing on the way, and the metres from its start to the end of the path.
    pub first: Option<(Crossing, f32)>,
}

/// A path on one surface, in its space.
struct Leg {
    surface: usize,
    path: Path,
}

/// A walk to the start of a crossing or to the goal. Crossings are named by their place among the
/// candidates, and the place after the last names the start and the goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// The bits of the least cost of a whole way that takes this step.
    bound: u32,
    /// Until it has been searched for; then an index into the legs.
    leg: Reverse<Option<usize>>,
    to: usize,
    from: usize,
}

impl Routing {
    /// Where `goal` cannot be reached, the route leads to the reachable point nearest to it. All of
    /// its searches draw on the one budget.
    pub fn route(&self, start: Place, goal: Place, scope: Scope, allowed: u32) -> Route {
        let mut budget = allowed;
        let mut route = self.reach(start, goal, scope, &mut budget).unwrap_or_else(|| {
            let mut route = self.approach(start, goal, &mut budget);
            route.path.status = PathStatus::Unreachable;
            route
        });
        route.path.expansions = allowed - budget;
        route
    }

    /// The cheapest way that waits for a lift or a ferry, if it costs less than `ceiling`, which
    /// must be below the cost of any open way.
    pub fn awaited_shortcut(&self, start: Place, goal: Place, ceiling: f32) -> Option<Route> {
        let candidates = self.candidates(start, goal, Scope::Awaited);
        let has_closed = candidates.iter().any(|&own| !self.crossings()[own as usize].is_open);
        (has_closed && ceiling > 0.0)
            .then(|| self.search(start, goal, &candidates, ceiling, &mut self.budget()))?
            .filter(|route| route.path.status == PathStatus::Complete)
    }

    /// `None` if no way leads to `goal`.
    fn reach(&self, start: Place, goal: Place, scope: Scope, budget: &mut u32) -> Option<Route> {
        let stays = self.network.is_none() && start.surface == goal.surface;
        let candidates = self.candidates(start, goal, scope);
        if stays || self.walks(start, goal) {
            let direct = self.walk(start, goal, budget);
            let better = (direct.path.status == PathStatus::Complete && !candidates.is_empty())
                .then(|| self.search(start, goal, &candidates, direct.path.cost * CEILING, budget));
            let better = better.flatten().filter(|own| own.path.status == PathStatus::Complete);
            return Some(better.unwrap_or_else(|| self.join([(None, &direct)])));
        }
        let region = self.region_of(start, goal, candidates.clone())?;
        let mut route = self.search(start, goal, &candidates, f32::INFINITY, budget)?;
        if route.path.status != PathStatus::Complete {
            // What a search that was cut short found could lead an agent in circles.
            let first = region.first.map(|index| self.crossings()[index as usize]);
            let beyond = |own: &Crossing| self.position(own.from).distance(self.position(goal));
            route.first = first.map(|crossing| (crossing, beyond(&crossing)));
        }
        Some(route)
    }

    /// The way to the point nearest to `goal` that open crossings lead to.
    fn approach(&self, start: Place, goal: Place, budget: &mut u32) -> Route {
        let target = self.position(goal);
        let open =
            (0..).zip(self.crossings()).filter(|(_, own)| own.is_open).map(|(index, _)| index);
        let (mut nearest, mut least) = (start, f32::INFINITY);
        for Region { entry, .. } in self.regions(start, open.collect()) {
            let (node, pathfinder) =
                (&self.surfaces[entry.surface], self.pathfinder(entry.surface));
            let (local, mask) = (node.pose.to_local(target), self.options.filter.mask());
            if node.least_distance(local) >= least {
                continue;
            }
            let at = pathfinder
                .with_router(|router| router.nearest_reachable(pathfinder, entry.at, local, mask));
            let place = Place { at: at.unwrap_or(entry.at), ..entry };
            let distance = self.position(place).distance(target);
            if distance < least {
                (nearest, least) = (place, distance);
            }
        }
        self.reach(start, nearest, Scope::Open, budget).unwrap_or_default()
    }

    /// `None` if no way by these crossings costs less than `ceiling`.
    fn search(
        &self,
        start: Place,
        goal: Place,
        candidates: &[u32],
        ceiling: f32,
        budget: &mut u32,
    ) -> Option<Route> {
        let crossings = self.within_ceiling(start, goal, candidates, ceiling);
        if crossings.is_empty() {
            return None;
        }
        let (ends, to_go) = (crossings.len(), self.least_costs_to(goal, &crossings, ceiling));
        let useful = (0..ends).filter(|&index| to_go[index] < ceiling);
        let exits = useful.map(|index| (crossings[index].from.surface as u32, index));
        let exits = Groups::new(self.surfaces.len(), exits);
        let (start_point, goal_point) = (self.local_point(start), self.local_point(goal));
        let origin = |node: usize| crossings.get(node).map_or(start, |crossing| crossing.to);
        let beyond = |node: usize| crossings.get(node).map_or(0.0, |own| own.cost + to_go[node]);

        // For each crossing that is settled, the cost to its far end and the last step there.
        let mut settled: Vec<Option<(f32, Step)>> = vec![None; ends];
        let (mut queue, mut legs) = (BinaryHeap::new(), Vec::<Leg>::new());
        let mut expanding = Some((ends, 0.0));
        loop {
            if let Some((from, cost)) = expanding.take() {
                let surface = origin(from).surface;
                let point = crossings.get(from).map_or(start_point, |own| own.points[1]);
                let onward = exits.get(surface as u32).iter().filter(|&&to| settled[to].is_none());
                let last = (surface == goal.surface && from != ends).then_some((ends, goal_point));
                for (to, end) in onward.map(|&to| (to, crossings[to].points[0])).chain(last) {
                    let bound = cost + self.least_cost(surface, point, end) + beyond(to);
                    let step = Step { bound: bound.to_bits(), leg: Reverse(None), to, from };
                    queue.extend((bound < ceiling).then_some(Reverse(step)));
                }
            }
            let Reverse(mut step) = queue.pop()?;
            if settled.get(step.to).is_some_and(Option::is_some) {
                continue;
            }
            let before = settled.get(step.from).copied().flatten().map_or(0.0, |(cost, _)| cost);
            if let Some(leg) = step.leg.0 {
                let Some(crossing) = crossings.get(step.to) else {
                    return Some(self.trace(step, &settled, &crossings, &legs));
                };
                let cost = before + legs[leg].path.cost + crossing.cost;
                (settled[step.to], expanding) = (Some((cost, step)), Some((step.to, cost)));
                continue;
            }
            let (from, to) =
                (origin(step.from), crossings.get(step.to).map_or(goal, |own| own.from));
            if !self.walks(from, to) {
                continue;
            }
            let leg = self.walk(from, to, budget);
            let (status, bound) = (leg.path.status, before + leg.path.cost + beyond(step.to));
            (step.bound, step.leg) = (bound.to_bits(), Reverse(Some(legs.len())));
            legs.push(leg);
            match status {
                PathStatus::BudgetExhausted => {
                    return Some(self.trace(step, &settled, &crossings, &legs));
                }
                PathStatus::Complete if bound < ceiling => queue.push(Reverse(step)),
                _ => drop(legs.pop()),
            }
        }
    }

    /// The candidates that are not too far out of the way. No metre of the world's XZ costs less
    /// than the least rate among them, unless a surface is tilted.
    fn within_ceiling(
        &self,
        start: Place,
        goal: Place,
        candidates: &[u32],
        ceiling: f32,
    ) -> Vec<&Crossing> {
        let all = candidates.iter().map(|&index| &self.crossings()[index as usize]);
        let ends = |own: &Crossing| {
            let from = self.pose(own.from.surface).to_world(own.points[0]);
            (from.xz(), self.pose(own.to.surface).to_world(own.points[1]).xz())
        };
        let ground_rate = |place: Place| {
            if self.surfaces[place.surface].is_level() { self.rate(place.surface) } else { 0.0 }
        };
        let rate = all.clone().fold(f32::MAX, |least, own| {
            let (from, to) = ends(own);
            least
                .min(ground_rate(own.from))
                .min(ground_rate(own.to))
                .min(own.cost / from.distance(to))
        });
        let (start, goal) = (self.position(start).xz(), self.position(goal).xz());
        let is_near = |own: &&Crossing| {
            let (from, to) = ends(own);
            rate * (start.distance(from) + to.distance(goal)) + own.cost < ceiling
        };
        all.filter(is_near).collect()
    }

    /// The least cost from the far end of each crossing to `goal`, if no wall were in the way.
    fn least_costs_to(&self, goal: Place, crossings: &[&Crossing], ceiling: f32) -> Vec<f32> {
        let entries =
            crossings.iter().enumerate().map(|(index, own)| (own.to.surface as u32, index));
        let entries = Groups::new(self.surfaces.len(), entries);
        let (mut costs, mut queue) = (vec![f32::INFINITY; crossings.len()], BinaryHeap::new());
        let goal_point = self.local_point(goal);
        for &index in entries.get(goal.surface as u32) {
            if self.walks(crossings[index].to, goal) {
                costs[index] =
                    self.least_cost(goal.surface, crossings[index].points[1], goal_point);
                queue.push(Reverse((costs[index].to_bits(), index)));
            }
        }
        while let Some(Reverse((bits, index))) = queue.pop() {
            let (exit, surface) = (crossings[index], crossings[index].from.surface);
            let beyond = costs[index] + exit.cost;
            if bits != costs[index].to_bits() || beyond >= ceiling {
                continue;
            }
            for &entry in entries.get(surface as u32) {
                let cost =
                    beyond + self.least_cost(surface, crossings[entry].points[1], exit.points[0]);
                if cost < costs[entry] {
                    costs[entry] = cost;
                    queue.push(Reverse((cost.to_bits(), entry)));
                }
            }
        }
        costs
    }

    fn rate(&self, surface: usize) -> f32 {
        self.network.as_ref().map_or(0.0, |network| network.rates[surface])
    }

    fn least_cost(&self, surface: usize, from: Vec3, to: Vec3) -> f32 {
        self.rate(surface) * from.xz().distance(to.xz())
    }

    fn local_point(&self, place: Place) -> Vec3 {
        self.pathfinder(place.surface).mesh().position(place.at)
    }

    /// Searches between two places of one surface.
    fn walk(&self, from: Place, to: Place, budget: &mut u32) -> Leg {
        let (pathfinder, filter) = (self.pathfinder(from.surface), &self.options.filter);
        let path = pathfinder
            .with_router(|router| pathfinder.path_between(router, from.at, to.at, filter, *budget));
        *budget -= path.expansions;
        Leg { surface: from.surface, path }
    }

    /// The route that ends with `last`, which has been searched for.
    fn trace(
        &self,
        last: Step,
        settled: &[Option<(f32, Step)>],
        crossings: &[&Crossing],
        legs: &[Leg],
    ) -> Route {
        let earlier = |step: &Step| Some(settled.get(step.from).copied()??.1);
        let steps: Vec<Step> = std::iter::successors(Some(last), earlier).collect();
        let part = |step: &Step| Some((crossings.get(step.from).copied(), &legs[step.leg.0?]));
        self.join(steps.iter().rev().filter_map(part))
    }

    /// Puts legs together in world space. Each comes with the crossing that leads to it.
    fn join<'a>(&self, parts: impl IntoIterator<Item = (Option<&'a Crossing>, &'a Leg)>) -> Route {
        let (mut path, mut first) = (Path::default(), None);
        for (crossing, Leg { surface, path: leg }) in parts {
            if let Some(crossing) = crossing {
                first.get_or_insert((*crossing, path.length));
                path.links.push(LinkCrossing { point: path.points.len() - 1, link: crossing.link });
                let [from, to] = [crossing.from, crossing.to].map(|end| self.position(end).xz());
                path.length += from.distance(to);
                path.cost += crossing.cost;
            }
            let (node, offset) = (&self.surfaces[*surface], path.points.len());
            path.links.extend(leg.links.iter().map(|crossing| LinkCrossing {
                point: offset + crossing.point,
                link: node.link_handle(self.agent_type, crossing.link),
            }));
            path.points.extend(leg.points.iter().map(|&point| node.pose.to_world(point)));
            path.status = leg.status;
            path.length += leg.length;
            path.cost += leg.cost;
        }
        Route { first: first.map(|(crossing, before)| (crossing, path.length - before)), path }
    }
}
