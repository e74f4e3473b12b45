//! The work of a job. It is data, so that a snapshot can hold it and have it done again.

use std::sync::Arc;

use glam::Vec3;

use super::LinkHandle;
use super::build::{BuildInput, BuildOutput};
use super::flows::{self, FieldTask};
use super::graph::Routing;
use super::view::find_all;
use crate::error::{Result, reserve};
use crate::path::Path;
use crate::resumable::JobContext;
use crate::stored::stored;

/// Paths between two pauses, for each thread.
const PATH_BATCH: usize = 16;

pub(super) enum Task {
    Build(BuildInput),
    /// A path for each start and goal.
    Paths(Routing, Vec<[Vec3; 2]>),
    Field(FieldTask),
}
stored! { enum Task { 0 Build(1 input), 1 Paths(1 routing, 2 pairs), 2 Field(1 task) } }

/// It stays with the work that made it, so after a rollback it can take effect again.
#[derive(Clone)]
pub(super) enum Output {
    Build(Arc<BuildOutput>),
    Paths(Arc<[Path<LinkHandle>]>),
    Field(flows::Built),
}

impl Task {
    pub async fn run(&self, context: JobContext<'_>) -> Result<Output> {
        Ok(match self {
            Self::Build(input) => Output::Build(input.run(context).await?.into()),
            Self::Paths(routing, pairs) => {
                Output::Paths(find_paths(routing, pairs, context).await?)
            }
            Self::Field(task) => Output::Field(task.run(context).await?),
        })
    }

    /// Whether both are of one kind.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// Whether the result of one is known to do for the other.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Build(own), Self::Build(other)) => own.is_same(other),
            (Self::Field(own), Self::Field(other)) => own.is_same(other),
            _ => false,
        }
    }
}

async fn find_paths(
    routing: &Routing,
    pairs: &[[Vec3; 2]],
    context: JobContext<'_>,
) -> Result<Arc<[Path<LinkHandle>]>> {
    let (mut paths, batch) =
        (reserve("paths", pairs.len())?, PATH_BATCH * (1 + 16 * context.workers.count()));
    for (index, own) in pairs.chunks(batch).enumerate() {
        let part = context.nth_part(index, pairs.len().div_ceil(batch));
        let found = find_all(routing, own, &|done| part.progress(done), context.workers)?;
        let work = found.iter().map(|path| 1 + u64::from(path.expansions) / 16).sum();
        paths.extend(found);
        context.spend(work).await;
    }
    Ok(paths.into())
}
