//! Finds an agent's goal on the mesh, or else the ground that is nearest to it.

use super::agent::{Agent, Progress};
use crate::navmesh::{Location, NavMesh};

impl Agent {
    /// The point at which it has arrived. `None` if the goal is beyond the snap distance, or on a
    /// tile that is not loaded.
    pub(super) fn locate_goal(&self, mesh: &NavMesh) -> Option<Location> {
        let settings = &self.settings;
        mesh.locate(self.goal, settings.path.snap_distance, settings.mask()).filter(|&ground| {
            !mesh.is_unloaded(self.goal, ground)
                || mesh.position(ground).distance(self.goal) <= settings.arrival_radius
        })
    }

    /// Metres from the end of its path to a goal that is off the mesh; else zero.
    pub(super) fn gap_to_goal(&self, mesh: &NavMesh, path_end: glam::Vec3) -> f32 {
        let ends_short = matches!(self.progress, Progress::Unreachable | Progress::DeadEnd);
        if ends_short && self.locate_goal(mesh).is_none() {
            path_end.distance(self.goal)
        } else {
            0.0
        }
    }
}
