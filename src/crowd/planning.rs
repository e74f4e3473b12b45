//! Serves agents' requests for paths, oldest first, within a budget of work.

use std::collections::VecDeque;

use super::agent::{Agent, Footing, Order, Progress};
use super::bodies::Bodies;
use super::detour::{Detour, clear_goal};
use super::fields::{Followed, Reading, read_path};
use super::report::{EventKind, StepStatistics};
use super::settings::CrowdSettings;
use crate::flow::Field;
use crate::path::{PathStatus, Pathfinder, Router};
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
    /// Agents on loan from their slots, with the expansions spent on each that took a search.
    batch: Vec<(u32, Agent, Option<u32>)>,
    scratch: Vec<Scratch>,
}

#[derive(Default)]
struct Scratch {
    crossed: Vec<u32>,
    detour: Detour,
}

pub(super) struct Terms<'a> {
    pub pathfinders: &'a [Pathfinder],
    pub bodies: &'a Bodies,
    pub fields: &'a Slots<Followed>,
    pub settings: &'a CrowdSettings,
    pub time_step: f32,
}

impl Planner {
    pub fn run(
        &mut self,
        agents: &mut Slots<Agent>,
        terms: &Terms,
        workers: &Workers,
        statistics: &mut StepStatistics,
    ) {
        self.queue.reserve(agents.len().saturating_sub(self.queue.len()));
        for (key, agent) in
            agents.iter_mut().filter(|(_, agent)| agent.wants_turn() && !agent.queued)
        {
            agent.queued = agent.needs_searches(terms.fields);
            agent.wants_path &= agent.queued;
            agent.doubts_path_end &= agent.queued;
            self.queue.extend(agent.queued.then_some(key));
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
                    let pathfinder = &terms.pathfinders[agent.settings.agent_type as usize];
                    *expansions = pathfinder.with_router(|router| {
                        agent.doubts_path_end = false;
                        let is_due = agent.wants_path
                            || (agent.ends_short() && agent.can_get_nearer(pathfinder, router));
                        is_due.then(|| search(agent, *slot, pathfinder, router, terms, scratch))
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
        statistics.waiting = self.queue.len() as u32;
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
        (self.wants_path || self.doubts_path_end) && self.footing == Footing::Mesh
    }
}

/// Returns the expansions spent.
fn search(
    agent: &mut Agent,
    slot: u32,
    pathfinder: &Pathfinder,
    router: &mut Router,
    &Terms { bodies, fields, .. }: &Terms,
    Scratch { crossed, detour }: &mut Scratch,
) -> u32 {
    let (mesh, options) = (pathfinder.mesh(), agent.settings.path);
    let reading = match agent.followed(fields).and_then(|followed| followed.field.as_deref()) {
        Some(Field::Mesh(field)) => read_path(agent, field, pathfinder, router),
        _ => Reading::Goal,
    };
    let failed_before = agent.ends_short();
    (agent.wants_path, agent.goal_strayed, agent.planned_goal) = (false, false, agent.goal);
    (agent.known_blockers, agent.easing) = (bodies.still_blockers, 0.0);
    let was_in_reach = std::mem::take(&mut agent.in_reach);
    let located = match reading {
        Reading::Path(goal) => Some(goal),
        Reading::Goal if agent.order != Order::GoTowards => agent.locate_goal(mesh),
        Reading::Goal | Reading::CutOff => None,
    };
    let is_elsewhere = located.is_none();
    let nearest = match reading {
        Reading::Goal if is_elsewhere => {
            router.nearest_reachable(pathfinder, agent.location, agent.goal, options.filter.mask())
        }
        _ => located,
    };
    let Some(mut goal) = nearest else {
        agent.settle(Progress::DeadEnd);
        if !failed_before {
            agent.raise(EventKind::PathFailed);
        }
        return 0;
    };
    let has_blockers = bodies.still_blockers != 0;
    if has_blockers && !agent.is_chasing() {
        goal = clear_goal(mesh, bodies, &bodies.all[slot as usize], goal, options.filter.mask());
    }
    let budget = options.expansion_budget.unwrap_or(u32::MAX);
    let mut status = match reading {
        Reading::Path(end) if end == goal => PathStatus::Complete,
        _ => {
            let status = router.run(pathfinder, agent.location, goal, &options.filter, budget);
            // The point nearest to a goal that is out of reach takes further searches too.
            if router.is_cut_short { PathStatus::BudgetExhausted } else { status }
        }
    };
    let (mut spent, mut is_obstructed) = (router.expansions, false);
    match has_blockers.then(|| detour.run(agent, pathfinder, router, bodies, &mut spent)).flatten()
    {
        None | Some(PathStatus::Complete) => {}
        Some(PathStatus::BudgetExhausted) if options.expansion_budget.is_some() => {
            status = PathStatus::BudgetExhausted
        }
        Some(_) => is_obstructed = true,
    }
    let walkable = agent.plan.adopt(
        mesh,
        &router.waypoints,
        !router.has_even_cost(),
        options.filter.mask(),
        crossed,
    );
    let gains_ground = router.waypoints.len() > 1 && agent.partial_searches < MOST_PARTIAL_SEARCHES;
    agent.progress = match status {
        _ if is_obstructed => Progress::Obstructed,
        PathStatus::Complete if walkable && !is_elsewhere => Progress::Complete,
        PathStatus::BudgetExhausted if walkable && gains_ground => Progress::Partial,
        _ => Progress::Unreachable,
    };
    agent.partial_searches = if status == PathStatus::BudgetExhausted {
        agent.partial_searches.saturating_add(1)
    } else {
        0
    };
    agent.in_reach = was_in_reach && agent.progress == Progress::Complete;
    if is_obstructed && !std::mem::replace(&mut agent.reported_blocked, true) {
        agent.raise(EventKind::Blocked);
    }
    if agent.progress == Progress::Unreachable && !failed_before {
        agent.raise(EventKind::PathFailed);
    }
    spent
}

stored! { struct Planner: Clone { 1 queue } scratch { batch, scratch } }
