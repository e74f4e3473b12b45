//! The hash by which lockstep games compare their worlds.

use glam::Vec3;

use super::World;
use super::surfaces::Surface;
use crate::float_mode::StandardFloatMode;
use crate::hash::{digest, mix};

/// Adding zero makes -0 and 0 hash alike.
fn point(point: Vec3) -> [u32; 3] {
    (point + 0.0).to_array().map(f32::to_bits)
}

impl Surface {
    fn state_hash(&self) -> u64 {
        let (position, rotation) = (self.pose().position(), self.pose().rotation());
        let pose = [position, rotation.xyz()].into_iter().flat_map(point);
        let progress =
            [self.version as u32, self.edits.is_some().into(), self.job.is_some().into()];
        let ground = self.built.as_ref().map_or(0, |built| built.hash());
        let crowd = self.crowd.as_ref().map_or(0, |crowd| crowd.state_hash());
        digest(mix(ground) ^ crowd, pose.chain(progress))
    }
}

impl World {
    /// A hash of the state of every layer, equal in two worlds that were given the same calls, on
    /// any platform. A later release may give another.
    pub fn state_hash(&self) -> u64 {
        let _mode = StandardFloatMode::enter();
        let counts = [
            self.sources.len(),
            self.obstacles.len() + self.pieces.len(),
            self.reviews.len(),
            self.events.len(),
        ];
        let links = self.links.iter().fold(0, |hash, (_, record)| {
            let link = &record.link;
            digest(
                hash,
                [link.start, link.end].into_iter().flat_map(point).chain([link.enabled.into()]),
            )
        });
        let far_goals = self.agents.iter().filter_map(|(_, record)| record.journey?.goal_in(self));
        let layers = [
            digest(0, counts.map(|count| count as u32)),
            links,
            self.landings.revision(),
            digest(0, far_goals.flat_map(point)),
            self.jobs.iter().fold(0, |hash, (_, job)| mix(hash ^ job.state_hash())),
            self.flows.state_hash(),
            self.senses.state_hash(),
            self.tactics.state_hash(),
            self.minds.state_hash(),
        ];
        let surfaces = self.surfaces.iter().map(|(_, surface)| surface.state_hash());
        surfaces.chain(layers).fold(self.tick, |hash, part| mix(hash ^ part))
    }
}
