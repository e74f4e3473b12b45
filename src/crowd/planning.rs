//! Serves agents' requests for paths, oldest first, within a budget of work.

use std::collections::VecDeque;

use super::agent::{Agent, Footing, Order, Progress};
use super::bodies::Bodies;
use super::changes::Chore;
use super::clearance::Pathfinders;
use super::detour::{Detour, clear_goal};
use super::fields::{Followed, Reading, read_path};
use super::report::{EventKind, StepStatistics};
use super::review::Reviews;
use super::settings::CrowdSettings;
use super::shortcuts::Shortcuts;
use crate::flow::Field;
use crate::navmesh::Location;
use crate::path::{PathOptions, PathStatus, Router};
use crate::slots::{Key, Slots};
use crate::stored::stored;
use crate::workers::Workers;

/// Expansions that a step spends on searches in any case, if the game sets no budget.
const USUAL_BUDGET: u64 = 4000;
/// Seconds within which every agent then gets its turn.
const LONGEST_WAIT: f32 = 0.9;
/// Searches started together. The budget is looked at between batches, so that the result does
/// not depend on the number of threads.
const BATCH: usize = 8;
/// Expansions that it counts as to find the nearest point to a goal that is out of reach.
const NEAREST_POINT_WORK: u64 = 128;
/// An agent whose budget has cut this many searches short is going in circles.
const MOST_PARTIAL_SEARCHES: u8 = 200;

#[derive(Default)]
pub(super) struct Planner {
    queue: VecDeque<Key>,
    /// Those that can wait.
    pub reviews: Reviews,
    pub shortcuts: Shortcuts,
    /// Agents on loan from their slots, with the expansions spent on each that took a search.
    batch: Vec<(u32, Agent, Option<u32>)>,
    scratch: Vec<Scratch>,
}

#[derive(Default)]
pub(super) struct Scratch {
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
pub(super) struct Destination {
    pub at: Location,
    /// Whether it only stands in for a goal that is not on this mesh.
    is_substitute: bool,
    /// As [`Agent::goal_gap`].
    gap: f32,
}

impl Planner {
    pub fn run(
        &mut self,
        agents: &mut Slots<Agent>,
        terms: &Terms,
        chore: Chore,
        workers: &Workers,
        statistics: &mut StepStatistics,
    ) {
        self.queue.reserve(agents.len().saturating_sub(self.queue.len()));
        self.reviews.age(agents, terms.time_step, &mut self.queue);
        if chore != Chore::Edit && self.reviews.has_spare_room() {
            self.shortcuts.sweep(agents, terms.pathfinders);
        }
        for (key, agent) in
            agents.iter_mut().filter(|(_, agent)| agent.wants_turn() && !agent.queued)
        {
            if self.reviews.admit(key, agent, chore != Chore::KeepUp) {
                continue;
            }
            agent.queued = agent.needs_searches(terms.fields);
            agent.wants_path &= agent.queued;
            agent.doubts_path &= agent.queued;
            self.queue.extend(agent.queued.then_some(key));
        }
        if chore == Chore::Review {
            self.scratch.resize_with(self.scratch.len().max(1), Scratch::default);
            self.reviews.work(agents, terms, &mut self.scratch[0], statistics);
        }
        let (budget, mut owed) = match terms.settings.path_budget {
            Some(budget) => (u64::from(budget), 1),
            None => {
                (USUAL_BUDGET, (agents.len() as f32 * terms.time_step / LONGEST_WAIT) as usize + 1)
            }
        };
        let mut spent = 0;
        while !self.queue.is_empty() && (owed > 0 || spent < budget) {
            self.take_batch(
                agents,
                terms.fields,
                if owed > 0 { owed.min(64 * BATCH) } else { BATCH },
            );
            workers.for_each(
                self.batch.iter_mut(),
                &mut self.scratch,
                |scratch, (slot, agent, expansions)| {
                    let pathfinder = terms.pathfinders.of(&agent.settings);
                    *expansions = pathfinder.with_router(|router| {
                        agent.doubts_path = false;
                        let is_due = agent.wants_path || agent.needs_new_path(pathfinder, router);
                        is_due.then(|| agent.search(*slot, router, terms, scratch))
                    });
                },
            );
            owed = owed.saturating_sub(self.batch.len());
            for (slot, agent, expansions) in self.batch.drain(..) {
                // Snapping and laying the corridor cost about as much as a few expansions.
                spent += if agent.ends_short() { NEAREST_POINT_WORK } else { 16 };
                agents.slots_mut()[slot as usize] = Some(agent);
                spent += u64::from(expansions.unwrap_or(0));
                statistics.searches += u32::from(expansions.is_some());
                statistics.expansions += u64::from(expansions.unwrap_or(0));
            }
        }
        statistics.waiting = (self.queue.len() + self.reviews.len()) as u32;
    }

