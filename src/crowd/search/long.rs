//! Searches that are too long for one step. They take turns, and each is spread over as many steps
//! as it needs. Their agents walk what is left of their old paths meanwhile.

use std::collections::VecDeque;

use super::sliced::{Premises, Sliced};
use super::{Limit, Scratch, Terms};
use crate::crowd::agent::{Agent, Footing};
use crate::crowd::agents::Agents;
use crate::crowd::report::StepStatistics;
use crate::slots::Key;
use crate::stored::stored;

/// The share of its distance by which a goal may move and keep its search.
const GOAL_DRIFT: f32 = 0.25;
/// Times that edits may restart a search. Its agent then walks as much as one step can find.
const MAX_RESTARTS: u8 = 2;

#[derive(Default)]
pub(super) struct LongSearches {
    /// Oldest first.
    waiting: VecDeque<Premises>,
    /// That of the first of them, and how often it has been restarted.
    pub sliced: Sliced,
    restarts: u8,
}

impl LongSearches {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// The agent stays queued.
    pub fn admit(&mut self, key: Key, agent: &mut Agent) {
        (agent.search.is_wanted, agent.search.is_queued) = (true, true);
        self.waiting.push_back(Premises::of(key, agent));
    }

    /// For when the ground changes.
    pub fn interrupt(&mut self) {
        self.restarts = self.restarts.saturating_add(self.sliced.request.is_some().into());
        self.sliced.interrupt();
    }

    /// Lets go of the agents that need this search no longer. They ask for a new one if they must.
    pub fn drop_outdated(&mut self, agents: &mut Agents) {
        let first = self.waiting.front().copied();
        self.waiting.retain(|premises| {
            let Some(agent) = agents.find(premises.agent) else { return false };
            let now = Premises::of(premises.agent, agent);
            let drift = (GOAL_DRIFT * agent.position.distance(agent.goal))
                .max(agent.settings.replan_distance);
            let holds = agent.search.is_wanted
                && agent.footing == Footing::Mesh
                && now.goal.distance(premises.goal) <= drift
                && *premises == Premises { goal: premises.goal, ..now };
            if !holds && let Ok(agent) = agents.get_mut(premises.agent) {
                agent.search.is_queued = false;
            }
            holds
        });
        if first != self.waiting.front().copied() {
            self.sliced.interrupt();
            self.restarts = 0;
        }
    }

    /// Follows [`LongSearches::drop_outdated`].
    pub fn work(
        &mut self,
        agents: &mut Agents,
        mut budget: u32,
        terms: &Terms,
        scratch: &mut Scratch,
        statistics: &mut StepStatistics,
    ) {
        while budget > 0
            && let Some(key) = self.waiting.front().map(|premises| premises.agent)
            && let Ok(agent) = agents.get_mut(key)
        {
            let can_go_on = self.restarts <= MAX_RESTARTS
                && (self.sliced.request.is_some() || self.sliced.begin(key, agent, terms));
            if !can_go_on {
                let pathfinder = terms.pathfinders.of(&agent.settings);
                let limit = Limit::Walked(std::mem::take(&mut budget));
                let spent = pathfinder
                    .with_router(|router| agent.search(key.slot, limit, router, terms, scratch));
                statistics.searches += 1;
                statistics.expansions += u64::from(spent.expansions);
            } else if self
                .sliced
                .advance(agent, terms, scratch, &mut budget, statistics)
                .is_pending()
            {
                return;
            }
            (agent.search.is_queued, self.restarts) = (false, 0);
            self.waiting.pop_front();
        }
    }
}

stored! { struct LongSearches: Clone { 1 waiting, 2 sliced, 3 restarts } }
