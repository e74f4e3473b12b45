//! Paths that are in doubt, but can still be walked. They are looked at again in the time that steps
//! have to spare, so that an edit or a stray agent does not make one step long.

use std::collections::VecDeque;
use std::task::Poll;

use glam::Vec3;

use super::agent::{Agent, Footing, Order, Progress};
use super::planning::{Destination, Scratch, Terms};
use super::report::StepStatistics;
use crate::navmesh::Location;
use crate::path::{PathOptions, SlicedSearch};
use crate::slots::{Key, Slots};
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
pub(super) struct Reviews {
    /// Oldest first, each with the seconds that it has waited.
    waiting: VecDeque<(Key, f32)>,
    /// That of the first of them, if it has begun.
    request: Option<Request>,
    /// The work done for a request. After a restore it is done again, to the same effect.
    search: Option<(Request, SlicedSearch)>,
}

#[derive(Clone, PartialEq)]
struct Request {
    premises: Premises,
    start: Location,
    destination: Destination,
    /// The expansions that steps have granted it.
    granted: u32,
}

/// What must stay the same for a search to be of use.
#[derive(Clone, PartialEq)]
struct Premises {
    agent: Key,
    agent_type: u32,
    goal: Vec3,
    progress: Progress,
    options: PathOptions,
}

impl Premises {
    fn of(key: Key, agent: &Agent) -> Self {
        let (agent_type, clearance) = (agent.settings.agent_type, agent.settings.clearance());
        let options = PathOptions { clearance, ..agent.settings.path };
        Self { agent: key, agent_type, goal: agent.goal, progress: agent.progress, options }
    }
}

impl Agent {
    /// A moving goal would outdate a slow search, and a field makes one needless.
    fn can_wait(&self) -> bool {
        self.doubts_path
            && !(self.wants_path || self.queued)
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

    /// The search tables must stay as they are meanwhile.
    pub fn is_searching(&self) -> bool {
        self.request.is_some()
    }

    /// For when the ground changes. The search starts again.
    pub fn interrupt(&mut self) {
        (self.request, self.search) = (None, None);
    }

    /// False if the agent cannot wait, or there is no room.
    pub fn admit(&mut self, key: Key, agent: &Agent, has_room: bool) -> bool {
        if !agent.can_wait() {
            return false;
        }
        let is_known = self.waiting.iter().any(|own| own.0 == key);
        let is_new = !is_known && has_room && self.waiting.len() < MAX_WAITING;
        self.waiting.extend(is_new.then_some((key, 0.0)));
        is_known || is_new
    }

    /// Lets go of the agents that wait no longer. Those that have waited too long join `queue`.
    pub fn age(&mut self, agents: &mut Slots<Agent>, time_step: f32, queue: &mut VecDeque<Key>) {
        self.waiting.retain_mut(|(key, waited)| {
            let Some(agent) = agents.get_mut(*key).ok().filter(|agent| agent.can_wait()) else {
                return false;
            };
            *waited += time_step;
            agent.queued = *waited > MAX_WAIT;
            queue.extend(agent.queued.then_some(*key));
            !agent.queued
        });
        let first = self.waiting.front().and_then(|own| Some((own.0, agents.find(own.0)?)));
        let premises = first.map(|(key, agent)| Premises::of(key, agent));
        if self.request.as_ref().map(|own| &own.premises) != premises.as_ref() {
            self.interrupt();
        }
    }

    /// Follows [`Reviews::age`].
    pub fn work(
        &mut self,
        agents: &mut Slots<Agent>,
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
            let was_paused = self.is_searching();
            if !was_paused {
                self.request = begin(key, agent, terms, &mut budget);
            }
            if self.search(agent, terms, scratch, &mut budget, statistics).is_pending() {
                return;
            }
            self.waiting.pop_front();
            // The next step may then fill the tables.
            if was_paused {
                return;
            }
        }
    }

    /// Spends from `budget` on the request, if there is one. The agent takes the path once it is found.
    fn search(
        &mut self,
        agent: &mut Agent,
        terms: &Terms,
        scratch: &mut Scratch,
        budget: &mut u32,
        statistics: &mut StepStatistics,
    ) -> Poll<()> {
        let Some(mut request) = self.request.take() else { return Poll::Ready(()) };
        let pathfinder = terms.pathfinders.of(&agent.settings);
        let (mesh, ends) = (pathfinder.mesh(), [request.start, request.destination.at]);
        // Only a forged snapshot has such ends.
        if !ends.iter().all(|&end| mesh.has_location(end)) {
            return Poll::Ready(());
        }
        let is_own = |(known, search): &(Request, SlicedSearch)| {
            *known == request && search.pathfinder.has_same_tables(pathfinder)
        };
        let mut search = match self.search.take().filter(is_own) {
            Some((_, search)) => search,
            None => SlicedSearch::new(pathfinder, ends, &agent.settings.path),
        };
        let earlier = request.granted;
        request.granted = earlier.saturating_add(*budget);
        let Poll::Ready((mut router, status)) = search.advance(request.granted) else {
            statistics.expansions += u64::from(*budget);
            (self.request, self.search) = (Some(request.clone()), Some((request, search)));
            return Poll::Pending;
        };
        let mut spent = router.expansions;
        if router.move_start(mesh, agent.location, agent.settings.mask()) {
            spent = agent.adopt_path(request.destination, status, &mut router, terms, scratch);
        } else {
            agent.wants_path = true;
        }
        *budget = budget.saturating_sub(spent.saturating_sub(earlier));
        statistics.searches += 1;
        statistics.expansions += u64::from(spent.saturating_sub(earlier));
        Poll::Ready(())
    }
}

/// `None` if the agent needs no search.
fn begin(key: Key, agent: &mut Agent, terms: &Terms, budget: &mut u32) -> Option<Request> {
    let pathfinder = terms.pathfinders.of(&agent.settings);
    *budget = budget.saturating_sub(AGENT_WORK);
    let destination = pathfinder.with_router(|router| {
        agent.doubts_path = agent.needs_new_path(pathfinder, router);
        agent.doubts_path.then(|| agent.destination(key.slot, None, router, terms))
    })?;
    agent.wants_path = destination.is_none();
    let (start, destination) = (agent.location, destination?);
    Some(Request { premises: Premises::of(key, agent), start, destination, granted: 0 })
}

stored! { struct Reviews: Clone { 1 waiting, 2 request } scratch { search } }
stored! { struct Request { 1 premises, 2 start, 3 destination, 4 granted } }
stored! { struct Premises { 1 agent, 2 agent_type, 3 goal, 4 progress, 5 options } }