    fn take_batch(&mut self, agents: &mut Slots<Agent>, fields: &Slots<Followed>, size: usize) {
        while self.batch.len() < size {
            let Some(key) = self.queue.pop_front() else { return };
            let Ok(agent) = agents.get_mut(key) else { continue };
            agent.queued = false;
            if agent.wants_turn() && agent.needs_searches(fields) {
                self.batch.extend(
                    agents.slots_mut()[key.slot as usize]
                        .take()
                        .map(|agent| (key.slot, agent, None)),
                );
            }
        }
    }
}

impl Agent {
    fn wants_turn(&self) -> bool {
        (self.wants_path || self.doubts_path) && self.footing == Footing::Mesh
    }

    /// Returns the expansions spent.
    fn search(
        &mut self,
        slot: u32,
        router: &mut Router,
        terms: &Terms,
        scratch: &mut Scratch,
    ) -> u32 {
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
            self.in_reach = false;
            self.settle(Progress::DeadEnd);
            return 0;
        };
        let PathOptions { filter, expansion_budget, .. } = self.settings.path;
        let status = match read_end == Some(destination.at) {
            true => PathStatus::Complete,
            false => router.run(
                pathfinder,
                self.location,
                destination.at,
                &filter,
                expansion_budget.unwrap_or(u32::MAX),
            ),
        };
        self.adopt_path(destination, status, router, terms, scratch)
    }

    /// For its own goal, or for one that a field gives. `None` if there is no ground to head for.
    pub(super) fn destination(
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
        (self.wants_path, self.doubts_path, self.goal_strayed) = (false, false, false);
        self.is_path_outdated = false;
        (self.planned_goal, self.known_blockers, self.easing) =
            (self.goal, bodies.still_blockers, 0.0);
    }

    /// Takes the router's path, or one round the blockers on it. Returns the expansions of both.
    pub(super) fn adopt_path(
        &mut self,
        destination: Destination,
        mut status: PathStatus,
        router: &mut Router,
        &Terms { pathfinders, bodies, .. }: &Terms,
        Scratch { crossed, detour }: &mut Scratch,
    ) -> u32 {
        let (pathfinder, options) = (pathfinders.of(&self.settings), self.settings.path);
        let failed_before = self.ends_short();
        self.note_search(bodies);
        self.goal_gap = destination.gap;
        // The point nearest to a goal that is out of reach takes further searches too.
        if router.is_cut_short {
            status = PathStatus::BudgetExhausted;
        }
        let (mut spent, mut is_obstructed) = (router.expansions, false);
        let has_blockers = bodies.still_blockers != 0;
        match has_blockers
            .then(|| detour.run(self, pathfinder, router, bodies, &mut spent))
            .flatten()
        {
            None | Some(PathStatus::Complete) => {}
            Some(PathStatus::BudgetExhausted) if options.expansion_budget.is_some() => {
                status = PathStatus::BudgetExhausted
            }
            Some(_) => is_obstructed = true,
        }
        let walkable = self.plan.adopt(
            pathfinder.mesh(),
            &router.waypoints,
            !router.has_even_cost(),
            options.filter.mask(),
            crossed,
        );
        let gains_ground =
            router.waypoints.len() > 1 && self.partial_searches < MOST_PARTIAL_SEARCHES;
        self.progress = match status {
            _ if is_obstructed => Progress::Obstructed,
            PathStatus::Complete if walkable && !destination.is_substitute => Progress::Complete,
            PathStatus::BudgetExhausted if walkable && gains_ground => Progress::Partial,
            _ => Progress::Unreachable,
        };
        self.partial_searches = if status == PathStatus::BudgetExhausted {
            self.partial_searches.saturating_add(1)
        } else {
            0
        };
        self.in_reach &= self.progress == Progress::Complete;
        if is_obstructed && !std::mem::replace(&mut self.reported_blocked, true) {
            self.raise(EventKind::Blocked);
        }
        if self.progress == Progress::Unreachable && !failed_before {
            self.raise(EventKind::PathFailed);
        }
        spent
    }
}

stored! {
    struct Planner: Clone { 1 queue, 2 reviews = Reviews::default(), 3 shortcuts = Shortcuts::default() }
    scratch { batch, scratch }
}
stored! { struct Destination { 1 at, 2 is_substitute, 3 gap = 0.0 } }
