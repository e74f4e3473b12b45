//! A field of either kind.

use glam::Vec3;

use super::{FlowSample, GridField, MeshField};

/// What a crowd's agents can follow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Field {
    /// On a cost grid.
    Grid(GridField),
    /// On a navmesh.
    Mesh(MeshField),
}

impl Field {
    pub(crate) fn on_mesh(&self) -> Option<&MeshField> {
        if let Self::Mesh(field) = self { Some(field) } else { None }
    }

    #[inline]
    pub(crate) fn guide(&self, position: Vec3) -> FlowSample {
        match self {
            Self::Grid(field) => field.guide(position),
            Self::Mesh(field) => field.guide(position),
        }
    }

    pub(crate) fn goals(&self) -> Box<dyn Iterator<Item = Vec3> + '_> {
        match self {
            Self::Grid(field) => Box::new(field.goals()),
            Self::Mesh(field) => Box::new(field.goals()),
        }
    }

    /// Whether the budget sufficed, and the expansions spent.
    pub(crate) fn effort(&self) -> (bool, u32) {
        match self {
            Self::Grid(field) => (field.is_complete(), field.expansions()),
            Self::Mesh(field) => (field.is_complete(), field.expansions()),
        }
    }
}
