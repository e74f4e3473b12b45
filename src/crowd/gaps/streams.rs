//! Keeps a throng to its side of another that it will meet on open ground, where no gap counts them.

use glam::Vec2;

use crate::crowd::bodies::Kind;
use crate::crowd::step::Situation;
use crate::crowd::tuning::TUNING;
use crate::navmesh::{Location, RayEnd};

/// The turn from `direction` that makes room for the oncoming bodies some way ahead, as a cosine and
/// a sine. `room` is the metres that the agent has left to go.
pub(super) fn turn_for_stream(
    at: Location,
    mask: u32,
    direction: Vec2,
    room: f32,
    speed: f32,
    here: &Situation,
) -> Option<Vec2> {
    let (own, bodies) = (here.body, here.around.bodies);
    let distance = (TUNING.stream_lead * speed).min(0.5 * room);
    let (range, mut covered) = (TUNING.stream_spread * distance, 0.0);
    bodies.grid.visit(own.centre(here.mesh.step()) + direction * distance, range, |index, _| {
        let other = &bodies.all[index as usize];
        if other.kind == Kind::Moving && own.avoids(other) {
            covered += other.radius
                * other.radius
                * (TUNING.stream_angle - other.direction.dot(direction)).max(0.0);
        }
    });
    let reach = TUNING.stream_spread * TUNING.stream_lead * speed;
    let sine =
        TUNING.stream_turn * (covered / (reach * reach * TUNING.stream_coverage) - 1.0).min(1.0);
    let turn = (sine > 0.0).then(|| Vec2::new((1.0 - sine * sine).sqrt(), -sine))?;
    let target = here.point_at(turn.rotate(direction) * (TUNING.lane_change * own.radius));
    matches!(here.mesh.walk_ray(at, target, mask, |_| {}), RayEnd::Reached(_)).then_some(turn)
}
