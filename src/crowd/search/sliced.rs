//! One agent's search, spread over steps.

use std::task::Poll;

use glam::Vec3;

use super::{Destination, Found, Scratch, Terms};
use crate::crowd::agent::Agent;
use crate::crowd::report::StepStatistics;
use crate::navmesh::Location;
use crate::path::{PathOptions, Post, SlicedSearch};
use crate::slots::Key;
use crate::stored::{require, stored};

#[derive(Default)]
pub(super) struct Sliced {
    pub request: Option<Request>,
    /// The work done for a request. After a restore it is done again, to the same effect.
    search: Option<(Request, SlicedSearch)>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Request {
    pub premises: Premises,
    start: Location,
    destination: Destination,
    /// The blockers that it goes round.
    posts: Vec<Post>,
    /// The expansions that steps have granted it.
    granted: u32,
}

/// What must stay the same for a search to be of use.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Premises {
    pub agent: Key,
    pub agent_type: u32,
    pub goal: Vec3,
    pub options: PathOptions,
}

impl Premises {
    pub fn of(key: Key, agent: &Agent) -> Self {
        let (agent_type, clearance) = (agent.settings.agent_type, agent.settings.clearance());
        let options = PathOptions { clearance, ..agent.settings.path };
        Self { agent: key, agent_type, goal: agent.goal, options }
    }
}

impl Sliced {
    /// False if the agent has no ground to head for.
    pub fn begin(&mut self, key: Key, agent: &Agent, terms: &Terms) -> bool {
        let pathfinder = terms.pathfinders.of(&agent.settings);
        let destination =
            pathfinder.with_router(|router| agent.destination(key.slot, None, router, terms));
        let (premises, start) = (Premises::of(key, agent), agent.location);
        self.request = destination.map(|destination| Request {
            premises,
            start,
            destination,
            posts: Vec::new(),
            granted: 0,
        });
        destination.is_some()
    }

    pub fn interrupt(&mut self) {
        (self.request, self.search) = (None, None);
    }

    /// Spends from `budget` on the request, if there is one. The agent takes the path once it is found.
    pub fn advance(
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
            None => SlicedSearch::new(pathfinder, ends, &agent.settings.path, &request.posts),
        };
        let earlier = request.granted;
        request.granted = earlier.saturating_add(*budget);
        let Poll::Ready((mut router, status)) = search.advance(request.granted) else {
            statistics.expansions += u64::from(std::mem::take(budget));
            (self.request, self.search) = (Some(request.clone()), Some((request, search)));
            return Poll::Pending;
        };
        let spent = router.expansions.saturating_sub(earlier);
        *budget = budget.saturating_sub(spent);
        statistics.expansions += u64::from(spent);
        if !router.move_start(mesh, agent.location, agent.settings.mask()) {
            (agent.search.is_wanted, statistics.searches) = (true, statistics.searches + 1);
            return Poll::Ready(());
        }
        // With no expansions to spend, it only learns of the blockers on this path.
        let (goal, found) =
            (agent.goal, Found { destination: request.destination, status, limit: 0 });
        scratch.detour.posts.clone_from(&request.posts);
        if !agent.adopt_path(found, &mut router, terms, scratch).is_whole {
            let posts = scratch.detour.posts.clone();
            self.request = Some(Request { start: agent.location, posts, granted: 0, ..request });
            return Poll::Pending;
        }
        statistics.searches += 1;
        if goal != request.premises.goal {
            agent.search.planned_goal = request.premises.goal;
            agent.retarget(mesh, goal, &mut scratch.crossed);
        }
        Poll::Ready(())
    }
}

stored! { struct Sliced: Clone { 1 request } scratch { search } }
stored! {
    struct Request { 1 premises, 2 start, 3 destination, 4 granted, 5 posts }
    check |own| require(own.posts.len() <= super::detour::MAX_BLOCKERS, "a search has too many blockers")
}
stored! { struct Premises { 1 agent, 2 agent_type, 3 goal, 4 options } }
