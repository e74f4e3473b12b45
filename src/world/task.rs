//! The work of a job. It is data, so that a snapshot can hold it and have it done again.

use std::sync::Arc;

use glam::Vec3;

use super::LinkHandle;
use super::atlas::Atlas;
use super::build::{BuildInput, BuildOutput};
use super::flows::{self, FieldTask};
use super::queries::find_all;
use crate::bake::ProgressHandler;
use crate::error::Result;
use crate::path::Path;
use crate::stored::stored;
use crate::workers::Workers;

pub(super) enum Task {
    Build(BuildInput),
    /// A path for each start and goal.
    Paths(Atlas, Vec<[Vec3; 2]>),
    Field(FieldTask),
}
stored! { enum Task { 0 Build(1 input), 1 Paths(1 atlas, 2 pairs), 2 Field(1 task) } }

/// It stays with the work that made it, so after a rollback it can take effect again.
#[derive(Clone)]
pub(super) enum Output {
    Build(Arc<BuildOutput>),
    Paths(Arc<[Path<LinkHandle>]>),
    Field(flows::Built),
}

impl Task {
    pub fn run(&self, progress: &ProgressHandler<'_>, workers: &Workers) -> Result<Output> {
        Ok(match self {
            Self::Build(input) => Output::Build(input.clone().run(progress, workers)?.into()),
            Self::Paths(atlas, pairs) => {
                Output::Paths(find_all(atlas, pairs, progress, workers)?.into())
            }
            Self::Field(task) => Output::Field(task.run(progress)?),
        })
    }
}
