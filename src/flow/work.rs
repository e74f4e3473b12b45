//! Counts a build's expansions against its budget, reports its progress and lets it be cancelled.

use std::ops::ControlFlow;

use crate::bake::ProgressHandler;
use crate::error::{Result, refuse};

/// Expansions between two reports.
const REPORT_INTERVAL: u32 = 1 << 14;

pub(crate) struct Work<'a> {
    pub spent: u32,
    pub budget: u32,
    /// The expansions that would count as all of the work.
    pub expected: usize,
    next_report: u32,
    progress: &'a ProgressHandler<'a>,
}

impl<'a> Work<'a> {
    pub fn new(budget: Option<u32>, progress: &'a ProgressHandler<'a>) -> Self {
        Self {
            spent: 0,
            budget: budget.unwrap_or(u32::MAX),
            expected: usize::MAX,
            next_report: 0,
            progress,
        }
    }

    /// For work that nobody watches.
    pub fn unwatched(budget: Option<u32>) -> Self {
        Self::new(budget, &|_| ControlFlow::Continue(()))
    }

    pub fn left(&self) -> u32 {
        self.budget - self.spent
    }

    /// Counts `expansions` if the budget has them, and else returns false.
    #[inline]
    pub fn spend(&mut self, expansions: u32) -> Result<bool> {
        if expansions > self.left() {
            return Ok(false);
        }
        self.spent += expansions;
        if self.spent >= self.next_report {
            self.next_report = self.spent.saturating_add(REPORT_INTERVAL);
            self.report()?;
        }
        Ok(true)
    }

    /// Fails if the work has been cancelled.
    pub fn report(&self) -> Result<()> {
        if (self.progress)((self.spent as f32 / self.expected as f32).min(1.0)).is_break() {
            refuse!(Cancelled, "the field's build was cancelled");
        }
        Ok(())
    }
}
