//! Counts a build's expansions against its budget, reports its progress, and lets it pause or be
//! cancelled.

use crate::error::Result;
use crate::resumable::JobContext;

/// Expansions to a unit of a job's work: in a sweep, cell by cell, and on a navmesh.
pub(super) const SWEEP_RATE: u32 = 200;
pub(super) const CELL_RATE: u32 = 10;
pub(super) const MESH_RATE: u32 = 8;
/// Tiles of a grid between two pauses. A pass over one is about a unit of work.
pub(super) const TILE_BATCH: usize = 64;
/// Units of work between two pauses.
const PAUSE_INTERVAL: u32 = 100;

pub(crate) struct Work<'a> {
    pub spent: u32,
    pub budget: u32,
    /// The expansions that would count as all of the work.
    pub expected: usize,
    /// The expansions that the job has been charged for.
    charged: u32,
    context: JobContext<'a>,
}

impl<'a> Work<'a> {
    pub fn new(budget: Option<u32>, context: JobContext<'a>) -> Self {
        let budget = budget.unwrap_or(u32::MAX);
        Self { spent: 0, budget, expected: usize::MAX, charged: 0, context }
    }

    /// For work that nobody watches.
    pub fn unwatched(budget: Option<u32>) -> Self {
        Self::new(budget, JobContext::alone())
    }

    pub fn left(&self) -> u32 {
        self.budget - self.spent
    }

    /// Counts `expansions` if the budget has them, and else returns false.
    #[inline]
    pub fn spend(&mut self, expansions: u32) -> bool {
        let is_within = expansions <= self.left();
        self.spent += if is_within { expansions } else { 0 };
        is_within
    }

    /// Counts as many of `expansions` as the budget has, and pauses if that is due.
    pub async fn spend_on_mesh(&mut self, expansions: u32) -> Result<()> {
        self.spent += expansions.min(self.left());
        if self.is_due(MESH_RATE) { self.pause(MESH_RATE).await } else { Ok(()) }
    }

    /// Gives it its whole budget back, after a pause.
    pub fn start_again(&mut self) {
        (self.spent, self.charged) = (0, 0);
    }

    /// Whether it is time for [`Work::pause`].
    #[inline]
    pub fn is_due(&self, rate: u32) -> bool {
        self.spent - self.charged >= PAUSE_INTERVAL * rate
    }

    /// Charges the job for the expansions since the last pause.
    pub async fn pause(&mut self, rate: u32) -> Result<()> {
        let expansions = self.spent - std::mem::replace(&mut self.charged, self.spent);
        self.charge((expansions / rate) as usize).await
    }

    /// Charges the job for other work than expansions.
    pub async fn charge(&self, work: usize) -> Result<()> {
        self.context.spend(work as u64).await;
        self.report()
    }

    /// Fails if the work has been cancelled.
    pub fn report(&self) -> Result<()> {
        self.context.report((self.spent as f32 / self.expected as f32).min(1.0))
    }
}
