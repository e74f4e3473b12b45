//! Serves agents' requests for paths, oldest first, within a budget of work.

mod detour;
mod long;
mod review;
mod shortcuts;
mod sliced;

use std::collections::VecDeque;

use detour::{Detour, Outcome, clear_goal};
use long::LongSearches;
use review::Reviews;
use shortcuts::Shortcuts;

use super::agent::{Agent, Arrival, Footing, Order, Progress};
use super::agents::Agents;
use super::bodies::{Bodies, Flag};
use super::changes::Chore;
use super::clearance::Pathfinders;
use super::fields::{Followed, Reading, read_path};
use super::report::{EventKind, StepStatistics};
use super::settings::CrowdSettings;
use crate::flow::Field;
use crate::navmesh::Location;
use crate::path::{PathOptions, PathStatus, Router};
use crate::slots::{Key, Slots};
use crate::stored::stored;
use crate::workers::Workers;

/// Expansions that a step spends on searches in any case, if the game sets no budget.
const USUAL_BUDGET: u32 = 4000;
/// Seconds within which every agent then gets its turn, unless that would pass the ceiling.
const LONGEST_WAIT: f32 = 0.9;
/// The expansions after which a step starts no search: this many, and so many more for each agent
/// and second. Those that are under way may take it to twice that.
const CEILING: u32 = 12_000;
const CEILING_PER_AGENT: f32 = 90.0;
/// Searches started together, at least and at most. The budget is looked at between batches, so
/// that the result does not depend on the number of threads.
const BATCH: [usize; 2] = [8, 512];
/// How many times the mean of the step's searches each one of a batch has room for.
const HEADROOM: u32 = 12;
/// Expansions that it counts as to snap a search's ends and lay its corridor, and to find the
/// nearest point to a goal that is out of reach.
const PATH_WORK: u32 = 16;
const NEAREST_POINT_WORK: u32 = 128;
/// An agent whose budget has cut this many searches short is going in circles.
const MAX_PARTIAL_SEARCHES: u8 = 200;

#[derive(Default)]
pub(super) struct Planner {
    queue: VecDeque<Key>,
    /// Those that can wait.
    pub reviews: Reviews,
    pub shortcuts: Shortcuts,
    long: LongSearches,
    /// Agents on loan from their slots, with what came of each that took a search.
    batch: Vec<(Key, Agent, Option<Spent>)>,
    scratch: Vec<Scratch>,
}

#[derive(Default)]
struct Scratch {
    crossed: Vec<u32>,
    detour: Detour,
}

pub(super) struct Terms<'a> {
    pub pathfinders: Pathfinders<'a>,
    pub bodies: &'a Bodies,
    pub fields: &'a Slots<Followed>,
    pub settings: &'a CrowdSettings,
    pub time_step: f32,
}

/// Where a search leads.
#[derive(Clone, Copy, PartialEq)]
struct Destination {
    at: Location,
    /// Whether it only stands in for a goal that is not on this mesh.
    is_substitute: bool,
    /// As the agent's `goal_gap`.
    gap: f32,
}

/// The expansions that a step has for one agent, and what becomes of a search that needs more.
#[derive(Clone, Copy)]
enum Limit {
    /// It is dropped, to be done again over several steps.
    Deferred(u32),
    /// The agent walks as far as it got.
    Walked(u32),
}

/// The result that a router holds.
struct Found {
    destination: Destination,
    status: PathStatus,
    /// Expansions that are left for a way round blockers, if the agent has no budget of its own.
    limit: u32,
}

#[derive(Clone, Copy)]
struct Spent {
    expansions: u32,
    /// False if the search must go on in later steps.
    is_whole: bool,
}

