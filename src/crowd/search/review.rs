//! Paths that are in doubt, but can still be walked. They are looked at again in the time that steps
//! have to spare, so that an edit or a stray agent does not make one step long.

use std::collections::VecDeque;

use super::sliced::{Premises, Sliced};
use super::{Scratch, Terms};
use crate::crowd::agent::{Agent, Footing, Order};
use crate::crowd::agents::Agents;
use crate::crowd::report::StepStatistics;
use crate::slots::Key;
use crate::stored::stored;

/// Expansions in a step, and one more for this many agents: less than the step costs anyway.
const BUDGET: u32 = 128;
const AGENTS_PER_EXPANSION: usize = 16;
/// Agents that may wait, and the seconds that each may. The rest join those that need a path now.
const MAX_WAITING: usize = 64;
const MAX_WAIT: f32 = 0.75;
/// Expansions that it counts as to look at an agent.
const AGENT_WORK: u32 = 16;

#[derive(Default)]
pub(crate) struct Reviews {
    /// Oldest first, each with the seconds that it has waited.
    waiting: VecDeque<(Key, f32)>,
    /// That of the first of them, if it has begun.
    pub(super) sliced: Sliced,
}

impl Agent {
    /// A moving goal would outdate a slow search, and a field makes one needless.
    fn can_wait(&self) -> bool {
        self.search.doubts_path
            && !(self.search.is_wanted || self.search.is_queued)
            && self.footing == Footing::Mesh
            && !(self.is_chasing() || matches!(self.order, Order::Field(_)))
    }
}

impl Reviews {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Whether it can take paths that are only less than the best, and still those that are spoilt.
    pub fn has_spare_room(&self) -> bool {
        self.waiting.len() < MAX_WAITING / 2
    }

    /// False if the agent cannot wait, or there is no room.
    pub(super) fn admit(&mut self, key: Key, agent: &Agent, has_room: bool) -> bool {
        if !agent.can_wait() {
            return false;
        }
        let is_known = self.waiting.iter().any(|own| own.0 == key);
        let is_new = !is_known && has_room && self.waiting.len() < MAX_WAITING;
        self.waiting.extend(is_new.then_some((key, 0.0)));
        is_known || is_new
    }

    /// Lets go of the agents that wait no longer. Those that have waited too long join `queue`.
    pub(super) fn age(&mut self, agents: &mut Agents, time_step: f32, queue: &mut VecDeque<Key>) {
        self.waiting.retain_mut(|(key, waited)| {
            let Some(agent) = agents.get_mut(*key).ok().filter(|agent| agent.can_wait()) else {
                return false;
            };
            *waited += time_step;
            agent.search.is_queued = *waited > MAX_WAIT;
            queue.extend(agent.search.is_queued.then_some(*key));
            !agent.search.is_queued
        });
        let first = self.waiting.front().and_then(|own| Some((own.0, agents.find(own.0)?)));
        let premises = first.map(|(key, agent)| Premises::of(key, agent));
        if self.sliced.request.as_ref().map(|own| own.premises) != premises {
            self.sliced.interrupt();
        }
    }

    /// Follows [`Reviews::age`].
    pub(super) fn work(
        &mut self,
        agents: &mut Agents,
        terms: &Terms,
        scratch: &mut Scratch,
        statistics: &mut StepStatistics,
    ) {
        let usual = BUDGET + (agents.len() / AGENTS_PER_EXPANSION) as u32;
        let mut budget = usual.min(terms.settings.path_budget.unwrap_or(usual).max(1));
        while budget > 0
            && let Some(&(key, _)) = self.waiting.front()
            && let Ok(agent) = agents.get_mut(key)
        {
            let was_paused = self.sliced.request.is_some();
            if !was_paused {
                budget = budget.saturating_sub(AGENT_WORK);
                let pathfinder = terms.pathfinders.of(&agent.settings);
                agent.search.doubts_path =
                    pathfinder.with_router(|router| agent.needs_new_path(pathfinder, router));
                agent.search.is_wanted =
                    agent.search.doubts_path && !self.sliced.begin(key, agent, terms);
            }
            if self.sliced.advance(agent, terms, scratch, &mut budget, statistics).is_pending() {
                return;
            }
            self.waiting.pop_front();
            // The next step may then fill the tables.
            if was_paused {
                return;
            }
        }
    }
}

stored! { struct Reviews: Clone { 1 waiting, 2 sliced } }
