//! Carries an agent along the arc of a link.

use glam::Vec3Swizzles;

use super::agent::Footing;
use super::walker::Walker;
use crate::navmesh::Link;

impl Walker<'_> {
    /// Moves it on, in the time that the straight line would take. False if it is on no arc.
    pub(super) fn jump(&mut self) -> bool {
        let agent = &mut *self.agent;
        let Footing::Link { index, start, arc_height } = agent.footing else { return false };
        let pathfinder = self.around.pathfinders.of(&agent.settings);
        let end = self.mesh.position(agent.location);
        let link = index.and_then(|slot| pathfinder.link(slot));
        let link = link.unwrap_or(Link { arc_height, ..Link::new(start, end) });
        if link.arc_height <= 0.0 {
            return false;
        }
        // An agent that enters early walks up to the link's own start, where the arc is clear.
        let span = link.start.xz().distance(link.end.xz()).min(start.xz().distance(end.xz()));
        if span <= self.mesh.step() {
            return false;
        }
        let (locomotion, time_step) = (&agent.settings.locomotion, self.around.time_step);
        let offset = (end - agent.position).xz();
        let speed = locomotion.max_speed * start.xz().distance(end.xz()) / start.distance(end);
        agent.motion.velocity = offset.normalize_or_zero() * speed;
        agent.motion.heading = locomotion.turn(agent.motion.heading, offset, 0.0, time_step);
        let left = offset.length() - speed * time_step;
        if left <= 0.0 {
            agent.land(self.mesh, &mut self.scratch.crossed);
            return true;
        }
        let place = agent.position.xz() + agent.motion.velocity * time_step;
        let height = Link { start, end, ..link }.point_at((1.0 - left / span).max(0.0)).y;
        agent.position = place.extend(height).xzy();
        true
    }
}