impl Planner {
    pub fn run(
        &mut self,
        agents: &mut Agents,
        terms: &Terms,
        chore: Chore,
        workers: &Workers,
        statistics: &mut StepStatistics,
    ) {
        self.scratch.resize_with(self.scratch.len().max(1), Scratch::default);
        self.queue.reserve(agents.len().saturating_sub(self.queue.len()));
        self.reviews.age(agents, terms.time_step, &mut self.queue);
        self.long.drop_outdated(agents);
        if chore != Chore::Edit && self.reviews.has_spare_room() {
            self.shortcuts.sweep(agents, terms.pathfinders);
        }
        self.admit(agents, terms, chore);
        if chore == Chore::Review {
            self.reviews.work(agents, terms, &mut self.scratch[0], statistics);
        }
        let ceiling = match terms.settings.path_budget {
            Some(budget) => budget.clamp(CEILING, u32::MAX / 4),
            None => CEILING + (CEILING_PER_AGENT * agents.len() as f32 * terms.time_step) as u32,
        };
        // Long searches get half, or what the others leave.
        let share = if self.long.len() > 0 { ceiling / 2 } else { ceiling };
        let spent = self.serve(agents, share, terms, workers, statistics);
        let left = ceiling
            .saturating_sub(spent)
            .min(terms.settings.path_budget.unwrap_or(u32::MAX).max(1));
        self.long.work(agents, left, terms, &mut self.scratch[0], statistics);
        statistics.waiting = (self.queue.len() + self.reviews.len() + self.long.len()) as u32;
    }

    /// The search tables must stay as they are meanwhile.
    pub fn is_searching(&self) -> bool {
        self.reviews.sliced.request.is_some() || self.long.sliced.request.is_some()
    }

    /// For when the ground changes. Searches that are under way start again.
    pub fn interrupt(&mut self) {
        self.reviews.sliced.interrupt();
        self.long.interrupt();
    }

    /// Queues the agents that have asked since the last step. Neighbours come together, so that
    /// their searches find the same tables in the cache.
    fn admit(&mut self, agents: &mut Agents, terms: &Terms, chore: Chore) {
        let asks = |&slot: &u32| terms.bodies.all[slot as usize].has(Flag::WantsSearch);
        for slot in terms.bodies.grid.order().filter(|_| terms.bodies.wants_searches).filter(asks) {
            let key = agents.key(slot);
            let Ok(agent) = agents.get_mut(key) else { continue };
            if agent.search.is_queued || self.reviews.admit(key, agent, chore != Chore::KeepUp) {
                continue;
            }
            agent.search.is_queued = agent.needs_searches(terms.fields);
            agent.search.is_wanted &= agent.search.is_queued;
            agent.search.doubts_path &= agent.search.is_queued;
            self.queue.extend(agent.search.is_queued.then_some(key));
        }
    }

    /// Returns the expansions spent.
    fn serve(
        &mut self,
        agents: &mut Agents,
        ceiling: u32,
        terms: &Terms,
        workers: &Workers,
        statistics: &mut StepStatistics,
    ) -> u32 {
        let (budget, mut owed) = match terms.settings.path_budget {
            Some(budget) => (budget, 1),
            None => {
                (USUAL_BUDGET, (agents.len() as f32 * terms.time_step / LONGEST_WAIT) as usize + 1)
            }
        };
        let (mut spent, mut served) = (0_u32, 0);
        while !self.queue.is_empty() && (owed > 0 || spent < budget) && spent < ceiling {
            let room = 2 * ceiling - spent;
            let affordable =
                spent.checked_div(served).map_or(0, |mean| room / (HEADROOM * mean.max(1)));
            let size = (affordable as usize).clamp(BATCH[0], BATCH[1]);
            self.take_batch(agents, terms.fields, if owed > 0 { owed.min(size) } else { BATCH[0] });
            let limit = Limit::Deferred(room / self.batch.len().max(1) as u32);
            workers.for_each(
                self.batch.iter_mut(),
                &mut self.scratch,
                |scratch, (key, agent, spent)| {
                    let pathfinder = terms.pathfinders.of(&agent.settings);
                    *spent = pathfinder.with_router(|router| {
                        agent.search.doubts_path = false;
                        let is_due =
                            agent.search.is_wanted || agent.needs_new_path(pathfinder, router);
                        is_due.then(|| agent.search(key.slot, limit, router, terms, scratch))
                    });
                },
            );
            (owed, served) =
                (owed.saturating_sub(self.batch.len()), served + self.batch.len() as u32);
            for (key, mut agent, own) in self.batch.drain(..) {
                let Spent { expansions, is_whole } =
                    own.unwrap_or(Spent { expansions: 0, is_whole: true });
                let work = if agent.ends_short() { NEAREST_POINT_WORK } else { PATH_WORK };
                spent = spent.saturating_add(expansions).saturating_add(work);
                statistics.searches += u32::from(own.is_some() && is_whole);
                statistics.expansions += u64::from(expansions);
                if !is_whole {
                    self.long.admit(key, &mut agent);
                }
                agents.put_back(key.slot, agent);
            }
        }
        spent
    }

