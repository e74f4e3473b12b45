//! Handles
//!
//! An id of zero is null. A handle goes stale when its thing is removed, and is then refused, as
//! is one of another kind or from another world. Ids may differ from run to run.

use safer_ffi::derive_ReprC;

use super::memory::{Input, Twin};
use crate::world::{
    AgentHandle, BlockerHandle, JobHandle, LinkHandle, ObstacleHandle, PieceHandle, SourceHandle,
    SurfaceHandle,
};

/// Everything that one game, or one match, navigates with.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_world {
    pub id: u64,
}

/// A navmesh outside any world. It never changes.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_navmesh {
    pub id: u64,
}

/// Steers bodies with no navmesh, outside any world.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_steering {
    pub id: u64,
}

/// Ground with a pose: a level, a ship's deck, a lift.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_surface {
    pub id: u64,
}

/// A piece of level geometry.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_source {
    pub id: u64,
}

/// A shape that is carved out of a navmesh.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_obstacle {
    pub id: u64,
}

/// A ready-made part of a level.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_piece {
    pub id: u64,
}

/// A way that is not walked: a jump, a ladder, a door, a teleporter.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_link {
    pub id: u64,
}

/// A body that walks.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_agent {
    pub id: u64,
}

/// A moving body that agents avoid.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_blocker {
    pub id: u64,
}

/// Work in the background.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct wf_job {
    pub id: u64,
}

convert!(
    wf_surface: SurfaceHandle,
    wf_source: SourceHandle,
    wf_obstacle: ObstacleHandle,
    wf_piece: PieceHandle,
    wf_link: LinkHandle,
    wf_agent: AgentHandle,
    wf_blocker: BlockerHandle,
    wf_job: JobHandle
);

impl Input for wf_navmesh {}
impl Input for wf_agent {}

// SAFETY: a handle is a transparent `u64`, and any number is a safe one.
unsafe impl Twin for wf_agent {
    type Rust = AgentHandle;
}
