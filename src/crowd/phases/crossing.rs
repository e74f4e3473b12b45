//! Carries an agent over a link, or back to the mesh.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Neighbour;
use crate::crowd::agent::{Agent, Footing, Progress};
use crate::crowd::bodies::{Flag, Kind};
use crate::crowd::report::EventKind;
use crate::crowd::step::{Scratch, Situation};
use crate::navmesh::{Link, NavMesh};

/// Seconds in which an agent may close the gap to the one ahead of it on a link.
const CLOSING_TIME: f32 = 0.1;
/// The cosine of the angle from its course within which another is neither ahead nor behind.
const ABREAST: f32 = 0.05;
/// The share of its speed that it keeps for someone who has landed and not moved on.
const LEAST_LANDING_SPEED: f32 = 0.15;

impl Agent {
    pub(in crate::crowd) fn cross(&mut self, here: &Situation, scratch: &mut Scratch) {
        let is_on_link = self.footing != Footing::Returning;
        if is_on_link && (self.settings.manual_links || self.control.is_stopped) {
            self.motion.velocity = Vec2::ZERO;
            return;
        }
        let end = here.mesh.position(self.location);
        let (locomotion, offset) = (self.settings.locomotion, end - self.position);
        let speed = self.speed_behind(&scratch.neighbours, offset.xz().normalize_or_zero(), here);
        self.motion.heading =
            locomotion.turn(self.motion.heading, offset.xz(), 0.0, here.time_step);
        let has_landed = self.jump(end, speed, here).unwrap_or_else(|| {
            self.motion.velocity = offset.normalize_or_zero().xz() * speed;
            // An engine's body is only steered back to the mesh; over a link it is carried.
            let is_carried = is_on_link || !self.settings.external_body;
            let stride = offset.clamp_length_max(speed * here.time_step);
            self.position += if is_carried { stride } else { Vec3::ZERO };
            is_carried && stride == offset
        });
        if has_landed {
            self.land(here.mesh, &mut scratch.crossed);
        }
    }

    /// The speed at which it keeps behind those who cross, or have crossed, ahead of it.
    fn speed_behind(&self, neighbours: &[Neighbour], direction: Vec2, here: &Situation) -> f32 {
        let top_speed = self.settings.locomotion.max_speed;
        neighbours.iter().fold(top_speed, |speed, neighbour| {
            let (other, towards) = (here.body_of(neighbour), neighbour.offset / neighbour.distance);
            let is_on_link = other.has(Flag::OnLink);
            // One that the game carries, or that waits, has no direction of its own.
            let course = if other.direction == Vec2::ZERO { direction } else { other.direction };
            // Both work out the same order, also if they came on abreast.
            let lead = towards.dot(course + direction);
            let is_ahead = match is_on_link {
                true if lead.abs() < ABREAST => {
                    course.dot(direction) > 0.0 && neighbour.index < here.slot
                }
                true => course.dot(direction) > 0.0 && lead > 0.0,
                false => {
                    other.kind == Kind::Moving
                        && neighbour.is_in_the_way(direction * (2.0 * neighbour.distance))
                }
            };
            let rate = towards.dot(direction).max(if neighbour.gap < 0.0 { ABREAST } else { 0.0 });
            if !is_ahead || rate <= 0.0 {
                return speed;
            }
            let closing = neighbour.gap / CLOSING_TIME.max(2.0 * here.time_step);
            let allowed = (other.velocity.dot(towards) + closing) / rate;
            let is_sure_to_move = is_on_link && other.direction != Vec2::ZERO;
            speed.min(allowed.max(if is_sure_to_move {
                0.0
            } else {
                LEAST_LANDING_SPEED * top_speed
            }))
        })
    }

    /// Moves it along an arc, in the time that the straight line would take, and returns whether it
    /// has landed. `None` if it is on no arc.
    fn jump(&mut self, end: Vec3, speed: f32, here: &Situation) -> Option<bool> {
        let Footing::Link { index, start, arc_height } = self.footing else { return None };
        let link = index.and_then(|slot| here.around.pathfinders.of(&self.settings).link(slot));
        let link = link.unwrap_or(Link { arc_height, ..Link::new(start, end) });
        // An agent that enters early walks up to the link's own start, where the arc is clear.
        let span = link.start.xz().distance(link.end.xz()).min(start.xz().distance(end.xz()));
        if link.arc_height <= 0.0 || span <= here.mesh.step() {
            return None;
        }
        let offset = (end - self.position).xz();
        let speed = speed * start.xz().distance(end.xz()) / start.distance(end);
        self.motion.velocity = offset.normalize_or_zero() * speed;
        let left = offset.length() - speed * here.time_step;
        if left > 0.0 {
            let place = self.position.xz() + self.motion.velocity * here.time_step;
            let height = Link { start, end, ..link }.point_at((1.0 - left / span).max(0.0)).y;
            self.position = place.extend(height).xzy();
        }
        Some(left <= 0.0)
    }

    /// Ends a link or a return at its location.
    pub(in crate::crowd) fn land(&mut self, mesh: &NavMesh, crossed: &mut Vec<u32>) {
        if matches!(self.footing, Footing::Link { .. }) {
            self.raise(EventKind::LinkCrossed);
        }
        self.stand_at(mesh, self.location);
        self.turn.leave(self.location.point);
        self.lane.outdate();
        // From here there may be a way round the blockers that closed it.
        self.search.is_wanted |= self.progress == Progress::Obstructed;
        if !self.plan.next_stretch(mesh, self.settings.mask(), crossed) {
            self.forget_plan();
        }
    }
}