    fn take_batch(&mut self, agents: &mut Agents, fields: &Slots<Followed>, size: usize) {
        while self.batch.len() < size {
            let Some(key) = self.queue.pop_front() else { return };
            let Ok(agent) = agents.get_mut(key) else { continue };
            agent.search.is_queued = false;
            if agent.wants_search() && agent.needs_searches(fields) {
                self.batch.extend(agents.lend(key.slot).map(|agent| (key, agent, None)));
            }
        }
    }
}

impl Agent {
    #[inline(always)]
    pub(super) fn wants_search(&self) -> bool {
        (self.search.is_wanted || self.search.doubts_path) && self.footing == Footing::Mesh
    }

    fn search(
        &mut self,
        slot: u32,
        limit: Limit,
        router: &mut Router,
        terms: &Terms,
        scratch: &mut Scratch,
    ) -> Spent {
        let pathfinder = terms.pathfinders.of(&self.settings);
        let reading =
            match self.followed(terms.fields).and_then(|followed| followed.field.as_deref()) {
                Some(Field::Mesh(field)) => read_path(self, field, pathfinder, router),
                _ => Reading::Goal,
            };
        let (destination, read_end) = match reading {
            Reading::Path(end) => (self.destination(slot, Some(end), router, terms), Some(end)),
            Reading::Goal => (self.destination(slot, None, router, terms), None),
            Reading::CutOff => (None, None),
        };
        let Some(destination) = destination else {
            if !self.ends_short() {
                self.raise(EventKind::PathFailed);
            }
            self.note_search(terms.bodies);
            self.settle(Progress::DeadEnd);
            return Spent { expansions: 0, is_whole: true };
        };
        let PathOptions { filter, expansion_budget, .. } = self.settings.path;
        let (Limit::Deferred(most) | Limit::Walked(most)) = limit;
        let own_budget = expansion_budget.unwrap_or(u32::MAX);
        let status = match read_end == Some(destination.at) {
            true => PathStatus::Complete,
            false => {
                router.run(pathfinder, self.location, destination.at, &filter, own_budget.min(most))
            }
        };
        let is_deferred = matches!(limit, Limit::Deferred(_));
        if router.is_cut_short && most < own_budget && is_deferred {
            return Spent { expansions: router.expansions, is_whole: false };
        }
        let (first, limit) = (router.expansions, most.saturating_sub(router.expansions));
        scratch.detour.posts.clear();
        let mut spent =
            self.adopt_path(Found { destination, status, limit }, router, terms, scratch);
        if !spent.is_whole && !is_deferred {
            let partial = Found { destination, status: PathStatus::BudgetExhausted, limit: 0 };
            self.take_path(partial, false, router, terms, scratch);
            spent.is_whole = true;
        }
        Spent { expansions: first + spent.expansions, ..spent }
    }

    /// For its own goal, or for one that a field gives. `None` if there is no ground to head for.
    fn destination(
        &self,
        slot: u32,
        given: Option<Location>,
        router: &mut Router,
        &Terms { pathfinders, bodies, .. }: &Terms,
    ) -> Option<Destination> {
        let (pathfinder, mask) = (pathfinders.of(&self.settings), self.settings.mask());
        let mesh = pathfinder.mesh();
        let located =
            given.or_else(|| self.locate_goal(mesh).filter(|_| self.order != Order::GoTowards));
        let mut at = located
            .or_else(|| router.nearest_reachable(pathfinder, self.location, self.goal, mask))?;
        if bodies.still_blockers != 0 && !self.is_chasing() {
            at = clear_goal(mesh, bodies, &bodies.all[slot as usize], at, mask);
        }
        Some(Destination {
            at,
            is_substitute: located.is_none(),
            gap: self.gap_from_goal(mesh, located),
        })
    }

