//! A search that is spread over several calls, so that none of them is long.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::Poll;

use parking_lot::Mutex;

use super::route::Query;
use super::{PathOptions, PathStatus, Pathfinder, PooledRouter, Post, Posts};
use crate::navmesh::Location;
use crate::resumable::resume;

/// The budget below which a search pauses. Pauses change nothing in its result.
pub(super) struct PausePoint(AtomicU32);

pub(super) static NO_PAUSE: PausePoint = PausePoint(AtomicU32::new(0));

impl PausePoint {
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }

    /// Pauses until the search may go on with this much budget left.
    pub async fn wait(&self, budget: u32) {
        let state = || if budget < self.get() { Poll::Pending } else { Poll::Ready(()) };
        std::future::poll_fn(|_| state()).await;
    }
}

type Outcome = (PooledRouter, PathStatus);

pub(crate) struct SlicedSearch {
    pub pathfinder: Pathfinder,
    budget: u32,
    pause_point: Arc<PausePoint>,
    /// The lock only makes it `Sync`.
    work: Mutex<Pin<Box<dyn Future<Output = Outcome> + Send>>>,
}

impl SlicedSearch {
    /// It does no work yet. With `posts`, the goal must be one that can be reached without them.
    pub fn new(
        pathfinder: &Pathfinder,
        ends: [Location; 2],
        options: &PathOptions,
        posts: &[Post],
    ) -> Self {
        let (budget, filter) = (options.expansion_budget.unwrap_or(u32::MAX), options.filter);
        let pause_point = Arc::new(PausePoint(budget.into()));
        let (own, pause, list) = (pathfinder.clone(), pause_point.clone(), posts.to_vec());
        let work = Box::pin(async move {
            let mut router = own.routers.take();
            let status = if list.is_empty() {
                router.run_with_pauses(&own, ends, &filter, budget, &pause).await
            } else {
                let ([start, goal], mut posts) = (ends, Posts::default());
                posts.set(&own.mesh, list.into_iter(), filter.mask());
                let (pathfinder, filter, posts, pause) = (&own, &filter, &posts, &*pause);
                let query = Query { pathfinder, start, goal, filter, posts, pause };
                router.run_round_with_pauses(&query, budget).await
            };
            (router, status)
        });
        Self { pathfinder: pathfinder.clone(), budget, pause_point, work: Mutex::new(work) }
    }

    /// Goes on until it ends, or has made more than `expansions` in all. Which of the two happens
    /// does not depend on earlier calls. It must not be called again once it has ended.
    pub fn advance(&mut self, expansions: u32) -> Poll<Outcome> {
        self.pause_point.0.store(self.budget.saturating_sub(expansions), Ordering::Relaxed);
        resume(self.work.get_mut().as_mut())
    }
}
