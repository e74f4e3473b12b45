//! A pathfinder that follows its navmesh and links as they change.
#![allow(dead_code)]

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Pathfinder;
use crate::error::Result;
use crate::navmesh::{Link, NavMesh};
use crate::workers::Workers;

impl Pathfinder {
    /// With no links, and its tables still to be filled. `mesh` is `base` less its obstacles.
    pub(crate) fn unfilled(_base: Arc<NavMesh>, mesh: Arc<NavMesh>) -> Self {
        Self::new(mesh, &Workers::none())
    }

    /// For the next version of both meshes, with these slots of its links set or emptied. The
    /// links must have been checked. The tables round the edit are left to be filled.
    pub(crate) fn edited(
        &self,
        _base: Arc<NavMesh>,
        mesh: Arc<NavMesh>,
        changes: &[(u32, Option<Link>)],
    ) -> Self {
        let nowhere = glam::Vec3::splat(1e9);
        let empty = Link { enabled: false, ..Link::new(nowhere, nowhere) };
        let own = self.tables.links.links.iter().zip(&*self.enabled);
        let mut links: Vec<Link> = own.map(|(link, &enabled)| Link { enabled, ..*link }).collect();
        for &(slot, link) in changes {
            links.resize(links.len().max(slot as usize + 1), empty);
            links[slot as usize] = link.unwrap_or(empty);
        }
        Self::build(mesh, Some(self), links, &Workers::none())
    }

    /// Fills all of its tables now.
    pub(crate) fn fill(
        &mut self,
        _progress: &(dyn Fn(f32) -> ControlFlow<()> + Sync),
        _workers: &Workers,
    ) -> Result<()> {
        Ok(())
    }
}