    fn note_search(&mut self, bodies: &Bodies) {
        let search = &mut self.search;
        (search.is_wanted, search.doubts_path) = (false, false);
        (search.goal_strayed, search.is_path_outdated) = (false, false);
        (search.planned_goal, search.known_blockers) = (self.goal, bodies.still_blockers);
    }

    /// Takes the router's path, or one round the blockers on it. Those that the path goes round
    /// already are in the scratch detour. It takes nothing if that needs more than the step has.
    fn adopt_path(
        &mut self,
        mut found: Found,
        router: &mut Router,
        terms: &Terms,
        scratch: &mut Scratch,
    ) -> Spent {
        let pathfinder = terms.pathfinders.of(&self.settings);
        // The point nearest to a goal that is out of reach takes further searches too.
        let was_round_blockers = !scratch.detour.posts.is_empty();
        if router.is_cut_short {
            found.status = PathStatus::BudgetExhausted;
        }
        let mut is_obstructed = was_round_blockers && found.status == PathStatus::Unreachable;
        let own_budget =
            self.settings.path.expansion_budget.map(|own| own.saturating_sub(router.expansions));
        let granted = found.limit.min(own_budget.unwrap_or(u32::MAX));
        let mut budget = granted;
        let has_bumps = self.engine_body.as_ref().is_some_and(|body| !body.bumps.is_empty());
        if let Some(end) = router.waypoints.last().map(|waypoint| waypoint.at)
            && (terms.bodies.still_blockers != 0 || has_bumps)
        {
            match scratch.detour.run(self, end, pathfinder, router, terms.bodies, &mut budget) {
                Outcome::Clear | Outcome::Searched(PathStatus::Complete) => {}
                Outcome::Searched(PathStatus::BudgetExhausted) if own_budget == Some(granted) => {
                    found.status = PathStatus::BudgetExhausted;
                }
                Outcome::Searched(PathStatus::BudgetExhausted) => {
                    return Spent { expansions: granted, is_whole: false };
                }
                Outcome::Searched(_) => is_obstructed = true,
            }
        }
        self.take_path(found, is_obstructed, router, terms, scratch);
        Spent { expansions: granted - budget, is_whole: true }
    }

    fn take_path(
        &mut self,
        found: Found,
        is_obstructed: bool,
        router: &Router,
        terms: &Terms,
        scratch: &mut Scratch,
    ) {
        let (mesh, Found { destination, status, .. }) =
            (terms.pathfinders.of(&self.settings).mesh(), found);
        let failed_before = self.ends_short();
        self.note_search(terms.bodies);
        self.search.goal_gap = destination.gap;
        let (is_anchored, mask) = (!router.has_even_cost(), self.settings.mask());
        let walkable =
            self.plan.adopt(mesh, &router.waypoints, is_anchored, mask, &mut scratch.crossed);
        self.plan.avoids_blockers = !scratch.detour.posts.is_empty();
        self.lane.outdate();
        let gains_ground =
            router.waypoints.len() > 1 && self.search.partial_searches < MAX_PARTIAL_SEARCHES;
        self.progress = match status {
            _ if is_obstructed => Progress::Obstructed,
            PathStatus::Complete if walkable && !destination.is_substitute => Progress::Complete,
            PathStatus::BudgetExhausted if walkable && gains_ground => Progress::Partial,
            _ => Progress::Unreachable,
        };
        self.search.partial_searches = match status {
            PathStatus::BudgetExhausted => self.search.partial_searches.saturating_add(1),
            _ => 0,
        };
        if !(self.progress == Progress::Complete
            && matches!(self.arrival, Arrival::InReach | Arrival::Returning(_)))
        {
            self.arrival = Arrival::UnderWay;
        }
        if is_obstructed && !std::mem::replace(&mut self.headway.is_blocked, true) {
            self.raise(EventKind::Blocked);
        }
        if self.progress == Progress::Unreachable && !failed_before {
            self.raise(EventKind::PathFailed);
        }
    }
}

stored! { struct Planner: Clone { 1 queue, 2 reviews, 3 shortcuts, 4 long } scratch { batch, scratch } }
stored! { struct Destination { 1 at, 2 is_substitute, 3 gap } }
